// Reads several price lists together.
#pragma once

#include <vector>
#include "input/price_list_reader.hpp"

namespace fabricbom::core {

/// Lists of one name get their numbers too.
std::vector<PriceList> read_price_lists(const std::vector<FileBytes>& files, const Catalog& catalog);

}  // namespace fabricbom::core
