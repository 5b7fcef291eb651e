#include "handover/verify/subnet_links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "catalog/infiniband.hpp"
#include "formats/files/pasted_text.hpp"
#include "handover/verify/terminal_log.hpp"

namespace fabricbom::core {
namespace {

std::string_view program_of(DumpFormat format) { return words_in_line(name_of(format))[0]; }

/// A managed switch says "MF0;leaf1:MQM9700/U1", and an adapter "host mlx5_3".
struct NodeName {
  std::string_view device;
  std::string_view adapter;
  std::string_view model;
  std::uint8_t chip = 0;
  bool is_known = true;  ///< false for a factory's description, or one that another node has too

  explicit NodeName(const IbNode& node) {
    std::string_view text = node.description;
    if (node.is_switch) {
      const std::size_t slash = text.rfind('/');
      const auto unit = slash == std::string_view::npos ? std::nullopt : number_after(text.substr(slash), "/U");
      chip = static_cast<std::uint8_t>(unit.value_or(0));
      if (unit) text = text.substr(0, slash);
      text = text.substr(text.find(';') + 1);
      device = trimmed(text.substr(0, text.find(':')));
      if (text.find(':') != std::string_view::npos) model = text.substr(text.find(':') + 1);
    } else {
      device = text.substr(0, text.find_first_of(" \t"));
      adapter = trimmed(text.substr(device.size()));
    }
    is_known = !device.empty() && node.description.find("Mellanox Technologies") == std::string_view::npos &&
               !node.description.starts_with("localhost");
  }
};

class SubnetLinks {
 public:
  SubnetLinks(const DumpedSubnet& subnet, AsBuilt& built) : subnet_(subnet), nodes_(subnet.nodes), built_(built) {
    // In all but ibnetdiscover's usual form, each port of an adapter has a GUID of its own, and so is a node here.
    std::vector<Count> ports(nodes_.size());
    for (const HalfLink& link : subnet.links) {
      for (const IbPort& end : {link.own, link.peer}) {
        if (subnet.format != DumpFormat::ibnetdiscover && !nodes_[end.first].is_switch) ports[end.first] = end.second;
      }
    }
    std::map<std::pair<std::string_view, Count>, std::size_t> firsts;
    for (std::size_t id = 0; id < nodes_.size(); ++id) {
      names_.emplace_back(nodes_[id]);
      const auto [first, is_new] = firsts.try_emplace({nodes_[id].description, ports[id]}, id);
      if (!is_new) names_[id].is_known = names_[first->second].is_known = false;
    }
    const std::string simulated = fmt::format("{:04x}", simulated_guids >> 48);
    is_simulated_ =
        std::ranges::all_of(nodes_, [&](const IbNode& own) { return own.line == 0 || own.key.find(simulated) == 2; });
  }

  void add() {
    for (const HalfLink& link : subnet_.links) {
      if (is_aggregation_node(link.own.first) || is_aggregation_node(link.peer.first)) {
        ++built_.aggregation_links;
      } else if (!is_inner(link)) {
        add_link(link);
      }
    }
    std::set<std::string_view> counted_once;
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      if (is_aggregation_node(id) || is_router_port(id)) continue;
      if (!nodes_[id].is_switch) {
        ++built_.adapters;
        continue;
      }
      if (!planarized_.contains(names_[id].device) || counted_once.insert(names_[id].device).second) ++built_.switches;
      if (nodes_[id].line > 0) built_.listed.push_back({end_at({id, 0}), built_.next_file()});
    }
    built_.formats.push_back(subnet_.format);
    if (lost_speeds_)
      built_.warnings.push_back(
          make_note("speeds-not-shown",
                    fmt::format("{} is from a simulator that does not know these speeds, so they are not compared",
                                subnet_.file)));
  }

 private:
  [[nodiscard]] bool is_aggregation_node(std::uint32_t id) const {
    return nodes_[id].description.find("Aggregation Node") != std::string_view::npos;
  }
  /// "MF0;leaf1:Q3400_RA/U2/RT"
  [[nodiscard]] bool is_router_port(std::uint32_t id) const { return nodes_[id].description.ends_with("/RT"); }

  /// A link of full width between two chips of a box is a cable, as the halves of a Q3200 are separate switches.
  [[nodiscard]] bool is_inner(const HalfLink& link) const {
    const NodeName& a = names_[link.own.first];
    const NodeName& b = names_[link.peer.first];
    return is_router_port(link.own.first) || is_router_port(link.peer.first) ||
           (a.chip > 0 && b.chip > 0 && a.chip != b.chip && a.device == b.device &&
            link.lanes < usual_infiniband_lanes);
  }

  SeenEnd end_at(IbPort at) {
    const IbNode& node = nodes_[at.first];
    const NodeName& name = names_[at.first];
    Words& words = built_.words;
    if (!name.is_known)
      return {.device = words.add(fmt::format("{} ({})", node.description, node.key)),
              .port = words.add(std::to_string(at.second)),
              .form = node.is_switch ? SeenEnd::PortForm::number : SeenEnd::PortForm::name,
              .nameless = true};
    if (node.is_switch)
      return {.device = words.add(name.device),
              .port = words.add(std::to_string(at.second)),
              .description = words.add(name.model),
              .form = SeenEnd::PortForm::number,
              .chip = name.chip};
    return {words.add(name.device),
            words.add(at.second == 1 && !name.adapter.empty() ? std::string(name.adapter)
                                                              : fmt::format("{}/{}", name.adapter, at.second))};
  }

  void add_link(HalfLink link) {
    // Each chip of a Quantum-X800 has one lane of every cable, at the same port number. An adapter has a port for each.
    const bool is_lane = link.lanes == 1 && (link.speed == Speed{} || link.speed >= gbps(200)) &&
                         (names_[link.own.first].chip > 0 || names_[link.peer.first].chip > 0);
    for (IbPort* end : {&link.own, &link.peer}) {
      if (is_lane && !nodes_[end->first].is_switch) end->second = (end->second - 1) / usual_infiniband_lanes + 1;
    }
    // ibsim gives any speed that it does not know as SDR.
    const bool is_lost = is_simulated_ && link.speed <= gbps(10);
    lost_speeds_ = lost_speeds_ || is_lost;
    SeenLink seen{.a = end_at(link.own),
                  .b = end_at(link.peer),
                  .speed = is_lost ? Speed{} : link.speed,
                  .format = subnet_.format,
                  .file = built_.next_file()};
    seen.has_unknown_speed = !is_lost && link.lanes > 0 && link.speed == Speed{} && link.doubt.empty();
    if (seen.has_unknown_speed || !link.doubt.empty()) {
      seen.state = LinkState::doubtful;
      seen.remark =
          built_.words.add(seen.has_unknown_speed ? fmt::format("{} could not tell its speed, and a newer one may",
                                                                program_of(subnet_.format))
                                                  : std::string(link.doubt));
    }
    if (!is_lane || !join_lane(link, seen)) built_.links.push_back(seen);
  }

  /// Whether an earlier lane has brought the link, to which this one's speed is then added.
  bool join_lane(const HalfLink& lane, const SeenLink& seen) {
    const auto ends = std::minmax({std::pair(seen.a.device, seen.a.port), std::pair(seen.b.device, seen.b.port)});
    const auto [first, is_new] = cables_.try_emplace(ends, built_.links.size());
    if (is_new) return false;
    SeenLink& cable = built_.links[first->second];
    const Speed speed = cable.speed + seen.speed;
    if (seen.state > cable.state) cable = seen;
    cable.speed = speed;
    for (const IbPort& end : {lane.own, lane.peer}) {
      if (nodes_[end.first].is_switch) planarized_.insert(names_[end.first].device);
    }
    return true;
  }

  using NamedEnd = std::pair<WordId, WordId>;

  const DumpedSubnet& subnet_;
  std::span<const IbNode> nodes_;
  AsBuilt& built_;
  std::vector<NodeName> names_;
  bool is_simulated_ = false;
  bool lost_speeds_ = false;
  std::map<std::pair<NamedEnd, NamedEnd>, std::size_t> cables_;  ///< into AsBuilt::links
  std::set<std::string_view> planarized_;
};

}  // namespace

std::vector<HalfLink> join_halves(std::vector<HalfLink> halves, const std::function<void(HalfLink&)>& one_sided) {
  std::ranges::stable_sort(halves, {}, &HalfLink::own);
  std::vector<HalfLink> links;
  for (const HalfLink& half : halves) {
    const auto back = std::ranges::lower_bound(halves, half.peer, {}, &HalfLink::own);
    const bool is_mutual = back != halves.end() && back->own == half.peer && back->peer == half.own;
    if (is_mutual && half.peer < half.own) continue;
    HalfLink& link = links.emplace_back(half);
    if (!is_mutual) {
      one_sided(link);
      continue;
    }
    if (link.doubt.empty()) link.doubt = back->doubt;
    if (back->speed != Speed{} && (half.speed == Speed{} || back->speed < half.speed)) {
      link.speed = back->speed;
      link.lanes = back->lanes;
    }
  }
  return links;
}

bool is_complaint(std::string_view line) { return line.starts_with("ibwarn") || line.starts_with("src/"); }

Warning discovery_errors(std::string_view file, Count complaints, DumpFormat format) {
  return {"discovery-errors", fmt::format("{} has {} from {}, so links may be missing only from the dump", file,
                                          counted(complaints, "complaint"), program_of(format))};
}

void add_subnet(const DumpedSubnet& subnet, AsBuilt& built) { SubnetLinks(subnet, built).add(); }

}  // namespace fabricbom::core
