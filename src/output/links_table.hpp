// links.csv: the port-level graph, a row for each link.
#pragma once

#include "model/plan.hpp"
#include "output/long_table.hpp"

namespace fabricbom::core {

LongTable links_table(const Plan& plan);

}  // namespace fabricbom::core
