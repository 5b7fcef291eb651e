// Reads a vendor's price list, a filled-in request, an offer or a bom.xlsx. docs/quotes.md says how.
#pragma once

#include <filesystem>
#include "input/text_file.hpp"
#include "model/price_list.hpp"

namespace fabricbom::core {

/// A seller's own sheet may have its costs in it, and those must never be taken for prices.
enum class Reader { buyer, seller };

/// One list; or of a bom.xlsx, one more for each vendor whose columns are filled in.
std::vector<PriceList> read_price_lists(const std::filesystem::path& path, const Catalog& catalog,
                                        Reader reader = Reader::buyer);
std::vector<PriceList> read_price_lists(const FileBytes& file, const Catalog& catalog, Reader reader = Reader::buyer);

}  // namespace fabricbom::core
