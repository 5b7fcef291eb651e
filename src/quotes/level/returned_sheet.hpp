// A customer's own sheets, with the seller's SKU and price beside each row.
#pragma once

#include "quotes/level/offer_view.hpp"

namespace fabricbom::core {

/// The offer must be for a BOM.
std::vector<Sheet> returned_sheets(const Offer& offer);

}  // namespace fabricbom::core
