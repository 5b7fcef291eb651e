#include <fmt/core.h>

#include <algorithm>

#include "explain/bom_words.hpp"
#include "report/findings/design_change.hpp"
#include "report/findings/findings.hpp"

namespace fabricbom::core {
namespace {

std::string money_text(Money money, const Plan& plan) { return to_text(without_cents(plan.catalog->amount(money))); }

/// Half the uplinks, where the compute network is non-blocking and its leaves are the planner's to split.
std::optional<DesignChange> fewer_uplinks(const Plan& plan) {
  const NetworkSpec* spec = plan.scenario.network(NetworkKind::compute);
  if (spec == nullptr || plan.networks.front().tiers < 2 || plan.scenario.recipe.published || spec->leaf.down ||
      spec->leaf.up || spec->oversubscription.value_or(Ratio{1, 1}) != Ratio{1, 1})
    return std::nullopt;
  return DesignChange{"Oversubscribing the compute network 2:1", "networks.compute.oversubscription=2:1",
                      [](Scenario& scenario) {
                        scenario.networks.front().oversubscription = {Ratio{2, 1}, {}};
                      }};
}

Count order_of(PartId part, const Plan& plan) {
  const auto found = std::ranges::find(plan.bom.purchases, part, &Purchase::part);
  return found == plan.bom.purchases.end() ? 0 : found->tally.order;
}

Remedy bargaining(const Purchase& purchase, const Plan& plan) {
  const bool is_estimate = plan.catalog->parts[purchase.part].price_basis == PriceBasis::estimate;
  return {fmt::format("{} Each 1% off its price saves {}.",
                      is_estimate ? "Its price is an estimate, so ask for a quote." : "Its price is your own.",
                      money_text({round_div(purchase.tally.price.raw, 100)}, plan))};
}

}  // namespace

PlanFindings find_costs(const Plan& plan) {
  std::vector<const Purchase*> dearest;
  Money total;
  for (const Purchase& purchase : plan.bom.purchases) {
    total += purchase.tally.price;
    if (purchase.tally.price > Money{}) dearest.push_back(&purchase);
  }
  std::ranges::stable_sort(dearest, std::greater{}, [](const Purchase* purchase) { return purchase->tally.price; });
  dearest.resize(std::min(dearest.size(), most_findings));

  const std::optional<DesignChange> change = fewer_uplinks(plan);
  std::optional<Plan> other = change && why_not_replanned(plan).empty() ? replanned(plan, *change) : std::nullopt;
  const std::optional<Money> difference = other ? price_difference(plan, *other) : std::nullopt;
  const bool is_partial =
      std::ranges::any_of(plan.bom.purchases, [](const Purchase& own) { return own.tally.unpriced_lines > 0; });
  PlanFindings costs;
  for (const Purchase* purchase : dearest) {
    const Part& part = plan.catalog->parts[purchase->part];
    const Tally& tally = purchase->tally;
    Remedy remedy = bargaining(*purchase, plan);
    // The change saves on many parts at once, so it is named only with the dearest of them.
    if (other && difference && *difference < Money{} && order_of(purchase->part, *other) < tally.order) {
      remedy = {fmt::format("{} ({}) needs {} fewer and, over all parts, {}. It halves the bandwidth between leaves.",
                            change->words, change->setting, grouped(tally.order - order_of(purchase->part, *other)),
                            price_clause(difference, plan)),
                change->setting, difference};
      other.reset();
    }
    costs.push_back(
        {part.name,
         fmt::format("{} x {} ({}) cost {}, which is {:.1f}% of {}.", grouped(tally.order), part.name,
                     kind_in_words(part), money_text(tally.price, plan), 100 * quotient(tally.price.raw, total.raw),
                     is_partial ? "all that has a price" : "the order"),
         {},
         tally.price,
         std::move(remedy)});
  }
  return costs;
}

}  // namespace fabricbom::core
