#include "formats/xlsx/sheet_layout.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

constexpr double widest_text = 70;

double width_of(std::string_view text) { return static_cast<double>(display_width(text)); }

/// A header has two lines, and a list's filter button sits in the corner of the lower one.
double header_width(const std::string& title) {
  double best = width_of(title) + 2;
  for (std::size_t at = title.find(' '); at != std::string::npos; at = title.find(' ', at + 1))
    best = std::min(best, std::max(width_of(title.substr(0, at)) + 2, width_of(title.substr(at + 1)) + 2));
  return best + 2;
}

}  // namespace

double number_of(const Cell& cell) {
  constexpr Count days_before_1970 = 25'569;
  if (const auto* count = std::get_if<Count>(&cell)) return static_cast<double>(*count);
  if (const auto* amount = std::get_if<Amount>(&cell)) return Decimal{amount->money.raw, 2}.value();
  if (const auto* share = std::get_if<Fraction>(&cell)) return rounded(share->value, fraction_digits).value();
  if (const auto* date = std::get_if<Date>(&cell)) return static_cast<double>(date->days + days_before_1970);
  return std::get<Decimal>(cell).value();
}

std::string format_of(const Cell& cell, bool cents) {
  if (const auto* amount = std::get_if<Amount>(&cell)) return money_format(amount->currency, cents);
  if (std::holds_alternative<Date>(cell)) return "yyyy-mm-dd";
  if (const auto* share = std::get_if<Fraction>(&cell)) {
    // A small loss must never read as 100%.
    const double percents = share->value * 100;
    return std::abs(percents - std::round(percents)) < 1e-9 ? "0%"
           : percents > 99.99 && percents < 100             ? "0.0000%"
                                                            : "0.00%";
  }
  const auto* number = std::get_if<Decimal>(&cell);
  return number == nullptr || number->digits == 0 ? "#,##0" : "#,##0." + std::string(number->digits, '0');
}

double lines_for(std::string_view text, double column_width) {
  // A column's width counts digits, and the average letter is narrower.
  const double width = column_width * 1.1;
  double lines = 1;
  double used = 0;
  for (const std::string& word : split(text, ' ')) {
    double length = width_of(word);
    if (used > 0 && used + length > width) {
      ++lines;
      used = 0;
    }
    const double overflow = std::max(0.0, std::ceil(length / width) - 1);
    lines += overflow;
    length -= overflow * width;
    used += length + 1;
  }
  return lines;
}

std::vector<ColumnShape> measure(const Block& block, bool cents) {
  std::vector<ColumnShape> shapes(block.columns.size());
  for (std::size_t column = 0; column < shapes.size(); ++column) {
    ColumnShape& shape = shapes[column];
    const ColumnRule& rule = block.rules[column];
    bool is_money = false;
    for (const std::vector<Cell>& row : block.rows) {
      const auto* amount = std::get_if<Amount>(&row[column]);
      // Too narrow a column shows a number as ####, so money has room for its cents and for a larger price.
      shape.width =
          std::max(shape.width, amount == nullptr ? width_of(to_text(row[column])) * (is_number(row[column]) ? 1 : 1.08)
                                                  : width_of(to_text(without_cents(*amount))) + (cents ? 4 : 1));
      if (!is_number(row[column])) continue;
      is_money = amount != nullptr;
      shape.format = std::max(shape.format, format_of(row[column], cents),
                              [](const std::string& a, const std::string& b) { return a.size() < b.size(); });
      shape.sum += number_of(row[column]);
    }
    if (!rule.format.empty()) shape.format = rule.format;
    if (rule.summed)
      shape.width = std::max(shape.width, static_cast<double>(fmt::formatted_size("{:.0f}", shape.sum)) * 4 / 3 +
                                              (is_money                       ? 5
                                               : shape.format.ends_with("#0") ? 0
                                                                              : 3));
    shape.width =
        rule.width > 0 && shape.format.empty() ? rule.width : std::max(rule.width, std::min(shape.width, widest_text));
  }
  return shapes;
}

bool runs_across(const Sheet& sheet, const Block& block, const ColumnShape& shape, std::size_t column) {
  constexpr double long_text = 24;
  return sheet.kind != Sheet::Kind::list && column + 1 == block.columns.size() &&
         (block.is_prose() || (shape.format.empty() && shape.width > long_text));
}

std::vector<double> column_widths(const Sheet& sheet) {
  constexpr double least_on_page = 12;

  if (sheet.kind == Sheet::Kind::text) return {2 * widest_text};
  const bool list = sheet.kind == Sheet::Kind::list;
  std::vector<double> widths;
  std::vector<std::pair<std::size_t, double>> prose;  // its first column, and the room that it wants

  for (const Block& block : sheet.blocks) {
    const std::vector<ColumnShape> shapes = measure(block, list);
    widths.resize(std::max(widths.size(), shapes.size()), list ? 0 : least_on_page);
    for (std::size_t column = 0; column < shapes.size(); ++column) {
      if (runs_across(sheet, block, shapes[column], column)) {
        prose.emplace_back(column, std::min(widest_text, shapes[column].width + 2));
        continue;
      }
      const double own = list || block.rules[column].width > 0 ? shapes[column].width
                                                               : std::min(shapes[column].width, widest_text * 0.7);
      widths[column] = std::max({widths[column], own + 2, header_width(block.columns[column].title)});
    }
  }
  for (const auto& [first, wanted] : prose) {
    double room = 0;
    for (std::size_t column = first; column < widths.size(); ++column) room += widths[column];
    if (sheet.charts.empty()) widths.back() += std::max(0.0, wanted - room);
  }
  return widths;
}

std::string quoted_sheet_name(std::string_view name) { return "'" + replace_all(name, "'", "''") + "'"; }

Addresses::Addresses(const std::vector<Sheet>& sheets) {
  for (const Sheet& sheet : sheets) {
    Count row = 2;  // the title and the subtitle
    for (const Block& block : sheet.blocks) {
      if (!block.heading.empty()) row += 2;
      if (std::ranges::any_of(block.rules, &ColumnRule::summed)) ++row;
      if (!block.is_prose()) ++row;
      first_rows_[&block] = row;
      by_id_[block.id] = {&sheet, &block};
      row += count_of(block.rows);
    }
  }
}

std::string Addresses::resolved(std::string_view formula, const Sheet& sheet, const Block& block,
                                std::size_t row) const {
  std::string text = "=";
  for (std::size_t open = formula.find('{'); open != std::string_view::npos; open = formula.find('{')) {
    const std::size_t close = formula.find('}', open);
    const std::string name(formula.substr(open + 1, close - open - 1));
    text += formula.substr(0, open);
    formula.remove_prefix(close + 1);
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) {
      // Relative, and with no sheet's name, so that it stays with its row when a list is sorted.
      text += fmt::format("${}{}", column_letters(block.column(name)), first_row(block) + static_cast<Count>(row) + 1);
      continue;
    }
    const std::size_t hash = std::min(name.find('#'), name.size());
    const auto [other_sheet, other] = find(name.substr(0, dot));
    const std::string key = name.substr(dot + 1, hash - dot - 1);
    const std::vector<std::string> rows = hash < name.size()
                                              ? split(name.substr(hash + 1), ':')
                                              : std::vector<std::string>{"0", std::to_string(other->rows.size() - 1)};
    std::size_t width = 0;
    for (const Block& own : other_sheet->blocks) width = std::max(width, own.columns.size());
    const auto corner = [&, first = first_row(*other)](std::size_t column, const std::string& offset) {
      return fmt::format("${}${}", column_letters(column), first + std::stol(offset) + 1);
    };
    if (other_sheet != &sheet) text += quoted_sheet_name(other_sheet->name) + "!";
    text += corner(key == "*" ? 0 : other->column(key), rows.front());
    if (key == "*" || rows.size() > 1) text += ":" + corner(key == "*" ? width - 1 : other->column(key), rows.back());
  }
  return text += formula;
}

}  // namespace fabricbom::core
