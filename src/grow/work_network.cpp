#include "grow/work_network.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/text.hpp"
#include "grow/rooms.hpp"

namespace fabricbom::core {

WorkNetwork::WorkNetwork(Worksite& worksite, const NetworkSize& sized)
    : site(worksite),
      size(sized),
      spec(*worksite.scenario.network(sized.kind)),
      rails(sized.rails),
      routed(sized.outline().routed) {
  if (const auto found = std::ranges::find(site.built.networks, size.kind, &Network::kind);
      found != site.built.networks.end()) {
    built = &*found;
    rails = built->rails;
    routed = routed || built->routed;
  }
  if (size.kind == NetworkKind::dci) return;
  if (built != nullptr && built->span != size.span && built->zones.size() > 1)
    refuse(first_by_user(spec.place, spec.span), "baseline-conflict",
           fmt::format("the baseline has a {} network for each {}, and this scenario one for each {}", spec.name(),
                       name_of(built->span), name_of(size.span)),
           fmt::format("set networks.{}.span to {}", spec.name(), name_of(built->span)));
  find_switches();
  for (auto& entry : pieces) set_shape(entry.second);
}

WorkPiece& WorkNetwork::piece(Count plane, Count room) {
  const auto [known, is_first] = pieces.try_emplace({plane, site.zone_of(room, size.span)});
  WorkPiece& own = known->second;
  if (!is_first) return own;
  const WorkRoom& where = site.rooms[room];
  const auto likeness = [&](const Piece& other) {
    const std::string& zone = size.zones[other.zone].name;
    return std::pair(other.plane == plane, is_room_named(where, zone, site.scenario.floor) ||
                                               same_name(zone, site.scenario.floor.buildings[where.building].name));
  };
  own = {.plane = plane, .model = &*std::ranges::max_element(size.pieces, {}, likeness)};
  set_shape(own);
  return own;
}

void WorkNetwork::find_switches() {
  for (auto& entry : pieces) entry.second.tiers.clear();
  for (const DeviceId id : site.devices.ids()) {
    const WorkDevice& device = site.devices[id];
    if (device.is_gone || device.network != size.kind) continue;
    if (!routed) site.devices[id].subnet = 0;  // the links show them
    piece(device.plane - 1, site.room_of(id)).tiers[device.tier.value()].push_back(id);
  }
}

void WorkNetwork::set_shape(WorkPiece& piece) const {
  const Piece& model = *piece.model;
  const Ratio stated = spec.oversubscription.value_or(Ratio{});
  const bool has_spines = model.upper.tiers > 1 || spec.uplink_to;
  piece.uplink_speed = size.uplink_speed;
  piece.uplinks = has_spines ? model.up : 0;
  piece.ratio = std::max(quotient(stated.down, stated.up),
                         has_spines ? quotient(size.link_speed.raw * model.down, size.uplink_speed.raw * model.up) : 0);
  Count most = 0;
  for (const DeviceId leaf : piece.tiers[Tier::leaf]) {
    const std::vector<LinkId> links = site.uplinks_of(leaf);
    if (count_of(links) <= most) continue;
    most = count_of(links);
    piece.uplink_speed = site.links[links.front()].speed;
  }
  if (most == 0) return;
  const Count times =
      piece.tiers[Tier::superspine].empty() ? size.uplink_speed * piece.uplinks / (piece.uplink_speed * most) : 1;
  piece.uplinks = most * std::max<Count>(1, times);
}

Device WorkNetwork::prototype(const WorkPiece& piece, Tier tier) const {
  return {.tier = tier, .network = size.kind, .plane = piece.plane + 1};
}

PortPurpose WorkNetwork::uplink_use(const WorkPiece& piece, Tier lower) const {
  Speed speed = lower == Tier::leaf ? piece.uplink_speed : size.spine_uplink_speed;
  if (const auto spines = piece.tiers.find(Tier::spine);
      lower == Tier::spine && spines != piece.tiers.end() && !spines->second.empty()) {
    if (const std::vector<LinkId> links = site.uplinks_of(spines->second.front()); !links.empty())
      speed = site.links[links.front()].speed;
  }
  return {size.kind, speed, true, std::string(name_of(lower)), size.uplink_lane};
}

bool WorkNetwork::in_one_section(Count room, Count other) const {
  return size.within_halls ? room == other : site.rooms[room].building == site.rooms[other].building;
}

void refuse_ports(const Worksite& site, DeviceId id, Count needed, Count free, std::string_view purpose,
                  const std::string& remedy) {
  const WorkDevice& device = site.devices[id];
  refuse(site.scenario.baseline.place, "growth-ports",
         fmt::format("{} ({}) needs {} for {} and has {}, which is {} short", device.name,
                     site.catalog.parts[device.part].name, counted(needed, "port"), purpose,
                     grouped(std::max<Count>(0, free)), grouped(needed - std::max<Count>(0, free))),
         remedy);
}

}  // namespace fabricbom::core
