// A sheet of a workbook as data: tables, and the formulas that keep their cells up to date.
//
// A cell's value always comes from its table, and is stored with its formula. In a formula,
//   {key}           is the cell of that column in the same row,
//   {block.key}     that column of the block with that id, on any sheet,
//   {block.key#2}   its row 2, counted from 0, and {block.key#2:4} its rows 2 to 4,
//   {block.*}       the rows of that block, across all columns of its sheet.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>
#include "base/table.hpp"

namespace fabricbom::core {

/// What a cell is besides its value.
struct Live {
  std::string formula;
  bool input = false;
};

enum class Mark { estimate, missing };

struct ColumnRule {
  std::function<Live(std::size_t row)> live;
  std::string format;                               ///< of its numbers, in place of that of their type
  double width = 0;                                 ///< the least; for text that is longer, the width
  bool hidden = false;                              ///< it holds a step of the formulas
  bool summed = false;                              ///< above a list stands the sum of the rows shown
  std::vector<std::string> choices;                 ///< all that may be typed
  std::optional<double> most;                       ///< only numbers from 0 to this may be typed
  std::vector<std::pair<std::string, Mark>> marks;  ///< each with its condition, a formula
};

/// A table that owns its cells.
class Block {
 public:
  /// If the table's last column has no title, it is prose that runs across the sheet, and there is no header.
  Block(std::string block_id, std::string block_heading, const Table& table);

  /// Adds a column before the one with the key `before`, or at the end. Without `cell_of` it is empty.
  Block& add(Column added, const std::function<Cell(std::size_t row)>& cell_of = {}, std::string_view before = {});
  /// Adds a hidden column.
  Block& add_step(const std::string& key, const std::string& text,
                  const std::function<Cell(std::size_t row)>& cell_of = {});
  Block& formula(std::string_view key, const std::string& text);
  Block& input(std::string_view key);
  ColumnRule& rule(std::string_view key) { return rules[column(key)]; }
  void set(std::size_t row, std::string_view key, const Cell& cell) { rows[row][column(key)] = kept(cell); }

  [[nodiscard]] std::size_t column(std::string_view key) const;
  [[nodiscard]] const Cell& at(std::size_t row, std::string_view key) const { return rows[row][column(key)]; }
  [[nodiscard]] bool is_prose() const { return columns.back().title.empty(); }

  std::string id;
  std::string heading;
  std::vector<Column> columns;
  std::vector<ColumnRule> rules;  ///< as `columns`
  std::vector<std::vector<Cell>> rows;
  std::optional<std::size_t> total_row;
  bool alarming = false;

 private:
  Cell kept(const Cell& cell);

  std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();
};

/// Bars, from two columns of a block.
struct Chart {
  std::string title;
  std::string block;
  std::string labels;
  std::string values;
};

struct Sheet {
  enum class Kind {
    list,  ///< one block, with a frozen header and filters
    page,  ///< small blocks, one below the other, with the charts to their right
    text,  ///< lines of a file
  };

  Kind kind = Kind::list;
  std::string name;  ///< on the tab
  std::string title;
  std::string subtitle;
  std::vector<Block> blocks;
  std::vector<Chart> charts;
  std::string frozen_through;   ///< the last column of a list that stays in view
  std::string printed_through;  ///< the last column of a wide list that is printed; empty: all are
  bool is_background = false;   ///< it supports the sheets before it, and has a gray tab
  /// A formula for a red notice beside the title, which gives "" while all is well. Without one, a list with sums
  /// tells of numbers typed below it.
  std::string notice;
};

/// How far below a table a typed row is looked for.
constexpr std::size_t rows_watched = 10'000;

/// The number format of money.
std::string money_format(Currency currency, bool cents);

/// Prose, a row for each line.
Table lines_table(std::vector<std::string> lines);
/// Those of its blocks that have rows.
Sheet page_of(std::string name, std::string title, std::string subtitle, std::vector<Block> blocks);
Sheet list_of_rows(std::string name, std::string title, std::string subtitle, const Table& table);

}  // namespace fabricbom::core
