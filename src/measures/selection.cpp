#include "measures/selection.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {

Selection select(const Plan& plan, const Scope& scope) {
  const Fabric& fabric = plan.fabric;
  Selection selection{scope,
                      {},
                      IdVector<LinkId, std::uint8_t>(fabric.links.size()),
                      IdVector<DeviceId, std::uint8_t>(fabric.devices.size(), scope.is_whole() ? 1 : 0)};
  Count planes = 0;
  Count pods = 0;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const NetworkKind network = fabric.segments[link.segment].network;
    if (scope.network && (scope.both_fabrics ? generic_kind(network) : network) != scope.network) continue;
    const Device& lower = fabric.device_of(link.a);
    const Count pod = lower.network == network ? lower.pod : fabric.device_of(link.b).pod;
    planes = std::max<Count>(planes, link.plane + 1);
    pods = std::max(pods, pod);
    if ((scope.plane > 0 && link.plane + 1 != scope.plane) || (scope.pod > 0 && pod != scope.pod)) continue;
    selection.links.push_back(id);
    selection.has_link[id] = selection.has_device[fabric.cages[link.a].device] =
        selection.has_device[fabric.cages[link.b].device] = 1;
  }
  if (!selection.links.empty()) return selection;
  const std::string whole = scope.network ? fmt::format("the {} network", name_of(*scope.network)) : "this plan";
  std::vector<std::string> networks;
  networks.reserve(plan.networks.size());
  for (const Network& network : plan.networks) networks.emplace_back(name_of(network.kind));
  if (planes == 0)
    reject({}, "unknown-name", fmt::format("this plan has no links{}", scope.network ? " of " + whole : ""),
           networks.empty() ? "add a network" : "its networks are " + listed(networks, "and"));
  if (scope.plane > planes)
    reject({}, "unknown-name", fmt::format("{} has only {}", whole, counted(planes, "plane")), "lower --plane");
  reject({}, "unknown-name", fmt::format("{} has {}", whole, counted(pods, "pod")),
         pods == 0 ? "only three tiers have pods; leave --pod out" : "lower --pod");
}

Protocol protocol_of(const Link& link, const Fabric& fabric) { return fabric.kind_of(link.b).protocol; }

InfinibandPorts::InfinibandPorts(const Plan& plan) : plan_(plan), per_cage_(plan.fabric.devices.size(), 1) {
  for (const Cage& cage : plan.fabric.cages)
    per_cage_[cage.device] = std::max(per_cage_[cage.device], plan.fabric.cage_kinds[cage.kind].mode.ports);
}

Count InfinibandPorts::number(CageId cage, Count port) const {
  const Count stride = per_cage_[plan_.fabric.cages[cage].device];
  return plan_.fabric.cages[cage].number * stride + port * (stride / plan_.fabric.kind_of(cage).mode.ports) + 1;
}

Count InfinibandPorts::ports_of(DeviceId device) const {
  Count cages = 0;
  for (const CageGroup& group : plan_.catalog->switch_of(plan_.fabric.devices[device].part)->cages)
    cages += group.count;
  return cages * per_cage_[device];
}

}  // namespace fabricbom::core
