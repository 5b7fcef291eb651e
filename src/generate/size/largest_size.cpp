#include "generate/size/largest_size.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/search.hpp"
#include "generate/size/site.hpp"
#include "generate/size/size.hpp"

namespace fabricbom::core {

bool can_size(const Scenario& scenario, const Site& site, const Catalog& catalog, Share least_managed) {
  return attempt([&] { size_networks(scenario, site, catalog, least_managed); }).has_value();
}

std::optional<NetworkKind> blocking_network(const Scenario& scenario, const Site& site, const Catalog& catalog,
                                            SizeDetail detail) {
  for (const NetworkSpec& spec : scenario.networks) {
    if (has_adapters(spec.kind) && !try_sizing(spec, scenario, site, catalog, detail)) return spec.kind;
  }
  return std::nullopt;
}

SizeLimit largest_between(Count low, Count high, const Scenario& scenario, const Site& site, const Catalog& catalog,
                          Share ample_managed) {
  const auto of = [&](Count systems) { return resized(site, systems, scenario, catalog); };
  const auto blocked_at = [&](Count n) { return blocking_network(scenario, of(n), catalog); };
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  // With management switches to spare, the racks are packed once, and not again for each spine that those add.
  const auto fits = [&](Count n) {
    const Site large = of(n);
    return (ample_managed > Share{} && can_size(scenario, large, catalog, ample_managed)) ||
           can_size(scenario, large, catalog);
  };
  Count systems = largest_passing(
      low, high, [&](Count n) { return !blocking_network(scenario, of(n), catalog, SizeDetail::outline); });
  bool has_ports = true;
  bool is_managed = true;
  std::optional<NetworkKind> limit;
  const auto check = [&] {
    const auto check_itself = [&] {
      is_managed = management == nullptr || systems == low || fits(systems);
      // What was sized whole has its ports.
      has_ports = systems == low || (management != nullptr && is_managed) || !blocked_at(systems);
    };
    side_by_side({check_itself, [&] { limit = systems < high ? blocked_at(systems + 1) : std::nullopt; }});
  };
  check();
  // That guess is nearly always right.
  if (!has_ports || (systems < high && !limit)) {
    systems = largest_passing(low, high, [&](Count n) { return !blocked_at(n); });
    check();
  }
  if (management != nullptr && !is_managed) {
    // Each try packs every rack of a very large site, and how racks fill blurs the limit anyway.
    systems = largest_passing(low, systems - 1, fits, percent(1));
    limit = management->uplink_to.value_or(NetworkKind::management);
  }
  if (systems == 0) return {};
  const Site largest = of(systems);
  return {largest.gpus, largest.racks, limit};
}

SizeLimit find_size_limit(const Scenario& scenario, const Site& site, const Sizing& sizing, const Catalog& catalog) {
  Count managed = 0;
  if (scenario.network(NetworkKind::management) != nullptr) {
    for (const Piece& piece : sizing.network(NetworkKind::management).pieces) managed += count_of(piece.leaves);
  }
  SizeLimit size_limit = largest_between(site.systems(), site.systems() * limits::gpus / site.gpus, scenario, site,
                                         catalog, percent(115) * managed / site.racks);
  std::vector<const NetworkSize*> growing;  // the compute networks that could take another tier
  for (const NetworkSize& network : sizing.networks) {
    if (is_compute(network.kind) && network.tiers() < 3) growing.push_back(&network);
  }
  if (growing.empty()) return size_limit;
  const Count most = site.systems() * size_limit.gpus / site.gpus;
  const auto keeps_tiers = [&](Count n, SizeDetail detail) {
    Expected<Site> larger = attempt([&] { return resized(site, n, scenario, catalog); });
    if (!larger) return false;
    if (detail == SizeDetail::whole) *larger = with_halls_of_whole_pods(std::move(*larger), scenario, catalog);
    return std::ranges::all_of(growing, [&](const NetworkSize* now) {
      const Expected<NetworkSize> network =
          try_sizing(*scenario.network(now->kind), scenario, *larger, catalog, detail);
      return network && network->tiers() <= now->tiers();
    });
  };
  // Full leaves go furthest, and are quick to try.
  const Count bound =
      largest_passing(site.systems(), most, [&](Count n) { return keeps_tiers(n, SizeDetail::outline); });
  const Count systems =
      largest_passing(site.systems(), bound, [&](Count n) { return keeps_tiers(n, SizeDetail::whole); });
  if (systems < most) size_limit.gpus_before_next_tier = resized(site, systems, scenario, catalog).gpus;
  return size_limit;
}

}  // namespace fabricbom::core
