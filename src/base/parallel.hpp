// Independent pieces of work, shared among the cores.
#pragma once

#include <functional>
#include <string_view>

#include "base/progress.hpp"

namespace fabricbom::core {

/// Calls `work` with each number below `count`, and throws what the lowest of them threw. `most_threads` is for work
/// that takes much memory. `progress` is called by one thread at a time.
void in_parallel(Count count, const std::function<void(Count)>& work, Count most_threads, const Progress& progress = {},
                 std::string_view task = {});

}  // namespace fabricbom::core
