#include "grow/leaves.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "grow/cabinets.hpp"

namespace fabricbom::core {

LeafGrower::LeafGrower(WorkNetwork& network) : network_(network), site_(network.site) {
  for (auto& [key, piece] : network.pieces) {
    for (const DeviceId leaf : piece.tiers[Tier::leaf]) {
      built_uplinks_[leaf] = count_of(site_.uplinks_of(leaf));
      for (const LinkId id : site_.downlinks_of(leaf))
        loads_[leaf] +=
            site_.devices[site_.links[id].a.device].role == fabric_manager_role ? Speed{} : site_.links[id].speed;
    }
  }
  if (network.built == nullptr) return;
  find_units();
  for (auto& entry : network.pieces) add_idle_units(entry.second);
}

void LeafGrower::find_units() {
  std::set<std::vector<DeviceId>> seen;
  for (const DeviceId id : site_.built.fabric.devices.ids()) {
    const WorkDevice& host = site_.devices[id];
    if (host.is_gone || !host.included || host.role != host_role) continue;
    const Attachment* attachment = network_.built->attachment_of(site_.built.racks[host.slot.rack].group.value());
    if (attachment == nullptr) continue;
    std::vector<std::vector<DeviceId>> by_plane(attachment->planes, std::vector<DeviceId>(network_.rails));
    for (const LinkId own : host.links) {
      const WorkLink& link = site_.links[own];
      for (const HostPort& port : attachment->ports) {
        if (link.network == network_.size.kind && port.cage == link.a.cage && port.port == link.a.port &&
            port.plane == link.plane)
          by_plane[port.plane][port.rail % network_.rails] = link.b.device;
      }
    }
    for (Count plane = 0; plane < attachment->planes; ++plane) {
      if (std::ranges::all_of(by_plane[plane], &DeviceId::valid) && seen.insert(by_plane[plane]).second)
        units_[&network_.piece(plane, site_.room_of(id))].push_back({by_plane[plane]});
    }
  }
}

/// Leaves without hosts, such as those of storage or of retired racks, are put together by their rails.
void LeafGrower::add_idle_units(WorkPiece& piece) {
  std::set<DeviceId> in_use;
  Count sides = units_[&piece].empty() ? sides_in(piece) : 0;
  for (const Unit& unit : units_[&piece]) {
    in_use.insert(unit.by_rail.begin(), unit.by_rail.end());
    sides = std::max(sides, count_of(std::set(unit.by_rail.begin(), unit.by_rail.end())));
  }
  std::map<Count, std::vector<DeviceId>> by_side;
  for (const DeviceId leaf : piece.tiers[Tier::leaf]) {
    if (const Count rail = site_.devices[leaf].rail; rail > 0 && !in_use.contains(leaf))
      by_side[(rail - 1) * sides / network_.rails].push_back(leaf);
  }
  for (std::size_t index = 0; count_of(by_side) == sides; ++index) {
    Unit unit;
    for (Count rail = 0; rail < network_.rails; ++rail) {
      const std::vector<DeviceId>& leaves = by_side[rail * sides / network_.rails];
      if (index >= leaves.size()) return;
      unit.by_rail.push_back(leaves[index]);
    }
    for (const LinkId link : site_.downlinks_of(unit.by_rail.front())) {
      const auto endpoint = std::ranges::find(network_.spec.endpoints, site_.devices[site_.links[link].a.device].role,
                                              &EndpointSpec::role);
      if (endpoint != network_.spec.endpoints.end() && endpoint->own_leaves == true) unit.own_role = endpoint->role;
    }
    units_[&piece].push_back(std::move(unit));
  }
}

LeafGrower::Needs LeafGrower::needs_on(const Unit& unit, const Newcomers& newcomers, Count plane) const {
  Needs needs;
  for (const Newcomers::Port& port : newcomers.ports) {
    if (port.plane == plane) ++needs[unit.by_rail[port.rail % network_.rails]];
  }
  return needs;
}

bool LeafGrower::may_use(const Unit& unit, const Newcomers& newcomers) const {
  const RackId rack = site_.devices[unit.by_rail.front()].slot.rack;
  if (unit.own_role != (newcomers.own_leaves ? newcomers.use.role : "")) return false;
  if (newcomers.are_hosts && network_.spec.placement == Placement::top_of_rack) return rack == newcomers.anchor;
  return newcomers.can_be_anywhere ||
         network_.in_one_section(site_.racks[rack].rack.hall, site_.racks[newcomers.anchor].rack.hall);
}

/// A piece of one tier is limited only by the generator's ports for hosts.
Speed LeafGrower::carried_by(Count uplinks, const WorkPiece& piece) const {
  const Speed stated = network_.size.link_speed *
                       (piece.uplinks == 0 ? piece.model->down : network_.spec.leaf.down.value_or(limits::links));
  if (piece.uplinks == 0) return stated;
  return std::min(stated, Speed{std::llround(static_cast<double>((piece.uplink_speed * uplinks).raw) * piece.ratio)});
}

bool LeafGrower::takes(const FreePorts& ports, Speed load, Count has, const WorkPiece& piece, const PortPurpose& use,
                       Count links) const {
  load += use.speed * links;
  const Count uplinks = load <= carried_by(has, piece) ? has : std::max(has, piece.uplinks);
  const Count more = piece.uplinks == 0 && ports.is_unused() ? piece.model->peer_links : uplinks - has;
  return load <= carried_by(uplinks, piece) &&
         ports.room(use, false, {network_.uplink_use(piece, Tier::leaf), more}) >= links;
}

Count LeafGrower::sides_in(const WorkPiece& piece) const {
  Count sides = network_.rails % piece.model->sides == 0 ? piece.model->sides : network_.rails;
  if (const auto known = units_.find(&piece); known != units_.end() && !known->second.empty()) {
    const std::vector<DeviceId>& last = known->second.back().by_rail;
    const Count built = count_of(std::set(last.begin(), last.end()));
    // With `rail_only`, a side has spines of its own.
    sides = network_.spec.rail_only == true ? built : std::max(sides, built);
  }
  return network_.rails % sides == 0 ? sides : network_.rails;
}

bool LeafGrower::new_unit_takes(const WorkPiece& piece, const Newcomers& newcomers) const {
  const Count sides = sides_in(piece);
  std::vector<Count> links(sides);
  for (const Newcomers::Port& port : newcomers.ports)
    links[port.rail % network_.rails * sides / network_.rails] += port.plane == piece.plane ? 1 : 0;
  return takes(FreePorts(site_.catalog.switches[*network_.spec.hardware(Tier::leaf).model]), {}, 0, piece,
               newcomers.use, std::ranges::max(links));
}

LeafGrower::Unit LeafGrower::add_unit(WorkPiece& piece, const Newcomers& newcomers) {
  const NetworkSpec& spec = network_.spec;
  const SwitchId model = *spec.hardware(Tier::leaf).model;
  std::vector<DeviceId>& leaves = piece.tiers[Tier::leaf];
  const Count sides = sides_in(piece);
  if (network_.size.on_compute_leaves ||
      (piece.uplinks == 0 && count_of(leaves) + sides > count_of(piece.model->leaves))) {
    const DeviceId full = units_[&piece].empty() ? leaves.at(0) : units_[&piece].back().by_rail.front();
    const Count needed = ceil_div(count_of(newcomers.ports), sides * network_.size.planes);
    refuse_ports(site_, full, needed, std::min(needed - 1, site_.devices[full].ports.room(newcomers.use, false)),
                 "further " + newcomers.use.role + " links",
                 fmt::format("set networks.{}.tiers to 2, so that leaves can be added", spec.name()));
  }
  const Count room = site_.racks[newcomers.anchor].rack.hall;
  const bool spines_are_elsewhere = !piece.tiers[Tier::spine].empty() && piece.tiers[Tier::superspine].empty() &&
                                    site_.room_of(piece.tiers[Tier::spine].front()) != room;
  const Count down = std::max<Count>(1, carried_by(piece.uplinks, piece) / network_.size.link_speed);
  const RackLoad ends{.connectors = site_.scenario.floor.structured() ? down + piece.uplinks
                                    : spines_are_elsewhere            ? piece.uplinks * 5 / 4
                                                                      : 0,
                      .links = down + piece.uplinks};
  Unit unit{.own_role = newcomers.own_leaves ? newcomers.use.role : ""};
  for (Count side = 0; side < sides; ++side) {
    Device leaf = network_.prototype(piece, Tier::leaf);
    leaf.rail = spec.layout == LeafLayout::pooled ? 0 : side * (network_.rails / sides) + 1;
    leaves.push_back(newcomers.are_hosts && spec.placement == Placement::top_of_rack
                         ? add_switch_in(site_, std::move(leaf), model, newcomers.anchor)
                         : add_switch(site_, std::move(leaf), model,
                                      wish_for(site_, network_.size, piece.plane, side, room, newcomers.anchor), ends));
    unit.by_rail.insert(unit.by_rail.end(), network_.rails / sides, leaves.back());
  }
  return unit;
}

/// The ports of one cage that go to one leaf stay side by side there.
void LeafGrower::wire(const Unit& unit, const Newcomers& newcomers, Count plane) {
  const PortPurpose& use = newcomers.use;
  std::vector<Newcomers::Port> ports;
  std::ranges::copy_if(newcomers.ports, std::back_inserter(ports),
                       [&](const Newcomers::Port& port) { return port.plane == plane; });
  const auto key_of = [&](const Newcomers::Port& port) {
    return std::tuple(port.end.device, port.end.cage, unit.by_rail[port.rail % network_.rails]);
  };
  for (auto first = ports.begin(); first != ports.end();) {
    const auto last =
        std::find_if(first, ports.end(), [&](const Newcomers::Port& port) { return key_of(port) != key_of(*first); });
    const DeviceId leaf = std::get<2>(key_of(*first));
    for (const LinkEnd& upper : site_.devices[leaf].ports.take(leaf, use, last - first, false)) {
      LinkEnd lower = (first++)->end;
      if (site_.devices[lower.device].tier)
        lower = site_.devices[lower.device]
                    .ports.take(lower.device, {use.network, use.speed, true, use.role}, 1, false)
                    .front();
      site_.add_link(lower, upper, use.network, has_adapters(use.network) ? plane : 0, use.speed);
      loads_[leaf] += use.role == fabric_manager_role ? Speed{} : use.speed;
    }
  }
}

bool LeafGrower::attach(const Newcomers& newcomers) {
  const Count room = site_.racks[newcomers.anchor].rack.hall;
  std::map<Count, std::optional<Unit>> chosen;  // by plane; none where it is to be a new one
  for (const Newcomers::Port& port : newcomers.ports) chosen[port.plane];
  for (auto& entry : chosen) {
    const WorkPiece& piece = network_.piece(entry.first, room);
    const auto has_room = [&](const Unit& unit) {
      const DeviceId first = unit.by_rail.front();
      return may_use(unit, newcomers) &&
             loads_[first] + newcomers.use.speed <= carried_by(std::max(piece.uplinks, built_uplinks_[first]), piece) &&
             std::ranges::all_of(needs_on(unit, newcomers, entry.first), [&](const auto& need) {
               return takes(site_.devices[need.first].ports, loads_[need.first], count_of(site_.uplinks_of(need.first)),
                            piece, newcomers.use, need.second);
             });
    };
    const auto found = std::ranges::find_if(units_[&piece], has_room);
    if (found != units_[&piece].end()) entry.second = *found;
    if (!entry.second && !new_unit_takes(piece, newcomers)) return false;
  }
  for (auto& [plane, unit] : chosen) {
    WorkPiece& piece = network_.piece(plane, room);
    if (!unit) units_[&piece].push_back(*(unit = add_unit(piece, newcomers)));
    wire(*unit, newcomers, plane);
  }
  return true;
}

bool LeafGrower::attach_to_subnet(const Newcomers& manager, Count subnet) {
  const Count plane = manager.ports.front().plane;
  std::vector<DeviceId> leaves = network_.piece(plane, site_.racks[manager.anchor].rack.hall).tiers[Tier::leaf];
  std::erase_if(leaves, [&](DeviceId id) {
    return site_.devices[id].subnet != subnet || site_.devices[id].ports.room(manager.use, false) <= 0;
  });
  if (count_of(leaves) < count_of(manager.ports)) return false;
  std::ranges::stable_sort(leaves, {}, [&](DeviceId id) { return site_.devices[id].links.size(); });
  for (std::size_t index = 0; index < manager.ports.size(); ++index) {
    Newcomers one = manager;
    one.ports = {manager.ports[index]};
    wire({std::vector(network_.rails, leaves[index])}, one, plane);
  }
  return true;
}

void LeafGrower::want_uplinks() {
  for (auto& entry : network_.pieces) {
    WorkPiece& piece = entry.second;
    const PortPurpose use = network_.uplink_use(piece, Tier::leaf);
    for (const DeviceId id : piece.uplinks > 0 ? piece.tiers[Tier::leaf] : std::vector<DeviceId>{}) {
      WorkDevice& leaf = site_.devices[id];
      const Count has = count_of(site_.uplinks_of(id));
      // The links between a pair of leaves give way to uplinks, and their ports are those of uplinks too.
      for (const LinkId link : std::vector(leaf.links)) {
        const WorkLink& peer = site_.links[link];
        const bool joins_leaves = peer.network == use.network && site_.devices[peer.a.device].tier == Tier::leaf &&
                                  site_.devices[peer.b.device].tier == Tier::leaf;
        if (has == 0 && joins_leaves) site_.remove(link);
      }
      const Count most = has + leaf.ports.room(use, true);
      leaf.full_uplinks = most >= piece.uplinks ? piece.uplinks : has;
      if (has > 0 && loads_[id] <= carried_by(has, piece)) continue;
      const auto needed =
          static_cast<Count>(std::ceil(quotient(loads_[id].raw, piece.uplink_speed.raw) / piece.ratio - 1e-9));
      if (most < needed && has == 0)
        refuse_ports(site_, id, needed, most, "uplinks",
                     fmt::format("its hosts' links stay where they are; set networks.{}.oversubscription to {}:{}, or "
                                 "plan the first step with growth.room_for_gpus",
                                 network_.spec.name(), loads_[id] / piece.uplink_speed, std::max<Count>(1, most)));
      leaf.uplinks_wanted = std::max(has, most >= needed ? std::min(most, std::max(needed, piece.uplinks)) : 0);
    }
  }
}

}  // namespace fabricbom::core
