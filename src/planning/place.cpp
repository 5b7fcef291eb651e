#include "planning/place.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace fabricbom::core {
namespace {

constexpr Count rack_unit_micrometers = 44'450;
/// Rack units start about this far above the floor. An estimate.
constexpr Length rack_base = millimeters(100);
/// Runs are written in hundredths of a meter.
constexpr Length run_step = millimeters(10);

Length distance(Length a, Length b) { return {std::abs(a.raw - b.raw)}; }

/// The racks of one hall, or of the core room.
using Room = IdRange<RackId>;

Count racks_in(const Room& room) { return room.last.index - room.first.index; }

std::vector<Room> rooms_of(const Sizing& sizing) {
  std::vector<Room> rooms;
  for (const RackId id : sizing.racks.ids()) {
    const Rack& rack = sizing.racks[id];
    const Rack* first = rooms.empty() ? nullptr : &sizing.racks[rooms.back().first];
    if (first == nullptr || first->hall != rack.hall || first->core != rack.core) rooms.push_back({id, id});
    rooms.back().last = id.after(1);
  }
  return rooms;
}

class Layout {
 public:
  Layout(const FloorSpec& spec, const Sizing& sizing) : spec_(spec), sizing_(sizing), positions_(sizing.racks.size()) {
    rooms_ = rooms_of(sizing);
    for (const Room& room : rooms_) {
      Length row;
      for (const RackId id : room) {
        if ((id.index - room.first.index) % spec.racks_per_row == 0) row = {};
        row += sizing.racks[id].width;
        row_width_ = std::max(row_width_, row);
      }
    }
  }

  IdVector<RackId, Position> arrange() {
    std::optional<Room> core;
    if (sizing_.racks[rooms_.back().first].core) {
      core = rooms_.back();
      rooms_.pop_back();
    }
    const Length site_width = place_halls();
    if (core) place_core(*core, site_width);
    Length least_x = positions_[RackId{0}].left_tray;
    Length least_y = positions_[RackId{0}].y;
    for (const Position& position : positions_) {
      least_x = std::min(least_x, position.left_tray);
      least_y = std::min(least_y, position.y);
    }
    for (const RackId id : positions_.ids()) {
      Position& position = positions_[id];
      for (Length* x : {&position.x, &position.left_tray, &position.right_tray}) *x = *x - least_x;
      position.y = position.y - least_y + spec_.row_pitch / 2;
    }
    return std::move(positions_);
  }

 private:
  [[nodiscard]] Length column_pitch() const { return row_width_ + spec_.cross_aisle; }
  [[nodiscard]] Count rows_for(Count racks) const { return ceil_div(racks, spec_.racks_per_row); }

  /// How many rows stand end to end in a room that is `depth_to_width` times as deep as it is wide.
  [[nodiscard]] Count abreast_for(Count racks, double depth_to_width) const {
    const double columns =
        std::sqrt(quotient(rows_for(racks) * spec_.row_pitch.raw, column_pitch().raw) / depth_to_width);
    return std::max<Count>(1, std::llround(columns));
  }

  /// Lays a room out from the row at `y` on, in the direction `dy`. Returns the last row's y.
  Length place_room(const Room& room, Length left, Count abreast, Length y, Count dy, bool rightward, Count hall) {
    Length along;
    for (const RackId id : room) {
      const Count index = id.index - room.first.index;
      const Count row = index / spec_.racks_per_row;
      if (index % spec_.racks_per_row == 0) {
        along = {};
        ++rows_[hall];
        if (row > 0 && row % abreast == 0) {
          y += spec_.row_pitch * dy;
          rightward = !rightward;
        }
      }
      const Length row_left = left + column_pitch() * (rightward ? row % abreast : abreast - 1 - row % abreast);
      const Length middle = along + sizing_.racks[id].width / 2;
      along += sizing_.racks[id].width;
      positions_[id] = {hall,
                        rows_[hall],
                        row_left + (rightward ? middle : row_width_ - middle),
                        y,
                        row_left - spec_.cross_aisle / 2,
                        row_left + row_width_ + spec_.cross_aisle / 2};
    }
    return y;
  }

  /// Halls are narrow, so that the step from one to the next is short, and the site is twice as wide as deep, so that
  /// the core is equally far from its corners either way. Returns the site's width.
  Length place_halls() {
    constexpr double hall_depth_to_width = 2.5;
    const Count most_racks = racks_in(std::ranges::max(rooms_, {}, racks_in));
    const Count abreast = abreast_for(most_racks, hall_depth_to_width);
    const Length hall_width = column_pitch() * abreast - spec_.cross_aisle;
    const Length hall_step = hall_width + std::max(spec_.hall_gap, spec_.cross_aisle);
    const Length hall_depth = spec_.row_pitch * ceil_div(rows_for(most_racks), abreast) + spec_.hall_gap;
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
      y = place_room(room, left, abreast, y, dy, rightward, sizing_.racks[room.first].hall);
    }
    return left + hall_width;
  }

  /// The core room counts as part of the hall that it adjoins.
  void place_core(const Room& core, Length site_width) {
    constexpr double core_depth_to_width = 0.5;
    Length edge = positions_[RackId{0}].y;
    const Room halls{RackId{0}, core.first};
    for (const RackId id : halls) edge = std::min(edge, positions_[id].y);
    const auto way_to_door = [&](RackId id) {
      return distance(positions_[id].x, site_width / 2) + distance(positions_[id].y, edge);
    };
    RackId nearest{0};
    for (const RackId id : halls) nearest = way_to_door(id) < way_to_door(nearest) ? id : nearest;
    const Count abreast = std::min(rows_for(racks_in(core)), abreast_for(racks_in(core), core_depth_to_width));
    const Length left = (site_width - column_pitch() * abreast + spec_.cross_aisle) / 2;
    place_room(core, left, abreast, edge - spec_.row_pitch - spec_.cross_aisle, -1, true, positions_[nearest].hall);
  }

  const FloorSpec& spec_;
  const Sizing& sizing_;
  IdVector<RackId, Position> positions_;
  std::vector<Room> rooms_;
  Length row_width_;
  std::map<Count, Count> rows_;  ///< so far, by hall
};

Length height_of(Count units) { return rack_base + Length{units * rack_unit_micrometers / 1000}; }

/// The way over the trays. Between two rows that stand one behind the other it leads round the nearer end.
Length over_trays(const Position& a, const Position& b) {
  Length along = distance(a.x, b.x);
  const bool one_behind_other = a.y != b.y && a.left_tray < b.x && b.x < a.right_tray;
  if (one_behind_other) {
    along = std::min(distance(a.x, a.left_tray) + distance(b.x, a.left_tray),
                     distance(a.x, a.right_tray) + distance(b.x, a.right_tray));
  }
  return along + distance(a.y, b.y);
}

}  // namespace

Floor place_racks(const FloorSpec& spec, const Sizing& sizing, const Fabric& fabric) {
  const Count tallest = std::ranges::max(sizing.racks, {}, &Rack::height_u).height_u;
  if (spec.tray_height < height_of(tallest)) {
    refuse(spec.place, "rack-limit",
           fmt::format("a tray at {} is below the top of a {}U rack", to_text(spec.tray_height), tallest),
           fmt::format("raise floor.tray_height to at least {}", to_text(height_of(tallest))));
  }
  Floor floor{.positions = Layout(spec, sizing).arrange()};

  struct Spot {
    RackId rack;
    Length height;
  };
  IdVector<DeviceId, Spot> spots;
  for (const Device& device : fabric.devices) {
    spots.add({device.slot.rack, (height_of(device.slot.u - 1) + height_of(device.slot.u - 1 + device.height_u)) / 2});
  }
  floor.runs.reserve(fabric.links.size());
  for (const Link& link : fabric.links) {
    const Spot& a = spots[fabric.cages[link.a].device];
    const Spot& b = spots[fabric.cages[link.b].device];
    Length run;
    if (const std::optional<Length>& stated = fabric.segments[link.segment].stated_run) {
      run = *stated;
    } else if (a.rack == b.rack) {
      // Out to the side of the rack, along it, and back in.
      run = distance(a.height, b.height) + sizing.racks[a.rack].width + spec.slack_in_rack * 2;
    } else {
      const Length way =
          spec.tray_height * 2 - a.height - b.height + over_trays(floor.positions[a.rack], floor.positions[b.rack]);
      run = way + Length{share_of(way.raw, spec.slack)} + spec.slack_per_end * 2;
    }
    floor.runs.add({round_up(run.raw, run_step.raw)});
  }
  return floor;
}

}  // namespace fabricbom::core
