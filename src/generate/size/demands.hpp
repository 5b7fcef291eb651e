// Lists all that needs leaf ports in one plane.
#pragma once

#include <vector>

#include "catalog/catalog.hpp"
#include "design/fabric_kinds.hpp"
#include "design/site.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// The speed and number of a management switch's uplinks, where the scenario gives none.
constexpr Speed default_management_uplink_speed = gbps(100);
constexpr Count default_management_uplinks = 2;

/// The management switches of a hall or a building, or of a core room, which counts with the last system rack of its
/// building.
struct ManagedZone {
  Zone racks;
  std::optional<Count> core_room;
  Count switches = 0;
};

/// How many management switches the networks are sized for, in zones of which every network's are made up.
using ManagedSwitches = std::vector<ManagedZone>;

Count managed_in(const ManagedSwitches& managed, const Zone& zone);

/// How many endpoints of this kind there are. Each has `endpoint_links` links.
Count endpoint_count(const EndpointSpec& endpoint, const NetworkSize& network, const Site& site);
Count endpoint_links(const EndpointSpec& endpoint, const NetworkSize& network);
/// How many of an endpoint's management ports get a cable to the rack of one of its leaves: none without a management
/// network, beyond its cords, or if it stands in a rack of ours.
Count cabled_management_ports(const EndpointSpec& endpoint, const Scenario& scenario, const Catalog& catalog);

/// By section; in each, hosts first and endpoints with leaves of their own last, in the site's order. A demand's
/// `links` are those of one rail.
std::vector<Demand> list_demands(const NetworkSpec& spec, const NetworkSize& network, Count plane, const Zone& zone,
                                 const Scenario& scenario, const Site& site, const Catalog& catalog,
                                 const ManagedSwitches& managed);

/// "1,389 hosts", "12 storage endpoints"
std::string nodes_text(const Demand& demand, const NetworkSpec& spec);

}  // namespace fabricbom::core
