// A ledger against a plan: what to add to each order, to cancel, or still to expect.
#pragma once

#include <span>
#include "quotes/orders/orders.hpp"

namespace fabricbom::core {

struct RowChange {
  Count add = 0;
  Count cancel = 0;
  Count expect = 0;   ///< after both
  Count surplus = 0;  ///< received, and not needed
};

struct OrderChanges {
  std::vector<RowChange> rows;             ///< as the ledger's
  std::map<PartId, Count> to_source;       ///< what no order has
  std::vector<std::string> not_in_ledger;  ///< the categories of which nothing was ordered
};

/// Whether the ledger orders anything of this part's category. It says nothing of the others.
bool keeps_track_of(const Part& part, std::span<const OrderRow> ledger, const Catalog& catalog);

/// Whether the row can serve as this part; a cable must span the run.
bool serves_as(const OrderRow& row, const Part& part, Length run);

/// The ledger is taken to have all that the site has or will get, and the plan needs its parts with their spares. What
/// has come is used first, and then the earlier phases' orders.
OrderChanges changes_to_orders(std::span<const OrderRow> ledger, const Plan& plan);

}  // namespace fabricbom::core
