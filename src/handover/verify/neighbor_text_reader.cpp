// Reads LLDP neighbors from text: a switch's table, a long form with `key: value`, and lldpctl's `key=value`.
#include <fmt/core.h>

#include <algorithm>
#include <bitset>

#include "formats/files/pasted_text.hpp"
#include "handover/verify/neighbor_rows.hpp"

namespace fabricbom::core {
namespace {

/// One field of a neighbor, from a line of its own.
struct FieldLine {
  NeighborField field = NeighborField::other;
  std::string_view value;
  std::string_view port_type;
};

/// "swp1" of lldpctl's "lldp.swp1.via=LLDP"; empty for any other line.
std::string_view interface_via(std::string_view line) {
  constexpr std::string_view start = "lldp.";
  const std::size_t end = line.find(".via=", start.size());
  return line.starts_with(start) && end < line.find('=') ? line.substr(start.size(), end - start.size()) : "";
}

/// "Ethernet1" of "Interface Ethernet1 detected 2 LLDP neighbors:", which heads all neighbors of that port.
std::string_view interface_detected(std::string_view line) {
  if (!line.starts_with("Interface ")) return "";
  const std::vector<std::string_view> words = words_in_line(line);
  return words.size() > 4 && words[2] == "detected" && words[4] == "LLDP" ? words[1] : "";
}

bool is_id_type(std::string_view word) { return is_one_of(word, {"mac", "ifname", "ifalias", "local", "ip"}); }

/// "lldp.swp1.port.ifname=eth2"
FieldLine field_after_equals(std::string_view line) {
  if (const std::string_view interface = interface_via(line); !interface.empty())
    return {NeighborField::interface, interface};
  const std::string_view path = line.substr(0, line.find('='));
  const std::string_view value = line.substr(std::min(path.size() + 1, line.size()));
  const std::string_view key = path.substr(path.rfind('.') + 1);
  const std::string_view parent = path.substr(0, path.size() - key.size());
  if (parent.ends_with(".chassis.") && (key == "name" || is_id_type(key)))
    return {key == "name" ? NeighborField::name : NeighborField::chassis, value};
  if (parent.ends_with(".port.") && key == "descr") return {NeighborField::description, value};
  return parent.ends_with(".port.") && is_id_type(key) ? FieldLine{NeighborField::port, value, key} : FieldLine{};
}

/// "PortID: ifname eth2", "Interface: swp1, via: LLDP" or `- System Name: "gpu1"`
FieldLine field_in(std::string_view line) {
  if (line.starts_with("lldp.")) return field_after_equals(line);
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return {};
  FieldLine own{neighbor_field("keys", line.substr(0, colon)).value_or(NeighborField::other),
                trimmed(line.substr(colon + 1))};
  if (own.field == NeighborField::interface) own.value = own.value.substr(0, own.value.find(','));
  const std::string_view first = own.value.substr(0, own.value.find(' '));
  if ((own.field == NeighborField::port || own.field == NeighborField::chassis) && is_id_type(first)) {
    own.port_type = own.field == NeighborField::port ? first : "";
    own.value = trimmed(own.value.substr(first.size()));
  }
  return own;
}

bool is_lldpctl_interface(std::string_view line) {
  return !interface_via(line).empty() ||
         (trimmed(line).starts_with("Interface:") && line.find(", via:") != std::string_view::npos);
}

class NeighborTextReader {
 public:
  NeighborTextReader(const SharedSource& source, UnreadLines& unread) : source_(source), unread_(unread) {}

  std::vector<NeighborTable> read(const LogSection& section) {
    for (const LogLine& line : section.lines) {
      if (std::ranges::any_of(line.text, [](char c) { return is_letter(c) || is_digit(c); })) read_line(line);
    }
    drop_lone_word();
    return std::move(tables_);
  }

 private:
  enum class State { outside, opened, rows, fields };

  void read_line(const LogLine& line) {
    if (is_line_of("opening", line.text)) {
      return open(line, trimmed(line.text).starts_with("LLDP") ? DumpFormat::lldp : DumpFormat::neighbor_table);
    }
    if (state_ != State::fields && is_line_of("legend", line.text)) return;
    if (state_ != State::outside && is_line_of("total", line.text)) return close(line);
    if (std::optional<NeighborColumns> columns = NeighborColumns::of_header(line.text)) {
      // A header with nothing above it only starts another page.
      if (state_ == State::outside || state_ == State::fields || lone_word_) open(line, DumpFormat::neighbor_table);
      columns_ = std::move(columns);
      state_ = State::rows;
      return;
    }
    if (read_field(line) || (state_ == State::rows && read_row(line))) return;
    drop_lone_word();
    if (is_plain_name(trimmed(line.text))) {
      lone_word_ = line;
    } else {
      pass_over(line);
    }
  }

  void open(const LogLine& line, DumpFormat format) {
    tables_.push_back({format, line.number, lone_word_ ? trimmed(lone_word_->text) : ""});
    lone_word_.reset();
    port_ = "";
    has_field_ = {};
    state_ = State::opened;
  }

  void close(const LogLine& line) {
    drop_lone_word();
    const std::optional<Count> total = number_after(words_in_line(line.text).back(), "");
    const Count rows = count_of(tables_.back().neighbors);
    if (total && total != rows)
      unread_.warnings.push_back(
          {"lines-not-read", fmt::format("{} counts {}, and the table above it has {}",
                                         to_text(Place{source_, line.number}), counted(*total, "neighbor"), rows)});
    state_ = State::outside;
  }

  bool read_row(const LogLine& line) {
    const NeighborColumns& columns = columns_.value();
    const bool is_wrapped = lone_word_ && columns.starts_with_name();
    std::optional<Neighbor> row = is_wrapped ? columns.read(line.text, trimmed(lone_word_->text)) : std::nullopt;
    if (row) lone_word_.reset();
    if (!row) row = columns.read(line.text, "");
    if (!row) return false;
    drop_lone_word();
    row->line = line.number;
    tables_.back().neighbors.push_back(std::move(*row));
    return true;
  }

  /// A field that the last neighbor has already belongs to the next.
  bool read_field(const LogLine& line) {
    const std::string_view port = interface_detected(line.text);
    if (state_ == State::outside && (!port.empty() || is_lldpctl_interface(line.text)))
      open(line, port.empty() ? DumpFormat::lldp : DumpFormat::neighbor_table);
    if (state_ == State::outside) return false;
    if (!port.empty()) {
      port_ = port;
      has_field_ = {};
      state_ = State::fields;
      return true;
    }
    const FieldLine own = field_in(line.text);
    // The long forms have many more fields, and descriptions of several lines.
    if (own.field == NeighborField::other) return state_ == State::fields && !is_plain_name(line.text);
    state_ = State::fields;
    lone_word_.reset();
    std::vector<Neighbor>& neighbors = tables_.back().neighbors;
    const auto index = static_cast<std::size_t>(own.field);
    if (has_field_.none() || has_field_[index]) {
      neighbors.push_back({.interface = std::string(port_), .line = line.number});
      has_field_ = {};
    }
    has_field_.set(index);
    *neighbors.back().field(own.field) = own.value;
    if (!own.port_type.empty()) neighbors.back().port_type = own.port_type;
    return true;
  }

  void drop_lone_word() {
    if (const std::optional<LogLine> line = std::exchange(lone_word_, {}); line && state_ != State::fields)
      pass_over(*line);
  }

  /// A message from the console may stand among the rows, but not a line that starts as they do.
  void pass_over(const LogLine& line) {
    if (state_ == State::rows && !tables_.back().neighbors.empty()) {
      const std::string& above = tables_.back().neighbors.back().interface;
      const std::string_view family = std::string_view(above).substr(0, above.find_first_of(decimal_digits));
      const std::vector<std::string_view> words = words_in_line(line.text);
      for (const std::string_view word : std::span(words).first(std::min<std::size_t>(words.size(), 2))) {
        if (word.starts_with(family) && word.find_first_of(decimal_digits) == family.size())
          reject({source_, line.number, 1}, "bad-dump", "this row is cut off, or does not fit the table's header",
                 "give the table as the switch printed it, from a terminal that is wide enough");
      }
    }
    unread_.lines.push_back(line);
  }

  const SharedSource& source_;
  UnreadLines& unread_;
  std::vector<NeighborTable> tables_;
  State state_ = State::outside;
  std::optional<NeighborColumns> columns_;
  std::optional<LogLine> lone_word_;  ///< the name for the next row, or for the next table
  std::string_view port_;             ///< where one line heads all neighbors of a port
  std::bitset<spellings<NeighborField>.size()> has_field_;
};

}  // namespace

std::vector<NeighborTable> tables_in_text(const LogSection& section, const SharedSource& source, UnreadLines& unread) {
  return NeighborTextReader(source, unread).read(section);
}

bool starts_neighbors(std::string_view line) {
  const bool is_in_list = line.find_first_of(",;\t") != std::string_view::npos || !line.ends_with(':');
  return is_lldpctl_interface(line) || !interface_detected(line).empty() || NeighborColumns::of_header(line) ||
         (is_line_of("opening", line) && !is_in_list);
}

}  // namespace fabricbom::core
