// Stage 4: where each rack stands, and the routed length of every link.
#pragma once

#include "model/floor.hpp"

namespace fabricbom::core {

/// Racks follow one path that winds through the rows of each hall and on into the next hall, so that racks which are
/// neighbors in the sizing are neighbors on the floor. The core room adjoins the middle of the site's long side.
Floor place_racks(const FloorSpec& spec, const Sizing& sizing, const Fabric& fabric);

}  // namespace fabricbom::core
