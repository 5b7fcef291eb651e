// Decides which switches stand together, and beside which system racks.
#pragma once

#include "generate/size/rack_packer.hpp"

namespace fabricbom::core {

/// Packs all servers and switches of a network but those that stand in the racks they serve: top-of-rack and management
/// leaves. Planes never share a rack, nor do the two sides of a network that is there for redundancy. A pod's leaves
/// and spines share racks amid its hosts, so that many links between them can be copper.
void pack_network(NetworkSize& network, const Scenario& scenario, const Site& site, RackPacker& packer);

/// Whether some network's leaves stand by row. A row is then `racks_per_row` system racks, and its network racks
/// besides.
bool has_row_leaves(const Scenario& scenario);
/// The system racks of the row that holds this one, in that case.
Zone row_of(Count rack, const FloorSpec& floor, const Site& site);

}  // namespace fabricbom::core
