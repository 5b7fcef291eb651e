#include "input/grid.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/text.hpp"
#include "input/csv_rows.hpp"
#include "input/text_file.hpp"
#include "input/xlsx_reader.hpp"
#include "model/limits.hpp"

namespace fabricbom::core {

namespace {

/// East Asian keyboards type wide forms of the digits and letters, from U+FF01 on.
void narrow(std::string& text) {
  for (std::size_t at = text.find('\xEF'); at != std::string::npos && at + 2 < text.size();
       at = text.find('\xEF', at + 1)) {
    const int code = (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F);
    if (code >= 0xF01 && code <= 0xF5E) text.replace(at, 3, 1, static_cast<char>(code - 0xF01 + '!'));
  }
}

}  // namespace

const GridCell& GridRow::at(std::size_t column) const {
  static const GridCell empty;
  return column < cells.size() ? cells[column] : empty;
}

std::vector<Grid> read_grids(const FileBytes& file, const std::function<bool(const GridRow&)>& is_header) {
  const auto& [path, bytes] = file;
  if (bytes.starts_with("PK\x03\x04")) {
    std::vector<Grid> sheets = read_xlsx(bytes, place_of(path));
    for (Grid& sheet : sheets) {
      for (GridRow& row : sheet.rows) {
        for (GridCell& cell : row.cells) narrow(cell.text);
      }
    }
    return sheets;
  }
  std::string text = decode_text(bytes);
  narrow(text);
  if (text.find('\0') != std::string::npos || text.starts_with("%PDF"))
    reject(place_of(path), "not-a-sheet",
           "this is neither a CSV nor an XLSX file; an old .xls file, or a workbook with a password, cannot be read",
           "save it as XLSX or CSV, with no password");
  if (std::ranges::count_if(text, [](char c) { return c == '\n' || std::ranges::count(csv_delimiters, c) > 0; }) >
      2 * limits::spreadsheet_cells)
    reject(place_of(path), "limit",
           fmt::format("this file has more than the limit of {} cells", grouped(limits::spreadsheet_cells)),
           "keep only the rows and columns that matter");
  constexpr Count lines_searched = 200;
  std::vector<Grid> grids;
  for (const char delimiter : csv_delimiters) {
    if (grids.empty() && std::ranges::any_of(csv_rows(text, delimiter, lines_searched), is_header))
      grids.push_back({"", csv_rows(text, delimiter, count_of(text)), delimiter});
  }
  return grids;
}

Place cell_place(const std::string& file, const Grid& grid, int row, std::size_t column) {
  return {std::make_shared<Source>(
      Source{.name = fmt::format("{},{} cell {}{}", file, grid.name.empty() ? "" : fmt::format(" sheet {},", grid.name),
                                 column_letters(column), row)})};
}

}  // namespace fabricbom::core
