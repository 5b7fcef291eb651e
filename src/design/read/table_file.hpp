// One CSV file of a plan's folder, and the names that its rows are known by.
#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>

#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "formats/sheets/csv_sheet.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {

class TableFile {
 public:
  using Column = std::optional<CsvSheet::Column>;

  struct Row {
    const CsvSheet& sheet;
    const CsvSheet::Cells& cells;

    /// Whether the file has the column, and the row has something in it.
    [[nodiscard]] bool has(const Column& column) const { return column && !cells[column->index].text.empty(); }
    /// The column must be there.
    const Node& operator[](const Column& column) const { return cells[column.value().index]; }
    /// Empty if the file lacks the column.
    [[nodiscard]] std::string_view text(const Column& column) const {
      return column ? std::string_view(cells[column->index].text) : "";
    }
    /// A number from 1 to `most`; 0 if there is none.
    [[nodiscard]] Count number(const Column& column, Count most) const;
    [[nodiscard]] Length length(const Column& column) const { return sheet.length(cells, column.value()); }
    [[nodiscard]] const Place& place() const { return cells.front().place; }
    /// Rejects a cell that is filled in and says otherwise than `source`, such as "devices.csv".
    void check(const Column& column, std::string_view known, std::string_view source) const;
    void check(const Column& column, Count known, std::string_view source) const;
  };

  /// The header is the first row that has both headings.
  TableFile(const std::filesystem::path& path, std::string_view one, std::string_view other);

  [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }
  /// To reserve memory for.
  [[nodiscard]] Count likely_rows() const { return std::min(sheet_.lines(), limits::links); }
  [[nodiscard]] Column optional(std::string_view heading) const { return sheet_.column({heading}); }
  [[nodiscard]] Column needed(std::string_view heading) const;
  /// Goes on after a bad row, whose fault it adds to `errors`. It throws them once they are full.
  void for_each_row(Errors& errors, const std::function<void(const Row&)>& use) const;

 private:
  std::shared_ptr<const Source> source_;
  CsvSheet sheet_;
};

inline bool has_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

/// A cage's name in lowercase. Some programs save 17 as 17.0.
std::string cage_key(std::string_view name);

[[noreturn]] void reject_repeated_name(const Node& name);
[[noreturn]] void reject_unknown_name(const Node& name, std::string_view file);

/// Finds the rows of one file by their names, in any letter case.
template <class Key>
class NameIndex {
 public:
  explicit NameIndex(std::string_view file) : file_(file) {}

  void reserve(Count names) { keys_.reserve(names); }
  void add(const std::string& name, Key key, const Place& place) {
    if (!keys_.try_emplace(lowercase(name), key).second) reject_repeated_name({.text = name, .place = place});
  }
  [[nodiscard]] Key find(std::string_view name) const {
    const auto found = keys_.find(lowercase(name));
    return found == keys_.end() ? Key{} : found->second;
  }
  /// It rejects a name that is not there.
  Key operator[](const Node& name) const {
    const Key key = find(name.text);
    if (!key.valid()) reject_unknown_name(name, file_);
    return key;
  }

 private:
  std::string_view file_;
  std::unordered_map<std::string, Key> keys_;
};

/// Finds the catalog's parts by their names, in any letter case.
class PartIndex {
 public:
  explicit PartIndex(const Catalog& catalog);
  /// None if it is unknown.
  [[nodiscard]] PartId find(std::string_view name) const { return parts_.find(name); }
  /// It rejects a part that is unknown, or of a category that `fits` does not take. `kind` is "a module", say.
  PartId find(const Node& name, bool (*fits)(Category), std::string_view kind) const;

 private:
  const Catalog& catalog_;
  NameIndex<PartId> parts_{"the catalog"};
};

}  // namespace fabricbom::core
