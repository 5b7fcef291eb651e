#include "design/read/table_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/text_file.hpp"

namespace fabricbom::core {

Count TableFile::Row::number(const Column& column, Count most) const {
  return has(column) ? Whole{1, most}((*this)[column]) : 0;
}

void TableFile::Row::check(const Column& column, std::string_view known, std::string_view source) const {
  if (!has(column) || same_name((*this)[column].text, known)) return;
  const Node& cell = (*this)[column];
  reject(cell.place, "conflict",
         fmt::format("'{}' is {} here, and {} by {}", cell.key, cell.text, known.empty() ? "none" : known, source),
         "correct the one that is wrong, or empty this cell");
}

void TableFile::Row::check(const Column& column, Count known, std::string_view source) const {
  if (has(column) && scan_whole((*this)[column].text) != known) check(column, std::to_string(known), source);
}

namespace {

/// Such as "Total,,,9600" below the values.
bool is_totals_row(const CsvSheet::Cells& cells) {
  return says(cells.front(), {"total", "totals", "sum"}) &&
         std::all_of(cells.begin() + 1, cells.end(),
                     [](const Node& cell) { return std::ranges::none_of(cell.text, is_letter); });
}

Source table_source(const std::filesystem::path& path) {
  if (!has_file(path))
    reject(place_of(path), "not-found", "the design's folder lacks this file",
           "add it, as docs/designs.md shows; or give a plan's plan.json to plan the design anew");
  return decoded_source({path, read_file(path, limits::plan_table_bytes)});
}

}  // namespace

TableFile::TableFile(const std::filesystem::path& path, std::string_view one, std::string_view other)
    : source_(std::make_shared<const Source>(table_source(path))),
      sheet_(
          source_, [&](const CsvSheet& sheet) { return sheet.column({one}) && sheet.column({other}); },
          one == other ? fmt::format("`{}`", one) : fmt::format("`{}` and `{}`", one, other),
          limits::plan_table_bytes) {}

TableFile::Column TableFile::needed(std::string_view heading) const {
  Column column = optional(heading);
  if (!column)
    reject({source_}, "missing-key", fmt::format("this file has no column `{}`", heading),
           "add it; docs/designs.md lists the columns that are needed");
  return column;
}

void TableFile::for_each_row(Errors& errors, const std::function<void(const Row&)>& use) const {
  sheet_.for_each_row([&](const CsvSheet::Cells& cells) {
    if (is_totals_row(cells)) return;
    errors.attempt([&] { use({sheet_, cells}); });
    if (!errors.is_full()) return;
    errors.add(
        {cells.front().place, "limit", "there are too many faults to read on from this row", {"correct these first"}});
    errors.throw_if_any();
  });
}

std::string cage_key(std::string_view name) {
  return lowercase(name.ends_with(".0") ? name.substr(0, name.size() - 2) : name);
}

void reject_repeated_name(const Node& name) {
  reject(name.place, "repeated-name", fmt::format("another row is also named '{}'", name.text),
         "delete the row if it is a copy, or give it a name of its own");
}

void reject_unknown_name(const Node& name, std::string_view file) {
  if (name.text.empty()) reject_value(name, fmt::format("a name from {}", file), "fill it in, or delete the row");
  reject(name.place, "unknown-name", fmt::format("{} has no '{}'", file, name.text),
         fmt::format("correct the name, or add it to {}", file));
}

PartIndex::PartIndex(const Catalog& catalog) : catalog_(catalog) {
  for (const PartId id : catalog.parts.ids()) {
    if (!catalog.parts[id].service && !parts_.find(catalog.parts[id].name).valid())
      parts_.add(catalog.parts[id].name, id, {});
  }
}

PartId PartIndex::find(const Node& name, bool (*fits)(Category), std::string_view kind) const {
  const PartId id = parts_.find(name.text);
  if (id.valid() && fits(catalog_.parts[id].category)) return id;
  std::vector<std::string> names;
  for (const Part& part : catalog_.parts) {
    if (fits(part.category)) names.push_back(part.name);
  }
  reject(name.place, "unknown-name", fmt::format("'{}' is not {} of the catalog", name.text, kind),
         suggestion(name.text, names));
}

}  // namespace fabricbom::core
