// Tables as sheets of an XLSX workbook. Nothing else in the project sees libxlsxwriter.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/table.hpp"
#include "output/output_file.hpp"

namespace fabricbom::core {

struct SheetHeading {
  std::string name;  ///< on the tab
  std::string title;
  std::string subtitle;
};

/// A part of a sheet that is read from top to bottom.
struct Block {
  std::string heading;
  Table table;  ///< with no column titles, its last column is prose that runs across the sheet
  bool alarming = false;
};

/// Text is always written as text, so nothing a user typed can become a formula.
class Workbook {
 public:
  Workbook(const Staging& staging, const std::string& name, const std::string& title);
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;
  ~Workbook();

  /// One table, with a frozen header and filters. Above each column of `summed` stands the sum of its visible rows.
  void add_list(const SheetHeading& heading, const Table& table, const std::vector<std::string_view>& summed = {});
  /// Several small tables, one below the other, on one printed page.
  void add_page(const SheetHeading& heading, const std::vector<Block>& blocks);

  /// Writes the file, and reads it back to see that it is whole.
  void close();

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace fabricbom::core
