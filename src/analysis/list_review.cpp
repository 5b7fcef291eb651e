#include "analysis/list_review.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {

void review_list(const PriceList& list, const std::set<const Offering*>& used, const std::vector<Rejection>& rejections,
                 const Catalog& catalog, Warnings& warnings) {
  constexpr Count most_named = 10;
  Errors errors;
  warnings.insert(warnings.end(), list.warnings.begin(), list.warnings.end());
  Count doubtful = 0;
  Count estimates = 0;
  bool no_currency = false;
  for (const Offering& offering : list.offerings) {
    const bool is_used = used.contains(&offering);
    estimates += is_used && offering.estimate && !offering.prices.empty() ? 1 : 0;
    no_currency = no_currency || (is_used && !offering.prices.empty() && !offering.currency);
    if (offering.doubts.empty()) continue;
    const Diagnostic& doubt = offering.doubts.front();
    if (is_used) errors.add(doubt);
    if (!is_used && ++doubtful <= most_named)
      warnings.push_back(
          {"doubtful-row", fmt::format("{}: {}; the row is not used", to_text(doubt.place), doubt.message)});
  }
  errors.throw_if_any();
  if (doubtful > most_named)
    warnings.push_back({"doubtful-row", fmt::format("{}: {} like those", list.file,
                                                    counted(doubtful - most_named, "more row is", "more rows are"))});
  if (no_currency)
    warnings.push_back({"no-currency", fmt::format("{} names no currency, so its prices are taken to be in {}",
                                                   list.file, catalog.currency.name())});
  if (estimates > 0)
    warnings.push_back({"estimates-quoted", fmt::format("in {}, {} marked as an estimate", list.file,
                                                        counted(estimates, "price is", "prices are"))});
  for (const Rejection& own : rejections) {
    warnings.push_back(
        {std::string(name_of(own.rule)),
         fmt::format("{}, {}: {} is rejected for {}: it {}", list.file, list.rows_text(own.offering->rows),
                     own.offering->name(), catalog.parts[own.part].name, own.reason)});
  }
  if (used.empty())
    warnings.push_back({"nothing-matched", fmt::format("none of the {} in {} matches a part",
                                                       counted(count_of(list.offerings), "item"), list.file)});
}

RowFates fates_of(const PriceList& list, const std::set<const Offering*>& used,
                  const std::vector<Rejection>& rejections) {
  RowFates fates;
  for (const Offering& offering : list.offerings) {
    std::vector<SheetRow>& fate = !offering.doubts.empty()   ? fates.doubtful
                                  : offering.prices.empty()  ? fates.unpriced
                                  : used.contains(&offering) ? fates.used
                                  : std::ranges::count(rejections, &offering, &Rejection::offering) > 0
                                      ? fates.rejected
                                      : fates.not_needed;
    fate.insert(fate.end(), offering.rows.begin(), offering.rows.end());
  }
  return fates;
}

}  // namespace fabricbom::core
