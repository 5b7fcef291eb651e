#include "planning/network_racks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

namespace fabricbom::core {
namespace {

struct Member {
  Slot* slot = nullptr;
  SwitchId model;
};
using Members = std::vector<Member>;

/// Switches that belong side by side. Only groups of one lane share a rack.
struct Group {
  Count lane = 0;
  Count anchor = 0;  ///< the system rack to stand before
  bool core = false;
  Members leaves;
  Members uppers;
};

struct Cabinet {
  Count anchor = 0;
  bool core = false;
  Count free_units = 0;
  Power free_power;
  std::vector<Slot*> slots;
};

std::span<const Member> share(const Members& members, Count part, Count parts) {
  const Count first = count_of(members) * part / parts;
  return std::span(members).subspan(first, count_of(members) * (part + 1) / parts - first);
}

class Packer {
 public:
  Packer(const Scenario& scenario, const Site& site, const Catalog& catalog)
      : floor_(scenario.floor), site_(site), catalog_(catalog) {
    empty_.free_units = floor_.network_rack.height_u - management_units;
    empty_.free_power = floor_.network_rack.max_power;
    if (const NetworkSpec* management = scenario.network(NetworkKind::management)) {
      empty_.free_power = empty_.free_power - catalog.switches[*management->hardware(Tier::leaf).model].max_power;
    }
  }

  void pack(const Group& group) {
    const Members all = members_for(group, 0, 1);
    if (all.empty()) return;
    if (Cabinet* shared = nearby_with_room(group, all)) return install(*shared, all);
    for (const Member& member : all) check_fits_alone(member);
    Count racks = 1;
    while (!spreads_over(group, racks)) racks += 1 + racks / 50;
    for (Count rack = 0; rack < racks; ++rack) {
      const Members members = members_for(group, rack, racks);
      if (members.empty()) continue;
      by_lane_.emplace(std::tuple(group.core, group.lane, group.anchor), cabinets_.size());
      Cabinet& cabinet = cabinets_.emplace_back(empty_);
      cabinet.anchor = group.anchor;
      cabinet.core = group.core;
      install(cabinet, members);
    }
  }

  std::vector<Cabinet> take_in_order() {
    std::ranges::stable_sort(cabinets_, {},
                             [](const Cabinet& cabinet) { return std::pair(cabinet.core, cabinet.anchor); });
    return std::move(cabinets_);
  }

 private:
  /// From the top down, with the spines amid the leaves, where the cables between them are shortest.
  static Members members_for(const Group& group, Count rack, Count racks) {
    const std::span<const Member> leaves = share(group.leaves, rack, racks);
    // From the other end, so that a rack with a leaf more tends to get a spine less.
    const std::span<const Member> uppers = share(group.uppers, group.leaves.empty() ? rack : racks - 1 - rack, racks);
    Members members(leaves.begin(), leaves.end());
    members.insert(members.begin() + count_of(leaves) / 2, uppers.begin(), uppers.end());
    return members;
  }

  [[nodiscard]] bool has_room(const Cabinet& cabinet, const Members& members) const {
    Count units = 0;
    Power power;
    for (const Member& member : members) {
      units += catalog_.switches[member.model].height_u;
      power += catalog_.switches[member.model].max_power;
    }
    return units <= cabinet.free_units && power <= cabinet.free_power;
  }

  [[nodiscard]] bool spreads_over(const Group& group, Count racks) const {
    for (Count rack = 0; rack < racks; ++rack) {
      if (!has_room(empty_, members_for(group, rack, racks))) return false;
    }
    return true;
  }

  void check_fits_alone(const Member& member) const {
    const SwitchModel& model = catalog_.switches[member.model];
    if (model.height_u <= empty_.free_units && model.max_power <= empty_.free_power) return;
    refuse(floor_.place, "rack-limit",
           fmt::format("one {} takes {}U and up to {}, but a network rack has {}U and {} beside its management switch",
                       catalog_.part(member.model).name, model.height_u, to_text(model.max_power), empty_.free_units,
                       to_text(std::max(Power{}, empty_.free_power))),
           "raise floor.network_rack.height_u or floor.network_rack.max_power");
  }

  /// A rack of the same lane and hall, within half a row, that takes the whole group.
  Cabinet* nearby_with_room(const Group& group, const Members& members) {
    const Count within = floor_.racks_per_row / 2;
    Cabinet* best = nullptr;
    const auto end = by_lane_.upper_bound({group.core, group.lane, group.anchor + within});
    for (auto at = by_lane_.lower_bound({group.core, group.lane, group.anchor - within}); at != end; ++at) {
      Cabinet& cabinet = cabinets_[at->second];
      const bool nearer =
          best == nullptr || std::abs(cabinet.anchor - group.anchor) < std::abs(best->anchor - group.anchor);
      if (nearer && site_.hall_of(cabinet.anchor) == site_.hall_of(group.anchor) && has_room(cabinet, members))
        best = &cabinet;
    }
    return best;
  }

  void install(Cabinet& cabinet, const Members& members) const {
    for (const Member& member : members) {
      const SwitchModel& model = catalog_.switches[member.model];
      cabinet.free_units -= model.height_u;
      cabinet.free_power = cabinet.free_power - model.max_power;
      member.slot->u = cabinet.free_units + 1;
      cabinet.slots.push_back(member.slot);
    }
  }

  const FloorSpec& floor_;
  const Site& site_;
  const Catalog& catalog_;
  Cabinet empty_;
  std::vector<Cabinet> cabinets_;
  std::multimap<std::tuple<bool, Count, Count>, std::size_t> by_lane_;
};

class PlaneGrouper {
 public:
  PlaneGrouper(const NetworkSpec& spec, Count plane, Count planes, const Scenario& scenario, const Site& site,
               Packer& packer)
      : spec_(spec),
        first_lane_(plane),
        lanes_(spec.kind != NetworkKind::compute && planes == 1 ? 2 : 1),
        widest_span_(4 * scenario.floor.racks_per_row),
        site_(site),
        packer_(packer) {}

  void pack(PlaneSize& plane) {
    const UpperTiers& upper = plane.upper;
    plane.spines.assign(upper.spines(), {});
    plane.superspines.assign(upper.superspines(), {});
    std::vector<std::vector<LeafSize*>> pods(upper.pods);
    for (LeafSize& leaf : plane.leaves) pods[leaf.pod].push_back(&leaf);
    for (Count pod = 0; pod < upper.pods; ++pod) {
      pack_pod(pods[pod], std::span(plane.spines).subspan(pod * upper.spines_per_pod, upper.spines_per_pod));
    }
    std::vector<Group> core = groups_at(0, true);
    for (Count index = 0; index < upper.superspines(); ++index) {
      core[index / upper.superspines_per_group % lanes_].uppers.push_back(
          {&plane.superspines[index], model(Tier::superspine)});
    }
    pack(core);
  }

 private:
  [[nodiscard]] SwitchId model(Tier tier) const { return *spec_.hardware(tier).model; }

  [[nodiscard]] std::vector<Group> groups_at(Count anchor, bool core) const {
    std::vector<Group> groups;
    // One lane more, for a leaf that must stand apart from both sides.
    for (Count lane = 0; lane < (lanes_ == 1 ? 1 : lanes_ + 1); ++lane)
      groups.push_back({first_lane_ + lane, anchor, core});
    return groups;
  }

  void pack(const std::vector<Group>& groups) {
    for (const Group& group : groups) packer_.pack(group);
  }

  [[nodiscard]] Count middle_of(std::span<LeafSize* const> leaves) const {
    if (leaves.empty()) return site_.racks - 1;
    Count sum = 0;
    for (const LeafSize* leaf : leaves) sum += leaf->near_rack;
    return round_div(sum, count_of(leaves));
  }

  /// A pod that is too wide, or spans halls, has its leaves in several places, so that the host links stay short.
  void pack_pod(std::vector<LeafSize*>& leaves, std::span<Slot> spines) {
    std::ranges::stable_sort(leaves, {}, &LeafSize::near_rack);
    const bool in_core = 2 * std::ranges::count(leaves, true, &LeafSize::in_core) > count_of(leaves);
    std::vector<Group> middle = groups_at(in_core ? 0 : middle_of(leaves), in_core);
    for (auto first = leaves.begin(); spec_.kind != NetworkKind::management && first != leaves.end();) {
      const Count start = (*first)->near_rack;
      const auto last = std::find_if(first, leaves.end(), [&](const LeafSize* leaf) {
        return leaf->near_rack - start > widest_span_ || site_.hall_of(leaf->near_rack) != site_.hall_of(start);
      });
      const std::span<LeafSize* const> run(first, last);
      std::vector<Group> apart = groups_at(middle_of(run), false);
      std::vector<Group>& groups = run.size() == leaves.size() ? middle : apart;
      for (LeafSize* leaf : run) {
        Group& group = leaf->side == LeafSize::several_sides ? groups.back() : groups[leaf->side % lanes_];
        group.leaves.push_back({&leaf->slot, leaf->model});
      }
      pack(apart);
      first = last;
    }
    const SwitchId spine_model = model(Tier::spine);
    for (Count spine = 0; spine < count_of(spines); ++spine)
      middle[spine % lanes_].uppers.push_back({&spines[spine], spine_model});
    pack(middle);
  }

  const NetworkSpec& spec_;
  Count first_lane_;
  Count lanes_;
  Count widest_span_;
  const Site& site_;
  Packer& packer_;
};

}  // namespace

IdVector<RackId, Rack> arrange_racks(std::vector<NetworkSize>& networks, const Scenario& scenario, const Site& site,
                                     const Catalog& catalog) {
  Packer packer(scenario, site, catalog);
  for (NetworkSize& network : networks) {
    for (Count plane = 0; plane < count_of(network.planes); ++plane) {
      PlaneGrouper(*scenario.network(network.kind), plane, count_of(network.planes), scenario, site, packer)
          .pack(network.planes[plane]);
    }
  }

  const std::vector<Cabinet> cabinets = packer.take_in_order();
  const FloorSpec& floor = scenario.floor;
  IdVector<RackId, Rack> racks;
  Count placed = 0;
  const auto add_cabinet = [&] {
    const Cabinet& cabinet = cabinets[placed++];
    const Count anchor = cabinet.core ? site.racks - 1 : cabinet.anchor;
    const RackId id = racks.add({fmt::format("n{:04}", placed), site.hall_of(anchor), floor.network_rack.height_u,
                                 floor.network_rack.width, std::nullopt, anchor, cabinet.core});
    for (Slot* slot : cabinet.slots) slot->rack = id;
  };
  for (Count index = 0; index < count_of(site.groups); ++index) {
    const SystemGroup& group = site.groups[index];
    const auto shape = catalog.systems[group.model].rack.value_or(
        SystemModel::OwnRack{floor.server_rack.height_u, floor.server_rack.width});
    for (Count rack = group.first_rack; rack < group.first_rack + group.racks; ++rack) {
      while (placed < count_of(cabinets) && !cabinets[placed].core && cabinets[placed].anchor <= rack) add_cabinet();
      racks.add({fmt::format("r{:04}", rack + 1), site.hall_of(rack), shape.height_u, shape.width, index, rack});
    }
  }
  while (placed < count_of(cabinets)) add_cabinet();
  return racks;
}

}  // namespace fabricbom::core
