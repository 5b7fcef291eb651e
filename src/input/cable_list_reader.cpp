#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "input/as_built_reader.hpp"
#include "input/csv_rows.hpp"
#include "input/values.hpp"
#include "input/xlsx_reader.hpp"
#include "model/infiniband.hpp"

namespace fabricbom::core {
namespace {

using ColumnAt = std::optional<std::size_t>;
using ColumnWords = std::initializer_list<std::string_view>;

/// The first of `things` that heads a column, with one of `sides` before or after it.
ColumnAt column_in(const std::vector<std::string>& headings, ColumnWords sides, ColumnWords things,
                   ColumnAt taken = {}) {
  for (const std::string_view thing : things) {
    for (const std::string_view side : sides) {
      for (std::size_t column = 0; column < headings.size(); ++column) {
        if (column != taken && (headings[column] == std::string(side).append(thing) ||
                                headings[column] == std::string(thing).append(side)))
          return column;
      }
    }
  }
  return std::nullopt;
}

struct SideColumns {
  ColumnAt device;
  ColumnAt interface;
  ColumnAt cage;
  ColumnAt port;

  [[nodiscard]] bool is_whole() const { return device && (interface || port); }
};

struct ListColumns {
  SideColumns a;
  SideColumns b;
  ColumnAt speed;
  ColumnAt state;
};

std::optional<ListColumns> list_columns(const GridRow& row) {
  std::vector<std::string> headings;
  headings.reserve(row.cells.size());
  for (const GridCell& cell : row.cells) headings.push_back(letters_of(cell.text));
  const auto end = [&](ColumnWords sides, const SideColumns& other) {
    SideColumns own{
        column_in(headings, sides,
                  {"device", "devicename", "node", "nodename", "host", "hostname", "switch", "system", "name"},
                  other.device),
        column_in(headings, sides, {"interface", "interfacename", "portname"}, other.interface),
        column_in(headings, sides, {"cage"}, other.cage), column_in(headings, sides, {"port", "hcaport"}, other.port)};
    // In NetBox's list, a side's "name" is its interface's.
    if (own.device && !own.interface && !own.port) own.interface = column_in(headings, sides, {"name"}, own.device);
    return own;
  };
  ListColumns columns{end({"a", "sidea", "aside", "aend", "from", "source", "src", "local", "1", ""}, {})};
  columns.b = end({"b", "z", "sideb", "bside", "zside", "bend", "zend", "to", "destination", "dest", "dst", "target",
                   "remote", "peer", "neighbor", "2", ""},
                  columns.a);
  const ColumnWords of{"", "link", "port", "oper", "a", "b", "z"};
  columns.speed = column_in(headings, of, {"speedgbps", "speedgbs", "speed", "rate", "bandwidth", "gbps"});
  columns.state = column_in(headings, of, {"status", "state"});
  return columns.a.is_whole() && columns.b.is_whole() ? std::optional(columns) : std::nullopt;
}

class CableListReader {
 public:
  using Locate = std::function<Place(const GridRow&, std::size_t column)>;
  CableListReader(AsBuilt& built, Locate locate) : built_(built), locate_(std::move(locate)) {}

  void add(const GridRow& row) {
    if (!columns_) {
      columns_ = list_columns(row);
      header_ = row;
      return;
    }
    const auto is_blank = [&](const SideColumns& end) {
      return text(row, end.device).empty() && text(row, end.port).empty() && text(row, end.interface).empty();
    };
    // A note or a total stands alone in its row. The header may come again on each page.
    if ((is_blank(columns_->a) && is_blank(columns_->b)) ||
        std::ranges::equal(row.cells, header_.cells, {}, &GridCell::text, &GridCell::text))
      return;
    constexpr std::array<std::string_view, 10> down{"down",         "linkdown",       "notconnect", "notconnected",
                                                    "disconnected", "disabled",       "missing",    "failed",
                                                    "polling",      "decommissioning"};
    const bool is_down = std::ranges::count(down, letters_of(text(row, columns_->state))) > 0;
    built_.links.push_back({end_of(row, columns_->a), end_of(row, columns_->b),
                            is_down ? Speed{} : speed_of(row, columns_->speed), DumpFormat::cable_list, is_down});
    ++rows_;
  }

  /// Whether it was a cable list.
  [[nodiscard]] bool finish() const {
    if (!columns_) return false;
    if (rows_ == 0) reject(locate_(header_, 0), "empty-dump", "no cable follows this header", "give the whole list");
    built_.formats.push_back(DumpFormat::cable_list);
    return true;
  }

 private:
  static std::string_view text(const GridRow& row, ColumnAt column) {
    return column ? std::string_view(row.at(*column).text) : "";
  }

  SeenEnd end_of(const GridRow& row, const SideColumns& end) {
    for (const ColumnAt column : {end.port, end.interface}) {
      if (column && row.at(*column).kind == GridCell::Kind::date)
        reject(locate_(row, *column), "bad-dump", "the spreadsheet has made a date of this port",
               "format the column as text, and enter the ports again");
    }
    const auto whole = [&](ColumnAt column) {
      const std::string_view own = text(row, column);
      return own.ends_with(".0") ? own.substr(0, own.size() - 2) : own;
    };
    const std::string_view port = whole(end.port);
    const std::string_view cage = whole(end.cage);
    const std::string_view name = text(row, end.interface).empty() && !end.cage ? port : whole(end.interface);
    Words& words = built_.words;
    const SeenEnd seen{words.add(text(row, end.device)), words.add(name),
                       cage.empty() || port.empty() ? WordId{} : words.add(std::string(cage).append("/").append(port))};
    if (!seen.device.valid() || (!seen.port.valid() && !seen.cage_port.valid()))
      reject(
          locate_(row, !seen.device.valid() ? end.device.value()
                       : end.port           ? *end.port
                                            : end.interface.value()),
          "bad-dump",
          fmt::format("this row lacks a {}, so it is cut off or unfinished", seen.device.valid() ? "port" : "device"),
          "fill in both ends, or remove the row");
    return seen;
  }

  Speed speed_of(const GridRow& row, ColumnAt column) {
    if (is_one_of(letters_of(text(row, column)), {"na", "unknown", "auto"}) || text(row, column).empty() ||
        text(row, column) == "-")
      return {};
    const std::string& words = row.at(column.value()).text;
    if (const auto known = speeds_.find(words); known != speeds_.end()) return known->second;
    // "NDR" is a whole port, and "NDR200" half of one.
    const std::string_view rate = std::string_view(words).substr(std::min<std::size_t>(3, words.size()));
    if (const std::optional<InfinibandGeneration> generation = generation_named(words.substr(0, 3))) {
      if (rate.empty()) return generation->lane * usual_infiniband_lanes;
      if (scan_whole(rate) == generation->lane * 2 / gbps(1)) return generation->lane * 2;
    }
    return speeds_[words] =
               read_speed({.kind = Node::Kind::scalar, .text = words, .place = locate_(row, *column), .key = "speed"});
  }

  AsBuilt& built_;
  Locate locate_;
  std::optional<ListColumns> columns_;
  GridRow header_;
  Count rows_ = 0;
  std::map<std::string, Speed> speeds_;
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

}  // namespace

// In pieces, as the cells of a whole site would take ten times the file's size.
bool read_csv_cables(const SharedSource& source, AsBuilt& built) {
  constexpr Count lines_searched = 200;
  const auto* const delimiter = std::ranges::find_if(csv_delimiters, [&](char own) {
    return std::ranges::any_of(csv_rows(first_rows(source->text), own, lines_searched),
                               [](const GridRow& row) { return list_columns(row).has_value(); });
  });
  if (delimiter == csv_delimiters.end()) return false;
  int lines_before = 0;
  CableListReader reader(built, [&](const GridRow& row, std::size_t column) {
    return Place{source, lines_before + row.number, row.at(column).offset + 1};
  });
  for (std::string_view rest = source->text; !rest.empty();) {
    const std::string_view rows = first_rows(rest);
    for (const GridRow& row : csv_rows(rows, *delimiter, count_of(rows))) reader.add(row);
    rest.remove_prefix(rows.size());
    if (!rest.empty()) lines_before += static_cast<int>(std::ranges::count(rows, '\n'));
  }
  return reader.finish();
}

bool read_xlsx_cables(std::string_view bytes, const Place& place, AsBuilt& built) {
  bool found = false;
  for (const Grid& sheet : read_xlsx(bytes, place)) {
    if (sheet.hidden) continue;
    CableListReader reader(built, [&](const GridRow& row, std::size_t column) {
      return cell_place(place.source->name, sheet, row.number, column);
    });
    for (const GridRow& row : sheet.rows) reader.add(row);
    found = reader.finish() || found;
  }
  return found;
}

}  // namespace fabricbom::core
