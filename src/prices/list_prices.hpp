// Price lists as prices for the catalog, to plan with.
#pragma once

#include <span>
#include "design/plan.hpp"
#include "prices/list_review.hpp"

namespace fabricbom::core {

struct ListPrice {
  PartId part;
  const PriceList* list = nullptr;
  Count list_number = 0;  ///< from 1
  Offering offering;      ///< with its share of the list's freight and duty in its prices
  bool equivalent = false;
};

struct CatalogPrices {
  std::vector<ListPrice> prices;
  std::vector<ListUse> uses;  ///< by list; a row is used if it prices a part of the catalog, ordered or not
};

/// For each part, by part, every offering of every list that could be the cheapest for some quantity. No link is known
/// yet, so an equivalent must do all that the part does, and a cable have its very length. An estimate that comes back
/// unchanged is no new price.
CatalogPrices prices_for_catalog(const Request& request, std::span<const PriceList> lists, Warnings& warnings);

}  // namespace fabricbom::core
