#include "generate/size/demands.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/limits.hpp"
#include "design/switch_ports.hpp"

namespace fabricbom::core {
namespace {

class DemandList {
 public:
  DemandList(const NetworkSpec& spec, const NetworkSize& network, const Catalog& catalog)
      : network_(network),
        catalog_(catalog),
        leaf_(spec.hardware(Tier::leaf).model),
        host_ports_(require_ports(catalog, *leaf_, network.link_speed, network.lane, spec.place, "hosts")) {}

  /// `demand` has all the links of a node.
  void add(Demand demand, Speed speed, Count cage_reserve, const Place& place, const std::string& who) {
    if (demand.nodes == 0) return;
    if (demand.nodes * demand.links > limits::links) {
      refuse(place, "limit",
             fmt::format("{} need more than the limit of {} links in one plan", who, grouped(limits::links)),
             "check the count or the rate");
    }
    const Count paths = network_.planes * network_.rails;
    if (demand.links % paths != 0) {
      refuse(place, "rails",
             fmt::format("{} have {} each, which cannot be shared evenly among the {} leaves of their planes and rails",
                         who, counted(demand.links, "link"), paths),
             fmt::format("give them a multiple of {}", paths));
    }
    demand.links /= paths;
    demand.ports = require_ports(catalog_, *leaf_, speed, network_.lane, leaf_.by_user() ? leaf_.place : place, who);
    demand.ports.mode.footprint = std::max(demand.ports.mode.footprint, cage_reserve);
    if (demand.ports.first_cage != host_ports_.first_cage) {
      refuse(
          place, "port-speed",
          fmt::format("{} would need another kind of cage on {} than the hosts use", who, catalog_.part(*leaf_).name),
          "give them a speed that the hosts' cages offer");
    }
    demands_.push_back(std::move(demand));
  }

  std::vector<Demand> take() { return std::move(demands_); }

 private:
  const NetworkSize& network_;
  const Catalog& catalog_;
  Setting<SwitchId> leaf_;
  PortPlan host_ports_;
  std::vector<Demand> demands_;
};

/// A stated count is shared among the buildings as the GPUs are. Within one it is rounded up, so that its first hall
/// has some.
Count share_before(Count rack, Count count, const NetworkSize& network, const Site& site) {
  const auto rounded_at = [&](Count end) { return round_div(count * site.gpus_in({"", 0, end}), site.gpus); };
  if (!network.within_halls || network.span == Span::hall || rack == site.racks) return rounded_at(rack);
  const Zone& building = site.buildings[site.building_of(rack)];
  const Count first = rounded_at(building.first_rack);
  return first + ceil_div((rounded_at(building.end_rack) - first) * site.gpus_in({"", building.first_rack, rack}),
                          site.gpus_in(building));
}

/// The endpoints that serve the racks before this one. A rate is rounded up in each building or copy.
Count endpoints_before(Count rack, const EndpointSpec& endpoint, const NetworkSize& network, const Site& site) {
  if (endpoint.hall) {
    if (rack <= site.room(site.room_named(endpoint.hall)).first_rack) return 0;
    rack = site.racks;
  }
  if (endpoint.count) return share_before(rack, *endpoint.count, network, site);
  Count sum = 0;
  for (const Zone& zone : network.span == Span::hall ? site.halls : site.buildings) {
    if (zone.first_rack >= rack) break;
    const Count gpus = site.gpus_in({"", zone.first_rack, std::min(rack, zone.end_rack)});
    sum += ceil_div(ceil_div(endpoint.per_gpu->raw * gpus, endpoint.speed->raw), endpoint_links(endpoint, network));
  }
  return sum;
}

}  // namespace

Count managed_in(const ManagedSwitches& managed, const Zone& zone) {
  Count sum = 0;
  for (const ManagedZone& own : managed) sum += zone.holds(own.racks.first_rack) ? own.switches : 0;
  return sum;
}

Count endpoint_links(const EndpointSpec& endpoint, const NetworkSize& network) {
  return endpoint.links.value_or(network.planes * network.rails);
}

Count endpoint_count(const EndpointSpec& endpoint, const NetworkSize& network, const Site& site) {
  return endpoints_before(site.racks, endpoint, network, site);
}

Count cabled_management_ports(const EndpointSpec& endpoint, const Scenario& scenario, const Catalog& catalog) {
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  const bool in_reach = std::ranges::any_of(catalog.cables, [&](const CableFamily& family) {
    return family.category == Category::twisted_pair && catalog.parts[family.stock.back()].length >= endpoint.distance;
  });
  if (management == nullptr || !in_reach || endpoint.height_u) return 0;
  return management->cabled_ports(std::string(any_endpoint_role), endpoint.management_sockets());
}

std::vector<Demand> list_demands(const NetworkSpec& spec, const NetworkSize& network, Count plane, const Zone& zone,
                                 const Scenario& scenario, const Site& site, const Catalog& catalog,
                                 const ManagedSwitches& managed) {
  DemandList list(spec, network, catalog);
  for (const Zone& part : site.parts_of(zone, network.within_halls ? Span::hall : Span::building)) {
    for (Count index = 0; index < count_of(network.attachments); ++index) {
      const Attachment& attachment = network.attachments[index];
      const SystemGroup& group = site.groups[attachment.group];
      if (plane >= attachment.planes) continue;
      const Count links = count_of(attachment.ports) / attachment.planes * network.planes;
      Demand hosts{
          Demand::Kind::hosts, index, group.hosts_in(part), links, {}, part, group.hosts_before(part.first_rack)};
      if (spec.placement == Placement::top_of_rack) {
        hosts.nodes_per_rack = group.hosts_per_rack;
      } else if (network.whole_racks) {
        hosts.together = group.hosts_per_rack * group.racks_per_system;
      }
      list.add(std::move(hosts), attachment.mode.speed, 1, spec.place, "the hosts");
    }
    const auto add_endpoints = [&](bool with_own_leaves) {
      for (Count index = 0; index < count_of(spec.endpoints); ++index) {
        const EndpointSpec& endpoint = spec.endpoints[index];
        if (endpoint.count == 0 || endpoint.own_leaves.value_or(false) != with_own_leaves) continue;
        const Count before = endpoints_before(part.first_rack, endpoint, network, site);
        const Count nodes = endpoints_before(part.end_rack, endpoint, network, site) - before;
        Demand demand{Demand::Kind::endpoints, index, nodes, endpoint_links(endpoint, network), {}, part, before};
        if (with_own_leaves) demand.own_leaves = spec.oversubscription.value_or(Ratio{});
        list.add(std::move(demand), *endpoint.speed, endpoint.cage_reserve,
                 first_by_user(endpoint.place, endpoint.links, endpoint.speed),
                 fmt::format("the {} endpoints", endpoint.role));
      }
    };
    add_endpoints(false);
    const NetworkSpec* management = scenario.network(NetworkKind::management);
    if (management != nullptr && management->uplink_to == spec.kind) {
      list.add({Demand::Kind::management_uplinks,
                0,
                managed_in(managed, part),
                management->leaf.up.value_or(default_management_uplinks),
                {},
                part},
               management->uplink_speed.value_or(default_management_uplink_speed), management->cage_reserve.value_or(1),
               first_by_user(management->uplink_to.place, management->leaf.up), "the management switches' uplinks");
    }
    add_endpoints(true);
  }
  return list.take();
}

std::string nodes_text(const Demand& demand, const NetworkSpec& spec) {
  if (demand.kind == Demand::Kind::hosts) return counted(demand.nodes, "host");
  if (demand.kind == Demand::Kind::endpoints)
    return counted(demand.nodes, spec.endpoints[demand.index].role + " endpoint");
  return counted(demand.nodes, "management switch", "management switches");
}

}  // namespace fabricbom::core
