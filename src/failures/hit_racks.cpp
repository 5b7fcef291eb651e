#include "failures/hit_racks.hpp"

#include <algorithm>
#include <cmath>

#include "failures/switch_mesh.hpp"

namespace fabricbom::core {

namespace {

struct LinksUp {
  std::uint32_t all = 0;
  std::uint32_t working = 0;
  double dead_gpus = 0;  ///< of an adapter

  [[nodiscard]] bool lost() const { return all > 0 && working == 0; }
};

/// The links of each host's adapters on the compute network, and how many of them still lead to the top tier.
IdVector<DeviceId, std::vector<LinksUp>> adapters_after(const Plan& plan, const Outage& outage,
                                                        const IdVector<DeviceId, std::uint8_t>& failed) {
  const Fabric& fabric = plan.fabric;
  std::vector<bool> cut(fabric.links.size());
  for (const LinkId id : outage.links) cut[id.index] = true;
  IdVector<DeviceId, LinksUp> switches(fabric.devices.size());
  IdVector<DeviceId, std::vector<LinksUp>> adapters(fabric.devices.size());
  std::array<bool, all_networks.size()> is_mesh{};
  for (const Network& network : plan.networks) {
    if (!is_compute(network.kind) || network.is_clos()) continue;
    is_mesh.at(static_cast<std::size_t>(network.kind)) = true;
    for (const DeviceId id : SwitchMesh(plan, network.kind).stranded(outage.devices, outage.links))
      switches[id].all = 1;
  }
  for (const Segment::Layer layer : {Segment::Layer::spine_uplink, Segment::Layer::uplink, Segment::Layer::host}) {
    for (const LinkId id : fabric.links.ids()) {
      const Link& link = fabric.links[id];
      const Segment& segment = fabric.segments[link.segment];
      if (!is_compute(segment.network) || segment.layer != layer ||
          (segment.joins_switches() && is_mesh.at(static_cast<std::size_t>(segment.network))))
        continue;
      const Cage& lower = fabric.cages[link.a];
      const DeviceId upper = fabric.cages[link.b].device;
      LinksUp* up = &switches[lower.device];
      if (layer == Segment::Layer::host) {
        const std::size_t adapter = fabric.kind_of(link.a).adapter_of(lower.number, link.a_port);
        std::vector<LinksUp>& own = adapters[lower.device];
        own.resize(std::max(own.size(), adapter + 1));
        up = &own[adapter];
      }
      ++up->all;
      up->working += !cut[id.index] && failed[upper] == 0 && !switches[upper].lost() ? 1 : 0;
    }
  }
  for (const DeviceId id : adapters.ids()) std::erase_if(adapters[id], [](const LinksUp& own) { return own.all == 0; });
  return adapters;
}

}  // namespace

std::vector<HitRack> racks_hit(const Plan& plan, const Outage& outage) {
  const Fabric& fabric = plan.fabric;
  IdVector<DeviceId, std::uint8_t> failed(fabric.devices.size());
  for (const DeviceId id : outage.devices) failed[id] = 1;
  IdVector<DeviceId, std::vector<LinksUp>> adapters = adapters_after(plan, outage, failed);
  for (const DeviceId id : fabric.devices.ids()) {
    if (fabric.devices[id].gpus > 0 && adapters[id].empty()) adapters[id].resize(1);
  }
  const auto gpus_each = [&](DeviceId host) { return quotient(fabric.devices[host].gpus, count_of(adapters[host])); };
  for (const Gpu gpu : outage.gpus) {
    const auto from = static_cast<double>(gpu.number);
    double first = 0;
    for (LinksUp& adapter : adapters[gpu.host]) {
      adapter.dead_gpus += std::max(0.0, std::min(from + 1, first + gpus_each(gpu.host)) - std::max(from, first));
      first += gpus_each(gpu.host);
    }
  }

  IdVector<RackId, std::pair<double, double>> sums(plan.racks.size());
  for (const DeviceId id : fabric.devices.ids()) {
    for (const LinksUp& adapter : adapters[id]) {
      auto& [cut_off, degraded] = sums[fabric.devices[id].slot.rack];
      const double lost = failed[id] == 1 || adapter.lost() ? gpus_each(id) : adapter.dead_gpus;
      cut_off += lost;
      degraded += adapter.working < adapter.all ? gpus_each(id) - lost : 0;
    }
  }
  std::vector<HitRack> racks;
  for (const RackId id : sums.ids()) {
    const HitRack rack{id, std::llround(sums[id].first), std::llround(sums[id].second)};
    if (rack.cut_off + rack.degraded > 0) racks.push_back(rack);
  }
  return racks;
}

}  // namespace fabricbom::core
