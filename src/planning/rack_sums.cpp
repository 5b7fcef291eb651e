#include "planning/rack_sums.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "planning/count.hpp"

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

bool has_active_cables(const Cabling& cabling, const IdVector<PartId, RackSum>& each) {
  return std::ranges::any_of(cabling.cables, [&](const Cable& cable) { return each[cable.part].power > Power{}; });
}

template <class Value>
void check_limit(const Setting<Value>& limit, Value load, const char* code, const std::string& what,
                 std::string_view key, const std::string& remedy) {
  if (limit && load > *limit)
    refuse(limit.place, code,
           fmt::format("{} comes to {}, and its `{}` is {}", what, to_text(load), key, to_text(*limit)), remedy);
}

}  // namespace

IdVector<RackId, RackSum> sum_racks(const Site& site, const Sizing& sizing, const Fabric& fabric,
                                    const Cabling& cabling, const Catalog& catalog) {
  IdVector<RackId, RackSum> sums(sizing.racks.size());
  for (const RackId id : sizing.racks.ids()) {
    const Rack& rack = sizing.racks[id];
    if (!rack.group) continue;
    const SystemGroup& group = site.groups[*rack.group];
    const Part& part = catalog.part(group.model);
    sums[id] = {share_in(rack, group, part.power), share_in(rack, group, catalog.systems[group.model].max_power),
                share_in(rack, group, part.weight.value_or(Mass{}))};
  }
  const auto add = [&](RackId rack, PartId part, Count count) {
    if (!rack.valid()) return;
    sums[rack].power += catalog.parts[part].power * count;
    sums[rack].weight += catalog.parts[part].weight.value_or(Mass{}) * count;
  };
  for (const Device& device : fabric.devices) {
    if (!device.tier || device.included || device.shares_box) continue;
    add(device.slot.rack, device.part, 1);
    sums[device.slot.rack].max_power += catalog.switch_of(device.part)->max_power;
  }
  for (const auto& [id, cards] : line_cards_of(fabric))
    add(fabric.devices[id].slot.rack, catalog.switch_of(fabric.devices[id].part)->card, cards);
  const IdVector<DeviceId, RackId> racks = fabric.racks_of_devices();
  IdVector<PartId, RackSum> each;
  for (const Part& part : catalog.parts) each.add({.power = part.power, .weight = part.weight.value_or(Mass{})});
  for (const CageId cage : fabric.cages.ids()) {
    const PartId module = cabling.modules[cage];
    const RackId rack = module.valid() ? racks[fabric.cages[cage].device] : RackId{};
    if (!rack.valid()) continue;
    sums[rack].power += each[module].power;
    sums[rack].weight += each[module].weight;
  }

  // An active cable's power is put half at each end of its first link.
  const auto add_halves = [&](const Device& a, const Device& b, Power drawn) {
    if (a.slot.rack.valid()) sums[a.slot.rack].power += drawn / 2;
    sums[b.slot.rack].power += drawn - drawn / 2;
  };
  for (const RackTie& tie : fabric.rack_ties)
    add_halves(fabric.devices[tie.a], fabric.devices[tie.b], catalog.parts[tie.cable].power);
  if (!has_active_cables(cabling, each)) return sums;
  std::vector<bool> seen(cabling.cables.size());
  for (const LinkId id : fabric.links.ids()) {
    const CableId cable = cabling.of_link[id].first;
    const Power drawn = each[cabling.cables[cable].part].power;
    if (drawn == Power{} || seen[cable.index]) continue;
    seen[cable.index] = true;
    add_halves(fabric.device_of(fabric.links[id].a), fabric.device_of(fabric.links[id].b), drawn);
  }
  return sums;
}

void check_floor_limits(const Plan& plan) {
  const FloorSpec& floor = plan.scenario.floor;
  const Site& site = plan.site;
  std::vector<Power> halls(site.halls.size());
  std::vector<Power> buildings(site.buildings.size());
  for (const RackId id : plan.sizing.racks.ids()) {
    const Rack& rack = plan.sizing.racks[id];
    const RackSum& sum = plan.bom.racks[id];
    if (!rack.core) halls[rack.hall] += sum.max_power;
    buildings[plan.floor.positions[id].building] += sum.max_power;
    if (!rack.group || !plan.catalog->systems[site.groups[*rack.group].model].rack) continue;
    check_limit(floor.system_rack.max_power, sum.max_power, "rack-limit", "at its maximum, the rack " + rack.name,
                "max_power", "raise the limit, or choose a system that draws less");
    check_limit(floor.system_rack.max_weight, sum.weight, "rack-limit", "the rack " + rack.name, "max_weight",
                "raise the limit, or choose a lighter system");
  }
  for (std::size_t hall = 0; hall < halls.size(); ++hall) {
    check_limit(site.hall_limits[hall].max_power, halls[hall], "power-limit",
                fmt::format("at their maximum, the power of {} and the switches in {}",
                            counted(site.halls[hall].racks(), "system rack"), site.halls[hall].name),
                "max_power",
                "add a hall, give this one fewer `racks`, or with `halls: auto` raise floor.network_power");
  }
  for (std::size_t building = 0; building < buildings.size(); ++building) {
    check_limit(floor.buildings[building].max_power, buildings[building], "power-limit",
                fmt::format("at their maximum, the power of {} and the switches in {}",
                            counted(site.buildings[building].racks(), "system rack"), site.buildings[building].name),
                "max_power", "add a building, or give this one's halls fewer `racks`");
  }
}

}  // namespace fabricbom::core
