// Cables each device's management ports to a management switch in its own rack.
#pragma once

#include "planning/devices.hpp"
#include "planning/fabric_builder.hpp"

namespace fabricbom::core {

/// Warns of every management port that is left without a cable.
void wire_management_ports(FabricBuilder& builder, const NetworkSpec& spec, const NetworkSize& network,
                           const PlaneDevices& switches, const Sizing& sizing, const Catalog& catalog);

}  // namespace fabricbom::core
