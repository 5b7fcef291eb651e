// Keeps the prices in a plan's order where the catalog now has others, such as a later release's estimates.
#pragma once

#include <optional>

#include "catalog/read/library.hpp"

namespace fabricbom::core {

constexpr std::string_view stored_prices_file = "stored-prices.yaml";

/// A catalog file with those prices; nothing if all are as they were.
///
/// `priced` is the catalog that the plan's own scenario makes of `library`, and `stored` the catalog without this run's
/// --catalog. A price that this run's catalog files or price lists give is left as they give it.
std::optional<Source> stored_prices(const Node& plan, const Catalog& priced, const Library& library,
                                    const Catalog& stored, Warnings& warnings);

}  // namespace fabricbom::core
