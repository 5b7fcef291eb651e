// What a vendor's sheet offers.
#pragma once

#include <string>
#include <vector>
#include "base/diagnostics.hpp"
#include "model/specification.hpp"

namespace fabricbom::core {

/// What a plan calls the catalog file that it makes of its price lists.
constexpr std::string_view price_lists_file = "price-lists.yaml";

struct SheetRow {
  std::uint32_t sheet = 0;  ///< into PriceList::sheets
  int row = 0;              ///< from 1
  friend auto operator<=>(SheetRow, SheetRow) = default;
};

/// One thing for sale, from one row or from one for each of its price breaks.
struct Offering {
  std::string sku;
  std::vector<std::string> replaces;  ///< parts, or requested specifications, that it is declared to stand for
  std::string description;
  Specification spec;
  /// Net, by rising quantity. The first quantity is the minimum order. None: it has no price.
  std::vector<PriceBreak> prices;
  std::optional<Currency> currency;
  /// A row that answers a request, or a line of an order, is a bid for that line alone.
  bool by_specification = true;
  bool estimate = false;  ///< one of our own, come back in a bom.xlsx
  Count pack = 1;
  std::optional<Duration> lead_time;
  std::vector<SheetRow> rows;
  std::vector<Diagnostic> doubts;  ///< what keeps it from being used; they matter only if it is needed

  [[nodiscard]] std::string name() const {
    return !sku.empty()           ? sku
           : !description.empty() ? description
                                  : "the part in row " + std::to_string(rows.front().row);
  }
};

struct PriceList {
  std::string name;
  std::string file;
  std::vector<std::string> sheets;  ///< one with no name in a CSV file
  std::vector<Offering> offerings;
  std::vector<SheetRow> other_rows;  ///< titles, headers, totals and remarks
  Warnings warnings;

  /// "rows 4-7, 9 of Optics"
  [[nodiscard]] std::string rows_text(std::vector<SheetRow> rows) const;
};

/// The sheet of an offer that has no prices by design.
constexpr std::string_view not_offered_sheet = "Not offered";

/// A part number as it is compared: in lowercase, and without the `=` that marks a spare.
std::string number_key(std::string_view number);

}  // namespace fabricbom::core
