// What a plan means for its scenario's training job: days, money and storage.
#pragma once

#include "failures/reliability.hpp"
#include "measures/ownership.hpp"
#include "workload/training.hpp"

namespace fabricbom::core {

/// Bytes, and bytes a second.
struct StorageNeed {
  double input = 0;
  double checkpoint = 0;
  double checkpoint_bandwidth = 0;  ///< to write it within the scenario's pause
  std::optional<double> carried;    ///< nothing if the plan has no storage
  std::string limit;                ///< what sets `carried`
  std::optional<double>
      store_writes;  ///< an estimate of what the storage servers take; nothing if storage was measured

  [[nodiscard]] std::optional<double> write_bandwidth() const {
    return carried ? std::optional(std::min(*carried, store_writes.value_or(*carried))) : std::nullopt;
  }
  [[nodiscard]] std::optional<double> write_seconds() const {
    return carried ? std::optional(checkpoint / write_bandwidth().value()) : std::nullopt;
  }
};

struct Workload {
  Machine machine;
  Count gpus = 0;  ///< that the job may use, and pays for
  TrainingStep step;
  bool step_is_measured = false;
  double tokens = 0;
  bool tokens_given = false;
  StorageNeed storage;
  double effective_time = 1;
  std::optional<double> gpu_hour_price;
  bool lacks_prices = false;  ///< that price leaves out unpriced lines
  Currency currency;

  [[nodiscard]] double days() const { return tokens / step.tokens_a_second() / effective_time / 86'400; }
  [[nodiscard]] double gpu_hours() const { return days() * 24 * static_cast<double>(gpus); }
  [[nodiscard]] std::optional<double> cost() const {
    return gpu_hour_price ? std::optional(gpu_hours() * *gpu_hour_price) : std::nullopt;
  }
};

/// The scenario has a workload. It refuses a job that the plan cannot run; the price is left to be set.
Workload estimate_workload(const Plan& plan, const Reliability& reliability);
Warnings workload_warnings(const Workload& workload, const Plan& plan);

/// Warns, once, of what the model or the GPU is not made for.
void doubt_job(const LanguageModel& model, Precision precision, Count context, const GpuModel& gpu, Warnings& warnings);

/// What a fault leaves.
struct Remains {
  Count gpus_lost = 0;
  double network = 1;
  double nvlink = 1;
  double storage = 1;
  Count idle = 0;  ///< the other GPUs of the domains that are not whole
};

/// The same job, with the same tensor, pipeline and expert degrees, if the fault lasted. Nothing if it cannot run.
std::optional<Workload> after_fault(const Workload& workload, const Plan& plan, const Remains& remains);

/// The entry's GPU: the workload's, or its system's. It rejects a system whose GPU is not known.
const GpuModel& gpu_of(const Plan& plan, Count entry);

}  // namespace fabricbom::core
