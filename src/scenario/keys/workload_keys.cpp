// The keys under `workload`.
#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "catalog/read/gpu_reader.hpp"
#include "catalog/read/model_reader.hpp"
#include "catalog/read/workload_values.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

/// With six decimals, in a unit that is `scale` of the value's own.
auto in_unit(const char* unit, double scale = 1) {
  return [=](double value) {
    return fmt::format("{} {}", decimal_text(std::llround(std::min(value / scale, 1e12) * 1e6), 6), unit);
  };
}

/// `read_model` reads these keys, as it does for the catalog's models.
Keys shape_keys(LanguageModel& model) {
  Keys keys{Key{"name", model.name, text(), "The model's name"}.blank_saved_as(""),
            {"gated", model.gated, flag(), "Whether the feed-forward block has a gate"},
            {"tied", model.tied, flag(), "Whether input and output share one embedding"}};
  for_shape_keys([&](const char* key, Count LanguageModel::*member, Count most, const char* help) {
    const Type<Count> size{Whole{0, most}, [](Count own) { return own > 0 ? Json(own) : Json(); }, whole(0, most).form};
    keys.emplace_back(key, model.*member, size, help);
  });
  return keys;
}

Keys measured_keys(Measured& measured) {
  const Type<double> rate{read_byte_rate, in_unit("GB/s", 1e9),
                          [] { return forms::quantity("byte_rate", "(k|m|g|t|p)?i?(b/s|bps)", {"366 GB/s"}); }};
  const Type<double> time{read_seconds, in_unit("s"),
                          [] { return forms::quantity("step_time", "(us|ms|s|sec|min|h|d)?", {"6.2 s"}); }};
  return {{"local_busbw", measured.local_busbw, rate, "The bus bandwidth inside a domain, as `366 GB/s`"},
          {"network", measured.network_bandwidth, rate, "The network bandwidth of one GPU"},
          {"storage", measured.storage_bandwidth, rate, "The storage bandwidth of the whole job"},
          {"step_time", measured.step_seconds, time,
           "Sets `kernel_efficiency` for the given layout. `compare`, `sweep` and `optimize` fit it once, on the "
           "scenario as it is written."}};
}

Type<Count> system_entry() {
  return {[](const Node& node, const Reading& reading) {
            return static_cast<Count>(read_word(node, names_in(reading.scenario.systems)));
          },
          [](Count entry, const Writing& writing) { return writing.scenario.systems[entry].name; }, forms::name};
}

Type<GpuId> gpu_model() {
  return {[](const Node& node, const Reading& reading) { return find_gpu(reading.library.catalog, node); },
          [](GpuId id, const Writing& writing) { return id.valid() ? writing.catalog.gpus[id].name : ""; },
          forms::name};
}

Type<Precision> precision() {
  return {read_precision, name_of<Precision>, [] {
            return forms::either(word<Precision>().form(),
                                 forms::text_like("fp16|b?float16|float32|int8|int4|(8|4)-?bit|nvfp4"));
          }};
}

Keys workload_keys(WorkloadSpec& spec) {
  TrainingJob& job = spec.job;
  Tuning& tuning = spec.tuning;
  const Type<Count> degree = whole_or_auto(1, limits::gpus);
  const Type<double> bytes{read_byte_size, in_unit("B"),
                           [] { return forms::quantity("bytes", "(k|m|g|t|p)?i?b|k|m|g", {"80 GB"}); }};
  const Type<double> tokens{read_tokens, [](double count) { return std::llround(count); },
                            [] { return forms::quantity("tokens", "(k|m|b|g|t)?", {"15T"}); }};
  const Type<std::string> protocol{
      [](const Node& node, const Reading& reading) { return find_protocol(reading.library.catalog, node); }, as_is,
      forms::name};
  return {
      Key{"model", job.model, language_model(),
          "A [model](workloads.md#models): a name from `fabricbom catalog model`, the path of a config.json, a size "
          "such as 24B, or its shape"}
          .names("model")
          .required(),
      {"system", spec.entry, system_entry(), "The entry of `systems` that the job runs on", "the first"},
      {"precision", job.precision, precision(), "The precision of the arithmetic, as for `advise`"},
      {"context", job.context, Type<Count>{read_context, as_is, whole(2, 16'777'216).form},
       "Tokens in a sequence; 8k is 8,192"},
      {"sequences", job.sequences, whole(1, 10'000'000),
       "In a step. If they do not divide evenly, the data ranks with the most set its time."},
      {"micro_batch", job.micro_batch, whole(1, 4'096), "Sequences in a micro-batch"},
      {"tensor", job.layout.tensor, degree,
       "Ranks that split each layer. Here and below, `auto` takes the fastest powers of two that fit the memory."},
      {"pipeline", job.layout.pipeline, degree, "Stages of layers"},
      {"data", job.layout.data, degree, "Copies of the model; `auto` takes the rest of the GPUs"},
      {"expert", job.layout.expert, degree, "Ranks that share the experts"},
      {"interleave", job.layout.interleave, degree, "Pieces that each stage is cut into"},
      {"activation_bytes", job.activation_bytes, whole(1, 200), "For each token, layer and hidden unit"},
      {"input_per_token", job.input_per_token, bytes, "Read from storage"},
      Key{"protocol", tuning.protocol, protocol, "NCCL's: `ll`, `ll128` or `simple`"}.blank_saved_as("auto"),
      {"kernel_efficiency", tuning.kernel_efficiency, efficiency(), "The share of the GPU's dense peak"},
      {"exposed_gradients", tuning.exposed_gradients, share(),
       "The share of their exchange that compute does not hide"},
      {"dispatch_efficiency", tuning.dispatch_efficiency, efficiency(),
       "The share of the links that an all-to-all gets"},
      {"tokens", spec.tokens, tokens, "The tokens of the run", "20 for each active parameter"},
      {"gpus", spec.gpus, whole(1, limits::gpus), "The job's size", "all"},
      Key{"gpu", spec.gpu, gpu_model(), "A name from `fabricbom catalog gpu-model`; a generic server needs it",
          "the system's"}
          .names("gpu-model"),
      {"zero", job.layout.zero, whole(0, 3), "The ZeRO stage, 0 to 3", "the faster of 1 and 3 that fits"},
      {"recompute", job.layout.recompute, flag(), "Whether layers are computed again in the backward pass",
       "the faster that fits"},
      {"measured", measured_keys(tuning.measured), "Your own measurements"}};
}

void check_layout(const WorkloadSpec& spec) {
  const LanguageModel& model = spec.job.model;
  const JobLayout& layout = spec.job.layout;
  const auto check = [&](bool holds, const std::string& message, const char* key) {
    if (!holds) reject(spec.place, "conflict", message, fmt::format("change workload.{}, or leave it out", key));
  };
  check(layout.tensor == 0 || model.heads % layout.tensor == 0,
        fmt::format("{} heads cannot be shared by {} tensor ranks", model.heads, layout.tensor), "tensor");
  check(layout.pipeline <= model.layers,
        fmt::format("{} layers cannot fill {} pipeline stages", model.layers, layout.pipeline), "pipeline");
  check(layout.interleave <= ceil_div(model.layers, std::max<Count>(1, layout.pipeline)),
        fmt::format("a stage has too few layers to be cut into {}", layout.interleave), "interleave");
  check(layout.expert <= 1 || (model.experts > 0 && model.experts % layout.expert == 0),
        fmt::format("{} experts cannot be shared by {} ranks", model.experts, layout.expert), "expert");
  check(layout.data % std::max<Count>(1, layout.expert) == 0,
        fmt::format("{} data ranks cannot form groups of {} for the experts", layout.data, layout.expert), "data");
  check(std::max({layout.data, layout.expert, Count{1}}) * spec.job.micro_batch <= spec.job.sequences,
        fmt::format("a step of {} has too few to give each data rank a micro-batch",
                    counted(spec.job.sequences, "sequence")),
        "sequences");
}

WorkloadSpec read_workload(const Node& node, const Reading& reading) {
  const Catalog& catalog = reading.library.catalog;
  WorkloadSpec spec{node.key_place};
  read_keys(node, workload_keys(spec), reading);
  if (reading.errors.any()) return spec;
  check_layout(spec);
  const SystemId system = reading.scenario.systems[spec.entry].model;
  if (!spec.gpu.valid() && !catalog.systems[system].gpu.valid())
    reject(spec.place, "missing-key",
           fmt::format("the catalog does not say which GPU {} has", catalog.part(system).name),
           "add `gpu:` here, with a name from `fabricbom catalog gpu-model`");
  return spec;
}

}  // namespace

Type<LanguageModel> language_model() {
  return {[](const Node& node, const Reading& reading) {
            return read_model(node, reading.library.catalog, reading.warnings);
          },
          [](const LanguageModel& model, const Writing& writing) {
            return model.in_catalog ? Json(model.name) : record(shape_keys).write(model, writing);
          },
          [] { return forms::either(forms::name(), record(shape_keys).form()); }};
}

Binding workload(std::optional<WorkloadSpec>& spec) {
  return {[&spec](const Node& node, const Reading& reading) {
            if (node.kind != Node::Kind::empty && !is_off(node) && reading.scenario.has_models())
              spec = read_workload(node, reading);
          },
          [&spec](const Writing& writing) { return spec ? write_keys(workload_keys(*spec), writing) : Json(); },
          [] { return forms::either(forms::off(), forms::nothing(), record(workload_keys).form()); }};
}

}  // namespace fabricbom::core::keys
