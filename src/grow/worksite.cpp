#include "grow/worksite.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/id_set.hpp"
#include "base/text.hpp"
#include "design/port_names.hpp"
#include "design/tables/cable_ends.hpp"
#include "design/utilities.hpp"
#include "generate/size/rack_packer.hpp"
#include "grow/rooms.hpp"

namespace fabricbom::core {
namespace {

/// "r" and 64, of "r0064".
std::pair<std::string, Count> stem_and_number(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  return {lowercase(name.substr(0, digits)), scan_whole(name.substr(digits)).value_or(0)};
}

/// The ports of a cage that one straight cable takes up, which is all of them if it brings its own ends.
PortMask ports_on_cable(CageId cage, Count port, const Plan& plan, const IdVector<PartId, Count>& connectors) {
  const Count ports = plan.fabric.kind_of(cage).mode.ports;
  const PartId module = plan.cabling.modules[cage];
  const std::optional<ModuleModel>* optics = plan.fabric.kind_of(cage).co_packaged
                                                 ? &plan.catalog->switch_of(plan.fabric.device_of(cage).part)->optics
                                                 : nullptr;
  const Count each = ports / std::min(ports, module.valid()      ? connectors[module]
                                             : optics != nullptr ? optics->value().connectors
                                                                 : 1);
  return each == 1 ? 0 : static_cast<PortMask>(((1U << each) - 1) << (port / each * each));
}

}  // namespace

Worksite::Worksite(const Plan& plan, const Scenario& whole, const Catalog& parts, const Site& halls_wanted,
                   const TroubledCages& troubled)
    : built(plan), scenario(whole), catalog(parts) {
  std::map<std::string, PartId> by_name;
  for (const PartId id : catalog.parts.ids()) by_name.emplace(lowercase(catalog.parts[id].name), id);
  for (const Part& part : built.catalog->parts) parts_.add(by_name[lowercase(part.name)]);
  media_numbers_[media.front()] = 0;

  std::vector<Count> room_of_built;
  rooms = rooms_around(built, scenario.floor, halls_wanted, room_of_built);
  add_built_racks(room_of_built);
  add_built_devices();
  add_built_cables();
  add_built_links();
  for (const auto& [device, cage] : troubled) devices[device].ports.set_closed(cage, static_cast<PortMask>(~0U));
}

PartId Worksite::part_for(PartId built_part) const {
  if (!built_part.valid() || parts_[built_part].valid()) return built_part.valid() ? parts_[built_part] : PartId{};
  reject(scenario.baseline.place, "unknown-name",
         fmt::format("the baseline has {}, which this scenario and its catalog lack",
                     built.catalog->parts[built_part].name),
         "describe that part as the baseline's scenario does, or add it with --catalog");
}

void Worksite::add_built_racks(const std::vector<Count>& room_of_built) {
  const IdVector<RackId, Count> coolant = coolant_units(built);
  for (const RackId id : built.racks.ids()) {
    const Rack& rack = built.racks[id];
    WorkRack own{{.rack = rack,
                  .at = built.floor.positions[id],
                  .holds = rack.group     ? Holds::systems
                           : rack.servers ? Holds::servers
                           : rack.core    ? Holds::core
                                          : Holds::network,
                  .coolant_unit = coolant[id]}};
    own.at.hall = own.rack.hall = room_of_built[rack.hall];
    own.at.building = rooms[own.at.hall].building;
    own.rack.units = {};
    own.rack.group.reset();
    own.rack.slot = slot_named(rack.name, scenario.floor);
    own.rack_set = rack.feed > 0 ? rack.feed - 1 : rack.pathway;
    own.has_position = true;
    if (rack.group) {
      const SystemGroup& group = built.site.groups[*rack.group];
      const PartId part = part_for(built.catalog->systems[group.model].part);
      own.system =
          SystemId{0}.after(std::ranges::find(catalog.systems, part, &SystemModel::part) - catalog.systems.begin());
      own.fabric = group.fabric;
    }
    const auto [stem, number] = stem_and_number(rack.name);
    last_numbers_[stem] = std::max(last_numbers_[stem], number);
    racks.add(std::move(own));
  }
}

void Worksite::add_built_devices() {
  devices.reserve(2 * built.fabric.devices.size());
  for (Device device : built.fabric.devices) {
    device.part = part_for(device.part);
    if (!device.included) {
      const auto [stem, number] = stem_and_number(device.name);
      last_numbers_[stem] = std::max(last_numbers_[stem], number);
    }
    enlist_included_switch(device);
    if (device.tier && has_adapters(device.network.value()) && built.network(*device.network).planes > 1)
      racks[device.slot.rack].rack_set = device.plane - 1;
    if (device.network == NetworkKind::dci && scenario.floor.separate_planes)
      racks[device.slot.rack].rack_set = border_rack_set(device.plane - 1, racks[device.slot.rack].rack.pathway);
    add_device(std::move(device));
  }
  for (Panel panel : built.cabling.panels) {
    panel.part = part_for(panel.part);
    if (const Count height = catalog.panel_of(panel.part).height_u; panel.slot.u > 0) {
      racks[panel.slot.rack].rack.units.take(panel.slot.u, height);
      racks[panel.slot.rack].load.units += height;
    }
    panels.add(std::move(panel));
  }
}

void Worksite::add_built_cables() {
  cables.resize(built.cabling.cables.size());
  for_each_cable(built, [&](const CableEnds& ends) {
    GivenCable& cable =
        cables[{ends.cable.index}] = {built.cabling.name(ends.cable), part_for(built.cabling.cables[ends.cable].part),
                                      static_cast<std::uint32_t>(ends.bundle)};
    for (const std::vector<Termination>* legs : {&ends.a, &ends.b}) {
      for (const Termination& leg : *legs) {
        if (leg.panel.panel.valid()) cable.on_panels.push_back(leg.panel);
      }
    }
  });
}

void Worksite::add_built_links() {
  const Fabric& fabric = built.fabric;
  const Cabling& cabling = built.cabling;
  IdVector<PartId, Count> connectors(built.catalog->parts.size(), 1);
  for (const ModuleModel& module : built.catalog->modules) connectors[module.part] = module.connectors;
  IdSet<CableId> seen(cabling.cables.size());
  is_shared_.resize(cabling.cables.size());
  links.reserve(fabric.links.size() + fabric.links.size() / 4);
  GivenMedia parts;
  std::vector<GivenCableId> laid;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    const CableId own_cable = cabling.of_link[id].first;
    if (!seen.insert(own_cable)) is_shared_[own_cable] = 1;
    PortPurpose use{segment.network, segment.speed, false, fabric.device_of(link.a).role};
    const auto end_at = [&](CageId cage, std::uint8_t port, bool is_lower) {
      const LinkEnd end{.device = fabric.cages[cage].device,
                        .cage = fabric.cages[cage].number,
                        .port = port,
                        .is_management_socket = is_management_socket(fabric.kind_of(cage))};
      WorkDevice& device = devices[end.device];
      device.links.push_back(id);
      if (!device.tier || end.is_management_socket) return end;
      // The free leg of a breakout may well reach a new device.
      const bool has_legs = (is_lower ? cabling.cables[own_cable].b_ends : cabling.cables[own_cable].a_ends) > 1;
      use.faces_up = is_lower;
      device.ports.occupy(end, use, fabric.kind_of(cage).mode,
                          has_legs ? 0 : ports_on_cable(cage, port, built, connectors));
      return end;
    };
    links.add({{.a = end_at(link.a, link.a_port, true),
                .b = end_at(link.b, link.b_port, false),
                .speed = segment.speed,
                .run = run_of(id, built.floor, cabling),
                .network = segment.network,
                .plane = link.plane}});
    // A module has at most two connectors, so more ports than that would share them in place of a DAC too.
    const bool is_fiber = built.catalog->parts[cabling.cables[own_cable].part].category == Category::fiber;
    links[id].shares_connector = (is_fiber || fabric.kind_of(link.a).mode.ports > 2) &&
                                 ports_on_cable(link.a, link.a_port, built, connectors) != 0;
    parts.a_module = part_for(cabling.modules[link.a]);
    parts.b_module = part_for(cabling.modules[link.b]);
    parts.through_panels = cabling.leg_of(id) != nullptr;
    parts.cables.clear();
    laid.clear();
    cabling.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids())
        parts.cables.push_back(cables[laid.emplace_back(GivenCableId{cable.index})].part);
    });
    lay(id, parts, laid);
  }
  for (const Route& route : built.floor.routes) {
    if (route.a == route.b) continue;
    for (const RackId rack : {route.a, route.b}) {
      if (rack.valid()) racks[rack].load.links += route.links.size();
    }
  }
}

void Worksite::lay(LinkId id, const GivenMedia& parts, std::span<const GivenCableId> laid) {
  const auto [known, is_first] = media_numbers_.try_emplace(parts, media.size());
  if (is_first) media.push_back(parts);
  links[id].media = known->second;
  links[id].first_cable = static_cast<std::uint32_t>(link_cables.size());
  link_cables.insert(link_cables.end(), laid.begin(), laid.end());
}

Count Worksite::zone_of(Count room, Span span) const {
  if (span != Span::hall) return span == Span::building ? rooms[room].building : 0;
  if (!rooms[room].is_core) return room;
  Count last = 0;  // a core room counts with the last hall of its building
  for (const WorkRack& rack : racks) {
    if (rack.holds_systems() && rooms[rack.rack.hall].building == rooms[room].building)
      last = std::max(last, rack.rack.hall);
  }
  return last;
}

std::vector<LinkId> Worksite::uplinks_of(DeviceId id) const {
  std::vector<LinkId> found;
  std::ranges::copy_if(devices[id].links, std::back_inserter(found), [&](LinkId own) {
    const WorkLink& link = links[own];
    const Device& upper = devices[link.b.device];
    return link.a.device == id && !link.a.is_management_socket && link.network == devices[id].network &&
           (upper.tier > devices[id].tier || upper.network != link.network);
  });
  return found;
}

std::vector<LinkId> Worksite::downlinks_of(DeviceId id) const {
  std::vector<LinkId> found;
  std::ranges::copy_if(devices[id].links, std::back_inserter(found), [&](LinkId own) {
    const Device& lower = devices[links[own].a.device];
    return links[own].b.device == id && (lower.tier != devices[id].tier || lower.network != devices[id].network ||
                                         links[own].a.is_management_socket);
  });
  return found;
}

void Worksite::enlist_included_switch(Device& box) const {
  if (!box.included || box.tier || catalog.switch_of(box.part) == nullptr ||
      scenario.network(NetworkKind::management) == nullptr)
    return;
  box.role = name_of(Tier::leaf);
  box.tier = Tier::leaf;
  box.network = NetworkKind::management;
  box.plane = 1;
}

std::string Worksite::next_name(const std::string& stem) {
  return fmt::format("{}{:04}", stem, ++last_numbers_[lowercase(stem)]);
}

DeviceId Worksite::add_device(Device device) {
  const SwitchModel* model = device.tier ? catalog.switch_of(device.part) : nullptr;
  if (device.slot.rack.valid()) {
    WorkRack& rack = racks[device.slot.rack];
    rack.devices.push_back(devices.next_id());
    rack.hosts += device.included && device.role == host_role ? 1 : 0;
    if (!device.shares_box) {
      const Part& part = catalog.parts[device.part];
      rack.rack.units.take(device.slot.u, device.height_u);
      rack.load = rack.load + RackLoad{device.height_u, model != nullptr ? model->max_power : part.power,
                                       part.weight.value_or(Mass{})};
    }
    rack.load.management_ports += device.management_ports;
  }
  WorkDevice own{std::move(device)};
  if (model != nullptr) own.ports = FreePorts(*model);
  return devices.add(std::move(own));
}

void Worksite::add_link(const LinkEnd& a, const LinkEnd& b, NetworkKind network, Count plane, Speed speed) {
  const LinkId id =
      links.add({{.a = a, .b = b, .speed = speed, .network = network, .plane = static_cast<std::uint8_t>(plane)}});
  devices[a.device].links.push_back(id);
  devices[b.device].links.push_back(id);
}

void Worksite::join(DeviceId lower, DeviceId upper, PortPurpose use, Count plane, Count count, DeviceId instead_of) {
  std::array<std::vector<LinkEnd>, 2> ends;
  use.faces_up = true;
  while (count_of(ends[0]) < count && devices[lower].left_ports.contains(instead_of)) {
    const LinkEnd end = devices[lower].left_ports.extract(devices[lower].left_ports.lower_bound(instead_of)).mapped();
    if (devices[lower].ports.take_again(end, use)) ends[0].push_back(end);
  }
  for (const DeviceId id : {lower, upper}) {
    use.faces_up = id == lower;
    std::vector<LinkEnd>& own = ends.at(use.faces_up ? 0 : 1);
    std::ranges::copy(devices[id].ports.take(id, use, count - count_of(own), true), std::back_inserter(own));
    for (const LinkEnd& end : own) recable_if_closed(end);
  }
  for (Count index = 0; index < count; ++index) add_link(ends[0][index], ends[1][index], use.network, plane, use.speed);
}

void Worksite::recable_if_closed(const LinkEnd& end) {
  if (!devices[end.device].ports.is_closed(end)) return;
  for (const LinkId id : devices[end.device].links) {
    const LinkEnd& own = links[id].a.device == end.device ? links[id].a : links[id].b;
    if (!is_new(id) && !own.is_management_socket && own.cage == end.cage) recable(id);
  }
}

void Worksite::recable(LinkId id) {
  for (const std::uint32_t index : built.bundles.beside(id)) {
    WorkLink& link = links[{index}];
    if (link.is_gone) continue;
    link.media = 0;
    link.run = {};
    for (const LinkEnd& end : {link.a, link.b}) devices[end.device].ports.set_closed(end.cage, 0);
  }
}

void Worksite::unplug(LinkId id) {
  if (!is_new(id) && is_shared_[built.cabling.of_link[id].first] != 0) recable(id);
  devices[links[id].a.device].left_ports.emplace(links[id].b.device, links[id].a);
  remove(id);
}

void Worksite::unplug_connector(LinkId id) {
  if (links[id].is_gone) return;
  if (!links[id].shares_connector) return unplug(id);
  for (const std::uint32_t index : built.bundles.beside(id)) {
    const LinkId mate{index};
    if (links[mate].is_gone || built.cabling.of_link[mate].first != built.cabling.of_link[id].first) continue;
    WorkDevice& lower = devices[links[mate].a.device];
    lower.uplinks_wanted = std::max(lower.uplinks_wanted, count_of(uplinks_of(links[mate].a.device)));
    remove(mate);
    for (const LinkEnd& end : {links[mate].a, links[mate].b}) devices[end.device].ports.reopen(end);
    lower.left_ports.emplace(links[mate].b.device, links[mate].a);
  }
}

void Worksite::remove(LinkId id) {
  links[id].is_gone = true;
  for (const LinkEnd& end : {links[id].a, links[id].b}) {
    WorkDevice& device = devices[end.device];
    std::erase(device.links, id);
    if (device.tier && !end.is_management_socket) device.ports.release(end);
  }
}

void Worksite::remove(DeviceId id) {
  WorkDevice& device = devices[id];
  device.is_gone = true;
  while (!device.links.empty()) remove(device.links.back());
  if (!device.slot.rack.valid()) return;
  WorkRack& rack = racks[device.slot.rack];
  std::erase(rack.devices, id);
  rack.hosts -= device.included && device.role == host_role ? 1 : 0;
}

void Worksite::remove(RackId id) {
  racks[id].is_gone = true;
  while (!racks[id].devices.empty()) remove(racks[id].devices.back());
}

}  // namespace fabricbom::core
