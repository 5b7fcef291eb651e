#include "generate/wire/leaf_wiring.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include "design/fabric_kinds.hpp"
#include "design/switch_ports.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/fabric_managers.hpp"

namespace fabricbom::core {
namespace {

/// Nodes whose cages were added together, so that arithmetic finds any of them.
struct CageBlock {
  CageId first;
  Count per_node = 0;
  SegmentId segment;

  [[nodiscard]] CageId cage(Count node, Count number) const { return first.after(node * per_node + number); }
};

/// The leaves of one subnet in a piece, as its fabric managers need them.
struct ManagerPorts {
  RackId rack;                                   ///< of its first leaf
  std::vector<std::pair<PortRun, Count>> spare;  ///< of each leaf that has some: where they start, and how many
};

class LeafWirer {
 public:
  LeafWirer(FabricBuilder& builder, const NetworkSize& network, ManagementTies& ties, const Scenario& scenario,
            const Catalog& catalog)
      : builder_(builder),
        fabric_(builder.fabric()),
        scenario_(scenario),
        spec_(*scenario.network(network.kind)),
        network_(network),
        ties_(ties),
        catalog_(catalog),
        leaf_model_(*spec_.hardware(Tier::leaf).model) {}

  void add_host_cages(const DeviceIndex& devices) {
    for (const Attachment& attachment : network_.attachments) {
      const AdapterSet& set = attachment.adapters;
      const CageGroup& cages = catalog_.adapters[set.model].cages;
      const CageKindId kind = builder_.kind(adapter_cage(set, attachment.mode, protocol(), catalog_));
      hosts_.push_back(
          {fabric_.cages.next_id(), set.count * cages.count,
           builder_.segment(spec_, Segment::Layer::host, attachment.mode.speed, std::string(host_role), Tier::leaf)});
      for (const DeviceId host : devices.hosts[attachment.group]) {
        for (Count number = 0; number < hosts_.back().per_node; ++number) builder_.add_cage(host, kind, number);
      }
    }
  }

  void add_endpoints(const Site& site) {
    for (const EndpointSpec& endpoint : spec_.endpoints) {
      const std::vector<Slot>& slots = network_.servers[endpoints_.size()];
      endpoints_.push_back(
          endpoint.count == 0 ? CageBlock{} : add_nodes(endpoint, 0, endpoint_count(endpoint, network_, site), slots));
    }
  }

  void wire(const Piece& piece, const PieceDevices& devices) {
    const Count managers = managers_per_subnet(spec_, network_);
    const PortPlan host_ports = find_ports(catalog_.switches[leaf_model_], network_.link_speed, network_.lane).value();
    const SparePorts spare(piece.demands, piece.down, host_ports);
    std::map<Count, ManagerPorts> subnets;
    for (Count index = 0; index < count_of(piece.leaves); ++index) {
      const std::span<const Allotment> own = piece.allotments_of(piece.leaves[index]);
      std::vector<Allotment> allotments(own.begin(), own.end());
      // A cage that blocks its neighbor must be the odd one of a pair, which it is if all such come first.
      std::ranges::stable_sort(allotments, std::greater{},
                               [&](const Allotment& a) { return piece.demands[a.demand].ports.mode.footprint; });
      Count used_cages = piece.cages_taken;
      std::optional<PortRun> last;
      for (const Allotment& allotment : allotments) {
        const Demand& demand = piece.demands[allotment.demand];
        PortRun& down = *(last = builder_.ports_from(devices.leaves[index], demand.ports, used_cages));
        used_cages += demand.ports.cages_for(allotment.nodes * demand.links);
        switch (demand.kind) {
          case Demand::Kind::hosts:
            wire_hosts(piece, allotment, down);
            break;
          case Demand::Kind::endpoints:
            wire_endpoints(piece, allotment, down);
            break;
          case Demand::Kind::management_uplinks:
            wire_managed(demand, allotment, down);
            break;
        }
      }
      if (managers == 0) continue;
      const LeafSize& leaf = piece.leaves[index];
      ManagerPorts& subnet = subnets.try_emplace(leaf.subnet, ManagerPorts{leaf.slot.rack}).first->second;
      if (const Count free = spare.on(own); free > 0)
        subnet.spare.emplace_back(last ? *last : builder_.ports_from(devices.leaves[index], host_ports, 0), free);
    }
    for (auto& subnet : subnets) wire_fabric_managers(piece, managers, subnet.second);
  }

 private:
  [[nodiscard]] Protocol protocol() const { return catalog_.switches[leaf_model_].protocol; }

  /// Adds endpoints, numbered on from `before`. Without `slots` they are outside our racks.
  CageBlock add_nodes(const EndpointSpec& endpoint, Count before, Count nodes, std::span<const Slot> slots = {}) {
    const CageKindId kind = builder_.kind(endpoint_cage(endpoint, catalog_.switches[leaf_model_], catalog_));
    const CageBlock block{fabric_.cages.next_id(), endpoint_links(endpoint, network_),
                          endpoint_segment_id(fabric_, spec_, endpoint)};
    for (Count node = before; node < before + nodes; ++node) {
      const DeviceId device = fabric_.devices.add(
          {.name = fmt::format("{}-{}{}-{:04}", spec_.name(), slots.empty() ? "ext-" : "", endpoint.role, node + 1),
           .role = endpoint.role,
           .serves = spec_.kind,
           .part = endpoint.part,
           .slot = slots.empty() ? Slot{} : slots[node],
           .height_u = endpoint.height_u.value_or(0),
           .management_ports = endpoint.management_sockets()});
      for (Count number = 0; number < block.per_node; ++number) builder_.add_cage(device, kind, number);
    }
    return block;
  }

  void add_guest(CageId cage, const EndpointSpec& endpoint, RackId rack) {
    if (endpoint.height_u) return;  // its own rack has management switches
    ties_.guests.push_back(
        {fabric_.cages[cage].device, rack, endpoint.distance, cabled_management_ports(endpoint, scenario_, catalog_)});
  }

  /// Fabric managers take ports that the hosts left free, each on another leaf while there is one. Sizing keeps these
  /// free in all but a published design.
  void wire_fabric_managers(const Piece& piece, Count managers, ManagerPorts& subnet) {
    std::vector<std::pair<PortRun, Count>>& spare = subnet.spare;
    const Count links = managers * links_per_fabric_manager;
    Count free = 0;
    for (const auto& leaf : spare) free += leaf.second;
    if (free < links) {
      fabric_.warnings.push_back(
          {"no-fabric-managers",
           fmt::format("the fabric managers of {} plane {}{} are left out: they need {}, and of those that `leaf.down` "
                       "allows, the hosts leave {}; raise that if the switch has room, or leave out a host",
                       spec_.name(), piece.plane + 1,
                       network_.zones.size() > 1 ? " in " + network_.zones[piece.zone].name : "",
                       counted(links, "free leaf port"), free)});
      return;
    }
    const EndpointSpec manager = fabric_manager(spec_, network_.attachments[0].adapters, network_.link_speed, catalog_);
    const CageBlock block = add_nodes(manager, std::exchange(managers_, managers_ + managers), managers);
    for (Count node = 0; node < managers; ++node) add_guest(block.cage(node, 0), manager, subnet.rack);
    for (Count link = 0, turn = 0; link < links; ++turn) {
      auto& [ports, left] = spare[turn % count_of(spare)];
      if (left-- > 0) builder_.link({block.first.after(link++)}, builder_.take(ports), block.segment, piece.plane);
    }
  }

  void wire_hosts(const Piece& piece, const Allotment& allotment, PortRun& down) {
    const Demand& demand = piece.demands[allotment.demand];
    const CageBlock& block = hosts_[demand.index];
    std::vector<HostPort> ports = network_.attachments[demand.index].ports;
    std::erase_if(ports, [&](const HostPort& port) {
      return port.plane != piece.plane || port.rail / (network_.rails / piece.sides) != allotment.side;
    });
    for (Count node = allotment.first; node < allotment.first + allotment.nodes; ++node) {
      for (const HostPort& port : ports)
        builder_.link({block.cage(demand.before + node, port.cage), port.port}, builder_.take(down), block.segment,
                      piece.plane);
    }
  }

  void wire_endpoints(const Piece& piece, const Allotment& allotment, PortRun& down) {
    const Demand& demand = piece.demands[allotment.demand];
    const CageBlock& block = endpoints_[demand.index];
    const Count first_cage = (piece.plane * piece.sides + allotment.side) * demand.links;
    for (Count node = allotment.first; node < allotment.first + allotment.nodes; ++node) {
      for (Count link = 0; link < demand.links; ++link)
        builder_.link({block.cage(demand.before + node, first_cage + link)}, builder_.take(down), block.segment,
                      piece.plane);
      if (piece.plane == 0 && node % piece.sides == allotment.side)
        add_guest(block.cage(demand.before + node, 0), spec_.endpoints[demand.index],
                  fabric_.devices[down.device].slot.rack);
    }
  }

  void wire_managed(const Demand& demand, const Allotment& allotment, PortRun& down) {
    const SegmentId segment = builder_.segment(*scenario_.network(NetworkKind::management), Segment::Layer::uplink,
                                               demand.ports.mode.speed, "leaf", Tier::leaf);
    const auto from = [&](Count rack) {
      return std::ranges::lower_bound(ties_.uplinks, rack, {}, &std::pair<Count, PortRun>::first);
    };
    const std::span<std::pair<Count, PortRun>> managed(from(demand.where.first_rack), from(demand.where.end_rack));
    // Sizing may have planned for a switch or two more than the racks came to need.
    for (Count node = allotment.first; node < std::min(allotment.first + allotment.nodes, count_of(managed)); ++node) {
      for (Count link = 0; link < demand.links; ++link) {
        const Port uplink = builder_.take(managed[node].second);
        builder_.link(uplink, builder_.take(down), segment, 0);
      }
    }
  }

  FabricBuilder& builder_;
  Fabric& fabric_;
  const Scenario& scenario_;
  const NetworkSpec& spec_;
  const NetworkSize& network_;
  ManagementTies& ties_;
  const Catalog& catalog_;
  SwitchId leaf_model_;
  std::vector<CageBlock> hosts_;
  std::vector<CageBlock> endpoints_;
  Count managers_ = 0;  ///< so far
};

}  // namespace

void wire_leaves(FabricBuilder& builder, const NetworkSize& network, const std::vector<PieceDevices>& switches,
                 const DeviceIndex& devices, ManagementTies& ties, const Scenario& scenario, const Site& site,
                 const Catalog& catalog) {
  LeafWirer wirer(builder, network, ties, scenario, catalog);
  wirer.add_host_cages(devices);
  wirer.add_endpoints(site);
  for (std::size_t piece = 0; piece < switches.size(); ++piece) wirer.wire(network.pieces[piece], switches[piece]);
}

}  // namespace fabricbom::core
