#include "analysis/list_prices.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "analysis/list_review.hpp"

namespace fabricbom::core {
namespace {

bool is_unchanged(const Offering& offering, const Part& part, const CommerceSpec& commerce) {
  const Money price = offering.prices[0].price;
  return offering.currency == commerce.currency && !offering.by_specification &&
         part.price_basis != PriceBasis::quote && offering.estimate == (part.price_basis == PriceBasis::estimate) &&
         (part.price == price || std::ranges::any_of(part.terms.breaks, [&](const PriceBreak& step) {
            return commerce.net(step.price, part.terms) == price;
          }));
}

}  // namespace

std::vector<ListPrice> prices_for_catalog(const Request& request, std::span<const PriceList> lists,
                                          Warnings& warnings) {
  const Catalog& catalog = *request.catalog;
  const CommerceSpec& commerce = request.scenario.commerce;
  // A currency with no rate is reported when the prices are read.
  const auto comparable = [&](const Offering& offering) {
    const Currency currency = offering.currency.value_or(commerce.currency);
    return commerce.rate_of(currency) ? commerce.net(offering.prices[0].price, {currency}) : Money{};
  };
  std::map<PartId, ListPrice> best;
  for (const PriceList& list : lists) {
    const Matcher matcher(list, catalog, false);
    std::set<const Offering*> used;
    std::vector<Rejection> rejections;
    for (const PartId id : catalog.parts.ids()) {
      const Part& part = catalog.parts[id];
      if (part.service || part.category == Category::nvlink ||
          std::ranges::count(catalog.adapters, id, &AdapterModel::part) > 0)
        continue;
      // Ranked as for a large order, where a minimum does not weigh.
      const Match match = matcher.match(id, need_of_part(id, catalog), 100'000, false);
      rejections.insert(rejections.end(), match.rejections.begin(), match.rejections.end());
      if (match.supplies.empty()) continue;
      const Offering& offering = *match.supplies[0].offering;
      // A part of the catalog gets its own price, and the planner can choose it.
      if ((offering.prices.empty() && offering.doubts.empty()) ||
          (match.supplies[0].by == MatchBy::specification && matcher.is_in_catalog(offering)))
        continue;
      used.insert(&offering);
      if (offering.prices.empty() || is_unchanged(offering, part, commerce)) continue;
      const ListPrice price{id, &list, &offering, match.supplies[0].by != MatchBy::number && !offering.sku.empty()};
      if (const auto [known, is_new] = best.emplace(id, price);
          !is_new && comparable(offering) < comparable(*known->second.offering))
        known->second = price;
    }
    // These may well serve the links of a plan, which only `quote` can tell.
    const auto unlike = static_cast<Count>(std::erase_if(rejections, [](const Rejection& own) {
      return own.rule == Rule::reach || own.rule == Rule::stock_length || own.rule == Rule::copper_reach;
    }));
    if (unlike > 0)
      warnings.push_back(
          {"prices-not-applied", fmt::format("{}: {} of another length or less reach than the part replaced, and not "
                                             "planned with; `fabricbom quote` prices those",
                                             list.file, counted(unlike, "equivalent is", "equivalents are"))});
    review_list(list, used, rejections, catalog, warnings);
  }
  std::erase_if(warnings, [](const Warning& warning) { return warning.code == "estimates-quoted"; });
  std::vector<ListPrice> prices;
  prices.reserve(best.size());
  for (const auto& entry : best) prices.push_back(entry.second);
  return prices;
}

}  // namespace fabricbom::core
