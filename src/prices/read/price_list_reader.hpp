// Reads a vendor's price list, a request, an offer or anyone's BOM. docs/quotes.md says how.
#pragma once

#include "formats/files/text_file.hpp"
#include "prices/read/price_sheet.hpp"

namespace fabricbom::core {

struct ListOptions {
  Reader reader = Reader::buyer;
  std::vector<std::string> sheets;  ///< that a seller offers from, or that are the BOM; none: the only one
};

/// The cells that `read_price_lists` reads.
std::vector<Grid> read_list_grids(const FileBytes& file, const Glossary& glossary, Reader reader);

/// One list; or of a bom.xlsx, one more for each vendor whose columns are filled in.
std::vector<PriceList> read_price_lists(const FileBytes& file, const Glossary& glossary,
                                        const ListOptions& options = {});

}  // namespace fabricbom::core
