// Runs the stages.
#pragma once

#include "model/plan.hpp"

namespace fabricbom::core {

/// Throws a Failure if the design cannot be built. It does no I/O, and the same request always gives the same plan.
Plan make_plan(Request request);

/// The stages alone, for a plan that is only tried or compared: no largest size, no warnings, and plainer refusals.
Plan draft_plan(Request request);

}  // namespace fabricbom::core
