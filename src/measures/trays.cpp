#include "measures/trays.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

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

  void lay(RackId from, RackId to, Count pathway, const Load& load) {
    const Position& a = floor_.positions[from];
    const Position& b = floor_.positions[to];
    if (a.building != b.building) return;
    if (a.y == b.y) return lay_along({true, a.y, pathway}, a.x, b.x, load);
    const Length turn = crossing(a, b);
    lay_along({true, a.y, pathway}, a.x, turn, load);
    lay_along({false, turn, pathway}, a.y, b.y, load);
    lay_along({true, b.y, pathway}, turn, b.x, load);
  }

  /// True and its y for one along a row, false and its x for a cross aisle; and its pathway.
  using Tray = std::tuple<bool, Length, Count>;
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

/// Calls `lay` with each wanted route between two racks, and its load. Returns the cables whose diameter is not known.
template <class Wanted, class Lay>
Count lay_cables(const Plan& plan, const Wanted& is_wanted, const Lay& lay) {
  Count unknown = 0;
  const Catalog& catalog = *plan.catalog;
  IdVector<PartId, Load> of_part(catalog.parts.size());
  for (const CableFamily& family : catalog.cables) {
    const Count diameter = family.diameter.value_or(Length{}).raw;
    for (const PartId part : family.stock) of_part[part] = {1, diameter * diameter, family.weight_per_meter.raw};
  }
  IdSet<CableId> seen(plan.cabling.cables.size());
  for (const Route& route : plan.floor.routes) {
    if (!route.a.valid() || route.a == route.b || !is_wanted(route)) continue;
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
    lay(route, load);
  }
  return unknown;
}

double area_of(const Load& load) { return static_cast<double>(load.diameters_squared) * std::numbers::pi / 4; }

Count trays_for(const Load& load, const FloorSpec::Tray& tray) {
  return std::max<Count>(
      1, std::llround(
             std::ceil(area_of(load) / static_cast<double>(tray.width.raw * tray.depth.raw) / fraction_of(tray.fill))));
}

}  // namespace

std::optional<TrayLoad> fullest_tray(const Plan& plan) {
  TrayLoad fullest;
  LoadChanges changes(plan.floor);
  fullest.unknown = lay_cables(
      plan, [](const Route&) { return true; },
      [&](const Route& route, const Load& load) { changes.lay(route.a, route.b, plan.racks[route.b].pathway, load); });
  Load most;
  for (const auto& [tray, points] : changes.by_tray) {
    Load load;
    for (const auto& [point, change] : points) {
      load.add(change, 1);
      if (std::pair(load.diameters_squared, load.cables) <= std::pair(most.diameters_squared, most.cables)) continue;
      most = load;
      const auto [along_row, line, pathway] = tray;
      fullest.along_row = along_row;
      std::tie(fullest.x, fullest.y) = along_row ? std::pair(point, line) : std::pair(line, point);
    }
  }
  if (most.cables == 0) return std::nullopt;
  const FloorSpec::Tray& tray = plan.scenario.floor.tray;
  fullest.cables = most.cables;
  fullest.area_mm2 = area_of(most);
  fullest.weight_per_meter = {most.grams_per_meter};
  fullest.fill = fullest.area_mm2 / static_cast<double>(tray.width.raw * tray.depth.raw);
  fullest.trays = trays_for(most, tray);
  const auto nearest = std::ranges::min_element(plan.floor.positions, {}, [&](const Position& at) {
    return distance(at.x, fullest.x) + distance(at.y, fullest.y);
  });
  fullest.nearest = {static_cast<std::uint32_t>(nearest - plan.floor.positions.begin())};
  return fullest;
}

std::vector<RoomExit> room_exits(const Plan& plan) {
  if (plan.site.rooms() == 1) return {};
  const auto room_of = [&plan](RackId rack) { return plan.floor.positions[rack].hall; };
  std::map<std::pair<Count, Count>, std::pair<Load, Count>> loads;
  lay_cables(
      plan, [&](const Route& route) { return room_of(route.a) != room_of(route.b); },
      [&](const Route& route, const Load& load) {
        for (const RackId rack : {route.a, route.b}) {
          auto& [sum, links] = loads[{room_of(rack), plan.racks[route.b].pathway}];
          sum.add(load, 1);
          links += route.links.size();
        }
      });
  std::vector<RoomExit> exits;
  for (const auto& [where, own] : loads)
    exits.push_back({where.first, where.second, own.second, own.first.cables, area_of(own.first),
                     trays_for(own.first, plan.scenario.floor.tray)});
  return exits;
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
        make_note("unknown-diameter", fmt::format("the tray fill leaves out {} whose `diameter` the catalog lacks",
                                                  counted(fullest->unknown, "cable"))));
  return warnings;
}

}  // namespace fabricbom::core
