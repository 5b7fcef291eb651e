#include "handover/verify/list_status.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/infiniband.hpp"
#include "formats/files/pasted_text.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

/// sonic-mgmt's lists give 400000 with no unit, and NetBox's 400000000.
Speed unit_of_speeds(const ListHeading& heading, std::size_t column, std::span<const GridRow> rows) {
  const std::string letters = letters_of(heading.text);
  if (letters.find("gb") != std::string::npos) return gbps(1);
  constexpr double fastest_gbps = 3'200;
  const bool is_in_megabits =
      letters.find("mb") != std::string::npos || std::ranges::any_of(rows, [&](const GridRow& row) {
        const double number = number_in(row.at(column).text).value_or(0);
        return number > fastest_gbps || number == 1'000;
      });
  return is_in_megabits ? gbps(1) / 1'000 : gbps(1);
}

/// "400G", "400000", "NDR", "NDR200" or "4xNDR". None if it is no speed.
std::optional<Speed> listed_speed(const std::string& text, Speed unit) {
  if (std::optional<double> number = number_in(text)) {
    constexpr double fastest_mbps = 3'200'000;
    // No link has 1,000,000 Mb/s, so that is 1G in kb/s.
    while (*number > fastest_mbps || *number == 1e6) *number /= 1'000;
    const Speed speed{static_cast<Count>(*number * static_cast<double>(unit.raw))};
    return speed > Speed{} ? std::optional(speed) : std::nullopt;
  }
  const std::string letters = letters_of(text);
  for (const InfinibandGeneration& generation : infiniband_generations) {
    const std::string name = lowercase(generation.name);
    if (letters == name) return generation.lane * usual_infiniband_lanes;
    for (const Count lanes : {1, 2, 4}) {
      if (letters == fmt::format("{}x{}", lanes, name) ||
          letters == fmt::format("{}{}", name, generation.lane * lanes / gbps(1)))
        return generation.lane * lanes;
    }
  }
  return attempt([&] { return read_speed({.kind = Node::Kind::scalar, .text = text, .key = "speed"}); });
}

}  // namespace

ListStatus::ListStatus(const ListColumns& list, std::span<const GridRow> rows, Words& words) : words_(words) {
  for (std::size_t column = 0; column < list.headings.size(); ++column) {
    const ListHeading& heading = list.headings[column];
    columns_.push_back({use_of(list, column, rows),
                        heading.text.empty() ? "in column " + column_letters(column) : "under '" + heading.text + "'",
                        unit_of_speeds(heading, column, rows)});
  }
}

ListStatus::Use ListStatus::use_of(const ListColumns& list, std::size_t column, std::span<const GridRow> rows) {
  const ListHeading& heading = list.headings[column];
  const bool is_end = std::ranges::any_of(list.sides, [&](const SideColumns& side) {
    return std::ranges::count(side.devices, column) > 0 ||
           std::ranges::count(side.ports, column, &PortColumn::port) > 0;
  });
  if (heading.actual && (is_end || heading.device || heading.port)) return Use::sighting;
  if (is_end) return Use::none;
  if (heading.speed) {
    const auto is_measured = [](const ListHeading& other) { return other.speed && !other.planned; };
    return heading.planned && std::ranges::any_of(list.headings, is_measured) ? Use::none : Use::speed;
  }
  const auto holds_only = [&](std::string_view yes, std::string_view no) {
    const auto says = [&](std::string_view word) {
      return std::ranges::count_if(rows, [&](const GridRow& row) { return same_name(row.at(column).text, word); });
    };
    return says(yes) > 0 && says(yes) + says(no) + says("") == count_of(rows);
  };
  if (!heading.fault && !heading.aside &&
      (holds_only("p", "f") || (letters_of(heading.text) == "link" && holds_only("1", "0"))))
    return Use::flag;
  if (heading.signature &&
      std::ranges::any_of(rows, [&](const GridRow& row) { return !says_nothing(row.at(column).text); }))
    return Use::signature;
  if (heading.status) return Use::status;
  if (heading.fault) return Use::fault;
  if (heading.aside) return Use::aside;
  if (heading.hardware || heading.notes) return Use::remark;
  // Where some rows say "done" or "up", the others have yet to.
  const auto says_connected = [&](const GridRow& row) {
    return status_word(row.at(column).text) == StatusWord::connected;
  };
  return std::ranges::any_of(rows, says_connected) ? Use::answer : Use::remark;
}

LinkState ListStatus::state_of(Use use, std::string_view text) {
  if (use == Use::sighting) return says_nothing(text) ? LinkState::down : LinkState::connected;
  if (use == Use::flag)
    return same_name(text, "p") || text == "1" ? LinkState::connected
           : text.empty()                      ? LinkState::doubtful
                                               : LinkState::down;
  if (use == Use::signature) return says_nothing(text) ? LinkState::doubtful : state_of(Use::remark, text);
  // Most other cells are names and numbers.
  if ((use == Use::remark || use == Use::aside) && text.find(' ') == std::string_view::npos &&
      std::ranges::any_of(text, is_digit))
    return LinkState::connected;
  const StatusWord word = status_word(text);
  if (word == StatusWord::unchecked) return LinkState::doubtful;
  if (use == Use::aside)
    return word == StatusWord::fault && !lowercase(text).ends_with("down") ? LinkState::doubtful : LinkState::connected;
  if (use == Use::fault)
    return word == StatusWord::blank || word == StatusWord::denied || number_in(text) == 0 || same_name(text, "ok")
               ? LinkState::connected
               : LinkState::doubtful;
  if (use == Use::remark)
    return word == StatusWord::fault || word == StatusWord::denied || word == StatusWord::unbuilt
               ? LinkState::doubtful
               : LinkState::connected;
  if (word == StatusWord::connected) return LinkState::connected;
  const bool is_no =
      word == StatusWord::fault || word == StatusWord::unbuilt || (word == StatusWord::denied && use == Use::status);
  return is_no ? LinkState::down : LinkState::doubtful;
}

void ListStatus::read(const GridRow& row, SeenLink& link) {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    ListColumn& column = columns_[index];
    const std::string& text = row.at(index).text;
    if (column.use == Use::none) continue;
    if (column.last_text != text) {
      column.last_text = text;
      if (column.use == Use::speed) {
        const std::optional<Speed> speed = says_nothing(text) ? Speed{} : listed_speed(text, column.unit);
        column.last_speed = speed.value_or(Speed{});
        column.last_state = speed ? LinkState::connected : state_of(Use::status, text);
      } else {
        column.last_state = state_of(column.use, text);
      }
    }
    // Each end may have a speed, and the link has the lower.
    if (column.last_speed != Speed{} && (link.speed == Speed{} || column.last_speed < link.speed))
      link.speed = column.last_speed;
    if (column.last_state <= link.state) continue;
    link.state = column.last_state;
    link.remark =
        words_.add(fmt::format("the list has {} {}{}", text.empty() ? "nothing" : "'" + text + "'", column.heading,
                               link.state == LinkState::doubtful ? ", which does not say that it is connected" : ""));
  }
}

}  // namespace fabricbom::core
