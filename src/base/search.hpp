#pragma once

#include "base/units.hpp"

namespace fabricbom::core {

/// The largest number in (`low`, `high`] that passes `test`, or `low`. Below one that passes, all must pass.
/// With a `tolerance`, the answer still passes but may be short by that share, which saves tests.
template <class Test>
Count largest_passing(Count low, Count high, const Test& test, Share tolerance = {}) {
  while (high - low > low * tolerance.raw / percent(100).raw) {
    const Count middle = high - (high - low) / 2;
    if (test(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

}  // namespace fabricbom::core
