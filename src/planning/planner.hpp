// Runs the six stages.
#pragma once

#include "model/plan.hpp"

namespace fabricbom::core {

/// Throws a Failure if the design cannot be built. It does no I/O, and the same request always gives the same plan.
Plan make_plan(Request request);

}  // namespace fabricbom::core
