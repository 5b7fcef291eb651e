#include "failures/bisection.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>
#include <map>

#include "base/kind_index.hpp"
#include "failures/risk_groups.hpp"
#include "failures/shared_parts.hpp"

namespace fabricbom::core {
namespace {

using FlowTraits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
using FlowGraph = boost::adjacency_list<
    boost::vecS, boost::vecS, boost::directedS, boost::no_property,
    boost::property<boost::edge_capacity_t, Count,
                    boost::property<boost::edge_residual_capacity_t, Count,
                                    boost::property<boost::edge_reverse_t, FlowTraits::edge_descriptor>>>>;

// The hosts of each half are one vertex. The switches follow.
constexpr std::uint32_t source_half = 0;
constexpr std::uint32_t sink_half = 1;
constexpr std::uint32_t first_switch = 2;

using Neighbor = std::pair<std::uint32_t, Speed>;  ///< the vertex at the other end of a link, and the link's speed

void add_flow_arc(FlowGraph& graph, std::size_t from, std::size_t to, Speed speed) {
  const auto forth = boost::add_edge(from, to, graph).first;
  const auto back = boost::add_edge(to, from, graph).first;
  boost::put(boost::edge_capacity, graph, forth, speed.raw);
  boost::put(boost::edge_reverse, graph, forth, back);
  boost::put(boost::edge_reverse, graph, back, forth);
}

/// By vertex: the working links of each switch.
Buckets<Neighbor> neighbors_of(const Plan& plan, NetworkKind network, const Outage& outage) {
  const Fabric& fabric = plan.fabric;
  const NetworkSpec& spec = *plan.scenario.network(network);
  // The network that takes its uplinks joins its switches; so do the front end's peer links a pair of one plane.
  const NetworkKind carrier = spec.uplink_to                                           ? *spec.uplink_to
                              : spec.lends_leaves && plan.network(network).planes == 1 ? NetworkKind::converged
                                                                                       : NetworkKind::dci;
  const NetworkKind owner = spec.switches_of();
  const NetworkKind carrier_owner = spec.uplink_to ? plan.scenario.network(carrier)->switches_of() : carrier;
  std::vector<DeviceId> hosts = hosts_by_place(fabric);
  std::erase_if(hosts, [&](DeviceId id) { return is_compute(network) && fabric_of(id, plan) != network; });
  IdVector<DeviceId, std::uint32_t> vertex_of(fabric.devices.size(), DeviceId::none);
  std::uint32_t vertices = first_switch;
  Count gpus = 0;
  for (const DeviceId id : hosts) gpus += fabric.devices[id].gpus;
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (device.network == owner || device.network == carrier_owner || device.network == NetworkKind::dci)
      vertex_of[id] = vertices++;
  }
  Count so_far = 0;
  for (const DeviceId id : hosts) {
    so_far += fabric.devices[id].gpus;
    vertex_of[id] = 2 * so_far <= gpus ? source_half : sink_half;
  }
  for (const DeviceId id : outage.devices) vertex_of[id] = DeviceId::none;
  std::vector<bool> failed(fabric.links.size());
  for (const LinkId id : outage.links) failed[id.index] = true;

  return {vertices, [&](const auto& put) {
            for (const LinkId id : fabric.links.ids()) {
              const Link& link = fabric.links[id];
              const Segment& segment = fabric.segments[link.segment];
              const bool is_carried =
                  segment.network == NetworkKind::dci || (segment.network == carrier && segment.joins_switches());
              if ((segment.network != network && !is_carried) || segment.layer == Segment::Layer::endpoint ||
                  failed[id.index])
                continue;
              const std::uint32_t a = vertex_of[fabric.cages[link.a].device];
              const std::uint32_t b = vertex_of[fabric.cages[link.b].device];
              if (a == DeviceId::none || b == DeviceId::none) continue;
              if (a >= first_switch) put(a, Neighbor(b, segment.speed));
              if (b >= first_switch) put(b, Neighbor(a, segment.speed));
            }
          }};
}

}  // namespace

// Switches with the same links to the same neighbors, such as the leaves of a pod, can share any flow evenly. Merging
// each such kind into one vertex therefore keeps the maximum flow, and leaves a graph that is many times smaller.
Speed bisection(const Plan& plan, NetworkKind network, const Outage& outage) {
  const Buckets<Neighbor> neighbors = neighbors_of(plan, network, outage);
  KindIndex index;
  std::vector<std::uint32_t> merged{source_half, sink_half};  // by vertex
  std::vector<Neighbor> links;
  KindIndex::Key key;
  for (std::uint32_t vertex = first_switch; vertex < neighbors.size(); ++vertex) {
    links.assign(neighbors[vertex].begin(), neighbors[vertex].end());
    std::ranges::sort(links);
    key.clear();
    for (const auto& [neighbor, speed] : links) {
      key.push_back(neighbor);
      key.push_back(static_cast<std::uint32_t>(speed.raw));
    }
    merged.push_back(first_switch + index.add(key, vertex));
  }

  FlowGraph graph(first_switch + index.kinds.size());
  for (const KindIndex::Kind& kind : index.kinds) {
    std::map<std::uint32_t, Speed> capacities;
    for (const auto& [neighbor, speed] : neighbors[kind.first]) capacities[merged[neighbor]] += speed * kind.members;
    for (const auto& [neighbor, capacity] : capacities) {
      if (neighbor == source_half) {
        add_flow_arc(graph, source_half, merged[kind.first], capacity);
      } else {
        add_flow_arc(graph, merged[kind.first], neighbor, capacity);
      }
    }
  }
  return {boost::push_relabel_max_flow(graph, source_half, sink_half)};
}

}  // namespace fabricbom::core
