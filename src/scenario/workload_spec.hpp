// A training job. docs/workloads.md describes each key.
#pragma once

#include "base/setting.hpp"
#include "catalog/gpu.hpp"
#include "catalog/language_model.hpp"

namespace fabricbom::core {

/// Ranks are numbered by tensor, then data, then pipeline. The experts are shared among neighboring data ranks. 0
/// leaves a degree open.
struct JobLayout {
  Count tensor = 0;
  Count pipeline = 0;
  Count data = 0;
  Count expert = 0;
  Count interleave = 0;
  std::optional<Count> zero;
  std::optional<bool> recompute;

  [[nodiscard]] Count gpus() const { return tensor * pipeline * data; }
};

/// What was measured, in place of what is assumed.
struct Measured {
  std::optional<double> local_busbw;        ///< inside a domain
  std::optional<double> network_bandwidth;  ///< of one GPU
  std::optional<double> storage_bandwidth;
  std::optional<double> step_seconds;
};

/// The defaults are estimates.
struct Tuning {
  std::string protocol;  ///< empty: the fastest for each collective
  Share kernel_efficiency = percent(60);
  Share exposed_gradients = percent(50);
  /// DeepEP's published dispatch on 64 ranks takes 173 us, where the wire alone would take 135.
  Share dispatch_efficiency = percent(78);
  Measured measured;
};

struct TrainingJob {
  LanguageModel model;
  Precision precision = Precision::bf16;
  Count context = 8'192;
  Count sequences = 2'048;  ///< in a step
  Count micro_batch = 1;
  Count activation_bytes = 34;  ///< for each token, layer and hidden unit
  double input_per_token = 4;   ///< bytes
  JobLayout layout;
};

struct WorkloadSpec {
  Place place;
  TrainingJob job;
  Tuning tuning;
  std::optional<double> tokens;
  Setting<Count> gpus;
  Count entry = 0;  ///< of `systems`
  GpuId gpu;        ///< none: the system's
};

}  // namespace fabricbom::core
