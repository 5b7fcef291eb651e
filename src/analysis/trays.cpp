#include "analysis/trays.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <unordered_map>

namespace fabricbom::core {
namespace {

struct Load {
  Count cables = 0;
  Count diameters_squared = 0;  ///< in square millimeters
  Count grams_per_meter = 0;

  void add(const Load& other, Count times) {
    cables += other.cables * times;
    diameters_squared += other.diameters_squared * times;
    grams_per_meter += other.grams_per_meter * times;
  }
};

using RackPairs = std::unordered_map<std::uint64_t, Load>;

RackPairs loads_between_racks(const Plan& plan, Count& unknown) {
  const Catalog& catalog = *plan.catalog;
  IdVector<PartId, Load> of_part(catalog.parts.size());
  for (const CableFamily& family : catalog.cables) {
    const Count diameter = family.diameter.value_or(Length{}).raw;
    for (const PartId part : family.stock) of_part[part] = {1, diameter * diameter, family.weight_per_meter.raw};
  }
  const Fabric& fabric = plan.fabric;
  const IdVector<DeviceId, RackId> racks = fabric.racks_of_devices();

  RackPairs pairs;
  IdVector<CableId, std::uint8_t> seen(plan.cabling.cables.size());
  std::pair<std::uint64_t, Load*> last{};
  for (const LinkId id : fabric.links.ids()) {
    const RackId a = racks[fabric.cages[fabric.links[id].a].device];
    const RackId b = racks[fabric.cages[fabric.links[id].b].device];
    if (!a.valid() || a == b) continue;
    const std::uint64_t pair = std::uint64_t{a.index} << 32 | b.index;
    if (last.second == nullptr || last.first != pair) last = {pair, &pairs[pair]};
    const Leg* leg = plan.cabling.leg_of(id);
    for (const CableId cable_id : (leg != nullptr ? CableRun{leg->trunk, 1} : plan.cabling.of_link[id]).ids()) {
      const Cable& cable = plan.cabling.cables[cable_id];
      // A breakout parts at its head, so each link has a leg of its own on the tray.
      if (std::exchange(seen[cable_id], 1) != 0 && cable.a_ends * cable.b_ends == 1) continue;
      last.second->add(of_part[cable.part], 1);
      unknown += of_part[cable.part].diameters_squared == 0 ? 1 : 0;
    }
  }
  return pairs;
}

}  // namespace

std::optional<TrayLoad> fullest_tray(const Plan& plan) {
  TrayLoad fullest;
  // For each tray, by its direction and line: how the load changes at each point along it.
  std::map<std::pair<bool, Length>, std::map<Length, Load>> changes;
  for (const auto& entry : loads_between_racks(plan, fullest.unknown)) {
    const Position& a = plan.floor.positions[RackId{static_cast<std::uint32_t>(entry.first >> 32)}];
    const Position& b = plan.floor.positions[RackId{static_cast<std::uint32_t>(entry.first)}];
    if (a.building != b.building) continue;
    const auto lay = [&](bool along_row, Length line, Length from, Length to) {
      if (from == to) return;
      std::map<Length, Load>& tray = changes[{along_row, line}];
      tray[std::min(from, to)].add(entry.second, 1);
      tray[std::max(from, to)].add(entry.second, -1);
    };
    const Length turn = a.y == b.y ? a.x : crossing(a, b);
    lay(true, a.y, a.x, turn);
    lay(false, turn, a.y, b.y);
    lay(true, b.y, turn, b.x);
  }
  Load most;
  for (const auto& [tray, points] : changes) {
    Load load;
    for (const auto& [point, change] : points) {
      load.add(change, 1);
      if (std::pair(load.diameters_squared, load.cables) <= std::pair(most.diameters_squared, most.cables)) continue;
      most = load;
      fullest.along_row = tray.first;
      std::tie(fullest.x, fullest.y) = tray.first ? std::pair(point, tray.second) : std::pair(tray.second, point);
    }
  }
  if (most.cables == 0) return std::nullopt;
  const FloorSpec::Tray& tray = plan.scenario.floor.tray;
  fullest.cables = most.cables;
  fullest.area_mm2 = static_cast<double>(most.diameters_squared) * std::numbers::pi / 4;
  fullest.weight_per_meter = {most.grams_per_meter};
  fullest.fill = fullest.area_mm2 / static_cast<double>(tray.width.raw * tray.depth.raw);
  fullest.trays = std::max<Count>(1, std::llround(std::ceil(fullest.fill / fraction_of(tray.fill))));
  const auto nearest = std::ranges::min_element(plan.floor.positions, {}, [&](const Position& at) {
    return distance(at.x, fullest.x) + distance(at.y, fullest.y);
  });
  fullest.nearest = {static_cast<std::uint32_t>(nearest - plan.floor.positions.begin())};
  return fullest;
}

Warnings tray_warnings(const std::optional<TrayLoad>& fullest, const Plan& plan) {
  Warnings warnings;
  const FloorSpec::Tray& tray = plan.scenario.floor.tray;
  if (fullest && tray.count && fullest->trays > *tray.count) {
    warnings.push_back(
        {"tray-overfull", fmt::format("near {}, {} need {} at a fill of {}, and floor.tray.count is {}; some must take "
                                      "another way, and will be longer than planned",
                                      plan.sizing.racks[fullest->nearest].name, counted(fullest->cables, "cable"),
                                      counted(fullest->trays, "tray"), to_text(tray.fill), *tray.count)});
  }
  if (fullest && fullest->unknown > 0)
    warnings.push_back(
        {"unknown-diameter", fmt::format("the tray fill leaves out {} whose `diameter` the catalog lacks",
                                         counted(fullest->unknown, "cable"))});
  return warnings;
}

}  // namespace fabricbom::core
