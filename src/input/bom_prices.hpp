// The prices in a bom.xlsx, as a buyer has edited it.
#pragma once

#include "input/grid.hpp"
#include "model/price_list.hpp"

namespace fabricbom::core {

/// The order's own prices, then those of each vendor that has any. None if the sheets are not those of a bom.xlsx.
/// `named` has the file's names.
std::vector<PriceList> read_bom_prices(const std::vector<Grid>& grids, const PriceList& named);

}  // namespace fabricbom::core
