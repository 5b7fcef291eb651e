#include "plan/place/place.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/parallel.hpp"
#include "plan/place/given_floor.hpp"
#include "plan/place/layout.hpp"
#include "plan/place/survey.hpp"

namespace fabricbom::core {
namespace {

constexpr Count rack_unit_micrometers = 44'450;
/// Rack units start about this far above the floor. An estimate.
constexpr Length rack_base = millimeters(100);
/// Runs are written in hundredths of a meter.
constexpr Length run_step = millimeters(10);

Length height_of(Count units) { return rack_base + Length{units * rack_unit_micrometers / 1000}; }

Length middle_of(const Device& device) {
  return (height_of(device.slot.u - 1) + height_of(device.slot.u - 1 + device.height_u)) / 2;
}

Length stepped(Length run) { return {round_up(run.raw, run_step.raw)}; }

struct Spot {
  RackId rack;
  Length height;
};

class Router {
 public:
  Router(const FloorSpec& spec, const Design& design, const Floor& floor)
      : spec_(spec), design_(design), floor_(floor) {}

  /// The part of a run that is the same for all devices of two racks.
  struct Way {
    bool in_rack = false;
    Length length;  ///< between two racks, from floor to floor
  };

  [[nodiscard]] Way way(RackId a, RackId b) const {
    // Out to the side of the rack, along it, and back in.
    if (a == b) return {true, design_.racks[a].width + spec_.slack_in_rack * 2};
    const Position& from = floor_.positions[a];
    const Position& to = floor_.positions[b];
    const Length turn = from.y == to.y ? from.x : crossing(from, to);
    return {false, spec_.tray_height * 2 + distance(from.x, turn) + distance(from.y, to.y) + distance(turn, to.x)};
  }

  /// Between these heights.
  [[nodiscard]] Length run(Way way, Length a, Length b) const {
    if (way.in_rack) return stepped(distance(a, b) + way.length);
    const Length bare = way.length - a - b;
    return stepped(bare + Length{share_of(bare.raw, spec_.slack)} + spec_.slack_per_end * 2);
  }

  [[nodiscard]] Length run(const Spot& a, const Spot& b) const { return run(way(a.rack, b.rack), a.height, b.height); }

  /// Which panel a link gets is not yet known, so its cords and its trunk reach any of them.
  [[nodiscard]] Detour detour(const Spot& a, const Spot& b) const {
    return {cord(a), run(lowest_panel(a.rack), lowest_panel(b.rack)), cord(b)};
  }

 private:
  [[nodiscard]] Spot lowest_panel(RackId rack) const { return {rack, height_of(floor_.panel_space[rack].lowest - 1)}; }
  [[nodiscard]] Length cord(const Spot& from) const {
    return std::max(run(from, lowest_panel(from.rack)),
                    run(from, {from.rack, height_of(design_.racks[from.rack].height_u)}));
  }

  const FloorSpec& spec_;
  const Design& design_;
  const Floor& floor_;
};

/// Sets the run of each link, and with structured cabling its detour.
class LinkMeasurer {
 public:
  LinkMeasurer(Floor& floor, const FloorSpec& spec, const Design& design, const Catalog& catalog)
      : floor_(floor),
        catalog_(catalog),
        design_(design),
        fabric_(design.fabric),
        given_(design.given),
        router_(spec, design, floor),
        by_row_(spec.structured()),
        has_trunks_(spec.has_trunks() && (by_row_ || design.site.rooms() > 1 || design.given.panels.size() > 0)) {
    racks_.reserve(design.fabric.devices.size());
    heights_.reserve(design.fabric.devices.size());
    for (const Device& device : design.fabric.devices) {
      racks_.add(device.slot.rack);
      heights_.add(middle_of(device));
    }
    if (given_.runs.size() == 0) measured_ = measured_runs(floor, spec, design, heights_);
    floor.runs.resize(design.fabric.links.size());
    if (has_trunks_) floor.detours.resize(design.fabric.links.size());
  }

  /// Gives the routes that they take. Several threads may call it at once, each for other links.
  std::vector<Route> measure(IdRange<LinkId> links) {
    std::vector<Route> routes;
    for (LinkId id = links.first; id != links.last; id = routes.back().links.last) {
      const Link& link = fabric_.links[id];
      Route& route = routes.emplace_back(
          Route{{id, links.last}, link.segment, spot_of(link.a).rack, spot_of(link.b).rack, link.plane});
      route.links.last = follow(route);
      if (!takes_trunk(route.a, route.b) && measured_.size() == 0 && given_.runs.size() == 0 && given_.media.empty())
        continue;
      for (const LinkId own : route.links) {
        adjust(own);
        if (given_.runs.size() > 0 && given_.runs[own] > Length{}) keep_given_run(own);
      }
    }
    return routes;
  }

 private:
  [[nodiscard]] Spot spot_of(CageId cage) const {
    const DeviceId device = fabric_.cages[cage].device;
    return {racks_[device], heights_[device]};
  }

  /// Sets the runs of the links up to the first that is on another route, and gives that one.
  LinkId follow(const Route route) {
    const std::optional<Length>& stated = fabric_.segments[route.segment].stated_run;
    const Router::Way way = stated ? Router::Way{} : router_.way(route.a, route.b);
    for (const LinkId id : route.links) {
      const Link& link = fabric_.links[id];
      const Spot a = spot_of(link.a);
      const Spot b = spot_of(link.b);
      if (a.rack != route.a || b.rack != route.b || link.segment != route.segment || link.plane != route.plane)
        return id;
      floor_.runs[id] = stated ? stepped(*stated) : router_.run(way, a.height, b.height);
    }
    return route.links.last;
  }

  /// For a run that was measured, and for panels.
  void adjust(LinkId id) {
    const Link& link = fabric_.links[id];
    const bool is_measured = measured_.size() > 0 && measured_[id].length > Length{};
    if (is_measured) floor_.runs[id] = stepped(measured_[id].length);
    if (!has_trunks_ || fabric_.segments[link.segment].stated_run) return;
    const Spot a = spot_of(link.a);
    const Spot b = spot_of(link.b);
    if (!takes_trunk(a.rack, b.rack) && !is_given_a_trunk(id)) return;
    Detour& detour = floor_.detours[id] = router_.detour(a, b);
    if (!is_measured) return;
    // From rack to rack is the way of the trunk; from a device, the cords are part of it.
    const Length cords = measured_[id].between_racks ? Length{} : detour.a_cord + detour.b_cord;
    const Position& from = floor_.positions[a.rack];
    const Position& to = floor_.positions[b.rack];
    detour.trunk = std::max(floor_.runs[id] - cords, stepped(distance(from.x, to.x) + distance(from.y, to.y)));
  }

  [[nodiscard]] bool takes_trunk(RackId a, RackId b) const {
    if (!has_trunks_ || !a.valid()) return false;
    return floor_.positions[a].hall != floor_.positions[b].hall ||
           (by_row_ && !floor_.positions[a].in_row_of(floor_.positions[b]));
  }

  [[nodiscard]] bool is_given_a_trunk(LinkId id) const {
    return given_.media_of(id) != nullptr && given_.media_of(id)->through_panels;
  }

  /// Through panels, the given run is that of the cords and the trunk together.
  void keep_given_run(LinkId id) {
    const Length run = given_.runs[id];
    const Spot a = spot_of(fabric_.links[id].a);
    const Spot b = spot_of(fabric_.links[id].b);
    const Length least =
        a.rack.valid() ? least_run(floor_.positions[a.rack], floor_.positions[b.rack], distance(a.height, b.height))
                       : Length{};
    if (run + run_step * 2 < least) {
      refuse(given_.row_of(id), "too-short",
             fmt::format("a run of {} is less than the {} along the floor and up the rack between this link's devices",
                         to_text(run), to_text(least)),
             "if a rack or a device has moved, empty `run_m` and `cables` of its links to have them chosen anew");
    }
    if (!has_trunks_ || !floor_.detours[id].exists() || !is_given_a_trunk(id)) {
      floor_.runs[id] = run;
      return;
    }
    floor_.runs[id] = std::min(floor_.runs[id], run);
    share_given_run(id, run, a, b);
  }

  /// The given cords were cut for the units that were free then, which may have changed. Each must still reach its own
  /// panel, and what the trunk cannot take of the run is theirs.
  void share_given_run(LinkId id, Length run, const Spot& a, const Spot& b) {
    const std::span<const GivenCableId> cables = given_.cables_of_link[id.index];
    const auto length_of = [this](GivenCableId cable) { return catalog_.parts[given_.cables[cable].part].length; };
    Detour& detour = floor_.detours[id];
    const std::array ends{std::tuple(&detour.a_cord, a, cables.front()), std::tuple(&detour.b_cord, b, cables.back())};
    for (const auto& [cord, spot, cable] : ends) {
      const PanelId panel = given_.cables[cable].on_panel(0).panel;
      if (!panel.valid() || *cord <= length_of(cable)) continue;
      const Count unit = given_.panels[panel].slot.u;
      const Length needed =
          router_.run(spot, {spot.rack, height_of(unit > 0 ? unit - 1 : design_.racks[spot.rack].height_u)});
      *cord = std::max(needed, length_of(cable));
    }
    for (const auto& [cord, spot, cable] : ends) {
      const Length beyond_trunk = run - detour.a_cord - detour.b_cord - length_of(cables[cables.size() / 2]);
      *cord += std::max(Length{}, std::min(beyond_trunk, length_of(cable) - *cord));
    }
    detour.trunk = std::max(run_step, run - detour.a_cord - detour.b_cord);
  }

  Floor& floor_;
  const Catalog& catalog_;
  const Design& design_;
  const Fabric& fabric_;
  const Given& given_;
  Router router_;
  bool by_row_;
  bool has_trunks_;
  IdVector<DeviceId, RackId> racks_;
  IdVector<DeviceId, Length> heights_;
  IdVector<LinkId, MeasuredRun> measured_;
};

IdVector<RackId, PanelSpace> panel_space_of(const Design& design) {
  IdVector<RackId, RackUnits> units(design.racks.size());
  for (const Device& device : design.fabric.devices) {
    if (device.slot.rack.valid()) units[device.slot.rack].take(device.slot.u, device.height_u);
  }
  IdVector<RackId, PanelSpace> spaces;
  for (const RackId id : design.racks.ids()) {
    const Count top = design.racks[id].height_u;
    const std::optional<Count> highest = units[id].take_highest(1, top);
    PanelSpace space{highest.value_or(top + 1), highest.value_or(top)};
    while (highest && units[id].take_highest(1, top) == space.lowest - 1) --space.lowest;
    spaces.add(space);
  }
  return spaces;
}

}  // namespace

Floor place_racks(const FloorSpec& spec, const Design& design, const Catalog& catalog) {
  const Count tallest = std::ranges::max(design.racks, {}, &Rack::height_u).height_u;
  if (spec.tray_height < height_of(tallest)) {
    refuse(spec.place, "rack-limit",
           fmt::format("a tray at {} is below the top of a {}U rack", to_text(spec.tray_height), tallest),
           fmt::format("raise floor.tray_height to at least {}", to_text(height_of(tallest))));
  }
  const bool is_given = design.given.positions.size() > 0 && spec.slots.empty();
  Floor floor = is_given ? given_floor(spec, design) : Floor{.positions = lay_out(spec, design)};
  if (!is_given) apply_rack_positions(floor, spec, design);
  floor.panel_space = panel_space_of(design);

  LinkMeasurer measurer(floor, spec, design, catalog);
  std::vector<std::vector<Route>> routes(Chunk::count_for(design.fabric.links.size()));
  in_chunks(design.fabric.links.size(), [&](Chunk chunk) {
    routes[chunk.number] = measurer.measure({{chunk.first}, {chunk.last}});
  });
  std::size_t all = 0;
  for (const std::vector<Route>& own : routes) all += own.size();
  floor.routes.reserve(all);
  for (const std::vector<Route>& own : routes) floor.routes.insert(floor.routes.end(), own.begin(), own.end());
  return floor;
}

Length run_between(const Device& a, const Device& b, const FloorSpec& spec, const Design& design, const Floor& floor) {
  return Router(spec, design, floor).run({a.slot.rack, middle_of(a)}, {b.slot.rack, middle_of(b)});
}

}  // namespace fabricbom::core
