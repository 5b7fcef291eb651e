#include "base/components.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <limits>

namespace fabricbom::core {

Buckets<std::uint32_t> edge_components(std::size_t vertices, const std::vector<Edge>& edges) {
  std::vector<std::uint8_t> ranks(vertices);
  std::vector<std::uint32_t> parents(vertices);
  std::iota(parents.begin(), parents.end(), 0U);
  boost::disjoint_sets<std::uint8_t*, std::uint32_t*> sets(ranks.data(), parents.data());
  for (const auto& [a, b] : edges) sets.union_set(a, b);

  constexpr std::uint32_t unseen = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> component_of_root(vertices, unseen);
  std::uint32_t components = 0;
  for (const Edge& edge : edges) {
    std::uint32_t& component = component_of_root[sets.find_set(edge.first)];
    if (component == unseen) component = components++;
  }
  return {components, [&](const auto& put) {
            for (std::uint32_t edge = 0; edge < edges.size(); ++edge)
              put(component_of_root[sets.find_set(edges[edge].first)], edge);
          }};
}

}  // namespace fabricbom::core
