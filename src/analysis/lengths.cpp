#include "analysis/lengths.hpp"

#include <algorithm>

namespace fabricbom::core {

std::vector<TierLengths> sum_lengths(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::vector<TierLengths> tiers;
  IdVector<SegmentId, std::optional<std::size_t>> tier_of(fabric.segments.size());
  std::size_t bin = 0;
  for (const LinkId id : fabric.links.ids()) {
    const SegmentId segment_id = fabric.links[id].segment;
    const Length run = run_of(id, plan.floor, plan.cabling);
    std::optional<std::size_t>& index = tier_of[segment_id];
    if (!index) {
      const Segment& segment = fabric.segments[segment_id];
      const std::string name =
          fabric.kind_of(fabric.links[id].a).form == plan.catalog->management_socket ? "ports" : segment.name;
      auto tier = std::ranges::find_if(
          tiers, [&](const TierLengths& known) { return known.network == segment.network && known.segment == name; });
      if (tier == tiers.end())
        tier = tiers.insert(tier, {.network = segment.network, .segment = name, .shortest = run});
      const std::optional<Margin>& margin = plan.cabling.margins[segment_id];
      if (margin && (!tier->margin || margin->spare() < tier->margin->spare())) tier->margin = margin;
      index = tier - tiers.begin();
    }
    TierLengths& tier = tiers[*index];
    // Neighbors are mostly about as long.
    if ((bin > 0 && run <= length_bins[bin - 1]) || (bin < length_bins.size() && run > length_bins[bin]))
      bin = std::ranges::lower_bound(length_bins, run) - length_bins.begin();
    ++tier.links[bin];
    tier.shortest = std::min(tier.shortest, run);
    tier.longest = std::max(tier.longest, run);
  }
  std::ranges::stable_sort(tiers, {}, &TierLengths::network);
  return tiers;
}

}  // namespace fabricbom::core
