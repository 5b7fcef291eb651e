#include "grow/management.hpp"

#include <algorithm>

#include "generate/size/demands.hpp"
#include "grow/cabinets.hpp"

namespace fabricbom::core {
namespace {

bool is_manager(const Device& device) { return device.network == NetworkKind::management && device.tier == Tier::leaf; }

/// The sockets of a device that should have a cord and have none.
std::vector<std::uint32_t> bare_sockets(const WorkNetwork& network, DeviceId id) {
  const Worksite& site = network.site;
  const WorkDevice& device = site.devices[id];
  const std::string role = device.tier            ? std::string(any_switch_role)
                           : device.is_endpoint() ? std::string(any_endpoint_role)
                                                  : device.role;
  Count cabled = device.is_gone ? 0 : network.spec.cabled_ports(role, device.management_ports);
  if (device.serves && !device.slot.rack.valid()) {
    const std::vector<EndpointSpec>& specs = site.scenario.network(*device.serves)->endpoints;
    const auto spec = std::ranges::find(specs, device.role, &EndpointSpec::role);
    cabled = std::min(
        cabled, cabled_management_ports(spec != specs.end() ? *spec : EndpointSpec{}, site.scenario, site.catalog));
  }
  std::vector<std::uint32_t> sockets;
  for (std::uint32_t socket = 0; socket < cabled; ++socket) {
    const auto is_its_cord = [&](LinkId link) {
      return site.links[link].a.device == id && site.links[link].a.is_management_socket &&
             site.links[link].a.cage == socket;
    };
    if (std::ranges::none_of(device.links, is_its_cord)) sockets.push_back(socket);
  }
  return sockets;
}

PortPurpose cord_use(const WorkNetwork& network) { return {NetworkKind::management, network.size.link_speed}; }

/// The other management switch of a rack that has the most free ports; and how many all of them have.
std::pair<DeviceId, Count> free_ports_in(const WorkNetwork& network, RackId rack, DeviceId but) {
  std::pair<DeviceId, Count> found;
  Count most = 0;
  for (const DeviceId id : network.site.racks[rack].devices) {
    const Count free = id != but && is_manager(network.site.devices[id])
                           ? network.site.devices[id].ports.room(cord_use(network), false)
                           : 0;
    found.second += free;
    if (free > most) std::tie(found.first, most) = std::tie(id, free);
  }
  return found;
}

void add_cord(WorkNetwork& network, DeviceId device, std::uint32_t socket, DeviceId leaf) {
  Worksite& site = network.site;
  site.add_link({.device = device, .cage = socket, .is_management_socket = true},
                site.devices[leaf].ports.take(leaf, cord_use(network), 1, false).front(), NetworkKind::management, 0,
                network.size.link_speed);
}

}  // namespace

void attach_management_ports(WorkNetwork& network) {
  Worksite& site = network.site;
  const SwitchId model = *network.spec.hardware(Tier::leaf).model;
  for (const DeviceId id : site.devices.ids()) {
    const std::vector<std::uint32_t> sockets =
        is_manager(site.devices[id]) ? std::vector<std::uint32_t>{} : bare_sockets(network, id);
    if (sockets.empty() || (site.devices[id].links.empty() && !site.devices[id].slot.rack.valid())) continue;
    // Other people's equipment is managed from the rack of one of its leaves, which take turns.
    const std::vector<LinkId>& links = site.devices[id].links;
    const RackId rack =
        site.devices[id].slot.rack.valid()
            ? site.devices[id].slot.rack
            : site.devices[site.links[links[id.index % std::min<std::size_t>(2, links.size())]].b.device].slot.rack;
    // A new rack keeps two ports for the management switches themselves, its own or its neighbors'.
    const Count kept = site.is_new(rack) ? 2 : 0;
    while (free_ports_in(network, rack, {}).second < count_of(sockets) + kept)
      add_switch_in(site, network.prototype({}, Tier::leaf), model, rack);
    DeviceId leaf;
    for (const std::uint32_t socket : sockets) {
      if (!leaf.valid() || site.devices[leaf].ports.room(cord_use(network), false) <= 0)
        leaf = free_ports_in(network, rack, {}).first;
      add_cord(network, id, socket, leaf);
    }
  }
}

void want_management_uplinks(WorkNetwork& network) {
  network.find_switches();
  for (auto& [key, piece] : network.pieces) {
    const std::vector<DeviceId>& leaves = piece.tiers[Tier::leaf];
    if (piece.uplinks == 0 && leaves.size() > 1) piece.uplinks = piece.model->up;
    for (const DeviceId id : leaves) {
      if (network.site.uplinks_of(id).empty()) network.site.devices[id].uplinks_wanted = piece.uplinks;
    }
  }
}

void attach_own_ports(WorkNetwork& network) {
  Worksite& site = network.site;
  constexpr Length within_reach = meters(20);
  std::vector<std::vector<RackId>> in_room(site.rooms.size());
  for (const RackId id : site.racks.ids()) in_room[site.racks[id].rack.hall].push_back(id);
  for (const DeviceId id : site.devices.ids()) {
    for (const std::uint32_t socket :
         is_manager(site.devices[id]) ? bare_sockets(network, id) : std::vector<std::uint32_t>{}) {
      const Position& home = site.racks[site.devices[id].slot.rack].at;
      const auto way_to = [&](RackId rack) {
        const Position& at = site.racks[rack].at;
        return std::pair(at.y != home.y, distance(at.x, home.x) + distance(at.y, home.y));
      };
      std::vector<RackId> near;
      std::ranges::copy_if(in_room[site.room_of(id)], std::back_inserter(near),
                           [&](RackId rack) { return way_to(rack).second <= within_reach; });
      std::ranges::stable_sort(near, {}, way_to);
      const auto rack =
          std::ranges::find_if(near, [&](RackId own) { return free_ports_in(network, own, id).second > 0; });
      if (rack != near.end()) add_cord(network, id, socket, free_ports_in(network, *rack, id).first);
    }
  }
}

}  // namespace fabricbom::core
