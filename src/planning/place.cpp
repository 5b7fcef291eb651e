#include "planning/place.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/parallel.hpp"
#include "planning/layout.hpp"
#include "planning/survey.hpp"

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
  Router(const FloorSpec& spec, const Sizing& sizing, const Floor& floor)
      : spec_(spec), sizing_(sizing), floor_(floor) {}

  [[nodiscard]] Length run(const Spot& a, const Spot& b) const {
    // Out to the side of the rack, along it, and back in.
    if (a.rack == b.rack)
      return stepped(distance(a.height, b.height) + sizing_.racks[a.rack].width + spec_.slack_in_rack * 2);
    const Position& from = floor_.positions[a.rack];
    const Position& to = floor_.positions[b.rack];
    const Length turn = from.y == to.y ? from.x : crossing(from, to);
    const Length way = spec_.tray_height * 2 - a.height - b.height + distance(from.x, turn) + distance(from.y, to.y) +
                       distance(turn, to.x);
    return stepped(way + Length{share_of(way.raw, spec_.slack)} + spec_.slack_per_end * 2);
  }

  /// Which panel a link gets is not yet known, so its cords and its trunk reach any of them.
  [[nodiscard]] Detour detour(const Spot& a, const Spot& b) const {
    if (floor_.positions[a.rack].in_row_of(floor_.positions[b.rack])) return {};
    return {cord(a), run(lowest_panel(a.rack), lowest_panel(b.rack)), cord(b)};
  }

 private:
  [[nodiscard]] Spot lowest_panel(RackId rack) const { return {rack, height_of(floor_.panel_space[rack].lowest - 1)}; }
  [[nodiscard]] Length cord(const Spot& from) const {
    return std::max(run(from, lowest_panel(from.rack)),
                    run(from, {from.rack, height_of(sizing_.racks[from.rack].height_u)}));
  }

  const FloorSpec& spec_;
  const Sizing& sizing_;
  const Floor& floor_;
};

IdVector<RackId, PanelSpace> panel_space_of(const Sizing& sizing, const Fabric& fabric) {
  IdVector<RackId, RackUnits> units(sizing.racks.size());
  for (const Device& device : fabric.devices) {
    if (device.slot.rack.valid()) units[device.slot.rack].take(device.slot.u, device.height_u);
  }
  IdVector<RackId, PanelSpace> spaces;
  for (const RackId id : sizing.racks.ids()) {
    const Count top = sizing.racks[id].height_u;
    const std::optional<Count> highest = units[id].take_highest(1, top);
    PanelSpace space{highest.value_or(top + 1), highest.value_or(top)};
    while (highest && units[id].take_highest(1, top) == space.lowest - 1) --space.lowest;
    spaces.add(space);
  }
  return spaces;
}

}  // namespace

Floor place_racks(const FloorSpec& spec, const Site& site, const Sizing& sizing, const Fabric& fabric) {
  const Count tallest = std::ranges::max(sizing.racks, {}, &Rack::height_u).height_u;
  if (spec.tray_height < height_of(tallest)) {
    refuse(spec.place, "rack-limit",
           fmt::format("a tray at {} is below the top of a {}U rack", to_text(spec.tray_height), tallest),
           fmt::format("raise floor.tray_height to at least {}", to_text(height_of(tallest))));
  }
  Floor floor{.positions = lay_out(spec, site, sizing)};
  apply_rack_positions(floor, spec, site, sizing);
  if (spec.structured()) floor.panel_space = panel_space_of(sizing, fabric);

  IdVector<DeviceId, Length> heights(fabric.devices.size());
  IdVector<DeviceId, Spot> spots(fabric.devices.size());
  for (const DeviceId id : fabric.devices.ids()) {
    heights[id] = middle_of(fabric.devices[id]);
    spots[id] = {fabric.devices[id].slot.rack, heights[id]};
  }
  const IdVector<LinkId, MeasuredRun> measured = measured_runs(floor, spec, sizing, fabric, heights);
  const Router router(spec, sizing, floor);
  const bool structured = spec.structured();
  floor.runs.resize(fabric.links.size());
  if (structured) floor.detours.resize(fabric.links.size());
  in_chunks(fabric.links.size(), [&](Chunk chunk) {
    // Most links run beside the one before them.
    std::pair<const Spot*, const Spot*> last_ends;
    Length last_run;
    const auto routed = [&](const Spot& a, const Spot& b) {
      if (std::exchange(last_ends, {&a, &b}) != std::pair(&a, &b)) last_run = router.run(a, b);
      return last_run;
    };
    for (const LinkId id : IdRange<LinkId>{{chunk.first}, {chunk.last}}) {
      const Link& link = fabric.links[id];
      const Spot& a = spots[fabric.cages[link.a].device];
      const Spot& b = spots[fabric.cages[link.b].device];
      const std::optional<Length>& stated = fabric.segments[link.segment].stated_run;
      const bool is_measured = measured.size() > 0 && measured[id].length > Length{};
      floor.runs[id] = is_measured ? stepped(measured[id].length) : stated ? stepped(*stated) : routed(a, b);
      if (!structured || stated) continue;
      Detour& detour = floor.detours[id] = router.detour(a, b);
      if (is_measured && detour.exists()) {
        // From rack to rack is the way of the trunk; from a device, the cords are part of it.
        const Length cords = measured[id].between_racks ? Length{} : detour.a_cord + detour.b_cord;
        const Position& from = floor.positions[a.rack];
        const Position& to = floor.positions[b.rack];
        detour.trunk = std::max(floor.runs[id] - cords, stepped(distance(from.x, to.x) + distance(from.y, to.y)));
      }
    }
  });
  return floor;
}

Length run_between(const Device& a, const Device& b, const FloorSpec& spec, const Sizing& sizing, const Floor& floor) {
  return Router(spec, sizing, floor).run({a.slot.rack, middle_of(a)}, {b.slot.rack, middle_of(b)});
}

}  // namespace fabricbom::core
