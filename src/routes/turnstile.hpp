// Bounds how many plans are made at one time, as each may take gigabytes.
#pragma once

#include <condition_variable>
#include <mutex>
#include "base/units.hpp"

namespace fabricbom::core {

class Turnstile {
 public:
  Turnstile(Count most_inside, Count most_waiting) : most_inside_(most_inside), most_waiting_(most_waiting) {}

  /// Waits for a turn, in the order of arrival, and runs `work`. Returns false at once if the queue is full.
  template <class Work>
  bool pass(const Work& work) {
    std::unique_lock lock(mutex_);
    if (arrived_ - left_ >= most_inside_ + most_waiting_) return false;
    const Count ticket = arrived_++;
    turn_.wait(lock, [&] { return ticket < left_ + most_inside_; });
    lock.unlock();
    const Leaving leaving{*this};
    work();
    return true;
  }

 private:
  struct Leaving {
    Turnstile& gate;
    ~Leaving() {
      const std::lock_guard lock(gate.mutex_);
      ++gate.left_;
      gate.turn_.notify_all();
    }
  };

  Count most_inside_;
  Count most_waiting_;
  std::mutex mutex_;
  std::condition_variable turn_;
  Count arrived_ = 0;
  Count left_ = 0;
};

}  // namespace fabricbom::core
