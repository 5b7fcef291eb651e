#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "explain/bom_words.hpp"
#include "report/findings/design_change.hpp"
#include "report/findings/findings.hpp"

namespace fabricbom::core {
namespace {

std::string money_text(Money money, const Plan& plan) { return to_text(without_cents(plan.catalog->amount(money))); }

struct CheaperDesign {
  DesignChange change;
  std::string drawback;  ///< a sentence
};

/// The changes that may make the compute network cheaper, the mildest first.
std::vector<CheaperDesign> cheaper_designs(const Plan& plan) {
  const NetworkSpec* spec = plan.scenario.network(NetworkKind::compute);
  if (spec == nullptr || plan.networks.front().tiers < 2 || plan.scenario.recipe.published) return {};
  std::vector<CheaperDesign> designs;
  // Where the hosts alone fill the leaves, a few links more can take a leaf for every rail.
  if (spec->fabric_managers.value_or(0) > 0)
    designs.push_back({{"Leaving no ports for fabric managers", "networks.compute.fabric_managers=0",
                        [](Scenario& scenario) {
                          scenario.networks.front().fabric_managers = {0, {}};
                        }},
                       "The subnet manager must then run on a switch or a GPU host."});
  if (!spec->leaf.down && !spec->leaf.up && spec->oversubscription.value_or(Ratio{1, 1}) == Ratio{1, 1})
    designs.push_back({{"Oversubscribing the compute network 2:1", "networks.compute.oversubscription=2:1",
                        [](Scenario& scenario) {
                          scenario.networks.front().oversubscription = {Ratio{2, 1}, {}};
                        }},
                       "It halves the bandwidth between leaves."});
  return designs;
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

/// A change saves on many parts at once, so it is named with the dearest of them that has no remedy yet.
void name_as_remedy(const CheaperDesign& design, std::span<const Purchase* const> dearest, PlanFindings& costs,
                    const Plan& plan) {
  const std::optional<Plan> other = replanned(plan, design.change);
  const std::optional<Money> difference = other ? price_difference(plan, *other) : std::nullopt;
  if (!difference || *difference >= Money{}) return;
  for (std::size_t rank = 0; rank < costs.size(); ++rank) {
    const Count order = dearest[rank]->tally.order;
    const Count fewer = order - order_of(dearest[rank]->part, *other);
    constexpr Count least_percent = 5;  // a smaller saving is not worth a changed design
    if (!costs[rank].remedy.setting.empty() || 100 * fewer < least_percent * order) continue;
    costs[rank].remedy = {
        fmt::format("{} ({}) needs {} fewer and, over all parts, {}. {}", design.change.words, design.change.setting,
                    grouped(fewer), price_clause(difference, plan), design.drawback),
        design.change.setting, difference};
    return;
  }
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

  const bool is_partial =
      std::ranges::any_of(plan.bom.purchases, [](const Purchase& own) { return own.tally.unpriced_lines > 0; });
  PlanFindings costs;
  for (const Purchase* purchase : dearest) {
    const Part& part = plan.catalog->parts[purchase->part];
    const Tally& tally = purchase->tally;
    costs.push_back(
        {part.name,
         fmt::format("{} x {} ({}) cost {}, which is {:.1f}% of {}.", grouped(tally.order), part.name,
                     kind_in_words(part), money_text(tally.price, plan), 100 * quotient(tally.price.raw, total.raw),
                     is_partial ? "all that has a price" : "the order"),
         {},
         tally.price,
         bargaining(*purchase, plan)});
  }
  if (!why_not_replanned(plan).empty()) return costs;
  for (const CheaperDesign& design : cheaper_designs(plan)) name_as_remedy(design, dearest, costs, plan);
  return costs;
}

}  // namespace fabricbom::core
