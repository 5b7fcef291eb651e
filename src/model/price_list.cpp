#include "model/price_list.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {

std::string PriceList::rows_text(std::vector<SheetRow> rows) const {
  std::ranges::sort(rows);
  std::string text = rows.size() == 1 ? "row " : "rows ";
  for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
    while (last + 1 < rows.size() && rows[last + 1].sheet == rows[first].sheet &&
           rows[last + 1].row <= rows[last].row + 1)
      ++last;
    text += rows[first] == rows[last] ? std::to_string(rows[first].row)
                                      : fmt::format("{}-{}", rows[first].row, rows[last].row);
    const bool ends_sheet = last + 1 == rows.size() || rows[last + 1].sheet != rows[first].sheet;
    if (ends_sheet && sheets.size() > 1) text += " of " + sheets[rows[first].sheet];
    if (last + 1 < rows.size()) text += ends_sheet ? "; " : ", ";
  }
  return text;
}

std::string number_key(std::string_view number) {
  number = trimmed(number);
  if (number.ends_with('=')) number.remove_suffix(1);
  std::string key = lowercase(trimmed(number));
  // A word processor puts other dashes in place of the hyphen.
  for (const std::string_view dash : {"\u2010", "\u2011", "\u2013"}) {
    key = replace_all(key, dash, "-");
  }
  return key;
}

}  // namespace fabricbom::core
