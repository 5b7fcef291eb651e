// What an outage takes down, for the planner.
#pragma once

#include "analysis/outage.hpp"
#include "pages/html.hpp"

namespace fabricbom::core {

Html outage_html(const OutageReport& outage);

}  // namespace fabricbom::core
