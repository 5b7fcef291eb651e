// base/parallel.hpp for a browser's worker, which has one thread.
#include "base/parallel.hpp"
#include "base/progress_meter.hpp"

namespace fabricbom::core {

Count thread_count() { return 1; }

void in_parallel(Count count, const std::function<void(Count)>& work, Count /*most_threads*/, const Progress& progress,
                 std::string_view task) {
  ProgressMeter meter(progress, task, count);
  for (Count piece = 0; piece < count; ++piece) {
    work(piece);
    meter.add(1);
  }
}

}  // namespace fabricbom::core
