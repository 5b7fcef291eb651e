// Shares a plane's demands out over its leaves.
#pragma once

#include <optional>
#include <vector>

#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// What a leaf has, or uses, facing down. Any of the three can run out first.
struct LeafLoad {
  Count cages = 0;
  Count ports = 0;
  Speed bandwidth;

  void add(const Demand& demand, Count nodes);
  /// How many more nodes fit within `budget`.
  [[nodiscard]] Count room(const Demand& demand, const LeafLoad& budget) const;
  /// The same in whole racks, of those from `first` on.
  [[nodiscard]] Count takes(const Demand& demand, Count first, const LeafLoad& budget) const;
};

/// The allotments of each leaf, or of each unit where its leaves are alike.
struct LeafFill {
  std::vector<std::vector<Allotment>> units;
  Count sides = 1;  ///< the leaves that each stands for. If several, its allotments are those of side 0.

  [[nodiscard]] Count leaves() const { return count_of(units) * sides; }
};

/// How many units the rails layout takes; nothing if one node needs more than a leaf has.
std::optional<Count> count_units(const std::vector<Demand>& demands, const LeafLoad& budget);
/// For each demand, the nodes that find no room on so many units.
std::vector<Count> nodes_beyond(Count units, const std::vector<Demand>& demands, const LeafLoad& budget);

/// Fills the leaves of each side with the hosts in order. Leaves come by unit, then side. Endpoints go round all of
/// them: on leaves of their own, oversubscribed uplinks would pass only a part of their bandwidth. Only
/// top-of-rack leaves take none. The demands here and below are those of one section.
LeafFill fill_by_rail(const std::vector<Demand>& demands, Count sides, const LeafLoad& budget);

/// Uses the fewest leaves that hold all sides together, which may be an odd number. No node has two sides on one
/// leaf. Endpoints go round the leaves cage by cage; hosts then fill them evenly, one side after the other.
LeafFill fill_pooled(const std::vector<Demand>& demands, Count sides, const LeafLoad& budget);

}  // namespace fabricbom::core
