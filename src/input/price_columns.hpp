// What the columns of a price list hold, by their headings.
#pragma once

#include <array>
#include <optional>
#include "base/money.hpp"
#include "input/grid.hpp"

namespace fabricbom::core {

enum class Heading {
  sku,
  maker_part,
  replaces,
  requested,
  specification,
  description,
  category,
  form,
  top,
  standard,
  speed,
  reach,
  length,
  connector,
  end_a,
  end_b,
  fiber,
  fibers,
  polarity,
  gender,
  coding,
  protocol,
  power,
  net_price,
  price,
  list_price,
  cost,
  discount,
  currency,
  per,
  pack,
  from,
  minimum,
  quantity,
  total,
  lead,
  count
};

struct PriceColumn {
  std::size_t index = 0;
  std::string unit;  ///< what the heading says after its name: "m", "weeks", "per100"
  std::optional<Currency> currency;
  Count from = 1;  ///< of a column of price breaks
};

struct PriceColumns {
  std::array<std::optional<PriceColumn>, static_cast<std::size_t>(Heading::count)> by_heading;
  /// The one column of prices, or one for each break by rising quantity.
  std::vector<PriceColumn> prices;
  Heading price_kind = Heading::price;
  std::optional<std::size_t> rival;  ///< a second column that could as well be the price
  std::vector<std::size_t> unknown;
  std::size_t width = 0;

  [[nodiscard]] const std::optional<PriceColumn>& operator[](Heading heading) const {
    return by_heading.at(static_cast<std::size_t>(heading));
  }
};

/// Nothing unless the row heads a price, and something that says of what.
std::optional<PriceColumns> read_price_header(const GridRow& row);

}  // namespace fabricbom::core
