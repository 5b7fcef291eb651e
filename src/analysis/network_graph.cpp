#include "analysis/network_graph.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/buckets.hpp"

namespace fabricbom::core {

/// Neighboring links between the same two vertices make one arc.
class NetworkGraph::ArcList {
 public:
  void add(Vertex upper, Vertex lower) {
    if (!ends.empty() && ends.back() == std::pair(upper, lower)) {
      ++arcs.back().links;
      return;
    }
    ends.emplace_back(upper, lower);
    arcs.emplace_back();
  }

  LongVector<std::pair<Vertex, Vertex>> ends;
  LongVector<Arc> arcs;
};

NetworkGraph::NetworkGraph(const Fabric& fabric, NetworkKind kind, const NvlinkDomains* nvlink)
    : network(kind), domains(nvlink), vertex_of(fabric.devices.size(), none), clients_of(fabric.devices.size()) {
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (device.network != network) continue;
    vertex_of[id] = static_cast<Vertex>(nodes.size());
    switches.push_back(id);
    nodes.push_back({static_cast<int>(*device.tier) + 1});
  }
  const auto is_own = [&](const Link& link) { return fabric.segments[link.segment].network == kind; };
  const auto first = std::find_if(fabric.links.begin(), fabric.links.end(), is_own);
  const auto last =
      std::find_if(std::reverse_iterator(fabric.links.end()), std::reverse_iterator(first), is_own).base();
  links = {LinkId{0}.after(first - fabric.links.begin()), LinkId{0}.after(last - fabric.links.begin())};
  ends_.resize(links.last.index - links.first.index);

  ArcList list;
  list.ends.reserve(ends_.size());
  list.arcs.reserve(ends_.size());
  add_links(fabric, list);
  add_clients(fabric);
  add_crowds(list);
  number_kinds();
  arcs = Arcs(boost::edges_are_unsorted_multi_pass, list.ends.begin(), list.ends.end(), list.arcs.begin(),
              static_cast<Vertex>(nodes.size()));
  number_switch_kinds();
}

/// Neither a link between peers nor one into another network is a way up to this network's top.
/// Clients count within their hosts for now.
void NetworkGraph::add_links(const Fabric& fabric, ArcList& list) {
  using Layer = Segment::Layer;
  for (const LinkId id : links) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    const Vertex upper = vertex_of[fabric.cages[link.b].device];
    if (segment.network != network || segment.layer == Layer::endpoint || segment.layer == Layer::peer || upper == none)
      continue;
    const Cage& cage = fabric.cages[link.a];
    std::uint32_t lower = 0;
    if (segment.layer == Layer::host) {
      if (network == NetworkKind::compute)
        lower = static_cast<std::uint32_t>(fabric.cage_kinds[cage.kind].adapter_of(cage.number, link.a_port));
      clients_of[cage.device].count = std::max(clients_of[cage.device].count, lower + 1);
    } else {
      lower = vertex_of[cage.device];
      list.add(upper, lower);
    }
    ends_[id.index - links.first.index] = {upper & 0x3FFF'FFFF, static_cast<std::uint32_t>(nodes[upper].level) & 3,
                                           lower};
  }
  for (std::size_t arc = 0; arc < list.arcs.size(); ++arc)
    nodes[list.ends[arc].second].links_up += list.arcs[arc].links;
}

void NetworkGraph::add_clients(const Fabric& fabric) {
  std::uint32_t all = 0;
  for (const DeviceId id : fabric.devices.ids()) clients_of[id].first = std::exchange(all, all + clients_of[id].count);
  clients.reserve(all);
  for (const DeviceId id : fabric.devices.ids()) {
    const std::uint32_t count = clients_of[id].count;
    if (count == 0) continue;
    const double each = quotient(fabric.devices[id].gpus, count);
    const NvlinkDomains::Range range = domains != nullptr ? domains->of_device[id] : NvlinkDomains::Range{};
    for (std::uint32_t client = 0; client < count; ++client) {
      clients.push_back({.domain = range.count > 0 ? range.first + client * range.count / count : none, .gpus = each});
    }
  }
  for (const LinkId id : links) {
    Ends& ends = ends_[id.index - links.first.index];
    if (ends.level == 1) ends.lower += clients_of[fabric.cages[fabric.links[id].a].device].first;
  }
}

void NetworkGraph::add_crowds(ArcList& list) {
  const Buckets<Vertex> leaves(clients.size(), [this](const auto& put) {
    for (const Ends& ends : ends_) {
      if (ends.level == 1) put(ends.lower, ends.upper);
    }
  });
  // GPUs with NVLink and without are never of one crowd.
  const auto is_before = [&](std::uint32_t a, std::uint32_t b) {
    const bool a_alone = clients[a].domain == none;
    if (a_alone != (clients[b].domain == none)) return a_alone;
    return std::ranges::lexicographical_compare(leaves[a], leaves[b]);
  };
  std::map<std::uint32_t, Vertex, decltype(is_before)> crowds(is_before);  // by their first clients
  // A client is mostly in the crowd of the last one on its first leaf.
  std::vector<std::uint32_t> last_on(nodes.size() + 1, none);
  for (std::uint32_t index = 0; index < clients.size(); ++index) {
    Client& client = clients[index];
    const std::uint32_t last = std::exchange(leaves[index].empty() ? last_on.back() : last_on[leaves[index][0]], index);
    if (last != none && !is_before(last, index) && !is_before(index, last)) {
      client.crowd = clients[last].crowd;
    } else {
      const auto [crowd, is_new] = crowds.try_emplace(index, static_cast<Vertex>(nodes.size()));
      client.crowd = crowd->second;
      if (is_new) {
        nodes.push_back({.links_up = count_of(leaves[index])});
        for (const Vertex leaf : leaves[index]) list.add(leaf, client.crowd);
      }
    }
    Node& crowd = nodes[client.crowd];
    crowd.gpus += client.gpus;
    gpus += client.gpus;
    if (crowd.domains.empty() || crowd.domains.back() != client.domain) crowd.domains.push_back(client.domain);
  }
}

void NetworkGraph::number_kinds() {
  using Kind = std::tuple<double, Count, Count>;
  std::map<Kind, std::uint32_t> kinds;
  auto last = kinds.end();
  for (Client& client : clients) {
    const Kind kind(client.gpus, nodes[client.crowd].links_up,
                    client.domain == none ? 0 : domains->gpus[client.domain]);
    if (last == kinds.end() || last->first != kind) last = kinds.try_emplace(kind, kinds.size()).first;
    client.kind = last->second;
  }
}

void NetworkGraph::number_switch_kinds() {
  const auto same_arc = [this](Arcs::edge_descriptor a, Arcs::edge_descriptor b) {
    return boost::target(a, arcs) == boost::target(b, arcs) && arcs[a].links == arcs[b].links;
  };
  for (Vertex vertex = 0; vertex < switches.size(); ++vertex) {
    bool is_like_last = vertex > 0 && nodes[vertex].links_up == nodes[vertex - 1].links_up;
    if (is_like_last) {
      const auto [first, last] = boost::out_edges(vertex, arcs);
      const auto [other_first, other_last] = boost::out_edges(vertex - 1, arcs);
      is_like_last = std::equal(first, last, other_first, other_last, same_arc);
    }
    switch_kinds.push_back(is_like_last ? switch_kinds.back() : vertex);
  }
}

}  // namespace fabricbom::core
