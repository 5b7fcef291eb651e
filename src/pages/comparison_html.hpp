// Several plans side by side.
#pragma once

#include <vector>
#include "analysis/comparison.hpp"
#include "pages/html.hpp"

namespace fabricbom::core {

std::vector<View> comparison_views(const Comparison& comparison);

}  // namespace fabricbom::core
