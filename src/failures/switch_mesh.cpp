#include "failures/switch_mesh.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <boost/property_map/property_map.hpp>
#include <map>
#include <numeric>
#include <set>

namespace fabricbom::core {

/// The sets of switches that the pairs so far have joined.
class SwitchMesh::Pieces {
 public:
  explicit Pieces(std::size_t vertices) : ranks_(vertices), parents_(vertices) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// A vertex that stands for its piece.
  Vertex of(Vertex vertex) { return sets().find_set(vertex); }
  /// False if its switches were joined already.
  bool join(const Pair& pair) {
    if (of(pair.a) == of(pair.b)) return false;
    sets().union_set(pair.a, pair.b);
    return true;
  }

 private:
  template <class Value>
  using Map = boost::iterator_property_map<Value*, boost::typed_identity_property_map<Vertex>>;
  boost::disjoint_sets<Map<std::uint8_t>, Map<Vertex>, boost::find_with_path_halving> sets() {
    return {Map<std::uint8_t>(ranks_.data()), Map<Vertex>(parents_.data())};
  }

  std::vector<std::uint8_t> ranks_;
  std::vector<Vertex> parents_;
};

SwitchMesh::SwitchMesh(const Plan& plan, NetworkKind network)
    : fabric_(plan.fabric),
      vertex_of_(fabric_.devices.size(), DeviceId::none),
      pair_of_(fabric_.links.size(), LinkId::none) {
  for (const DeviceId id : fabric_.devices.ids()) {
    if (fabric_.devices[id].network != network) continue;
    vertex_of_[id] = static_cast<Vertex>(switches_.size());
    switches_.push_back(id);
  }
  std::map<std::pair<Vertex, Vertex>, std::vector<LinkId>> between;
  for (const LinkId id : fabric_.links.ids()) {
    const Link& link = fabric_.links[id];
    const Segment& segment = fabric_.segments[link.segment];
    const DeviceId lower = fabric_.cages[link.a].device;
    const Vertex upper = vertex_of_[fabric_.cages[link.b].device];
    if (segment.network != network || upper == DeviceId::none) continue;
    if (segment.joins_switches()) between[{vertex_of_[lower], upper}].push_back(id);
    if (segment.layer == Segment::Layer::host) host_links_.push_back({lower, id, upper});
  }
  std::ranges::stable_sort(host_links_, {}, &HostLink::host);
  for (const auto& [ends, links] : between) pairs_.push_back({ends.first, ends.second, count_of(links), links[0]});
  put_forests_first();

  Pieces parts(switches_.size());
  for (std::uint32_t index = 0; index < pairs_.size(); ++index) {
    parts.join(pairs_[index]);
    for (const LinkId id : between[{pairs_[index].a, pairs_[index].b}]) pair_of_[id] = index;
  }
  std::vector<Tier> top_tiers(switches_.size(), Tier::leaf);
  for (const DeviceId id : switches_) {
    Tier& top = top_tiers[part_of_.emplace_back(parts.of(vertex_of_[id]))];
    top = std::max(top, fabric_.devices[id].tier.value());
  }
  for (const DeviceId id : switches_)
    is_top_.push_back(fabric_.devices[id].tier == top_tiers[part_of_[vertex_of_[id]]]);
}

void SwitchMesh::put_forests_first() {
  constexpr int forests = 4;
  std::vector<Pair> rest = std::exchange(pairs_, {});
  for (int forest = 0; forest < forests; ++forest) {
    Pieces pieces(switches_.size());
    for (const Pair& pair : std::exchange(rest, {})) (pieces.join(pair) ? pairs_ : rest).push_back(pair);
    if (forest == 0) first_forest_ = pairs_.size();
  }
  pairs_.insert(pairs_.end(), rest.begin(), rest.end());
}

std::vector<LinkId> SwitchMesh::spanning_links() const {
  std::vector<LinkId> links;
  for (const Pair& pair : std::span(pairs_).first(first_forest_)) links.push_back(pair.first);
  return links;
}

std::vector<DeviceId> SwitchMesh::stranded(std::span<const DeviceId> devices, std::span<const LinkId> links) const {
  std::map<std::uint32_t, Count> lost;  // by pair
  for (const LinkId id : links) {
    if (pair_of_[id] != LinkId::none) ++lost[pair_of_[id]];
  }
  std::erase_if(lost, [&](const auto& entry) { return entry.second < pairs_[entry.first].links; });
  const auto is_switch = [&](DeviceId id) { return vertex_of_[id] != DeviceId::none; };
  if (std::ranges::none_of(devices, is_switch) && (lost.empty() || lost.begin()->first >= first_forest_)) return {};

  std::vector<bool> is_dead(switches_.size());
  for (const DeviceId id : devices) {
    if (is_switch(id)) is_dead[vertex_of_[id]] = true;
  }
  // Each part is whole again after one join less than it has working switches.
  Count joins_left = 0;
  std::vector<bool> has_switch(switches_.size());
  for (Vertex vertex = 0; vertex < switches_.size(); ++vertex) {
    if (is_dead[vertex]) continue;
    joins_left += has_switch[part_of_[vertex]] ? 1 : 0;
    has_switch[part_of_[vertex]] = true;
  }
  Pieces pieces(switches_.size());
  for (std::uint32_t index = 0; index < pairs_.size() && joins_left > 0; ++index) {
    const Pair& pair = pairs_[index];
    if (!is_dead[pair.a] && !is_dead[pair.b] && !lost.contains(index) && pieces.join(pair)) --joins_left;
  }
  const std::vector<Vertex> main = main_pieces(pieces, is_dead, devices, links);
  std::vector<DeviceId> found;
  for (Vertex vertex = 0; vertex < switches_.size(); ++vertex) {
    if (!is_dead[vertex] && pieces.of(vertex) != main[part_of_[vertex]]) found.push_back(switches_[vertex]);
  }
  return found;
}

std::vector<SwitchMesh::Vertex> SwitchMesh::main_pieces(Pieces& pieces, const std::vector<bool>& is_dead,
                                                        std::span<const DeviceId> devices,
                                                        std::span<const LinkId> links) const {
  std::vector<Vertex> main(switches_.size(), DeviceId::none);
  std::map<Vertex, std::pair<Count, Count>> weights;  // by piece: its host links, and how early its first one is
  bool has_rivals = false;
  for (Vertex vertex = 0; vertex < switches_.size(); ++vertex) {
    if (is_dead[vertex] || !is_top_[vertex] || !weights.try_emplace(pieces.of(vertex)).second) continue;
    has_rivals = std::exchange(main[part_of_[vertex]], pieces.of(vertex)) != DeviceId::none || has_rivals;
  }
  if (!has_rivals) return main;
  const std::set<DeviceId> dead_devices(devices.begin(), devices.end());
  const std::set<LinkId> dead_links(links.begin(), links.end());
  for (const HostLink& own : host_links_) {
    const auto weight = weights.find(pieces.of(own.leaf));
    if (weight == weights.end() || dead_devices.contains(own.host) || dead_links.contains(own.link)) continue;
    if (weight->second.first++ == 0) weight->second.second = -(&own - host_links_.data());
  }
  for (const auto& [piece, weight] : weights) {
    if (Vertex& best = main[part_of_[piece]]; weight > weights[best]) best = piece;
  }
  return main;
}

}  // namespace fabricbom::core
