// Accounts for every row of a price list.
#pragma once

#include <set>
#include "analysis/matching.hpp"

namespace fabricbom::core {

/// Throws the doubts about the offerings that are used, and warns of all else that was not taken as it stands.
void review_list(const PriceList& list, const std::set<const Offering*>& used, const std::vector<Rejection>& rejections,
                 const Catalog& catalog, Warnings& warnings);

/// What became of a list's rows.
struct RowFates {
  std::vector<SheetRow> used;
  std::vector<SheetRow> rejected;
  std::vector<SheetRow> unpriced;
  std::vector<SheetRow> doubtful;
  std::vector<SheetRow> not_needed;
};
RowFates fates_of(const PriceList& list, const std::set<const Offering*>& used,
                  const std::vector<Rejection>& rejections);

}  // namespace fabricbom::core
