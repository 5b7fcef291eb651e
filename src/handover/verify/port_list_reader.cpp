// Reads the lines of iblinkinfo, with or without -l, and of ibdiagnet2.net_dump.
#include <fmt/core.h>

#include <algorithm>

#include "catalog/infiniband.hpp"
#include "formats/files/pasted_text.hpp"
#include "handover/verify/port_list.hpp"
#include "handover/verify/terminal_log.hpp"

namespace fabricbom::core {
namespace {

/// Both programs print a lane's rate in Gb/s, and iblinkinfo with its line code: 106.25 for NDR's 100.
Speed lane_of_rate(std::string_view word) {
  if (const std::optional<InfinibandGeneration> named = generation_named(word)) return named->lane;
  constexpr double most_overhead = 1.07;
  const double rate = number_in(word).value_or(0);
  for (const InfinibandGeneration& generation : infiniband_generations) {
    const double data_rate = static_cast<double>(generation.lane.raw) / static_cast<double>(gbps(1).raw);
    if (rate >= data_rate && rate <= data_rate * most_overhead) return generation.lane;
  }
  return {};
}

/// 4 for "4X" or "4x".
std::optional<Count> lanes_of_width(std::string_view word) {
  return lowercase(word).ends_with('x') ? number_after(word.substr(0, word.size() - 1), "") : std::nullopt;
}

std::optional<PortLine::State> port_state(std::string_view word) {
  const std::string state = lowercase(word);
  if (is_one_of(state, {"active", "act"})) return PortLine::State::active;
  if (is_one_of(state, {"initialize", "init", "ini", "armed", "arm"})) return PortLine::State::inactive;
  return is_one_of(state, {"down", "dwn"}) ? std::optional(PortLine::State::down) : std::nullopt;
}

/// Takes what stands between the first and the last quote out of the text, and returns the words before and after.
std::optional<std::vector<std::string_view>> take_description(std::string_view text, ListedPort& end) {
  const std::size_t open = text.find('"');
  const std::size_t close = text.rfind('"');
  if (open == std::string_view::npos) return words_in_line(text);
  if (open == close) return std::nullopt;
  end.description = trimmed(text.substr(open + 1, close - open - 1));
  std::vector<std::string_view> words = words_in_line(text.substr(0, open));
  for (const std::string_view word : words_in_line(text.substr(close + 1))) words.push_back(word);
  return words;
}

/// `0xGUID "name" 2 17[  ]` or `0xGUID 11 1[  ] "name" ( )`, perhaps without the GUID or the name.
bool read_link_end(std::string_view text, ListedPort& end) {
  const std::optional<std::vector<std::string_view>> words = take_description(text, end);
  if (!words || words->empty()) return false;
  const std::size_t lid = words->front().starts_with("0x") ? 1 : 0;
  if (words->size() < lid + 2) return false;
  if (lid > 0) end.guid = words->front();
  end.lid = (*words)[lid];
  end.label = (*words)[lid + 1].substr(0, (*words)[lid + 1].find('['));
  return number_after(end.lid, "") && number_after(end.label, "") && end.label != (*words)[lid + 1];
}

class PortListReader {
 public:
  PortListReader(const SharedSource& source, AsBuilt& built) : source_(source), built_(built) {}

  bool read() {
    for (LogLines lines(source_->text); const std::optional<LogLine> line = lines.next();) {
      line_ = line->number;
      if (!format_ && line_ > longest_preamble) break;
      read_line(trimmed(line->text));
    }
    if (!format_) return false;
    if (ports_.empty()) fail("the dump ends here, before its first port");
    add_port_lines(ports_, *format_, source_, built_);
    if (complaints_ > 0) built_.warnings.push_back(discovery_errors(source_->name, complaints_, *format_));
    if (!unread_.empty()) built_.warnings.push_back(unread_warning(source_->name, unread_));
    return true;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    reject({source_, line_, 1}, "bad-dump", cause,
           fmt::format("give the whole output of {}, as it printed it", name_of(format_.value())));
  }

  void read_line(std::string_view text) {
    if (text.empty() || read_heading(text)) return;
    if (text.find("] ==(") != std::string_view::npos || text.find(")==>") != std::string_view::npos) {
      format_ = DumpFormat::iblinkinfo;
      read_link_info(text);
    } else if (text.starts_with('#')) {
      if (text.find("Neighbor Description") != std::string_view::npos) read_columns(text);
    } else if (is_complaint(text)) {
      ++complaints_;
    } else if (format_ == DumpFormat::net_dump && is_net_dump_row(text)) {
      read_net_dump_row(text);
    } else if (!is_prompt(text)) {
      if (format_ && text.find("[  ]") != std::string_view::npos) fail("this port's line is cut off");
      unread_.push_back({text, line_});
    }
  }

  /// "Switch: 0xGUID name:", "CA: name:" or `"name", Vendor, 0xGUID, LID 2`
  bool read_heading(std::string_view text) {
    const std::string_view kind = text.substr(0, text.find(' '));
    if (kind == "Switch" || is_one_of(kind, {"Switch:", "CA:", "Router:"})) {
      std::string_view rest = trimmed(text.substr(kind.size()));
      const std::string_view guid = rest.starts_with("0x") ? rest.substr(0, rest.find(' ')) : "";
      if (!rest.ends_with(':') || (guid.empty() && kind == "Switch")) return false;
      rest.remove_suffix(1);
      node_ = {.guid = guid, .description = trimmed(rest.substr(std::min(guid.size(), rest.size())))};
      is_switch_ = kind.starts_with("Switch");
      return true;
    }
    if (!text.starts_with('"') || text.find(", LID ") == std::string_view::npos) return false;
    ListedPort node;
    for (const std::string_view word : take_description(text, node).value_or(words_in_line(""))) {
      if (word.starts_with("0x")) node.guid = word.substr(0, word.find(','));
    }
    if (!node.guid.empty()) node_ = node;
    return !node.guid.empty();
  }

  /// `2 17[  ] ==( 4X 106.25 Gbps Active/  LinkUp)==> 11 1[  ] "gpu1 mlx5_0" ( )`
  void read_link_info(std::string_view text) {
    const std::size_t open = text.find("==(");
    const std::size_t close = text.find(")==>");
    PortLine port{.own = node_, .is_switch = is_switch_, .line = line_};
    if (open > close || close == std::string_view::npos || !read_link_end(text.substr(0, open), port.own))
      fail("this port's line is cut off");
    if (text.find('"') < open) port.is_switch.reset();
    if (port.own.guid.empty()) fail("no line above says whose port this is");
    port.number = number_after(port.own.label, "").value();
    const std::string_view link = text.substr(open + 3, close - open - 3);
    const std::vector<std::string_view> words = words_in_line(link.substr(0, link.find('/')));
    set_state(port, words.empty() ? "" : words.back());
    if (port.state != PortLine::State::down) {
      const std::string_view far = text.substr(close + 4);
      // A port that is up has no peer here if that did not answer.
      if (trimmed(far).starts_with('[')) return count_silent_peer(port);
      if (words.size() < 3 || far.find('"') == std::string_view::npos || !read_link_end(far, port.peer))
        fail("this port's line is cut off, or has no peer");
      set_width(port, words[0], words[1]);
    }
    ports_.push_back(port);
  }

  void read_columns(std::string_view text) {
    format_ = DumpFormat::net_dump;
    columns_.clear();
    for (const std::string& heading : split(text, ':')) columns_.emplace_back(trimmed(heading));
    for (const char* needed : {"IB#", "Sta", "LWA", "LSA", "Neighbor Guid", "N#"}) {
      if (std::ranges::count(columns_, needed) == 0) fail(fmt::format("this header lacks the column '{}'", needed));
    }
  }

  /// It starts with a port's label and its number.
  static bool is_net_dump_row(std::string_view text) {
    const std::vector<std::string_view> words = words_in_line(text);
    return words.size() > 1 && words[1] == ":";
  }

  void read_net_dump_row(std::string_view text) {
    // The last cell is a description, which may have colons.
    std::vector<std::string_view> cells;
    while (cells.size() < columns_.size()) {
      const std::string_view cell = cells.size() + 1 < columns_.size() ? text.substr(0, text.find(':')) : text;
      text.remove_prefix(std::min(cell.size() + 1, text.size()));
      cells.push_back(trimmed(cell));
    }
    const auto cell = [&](const char* heading) {
      return cells[std::ranges::find(columns_, heading) - columns_.begin()];
    };
    const std::optional<Count> number = number_after(cell("IB#"), "");
    if (!number || node_.guid.empty()) fail("this port has no number, or no line above says whose it is");
    PortLine port{.own = node_, .number = *number, .line = line_};
    port.own.label = cells[0];
    set_state(port, cell("Sta"));
    if (port.state != PortLine::State::down) {
      port.peer = {.guid = cell("Neighbor Guid"), .label = cell("N#")};
      if (!cells.back().ends_with('"') || !take_description(cells.back(), port.peer))
        fail("this port's line is cut off");
      if (!port.peer.guid.starts_with("0x")) return count_silent_peer(port);
      set_width(port, cell("LWA"), cell("LSA"));
    }
    ports_.push_back(port);
  }

  void count_silent_peer(PortLine& port) {
    ++complaints_;
    port.state = PortLine::State::down;
    ports_.push_back(port);
  }

  void set_state(PortLine& port, std::string_view word) const {
    const std::optional<PortLine::State> state = port_state(word);
    if (!state) fail(fmt::format("'{}' is no state of a port", word));
    port.state = *state;
  }

  void set_width(PortLine& port, std::string_view width, std::string_view rate) const {
    port.lanes = lanes_of_width(width).value_or(0);
    if (port.lanes == 0) fail(fmt::format("'{}' is no width of a link", width));
    port.lane = lane_of_rate(rate);
  }

  const SharedSource& source_;
  AsBuilt& built_;
  int line_ = 0;
  std::optional<DumpFormat> format_;
  ListedPort node_;  ///< of the last heading
  std::optional<bool> is_switch_;
  std::vector<std::string> columns_;
  std::vector<PortLine> ports_;
  Count complaints_ = 0;
  std::vector<LogLine> unread_;
};

}  // namespace

bool read_port_list(const SharedSource& source, AsBuilt& built) { return PortListReader(source, built).read(); }

}  // namespace fabricbom::core
