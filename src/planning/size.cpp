#include "planning/size.hpp"

#include "planning/clos.hpp"
#include "planning/management_size.hpp"
#include "planning/network_racks.hpp"

namespace fabricbom::core {

// Management is a cycle: its own spines need racks, whose management switches may need more spines. So the networks
// are sized for a number of management switches that only grows, until the racks need no more than that.
Sizing size_networks(const Scenario& scenario, const Site& site, const Catalog& catalog) {
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  Sizing sizing;
  std::vector<LeafSize> managed;
  for (Count planned = 0;; planned = count_of(managed)) {
    if (planned == 0 || management->uplink_to) {
      sizing = {};
      for (const NetworkSpec& spec : scenario.networks) {
        sizing.networks.push_back(&spec == management
                                      ? empty_management_network(spec, catalog)
                                      : size_host_network(spec, scenario, site, catalog, planned, sizing.warnings));
      }
    }
    if (management != nullptr) {
      sizing.networks.back().planes[0].leaves = std::move(managed);
      size_management_tiers(sizing.networks.back(), planned, *management, catalog);
    }
    sizing.racks = arrange_racks(sizing.networks, scenario, site, catalog);
    if (management == nullptr) return sizing;
    managed = management_leaves(*management, sizing, scenario, site, catalog);
    if (count_of(managed) <= planned) break;
  }
  set_management_leaves(sizing.networks.back(), std::move(managed), *management, catalog);
  return sizing;
}

}  // namespace fabricbom::core
