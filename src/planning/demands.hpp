// Lists all that needs leaf ports in one plane.
#pragma once

#include <vector>

#include "model/catalog.hpp"
#include "model/site.hpp"
#include "model/sizing.hpp"

namespace fabricbom::core {

/// The speed and number of a management switch's uplinks, where the scenario gives none.
constexpr Speed default_management_uplink_speed = gbps(100);
constexpr Count default_management_uplinks = 2;

constexpr Count links_per_fabric_manager = 2;

/// How many endpoints of this kind there are. Each has `endpoint_links` links.
Count endpoint_count(const EndpointSpec& endpoint, const NetworkSize& network, Count gpus);
Count endpoint_links(const EndpointSpec& endpoint, const NetworkSize& network);

/// Hosts first, in the site's order. A demand's `links` are those of one rail.
std::vector<Demand> list_demands(const NetworkSpec& spec, const NetworkSize& network, Count plane,
                                 const Scenario& scenario, const Site& site, const Catalog& catalog,
                                 Count managed_leaves);

}  // namespace fabricbom::core
