#include <fmt/core.h>

#include <algorithm>

#include "formats/csv/csv_rows.hpp"
#include "formats/xlsx/xlsx_reader.hpp"
#include "handover/verify/as_built_reader.hpp"
#include "handover/verify/list_columns.hpp"
#include "handover/verify/list_status.hpp"

namespace fabricbom::core {
namespace {

/// The columns are found from so many rows.
constexpr std::size_t sampled_rows = 500;

class CableListReader {
 public:
  /// `sample` is what the columns were found from.
  CableListReader(ListColumns list, std::span<const GridRow> sample, const EndCells& cells, const LocateCell& locate,
                  AsBuilt& built)
      : list_(std::move(list)),
        cells_(cells),
        locate_(locate),
        built_(built),
        status_(list_, sample.subspan(list_.first_row), built.words),
        first_row_(sample[0]),
        links_before_(built.links.size()) {
    while (network_column_ < list_.headings.size() && !same_name(list_.headings[network_column_].text, "network"))
      ++network_column_;
    const auto lateness = [&](std::size_t column) {
      return std::pair(!list_.headings[column].actual, list_.headings[column].planned);
    };
    for (std::size_t side = 0; side < 2; ++side) {
      SideColumns& own = list_.sides.at(side);
      std::ranges::stable_sort(own.devices, {}, lateness);
      std::ranges::stable_sort(own.ports, {}, [&](const PortColumn& column) { return lateness(column.port); });
      // Where cells are merged, a device is named once above its ports, and never in two rows in a row.
      is_merged_.at(side) = own.devices.size() == 1 && !list_.headings[own.devices[0]].actual &&
                            std::ranges::adjacent_find(sample, [&](const GridRow& row, const GridRow& next) {
                              const std::string& name = row.at(own.devices[0]).text;
                              return !name.empty() && name == next.at(own.devices[0]).text;
                            }) == sample.end();
    }
  }

  void add(const GridRow& row) {
    if (rows_++ < list_.first_row || is_header(row)) return;
    read_side(row, 0);
    read_side(row, 1);
    SeenLink link{.file = built_.next_file()};
    const std::array<Reading, 2> ends = ends_of_row();
    link.a = ends[0].seen;
    link.b = ends[1].seen;
    const auto cells = [](const SeenEnd& end) { return (end.device.valid() ? 1 : 0) + (end.port.valid() ? 1 : 0); };
    // A title, a note or a total.
    if (cells(link.a) + cells(link.b) <= 2 && !names_device(ends[0]) && !names_device(ends[1])) return take_note(row);
    status_.read(row, link);
    for (const NetworkKind network : all_networks) {
      if (network_column_ < list_.headings.size() && same_name(row.at(network_column_).text, name_of(network)))
        link.network = network;
    }
    if (!warning_.empty()) put_in_doubt(link);
    warning_is_used_ = true;
    // A list of all ports has those with nothing in them too.
    if (cells(link.a) == 0 || cells(link.b) == 0) link.state = LinkState::down;
    for (std::size_t side = 0; side < 2 && link.state != LinkState::down; ++side)
      check_whole(row, side, ends.at(side).seen);
    built_.links.push_back(link);
  }

  void finish() {
    // A footer speaks of the devices that it names, or else of all.
    const auto links = std::span(built_.links).subspan(links_before_);
    const std::vector<std::string> words = split(lowercase(warning_), ' ');
    const auto is_named = [&](const SeenLink& link) {
      return std::ranges::any_of(std::array{link.a.device, link.b.device}, [&](auto device) {
        return device.valid() && std::ranges::count(words, lowercase(built_.words[device])) > 0;
      });
    };
    if (!warning_.empty() && !warning_is_used_) {
      const bool names_some = std::ranges::any_of(links, is_named);
      for (SeenLink& link : links) {
        if (!names_some || is_named(link)) put_in_doubt(link);
      }
    }
    if (built_.links.size() == links_before_)
      reject(locate_(first_row_, 0), "empty-dump", "no cable follows this header", "give the whole list");
  }

 private:
  /// An end as one of its device columns and one of its port columns give it.
  struct Reading {
    SeenEnd seen;
    FoundEnd found;
    bool is_actual = false;
  };

  /// With no plan, a device is told from a word such as "Total" by a digit in its name.
  [[nodiscard]] bool names_device(const Reading& end) const {
    const std::string_view name = built_.words[end.seen.device];
    return cells_.names().has_plan() ? end.found.device.valid()
                                     : is_plain_name(name) && is_letter(name[0]) && std::ranges::any_of(name, is_digit);
  }

  /// A row such as "Not connected:" speaks for those below it, up to the next such row. "Failed: 0" says nothing.
  void take_note(const GridRow& row) {
    std::vector<std::string> texts;
    for (const GridCell& cell : row.cells) {
      if (!cell.text.empty()) texts.push_back(cell.text);
    }
    const std::string text = joined(texts, " ");
    const bool warns =
        status_word(text) == StatusWord::fault && !text.ends_with(" 0") && !lowercase(text).starts_with("legend");
    if (!warns && !warning_is_used_) return;
    warning_ = warns ? text : "";
    warning_is_used_ = false;
  }

  void put_in_doubt(SeenLink& link) {
    if (link.state != LinkState::connected) return;
    link.state = LinkState::doubtful;
    link.remark = built_.words.add(fmt::format("the list says '{}'", warning_));
  }

  /// The header may come again on each page.
  [[nodiscard]] bool is_header(const GridRow& row) const {
    return list_.first_row > 0 && std::ranges::all_of(list_.sides, [&](const SideColumns& side) {
             return row.at(side.devices[0]).text == list_.headings[side.devices[0]].text;
           });
  }

  void read_side(const GridRow& row, std::size_t side) {
    const SideColumns& columns = list_.sides.at(side);
    std::vector<Reading>& readings = readings_.at(side);
    readings.clear();
    for (const std::size_t device : columns.devices) {
      for (const PortColumn& port : columns.ports) {
        std::string_view name = row.at(device).text;
        if (is_merged_.at(side) && !name.empty()) device_above_.at(side) = name;
        if (is_merged_.at(side) && name.empty() && !row.at(port.port).text.empty()) name = device_above_.at(side);
        const SeenEnd seen = cells_.end_in(row, name, port);
        readings.push_back({seen, cells_.names().find(seen), list_.headings[port.port].actual});
      }
    }
    if (readings.size() == 1) return;
    const auto is_whole = [](const Reading& own) { return own.seen.device.valid() && own.seen.port.valid(); };
    if (std::ranges::any_of(readings, is_whole)) std::erase_if(readings, std::not_fn(is_whole));
    // Beside the port "dpu1p1", a column with "dpu1" names the adapter. "dpu9p1" would contradict it.
    const auto known = std::ranges::find_if(readings, [](const Reading& own) { return own.found.end.valid(); });
    if (known == readings.end()) return;
    const std::string_view port = built_.words[known->seen.port];
    std::erase_if(readings, [&](const Reading& own) {
      const std::string_view other = built_.words[own.seen.port];
      return own.found.device.valid() && !own.found.end.valid() && !own.is_actual && other.size() < port.size() &&
             port.starts_with(other) && !is_digit(port[other.size()]);
    });
  }

  /// A row is as planned only if all its columns say so.
  [[nodiscard]] std::array<Reading, 2> ends_of_row() const {
    for (const Reading& a : readings_[0]) {
      for (const Reading& b : readings_[1]) {
        if (!is_planned_link(a.found, b.found)) return {a, b};
      }
    }
    return {readings_[0][0], readings_[1][0]};
  }

  void check_whole(const GridRow& row, std::size_t side, const SeenEnd& end) const {
    const SideColumns& columns = list_.sides.at(side);
    const std::size_t port = columns.ports[0].port;
    if (row.at(port).kind == GridCell::Kind::date)
      reject(locate_(row, port), "bad-dump", "the spreadsheet has made a date of this port",
             "format the column as text, and enter the ports again");
    if (!end.device.valid() || !end.port.valid())
      reject(locate_(row, end.device.valid() ? port : columns.devices[0]), "bad-dump",
             fmt::format("this row lacks a {}, so it is cut off or unfinished", end.device.valid() ? "port" : "device"),
             "fill in both ends, or remove the row");
  }

  ListColumns list_;
  const EndCells& cells_;
  const LocateCell& locate_;
  AsBuilt& built_;
  ListStatus status_;
  GridRow first_row_;
  std::size_t links_before_;
  std::size_t network_column_ = 0;  ///< past the last if there is none
  std::size_t rows_ = 0;
  std::string warning_;           ///< the last note, if it tells of a fault
  bool warning_is_used_ = false;  ///< a link has followed it
  std::array<bool, 2> is_merged_{};
  std::array<std::string, 2> device_above_;
  std::array<std::vector<Reading>, 2> readings_;
};

/// Whole rows of about a block's size from the start of `text`.
std::string_view first_rows(std::string_view text) {
  constexpr std::size_t block = 262'144;
  std::size_t counted_to = 0;
  Count quotes = 0;
  for (std::size_t end = text.find('\n', block); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    quotes += std::ranges::count(text.substr(counted_to, end - counted_to), '"');
    counted_to = end;
    if (quotes % 2 == 0) return text.substr(0, end + 1);
  }
  return text;
}

/// The one that gives the most cells that name planned devices, or else the most cells.
char delimiter_of(std::string_view text, const EndCells& cells) {
  std::pair<Count, Count> most;
  char best = csv_delimiters[0];
  for (const char delimiter : csv_delimiters) {
    std::pair<Count, Count> found;
    for (const GridRow& row : csv_rows(text, delimiter, sampled_rows)) {
      found.first += std::ranges::count_if(
          row.cells, [&](const GridCell& cell) { return cells.device_in(cell.text).device.valid(); });
      found.second += count_of(row.cells);
    }
    if (found > most) best = delimiter;
    most = std::max(most, found);
  }
  return best;
}

}  // namespace

// In pieces, as the cells of a whole site would take ten times the file's size.
bool read_csv_cables(const SharedSource& source, const PlanNames& names, AsBuilt& built) {
  const EndCells cells(names, built.words);
  int lines_before = 0;
  const LocateCell locate = [&](const GridRow& row, std::size_t column) {
    return Place{source, lines_before + row.number, row.at(column).offset + 1};
  };
  const char delimiter = delimiter_of(first_rows(source->text), cells);
  const std::vector<GridRow> sample = csv_rows(first_rows(source->text), delimiter, sampled_rows);
  std::optional<ListColumns> list = find_list_columns(sample, cells, locate);
  if (!list) return false;
  CableListReader reader(std::move(*list), sample, cells, locate, built);
  for (std::string_view rest = source->text; !rest.empty();) {
    const std::string_view rows = first_rows(rest);
    for (const GridRow& row : csv_rows(rows, delimiter, count_of(rows))) reader.add(row);
    rest.remove_prefix(rows.size());
    if (!rest.empty()) lines_before += static_cast<int>(std::ranges::count(rows, '\n'));
  }
  reader.finish();
  built.formats.push_back(DumpFormat::cable_list);
  return true;
}

bool read_xlsx_cables(std::string_view bytes, const Place& place, const PlanNames& names, AsBuilt& built) {
  const EndCells cells(names, built.words);
  const std::vector<Grid> sheets = read_xlsx(bytes, place);
  const auto is_as_built = [](const Grid& sheet) { return !sheet.hidden && ListHeading(sheet.name).actual; };
  const bool has_as_built = std::ranges::any_of(sheets, is_as_built);
  bool found = false;
  for (const Grid& sheet : sheets) {
    // A sheet called "Design" would fill in what the one called "As built" lacks.
    if (sheet.hidden || (has_as_built && !is_as_built(sheet) && ListHeading(sheet.name).planned)) continue;
    const LocateCell locate = [&](const GridRow& row, std::size_t column) {
      return cell_place(place.source->name, sheet, row.number, column);
    };
    const auto sample = std::span(sheet.rows).first(std::min(sheet.rows.size(), sampled_rows));
    std::optional<ListColumns> list = find_list_columns(sample, cells, locate);
    if (!list) continue;
    CableListReader reader(std::move(*list), sample, cells, locate, built);
    for (const GridRow& row : sheet.rows) reader.add(row);
    reader.finish();
    found = true;
  }
  if (found) built.formats.push_back(DumpFormat::cable_list);
  return found;
}

}  // namespace fabricbom::core
