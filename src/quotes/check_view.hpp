// The answer of `check`, for a terminal, as JSON and as a workbook.
#pragma once

#include "formats/xlsx/sheet.hpp"
#include "quotes/check/bom_check.hpp"

namespace fabricbom::core {

/// `site` is the name of the plan that the BOM was checked against; nothing if it was checked against itself.
struct CheckReport {
  const BomCheck& check;
  const PriceList& bom;
  std::optional<std::string> site;
  Currency currency;

  /// One sentence.
  [[nodiscard]] std::string answer() const;
  /// The lines and counts that are not ok, with the reasons.
  [[nodiscard]] std::vector<Block> faults() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::vector<Sheet> sheets() const;
};

}  // namespace fabricbom::core
