#include "generate/wire/wire.hpp"

#include <fmt/core.h>
#include "base/limits.hpp"
#include "generate/wire/interconnect_wiring.hpp"
#include "generate/wire/leaf_wiring.hpp"
#include "generate/wire/management_wiring.hpp"
#include "generate/wire/tier_wiring.hpp"

namespace fabricbom::core {
namespace {

/// At least as many as the plan will have.
Count link_bound(const Sizing& sizing) {
  Count links = 0;
  for (const NetworkSize& network : sizing.networks) {
    for (const Piece& piece : network.pieces) {
      for (const Demand& demand : piece.demands) links += demand.nodes * demand.links * piece.sides;
      const Count management_ports = network.kind == NetworkKind::management ? piece.down : 0;
      links += count_of(piece.leaves) * (piece.up + management_ports) + piece.upper.spines() * piece.upper.spine_up +
               piece.peer_links + piece.outward.links() / 2;
    }
  }
  return links;
}

void drop_empty_core_rooms(Design& design) {
  Site& site = design.site;
  for (Count room = site.rooms() - 1; !site.is_hall(room); --room) {
    if (std::ranges::count(design.racks, room, &Rack::hall) > 0) continue;
    site.core_rooms.erase(site.core_rooms.begin() + (room - count_of(site.halls)));
    site.room_limits.erase(site.room_limits.begin() + room);
    for (const RackId id : design.racks.ids()) design.racks[id].hall -= design.racks[id].hall > room ? 1 : 0;
  }
}

void wire_all(FabricBuilder& builder, const Scenario& scenario, const Site& site, const Sizing& sizing,
              const Catalog& catalog) {
  const DeviceIndex devices = add_devices(builder.fabric(), scenario, site, sizing, catalog);

  ManagementTies ties;
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  if (management != nullptr && management->uplink_to) {
    const NetworkSize& network = sizing.networks.back();
    for (const PieceDevices& switches : devices.switches.back()) {
      for (const DeviceId leaf : switches.leaves) {
        ties.uplinks.emplace_back(sizing.racks[builder.fabric().devices[leaf].slot.rack].system_rack,
                                  builder.up_ports(leaf, network.uplink_speed, network.pieces[0].up));
      }
    }
  }
  for (std::size_t index = 0; index < sizing.networks.size(); ++index) {
    const NetworkSize& network = sizing.networks[index];
    const NetworkSpec& spec = *scenario.network(network.kind);
    const std::vector<PieceDevices>& switches = devices.switches[index];
    if (network.kind == NetworkKind::dci) {
      wire_interconnect(builder, spec, sizing, devices);
      continue;
    }
    if (network.kind == NetworkKind::management) {
      wire_management_ports(builder, spec, switches, ties.guests, sizing, catalog);
    } else {
      wire_leaves(builder, network, switches, devices, ties, scenario, site, catalog);
    }
    for (std::size_t piece = 0; piece < switches.size(); ++piece)
      wire_upper_tiers(builder, spec, network, network.pieces[piece], switches[piece]);
  }
}

}  // namespace

Design wire_design(const Scenario& scenario, const Site& site, const Sizing& sizing, const Catalog& catalog) {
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
  wire_all(builder, scenario, site, sizing, catalog);
  Design design{.site = site, .racks = sizing.racks, .fabric = std::move(builder.fabric())};
  for (const NetworkSize& network : sizing.networks) design.networks.push_back(network.outline());
  drop_empty_core_rooms(design);
  return design;
}

}  // namespace fabricbom::core
