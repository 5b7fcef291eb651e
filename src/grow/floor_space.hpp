// Finds places for new racks on a floor whose built racks stay where they are.
#pragma once

#include "grow/worksite.hpp"

namespace fabricbom::core {

/// New racks take the places of retired ones, then fill up their room's last row, and then make new rows beside its
/// built ones. A new room, or one that others have closed in, gets the free ground nearest to the middle of its
/// building. Each rack-scale system also gets its coolant unit.
void place_new_racks(Worksite& site);

}  // namespace fabricbom::core
