#include "measures/trays.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <cmath>
#include <numbers>

#include "base/id_set.hpp"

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

/// For each tray, by its direction and line: how the load changes at each point along it.
class LoadChanges {
 public:
  explicit LoadChanges(const Floor& floor) : floor_(floor) {}

  void lay(RackId from, RackId to, const Load& load) {
    const Position& a = floor_.positions[from];
    const Position& b = floor_.positions[to];
    if (a.building != b.building) return;
    if (a.y == b.y) return lay_along({true, a.y}, a.x, b.x, load);
    const Length turn = crossing(a, b);
    lay_along({true, a.y}, a.x, turn, load);
    lay_along({false, turn}, a.y, b.y, load);
    lay_along({true, b.y}, turn, b.x, load);
  }

  using Tray = std::pair<bool, Length>;  ///< true and its y for one along a row, false and its x for a cross aisle
  using Changes = boost::container::flat_map<Length, Load>;
  boost::container::flat_map<Tray, Changes> by_tray;

 private:
  void lay_along(Tray tray, Length from, Length to, const Load& load) {
    Changes& changes = by_tray[tray];
    changes[std::min(from, to)].add(load, 1);
    changes[std::max(from, to)].add(load, -1);
  }

  const Floor& floor_;
};

void lay_all_cables(const Plan& plan, LoadChanges& changes, Count& unknown) {
  const Catalog& catalog = *plan.catalog;
  IdVector<PartId, Load> of_part(catalog.parts.size());
  for (const CableFamily& family : catalog.cables) {
    const Count diameter = family.diameter.value_or(Length{}).raw;
    for (const PartId part : family.stock) of_part[part] = {1, diameter * diameter, family.weight_per_meter.raw};
  }
  IdSet<CableId> seen(plan.cabling.cables.size());
  for (const Route& route : plan.floor.routes) {
    if (!route.a.valid() || route.a == route.b) continue;
    Load load;
    Count without_diameter = 0;
    for (const LinkId id : route.links) {
      const Leg* leg = plan.cabling.leg_of(id);
      for (const CableId cable_id : (leg != nullptr ? CableRun{leg->trunk, 1} : plan.cabling.of_link[id]).ids()) {
        const Cable& cable = plan.cabling.cables[cable_id];
        // A breakout parts at its head, so each link has a leg of its own on the tray.
        if (!seen.insert(cable_id) && cable.a_ends * cable.b_ends == 1) continue;
        load.add(of_part[cable.part], 1);
        without_diameter += of_part[cable.part].diameters_squared == 0 ? 1 : 0;
      }
    }
    unknown += without_diameter;
    changes.lay(route.a, route.b, load);
  }
}

}  // namespace

std::optional<TrayLoad> fullest_tray(const Plan& plan) {
  TrayLoad fullest;
  LoadChanges changes(plan.floor);
  lay_all_cables(plan, changes, fullest.unknown);
  Load most;
  for (const auto& [tray, points] : changes.by_tray) {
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
                                      plan.racks[fullest->nearest].name, counted(fullest->cables, "cable"),
                                      counted(fullest->trays, "tray"), to_text(tray.fill), *tray.count)});
  }
  if (fullest && fullest->unknown > 0)
    warnings.push_back(
        {"unknown-diameter", fmt::format("the tray fill leaves out {} whose `diameter` the catalog lacks",
                                         counted(fullest->unknown, "cable"))});
  return warnings;
}

}  // namespace fabricbom::core
