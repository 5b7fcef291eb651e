#include "prices/list_prices.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include "catalog/stand_ins.hpp"
#include "prices/list_review.hpp"

namespace fabricbom::core {
namespace {

bool is_unchanged(const Offering& offering, const Part& part, const CommerceSpec& commerce) {
  const Money price = offering.prices[0].price;
  return offering.currency == commerce.currency && !offering.by_specification &&
         part.price_basis != PriceBasis::quote && offering.basis == part.price_basis &&
         (part.price == price || std::ranges::any_of(part.terms.breaks, [&](const PriceBreak& step) {
            return commerce.net(step.price, part.terms) == price;
          }));
}

/// What freight and duty add to each price. A BOM has no line for them, so a lump sum is spread over what it was quoted
/// for.
Share landing_of(const PriceList& list, Warnings& warnings) {
  double share = 0;
  for (const Charge& charge : list.charges) {
    share += charge.share;
    if (charge.lump > Money{} && charge.goods > Money{}) {
      share += quotient(charge.lump.raw, charge.goods.raw);
    } else if (charge.lump != Money{}) {
      warnings.push_back(
          {"prices-not-applied",
           fmt::format("{}, {}: '{}' is for a whole order, and is in no part's price; `fabricbom quote` counts it",
                       list.file, list.rows_text({charge.row}), charge.text)});
    }
  }
  return {std::llround(share * 1e6)};
}

class ListPricer {
 public:
  ListPricer(const Request& request, const PriceList& list, Count number, Warnings& warnings)
      : catalog_(*request.catalog),
        commerce_(request.scenario.commerce),
        list_(list),
        number_(number),
        warnings_(warnings),
        matcher_(list, catalog_, false),
        landing_(landing_of(list, warnings)) {}

  ListUse add_to(std::vector<ListPrice>& prices) && {
    for (const PartId id : catalog_.parts.ids()) {
      const Part& part = catalog_.parts[id];
      if (!part.service && part.category != Category::nvlink &&
          std::ranges::count(catalog_.adapters, id, &AdapterModel::part) == 0)
        add_part(id, prices);
    }
    // These may well serve the links of a plan, which only `quote` can tell.
    const auto unlike = static_cast<Count>(std::erase_if(use_.rejections, [](const Rejection& own) {
      return own.rule == Rule::reach || own.rule == Rule::stock_length || own.rule == Rule::copper_reach;
    }));
    if (unlike > 0)
      warnings_.push_back(
          {"prices-not-applied", fmt::format("{}: {} not used, for another length or less reach than the planned "
                                             "part's; `fabricbom quote` prices those",
                                             list_.file, counted(unlike, "equivalent is", "equivalents are"))});
    review_list(list_, use_, catalog_, warnings_);
    return std::move(use_);
  }

 private:
  /// A part of the catalog gets its own price, and the planner can choose it. A module that does all of the planned one
  /// prices that too, as a design's modules may be given.
  [[nodiscard]] bool is_another_part(const Supply& supply, PartId planned) const {
    const PartId quoted = supply.offering->part;
    return supply.by == MatchBy::specification && quoted.valid() &&
           !(catalog_.parts[quoted].category == Category::module && does_all_of(quoted, planned, catalog_));
  }

  void add_part(PartId id, std::vector<ListPrice>& prices) {
    const Need need = need_of_part(id, catalog_);
    for (const Supply& supply : matcher_.unconfirmed(id, need, 1)) {
      if (is_another_part(supply, id)) continue;
      ListUse::Pending& pending = use_.pending_for(supply.offering);
      pending.parts.push_back(id);
      if (!supply.offering->prices.empty())
        pending.stake =
            Amount{supply.offering->prices[0].price, supply.offering->currency.value_or(commerce_.currency)};
    }
    // One SKU of a list may be cheapest for a few pieces, and another for many.
    std::set<const Offering*> taken;
    for (const Count pieces : {1, 100, 10'000, 1'000'000}) {
      const Match match = matcher_.match(id, need, pieces, false);
      if (pieces == 1) use_.rejections.insert(use_.rejections.end(), match.rejections.begin(), match.rejections.end());
      if (match.supplies.empty()) return;
      const Supply& supply = match.supplies[0];
      const Offering& offering = *supply.offering;
      if ((offering.prices.empty() && offering.errors.empty()) || offering.most == 0 || is_another_part(supply, id) ||
          !taken.insert(&offering).second)
        continue;
      const bool is_first_use = use_.used.insert(&offering).second;
      const Part& part = catalog_.parts[id];
      if (offering.prices.empty() || is_unchanged(offering, part, commerce_)) continue;
      ListPrice& price = prices.emplace_back(
          ListPrice{id, &list_, number_, offering, supply.by != MatchBy::number && !offering.sku.empty()});
      for (PriceBreak& step : price.offering.prices) step.price = scaled(step.price, percent(100) + landing_);
      // A currency with no rate is reported when the prices are read.
      if (const Currency currency = offering.currency.value_or(commerce_.currency);
          is_first_use && part.price && commerce_.rate_of(currency))
        review_price(list_, offering, part, commerce_.net(offering.prices[0].price, {currency}), *part.price, catalog_,
                     warnings_);
    }
  }

  const Catalog& catalog_;
  const CommerceSpec& commerce_;
  const PriceList& list_;
  Count number_;
  Warnings& warnings_;
  Matcher matcher_;
  Share landing_;
  ListUse use_;
};

}  // namespace

CatalogPrices prices_for_catalog(const Request& request, std::span<const PriceList> lists, Warnings& warnings) {
  CatalogPrices found;
  for (const PriceList& list : lists)
    found.uses.push_back(ListPricer(request, list, count_of(found.uses) + 1, warnings).add_to(found.prices));
  std::erase_if(warnings, [](const Warning& warning) { return warning.code == "estimates-quoted"; });
  std::ranges::stable_sort(found.prices, {}, &ListPrice::part);
  return found;
}

}  // namespace fabricbom::core
