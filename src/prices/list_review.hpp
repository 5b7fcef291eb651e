// Accounts for every row of a price list.
#pragma once

#include <set>
#include "prices/matching.hpp"

namespace fabricbom::core {

/// What an order makes of one list.
struct ListUse {
  std::set<const Offering*> used;
  std::vector<Rejection> rejections;
  /// A row to confirm.
  struct Pending {
    const Offering* offering = nullptr;
    std::vector<PartId> parts;    ///< that it would be taken for if it were accepted
    Count pieces = 0;             ///< for those parts, or else of its own row; 0 if neither is known
    std::optional<Amount> stake;  ///< what they would cost; before there is an order, one piece
  };
  std::vector<Pending> pending;
  std::map<const Offering*, const Offering*> beaten;  ///< those that would serve a line, and what serves it
  std::set<const Offering*> not_ruled_out;            ///< of those that have queries or state too little

  Pending& pending_for(const Offering* offering);
  /// Adds the rows that would not be taken as they stand, but may be something that the order needs or must pay for.
  void add_other_pending(const PriceList& list);
};

/// Throws the errors of the offerings that are used, and warns of all else that was not taken as it stands.
void review_list(const PriceList& list, const ListUse& use, const Catalog& catalog, Warnings& warnings);
/// A price far from the plan's is more often one for a pack, a meter or the whole line than a bargain.
void review_price(const PriceList& list, const Offering& offering, const Part& part, Money price, Money planned,
                  const Catalog& catalog, Warnings& warnings);

/// Why a row is to confirm.
std::string reasons_of(const Offering& offering);
/// What `--accept` takes to count it.
std::string acceptance_of(const Offering& offering, const PriceList& list);

/// In single quotes, so that a vendor's text stays text in a command that is pasted.
inline std::string shell_word(const std::string& text) { return "'" + replace_all(text, "'", "'\\''") + "'"; }

enum class Fate { used, to_confirm, rejected, unavailable, no_price, doubtful, incomplete, not_needed, terms, no_item };
template <>
struct Spelling<Fate> {
  static constexpr std::array words{"used",     "to-confirm", "rejected",   "unavailable", "no-price",
                                    "doubtful", "incomplete", "not-needed", "terms",       "no-item"};
};
std::map<Fate, std::vector<SheetRow>> fates_of(const PriceList& list, const ListUse& use);

}  // namespace fabricbom::core
