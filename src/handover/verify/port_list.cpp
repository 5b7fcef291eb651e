#include "handover/verify/port_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/files/pasted_text.hpp"

namespace fabricbom::core {
namespace {

/// ibdiagnet leaves out a GUID's leading zeros in some places.
std::string_view guid_digits(std::string_view guid) {
  return guid.substr(std::min(guid.find_first_not_of("0x"), guid.size()));
}

class PortListNodes {
 public:
  PortListNodes(const std::vector<PortLine>& lines, DumpFormat format, const SharedSource& source, AsBuilt& built)
      : lines_(lines), format_(format), source_(source), built_(built) {}

  void add() {
    std::vector<std::uint32_t> owners;
    owners.reserve(lines_.size());
    for (const PortLine& line : lines_) owners.push_back(add_own(line));
    // Before a subnet manager has run, no link is active and the cables can be checked all the same.
    const bool has_manager = std::ranges::count(lines_, PortLine::State::active, &PortLine::state) > 0;
    std::vector<HalfLink> halves;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const PortLine& line = lines_[index];
      if (line.state == PortLine::State::down) {
        ++built_.down_ports;
        continue;
      }
      const std::uint32_t peer = node_of(line.peer);
      halves.push_back({{owners[index], line.number},
                        {peer, number_of(peer, line)},
                        line.lanes,
                        line.lane * line.lanes,
                        line.line,
                        has_manager && line.state != PortLine::State::active ? "it has light, and is not active" : ""});
    }
    find_switches(halves);
    if (!has_manager && !halves.empty())
      warn("links-inactive", "no active link, so no subnet manager runs; only the cables are judged");
    const std::vector<HalfLink> links = join_halves(std::move(halves), [&](HalfLink& half) {
      const IbNode& peer = nodes_[half.peer.first];
      if (peer.line > 0 && peer.is_switch) half.doubt = "its other end does not list it as up";
    });
    add_subnet({source_->name, format_, nodes_, links}, built_);
    const auto is_unlisted = [](const IbNode& node) { return node.is_switch && node.line == 0; };
    if (const Count unlisted = std::ranges::count_if(nodes_, is_unlisted); unlisted > 0)
      warn("dump-partial", fmt::format("no lines of {} that it names, such as '{}', so it is cut off or shows a part",
                                       counted(unlisted, "switch", "switches"),
                                       std::ranges::find_if(nodes_, is_unlisted)->description));
  }

 private:
  void warn(const char* code, const std::string& what) {
    built_.warnings.push_back({code, fmt::format("{} has {}", source_->name, what)});
  }

  std::uint32_t add_own(const PortLine& line) {
    const std::uint32_t id = node_of(line.own);
    if (nodes_[id].line == 0) nodes_[id].line = line.line;
    if (line.is_switch) stated_[id] = *line.is_switch;
    by_address_.try_emplace({line.own.description, line.own.lid}, id);
    if (!numbers_.try_emplace({id, line.own.label}, line.number).second)
      reject({source_, line.line, 1}, "bad-dump", "this port was listed before; is this more than one dump?",
             "give each dump of a subnet in a file of its own");
    if (const auto [usual, is_new] = usual_numbers_.try_emplace(line.own.label, line.number);
        usual->second != line.number)
      usual->second = 0;
    return id;
  }

  /// iblinkinfo names a peer only by its description and its LID.
  std::uint32_t node_of(const ListedPort& end) {
    const auto next = static_cast<std::uint32_t>(nodes_.size());
    const std::uint32_t id = end.guid.empty() ? by_address_.try_emplace({end.description, end.lid}, next).first->second
                                              : by_guid_.try_emplace(guid_digits(end.guid), next).first->second;
    if (id == next) nodes_.push_back({end.guid.empty() ? end.lid : end.guid, end.description});
    return id;
  }

  /// ibdiagnet gives a peer's port by its label, such as 1/17/2, and each switch's own lines have the number for that.
  Count number_of(std::uint32_t peer, const PortLine& line) {
    const std::string_view label = line.peer.label;
    if (const auto own = numbers_.find({peer, label}); own != numbers_.end()) return own->second;
    if (const std::optional<Count> number = number_after(label, "")) return *number;
    if (nodes_[peer].line == 0 && !is_managed_switch(nodes_[peer]))
      return number_after(label.substr(label.find_last_not_of(decimal_digits) + 1), "").value_or(1);
    const auto usual = usual_numbers_.find(label);
    if (usual == usual_numbers_.end() || usual->second == 0)
      reject({source_, line.line, 1}, "bad-dump",
             fmt::format("the dump has no port {} of '{}', so it is cut off", label, line.peer.description),
             "give the whole file");
    return usual->second;
  }

  static bool is_managed_switch(const IbNode& node) { return node.description.starts_with("MF0;"); }

  /// Where the dump does not say: an adapter has a GUID for each of its one or two ports. Only a planarized one has
  /// more ports, of one lane each.
  void find_switches(const std::vector<HalfLink>& halves) {
    std::map<std::uint32_t, std::set<Count>> wide_ports;
    for (const HalfLink& half : halves) {
      for (const IbPort& end : {half.own, half.peer}) {
        if (half.lanes != 1) wide_ports[end.first].insert(end.second);
      }
    }
    std::vector<Count> listed(nodes_.size());
    for (const auto& entry : numbers_) ++listed[entry.first.first];
    constexpr Count most_adapter_ports = 8;
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      const std::set<Count>& ports = wide_ports[id];
      const bool looks_so = is_managed_switch(nodes_[id]) || listed[id] > most_adapter_ports ||
                            (!ports.empty() && (*ports.rbegin() > 2 || listed[id] > 2));
      nodes_[id].is_switch = stated_.try_emplace(id, looks_so).first->second;
    }
  }

  const std::vector<PortLine>& lines_;
  DumpFormat format_;
  const SharedSource& source_;
  AsBuilt& built_;
  std::vector<IbNode> nodes_;
  std::unordered_map<std::string_view, std::uint32_t> by_guid_;
  std::map<std::pair<std::string_view, std::string_view>, std::uint32_t> by_address_;
  std::map<std::uint32_t, bool> stated_;                                 ///< whether a node is a switch
  std::map<std::pair<std::uint32_t, std::string_view>, Count> numbers_;  ///< by node and label
  std::map<std::string_view, Count> usual_numbers_;                      ///< by label; 0 where switches differ
};

}  // namespace

void add_port_lines(const std::vector<PortLine>& lines, DumpFormat format, const SharedSource& source, AsBuilt& built) {
  PortListNodes(lines, format, source, built).add();
}

}  // namespace fabricbom::core
