// Independent pieces of work, shared among the cores. All the planner's threads start here.
#pragma once

#include <functional>
#include <limits>
#include <string_view>
#include <vector>

#include "base/progress.hpp"

namespace fabricbom::core {

/// The environment's FABRICBOM_THREADS, or else the cores that the process may use.
Count thread_count();

/// Calls `work` with each number below `count`, and throws what the lowest of them threw. `most_threads` is for work
/// that takes much memory. `progress` is called by one thread at a time.
/// Calls may nest: the inner ones share the threads of the outermost, of which there are at most `thread_count()`.
void in_parallel(Count count, const std::function<void(Count)>& work,
                 Count most_threads = std::numeric_limits<Count>::max(), const Progress& progress = {},
                 std::string_view task = {});

/// The steps are started in their order, so the longest should come first.
void side_by_side(const std::vector<std::function<void()>>& steps, const Progress& progress = {},
                  std::string_view task = {});

/// As `in_parallel`, but what `work` returns is then called for one number after another, in their order.
void in_parallel_then_in_order(Count count, const std::function<std::function<void()>(Count)>& work);

/// Rows of a long table that one thread works on. They are cut alike whatever the number of threads.
struct Chunk {
  static constexpr std::size_t rows = 32'768;
  static constexpr std::size_t count_for(std::size_t size) { return (size + rows - 1) / rows; }

  std::size_t number = 0;
  std::uint32_t first = 0;
  std::uint32_t last = 0;  ///< one past it
};
void in_chunks(std::size_t size, const std::function<void(Chunk)>& work);

}  // namespace fabricbom::core
