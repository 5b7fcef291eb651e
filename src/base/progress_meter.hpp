// Counts what is done of one task, on any thread, and tells a Progress.
#pragma once

#include <mutex>
#include "base/progress.hpp"

namespace fabricbom::core {

/// A task that ends early, as by an error, is reported as done, so that its line leaves the screen.
class ProgressMeter {
 public:
  ProgressMeter(Progress progress, std::string_view task, Count all)
      : progress_(std::move(progress)), task_(task), all_(all) {}
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter() {
    if (done_ < all_) add(all_ - done_);
  }

  void add(Count done) {
    if (!progress_) return;
    const std::lock_guard lock(mutex_);
    progress_(task_, done_ += done, all_);
  }

 private:
  Progress progress_;
  std::string_view task_;
  Count all_;
  Count done_ = 0;
  std::mutex mutex_;
};

}  // namespace fabricbom::core
