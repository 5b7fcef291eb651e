// Vendors' price lists against the order of a plan, and the awards that could be made of them.
#pragma once

#include <functional>
#include <span>
#include "prices/list_review.hpp"
#include "quotes/level/bids.hpp"

namespace fabricbom::core {

/// What is to be bought: the order of a plan, or the rows of a customer's BOM.
struct Wants {
  const Catalog& catalog;
  const CommerceSpec& commerce;
  std::vector<const Purchase*> lines;
  /// By line. It is given, for a module, a reach to go by in place of its own.
  std::function<std::vector<Need>(const std::map<PartId, Length>&)> needs;
};
Wants wants_of(const Plan& plan, std::vector<const Purchase*> lines);

struct QuotedItem {
  Supply supply;
  Count quantity = 0;  ///< with the vendor's packs and minimum
  std::optional<Money> unit_price;
};

struct QuotedLine {
  std::vector<QuotedItem> items;
  /// Landed, for the pieces that are offered. Nothing if there are none, or if an item has no price.
  std::optional<Money> total;
  Count open = 0;  ///< pieces of the order that it does not cover
  std::string why_not;
};

struct QuotedCharge {
  const Charge* charge = nullptr;
  Money amount;  ///< on all that is quoted
};

struct Quote {
  const PriceList* list = nullptr;
  std::vector<QuotedLine> lines;  ///< as Leveling::lines
  ListUse use;
  std::vector<QuotedCharge> charges;
  Money goods;
  Money total;          ///< with the charges, as are the next
  Money common_total;   ///< of the lines that all quote in full
  Money leveled_total;  ///< of the lines that any quotes, with what it leaves open bought from the others
  Count quoted = 0;
  Count unpriced_gaps = 0;
};

struct Award {
  struct Lot {
    std::size_t line = 0;
    std::size_t vendor = 0;
    Count quantity = 0;
    Money price;  ///< landed
  };
  std::vector<Lot> lots;
  std::vector<Money> by_vendor;
  Money total;
  Count single_source_lines = 0;
  Count open_pieces = 0;  ///< of the lines that are quoted, beyond what all vendors together offer
};

struct Leveling {
  Currency currency;
  std::vector<const Purchase*> lines;
  std::vector<Quote> quotes;
  std::vector<Bidder> bidders;  ///< as the quotes, with the same items on each line that they can be awarded
  Count common_lines = 0;
  Count quoted_lines = 0;  ///< by any
  Money planned_common;
  Money planned_quoted;
  Share cap;
  Award split;       ///< the cheapest
  Award two_source;  ///< the same, with no more than `cap` of a line from one vendor while another offers it
  Warnings warnings;
};

/// Those of these kinds, or all if there are none.
std::vector<const Purchase*> lines_of_kinds(const Plan& plan, const std::vector<std::string>& kinds);

/// The result points into `wants` and `lists`. A row that cannot be read is an error if it is needed, and else a
/// warning.
Leveling level_quotes(const Wants& wants, std::span<const PriceList> lists, Share cap);
/// The same for a seller's own sheet: in its currency, and from all its lengths.
Leveling make_offer(const Wants& wants, const PriceList& list);

}  // namespace fabricbom::core
