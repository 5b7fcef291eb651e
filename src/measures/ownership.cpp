#include "measures/ownership.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace fabricbom::core {
namespace {

double in_own_currency(double value, Currency currency, const Scenario& scenario) {
  const ExchangeRate rate = scenario.commerce.rate_of(currency).value();
  return value * quotient(rate.own, rate.foreign);
}

double value_of(Amount amount, const Scenario& scenario) {
  return in_own_currency(in_units(amount.money), amount.currency, scenario);
}

double value_of(Tariff tariff, const Scenario& scenario) {
  return in_own_currency(quotient(tariff.millionths, 1'000'000), tariff.currency, scenario);
}

/// An estimate: four people for 1,024 GPUs, and twice as many for four times the GPUs.
Count usual_staff(Count gpus) { return static_cast<Count>(std::ceil(4 * std::sqrt(quotient(gpus, 1'024)))); }

void add_order(const Plan& plan, Ownership& ownership) {
  OwnershipInputs& inputs = ownership.inputs;
  const Catalog& catalog = *plan.catalog;
  std::set<PartId> supported;
  std::map<PartId, Count> terms;
  for (const ServiceSpec& service : plan.scenario.commerce.services) {
    for (const auto& [covered, own] : service.parts) {
      if (service.kind == ServiceKind::support && (service.price || service.share)) supported.insert(covered);
      if (service.months) terms[own] = *service.months;
    }
  }
  for (const Purchase& purchase : plan.bom.purchases) {
    const Part& part = catalog.parts[purchase.part];
    const double price = in_units(purchase.tally.value());
    if (terms.contains(purchase.part)) {
      inputs.renewals += price * quotient(12, terms.at(purchase.part));
      if (!purchase.unit_price) ownership.unpriced_renewals = true;
      continue;
    }
    inputs.capital += price;
    if (part.service) continue;
    inputs.resale += price * fraction_of(plan.scenario.ownership.resale);
    if (!supported.contains(purchase.part)) inputs.upkeep += price * fraction_of(plan.scenario.ownership.upkeep);
    const FailureRates* rates = catalog.rates_of(purchase.part);
    if ((part.category == Category::module || is_cable(part.category)) && rates != nullptr &&
        rates->by_kind.contains(RateKind::replacement)) {
      inputs.replacements += in_units(purchase.unit_price.value_or(Money{}) * purchase.tally.installed) *
                             rates->by_kind.at(RateKind::replacement).per_hour(Level::typical) * hours_a_year;
      if (!purchase.unit_price) ownership.unpriced_replacements = true;
    }
  }
}

/// Without a target, it is one point.
Improvement improvement_of(double from, const Setting<Share>& target, const OwnershipInputs& inputs) {
  const double to = target ? fraction_of(*target) : std::min(1.0, from + 0.01);
  const double more_work = Gain(from, to).more_work;
  return {from, to, more_work * inputs.gpus * hours_a_year * inputs.use, more_work * inputs.total_a_year()};
}

}  // namespace

OwnershipInputs ownership_rates(const Scenario& scenario) {
  const OwnershipSpec& spec = scenario.ownership;
  return {.years = in_hours(spec.life) / hours_a_year,
          .interest = fraction_of(spec.cost_of_capital),
          .pue = quotient(spec.pue_millionths, 1'000'000),
          .electricity = value_of(spec.electricity, scenario),
          .idle_power = fraction_of(spec.idle_power),
          .space = value_of(spec.space, scenario),
          .use = fraction_of(spec.use)};
}

Ownership estimate_ownership(const Plan& plan, double effective_time, std::optional<double> mfu) {
  constexpr double usual_mfu = 0.4;
  // A job that never gets to its next checkpoint would have a cost past any number.
  constexpr double least_effective_time = 1e-4;
  const Scenario& scenario = plan.scenario;
  const OwnershipSpec& spec = scenario.ownership;
  Ownership result{.inputs = ownership_rates(scenario),
                   .currency = plan.catalog->currency,
                   .staff = spec.staff.value_or(usual_staff(plan.site.gpus)),
                   .effective_time_given = spec.effective_time.has_value()};
  OwnershipInputs& inputs = result.inputs;
  inputs.gpus = static_cast<double>(plan.site.gpus);
  inputs.capital = value_of(spec.other_capital, scenario);
  inputs.staff = static_cast<double>(result.staff) * value_of(spec.staff_cost, scenario);
  inputs.effective_time =
      spec.effective_time ? fraction_of(*spec.effective_time) : std::max(effective_time, least_effective_time);
  add_order(plan, result);
  for (const BomLine& line : plan.bom.lines) {
    inputs.kilowatts += in_exact_kilowatts(line.tally.power);
    result.unpriced_lines += line.tally.unpriced_lines;
    if (plan.catalog->parts[line.part].category == Category::system && !line.unit_price) result.systems_priced = false;
  }
  result.mfu = improvement_of(spec.mfu ? fraction_of(*spec.mfu) : mfu.value_or(usual_mfu), spec.target_mfu, inputs);
  result.effective_time = improvement_of(inputs.effective_time, spec.target_effective_time, inputs);
  if (spec.rent) result.rent = value_of(*spec.rent, scenario);
  return result;
}

}  // namespace fabricbom::core
