// Vendors' price lists against the order of a plan, and the awards that could be made of them.
#pragma once

#include <span>
#include "analysis/list_review.hpp"
#include "analysis/matching.hpp"

namespace fabricbom::core {

struct QuotedItem {
  Supply supply;
  Specification spec;
  Count quantity = 0;  ///< with the vendor's packs and minimum
  std::optional<Money> unit_price;
};

struct QuotedLine {
  std::vector<QuotedItem> items;
  std::optional<Money> total;  ///< nothing unless all of the line has a price
  std::string why_not;
};

struct Quote {
  const PriceList* list = nullptr;
  std::vector<QuotedLine> lines;  ///< as Leveling::lines
  std::vector<Rejection> rejections;
  RowFates rows;
  Money total;
  Money common_total;   ///< of the lines that all quote
  Money leveled_total;  ///< of the lines that any quotes, with the plan's price in its gaps
  Count quoted = 0;
  Count unpriced_gaps = 0;
};

struct Award {
  struct Lot {
    std::size_t line = 0;
    std::size_t vendor = 0;
    Count quantity = 0;
    Money price;
  };
  std::vector<Lot> lots;
  std::vector<Money> by_vendor;
  Money total;
  Count single_source_lines = 0;
};

struct Leveling {
  Currency currency;
  std::vector<const Purchase*> lines;
  std::vector<Quote> quotes;
  Count common_lines = 0;
  Count quoted_lines = 0;  ///< by any
  Money planned_common;
  Money planned_quoted;
  Share cap;
  Award split;       ///< each line from its cheapest vendor
  Award two_source;  ///< each line from its two cheapest, of which the first gets up to `cap`
  Warnings warnings;
};

/// Those of these kinds, or all if there are none.
std::vector<const Purchase*> lines_of_kinds(const Plan& plan, const std::vector<std::string>& kinds);

/// The result points into `plan` and `lists`. A doubtful row is an error if it is needed, and else a warning.
Leveling level_quotes(const Plan& plan, std::span<const PriceList> lists, std::vector<const Purchase*> lines,
                      Share cap);
/// The same for a seller's own sheet: in its currency, and from all its lengths.
Leveling make_offer(const Plan& plan, const PriceList& list, std::vector<const Purchase*> lines);

}  // namespace fabricbom::core
