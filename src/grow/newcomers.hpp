// Finds all that needs leaf ports in a network that grows.
#pragma once

#include "grow/leaves.hpp"
#include "grow/target.hpp"

namespace fabricbom::core {

/// Retires the endpoints that the scenario has fewer of.
void retire_endpoints(WorkNetwork& network, const GrowthTarget& target);
/// Those that have no link in this network yet. A model that is built attaches as it does there.
void attach_new_hosts(WorkNetwork& network, LeafGrower& leaves, const GrowthTarget& target);
/// Adds the endpoints that each copy of the network lacks.
void attach_endpoints(WorkNetwork& network, LeafGrower& leaves);
/// Those of the management switches that have none, where this network takes them.
void attach_management_uplinks(WorkNetwork& network, LeafGrower& leaves, const WorkNetwork& management);
/// Adds those that each InfiniBand subnet lacks. The leaves must have their subnets.
void attach_fabric_managers(WorkNetwork& network, LeafGrower& leaves);

}  // namespace fabricbom::core
