#include "grow/cabinets.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/text.hpp"
#include "generate/size/floor_slots.hpp"

namespace fabricbom::core {
namespace {

Length way_between(const Position& at, Length x, Length y) { return distance(at.x, x) + distance(at.y, y); }

/// The first free `gpu` slot of a room; of another kind, the one that is nearest to the anchor.
void take_slot(Worksite& site, WorkRack& own, SlotKind kind, Power least) {
  const FloorSpec& floor = site.scenario.floor;
  const std::string& room = site.rooms[own.rack.hall].spec.name;
  std::vector<bool> is_taken(floor.slots.size());
  for (const WorkRack& rack : site.racks) is_taken[rack.rack.slot.value()] = is_taken[*rack.rack.slot] || !rack.is_gone;
  const auto way_to = [&](const FloorSlot& slot) {
    return own.near_rack.valid() ? way_between(site.racks[own.near_rack].at, slot.x, slot.y) : Length{};
  };
  const FloorSlot* best = nullptr;
  for (const FloorSlot& slot : slots_in(room, floor)) {
    if (slot.kind == kind && !is_taken[&slot - floor.slots.data()] && slot.can_power(least) &&
        (best == nullptr || way_to(slot) < way_to(*best)))
      best = &slot;
  }
  if (best == nullptr)
    refuse_floor({fmt::format("beside the built racks, {} has no further `{}` slot for {}", room, name_of(kind),
                              to_text(least))},
                 floor);
  own.rack.slot = best - floor.slots.data();
  own.rack.name = best->rack;
  own.at.row = best->row_number;
  own.at.x = best->x;
  own.at.y = best->y;
  own.has_position = true;
}

RackId add_rack(Worksite& site, WorkRack own, SlotKind kind, Power least) {
  own.at.hall = own.rack.hall;
  own.at.building = site.rooms[own.rack.hall].building;
  own.rack.core = site.rooms[own.rack.hall].is_core;
  if (!own.holds) own.holds = own.rack.servers ? Holds::servers : own.rack.core ? Holds::core : Holds::network;
  if (site.scenario.floor.slots.empty()) {
    own.rack.name = site.next_name(kind == SlotKind::gpu ? "r" : kind == SlotKind::server ? "s" : "n");
  } else {
    take_slot(site, own, kind, least);
  }
  return site.racks.add(std::move(own));
}

class CabinetFinder {
 public:
  CabinetFinder(Worksite& site, const RackWish& wish, bool servers, const RackLoad& load)
      : site_(site),
        floor_(site.scenario.floor),
        wish_(wish),
        servers_(servers),
        load_(load),
        shape_(servers ? floor_.server_rack : floor_.network_rack),
        panels_(floor_, site.catalog) {
    if (const NetworkSpec* management = site.scenario.network(NetworkKind::management))
      manager_ = &site.catalog.switches[*management->hardware(Tier::leaf).model];
  }

  /// The racks that the equipment may stand in, the best first: built ones, and then the nearest.
  [[nodiscard]] std::vector<RackId> candidates() const {
    std::vector<std::tuple<bool, Count, RackId>> ranked;
    for (const RackId id : site_.racks.ids()) {
      const WorkRack& own = site_.racks[id];
      const Rack& rack = own.rack;
      if (rack.hall != wish_.room || own.is_gone || own.holds_systems() || rack.servers != servers_) continue;
      if (!servers_ &&
          (own.rack_set != wish_.rack_set || rack.pathway != pathway() || (rack.feed != feed() && rack.feed != 0)))
        continue;
      if (const std::optional<Count> way = way_to(id)) ranked.emplace_back(site_.is_new(id), *way, id);
    }
    std::ranges::sort(ranked);
    std::vector<RackId> ids;
    for (const auto& entry : ranked) ids.push_back(std::get<2>(entry));
    return ids;
  }

  Slot take_units() {
    for (const RackId id : candidates()) {
      if (const std::optional<Slot> slot = units_in(id)) return *slot;
    }
    WorkRack own{{.rack = {.hall = wish_.room,
                           .height_u = shape_.height_u,
                           .width = shape_.width,
                           .servers = servers_,
                           .feed = feed(),
                           .pathway = pathway()}}};
    own.near_rack = wish_.anchor;
    own.rack_set = wish_.rack_set;
    const RackLoad whole = fitted_out(load_, true);
    if (!fits(whole, shape_))
      refuse_load(floor_.place, "one more device", whole, shape_, servers_ ? "server_rack" : "network_rack");
    return units_in(add_rack(site_, std::move(own), servers_ ? SlotKind::server : SlotKind::network, whole.power))
        .value();
  }

 private:
  [[nodiscard]] Count feed() const {
    return wish_.all_feeds && floor_.feeds > 1 ? 0 : wish_.rack_set % floor_.feeds + 1;
  }
  [[nodiscard]] Count pathway() const { return floor_.pathways == Pathways::diverse ? wish_.pathway : 0; }

  /// For ranking only; nothing if the rack is too far away. New racks have no place yet, but stand in the order of
  /// their anchors.
  [[nodiscard]] std::optional<Count> way_to(RackId id) const {
    const WorkRack& own = site_.racks[id];
    if (!wish_.anchor.valid()) return 0;
    const WorkRack& anchor = site_.racks[wish_.anchor];
    if (own.has_position && anchor.has_position)
      return wish_.by_row && own.at.row != anchor.at.row
                 ? std::nullopt
                 : std::optional(way_between(own.at, anchor.at.x, anchor.at.y).raw);
    if (!site_.is_new(id)) return wish_.by_row ? std::nullopt : std::optional(-Count{id.index});
    const Count apart =
        own.near_rack.valid() && !anchor.has_position ? std::abs(Count{own.near_rack.index} - wish_.anchor.index) : 0;
    return apart <= (wish_.by_row ? floor_.racks_per_row / 2 : 2 * floor_.racks_per_row) ? std::optional(apart)
                                                                                         : std::nullopt;
  }

  /// With the panels that the load needs, and the management switches that a new rack is still to get.
  [[nodiscard]] RackLoad fitted_out(RackLoad load, bool is_new) const {
    load.units += panels_.units_for(load.connectors);
    if (manager_ == nullptr) return load;
    const Count switches = is_new ? ceil_div(load.management_ports + 2, manager_->cages.front().count) : 1;
    load.units += std::max(is_new ? management_units : 0, switches * manager_->height_u);
    load.power += manager_->max_power * switches;
    return load;
  }

  /// Racks fill from the bottom, which leaves the top to the panels.
  std::optional<Slot> units_in(RackId id) {
    WorkRack& own = site_.racks[id];
    FloorSpec::Cabinet limits = shape_;
    limits.height_u = own.rack.height_u;
    if (own.rack.slot)
      limits.max_power = std::min(limits.max_power, floor_.slots[*own.rack.slot].max_power.value_or(limits.max_power));
    const RackLoad whole = own.load + load_;
    if (!own.devices.empty() &&
        (!fits(fitted_out(whole, site_.is_new(id)), limits) || whole.links > floor_.links_per_rack))
      return std::nullopt;
    const std::optional<Count> unit = own.rack.units.take_lowest(load_.units, own.rack.height_u);
    if (!unit) return std::nullopt;
    own.load.links += load_.links;
    own.load.connectors += load_.connectors;
    return Slot{id, *unit};
  }

  Worksite& site_;
  const FloorSpec& floor_;
  RackWish wish_;
  bool servers_;
  RackLoad load_;
  const FloorSpec::Cabinet& shape_;
  PanelRoom panels_;
  const SwitchModel* manager_ = nullptr;
};

/// The place of a box of several switches that has one to spare, beside others of this device's network and plane.
std::optional<Slot> spare_switch_in(const Worksite& site, const std::vector<RackId>& racks, const Device& device,
                                    const SwitchModel& model) {
  for (const RackId rack : model.switches > 1 ? racks : std::vector<RackId>{}) {
    std::map<Count, Count> in_box;
    for (const DeviceId id : site.racks[rack].devices) {
      const Device& own = site.devices[id];
      if (own.part == model.part)
        in_box[own.slot.u] += own.network == device.network && own.plane == device.plane ? 1 : model.switches;
    }
    for (const auto& [unit, switches] : in_box) {
      if (switches < model.switches) return Slot{rack, unit};
    }
  }
  return std::nullopt;
}

DeviceId install_switch(Worksite& site, Device device, const SwitchModel& model) {
  device.role = name_of(device.tier.value());
  device.name = site.next_name(fmt::format("{}-p{}-{}", name_of(device.network.value()), device.plane, device.role));
  device.part = model.part;
  device.height_u = model.height_u;
  device.management_ports = model.management_ports;
  return site.add_device(std::move(device));
}

}  // namespace

RackWish wish_for(const Worksite& site, const NetworkSize& network, Count plane, Count side, Count room,
                  RackId anchor) {
  const NetworkSpec& spec = *site.scenario.network(network.kind);
  const bool has_sides = !is_compute(network.kind) && network.planes == 1;
  const bool separate = site.scenario.floor.separate_planes;
  const Count rack_set = !separate ? 0 : has_sides ? side % 2 : plane;
  const bool has_second_way =
      network.has_second_plane() || network.kind == NetworkKind::management || (has_sides && network.rails > 1);
  return {room,
          anchor,
          rack_set,
          rack_set % 2,
          !has_second_way || !separate,
          anchor.valid() && (spec.placement == Placement::middle_of_row || spec.placement == Placement::end_of_row)};
}

RackWish wish_like(const Worksite& site, RackId sibling) {
  const WorkRack& own = site.racks[sibling];
  return {own.rack.hall, own.rack.slot ? sibling : own.near_rack, own.rack_set, own.rack.pathway, own.rack.feed == 0};
}

RackId add_system_rack(Worksite& site, const SystemGroup& group, Count room) {
  const FloorSpec& floor = site.scenario.floor;
  const SystemModel& model = site.catalog.systems[group.model];
  const auto shape = model.rack.value_or(SystemModel::OwnRack{floor.server_rack.height_u, floor.server_rack.width});
  WorkRack own{{.rack = {.hall = room, .height_u = shape.height_u, .width = shape.width},
                .holds = Holds::systems,
                .system = group.model}};
  own.fabric = group.fabric;
  return add_rack(site, std::move(own), SlotKind::gpu,
                  model.max_power * group.systems_per_rack / group.racks_per_system);
}

DeviceId add_switch(Worksite& site, Device device, SwitchId model, const RackWish& wish, const RackLoad& ends) {
  const SwitchModel& box = site.catalog.switches[model];
  CabinetFinder finder(site, wish, false,
                       ends + RackLoad{box.height_u, box.max_power,
                                       site.catalog.parts[box.part].weight.value_or(Mass{}), box.management_ports});
  const std::optional<Slot> spare = spare_switch_in(site, finder.candidates(), device, box);
  device.shares_box = spare.has_value();
  device.slot = spare ? *spare : finder.take_units();
  return install_switch(site, std::move(device), box);
}

DeviceId add_switch_in(Worksite& site, Device device, SwitchId model, RackId rack) {
  const SwitchModel& box = site.catalog.switches[model];
  Rack& own = site.racks[rack].rack;
  // In a built rack the free units at the top are those that the panels' cords were cut for.
  const bool manages = device.network == NetworkKind::management;
  const std::optional<Count> unit =
      !site.is_new(rack) && !site.racks[rack].holds_systems()
          ? own.units.take_lowest(box.height_u, own.height_u)
          : own.units.take_highest(
                box.height_u,
                own.height_u - (manages || site.catalog.systems[site.racks[rack].system].rack ? 0 : management_units));
  if (!unit)
    refuse(site.scenario.floor.place, "rack-limit",
           fmt::format("{} has no room for a further {} of {}U", own.name, site.catalog.part(model).name, box.height_u),
           manages ? "cable fewer ports with networks.management.ports_per_device"
                   : "use another `placement` for the network");
  device.slot = {rack, *unit};
  return install_switch(site, std::move(device), box);
}

Slot find_server_slot(Worksite& site, const EndpointSpec& server, Count room, RackId anchor) {
  const bool has_panels = site.scenario.floor.structured() || site.rooms[room].is_core;
  const RackLoad load{.units = server.height_u.value(),
                      .power = site.catalog.parts[server.part].power,
                      .management_ports = server.management_sockets(),
                      .connectors = has_panels ? 2 * server.links.value_or(2) : 0};
  return CabinetFinder(site, {.room = room, .anchor = site.racks[anchor].rack.hall == room ? anchor : RackId{}}, true,
                       load)
      .take_units();
}

}  // namespace fabricbom::core
