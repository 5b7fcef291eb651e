#include "quotes/level/returned_sheet.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/decimal_mark.hpp"
#include "formats/sheets/titled_rows.hpp"
#include "formats/xlsx/formulas.hpp"

namespace fabricbom::core {
namespace {

struct RowAnswer {
  std::vector<const QuotedItem*> items;
  std::string why_not;
};

std::map<SheetRow, RowAnswer> answers_of(const Offer& offer) {
  std::map<SheetRow, RowAnswer> answers;
  for (const auto& [row, why] : offer.bom->unclear)
    answers[row->rows.front()].why_not =
        "not offered: " + (row->queries.empty() ? why : "please tell us more of what is wanted");
  for (std::size_t line = 0; line < offer.bom->lines.size(); ++line) {
    const QuotedLine& quoted = offer.quote().lines[line];
    RowAnswer& answer = answers[offer.bom->lines[line].row->rows.front()];
    for (const QuotedItem& item : quoted.items) answer.items.push_back(&item);
    const bool is_pending = std::ranges::any_of(offer.quote().use.pending, [&](const ListUse::Pending& own) {
      return std::ranges::count(own.parts, offer.leveling.lines[line]->part) > 0;
    });
    answer.why_not = quoted.items.empty() ? (is_pending ? "not offered yet: we will confirm our part for it"
                                                        : "not offered: we have no part that fits it")
                     : !quoted.total      ? "price on request"
                     : quoted.open > 0    ? fmt::format("{} are not available", grouped(quoted.open))
                                          : "";
  }
  return answers;
}

/// A number stays one, unless it is a code that would lose its zeros or its digits.
Cell copy_of(const GridCell& cell, std::string& text) {
  constexpr std::size_t most_digits = 9;
  text = shown_text(cell);
  const std::size_t point = std::min(text.find('.'), text.size());
  const bool is_plain = cell.kind == GridCell::Kind::number ||
                        (cell.kind == GridCell::Kind::text &&
                         text.find_first_not_of(decimal_digits) == std::string::npos && !text.starts_with('0'));
  const std::optional<double> number = is_plain && point <= most_digits ? parse_double(text) : std::nullopt;
  if (!number || std::abs(*number) > 1e9) return text;
  return rounded(*number, point == text.size() ? 0 : text.size() - point > 3 ? 4 : 2);
}

Sheet returned_sheet(const Offer& offer, std::uint32_t index, const std::map<SheetRow, RowAnswer>& answers) {
  const PriceList& list = offer.bom->list;
  const Grid& grid = *std::ranges::find(offer.bom->grids, list.sheets[index], &Grid::name);
  const int first_item = answers.lower_bound({index, 0})->first.row;
  const auto filled = [](const GridRow& row) {
    return std::ranges::count_if(row.cells, [](const GridCell& cell) { return !cell.text.empty(); });
  };
  // The header is the fullest row above the items.
  const auto header = std::ranges::max_element(
      grid.rows, {}, [&](const GridRow& row) { return row.number < first_item ? filled(row) : -1; });
  std::size_t width = 0;
  for (const GridRow& row : grid.rows) width = std::max(width, row.cells.size());
  Table table;
  for (std::size_t column = 0; column < width; ++column)
    table.columns.push_back({fmt::format("c{}", column), header->at(column).text});
  table.columns.insert(table.columns.end(), {{"sku", "Our SKU"},
                                             {"description", "Our description"},
                                             {"quantity", "Our quantity"},
                                             {"unit_price", "Our unit price"},
                                             {"total_price", "Our total"},
                                             {"lead_weeks", "Our lead (weeks)"},
                                             {"remark", "Our remark"}});
  table.rows = [&](const RowSink& sink) {
    for (const GridRow& row : std::span(header + 1, grid.rows.end())) {
      std::vector<std::string> texts(width);
      std::vector<Cell> cells(table.columns.size());
      for (std::size_t column = 0; column < width; ++column) cells[column] = copy_of(row.at(column), texts[column]);
      const auto answer = answers.find({index, row.number});
      if (answer != answers.end()) cells.back() = answer->second.why_not;
      if (answer == answers.end() || answer->second.items.empty()) sink(cells);
      for (const QuotedItem* item : answer == answers.end() ? std::vector<const QuotedItem*>() : answer->second.items) {
        const Offering& own = *item->supply.offering;
        const std::string description = !own.description.empty() ? own.description
                                        : own.part.valid()       ? specification_text(own.part, offer.catalog)
                                                                 : to_text(own.spec, offer.catalog);
        const auto amount = [&](Count times) {
          return item->unit_price ? Cell{Amount{*item->unit_price * times, offer.leveling.currency}} : Cell{};
        };
        std::ranges::copy(std::array<Cell, 6>{own.sku, description, item->quantity, amount(1), amount(item->quantity),
                                              own.lead_time ? Cell{in_weeks(*own.lead_time)} : Cell{}},
                          cells.end() - 7);
        sink(cells);
        std::ranges::fill(cells, Cell{});
      }
    }
  };
  Block block(fmt::format("theirs{}", index), "", table);
  block.rule("description").width = block.rule("remark").width = 38;
  block.rule("total_price") = {.format = money_format(offer.leveling.currency, true), .width = 14, .summed = true};
  block.formula("total_price", extended("quantity", "unit_price"));
  for (std::size_t column = 0; column < width; ++column) {
    if (std::ranges::any_of(block.rows, [&](const std::vector<Cell>& row) { return to_text(row[column]).size() > 38; }))
      block.rules[column].width = 38;
  }
  return {.name = std::string(returned_bom_sheet) +
                  (index > answers.begin()->first.sheet ? fmt::format(" {}", index + 1) : ""),
          .title = "Your BOM, with our parts and prices",
          .subtitle = "The sheet Offer has each of our SKUs once, with our terms and any freight or duty.",
          .blocks = {std::move(block)}};
}

}  // namespace

std::vector<Sheet> returned_sheets(const Offer& offer) {
  const std::map<SheetRow, RowAnswer> answers = answers_of(offer);
  std::vector<Sheet> sheets;
  for (auto next = answers.begin(); next != answers.end(); next = answers.lower_bound({next->first.sheet + 1, 0}))
    sheets.push_back(returned_sheet(offer, next->first.sheet, answers));
  return sheets;
}

}  // namespace fabricbom::core
