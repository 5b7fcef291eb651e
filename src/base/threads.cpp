// The part of base/parallel.hpp that starts threads. web/threads.cpp stands in its place in a browser.
#include "base/parallel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <charconv>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/platform.hpp"
#include "base/progress_meter.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

/// The queue that this thread serves; null outside any job. Asio's idle threads sleep, where oneTBB's would spin for a
/// fifth of a plan's CPU time.
thread_local boost::asio::io_context* shared_queue = nullptr;

/// Numbered pieces of work, which any threads take in their order. It keeps the error of the lowest piece, which is the
/// same on every run.
class Job {
 public:
  Job(Count count, std::function<void(Count)> work) : count_(count), work_(std::move(work)) {}

  void take_pieces() {
    std::unique_lock lock(mutex_);
    while (next_ < count_) {
      const Count piece = next_++;
      ++running_;
      lock.unlock();
      std::exception_ptr error;
      try {
        work_(piece);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      if (error && piece < count_) std::tie(count_, error_) = std::pair(piece, std::move(error));
      --running_;
    }
    is_idle_.notify_all();
  }

  /// After `take_pieces`, it waits for those that other threads took.
  void finish() {
    std::unique_lock lock(mutex_);
    is_idle_.wait(lock, [this] { return running_ == 0; });
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  }

 private:
  Count count_;  ///< cut down to the lowest piece that failed
  std::function<void(Count)> work_;
  std::mutex mutex_;
  std::condition_variable is_idle_;
  Count next_ = 0;
  Count running_ = 0;
  std::exception_ptr error_;
};

/// Runs the queue on this thread and on further ones, until it is empty and all are idle.
void run_queue(boost::asio::io_context& queue, Count threads) {
  const auto serve = [&queue] {
    shared_queue = &queue;
    queue.run();
    shared_queue = nullptr;
  };
  std::vector<std::jthread> others;
  try {
    while (count_of(others) + 1 < threads) others.emplace_back(serve);
  } catch (const std::system_error&) {
    return serve();  // the system has no more threads, and fewer do as well
  }
  serve();
}

}  // namespace

Count thread_count() {
  constexpr Count most = 1'024;
  const char* setting = std::getenv("FABRICBOM_THREADS");
  const std::string_view text = trimmed(setting != nullptr ? setting : "");
  if (text.empty()) return usable_cores();
  Count threads = 0;
  if (std::from_chars(text.begin(), text.end(), threads).ptr != text.end() || threads < 1 || threads > most) {
    reject({}, "usage", fmt::format("FABRICBOM_THREADS is not a whole number from 1 to {}", grouped(most)),
           "set it to one, or unset it to use all cores");
  }
  return threads;
}

void in_parallel(Count count, const std::function<void(Count)>& work, Count most_threads, const Progress& progress,
                 std::string_view task) {
  ProgressMeter meter(progress, task, count);
  // A helper may get its turn only after the job has ended, so it shares in owning it.
  const auto job = std::make_shared<Job>(count, [&](Count piece) {
    work(piece);
    meter.add(1);
  });
  const Count threads = thread_count();
  const Count helpers = std::min({count, most_threads, threads}) - 1;
  const auto offer = [&job](boost::asio::io_context& queue, Count times) {
    while (times-- > 0) boost::asio::post(queue, [job] { job->take_pieces(); });
  };
  if (shared_queue == nullptr && helpers > 0) {
    boost::asio::io_context queue;
    offer(queue, helpers + 1);
    run_queue(queue, threads);
  } else {
    if (helpers > 0) offer(*shared_queue, helpers);
    job->take_pieces();
  }
  job->finish();
}

}  // namespace fabricbom::core
