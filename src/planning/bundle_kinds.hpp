// Sorts the bundles into kinds that take the same media, so that each kind is solved once.
#pragma once

#include <vector>
#include "planning/bundle.hpp"

namespace fabricbom::core {

struct BundleKinds {
  struct Kind {
    std::uint32_t first = 0;  ///< of its bundles
    Count bundles = 0;
  };
  std::vector<Kind> kinds;  ///< in the order of their first bundles
  LongVector<std::uint32_t> of_bundle;
};

BundleKinds sort_bundles(const Buckets<std::uint32_t>& bundles, const BundleReader& reader);

}  // namespace fabricbom::core
