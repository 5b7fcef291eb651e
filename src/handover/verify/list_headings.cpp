// Finds the columns of a cable list by its headings alone, where there is no plan whose names would show them.
#include <fmt/core.h>

#include <algorithm>

#include "handover/verify/list_columns.hpp"

namespace fabricbom::core {
namespace {

using ColumnNumbers = std::vector<std::size_t>;

/// The columns with such a heading. One of what was planned gives way to one of what was found.
ColumnNumbers headed(const std::vector<ListHeading>& headings, bool ListHeading::*kind) {
  const bool has_actual =
      std::ranges::any_of(headings, [&](const ListHeading& own) { return own.*kind && own.actual; });
  ColumnNumbers columns;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const ListHeading& own = headings[column];
    if (own.*kind && !own.notes && !(has_actual && own.planned)) columns.push_back(column);
  }
  return columns;
}

/// Whether a port's heading has a word that only this side's device has: the Z of "Z-Port" and "Z-Side Device".
bool shares_side(const ListHeading& port, const ListHeading& device, const ListHeading& other) {
  return std::ranges::any_of(port.words, [&](const std::string& word) {
    return std::ranges::count(device.words, word) > 0 && std::ranges::count(other.words, word) == 0;
  });
}

/// Of the columns that give one end's port, such as `a_port` and `a_interface`, the one with names.
PortColumn best_port_column(const ColumnNumbers& columns, const ListColumns& list, std::span<const GridRow> rows) {
  const auto names_in_column = [&](std::size_t column) {
    return std::ranges::count_if(rows, [&](const GridRow& row) {
      return row.at(column).text.find_first_not_of("0123456789.") != std::string::npos;
    });
  };
  const std::size_t best = std::ranges::max(columns, {}, names_in_column);
  const bool counts_in_cage = names_in_column(best) * 2 < count_of(rows) && best > 0 && list.headings[best - 1].cage;
  return {best, counts_in_cage ? std::optional(best - 1) : std::nullopt};
}

}  // namespace

std::optional<ListColumns> find_headed_columns(std::span<const GridRow> rows, const LocateCell& locate) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    ListColumns list{.first_row = index + 1};
    for (const GridCell& cell : rows[index].cells) list.headings.emplace_back(cell.text);
    ColumnNumbers devices = headed(list.headings, &ListHeading::device);
    if (devices.size() < 2) {
      for (ListHeading& heading : list.headings) heading.device = heading.device || heading.end;
      devices = headed(list.headings, &ListHeading::device);
    }
    ColumnNumbers ports = headed(list.headings, &ListHeading::port);
    if (ports.empty()) {
      // In capitals, the words of STARTPORT run together.
      for (ListHeading& heading : list.headings) heading.port = lowercase(heading.text).ends_with("port");
      ports = headed(list.headings, &ListHeading::port);
    }
    if (devices.size() < 2) continue;
    std::array<ColumnNumbers, 2> of_side;
    for (std::size_t side = 0; side < 2; ++side) {
      std::ranges::copy_if(ports, std::back_inserter(of_side.at(side)), [&](std::size_t port) {
        return shares_side(list.headings[port], list.headings[devices[side]], list.headings[devices[1 - side]]);
      });
    }
    if (ports.size() == 2 && of_side[0].size() + of_side[1].size() < 2) {
      const bool is_crossed = of_side[0] == ColumnNumbers{ports[1]} || of_side[1] == ColumnNumbers{ports[0]};
      of_side = {ColumnNumbers{ports[is_crossed ? 1 : 0]}, ColumnNumbers{ports[is_crossed ? 0 : 1]}};
    }
    // With no column of its own, a port stands in its device's cell: "leaf1:swp3".
    if (ports.empty()) of_side = {ColumnNumbers{devices[0]}, ColumnNumbers{devices[1]}};
    if (devices.size() > 2 || of_side[0].empty() || of_side[1].empty())
      reject(locate(rows[index], devices.back()), "bad-dump",
             fmt::format("these headings name {} of devices and {} of ports, and do not say which make a link",
                         counted(count_of(devices), "column"), ports.size()),
             "head them a_device, a_port, b_device and b_port, and remove the others");
    for (std::size_t side = 0; side < 2; ++side)
      list.sides.at(side) = {{devices[side]}, {best_port_column(of_side.at(side), list, rows.subspan(index + 1))}};
    return list;
  }
  return std::nullopt;
}

}  // namespace fabricbom::core
