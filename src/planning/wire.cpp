#include "planning/wire.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/limits.hpp"
#include "planning/demands.hpp"
#include "planning/devices.hpp"
#include "planning/fabric_builder.hpp"
#include "planning/management_wiring.hpp"

namespace fabricbom::core {
namespace {

using Layer = Segment::Layer;

/// Nodes whose cages were added together, so that arithmetic finds any of them.
struct CageBlock {
  CageId first;
  Count per_node = 0;
  SegmentId segment;

  [[nodiscard]] CageId cage(Count node, Count number) const { return first.after(node * per_node + number); }
};

class NetworkWirer {
 public:
  NetworkWirer(FabricBuilder& builder, const Scenario& scenario, const NetworkSize& network, const Catalog& catalog)
      : builder_(builder),
        fabric_(builder.fabric()),
        scenario_(scenario),
        spec_(*scenario.network(network.kind)),
        network_(network),
        catalog_(catalog),
        leaf_model_(*spec_.hardware(Tier::leaf).model) {}

  void add_host_cages(const DeviceIndex& devices) {
    for (const Attachment& attachment : network_.attachments) {
      const AdapterSet& set = attachment.adapters;
      const CageGroup& cages = catalog_.adapters[set.model].cages;
      const CageKindId kind = builder_.kind({.form = cages.form,
                                             .mode = attachment.mode,
                                             .protocol = protocol(),
                                             .maker = catalog_.part(set.model).maker,
                                             .prefix = set.name,
                                             .cages_per_adapter = cages.count,
                                             .nics_per_cage = catalog_.adapters[set.model].nics});
      hosts_.push_back(
          {fabric_.cages.next_id(), set.count * cages.count,
           builder_.segment(spec_, Layer::host, attachment.mode.speed, std::string(host_role), Tier::leaf)});
      for (const DeviceId host : devices.hosts[attachment.group]) {
        for (Count number = 0; number < hosts_.back().per_node; ++number) builder_.add_cage(host, kind, number);
      }
    }
  }

  void add_endpoints(const Site& site) {
    for (const EndpointSpec& endpoint : spec_.endpoints) {
      endpoints_.push_back(
          endpoint.count == 0 ? CageBlock{} : add_outside(endpoint, 0, endpoint_count(endpoint, network_, site.gpus)));
    }
  }

  /// `managed` has the uplinks of the management switches, where this network takes them.
  void wire_leaves(Count plane_index, const PlaneDevices& devices, std::vector<PortRun>& managed) {
    const PlaneSize& plane = network_.planes[plane_index];
    std::vector<std::pair<PortRun, Count>> spare;
    for (Count index = 0; index < count_of(plane.leaves); ++index) {
      const auto first = plane.allotments.begin() + plane.leaves[index].first_allotment;
      std::vector<Allotment> allotments(first, first + plane.leaves[index].allotments);
      // A cage that blocks its neighbor must be the odd one of a pair, which it is if all such come first.
      std::ranges::stable_sort(allotments, std::greater{},
                               [&](const Allotment& a) { return plane.demands[a.demand].ports.mode.footprint; });
      Count used_cages = 0;
      Count used_links = 0;
      std::optional<PortRun> last;
      for (const Allotment& allotment : allotments) {
        const Demand& demand = plane.demands[allotment.demand];
        PortRun& down = *(last = builder_.ports_from(devices.leaves[index], demand.ports, used_cages));
        used_links += allotment.nodes * demand.links;
        used_cages += demand.ports.cages_for(allotment.nodes * demand.links);
        switch (demand.kind) {
          case Demand::Kind::hosts:
            wire_hosts(plane_index, allotment, down);
            break;
          case Demand::Kind::endpoints:
            wire_endpoints(plane_index, allotment, down);
            break;
          case Demand::Kind::management_uplinks:
            wire_managed(demand, allotment, down, managed);
            break;
        }
      }
      if (!last || spec_.fabric_managers.value_or(0) == 0) continue;
      const PortPlan& ports = plane.demands[allotments.back().demand].ports;
      const Count in_last_cage = round_up(last->taken, ports.mode.ports) - last->taken;
      const Count free =
          std::min(plane.down - used_links, in_last_cage + ports.links_in(ports.cages_for(plane.down) - used_cages));
      if (free > 0 && ports.mode.speed == network_.link_speed) spare.emplace_back(*last, free);
    }
    if (spec_.fabric_managers.value_or(0) > 0) wire_fabric_managers(plane_index, spare);
  }

  void wire_upper_tiers(Count plane_index, const PlaneDevices& devices) {
    const PlaneSize& plane = network_.planes[plane_index];
    const UpperTiers& upper = plane.upper;
    if (plane.peer_links > 0) {
      std::array pair{builder_.up_ports(devices.leaves[0], network_.uplink_speed, plane.peer_links),
                      builder_.up_ports(devices.leaves[1], network_.uplink_speed, plane.peer_links)};
      builder_.join_tiers(std::span(pair).first(1), std::span(pair).last(1), plane.peer_links,
                          builder_.segment(spec_, Layer::peer, network_.uplink_speed, "leaf", Tier::leaf), plane_index);
    }
    if (upper.tiers == 1) return;

    const SegmentId uplinks = builder_.segment(spec_, Layer::uplink, network_.uplink_speed, "leaf", Tier::spine);
    std::vector<std::vector<PortRun>> pods(upper.pods);
    for (Count leaf = 0; leaf < count_of(plane.leaves); ++leaf) {
      pods[plane.leaves[leaf].pod].push_back(builder_.up_ports(devices.leaves[leaf], network_.uplink_speed, plane.up));
    }
    for (Count pod = 0; pod < upper.pods; ++pod) {
      std::vector<PortRun> spines = down_ports(devices.spines, pod, upper.spines_per_pod, network_.uplink_speed);
      builder_.join_tiers(pods[pod], spines, plane.up, uplinks, plane_index);
    }
    if (upper.tiers == 2) return;

    const Speed speed = network_.spine_uplink_speed;
    const SegmentId core = builder_.segment(spec_, Layer::spine_uplink, speed, "spine", Tier::superspine);
    for (Count group = 0; group < upper.spines_per_pod; ++group) {
      std::vector<PortRun> spines;
      for (Count pod = 0; pod < upper.pods; ++pod) {
        spines.push_back(builder_.up_ports(devices.spines[pod * upper.spines_per_pod + group], speed, upper.spine_up));
      }
      std::vector<PortRun> superspines = down_ports(devices.superspines, group, upper.superspines_per_group, speed);
      builder_.join_tiers(spines, superspines, upper.spine_up, core, plane_index);
    }
  }

 private:
  [[nodiscard]] Protocol protocol() const { return catalog_.switches[leaf_model_].protocol; }

  /// Adds equipment outside our racks, numbered on from `before`.
  CageBlock add_outside(const EndpointSpec& endpoint, Count before, Count nodes) {
    // We do not know who makes it, so its module comes from the maker of the switch that it faces.
    const CageKindId kind = builder_.kind({.form = *endpoint.form,
                                           .mode = {.speed = *endpoint.speed},
                                           .protocol = protocol(),
                                           .maker = catalog_.part(leaf_model_).maker,
                                           .prefix = "port",
                                           .buy_module = endpoint.buy_modules,
                                           .outside = true});
    const CageBlock block{fabric_.cages.next_id(), endpoint_links(endpoint, network_),
                          builder_.segment(spec_, Layer::endpoint, *endpoint.speed, endpoint.role, Tier::leaf)};
    fabric_.segments[block.segment].stated_run = endpoint.distance;
    fabric_.segments[block.segment].place = endpoint.place;
    for (Count node = before; node < before + nodes; ++node) {
      const DeviceId device = fabric_.devices.add(
          {.name = fmt::format("{}-ext-{}-{:04}", spec_.name(), endpoint.role, node + 1), .role = endpoint.role});
      for (Count number = 0; number < block.per_node; ++number) builder_.add_cage(device, kind, number);
    }
    return block;
  }

  /// Fabric managers add no leaf: they take ports that the hosts left free, each on another leaf while there is one.
  void wire_fabric_managers(Count plane, std::vector<std::pair<PortRun, Count>>& spare) {
    const Count managers = *spec_.fabric_managers;
    const Count links = managers * links_per_fabric_manager;
    Count free = 0;
    for (const auto& leaf : spare) free += leaf.second;
    if (free < links) {
      fabric_.warnings.push_back(
          {"no-fabric-managers",
           fmt::format("the fabric managers of {} plane {} are left out: they need {}, and of those that `leaf.down` "
                       "allows, the hosts leave {}; raise that if the switch has room, or leave out a host",
                       spec_.name(), plane + 1, counted(links, "free leaf port"), free)});
      return;
    }
    const FormFactorId form = catalog_.adapters[network_.attachments[0].adapters.model].cages.form;
    const CageBlock block = add_outside({.role = "fabric-manager",
                                         .place = spec_.fabric_managers.place,
                                         .speed = {network_.link_speed, {}},
                                         .form = {form, {}},
                                         .links = {links_per_fabric_manager, {}}},
                                        plane * managers, managers);
    for (Count link = 0, turn = 0; link < links; ++turn) {
      auto& [ports, left] = spare[turn % count_of(spare)];
      if (left-- > 0) builder_.link({block.first.after(link++)}, builder_.take(ports), block.segment, plane);
    }
  }

  std::vector<PortRun> down_ports(const std::vector<DeviceId>& switches, Count set, Count set_size, Speed speed) {
    std::vector<PortRun> runs;
    for (const DeviceId device : std::span(switches).subspan(set * set_size, set_size))
      runs.push_back(builder_.down_ports(device, speed));
    return runs;
  }

  void wire_hosts(Count plane_index, const Allotment& allotment, PortRun& down) {
    const PlaneSize& plane = network_.planes[plane_index];
    const Count attachment = plane.demands[allotment.demand].index;
    const CageBlock& block = hosts_[attachment];
    std::vector<HostPort> ports = network_.attachments[attachment].ports;
    std::erase_if(ports, [&](const HostPort& port) {
      return port.plane != plane_index || port.rail / (network_.rails / plane.sides) != allotment.side;
    });
    for (Count host = allotment.first; host < allotment.first + allotment.nodes; ++host) {
      for (const HostPort& port : ports)
        builder_.link({block.cage(host, port.cage), port.port}, builder_.take(down), block.segment, plane_index);
    }
  }

  void wire_endpoints(Count plane_index, const Allotment& allotment, PortRun& down) {
    const PlaneSize& plane = network_.planes[plane_index];
    const Demand& demand = plane.demands[allotment.demand];
    const CageBlock& block = endpoints_[demand.index];
    const Count first_cage = (plane_index * plane.sides + allotment.side) * demand.links;
    for (Count node = allotment.first; node < allotment.first + allotment.nodes; ++node) {
      for (Count link = 0; link < demand.links; ++link)
        builder_.link({block.cage(node, first_cage + link)}, builder_.take(down), block.segment, plane_index);
    }
  }

  void wire_managed(const Demand& demand, const Allotment& allotment, PortRun& down, std::vector<PortRun>& managed) {
    const SegmentId segment = builder_.segment(*scenario_.network(NetworkKind::management), Layer::uplink,
                                               demand.ports.mode.speed, "leaf", Tier::leaf);
    // Sizing may have planned for a switch or two more than the racks came to need.
    for (Count node = allotment.first; node < std::min(allotment.first + allotment.nodes, count_of(managed)); ++node) {
      for (Count link = 0; link < demand.links; ++link) {
        const Port uplink = builder_.take(managed[node]);
        builder_.link(uplink, builder_.take(down), segment, 0);
      }
    }
  }

  FabricBuilder& builder_;
  Fabric& fabric_;
  const Scenario& scenario_;
  const NetworkSpec& spec_;
  const NetworkSize& network_;
  const Catalog& catalog_;
  SwitchId leaf_model_;
  std::vector<CageBlock> hosts_;
  std::vector<CageBlock> endpoints_;
};

/// At least as many as the plan will have.
Count link_bound(const Sizing& sizing) {
  Count links = 0;
  for (const NetworkSize& network : sizing.networks) {
    for (const PlaneSize& plane : network.planes) {
      for (const Demand& demand : plane.demands) links += demand.nodes * demand.links * plane.sides;
      const Count management_ports = network.kind == NetworkKind::management ? plane.down : 0;
      links += count_of(plane.leaves) * (plane.up + management_ports) + plane.upper.spines() * plane.upper.spine_up +
               plane.peer_links;
    }
  }
  return links;
}

}  // namespace

Fabric wire_fabric(const Scenario& scenario, const Site& site, const Sizing& sizing, const Catalog& catalog) {
  const Count links = link_bound(sizing);
  if (links > limits::links) {
    reject(scenario.systems.front().size.place, "limit",
           fmt::format("this design has about {} links, past the limit of {} in one plan", grouped(links),
                       grouped(limits::links)),
           "plan a part of the site, or use fewer planes");
  }
  FabricBuilder builder(catalog);
  builder.fabric().links.reserve(links);
  builder.fabric().cages.reserve(2 * links);
  const DeviceIndex devices = add_devices(builder.fabric(), scenario, site, sizing, catalog);

  std::vector<PortRun> managed;
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  if (management != nullptr && management->uplink_to) {
    const NetworkSize& network = sizing.networks.back();
    for (const DeviceId leaf : devices.switches.back()[0].leaves)
      managed.push_back(builder.up_ports(leaf, network.uplink_speed, network.planes[0].up));
  }
  for (std::size_t index = 0; index < sizing.networks.size(); ++index) {
    const NetworkSize& network = sizing.networks[index];
    NetworkWirer wirer(builder, scenario, network, catalog);
    wirer.add_host_cages(devices);
    wirer.add_endpoints(site);
    for (Count plane = 0; plane < count_of(network.planes); ++plane) {
      const PlaneDevices& switches = devices.switches[index][plane];
      if (network.kind == NetworkKind::management) {
        wire_management_ports(builder, *management, network, switches, sizing, catalog);
      } else {
        wirer.wire_leaves(plane, switches, managed);
      }
      wirer.wire_upper_tiers(plane, switches);
    }
  }
  return std::move(builder.fabric());
}

}  // namespace fabricbom::core
