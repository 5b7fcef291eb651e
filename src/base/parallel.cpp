#include "base/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <future>
#include <mutex>
#include <utility>

namespace fabricbom::core {

void side_by_side(const std::vector<std::function<void()>>& steps, const Progress& progress, std::string_view task) {
  if (progress) progress(task, 0, count_of(steps));
  in_parallel(
      count_of(steps), [&steps](Count step) { steps[step](); }, count_of(steps), progress, task);
}

void in_parallel_then_in_order(Count count, const std::function<std::function<void()>(Count)>& work) {
  std::mutex mutex;
  std::condition_variable has_moved;
  Count turn = 0;
  bool failed = false;
  in_parallel(count, [&](Count piece) {
    std::packaged_task<std::function<void()>(Count)> start(work);
    start(piece);
    std::unique_lock lock(mutex);
    has_moved.wait(lock, [&] { return turn == piece; });
    ++turn;
    has_moved.notify_all();
    // It stays set if either half throws.
    if (std::exchange(failed, true)) return;
    start.get_future().get()();
    failed = false;
  });
}

void in_chunks(std::size_t size, const std::function<void(Chunk)>& work) {
  in_parallel(static_cast<Count>(Chunk::count_for(size)), [&](std::size_t number) {
    const std::size_t first = number * Chunk::rows;
    work({number, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(std::min(size, first + Chunk::rows))});
  });
}

}  // namespace fabricbom::core
