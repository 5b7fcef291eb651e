#include "lookup/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "failures/targets.hpp"
#include "lookup/search.hpp"

namespace fabricbom::core {
namespace {

constexpr Count most_rows = 300;

Html choice(std::string_view kind, const std::string& name) {
  return Html(R"(<button type="button" data-choose="{0}:{1}">{1}</button>)", kind, name);
}

/// A list under a heading, which says how many items it leaves out.
class ItemList {
 public:
  /// `make` is called only if the item is shown.
  template <class Make>
  void add(const Make& make) {
    if (++count_ <= most_rows) items_.add("<li>{}</li>", make());
  }
  [[nodiscard]] Html under(std::string_view heading) const {
    if (count_ == 0) return {};
    return Html("<h3>{}</h3><ul>{}</ul>{}", heading, items_,
                count_ > most_rows
                    ? Html(R"(<p class="note">And {} more; the CSV files have all.</p>)", grouped(count_ - most_rows))
                    : Html());
  }

 private:
  Html items_;
  Count count_ = 0;
};

class Describer {
 public:
  explicit Describer(const Plan& plan) : plan_(plan), fabric_(plan.fabric), cabling_(plan.cabling) {}

  Description of_target(const std::string& target) {
    const Carriers carriers(plan_);
    const Outage things = resolve_targets(plan_, carriers, {target});
    const std::string kind = lowercase(target.substr(0, target.find(':')));
    const std::string name(trimmed(target.substr(kind.size() + 1)));
    std::vector<DeviceId> devices = things.devices;
    for (const Gpu& gpu : things.gpus) devices.push_back(gpu.host);
    std::set<LinkId> links(things.links.begin(), things.links.end());
    const bool is_one_device = kind != "rack" && devices.size() == 1;

    Html what = is_one_device ? device_html(fabric_.devices[devices[0]], true) : Html();
    for (const DeviceId id : devices) note_rack(fabric_.devices[id].slot.rack);
    for (const RackId id : kind == "rack" ? plan_.racks.ids() : IdRange<RackId>{}) {
      if (!same_name(plan_.racks[id].name, name)) continue;
      note_rack(id);
      what.add("{} of {} U, drawing {} kW", capitalized(rack_in_words(plan_.racks[id])), plan_.racks[id].height_u,
               in_kilowatts(plan_.bom.racks[id].power));
    }
    ItemList contents = is_one_device ? transceivers_in(devices[0]) : boxes(devices);
    for (const PanelId id : cabling_.panels.ids()) {
      const Panel& panel = cabling_.panels[id];
      if (kind == "device" && same_name(panel.name, name)) {
        what += panel_html(panel);
        note_rack(panel.slot.rack);
      } else if (kind == "rack" && racks_.contains(panel.slot.rack)) {
        contents.add([&] { return Html("{} <small>{}</small>", choice("device", panel.name), panel_html(panel)); });
      }
    }
    for (const CableId id : kind == "cable" ? cabling_.cables.ids() : IdRange<CableId>{}) {
      if (same_name(cabling_.name(id), name)) what += part_html(cabling_.cables[id].part);
    }
    if (!things.cartridges.empty())
      what = Html("NVLink cable cartridge of {}", choice("rack", name.substr(0, name.rfind('/'))));

    const Html cabled = cabled_html(devices, links, things.rack_ties, kind != "rack" && devices.size() <= 1);
    return finish(Html("<p>{}</p>{}{}{}", what, where_html(), contents.under("What is in it"), cabled));
  }

  Description of_part(const std::string& name) {
    const auto& parts = plan_.catalog->parts;
    const auto found =
        std::ranges::find_if(plan_.bom.lines, [&](const BomLine& line) { return parts[line.part].goes_by(name); });
    if (found == plan_.bom.lines.end())
      reject({}, "unknown-target", fmt::format("this plan has no part '{}'", name),
             "search for it by a word of its description");
    const PartId part = found->part;
    Html html("<p>{} {}</p>", parts[part].maker, parts[part].description);
    if (const auto bought = std::ranges::find(plan_.bom.purchases, part, &Purchase::part);
        bought != plan_.bom.purchases.end())
      html.add(
          "<p>{} to install and {} spare{}. Order {} {}.</p>", grouped(bought->tally.installed),
          grouped(bought->tally.spares),
          bought->tally.existing > 0 ? fmt::format(", of which {} are owned", grouped(bought->tally.existing)) : "",
          grouped(bought->tally.order),
          bought->unit_price ? fmt::format("at {} each{}", to_text(plan_.catalog->amount(*bought->unit_price)),
                                           parts[part].price_basis == PriceBasis::estimate ? ", an estimate" : "")
                             : "at an unknown price");
    ItemList places;
    for (const BomLine& line : plan_.bom.lines) {
      if (line.part == part)
        places.add([&] {
          return Html("{} in {} {}{}", grouped(line.tally.installed), line.network, line.segment,
                      line.included ? ", included in the system" : "");
        });
    }
    ItemList racks;
    for (const auto& entry : pieces_by_rack(part)) {
      note_rack(entry.first);
      racks.add([&] { return Html("{} in {}", grouped(entry.second), rack_html(entry.first)); });
    }
    Description description =
        finish(Html("{}{}{}", html, places.under("What it is for"),
                    racks.under(is_cable(parts[part].category) ? "Where it starts" : "Where it is")));
    description.can_fail = false;
    return description;
  }

 private:
  void note_rack(RackId rack) {
    if (rack.valid()) racks_.insert(rack);
  }

  Description finish(Html html) const {
    Description description{std::move(html)};
    for (const RackId id : racks_) description.racks.push_back(plan_.racks[id].name);
    for (const RackId id : peers_) {
      if (id.valid() && !racks_.contains(id)) description.peers.push_back(plan_.racks[id].name);
    }
    return description;
  }

  [[nodiscard]] Html part_html(PartId part) const { return choice("part", plan_.catalog->parts[part].name); }

  [[nodiscard]] Html rack_html(RackId id) const {
    if (!id.valid()) return Html("equipment outside our racks");
    return Html("{} <small>{}</small>", choice("rack", plan_.racks[id].name),
                plan_.site.room(plan_.racks[id].hall).name);
  }

  [[nodiscard]] Html device_html(const Device& device, bool in_full = false) const {
    Html html("{}", role_in_words(device));
    if (device.part.valid() && (in_full || !device.included))
      html.add(" {} {}", device.included ? "of" : "·", part_html(device.part));
    if (device.slot.rack.valid() && device.slot.u > 0) html.add(" · U {}", device.slot.u);
    for (const auto& [word, number] :
         {std::pair("plane", device.plane), std::pair("pod", device.pod), std::pair("rail", device.rail)}) {
      if (in_full && number > 0) html.add(" · {} {}", word, number);
    }
    return html;
  }

  [[nodiscard]] Html panel_html(const Panel& panel) const {
    return Html("panel · {} · {}", part_html(panel.part),
                panel.slot.u > 0 ? fmt::format("U {}", panel.slot.u) : "above the rack");
  }

  [[nodiscard]] Html where_html() const {
    ItemList places;
    if (racks_.empty()) places.add([] { return Html("Outside our racks"); });
    for (const RackId id : racks_) {
      places.add([&] {
        const Position& at = plan_.floor.positions[id];
        const Count room = plan_.racks[id].hall;
        return Html("{} in {}{} <small>row {}, at x {} m and y {} m</small>", choice("rack", plan_.racks[id].name),
                    choice(plan_.site.is_hall(room) ? "hall" : "core-room", plan_.site.room(room).name),
                    plan_.site.buildings.size() > 1 ? " of " + plan_.site.buildings[at.building].name : "", at.row,
                    in_meters(at.x), in_meters(at.y));
      });
    }
    return places.under(racks_.size() > 1 ? "Where it is: " + counted(count_of(racks_), "rack") : "Where it is");
  }

  /// From the top of each rack down.
  [[nodiscard]] ItemList boxes(std::vector<DeviceId> devices) const {
    std::ranges::stable_sort(devices, {}, [&](DeviceId id) {
      return std::pair(fabric_.devices[id].slot.rack, -fabric_.devices[id].slot.u);
    });
    ItemList list;
    for (const DeviceId id : devices)
      list.add([&] {
        return Html("{} <small>{}</small>", choice("device", fabric_.devices[id].name),
                    device_html(fabric_.devices[id]));
      });
    return list;
  }

  [[nodiscard]] ItemList transceivers_in(DeviceId device) const {
    std::map<PartId, Count> pieces;
    for (const CageId id : fabric_.cages.ids()) {
      if (fabric_.cages[id].device == device && cabling_.modules[id].valid()) ++pieces[cabling_.modules[id]];
    }
    ItemList list;
    if (const Count gpus = fabric_.devices[device].gpus; gpus > 0)
      list.add([&] { return Html("{}", counted(gpus, "GPU")); });
    for (const auto& entry : pieces)
      list.add([&] { return Html("{} × {} <small>transceiver</small>", entry.second, part_html(entry.first)); });
    return list;
  }

  [[nodiscard]] Html end_html(CageId cage, Count port, bool with_device) const {
    const Device& device = fabric_.device_of(cage);
    const CageKind& kind = fabric_.kind_of(cage);
    Html name("{}{}{}", kind.prefix.empty() ? "cage " : "", kind.cage_name(fabric_.cages[cage].number),
              kind.mode.ports > 1 ? fmt::format(" port {}", port + 1) : "");
    if (!with_device) return name;
    return Html("{} {}{}", choice("device", device.name), name,
                device.slot.rack.valid() ? " in " + plan_.racks[device.slot.rack].name : "");
  }

  /// It starts at the end that is in `home`, if one is, and has the parts in the order in which the signal passes them.
  [[nodiscard]] Html link_html(LinkId id, DeviceId home) const {
    const Link& link = fabric_.links[id];
    std::vector<Html> ends{end_html(link.a, link.a_port, fabric_.cages[link.a].device != home),
                           end_html(link.b, link.b_port, fabric_.cages[link.b].device != home)};
    std::vector<Html> way;
    if (cabling_.modules[link.a].valid()) way.push_back(part_html(cabling_.modules[link.a]));
    cabling_.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids())
        way.emplace_back("{} ({})", choice("cable", cabling_.name(cable)),
                         plan_.catalog->parts[cabling_.cables[cable].part].name);
    });
    if (cabling_.modules[link.b].valid()) way.push_back(part_html(cabling_.modules[link.b]));
    if (fabric_.cages[link.b].device == home) {
      std::ranges::reverse(ends);
      std::ranges::reverse(way);
    }
    const Segment& segment = fabric_.segments[link.segment];
    Html html("{} → {}<small>{} {}", ends[0], ends[1], to_text(segment.speed), name_of(segment.network));
    for (const Html& step : way) html.add(" · {}", step);
    return html.add("</small>");
  }

  /// Each link if `one_by_one`, and else their number to each other rack.
  Html cabled_html(const std::vector<DeviceId>& devices, const std::set<LinkId>& own_links,
                   const std::vector<std::size_t>& own_ties, bool one_by_one) {
    IdVector<DeviceId, std::uint8_t> is_own(fabric_.devices.size());
    for (const DeviceId id : devices) is_own[id] = 1;
    const DeviceId home = devices.size() == 1 ? devices[0] : DeviceId{};
    const bool is_at_its_ends = racks_.empty() && devices.empty();
    ItemList list;
    std::map<std::pair<RackId, std::string>, Count> counts;
    const auto add = [&](DeviceId a, DeviceId b, std::string kind) {
      for (const DeviceId end : {a, b}) {
        peers_.insert(fabric_.devices[end].slot.rack);
        if (is_at_its_ends) note_rack(fabric_.devices[end].slot.rack);
      }
      if (!one_by_one && is_own[a] + is_own[b] == 1)
        ++counts[{fabric_.devices[is_own[a] != 0 ? b : a].slot.rack, std::move(kind)}];
    };
    std::vector<LinkId> links;
    for (const LinkId id : fabric_.links.ids()) {
      const Link& link = fabric_.links[id];
      const DeviceId a = fabric_.cages[link.a].device;
      const DeviceId b = fabric_.cages[link.b].device;
      if (is_own[a] + is_own[b] == 0 && !own_links.contains(id)) continue;
      const Segment& segment = fabric_.segments[link.segment];
      add(a, b, fmt::format("{} {}", to_text(segment.speed), name_of(segment.network)));
      links.push_back(id);
    }
    std::ranges::stable_sort(links, {}, [&](LinkId id) {
      const Link& link = fabric_.links[id];
      const CageId cage = fabric_.cages[link.b].device == home ? link.b : link.a;
      return std::tuple(fabric_.cages[cage].device, std::string_view(fabric_.kind_of(cage).prefix),
                        fabric_.cages[cage].number, cage == link.a ? link.a_port : link.b_port);
    });
    for (const LinkId id : one_by_one ? links : std::vector<LinkId>{}) list.add([&] { return link_html(id, home); });
    for (std::size_t index = 0; index < fabric_.rack_ties.size(); ++index) {
      const RackTie& tie = fabric_.rack_ties[index];
      if (is_own[tie.a] + is_own[tie.b] == 0 && !std::ranges::binary_search(own_ties, index)) continue;
      add(tie.a, tie.b, "NVLink");
      if (one_by_one)
        list.add([&] {
          return Html("{} → {}<small>NVLink · {}</small>", choice("device", fabric_.devices[tie.a].name),
                      choice("device", fabric_.devices[tie.b].name), part_html(tie.cable));
        });
    }
    for (const auto& entry : counts)
      list.add([&] {
        return Html("{} × {} to {}", grouped(entry.second), entry.first.second, rack_html(entry.first.first));
      });
    return list.under(devices.empty() ? "The links that it carries" : "What it is cabled to");
  }

  /// A cable counts in the rack of its lower end.
  [[nodiscard]] std::map<RackId, Count> pieces_by_rack(PartId part) const {
    std::map<RackId, Count> pieces;
    std::set<RackId> with_system;
    for (const Device& device : fabric_.devices) {
      if (device.part != part || device.shares_box) continue;
      // The trays of a rack-scale system all have its part.
      const RackId rack = device.slot.rack;
      const bool is_tray = device.included && plan_.catalog->parts[part].category == Category::system &&
                           plan_.catalog->systems[plan_.site.groups[plan_.racks[rack].group.value()].model].rack;
      if (!is_tray || with_system.insert(rack).second) ++pieces[rack];
    }
    for (const Panel& panel : cabling_.panels) {
      if (panel.part == part) ++pieces[panel.slot.rack];
    }
    for (const CageId id : fabric_.cages.ids()) {
      if (cabling_.modules[id] == part) ++pieces[fabric_.device_of(id).slot.rack];
    }
    IdVector<CableId, std::uint8_t> is_counted(cabling_.cables.size());
    for (const Route& route : plan_.floor.routes) {
      for (const LinkId id : route.links) {
        const Leg* leg = cabling_.leg_of(id);
        bool is_past_trunk = false;
        cabling_.along(id, [&](CableRun run) {
          for (const CableId cable : run.ids()) {
            if (cabling_.cables[cable].part == part && std::exchange(is_counted[cable], 1) == 0)
              ++pieces[is_past_trunk ? route.b : route.lower_rack()];
          }
          is_past_trunk = is_past_trunk || (leg != nullptr && run.first == leg->trunk);
        });
      }
    }
    for (const RackTie& tie : fabric_.rack_ties) {
      if (tie.cable == part) ++pieces[fabric_.devices[tie.a].slot.rack];
    }
    return pieces;
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Cabling& cabling_;
  std::set<RackId> racks_;
  std::set<RackId> peers_;
};

}  // namespace

Description describe(const Plan& plan, const std::string& target) {
  constexpr std::string_view part_kind = "part:";
  if (lowercase(target).starts_with(part_kind))
    return Describer(plan).of_part(std::string(trimmed(target.substr(part_kind.size()))));
  return Describer(plan).of_target(target);
}

DeadThings dead_with(const Plan& plan, const std::vector<std::string>& targets) {
  const Carriers carriers(plan);
  DeadThings things;
  std::map<RackId, Count> dead_in;
  std::set<RackId> with_dead_switch;
  for (const DeviceId id : resolve_targets(plan, carriers, targets).devices) {
    const Device& device = plan.fabric.devices[id];
    if (device.tier) things.dead.push_back("device:" + device.name);
    if (!device.slot.rack.valid()) continue;
    ++dead_in[device.slot.rack];
    if (device.tier) with_dead_switch.insert(device.slot.rack);
  }
  for (const auto& [rack, dead] : dead_in) {
    const std::string target = "rack:" + plan.racks[rack].name;
    if (dead == count_of(carriers.in_rack(rack))) {
      things.dead.push_back(target);
    } else if (with_dead_switch.contains(rack)) {
      things.partly_dead.push_back(target);
    }
  }
  return things;
}

}  // namespace fabricbom::core
