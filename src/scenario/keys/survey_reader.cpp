#include "scenario/keys/survey_reader.hpp"

#include <fmt/core.h>
#include "base/limits.hpp"
#include "formats/files/text_file.hpp"
#include "formats/sheets/csv_sheet.hpp"
#include "formats/yaml/fields.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

/// `read_row` gives nothing for a row that states nothing.
template <class Entry>
std::vector<Entry> read_rows(const CsvSheet& sheet, const Node& node,
                             const std::function<std::optional<Entry>(const CsvSheet::Cells&)>& read_row) {
  std::vector<Entry> entries;
  Errors errors;
  sheet.for_each_row([&](const CsvSheet::Cells& row) {
    errors.attempt([&] {
      if (std::optional<Entry> entry = read_row(row)) entries.push_back(std::move(*entry));
    });
    if (count_of(entries) > limits::survey_rows)
      reject(row.front().place, "limit",
             fmt::format("'{}' has more than the limit of {} rows with values", node.key, grouped(limits::survey_rows)),
             "list only what differs from the generated floor");
  });
  errors.throw_if_any();
  if (entries.empty())
    reject(node.place, "bad-value", fmt::format("'{}' has no rows with values", node.key),
           "fill it in, or remove the key");
  return entries;
}

struct EndColumns {
  CsvSheet::Column name;
  std::optional<CsvSheet::Column> cage;

  [[nodiscard]] std::string of(const CsvSheet::Cells& row) const {
    return row[name.index].text + (cage && !row[cage->index].text.empty() ? "/" + row[cage->index].text : "");
  }
};

/// `end` is "a" or "b", and `word` is "from" or "to".
std::optional<EndColumns> end_columns(const CsvSheet& sheet, const std::string& end, const std::string& word) {
  if (const auto device = sheet.column({end + "device", "device" + end, word + "device"}))
    return EndColumns{*device, sheet.column({end + "cage", "cage" + end, word + "cage"})};
  if (const auto name = sheet.column({word, end + "rack", "rack" + end, word + "rack", end})) return EndColumns{*name};
  return std::nullopt;
}

}  // namespace

Source sheet_source(const Node& node) {
  const std::string text = read_text(node);
  if (text.find('\n') != std::string::npos) return {fmt::format("{} ({})", node.key, to_text(node.place)), text};
  const Source& scenario = *node.place.source;
  if (is_uploaded(node.place))
    return decoded_source({text, read_file(attached_path(node.place, text), limits::file_bytes)});
  const std::filesystem::path folder =
      scenario.kind == Source::Kind::file ? std::filesystem::path(scenario.name).parent_path() : "";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(folder / text, ignored))
    reject(node.place, "unreadable", fmt::format("there is no file '{}'", (folder / text).string()),
           "give the path of a CSV file, from the scenario's folder");
  return read_source(folder.empty() && text == "-" ? "./-" : folder / text);
}

void inline_survey_files(Node& floor) {
  for (Node& key : floor.children) {
    if (same_key(key.key, "rack_positions") || same_key(key.key, "measured_lengths") || same_key(key.key, "slots"))
      key.text = sheet_source(key).text;
  }
}

std::vector<RackPosition> read_rack_positions(const Node& node) {
  const auto rack_column = [](const CsvSheet& of) { return of.column({"rack", "rack name", "name"}); };
  const CsvSheet sheet(
      sheet_source(node), [&](const CsvSheet& of) { return rack_column(of) && of.column({"x"}) && of.column({"y"}); },
      "the columns rack, x_m and y_m (or x_ft and y_ft)");
  const std::size_t rack = rack_column(sheet)->index;
  const CsvSheet::Column x = *sheet.column({"x"});
  const CsvSheet::Column y = *sheet.column({"y"});
  return read_rows<RackPosition>(sheet, node, [&](const CsvSheet::Cells& row) -> std::optional<RackPosition> {
    if (row[x.index].text.empty() && row[y.index].text.empty()) return std::nullopt;
    return RackPosition{row[rack].text, sheet.length(row, x), sheet.length(row, y), row[rack].place};
  });
}

std::vector<MeasuredLength> read_measured_lengths(const Node& node) {
  const auto length_column = [](const CsvSheet& of) {
    return of.column({"measured", "measured length", "length", "run", "distance"});
  };
  const CsvSheet sheet(
      sheet_source(node),
      [&](const CsvSheet& of) {
        return length_column(of) && end_columns(of, "a", "from") && end_columns(of, "b", "to");
      },
      "the columns from, to and length_m (or length_ft)");
  const EndColumns from = *end_columns(sheet, "a", "from");
  const EndColumns to = *end_columns(sheet, "b", "to");
  const CsvSheet::Column length = *length_column(sheet);
  return read_rows<MeasuredLength>(sheet, node, [&](const CsvSheet::Cells& row) -> std::optional<MeasuredLength> {
    if (row[length.index].text.empty()) return std::nullopt;
    const Length run = sheet.length(row, length);
    if (run < millimeters(100))
      reject_value(row[length.index], "at least 0.1 m", "check the number and its unit, or leave the cell empty");
    return MeasuredLength{from.of(row), to.of(row), run, row[from.name.index].place};
  });
}

}  // namespace fabricbom::core
