// Grows the management network with the devices that it manages.
#pragma once

#include "grow/work_network.hpp"

namespace fabricbom::core {

/// Cables each management port that lacks it to a management switch in its rack, and adds those switches as needed.
void attach_management_ports(WorkNetwork& network);
/// Asks for the uplinks of the new management switches.
void want_management_uplinks(WorkNetwork& network);
/// Once all racks have their places: a management switch's own port goes to the nearest other one in its room.
void attach_own_ports(WorkNetwork& network);

}  // namespace fabricbom::core
