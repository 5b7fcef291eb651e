// Where each rack stands, and how long the way of each link is.
#pragma once

#include <vector>
#include "design/fabric.hpp"

namespace fabricbom::core {

/// The middle of a rack, on one grid for the whole site. Rows run along x.
struct Position {
  Count building = 0;
  Count hall = 0;  ///< as Rack::hall
  Count row = 0;   ///< from 1 within its hall
  Length x;
  Length y;
  /// Trays cross from row to row only at the row's two ends.
  Length left_tray;
  Length right_tray;

  [[nodiscard]] bool in_row_of(const Position& other) const { return y == other.y && left_tray == other.left_tray; }
};

/// Where a cable from `a` to a rack at another y turns off its row: at the end that makes the way shortest.
inline Length crossing(const Position& a, const Position& b) {
  const auto way_by = [&](Length tray) { return distance(a.x, tray) + distance(b.x, tray); };
  return way_by(a.left_tray) <= way_by(a.right_tray) ? a.left_tray : a.right_tray;
}

/// A link's way through a panel in each of its two racks. All zero if it stays in one row.
struct Detour {
  Length a_cord;
  Length trunk;
  Length b_cord;

  [[nodiscard]] bool exists() const { return trunk > Length{}; }
};

/// The highest free units of a rack, where its panels go. None if `lowest` is above `highest`.
struct PanelSpace {
  Count lowest = 1;
  Count highest = 0;
};

/// Neighboring links of one segment and plane between the same two racks. There are about a tenth as many as links,
/// so loops over all links go by these, and ask once for each what its links have in common.
struct Route {
  IdRange<LinkId> links;
  SegmentId segment;
  RackId a;  ///< none: other people's equipment
  RackId b;
  std::uint8_t plane = 0;

  /// Of the way to other people's equipment we know only where it starts.
  [[nodiscard]] RackId lower_rack() const { return a.valid() ? a : b; }
};

struct Floor {
  IdVector<RackId, Position> positions;
  std::vector<Route> routes;         ///< of all links, in their order
  IdVector<LinkId, Length> runs;     ///< routed directly, with slack, before rounding to stock
  IdVector<LinkId, Detour> detours;  ///< empty with direct cabling
  IdVector<RackId, PanelSpace> panel_space;
  Warnings warnings;
};

}  // namespace fabricbom::core
