#include "hostcheck/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measures/ownership.hpp"
#include "workload/workload.hpp"

namespace fabricbom::core {
namespace {

/// The best way to split the job over so many GPUs, with this tensor degree unless it is 0; empty if there is none.
Pace pace_on(Count gpus, const Enquiry& enquiry, const Machine& machine, Count only_tensor = 0) {
  Pace best;
  if (const auto* training = std::get_if<TrainingJob>(&enquiry.job)) {
    TrainingJob job = *training;
    job.layout.tensor = only_tensor;
    best.training = best_step(job, gpus, machine);
  }
  const auto* job = std::get_if<ServingJob>(&enquiry.job);
  // More tensor ranks than KV heads would each need a copy of the cache.
  for (Count tensor = 1; job != nullptr && tensor <= std::min(gpus, job->model.kv_heads); ++tensor) {
    if ((only_tensor > 0 && tensor != only_tensor) || gpus % tensor != 0 || job->model.kv_heads % tensor != 0 ||
        gpus / tensor > job->model.layers)
      continue;
    const Pace pace{speed_of(*job, tensor, gpus / tensor, machine)};
    if (pace.tokens_a_second() > 0 && (!best.serving || pace.seconds(enquiry.goal) < best.seconds(enquiry.goal)))
      best = pace;
  }
  return best;
}

void choose_gpus(SystemOption& option, const Enquiry& enquiry, double memory) {
  const Machine& machine = option.machine;
  option.least_gpus = least_gpus(memory, machine.gpu.memory);
  option.gpus = enquiry.gpus >= option.least_gpus ? *enquiry.gpus : usual_gpus(memory, machine.gpu.memory);
  if (option.gpus > limits::gpus)
    refuse({}, "limit", fmt::format("this job needs more than the limit of {} GPUs", grouped(limits::gpus)),
           "check the sequences, the context and the size");
  option.pace = pace_on(option.gpus, enquiry, machine);
  if (enquiry.gpus == option.gpus) return;
  for (;; option.gpus *= 2) {
    const Pace more = option.gpus * 2 <= limits::gpus ? pace_on(option.gpus * 2, enquiry, machine) : Pace{};
    const bool lacks_memory = option.pace.training && more.training && !option.pace.training->fits &&
                              more.training->memory.total() < option.pace.training->memory.total();
    // For latency, twice the GPUs are taken if they save a quarter of the time.
    const bool answers_sooner = enquiry.goal == ServingGoal::latency && option.pace.serving && more.serving &&
                                more.seconds(enquiry.goal) < 0.75 * option.pace.seconds(enquiry.goal);
    if (!lacks_memory && !answers_sooner) return;
    option.pace = more;
  }
}

void add_price(SystemOption& option, const Enquiry& enquiry, const Catalog& catalog) {
  constexpr double hours_a_month = hours_a_year / 12;
  const Offer& offer = option.offer;
  const Part& part = catalog.part(offer.system);
  if (offer.terms == Offer::Terms::catalog && (!part.price || part.terms.currency != enquiry.currency)) return;
  const double price = offer.terms == Offer::Terms::catalog ? in_units(*part.price) : offer.price;
  const auto gpus = static_cast<double>(catalog.systems[offer.system].gpus());
  option.outlay = price * static_cast<double>(option.systems);
  if (offer.terms == Offer::Terms::hourly || offer.terms == Offer::Terms::monthly) {
    option.gpu_hour_price =
        price / gpus / (offer.terms == Offer::Terms::monthly ? hours_a_month * fraction_of(enquiry.use) : 1);
  } else {
    // The usual rates are in dollars, and are taken one for one.
    const Scenario usual;
    OwnershipInputs owning = ownership_rates(usual);
    owning.gpus = gpus;
    owning.capital = price;
    owning.upkeep = price * fraction_of(usual.ownership.upkeep);
    owning.kilowatts = in_exact_kilowatts(part.power);
    owning.use = fraction_of(enquiry.use);
    option.gpu_hour_price = owning.per_busy_gpu_hour();
  }
}

std::optional<double> cost_of(const Pace& pace, const SystemOption& option) {
  if (!option.gpu_hour_price || pace.tokens_a_second() == 0) return std::nullopt;
  return *option.gpu_hour_price * static_cast<double>(option.gpus) / 3'600 / pace.tokens_a_second() * 1e6;
}

/// A card with no NVLink is tried with that of the GPUs that have the same PCIe.
GpuLink nvlink_for(const GpuModel& gpu, const Catalog& catalog) {
  if (gpu.nvlink) return *gpu.nvlink;
  const auto like = std::find_if(catalog.gpus.begin(), catalog.gpus.end(), [&](const GpuModel& other) {
    return other.nvlink && other.pcie.name == gpu.pcie.name;
  });
  return like != catalog.gpus.end() ? like->nvlink.value() : catalog.gpu_links.back();
}

Count widest_tensor(Count most, Count gpus, const Enquiry& enquiry) {
  const auto* serving = std::get_if<ServingJob>(&enquiry.job);
  const Count heads = serving != nullptr ? serving->model.kv_heads : std::get<TrainingJob>(enquiry.job).model.heads;
  while (heads % most != 0 || gpus % most != 0) --most;
  return most;
}

SystemOption rate(const Offer& offer, const Enquiry& enquiry, double memory, const Catalog& catalog) {
  const SystemModel& system = catalog.systems[offer.system];
  SystemOption option{offer, catalog.part(offer.system).name,
                      machine_of(system, catalog.gpus[system.gpu], enquiry.tuning, catalog)};
  choose_gpus(option, enquiry, memory);
  option.systems = ceil_div(option.gpus, system.gpus());
  option.verdict = option.gpus == 1                      ? JobReach::one_gpu
                   : option.gpus <= system.domain_gpus() ? JobReach::one_domain
                                                         : JobReach::many_domains;
  option.announced = catalog.parts[system.part].status == Status::announced;
  option.needs_nvlink = option.gpus > 1;
  if (option.gpus > 1 && option.pace.tokens_a_second() > 0) {
    // A measured bandwidth stands for the link that the machine has.
    const bool is_measured = enquiry.tuning.measured.local_busbw.has_value();
    const bool has_nvlink = option.machine.nvlink.gpus >= option.machine.pcie.gpus;
    const Machine on_pcie =
        is_measured && !has_nvlink ? option.machine : with_link(option.machine, option.machine.gpu.pcie);
    const Machine on_nvlink =
        is_measured && has_nvlink ? option.machine : with_link(option.machine, nvlink_for(option.machine.gpu, catalog));
    const auto slowdown = [&](Count tensor) {
      return pace_on(option.gpus, enquiry, on_pcie, tensor).seconds(enquiry.goal) /
                 pace_on(option.gpus, enquiry, on_nvlink, tensor).seconds(enquiry.goal) -
             1;
    };
    const Count tensor = widest_tensor(std::min(option.gpus, on_pcie.pcie.gpus), option.gpus, enquiry);
    option.widest_tensor = tensor;
    option.pipelined_on_pcie = slowdown(0);
    option.slower_on_pcie = pace_on(option.gpus, enquiry, on_nvlink, tensor).tokens_a_second() > 0
                                ? slowdown(tensor)
                                : option.pipelined_on_pcie;
    option.needs_nvlink = option.slower_on_pcie > tolerated_slowdown;
  }
  add_price(option, enquiry, catalog);
  option.cost = cost_of(option.pace, option);
  return option;
}

std::size_t best_of(const std::vector<SystemOption>& options, const Enquiry& enquiry) {
  constexpr double unknown = 1e300;
  const bool is_plain = std::holds_alternative<PlainJob>(enquiry.job);
  const bool by_time = std::holds_alternative<ServingJob>(enquiry.job) && enquiry.goal == ServingGoal::latency;
  const auto rank = [&](const SystemOption& option) {
    const double figure = is_plain  ? option.gpu_hour_price.value_or(unknown) * static_cast<double>(option.gpus)
                          : by_time ? option.pace.seconds(enquiry.goal)
                                    : option.cost.value_or(unknown);
    // Of the whole catalog, a machine is not advised that the job would leave mostly empty.
    const bool is_too_large = options.size() > 2 && option.machine.nvlink.gpus > option.machine.pcie.gpus &&
                              option.gpus <= 2 * option.machine.pcie.gpus;
    const bool lacks_memory = option.pace.training && !option.pace.training->fits;
    return std::tuple(lacks_memory, option.announced, is_too_large, is_plain && option.gpus > 1, figure,
                      option.outlay.value_or(unknown));
  };
  return std::ranges::min_element(options, {}, rank) - options.begin();
}

void add_warnings(Advice& advice, const Enquiry& enquiry) {
  std::vector<std::string> short_of_gpus;
  std::vector<std::string> stuck;
  for (const SystemOption& option : advice.options) {
    if (const auto* job = std::get_if<ServingJob>(&enquiry.job))
      doubt_job(job->model, job->precision, job->context, option.machine.gpu, advice.warnings);
    if (const auto* job = std::get_if<TrainingJob>(&enquiry.job))
      doubt_job(job->model, job->precision, job->context, option.machine.gpu, advice.warnings);
    if (enquiry.gpus && enquiry.gpus != option.gpus) short_of_gpus.push_back(option.name);
    if (!std::holds_alternative<PlainJob>(enquiry.job) &&
        (option.pace.tokens_a_second() == 0 || (option.pace.training && !option.pace.training->fits)))
      stuck.push_back(option.name);
  }
  if (!short_of_gpus.empty())
    advice.warnings.push_back(
        {"out-of-memory", fmt::format("{} do not hold the job on {}, so more are taken there",
                                      counted(*enquiry.gpus, "GPU"), listed(short_of_gpus, "and"))});
  if (!stuck.empty())
    advice.warnings.push_back(
        {"out-of-memory", fmt::format("on {}, no split by tensor and pipeline puts the job on those GPUs; shorten the "
                                      "context, or run fewer sequences in each copy",
                                      listed(stuck, "and"))});
  if (const auto* job = std::get_if<ServingJob>(&enquiry.job); job != nullptr && job->model.kv_rank > 0)
    advice.warnings.push_back({"model-shape",
                               "a latent KV cache is counted once; tensor parallelism copies it to each rank, unless "
                               "attention runs data-parallel"});
  const bool buys =
      std::ranges::any_of(enquiry.offers, [](const Offer& offer) { return offer.terms == Offer::Terms::purchase; });
  if (buys && enquiry.currency != Currency{})
    advice.warnings.push_back(
        {"no-currency",
         fmt::format("energy and space for a bought system are at the usual rates in dollars, taken one for one as {}",
                     enquiry.currency.name())});
}

}  // namespace

Advice advise(const Enquiry& enquiry, const Catalog& catalog) {
  Advice advice;
  if (const auto* serving = std::get_if<ServingJob>(&enquiry.job)) {
    advice = {serving->weights() + serving->cache(), serving->weights()};
  } else if (const auto* training = std::get_if<TrainingJob>(&enquiry.job)) {
    const TrainingMemory whole = memory_of(*training, {1, 1, 1, 1, 1, 0, false});
    advice = {whole.total(), whole.state};
  } else {
    advice.memory = std::get<PlainJob>(enquiry.job).memory;
  }
  for (const Offer& offer : enquiry.offers) advice.options.push_back(rate(offer, enquiry, advice.memory, catalog));
  advice.best = best_of(advice.options, enquiry);
  add_warnings(advice, enquiry);
  const SystemOption& best = advice.options[advice.best];
  if (best.pace.tokens_a_second() == 0) return advice;
  const double on_pcie =
      pace_on(best.gpus, enquiry, with_link(best.machine, best.machine.gpu.pcie)).seconds(enquiry.goal);
  for (const GpuLink& link : catalog.gpu_links) {
    const Pace pace = pace_on(best.gpus, enquiry, with_link(best.machine, link));
    advice.links.push_back({link, pace, cost_of(pace, best), on_pcie / pace.seconds(enquiry.goal)});
  }
  return advice;
}

}  // namespace fabricbom::core
