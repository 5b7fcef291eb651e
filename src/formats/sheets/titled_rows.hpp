// A table of a spreadsheet whose headings are our own, wherever on its sheet it starts.
#pragma once

#include <span>
#include "base/grid.hpp"

namespace fabricbom::core {

/// Whether the row has all these headings, whatever their case, spaces and punctuation.
bool has_titles(const GridRow& row, std::initializer_list<std::string_view> titles);

/// As a spreadsheet shows a date or a percentage; any other cell's own text.
std::string shown_text(const GridCell& cell);

/// The rows under the first header that has these titles.
class TitledRows {
 public:
  /// On the sheet of that name, on any sheet if the name is empty, or in a CSV file.
  TitledRows(const std::vector<Grid>& grids, std::string_view sheet, std::initializer_list<std::string_view> titles);

  /// Past every row's end if there is no such column.
  [[nodiscard]] std::size_t column(std::string_view title) const;
  [[nodiscard]] const GridCell& at(const GridRow& row, std::string_view title) const { return row.at(column(title)); }
  /// Without the apostrophe that our CSV files put before what could be taken for a formula.
  [[nodiscard]] std::string text(const GridRow& row, std::string_view title) const;

  [[nodiscard]] const GridRow& header() const { return *header_; }

  const Grid* grid = nullptr;  ///< null if there is no such header
  std::span<const GridRow> rows;

 private:
  const GridRow* header_ = nullptr;
};

}  // namespace fabricbom::core
