// Reads a table as spreadsheets save it: any of the usual delimiters, a title above the header, empty rows, decimal
// commas.
#pragma once

#include <functional>
#include <optional>
#include <vector>
#include "base/limits.hpp"
#include "base/units.hpp"
#include "formats/sheets/read_grids.hpp"
#include "formats/yaml/document.hpp"

namespace fabricbom::core {

class CsvSheet {
 public:
  using Cells = std::vector<Node>;  ///< each has its column's heading as its key

  /// The header is the first row that `is_header` accepts. `wanted` names its columns, for the error if there is none.
  CsvSheet(Source source, const std::function<bool(const CsvSheet&)>& is_header, const std::string& wanted)
      : CsvSheet(std::make_shared<const Source>(std::move(source)), is_header, wanted, limits::survey_cells) {}
  CsvSheet(std::shared_ptr<const Source> source, const std::function<bool(const CsvSheet&)>& is_header,
           const std::string& wanted, Count most_cells);

  struct Column {
    std::size_t index = 0;
    std::string unit;  ///< of a length, where the heading has one: `x_ft`, `Length (m)`
  };
  /// The first of these names that heads a column, whatever its case, spaces and punctuation.
  [[nodiscard]] std::optional<Column> column(std::initializer_list<std::string_view> names) const;
  /// Those below the header that are not empty, each as wide as the header. A row lasts only for its call.
  void for_each_row(const std::function<void(const Cells&)>& use) const;
  /// Meters, unless the cell, a column `unit` or its heading has another unit.
  [[nodiscard]] Length length(const Cells& row, const Column& column) const;
  /// `usual_unit` is that of a bare number; without one, the cell must have its own.
  [[nodiscard]] Power power(const Node& cell, std::string_view usual_unit) const;

  [[nodiscard]] const Cells& headings() const { return header_; }
  [[nodiscard]] Count lines() const { return lines_; }

 private:
  [[nodiscard]] Cells cells_of(const GridRow& row) const;
  /// The number has a decimal point, and no other mark.
  [[nodiscard]] std::pair<std::string, std::string> number_and_unit(const Node& cell) const;

  std::shared_ptr<const Source> source_;
  Count lines_ = 0;
  Cells header_;
  char delimiter_ = ',';
  std::optional<std::size_t> unit_column_;
};

}  // namespace fabricbom::core
