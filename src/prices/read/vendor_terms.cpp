#include "prices/read/vendor_terms.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/decimal_mark.hpp"
#include "formats/sheets/titled_rows.hpp"

namespace fabricbom::core {
namespace {

/// Empty if the row says nothing of the prices.
std::string sentence_of(const std::string& label, const GridCell& answer, PriceList& list) {
  const std::string text = shown_text(answer);
  if (label == vendor_terms::other) return text;
  if (is_one_of(label, {vendor_terms::company, vendor_terms::seller}) && !text.empty()) list.name = printable(text);
  if (label == vendor_terms::valid_until) list.valid_until = text;
  if (label == vendor_terms::incoterms) list.incoterms = text;
  if (text.empty() || parse_double(text) == 0.0) return "";
  if (label == vendor_terms::freight) return "Freight " + text;
  if (label == vendor_terms::duty)
    return "Import duty " + text + (std::ranges::count(text, '%') == 0 && is_digit(text.back()) ? "%" : "");
  // The place after the Incoterm is no word that we could know.
  return label == vendor_terms::incoterms ? "All prices " + text.substr(0, text.find_first_of(" ,")) : "";
}

}  // namespace

void take_vendor_terms(std::vector<Grid>& grids, PriceList& list) {
  const auto sheet = std::ranges::find_if(grids, [](const Grid& grid) { return vendor_terms::is_sheet(grid.name); });
  if (sheet == grids.end()) return;
  const auto is_question = [](const GridRow& row) {
    using namespace vendor_terms;
    return is_one_of(row.at(0).text, {company, seller, other, freight, duty, incoterms, valid_until});
  };
  sheet->rows.erase(sheet->rows.begin(), std::ranges::find_if(sheet->rows, is_question));
  for (GridRow& row : sheet->rows) {
    if (is_question(row)) row.cells = {{sentence_of(row.at(0).text, row.at(1), list)}};
  }
  std::erase_if(sheet->rows, [](const GridRow& row) { return row.cells.size() == 1 && row.cells[0].text.empty(); });
}

}  // namespace fabricbom::core
