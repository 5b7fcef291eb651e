#include "prices/read/vendor_terms.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/decimal_mark.hpp"
#include "formats/sheets/titled_rows.hpp"
#include "prices/read/sheet_numbers.hpp"

namespace fabricbom::core {
namespace {

/// A number with a decimal point, and its currency or `usual_unit`. Any other answer is left to be understood or
/// confirmed.
std::string plain_figure(const GridCell& answer, const std::string& usual_unit) {
  const WrittenNumber number = split_number(answer);
  const std::optional<Currency> currency = currency_named_in(number.before + " " + number.after);
  const NumberReadings readings(number.digits);
  if (number.before.find_first_of("-(") != std::string::npos) return "minus " + number.digits;
  if (answer.kind > GridCell::Kind::number || number.digits.empty() || !(readings.with_point || readings.with_comma) ||
      !(number.after == "%" || (currency ? is_amount(answer) : (number.before + number.after).empty())))
    return shown_text(answer);
  // Neither an amount nor a duty has three decimals.
  const bool has_thousands =
      readings.is_ambiguous() && !number.exact && readings.with_point->find('.') != std::string::npos;
  const std::string digits = readings.with_point && !has_thousands ? *readings.with_point : readings.with_comma.value();
  return digits + (number.after == "%"    ? "%"
                   : !currency            ? usual_unit
                   : number.before == "$" ? ""
                                          : " " + std::string(currency->name()));
}

/// Empty if the row says nothing of the prices.
std::string sentence_of(const std::string& label, const GridCell& answer, PriceList& list) {
  std::string text = shown_text(answer);
  if (label == vendor_terms::other) return text;
  if (is_one_of(label, {vendor_terms::company, vendor_terms::seller}) && !text.empty()) list.name = printable(text);
  if (label == vendor_terms::valid_until) list.valid_until = text;
  if (label == vendor_terms::incoterms) list.incoterms = text;
  if (text.empty() || parse_double(text) == 0.0) return "";
  if (label == vendor_terms::freight) return "Freight " + plain_figure(answer, "");
  if (label == vendor_terms::duty) return "Import duty " + plain_figure(answer, "%");
  // The place after the Incoterm is no word that we could know.
  return label == vendor_terms::incoterms ? "All prices " + text.substr(0, text.find_first_of(" ,")) : "";
}

}  // namespace

std::string validity_in(const std::string& note) {
  const std::string text = lowercase(note);
  for (const std::string_view lead :
       {"valid until", "valid through", "valid till", "valid to", "expires on", "expires"}) {
    const std::size_t at = text.find(lead);
    if (at == std::string::npos) continue;
    // The date runs from the first word after the lead to the last digit of its sentence.
    const std::size_t first = text.find_first_not_of(": ", at + lead.size());
    const std::size_t last = text.find_last_of("0123456789", text.find_first_of(";(", at));
    if (last != std::string::npos && last >= first) return note.substr(first, last + 1 - first);
  }
  return "";
}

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
