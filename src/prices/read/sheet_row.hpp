// One row of a price list, with all that is needed to read it.
#pragma once

#include "prices/read/price_columns.hpp"

namespace fabricbom::core {

/// What holds for all rows of a sheet.
struct SheetContext {
  const std::string& file;
  const Grid& grid;
  const Glossary& glossary;
  DecimalMark mark;
  std::optional<Currency> currency;  ///< that a title or a footer names
  Count scale = 1;                   ///< of all prices, likewise
};

struct ItemRow {
  const GridRow* row = nullptr;
  const PriceColumns* columns = nullptr;

  [[nodiscard]] const GridCell& cell(Heading heading) const {
    const std::optional<PriceColumn>& column = (*columns)[heading];
    return row->at(column ? column->index : row->cells.size());
  }
  [[nodiscard]] std::string text(std::size_t column) const {
    const std::string& own = row->at(column).text;
    // Our own CSV files put an apostrophe before what could be taken for a formula.
    return own.find_first_not_of('-') == std::string::npos ? "" : own.starts_with('\'') ? own.substr(1) : own;
  }
  [[nodiscard]] std::string text(Heading heading) const {
    const std::optional<PriceColumn>& column = (*columns)[heading];
    return column ? text(column->index) : "";
  }
  [[nodiscard]] bool has(Heading heading) const { return (*columns)[heading].has_value(); }
};

}  // namespace fabricbom::core
