#include "formats/sheets/csv_sheet.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include "base/decimal_mark.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/csv/csv_rows.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

/// A spreadsheet's 2.15E+01 as 21.500000; any other text as it is.
std::string without_exponent(const std::string& text) {
  if (text.find_first_of("eE") == std::string::npos) return text;
  const std::optional<double> value = parse_double(replace_all(text, ",", "."));
  return value ? fmt::format("{:.6f}", *value) : text;
}

}  // namespace

CsvSheet::CsvSheet(std::shared_ptr<const Source> source, const std::function<bool(const CsvSheet&)>& is_header,
                   const std::string& wanted, Count most_cells)
    : source_(std::move(source)), lines_(std::ranges::count(source_->text, '\n')) {
  constexpr Count lines_searched = 50;
  check_cell_count(source_->text, most_cells, {source_});
  const auto find_header = [&] {
    for (const char delimiter : csv_delimiters) {
      delimiter_ = delimiter;
      for (const GridRow& row : csv_rows(source_->text, delimiter, lines_searched)) {
        header_ = cells_of(row);
        if (is_header(*this)) return true;
      }
    }
    return false;
  };
  if (!find_header())
    reject({source_}, "missing-key", "this file has no header row with " + wanted,
           "add one above the values, and save the file as CSV");
  // A short row counts as much as the header, to whose width it is filled.
  if (count_of(header_) * lines_ > most_cells) reject_cells(most_cells, {source_});
  if (const auto units = column({"unit", "units"})) unit_column_ = units->index;
}

CsvSheet::Cells CsvSheet::cells_of(const GridRow& row) const {
  Cells cells;
  for (const GridCell& cell : row.cells)
    cells.push_back({.kind = Node::Kind::scalar, .text = cell.text, .place = {source_, row.number, cell.offset + 1}});
  return cells;
}

void CsvSheet::for_each_row(const std::function<void(const Cells&)>& use) const {
  Cells row = header_;
  for (Node& cell : row) cell.key = cell.text;
  for_each_csv_row(source_->text, delimiter_, count_of(source_->text), [&](GridRow& written) {
    std::vector<GridCell>& cells = written.cells;
    if (written.number <= header_.back().place.line ||
        std::ranges::equal(cells, header_, {}, &GridCell::text, &Node::text))
      return;
    while (cells.size() > header_.size() && cells.back().text.empty()) cells.pop_back();
    if (cells.size() > header_.size()) {
      reject({source_, written.number, cells.back().offset + 1}, "bad-value",
             fmt::format("this row has {} cells, and the header {}", cells.size(), header_.size()),
             "put quotes around a value that has the delimiter in it, such as a decimal comma");
    }
    cells.resize(header_.size());
    for (std::size_t index = 0; index < row.size(); ++index) {
      row[index].text = std::move(cells[index].text);
      row[index].place.line = written.number;
      row[index].place.column = cells[index].offset + 1;
    }
    use(row);
  });
}

std::optional<CsvSheet::Column> CsvSheet::column(std::initializer_list<std::string_view> names) const {
  constexpr std::array units{"", "m", "meters", "metres", "mm", "cm", "km", "ft", "feet", "in"};
  for (const std::string_view name : names) {
    std::optional<Column> found;
    for (std::size_t index = 0; index < header_.size(); ++index) {
      const std::string heading = letters_of(header_[index].text);
      const auto unit = std::ranges::find_if(units, [&](const char* own) { return heading == letters_of(name) + own; });
      if (unit == units.end()) continue;
      if (found)
        reject(header_[index].place, "repeated-key",
               fmt::format("'{}' says the same as '{}'", header_[index].text, header_[found->index].text),
               "keep one of the two columns");
      found = Column{index, *unit};
    }
    if (found) return found;
  }
  return std::nullopt;
}

std::pair<std::string, std::string> CsvSheet::number_and_unit(const Node& cell) const {
  std::string text = without_exponent(cell.text);
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,' +"), text.size());
  const std::string unit = text.substr(end);
  text = trimmed(text.substr(0, end));

  // 1,250 is read by the delimiter: a sheet with semicolons has decimal commas, and one with commas decimal points.
  const NumberReadings readings(std::string_view(text).substr(text.starts_with('+') ? 1 : 0));
  const bool has_comma = text.find(',') != std::string::npos;
  if (readings.is_ambiguous() && delimiter_ != ',' && has_comma != (delimiter_ == ';'))
    reject(cell.place, "bad-value",
           fmt::format("'{}' is ambiguous: the mark may part decimals or thousands", cell.text),
           "write it without a thousands mark, or with two or four decimals");
  if (readings.with_comma && (delimiter_ == ';' || !readings.with_point)) {
    text = *readings.with_comma;
  } else {
    text = readings.with_point.value_or(text);
  }
  return {text, unit};
}

Power CsvSheet::power(const Node& cell, std::string_view usual_unit) const {
  const auto [text, unit] = number_and_unit(cell);
  if (!text.empty() && unit.empty() && usual_unit.empty())
    reject_value(cell, "a power with its unit", "write the unit in the cell, or end the heading with _kw");
  return read_power(text.empty() ? cell
                                 : with_text(cell, fmt::format("{} {}", text, unit.empty() ? usual_unit : unit)));
}

Length CsvSheet::length(const Cells& row, const Column& column) const {
  const Node& cell = row[column.index];
  if (cell.text.starts_with('-')) reject_value(cell, "a length of 0 or more", "move the origin to the site's corner");
  auto [text, unit] = number_and_unit(cell);
  // A number under "unit" is a place in a rack.
  if (unit.empty() && unit_column_ && !letters_of(row[*unit_column_].text).empty() &&
      row[*unit_column_].text.find_first_of("0123456789") == std::string::npos)
    unit = row[*unit_column_].text;
  if (unit.empty()) unit = column.unit;
  // What is finer than a millimeter is dropped.
  if (const std::size_t point = text.find('.'); point != std::string::npos && parse_double(text))
    text = text.substr(0, point + 1 + (unit == "km" ? 6 : 3));
  return read_length(text.empty() ? cell : with_text(cell, text + " " + unit));
}

}  // namespace fabricbom::core
