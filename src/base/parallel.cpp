#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace fabricbom::core {

void in_parallel(Count count, const std::function<void(Count)>& work, Count most_threads, const Progress& progress,
                 std::string_view task) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<Count> next = 0;
  std::mutex reporting;
  Count done = 0;
  const auto take_turns = [&] {
    for (Count index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        errors[index] = std::current_exception();
        next = count;
      }
      const std::lock_guard lock(reporting);
      if (progress) progress(task, errors[index] ? count : ++done, count);
    }
  };
  std::vector<std::future<void>> helpers;
  while (count_of(helpers) + 1 < std::min({count, most_threads, Count{std::thread::hardware_concurrency()}}))
    helpers.push_back(std::async(take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
  for (const std::exception_ptr& error : errors) {
    if (!error) continue;
    if (progress) progress(task, count, count);
    std::rethrow_exception(error);
  }
}

}  // namespace fabricbom::core
