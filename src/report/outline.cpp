#include "report/outline.hpp"

#include <algorithm>

#include <cmath>
#include <map>
#include <set>
#include "design/switch_ports.hpp"
#include "failures/impact.hpp"

namespace fabricbom::core {
namespace {

UnitFigures divided(const Totals& totals, double units) {
  return {in_units(totals.all.value()) / units, in_units(totals.network.value()) / units,
          in_exact_kilowatts(totals.all.power) * 1'000 / units,
          in_exact_kilowatts(totals.network.power) * 1'000 / units, static_cast<double>(totals.modules()) / units};
}

/// Whether the same port of every host in a rack goes to one leaf of the compute network.
bool has_whole_racks(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::map<std::tuple<RackId, std::uint32_t, Count>, DeviceId> leaves;
  for (const Route& route : plan.floor.routes) {
    const Segment& segment = fabric.segments[route.segment];
    if (!is_compute(segment.network) || segment.layer != Segment::Layer::host) continue;
    for (const Link& link : fabric.links[route.links]) {
      const DeviceId leaf = fabric.cages[link.b].device;
      if (leaves.try_emplace({route.a, fabric.cages[link.a].number, link.a_port}, leaf).first->second != leaf)
        return false;
    }
  }
  return true;
}

Capacity capacity_of(const Plan& plan) {
  Capacity sum{0, 0, 0};
  const std::optional<WorkloadSpec>& job = plan.scenario.workload;
  for (Count entry = 0; entry < count_of(plan.site.groups); ++entry) {
    const SystemGroup& group = plan.site.groups[entry];
    GpuId id = plan.catalog->systems[group.model].gpu;
    if (!id.valid() && job && job->entry == entry) id = job->gpu;
    if (!id.valid()) return {};
    const GpuModel& gpu = plan.catalog->gpus[id];
    const auto gpus = static_cast<double>(group.gpus);
    *sum.bf16_flops += gpus * gpu.peak(Precision::bf16);
    *sum.memory_bytes += gpus * gpu.memory;
    if (!gpu.flops.contains(Precision::fp4)) sum.fp4_flops.reset();
    if (sum.fp4_flops) *sum.fp4_flops += gpus * gpu.peak(Precision::fp4);
  }
  return sum;
}

Count free_leaf_ports(const Report& report) {
  Count free = 0;
  for (const PortUse& use : report.breakdowns.ports) {
    if (!is_compute(use.network) || use.tier != Tier::leaf) continue;
    const Network& network = report.plan.network(use.network);
    const PortPlan ports =
        find_ports(*report.plan.catalog->switch_of(use.model), network.link_speed, network.lane).value_or(PortPlan{});
    if (ports.cages == 0) continue;  // a leaf for slower hosts only
    free += std::min(use.free_ports + ports.links_in(use.cages - use.used - use.blocked),
                     ports.max_ports * use.switches - use.links_down - use.links_up);
  }
  return free;
}

std::string switch_names(const Network& network, const Plan& plan) {
  std::vector<std::string> models;
  std::set<std::pair<Tier, PartId>> kinds;
  for (const Device& device : plan.fabric.devices) {
    if (device.network == network.kind) kinds.emplace(device.tier.value(), device.part);
  }
  for (const auto& kind : kinds) {
    const std::string& name = plan.catalog->parts[kind.second].name;
    if (models.empty() || models.back() != name) models.push_back(name);
  }
  return joined(models, " + ");
}

void add_switch_traits(NetworkKind network, const Plan& plan, FabricTraits& traits) {
  std::map<std::pair<Count, Count>, Count> pod_leaves;
  ImpactModel model(plan, network);
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const Device& device = plan.fabric.devices[id];
    if (device.network != network) continue;
    if (device.tier == Tier::leaf && device.pod > 0)
      traits.pod_leaves = std::max(traits.pod_leaves, ++pod_leaves[{device.plane, device.pod}]);
    const Impact impact = model.of_switch(id);
    traits.blast_radius = std::max(traits.blast_radius, impact.cut_off + impact.degraded);
    if (device.tier != Tier::leaf)
      traits.kept_without_spine = std::min(traits.kept_without_spine, impact.cut_off > 0 ? 0 : impact.kept);
  }
}

}  // namespace

Speed gpu_bandwidth(const std::vector<Attachment>& attachments, const Site& site) {
  Speed sum;
  for (const Attachment& attachment : attachments)
    sum += attachment.mode.speed * (count_of(attachment.ports) * site.groups[attachment.group].hosts);
  return sum;
}

FabricTraits traits_of(const Plan& plan) {
  if (plan.scenario.network(NetworkKind::compute) == nullptr) return {};
  FabricTraits traits{.whole_racks = has_whole_racks(plan)};
  std::vector<std::string> fabrics;
  for (const Network& network : plan.networks) {
    if (!is_compute(network.kind)) continue;
    for (const Route& route : plan.floor.routes) {
      const Segment& segment = plan.fabric.segments[route.segment];
      if (segment.network == network.kind && segment.layer == Segment::Layer::host)
        traits.gpu_bandwidth += segment.speed * route.links.size();
    }
    fabrics.push_back(switch_names(network, plan));
    add_switch_traits(network.kind, plan, traits);
  }
  traits.switches = joined(fabrics, "; ");
  return traits;
}

Power max_power_of(const Plan& plan) {
  Power sum;
  for (const BomLine& line : plan.bom.lines) sum += line.tally.power;
  for (const RackSum& rack : plan.bom.racks) sum += std::max(Power{}, rack.max_power - rack.power);
  return sum;
}

Power with_cooling(Power power, const Scenario& scenario) {
  return {std::llround(static_cast<double>(power.raw) * quotient(scenario.ownership.pue_millionths, 1'000'000))};
}

Outline outline_of(const Report& report) {
  const Plan& plan = report.plan;
  Outline outline{.name = plan.scenario.name,
                  .currency = plan.catalog->currency,
                  .gpus = plan.site.gpus,
                  .system_racks = plan.site.racks,
                  .totals = report.totals,
                  .traits = traits_of(plan),
                  .free_leaf_ports = free_leaf_ports(report),
                  .max_power = max_power_of(plan),
                  .facility_power = with_cooling(report.totals.all.power, plan.scenario),
                  .per_gpu = divided(report.totals, static_cast<double>(plan.site.gpus)),
                  .capacity = capacity_of(plan),
                  .outlook = report.reliability.typical(),
                  .without_failover = report.reliability.without_failover,
                  .ownership = report.ownership,
                  .workload = report.workload,
                  .size_limit = plan.size_limit,
                  .warnings = design_warnings(plan.warnings)};
  outline.totals.links_per_cable = {};
  const Speed bandwidth = outline.traits.gpu_bandwidth;
  outline.bandwidth_per_gpu = bandwidth / plan.site.gpus;
  if (bandwidth > Speed{}) outline.per_tbps = divided(report.totals, quotient(bandwidth.raw, gbps(1'000).raw));
  return outline;
}

}  // namespace fabricbom::core
