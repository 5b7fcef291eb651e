// Racks, and the places in them.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include "base/id.hpp"
#include "base/limits.hpp"

namespace fabricbom::core {

using RackId = Id<struct RackTag>;

struct Slot {
  RackId rack;
  Count u = 0;
};

/// The units of a rack, from 1, that hold something.
class RackUnits {
 public:
  void take(Count lowest, Count height) { taken_ |= ~Units{} >> (taken_.size() - height) << lowest; }
  /// Takes the highest gap of this height that ends at or below `top`, and returns its lowest unit.
  std::optional<Count> take_highest(Count height, Count top) {
    for (Count unit = top, free = 0; unit >= 1; --unit) {
      free = taken_[unit] ? 0 : free + 1;
      if (free < height) continue;
      take(unit, height);
      return unit;
    }
    return std::nullopt;
  }

  /// Likewise the lowest.
  std::optional<Count> take_lowest(Count height, Count top) {
    for (Count unit = 1, free = 0; unit <= top; ++unit) {
      free = taken_[unit] ? 0 : free + 1;
      if (free < height) continue;
      take(unit - height + 1, height);
      return unit - height + 1;
    }
    return std::nullopt;
  }

 private:
  using Units = std::bitset<limits::rack_units + 1>;
  Units taken_;
};

struct Rack {
  std::string name;
  Count hall = 0;  ///< its room, as Site::room numbers them
  Count height_u = 0;
  Length width;
  std::optional<Count> group;  ///< of the systems in it; none in a network rack
  Count system_rack = 0;       ///< its number among the system racks, or that of the one it stands beside
  bool core = false;           ///< stands apart from the GPUs, with its building's top tiers
  bool servers = false;        ///< holds endpoints
  bool starts_row = false;
  Length gap;                 ///< kept in the row before it, for a coolant unit or a cable manager
  Count feed = 0;             ///< from 1; a rack that is on all feeds has 0
  Count pathway = 0;          ///< 0 or 1: the trays and ducts of the links that come up to it
  std::optional<Count> slot;  ///< into FloorSpec::slots
  RackUnits units;            ///< without the management switches that are bought
};

}  // namespace fabricbom::core
