// What a vendor has typed on a request's sheet of terms.
#pragma once

#include "base/grid.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {

/// Gives the list its name, Incoterms and validity. Of that sheet it leaves freight, duty and Incoterms as the
/// sentences that a footer would have, and whatever else the vendor has added.
void take_vendor_terms(std::vector<Grid>& grids, PriceList& list);

/// The date of a note such as "Prices valid until 31 March 2027; FOB"; empty if the note has none.
std::string validity_in(const std::string& note);

}  // namespace fabricbom::core
