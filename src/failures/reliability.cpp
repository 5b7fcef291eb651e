#include "failures/reliability.hpp"

#include <algorithm>
#include <map>
#include "base/limits.hpp"
#include "base/poisson.hpp"

namespace fabricbom::core {
namespace {

constexpr double hours_a_month = 730;
constexpr double seconds_an_hour = 3'600;

double replacements_an_hour(const FailureRates* rates, Count parts, Level level) {
  if (rates == nullptr || !rates->by_kind.contains(RateKind::replacement)) return 0;
  return static_cast<double>(parts) * rates->by_kind.at(RateKind::replacement).per_hour(level);
}

Outlook outlook_at(Level level, const Causes& causes, const ReliabilitySpec& spec, const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  Outlook outlook{stops_per_day(causes, spec, level), network_stops_per_day(causes, spec, level)};
  for (const Cause& cause : causes) {
    if (cause.exposure == Exposure::flap) outlook.flaps_per_day += cause.parts * cause.rate.per_hour(level) * 24;
  }
  for (const BomLine& line : plan.bom.lines)
    outlook.replacements +=
        replacements_an_hour(catalog.rates_of(line.part), line.tally.installed, level) * hours_a_month;
  outlook.gpus_replaced = replacements_an_hour(&catalog.failure_rates.at("gpu"), plan.site.gpus, level) * hours_a_month;
  if (outlook.stops_per_day > 0) {
    const Job job{24 / outlook.stops_per_day, in_hours(spec.checkpoint_pause), in_hours(spec.restart)};
    const double interval = spec.checkpoint_interval ? in_hours(*spec.checkpoint_interval) : job.best_interval();
    outlook.hours_between_stops = job.between_stops;
    outlook.checkpoint_seconds = interval * seconds_an_hour;
    outlook.effective_time = job.effective_time(interval);
  } else if (spec.checkpoint_interval) {
    outlook.effective_time =
        quotient(spec.checkpoint_interval->raw, (*spec.checkpoint_interval + spec.checkpoint_pause).raw);
  }
  outlook.gpu_hours_lost = (1 - outlook.effective_time) * static_cast<double>(plan.site.gpus) * hours_a_month;
  return outlook;
}

void find_strongest_input(Reliability& result, const ReliabilitySpec& spec) {
  const double typical = result.typical().stops_per_day;
  std::map<std::string, std::pair<double, double>> swings;
  for (const Cause& cause : result.causes) {
    auto& [low, high] = swings.try_emplace("failure_rates." + cause.rated_as, typical, typical).first->second;
    low += cause.stops_per_day(spec, Level::low) - cause.stops_per_day(spec, Level::typical);
    high += cause.stops_per_day(spec, Level::high) - cause.stops_per_day(spec, Level::typical);
  }
  for (const auto& [name, key] : {std::pair("reliability.failover", &ReliabilitySpec::failover),
                                  std::pair("reliability.fabric_failover", &ReliabilitySpec::fabric_failover)}) {
    ReliabilitySpec always = spec;
    ReliabilitySpec never = spec;
    always.*key = percent(100);
    never.*key = {};
    swings[name] = {stops_per_day(result.causes, always, Level::typical),
                    stops_per_day(result.causes, never, Level::typical)};
  }
  const auto strongest =
      std::ranges::max_element(swings, {}, [](const auto& swing) { return swing.second.second - swing.second.first; });
  std::tie(result.strongest_input, result.strongest_swing) = *strongest;
}

double typical_down(const FailureRates& rates) {
  return share_down(stopping_rate(rates).second.per_hour(Level::typical), in_hours(rates.repair));
}

/// A GPU's way is taken as the mean one: a kind of part weighs by its share of the places that it could be in.
void find_availability(Reliability& result, const Plan& plan, const std::vector<FailureDomain>& domains,
                       const JobMedia& media, Count planes) {
  const auto& rates = plan.catalog->failure_rates;
  const auto parts_named = [&](std::string_view name) {
    double parts = 0;
    for (const Cause& cause : result.causes) parts += cause.name == name ? cause.parts : 0;
    return parts;
  };
  const std::optional<FailureDomain> ports = compute_class(domains, "host-port");
  const double host_ports = ports ? static_cast<double>(ports->count) : 1;
  const double optical = (parts_named("host-module") + parts_named("host-module-port")) / host_ports;
  const double host_gpus = quotient(plan.site.gpus, compute_class(domains, "host").value().count);
  std::vector<double> shared;
  std::vector<double> plane;
  for (const Cause& cause : result.causes) {
    const double down = typical_down(rates.at(lowercase(cause.rated_as)));
    const double share = cause.parts / parts_named(cause.name);
    if (cause.name == "gpu" || cause.name == "nic" || cause.name == "rack" || cause.name == "cdu")
      shared.push_back(down);
    // Its rate is for each GPU, and its fault takes them all.
    if (cause.name == "host") shared.push_back(any_down(down, host_gpus));
    if (cause.name == "host-module") (cause.has_standby ? plane : shared).push_back(down * cause.parts / host_ports);
    if (cause.name == "host-module-port")
      plane.push_back(down * cause.parts / host_ports / static_cast<double>(planes));
    if (cause.name == "leaf-module") plane.push_back(down * share * optical);
    if (cause.name == "host-cable" || cause.name == "leaf")
      (cause.has_standby || planes == 1 ? plane : shared)
          .push_back(any_down(
              down, cause.name == "leaf" ? share : share * quotient(media.host_cables_passed, media.host_links)));
  }
  result.gpu =
      path_shares(any_down(shared), any_down(plane), planes, fraction_of(plan.scenario.reliability.common_faults));
  result.host_links_down = static_cast<double>(media.host_links) * any_down(plane);
}

/// Of the first rack-scale system.
std::optional<SpareTrays> spare_trays_of(const Plan& plan) {
  const auto& rates = plan.catalog->failure_rates;
  for (const SystemGroup& group : plan.site.groups) {
    const SystemModel& model = plan.catalog->systems[group.model];
    if (!model.rack || !model.scale_up) continue;
    const Count spare =
        plan.scenario.reliability.spare_trays < model.hosts() ? plan.scenario.reliability.spare_trays : 0;
    const Count gpus = model.host().gpus;
    double hours_lost = 0;  // for each hour that a tray runs
    for (const char* name : {"gpu", "nic", "host"})
      hours_lost += stopping_rate(rates.at(name)).second.per_hour(Level::typical) * in_hours(rates.at(name).repair);
    const double tray = share_down(hours_lost, static_cast<double>(gpus));
    const auto all_up = [](const FailureRates& of, Count parts) {
      return 1 - any_down(typical_down(of), static_cast<double>(parts));
    };
    const ScaleUp& nvlink = *model.scale_up;
    const double rack_up =
        all_up(rates.at("rack"), model.racks()) * all_up(rates.at("cdu"), 1) *
        all_up(rates.at("nvswitch-tray"), nvlink.distinct(&ScaleUpLink::switch_box)) *
        (nvlink.rack_cables > 0 ? all_up(*plan.catalog->rates_of(nvlink.rack_cable), nvlink.rack_cables) : 1);
    return SpareTrays{(model.hosts() - spare) * gpus, spare * gpus,
                      rack_up * at_least_up(model.hosts(), model.hosts(), tray),
                      rack_up * at_least_up(model.hosts() - spare, model.hosts(), tray)};
  }
  return std::nullopt;
}

}  // namespace

Warnings unused_reliability_keys(const Reliability& result, const Scenario& scenario) {
  const ReliabilitySpec& spec = scenario.reliability;
  Warnings warnings;
  const auto unused = [&](const char* message) { warnings.push_back({"unused-setting", message}); };
  if (spec.failover > Share{} && !assumes_failover(scenario) &&
      std::ranges::none_of(result.causes, &Cause::has_standby))
    unused("reliability.failover saves no interruption, as some GPUs have no second plane");
  if (spec.flap_stops > Share{} && std::ranges::count(result.causes, Exposure::flap, &Cause::exposure) == 0)
    unused("reliability.flap_stops needs a rate: give failure_rates.link.flap in a catalog file");
  if (result.spare_trays && result.spare_trays->spare_gpus == 0 && spec.spare_trays > 0)
    unused("reliability.spare_trays would leave a system no tray for the job");
  return warnings;
}

Reliability estimate_reliability(const Plan& plan, const std::vector<FailureDomain>& domains, const JobMedia& media,
                                 Money hardware) {
  const ReliabilitySpec& spec = plan.scenario.reliability;
  const auto gpus = static_cast<double>(plan.site.gpus);
  Reliability result{list_causes(plan, domains, media)};
  for (const Level level : all_levels)
    result.outlooks.at(static_cast<std::size_t>(level)) = outlook_at(level, result.causes, spec, plan);
  const bool systems_priced = std::ranges::all_of(
      plan.site.groups, [&](const SystemGroup& group) { return plan.catalog->part(group.model).price.has_value(); });
  if (spec.gpu_hour_price) {
    result.gpu_hour_price =
        quotient(plan.scenario.commerce.net(spec.gpu_hour_price->money * 10'000, {spec.gpu_hour_price->currency}).raw,
                 dollars(10'000).raw);
  } else if (systems_priced) {
    result.gpu_hour_price = quotient(hardware.raw, dollars(1).raw) / gpus / in_hours(plan.scenario.ownership.life);
  }
  find_strongest_input(result, spec);
  const bool has_standby = std::ranges::any_of(result.causes, &Cause::has_standby);
  Count planes = has_standby ? limits::planes : 1;
  for (const Network& network : plan.networks) {
    if (is_compute(network.kind)) planes = std::min(planes, network.planes);
  }
  if (planes > 1) {
    result.one_plane_stops = one_plane_stops(result.causes, spec, planes);
    result.break_even_failover = break_even_failover(result.causes, spec, planes);
    ReliabilitySpec never = spec;
    never.failover = {};
    if (spec.failover > Share{}) result.without_failover = outlook_at(Level::typical, result.causes, never, plan);
  }
  find_availability(result, plan, domains, media, planes);
  result.spare_trays = spare_trays_of(plan);
  result.yardstick =
      gpus * stopping_rate(plan.catalog->failure_rates.at("yardstick")).second.per_hour(Level::typical) * 24;
  if (spec.observed_stops) {
    const double days = in_hours(spec.observed_time) / 24;
    const auto [least, most] = poisson_interval(*spec.observed_stops);
    result.observed = {least / days, static_cast<double>(*spec.observed_stops) / days, most / days};
  }
  return result;
}

}  // namespace fabricbom::core
