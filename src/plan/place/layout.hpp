// Where each rack stands.
#pragma once

#include "design/design.hpp"
#include "design/floor.hpp"

namespace fabricbom::core {

/// Racks follow one path that winds through the rows of each hall and on into the next hall, so that racks which are
/// neighbors in the sizing are neighbors on the floor. Core rooms adjoin the middle of their building's long sides.
/// Buildings stand in a grid, or where the scenario says. On the user's own floor, each rack stands in its slot.
IdVector<RackId, Position> lay_out(const FloorSpec& spec, const Design& design);

}  // namespace fabricbom::core
