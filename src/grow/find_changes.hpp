// Tells what is existing, new and moved in a revision of a plan.
#pragma once

#include "design/changes.hpp"

namespace fabricbom::core {

/// Things are known by their names, and a link by its ports.
Changes find_changes(const Plan& before, const Plan& after);

}  // namespace fabricbom::core
