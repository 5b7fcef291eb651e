// Stage 2: arithmetic only. How many leaves, spines and pods each network takes, and the racks that they fill.
#pragma once

#include "model/catalog.hpp"
#include "model/site.hpp"
#include "model/sizing.hpp"

namespace fabricbom::core {

Sizing size_networks(const Scenario& scenario, const Site& site, const Catalog& catalog);

}  // namespace fabricbom::core
