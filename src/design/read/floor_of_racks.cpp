// Finds the room of each rack among the scenario's, and its row and position.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

/// A name that a spreadsheet would take for a formula is written with an apostrophe before it.
bool is_named(const Node& cell, const std::string& name) {
  return same_name(cell.text, name) || same_name(cell.text, "'" + name);
}

Count number_named(const Node& cell, const std::vector<std::string>& names, std::string_view key) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is_named(cell, name); });
  if (found == names.end())
    reject(cell.place, "unknown-name", fmt::format("the plan's floor.{} has no '{}'", key, cell.text),
           suggestion(cell.text, names));
  return found - names.begin();
}

/// Gives the site the scenario's buildings and rooms, and returns the building of each room. `seen` has the rooms that
/// racks.csv names, by building. A core room without racks is left out, and so is a hall that is there for later: one
/// of `floor.slots`, or of a site with room to grow.
std::vector<Count> add_rooms(Site& site, const std::vector<std::map<std::string, Node>>& seen,
                             const Scenario& scenario) {
  const FloorSpec& floor = scenario.floor;
  const bool may_be_empty = !floor.slots.empty() || scenario.growth.room_for();
  std::vector<Count> buildings;
  std::vector<std::pair<HallSpec, Count>> core_rooms;
  for (std::size_t index = 0; index < seen.size(); ++index) {
    if (seen[index].empty() && may_be_empty) continue;
    const auto is_seen = [&](const std::string& name) {
      return std::ranges::any_of(seen[index], [&](const auto& cell) { return is_named(cell.second, name); });
    };
    // A room that was built when its building was the only one does not have that building's name before its own.
    const std::string prefix = floor.buildings[index].name + "-";
    const auto has_racks = [&](HallSpec& room) {
      if (room.name.starts_with(prefix) && is_seen(room.name.substr(prefix.size()))) room.name.erase(0, prefix.size());
      return is_seen(room.name);
    };
    Count halls = count_of(seen[index]);
    for (HallSpec& room : core_rooms_of(floor.buildings[index], floor)) {
      if (!has_racks(room)) continue;
      core_rooms.emplace_back(room, count_of(site.buildings));
      --halls;
    }
    for (HallSpec& hall : halls_of(floor.buildings[index], floor, std::clamp<Count>(halls, 1, limits::halls))) {
      if (!has_racks(hall) && may_be_empty) continue;
      site.halls.push_back({hall.name});
      site.room_limits.push_back(hall);
      buildings.push_back(count_of(site.buildings));
    }
    site.buildings.push_back({floor.buildings[index].name});
  }
  for (const auto& [room, building] : core_rooms) {
    site.core_rooms.push_back({room.name});
    site.room_limits.push_back(room);
    buildings.push_back(building);
  }
  return buildings;
}

/// The one that its row names, or else the one that its hall's name starts with.
Count building_of_rack(const RackRow& own, const std::vector<std::string>& buildings) {
  if (!own.building.text.empty()) return number_named(own.building, buildings, "buildings");
  const auto found = std::ranges::find_if(
      buildings, [&](const std::string& name) { return lowercase(own.hall.text).starts_with(lowercase(name) + "-"); });
  return found == buildings.end() ? 0 : found - buildings.begin();
}

/// Rejects a row that says of a rack what its slot does not.
void put_in_slot(RackRow& own, const std::string& room, const FloorSpec& floor) {
  constexpr Length rounding = millimeters(10);
  const FloorSlot& slot = floor.slots[own.rack.slot.value()];
  const SlotKind kind = own.holds_systems() || own.lacks_hosts ? SlotKind::gpu
                        : own.rack.servers                     ? SlotKind::server
                                                               : SlotKind::network;
  if (!std::exchange(own.has_position, true)) std::tie(own.at.x, own.at.y) = std::tie(slot.x, slot.y);
  own.at.row = slot.row_number;
  if (slot.kind != kind || slot.hall != room || (!own.row.text.empty() && !is_named(own.row, slot.row)) ||
      distance(slot.x, own.at.x) > rounding || distance(slot.y, own.at.y) > rounding)
    reject(own.place, "conflict",
           fmt::format("by floor.slots, {} is a {} slot in row {} of {}, at {} and {}", slot.rack, name_of(slot.kind),
                       slot.row, slot.hall, to_text(slot.x), to_text(slot.y)),
           "to move a rack, give it the name and the place of another slot of its kind");
}

void put_in_room(RackRow& own, const std::vector<std::string>& rooms, const TableReading& reading) {
  const Site& site = reading.design.site;
  const FloorSpec& floor = reading.scenario.floor;
  const Count room = number_named(own.hall, rooms, "halls");
  if (own.holds_systems() && !site.is_hall(room))
    reject_value(own.hall, "a hall, as this rack holds systems", "move the rack");
  own.rack.hall = own.at.hall = room;
  own.rack.core = own.holds == Holds::core || !site.is_hall(room);
  own.at.building = reading.building_of_room[room];
  if (const std::string& building = site.buildings[own.at.building].name;
      !own.building.text.empty() && !is_named(own.building, building))
    reject_value(own.building, building + ", as its hall is", "correct the one that is wrong, or empty this cell");
  if (own.rack.slot) return put_in_slot(own, rooms[room], floor);
  if (!own.row.text.empty() && own.at.row == 0) own.at.row = Whole{1, limits::gpus}(own.row);
}

/// Rows with names, such as A and B, are numbered in the order of those names.
void number_named_rows(std::vector<RackRow>& racks, TableReading& reading) {
  if (std::ranges::none_of(racks,
                           [](const RackRow& own) { return !own.row.text.empty() && is_letter(own.row.text[0]); }))
    return;
  std::map<std::string, std::set<std::string>> rows;  // by room
  for (const RackRow& own : racks) {
    if (!own.row.text.empty()) rows[lowercase(own.hall.text)].insert(natural_key(own.row.text));
  }
  for (RackRow& own : racks) {
    const std::set<std::string>& names = rows[lowercase(own.hall.text)];
    if (!own.row.text.empty()) own.at.row = std::distance(names.begin(), names.find(natural_key(own.row.text))) + 1;
  }
  reading.warnings.push_back(make_note(
      "rows-numbered",
      "the rows of racks.csv are numbered from 1 in the order of their names; floor.slots keeps a row's own name"));
}

/// A rack with a position and no row is in the row of the others at its y, or else in a new one.
void number_open_rows(std::vector<RackRow>& racks) {
  std::map<std::pair<Count, Length>, Count> rows;  // by room and y
  std::map<Count, Count> last_rows;
  for (const RackRow& own : racks) {
    last_rows[own.at.hall] = std::max(last_rows[own.at.hall], own.at.row);
    if (!own.has_position) continue;
    Count& row = rows[{own.at.hall, own.at.y}];
    row = std::max(row, own.at.row);
  }
  for (auto& [where, row] : rows) {
    if (row == 0) row = ++last_rows[where.first];
  }
  for (RackRow& own : racks) {
    if (own.has_position && own.at.row == 0) own.at.row = rows[{own.at.hall, own.at.y}];
  }
}

/// A rack without a position stands at the end of its row. New rows stand behind all others, where nothing can be.
void add_open_positions(std::vector<RackRow>& racks, const FloorSpec& floor) {
  struct Row {
    Length y;
    Count racks = 0;  ///< counted only in a new row
  };
  std::map<std::pair<Count, Count>, Row> rows;  // by room and number
  std::map<Count, Count> last_rows;
  std::map<Count, Length> left_sides;
  std::map<Length, Length> ends;  // by y, as rows may stand end to end
  Length back = floor.row_pitch / -2;
  std::vector<RackRow*> open;
  for (RackRow& own : racks) {
    last_rows[own.at.hall] = std::max(last_rows[own.at.hall], own.at.row);
    if (!own.has_position) {
      open.push_back(&own);
      continue;
    }
    rows[{own.at.hall, own.at.row}].y = own.at.y;
    ends[own.at.y] = std::max(ends[own.at.y], own.at.x + own.rack.width / 2);
    Length& left = left_sides.try_emplace(own.at.hall, limits::length).first->second;
    left = std::max(Length{}, std::min(left, own.at.x - own.rack.width / 2));
    back = std::max(back, own.at.y);
  }
  std::ranges::stable_sort(open, {}, [](const RackRow* own) {
    return std::tuple(own->at.hall, own->at.row == 0, own->at.row, own->anchor, !own->holds_systems(),
                      natural_key(own->rack.name));
  });
  for (RackRow* own : open) {
    Position& at = own->at;
    if (at.row == 0) {
      // Only a row that has none of the user's positions is filled up.
      const auto last = rows.find({at.hall, last_rows[at.hall]});
      if (last == rows.end() || last->second.racks == 0 || last->second.racks >= floor.racks_per_row)
        ++last_rows[at.hall];
      at.row = last_rows[at.hall];
    }
    const auto [known, is_new] = rows.try_emplace({at.hall, at.row});
    Row& row = known->second;
    if (is_new) ends[row.y = back += floor.row_pitch] = left_sides[at.hall];
    row.racks += is_new || row.racks > 0 ? 1 : 0;
    at.y = row.y;
    at.x = (ends[row.y] += own->rack.width) - own->rack.width / 2;
    own->has_position = true;
  }
}

}  // namespace

void settle_floor(std::vector<RackRow>& racks, TableReading& reading) {
  const FloorSpec& floor = reading.scenario.floor;
  Site& site = reading.design.site;
  const std::vector<std::string> buildings = names_in(floor.buildings);
  // What follows needs every rack in a room, so these faults end the reading.
  Errors errors;
  std::vector<std::map<std::string, Node>> seen(buildings.size());
  for (const RackRow& own : racks)
    errors.attempt([&] { seen[building_of_rack(own, buildings)].emplace(lowercase(own.hall.text), own.hall); });
  errors.throw_if_any();
  reading.building_of_room = add_rooms(site, seen, reading.scenario);
  const std::vector<std::string> rooms = site.room_names();
  if (floor.slots.empty()) number_named_rows(racks, reading);
  for (RackRow& own : racks) errors.attempt([&] { put_in_room(own, rooms, reading); });
  errors.throw_if_any();
  for (Count index = 0; index < count_of(site.halls); ++index) {
    if (std::ranges::none_of(racks, [&](const RackRow& own) { return own.holds_systems() && own.at.hall == index; }))
      reject({racks.front().place.source}, "empty-hall",
             fmt::format("{} has no rack of systems", site.halls[index].name),
             "give it some in racks.csv; a plan has no empty halls");
  }
  if (std::ranges::none_of(racks, [](const RackRow& own) { return own.has_position || own.at.row > 0; })) return;
  number_open_rows(racks);
  add_open_positions(racks, floor);
}

}  // namespace fabricbom::core
