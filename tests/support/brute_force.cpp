#include "support/brute_force.hpp"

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

}  // namespace fabricbom::core
