#include "report/findings/design_change.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "planner/planner.hpp"

namespace fabricbom::core {

std::string why_not_replanned(const Plan& plan) {
  // A second plan beside a larger one would take seconds and gigabytes.
  constexpr Count most_gpus = 200'000;
  if (!plan.sizing || plan.changes) return "that takes a new site, planned from a scenario with no tables or baseline";
  return plan.site.gpus > most_gpus ? "at this size that takes a run of `fabricbom compare --with`" : "";
}

std::optional<Plan> replanned(const Plan& plan, const DesignChange& change) {
  Scenario scenario = plan.scenario;
  change.apply(scenario);
  return try_plan({plan.catalog, std::move(scenario)});
}

std::optional<Money> price_difference(const Plan& before, const Plan& after) {
  Money difference;
  std::map<PartId, Count> more_unpriced;
  for (const auto& [plan, sign] : {std::pair(&before, -1), std::pair(&after, 1)}) {
    for (const Purchase& purchase : plan->bom.purchases) {
      difference += purchase.tally.price * sign;
      if (!purchase.unit_price) more_unpriced[purchase.part] += purchase.tally.order * sign;
    }
  }
  if (std::ranges::any_of(more_unpriced, [](const auto& entry) { return entry.second != 0; })) return std::nullopt;
  return difference;
}

std::string price_clause(const std::optional<Money>& difference, const Plan& plan) {
  if (!difference) return "changes the order by parts of unknown price";
  const std::string amount = to_text(without_cents(plan.catalog->amount({std::abs(difference->raw)})));
  return *difference == Money{}  ? "adds nothing to the order"
         : *difference > Money{} ? fmt::format("adds {} to the order", amount)
                                 : fmt::format("takes {} off the order", amount);
}

}  // namespace fabricbom::core
