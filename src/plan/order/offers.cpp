#include "plan/order/offers.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {
namespace {

/// Each further list doubles the sets, so beyond this many only each list alone and each run from the first is tried.
constexpr std::size_t most_lists_combined = 5;

/// Of each part that has offers.
std::vector<std::pair<PartId, const PartOffer*>> first_offers(const std::set<Count>& lists, const Catalog& catalog) {
  std::vector<std::pair<PartId, const PartOffer*>> firsts;
  for (const PartId id : catalog.parts.ids()) {
    const std::vector<PartOffer>& offers = catalog.parts[id].offers;
    if (offers.empty()) continue;
    firsts.emplace_back(id, &*std::ranges::min_element(offers, {}, [&](const PartOffer& offer) {
                          return std::pair(offer.list > 0 && !lists.contains(offer.list), rank_before_ordering(offer));
                        }));
  }
  return firsts;
}

Count pieces_needed(const Purchase& purchase) { return purchase.tally.needed(); }

}  // namespace

std::vector<std::set<Count>> list_sets(const Catalog& catalog) {
  std::set<Count> all;
  for (const Part& part : catalog.parts) {
    for (const PartOffer& offer : part.offers) all.insert(offer.list);
  }
  all.erase(0);
  std::vector<std::set<Count>> sets;
  std::set<Count> run;
  for (const Count list : all) {
    run.insert(list);
    if (all.size() > most_lists_combined) sets.push_back(run);
    for (std::size_t earlier = all.size() > most_lists_combined ? 0 : sets.size(); earlier-- > 0;) {
      sets.push_back(sets[earlier]);
      sets.back().insert(list);
    }
    sets.push_back({list});
  }
  std::ranges::stable_sort(sets, std::greater{}, [](const std::set<Count>& lists) { return lists.size(); });
  // Only modules and cables are chosen by their prices.
  std::set<std::vector<std::pair<PartId, const PartOffer*>>> seen;
  std::erase_if(sets, [&](const std::set<Count>& lists) {
    auto firsts = first_offers(lists, catalog);
    std::erase_if(firsts, [&](const auto& first) {
      const Category category = catalog.parts[first.first].category;
      return category != Category::module && !is_cable(category);
    });
    return !seen.insert(std::move(firsts)).second;
  });
  return sets;
}

std::shared_ptr<const Catalog> priced_by(const std::set<Count>& lists, const std::shared_ptr<const Catalog>& catalog) {
  const auto priced = std::make_shared<Catalog>(*catalog);
  for (const auto& [part, offer] : first_offers(lists, *catalog)) priced->take_offer(part, *offer);
  return priced;
}

std::shared_ptr<const Catalog> priced_for_order(const Plan& plan, const std::shared_ptr<const Catalog>& catalog) {
  const auto priced = std::make_shared<Catalog>(*catalog);
  for (const Purchase& purchase : plan.bom.purchases) {
    std::vector<PartOffer> offers = catalog->parts[purchase.part].offers;
    if (offers.empty()) continue;
    for (PartOffer& offer : offers) {
      if (offer.most.value_or(pieces_needed(purchase)) >= pieces_needed(purchase)) continue;
      // Nobody has promised that price for this many.
      offer.price_basis = PriceBasis::estimate;
      offer.source = fmt::format("quoted for only {} in {}", counted(offer.most.value_or(0), "piece"), offer.source);
    }
    priced->take_offer(
        purchase.part, std::ranges::min(offers, {}, [&](const PartOffer& offer) {
          const Count pieces = offer.terms.pieces_to_order(pieces_needed(purchase));
          const std::optional<Money> stated = offer.terms.stated_price_at(pieces);
          return std::tuple(
              offer.list == 0, offer.price_basis == PriceBasis::estimate,
              stated ? in_units(plan.scenario.commerce.net(*stated, offer.terms)) * static_cast<double>(pieces) : 0);
        }));
  }
  return priced;
}

bool is_over_ordered(const Plan& plan) {
  return std::ranges::any_of(plan.bom.purchases, [&](const Purchase& purchase) {
    const Part& part = plan.catalog->parts[purchase.part];
    return !part.offers.empty() && purchase.tally.order > 0 &&
           10 * (part.terms.minimum - pieces_needed(purchase)) > pieces_needed(purchase);
  });
}

}  // namespace fabricbom::core
