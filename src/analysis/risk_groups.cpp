#include "analysis/risk_groups.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <tuple>

#include "base/memo.hpp"

namespace fabricbom::core {
namespace {

/// `number_of` gives a rack's group from 1, or 0.
template <class Number>
std::vector<RiskGroup> groups_of_racks(const Plan& plan, const Number& number_of) {
  std::vector<RiskGroup> groups;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const RackId rack = plan.fabric.devices[id].slot.rack;
    const Count number = rack.valid() ? number_of(rack) : 0;
    while (count_of(groups) < number) groups.push_back({std::to_string(groups.size() + 1)});
    if (number > 0) groups[number - 1].devices.push_back(id);
  }
  return groups;
}

class TrayMap {
 public:
  explicit TrayMap(const Plan& plan) {
    for (const Position& at : plan.floor.positions) {
      if (rows_.try_emplace({at.building, at.y, at.right_tray}, at.left_tray, groups.size()).second)
        groups.push_back({fmt::format("{}/row{}", plan.site.halls[at.hall].name, at.row)});
    }
  }

  /// Between buildings a cable is in a duct, so only the trays above its two racks count.
  std::vector<std::size_t> between(const Position& a, const Position& b) {
    constexpr std::size_t usual_trays = 8;
    std::vector<std::size_t> trays;
    trays.reserve(usual_trays);
    const bool apart = a.building != b.building;
    const Length turn = a.y == b.y || apart ? a.x : crossing(a, b);
    add_rows(trays, a, turn);
    add_rows(trays, b, apart ? b.x : turn);
    if (a.y != b.y && !apart) {
      const auto [aisle, is_new] = aisles_.try_emplace({a.building, turn}, groups.size());
      if (is_new) groups.push_back({fmt::format("aisle{}", aisles_.size())});
      trays.push_back(aisle->second);
    }
    return trays;
  }

  std::vector<RiskGroup> groups;

 private:
  void add_rows(std::vector<std::size_t>& trays, const Position& from, Length to) const {
    for (auto row = rows_.upper_bound({from.building, from.y, std::min(from.x, to)}); row != rows_.end(); ++row) {
      const auto [left, tray] = row->second;
      if (std::get<0>(row->first) != from.building || std::get<1>(row->first) != from.y || left >= std::max(from.x, to))
        break;
      if (std::ranges::count(trays, tray) == 0) trays.push_back(tray);
    }
  }

  /// By building, y and right end: the left end and the group.
  std::map<std::tuple<Count, Length, Length>, std::pair<Length, std::size_t>> rows_;
  std::map<std::pair<Count, Length>, std::size_t> aisles_;
};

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

const SystemModel* system_in(RackId rack, const Plan& plan) {
  const std::optional<Count>& group = plan.sizing.racks[rack].group;
  return group ? &plan.catalog->systems[plan.site.groups[*group].model] : nullptr;
}

std::vector<RiskGroup> plane_groups(const Fabric& fabric, NetworkKind network) {
  std::map<Count, std::vector<DeviceId>> planes;
  for (const DeviceId id : fabric.devices.ids()) {
    if (fabric.devices[id].network == network) planes[fabric.devices[id].plane].push_back(id);
  }
  std::vector<RiskGroup> groups;
  groups.reserve(planes.size());
  for (auto& [plane, switches] : planes)
    groups.push_back({fmt::format("{}/{}", name_of(network), plane), std::move(switches)});
  return groups;
}

std::vector<RiskGroup> halls_as_groups(const Plan& plan) {
  std::vector<RiskGroup> groups =
      groups_of_racks(plan, [&](RackId rack) { return plan.floor.positions[rack].hall + 1; });
  for (std::size_t hall = 0; hall < groups.size(); ++hall) groups[hall].name = plan.site.halls[hall].name;
  return groups;
}

std::vector<RiskGroup> feed_groups(const Plan& plan) {
  std::vector<RiskGroup> groups = groups_of_racks(plan, [&](RackId rack) { return plan.sizing.racks[rack].feed; });
  groups.resize(plan.scenario.floor.feeds);
  for (Count feed = 1; feed <= count_of(groups); ++feed) groups[feed - 1].name = feed_name(feed);
  return groups;
}

IdVector<RackId, Count> coolant_units(const Plan& plan) {
  IdVector<RackId, Count> units(plan.sizing.racks.size());
  std::map<std::pair<Count, Count>, std::pair<Count, Count>> rows;  // each one's last unit, and its racks so far
  Count last = 0;
  for (const RackId id : plan.sizing.racks.ids()) {
    // The systems that bring their own rack are the liquid-cooled ones.
    if (const SystemModel* system = system_in(id, plan); system == nullptr || !system->rack) continue;
    auto& [unit, racks] = rows[{plan.floor.positions[id].hall, plan.floor.positions[id].row}];
    if (racks++ % plan.scenario.floor.racks_per_cdu == 0) unit = ++last;
    units[id] = unit;
  }
  return units;
}

std::vector<RiskGroup> coolant_groups(const Plan& plan) {
  return groups_of_racks(plan, [units = coolant_units(plan)](RackId rack) { return units[rack]; });
}

std::vector<RiskGroup> tray_groups(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  TrayMap trays(plan);
  const IdVector<DeviceId, RackId> racks = fabric.racks_of_devices();
  const auto route_of = [&](LinkId id) {
    const Link& link = fabric.links[id];
    return std::tuple(racks[fabric.cages[link.a].device], racks[fabric.cages[link.b].device], link.segment);
  };
  Memo<2, std::vector<std::size_t>> by_racks;
  for (LinkId first{0}, last{0}; first != fabric.links.next_id(); first = last) {
    const auto route = route_of(first);
    while (++last.index < fabric.links.size() && route_of(last) == route) continue;
    const RackId own = std::get<0>(route);
    const RackId b = std::get<1>(route);
    if (own == b) continue;
    // Of the way to other people's equipment we know only where it starts.
    const RackId a = own.valid() ? own : b;
    const auto between = [&] { return trays.between(plan.floor.positions[a], plan.floor.positions[b]); };
    for (const std::size_t tray : by_racks.of({a.index, b.index}, between)) {
      std::vector<IdRange<LinkId>>& runs = trays.groups[tray].runs;
      if (!runs.empty() && runs.back().last == first && fabric.links[runs.back().first].segment == std::get<2>(route)) {
        runs.back().last = last;
      } else {
        runs.push_back({first, last});
      }
    }
  }
  return std::move(trays.groups);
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
    NvlinkDomains::Range& range =
        system->rack ? by_first_rack[plan.site.system_start(plan.sizing.racks[device.slot.rack].system_rack)]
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
