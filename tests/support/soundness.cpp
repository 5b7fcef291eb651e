#include "support/soundness.hpp"
#include "generate/size/sizing.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>
#include "design/tables/cable_ends.hpp"

namespace fabricbom::core {
namespace {

void expect(bool holds, const char* rule, const std::string& where = {}) {
  if (!holds) throw std::domain_error(std::string(rule) + ": " + where);
}

void check_ports(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::set<std::pair<CageId, int>> ports;
  std::map<DeviceId, Count> links_of_switch;
  for (const Link& link : fabric.links) {
    expect(fabric.cages[link.a].device != fabric.cages[link.b].device, "a link joins two devices");
    for (const auto& [cage, port] : {std::pair(link.a, link.a_port), std::pair(link.b, link.b_port)}) {
      const CageKind& kind = fabric.kind_of(cage);
      expect(ports.emplace(cage, port).second, "a port has one link", fabric.device_of(cage).name);
      expect(port < kind.mode.ports && kind.mode.speed == fabric.segments[link.segment].speed,
             "a port is one of its cage's mode");
      if (kind.prefix.empty()) ++links_of_switch[fabric.cages[cage].device];
    }
  }
  for (const auto& [device, links] : links_of_switch) {
    expect(links <= plan.catalog->switch_of(fabric.devices[device].part)->max_ports, "a switch has its limit of ports");
  }

  std::set<std::tuple<DeviceId, std::string, Count>> cages;
  for (const Cage& cage : fabric.cages) {
    const CageKind& kind = fabric.cage_kinds[cage.kind];
    const Device& device = fabric.devices[cage.device];
    for (Count number = cage.number; number < cage.number + kind.mode.footprint; ++number) {
      expect(cages.emplace(cage.device, kind.prefix, number).second, "a cage is used once, and not when blocked",
             device.name);
      if (!kind.prefix.empty()) continue;
      Count first = 0;
      bool exists = false;
      for (const CageGroup& group : plan.catalog->switch_of(device.part)->cages) {
        exists = exists || (number >= first && number < first + group.count && group.form == kind.form);
        first += group.count;
      }
      expect(exists, "a switch has the cages that it uses", device.name);
    }
  }
}

void check_planes(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::map<DeviceId, std::map<DeviceId, Count>> uplinks;
  std::map<std::pair<NetworkKind, DeviceId>, std::set<DeviceId>> leaves_of_host;
  for (const Link& link : fabric.links) {
    const Segment& segment = fabric.segments[link.segment];
    const Device& a = fabric.device_of(link.a);
    const Device& b = fabric.device_of(link.b);
    if (segment.layer == Segment::Layer::host)
      leaves_of_host[{segment.network, fabric.cages[link.a].device}].insert(fabric.cages[link.b].device);
    if (b.network != segment.network || segment.network == NetworkKind::dci) continue;
    expect(b.plane == link.plane + 1 && (!segment.joins_switches() || a.plane == b.plane), "planes stay apart", b.name);
    expect(!segment.joins_switches() || a.zone == b.zone, "only dci leaves a zone", a.name);
    expect(b.rail == 0 || !segment.joins_switches() || segment.layer == Segment::Layer::peer || a.rail == b.rail,
           "a rail's own spines serve only it", a.name);
    if (a.gpus > 0) {
      const Count rack = plan.racks[a.slot.rack].system_rack;
      expect(plan.network(segment.network).zones[b.zone].holds(rack), "a host is on the leaves of its zone", a.name);
      expect(plan.floor.positions[a.slot.rack].building == plan.floor.positions[b.slot.rack].building,
             "a leaf serves one building", a.name);
      expect(plan.scenario.network(segment.network)->placement != Placement::top_of_rack || a.slot.rack == b.slot.rack,
             "a top-of-rack leaf serves its rack", a.name);
    }
    if (segment.layer == Segment::Layer::uplink) expect(a.pod == b.pod, "a leaf's spines are in its pod", a.name);
    if (segment.joins_switches()) ++uplinks[fabric.cages[link.a].device][fabric.cages[link.b].device];
  }
  const bool warned = std::ranges::count(plan.warnings, "uneven-uplinks", &Warning::code) > 0;
  for (const auto& [lower, uppers] : uplinks) {
    for (const auto& upper : uppers)
      expect(warned || upper.second == uppers.begin()->second, "uplinks are even", fabric.devices[lower].name);
  }
  for (const Network& network : plan.networks) {
    for (const DeviceId id : fabric.devices.ids()) {
      const Device& device = fabric.devices[id];
      const bool below_top = device.network == network.kind && static_cast<Count>(*device.tier) + 1 < network.tiers;
      expect(!below_top || uplinks.contains(id), "every switch below the top has a way up", device.name);
      if (device.gpus == 0 || !has_adapters(network.kind) ||
          !plan.site.groups[plan.racks[device.slot.rack].group.value()].is_on(network.kind))
        continue;
      expect(
          count_of(leaves_of_host[{network.kind, id}]) >=
              (plan.sizing ? std::ranges::min(plan.sizing->network(network.kind).pieces, {}, &Piece::sides).sides : 1),
          "a host is on a leaf of each side", device.name);
    }
  }
}

/// Every two copies of a joined plane have the same links between them, and at least what was asked for.
void check_interconnect(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  const NetworkSpec* dci = plan.scenario.network(NetworkKind::dci);
  if (dci == nullptr) return;
  const std::vector<Join>& joins = plan.network(NetworkKind::dci).joins;
  std::map<std::tuple<Count, Count, Count>, Speed> between;
  std::map<std::pair<NetworkKind, Count>, std::map<Count, Speed>> hosts;
  std::map<DeviceId, Speed> border_balance;
  for (const Link& link : fabric.links) {
    const Segment& segment = fabric.segments[link.segment];
    const Device& a = fabric.device_of(link.a);
    const Device& b = fabric.device_of(link.b);
    if (segment.layer == Segment::Layer::host) hosts[{segment.network, link.plane}][b.zone] += segment.speed;
    if (segment.network != NetworkKind::dci) continue;
    const Join& join = joins[link.plane];
    for (const CageId cage : {link.a, link.b}) {
      const Device& end = fabric.device_of(cage);
      const bool is_top = end.network == join.network && end.plane == join.plane + 1 &&
                          static_cast<Count>(*end.tier) + 1 == plan.network(join.network).tiers;
      expect(is_top || (end.network == NetworkKind::dci && end.plane == link.plane + 1),
             "dci ends on its plane's top tier", end.name);
      if (!is_top)
        border_balance[fabric.cages[cage].device] += segment.speed * (segment.layer == Segment::Layer::peer ? 1 : -1);
    }
    if (segment.layer == Segment::Layer::peer) between[{link.plane, a.zone, b.zone}] += segment.speed;
  }
  for (const auto& border : border_balance) expect(border.second == Speed{}, "a border switch has as much down as out");
  std::map<NetworkKind, Speed> over_planes;
  for (Count plane = 0; plane < count_of(joins); ++plane) {
    const std::map<Count, Speed>& zones = hosts[{joins[plane].network, joins[plane].plane}];
    const auto first = between.lower_bound({plane, 0, 0});
    const auto last = between.lower_bound({plane + 1, 0, 0});
    const Count others = count_of(zones) - 1;
    expect(std::distance(first, last) >= others * (others + 1) / 2, "every two copies are joined");
    expect(std::all_of(first, last, [&](const auto& pair) { return pair.second == first->second; }),
           "all pairs have equally many links");
    over_planes[joins[plane].network] += first->second;
    const Setting<Ratio>& ratio = plan.scenario.join(joins[plane].network)->oversubscription;
    for (const auto& zone : zones)
      expect(!ratio || zone.second * ratio->up <= first->second * (others * ratio->down), "dci keeps its ratio");
  }
  for (const JoinSpec& join : dci->joins)
    expect(over_planes[join.network] >= join.bandwidth.value_or(Speed{1}), "dci has its bandwidth");
}

/// A management port has a cable, or a warning says that some have none.
void check_management(const Plan& plan) {
  if (plan.scenario.network(NetworkKind::management) == nullptr) return;
  Count ports = 0;
  for (const Device& device : plan.fabric.devices) ports += device.management_ports;
  for (const Link& link : plan.fabric.links) ports -= plan.fabric.kind_of(link.a).prefix == "mgmt" ? 1 : 0;
  expect((ports > 0) == (std::ranges::count(plan.warnings, "management-ports-left-out", &Warning::code) > 0),
         "every management port is cabled or warned of");
}

void check_optics(const Plan& plan, const Link& link, const std::vector<const CableFamily*>& way, Length length) {
  const Catalog& catalog = *plan.catalog;
  std::vector<const ModuleModel*> ends;
  for (const CageId cage : {link.a, link.b}) {
    const CableFamily& fiber = *(cage == link.a ? way.front() : way.back());
    const CageKind& kind = plan.fabric.kind_of(cage);
    const ModuleModel* module = catalog.module_of(plan.cabling.modules[cage]);
    const std::string where = plan.fabric.full_name(cage);
    expect((module != nullptr) == kind.buy_module, "a fiber ends in a module", where);
    if (module == nullptr) continue;
    expect(catalog.takes(kind.form, module->form), "a module fits its cage", where);
    expect(module->hosts.empty() || std::ranges::count(module->hosts, kind.maker) > 0, "a host accepts its module",
           where);
    expect(catalog.parts[module->part].speed >= kind.mode.total(), "a module carries its cage's ports", where);
    expect(module->reach >= length && module->fiber == fiber.fiber, "a module reaches over its fiber", where);
    expect(module->connector == fiber.head.form || module->connector == fiber.tail.form, "a fiber fits its module",
           where);
    expect(module->parallel || kind.mode.ports <= module->connectors, "only parallel optics split", where);
    expect(!fiber.pinned, "a fiber in a module has no pins", where);
    const double decibels =
        quotient(length.raw, 1'000'000) * (module->fiber == Fiber::multimode ? 3.5 : 0.5) +
        (way.size() == 3 ? 2 * quotient(plan.scenario.floor.panel_loss.value_or(Loss{500}).raw, 1'000) : 0);
    expect(!module->max_loss || decibels <= quotient(module->max_loss->raw, 1'000) + 1e-9,
           "a channel keeps its loss budget", where);
    ends.push_back(module);
  }
  expect(ends.size() < 2 || (ends[0]->optics == ends[1]->optics && ends[0]->optical_lane == ends[1]->optical_lane),
         "facing modules mate");
  expect(std::ranges::count(way, true, &CableFamily::crossed) % 2 == 1, "a channel crosses an odd number of times");
  expect(std::ranges::count(way, way[0]->fiber, &CableFamily::fiber) == count_of(way),
         "a channel has one type of fiber");
}

void check_media(const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  const Fabric& fabric = plan.fabric;
  std::map<PartId, const CableFamily*> families;
  for (const CableFamily& family : catalog.cables) {
    for (const PartId part : family.stock) families[part] = &family;
  }
  std::map<CageId, std::set<CableId>> cables_of_cage;
  std::map<CableId, Speed> carried;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    std::vector<CableRun> runs;
    plan.cabling.along(id, [&](CableRun run) { runs.push_back(run); });
    std::vector<const CableFamily*> way;
    Length length;
    for (const CableRun run : runs) {
      expect(run.count > 0, "a link has a cable");
      const PartId part = plan.cabling.cables[run.first].part;
      way.push_back(families.at(part));
      length += catalog.parts[part].length;
      expect(!way.back()->discontinued || segment.rule.discontinued, "a cable can be bought");
      expect(segment.rule.lengths.empty() || std::ranges::count(segment.rule.lengths, catalog.parts[part].length) > 0,
             "a length is allowed");
      for (const CableId cable : run.ids()) carried[cable] += segment.speed / Count{run.count};
    }
    expect(length >= run_of(id, plan.floor, plan.cabling) && length >= plan.floor.runs[id], "a cable spans its run");
    for (const auto& [cage, run] : {std::pair(link.a, runs.front()), std::pair(link.b, runs.back())}) {
      for (const CableId cable : run.ids()) cables_of_cage[cage].insert(cable);
      if (way[0]->category == Category::fiber) continue;
      const FormFactorId form = fabric.kind_of(cage).form;
      expect(!plan.cabling.modules[cage].valid() && cables_of_cage[cage].size() == 1 && runs.size() == 1,
             "a cable's own end fills its cage");
      expect(catalog.takes(form, way[0]->head.form) || catalog.takes(form, way[0]->tail.form),
             "a cable's end fits its cage");
    }
    if (way[0]->category == Category::fiber) check_optics(plan, link, way, length);
  }
  expect(carried.size() + fabric.rack_ties.size() == plan.cabling.cables.size(), "every cable carries a link");
  for (const auto& [id, speed] : carried) {
    const Cable& cable = plan.cabling.cables[id];
    const Count legs = families.at(cable.part)->legs;
    expect(speed <= cable.speed * std::max<Count>(1, legs), "a cable carries its links");
  }
  for (const auto& [cage, cables] : cables_of_cage) {
    const ModuleModel* module = catalog.module_of(plan.cabling.modules[cage]);
    expect(module == nullptr || count_of(cables) <= module->connectors, "a connector takes one fiber",
           fabric.full_name(cage));
  }
}

/// Follows the installer's list: each socket has one plug, and from every link's cage the plugs lead to its other cage.
void check_ends(const Plan& plan) {
  const Cabling& cabling = plan.cabling;
  using Adapter = std::pair<PanelId, Count>;
  std::map<CableId, CableEnds> all;
  std::set<std::pair<CageId, Count>> sockets;
  std::map<Adapter, Adapter> through_trunk;
  std::map<Adapter, Count> plugs;
  for_each_cable(plan, [&](const CableEnds& ends) {
    expect(all.emplace(ends.cable, ends).second, "a cable is listed once");
    const bool is_trunk = !ends.a.empty() && ends.a[0].panel.panel.valid() && ends.b[0].panel.panel.valid();
    for (const std::vector<Termination>* side : {&ends.a, &ends.b}) {
      for (const Termination& end : *side) {
        expect(!end.cage.valid() || sockets.emplace(end.cage, end.connector).second, "a socket has one plug");
        for (Count leg = 0; end.panel.panel.valid() && leg < end.adapters; ++leg) {
          const Adapter adapter(end.panel.panel, end.panel.adapter + leg);
          expect(adapter.second < plan.catalog->panel_of(plan.cabling.panels[end.panel.panel].part).adapters &&
                     ++plugs[adapter] <= 2,
                 "an adapter has a trunk and at most one cord");
          if (is_trunk && side == &ends.a)
            through_trunk[adapter] = {ends.b[0].panel.panel, ends.b[0].panel.adapter + leg};
        }
      }
    }
  });
  expect(all.size() == cabling.cables.size(), "every cable is listed");
  for (const LinkId id : plan.fabric.links.ids()) {
    const Link& link = plan.fabric.links[id];
    std::vector<CableId> way;
    cabling.along(id, [&](CableRun run) { way.push_back(run.first); });
    const CableEnds& first = all[way.front()];
    const CableEnds& last = all[way.back()];
    expect(std::ranges::count(first.a, link.a, &Termination::cage) > 0 &&
               std::ranges::count(last.b, link.b, &Termination::cage) > 0,
           "a link's cables end in its cages");
    if (way.size() == 1) continue;
    const bool leads_there = std::ranges::any_of(first.b, [&](const Termination& from) {
      const auto out = through_trunk.find({from.panel.panel, from.panel.adapter});
      return out != through_trunk.end() && std::ranges::any_of(last.a, [&](const Termination& to) {
               return Adapter(to.panel.panel, to.panel.adapter) == out->second;
             });
    });
    expect(leads_there, "a trunk's leg joins a link's two cords");
    const Leg& leg = *cabling.leg_of(id);
    expect(cabling.panels[leg.a.panel].slot.rack == plan.fabric.device_of(link.a).slot.rack &&
               cabling.panels[leg.b.panel].slot.rack == plan.fabric.device_of(link.b).slot.rack,
           "a cord stays in its rack");
  }
}

void check_floor(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::set<std::pair<RackId, Count>> units;
  std::set<std::string> names;
  std::map<RackId, Power> switch_power;
  std::map<std::pair<RackId, NetworkKind>, std::set<Count>> planes;
  for (const Device& device : fabric.devices) {
    expect(names.insert(device.name).second && is_plain_name(device.name), "a device has a name of its own",
           device.name);
    const RackId rack = device.slot.rack;
    if (!rack.valid() || device.shares_box) continue;
    for (Count unit = device.slot.u; unit < device.slot.u + device.height_u; ++unit) {
      expect(unit >= 1 && unit <= plan.racks[rack].height_u && units.emplace(rack, unit).second,
             "a unit holds one device", device.name);
    }
    if (!device.tier || plan.racks[rack].group) continue;
    switch_power[rack] += plan.catalog->switch_of(device.part)->max_power;
    planes[{rack, *device.network}].insert(device.plane);
    expect(switch_power[rack] <= plan.scenario.floor.network_rack.max_power, "a rack can power its switches",
           device.name);
    expect(planes[{rack, *device.network}].size() == 1 || !plan.scenario.floor.separate_planes,
           "planes do not share a rack", device.name);
  }
  for (const Panel& panel : plan.cabling.panels) {
    const Count top = plan.racks[panel.slot.rack].height_u;
    expect(names.insert(panel.name).second &&
               (panel.slot.u == 0 || (panel.slot.u <= top && units.emplace(panel.slot.rack, panel.slot.u).second)),
           "a unit holds one panel", panel.name);
  }

  std::map<Length, std::map<Length, Length>> rows;  // the right edge of each rack, by y and left edge
  for (const RackId id : plan.racks.ids()) {
    const Position& at = plan.floor.positions[id];
    const Length half = plan.racks[id].width / 2;
    expect(at.x >= half && at.y > Length{} && rows[at.y].emplace(at.x - half, at.x + half).second,
           "a rack has a spot of its own");
  }
  for (const auto& row : rows) {
    Length edge;
    for (const auto& [left, right] : row.second) expect(std::exchange(edge, right) <= left, "racks do not overlap");
  }
  for (const LinkId id : fabric.links.ids()) {
    const RackId a = fabric.device_of(fabric.links[id].a).slot.rack;
    if (!a.valid()) continue;
    const Position& from = plan.floor.positions[a];
    const Position& to = plan.floor.positions[fabric.device_of(fabric.links[id].b).slot.rack];
    expect(plan.floor.runs[id].raw > std::abs((from.x - to.x).raw) + std::abs((from.y - to.y).raw),
           "a run is longer than the way between its racks");
  }
}

void check_bom(const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  std::map<PartId, Count> wired;
  for (const PartId module : plan.cabling.modules) {
    if (module.valid()) ++wired[module];
  }
  for (const Cable& cable : plan.cabling.cables) ++wired[cable.part];
  for (const Panel& panel : plan.cabling.panels) ++wired[panel.part];
  for (const Device& device : plan.fabric.devices) {
    if (device.part.valid() && catalog.parts[device.part].category == Category::network_switch && !device.shares_box)
      ++wired[device.part];
  }
  std::map<PartId, Count> listed;
  std::map<PartId, Tally> ordered;
  Power power;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = catalog.parts[line.part];
    const Tally& tally = line.tally;
    if (part.category == Category::network_switch || part.category == Category::module ||
        part.category == Category::panel || is_cable(part.category))
      listed[line.part] += tally.installed;
    expect(tally.order == (line.included ? 0 : tally.installed + tally.spares - tally.existing),
           "the order is what is installed and spare", part.name);
    expect(tally.price == part.price.value_or(Money{}) * tally.order, "a line's price is its order's", part.name);
    if (!line.included) ordered[line.part] += tally;
    power += tally.power;
  }
  expect(wired == listed, "the BOM is a recount of the graph");
  for (const auto& [part, tally] : ordered) {
    const Count exact = tally.installed * spare_rate(plan.scenario.spares, catalog.parts[part].category).raw;
    expect(tally.spares * 1'000'000 >= exact && (tally.spares - 1) * 1'000'000 < exact, "spares are rounded up once",
           catalog.parts[part].name);
  }
  for (const RackSum& rack : plan.bom.racks) power = power - rack.power;
  const bool powers_endpoints =
      std::ranges::any_of(plan.fabric.devices, [](const Device& device) { return !device.slot.rack.valid(); });
  expect(powers_endpoints ? power >= Power{} : power == Power{}, "the racks draw what the BOM does");
}

}  // namespace

std::string first_fault(const Plan& plan) {
  try {
    for (const auto check : {check_ports, check_planes, check_interconnect, check_management, check_media, check_ends,
                             check_floor, check_bom})
      check(plan);
  } catch (const std::domain_error& fault) {
    return fault.what();
  }
  return "";
}

}  // namespace fabricbom::core
