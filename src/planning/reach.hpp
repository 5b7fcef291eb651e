// How large a site the same settings can be sized for.
#pragma once

#include "model/plan.hpp"

namespace fabricbom::core {

/// `sizing` is that of `site`. The answer rests on ports alone; it does not ask whether every cable would reach.
Reach find_reach(const Scenario& scenario, const Site& site, const Sizing& sizing, const Catalog& catalog);

/// `site` was refused as too large: says so in GPUs, and adds the sizes and settings that would work.
[[noreturn]] void refuse_too_large(Diagnostic refusal, const Scenario& scenario, const Site& site,
                                   const Catalog& catalog);

}  // namespace fabricbom::core
