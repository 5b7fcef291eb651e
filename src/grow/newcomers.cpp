#include "grow/newcomers.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "design/fabric_kinds.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/fabric_managers.hpp"
#include "grow/cabinets.hpp"
#include "grow/rooms.hpp"

namespace fabricbom::core {
namespace {

bool has_link_in(const Worksite& site, DeviceId id, NetworkKind network) {
  return std::ranges::any_of(site.devices[id].links, [&](LinkId link) { return site.links[link].network == network; });
}

[[noreturn]] void refuse_newcomers(const WorkNetwork& network, const Newcomers& newcomers) {
  const Worksite& site = network.site;
  refuse(first_by_user(network.spec.place, network.spec.hardware(Tier::leaf).model), "growth-ports",
         fmt::format("a new {} leaf of {}, with as many uplinks as the built ones, has too few {} ports for {}",
                     network.spec.name(), site.catalog.part(*network.spec.hardware(Tier::leaf).model).name,
                     to_text(newcomers.use.speed), site.devices[newcomers.ports.front().end.device].name),
         "use a leaf with more ports, or a higher `oversubscription`");
}

/// Null if that rack's systems are on the other compute fabric.
const Attachment* attachment_in(const WorkNetwork& network, const WorkRack& rack, const GrowthTarget& target) {
  const Worksite& site = network.site;
  const NetworkSpec& spec = network.spec;
  const auto wanted = std::ranges::find_if(network.size.attachments, [&](const Attachment& hosts) {
    const SystemGroup& group = target.site.groups[hosts.group];
    return group.model == rack.system && group.fabric == rack.fabric;
  });
  if (wanted == network.size.attachments.end()) return nullptr;
  for (const Attachment& built :
       network.built != nullptr ? std::span(network.built->attachments) : std::span<const Attachment>()) {
    if (site.part_for(site.built.catalog->systems[site.built.site.groups[built.group].model].part) !=
        site.catalog.systems[rack.system].part)
      continue;
    if (built.planes != wanted->planes || built.mode.speed != wanted->mode.speed ||
        built.ports.size() != wanted->ports.size())
      refuse(
          first_by_user(site.scenario.baseline.place, spec.planes, spec.link_speed, spec.links_per_plane),
          "baseline-conflict",
          fmt::format(
              "each built host of {} has {} of {} in {} of the {} network, and this scenario gives it {} of {} in {}",
              site.catalog.part(rack.system).name, counted(count_of(built.ports), "link"), to_text(built.mode.speed),
              counted(built.planes, "plane"), spec.name(), wanted->ports.size(), to_text(wanted->mode.speed),
              wanted->planes),
          fmt::format(
              "a host's links are never moved; set networks.{0}.planes to {1} and networks.{0}.link_speed to {2}",
              spec.name(), built.planes, to_text(built.mode.speed)));
    return &built;
  }
  return &*wanted;
}

/// By the copy of the network that their first links go to.
std::map<Count, std::vector<DeviceId>> endpoints_of(const WorkNetwork& network, const std::string& role) {
  const Worksite& site = network.site;
  std::map<Count, std::vector<DeviceId>> found;
  for (const DeviceId id : site.devices.ids()) {
    const WorkDevice& device = site.devices[id];
    if (device.is_gone || device.serves != network.size.kind || device.role != role) continue;
    const auto first =
        std::ranges::find(device.links, network.size.kind, [&](LinkId link) { return site.links[link].network; });
    found[first == device.links.end() ? -1 : site.zone_of(site.room_of(site.links[*first].b.device), network.size.span)]
        .push_back(id);
  }
  return found;
}

DeviceId add_endpoint(WorkNetwork& network, const EndpointSpec& endpoint, Slot slot) {
  return network.site.add_device({.name = network.site.next_name(fmt::format(
                                      "{}-{}{}-", network.spec.name(), slot.rack.valid() ? "" : "ext-", endpoint.role)),
                                  .role = endpoint.role,
                                  .serves = network.size.kind,
                                  .part = endpoint.part,
                                  .slot = slot,
                                  .height_u = endpoint.height_u.value_or(0),
                                  .management_ports = endpoint.management_sockets()});
}

/// The racks of systems that a copy's new endpoints are spread along: its new ones, or else its last.
std::map<Count, std::vector<RackId>> racks_by_zone(const WorkNetwork& network) {
  std::map<Count, std::vector<RackId>> racks;
  for (const RackId id : network.site.racks.ids()) {
    const WorkRack& rack = network.site.racks[id];
    if (!rack.holds_systems() || rack.is_gone || (is_compute(network.size.kind) && rack.fabric != network.size.kind))
      continue;
    std::vector<RackId>& own = racks[network.site.zone_of(rack.rack.hall, network.size.span)];
    if (!own.empty() && !network.site.is_new(own.back())) own.clear();
    own.push_back(id);
  }
  return racks;
}

Count room_for_server(const Worksite& site, const EndpointSpec& endpoint, Count hall) {
  const auto found = std::ranges::find_if(site.rooms, [&](const WorkRoom& room) {
    if (endpoint.hall) return is_room_named(room, *endpoint.hall, site.scenario.floor);
    return room.building == site.rooms[hall].building &&
           !has_slots_for(SlotKind::server, site.rooms[hall].spec.name, site.scenario.floor) &&
           has_slots_for(SlotKind::server, room.spec.name, site.scenario.floor);
  });
  return found == site.rooms.end() ? hall : found - site.rooms.begin();
}

}  // namespace

void retire_endpoints(WorkNetwork& network, const GrowthTarget& target) {
  Worksite& site = network.site;
  std::map<std::string, Count> kept;
  for (const EndpointSpec& endpoint : network.spec.endpoints)
    kept[endpoint.role] = endpoint_count(endpoint, network.size, target.site);
  for (const DeviceId id : site.built.fabric.devices.ids()) {
    const WorkDevice& device = site.devices[id];
    if (!device.is_gone && device.serves == network.size.kind && device.role != fabric_manager_role &&
        --kept[device.role] < 0)
      site.remove(id);
  }
}

void attach_new_hosts(WorkNetwork& network, LeafGrower& leaves, const GrowthTarget& target) {
  Worksite& site = network.site;
  for (const RackId id : site.racks.ids()) {
    const Attachment* attachment = site.racks[id].holds_systems() && !site.racks[id].is_gone
                                       ? attachment_in(network, site.racks[id], target)
                                       : nullptr;
    if (attachment == nullptr) continue;
    Newcomers rack{.use = {network.size.kind, attachment->mode.speed, false, std::string(host_role), network.size.lane},
                   .anchor = id,
                   .are_hosts = true};
    std::vector<Newcomers> hosts;
    for (const DeviceId host : site.racks[id].devices) {
      if (site.devices[host].role != host_role || has_link_in(site, host, network.size.kind)) continue;
      Newcomers& own = hosts.emplace_back(rack);
      for (const HostPort& port : attachment->ports)
        own.ports.push_back({{.device = host,
                              .cage = static_cast<std::uint32_t>(port.cage),
                              .port = static_cast<std::uint8_t>(port.port)},
                             port.plane,
                             port.rail});
    }
    for (const Newcomers& host : hosts) rack.ports.insert(rack.ports.end(), host.ports.begin(), host.ports.end());
    if (hosts.empty() || (network.size.whole_racks && leaves.attach(rack))) continue;
    for (const Newcomers& host : hosts) {
      if (!leaves.attach(host)) refuse_newcomers(network, host);
    }
  }
}

void attach_endpoints(WorkNetwork& network, LeafGrower& leaves) {
  Worksite& site = network.site;
  const NetworkSize& size = network.size;
  const std::map<Count, std::vector<RackId>> zones = racks_by_zone(network);
  for (Count index = 0; index < count_of(network.spec.endpoints); ++index) {
    const EndpointSpec& endpoint = network.spec.endpoints[index];
    std::map<Count, std::vector<DeviceId>> standing = endpoints_of(network, endpoint.role);
    const Count per_rail = endpoint_links(endpoint, size) / (size.planes * size.rails);
    for (const auto& [zone, racks] : zones) {
      Count lacking = -count_of(standing[zone]);
      for (const Demand& demand : network.piece(0, site.racks[racks.front()].rack.hall).model->demands)
        lacking += demand.kind == Demand::Kind::endpoints && demand.index == index ? demand.nodes : 0;
      for (Count node = 0; node < lacking; ++node) {
        const RackId anchor = racks[node * count_of(racks) / lacking];
        const Count hall = site.racks[anchor].rack.hall;
        const Count room = endpoint.height_u ? room_for_server(site, endpoint, hall) : hall;
        const Slot slot = endpoint.height_u ? find_server_slot(site, endpoint, room, anchor) : Slot{};
        Newcomers own{.use = {size.kind, *endpoint.speed, false, endpoint.role, size.lane, endpoint.cage_reserve},
                      .anchor = anchor,
                      .can_be_anywhere = !endpoint.height_u || room != hall,
                      .own_leaves = endpoint.own_leaves == true};
        const DeviceId device = add_endpoint(network, endpoint, slot);
        for (Count link = 0; link < endpoint_links(endpoint, size); ++link)
          own.ports.push_back({{.device = device, .cage = static_cast<std::uint32_t>(link)},
                               link / per_rail / size.rails,
                               link / per_rail % size.rails});
        if (!leaves.attach(own)) refuse_newcomers(network, own);
      }
    }
  }
}

void attach_management_uplinks(WorkNetwork& network, LeafGrower& leaves, const WorkNetwork& management) {
  Worksite& site = network.site;
  const NetworkSize& size = network.size;
  for (const DeviceId id : site.devices.ids()) {
    if (site.devices[id].is_gone || site.devices[id].network != NetworkKind::management ||
        site.devices[id].tier != Tier::leaf || !site.uplinks_of(id).empty())
      continue;
    const RackId rack = site.devices[id].slot.rack;
    Newcomers own{.use = {NetworkKind::management, management.size.uplink_speed, false,
                          std::string(name_of(Tier::leaf)), size.lane, management.spec.cage_reserve.value_or(1)},
                  .anchor = rack,
                  .can_be_anywhere = site.racks[rack].rack.core};
    const Count links = management.size.pieces.front().up;
    for (Count link = 0; link < links; ++link) {
      const Count path = link * size.planes * size.rails / links;
      own.ports.push_back({{.device = id}, path / size.rails, path % size.rails});
    }
    if (!leaves.attach(own)) refuse_newcomers(network, own);
  }
}

void attach_fabric_managers(WorkNetwork& network, LeafGrower& leaves) {
  Worksite& site = network.site;
  const NetworkSize& size = network.size;
  const EndpointSpec manager =
      fabric_manager(network.spec, size.attachments.front().adapters, size.link_speed, site.catalog);
  for (auto& entry : network.pieces) {
    WorkPiece& piece = entry.second;
    std::map<Count, std::set<DeviceId>> managers;  // by subnet
    std::map<Count, bool> is_new;
    for (const DeviceId leaf : piece.tiers[Tier::leaf]) {
      const Count subnet = site.devices[leaf].subnet;
      is_new.try_emplace(subnet, site.is_new(leaf) || (network.routed && !network.built->routed));
      for (const LinkId link : site.downlinks_of(leaf)) {
        if (site.devices[site.links[link].a.device].role == fabric_manager_role)
          managers[subnet].insert(site.links[link].a.device);
      }
    }
    for (const auto& [subnet, lacks_them] : is_new) {
      for (Count standing = count_of(managers[subnet]);
           lacks_them && standing < managers_per_subnet(network.spec, size); ++standing) {
        Newcomers own{.use = {size.kind, size.link_speed, false, manager.role, size.lane},
                      .anchor = site.devices[piece.tiers[Tier::leaf].back()].slot.rack};
        const DeviceId device = add_endpoint(network, manager, {});
        for (std::uint32_t link = 0; link < links_per_fabric_manager; ++link)
          own.ports.push_back({{.device = device, .cage = link}, piece.plane});
        if (leaves.attach_to_subnet(own, subnet)) continue;
        site.remove(device);
        site.warnings.push_back(
            {"no-fabric-managers",
             fmt::format("a fabric manager of {} plane {} is left out, as the leaves of its subnet have no free ports",
                         network.spec.name(), piece.plane + 1)});
        break;
      }
    }
  }
}

}  // namespace fabricbom::core
