#include "scenario/keys/slots_reader.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/sheets/csv_sheet.hpp"
#include "formats/yaml/values.hpp"
#include "scenario/keys/survey_reader.hpp"

namespace fabricbom::core {
namespace {

/// Well over the scatter of a survey, and under the width of any rack.
constexpr Length slot_scatter = millimeters(300);

/// "2" comes before "10", and "Z" before "AA".
auto row_order(const std::string& row) { return std::pair(row.size(), lowercase(row)); }

using SlotColumn = std::optional<CsvSheet::Column>;

/// rack, hall, row, x_m, y_m and kind.
std::array<SlotColumn, 6> needed_columns(const CsvSheet& sheet) {
  return {sheet.column({"rack", "rack name", "rack id", "slot", "slot id", "name"}),
          sheet.column({"hall", "data hall", "room"}),
          sheet.column({"row"}),
          sheet.column({"x"}),
          sheet.column({"y"}),
          sheet.column({"kind", "type"})};
}

/// A limit or a building under a heading that is not understood must not pass for none.
void check_other_columns(const CsvSheet& sheet, std::span<const SlotColumn> needed, const SlotColumn& building,
                         const SlotColumn& power, Warnings& warnings) {
  std::vector<std::string> unread;
  for (std::size_t index = 0; index < sheet.headings().size(); ++index) {
    const Node& heading = sheet.headings()[index];
    const std::string letters = letters_of(heading.text);
    const auto is_it = [index](const SlotColumn& column) { return column && column->index == index; };
    if (letters.empty() || letters.starts_with("unit") || is_it(building) || is_it(power) ||
        std::ranges::any_of(needed, is_it))
      continue;
    const auto has = [&](std::string_view word) { return letters.find(word) != std::string::npos; };
    const char* meant =
        !power && std::ranges::any_of(std::array{"power", "kw", "kva", "watt", "amp", "limit", "capacity"}, has)
            ? "max_power_kw if it is the most that a slot can power"
        : !building && (has("build") || has("bld")) ? "building if it is the slot's building"
                                                    : nullptr;
    if (meant != nullptr)
      reject(heading.place, "unknown-key", fmt::format("the column '{}' is not understood", heading.text),
             fmt::format("head it {}, and else remove it", meant));
    unread.push_back("'" + heading.text + "'");
  }
  if (!unread.empty())
    warnings.push_back(
        {"unused-setting", fmt::format("floor.slots has columns that are not read: {}", listed(unread, "and"))});
}

std::vector<FloorSlot> rows_of_slots(const Node& node, Warnings& warnings) {
  constexpr std::array headings{"rack", "hall", "row", "x_m", "y_m", "kind"};
  const CsvSheet sheet(
      sheet_source(node),
      [](const CsvSheet& of) {
        return std::ranges::count_if(needed_columns(of), [](const SlotColumn& column) { return column.has_value(); }) >=
               4;
      },
      "the columns rack, hall, row, x_m, y_m and kind");
  const std::array needed = needed_columns(sheet);
  for (std::size_t index = 0; index < needed.size(); ++index) {
    if (!needed.at(index))
      reject(sheet.headings().front().place, "missing-key",
             fmt::format("this header has no column {}", headings.at(index)),
             "add it, or give one of the others that heading");
  }
  const CsvSheet::Column name = needed[0].value();
  const CsvSheet::Column hall = needed[1].value();
  const CsvSheet::Column row = needed[2].value();
  const CsvSheet::Column x = needed[3].value();
  const CsvSheet::Column y = needed[4].value();
  const CsvSheet::Column kind = needed[5].value();
  const auto building = sheet.column({"building", "bldg"});
  const auto kilowatts = sheet.column({"max power kw", "power kw", "max kw", "kw", "kw limit", "power limit kw"});
  const auto power = kilowatts ? kilowatts : sheet.column({"max power", "power"});
  check_other_columns(sheet, needed, building, power, warnings);

  std::vector<FloorSlot> slots;
  Errors errors;
  sheet.for_each_row([&](const CsvSheet::Cells& cells) {
    if (letters_of(cells.front().text).starts_with("total") && cells[row.index].text.empty() &&
        cells[kind.index].text.empty())
      return;
    errors.attempt([&] {
      slots.push_back({.rack = read_plain_name(cells[name.index]),
                       .building = building ? read_text(cells[building->index]) : "",
                       .hall = read_text(cells[hall.index]),
                       .row = read_text(cells[row.index]),
                       .x = sheet.length(cells, x),
                       .y = sheet.length(cells, y),
                       .kind = read_enum<SlotKind>(cells[kind.index]),

                       .place = cells[name.index].place});
      if (power && !cells[power->index].text.empty())
        slots.back().max_power = sheet.power(cells[power->index], kilowatts ? "kW" : "");
    });
    if (count_of(slots) > limits::survey_rows)
      reject(cells.front().place, "limit",
             fmt::format("'slots' has more than the limit of {} rows", grouped(limits::survey_rows)),
             "plan a part of the site");
  });
  errors.throw_if_any();
  if (std::ranges::count(slots, SlotKind::gpu, &FloorSlot::kind) == 0)
    reject(node.place, "bad-value", "'slots' has no slot of the kind `gpu`", "fill it in, or remove the key");
  return slots;
}

/// Each name takes the spelling that it first has. A room's name that two buildings use gets its building's before it.
void sort_slots(std::vector<FloorSlot>& slots) {
  using Seen = std::map<std::string, std::pair<Count, std::string>>;
  const auto rank = [](Seen& seen, const std::string& key, std::string& name) {
    const auto& [number, spelling] = seen.try_emplace(lowercase(key), count_of(seen), name).first->second;
    name = spelling;
    return number;
  };
  std::map<std::string, std::set<std::string>> buildings_of_room;
  for (const FloorSlot& slot : slots) buildings_of_room[lowercase(slot.hall)].insert(lowercase(slot.building));
  Seen buildings;
  Seen rooms;
  Seen rows;
  std::map<std::string, std::pair<Count, Count>> room_ranks;
  for (FloorSlot& slot : slots) {
    const Count building = rank(buildings, slot.building, slot.building);
    if (buildings_of_room[lowercase(slot.hall)].size() > 1) slot.hall = slot.building + "-" + slot.hall;
    const Count room = rank(rooms, slot.hall, slot.hall);
    room_ranks[slot.hall] = {building, room};
    rank(rows, slot.hall + "\n" + slot.row, slot.row);
  }
  if (count_of(buildings) > limits::buildings || count_of(rooms) > limits::halls)
    reject(slots.back().place, "limit",
           fmt::format("a floor has at most {} buildings and {} rooms", limits::buildings, grouped(limits::halls)),
           "check the columns `building` and `hall`");
  std::ranges::stable_sort(
      slots, {}, [&](const FloorSlot& slot) { return std::tuple(room_ranks[slot.hall], row_order(slot.row), slot.x); });
}

/// Numbers a row, and puts all its slots at exactly one y.
void line_up(std::span<FloorSlot> row, Count number) {
  const auto [low, high] = std::ranges::minmax_element(row, {}, &FloorSlot::y);
  if (high->y - low->y > slot_scatter * 2) {
    const bool is_along_y = row.back().x - row.front().x <= slot_scatter * 2;
    reject(high->place, is_along_y ? "rows-along-y" : "conflict",
           fmt::format("{} and {} are both in row {} of {}, but {} apart along y", low->rack, high->rack, low->row,
                       low->hall, to_text(high->y - low->y)),
           is_along_y ? "rows must run along x: exchange the headings of the columns x and y"
                      : "correct the row or the position");
  }
  const Length y = row[row.size() / 2].y;
  for (FloorSlot& slot : row) std::tie(slot.row_number, slot.y) = std::tie(number, y);
}

void reject_repeated_slots(const std::vector<FloorSlot>& slots) {
  std::map<std::string, const FloorSlot*> names;
  std::map<std::pair<Count, Count>, const FloorSlot*> squares;  // of a grid in which no two racks share a square
  for (const FloorSlot& slot : slots) {
    if (const auto [first, is_new] = names.emplace(lowercase(slot.rack), &slot); !is_new)
      reject(slot.place, "repeated-name",
             fmt::format("'{}' is already a slot at {}", slot.rack, to_text(first->second->place)),
             "give each slot a name that no other in the site has");
    if (const auto [first, is_new] = squares.emplace(
            std::pair(round_div(slot.x.raw, slot_scatter.raw), round_div(slot.y.raw, slot_scatter.raw)), &slot);
        !is_new)
      reject(slot.place, "racks-overlap",
             fmt::format("{} of {} and {} of {} stand in one place", first->second->rack, first->second->hall,
                         slot.rack, slot.hall),
             "x and y are on one grid for the whole site; add each room's own corner to them, and check their unit");
  }
}

std::string csv_quoted(const std::string& text) {
  return text.find_first_of(",;\t\"\n") == std::string::npos ? text : '"' + replace_all(text, "\"", "\"\"") + '"';
}

/// Without a column `building`, a room is in the building whose name its own starts with.
void find_buildings(FloorSpec& floor) {
  for (FloorSlot& slot : floor.slots) {
    const auto own = std::ranges::find_if(floor.buildings, [&](const BuildingSpec& building) {
      return floor.buildings.size() == 1 || lowercase(slot.hall).starts_with(lowercase(building.name) + "-");
    });
    if (own == floor.buildings.end())
      reject(
          slot.place, "missing-key",
          fmt::format("nothing says which of the {} has {}", counted(count_of(floor.buildings), "building"), slot.hall),
          "add a column `building`");
    slot.building = own->name;
  }
  sort_slots(floor.slots);
}

/// A list that is just a count says nothing of names.
template <class Spec>
void reject_unknown_rooms(const std::vector<Spec>& stated, const std::vector<Spec>& found, const FloorSpec& floor,
                          std::string_view noun) {
  for (const Spec& spec : stated) {
    const auto is_it = [&](const Spec& own) {
      return same_name(own.name, spec.name) || std::ranges::any_of(floor.buildings, [&](const BuildingSpec& building) {
               return same_name(own.name, building.name + "-" + spec.name);
             });
    };
    if (spec.place.source && std::ranges::none_of(found, is_it))
      reject(spec.place, "unknown-name", fmt::format("floor.slots has no {} '{}'", noun, spec.name),
             suggestion(spec.name, names_in(found)));
  }
}

}  // namespace

std::vector<FloorSlot> read_slots(const Node& node, Warnings& warnings) {
  std::vector<FloorSlot> slots = rows_of_slots(node, warnings);
  sort_slots(slots);
  Count number = 0;
  for (auto first = slots.begin(); first != slots.end();) {
    const auto last = std::find_if(
        first, slots.end(), [&](const FloorSlot& slot) { return slot.hall != first->hall || slot.row != first->row; });
    number = first != slots.begin() && std::prev(first)->hall == first->hall ? number + 1 : 1;
    line_up({std::exchange(first, last), last}, number);
  }
  reject_repeated_slots(slots);
  return slots;
}

std::string slots_csv(const std::vector<FloorSlot>& slots) {
  std::string rows;
  for (const FloorSlot& slot : slots) {
    rows += fmt::format("{},{},{},{},{},{},{},{}\n", slot.rack, csv_quoted(slot.building), csv_quoted(slot.hall),
                        csv_quoted(slot.row), decimal_text(slot.x.raw, 3), decimal_text(slot.y.raw, 3),
                        name_of(slot.kind), slot.max_power ? decimal_text(slot.max_power->raw, 6) : "");
  }
  return rows.empty() ? "" : "rack,building,hall,row,x_m,y_m,kind,max_power_kw\n" + rows;
}

void match_rooms_to_slots(FloorSpec& floor) {
  if (floor.slots.empty()) return;
  if (floor.slots.front().building.empty()) find_buildings(floor);
  std::vector<BuildingSpec> buildings;
  for (const FloorSlot& slot : floor.slots) {
    if (!buildings.empty() && buildings.back().name == slot.building) continue;
    const auto own = std::ranges::find_if(
        floor.buildings, [&](const BuildingSpec& spec) { return same_name(spec.name, slot.building); });
    buildings.push_back(own != floor.buildings.end() ? *own : BuildingSpec{.place = slot.place});
    buildings.back().name = slot.building;
  }
  reject_unknown_rooms(floor.buildings, buildings, floor, "building");
  floor.buildings = std::move(buildings);

  std::vector<HallSpec> halls;
  std::vector<HallSpec> core_rooms;
  for (const BuildingSpec& building : floor.buildings) {
    const std::vector<HallSpec> own = halls_of(building, floor, 0);
    if (own.empty())
      reject(building.place, "empty-hall", fmt::format("{} has no slot of the kind `gpu`", building.name),
             "count its rooms to the nearest building that has some; their x and y stay as they are");
    reject_unknown_rooms(building.halls.value_or(std::vector<HallSpec>{}), own, floor, "hall with `gpu` slots");
    std::ranges::copy(own, std::back_inserter(halls));
    std::ranges::copy(core_rooms_of(building, floor), std::back_inserter(core_rooms));
  }
  reject_unknown_rooms(floor.halls.value_or(std::vector<HallSpec>{}), halls, floor, "hall with `gpu` slots");
  reject_unknown_rooms(floor.core_rooms, core_rooms, floor, "room without `gpu` slots");
}

}  // namespace fabricbom::core
