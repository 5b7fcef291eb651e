// Sizes a network that hosts attach to: all its pieces, and on InfiniBand their subnets.
#pragma once

#include "catalog/catalog.hpp"
#include "design/site.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// Only `whole` keeps racks whole and pods within halls, and searches for the cheapest split. `outline` stops where the
/// tiers are seen to have enough ports, before the leaves are listed, and is for guessing. On InfiniBand it means
/// `leaves`, as addresses are counted from those.
enum class SizeDetail { whole, leaves, outline };

/// `managed` has the management switches, whose uplinks this network may have to take.
NetworkSize size_host_network(const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                              const Catalog& catalog, const ManagedSwitches& managed, Warnings& warnings,
                              SizeDetail detail = SizeDetail::whole);

/// Whether the network fits, and its size if it does, without management switches and warnings.
inline Expected<NetworkSize> try_sizing(const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                                        const Catalog& catalog, SizeDetail detail = SizeDetail::whole) {
  Warnings ignored;
  return attempt([&] { return size_host_network(spec, scenario, site, catalog, {}, ignored, detail); });
}

}  // namespace fabricbom::core
