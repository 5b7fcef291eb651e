#include "generate/size/rack_packer.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <span>
#include "design/switch_ports.hpp"

namespace fabricbom::core {
namespace {

std::span<const Member> share(const Members& members, Count part, Count parts) {
  const Count first = count_of(members) * part / parts;
  return std::span(members).subspan(first, count_of(members) * (part + 1) / parts - first);
}

/// The leaves and the upper switches of one of so many racks.
std::pair<std::span<const Member>, std::span<const Member>> shares_of(const SwitchGroup& group, Count rack,
                                                                      Count racks) {
  // From the other end, so that a rack with a leaf more tends to get a spine less.
  return {share(group.leaves, rack, racks), share(group.uppers, group.leaves.empty() ? rack : racks - 1 - rack, racks)};
}

RackLoad with(RackLoad load, std::span<const Member> members) {
  for (const Member& member : members) load = load + member.load;
  return load;
}

/// Of one of so many racks. Its `links` are those that leave it.
RackLoad load_of(const SwitchGroup& group, Count rack, Count racks) {
  const auto [leaves, uppers] = shares_of(group, rack, racks);
  RackLoad load = with(with({}, leaves), uppers);
  load.links -= 2 * count_of(leaves) * count_of(uppers) * group.links_per_pair;
  return load;
}

/// Of the management switch of a rack: two uplinks, its own port, and that of a neighbor.
constexpr Count management_links = 4;

}  // namespace

RackPacker::RackPacker(const Scenario& scenario, const Site& site, const Catalog& catalog, SlotPowers most_power)
    : floor_(scenario.floor),
      site_(site),
      catalog_(catalog),
      most_power_(std::move(most_power)),
      panels_(scenario.floor, catalog) {
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  if (management == nullptr) return;
  manager_ = &catalog.switches[*management->hardware(Tier::leaf).model];
  const Count sockets = find_ports(*manager_, catalog.forms[catalog.management_socket].lane).value().radix();
  manager_ports_ = std::max<Count>(1, sockets - manager_->management_ports);
}

void RackPacker::add(Members& members, Slot& slot, SwitchId model, RackLoad ends) const {
  const SwitchModel& box = catalog_.switches[model];
  RackLoad load = ends;
  load.links += ends.management_ports;
  load.management_ports += box.management_ports;
  if (!members.empty() && count_of(members.back().further) + 1 != box.switches) {
    members.back().further.push_back(&slot);
    members.back().load = members.back().load + load;
    return;
  }
  load.units = box.height_u;
  load.power = box.max_power;
  load.weight = catalog_.parts[box.part].weight.value_or(Mass{});
  if (box.card.valid())
    load.weight += catalog_.parts[box.card].weight.value_or(Mass{}) * (box.cages[0].count / box.cages_per_card);
  constexpr std::size_t usual_group = 16;
  if (members.empty()) members.reserve(usual_group);
  members.push_back({&slot, model, load});
}

void RackPacker::pack(const SwitchGroup& group) {
  if (group.leaves.empty() && group.uppers.empty()) return;
  const RackLoad whole = load_of(group, 0, 1);
  if (Cabinet* shared = nearby_with_room(group, whole)) return install(*shared, group, 0, 1);
  Count racks = std::max<Count>(1, whole.units / floor_.network_rack.height_u);
  check_fit_alone(group.leaves);
  check_fit_alone(group.uppers);
  while (!spreads_over(group, racks)) racks += 1 + racks / 50;
  for (Count rack = 0; rack < racks; ++rack) {
    if (const auto [leaves, uppers] = shares_of(group, rack, racks); leaves.empty() && uppers.empty()) continue;
    by_spot_.emplace(group.spot, cabinets_.size());
    install(cabinets_.emplace_back(Cabinet{group.spot}), group, rack, racks);
  }
}

void RackPacker::pack_servers(std::span<Slot> slots, const EndpointSpec& server, Count links, RackSpot spot) {
  // Those in a room without GPUs reach their leaves through trunks.
  const bool has_panels = floor_.structured() || !site_.is_hall(spot.room);
  const RackLoad each{.units = server.height_u.value(),
                      .power = catalog_.parts[server.part].power,
                      .management_ports = server.management_sockets(),
                      .connectors = has_panels ? 2 * links : 0};
  if (!fits(fitted_out(each), floor_.server_rack))
    refuse_load(server.place, fmt::format("one {} server", server.role), fitted_out(each), floor_.server_rack,
                "server_rack");
  for (Slot& slot : slots) {
    const auto [last, is_first] = last_of_servers_.try_emplace({spot.room, spot.anchor});
    if (is_first || !fits(fitted_out(cabinets_[last->second].load + each), rack_in(spot.room, SlotKind::server))) {
      last->second = cabinets_.size();
      cabinets_.push_back({.spot = spot, .servers = true, .all_feeds = true});
    }
    Cabinet& cabinet = cabinets_[last->second];
    slot.u = cabinet.load.units + 1;
    cabinet.load = cabinet.load + each;
    cabinet.slots.push_back(&slot);
  }
}

std::vector<Cabinet> RackPacker::take_in_order() {
  for (Cabinet& cabinet : cabinets_) {
    const RackLoad whole = fitted_out(cabinet.load);
    cabinet.max_power = whole.power;
    if (cabinet.servers) continue;
    // Trunks come in fixed sizes and are not parted between panels, so free units go to the panels too.
    const Count more = std::min(floor_.network_rack.height_u - whole.units, panels_.units_for(cabinet.load.connectors));
    cabinet.top_units = whole.units - cabinet.load.units + more;
    for (Slot* slot : cabinet.slots) slot->u -= cabinet.top_units;
  }
  std::ranges::stable_sort(cabinets_, {},
                           [](const Cabinet& cabinet) { return std::pair(cabinet.spot.anchor, cabinet.spot.room); });
  return std::move(cabinets_);
}

FloorSpec::Cabinet RackPacker::rack_in(Count room, SlotKind kind) const {
  FloorSpec::Cabinet rack = kind == SlotKind::server ? floor_.server_rack : floor_.network_rack;
  if (const auto most = most_power_.find({room, kind}); most != most_power_.end())
    rack.max_power = std::min(rack.max_power, most->second);
  return rack;
}

bool RackPacker::holds(const RackLoad& load, Count room) const {
  return fits(fitted_out(load), rack_in(room, SlotKind::network)) &&
         load.links + management_links <= floor_.links_per_rack;
}

/// With the management switches and panels that the load needs.
RackLoad RackPacker::fitted_out(RackLoad load) const {
  // The management uplinks have a panel of their own.
  load.units += management_units + panels_.units_for(load.connectors) +
                panels_.units_for(manager_ != nullptr && floor_.structured() ? 1 : 0);
  if (manager_ == nullptr) return load;
  // Two ports more, for the management switches of the neighboring racks.
  const Count switches = ceil_div(load.management_ports + 2, manager_ports_);
  load.units += std::max<Count>(0, switches * manager_->height_u - management_units);
  load.power += manager_->max_power * switches;
  load.weight += catalog_.parts[manager_->part].weight.value_or(Mass{}) * switches;
  return load;
}

bool RackPacker::spreads_over(const SwitchGroup& group, Count racks) const {
  for (Count rack = 0; rack < racks; ++rack) {
    const auto [leaves, uppers] = shares_of(group, rack, racks);
    const RackLoad load = load_of(group, rack, racks);
    // One switch may have more links than the limit, and then stands alone.
    if (leaves.size() + uppers.size() > 1 && !holds(load, group.spot.room)) return false;
  }
  return true;
}

void RackPacker::check_fit_alone(const Members& members) const {
  const RackLoad* fitting = nullptr;
  for (const Member& member : members) {
    if (fitting != nullptr && member.load == *fitting) continue;
    if (!fits(fitted_out(member.load), floor_.network_rack))
      refuse_load(floor_.place, "one " + catalog_.part(member.model).name, fitted_out(member.load), floor_.network_rack,
                  "network_rack");
    fitting = &member.load;
  }
}

/// A rack of the same rack set and room, within half a row, that takes the whole group.
Cabinet* RackPacker::nearby_with_room(const SwitchGroup& group, const RackLoad& load) {
  const Count within = group.fixed ? 0 : floor_.racks_per_row / 2;
  if (!holds(load, group.spot.room)) return nullptr;
  Cabinet* best = nullptr;
  const auto moved = [spot = group.spot](Count by) {
    return RackSpot{spot.room, spot.rack_set, spot.pathway, spot.anchor + by};
  };
  const auto way_to = [&group](const Cabinet& cabinet) { return std::abs(cabinet.spot.anchor - group.spot.anchor); };
  const auto end = by_spot_.upper_bound(moved(within));
  for (auto at = by_spot_.lower_bound(moved(-within)); at != end; ++at) {
    Cabinet& cabinet = cabinets_[at->second];
    if ((best == nullptr || way_to(cabinet) < way_to(*best)) && holds(cabinet.load + load, group.spot.room))
      best = &cabinet;
  }
  return best;
}

void RackPacker::install(Cabinet& cabinet, const SwitchGroup& group, Count rack, Count racks) const {
  const auto [leaves, uppers] = shares_of(group, rack, racks);
  cabinet.all_feeds = cabinet.all_feeds || group.all_feeds;
  cabinet.load.links -= 2 * count_of(leaves) * count_of(uppers) * group.links_per_pair;
  cabinet.slots.reserve(cabinet.slots.size() + leaves.size() + uppers.size());
  // From the top down, with the spines amid the leaves, where the cables between them are shortest.
  for (const auto members : {leaves.first(leaves.size() / 2), uppers, leaves.subspan(leaves.size() / 2)}) {
    for (const Member& member : members) {
      cabinet.load = cabinet.load + member.load;
      member.slot->u = floor_.network_rack.height_u - cabinet.load.units + 1;
      cabinet.slots.push_back(member.slot);
      for (Slot* slot : member.further) cabinet.slots.emplace_back(slot)->u = member.slot->u;
    }
  }
}

}  // namespace fabricbom::core
