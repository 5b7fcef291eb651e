// Cables each device's management ports to a management switch in its own rack.
#pragma once

#include "generate/wire/devices.hpp"
#include "generate/wire/fabric_builder.hpp"
#include "generate/wire/leaf_wiring.hpp"

namespace fabricbom::core {

void wire_management_ports(FabricBuilder& builder, const NetworkSpec& spec, const std::vector<PieceDevices>& switches,
                           const std::vector<Guest>& guests, const Sizing& sizing, const Catalog& catalog);

}  // namespace fabricbom::core
