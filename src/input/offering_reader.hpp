// One row of a price list.
#pragma once

#include "input/price_columns.hpp"
#include "input/sheet_numbers.hpp"
#include "input/specification_reader.hpp"
#include "model/price_list.hpp"

namespace fabricbom::core {

/// What holds for all rows of a sheet.
struct SheetContext {
  const std::string& file;
  const Grid& grid;
  const Catalog& catalog;
  const SpecificationReader& specifications;
  DecimalMark mark;
  std::optional<Currency> currency;  ///< that a title or a remark names
};

/// What cannot be read is left among its doubts.
Offering read_offering(const GridRow& row, const PriceColumns& columns, const SheetContext& sheet);

}  // namespace fabricbom::core
