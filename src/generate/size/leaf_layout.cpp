#include "generate/size/leaf_layout.hpp"

#include <algorithm>

namespace fabricbom::core {
namespace {

/// Walks one side, calling `allot(unit, allotment)`. Returns the number of units.
template <class Allot>
std::optional<Count> walk_side(const std::vector<Demand>& demands, const LeafLoad& budget, const Allot& allot) {
  Count unit = -1;
  std::optional<LeafLoad> open;  // the last leaf, if more may join it
  for (Count index = 0; index < count_of(demands); ++index) {
    const Demand& demand = demands[index];
    const Count per_leaf = LeafLoad{}.takes(demand, 0, budget);
    if (per_leaf == 0) return std::nullopt;
    if (demand.own_leaves || (index > 0 && demands[index - 1].where.first_rack != demand.where.first_rack))
      open.reset();
    if (demand.nodes_per_rack > 0) {
      for (Count first = 0; first < demand.nodes; first += demand.nodes_per_rack) {
        const Count nodes = std::min(demand.nodes_per_rack, demand.nodes - first);
        const Count leaves = ceil_div(nodes, per_leaf);
        for (Count leaf = 0; leaf < leaves; ++leaf) {
          const Count start = nodes * leaf / leaves;
          allot(++unit, Allotment{index, 0, first + start, nodes * (leaf + 1) / leaves - start});
        }
      }
      continue;
    }
    Count nodes = open ? open->takes(demand, 0, budget) : 0;
    for (Count first = 0; first < demand.nodes; first += std::exchange(nodes, 0)) {
      if (nodes == 0) {
        ++unit;
        open = LeafLoad{};
        nodes = first + 2 * per_leaf < demand.nodes ? per_leaf : open->takes(demand, first, budget);
      }
      allot(unit, Allotment{index, 0, first, nodes});
      if (first + nodes == demand.nodes) open->add(demand, nodes);
    }
  }
  return unit + 1;
}

class Pool {
 public:
  Pool(const std::vector<Demand>& demands, Count sides, Count leaves)
      : demands_(demands), sides_(sides), loads_(leaves), fill_(leaves) {}

  bool spread_endpoints(const LeafLoad& budget) {
    Count turn = 0;
    for (Count index = 0; index < count_of(demands_); ++index) {
      const Demand& demand = demands_[index];
      if (demand.kind == Demand::Kind::hosts) continue;
      const Count per_cage = std::max<Count>(1, demand.ports.mode.ports / demand.links);
      for (Count first = 0; first < demand.nodes; first += per_cage, ++turn) {
        for (Count side = 0; side < sides_; ++side) {
          const Allotment allotment{index, side, first, std::min(per_cage, demand.nodes - first)};
          // The sides go equally far apart, where their hosts will be too.
          const Count leaf = (turn + side * count_of(fill_) / sides_) % count_of(fill_);
          if (loads_[leaf].room(demand, budget) < allotment.nodes) return false;
          put(leaf, allotment);
        }
      }
    }
    return true;
  }

  bool pour_hosts(const LeafLoad& budget) {
    Count leaf = 0;
    for (Count side = 0; side < sides_; ++side) {
      for (Count index = 0; index < count_of(demands_); ++index) {
        const Demand& demand = demands_[index];
        for (Count first = 0; demand.kind == Demand::Kind::hosts && first < demand.nodes;) {
          if (leaf == count_of(fill_)) return false;
          const Allotment allotment{index, side, first, loads_[leaf].takes(demand, first, budget)};
          if (allotment.nodes == 0 || holds_another_side(leaf, allotment)) {
            ++leaf;
            continue;
          }
          put(leaf, allotment);
          first += allotment.nodes;
        }
      }
    }
    return true;
  }

  /// Deals whole racks evenly, in their order. For one side.
  bool deal_racks(const LeafLoad& budget) {
    Count all = 0;
    for (const Demand& demand : demands_) all += demand.kind == Demand::Kind::hosts ? demand.nodes * demand.links : 0;
    Count dealt = 0;
    Count leaf = 0;
    for (Count index = 0; index < count_of(demands_); ++index) {
      const Demand& demand = demands_[index];
      for (Count first = 0; demand.kind == Demand::Kind::hosts && first < demand.nodes;) {
        if (leaf == count_of(fill_)) return false;
        const Count due = std::max<Count>(0, ceil_div(all * (leaf + 1), count_of(fill_)) - dealt);
        const Count nodes =
            std::min(loads_[leaf].takes(demand, first, budget), round_up(ceil_div(due, demand.links), demand.together));
        if (nodes > 0) put(leaf, {index, 0, first, nodes});
        first += nodes;
        dealt += nodes * demand.links;
        if (first < demand.nodes) ++leaf;
      }
    }
    return true;
  }

  /// Endpoints go round the leaves cage by cage, and pass by those that are full. For one side.
  bool fill_gaps(const LeafLoad& budget) {
    Count turn = 0;
    for (Count index = 0; index < count_of(demands_); ++index) {
      const Demand& demand = demands_[index];
      const Count per_cage = std::max<Count>(1, demand.ports.mode.ports / demand.links);
      for (Count first = 0, passed = 0; demand.kind != Demand::Kind::hosts && first < demand.nodes; ++turn) {
        const Count leaf = turn % count_of(fill_);
        const Count nodes = std::min({per_cage, demand.nodes - first, loads_[leaf].room(demand, budget)});
        passed = nodes > 0 ? 0 : passed + 1;
        if (passed == count_of(fill_)) return false;
        if (nodes > 0) put(leaf, {index, 0, std::exchange(first, first + nodes), nodes});
      }
    }
    return true;
  }

  LeafFill take() { return {std::move(fill_)}; }

 private:
  void put(Count leaf, const Allotment& allotment) {
    loads_[leaf].add(demands_[allotment.demand], allotment.nodes);
    fill_[leaf].push_back(allotment);
  }

  [[nodiscard]] bool holds_another_side(Count leaf, const Allotment& next) const {
    return std::ranges::any_of(fill_[leaf], [&](const Allotment& held) {
      return held.demand == next.demand && held.first < next.first + next.nodes && next.first < held.first + held.nodes;
    });
  }

  const std::vector<Demand>& demands_;
  Count sides_;
  std::vector<LeafLoad> loads_;
  std::vector<std::vector<Allotment>> fill_;
};

/// Of one side.
Count cages_of(const std::vector<Demand>& demands) {
  LeafLoad total;
  for (const Demand& demand : demands) total.add(demand, demand.nodes);
  return total.cages;
}

/// Fills exactly this many leaves, as evenly as they allow.
std::optional<LeafFill> pool_over(Count leaves, const std::vector<Demand>& demands, Count sides,
                                  const LeafLoad& budget) {
  Pool with_endpoints(demands, sides, leaves);
  if (!with_endpoints.spread_endpoints(budget)) return std::nullopt;
  for (LeafLoad level{ceil_div(cages_of(demands) * sides, leaves), budget.ports, budget.bandwidth};
       level.cages <= budget.cages; ++level.cages) {
    Pool pool = with_endpoints;
    if (pool.pour_hosts(level)) return pool.take();
  }
  return std::nullopt;
}

/// The fewest leaves, up to `most`, on which whole racks leave gaps enough for the endpoints.
std::optional<LeafFill> around_racks(Count most, const std::vector<Demand>& demands, const LeafLoad& budget) {
  std::vector<Demand> hosts = demands;
  std::erase_if(hosts, [](const Demand& demand) { return demand.kind != Demand::Kind::hosts; });
  for (Count leaves = std::max(count_units(hosts, budget).value(), ceil_div(cages_of(demands), budget.cages));
       leaves <= most; leaves += 1 + leaves / 100) {
    Pool pool(demands, 1, leaves);
    if (pool.deal_racks(budget) && pool.fill_gaps(budget)) return pool.take();
  }
  return std::nullopt;
}

}  // namespace

void LeafLoad::add(const Demand& demand, Count nodes) {
  const Count links = nodes * demand.links;
  cages += demand.ports.cages_for(links);
  ports += links;
  bandwidth += demand.ports.mode.speed * links;
}

Count LeafLoad::room(const Demand& demand, const LeafLoad& budget) const {
  const Ratio ratio = demand.own_leaves.value_or(Ratio{});
  const Speed most = ratio.down > ratio.up ? budget.bandwidth * ratio.up / ratio.down : budget.bandwidth;
  const Count links = std::min({demand.ports.links_in(budget.cages - cages), budget.ports - ports,
                                (most - bandwidth) / demand.ports.mode.speed});
  return std::max<Count>(0, links) / demand.links;
}

Count LeafLoad::takes(const Demand& demand, Count first, const LeafLoad& budget) const {
  const Count nodes = room(demand, budget);
  return first + nodes >= demand.nodes ? demand.nodes - first : nodes - nodes % demand.together;
}

std::optional<Count> count_units(const std::vector<Demand>& demands, const LeafLoad& budget) {
  return walk_side(demands, budget, [](Count, const Allotment&) {});
}

std::vector<Count> nodes_beyond(Count units, const std::vector<Demand>& demands, const LeafLoad& budget) {
  std::vector<Count> nodes(demands.size());
  walk_side(demands, budget, [&](Count unit, const Allotment& allotment) {
    if (unit >= units) nodes[allotment.demand] += allotment.nodes;
  });
  return nodes;
}

LeafFill fill_by_rail(const std::vector<Demand>& demands, Count sides, const LeafLoad& budget) {
  std::optional<LeafFill> fill;
  if (demands.back().kind != Demand::Kind::hosts && demands.front().nodes_per_rack == 0) {
    const Count units = count_units(demands, budget).value();
    fill = demands.front().together > 1 ? around_racks(units, demands, budget) : pool_over(units, demands, 1, budget);
  }
  if (!fill) {
    walk_side(demands, budget, [&units = fill.emplace().units](Count unit, const Allotment& allotment) {
      units.resize(unit + 1);
      units[unit].push_back(allotment);
    });
  }
  fill->sides = sides;
  return std::move(*fill);
}

LeafFill fill_pooled(const std::vector<Demand>& demands, Count sides, const LeafLoad& budget) {
  // Whole cages can leave gaps that the sum does not show, so the first count that might do is not always enough.
  // The step grows with the count, which bounds the tries.
  const Count unpooled = count_units(demands, budget).value_or(0) * sides;
  for (Count leaves = std::max(sides, ceil_div(cages_of(demands) * sides, budget.cages)); leaves <= unpooled;
       leaves += 1 + leaves / 100) {
    if (auto fill = pool_over(leaves, demands, sides, budget)) return std::move(*fill);
  }
  return fill_by_rail(demands, sides, budget);
}

}  // namespace fabricbom::core
