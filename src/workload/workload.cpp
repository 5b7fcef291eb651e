#include "workload/workload.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/search.hpp"
#include "base/table.hpp"

namespace fabricbom::core {
namespace {

/// The least of the storage servers' ports, the hosts' ports, and the uplinks that nearly all of it must cross.
void add_carried(const Plan& plan, Count hosts, StorageNeed& need) {
  const Count entry = plan.scenario.workload.value().entry;
  for (const Network& network : plan.networks) {
    Speed servers;
    Speed uplinks;
    for (const Route& route : plan.floor.routes) {
      const Segment& segment = plan.fabric.segments[route.segment];
      if (segment.network != network.kind || !has_adapters(network.kind)) continue;
      if (segment.layer == Segment::Layer::uplink) uplinks += segment.speed * route.links.size();
      if (segment.layer == Segment::Layer::endpoint && segment.a_place.starts_with("storage"))
        servers += segment.speed * route.links.size();
    }
    if (servers == Speed{}) continue;
    const Attachment& own = *network.attachment_of(entry);
    const auto [speed, what] = std::min(
        {std::pair(servers, "storage ports"), std::pair(own.mode.speed * (count_of(own.ports) * hosts), "host ports"),
         std::pair(network.tiers > 1 ? uplinks : servers, "uplinks")},
        [](const auto& a, const auto& b) { return a.first < b.first; });
    need.carried = in_bytes_a_second(speed);
    need.limit = fmt::format("the {} network's {}, at their line rate", name_of(network.kind), what);
  }
}

/// Storage servers write far less than their ports carry. NVIDIA's best guidance for the DGX H100 SuperPOD is 250 GB/s
/// for 1,024 GPUs and 20 GB/s for one server; the store of Llama 3, the largest that we know of, sustains 2 TB/s.
double usual_store_writes(Count site_gpus) { return std::clamp(250e9 * quotient(site_gpus, 1'024), 20e9, 2e12); }

double effective_time_of(Count gpus, const Plan& plan, const Reliability& reliability) {
  constexpr double least = 1e-4;
  const ReliabilitySpec& spec = plan.scenario.reliability;
  const Outlook& all = reliability.typical();
  if (const Setting<Share>& given = plan.scenario.ownership.effective_time) return fraction_of(*given);
  if (!all.hours_between_stops) return all.effective_time;
  const Job job{*all.hours_between_stops * quotient(plan.site.gpus, gpus), in_hours(spec.checkpoint_pause),
                in_hours(spec.restart)};
  return std::max(
      least, job.effective_time(spec.checkpoint_interval ? in_hours(*spec.checkpoint_interval) : job.best_interval()));
}

/// The kernels' efficiency is the least certain input, so a measured step corrects that.
void calibrate(Workload& workload, const WorkloadSpec& spec) {
  const JobLayout layout = workload.step.layout;
  Share& efficiency = workload.machine.tuning.kernel_efficiency;
  const auto seconds_at = [&](Count parts_per_million) {
    efficiency = {parts_per_million};
    return step_of(spec.job, layout, workload.machine).seconds();
  };
  const double measured = spec.tuning.measured.step_seconds.value();
  if (const double fastest = seconds_at(percent(100).raw); fastest > measured)
    refuse(spec.place, "workload",
           fmt::format("the measured step is shorter than the {:.3g} s that this layout would take at the GPUs' peak",
                       fastest),
           "give the layout, sequences, context and precision of the run that was measured");
  efficiency = {largest_passing(1, percent(100).raw, [&](Count own) { return seconds_at(own) >= measured; })};
  workload.step = step_of(spec.job, layout, workload.machine);
  workload.step_is_measured = true;
}

/// What is left of a broken domain serves only in whole tensor groups. Its losses are taken as the mean of them all.
Count gpus_out_of_use(const Remains& remains, Count tensor, Count domain) {
  if (remains.gpus_lost == 0 || remains.idle == 0) return remains.gpus_lost;
  const Count domains = ceil_div(remains.gpus_lost + remains.idle, domain);
  const Count serving = (domain - ceil_div(remains.gpus_lost, domains)) / tensor * tensor;
  return std::min(domains * (domain - serving), remains.gpus_lost + remains.idle);
}

}  // namespace

const GpuModel& gpu_of(const Plan& plan, Count entry) {
  const std::optional<WorkloadSpec>& spec = plan.scenario.workload;
  const SystemId system = plan.site.groups[entry].model;
  const GpuId id = spec && spec->gpu.valid() ? spec->gpu : plan.catalog->systems[system].gpu;
  if (!id.valid())
    reject({}, "missing-key", fmt::format("the catalog does not say which GPU {} has", plan.catalog->part(system).name),
           "give the scenario a `workload` with a `gpu`, or the system a `gpu` in its catalog file");
  return plan.catalog->gpus[id];
}

Workload estimate_workload(const Plan& plan, const Reliability& reliability) {
  // The ratio that Hoffmann and others found best for a given budget; most runs now go well past it.
  constexpr double usual_tokens_per_parameter = 20;
  const WorkloadSpec& spec = plan.scenario.workload.value();
  const TrainingJob& job = spec.job;
  const SystemGroup& group = plan.site.groups[spec.entry];
  if (spec.gpus > group.gpus)
    refuse(spec.gpus.place, "workload",
           fmt::format("the job asks for {}, and '{}' has {}", counted(*spec.gpus, "GPU"),
                       plan.scenario.systems[spec.entry].name, grouped(group.gpus)),
           "lower workload.gpus, or leave it out");
  Workload workload{
      .machine = machine_of(plan, spec.entry, gpu_of(plan, spec.entry), spec.tuning),
      .gpus = spec.gpus.value_or(group.gpus),
      .tokens = spec.tokens.value_or(usual_tokens_per_parameter * static_cast<double>(job.model.active_parameters())),
      .tokens_given = spec.tokens.has_value(),
      .currency = plan.catalog->currency};
  const Machine& machine = workload.machine;
  const Count joined = machine.joined_gpus();
  const std::optional<TrainingStep> step = best_step(job, std::min(workload.gpus, joined), machine);
  if (!step)
    refuse(spec.place, "workload",
           fmt::format("the job's tensor, pipeline, data and expert degrees do not fit the {} that {}",
                       counted(std::min(workload.gpus, joined), "GPU"),
                       joined < workload.gpus ? "can reach each other" : "it has"),
           "lower them, or leave some out");
  workload.step = *step;
  // A layout that is given in full says how many GPUs the job takes.
  if (!spec.gpus && (job.layout.data > 0 || joined < workload.gpus)) workload.gpus = step->layout.gpus();
  if (spec.tuning.measured.step_seconds) calibrate(workload, spec);

  StorageNeed& storage = workload.storage;
  storage.input = workload.step.tokens_a_second() * job.input_per_token;
  storage.checkpoint = checkpoint_bytes_per_parameter * static_cast<double>(job.model.parameters());
  storage.checkpoint_bandwidth = storage.checkpoint / (in_hours(plan.scenario.reliability.checkpoint_pause) * 3'600);
  add_carried(plan, ceil_div(step->layout.gpus(), group.gpus / group.hosts), storage);
  if (const std::optional<double>& measured = spec.tuning.measured.storage_bandwidth)
    std::tie(storage.carried, storage.limit) = std::pair(*measured, "as measured");
  if (!spec.tuning.measured.storage_bandwidth) storage.store_writes = usual_store_writes(plan.site.gpus);
  if (storage.carried && !workload.step_is_measured) feed(workload.step, job, *storage.carried);
  workload.effective_time = effective_time_of(step->layout.gpus(), plan, reliability);
  return workload;
}

Warnings workload_warnings(const Workload& workload, const Plan& plan) {
  const WorkloadSpec& spec = plan.scenario.workload.value();
  const TrainingStep& step = workload.step;
  const JobLayout& layout = step.layout;
  const Machine& machine = workload.machine;
  const StorageNeed& storage = workload.storage;
  const Count owned = spec.gpus || spec.job.layout.data > 0 ? workload.gpus : plan.site.groups[spec.entry].gpus;
  Warnings warnings;
  if (!step.fits)
    warnings.push_back(
        {"out-of-memory", fmt::format("the job needs {:.0f} GB on each GPU, which has {:.0f} GB and can use {:.0f}%; "
                                      "raise workload.tensor, pipeline or zero, or set `recompute: true`",
                                      step.memory.total() / 1e9, machine.gpu.memory / 1e9, usable_memory * 100)});
  if (layout.tensor > machine.nvlink.gpus)
    warnings.push_back(
        {"tensor-leaves-nvlink",
         fmt::format(
             "{} tensor ranks leave the NVLink domain of {}, so their all-reduces cross {} and take {:.0f}% of a step",
             layout.tensor, counted(machine.nvlink.gpus, "GPU"),
             layout.tensor > machine.pcie.gpus ? "the network" : "PCIe", step.tensor / step.seconds() * 100)});
  if (layout.gpus() < owned - owned / 20)
    warnings.push_back(
        {"gpus-unused", fmt::format("the job uses only {} of {} GPUs, as {}", grouped(layout.gpus()), grouped(owned),
                                    machine.band_for(owned) == nullptr && owned > machine.nvlink.gpus
                                        ? "no network joins more"
                                        : "its layout and `sequences` divide no further")});
  if (plan.site.groups.size() > 1)
    warnings.push_back(
        make_note("mixed-workload", fmt::format("the job runs only on '{}', and its cost is at the mean for a "
                                                "GPU of the whole site; workload.system chooses the entry",
                                                plan.scenario.systems[spec.entry].name)));
  if (step.input_wait > 0)
    warnings.push_back(
        {"storage-too-slow", fmt::format("the job's input needs {:.3g} GB/s and storage gives {:.3g}, so the GPUs wait",
                                         storage.input / 1e9, storage.carried.value() / 1e9)});
  if (storage.carried && storage.write_bandwidth() < storage.checkpoint_bandwidth)
    warnings.push_back(
        {"storage-too-slow",
         fmt::format("a checkpoint takes about {:.0f} s to write, and reliability.checkpoint_pause is {}; that "
                     "holds only if it is saved in the background",
                     storage.write_seconds().value(), to_text(plan.scenario.reliability.checkpoint_pause))});
  if (const GpuId own = plan.catalog->systems[plan.site.groups[spec.entry].model].gpu;
      own.valid() && spec.gpu.valid() && own != spec.gpu)
    warnings.push_back({"other-gpu", fmt::format("the job runs at the speed of {}, but the price and power are those "
                                                 "of a system with {}; leave workload.gpu out, or change the system",
                                                 machine.gpu.name, plan.catalog->gpus[own].name)});
  doubt_job(spec.job.model, spec.job.precision, spec.job.context, machine.gpu, warnings);
  return warnings;
}

std::optional<Workload> after_fault(const Workload& workload, const Plan& plan, const Remains& remains) {
  const WorkloadSpec& spec = plan.scenario.workload.value();
  TrainingJob job = spec.job;
  job.layout = workload.step.layout;
  // GPUs that the job did not use stand in for those that are lost.
  const Count left = std::max<Count>(
      0, plan.site.groups[spec.entry].gpus - gpus_out_of_use(remains, job.layout.tensor, workload.machine.nvlink.gpus));
  if (left < job.layout.gpus()) job.layout.data = 0;
  Workload after = workload;
  after.machine = degraded(workload.machine, remains.network, remains.nvlink);
  const std::optional<TrainingStep> step = best_step(job, left, after.machine);
  if (!step || (workload.step.fits && !step->fits) || (after.storage.carried && remains.storage == 0))
    return std::nullopt;
  after.step = *step;
  if (after.storage.carried) *after.storage.carried *= remains.storage;
  if (after.storage.carried && !after.step_is_measured) feed(after.step, job, *after.storage.carried);
  return after;
}

void doubt_job(const LanguageModel& model, Precision precision, Count context, const GpuModel& gpu,
               Warnings& warnings) {
  const auto add = [&](const Warning& warning) {
    if (std::ranges::count(warnings, warning.message, &Warning::message) == 0) warnings.push_back(warning);
  };
  if (gpu.flops.count(precision) == 0 && precision != Precision::fp32)
    add({"unused-setting", fmt::format("{} has no {}, so it works in a wider format", gpu.name, name_of(precision))});
  if (model.longest_context > 0 && context > model.longest_context)
    add({"model-shape", fmt::format("{} is made for at most {} tokens of context, not {}", model.name,
                                    grouped(model.longest_context), grouped(context))});
}

}  // namespace fabricbom::core
