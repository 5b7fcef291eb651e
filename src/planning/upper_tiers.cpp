#include "planning/upper_tiers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/search.hpp"
#include "planning/switch_ports.hpp"

namespace fabricbom::core {

std::optional<Count> fan(Count lower, Count uplinks, Count ports, bool even) {
  for (Count upper = even ? 2 : 1; upper <= uplinks; upper += even ? 2 : 1) {
    if (uplinks % upper == 0 && lower * (uplinks / upper) <= ports) return upper;
  }
  return std::nullopt;
}

PortPlan UpperTierRules::ports(Tier tier, Speed speed) const {
  const Setting<SwitchId> model = spec_.hardware(tier).model;
  const SwitchId leaf = *spec_.hardware(Tier::leaf).model;
  if (catalog_.switches[*model].protocol != catalog_.switches[leaf].protocol) {
    refuse(first_by_user(model.place, model, spec_.hardware(Tier::leaf).model), "protocol",
           fmt::format("the {} {} speaks {}, but the leaf {} speaks {}", name_of(tier), catalog_.part(*model).name,
                       name_of(catalog_.switches[*model].protocol), catalog_.part(leaf).name,
                       name_of(catalog_.switches[leaf].protocol)),
           "use switches of one protocol in a network");
  }
  return require_ports(catalog_, *model, speed,
                       first_by_user(spec_.place, spec_.spine.uplink_speed, spec_.uplink_speed, model),
                       fmt::format("the {} network's links between switches", spec_.name()));
}

Count UpperTierRules::spine_uplinks(Count down) const {
  return uplinks_for(network_.uplink_speed * down, spec_.spine.oversubscription.value_or(Ratio{}),
                     network_.spine_uplink_speed);
}

Count UpperTierRules::down_ports(Count tiers) const {
  const PortPlan down = ports(Tier::spine, network_.uplink_speed);
  const Count reserved = spec_.spine.reserved.value_or(0);
  if (reserved >= down.radix()) {
    refuse(spec_.spine.reserved.place, "port-budget",
           fmt::format("{} reserved ports leave none of a spine's {}", reserved, down.radix()), "reserve fewer");
  }
  if (tiers == 2) return down.radix() - reserved;
  const PortPlan up = ports(Tier::spine, network_.spine_uplink_speed);
  return largest_passing(0, down.radix(),
                         [&](Count links) { return fit_together(down, links + reserved, up, spine_uplinks(links)); });
}

Count UpperTierRules::spines_for(Count leaves, Count up, Count spine_ports) const {
  if (const auto spines = fan(leaves, up, spine_ports, spec_.spine.even.value_or(false))) return *spines;
  refuse(first_by_user(spec_.place, spec_.leaf.up, spec_.spine.even), "odd-uplinks",
         fmt::format("a leaf's {} cannot be shared by an even number of spines", counted(up, "uplink")),
         fmt::format("make leaf.up even, or set networks.{}.spine.even to false", spec_.name()));
}

void UpperTierRules::refuse_size(const LeafTier& leaves, Count most_leaves, Count tiers) const {
  refuse(first_by_user({}, spec_.spine.per_plane), std::string(too_large),
         fmt::format("{} {} network needs {} ports on {} leaves, but {} tiers of {} reach only {} ports on {} leaves",
                     network_.planes.size() > 1 ? "each plane of the" : "the", spec_.name(), grouped(leaves.links),
                     grouped(leaves.leaves), tiers == 2 ? "two" : "three",
                     catalog_.part(*spec_.hardware(Tier::spine).model).name, grouped(most_leaves * leaves.down),
                     grouped(most_leaves)),
         tiers == 3              ? ""
         : spec_.spine.per_plane ? "use more spines, or leave spine.per_plane out"
                                 : fmt::format("set networks.{}.tiers to auto for a third tier", spec_.name()));
}

UpperTiers UpperTierRules::two_tiers(const LeafTier& leaves) const {
  const Count spine_ports = down_ports(2);
  UpperTiers upper{.tiers = 2, .leaves_per_pod = leaves.leaves, .spine_ports = spine_ports};
  if (!spec_.spine.per_plane) {
    if (leaves.leaves > spine_ports) refuse_size(leaves, spine_ports, 2);
    upper.spines_per_pod = spines_for(leaves.leaves, leaves.up, spine_ports);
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

UpperTiers UpperTierRules::three_tiers(const LeafTier& leaves) const {
  const Count spine_ports = down_ports(3);
  const Count most_pods = ports(Tier::superspine, network_.spine_uplink_speed).radix();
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
  const auto pods = [&] { return cuts * ceil_div(leaves.leaves / cuts, per_pod); };
  while (pods() > most_pods) {
    if (2 * per_pod > spine_ports) refuse_size(leaves, most_pods / cuts * cuts * per_pod, 3);
    per_pod *= 2;
  }
  UpperTiers upper{
      .tiers = 3, .pods = pods(), .leaves_per_pod = per_pod, .spine_ports = spine_ports, .superspine_ports = most_pods};
  upper.spines_per_pod = spines_for(per_pod, leaves.up, spine_ports);
  const Count down = per_pod * leaves.up / upper.spines_per_pod;
  const auto superspines_for = [&](Count uplinks) { return fan(upper.pods, uplinks, most_pods, false).value(); };
  const auto weight_of = [&](Count uplinks) { return upper.pods * uplinks + superspines_for(uplinks) * most_pods / 2; };
  upper.spine_up = spine_uplinks(down);
  // Unless it is simply as many up as down, the least count may divide badly: 11 take 11 superspines where 12 take 2.
  const PortPlan down_plan = ports(Tier::spine, network_.uplink_speed);
  const PortPlan up_plan = ports(Tier::spine, network_.spine_uplink_speed);
  const Count most = upper.spine_up == down ? down : upper.spine_up + upper.spine_up / 4 + 1;
  for (Count more = upper.spine_up + 1; more <= most; ++more) {
    if (!fit_together(down_plan, down + spec_.spine.reserved.value_or(0), up_plan, more)) break;
    if (weight_of(more) < weight_of(upper.spine_up)) upper.spine_up = more;
  }
  upper.superspines_per_group = superspines_for(upper.spine_up);
  return upper;
}

UpperTiers UpperTierRules::size(const LeafTier& leaves, Count tiers) const {
  const bool two =
      tiers == 2 || spec_.spine.per_plane ||
      (tiers == automatic && leaves.leaves <= std::min(down_ports(2), spec_.two_tiers_up_to.value_or(leaves.leaves)));
  return two ? two_tiers(leaves) : three_tiers(leaves);
}

std::optional<Count> UpperTierRules::weight(const LeafTier& leaves, Count tiers) const {
  if (leaves.up % spec_.spine.per_plane.value_or(1) != 0) return std::nullopt;
  try {
    const UpperTiers upper = size(leaves, tiers);
    const Count links = leaves.leaves * leaves.up + upper.spines() * upper.spine_up;
    return links + (upper.spines() + upper.superspines()) * ports(Tier::spine, network_.uplink_speed).radix() / 2;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

Count UpperTierRules::ideal_spines(const LeafTier& leaves, const UpperTiers& upper) const {
  return upper.pods * ceil_div(upper.leaves_per_pod * leaves.up, down_ports(upper.tiers));
}

void UpperTierRules::assign_pods(PlaneSize& plane) const {
  const UpperTiers& upper = plane.upper;
  if (upper.tiers < 3) return;
  const bool by_rail = spec_.pod.by == PodCut::rail;
  for (Count leaf = 0; leaf < count_of(plane.leaves); ++leaf) {
    plane.leaves[leaf].pod = by_rail ? leaf / plane.sides / upper.leaves_per_pod * plane.sides + leaf % plane.sides
                                     : leaf / upper.leaves_per_pod;
  }
}

}  // namespace fabricbom::core
