#include "explain/order_arithmetic.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "measures/breakdowns.hpp"
#include "plan/order/order.hpp"
#include "plan/order/spares.hpp"

namespace fabricbom::core {
namespace {

std::string spares_step(const Plan& plan, const Purchase& purchase) {
  const Tally& whole = purchase.tally;
  const std::optional<double> demand = demand_in_resupply(purchase.part, plan.scenario, *plan.catalog);
  if (!demand) {
    return fmt::format("{} of the {} in the whole plan, rounded up, is {}",
                       to_text(spare_rate(plan.scenario.spares, plan.catalog->parts[purchase.part].category)),
                       grouped(whole.installed), grouped(whole.spares));
  }
  const StockPolicy& stock = plan.scenario.stock;
  const std::vector<double> loads =
      loads_of_stores(deliveries_of(purchase.part, plan.bom.deliveries), plan.site.phase_count(), plan);
  return fmt::format(
      "of the {} in the whole plan, {} replaces {:.2f} in the {} of a resupply. {} cover that{} with a chance of {}",
      grouped(whole.installed), loads.size() > 1 ? fmt::format("the busiest of {} stores", loads.size()) : "the site",
      std::ranges::max(loads) * *demand, to_text(stock.resupply), grouped(whole.spares),
      loads.size() > 1 ? " in each" : "", to_text(*stock.service_level));
}

/// Empty where the price is the catalog's as it stands.
std::string price_step(const Plan& plan, const Purchase& purchase) {
  const Terms& terms = plan.catalog->parts[purchase.part].terms;
  std::vector<std::string> changes;
  if (terms.stated_price && purchase.stated_price != terms.stated_price)
    changes.push_back(fmt::format("at the break that {} reach", grouped(purchase.tally.order)));
  if (terms.discount > Share{}) changes.push_back("less " + to_text(terms.discount));
  if (terms.currency != plan.catalog->currency)
    changes.push_back(fmt::format("at your rate for {}", terms.currency.name()));
  if (changes.empty() || !purchase.unit_price) return "";
  return fmt::format("Price: {}, {}, is {}.", to_text(Amount{purchase.stated_price.value(), terms.currency}),
                     joined(changes, ", "), to_text(plan.catalog->amount(*purchase.unit_price)));
}

}  // namespace

std::vector<std::string> order_arithmetic(const Plan& plan, const BomLine& line) {
  if (line.included) return {"They are included in the systems, and not ordered."};
  const Catalog& catalog = *plan.catalog;
  const Part& part = catalog.parts[line.part];
  const Purchase& purchase = purchase_for(line.part, plan.bom);
  const Tally& tally = line.tally;
  std::vector<std::string> steps;
  if (purchase.tally.spares > 0 || demand_in_resupply(line.part, plan.scenario, catalog))
    steps.push_back(
        fmt::format("Spares: {}; this line's share is {}.", spares_step(plan, purchase), grouped(tally.spares)));
  if (purchase.owned > 0)
    steps.push_back(fmt::format("{} are owned already; this line's share is {}.", grouped(purchase.owned),
                                grouped(tally.existing)));
  if (const Count more = purchase.tally.order - purchase.tally.needed(); more > 0) {
    steps.push_back(fmt::format("Packs of {} and a minimum order of {} add {}; this line's share is {}.",
                                grouped(part.terms.pack), grouped(std::max<Count>(1, part.terms.minimum)),
                                grouped(more), grouped(tally.order - tally.needed())));
  }
  if (std::string step = price_step(plan, purchase); !step.empty()) steps.push_back(std::move(step));
  steps.push_back(line.unit_price ? fmt::format("Order {} x {} ({}) = {}.", grouped(tally.order),
                                                to_text(catalog.amount(*line.unit_price)), name_of(part.price_basis),
                                                to_text(catalog.amount(tally.price)))
                                  : fmt::format("Order {}, at a price that is not known.", grouped(tally.order)));
  return steps;
}

}  // namespace fabricbom::core
