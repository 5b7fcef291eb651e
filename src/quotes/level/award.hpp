// Who is to deliver what in which phase: the cheapest split among those who deliver in time, unless the buyer overrules
// it.
#pragma once

#include "quotes/level/quotes.hpp"

namespace fabricbom::core {

/// By line and phase: the vendor that the buyer wants; nothing to order from nobody.
using Overrulings = std::map<std::pair<std::size_t, Count>, std::optional<std::size_t>>;

struct PhasedAward {
  /// One SKU for one line in one phase.
  struct Item {
    std::size_t line = 0;
    Count phase = 0;  ///< from 0
    std::size_t vendor = 0;
    const Supply* supply = nullptr;
    Count pieces = 0;  ///< before the vendor's packs and minimum
    Money landed;
    std::optional<Count> days_late;  ///< 0 if it is in time; nothing if there is no date or no lead time
  };
  Date date;  ///< on which the orders go out
  Overrulings overrulings;
  std::vector<Item> items;
  std::vector<Money> by_vendor;
  std::vector<bool> gets_all;  ///< by vendor: that it bid for
  Money total;
  Count open_pieces = 0;  ///< of the lines that some vendor quotes
};

/// The result points into `leveling`.
PhasedAward award_by_phase(const Leveling& leveling, const Plan& plan, Date date, Overrulings overrulings);

}  // namespace fabricbom::core
