#include "report/workbook/cable_schedule.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include "design/tables/cables_table.hpp"
#include "formats/xlsx/sheet_layout.hpp"
#include "formats/xlsx/xlsx_book.hpp"

namespace fabricbom::core {
namespace {

/// Excel wants at most 31 characters, none of a few, no apostrophe at an end, and no two names alike in any case.
std::string tab_name(std::string_view hall, std::set<std::string>& taken) {
  constexpr std::size_t longest = 22;
  std::string stem;
  for (const char c : printable(hall)) {
    // A character of several bytes stays whole.
    if (stem.size() >= longest && (static_cast<unsigned char>(c) & 0xC0) != 0x80) break;
    stem += std::string_view("[]:*?/\\'").find(c) == std::string_view::npos ? c : '_';
  }
  // Letter case is folded only for ASCII here, so any other name is always numbered.
  const bool plain = std::ranges::all_of(stem, [](unsigned char c) { return c < 0x80; });
  std::string name = plain ? stem : fmt::format("{} ({})", stem, taken.size() - 1);
  for (int number = 2; !taken.insert(lowercase(name)).second; ++number) name = fmt::format("{} ({})", stem, number);
  return name;
}

class ScheduleWriter {
 public:
  ScheduleWriter(const Plan& plan, XlsxBook& book, Count sheet_rows)
      : plan_(plan), book_(book), cables_per_sheet_(sheet_rows - 1), table_(cables_table(plan).table()) {
    const auto add = [this](const char* key, std::string title, double width) {
      const auto found = std::ranges::find(table_.columns, key, &Column::key);
      if (found != table_.columns.end())
        fields_.push_back({static_cast<std::size_t>(found - table_.columns.begin()), std::move(title), width});
    };
    add("cable", "Cable", 11);
    add("phase", "Phase", 8);
    add("network", "Network", 13);
    add("part", "Part", 26);
    add("length_m", "Length (m)", 12);
    add("bundle", "Bundle", 9);
    add("a_rack", "From rack", 12);
    add("a_u", "From U", 9);
    add("a_device", "From device", 29);
    add("a_cage", "From port", 15);
    add("b_hall", "To hall", 16);
    add("b_rack", "To rack", 14);
    add("b_u", "To U", 9);
    add("b_device", "To device", 42);
    add("b_cage", "To port", 15);
  }

  void write(const Progress& progress) {
    constexpr std::string_view task = "Writing cables.xlsx";
    const Count all = count_of(plan_.cabling.cables);
    if (progress) progress(task, 0, 1);
    table_.for_each([this](Row row) { ++halls_[hall_of(row)].cables; });
    write_contents();
    lxw_format* const text = book_.format({Look::plain, false, "@"});
    lxw_format* const number = book_.format({Look::plain});
    Count done = 0;
    table_.for_each([&](Row row) {
      Hall& hall = halls_[hall_of(row)];
      lxw_worksheet* sheet = hall.sheets[hall.written / cables_per_sheet_];
      const auto line = static_cast<lxw_row_t>(hall.written++ % cables_per_sheet_ + 1);
      for (std::size_t column = 0; column < fields_.size(); ++column) {
        const Field& field = fields_[column];
        if (is_number(row[field.source])) {
          book_.write_number(sheet, line, column, number_of(row[field.source]), number);
        } else if (const std::string words =
                       field.title.ends_with("port") ? port_text(row, field.source) : to_text(row[field.source]);
                   !words.empty()) {
          book_.write_text(sheet, line, column, words, text);
        }
      }
      if (progress && ++done % 8'192 == 0) progress(task, done, 2 * all);
    });
    // The other half of the time goes into one call of libxlsxwriter, which tells nothing of its progress.
    if (progress) progress("Compressing cables.xlsx", 1, 2);
    book_.close();
    if (progress) progress("", all, all);
  }

 private:
  struct Field {
    std::size_t source = 0;
    std::string title;
    double width = 0;
  };
  struct Hall {
    Count cables = 0;
    Count written = 0;
    std::vector<lxw_worksheet*> sheets;
  };

  /// Each leg's cage with its connector, which is in the next column: "17/2; 18/1".
  static std::string port_text(Row row, std::size_t cage) {
    std::vector<std::string> legs = split(to_text(row[cage]), ';');
    const std::vector<std::string> connectors = split(to_text(row[cage + 1]), ';');
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      const std::string connector(trimmed(connectors[std::min(leg, connectors.size() - 1)]));
      if (!connector.empty() && trimmed(legs[leg]) != "free") legs[leg] += "/" + connector;
    }
    return joined(legs, ";");
  }

  /// That of its lower end, or of its first leg there, or else of its upper end.
  [[nodiscard]] std::string hall_of(Row row) const {
    for (const std::string_view key : {"a_hall", "b_hall"}) {
      std::string text = to_text(row[std::ranges::find(table_.columns, key, &Column::key) - table_.columns.begin()]);
      if (halls_.contains(text) || std::ranges::count(rooms_, text) > 0) return text;
      for (const std::string& room : rooms_) {
        if (text.starts_with(room + "; ")) return room;
      }
    }
    return plan_.site.halls.front().name;
  }

  void write_contents() {
    lxw_worksheet* contents = book_.add_sheet("Contents");
    book_.check(worksheet_set_column(contents, 0, 2, 34, nullptr));
    book_.write_text(contents, 0, 0, plan_.scenario.name + ": cable schedule", book_.format({Look::title}));
    book_.write_text(contents, 1, 0,
                     "A cable is on the sheet of the hall where it starts: at the host, or at the lower switch.",
                     book_.format({Look::plain}));
    book_.write_text(
        contents, 2, 0,
        "Port 17/2 is connector 2 of the transceiver in cage 17. The legs of a breakout have ; between them.",
        book_.format({Look::plain}));
    std::size_t column = 0;
    for (const char* title : {"Sheet", "Hall", "Cables"}) {
      book_.write_text(contents, 4, column, title, book_.format({Look::header, column == 2}));
      ++column;
    }
    std::set<std::string> taken{"contents", "history"};
    lxw_row_t row = 5;
    for (const std::string& room : rooms_) {
      Hall& hall = halls_[room];
      for (Count first = 0; first < hall.cables; first += cables_per_sheet_, ++row) {
        const std::string name = tab_name(room, taken);
        const Count cables = std::min(cables_per_sheet_, hall.cables - first);
        hall.sheets.push_back(start_sheet(name, cables));
        book_.write_text(contents, row, 0, name, book_.format(Style{}));
        book_.write_text(contents, row, 1, room, book_.format(Style{}));
        book_.write_number(contents, row, 2, static_cast<double>(cables), book_.format({Look::body, true, "#,##0"}));
      }
    }
    worksheet_fit_to_pages(contents, 1, 0);
  }

  lxw_worksheet* start_sheet(const std::string& name, Count cables) {
    lxw_worksheet* sheet = book_.add_sheet(name);
    for (std::size_t column = 0; column < fields_.size(); ++column) {
      book_.check(worksheet_set_column(sheet, static_cast<lxw_col_t>(column), static_cast<lxw_col_t>(column),
                                       fields_[column].width, nullptr));
      book_.write_text(sheet, 0, column, fields_[column].title, book_.format({Look::header}));
    }
    book_.check(worksheet_set_row(sheet, 0, 31, nullptr));
    book_.check(
        worksheet_autofilter(sheet, 0, 0, static_cast<lxw_row_t>(cables), static_cast<lxw_col_t>(fields_.size() - 1)));
    book_.check(worksheet_repeat_rows(sheet, 0, 0));
    worksheet_gridlines(sheet, LXW_SHOW_SCREEN_GRIDLINES);
    worksheet_freeze_panes(sheet, 1, 1);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
    return sheet;
  }

  const Plan& plan_;
  std::vector<std::string> rooms_ = plan_.site.room_names();
  XlsxBook& book_;
  Count cables_per_sheet_;
  Table table_;
  std::vector<Field> fields_;
  std::map<std::string, Hall> halls_;
};

}  // namespace

void write_cable_schedule(const Plan& plan, const Staging& staging, const std::string& name, const Progress& progress,
                          Count sheet_rows) {
  XlsxBook book(staging, name, plan.scenario.name, true);
  ScheduleWriter(plan, book, sheet_rows).write(progress);
}

}  // namespace fabricbom::core
