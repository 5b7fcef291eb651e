#include "report/tables/workload_readings.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/tables/outline_readings.hpp"

namespace fabricbom::core {

Decimal in_gigabytes(double bytes) { return roughly(bytes / 1e9); }

Fraction rough_share(double share) { return {std::round(share * 1'000) / 1'000}; }

std::string layout_text(const JobLayout& layout) {
  return fmt::format("tp {}, pp {}, dp {}{}", layout.tensor, layout.pipeline, layout.data,
                     layout.expert > 1 ? fmt::format(", ep {}", layout.expert) : "");
}

Readings workload_readings(const std::optional<Workload>& workload) {
  const Workload job = workload.value_or(Workload{.step = {.tokens = 1, .compute = 1, .peak = 1}});
  const TrainingStep& step = job.step;
  const JobLayout& layout = step.layout;
  const StorageNeed& storage = job.storage;
  const auto if_stored = [&](const auto& cell_of) { return storage.carried ? Cell{cell_of()} : Cell{}; };
  Readings list{
      {"job_gpus", "GPUs in the job", layout.gpus(), job.machine.gpu.name},
      {"layout",
       "Layout",
       {},
       fmt::format("interleave {}, ZeRO {}{}", layout.interleave, layout.zero.value_or(0),
                   layout.recompute == true ? ", with recomputation" : ""),
       layout_text(layout)},
      {"sequences_per_step", "Sequences in a step", step.sequences},
      {"job_memory_gb", "Memory on a GPU (GB)", in_gigabytes(step.memory.total()),
       fmt::format("of {:.0f}; {:.3g} of it activations", job.machine.gpu.memory / 1e9, step.memory.activations / 1e9)},
      text_reading("fits_memory", "Fits the memory", step.fits ? "yes" : "NO"),
      {"step_seconds", "Step time (s)", rounded(step.seconds(), 3),
       job.step_is_measured ? fmt::format("as measured, which makes the kernels {:.0f}% efficient",
                                          fraction_of(job.machine.tuning.kernel_efficiency) * 100)
                            : "an estimate, good to about 20%"},
      {"mfu", "MFU", rough_share(step.mfu()),
       fmt::format("{:.0f} of {:.0f} dense TFLOP/s, with attention counted in full", step.mfu() * step.peak / 1e12,
                   step.peak / 1e12)},
      {"exposed_communication", "Exposed communication", rough_share(step.communication() / step.seconds()),
       "of a step"},
      {"days_to_train", "Days to train", roughly(job.days()),
       fmt::format("for {:.3g} trillion tokens{}, at a goodput of {:.0f}%", job.tokens / 1e12,
                   job.tokens_given ? "" : " (20 a parameter; set workload.tokens)", job.effective_time * 100)},
      {"training_cost", "Cost of the run",
       job.cost() ? at_least_if(job.lacks_prices, whole_amount(*job.cost(), job.currency)) : Cell{},
       job.cost() ? "at the cost of owning a busy GPU-hour" : "unknown, as a system has no price"},
      {"input_gb_per_s", "Input needs (GB/s)", in_gigabytes(storage.input)},
      {"checkpoint_gb", "A checkpoint (GB)", in_gigabytes(storage.checkpoint)},
      {"checkpoint_gb_per_s", "Checkpoints need (GB/s)", in_gigabytes(storage.checkpoint_bandwidth),
       "to be written within the pause"},
      {"storage_gb_per_s", "Storage carries (GB/s)", if_stored([&] { return in_gigabytes(*storage.carried); }),
       storage.carried ? "per direction; " + storage.limit : "the plan has no storage endpoints"},
      {"checkpoint_seconds", "Checkpoint write (s)", if_stored([&] { return roughly(*storage.write_seconds()); }),
       storage.write_bandwidth() < storage.carried
           ? fmt::format("at {} GB/s, an estimate of what storage servers write; set workload.measured.storage",
                         to_text(in_gigabytes(*storage.write_bandwidth())))
           : ""}};
  for (Reading& reading : list) {
    if (!workload) reading = {reading.key, reading.title};
  }
  return list;
}

Table step_table(const TrainingStep& step) {
  return {{{"part", "Part of a step"}, {"seconds", "Seconds"}, {"share", "Share"}}, [&step](const RowSink& sink) {
            for (const auto& [part, seconds] :
                 {std::pair("compute", step.compute), std::pair("tensor all-reduces", step.tensor),
                  std::pair("expert all-to-alls", step.expert), std::pair("pipeline sends", step.pipeline),
                  std::pair("exposed gradients", step.gradients), std::pair("pipeline bubble", step.bubble),
                  std::pair("waiting for input", step.input_wait)}) {
              if (seconds > 0) sink({part, rounded(seconds, 3), rough_share(seconds / step.seconds())});
            }
          }};
}

}  // namespace fabricbom::core
