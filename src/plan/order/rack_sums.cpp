#include "plan/order/rack_sums.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/id_set.hpp"
#include "plan/order/count.hpp"

namespace fabricbom::core {
namespace {

/// A system's racks share it evenly, the first taking what does not divide.
template <class Tag>
Quantity<Tag> share_in(const Rack& rack, const SystemGroup& group, Quantity<Tag> each) {
  const Quantity<Tag> whole = each * group.systems_in(rack.system_rack);
  const Quantity<Tag> share = whole / group.racks_per_system;
  return group.system_start(rack.system_rack) == rack.system_rack ? whole - share * (group.racks_per_system - 1)
                                                                  : share;
}

struct Burden {
  Power power;
  Mass weight;
};

/// A Part is large, so loops over all cages and cables look here.
IdVector<PartId, Burden> burdens_of(const Catalog& catalog) {
  IdVector<PartId, Burden> each;
  for (const Part& part : catalog.parts) each.add({part.power, part.weight.value_or(Mass{})});
  return each;
}

void add_boxes_and_modules(RackSums& sums, const CabledDesign& plan, const IdVector<PartId, Burden>& each) {
  const Fabric& fabric = plan.fabric;
  const Catalog& catalog = *plan.catalog;
  const auto add = [&](RackId rack, Burden burden, Count count) {
    sums.racks[rack].power += burden.power * count;
    sums.racks[rack].weight += burden.weight * count;
  };
  IdVector<DeviceId, Burden> modules(fabric.devices.size());
  for (const CageId cage : fabric.cages.ids()) {
    const PartId module = plan.cabling.modules[cage];
    if (!module.valid()) continue;
    modules[fabric.cages[cage].device].power += each[module].power;
    modules[fabric.cages[cage].device].weight += each[module].weight;
  }
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (!device.slot.rack.valid()) continue;
    add(device.slot.rack, modules[id], 1);
    if (device.is_endpoint()) {
      add(device.slot.rack, each[device.part], 1);
      sums.racks[device.slot.rack].max_power += each[device.part].power;
    }
    if (!device.tier) continue;
    Power& fullest = sums.fullest_switches[device.part];
    fullest = std::max(fullest, modules[id].power);
    if (device.included || device.shares_box) continue;
    add(device.slot.rack, each[device.part], 1);
    sums.racks[device.slot.rack].max_power += catalog.switch_of(device.part)->max_power;
  }
  for (const auto& [id, cards] : line_cards_of(fabric))
    add(fabric.devices[id].slot.rack, each[catalog.switch_of(fabric.devices[id].part)->card], cards);
}

/// An active cable's power is put half at each end of its first link.
void add_cables(IdVector<RackId, RackSum>& sums, const CabledDesign& plan, const IdVector<PartId, Burden>& each) {
  const Cabling& cabling = plan.cabling;
  const auto add_halves = [&](RackId a, RackId b, Power drawn) {
    if (a.valid()) sums[a].power += drawn / 2;
    sums[b].power += drawn - drawn / 2;
  };
  for (const RackTie& tie : plan.fabric.rack_ties)
    add_halves(plan.fabric.devices[tie.a].slot.rack, plan.fabric.devices[tie.b].slot.rack, each[tie.cable].power);
  IdSet<CableId> seen(cabling.cables.size());
  for (const Route& route : plan.floor.routes) {
    for (const CableRun run : cabling.of_link[route.links]) {
      const Power drawn = each[cabling.cables[run.first].part].power;
      if (drawn != Power{} && seen.insert(run.first)) add_halves(route.a, route.b, drawn);
    }
  }
}

template <class Value>
void check_limit(const Setting<Value>& limit, Value load, const char* code, const std::string& what,
                 std::string_view key, const std::string& remedy) {
  if (limit && load > *limit)
    refuse(limit.place, code,
           fmt::format("{} comes to {}, and its `{}` is {}", what, to_text(load), key, to_text(*limit)), remedy);
}

}  // namespace

RackSums sum_racks(const CabledDesign& plan) {
  const Catalog& catalog = *plan.catalog;
  RackSums sums{IdVector<RackId, RackSum>(plan.racks.size())};
  for (const RackId id : plan.racks.ids()) {
    const Rack& rack = plan.racks[id];
    if (!rack.group) continue;
    const SystemGroup& group = plan.site.groups[*rack.group];
    const Part& part = catalog.part(group.model);
    sums.racks[id] = {share_in(rack, group, part.power), share_in(rack, group, catalog.systems[group.model].max_power),
                      share_in(rack, group, part.weight.value_or(Mass{}))};
  }
  const IdVector<PartId, Burden> each = burdens_of(catalog);
  add_boxes_and_modules(sums, plan, each);
  add_cables(sums.racks, plan, each);
  return sums;
}

void check_floor_limits(const Plan& plan) {
  const FloorSpec& floor = plan.scenario.floor;
  const Site& site = plan.site;
  std::vector<Power> halls(site.rooms());
  std::vector<Power> buildings(site.buildings.size());
  for (const RackId id : plan.racks.ids()) {
    const Rack& rack = plan.racks[id];
    const RackSum& sum = plan.bom.racks[id];
    if (!rack.core || !site.is_hall(rack.hall)) halls[rack.hall] += sum.max_power;
    if (const FloorSlot* slot = rack.slot ? &floor.slots[*rack.slot] : nullptr; slot != nullptr && slot->max_power)
      check_limit<Power>({*slot->max_power, slot->place}, sum.max_power, "rack-limit",
                         "at its maximum, the rack " + rack.name, "max_power_kw",
                         "raise the limit, or make this slot `blocked`");
    buildings[plan.floor.positions[id].building] += sum.max_power;
    if (!rack.group || !plan.catalog->systems[site.groups[*rack.group].model].rack) continue;
    check_limit(floor.system_rack.max_power, sum.max_power, "rack-limit", "at its maximum, the rack " + rack.name,
                "max_power", "raise the limit, or choose a system that draws less");
    check_limit(floor.system_rack.max_weight, sum.weight, "rack-limit", "the rack " + rack.name, "max_weight",
                "raise the limit, or choose a lighter system");
  }
  for (Count room = count_of(site.halls); room < site.rooms(); ++room) {
    check_limit(site.room_limits[room].max_power, halls[room], "power-limit",
                "at its maximum, the power of the equipment in " + site.room(room).name, "max_power",
                "raise the limit, or add to floor.core_rooms");
  }
  for (std::size_t hall = 0; hall < site.halls.size(); ++hall) {
    check_limit(site.room_limits[hall].max_power, halls[hall], "power-limit",
                fmt::format("at their maximum, the power of {} and the switches in {}",
                            counted(site.halls[hall].racks(), "system rack"), site.halls[hall].name),
                "max_power",
                "add a hall, give this one fewer `racks`, or with `halls: auto` raise floor.network_power");
  }
  for (std::size_t building = 0; building < buildings.size(); ++building) {
    check_limit(std::ranges::find(floor.buildings, site.buildings[building].name, &BuildingSpec::name)->max_power,
                buildings[building], "power-limit",
                fmt::format("at their maximum, the power of {} and the switches in {}",
                            counted(site.buildings[building].racks(), "system rack"), site.buildings[building].name),
                "max_power", "add a building, or give this one's halls fewer `racks`");
  }
}

}  // namespace fabricbom::core
