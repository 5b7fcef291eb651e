#include "handover/verify/list_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>

namespace fabricbom::core {
namespace {

/// A workbook stores 17 as "17.0".
std::string_view without_point(std::string_view text) {
  return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

EndCells::DeviceCell split_after_name(std::string_view cell) {
  // UFM's lists have a switch's whole description: "MF0;leaf1:MQM9700/U1".
  const bool is_description = cell.starts_with("MF0;");
  if (is_description) cell.remove_prefix(cell.find(';') + 1);
  const auto is_in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.'; };
  const std::string_view name(cell.begin(), std::ranges::find_if_not(cell, is_in_name));
  std::string_view rest = is_description ? "" : cell.substr(name.size());
  constexpr std::string_view marks = " :/|,=-[]()";
  rest.remove_prefix(std::min(rest.find_first_not_of(marks), rest.size()));
  return {DeviceId{}, name, rest.substr(0, rest.find_last_not_of(marks) + 1)};
}

class ColumnFinder {
 public:
  ColumnFinder(std::span<const GridRow> rows, const EndCells& cells, const LocateCell& locate)
      : rows_(rows), cells_(cells), locate_(locate) {
    constexpr std::size_t most_columns = 256;
    for (const GridRow& row : rows) width_ = std::clamp(row.cells.size(), width_, most_columns);
  }

  std::optional<ListColumns> find() {
    find_header();
    if (!find_devices() || !find_ports()) return std::nullopt;
    if (third_end_) reject_third_end(*third_end_);
    return list_;
  }

 private:
  /// How well a column reads as the ports of one side.
  struct PortFit {
    PortColumn column;
    std::vector<FoundEnd> ends;  ///< for each row
    Count filled = 0;
    Count known = 0;    ///< rows where the side's device has a link at that port
    Count reaches = 0;  ///< rows where that link leads to the other side's device
    bool is_numeric = false;
  };

  [[nodiscard]] Count devices_in(const GridRow& row) const {
    Count devices = 0;
    for (std::size_t column = 0; column < width_; ++column)
      devices += cells_.device_in(row.at(column).text).device.valid() ? 1 : 0;
    return devices;
  }

  /// The row above the first link that is most like a header. The row before it may head groups of columns.
  void find_header() {
    std::optional<std::size_t> header;
    std::pair<Count, Count> best{0, 1};
    for (std::size_t index = 0; index < rows_.size() && devices_in(rows_[index]) < 2; ++index) {
      std::pair<Count, Count> likeness;
      for (std::size_t column = 0; column < width_; ++column) {
        const std::string& text = rows_[index].at(column).text;
        if (says_nothing(text)) continue;
        const ListHeading heading(text);
        likeness.first += heading.device || heading.port ? 1 : 0;
        likeness.second += std::ranges::none_of(text, is_digit) ? 1 : 0;
      }
      if (likeness.first < 2) likeness.first = 0;
      if (likeness <= best || devices_in(rows_[index]) > 0) continue;
      best = likeness;
      header = index;
    }
    list_.headings.resize(width_);
    if (!header) return;
    const GridRow& own = rows_[*header];
    const GridRow& above = rows_[*header > 0 ? *header - 1 : 0];
    const bool has_groups = above.number + 1 == own.number &&
                            std::ranges::count(above.cells, "", &GridCell::text) + 1 < count_of(above.cells);
    for (std::size_t column = 0; column < width_; ++column) {
      ListHeading heading(own.at(column).text);
      if (has_groups) {
        const ListHeading group(above.at(column).text);
        if (heading.text.empty()) heading = group;
        heading.status = heading.status || group.status;
        heading.actual = heading.actual || group.actual;
      }
      list_.headings[column] = heading;
    }
    list_.first_row = *header + 1;
    rows_ = rows_.subspan(list_.first_row);
  }

  /// Whether two columns name the same device in most of the rows where both name one.
  [[nodiscard]] bool agree(std::size_t one, std::size_t other) const {
    Count balance = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (devices_[one][row].valid() && devices_[other][row].valid())
        balance += devices_[one][row] == devices_[other][row] ? 1 : -1;
    }
    return balance > 0;
  }

  /// Starts a side with the column, or adds it to the side that it repeats.
  void add_device_column(std::size_t column) {
    for (SideColumns& side : list_.sides) {
      if (side.devices.empty() || agree(side.devices[0], column)) return side.devices.push_back(column);
    }
    const std::size_t second = list_.sides[1].devices[0];
    if (list_.headings[column].actual || list_.headings[second].planned)
      return list_.sides[1].devices.push_back(column);
    third_end_ = column;
  }

  [[noreturn]] void reject_third_end(std::size_t column) const {
    const auto row = std::ranges::find_if(devices_[column], &DeviceId::valid) - devices_[column].begin();
    reject(locate_(rows_[row], column), "bad-dump",
           fmt::format("columns {}, {} and {} name three different devices, and a link has two ends",
                       column_letters(list_.sides[0].devices[0]), column_letters(list_.sides[1].devices[0]),
                       column_letters(column)),
           "keep the two that say what was built, with one link in each row");
  }

  bool find_devices() {
    std::vector<Count> filled(width_);
    std::vector<Count> named(width_);
    std::vector<Count> alone(width_);  // with no port after the name
    devices_.resize(width_);
    for (std::size_t column = 0; column < width_; ++column) {
      for (const GridRow& row : rows_) {
        const EndCells::DeviceCell cell = cells_.device_in(row.at(column).text);
        devices_[column].push_back(cell.device);
        filled[column] += says_nothing(row.at(column).text) ? 0 : 1;
        named[column] += cell.device.valid() ? 1 : 0;
        alone[column] += cell.device.valid() && cell.rest.empty() ? 1 : 0;
      }
    }
    const auto holds_names = [&](std::size_t column) { return alone[column] * 2 > filled[column]; };
    for (std::size_t column = 0; column < width_; ++column) {
      if (holds_names(column)) add_device_column(column);
    }
    // A side that is still unknown is in a column that has its ports too, or has few names or none that the plan knows.
    for (SideColumns& side : list_.sides) {
      const std::vector<std::size_t>& first = list_.sides[0].devices;
      std::optional<std::size_t> best;
      const auto merit = [&](std::size_t column) { return std::pair(named[column], list_.headings[column].device); };
      for (std::size_t column = 0; column < width_ && side.devices.empty(); ++column) {
        if (!first.empty() && (column == first[0] || agree(first[0], column))) continue;
        if ((named[column] > 0 || list_.headings[column].device) && (!best || merit(column) > merit(*best)))
          best = column;
      }
      if (best) side.devices.push_back(*best);
      if (side.devices.empty()) return false;
    }
    if (list_.sides[0].devices[0] > list_.sides[1].devices[0]) std::swap(list_.sides[0], list_.sides[1]);
    return true;
  }

  [[nodiscard]] PortFit fit_of(std::size_t side, std::size_t column) const {
    PortFit fit{{column}};
    Count numbers = 0;
    for (const GridRow& row : rows_) {
      const std::string_view text = without_point(row.at(column).text);
      fit.filled += says_nothing(text) ? 0 : 1;
      numbers += !text.empty() && std::ranges::all_of(text, is_digit) ? 1 : 0;
    }
    fit.is_numeric = numbers * 2 > fit.filled;
    if (fit.is_numeric && column > 0 && list_.headings[column - 1].cage) fit.column.cage = column - 1;
    const std::size_t own = list_.sides.at(side).devices[0];
    const std::size_t other = list_.sides.at(1 - side).devices[0];
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const FoundEnd& found =
          fit.ends.emplace_back(cells_.names().find(cells_.end_in(rows_[row], rows_[row].at(own).text, fit.column)));
      if (!found.end.valid() || found.device != devices_[own][row]) continue;
      ++fit.known;
      fit.reaches += cells_.names().device_at(other_end(found.end)) == devices_[other][row] ? 1 : 0;
    }
    return fit;
  }

  /// The columns that hold ports of this side's devices, and last one that stands for none.
  [[nodiscard]] std::vector<PortFit> port_fits(std::size_t side) const {
    const bool has_port_heading =
        std::ranges::any_of(list_.headings, [](const ListHeading& own) { return own.port || own.cage; });
    std::vector<PortFit> fits;
    for (std::size_t column = 0; column < width_; ++column) {
      const ListHeading& heading = list_.headings[column];
      if (heading.cage && !heading.port) continue;
      PortFit fit = fit_of(side, column);
      // Rack units and row numbers would pass for InfiniBand's port numbers.
      const bool is_other_number = fit.is_numeric && !heading.port && (has_port_heading || heading.hardware);
      if (fit.known > 0 && !is_other_number) fits.push_back(std::move(fit));
    }
    fits.push_back({{width_}, std::vector<FoundEnd>(rows_.size())});
    return fits;
  }

  [[nodiscard]] Count offset(std::size_t side, std::size_t column) const {
    return static_cast<Count>(column) - static_cast<Count>(list_.sides.at(side).devices[0]);
  }

  [[nodiscard]] bool is_free(std::size_t column) const {
    return column < width_ && std::ranges::none_of(list_.sides, [&](const SideColumns& side) {
             return std::ranges::count(side.devices, column) > 0 ||
                    std::ranges::count(side.ports, column, &PortColumn::port) > 0;
           });
  }

  /// For ports that the plan knows by other names: in the device's own cell, or placed as the other side's are, or
  /// under a port's heading.
  bool guess_port_column(std::size_t side) {
    const std::size_t device = list_.sides.at(side).devices[0];
    const std::vector<PortColumn>& others = list_.sides.at(1 - side).ports;
    const std::size_t alike = others.empty() ? width_ : device + offset(1 - side, others[0].port);
    std::vector<std::size_t> choices;
    if (is_free(alike) && list_.headings[alike].port) choices.push_back(alike);
    for (std::size_t column = 0; column < width_; ++column) {
      if (is_free(column) && list_.headings[column].port) choices.push_back(column);
    }
    const auto has_rest = [&](const GridRow& row) { return !cells_.device_in(row.at(device).text).rest.empty(); };
    if (std::ranges::count_if(rows_, has_rest) * 2 > count_of(rows_)) choices.push_back(device);
    if (is_free(alike) && fit_of(side, alike).filled * 2 > count_of(rows_)) choices.push_back(alike);
    if (choices.empty()) return false;
    list_.sides.at(side).ports.push_back(fit_of(side, choices[0]).column);
    return true;
  }

  bool find_ports() {
    const std::array fits{port_fits(0), port_fits(1)};
    std::array<const PortFit*, 2> best{&fits[0].back(), &fits[1].back()};
    std::array<Count, 4> best_merit{};
    for (const PortFit& a : fits[0]) {
      for (const PortFit& b : fits[1]) {
        std::array<Count, 4> merit{0, a.reaches + b.reaches, a.known + b.known,
                                   -std::abs(offset(0, a.column.port) - offset(1, b.column.port))};
        for (std::size_t row = 0; row < rows_.size(); ++row)
          merit[0] += is_planned_link(a.ends[row], b.ends[row]) ? 1 : 0;
        if (a.column.port == b.column.port || merit <= best_merit) continue;
        best_merit = merit;
        best = {&a, &b};
      }
    }
    std::set<std::size_t> taken{best[0]->column.port, best[1]->column.port};
    for (std::size_t side = 0; side < 2; ++side) {
      if (best.at(side)->known > 0) list_.sides.at(side).ports.push_back(best.at(side)->column);
    }
    // The pair that fits the plan best may be a copy of the plan, so every other column of ports is read too.
    std::vector<std::pair<std::size_t, const PortFit*>> further;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const PortFit& fit : fits.at(side)) {
        const bool is_actual = fit.known > 0 && list_.headings[fit.column.port].actual;
        if (is_actual || (fit.is_numeric ? fit.reaches : fit.known) * 2 > fit.filled) further.emplace_back(side, &fit);
      }
    }
    std::ranges::stable_sort(further, std::greater(), [&](const auto& entry) {
      return std::tuple(entry.second->reaches, entry.second->known,
                        -std::abs(offset(entry.first, entry.second->column.port)));
    });
    for (const auto& [side, fit] : further) {
      if (taken.insert(fit->column.port).second) list_.sides.at(side).ports.push_back(fit->column);
    }
    return (!list_.sides[0].ports.empty() || guess_port_column(0)) &&
           (!list_.sides[1].ports.empty() || guess_port_column(1));
  }

  std::span<const GridRow> rows_;  ///< once the header is found, those after it
  const EndCells& cells_;
  const LocateCell& locate_;
  std::size_t width_ = 0;
  std::vector<std::vector<DeviceId>> devices_;  ///< by column and row
  ListColumns list_;
  std::optional<std::size_t> third_end_;  ///< a column of devices that repeats neither side
};

}  // namespace

EndCells::DeviceCell EndCells::device_in(std::string_view cell) const {
  DeviceCell own = split_after_name(cell);
  own.device = names_.find({words_.add(own.name)}).device;
  return own;
}

SeenEnd EndCells::end_in(const GridRow& row, std::string_view device, const PortColumn& column) const {
  const std::string_view text = row.at(column.port).text;
  std::string_view port = says_nothing(text) ? "" : without_point(text);
  if (const DeviceCell own = split_after_name(port);
      !own.rest.empty() &&
      (text == device || device_in(port).device.valid() || same_name(own.name, split_after_name(device).name)))
    return {words_.add(own.name), words_.add(own.rest)};
  if (text == device) port = "";
  if (const std::string_view start = split_after_name(device).name;
      start != device && (device.starts_with("MF0;") || device_in(device).device.valid()))
    device = start;
  const WordId name = says_nothing(device) ? WordId{} : words_.add(device);
  const std::string_view cage = column.cage ? without_point(row.at(*column.cage).text) : "";
  if (cage.empty() || port.empty()) return {name, words_.add(port)};
  return {.device = name, .port = words_.add(fmt::format("{}/{}", cage, port)), .form = SeenEnd::PortForm::cage};
}

std::optional<ListColumns> find_list_columns(std::span<const GridRow> rows, const EndCells& cells,
                                             const LocateCell& locate) {
  if (!cells.names().has_plan()) return find_headed_columns(rows, locate);
  return ColumnFinder(rows, cells, locate).find();
}

}  // namespace fabricbom::core
