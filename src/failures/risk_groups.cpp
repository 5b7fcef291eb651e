#include "failures/risk_groups.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <tuple>

namespace fabricbom::core {
namespace {

/// `number_of` gives a rack's group from 1, or 0.
template <class Number>
std::vector<RiskGroup> groups_of_racks(const Plan& plan, const Number& number_of) {
  std::vector<RiskGroup> groups;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const RackId rack = plan.fabric.devices[id].slot.rack;
    const Count number = rack.valid() ? number_of(rack) : 0;
    if (number == 0) continue;
    while (count_of(groups) < number) groups.push_back({std::to_string(groups.size() + 1)});
    groups[number - 1].devices.push_back(id);
  }
  return groups;
}

class TrayMap {
 public:
  explicit TrayMap(const Plan& plan) : positions_(plan.floor.positions) {
    for (const RackId id : positions_.ids()) {
      const Position& at = positions_[id];
      if (rows_.try_emplace({at.building, at.y, at.right_tray}, at.left_tray, names.size()).second)
        names.push_back(fmt::format("{}/row{}", plan.site.room(at.hall).name, row_name(id, plan)));
    }
    for (const Position& at : positions_) {
      trays_.clear();
      add_rows(at, at.left_tray, at.right_tray);
      const auto [left, own] = rows_.at({at.building, at.y, at.right_tray});
      const bool is_alone = trays_.size() == 1 && trays_[0] == own && left < at.x && at.x < at.right_tray;
      only_tray_.add(is_alone ? std::optional(own) : std::nullopt);
    }
  }

  /// The trays that a cable passes, as indexes into `names`; the list holds until the next call. Between buildings a
  /// cable is in a duct, so only the trays above its two racks count.
  const std::vector<std::size_t>& between(RackId from, RackId to) {
    const Position& a = positions_[from];
    const Position& b = positions_[to];
    trays_.clear();
    const bool apart = a.building != b.building;
    const Length turn = a.y == b.y || apart ? a.x : crossing(a, b);
    add_way(from, turn);
    add_way(to, apart ? b.x : turn);
    if (a.y != b.y && !apart) {
      const auto [aisle, is_new] = aisles_.try_emplace({a.building, turn}, names.size());
      if (is_new) names.push_back(fmt::format("aisle{}", aisles_.size()));
      trays_.push_back(aisle->second);
    }
    return trays_;
  }

  std::vector<std::string> names;

 private:
  void add(std::size_t tray) {
    if (std::ranges::find(trays_, tray) == trays_.end()) trays_.push_back(tray);
  }

  void add_way(RackId rack, Length to) {
    const Position& from = positions_[rack];
    if (only_tray_[rack] && from.left_tray <= to && to <= from.right_tray) return add(*only_tray_[rack]);
    add_rows(from, std::min(from.x, to), std::max(from.x, to));
  }

  void add_rows(const Position& line, Length from, Length to) {
    for (auto row = rows_.upper_bound({line.building, line.y, from}); row != rows_.end(); ++row) {
      const auto [left, tray] = row->second;
      if (std::get<0>(row->first) != line.building || std::get<1>(row->first) != line.y || left >= to) break;
      add(tray);
    }
  }

  const IdVector<RackId, Position>& positions_;
  /// The tray above the rack's row; none if another row overlaps that one, so that a cable may pass both.
  IdVector<RackId, std::optional<std::size_t>> only_tray_;
  std::vector<std::size_t> trays_;
  /// From a row's building, y and right end to its left end and its index in `names`.
  std::map<std::tuple<Count, Length, Length>, std::pair<Length, std::size_t>> rows_;
  std::map<std::pair<Count, Length>, std::size_t> aisles_;
};

/// Gathers the links of ways that each have a tray or a duct for every pathway.
class PathwayGroups {
 public:
  explicit PathwayGroups(const Plan& plan)
      : plan_(plan), pathways_(plan.scenario.floor.pathways == Pathways::diverse ? 2 : 1) {}

  void add(std::size_t way, const Route& route) {
    const std::size_t index = way * pathways_ + plan_.racks[route.b].pathway;
    if (groups_.size() <= index) groups_.resize(index + 1);
    std::vector<IdRange<LinkId>>& runs = groups_[index].runs;
    const IdRange<LinkId> links = route.links;
    if (!runs.empty() && runs.back().last == links.first &&
        plan_.fabric.links[links.first.after(-1)].segment == route.segment) {
      runs.back().last = links.last;
    } else {
      runs.push_back(links);
    }
  }

  std::vector<RiskGroup> named(const std::vector<std::string>& ways) {
    groups_.resize(ways.size() * pathways_);
    for (std::size_t index = 0; index < groups_.size(); ++index)
      groups_[index].name =
          ways[index / pathways_] +
          (pathways_ > 1 ? fmt::format("/{}", pathway_name(static_cast<Count>(index % pathways_))) : "");
    return std::move(groups_);
  }

 private:
  const Plan& plan_;
  std::size_t pathways_;
  std::vector<RiskGroup> groups_;
};

/// Those from room `first` on, up to `last`.
std::vector<RiskGroup> room_groups(const Plan& plan, Count first, Count last) {
  std::vector<RiskGroup> groups = groups_of_racks(plan, [&](RackId rack) {
    const Count room = plan.racks[rack].hall;
    return room >= first && room < last ? room - first + 1 : 0;
  });
  for (Count room = 0; room < count_of(groups); ++room) groups[room].name = plan.site.room(first + room).name;
  return groups;
}

}  // namespace

std::vector<LinkId> RiskGroup::links() const {
  std::vector<LinkId> all;
  for (const IdRange<LinkId>& run : runs) {
    for (const LinkId link : run) all.push_back(link);
  }
  return all;
}

bool RiskGroup::holds(LinkId link) const {
  const auto run = std::ranges::upper_bound(runs, link, {}, &IdRange<LinkId>::last);
  return run != runs.end() && run->first <= link;
}

std::vector<RiskGroup> plane_groups(const Fabric& fabric, NetworkKind network) {
  std::vector<DeviceId> switches;
  for (const DeviceId id : fabric.devices.ids()) {
    if (fabric.devices[id].network == network) switches.push_back(id);
  }
  return plane_groups(fabric, switches);
}

std::vector<RiskGroup> plane_groups(const Fabric& fabric, std::span<const DeviceId> switches) {
  std::map<Count, std::vector<DeviceId>> planes;
  for (const DeviceId id : switches) planes[fabric.devices[id].plane].push_back(id);
  std::vector<RiskGroup> groups;
  groups.reserve(planes.size());
  for (auto& [plane, own] : planes)
    groups.push_back({fmt::format("{}/{}", name_of(*fabric.devices[own.front()].network), plane), std::move(own)});
  return groups;
}

std::vector<RiskGroup> halls_as_groups(const Plan& plan) { return room_groups(plan, 0, count_of(plan.site.halls)); }

std::vector<RiskGroup> core_room_groups(const Plan& plan) {
  if (plan.site.core_rooms.empty()) return {};
  return room_groups(plan, count_of(plan.site.halls), plan.site.rooms());
}

std::vector<RiskGroup> feed_groups(const Plan& plan) {
  std::vector<RiskGroup> groups = groups_of_racks(plan, [&](RackId rack) { return plan.racks[rack].feed; });
  groups.resize(plan.scenario.floor.feeds);
  for (Count feed = 1; feed <= count_of(groups); ++feed) groups[feed - 1].name = feed_name(feed);
  return groups;
}

std::vector<RiskGroup> coolant_groups(const Plan& plan) {
  return groups_of_racks(plan, [units = coolant_units(plan)](RackId rack) { return units[rack]; });
}

std::vector<RiskGroup> tray_groups(const Plan& plan) {
  TrayMap trays(plan);
  PathwayGroups groups(plan);
  for (const Route& route : plan.floor.routes) {
    if (route.a == route.b) continue;
    for (const std::size_t tray : trays.between(route.lower_rack(), route.b)) groups.add(tray, route);
  }
  return groups.named(trays.names);
}

std::vector<RiskGroup> duct_groups(const Plan& plan) {
  if (plan.site.buildings.size() == 1) return {};
  PathwayGroups groups(plan);
  for (const Route& route : plan.floor.routes) {
    const Count from = plan.floor.positions[route.lower_rack()].building;
    const Count to = plan.floor.positions[route.b].building;
    if (from == to) continue;
    groups.add(from, route);
    groups.add(to, route);
  }
  return groups.named(names_in(plan.site.buildings));
}

std::vector<DeviceId> hosts_by_place(const Fabric& fabric) {
  std::vector<std::tuple<RackId, Count, DeviceId>> places;
  for (const DeviceId id : fabric.devices.ids()) {
    if (const Device& device = fabric.devices[id]; device.gpus > 0)
      places.emplace_back(device.slot.rack, device.slot.u, id);
  }
  std::ranges::sort(places);
  std::vector<DeviceId> hosts;
  hosts.reserve(places.size());
  for (const auto& place : places) hosts.push_back(std::get<DeviceId>(place));
  return hosts;
}

NvlinkDomains nvlink_domains(const Plan& plan) {
  NvlinkDomains domains{IdVector<DeviceId, NvlinkDomains::Range>(plan.fabric.devices.size())};
  std::map<Count, NvlinkDomains::Range> by_first_rack;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const Device& device = plan.fabric.devices[id];
    const SystemModel* system = device.slot.rack.valid() ? system_in(device.slot.rack, plan) : nullptr;
    if (system == nullptr || !system->scale_up || device.part != system->part ||
        (device.gpus == 0 && device.role != system->scale_up->switch_role))
      continue;
    NvlinkDomains::Range& range = system->rack
                                      ? by_first_rack[plan.site.system_start(plan.racks[device.slot.rack].system_rack)]
                                      : domains.of_device[id];
    if (range.count == 0) {
      range = {static_cast<std::uint32_t>(domains.gpus.size()), static_cast<std::uint32_t>(system->scale_up->domains)};
      domains.gpus.insert(domains.gpus.end(), range.count, system->gpus() / range.count);
    }
    domains.of_device[id] = range;
  }
  return domains;
}

}  // namespace fabricbom::core
