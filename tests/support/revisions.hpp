// Grows plans, and checks a revision the slow and obvious way, by the names in its tables.
#pragma once

#include <string>

#include "design/changes.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

/// The scenario, planned with `built` as its baseline.
Plan grown(const BuiltPlan& built, const std::string& yaml, const Sets& sets = {});

/// The links of a network that are in both plans, by their lower ports, and have another upper port.
Count links_with_other_ends(const Plan& before, const Plan& after, NetworkKind network = NetworkKind::compute);

/// The first thing that `after` disturbs and may not, or that its states, its order or its steps get wrong; empty if
/// there is none. The steps are carried out one by one on a list of the links.
std::string first_broken_promise(const BuiltPlan& before, const Plan& after);

}  // namespace fabricbom::core
