// What the columns of a price list hold, by their headings.
#pragma once

#include <array>
#include <optional>
#include "base/money.hpp"
#include "prices/read/glossary.hpp"
#include "prices/read/sheet_numbers.hpp"

namespace fabricbom::core {

/// A seller's own sheet may have its costs in it, and those must never be taken for prices. A BOM has quantities, and
/// perhaps prices.
enum class Reader { buyer, seller, bom };

struct PriceColumn {
  std::size_t index = 0;
  std::string title;
  std::optional<Heading> heading;  ///< nothing if it is not known
  std::string unit;                ///< what the title says after its name: "m", "weeks", "per100"
  std::optional<Currency> currency;
  Count scale = 1;                   ///< 1,000 under "Price (k USD)"
  bool ex_works = false;             ///< "FOB price"
  std::vector<std::string> unknown;  ///< words of a price's title, such as "Gold" in "Gold price"
  Count from = 1;                    ///< of a column of price breaks
};

struct PriceColumns {
  std::array<std::optional<PriceColumn>, Spelling<Heading>::words.size()> by_heading;
  /// All that may hold a price for one piece, the likeliest first.
  std::vector<PriceColumn> candidates;
  /// Those of breaks, by rising quantity; after `settle_prices`, the one of prices too.
  std::vector<PriceColumn> prices;
  Heading price_kind = Heading::price;
  std::optional<PriceColumn> rival;  ///< a second column that could as well be the price
  /// Remarks, columns that are ignored or not known, and second columns of what another holds already.
  std::vector<PriceColumn> further;
  std::size_t width = 0;
  Reader reader = Reader::buyer;

  [[nodiscard]] const std::optional<PriceColumn>& operator[](Heading heading) const {
    return by_heading.at(static_cast<std::size_t>(heading));
  }
  std::optional<PriceColumn>& operator[](Heading heading) { return by_heading.at(static_cast<std::size_t>(heading)); }
  /// Before `settle_prices` too.
  [[nodiscard]] std::size_t first_price() const { return (prices.empty() ? candidates : prices).front().index; }
};

/// Nothing unless the row heads a price, or in a BOM a quantity, and something that says of what.
std::optional<PriceColumns> read_price_header(const GridRow& row, const Glossary& glossary, Reader reader);

/// Chooses among the candidates. One that is another times the quantity in all `rows` holds totals, whatever its title.
void settle_prices(PriceColumns& columns, std::span<const GridRow* const> rows, const DecimalMark& mark);

}  // namespace fabricbom::core
