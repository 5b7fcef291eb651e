// Purchase orders. The same rows are the ledger, once the buyer notes in them what has come.
#pragma once

#include "quotes/level/award.hpp"

namespace fabricbom::core {

/// One SKU of one order; or its freight, duty or discount.
struct OrderRow {
  std::string order;   ///< its name, which is that of its file too
  std::string vendor;  ///< empty for what the site owned before
  Count phase = 0;     ///< from 1; 0 if it is not known
  std::string sku;
  std::string description;
  std::vector<std::string> parts;  ///< of the plan, that it serves as; none for a charge
  Length length;                   ///< of a cable
  Count quantity = 0;
  Count received = 0;
  Count pack = 1;
  std::optional<Amount> unit_price;  ///< in the vendor's own currency
  std::string need_by;
  std::vector<std::pair<std::string, std::string>>
      buyers_own;  ///< the further columns of a ledger, with their headings
};

/// What the rows of the site's earlier parts have for an order.
constexpr std::string_view owned_order = "owned";

/// An order for each vendor, phase and currency. All orders of one SKU reach its break together. Each is of whole
/// packs, less what earlier ones left over, and the first meets the minimum.
std::vector<OrderRow> purchase_orders(const PhasedAward& award, const Leveling& leveling, const Plan& plan);

/// What a revised site owns already, as received.
std::vector<OrderRow> owned_rows(const Plan& plan);

}  // namespace fabricbom::core
