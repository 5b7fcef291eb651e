#include "formats/xlsx/workbook.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>
#include <numeric>
#include "base/text.hpp"
#include "formats/xlsx/sheet_layout.hpp"
#include "formats/xlsx/xlsx_book.hpp"

namespace fabricbom::core {
namespace {

constexpr double line_points = 15;
/// Of the default font's digit, which is the unit of a column's width.
constexpr double digit_points = 5.6;
constexpr double points_per_pixel = 0.75;

class SheetWriter {
 public:
  SheetWriter(XlsxBook& book, const Sheet& sheet, const Addresses& addresses)
      : book_(book),
        sheet_(sheet),
        addresses_(addresses),
        page_(book.add_sheet(sheet.name)),
        widths_(column_widths(sheet)),
        shown_(widths_.size()) {}

  void write() {
    const Block& first = sheet_.blocks.front();
    if (sheet_.is_background) worksheet_set_tab_color(page_, rule_gray);
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      const bool hidden = is_list() && first.rules[column].hidden;
      lxw_row_col_options options{.hidden = static_cast<std::uint8_t>(hidden)};
      book_.check(worksheet_set_column_opt(page_, col(column), col(column), widths_[column], nullptr, &options));
      if (hidden) shown_ = std::min(shown_, column);
    }
    text(0, sheet_.title, {Look::title});
    write_notice();
    end_row(1.5);
    end_row(write_across(0, subtitle_end(), sheet_.subtitle, {Look::subtitle}) + 0.4);
    const double top = height_;
    for (const Block& block : sheet_.blocks) write_block(block);
    add_charts(top);
    if (is_list()) return set_up_list(first);
    worksheet_freeze_panes(page_, 2, 0);
    const double width = width_between(0, shown_) * digit_points + (sheet_.charts.empty() ? 0 : chart_points);
    if (width > height_) worksheet_set_landscape(page_);
    worksheet_fit_to_pages(page_, 1, sheet_.kind == Sheet::Kind::page && height_ < 2 * std::max(width, 600.0) ? 1 : 0);
  }

 private:
  static constexpr double chart_points = 300;
  static lxw_col_t col(std::size_t column) { return static_cast<lxw_col_t>(column); }
  [[nodiscard]] bool is_list() const { return sheet_.kind == Sheet::Kind::list; }
  [[nodiscard]] double width_between(std::size_t first, std::size_t end) const {
    return std::accumulate(widths_.begin() + col(first), widths_.begin() + col(end), 0.0);
  }
  /// Within one screen.
  [[nodiscard]] std::size_t subtitle_end() const {
    constexpr double screen = 170;
    std::size_t end =
        sheet_.printed_through.empty() ? shown_ : sheet_.blocks.front().column(sheet_.printed_through) + 1;
    while (end > 1 && width_between(0, end) > screen) --end;
    return end;
  }

  void text(std::size_t column, std::string_view words, const Style& style) {
    book_.write_text(page_, row_, column, words, book_.format(style));
  }

  /// In the first column that the title leaves free.
  void write_notice() {
    const Block& block = sheet_.blocks.front();
    std::string notice = sheet_.notice;
    if (notice.empty() && is_list() && !block.rows.empty() && std::ranges::any_of(block.rules, &ColumnRule::summed))
      notice = fmt::format(R"(IF(COUNT({{{}.*#{}:{}}})>0,"THE SUMS LEAVE OUT what is typed below the table",""))",
                           block.id, block.rows.size(), block.rows.size() + rows_watched);
    if (notice.empty()) return;
    constexpr double title_letter = 1.55;  // digits wide
    const double title = title_letter * static_cast<double>(display_width(sheet_.title));
    const std::size_t last = shown_ < widths_.size() ? shown_ - 1 : shown_;
    std::size_t column = 1;
    while (column < last && width_between(0, column) < title) ++column;
    book_.write_formula(page_, row_, column, addresses_.resolved(notice, sheet_, block, 0), "",
                        book_.format({Look::notice}));
  }

  /// Returns the lines that it takes.
  double write_across(std::size_t first, std::size_t end, std::string_view words, const Style& style) {
    if (first + 1 < end)
      book_.check(worksheet_merge_range(page_, row_, col(first), row_, col(end - 1), "", book_.format(style)));
    text(first, words, style);
    return style.look == Look::code ? 0.8 : lines_for(words, width_between(first, end) - 2);
  }

  void end_row(double lines) {
    constexpr double tallest_row = 409;
    const double height = std::min(lines * line_points + 1, tallest_row);
    book_.check(worksheet_set_row(page_, row_++, height, nullptr));
    height_ += height;
  }

  void write_block(const Block& block) {
    const std::vector<ColumnShape> shapes = measure(block, is_list());
    if (!block.heading.empty()) {
      end_row(0.6);
      text(0, block.heading, {Look::heading});
      end_row(1.15);
    }
    if (std::ranges::any_of(block.rules, &ColumnRule::summed)) write_sums(block, shapes);
    if (!block.is_prose()) {
      double lines = is_list() ? 2 : 1;
      for (std::size_t column = 0; column < shapes.size(); ++column) {
        const std::string& title = block.columns[column].title;
        if (runs_across(sheet_, block, shapes[column], column)) {
          write_across(column, shown_, title, {Look::header});
          continue;
        }
        text(column, title, {Look::header, !shapes[column].format.empty()});
        if (!block.rules[column].hidden) lines = std::max(lines, lines_for(title, (widths_[column] - 1) / 1.1));
      }
      end_row(lines);
    }
    if (row_ != addresses_.first_row(block)) throw std::logic_error("a block is not where its formulas expect it");
    if (!block.rows.empty()) add_checks(block);
    for (std::size_t row = 0; row < block.rows.size(); ++row) {
      double lines = sheet_.kind == Sheet::Kind::text ? 0 : 1;
      for (std::size_t column = 0; column < shapes.size(); ++column)
        lines = std::max(lines, write_cell(block, row, column, shapes[column]));
      end_row(lines);
    }
  }

  void write_sums(const Block& block, const std::vector<ColumnShape>& shapes) {
    text(0, "Sum of the rows shown", {Look::sum});
    for (std::size_t column = 0; column < shapes.size(); ++column) {
      if (!block.rules[column].summed || block.rows.empty()) continue;
      const std::string formula = addresses_.resolved(
          fmt::format("SUBTOTAL(109,{{{}.{}}})", block.id, block.columns[column].key), sheet_, block, 0);
      const std::string& format = shapes[column].format;
      book_.write_formula(page_, row_, column, formula, shapes[column].sum, book_.format({Look::sum, true, format}));
    }
    end_row(1);
  }

  /// Returns the lines that it takes.
  double write_cell(const Block& block, std::size_t row, std::size_t column, const ColumnShape& shape) {
    const Cell& cell = block.rows[row][column];
    const ColumnRule& rule = block.rules[column];
    const Live live = rule.live ? rule.live(row) : Live{};
    const Look look = sheet_.kind == Sheet::Kind::text ? Look::code
                      : live.input                     ? Look::input
                      : block.alarming                 ? Look::alarm
                      : block.total_row == row         ? Look::total
                                                       : Look::body;
    const bool own_format = is_number(cell) && rule.format.empty();
    // What is typed into a cell for text stays text, even if it looks like a date or a formula.
    const Style style{look, !shape.format.empty(),
                      own_format                           ? format_of(cell, is_list())
                      : live.input && shape.format.empty() ? "@"
                                                           : shape.format};
    if (live.formula.empty() && is_number(cell)) {
      book_.write_number(page_, row_, column, number_of(cell), book_.format(style));
    } else if (live.formula.empty()) {
      if (runs_across(sheet_, block, shape, column)) return write_across(column, shown_, to_text(cell), {look});
      text(column, to_text(cell), style);
      return rule.hidden ? 1 : lines_for(to_text(cell), widths_[column] - 2);
    } else if (const std::string formula = addresses_.resolved(live.formula, sheet_, block, row); is_number(cell)) {
      book_.write_formula(page_, row_, column, formula, number_of(cell), book_.format(style));
    } else {
      book_.write_formula(page_, row_, column, formula, to_text(cell), book_.format(style));
    }
    return 1;
  }

  /// What may be typed, and what is marked.
  void add_checks(const Block& block) {
    const auto last = static_cast<lxw_row_t>(row_ + block.rows.size() - 1);
    for (std::size_t column = 0; column < block.rules.size(); ++column) {
      const ColumnRule& rule = block.rules[column];
      for (const auto& [condition, mark] : rule.marks) {
        std::string formula = addresses_.resolved(condition, sheet_, block, 0);
        lxw_conditional_format when{
            .type = LXW_CONDITIONAL_TYPE_FORMULA, .value_string = formula.data(), .format = book_.format(mark)};
        book_.check(worksheet_conditional_format_range(page_, row_, col(column), last, col(column), &when));
      }
      if (rule.choices.empty() && !rule.most) continue;
      std::vector<std::string> choices = rule.choices;
      std::vector<char*> list(choices.size() + 1);
      std::ranges::transform(choices, list.begin(), [](std::string& choice) { return choice.data(); });
      std::string message =
          rule.most == 1 ? "Type a share from 0% to 100%." : "Type a number of 0 or more, or leave the cell empty.";
      lxw_data_validation allowed{.validate = LXW_VALIDATION_TYPE_LIST, .value_list = list.data()};
      if (rule.most)
        allowed = {.validate = LXW_VALIDATION_TYPE_DECIMAL,
                   .criteria = LXW_VALIDATION_CRITERIA_BETWEEN,
                   .maximum_number = *rule.most,
                   .error_message = message.data()};
      book_.check(worksheet_data_validation_range(page_, row_, col(column), last, col(column), &allowed));
    }
  }

  void set_up_list(const Block& block) {
    const auto header = static_cast<lxw_row_t>(addresses_.first_row(block) - 1);
    const std::size_t frozen = sheet_.frozen_through.empty() ? 0 : block.column(sheet_.frozen_through) + 1;
    // The hidden columns are sorted with the rest.
    book_.check(worksheet_autofilter(page_, header, 0, std::max(row_ - 1, header + 1), col(widths_.size() - 1)));
    worksheet_freeze_panes(page_, header + 1, col(frozen));
    book_.check(worksheet_repeat_rows(page_, header, header));
    worksheet_set_landscape(page_);
    worksheet_fit_to_pages(page_, 1, 0);
    if (!sheet_.printed_through.empty())
      book_.check(worksheet_print_area(page_, 0, 0, row_ - 1, col(block.column(sheet_.printed_through))));
  }

  /// One below the other, sharing the height of the tables.
  void add_charts(double top) {
    constexpr double least_points = 170;
    constexpr double most_points = 240;
    constexpr double library_width = 480;
    constexpr double library_height = 288;
    if (sheet_.charts.empty()) return;
    const double each =
        std::clamp((height_ - top) / static_cast<double>(sheet_.charts.size()), least_points, most_points);
    double offset = line_points;
    for (const Chart& chart : sheet_.charts) {
      lxw_chart_options options{.x_offset = 16,
                                .y_offset = static_cast<std::int32_t>(offset / points_per_pixel),
                                .x_scale = (chart_points - 15) / points_per_pixel / library_width,
                                .y_scale = (each - 8) / points_per_pixel / library_height};
      book_.check(worksheet_insert_chart_opt(page_, 2, col(shown_), make_chart(chart), &options));
      offset += each;
    }
    height_ = std::max(height_, top + offset);
  }

  lxw_chart* make_chart(const Chart& spec) {
    const Block& block = *addresses_.find(spec.block).second;
    const char* sheet = addresses_.find(spec.block).first->name.c_str();
    const auto first = static_cast<lxw_row_t>(addresses_.first_row(block));
    const auto last = static_cast<lxw_row_t>(first + block.total_row.value_or(block.rows.size()) - 1);
    lxw_chart* chart = workbook_add_chart(book_.get(), LXW_CHART_BAR);
    lxw_chart_series* series = chart_add_series(chart, nullptr, nullptr);
    chart_series_set_categories(series, sheet, first, col(block.column(spec.labels)), last,
                                col(block.column(spec.labels)));
    chart_series_set_values(series, sheet, first, col(block.column(spec.values)), last, col(block.column(spec.values)));
    store_values(*series->values, block, block.column(spec.values));
    lxw_chart_fill fill{.color = navy};
    lxw_chart_font title{.size = 11, .bold = LXW_TRUE, .color = navy};
    lxw_chart_font small{.size = 9, .color = text_gray};
    lxw_chart_line border{.color = rule_gray};
    chart_series_set_fill(series, &fill);
    chart_set_series_gap(chart, 50);
    chart_title_set_name(chart, spec.title.c_str());
    chart_title_set_name_font(chart, &title);
    chart_legend_set_position(chart, LXW_CHART_LEGEND_NONE);
    chart_chartarea_set_line(chart, &border);
    // In a bar chart, the library's y axis is the one with the labels.
    chart_axis_set_reverse(chart->y_axis);
    chart_axis_set_num_font(chart->y_axis, &small);
    chart_axis_set_min(chart->x_axis, 0);
    chart_axis_set_crossing_max(chart->y_axis);
    chart_axis_set_num_font(chart->x_axis, &small);
    chart_axis_set_num_format(chart->x_axis, label_format(block, block.column(spec.values)).c_str());
    chart_axis_major_gridlines_set_line(chart->x_axis, &border);
    return chart;
  }

  /// A chart has a copy of its values for viewers that do not calculate. libxlsxwriter would put 0 there for a formula.
  static void store_values(lxw_series_range& range, const Block& block, std::size_t column) {
    range.ignore_cache = LXW_TRUE;
    for (std::size_t row = 0; row < block.total_row.value_or(block.rows.size()); ++row) {
      // The library frees it.
      auto* point = static_cast<lxw_series_data_point*>(std::calloc(1, sizeof(lxw_series_data_point)));
      if (point == nullptr) throw std::bad_alloc();
      const Cell& cell = block.rows[row][column];
      point->no_data = static_cast<std::uint8_t>(!is_number(cell));
      point->number = is_number(cell) ? number_of(cell) : 0;
      STAILQ_INSERT_TAIL(range.data_cache, point, list_pointers);
      ++range.num_data_points;
    }
  }

  /// Money in a unit that keeps the labels of an axis short.
  static std::string label_format(const Block& block, std::size_t column) {
    Amount most;
    for (const std::vector<Cell>& row : block.rows) {
      if (const auto* amount = std::get_if<Amount>(&row[column]); amount != nullptr && amount->money >= most.money)
        most = *amount;
    }
    const bool is_small = std::ranges::all_of(block.rows, [&](const std::vector<Cell>& row) {
      return !is_number(row[column]) || number_of(row[column]) < 10;
    });
    if (most.money == Money{}) return is_small ? "0.0" : "#,##0";
    const char* unit = most.money >= dollars(500'000'000)  ? R"(.0,,,"B")"
                       : most.money >= dollars(10'000'000) ? R"(,,"M")"
                       : most.money >= dollars(1'000'000)  ? R"(.0,,"M")"
                       : most.money >= dollars(10'000)     ? R"(,"k")"
                                                           : "";
    return money_format(most.currency, false) + unit;
  }

  XlsxBook& book_;
  const Sheet& sheet_;
  const Addresses& addresses_;
  lxw_worksheet* page_;
  std::vector<double> widths_;
  std::size_t shown_;  ///< columns; the hidden ones come last
  lxw_row_t row_ = 0;
  double height_ = 0;
};

}  // namespace

void write_workbook(const Staging& staging, const std::string& name, const std::string& title,
                    const std::vector<Sheet>& sheets) {
  XlsxBook book(staging, name, title);
  const Addresses addresses(sheets);
  for (const Sheet& sheet : sheets) SheetWriter(book, sheet, addresses).write();
  book.close();
}

void add_workbook(FileSet& files, const std::filesystem::path& path, const std::vector<Sheet>& sheets) {
  files.add(path, [&](const Staging& staging, const std::string& name) {
    write_workbook(staging, name, sheets.front().title, sheets);
  });
}

}  // namespace fabricbom::core
