#include "support/layout_rules.hpp"

#include <fmt/core.h>
#include <map>
#include <set>
#include <stdexcept>

#include "support/brute_force.hpp"

namespace fabricbom::core {
namespace {

void demand_that(bool holds, const char* rule, const std::string& where) {
  if (!holds) throw std::domain_error(std::string(rule) + ": " + where);
}

void check_whole_units(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::map<std::tuple<NetworkKind, Count, std::uint32_t, int>, DeviceId> leaves;
  std::map<std::tuple<NetworkKind, Count, int>, Count> pods;
  for (const Link& link : fabric.links) {
    const Segment& segment = fabric.segments[link.segment];
    const Device& lower = fabric.device_of(link.a);
    const Device& upper = fabric.device_of(link.b);
    if (!lower.slot.rack.valid() || segment.network == NetworkKind::dci) continue;
    const bool in_one_room = plan.racks[lower.slot.rack].hall == plan.racks[upper.slot.rack].hall;
    if (segment.layer == Segment::Layer::uplink && upper.pod > 0)
      demand_that(in_one_room, "a pod is in one room", upper.name);
    if (segment.layer != Segment::Layer::host || !has_adapters(segment.network)) continue;
    demand_that(in_one_room, "a leaf serves its own hall", upper.name);
    const Count system = plan.site.system_start(plan.racks[lower.slot.rack].system_rack);
    const DeviceId leaf = fabric.cages[link.b].device;
    demand_that(
        leaves.try_emplace({segment.network, system, fabric.cages[link.a].number, link.a_port}, leaf).first->second ==
            leaf,
        "a rack is on one leaf of each rail", lower.name);
    demand_that(pods.try_emplace({segment.network, system, link.plane}, upper.pod).first->second == upper.pod,
                "a rack is in one pod", lower.name);
  }
}

/// What comes in a later phase counts as failed.
void check_rooms_and_feeds(const Plan& plan, Count phase) {
  const Fabric& fabric = plan.fabric;
  std::set<DeviceId> absent;
  std::map<std::string, std::set<DeviceId>> groups{{"nothing", {}}};
  for (const DeviceId id : fabric.devices.ids()) {
    const RackId rack = fabric.devices[id].slot.rack;
    if (plan.phasing.devices(id) > phase) absent.insert(id);
    if (!rack.valid()) continue;
    groups[plan.site.room(plan.racks[rack].hall).name].insert(id);
    if (plan.racks[rack].feed > 0) groups[fmt::format("feed {}", plan.racks[rack].feed)].insert(id);
  }
  for (auto& [name, failed] : groups) {
    failed.insert(absent.begin(), absent.end());
    for (const Network& network : plan.networks) {
      Count own = 0;
      for (const DeviceId id : failed) {
        const Device& host = fabric.devices[id];
        own += host.gpus > 0 && plan.site.groups[plan.racks[host.slot.rack].group.value()].is_on(network.kind)
                   ? host.gpus
                   : 0;
      }
      if (network.kind != NetworkKind::dci)
        demand_that(brute_force_impact(fabric, network.kind, failed, {}).cut_off == own,
                    "a room or feed cuts off only its own GPUs",
                    fmt::format("{}, on {} in phase {}", name, name_of(network.kind), phase + 1));
    }
  }
}

void check_racks(const Plan& plan) {
  IdVector<RackId, Count> leaving(plan.racks.size());
  for (const Link& link : plan.fabric.links) {
    const RackId a = plan.fabric.device_of(link.a).slot.rack;
    const RackId b = plan.fabric.device_of(link.b).slot.rack;
    if (a == b) continue;
    if (a.valid()) ++leaving[a];
    ++leaving[b];
  }
  for (const RackId id : plan.racks.ids()) {
    const Rack& rack = plan.racks[id];
    demand_that(rack.group || leaving[id] <= plan.scenario.floor.links_per_rack, "few enough links leave a rack",
                rack.name);
    demand_that(plan.phasing.racks(id) >= plan.site.phase_of(plan.site.room(rack.hall).first_rack),
                "a rack waits for its room", rack.name);
  }
}

}  // namespace

std::string first_layout_fault(const Plan& plan) {
  try {
    check_whole_units(plan);
    for (Count phase = 0; phase < plan.site.phase_count(); ++phase) check_rooms_and_feeds(plan, phase);
    check_racks(plan);
  } catch (const std::domain_error& fault) {
    return fault.what();
  }
  return "";
}

}  // namespace fabricbom::core
