#include "workload/training.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace fabricbom::core {
namespace {

double real(Count count) { return static_cast<double>(count); }

/// Of the data ranks that have the most, which the others wait for.
Count micro_batches(const TrainingJob& job, const JobLayout& layout) {
  return ceil_div(job.sequences, layout.data * job.micro_batch);
}

/// The parameters that one GPU holds, and the ranks that hold the same.
struct Shard {
  double parameters = 0;
  RankGroup copies;
};

std::array<Shard, 2> shards_of(const LanguageModel& model, const JobLayout& layout) {
  const double ways = real(layout.tensor * layout.pipeline);
  return {{{real(model.parameters() - model.expert_parameters()) / ways, {layout.data, layout.tensor}},
           {real(model.expert_parameters()) / ways / real(layout.expert),
            {layout.data / layout.expert, layout.tensor * layout.expert}}}};
}

/// FP32 gradients are scattered, and BF16 weights gathered. With no sharding the gradients are gathered too, and with
/// the weights sharded they are gathered for each pass of each micro-batch.
double gradient_seconds(const TrainingJob& job, const JobLayout& layout, const Machine& machine) {
  const double gathers = layout.zero == 3 ? 2 * real(micro_batches(job, layout)) : 1;
  double seconds = 0;
  for (const Shard& shard : shards_of(job.model, layout))
    seconds += usual_seconds(Collective::reduce_scatter, 4 * shard.parameters, shard.copies, machine) +
               gathers * usual_seconds(Collective::all_gather, (layout.zero == 0 ? 4 : 2) * shard.parameters,
                                       shard.copies, machine);
  return seconds;
}

/// The one that was given, or else the powers of two up to `most` that pass.
template <class Test>
std::vector<Count> degrees(Count given, Count most, const Test& passes) {
  std::vector<Count> found;
  for (Count degree = 1; given == 0 && degree <= most; degree *= 2) {
    if (passes(degree)) found.push_back(degree);
  }
  return given > 0 ? std::vector{given} : found;
}

std::vector<JobLayout> open_layouts(const TrainingJob& job, Count gpus, const Machine& machine) {
  constexpr Count most_interleave = 8;
  // Narrower slices of a matrix than this would not keep the kernels' efficiency.
  constexpr Count least_slice = 512;
  const LanguageModel& model = job.model;
  const JobLayout& given = job.layout;
  const auto any = [](Count) { return true; };
  const Count most_tensor =
      std::min(std::max(machine.nvlink.gpus, machine.pcie.gpus), std::max<Count>(1, model.hidden / least_slice));
  std::vector<JobLayout> layouts;
  for (const Count tensor :
       degrees(given.tensor, most_tensor, [&](Count degree) { return model.heads % degree == 0; })) {
    for (const Count pipeline : degrees(given.pipeline, model.layers, any)) {
      for (const Count expert : degrees(given.expert, std::max<Count>(1, model.experts),
                                        [&](Count degree) { return model.experts % degree == 0; })) {
        const Count room = std::min(gpus / tensor / pipeline, job.sequences / job.micro_batch);
        const Count data = given.data > 0 ? given.data : room / expert * expert;
        if (data == 0 || data > room || data % expert != 0) continue;
        for (const Count interleave :
             degrees(given.interleave, pipeline == 1 ? 1 : std::min(most_interleave, ceil_div(model.layers, pipeline)),
                     any)) {
          for (const Count zero : given.zero ? std::vector{*given.zero} : std::vector<Count>{1, 3}) {
            for (const bool recompute : given.recompute ? std::vector{*given.recompute} : std::vector{false, true})
              layouts.push_back({tensor, pipeline, data, expert, interleave, zero, recompute});
          }
        }
      }
    }
  }
  return layouts;
}

}  // namespace

double flops_per_token(const LanguageModel& model, Count context) {
  return 6 * real(model.multiplied_parameters()) + 12 * real(model.layers * model.hidden) * real(context);
}

TrainingMemory memory_of(const TrainingJob& job, const JobLayout& layout) {
  // Of the 16 bytes for a parameter, those that each stage of ZeRO leaves whole.
  const double whole = std::array{16.0, 4.0, 2.0, 0.0}.at(layout.zero.value());
  TrainingMemory memory;
  for (const Shard& shard : shards_of(job.model, layout))
    memory.state += shard.parameters * (whole + (16 - whole) / real(shard.copies.ranks));
  const double layers = real(job.model.layers) * std::min(1.0, quotient(micro_batches(job, layout), layout.pipeline));
  // With recomputation a layer keeps only its input, and one layer at a time has the rest.
  const double bytes =
      layout.recompute.value() ? 2 * layers + real(job.activation_bytes) : real(job.activation_bytes) * layers;
  memory.activations = bytes * real(job.context * job.micro_batch) * real(job.model.hidden) / real(layout.tensor);
  return memory;
}

TrainingStep step_of(const TrainingJob& job, const JobLayout& layout, const Machine& machine) {
  const LanguageModel& model = job.model;
  const double batches = real(micro_batches(job, layout));
  const double tokens = real(job.micro_batch * job.context);
  const double activation = 2 * tokens * real(model.hidden);
  const double stages = real(layout.pipeline);
  // All stages wait for the one with the most layers. The two embeddings fill a layer's place each.
  const Count places = round_up(model.layers, layout.pipeline);
  const double uneven = places - model.layers > 2 ? quotient(places, model.layers) : 1;
  const double passes = layout.recompute.value() ? 3 : 2;
  TrainingStep step{.layout = layout, .sequences = job.sequences};
  step.tokens = real(step.sequences) * real(job.context);
  step.peak = machine.gpu.peak(job.precision);
  step.useful_flops = flops_per_token(model, job.context) * step.tokens / real(layout.gpus());
  const double busiest = flops_per_token(model, job.context) * batches * tokens / real(layout.tensor * layout.pipeline);
  // The backward pass is two thirds of the work.
  step.compute = uneven * busiest * (passes + 1) / 3 / (step.peak * fraction_of(machine.tuning.kernel_efficiency));
  step.tensor = uneven * batches * 2 * passes * real(model.layers) / stages *
                usual_seconds(Collective::all_reduce, activation, {layout.tensor}, machine);
  step.expert = uneven * batches * 2 * passes * real(model.expert_layers()) / stages *
                usual_seconds(Collective::all_to_all, activation * real(model.experts_per_token) / real(layout.tensor),
                              {layout.expert, layout.tensor}, machine);
  if (layout.pipeline > 1)
    step.pipeline =
        batches * 2 * real(layout.interleave) * send_seconds(activation / real(layout.tensor), layout.gpus(), machine);
  step.bubble = (step.compute + step.communication()) / batches * (stages - 1) / real(layout.interleave);
  // Where it cannot be sent at all, no share of it is hidden.
  const double gradients = gradient_seconds(job, layout, machine);
  step.gradients = std::isfinite(gradients) ? fraction_of(machine.tuning.exposed_gradients) * gradients : gradients;
  step.memory = memory_of(job, layout);
  step.fits = step.memory.total() <= usable_memory * machine.gpu.memory;
  return step;
}

std::optional<TrainingStep> best_step(const TrainingJob& job, Count gpus, const Machine& machine) {
  const auto rank = [](const TrainingStep& step) {
    return std::tuple(step.fits, step.fits ? 0 : -step.memory.total(), step.tokens_a_second());
  };
  std::optional<TrainingStep> best;
  for (const JobLayout& layout : open_layouts(job, gpus, machine)) {
    const TrainingStep step = step_of(job, layout, machine);
    if (std::isfinite(step.seconds()) && (!best || rank(step) > rank(*best))) best = step;
  }
  return best;
}

void feed(TrainingStep& step, const TrainingJob& job, double storage_bandwidth) {
  step.input_wait += std::max(0.0, step.tokens * job.input_per_token / storage_bandwidth - step.seconds());
}

}  // namespace fabricbom::core
