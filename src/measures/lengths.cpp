#include "measures/lengths.hpp"

#include <algorithm>

namespace fabricbom::core {
namespace {

void add_runs(TierLengths& tier, IdRange<LinkId> links, const Plan& plan) {
  for (const LinkId id : links) {
    const Length run = run_of(id, plan.floor, plan.cabling);
    ++tier.links[std::ranges::count_if(length_bins, [run](Length bin) { return bin < run; })];
    tier.shortest = std::min(tier.shortest, run);
    tier.longest = std::max(tier.longest, run);
  }
}

}  // namespace

std::vector<TierLengths> sum_lengths(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::vector<TierLengths> tiers;
  IdVector<SegmentId, std::optional<std::size_t>> tier_of(fabric.segments.size());
  for (const Route& route : plan.floor.routes) {
    const SegmentId segment_id = route.segment;
    const IdRange<LinkId> links = route.links;
    std::optional<std::size_t>& index = tier_of[segment_id];
    if (!index) {
      const Segment& segment = fabric.segments[segment_id];
      const std::string name =
          fabric.kind_of(fabric.links[links.first].a).form == plan.catalog->management_socket ? "ports" : segment.name;
      auto tier = std::ranges::find_if(
          tiers, [&](const TierLengths& known) { return known.network == segment.network && known.segment == name; });
      if (tier == tiers.end())
        tier = tiers.insert(
            tier,
            {.network = segment.network, .segment = name, .shortest = run_of(links.first, plan.floor, plan.cabling)});
      const std::optional<Margin>& margin = plan.cabling.margins[segment_id];
      if (margin && (!tier->margin || margin->spare() < tier->margin->spare())) tier->margin = margin;
      index = tier - tiers.begin();
    }
    add_runs(tiers[*index], links, plan);
  }
  std::ranges::stable_sort(tiers, {}, &TierLengths::network);
  return tiers;
}

}  // namespace fabricbom::core
