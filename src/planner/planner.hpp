// From a request to a plan: generates a design, or takes the one that is given, and runs the stages on it.
#pragma once

#include <algorithm>
#include "base/progress.hpp"
#include "plan/stages.hpp"

namespace fabricbom::core {

/// Throws a Failure if the design cannot be built. It does no I/O, and the same request always gives the same plan.
Plan make_plan(Request request, const Progress& progress = {});

/// The stages alone, for a plan that is only tried or compared: no largest size, no warnings, and plainer refusals.
Plan draft_plan(Request request);
/// The same for a design that may well not fit.
inline Expected<Plan> try_plan(Request request) {
  return attempt([&] { return draft_plan(std::move(request)); });
}

/// Gives a plan that has only its catalog and scenario the generator's arithmetic: its site and its sizing.
void size_plan(Plan& plan);

/// How many plans of this size may be made at one time: each thread holds a whole one, of about 1.5 kB a GPU.
constexpr Count plans_at_once(Count gpus) { return std::max<Count>(1, 1'200'000 / gpus); }

/// The same request with so many systems in all, shared among its entries as they are now, and built at once.
Request resized(Request request, Count systems);

}  // namespace fabricbom::core
