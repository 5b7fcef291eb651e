// links.csv: the port-level graph, a row for each link.
#pragma once

#include "base/table.hpp"
#include "model/plan.hpp"

namespace fabricbom::core {

Table links_table(const Plan& plan);

}  // namespace fabricbom::core
