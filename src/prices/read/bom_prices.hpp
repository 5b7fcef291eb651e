// The prices in one of our own BOMs, as a buyer has edited it.
#pragma once

#include "formats/sheets/read_grids.hpp"
#include "prices/price_list.hpp"
#include "prices/read/glossary.hpp"

namespace fabricbom::core {

/// The order's own prices, then those of each vendor that has any. None if the sheets are not those of a bom.xlsx
/// or a bom.csv.
/// `named` has the file's names.
std::vector<PriceList> read_bom_prices(const std::vector<Grid>& grids, const PriceList& named,
                                       const Glossary& glossary);

/// Likewise as a BOM: one list, with the quantity of each row that orders something.
std::vector<PriceList> read_our_bom(const std::vector<Grid>& grids, const PriceList& named, const Glossary& glossary);
bool heads_our_bom(const GridRow& row);

}  // namespace fabricbom::core
