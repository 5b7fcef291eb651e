// The job of `demand`, for the command line and the planner's page.
#pragma once

#include "input/open_scenario.hpp"
#include "quotes/demand.hpp"

namespace fabricbom::core {

/// `known` are the keys that close questions, as `--set` takes them. The range is valid only while it is being taken.
void demand_job(const OpenScenario& scenario, const std::vector<std::string>& known, const Progress& progress,
                const std::function<void(const DemandRange&)>& take);

}  // namespace fabricbom::core
