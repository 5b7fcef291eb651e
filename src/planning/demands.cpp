#include "planning/demands.hpp"

#include <fmt/core.h>

#include "model/limits.hpp"
#include "planning/switch_ports.hpp"

namespace fabricbom::core {

Count endpoint_links(const EndpointSpec& endpoint, const NetworkSize& network) {
  return endpoint.links.value_or(count_of(network.planes) * network.rails);
}

Count endpoint_count(const EndpointSpec& endpoint, const NetworkSize& network, Count gpus) {
  if (endpoint.count) return *endpoint.count;
  return ceil_div(ceil_div(endpoint.per_gpu->raw * gpus, endpoint.speed->raw), endpoint_links(endpoint, network));
}

std::vector<Demand> list_demands(const NetworkSpec& spec, const NetworkSize& network, Count plane,
                                 const Scenario& scenario, const Site& site, const Catalog& catalog,
                                 Count managed_leaves) {
  const Setting<SwitchId> leaf = spec.hardware(Tier::leaf).model;
  const PortPlan host_ports = require_ports(catalog, *leaf, network.link_speed, spec.place, "hosts");
  const Count paths = count_of(network.planes) * network.rails;
  std::vector<Demand> demands;
  const auto add = [&](Demand demand, Speed speed, Count cage_reserve, const Place& place, const std::string& who) {
    if (demand.nodes == 0) return;
    if (demand.nodes * demand.links > limits::links) {
      refuse(place, "limit",
             fmt::format("{} need more than the limit of {} links in one plan", who, grouped(limits::links)),
             "check the count or the rate");
    }
    if (demand.links % paths != 0) {
      refuse(place, "rails",
             fmt::format("{} have {} each, which cannot be shared evenly among the {} leaves of their planes and rails",
                         who, counted(demand.links, "link"), paths),
             fmt::format("give them a multiple of {}", paths));
    }
    demand.links /= paths;
    demand.ports = require_ports(catalog, *leaf, speed, leaf.by_user() ? leaf.place : place, who);
    demand.ports.mode.footprint = std::max(demand.ports.mode.footprint, cage_reserve);
    if (demand.ports.first_cage != host_ports.first_cage) {
      refuse(place, "port-speed",
             fmt::format("{} would need another kind of cage on {} than the hosts use", who, catalog.part(*leaf).name),
             "give them a speed that the hosts' cages offer");
    }
    demands.push_back(demand);
  };

  for (Count index = 0; index < count_of(network.attachments); ++index) {
    const Attachment& attachment = network.attachments[index];
    if (plane >= attachment.planes) continue;
    const Count links = count_of(attachment.ports) / attachment.planes * count_of(network.planes);
    add({Demand::Kind::hosts, index, site.groups[attachment.group].hosts, links}, attachment.mode.speed, 1, spec.place,
        "the hosts");
  }
  for (Count index = 0; index < count_of(spec.endpoints); ++index) {
    const EndpointSpec& endpoint = spec.endpoints[index];
    if (endpoint.count == 0) continue;
    add({Demand::Kind::endpoints, index, endpoint_count(endpoint, network, site.gpus),
         endpoint_links(endpoint, network)},
        *endpoint.speed, endpoint.cage_reserve, first_by_user(endpoint.place, endpoint.links, endpoint.speed),
        fmt::format("the {} endpoints", endpoint.role));
  }
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  if (management != nullptr && management->uplink_to == spec.kind) {
    add({Demand::Kind::management_uplinks, 0, managed_leaves, management->leaf.up.value_or(default_management_uplinks)},
        management->uplink_speed.value_or(default_management_uplink_speed), management->cage_reserve.value_or(1),
        first_by_user(management->uplink_to.place, management->leaf.up), "the management switches' uplinks");
  }
  return demands;
}

}  // namespace fabricbom::core
