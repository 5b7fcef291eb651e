#include "base/parallel.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <charconv>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/progress_meter.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

class Team;

/// One call of `in_parallel`. Its team's mutex guards what changes.
struct Job {
  Team* team = nullptr;
  const Job* parent = nullptr;
  const std::function<void(Count)>* work = nullptr;
  Count count = 0;
  Count most_threads = 1;
  Count next = 0;
  Count running = 0;
  Count first_failed = std::numeric_limits<Count>::max();
  std::exception_ptr error;

  [[nodiscard]] bool has_work() const { return next < count && running < most_threads; }
  [[nodiscard]] bool is_done() const { return next == count && running == 0; }
  [[nodiscard]] bool is_part_of(const Job* whole) const {
    return this == whole || (parent != nullptr && parent->is_part_of(whole));
  }
};

thread_local const Job* current_job = nullptr;

/// The threads of one outermost call. They are started as work comes up, and end with it.
class Team {
 public:
  explicit Team(Count threads) : threads_(threads) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() {
    {
      const std::lock_guard lock(mutex_);
      dismissed_ = true;
    }
    changed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(Job& job) {
    std::unique_lock lock(mutex_);
    hire(std::min(job.count, job.most_threads) - 1 - idle_);
    open_.push_back(&job);
    changed_.notify_all();
    while (!job.is_done()) take_turn(lock, job.has_work() ? &job : newest_work(&job));
    std::erase(open_, &job);
  }

 private:
  void hire(Count wanted) {
    try {
      for (; wanted > 0 && count_of(helpers_) + 1 < threads_; --wanted) {
        helpers_.emplace_back([this] {
          std::unique_lock lock(mutex_);
          while (!dismissed_) take_turn(lock, newest_work(nullptr));
        });
      }
    } catch (const std::system_error&) {
      threads_ = count_of(helpers_) + 1;  // the system allows no more, and those that there are can do it all
    }
  }

  /// Some thread waits for an inner job, so those come first. One that waits helps only `within` its own job: other
  /// work could hold it up for long.
  [[nodiscard]] Job* newest_work(const Job* within) const {
    const auto found = std::find_if(open_.rbegin(), open_.rend(), [within](const Job* job) {
      return job->has_work() && (within == nullptr || job->is_part_of(within));
    });
    return found == open_.rend() ? nullptr : *found;
  }

  /// Does the job's next piece; with no job, sleeps until something changes.
  void take_turn(std::unique_lock<std::mutex>& lock, Job* job) {
    if (job == nullptr) {
      ++idle_;
      changed_.wait(lock);
      --idle_;
      return;
    }
    const Count index = job->next++;
    ++job->running;
    lock.unlock();
    std::exception_ptr error;
    const Job* outer = std::exchange(current_job, job);
    try {
      (*job->work)(index);
    } catch (...) {
      error = std::current_exception();
    }
    current_job = outer;
    lock.lock();
    --job->running;
    if (error && index < job->first_failed) {
      job->first_failed = index;
      job->error = std::move(error);
      job->next = job->count;
    }
    changed_.notify_all();
  }

  Count threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job*> open_;
  std::vector<std::thread> helpers_;
  Count idle_ = 0;
  bool dismissed_ = false;
};

void run_job(Count count, const std::function<void(Count)>& work, Count most_threads) {
  if (count == 1) return work(0);
  std::optional<Team> own_team;
  Job job{current_job != nullptr ? current_job->team : &own_team.emplace(thread_count()), current_job, &work, count,
          std::max<Count>(1, most_threads)};
  job.team->run(job);
  if (job.error) std::rethrow_exception(job.error);
}

Count available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max<Count>(1, std::thread::hardware_concurrency());
}

}  // namespace

Count thread_count() {
  constexpr Count most = 1'024;
  const char* setting = std::getenv("FABRICBOM_THREADS");
  const std::string_view text = trimmed(setting != nullptr ? setting : "");
  if (text.empty()) return available_cores();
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
  const auto work_and_report = [&](Count index) {
    work(index);
    meter.add(1);
  };
  run_job(count, work_and_report, most_threads);
}

void side_by_side(const std::vector<std::function<void()>>& steps, const Progress& progress, std::string_view task) {
  if (progress) progress(task, 0, count_of(steps));
  in_parallel(
      count_of(steps), [&steps](Count step) { steps[step](); }, count_of(steps), progress, task);
}

// Numbers are handed out in their order, so the one whose turn it is never waits for a thread.
void in_parallel_then_in_order(Count count, const std::function<std::function<void()>(Count)>& work) {
  std::mutex mutex;
  std::condition_variable changed;
  Count turn = 0;
  bool failed = false;
  const auto pass_on = [&](bool failure) {
    const std::lock_guard lock(mutex);
    turn += failure ? 0 : 1;
    failed = failed || failure;
    changed.notify_all();
  };
  const auto wait_for_turn = [&](Count number) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return turn == number || failed; });
    return !failed;
  };
  in_parallel(count, [&](Count number) {
    try {
      const std::function<void()> finish = work(number);
      if (!wait_for_turn(number)) return;
      finish();
    } catch (...) {
      pass_on(true);
      throw;
    }
    pass_on(false);
  });
}

void in_chunks(std::size_t size, const std::function<void(Chunk)>& work) {
  in_parallel(static_cast<Count>(Chunk::count_for(size)), [&](std::size_t number) {
    const std::size_t first = number * Chunk::rows;
    work({number, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(std::min(size, first + Chunk::rows))});
  });
}

}  // namespace fabricbom::core
