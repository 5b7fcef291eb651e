#include "workload/machine.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <fmt/core.h>
#include "measures/latency.hpp"
#include "measures/totals.hpp"

namespace fabricbom::core {
namespace {

/// The most hosts of one entry of `systems` that share a leaf of the compute network, and a pod.
struct HostGroups {
  Count on_leaf = 1;
  Count in_pod = 1;
};

HostGroups largest_host_groups(const Plan& plan, Count entry) {
  const Fabric& fabric = plan.fabric;
  std::map<DeviceId, std::set<DeviceId>> leaves;
  std::map<Count, std::set<DeviceId>> pods;
  for (const Route& route : plan.floor.routes) {
    const Segment& segment = fabric.segments[route.segment];
    if (!is_compute(segment.network) || segment.layer != Segment::Layer::host || route.plane != 0 ||
        plan.racks[route.a].group != entry)
      continue;
    for (const Link& link : fabric.links[route.links]) {
      leaves[fabric.cages[link.b].device].insert(fabric.cages[link.a].device);
      pods[fabric.device_of(link.b).pod].insert(fabric.cages[link.a].device);
    }
  }
  HostGroups largest;
  for (const auto& leaf : leaves) largest.on_leaf = std::max(largest.on_leaf, count_of(leaf.second));
  for (const auto& pod : pods) largest.in_pod = std::max(largest.in_pod, count_of(pod.second));
  return largest;
}

constexpr Count any_span = std::numeric_limits<Count>::max();

double achieved_by_adapters(Speed of_host, Count gpus, const Tuning& tuning) {
  constexpr double after_headers = 0.95;  // an estimate
  const double line_rate = in_bytes_a_second(of_host) / static_cast<double>(gpus);
  if (tuning.measured.network_bandwidth > line_rate)
    reject({}, "bad-value",
           fmt::format("workload.measured.network is more than the {:.4g} GB/s that a GPU's adapter can carry",
                       line_rate / 1e9),
           "give that of one GPU, in bytes a second: 400 Gb/s is 50 GB/s");
  return tuning.measured.network_bandwidth.value_or(line_rate * after_headers);
}

double delay_of(NetworkKind network, const Plan& plan, bool across_dci) {
  const std::vector<PathLatency> paths = longest_paths(plan, across_dci);
  const auto path = std::ranges::find(paths, network, &PathLatency::network);
  return path == paths.end() ? 0 : static_cast<double>(path->total().raw) * 1e-12;
}

}  // namespace

const NetworkBand* Machine::band_for(Count span) const {
  const auto band = std::ranges::find_if(network, [span](const NetworkBand& own) { return span <= own.gpus; });
  return band == network.end() ? nullptr : &*band;
}

Machine machine_of(const SystemModel& system, const GpuModel& gpu, const Tuning& tuning, const Catalog& catalog) {
  Machine machine{gpu, {1, gpu.pcie}, {system.host().gpus, gpu.pcie}, {}, false, catalog.protocols, tuning};
  if (system.scale_up && gpu.nvlink) {
    // A bridge has fewer links than the GPU could drive.
    const double share =
        in_bytes_a_second(system.scale_up->link_speed * system.scale_up->links_per_gpu) / gpu.nvlink->bandwidth;
    GpuLink& link = (machine.nvlink = {system.domain_gpus(), *gpu.nvlink}).link;
    link.bandwidth *= share;
    link.achieved *= share;
    if (!system.scale_up->chip_part.valid()) link.in_switch = link.in_switch_rack = 0;
  }
  if (tuning.measured.local_busbw)
    (machine.nvlink.gpus >= machine.pcie.gpus ? machine.nvlink : machine.pcie).link.achieved =
        *tuning.measured.local_busbw;
  if (const AdapterSet* set = system.adapters_for(NetworkKind::compute))
    machine.network = {
        {any_span, achieved_by_adapters(catalog.part(set->model).speed * set->count, system.host().gpus, tuning)}};
  std::erase_if(machine.protocols, [&](const CollectiveProtocol& protocol) {
    return !tuning.protocol.empty() && protocol.name != tuning.protocol;
  });
  return machine;
}

std::string beyond_the_model(const Plan& plan, Count entry) {
  for (const Network& network : plan.networks) {
    if (!has_adapters(network.kind) || !plan.site.groups[entry].is_on(network.kind)) continue;
    if (!network.is_clos()) return fmt::format("the {} network is no Clos of up to three tiers", name_of(network.kind));
    if (!network.hosts_alike)
      return fmt::format("the hosts are not all cabled alike to the {} network, with the same links on each NIC",
                         name_of(network.kind));
  }
  return "";
}

void require_model(const Plan& plan, Count entry) {
  if (const std::string reason = beyond_the_model(plan, entry); !reason.empty())
    refuse({}, "no-estimate", "there is no estimate of time for this design, as " + reason,
           "measure it on the network, or plan a generated design of this size to compare");
}

Machine machine_of(const Plan& plan, Count entry, const GpuModel& gpu, const Tuning& tuning) {
  require_model(plan, entry);
  const SystemModel& system = plan.catalog->systems[plan.site.groups[entry].model];
  Machine machine = machine_of(system, gpu, tuning, *plan.catalog);
  machine.network.clear();
  const NetworkSpec* spec = plan.scenario.network(plan.site.groups[entry].fabric);
  if (spec == nullptr) return machine;
  machine.network_reduces = plan.catalog->switches[*spec->hardware(Tier::leaf).model].protocol == Protocol::infiniband;
  const Network& network = plan.network(spec->kind);
  const Attachment& hosts = *network.attachment_of(entry);
  const Totals totals = add_up(plan);
  const NetworkTotals& own = *std::ranges::find(totals.networks, network.kind, &NetworkTotals::kind);
  const HostGroups groups = largest_host_groups(plan, entry);
  double bandwidth = achieved_by_adapters(hosts.mode.speed * count_of(hosts.ports), system.host().gpus, tuning);
  Count copy_gpus = network.zones.size() == 1 ? any_span : 0;
  for (const Zone& zone : network.zones)
    copy_gpus = std::max(copy_gpus, plan.site.groups[entry].hosts_in(zone) * system.host().gpus);
  const auto add_band = [&](Count gpus, double delay) {
    machine.network.push_back({std::min(gpus, copy_gpus), bandwidth, delay});
  };
  add_band(groups.on_leaf * system.host().gpus, 0);
  if (network.tiers == 1) return machine;

  const double delay = delay_of(network.kind, plan, false);
  const double whole = bandwidth;
  bandwidth /= std::max(1.0, own.oversubscription);
  if (network.tiers == 3) {
    add_band(groups.in_pod * system.host().gpus, delay);
    bandwidth = whole / std::max(1.0, own.oversubscription * own.spine_oversubscription.value_or(1));
    bandwidth = std::min(bandwidth, machine.network.back().bandwidth);
  }
  add_band(any_span, delay);
  if (plan.scenario.join(NetworkKind::compute) != nullptr)
    machine.network.push_back({any_span, std::min(bandwidth, whole / totals.joins.front().oversubscription.value_or(1)),
                               delay_of(network.kind, plan, true)});
  return machine;
}

Machine with_link(Machine machine, const GpuLink& link) {
  constexpr Count most_on_pcie = 8;
  const Count domain = std::max(machine.nvlink.gpus, machine.pcie.gpus);
  machine.nvlink = machine.pcie = {
      link.kind == GpuLinkKind::pcie ? std::min(domain, std::max(most_on_pcie, machine.pcie.gpus)) : domain, link};
  return machine;
}

Machine degraded(Machine machine, double network_kept, double nvlink_kept) {
  for (NetworkBand& band : machine.network) band.bandwidth *= network_kept;
  machine.nvlink.link.bandwidth *= nvlink_kept;
  machine.nvlink.link.achieved *= nvlink_kept;
  return machine;
}

}  // namespace fabricbom::core
