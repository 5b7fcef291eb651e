#include "output/workbook.hpp"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "output/xlsx_check.hpp"

namespace fabricbom::core {
namespace {

constexpr lxw_color_t navy = 0x1F3864;
constexpr lxw_color_t gray = 0x595959;
constexpr lxw_color_t rule_gray = 0xD9D9D9;
constexpr lxw_color_t amber = 0xFFF2CC;
constexpr double line_points = 15;
constexpr double widest_text = 78;

enum class Look { body, title, subtitle, heading, header, total, alarm };

struct Style {
  Look look = Look::body;
  bool right = false;
  std::string number_format;
  friend auto operator<=>(const Style&, const Style&) = default;
};

struct NumberCell {
  double value = 0;
  std::string format;
};

NumberCell number_of(const Cell& cell, bool cents) {
  if (const auto* count = std::get_if<Count>(&cell)) return {static_cast<double>(*count), "#,##0"};
  if (const auto* money = std::get_if<Money>(&cell))
    return {Decimal{money->raw, 2}.value(), cents ? "\"$\"#,##0.00" : "\"$\"#,##0"};
  if (const auto* share = std::get_if<Fraction>(&cell))
    return {rounded(share->value, fraction_digits).value(), "0.000%"};
  const auto& number = std::get<Decimal>(cell);
  return {number.value(), number.digits == 0 ? "#,##0" : "#,##0." + std::string(number.digits, '0')};
}

/// Rows do not grow by themselves in every spreadsheet, nor in any for merged cells, so their heights are worked out.
double lines_for(std::string_view text, double column_width) {
  // A column's width counts digits, and the average letter is narrower.
  const double width = column_width * 1.1;
  double lines = 1;
  double used = 0;
  for (const std::string& word : split(text, ' ')) {
    auto length = static_cast<double>(display_width(word));
    if (used > 0 && used + length > width) {
      ++lines;
      used = 0;
    }
    for (; length > width; length -= width) ++lines;
    used += length + 1;
  }
  return lines;
}

/// What a pass over a table's rows shows of each column.
struct ColumnShape {
  double width = 0;
  bool numeric = false;
  Cell sample;  ///< a number, for its format
  double sum = 0;
};

std::vector<ColumnShape> measure(const Table& table, bool cents) {
  std::vector<ColumnShape> shapes(table.columns.size());
  table.for_each([&](Row row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      ColumnShape& shape = shapes[column];
      shape.width = std::max(shape.width, static_cast<double>(display_width(to_text(row[column]))));
      if (!is_number(row[column])) continue;
      shape.numeric = true;
      shape.sample = row[column];
      shape.sum += number_of(row[column], cents).value;
      // Too narrow a column shows a number as ####, so leave room for the sum, its marks and its decimals.
      const auto digits = static_cast<double>(fmt::formatted_size("{:.0f}", shape.sum));
      shape.width = std::max(shape.width, digits * 4 / 3 + (std::holds_alternative<Count>(shape.sample) ? 0 : 4));
    }
  });
  return shapes;
}

}  // namespace

class Workbook::Writer {
 public:
  Writer(const Staging& staging, const std::string& name, std::string title)
      : path_(staging.scratch() / name), target_(staging.target(name)), scratch_(staging.scratch().string()) {
    lxw_workbook_options options{.tmpdir = scratch_.data()};
    book_ = workbook_new_opt(path_.c_str(), &options);
    if (book_ == nullptr) reject_write(target_, "the workbook could not be started");
    // A fixed date, so that the same plan gives the same bytes.
    constexpr time_t new_year_2000 = 946'684'800;
    title = printable(title);
    lxw_doc_properties properties{.title = title.data(), .created = new_year_2000};
    workbook_set_properties(book_, &properties);
  }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() {
    if (book_ != nullptr) lxw_workbook_free(book_);
  }

  void add_list(const SheetHeading& heading, const Table& table, const std::vector<std::string_view>& summed) {
    cents_ = true;
    const std::vector<ColumnShape> shapes = measure(table, cents_);
    // A filter's button sits in the lower right corner, so the header has a second line for it, or a wider column.
    constexpr double filter_button = 4;
    constexpr double longest_title = 14;
    widths_.clear();
    for (std::size_t column = 0; column < shapes.size(); ++column) {
      const auto title = static_cast<double>(table.columns[column].title.size());
      const double for_title = title > longest_title ? title * 2 / 3 + filter_button : title + 2;
      widths_.push_back(std::max(std::min(shapes[column].width * 1.05, widest_text) + 2, for_title));
    }
    start_sheet(heading);
    const lxw_row_t totals = row_;
    const lxw_row_t header = row_ += summed.empty() ? 0 : 1;
    write_header(table, shapes, 2);
    table.for_each([&](Row row) { write_row(row, shapes, Look::body, false); });
    const lxw_row_t last = std::max(row_ - 1, header + 1);
    for (const std::string_view key : summed) {
      const auto column =
          static_cast<lxw_col_t>(std::ranges::find(table.columns, key, &Column::key) - table.columns.begin());
      if (shapes[column].numeric) write_sum(totals, column, header + 1, last, shapes[column]);
    }
    if (!summed.empty()) write_text(totals, 0, "Sum of the rows shown", {Look::total});
    check(worksheet_autofilter(sheet_, header, 0, last, last_column()));
    worksheet_freeze_panes(sheet_, header + 1, 0);
    check(worksheet_repeat_rows(sheet_, header, header));
    worksheet_fit_to_pages(sheet_, 1, 0);
  }

  void add_page(const SheetHeading& heading, const std::vector<Block>& blocks) {
    constexpr double least_width = 11;
    cents_ = false;
    widths_.clear();
    for (const Block& block : blocks) {
      const std::vector<ColumnShape> shapes = measure(block.table, cents_);
      const std::size_t sized = shapes.size() - (is_prose(block.table) ? 1 : 0);
      widths_.resize(std::max(widths_.size(), shapes.size()), least_width);
      for (std::size_t column = 0; column < sized; ++column) {
        const auto title = static_cast<double>(block.table.columns[column].title.size());
        widths_[column] =
            std::max(widths_[column], std::min(std::max(shapes[column].width, title), widest_text / 2) + 2);
      }
    }
    start_sheet(heading);
    worksheet_freeze_panes(sheet_, row_, 0);
    for (const Block& block : blocks) {
      if (!block.heading.empty()) {
        ++row_;
        write_text(row_++, 0, block.heading, {Look::heading});
      }
      const std::vector<ColumnShape> shapes = measure(block.table, cents_);
      if (!is_prose(block.table)) write_header(block.table, shapes, 1);
      block.table.for_each(
          [&](Row row) { write_row(row, shapes, block.alarming ? Look::alarm : Look::body, is_prose(block.table)); });
    }
    worksheet_fit_to_pages(sheet_, 1, 1);
  }

  void close() {
    check(workbook_close(std::exchange(book_, nullptr)));
    if (!is_whole_xlsx(path_)) reject_write(target_, "the workbook came out cut short");
  }

 private:
  static bool is_prose(const Table& table) { return table.columns.back().title.empty(); }
  [[nodiscard]] lxw_col_t last_column() const { return static_cast<lxw_col_t>(widths_.size() - 1); }

  void check(lxw_error error) const {
    if (error != LXW_NO_ERROR) reject_write(target_, lxw_strerror(error));
  }

  lxw_format* format(const Style& style) {
    lxw_format*& format = formats_[style];
    if (format != nullptr) return format;
    format = workbook_add_format(book_);
    const Look look = style.look;
    if (!style.number_format.empty()) format_set_num_format(format, style.number_format.c_str());
    format_set_align(format, style.right ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    if (look != Look::body && look != Look::subtitle && look != Look::alarm) format_set_bold(format);
    if (look == Look::title || look == Look::heading) {
      format_set_font_size(format, look == Look::title ? 16 : 12);
      format_set_font_color(format, navy);
      return format;
    }
    if (look == Look::total) return format;
    format_set_text_wrap(format);
    if (look == Look::subtitle) {
      format_set_font_color(format, gray);
      return format;
    }
    // Room between a number and the text to its right.
    if (!style.right) format_set_indent(format, 1);
    format_set_bottom(format, LXW_BORDER_THIN);
    format_set_bottom_color(format, rule_gray);
    if (look != Look::body) format_set_bg_color(format, look == Look::header ? navy : amber);
    if (look == Look::header) format_set_font_color(format, LXW_COLOR_WHITE);
    return format;
  }

  void write_text(lxw_row_t row, lxw_col_t column, std::string_view text, const Style& style) {
    constexpr std::size_t longest_cell = 30'000;
    const std::string shown = text.size() > longest_cell ? "(too long for a cell)" : printable(text);
    check(worksheet_write_string(sheet_, row, column, shown.c_str(), format(style)));
  }

  /// Returns the lines that it takes.
  double write_across(lxw_col_t first, std::string_view text, const Style& style) {
    if (first < last_column())
      check(worksheet_merge_range(sheet_, row_, first, row_, last_column(), "", format(style)));
    write_text(row_, first, text, style);
    double width = 0;
    for (std::size_t column = first; column < widths_.size(); ++column) width += widths_[column];
    return lines_for(text, width - 2);
  }

  void end_row(double lines) {
    constexpr double tallest_row = 409;
    check(worksheet_set_row(sheet_, row_++, std::min(lines * line_points + 1, tallest_row), nullptr));
  }

  void start_sheet(const SheetHeading& heading) {
    sheet_ = workbook_add_worksheet(book_, heading.name.c_str());
    if (sheet_ == nullptr) reject_write(target_, "a sheet could not be added");
    for (lxw_col_t column = 0; column <= last_column(); ++column)
      check(worksheet_set_column(sheet_, column, column, widths_[column], nullptr));
    worksheet_gridlines(sheet_, LXW_HIDE_ALL_GRIDLINES);
    worksheet_set_landscape(sheet_);
    worksheet_set_margins(sheet_, 0.4, 0.4, 0.5, 0.7);
    check(worksheet_set_footer(sheet_, "&L&A&RPage &P of &N"));
    row_ = 0;
    write_text(row_, 0, heading.title, {Look::title});
    end_row(1.5);
    end_row(write_across(0, heading.subtitle, {Look::subtitle}) + 0.4);
  }

  void write_header(const Table& table, const std::vector<ColumnShape>& shapes, double lines) {
    for (std::size_t column = 0; column < shapes.size(); ++column) {
      write_text(row_, static_cast<lxw_col_t>(column), table.columns[column].title,
                 {Look::header, shapes[column].numeric});
    }
    end_row(lines);
  }

  void write_row(Row row, const std::vector<ColumnShape>& shapes, Look look, bool prose) {
    double lines = 1;
    for (std::size_t index = 0; index < row.size(); ++index) {
      const auto column = static_cast<lxw_col_t>(index);
      if (is_number(row[index])) {
        const NumberCell number = number_of(row[index], cents_);
        check(worksheet_write_number(sheet_, row_, column, number.value, format({look, true, number.format})));
      } else if (const std::string text = to_text(row[index]); prose && index + 1 == row.size()) {
        lines = std::max(lines, write_across(column, text, {look}));
      } else {
        write_text(row_, column, text, {look, shapes[index].numeric});
        lines = std::max(lines, lines_for(text, widths_[index] - 2));
      }
    }
    end_row(lines);
  }

  void write_sum(lxw_row_t row, lxw_col_t column, lxw_row_t first, lxw_row_t last, const ColumnShape& shape) {
    std::array<char, LXW_MAX_CELL_RANGE_LENGTH> range{};
    lxw_rowcol_to_range(range.data(), first, column, last, column);
    check(worksheet_write_formula_num(sheet_, row, column, fmt::format("=SUBTOTAL(109,{})", range.data()).c_str(),
                                      format({Look::total, true, number_of(shape.sample, cents_).format}),
                                      rounded(shape.sum, 2).value()));
  }

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::string scratch_;
  lxw_workbook* book_ = nullptr;
  std::map<Style, lxw_format*> formats_;

  lxw_worksheet* sheet_ = nullptr;
  lxw_row_t row_ = 0;
  std::vector<double> widths_;
  bool cents_ = true;
};

Workbook::Workbook(const Staging& staging, const std::string& name, const std::string& title)
    : writer_(std::make_unique<Writer>(staging, name, title)) {}
Workbook::~Workbook() = default;

void Workbook::add_list(const SheetHeading& heading, const Table& table, const std::vector<std::string_view>& summed) {
  writer_->add_list(heading, table, summed);
}
void Workbook::add_page(const SheetHeading& heading, const std::vector<Block>& blocks) {
  writer_->add_page(heading, blocks);
}
void Workbook::close() { writer_->close(); }

}  // namespace fabricbom::core
