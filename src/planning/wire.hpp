// Stage 3: turns the sizing into devices, cages, ports and links. It fixes each cage's mode.
#pragma once

#include "model/catalog.hpp"
#include "model/fabric.hpp"
#include "model/site.hpp"

namespace fabricbom::core {

Fabric wire_fabric(const Scenario& scenario, const Site& site, const Sizing& sizing, const Catalog& catalog);

}  // namespace fabricbom::core
