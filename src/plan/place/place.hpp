// Stage 4: where each rack stands, and the routed length of every link.
#pragma once

#include "catalog/catalog.hpp"
#include "design/design.hpp"
#include "design/floor.hpp"

namespace fabricbom::core {

Floor place_racks(const FloorSpec& spec, const Design& design, const Catalog& catalog);

/// The run with slack that a direct cable would have, on the generated routes.
Length run_between(const Device& a, const Device& b, const FloorSpec& spec, const Design& design, const Floor& floor);

}  // namespace fabricbom::core
