// Sizes a network that hosts attach to: the leaf's split, who sits on which leaf, and the tiers above.
#pragma once

#include "model/catalog.hpp"
#include "model/site.hpp"
#include "model/sizing.hpp"

namespace fabricbom::core {

/// `managed_leaves` is the number of management switches, whose uplinks this network may have to take.
NetworkSize size_host_network(const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                              const Catalog& catalog, Count managed_leaves, Warnings& warnings);

}  // namespace fabricbom::core
