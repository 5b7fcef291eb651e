// Sizes the out-of-band network, whose leaves follow the racks: each rack with management ports has its own.
#pragma once

#include <vector>

#include "model/catalog.hpp"
#include "model/site.hpp"
#include "model/sizing.hpp"

namespace fabricbom::core {

/// The network with its speeds set and no switches yet.
NetworkSize empty_management_network(const NetworkSpec& spec, const Catalog& catalog);

/// The management switches that these racks need, in the racks' order.
std::vector<LeafSize> management_leaves(const NetworkSpec& spec, const Sizing& sizing, const Scenario& scenario,
                                        const Site& site, const Catalog& catalog);

/// Sizes the tiers above for `planned` leaves, which is at least as many as the network has.
void size_management_tiers(NetworkSize& network, Count planned, const NetworkSpec& spec, const Catalog& catalog);

/// Puts new leaves under the tiers that the network has.
void set_management_leaves(NetworkSize& network, std::vector<LeafSize> leaves, const NetworkSpec& spec,
                           const Catalog& catalog);

}  // namespace fabricbom::core
