#include "generate/size/switch_groups.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include "base/limits.hpp"
#include "generate/size/demands.hpp"

namespace fabricbom::core {
namespace {

bool stands_by_row(const NetworkSpec& spec) {
  return spec.placement == Placement::middle_of_row || spec.placement == Placement::end_of_row;
}

/// Where the top tier of a network of this zone can stand: the core rooms of the building that is at the middle of its
/// first phase. A floor of the user's that has none offers that phase's halls.
std::vector<Count> rooms_for_top_tier(Zone zone, const FloorSpec& floor, const Site& site) {
  if (!site.phases.empty())
    zone.end_rack = std::min(zone.end_rack, site.phases[site.phase_of(zone.first_rack)].end_rack);
  const Count middle = std::min(zone.middle(), site.racks - 1);
  std::vector<Count> rooms;
  for (Count room = count_of(site.halls); room < site.rooms(); ++room) {
    if (site.room(room).holds(middle) && has_slots_for(SlotKind::network, site.room(room).name, floor))
      rooms.push_back(room);
  }
  if (!rooms.empty()) return rooms;
  for (Count hall = site.hall_of(zone.first_rack); hall <= site.hall_of(zone.end_rack - 1); ++hall)
    rooms.push_back(hall);
  return rooms;
}

/// Amid a hall, or after the last rack of a core room's building.
Count anchor_in(Count room, const Site& site) {
  return site.is_hall(room) ? site.system_start(site.room(room).middle()) : site.room(room).end_rack - 1;
}

class PieceGrouper {
 public:
  PieceGrouper(const NetworkSize& network, Piece& piece, const Scenario& scenario, const Site& site, RackPacker& packer)
      : network_(network),
        spec_(*scenario.network(network.kind)),
        piece_(piece),
        zone_(network.zones[piece.zone]),
        first_rack_set_(is_dci() ? border_rack_set(piece.plane, 0) : piece.plane),
        rack_sets_(is_dci()                                                                   ? piece.sides
                   : (!is_compute(network.kind) || spec_.lends_leaves) && network.planes == 1 ? 2
                                                                                              : 1),
        has_second_plane_(is_dci() ? piece.sides == 1 : network.has_second_plane()),
        floor_(scenario.floor),
        site_(site),
        packer_(packer) {}

  void pack() {
    const UpperTiers& upper = piece_.upper;
    piece_.spines.assign(upper.spines(), {});
    piece_.superspines.assign(upper.superspines(), {});
    std::vector<std::vector<LeafSize*>> pods(upper.pods);
    for (std::vector<LeafSize*>& pod : pods) pod.reserve(upper.leaves_per_pod);
    for (LeafSize& leaf : piece_.leaves) pods[leaf.pod].push_back(&leaf);
    for (Count pod = 0; pod < upper.pods; ++pod)
      pack_pod(pods[pod], std::span(piece_.spines).subspan(pod * upper.spines_per_pod, upper.spines_per_pod));
    if (upper.tiers < 3) return;

    const bool in_core = network_.span != Span::hall;
    std::vector<SwitchGroup> top = in_core ? core_groups(zone_) : hall_groups(zone_.middle());
    const SwitchId model = *spec_.hardware(Tier::superspine).model;
    const Count links = upper.pods / upper.islands * upper.spine_up / upper.superspines_per_group + upper.top_reserved;
    for (Count index = 0; index < upper.superspines(); ++index) {
      const Count turn = index / upper.superspines_per_group % (in_core ? count_of(top) : rack_sets_);
      packer_.add(top[turn].uppers, piece_.superspines[index], model,
                  ends(links, in_core ? links : upper.top_reserved, links));
    }
    pack(top);
  }

 private:
  [[nodiscard]] bool is_dci() const { return network_.kind == NetworkKind::dci; }

  /// Of so many links, those that leave the room pass panels, or with structured cabling those that leave the row.
  /// Trunks between rooms end in many racks, and a quarter more adapters go to their unused legs.
  [[nodiscard]] RackLoad ends(Count links, Count leaving_room, Count leaving_row, Count guest_ports = 0) const {
    return {.management_ports = guest_ports,
            .connectors = floor_.structured() ? leaving_row : leaving_room * 5 / 4,
            .links = links};
  }

  /// Slower hosts make more links than `down`, which counts in those of the fastest.
  [[nodiscard]] Count links_down(const LeafSize& leaf) const {
    Count links = 0;
    for (const Allotment& allotment : piece_.allotments_of(leaf))
      links += allotment.nodes * piece_.demands[allotment.demand].links;
    return std::max(links, piece_.down);
  }

  /// A rack may be on one feed where each host has another way up, through racks on the next.
  [[nodiscard]] SwitchGroup group_at(Count room, Count anchor, Count side, std::optional<Count> pathway = {}) const {
    const Count rack_set = floor_.separate_planes ? first_rack_set_ + side : 0;
    const bool has_second_way = has_second_plane_ || !has_adapters(network_.kind) ||
                                (!is_compute(network_.kind) && rack_sets_ > 1 && piece_.sides > 1);
    return {.spot = {room, rack_set, pathway.value_or(rack_set) % 2, anchor},
            .all_feeds = !has_second_way || !floor_.separate_planes};
  }

  /// One for each side, beside this system rack; and one more, for a leaf that must stand apart from both sides.
  [[nodiscard]] std::vector<SwitchGroup> hall_groups(Count rack) const {
    rack = std::min(rack, site_.racks - 1);
    if (stands_by_row(spec_)) {
      const Zone row = row_of(rack, floor_, site_);
      rack = spec_.placement == Placement::end_of_row ? row.first_rack : row.middle();
    }
    std::vector<SwitchGroup> groups;
    groups.reserve(rack_sets_ + 1);
    for (Count side = 0; side < (rack_sets_ == 1 ? 1 : rack_sets_ + 1); ++side) {
      groups.push_back(group_at(site_.hall_of(rack), site_.system_start(rack), side));
      groups.back().fixed = stands_by_row(spec_);
    }
    return groups;
  }

  /// The groups that switches of the top tier take turns in. Each of several planes has rooms of its own, as far as
  /// there are so many; one plane is spread over all.
  [[nodiscard]] std::vector<SwitchGroup> core_groups(const Zone& zone) const {
    const std::vector<Count> rooms = rooms_for_top_tier(zone, floor_, site_);
    const Count shares = !has_second_plane_ ? 1 : std::min(is_dci() ? 2 : network_.planes, count_of(rooms));
    std::vector<Count> own;
    for (Count index = piece_.plane % shares; index < count_of(rooms); index += shares) own.push_back(index);
    std::vector<SwitchGroup> groups;
    for (Count turn = 0; turn < std::lcm(count_of(own), rack_sets_); ++turn) {
      const Count index = own[turn % count_of(own)];
      groups.push_back(group_at(rooms[index], anchor_in(rooms[index], site_), turn % rack_sets_,
                                rooms.size() > 1 ? std::optional(index) : std::nullopt));
    }
    return groups;
  }

  void pack(const std::vector<SwitchGroup>& groups) {
    for (const SwitchGroup& group : groups) packer_.pack(group);
  }

  [[nodiscard]] Count middle_of(std::span<LeafSize* const> leaves) const {
    if (leaves.empty()) return std::max(zone_.first_rack, zone_.end_rack - 1);
    Count sum = 0;
    for (const LeafSize* leaf : leaves) sum += leaf->near_rack;
    return round_div(sum, count_of(leaves));
  }

  /// The spines of leaves that stand in a core room do too, and so do those of leaves in several rooms.
  [[nodiscard]] std::optional<Zone> core_for_spines(std::span<LeafSize* const> leaves) const {
    const Count in_core = std::ranges::count(leaves, true, &LeafSize::in_core);
    if (2 * in_core > count_of(leaves)) return site_.buildings[site_.building_of(middle_of(leaves))];
    if (!network_.within_halls || network_.span == Span::hall || leaves.empty()) return std::nullopt;
    const bool spans_halls = site_.hall_of(leaves.front()->near_rack) != site_.hall_of(leaves.back()->near_rack);
    return spans_halls || in_core > 0 ? std::optional(zone_) : std::nullopt;
  }

  void pack_pod(std::vector<LeafSize*>& leaves, std::span<Slot> spines) {
    if (!std::ranges::is_sorted(leaves, {}, &LeafSize::near_rack))
      std::ranges::stable_sort(leaves, {}, &LeafSize::near_rack);
    const std::optional<Zone> core = core_for_spines(leaves);
    std::vector<SwitchGroup> middle = core ? core_groups(*core) : hall_groups(middle_of(leaves));
    // A core room's management switches are a pod of their own, which needs no other room.
    if (core && network_.within_halls && piece_.upper.tiers == 3) {
      const Count room = leaves.front()->section;
      middle = {group_at(room, anchor_in(room, site_), 0), group_at(room, anchor_in(room, site_), 1)};
    }
    const Count turns = core ? count_of(middle) : rack_sets_;
    if (is_dci()) {
      const Count links = piece_.down + piece_.up;
      for (Count index = 0; index < count_of(leaves); ++index)
        packer_.add(middle[index % turns].leaves, leaves[index]->slot, leaves[index]->model, ends(links, links, links));
      return pack(middle);
    }
    // Links between leaves and spines that stand together need no panels.
    const bool together = pack_leaves(leaves, core ? nullptr : &middle, !spines.empty());
    const SwitchId model = spec_.hardware(Tier::spine).model.value_or(SwitchId{});
    const UpperTiers& upper = piece_.upper;
    for (Count spine = 0; spine < count_of(spines); ++spine) {
      const Count down = ceil_div(upper.leaves_per_pod * piece_.up, count_of(spines));
      const Count up = upper.tiers == 3 ? upper.spine_up : upper.top_reserved;
      middle[spine % turns].links_per_pair = together ? piece_.up / count_of(spines) : 0;
      packer_.add(middle[spine % turns].uppers, spines[spine], model,
                  ends(down + up, (core ? down : 0) + up, (together ? 0 : down) + up));
    }
    pack(middle);
  }

  /// A pod that is too wide, or spans halls, has its leaves in several places, so that the host links stay short.
  /// Otherwise they join `middle`, which is null if the spines are in a core room. Returns whether they did.
  bool pack_leaves(std::vector<LeafSize*> leaves, std::vector<SwitchGroup>* middle, bool has_spines) {
    const Count all = count_of(leaves);
    bool together = false;
    std::erase_if(leaves,
                  [&](const LeafSize* leaf) { return leaf->top_of_rack || spec_.kind == NetworkKind::management; });
    for (auto first = leaves.begin(); first != leaves.end();) {
      const Count start = (*first)->near_rack;
      const Count end = stands_by_row(spec_) ? row_of(start, floor_, site_).end_rack
                                             : std::min(start + 4 * floor_.racks_per_row + 1,
                                                        site_.halls[site_.hall_of(start)].end_rack);
      const auto last =
          std::find_if(first, leaves.end(), [end](const LeafSize* leaf) { return leaf->near_rack >= end; });
      const std::span<LeafSize* const> run(first, last);
      std::vector<SwitchGroup> apart = hall_groups(middle_of(run));
      together = count_of(run) == all && middle != nullptr;
      std::vector<SwitchGroup>& groups = together ? *middle : apart;
      for (LeafSize* leaf : run) {
        SwitchGroup& group = leaf->side == LeafSize::several_sides ? groups.back() : groups[leaf->side % rack_sets_];
        const Count down = links_down(*leaf);
        packer_.add(group.leaves, leaf->slot, leaf->model,
                    ends(down + piece_.up + piece_.peer_links, middle == nullptr ? piece_.up : 0,
                         down + (together && has_spines ? 0 : piece_.up), leaf->guest_ports));
      }
      pack(apart);
      first = last;
    }
    return together;
  }

  const NetworkSize& network_;
  const NetworkSpec& spec_;
  Piece& piece_;
  const Zone& zone_;
  Count first_rack_set_;
  Count rack_sets_;
  bool has_second_plane_;
  const FloorSpec& floor_;
  const Site& site_;
  RackPacker& packer_;
};

/// The hall of a section, or where that has no slots for servers, the first room of its building that has.
Count room_for_servers(const Zone& section, const EndpointSpec& endpoint, const FloorSpec& floor, const Site& site) {
  if (endpoint.hall) return site.room_named(endpoint.hall);
  const Count hall = site.hall_of(section.middle());
  if (has_slots_for(SlotKind::server, site.room(hall).name, floor)) return hall;
  for (Count room = 0; room < site.rooms(); ++room) {
    if (site.building_of(site.room(room).first_rack) == site.building_of(section.first_rack) &&
        has_slots_for(SlotKind::server, site.room(room).name, floor))
      return room;
  }
  return hall;
}

void pack_servers(NetworkSize& network, const Scenario& scenario, const Site& site, RackPacker& packer) {
  const std::vector<EndpointSpec>& endpoints = scenario.network(network.kind)->endpoints;
  network.servers.clear();
  for (const EndpointSpec& endpoint : endpoints)
    network.servers.emplace_back(endpoint.part.valid() ? endpoint_count(endpoint, network, site) : 0);
  for (const Piece& piece : network.pieces) {
    for (const Demand& demand : piece.demands) {
      if (piece.plane > 0 || demand.kind != Demand::Kind::endpoints || !endpoints[demand.index].part.valid()) continue;
      const EndpointSpec& server = endpoints[demand.index];
      const Count room = room_for_servers(demand.where, server, scenario.floor, site);
      packer.pack_servers(std::span(network.servers[demand.index]).subspan(demand.before, demand.nodes), server,
                          endpoint_links(server, network), {.room = room, .anchor = anchor_in(room, site)});
    }
  }
}

}  // namespace

void pack_network(NetworkSize& network, const Scenario& scenario, const Site& site, RackPacker& packer) {
  for (Piece& piece : network.pieces) {
    if (!network.on_compute_leaves) PieceGrouper(network, piece, scenario, site, packer).pack();
  }
  pack_servers(network, scenario, site, packer);
}

bool has_row_leaves(const Scenario& scenario) { return std::ranges::any_of(scenario.networks, stands_by_row); }

Zone row_of(Count rack, const FloorSpec& floor, const Site& site) {
  const Zone& hall = site.halls[site.hall_of(rack)];
  const auto start = [&](Count row) {
    const Count first = hall.first_rack + row * floor.racks_per_row;
    return first >= hall.end_rack ? hall.end_rack : site.system_start(first);
  };
  Count row = (rack - hall.first_rack) / floor.racks_per_row;
  while (start(row + 1) <= rack) ++row;
  return {"", start(row), start(row + 1)};
}

}  // namespace fabricbom::core
