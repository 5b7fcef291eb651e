#include "failures/network_graph.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/kind_index.hpp"

namespace fabricbom::core {

NetworkGraph::NetworkGraph(const Plan& plan, NetworkKind kind, const NvlinkDomains* nvlink)
    : network(kind),
      domains(nvlink),
      links{{0}, {0}},
      vertex_of(plan.fabric.devices.size(), none),
      clients_of(plan.fabric.devices.size()) {
  const Fabric& fabric = plan.fabric;
  const NetworkKind owner = plan.scenario.network(kind)->switches_of();
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (device.network != owner) continue;
    vertex_of[id] = static_cast<Vertex>(nodes.size());
    switches.push_back(id);
    nodes.push_back({std::min(static_cast<int>(*device.tier) + 1, top_level)});
  }
  if (!plan.network(kind).is_clos()) mesh.emplace(plan, kind);
  std::vector<IdRange<LinkId>> host_links;
  std::vector<IdRange<LinkId>> switch_links;
  for (const Route& route : plan.floor.routes) {
    const Segment& segment = fabric.segments[route.segment];
    if (segment.network != network) continue;
    links = {links.size() == 0 ? route.links.first : links.first, route.links.last};
    // A link between peers is no way up to the top.
    if (segment.layer == Segment::Layer::endpoint || segment.layer == Segment::Layer::peer ||
        (mesh && segment.joins_switches()))
      continue;
    std::vector<IdRange<LinkId>>& runs = segment.layer == Segment::Layer::host ? host_links : switch_links;
    if (runs.empty() || runs.back().last != route.links.first) runs.push_back(route.links);
    runs.back().last = route.links.last;
  }
  ends_.resize(links.size());

  ArcList list;
  list.reserve(ends_.size());
  for (const IdRange<LinkId> run : switch_links) add_switch_links(fabric, run, list);
  for (const IdRange<LinkId> run : host_links) add_host_links(fabric, run);
  if (!plan.network(kind).hosts_alike) skip_unused_adapters(fabric, host_links);
  add_clients(fabric, host_links);
  add_gpu_groups(list);
  number_client_kinds();
  add_arcs(list);
}

void NetworkGraph::add_switch_links(const Fabric& fabric, IdRange<LinkId> run, ArcList& list) {
  for (const LinkId id : run) {
    const Link& link = fabric.links[id];
    const Vertex upper = vertex_of[fabric.cages[link.b].device];
    if (upper == none) continue;  // it leads into another network
    const Vertex lower = vertex_of[fabric.cages[link.a].device];
    list.emplace_back(upper, lower);
    ++nodes[lower].links_up;
    ends_at(id) = {upper, static_cast<std::uint32_t>(nodes[upper].level), lower};
  }
}

/// Here each link's client is numbered within its host. `add_clients` then numbers them through all hosts.
void NetworkGraph::add_host_links(const Fabric& fabric, IdRange<LinkId> run) {
  for (const LinkId id : run) {
    const Link& link = fabric.links[id];
    const Cage& cage = fabric.cages[link.a];
    const auto client = static_cast<std::uint32_t>(
        is_compute(network) ? fabric.cage_kinds[cage.kind].adapter_of(cage.number, link.a_port) : 0);
    clients_of[cage.device].count = std::max(clients_of[cage.device].count, client + 1);
    ends_at(id) = {vertex_of[fabric.cages[link.b].device], 1, client};
  }
}

/// A host's GPUs share those of its adapters that have links.
void NetworkGraph::skip_unused_adapters(const Fabric& fabric, std::span<const IdRange<LinkId>> host_links) {
  std::map<std::pair<DeviceId, std::uint32_t>, std::vector<LinkId>> adapters;
  for (const IdRange<LinkId> run : host_links) {
    for (const LinkId id : run) adapters[{fabric.cages[fabric.links[id].a].device, ends_at(id).lower}].push_back(id);
  }
  for (const DeviceId id : clients_of.ids()) clients_of[id].count = 0;
  for (const auto& [adapter, own] : adapters) {
    for (const LinkId id : own) ends_at(id).lower = clients_of[adapter.first].count;
    ++clients_of[adapter.first].count;
  }
}

void NetworkGraph::add_clients(const Fabric& fabric, std::span<const IdRange<LinkId>> host_links) {
  std::uint32_t all = 0;
  for (const DeviceId id : fabric.devices.ids()) clients_of[id].first = std::exchange(all, all + clients_of[id].count);
  clients.reserve(all);
  has_domain.resize(domains != nullptr ? domains->gpus.size() : 0);
  for (const DeviceId id : fabric.devices.ids()) {
    const std::uint32_t count = clients_of[id].count;
    if (count == 0) continue;
    const double each = quotient(fabric.devices[id].gpus, count);
    const NvlinkDomains::Range range = domains != nullptr ? domains->of_device[id] : NvlinkDomains::Range{};
    for (std::uint32_t client = 0; client < count; ++client) {
      const std::uint32_t domain = range.count > 1 ? range.first + client * range.count / count : range.first;
      clients.push_back({.domain = range.count > 0 ? domain : none, .gpus = each});
    }
    if (range.count > 0) std::fill_n(has_domain.begin() + range.first, range.count, true);
  }
  for (const IdRange<LinkId> run : host_links) {
    for (const LinkId id : run) ends_at(id).lower += clients_of[fabric.cages[fabric.links[id].a].device].first;
  }
  uplinks = {clients.size(), [&](const auto& put) {
               for (const IdRange<LinkId> run : host_links) {
                 for (const LinkId id : run) put(ends_at(id).lower, {id, ends_at(id).upper});
               }
             }};
}

void NetworkGraph::add_gpu_groups(ArcList& list) {
  const auto first_group = static_cast<Vertex>(nodes.size());
  KindIndex groups;
  KindIndex::Key key;
  for (std::uint32_t index = 0; index < clients.size(); ++index) {
    Client& client = clients[index];
    key.clear();
    for (const Uplink uplink : uplinks[index]) key.push_back(uplink.leaf);
    std::ranges::sort(key);
    key.push_back(client.domain == none ? 0 : 1);  // GPUs with NVLink and without are never in one group
    client.gpu_group = first_group + groups.add(key, index);
    if (client.gpu_group == nodes.size()) {
      nodes.push_back({.links_up = count_of(uplinks[index])});
      for (const Uplink uplink : uplinks[index]) list.emplace_back(uplink.leaf, client.gpu_group);
    }
    Node& gpu_group = nodes[client.gpu_group];
    gpu_group.gpus += client.gpus;
    gpus += client.gpus;
    if (gpu_group.domains.empty() || gpu_group.domains.back() != client.domain)
      gpu_group.domains.push_back(client.domain);
  }
}

void NetworkGraph::number_client_kinds() {
  std::map<std::tuple<double, Count, Count>, std::uint32_t> kinds;
  for (Client& client : clients) {
    const Count domain_gpus = client.domain == none ? 0 : domains->gpus[client.domain];
    client.kind =
        kinds.try_emplace({client.gpus, nodes[client.gpu_group].links_up, domain_gpus}, kinds.size()).first->second;
  }
}

/// Parallel links become one arc. Each switch's links are sorted first, so that their order does not decide its kind.
void NetworkGraph::add_arcs(const ArcList& list) {
  const Buckets<Vertex> below(switches.size(), [&list](const auto& put) {
    for (const auto& [upper, lower] : list) put(upper, lower);
  });
  ArcList ends;
  std::vector<Arc> counts;
  ends.reserve(list.size());
  counts.reserve(list.size());
  KindIndex kinds;
  KindIndex::Key key;
  for (Vertex upper = 0; upper < switches.size(); ++upper) {
    key.assign(below[upper].begin(), below[upper].end());
    if (!std::ranges::is_sorted(key)) std::ranges::sort(key);
    for (const Vertex lower : key) {
      if (ends.empty() || ends.back() != std::pair(upper, lower)) {
        ends.emplace_back(upper, lower);
        counts.emplace_back();
      }
      ++counts.back().links;
    }
    key.push_back(static_cast<std::uint32_t>(nodes[upper].links_up));
    if (mesh) key.push_back(upper);  // no two are known to be alike
    switch_kinds.push_back(kinds.add(key, upper));
  }
  arcs = Arcs(boost::edges_are_sorted, ends.begin(), ends.end(), counts.begin(), static_cast<Vertex>(nodes.size()),
              static_cast<Vertex>(ends.size()));
}

}  // namespace fabricbom::core
