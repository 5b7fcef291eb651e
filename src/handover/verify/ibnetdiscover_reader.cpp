#include <fmt/core.h>

#include <algorithm>

#include "catalog/infiniband.hpp"
#include "formats/files/pasted_text.hpp"
#include "handover/verify/as_built_reader.hpp"
#include "handover/verify/subnet_links.hpp"
#include "handover/verify/terminal_log.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* dump_again = "give the whole output of ibnetdiscover, as it printed it";

/// Takes the pieces of one line from the left.
class LineScanner {
 public:
  explicit LineScanner(std::string_view text) : rest_(trimmed(text)) {}

  std::string_view word() { return take(std::min(rest_.find_first_of(" \t"), rest_.size())); }
  /// Takes `keyword` if a number follows it. A terminal's log may have lost the tab between them.
  bool take_before_number(std::string_view keyword) {
    const std::string_view after = trimmed(rest_.substr(std::min(keyword.size(), rest_.size())));
    if (!rest_.starts_with(keyword) || after.empty() || !is_digit(after[0])) return false;
    rest_ = after;
    take(std::min(rest_.find_first_not_of(decimal_digits), rest_.size()));
    return true;
  }
  /// What stands between the two marks, if the next thing is the first of them.
  std::optional<std::string_view> within(char open, char close) {
    const std::size_t end = rest_.find(close, 1);
    if (!rest_.starts_with(open) || end == std::string_view::npos) return std::nullopt;
    return take(end + 1).substr(1, end - 1);
  }
  /// "[7]", with a GUID or a chassis's "[ext 3]" after it.
  std::optional<Count> port() {
    const std::optional<Count> number = number_after(within('[', ']').value_or(""), "");
    while (within('[', ']') || within('(', ')')) {
    }
    return number;
  }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_ = trimmed(rest_.substr(size));
    return taken;
  }
  std::string_view rest_;
};

void set_speed(HalfLink& half, std::string_view width, std::string_view name) {
  const std::optional<InfinibandGeneration> generation = generation_named(name);
  half.lanes = number_after(width, "").value_or(0);
  half.speed = generation ? generation->lane * half.lanes : Speed{};
}

class SubnetReader {
 public:
  SubnetReader(const SharedSource& source, AsBuilt& built) : source_(source), built_(built) {}

  bool read() {
    for (LogLines lines(source_->text); const std::optional<LogLine> line = lines.next(); ++line_) {
      read_line(line->text);
      if (!format_ && line_ > longest_preamble) break;
    }
    if (!format_ && has_preamble_) fail(line_ - 1, "the dump ends here, before its first node");
    if (!format_) return false;
    add_links();
    return true;
  }

 private:
  [[noreturn]] void fail(int line, const std::string& cause) const {
    reject({source_, line, 1}, "bad-dump", cause, dump_again);
  }

  std::uint32_t node(std::string_view key) {
    const auto [entry, is_new] = by_key_.try_emplace(key, nodes_.size());
    if (is_new) nodes_.push_back({key});
    return entry->second;
  }

  // Prompts and banners are passed over. A dump that has lost one of its own lines fails where the other end of a link
  // does not agree.
  void read_line(std::string_view text) {
    LineScanner line(text);
    if (current_ && line.rest().starts_with('[') && (line.rest().size() == 1 || LineScanner(line).port()))
      return read_port(line);
    for (const std::string_view kind : {"Switch", "Ca", "Hca", "Rt"}) {
      if (!line.take_before_number(kind)) continue;
      if (!read_node(line, kind == "Switch") && format_) fail(line_, "this node's line is cut off");
      return;
    }
    const std::string_view first = line.word();
    if (is_one_of(first, {"SW", "CA", "RT"}) && !read_row(line, first == "SW") && format_)
      fail(line_, "this line is cut off");
    has_preamble_ = has_preamble_ || first.starts_with("vendid=") || first.starts_with("switchguid=") ||
                    first.starts_with("caguid=") || text.starts_with("# Topology file:");
    complaints_ += is_complaint(first) ? 1 : 0;
  }

  bool read_node(LineScanner line, bool is_switch) {
    const std::optional<std::string_view> key = line.within('"', '"');
    if (!key) return false;
    format_ = DumpFormat::ibnetdiscover;
    IbNode& own = nodes_[current_.emplace(node(*key))];
    if (own.line > 0)
      fail(line_, fmt::format("this node was listed before, at line {}; is this more than one dump?", own.line));
    const std::string_view rest = line.rest();
    const std::size_t open = rest.find('"');
    if (open != std::string_view::npos && open == rest.rfind('"')) return false;
    own = {*key, open == std::string_view::npos ? *key : trimmed(rest.substr(open + 1, rest.rfind('"') - open - 1)),
           is_switch, line_};
    return true;
  }

  void read_port(LineScanner line) {
    const std::optional<Count> own = line.port();
    const std::optional<std::string_view> key = line.within('"', '"');
    const std::optional<Count> peer = line.port();
    if (!own || !key || !peer) fail(line_, "this port's line is cut off, or has no peer");
    HalfLink half{.own = {current_.value(), *own}, .peer = {node(*key), *peer}, .line = line_};
    for (LineScanner words(line.rest().substr(line.rest().rfind('"') + 1)); !words.rest().empty();) {
      const std::string_view word = words.word();
      const std::size_t times = word.find('x');
      if (times == std::string_view::npos || !number_after(word.substr(0, times), "")) continue;
      set_speed(half, word.substr(0, times), word.substr(times + 1));
      if (half.speed == Speed{} && word.find('?') == std::string_view::npos)
        fail(line_, fmt::format("'{}' is no width and speed", word));
    }
    halves_.push_back(half);
  }

  /// "CA 88 1 0xb83f 4x HDR - SW 51 79 0x946d ( 'worker20 mlx5_3' - 'leaf1' )", or a port with no peer.
  bool read_row(LineScanner line, bool is_switch) {
    const auto end_of = [&](bool switches) -> std::optional<IbPort> {
      const bool has_lid = number_after(line.word(), "").has_value();
      const std::optional<Count> port = number_after(line.word(), "");
      const std::string_view guid = line.word();
      if (!has_lid || !port || !guid.starts_with("0x")) return std::nullopt;
      const std::uint32_t id = node(guid);
      nodes_[id].is_switch = switches;
      nodes_[id].line = line_;
      return IbPort{id, *port};
    };
    const std::optional<IbPort> own = end_of(is_switch);
    if (!own) return false;
    format_ = DumpFormat::ibnetdiscover_ports;
    const std::string_view width = line.word();
    HalfLink half{.own = *own, .line = line_};
    set_speed(half, width.substr(0, width.find('x')), line.word());
    if (const std::optional<std::string_view> alone = line.within('\'', '\'')) {
      nodes_[own->first].description = trimmed(*alone);
      return true;
    }
    if (line.word() != "-") return false;
    const std::optional<IbPort> peer = end_of(line.word() == "SW");
    const std::string_view names = line.rest();
    constexpr std::string_view between = "' - '";
    const std::size_t middle = names.find(between);
    if (!peer || middle == std::string_view::npos || !names.starts_with("( '") || !names.ends_with("' )") || middle < 3)
      return false;
    nodes_[own->first].description = trimmed(names.substr(3, middle - 3));
    nodes_[peer->first].description =
        trimmed(names.substr(0, names.size() - 3).substr(std::min(middle + between.size(), names.size() - 3)));
    half.peer = *peer;
    halves_.push_back(half);
    return true;
  }

  void add_links() {
    for (const HalfLink& half : halves_) {
      if (nodes_[half.peer.first].line == 0)
        fail(half.line, fmt::format("this port leads to {}, which has no record, so the dump is cut off",
                                    nodes_[half.peer.first].key));
    }
    const std::vector<HalfLink> links = join_halves(std::move(halves_), [&](const HalfLink& half) {
      if (format_ == DumpFormat::ibnetdiscover)
        fail(half.line, "the other end does not list this link, so the dump is cut off or was edited");
    });
    add_subnet({source_->name, format_.value(), nodes_, links}, built_);
    if (complaints_ > 0) built_.warnings.push_back(discovery_errors(source_->name, complaints_, format_.value()));
  }

  const SharedSource& source_;
  AsBuilt& built_;
  int line_ = 1;
  std::optional<DumpFormat> format_;
  bool has_preamble_ = false;
  Count complaints_ = 0;
  std::vector<IbNode> nodes_;
  std::unordered_map<std::string_view, std::uint32_t> by_key_;
  std::optional<std::uint32_t> current_;
  std::vector<HalfLink> halves_;
};

}  // namespace

bool read_ibnetdiscover(const SharedSource& source, AsBuilt& built) { return SubnetReader(source, built).read(); }

}  // namespace fabricbom::core
