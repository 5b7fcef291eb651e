// Puts the racks in their order along the rows, and works out the groups of systems, the halls and the phases.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "design/read/rows.hpp"
#include "design/system_entries.hpp"

namespace fabricbom::core {
namespace {

using RackRows = std::vector<RackRow*>;

/// Calls `visit` with each run of neighbors that have the same key.
template <class Key, class Visit>
void for_each_run(std::span<RackRow*> racks, const Key& key, const Visit& visit) {
  for (auto first = racks.begin(); first != racks.end();) {
    const auto last = std::find_if(first, racks.end(), [&](const RackRow* own) { return key(own) != key(*first); });
    visit(std::span(std::exchange(first, last), last));
  }
}

std::pair<Length, Length> extent_of(std::span<RackRow*> room) {
  const auto [left, right] = std::ranges::minmax(room, {}, [](const RackRow* own) { return own->at.x; });
  return {left->at.x, right->at.x};
}

/// The racks wind through a room as an ox plows, and each hall starts at the side where the one before it ended.
void sort_along_rows(RackRows& racks) {
  const auto room_of = [](const RackRow* own) { return std::tuple(own->at.building, own->rack.core, own->at.hall); };
  if (!racks.front()->has_position) {
    std::ranges::stable_sort(racks, {}, [&](const RackRow* own) {
      return std::tuple(room_of(own), own->anchor, !own->holds_systems(), natural_key(own->rack.name));
    });
    return;
  }
  std::ranges::sort(racks, {},
                    [&](const RackRow* own) { return std::tuple(room_of(own), own->at.row, own->at.x, own->at.y); });
  if (racks.front()->rack.slot) return;  // slots are filled from the left in every row
  std::span<RackRow*> before;
  for_each_run(racks, room_of, [&](std::span<RackRow*> room) {
    bool rightward = true;
    if (!before.empty() && before[0]->at.building == room[0]->at.building && !room[0]->rack.core) {
      const auto [left, right] = extent_of(room);
      const auto [left_before, right_before] = extent_of(before);
      rightward = left > right_before ||
                  before.back()->at.x < (std::min(left, left_before) + std::max(right, right_before)) / 2;
    }
    Length y = room[0]->at.y;
    for_each_run(
        room, [](const RackRow* own) { return own->at.row; },
        [&](std::span<RackRow*> row) {
          if (std::exchange(y, row[0]->at.y) != row[0]->at.y) rightward = !rightward;
          if (!rightward) std::ranges::reverse(row);
        });
    before = room;
  });
}

/// That of the entry in this place, or else of the first one with this model.
NetworkKind fabric_of_group(std::size_t number, SystemId model, const std::vector<SystemSpec>& entries) {
  const SystemSpec& own = entries[std::min(number, entries.size() - 1)];
  const auto alike = std::ranges::find(entries, model, &SystemSpec::model);
  return own.model == model || alike == entries.end() ? own.network : alike->network;
}

/// Neighbors of one model are a group, of which only the last rack may be part-filled. The scenario's entries say where
/// two groups of one model meet.
std::vector<SystemGroup> groups_of(const RackRows& racks, const TableReading& reading) {
  const std::vector<SystemSpec>& entries = reading.scenario.systems;
  std::vector<SystemGroup> groups;
  for (Count number = 0; number < count_of(racks);) {
    const RackRow& rack = *racks[number];
    const SystemModel& model = reading.catalog.systems[rack.system];
    for (Count mate = number + 1; mate < number + model.racks(); ++mate) {
      if (mate == count_of(racks) || racks[mate]->system != rack.system || racks[mate]->at.hall != rack.at.hall ||
          racks[mate]->phase != rack.phase)
        reject(rack.place, "conflict",
               fmt::format("a {} takes {} side by side, and {} stands alone", reading.catalog.part(rack.system).name,
                           counted(model.racks(), "rack"), rack.rack.name),
               "keep or delete the racks of a system together, in one hall and one phase");
    }
    const Count systems = model.rack ? 1 : rack.hosts;
    const auto goes_on = [&](const SystemGroup& last) {
      const bool next_entry_is_alike = groups.size() < entries.size() && entries[groups.size()].model == rack.system;
      return last.model == rack.system && last.systems % last.systems_per_rack == 0 &&
             systems <= last.systems_per_rack &&
             !(next_entry_is_alike &&
               last.systems >= systems_asked_for(entries[groups.size() - 1], model, last.systems_per_rack));
    };
    if (groups.empty() || !goes_on(groups.back()))
      groups.push_back({.model = rack.system,
                        .fabric = fabric_of_group(groups.size(), rack.system, entries),
                        .systems_per_rack = systems,
                        .racks_per_system = model.racks(),
                        .first_rack = number});
    groups.back().systems += systems;
    groups.back().fill_racks(model, groups.back().first_rack);
    number += model.racks();
  }
  return groups;
}

/// Sorts the system racks so that each hall, phase and group is a run of neighbors, and returns the groups.
std::vector<SystemGroup> number_system_racks(RackRows& racks, const TableReading& reading) {
  const std::vector<SystemSpec>& entries = reading.scenario.systems;
  std::ranges::stable_sort(racks, {}, [](const RackRow* own) { return std::pair(own->at.hall, own->phase); });
  std::vector<SystemGroup> groups = groups_of(racks, reading);
  if (std::ranges::equal(groups, entries, {}, &SystemGroup::model, &SystemSpec::model)) return groups;
  // On a surveyed floor the racks of an entry need not be neighbors.
  std::ranges::stable_sort(racks, {}, [&](const RackRow* own) {
    return std::tuple(own->at.hall, own->phase, std::ranges::find(entries, own->system, &SystemSpec::model),
                      own->system, -own->hosts);
  });
  return groups_of(racks, reading);
}

/// An entry keeps its own words for its size while they are true.
std::vector<SystemSpec> entries_for(const std::vector<SystemGroup>& groups, const TableReading& reading) {
  const std::vector<SystemSpec>& stated = reading.scenario.systems;
  const bool are_the_same = std::ranges::equal(groups, stated, {}, &SystemGroup::model, &SystemSpec::model);
  std::vector<SystemSpec> entries;
  for (const SystemGroup& group : groups) {
    const SystemModel& model = reading.catalog.systems[group.model];
    SystemSpec entry{.name = fmt::format("group{}", entries.size() + 1), .model = group.model, .network = group.fabric};
    if (are_the_same) {
      entry = stated[entries.size()];
    } else if (const auto alike = std::ranges::find(stated, group.model, &SystemSpec::model); alike != stated.end()) {
      entry.generic = alike->generic;
    }
    if (!entry.size || systems_asked_for(entry, model, group.systems_per_rack) != group.systems) {
      entry.unit = SizeUnit::count;
      entry.size.emplace(group.systems);
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

/// Gives each zone the run of system racks that `zone_of` puts in it.
template <class ZoneOf>
void fill_zones(std::vector<Zone>& zones, const RackRows& racks, const ZoneOf& zone_of) {
  Count number = 0;
  for (Count index = 0; index < count_of(zones); ++index) {
    zones[index].first_rack = number;
    while (number < count_of(racks) && zone_of(*racks[number]) == index) ++number;
    zones[index].end_rack = number;
  }
}

std::vector<Zone> phases_of(const RackRows& racks, const Site& site, const std::vector<PhaseSpec>& specs) {
  if (!racks.front()->phase) return cut_into_phases(site, specs);
  std::vector<Zone> phases;
  phases.reserve(specs.size());
  for (const PhaseSpec& spec : specs) phases.push_back({spec.name});
  fill_zones(phases, racks, [](const RackRow& own) { return own.phase; });
  if (const Count rack = phases.back().end_rack; rack < site.racks)
    reject(racks[rack]->place, "conflict",
           fmt::format("{} is of an earlier phase than a rack in the hall before it", racks[rack]->rack.name),
           "let the phases fill the halls in their order");
  if (const auto empty = std::ranges::find(phases, 0, &Zone::racks); empty != phases.end())
    reject({racks.front()->place.source}, "conflict", fmt::format("phase '{}' has no rack of systems", empty->name),
           "give it some, or set `phases` anew");
  return phases;
}

/// For a floor that is laid out as a generated one is. The racks of one system stay together.
void break_into_rows(Design& design, const FloorSpec& floor) {
  Count in_row = 0;
  Count cooled = 0;
  const Rack* last = nullptr;
  for (const RackId id : design.racks.ids()) {
    Rack& rack = design.racks[id];
    const SystemGroup* group = rack.group ? &design.site.groups[*rack.group] : nullptr;
    const bool is_first = group == nullptr || group->system_start(rack.system_rack) == rack.system_rack;
    rack.starts_row = last == nullptr || last->hall != rack.hall ||
                      (is_first && in_row + (group != nullptr ? group->racks_per_system : 1) > floor.racks_per_row);
    if (rack.starts_row) in_row = cooled = 0;
    if (group != nullptr && group->is_rack_scale && cooled++ % floor.racks_per_cdu == 0) rack.gap = floor.cdu_width;
    if (group == nullptr && !rack.servers) rack.gap = floor.cable_manager;
    if (rack.starts_row || !is_first) rack.gap = {};
    ++in_row;
    last = &rack;
  }
}

/// Where only some rack-scale systems have a coolant unit, the others of each row get further ones.
void add_open_coolant_units(Design& design, const FloorSpec& floor) {
  IdVector<RackId, Count>& units = design.given.coolant_units;
  Count last = std::ranges::max(units);
  if (last == 0) {
    units = {};
    return;
  }
  std::map<std::pair<Count, Count>, std::pair<Count, Count>> rows;  // each one's newest unit, and its racks so far
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    if (units[id] > 0 || !rack.group || !design.site.groups[*rack.group].is_rack_scale) continue;
    auto& [unit, racks] = rows[{rack.hall, design.given.positions.size() > 0 ? design.given.positions[id].row : 0}];
    if (racks++ % floor.racks_per_cdu == 0) unit = ++last;
    units[id] = unit;
  }
}

}  // namespace

std::vector<RackId> add_racks(std::vector<RackRow> rows, TableReading& reading) {
  RackRows racks(rows.size());
  std::iota(racks.begin(), racks.end(), rows.data());
  sort_along_rows(racks);
  RackRows with_systems = racks;
  std::erase_if(with_systems, [](const RackRow* own) { return !own->holds_systems(); });

  Design& design = reading.design;
  Site& site = design.site;
  site.groups = number_system_racks(with_systems, reading);
  site.racks = count_of(with_systems);
  reading.systems = entries_for(site.groups, reading);
  for (Count index = 0; index < count_of(site.groups); ++index) {
    const SystemGroup& group = site.groups[index];
    site.gpus += group.gpus;
    for (Count number = group.first_rack; number < group.first_rack + group.racks; ++number) {
      Rack& rack = with_systems[number]->rack;
      rack.group = index;
      rack.system_rack = number;
    }
  }
  fill_zones(site.halls, with_systems, [](const RackRow& own) { return own.at.hall; });
  fill_zones(site.buildings, with_systems, [](const RackRow& own) { return own.at.building; });
  for (Count room = count_of(site.halls); room < site.rooms(); ++room) {
    Zone& own = site.core_rooms[room - count_of(site.halls)];
    const Zone& building = site.buildings[reading.building_of_room[room]];
    own = {own.name, building.first_rack, building.end_rack};
  }
  site.phases = phases_of(with_systems, site, reading.scenario.phases);

  std::vector<RackId> ids(rows.size());
  Count numbered = 0;
  for (RackRow* own : racks) {
    // The system racks take the places of system racks in the order of their numbers.
    if (own->holds_systems()) own = with_systems[numbered++];
    const Zone& near = own->rack.core ? site.buildings[own->at.building] : site.halls[own->rack.hall];
    if (!own->holds_systems()) own->rack.system_rack = std::clamp(numbered - 1, near.first_rack, near.end_rack - 1);
    ids[own - rows.data()] = design.racks.add(own->rack);
    if (own->has_position) design.given.positions.add(own->at);
    design.given.rack_rows.add(own->place);
    design.given.coolant_units.add(own->coolant_unit);
  }
  if (design.given.positions.size() == 0) break_into_rows(design, reading.scenario.floor);
  add_open_coolant_units(design, reading.scenario.floor);
  return ids;
}

}  // namespace fabricbom::core
