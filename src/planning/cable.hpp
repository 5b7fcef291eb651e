// Stage 5: a module for every cage and a stock-length cable for every run.
#pragma once

#include "model/cabling.hpp"
#include "model/catalog.hpp"
#include "model/floor.hpp"

namespace fabricbom::core {

/// Picks for each bundle the cheapest media that fit it. Bundles that are alike are solved once.
/// Links that nothing can carry are refused, once for each segment.
Cabling choose_media(const Fabric& fabric, const Floor& floor, const Catalog& catalog);

}  // namespace fabricbom::core
