#include "report/outage.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include "failures/bisection.hpp"
#include "failures/interconnect_failures.hpp"
#include "failures/shared_parts.hpp"
#include "failures/switch_mesh.hpp"

namespace fabricbom::core {
namespace {

struct HurtDomain {
  const SystemModel* system = nullptr;
  std::vector<DeviceId> hosts;
  std::vector<DeviceId> switch_boxes;
  std::set<Count> cartridges;
  std::set<std::size_t> ties;
};

bool has_failed(const Outage& outage, DeviceId device) {
  return std::ranges::binary_search(outage.devices, device.index, {}, &DeviceId::index);
}

bool has_failed(const Outage& outage, LinkId link) {
  return std::ranges::binary_search(outage.links, link.index, {}, &LinkId::index);
}

std::map<std::uint32_t, HurtDomain> hurt_domains(const Plan& plan, const NvlinkDomains& domains, const Outage& outage) {
  const Fabric& fabric = plan.fabric;
  std::map<std::uint32_t, HurtDomain> hurt;
  for (const DeviceId id : outage.devices) {
    if (fabric.devices[id].gpus == 0 && domains.of_device[id].count > 0) hurt.try_emplace(domains.of_device[id].first);
  }
  for (const auto& [domain, cartridge] : outage.cartridges) hurt[domain].cartridges.insert(cartridge);
  for (std::size_t index = 0; index < fabric.rack_ties.size(); ++index) {
    const RackTie& tie = fabric.rack_ties[index];
    if (std::ranges::binary_search(outage.rack_ties, index) || has_failed(outage, tie.a) || has_failed(outage, tie.b))
      hurt[domains.of_device[tie.a].first].ties.insert(index);
  }
  for (const DeviceId id : fabric.devices.ids()) {
    const auto domain = domains.of_device[id].count > 0 ? hurt.find(domains.of_device[id].first) : hurt.end();
    if (domain == hurt.end()) continue;
    domain->second.system = system_in(fabric.devices[id].slot.rack, plan);
    (fabric.devices[id].gpus > 0 ? domain->second.hosts : domain->second.switch_boxes).push_back(id);
  }
  // A system's NVLinks number its boxes rack by rack, and in each rack in the order of the catalog's `units`.
  for (auto& entry : hurt) {
    HurtDomain& domain = entry.second;
    const auto place_of = [&](DeviceId id) {
      const Device& device = fabric.devices[id];
      const std::vector<Count>& units = std::ranges::find(domain.system->boxes, device.role, &BoxSet::role)->units;
      return std::pair(device.slot.rack, std::ranges::find(units, device.slot.u) - units.begin());
    };
    std::ranges::sort(domain.hosts, {}, place_of);
    std::ranges::sort(domain.switch_boxes, {}, place_of);
  }
  return hurt;
}

void add_nvlink_loss(OutageReport& report, const HurtDomain& domain, const Outage& outage) {
  const ScaleUp& scale_up = *domain.system->scale_up;
  std::vector<Count> lost(domain.system->gpus());
  for (const ScaleUpLink& link : scale_up.links) {
    if (domain.cartridges.contains(link.cartridge) || has_failed(outage, domain.switch_boxes.at(link.switch_box)))
      ++lost[link.gpu];
  }
  // What crosses between two racks is shared by all GPUs of both.
  const double across = domain.ties.empty() ? 1 : 1 - quotient(count_of(domain.ties), scale_up.rack_cables);
  const Count per_host = domain.system->host().gpus;
  for (Count index = 0; index < count_of(lost); ++index) {
    const Gpu gpu{domain.hosts[index / per_host], index % per_host};
    const double kept = std::min(across, 1 - quotient(lost[index], scale_up.links_per_gpu));
    if (kept == 1 || has_failed(outage, gpu.host) || std::ranges::count(outage.gpus, gpu) > 0) continue;
    ++report.nvlink_degraded;
    report.nvlink_kept = std::min(report.nvlink_kept, kept);
  }
}

/// A fabric keeps nothing only if all its GPUs are cut off, and then the other's GPUs are those that remain.
Impact on_both_fabrics(const Impact& one, const Impact& other) {
  const double kept = one.kept > 0 && other.kept > 0 ? std::min(one.kept, other.kept) : one.kept + other.kept;
  return {one.cut_off + other.cut_off, one.degraded + other.degraded, kept, one.idle + other.idle,
          one.knows_kept && other.knows_kept};
}

/// A copy whose hosts have all failed is one that nobody needs to reach.
double kept_between_living_copies(const Plan& plan, const Network& network, const Outage& outage) {
  const Fabric& fabric = plan.fabric;
  const auto copy_of = [&](DeviceId id) {
    const Count rack = plan.racks[fabric.devices[id].slot.rack].system_rack;
    return std::ranges::find_if(network.zones, [rack](const Zone& zone) { return rack < zone.end_rack; }) -
           network.zones.begin();
  };
  std::set<Count> living;
  for (const DeviceId id : fabric.devices.ids()) {
    if (fabric.devices[id].gpus > 0 && !has_failed(outage, id)) living.insert(copy_of(id));
  }
  return kept_between_copies(plan, network.kind, [&](LinkId id) {
    const DeviceId a = fabric.cages[fabric.links[id].a].device;
    const DeviceId b = fabric.cages[fabric.links[id].b].device;
    return (has_failed(outage, id) || has_failed(outage, a) || has_failed(outage, b)) && living.contains(copy_of(a)) &&
           living.contains(copy_of(b));
  });
}

/// The devices without GPUs that still run, but have no working way to the network's top tier.
Count others_cut_off(const Plan& plan, NetworkKind network, const Outage& outage) {
  const Fabric& fabric = plan.fabric;
  std::vector<bool> dead(fabric.devices.size());
  for (const DeviceId id : outage.devices) dead[id.index] = true;
  const NetworkKind owner = plan.scenario.network(network)->switches_of();
  const bool is_clos = plan.network(network).is_clos();
  if (!is_clos) {
    for (const DeviceId id : SwitchMesh(plan, network).stranded(outage.devices, outage.links)) dead[id.index] = true;
  }
  Count others = 0;
  for (const Segment::Layer layer : {Segment::Layer::spine_uplink, Segment::Layer::uplink, Segment::Layer::endpoint}) {
    if (!is_clos && layer != Segment::Layer::endpoint) continue;
    IdVector<DeviceId, std::optional<bool>> has_way(fabric.devices.size());  // none: it has no link up in this layer
    for (const Route& route : plan.floor.routes) {
      const Segment& segment = fabric.segments[route.segment];
      if (segment.network != network || (segment.joins_switches() ? segment.layer : Segment::Layer::endpoint) != layer)
        continue;
      for (const LinkId id : route.links) {
        const Link& link = fabric.links[id];
        if (fabric.device_of(link.b).network != owner) continue;
        std::optional<bool>& works = has_way[fabric.cages[link.a].device];
        works = works == true || (!dead[fabric.cages[link.b].device.index] && !has_failed(outage, id));
      }
    }
    for (const DeviceId id : has_way.ids()) {
      if (has_way[id].value_or(true)) continue;
      if (layer != Segment::Layer::endpoint) dead[id.index] = true;
      others += layer == Segment::Layer::endpoint && fabric.devices[id].gpus == 0 && !has_failed(outage, id) ? 1 : 0;
    }
  }
  return others;
}

}  // namespace

OutageReport fail_targets(const Plan& plan, const std::vector<std::string>& targets) {
  const Outage outage = resolve_targets(plan, Carriers(plan), targets);
  const NvlinkDomains domains = nvlink_domains(plan);
  OutageReport report{outage.matches};
  InnerFaults inner{outage.gpus};
  for (const auto& [index, domain] : hurt_domains(plan, domains, outage)) {
    inner.domains.push_back(index);
    add_nvlink_loss(report, domain, outage);
  }
  report.gpus = without_network(plan, domains, outage.devices, inner);
  for (const HitRack& rack : racks_hit(plan, outage)) report.racks.emplace_back(plan.racks[rack.rack].name, rack);
  for (const Network& network : plan.networks) {
    if (network.kind == NetworkKind::dci) continue;
    const bool compute = is_compute(network.kind);
    NetworkLoss loss{network.kind,
                     ImpactModel(plan, network.kind, compute ? &domains : nullptr)
                         .of(outage.devices, outage.links, compute ? inner : InnerFaults{}),
                     others_cut_off(plan, network.kind, outage)};
    if (network.is_clos()) {
      loss.bisection_before = bisection(plan, network.kind, {});
      loss.bisection_after = bisection(plan, network.kind, outage);
    }
    loss.impact.kept = std::min(loss.impact.kept, kept_between_living_copies(plan, network, outage));
    if (compute)
      report.gpus = network.kind == NetworkKind::compute ? loss.impact : on_both_fabrics(report.gpus, loss.impact);
    report.networks.push_back(loss);
  }
  return report;
}

void add_workload(OutageReport& outage, const Report& report) {
  outage.job = report.workload;
  if (!outage.job) return;
  const NetworkKind fabric = report.plan.site.groups[report.plan.scenario.workload.value().entry].fabric;
  const auto own = std::ranges::find(outage.networks, fabric, &NetworkLoss::network);
  const Impact& gpus = own != outage.networks.end() ? own->impact : outage.gpus;
  Remains remains{.gpus_lost = gpus.cut_off, .network = gpus.kept, .nvlink = outage.nvlink_kept, .idle = gpus.idle};
  for (const NetworkLoss& loss : outage.networks) {
    if (loss.network == NetworkKind::converged || loss.network == NetworkKind::storage)
      remains.storage = loss.impact.kept;
  }
  outage.job_after = after_fault(*outage.job, report.plan, remains);
}

std::vector<std::string> shared_components(const Plan& plan, const std::string& gpu) {
  if (plan.scenario.network(NetworkKind::compute) == nullptr)
    reject({}, "usage", "this plan has no compute network", "--shared lists what a GPU's planes have in common");
  const Carriers carriers(plan);
  const InnerFaults itself{
      resolve_targets(plan, carriers, {lowercase(gpu).starts_with("gpu:") ? gpu : "gpu:" + gpu}).gpus};
  if (itself.gpus.size() != 1)
    reject({}, "usage", fmt::format("'{}' names {} GPUs", gpu, itself.gpus.size()), "give one, as HOST/N");
  ImpactModel model(plan, fabric_of(itself.gpus[0].host, plan));
  std::vector<std::string> targets;
  for (const SharedPart& part : parts_shared_by(itself.gpus[0], plan, carriers, groups_on_floor(plan), model))
    targets.push_back(part.target);
  return targets;
}

}  // namespace fabricbom::core
