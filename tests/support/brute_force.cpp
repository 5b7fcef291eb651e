#include "support/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace fabricbom::core {

Impact brute_force_impact(const Fabric& fabric, NetworkKind network, const std::set<DeviceId>& devices,
                          const std::set<LinkId>& links) {
  struct Paths {
    Count planned = 0;
    Count working = 0;
    double bandwidth = 0;
  };
  IdVector<DeviceId, Paths> switches(fabric.devices.size());
  std::map<DeviceId, std::map<std::string, Paths>> hosts;
  for (const Segment::Layer layer : {Segment::Layer::spine_uplink, Segment::Layer::uplink, Segment::Layer::host}) {
    for (const LinkId id : fabric.links.ids()) {
      const Link& link = fabric.links[id];
      const Segment& segment = fabric.segments[link.segment];
      if (segment.network != network || segment.layer != layer || fabric.device_of(link.b).network != network) continue;
      const DeviceId a = fabric.cages[link.a].device;
      const DeviceId b = fabric.cages[link.b].device;
      const std::string adapter =
          is_compute(network) ? fabric.kind_of(link.a).adapter_name(fabric.cages[link.a].number, link.a_port) : "";
      Paths& lower = layer == Segment::Layer::host ? hosts[a][adapter] : switches[a];
      const Paths& upper = switches[b];
      ++lower.planned;
      if (links.contains(id) || devices.contains(a) || devices.contains(b) || (upper.planned > 0 && upper.working == 0))
        continue;
      ++lower.working;
      lower.bandwidth += upper.planned == 0 ? 1 : upper.bandwidth / static_cast<double>(upper.planned);
    }
  }
  double cut_off = 0;
  double degraded = 0;
  std::optional<double> kept;
  for (const auto& [host, adapters] : hosts) {
    const double gpus = quotient(fabric.devices[host].gpus, count_of(adapters));
    for (const auto& [name, paths] : adapters) {
      cut_off += paths.working == 0 ? gpus : 0;
      if (paths.working == 0) continue;
      degraded += paths.working < paths.planned ? gpus : 0;
      kept = std::min(kept.value_or(1), paths.bandwidth / static_cast<double>(paths.planned));
    }
  }
  return {std::llround(cut_off), std::llround(degraded), kept.value_or(0)};
}

Impact brute_force_mesh_impact(const Fabric& fabric, const std::set<DeviceId>& devices, const std::set<LinkId>& links) {
  struct Wire {
    DeviceId a;
    DeviceId b;
    bool works = false;
    std::string adapter;
  };
  std::vector<Wire> between;
  std::vector<Wire> from_hosts;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const DeviceId a = fabric.cages[link.a].device;
    const DeviceId b = fabric.cages[link.b].device;
    (fabric.devices[a].tier ? between : from_hosts)
        .push_back({a, b, !links.contains(id) && !devices.contains(a) && !devices.contains(b),
                    fabric.kind_of(link.a).adapter_name(fabric.cages[link.a].number, link.a_port)});
  }
  std::ranges::stable_sort(from_hosts, {}, &Wire::a);
  const std::optional<Tier> top = std::ranges::max(fabric.devices, {}, &Device::tier).tier;
  // From each top switch, all that it reaches. The best has the most host links, and then the first of them.
  std::vector<bool> best(from_hosts.size());
  for (const DeviceId start : fabric.devices.ids()) {
    if (fabric.devices[start].tier != top || devices.contains(start)) continue;
    std::set<DeviceId> reached{start};
    for (std::size_t before = 0; std::exchange(before, reached.size()) != reached.size();) {
      for (const Wire& wire : between) {
        if (wire.works && (reached.contains(wire.a) || reached.contains(wire.b))) reached.insert({wire.a, wire.b});
      }
    }
    std::vector<bool> served(from_hosts.size());
    for (std::size_t index = 0; index < served.size(); ++index)
      served[index] = from_hosts[index].works && reached.contains(from_hosts[index].b);
    const auto rank = [](const std::vector<bool>& own) {
      return std::pair(std::count(own.begin(), own.end(), true), own);
    };
    if (rank(served) > rank(best)) best = served;
  }
  std::map<DeviceId, std::map<std::string, std::set<bool>>> hosts;
  for (std::size_t index = 0; index < best.size(); ++index)
    hosts[from_hosts[index].a][from_hosts[index].adapter].insert(best[index]);
  double cut_off = 0;
  double degraded = 0;
  for (const auto& [host, adapters] : hosts) {
    for (const auto& [name, states] : adapters) {
      const double gpus = quotient(fabric.devices[host].gpus, count_of(adapters));
      cut_off += states == std::set{false} ? gpus : 0;
      degraded += states.size() == 2 ? gpus : 0;
    }
  }
  return {.cut_off = std::llround(cut_off), .degraded = std::llround(degraded), .knows_kept = false};
}

}  // namespace fabricbom::core
