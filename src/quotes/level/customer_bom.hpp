// A customer's BOM or request, as lines for a seller to quote.
#pragma once

#include <deque>
#include "base/grid.hpp"
#include "quotes/level/quotes.hpp"

namespace fabricbom::core {

struct CustomerBom {
  /// A row that names one of the seller's own SKUs is taken to be what the seller says it is.
  CustomerBom(PriceList read, std::vector<Grid> cells, const PriceList& seller, const Catalog& catalog);

  [[nodiscard]] Wants wants(const Catalog& catalog, const CommerceSpec& commerce) const;

  PriceList list;
  std::vector<Grid> grids;
  struct Line {
    const Offering* row = nullptr;
    Purchase purchase;  ///< of a part of the catalog that is like the row
    Need need;
  };
  std::deque<Line> lines;
  std::vector<std::pair<const Offering*, std::string>>
      unclear;  ///< the other rows, and why nothing can be matched with them
};

}  // namespace fabricbom::core
