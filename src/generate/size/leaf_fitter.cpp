#include "generate/size/leaf_fitter.hpp"

#include <algorithm>
#include <map>

#include "generate/size/subnets.hpp"

namespace fabricbom::core {

std::vector<LeafFitter::Demands> LeafFitter::demands_by_fill() const {
  std::vector<Demands> all;
  const std::vector<Demand>& demands = piece_.demands;
  for (auto first = demands.begin(); first != demands.end();) {
    const auto last = std::find_if(first + 1, demands.end(), [&](const Demand& demand) {
      return demand.own_leaves || demand.where.first_rack != first->where.first_rack;
    });
    all.emplace_back(std::exchange(first, last), last);
  }
  return all;
}

LeafFill LeafFitter::fill_one(Demands demands, LeafSplit split) const {
  LeafFill own = (spec_.layout == LeafLayout::pooled ? fill_pooled : fill_by_rail)({demands.begin(), demands.end()},
                                                                                   piece_.sides, ports_.budget(split));
  for (std::vector<Allotment>& unit : own.units) {
    for (Allotment& allotment : unit) allotment.demand += demands.data() - piece_.demands.data();
  }
  return own;
}

std::vector<LeafFill> LeafFitter::fill(LeafSplit split) const {
  std::vector<LeafFill> all;
  for (const Demands demands : demands_by_fill()) all.push_back(fill_one(demands, split));
  return all;
}

std::vector<LeafFill> LeafFitter::fill_with_managers(LeafSplit split) const {
  std::vector<LeafFill> all = fill(split);
  const auto sector = [&](const LeafFill& own) { return sector_of(piece_, first_rack_of(own)); };
  // In a site that grows, the managers cannot wait for a later hall.
  const bool in_first_hall = network_.within_halls && !site_.phases.empty();
  for (auto first = all.begin(); manager_ports_ > 0 && first != all.end();) {
    const auto last =
        std::find_if(first, all.end(), [&](const LeafFill& own) { return sector(own) != sector(*first); });
    spare_ports(split).make({first, in_first_hall ? first + 1 : last}, manager_ports_, spec_.rail_only == true);
    first = last;
  }
  return all;
}

LeafTier LeafFitter::tier_of(Count leaves, LeafSplit split) const {
  Count links = 0;
  for (const Demand& demand : piece_.demands) links += demand.nodes * demand.links * piece_.sides;
  const Zone& zone = network_.zones[piece_.zone];
  return {.leaves = leaves,
          .sides = piece_.sides,
          .down = split.down,
          .up = split.up,
          .links = links,
          .outward = piece_.outward,
          .in_several_halls = site_.hall_of(zone.first_rack) != site_.hall_of(zone.end_rack - 1)};
}

LeafTier LeafFitter::tier_of(const std::vector<LeafFill>& fills, LeafSplit split) const {
  LeafTier tier = tier_of(0, split);
  for (Count section = -1; const LeafFill& own : fills) {
    if (std::exchange(section, first_rack_of(own)) != first_rack_of(own)) tier.by_section.push_back(0);
    tier.by_section.back() += own.leaves();
    tier.leaves += own.leaves();
  }
  return tier;
}

Speed LeafFitter::heaviest_in(const LeafFill& fill) const {
  Speed heaviest;
  for (const std::vector<Allotment>& unit : fill.units) {
    LeafLoad load;
    for (const Allotment& allotment : unit) load.add(piece_.demands[allotment.demand], allotment.nodes);
    heaviest = std::max(heaviest, load.bandwidth);
  }
  return heaviest;
}

LeafFitter::Loaded LeafFitter::loaded(const std::vector<LeafFill>& fills, LeafSplit split) const {
  Loaded all{tier_of(fills, split)};
  for (const LeafFill& own : fills) all.heaviest = std::max(all.heaviest, heaviest_in(own));
  return all;
}

/// Halls are mostly alike, and only the first of each kind is filled.
LeafFitter::Loaded LeafFitter::loaded(LeafSplit split) const {
  if (manager_ports_ > 0) return loaded(fill_with_managers(split), split);
  Loaded all{tier_of(0, split)};
  std::map<std::vector<Count>, Count> known;
  for (Count section = -1; const Demands demands : demands_by_fill()) {
    std::vector<Count> kind;
    for (const Demand& demand : demands)
      kind.insert(kind.end(), {static_cast<Count>(demand.kind), demand.index, demand.nodes});
    Count& leaves = known[kind];
    if (leaves == 0) {
      const LeafFill own = fill_one(demands, split);
      leaves = own.leaves();
      all.heaviest = std::max(all.heaviest, heaviest_in(own));
    }
    if (std::exchange(section, demands[0].where.first_rack) != demands[0].where.first_rack)
      all.tier.by_section.push_back(0);
    all.tier.by_section.back() += leaves;
    all.tier.leaves += leaves;
  }
  return all;
}

std::optional<std::pair<Count, Count>> LeafFitter::lightest(Loaded leaves, Count tiers) const {
  LeafTier& tier = leaves.tier;
  // Fabric managers, and endpoints on leaves of their own, may need all the uplinks of a full leaf.
  if (spec_.fabric_managers.value_or(0) > 0 ||
      std::ranges::any_of(piece_.demands, [](const Demand& demand) { return demand.own_leaves.has_value(); }))
    leaves.heaviest = network_.link_speed * tier.down;
  std::optional<std::pair<Count, Count>> best;
  const Count step = ports_.up().mode.ports;
  for (const Count most = std::exchange(tier.up, ports_.least_up(leaves.heaviest)); tier.up <= most; tier.up += step) {
    if (const auto weight = rules_.weight(tier, tiers); weight && (!best || *weight < best->first))
      best = {*weight, tier.up};
  }
  return best;
}

Count LeafFitter::cheapest_up(const std::vector<LeafFill>& fills, LeafSplit split, Count tiers) const {
  const auto best = lightest(loaded(fills, split), tiers);
  return best ? best->second : split.up;
}

Count LeafFitter::even_down(LeafSplit split) const {
  const Count step = ports_.down().mode.ports;
  const auto units_at = [&](Count down) {
    if (manager_ports_ == 0) return count_units(piece_.demands, ports_.budget({down, split.up})).value();
    Count sum = 0;
    for (const LeafFill& own : fill_with_managers({down, split.up})) sum += count_of(own.units);
    return sum;
  };
  const Count units = units_at(split.down);
  const Count too_few = largest_passing(0, split.down / step, [&](Count cages) {
    return count_units(piece_.demands, ports_.budget({cages * step, split.up})).value_or(units + 1) > units;
  });
  const Count managers = spec_.fabric_managers.value_or(0) * links_per_fabric_manager;
  const Count with_managers = ceil_div(tier_of(0, split).links + managers, units * piece_.sides);
  Count down = std::max((too_few + 1) * step, round_up(with_managers, step));
  while (manager_ports_ > 0 && down < split.down && units_at(down) > units) down += step;
  return std::min(split.down, down);
}

Count LeafFitter::cheapest_down(LeafSplit split, Count tiers) const {
  const Count step = ports_.down().mode.ports;
  const auto is_too_few = [&](Count cages) {
    return !count_units(piece_.demands, ports_.budget({cages * step, split.up}));
  };
  // Leaves that are less than half full are never cheaper, unless they are no more for it.
  const Count least = std::max((largest_passing(0, split.down / step, is_too_few) + 1) * step,
                               std::min(round_up(split.down / 2, step), even_down(split)));
  std::optional<std::pair<Count, Count>> best;
  for (Count down = least, before = 0; down <= split.down; down += step) {
    const Loaded leaves = loaded({down, split.up});
    // More links down on as many leaves would only be filled less evenly.
    if (std::exchange(before, leaves.tier.leaves) == leaves.tier.leaves) continue;
    if (const auto own = lightest(leaves, tiers); own && (!best || own->first < best->first)) best = {own->first, down};
  }
  return best ? best->second : split.down;
}

}  // namespace fabricbom::core
