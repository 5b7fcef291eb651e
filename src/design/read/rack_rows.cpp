// Reads racks.csv.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/read/rows.hpp"
#include "design/utilities.hpp"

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
/// racks.csv names, by building. A core room or a part of `floor.slots` without racks is left out.
std::vector<Count> add_rooms(Site& site, const std::vector<std::map<std::string, Node>>& seen, const FloorSpec& floor) {
  std::vector<Count> buildings;
  std::vector<std::pair<HallSpec, Count>> core_rooms;
  for (std::size_t index = 0; index < seen.size(); ++index) {
    if (seen[index].empty() && !floor.slots.empty()) continue;
    const auto has_racks = [&](const HallSpec& room) {
      return std::ranges::any_of(seen[index], [&](const auto& cell) { return is_named(cell.second, room.name); });
    };
    Count halls = count_of(seen[index]);
    for (const HallSpec& room : core_rooms_of(floor.buildings[index], floor)) {
      if (!has_racks(room)) continue;
      core_rooms.emplace_back(room, count_of(site.buildings));
      --halls;
    }
    for (const HallSpec& hall : halls_of(floor.buildings[index], floor, std::clamp<Count>(halls, 1, limits::halls))) {
      if (!floor.slots.empty() && !has_racks(hall)) continue;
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

/// Rejects a row that says of a rack what its slot does not.
void put_in_slot(RackRow& own, Count number, const Node& row, const std::string& room, const FloorSpec& floor) {
  constexpr Length rounding = millimeters(10);
  const FloorSlot& slot = floor.slots[number];
  const SlotKind kind = own.holds_systems ? SlotKind::gpu : own.rack.servers ? SlotKind::server : SlotKind::network;
  if (slot.kind != kind || slot.hall != room || !is_named(row, slot.row) || distance(slot.x, own.at.x) > rounding ||
      distance(slot.y, own.at.y) > rounding)
    reject(own.place, "conflict",
           fmt::format("by floor.slots, {} is a {} slot in row {} of {}, at {} and {}", slot.rack, name_of(slot.kind),
                       slot.row, slot.hall, to_text(slot.x), to_text(slot.y)),
           "to move a rack, give it the name and the place of another slot of its kind");
  own.rack.slot = number;
  own.at.row = slot.row_number;
}

/// A rack on several feeds has 0.
Count feed_in(const Node& cell, const FloorSpec& floor) {
  std::vector<std::string> names;
  for (Count feed = 1; feed <= floor.feeds; ++feed) names.push_back(feed_name(feed));
  if (floor.feeds > 1) names.insert(names.begin(), joined(names, " "));
  return static_cast<Count>(read_word(cell, names)) + (floor.feeds > 1 ? 0 : 1);
}

}  // namespace

std::vector<RackRow> read_rack_rows(TableReading& reading) {
  const TableFile file(reading.folder / "racks.csv", "rack", "hall");
  const auto name = file.needed("rack");
  const auto hall = file.needed("hall");
  const auto building = file.needed("building");
  const auto row_number = file.needed("row");
  const auto x = file.needed("x");
  const auto y = file.needed("y");
  const auto height = file.needed("height_u");
  const auto holds = file.needed("holds");
  const auto feed = file.needed("feed");
  const auto cdu = file.needed("cdu");
  const auto phase = file.optional("phase");
  const auto pathway = file.optional("pathway");

  const FloorSpec& floor = reading.scenario.floor;
  Site& site = reading.design.site;
  const std::vector<std::string> buildings = names_in(floor.buildings);
  std::vector<std::map<std::string, Node>> seen(buildings.size());
  file.for_each_row([&](const TableFile::Row& row) {
    seen[number_named(row[building], buildings, "buildings")].emplace(lowercase(row[hall].text), row[hall]);
  });
  reading.building_of_room = add_rooms(site, seen, floor);
  const std::vector<std::string> rooms = site.room_names();
  std::map<std::string, Count> slots;
  for (const FloorSlot& slot : floor.slots) slots.emplace(lowercase(slot.rack), count_of(slots));

  std::vector<RackRow> racks;
  file.for_each_row([&](const TableFile::Row& row) {
    enum Holds : std::size_t { systems, network, core, servers };
    const std::size_t kind = read_word(row[holds], {"systems", "network", "core", "servers"});
    const Count room = number_named(row[hall], rooms, "halls");
    if (kind == systems && !site.is_hall(room))
      reject_value(row[hall], "a hall, as this rack holds systems", "move the rack");
    const bool on_pathway_b =
        floor.pathways == Pathways::diverse && row.has(pathway) && read_word(row[pathway], {"A", "B"}) == 1;
    RackRow own{
        .rack = {.name = read_plain_name(row[name]),
                 .hall = room,
                 .height_u = Whole{1, limits::rack_units}(row[height]),
                 .width = kind == servers ? floor.server_rack.width : floor.network_rack.width,
                 .core = kind == core || !site.is_hall(room),
                 .servers = kind == servers,
                 .feed = kind == systems ? 0 : feed_in(row[feed], floor),
                 .pathway = on_pathway_b ? 1 : 0},
        .at = {.building = reading.building_of_room[room], .hall = room, .x = row.length(x), .y = row.length(y)},
        .holds_systems = kind == systems,
        .coolant_unit = row.number(cdu, limits::gpus),
        .first_phase = row.has(phase) ? reading.phase_in(row, phase) : std::nullopt,
        .place = row.place()};
    if (!is_named(row[building], site.buildings[own.at.building].name))
      row.check(building, site.buildings[own.at.building].name, "its hall");
    if (floor.slots.empty()) {
      own.at.row = Whole{1, limits::gpus}(row[row_number]);
    } else {
      const auto slot = slots.find(lowercase(own.rack.name));
      if (slot == slots.end())
        reject_value(row[name], "a slot of the plan's floor.slots",
                     "give the rack the name of the slot that it stands in");
      put_in_slot(own, slot->second, row[row_number], rooms[room], floor);
    }
    racks.push_back(std::move(own));
  });
  for (Count index = 0; index < count_of(site.halls); ++index) {
    if (std::ranges::none_of(racks, [&](const RackRow& own) { return own.holds_systems && own.at.hall == index; }))
      reject({file.source()}, "empty-hall", fmt::format("{} has no rack of systems", site.halls[index].name),
             "restore its rows; a plan has no empty halls");
  }
  return racks;
}

}  // namespace fabricbom::core
