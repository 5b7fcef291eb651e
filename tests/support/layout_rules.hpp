// What an architect checks at a design review, the slow and obvious way, with none of the planner's code.
#pragma once

#include <string>

#include "design/plan.hpp"

namespace fabricbom::core {

/// The first of these that does not hold, on any network; empty if all do. Racks, leaves and pods are whole. No room or
/// feed cuts off GPUs outside itself, in the finished site or in any phase. No rack comes before its hall, and none has
/// more links leaving it than the floor allows.
std::string first_layout_fault(const Plan& plan);

}  // namespace fabricbom::core
