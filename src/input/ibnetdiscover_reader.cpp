#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "input/as_built_reader.hpp"
#include "input/pasted_text.hpp"
#include "model/infiniband.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* dump_again = "give the whole output of ibnetdiscover, as it printed it";

/// Takes the pieces of one line from the left.
class LineScanner {
 public:
  explicit LineScanner(std::string_view text) : rest_(trimmed(text)) {}

  std::string_view word() { return take(std::min(rest_.find_first_of(" \t"), rest_.size())); }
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

std::optional<Speed> speed_in(std::string_view width, std::string_view name) {
  const std::optional<Count> lanes = number_after(width, "");
  const std::optional<InfinibandGeneration> generation = generation_named(name);
  return lanes && generation ? std::optional(generation->lane * *lanes) : std::nullopt;
}

class SubnetReader {
 public:
  SubnetReader(const SharedSource& source, AsBuilt& built) : source_(source), built_(built) {}

  bool read() {
    for (std::string_view rest = source_->text; !rest.empty(); ++line_) {
      const std::size_t end = std::min(rest.find('\n'), rest.size());
      read_line(rest.substr(0, end));
      rest.remove_prefix(std::min(end + 1, rest.size()));
      constexpr int longest_preamble = 2'000;
      if (!format_ && line_ > longest_preamble) break;
    }
    if (!format_ && has_preamble_) fail(line_ - 1, "the dump ends here, before its first node");
    if (!format_) return false;
    add_links();
    return true;
  }

 private:
  struct IbNode {
    std::string_view key;
    std::string_view description;
    bool is_switch = false;
    int line = 0;  ///< of its record
  };
  using IbPort = std::pair<std::uint32_t, Count>;
  struct HalfLink {
    IbPort own;
    IbPort peer;
    Speed speed;
    int line = 0;
  };

  [[noreturn]] void fail(int line, const std::string& cause) const {
    reject({source_, line, 1}, "bad-dump", cause, dump_again);
  }

  std::uint32_t node(std::string_view key) {
    const auto [entry, is_new] = by_key_.try_emplace(key, nodes_.size());
    if (is_new) nodes_.push_back({key});
    return entry->second;
  }

  void read_line(std::string_view text) {
    LineScanner line(text);
    if (line.rest().starts_with('[') && current_) return read_port(line);
    const std::string_view first = line.word();
    if (is_one_of(first, {"Switch", "Ca", "Hca", "Rt"}) && read_node(line, first == "Switch")) return;
    if (is_one_of(first, {"SW", "CA", "RT"}) && read_row(line, first == "SW")) return;
    const bool is_attribute =
        first.starts_with("vendid=") || first.starts_with("devid=") || first.find("guid=") != std::string_view::npos;
    has_preamble_ = has_preamble_ || is_attribute || text.starts_with("# Topology file:");
    const bool complains = first.starts_with("ibwarn") || first.starts_with("src/");
    complaints_ += complains ? 1 : 0;
    if (format_ && !complains && !first.empty() && !first.starts_with('#') && !is_attribute &&
        !is_one_of(first, {"Chassis", "Non-Chassis"}) && !is_prompt(trimmed(text)))
      fail(line_, "this line is cut off, or is no part of a dump");
  }

  static bool is_prompt(std::string_view text) {
    return text.ends_with('$') || (text.ends_with('#') && text.find('@') != std::string_view::npos);
  }

  bool read_node(LineScanner line, bool is_switch) {
    if (!number_after(line.word(), "")) return false;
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
    Speed speed;
    for (LineScanner words(line.rest().substr(line.rest().rfind('"') + 1)); !words.rest().empty();) {
      const std::string_view word = words.word();
      const std::size_t times = word.find('x');
      if (times == std::string_view::npos || !number_after(word.substr(0, times), "")) continue;
      const std::optional<Speed> known = speed_in(word.substr(0, times), word.substr(times + 1));
      if (!known && word.find('?') == std::string_view::npos)
        fail(line_, fmt::format("'{}' is no width and speed", word));
      speed = known.value_or(Speed{});
    }
    halves_.push_back({{current_.value(), *own}, {node(*key), *peer}, speed, line_});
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
    const Speed speed = speed_in(width.substr(0, width.find('x')), line.word()).value_or(Speed{});
    if (const std::optional<std::string_view> alone = line.within('\'', '\'')) {
      nodes_[own->first].description = trimmed(*alone);
      return true;
    }
    const std::optional<IbPort> peer = line.word() == "-" ? end_of(line.word() == "SW") : std::nullopt;
    const std::string_view names = line.rest();
    constexpr std::string_view between = "' - '";
    const std::size_t middle = names.find(between);
    if (!peer || middle == std::string_view::npos || !names.starts_with("( '") || !names.ends_with("' )") || middle < 3)
      return false;
    nodes_[own->first].description = trimmed(names.substr(3, middle - 3));
    nodes_[peer->first].description =
        trimmed(names.substr(0, names.size() - 3).substr(std::min(middle + between.size(), names.size() - 3)));
    halves_.push_back({*own, *peer, speed, line_});
    return true;
  }

  /// A managed switch says "MF0;leaf1:MQM9700/U1", and an adapter "host mlx5_3".
  SeenEnd end_at(IbPort at, const std::unordered_map<std::string_view, Count>& uses) {
    const IbNode& own = nodes_[at.first];
    const std::string_view description = own.description;
    LineScanner parts(description);
    const std::string_view after_prefix = description.substr(description.find(';') + 1);
    const std::string_view name =
        own.is_switch ? trimmed(after_prefix.substr(0, after_prefix.find(':'))) : parts.word();
    Words& words = built_.words;
    // In the form of -p, each port of an adapter has a GUID of its own.
    const bool is_shared = uses.at(description) > (own.is_switch || format_ == DumpFormat::ibnetdiscover ? 1 : 2);
    if (name.empty() || is_shared || description.find("Mellanox Technologies") != std::string_view::npos ||
        description.starts_with("localhost"))
      return {words.add(fmt::format("{} ({})", description, own.key)), words.add(std::to_string(at.second)), {}, true};
    const WordId host = words.add(name);
    if (own.is_switch) return {host, words.add(std::to_string(at.second))};
    return {host, words.add(at.second == 1 && !parts.rest().empty() ? std::string(parts.rest())
                                                                    : fmt::format("{}/{}", parts.rest(), at.second))};
  }

  [[nodiscard]] bool is_inside_switch(std::uint32_t id) const {
    return nodes_[id].description.find("Aggregation Node") != std::string_view::npos;
  }

  void add_links() {
    std::unordered_map<std::string_view, Count> uses;
    for (const IbNode& own : nodes_) ++uses[own.description];
    for (const HalfLink& half : halves_) {
      if (nodes_[half.peer.first].line == 0)
        fail(half.line, fmt::format("this port leads to {}, which has no record, so the dump is cut off",
                                    nodes_[half.peer.first].key));
    }
    std::ranges::stable_sort(halves_, {}, &HalfLink::own);
    // ibsim gives any speed that it does not know as SDR.
    const std::string simulated = fmt::format("{:04x}", simulated_guids >> 48);
    const bool is_simulated =
        std::ranges::all_of(nodes_, [&](const IbNode& own) { return own.key.find(simulated) == 2; });
    bool lost_speeds = false;
    for (const HalfLink& half : halves_) {
      const auto back = std::ranges::lower_bound(halves_, half.peer, {}, &HalfLink::own);
      const bool is_mutual = back != halves_.end() && back->own == half.peer && back->peer == half.own;
      if (!is_mutual && format_ == DumpFormat::ibnetdiscover)
        fail(half.line, "the other end does not list this link, so the dump is cut off or was edited");
      if (is_mutual && half.peer < half.own) continue;
      if (is_inside_switch(half.own.first) || is_inside_switch(half.peer.first)) {
        ++built_.aggregation_links;
        continue;
      }
      const Speed slower = is_mutual && back->speed != Speed{} && (half.speed == Speed{} || back->speed < half.speed)
                               ? back->speed
                               : half.speed;
      const bool is_lost = is_simulated && slower <= gbps(10);
      lost_speeds = lost_speeds || is_lost;
      built_.links.push_back(
          {end_at(half.own, uses), end_at(half.peer, uses), is_lost ? Speed{} : slower, format_.value()});
    }
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      if (!is_inside_switch(id)) ++(nodes_[id].is_switch ? built_.switches : built_.adapters);
      if (nodes_[id].is_switch) built_.listed.emplace_back(end_at({id, 0}, uses).device, format_.value());
    }
    built_.formats.push_back(format_.value());
    if (lost_speeds)
      built_.warnings.push_back(
          {"speeds-not-shown",
           source_->name + " is from a simulator that does not know these speeds, so they are not compared"});
    if (complaints_ > 0)
      built_.warnings.push_back(
          {"discovery-errors", fmt::format("{} has {} from ibnetdiscover, so links may be missing only from the dump",
                                           source_->name, counted(complaints_, "complaint"))});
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
