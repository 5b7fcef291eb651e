#include "formats/sheets/titled_rows.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <limits>
#include "base/date.hpp"
#include "base/decimal_mark.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

std::vector<GridCell>::const_iterator find_title(const GridRow& row, std::string_view title) {
  return std::ranges::find(row.cells, letters_of(title), [](const GridCell& cell) { return letters_of(cell.text); });
}

}  // namespace

bool has_titles(const GridRow& row, std::initializer_list<std::string_view> titles) {
  return std::ranges::all_of(titles, [&](std::string_view title) { return find_title(row, title) != row.cells.end(); });
}

std::string shown_text(const GridCell& cell) {
  constexpr Count days_before_1970 = 25'569;
  constexpr double last_day = 2'958'465;
  const double number = parse_double(cell.text).value_or(-1);
  if (cell.kind == GridCell::Kind::date && number >= 0 && number <= last_day)
    return to_text(Date{static_cast<Count>(number) - days_before_1970});
  return cell.kind == GridCell::Kind::percent && number >= 0 ? fmt::format("{:g}%", number * 100) : cell.text;
}

TitledRows::TitledRows(const std::vector<Grid>& grids, std::string_view sheet,
                       std::initializer_list<std::string_view> titles) {
  for (const Grid& own : grids) {
    if (own.name != sheet && !sheet.empty() && grids.size() > 1) continue;
    const auto header = std::ranges::find_if(own.rows, [&](const GridRow& row) { return has_titles(row, titles); });
    if (header == own.rows.end()) continue;
    grid = &own;
    header_ = &*header;
    rows = {header + 1, own.rows.end()};
    return;
  }
}

std::size_t TitledRows::column(std::string_view title) const {
  const auto found = find_title(*header_, title);
  return found == header_->cells.end() ? std::numeric_limits<std::size_t>::max()
                                       : static_cast<std::size_t>(found - header_->cells.begin());
}

std::string TitledRows::text(const GridRow& row, std::string_view title) const {
  const std::string own = shown_text(at(row, title));
  return grid->delimiter != 0 && own.starts_with('\'') ? own.substr(1) : own;
}

}  // namespace fabricbom::core
