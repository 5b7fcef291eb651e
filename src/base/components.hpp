// Sorts the edges of a graph into its connected components.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/buckets.hpp"

namespace fabricbom::core {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

/// The indexes of each component's edges. Components are in the order of their first edges.
Buckets<std::uint32_t> edge_components(std::size_t vertices, const std::vector<Edge>& edges);

}  // namespace fabricbom::core
