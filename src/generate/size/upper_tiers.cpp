#include "generate/size/upper_tiers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/search.hpp"
#include "design/switch_ports.hpp"
#include "generate/size/subnets.hpp"

namespace fabricbom::core {

std::optional<Count> fan(Count lower, Count uplinks, Count ports, bool even) {
  // The most links that each lower switch can have to one upper switch give the fewest upper switches.
  for (Count links = lower > 0 ? std::min(uplinks, ports / lower) : uplinks; links > 0; --links) {
    if (uplinks % (even ? 2 * links : links) == 0) return uplinks / links;
  }
  return std::nullopt;
}

PortPlan UpperTierRules::ports(Tier tier, Speed speed) const {
  if (const auto known = known_ports_.find({tier, speed}); known != known_ports_.end()) return known->second;
  const Setting<SwitchId> model = spec_.hardware(tier).model;
  const SwitchId leaf = *spec_.hardware(Tier::leaf).model;
  if (catalog_.switches[*model].protocol != catalog_.switches[leaf].protocol) {
    refuse(first_by_user(model.place, model, spec_.hardware(Tier::leaf).model), "protocol",
           fmt::format("the {} {} speaks {}, but the leaf {} speaks {}", name_of(tier), catalog_.part(*model).name,
                       name_of(catalog_.switches[*model].protocol), catalog_.part(leaf).name,
                       name_of(catalog_.switches[leaf].protocol)),
           "use switches of one protocol in a network");
  }
  return known_ports_[{tier, speed}] =
             require_ports(catalog_, *model, speed, network_.uplink_lane,
                           first_by_user(spec_.place, spec_.spine.uplink_speed, spec_.uplink_speed, model),
                           fmt::format("the {} network's links between switches", spec_.name()));
}

Count UpperTierRules::spine_uplinks(Count down) const {
  return uplinks_for(network_.uplink_speed * down, spec_.spine.oversubscription.value_or(Ratio{}),
                     network_.spine_uplink_speed);
}

Count UpperTierRules::top_ports(Tier tier, const LeafTier& leaves, Count kept) const {
  const PortPlan down = ports(tier, tier == Tier::spine ? network_.uplink_speed : network_.spine_uplink_speed);
  if (kept == 0) return down.radix();
  const PortPlan out = ports(tier, leaves.outward.speed);
  return largest_passing(0, down.radix(), [&](Count links) { return fit_together(down, links, out, kept); });
}

Count UpperTierRules::down_ports(Count tiers, const LeafTier& leaves, Count kept) const {
  const PortPlan down = ports(Tier::spine, network_.uplink_speed);
  const Count reserved = spec_.spine.reserved.value_or(0);
  if (reserved >= down.radix()) {
    refuse(spec_.spine.reserved.place, "port-budget",
           fmt::format("{} reserved ports leave none of a spine's {}", reserved, down.radix()), "reserve fewer");
  }
  if (tiers == 2) return std::max<Count>(0, top_ports(Tier::spine, leaves, kept) - reserved);
  const PortPlan up = ports(Tier::spine, network_.spine_uplink_speed);
  return largest_passing(0, down.radix(),
                         [&](Count links) { return fit_together(down, links + reserved, up, spine_uplinks(links)); });
}

Count UpperTierRules::spines_for(Count leaves, Count up, Count spine_ports, bool in_core) const {
  // One plane spreads its top tier over two rooms, which a lone spine cannot lead to.
  const bool needs_two = in_core && network_.within_halls && !network_.has_second_plane() && up > 1;
  if (const auto spines = fan(leaves, up, needs_two ? std::min(spine_ports, leaves * (up - 1)) : spine_ports,
                              spec_.spine.even.value_or(false)))
    return *spines;
  refuse(first_by_user(spec_.place, spec_.leaf.up, spec_.spine.even), "odd-uplinks",
         fmt::format("a leaf's {} cannot be shared by an even number of spines", counted(up, "uplink")),
         fmt::format("make leaf.up even, or set networks.{}.spine.even to false", spec_.name()));
}

void UpperTierRules::refuse_size(const LeafTier& leaves, Count most_leaves, Count tiers) const {
  const std::string what = spec_.rail_only == true ? "each rail of the"
                           : network_.planes > 1   ? "each plane of the"
                                                   : "the";
  refuse(first_by_user({}, spec_.spine.per_plane), std::string(too_large),
         fmt::format(
             "{} {} network needs {} ports on {} leaves{}, but {} tiers of {} reach only {} ports on {} leaves{}{}",
             what, spec_.name(), grouped(leaves.links), grouped(leaves.leaves),
             network_.zones.size() > 1 ? fmt::format(" in a {}", name_of(network_.span)) : "",
             tiers == 2 ? "two" : "three", catalog_.part(*spec_.hardware(Tier::spine).model).name,
             grouped(most_leaves * leaves.down), grouped(most_leaves),
             leaves.outward.links() > 0
                 ? fmt::format(", or fewer beside {} for `dci`", counted(leaves.outward.links(), "link"))
                 : "",
             leaves.shortfall ? leaves.shortfall(most_leaves) : ""),
         tiers == 3              ? ""
         : spec_.spine.per_plane ? "use more spines, or leave spine.per_plane out"
                                 : fmt::format("set networks.{}.tiers to auto for a third tier", spec_.name()));
}

UpperTiers UpperTierRules::two_tiers(const LeafTier& leaves, Count kept) const {
  const Count spine_ports = down_ports(2, leaves, kept);
  UpperTiers upper{.tiers = 2, .leaves_per_pod = leaves.leaves, .spine_ports = spine_ports};
  if (!spec_.spine.per_plane) {
    if (leaves.leaves > spine_ports) refuse_size(leaves, spine_ports, 2);
    upper.spines_per_pod = spines_for(leaves.leaves, leaves.up, spine_ports, leaves.in_several_halls);
    return upper;
  }
  upper.spines_per_pod = *spec_.spine.per_plane;
  if (upper.spines_per_pod > leaves.up) {
    refuse(spec_.spine.per_plane.place, "port-budget",
           fmt::format("a leaf's {} cannot reach {} spines", counted(leaves.up, "uplink"), upper.spines_per_pod),
           fmt::format("use at most {}", counted(leaves.up, "spine")));
  }
  const Count most_leaves = upper.spines_per_pod * spine_ports / leaves.up;
  if (leaves.leaves > most_leaves) refuse_size(leaves, most_leaves, 2);
  return upper;
}

UpperTiers UpperTierRules::three_tiers(const LeafTier& leaves, Count kept) const {
  const Count spine_ports = down_ports(3, leaves, kept);
  const Count most_pods = top_ports(Tier::superspine, leaves, kept);
  const Count half_radix = ports(Tier::spine, network_.uplink_speed).radix() / 2;
  const Count cuts = spec_.pod.by == PodCut::rail ? leaves.sides : 1;
  Count per_pod = spec_.pod.min_leaves.value_or(std::max<Count>(1, std::min(half_radix, spine_ports)));
  if (per_pod > spine_ports) {
    // Two tiers would do for a smaller site, unless three were asked for.
    const Setting<SwitchId> spine = spec_.hardware(Tier::spine).model;
    refuse(first_by_user(spec_.place, spec_.pod.min_leaves, spec_.spine.reserved, spine),
           spec_.tiers == 3 ? "port-budget" : std::string(too_large),
           fmt::format("the {} network's third tier needs pods of {}, but a spine has only {} facing down",
                       spec_.name(), counted(per_pod, "leaf", "leaves"), counted(spine_ports, "port")),
           spec_.spine.reserved.by_user()   ? "reserve fewer ports, or lower pod.min_leaves"
           : spec_.pod.min_leaves.by_user() ? fmt::format("set pod.min_leaves to at most {}", spine_ports)
                                            : "use a larger spine, or lower pod.min_leaves");
  }
  const bool picks_pods = spec_.cheapest_split == true;
  if (const Count unit = leaves.sides / cuts; picks_pods && round_up(per_pod, unit) <= spine_ports)
    per_pod = round_up(per_pod, unit);
  UpperTiers upper{.tiers = 3, .leaves_per_pod = per_pod, .spine_ports = spine_ports, .superspine_ports = most_pods};
  // Where two tiers would do, the third was asked for as room to grow, and the pods stay small.
  if (picks_pods && leaves.leaves > 2 * half_radix) {
    if (const UpperTiers cheapest = with_cheapest_pods(upper, leaves); cheapest.spines_per_pod > 0) return cheapest;
  }
  while ((upper.pods = pods_of(leaves, upper.leaves_per_pod)) > most_pods) {
    if (2 * upper.leaves_per_pod > spine_ports) refuse_size(leaves, most_pods / cuts * cuts * upper.leaves_per_pod, 3);
    upper.leaves_per_pod *= 2;
  }
  add_superspines(upper, leaves);
  return upper;
}

Count UpperTierRules::pods_of(const LeafTier& leaves, Count per_pod) const {
  const Count cuts = spec_.pod.by == PodCut::rail ? leaves.sides : 1;
  Count sum = leaves.by_section.empty() ? ceil_div(leaves.leaves / cuts, per_pod) : 0;
  for (const Count own : leaves.by_section) sum += ceil_div(own / cuts, per_pod);
  return cuts * sum;
}

/// For each number of links between a leaf and a spine, the largest pod of whole units that allows it is tried, and
/// the smallest that makes no more pods. The result has no spines if none of them fits.
UpperTiers UpperTierRules::with_cheapest_pods(UpperTiers least, const LeafTier& leaves) const {
  const Count unit = spec_.pod.by == PodCut::rail ? 1 : leaves.sides;
  UpperTiers best = least;
  for (Count links = leaves.up; links > 0; --links) {
    const Count largest = least.spine_ports / links / unit;
    if (leaves.up % links != 0 || largest * unit < least.leaves_per_pod) continue;
    const Count pods = pods_of(leaves, largest * unit);
    if (pods > least.superspine_ports) continue;
    const Count too_small = largest_passing(ceil_div(least.leaves_per_pod, unit) - 1, largest,
                                            [&](Count units) { return pods_of(leaves, units * unit) > pods; });
    for (const Count units : {too_small + 1, largest}) {
      UpperTiers upper = least;
      upper.pods = pods;
      upper.leaves_per_pod = units * unit;
      add_superspines(upper, leaves);
      if (best.spines_per_pod == 0 || weight_of(upper, leaves) < weight_of(best, leaves)) best = upper;
    }
  }
  return best;
}

void UpperTierRules::add_superspines(UpperTiers& upper, const LeafTier& leaves) const {
  const Count most_pods = upper.superspine_ports;
  upper.spines_per_pod = spines_for(upper.leaves_per_pod, leaves.up, upper.spine_ports, true);
  const Count down = upper.leaves_per_pod * leaves.up / upper.spines_per_pod;
  const auto superspines_for = [&](Count uplinks) { return fan(upper.pods, uplinks, most_pods, false).value(); };
  const auto weight_with = [&](Count uplinks) {
    return upper.pods * uplinks + superspines_for(uplinks) * most_pods / 2;
  };
  upper.spine_up = spine_uplinks(down);
  // Unless it is simply as many up as down, the least count may divide badly: 11 take 11 superspines where 12 take 2.
  const PortPlan down_plan = ports(Tier::spine, network_.uplink_speed);
  const PortPlan up_plan = ports(Tier::spine, network_.spine_uplink_speed);
  const Count most = upper.spine_up == down ? down : upper.spine_up + upper.spine_up / 4 + 1;
  for (Count more = upper.spine_up + 1; more <= most; ++more) {
    if (!fit_together(down_plan, down + spec_.spine.reserved.value_or(0), up_plan, more)) break;
    if (weight_with(more) < weight_with(upper.spine_up)) upper.spine_up = more;
  }
  upper.superspines_per_group = superspines_for(upper.spine_up);
}

// Keeping more ports free can only add top switches, so the fewest that are enough can be found by halving.
UpperTiers UpperTierRules::with_outward(const LeafTier& leaves, Count tiers) const {
  const auto keeping = [&](Count kept) {
    UpperTiers upper = tiers == 2 ? two_tiers(leaves, kept) : three_tiers(leaves, kept);
    upper.top_reserved = kept;
    return upper;
  };
  const Outward& outward = leaves.outward;
  const UpperTiers alone = keeping(0);
  if (outward.links() == 0) return alone;
  const Count enough = ceil_div(outward.links() / outward.per_cage, alone.top_switches());
  const Count too_few = largest_passing(0, enough - 1, [&](Count cages) {
    const auto upper = attempt([&] { return keeping(cages * outward.per_cage); });
    return upper && cages * outward.per_cage * upper->top_switches() < outward.links();
  });
  return keeping((too_few + 1) * outward.per_cage);
}

UpperTiers UpperTierRules::size_island(const LeafTier& leaves, Count tiers) const {
  if (tiers == 2 || spec_.spine.per_plane) return with_outward(leaves, 2);
  if (tiers == automatic &&
      leaves.leaves <= std::min(down_ports(2, leaves, 0), spec_.two_tiers_up_to.value_or(leaves.leaves))) {
    try {
      return with_outward(leaves, 2);
    } catch (const Failure& failure) {
      if (failure.diagnostics().front().code != too_large) throw;
    }
  }
  return with_outward(leaves, 3);
}

UpperTiers UpperTierRules::size(const LeafTier& leaves, Count tiers) const {
  if (spec_.rail_only != true) return size_island(leaves, tiers);
  LeafTier rail{leaves.leaves / leaves.sides, 1, leaves.down, leaves.up, leaves.links / leaves.sides};
  for (const Count own : leaves.by_section) rail.by_section.push_back(own / leaves.sides);
  rail.in_several_halls = leaves.in_several_halls;
  UpperTiers upper = size_island(rail, tiers);
  upper.islands = leaves.sides;
  upper.pods *= leaves.sides;
  return upper;
}

std::optional<Count> UpperTierRules::weight(const LeafTier& leaves, Count tiers) const {
  if (leaves.up % spec_.spine.per_plane.value_or(1) != 0) return std::nullopt;
  const Expected<UpperTiers> upper = attempt([&] { return size(leaves, tiers); });
  return upper ? std::optional(weight_of(*upper, leaves)) : std::nullopt;
}

Count UpperTierRules::weight_of(const UpperTiers& upper, const LeafTier& leaves) const {
  const Count links = leaves.leaves * leaves.up + upper.spines() * upper.spine_up;
  return links +
         (leaves.leaves + upper.spines() + upper.superspines()) * ports(Tier::spine, network_.uplink_speed).radix() / 2;
}

Count UpperTierRules::ideal_spines(const LeafTier& leaves, const UpperTiers& upper) {
  return upper.pods * ceil_div(upper.leaves_per_pod * leaves.up, upper.spine_ports);
}

void UpperTierRules::assign_pods(Piece& piece) const {
  const UpperTiers& upper = piece.upper;
  if (upper.tiers == 1) return;
  const Count cuts = upper.islands > 1 || (upper.tiers == 3 && spec_.pod.by == PodCut::rail) ? piece.sides : 1;
  Count first_pod = 0;
  Count first_leaf = 0;  // of the section
  for (Count index = 0; index < count_of(piece.leaves); ++index) {
    if (upper.tiers == 3 && piece.leaves[index].section != piece.leaves[first_leaf].section) {
      first_pod += cuts * ceil_div((index - first_leaf) / cuts, upper.leaves_per_pod);
      first_leaf = index;
    }
    const Count leaf = index - first_leaf;
    piece.leaves[index].pod = first_pod + leaf / cuts / upper.leaves_per_pod * cuts + leaf % cuts;
  }
}

void with_equal_tiers(const NetworkSize& network, const NetworkSpec& spec, const std::function<Warnings(Count)>& size,
                      Warnings& warnings) {
  Warnings own = size(spec.tiers.value_or(automatic));
  const auto [least, most] =
      std::ranges::minmax_element(network.pieces, {}, [](const Piece& piece) { return piece.upper.tiers; });
  if (least->upper.tiers != most->upper.tiers) own = size(most->upper.tiers);
  warnings.insert(warnings.end(), own.begin(), own.end());
}

}  // namespace fabricbom::core
