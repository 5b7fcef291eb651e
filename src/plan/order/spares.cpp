#include "plan/order/spares.hpp"

#include "base/poisson.hpp"

namespace fabricbom::core {

std::vector<double> loads_of_stores(std::span<const Delivery> deliveries, Count phase, const CabledDesign& plan) {
  const StockPolicy& policy = plan.scenario.stock;
  const Site& site = plan.site;
  std::vector<double> loads(policy.stores ? 1 : policy.in_each_hall ? site.rooms() : count_of(site.buildings));
  for (const Delivery& delivery : deliveries) {
    const Count store = policy.stores         ? 0
                        : policy.in_each_hall ? delivery.hall
                                              : site.building_of(site.room(delivery.hall).first_rack);
    loads[store] += delivery.phase <= phase ? static_cast<double>(delivery.installed) : 0;
  }
  if (policy.stores) return std::vector<double>(*policy.stores, loads[0] / static_cast<double>(*policy.stores));
  return loads;
}

std::optional<double> demand_in_resupply(PartId part, const Scenario& scenario, const Catalog& catalog) {
  const FailureRates* rates = scenario.stock.service_level ? catalog.rates_of(part) : nullptr;
  if (rates == nullptr || !rates->by_kind.contains(RateKind::replacement)) return std::nullopt;
  return rates->by_kind.at(RateKind::replacement).per_hour(Level::typical) * in_hours(scenario.stock.resupply);
}

Count spares_of(std::span<const Delivery> deliveries, Count phase, const CabledDesign& plan) {
  const PartId part = deliveries.front().part;
  if (plan.catalog->parts[part].service) return 0;
  Count sum = 0;
  if (const std::optional<double> demand = demand_in_resupply(part, plan.scenario, *plan.catalog)) {
    // Each store by itself: a spare in another building repairs nothing here.
    for (const double load : loads_of_stores(deliveries, phase, plan))
      sum += load > 0 ? poisson_quantile(load * *demand, fraction_of(*plan.scenario.stock.service_level)) : 0;
    return sum;
  }
  for (const Delivery& delivery : deliveries) sum += delivery.phase <= phase ? delivery.installed : 0;
  return share_of(sum, spare_rate(plan.scenario.spares, plan.catalog->parts[part].category));
}

}  // namespace fabricbom::core
