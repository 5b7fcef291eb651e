// /api/prices: what price lists change in a plan's order, and which of their rows it does not use.
#pragma once

#include "routes/api_json.hpp"

namespace fabricbom::core {

Json price_effects(const Submission& design, const Designs& designs);

}  // namespace fabricbom::core
