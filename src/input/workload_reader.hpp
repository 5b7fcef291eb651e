// The key `workload` of a scenario.
#pragma once

#include "input/fields.hpp"
#include "model/catalog.hpp"
#include "model/scenario.hpp"

namespace fabricbom::core {

/// `scenario` has its systems.
WorkloadSpec read_workload(const Node& node, const Scenario& scenario, const Catalog& catalog, Warnings& warnings,
                           Errors& errors);

}  // namespace fabricbom::core
