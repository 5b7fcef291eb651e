#include "report/tables/outline_readings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include "report/tables/work_readings.hpp"
#include "report/tables/workload_readings.hpp"

namespace fabricbom::core {
namespace {

std::string percent_text(double share) { return fmt::format("{:.3g}%", share * 100); }

/// A figure that rests on the price of the whole order.
Cell whole_order_cost(const Ownership& ownership, const Cell& cost) {
  return ownership.systems_priced ? at_least_if(ownership.unpriced_lines > 0, cost) : Cell{};
}

/// The first compute fabric, with the switches and the price of both.
NetworkTotals all_compute(const Totals& totals) {
  NetworkTotals sum = totals.compute() != nullptr ? *totals.compute() : NetworkTotals{};
  for (const NetworkTotals& network : totals.networks) {
    if (network.kind != NetworkKind::compute2) continue;
    sum.leaves += network.leaves;
    sum.spines += network.spines;
    sum.superspines += network.superspines;
    sum.cores += network.cores;
    sum.is_clos = sum.is_clos && network.is_clos;
    sum.tally += network.tally;
  }
  return sum;
}

void add_fabric(const Outline& outline, Readings& list) {
  const NetworkTotals compute = all_compute(outline.totals);
  const auto figure = [&](Cell cell) { return outline.compute() != nullptr ? cell : Cell{}; };
  // Two fabrics have no one shape, unless they agree.
  const auto shape = [&](auto member, Cell cell) {
    return std::ranges::all_of(
               outline.totals.networks,
               [&](const NetworkTotals& own) { return !is_compute(own.kind) || own.*member == compute.*member; })
               ? figure(cell)
               : Cell{};
  };
  list.insert(
      list.end(),
      {heading("Compute network"),
       text_reading("switch", "Switch", outline.traits.switches),
       {"gbps_per_gpu", "Gb/s per GPU", figure(rounded(in_gbps(outline.bandwidth_per_gpu).value(), 0))},
       {"planes", "Planes", shape(&NetworkTotals::planes, compute.planes)},
       {"tiers", "Tiers", shape(&NetworkTotals::tiers, compute.tiers)},
       {"oversubscription", "Oversubscription",
        compute.is_clos ? shape(&NetworkTotals::oversubscription, rounded(compute.oversubscription, 2)) : Cell{}},
       {"leaf_down", "Downlinks per leaf", shape(&NetworkTotals::leaf_down, compute.leaf_down)},
       {"leaf_up", "Uplinks per leaf", shape(&NetworkTotals::leaf_up, compute.leaf_up)},
       {"pod_leaves", "Leaves in a pod", unless_zero(outline.traits.pod_leaves)},
       {"leaves", "Leaves", figure(compute.leaves)},
       {"spines", "Spines", figure(compute.spines)},
       {"superspines", "Superspines", figure(compute.superspines)},
       {"compute_switches", "Compute switches", figure(compute.switches())},
       {"free_leaf_ports", "Free leaf ports", figure(outline.free_leaf_ports)},
       text_reading("whole_racks", "Whole racks per leaf",
                    outline.compute() == nullptr ? ""
                    : outline.traits.whole_racks ? "yes"
                                                 : "no"),
       {"gpus_before_next_tier", "Most GPUs without another tier", if_known(outline.size_limit.gpus_before_next_tier)},
       {"largest_gpus", "Largest size (GPUs)", unless_zero(outline.size_limit.gpus)}});
}

/// `value` is the tally's price, or a share of it.
Cell price_reading(const Tally& tally, double value, Currency currency) {
  if (tally.unpriced_lines > 0 && tally.price == Money{}) return {};
  return at_least_if(tally.unpriced_lines > 0, whole_amount(value, currency));
}

void add_unit_figures(const std::optional<UnitFigures>& unit, const std::string& key, const std::string& name,
                      const Outline& outline, Readings& list) {
  const UnitFigures own = unit.value_or(UnitFigures{});
  const auto figure = [&](Cell cell) { return unit ? cell : Cell{}; };
  list.insert(list.end(),
              {{"price_per_" + key, "Price per " + name,
                whole_order_cost(outline.ownership, figure(whole_amount(own.price, outline.currency)))},
               {"network_price_per_" + key, "Network price per " + name,
                figure(price_reading(outline.totals.network, own.network_price, outline.currency))},
               {"watts_per_" + key, "Watts per " + name, figure(rounded(own.watts, 0))},
               {"network_watts_per_" + key, "Network watts per " + name, figure(rounded(own.network_watts, 1))},
               {"modules_per_" + key, "Transceivers per " + name, figure(rounded(own.modules, 2))}});
}

Reading improvement_reading(const std::string& key, const std::string& name, const Improvement& step,
                            const Ownership& ownership) {
  const Gain gain(step.from, step.to);
  const bool is_point = std::abs(step.to - step.from - 0.01) < 1e-9;
  return {key, is_point ? fmt::format("Worth of +1 point of {}", name) : fmt::format("Worth of the target {}", name),
          whole_order_cost(ownership, whole_amount(step.worth, ownership.currency)),
          fmt::format("per year; from {} to {} is {} more work, or {} less time", percent_text(step.from),
                      percent_text(step.to), percent_text(gain.more_work), percent_text(gain.less_time))};
}

Reading break_even_reading(const Ownership& ownership) {
  Reading reading{"break_even_use", "Break-even utilization, against renting"};
  if (!ownership.rent || !ownership.systems_priced) return reading;
  const std::optional<double> use = ownership.inputs.break_even_use(*ownership.rent);
  reading.note =
      fmt::format("against {}{:.2f} for each GPU-hour that is used", ownership.currency.sign(), *ownership.rent);
  if (use && *use <= 1) {
    reading.value = whole_order_cost(ownership, Fraction{std::round(*use * 1'000) / 1'000});

  } else {
    reading.text = "never";
    reading.note += use ? fmt::format("; it would take a utilization of {:.0f}%", *use * 100)
                        : ", which is less than a busy hour's energy";
  }
  return reading;
}

}  // namespace

Amount whole_amount(double value, Currency currency) {
  const double most = in_units(limits::order);
  return {dollars(std::llround(std::clamp(value, -most, most))), currency};
}

Readings ownership_readings(const Ownership& ownership) {
  const OwnershipInputs& in = ownership.inputs;
  const std::string sign = ownership.currency.sign();
  const auto money = [&](double value) { return Cell{whole_amount(value, ownership.currency)}; };
  const auto if_whole = [&](Cell cell) { return whole_order_cost(ownership, cell); };
  const std::string lacking = !ownership.systems_priced      ? "unknown, as a system has no price"
                              : ownership.unpriced_lines > 0 ? fmt::format("WITHOUT {} of unknown price",
                                                                           counted(ownership.unpriced_lines, "line"))
                                                             : "";
  const std::string unit = fmt::format("GPU-hour ({})", trimmed(sign));
  return {
      {"capital_per_year", "Capital", if_whole(money(in.capital_a_year())),
       fmt::format("paid back over {:.3g} years at {}", in.years, percent_text(in.interest))},
      {"energy_per_year", "Energy", money(in.energy_a_year()),
       fmt::format("at a PUE of {:.3g}, {}{:.4g} a kWh and {} utilization", in.pue, sign, in.electricity,
                   percent_text(in.use))},
      {"space_per_year", "Space", money(in.space_a_year()),
       fmt::format("at {} for a kW and a month", to_text(money(in.space)))},
      {"staff_per_year", "Staff", money(in.staff), counted(ownership.staff, "person", "people")},
      {"upkeep_per_year", "Maintenance", if_whole(money(in.upkeep)), "of the hardware that has no support"},
      {"replacements_per_year", "Replacement optics",
       at_least_if(ownership.unpriced_replacements, money(in.replacements)),
       "transceivers and cables, at their typical rates"},
      {"renewals_per_year", "Support and licenses",
       in.renewals > 0 ? at_least_if(ownership.unpriced_renewals, money(in.renewals)) : Cell{},
       in.renewals > 0 ? "renewed when their terms end" : ""},
      {"cost_per_year", "Cost per year", if_whole(money(in.total_a_year())), lacking},
      {"cost_over_life", "Cost over its life", if_whole(money(in.total_a_year() * in.years))},
      {"cost_per_installed_gpu_hour", "Cost per installed " + unit, if_whole(rounded(in.per_installed_gpu_hour(), 3))},
      {"cost_per_busy_gpu_hour", "Cost per busy " + unit, if_whole(rounded(in.per_busy_gpu_hour(), 3)),
       "renting for less than this is cheaper"},
      {"cost_per_useful_gpu_hour", "Cost per useful " + unit, if_whole(rounded(in.per_useful_gpu_hour(), 3)),
       fmt::format("at a goodput of {}, {}", percent_text(in.effective_time),
                   ownership.effective_time_given ? "as given" : "that of one job on all GPUs")},
      improvement_reading("mfu_gain_per_year", "MFU", ownership.mfu, ownership),
      improvement_reading("effective_time_gain_per_year", "goodput", ownership.effective_time, ownership),
      break_even_reading(ownership)};
}

Readings outline_readings(const Outline& outline) {
  const Totals& totals = outline.totals;
  const auto price = [&](const Tally& tally, bool known = true) {
    return known ? price_reading(tally, in_units(tally.price), outline.currency) : Cell{};
  };
  Readings list{heading("Size"),
                {"gpus", "GPUs", outline.gpus},
                {"system_racks", "Racks of systems", outline.system_racks},
                {"network_racks", "Racks of switches", totals.network_racks},
                {"switches", "Switches", totals.switches},
                {"modules", "Transceivers", totals.modules()}};
  add_fabric(outline, list);
  list.insert(list.end(), {heading("Price and power"),
                           {"compute_price", "Compute network price",
                            outline.compute() != nullptr ? price(all_compute(totals).tally) : Cell{}},
                           {"network_price", "Network price", price(totals.network)},
                           {"systems_price", "Systems price", price(totals.systems, outline.ownership.systems_priced)},
                           {"price", "Total price", price(totals.all, outline.ownership.systems_priced)},
                           {"unpriced_lines", "UNPRICED lines, left out", unless_zero(totals.all.unpriced_lines)},
                           {"network_power_kw", "Network power (kW)", whole_kilowatts(totals.network.power)},
                           {"power_kw", "Typical power (kW)", whole_kilowatts(totals.all.power)},
                           {"max_power_kw", "Maximum power (kW)", whole_kilowatts(outline.max_power)},
                           {"facility_power_kw", "Facility power (kW)", whole_kilowatts(outline.facility_power)}});
  const std::optional<Outlook>& without = outline.without_failover;
  list.push_back(heading("Per GPU"));
  add_unit_figures(outline.per_gpu, "gpu", "GPU", outline, list);
  list.push_back(heading("Per Tb/s of the GPUs' network bandwidth"));
  add_unit_figures(outline.per_tbps, "tbps", "Tb/s", outline, list);
  list.insert(
      list.end(),
      {heading("Failures, for one job on all GPUs"),
       {"blast_radius", "Blast radius of a switch (GPUs)", unless_zero(outline.traits.blast_radius)},
       {"stops_per_day", "Job interruptions per day", roughly(outline.outlook.stops_per_day)},
       {"network_stops_per_day", "Network interruptions per day", roughly(outline.outlook.network_stops_per_day)},
       {"effective_time", "Goodput (ETTR)", Fraction{outline.outlook.effective_time}},
       {"stops_per_day_without_failover", "Interruptions without failover",
        without ? Cell{roughly(without->stops_per_day)} : Cell{}},
       {"effective_time_without_failover", "Goodput without failover",
        without ? Cell{Fraction{without->effective_time}} : Cell{}},
       heading("Cost of ownership, per year unless it says otherwise")});
  for (Reading& reading : ownership_readings(outline.ownership)) list.push_back(std::move(reading));
  list.push_back(heading("The workload, good to about 20%"));
  for (Reading& reading : workload_readings(outline.workload)) list.push_back(std::move(reading));
  for (Reading& reading : work_readings(outline)) list.push_back(std::move(reading));
  return list;
}

}  // namespace fabricbom::core
