#include "plan/place/layout.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace fabricbom::core {
namespace {

/// The racks of one hall, core room or building.
using Room = IdRange<RackId>;

struct Point {
  Length x;
  Length y;
};

void move(Position& position, Point by) {
  for (Length* x : {&position.x, &position.left_tray, &position.right_tray}) *x += by.x;
  position.y += by.y;
}

std::vector<Room> rooms_of(const Design& design, const Room& building) {
  std::vector<Room> rooms;
  for (const RackId id : building) {
    const Rack& rack = design.racks[id];
    const Rack* first = rooms.empty() ? nullptr : &design.racks[rooms.back().first];
    if (first == nullptr || first->hall != rack.hall) rooms.push_back({id, id});
    rooms.back().last = id.after(1);
  }
  return rooms;
}

/// Lays out one building.
class Layout {
 public:
  Layout(const FloorSpec& spec, const Design& design, const Room& building, IdVector<RackId, Position>& positions)
      : spec_(spec),
        site_(design.site),
        design_(design),

        building_(building),
        positions_(positions),
        rooms_(rooms_of(design, building)) {}

  /// Puts its corner at 0, 0, and returns its size.
  Point arrange() {
    const auto first_core =
        std::ranges::find_if(rooms_, [this](const Room& room) { return design_.racks[room.first].core; });
    const std::vector<Room> cores(first_core, rooms_.end());
    rooms_.erase(first_core, rooms_.end());
    fit_rows_to({rooms_.front().first, rooms_.back().last});
    const Length building_width = place_halls();
    if (!cores.empty()) place_cores(cores, building_width);
    Point least{positions_[building_.first].left_tray, positions_[building_.first].y};
    Point most = least;
    for (const RackId id : building_) {
      least = {std::min(least.x, positions_[id].left_tray), std::min(least.y, positions_[id].y)};
      most = {std::max(most.x, positions_[id].right_tray), std::max(most.y, positions_[id].y)};
    }
    for (const RackId id : building_) move(positions_[id], {least.x * -1, spec_.row_pitch / 2 - least.y});
    return {most.x - least.x, most.y - least.y + spec_.row_pitch};
  }

 private:
  void fit_rows_to(const Room& room) {
    Length row;
    row_width_ = {};
    for (const RackId id : room) {
      if (design_.racks[id].starts_row) row = {};
      row += design_.racks[id].gap + design_.racks[id].width;
      row_width_ = std::max(row_width_, row);
    }
  }

  /// How many rows stand end to end in a hall of stated size, with a cross aisle at each wall.
  [[nodiscard]] Count abreast_in(const HallSpec& hall, Count rows) const {
    const Count abreast = std::max<Count>(0, (*hall.width - spec_.cross_aisle) / column_pitch());
    const Count behind = *hall.depth / spec_.row_pitch;
    // The user's own positions show that the racks fit.
    if (rows <= abreast * behind || !spec_.rack_positions.empty()) return std::clamp<Count>(abreast, 1, rows);
    if (abreast == 0) {
      refuse(hall.width.place, "hall-size",
             fmt::format("a row of {} and its cross aisles takes {}, and {} is {} wide", to_text(row_width_),
                         to_text(column_pitch() + spec_.cross_aisle), hall.name, to_text(*hall.width)),
             "lower floor.racks_per_row, cross_aisle, cdu_width or cable_manager");
    }
    refuse(hall.depth.place, "hall-size",
           fmt::format("{} needs {} of up to {}, but its {} x {} hold {} end to end and {} deep", hall.name,
                       counted(rows, "row"), to_text(row_width_), to_text(*hall.width), to_text(*hall.depth), abreast,
                       behind),
           fmt::format("it would fit in a depth of {}; or add a hall, give this one fewer `racks`, or with `halls: "
                       "auto` raise floor.network_space",
                       to_text(spec_.row_pitch * ceil_div(rows, abreast))));
  }

  [[nodiscard]] Length column_pitch() const { return row_width_ + spec_.cross_aisle; }
  [[nodiscard]] Count rows_in(const Room& room) const {
    Count rows = 0;
    for (const RackId id : room) rows += design_.racks[id].starts_row ? 1 : 0;
    return rows;
  }

  /// How many rows stand end to end in a room that is `depth_to_width` times as deep as it is wide.
  [[nodiscard]] Count abreast_for(Count rows, double depth_to_width) const {
    const double columns = std::sqrt(quotient(rows * spec_.row_pitch.raw, column_pitch().raw) / depth_to_width);
    return std::max<Count>(1, std::llround(columns));
  }

  /// Lays a room out from the row at `y` on, in the direction `dy`. Returns the last row's y.
  Length place_room(const Room& room, Length left, Count abreast, Length y, Count dy, bool rightward, Count hall) {
    Length along;
    Count row = -1;
    for (const RackId id : room) {
      if (design_.racks[id].starts_row) {
        ++row;
        along = {};
        ++rows_[hall];
        if (row > 0 && row % abreast == 0) {
          y += spec_.row_pitch * dy;
          rightward = !rightward;
        }
      }
      const Length row_left = left + column_pitch() * (rightward ? row % abreast : abreast - 1 - row % abreast);
      along += design_.racks[id].gap;
      const Length middle = along + design_.racks[id].width / 2;
      along += design_.racks[id].width;
      positions_[id] = {0,
                        hall,
                        rows_[hall],
                        row_left + (rightward ? middle : row_width_ - middle),
                        y,
                        row_left - spec_.cross_aisle / 2,
                        row_left + row_width_ + spec_.cross_aisle / 2};
    }
    return y;
  }

  /// The width of the electrical rooms that run along one side of each hall, in whole meters.
  [[nodiscard]] Length electrical_room(Length depth) const {
    Power all;
    for (const SystemGroup& group : site_.groups) all += group.max_power;
    const double megawatts = quotient(all.raw, watts(1'000'000).raw) / static_cast<double>(site_.halls.size());
    return meters(
        std::llround(megawatts * static_cast<double>(spec_.electrical_area) / quotient(depth.raw, meters(1).raw)));
  }

  /// Halls are narrow, so that the step from one to the next is short, and the building is twice as wide as deep, so
  /// that the core is equally far from its corners either way. Returns the building's width.
  Length place_halls() {
    constexpr double hall_depth_to_width = 2.5;
    Count most_rows = 0;
    for (const Room& room : rooms_) most_rows = std::max(most_rows, rows_in(room));
    const Count abreast = abreast_for(most_rows, hall_depth_to_width);
    const auto limits_of = [&](const Room& room) -> const HallSpec& {
      return site_.room_limits[design_.racks[room.first].hall];
    };
    Length hall_width;
    for (const Room& room : rooms_)
      hall_width = std::max(hall_width, limits_of(room).width.value_or(column_pitch() * abreast - spec_.cross_aisle));
    const Length hall_depth = spec_.row_pitch * ceil_div(most_rows, abreast) + spec_.hall_gap;
    const Length hall_step = hall_width + electrical_room(hall_depth) + std::max(spec_.hall_gap, spec_.cross_aisle);
    const Count columns = std::clamp<Count>(
        std::llround(std::sqrt(2 * quotient(count_of(rooms_) * hall_depth.raw, hall_step.raw))), 1, count_of(rooms_));
    const Count per_column = ceil_div(count_of(rooms_), columns);

    Length y;
    Length left;
    for (Count index = 0; index < count_of(rooms_); ++index) {
      const Room& room = rooms_[index];
      const Count dy = index / per_column % 2 == 0 ? 1 : -1;
      left = hall_step * (index / per_column);
      bool rightward = true;
      if (index % per_column != 0) {
        y += (spec_.row_pitch + spec_.hall_gap) * dy;
        rightward = positions_[room.first.after(-1)].x < left + hall_width / 2;
      }
      const HallSpec& hall = limits_of(room);
      const Length first_y = y;
      y = place_room(room, left, hall.width ? abreast_in(hall, rows_in(room)) : abreast, y, dy, rightward,
                     design_.racks[room.first].hall);
      if (hall.depth) y = first_y + std::max(distance(y, first_y), *hall.depth - spec_.row_pitch) * dy;
    }
    return left + hall_width;
  }

  /// Core rooms take turns at the middle of the building's two long sides, so that their cables arrive from opposite
  /// ways. A third stands behind the first.
  void place_cores(const std::vector<Room>& cores, Length building_width) {
    constexpr double core_depth_to_width = 0.5;
    std::array edges{positions_[building_.first].y, positions_[building_.first].y};
    for (const RackId id : Room{building_.first, cores.front().first})
      edges = {std::min(edges[0], positions_[id].y), std::max(edges[1], positions_[id].y)};
    fit_rows_to({cores.front().first, cores.back().last});
    for (std::size_t index = 0; index < cores.size(); ++index) {
      const Room& core = cores[index];
      const Count dy = index % 2 == 0 ? -1 : 1;
      const Count abreast = std::min(rows_in(core), abreast_for(rows_in(core), core_depth_to_width));
      const Length left = (building_width - column_pitch() * abreast + spec_.cross_aisle) / 2;
      Length& edge = edges.at(index % 2);
      edge = place_room(core, left, abreast, edge + (spec_.row_pitch + spec_.cross_aisle) * dy, dy, true,
                        design_.racks[core.first].hall);
    }
  }

  const FloorSpec& spec_;
  const Site& site_;
  const Design& design_;

  Room building_;
  IdVector<RackId, Position>& positions_;
  std::vector<Room> rooms_;
  Length row_width_;
  std::map<Count, Count> rows_;  ///< so far, by hall
};

std::vector<Room> buildings_of(const Design& design) {
  std::vector<Room> buildings(design.site.buildings.size());
  for (const RackId id : design.racks.ids()) {
    Room& building = buildings[design.site.building_of(design.racks[id].system_rack)];
    building = {building.first.valid() ? building.first : id, id.after(1)};
  }
  return buildings;
}

std::vector<Point> corners_of(const FloorSpec& spec, const std::vector<Point>& sizes) {
  const Count columns = std::llround(std::ceil(std::sqrt(sizes.size())));
  const Point step{std::ranges::max(sizes, {}, &Point::x).x + spec.building_gap,
                   std::ranges::max(sizes, {}, &Point::y).y + spec.building_gap};
  std::vector<Point> corners;
  for (Count index = 0; index < count_of(sizes); ++index) {
    const BuildingSpec& building = spec.buildings[index];
    const Point corner{building.x.value_or(step.x * (index % columns)),
                       building.y.value_or(step.y * (index / columns))};
    for (Count other = 0; other < index; ++other) {
      const auto overlap = [&](Length Point::*axis) {
        return corner.*axis < corners[other].*axis + sizes[other].*axis &&
               corners[other].*axis < corner.*axis + sizes[index].*axis;
      };
      if (!overlap(&Point::x) || !overlap(&Point::y)) continue;
      refuse(building.place, "buildings-overlap",
             fmt::format("{} would stand in {}, whose racks take {} along x and {} along y", building.name,
                         spec.buildings[other].name, to_text(sizes[other].x), to_text(sizes[other].y)),
             "move their `x` and `y` further apart");
    }
    corners.push_back(corner);
  }
  return corners;
}

/// Trays cross at the ends of the rows of slots, whether or not those are filled. Rows of a room that overlap along x
/// share them.
IdVector<RackId, Position> in_slots(const FloorSpec& spec, const Design& design) {
  const Length beyond = (spec.network_rack.width + spec.cross_aisle) / 2;
  std::map<std::string_view, std::vector<std::pair<Length, Length>>> blocks;  // by room, from the left
  for (const FloorSlot& slot : spec.slots) {
    auto& rows = blocks[slot.hall];
    if (count_of(rows) < slot.row_number) rows.emplace_back(slot.x, slot.x);
    rows.back().second = slot.x;
  }
  for (auto& [room, rows] : blocks) {
    std::ranges::sort(rows);
    std::vector<std::pair<Length, Length>> merged{rows.front()};
    for (const auto& [left, right] : rows) {
      if (left > merged.back().second) merged.emplace_back(left, right);
      merged.back().second = std::max(merged.back().second, right);
    }
    rows = std::move(merged);
  }
  IdVector<RackId, Position> positions;
  for (const Rack& rack : design.racks) {
    const FloorSlot& slot = spec.slots[rack.slot.value()];
    const auto [left, right] =
        *std::ranges::lower_bound(blocks[slot.hall], slot.x, {}, &std::pair<Length, Length>::second);
    positions.add({design.site.building_of(rack.system_rack), rack.hall, slot.row_number, slot.x, slot.y, left - beyond,
                   right + beyond});
  }
  return positions;
}

}  // namespace

IdVector<RackId, Position> lay_out(const FloorSpec& spec, const Design& design) {
  if (!spec.slots.empty()) return in_slots(spec, design);
  IdVector<RackId, Position> positions(design.racks.size());

  const std::vector<Room> buildings = buildings_of(design);
  std::vector<Point> sizes;
  for (const Room& building : buildings) sizes.push_back(Layout(spec, design, building, positions).arrange());
  const std::vector<Point> corners = corners_of(spec, sizes);
  for (Count index = 0; index < count_of(buildings); ++index) {
    for (const RackId id : buildings[index]) {
      positions[id].building = index;
      move(positions[id], corners[index]);
    }
  }
  return positions;
}

}  // namespace fabricbom::core
