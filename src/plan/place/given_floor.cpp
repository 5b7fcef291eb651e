#include "plan/place/given_floor.hpp"

#include <algorithm>
#include <map>

#include <array>
#include <cmath>
#include "plan/place/survey.hpp"

namespace fabricbom::core {
namespace {

/// From the left side of its first rack to the right side of its last.
struct GivenRow {
  Count number = 0;
  std::vector<RackId> racks;
  Length left;
  Length right;

  [[nodiscard]] Length length() const { return right - left; }
};
using GivenRoom = std::vector<GivenRow>;

/// Columns of rows, each `width` wide, with an aisle between two. Every row starts at one side of its column:
///
///     |########|  |####    |
///     |  ######|  |########|
struct ColumnGrid {
  Length origin;
  Length width;
  Length aisle;

  /// The left side of the row's column; nothing if the row is not in one.
  [[nodiscard]] std::optional<Length> column_of(const GivenRow& row) const {
    constexpr Length tolerance = millimeters(20);  // racks.csv rounds to centimeters
    const Length pitch = width + aisle;
    for (const Length left : {row.left, row.right - width}) {
      const Length nearest = origin + pitch * std::llround(quotient((left - origin).raw, pitch.raw));
      if (distance(left, nearest) <= tolerance && row.right - row.left <= width + tolerance) return nearest;
    }
    return std::nullopt;
  }
  [[nodiscard]] bool holds(const GivenRoom& room) const {
    return std::ranges::all_of(room, [this](const GivenRow& row) { return column_of(row).has_value(); });
  }
};

/// By building and whether they are core rooms, and then by hall.
using GivenRooms = std::map<std::pair<Count, bool>, std::map<Count, GivenRoom>>;

GivenRooms rooms_among(const Design& design) {
  GivenRooms rooms;
  for (const RackId id : design.racks.ids()) {
    const Position& at = design.given.positions[id];
    const Rack& rack = design.racks[id];
    GivenRoom& room = rooms[{at.building, rack.core}][at.hall];
    auto row = std::ranges::find(room, at.row, &GivenRow::number);
    if (row == room.end()) row = room.insert(row, {at.row, {}, at.x, at.x});
    row->racks.push_back(id);
    row->left = std::min(row->left, at.x - rack.width / 2);
    row->right = std::max(row->right, at.x + rack.width / 2);
  }
  return rooms;
}

void set_trays(const GivenRow& row, Length left, Length right, const FloorSpec& spec, Floor& floor) {
  for (const RackId id : row.racks) {
    floor.positions[id].left_tray = left - spec.cross_aisle / 2;
    floor.positions[id].right_tray = right + spec.cross_aisle / 2;
  }
}

/// On a floor with no grid, rows that overlap along x share the trays at their ends.
void set_trays_by_blocks(GivenRoom room, const FloorSpec& spec, Floor& floor) {
  std::ranges::sort(room, {}, &GivenRow::left);
  for (auto first = room.begin(); first != room.end();) {
    const Length left = first->left;
    Length right = first->right;
    auto last = first;
    for (; last != room.end() && last->left < right; ++last) right = std::max(right, last->right);
    for (; first != last; ++first) set_trays(*first, left, right, spec, floor);
  }
}

}  // namespace

Floor given_floor(const FloorSpec& spec, const Design& design) {
  Floor floor{.positions = design.given.positions};
  refuse_overlaps(floor, design, [&](RackId id) { return &design.given.rack_rows[id]; });
  for (const auto& [kind, rooms] : rooms_among(design)) {
    Length width;
    for (const auto& [hall, room] : rooms)
      width = std::max(width, std::ranges::max(room, {}, &GivenRow::length).length());
    Length origin = rooms.begin()->second.front().left;
    for (const auto& entry : rooms) {
      const GivenRoom& room = entry.second;
      // A room of one short row fits two grids. That of the room before it is then the likelier.
      const std::array origins{origin, room.front().left, room.front().right - width};
      const auto fitting = std::ranges::find_if(origins, [&](Length own) {
        return ColumnGrid{own, width, spec.cross_aisle}.holds(room);
      });
      if (fitting == origins.end()) {
        set_trays_by_blocks(room, spec, floor);
        continue;
      }
      origin = *fitting;
      for (const GivenRow& row : room) {
        const Length left = ColumnGrid{origin, width, spec.cross_aisle}.column_of(row).value();
        set_trays(row, left, left + width, spec, floor);
      }
    }
  }
  return floor;
}

}  // namespace fabricbom::core
