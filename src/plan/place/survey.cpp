#include "plan/place/survey.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include "plan/place/surveyed_rows.hpp"

namespace fabricbom::core {
namespace {

/// racks.csv rounds to this, so a rack within it has not moved.
constexpr Length survey_tolerance = millimeters(10);
/// Racks that touch may seem to overlap by this much in a survey.
constexpr Length overlap_tolerance = millimeters(100);

template <class Value>
const Value& named(const std::map<std::string, Value>& known, const std::string& name, const Place& place,
                   std::string_view kind) {
  const auto found = known.find(lowercase(name));
  if (found != known.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& entry : known) names.push_back(entry.first);
  const auto near = nearest(name, names);
  reject(place, "unknown-name", fmt::format("this plan has no {} '{}'", kind, name),
         fmt::format("{}the names are those of the CSV files of the same scenario, planned without this file",
                     near ? fmt::format("did you mean '{}'? ", *near) : ""));
}

void refuse_outside_halls(const Floor& floor, const Design& design) {
  std::vector<std::vector<RackId>> halls(design.site.halls.size());
  for (const RackId id : design.racks.ids()) {
    if (!design.racks[id].core) halls[design.racks[id].hall].push_back(id);
  }
  for (std::size_t hall = 0; hall < halls.size(); ++hall) {
    const auto check = [&](const Setting<Length>& size, Length Position::*axis, std::string_view key) {
      const auto along = [&](RackId id) { return floor.positions[id].*axis; };
      const auto [first, last] = std::ranges::minmax(halls[hall], {}, along);
      if (!size || along(last) - along(first) <= *size) return;
      refuse(size.place, "hall-size",
             fmt::format("by floor.rack_positions, {} and {} stand {} apart, and the {} of {} is {}",
                         design.racks[first].name, design.racks[last].name, to_text(along(last) - along(first)), key,
                         design.site.halls[hall].name, to_text(*size)),
             "check the positions and their unit; `width` is along x, and `depth` along y");
    };
    check(design.site.room_limits[hall].width, &Position::x, "width");
    check(design.site.room_limits[hall].depth, &Position::y, "depth");
  }
}

/// A rack, a device or a cage; the larger, the more exact.
using End = std::pair<Count, std::uint32_t>;
constexpr Count rack_end = 0;
constexpr Count device_end = 1;
constexpr Count cage_end = 2;

std::map<std::string, End> ends_by_name(const FloorSpec& spec, const Design& design) {
  std::set<std::string> with_cages;
  for (const MeasuredLength& run : spec.measured_lengths) {
    for (const std::string& name : {run.from, run.to}) {
      if (const std::size_t slash = name.find('/'); slash != std::string::npos)
        with_cages.insert(lowercase(name.substr(0, slash)));
    }
  }
  std::map<std::string, End> ends;
  IdVector<DeviceId, std::uint8_t> wants_cages(design.fabric.devices.size());
  for (const RackId id : design.racks.ids()) ends[lowercase(design.racks[id].name)] = {rack_end, id.index};
  for (const DeviceId id : design.fabric.devices.ids()) {
    const std::string name = lowercase(design.fabric.devices[id].name);
    ends[name] = {device_end, id.index};
    wants_cages[id] = with_cages.contains(name) ? 1 : 0;
  }
  for (const CageId id : design.fabric.cages.ids()) {
    if (wants_cages[design.fabric.cages[id].device] != 0)
      ends[lowercase(design.fabric.full_name(id))] = {cage_end, id.index};
  }
  return ends;
}

}  // namespace

void refuse_overlaps(const Floor& floor, const Design& design, const std::function<const Place*(RackId)>& given_at) {
  std::vector<RackId> by_x;
  for (const RackId id : design.racks.ids()) by_x.push_back(id);
  std::ranges::stable_sort(by_x, {}, [&](RackId id) { return floor.positions[id].x; });
  const Length widest = std::ranges::max(design.racks, {}, &Rack::width).width;
  for (auto a = by_x.begin(); a != by_x.end(); ++a) {
    for (auto b = a + 1; b != by_x.end() && floor.positions[*b].x - floor.positions[*a].x < widest; ++b) {
      const Length apart = std::max(floor.positions[*b].x - floor.positions[*a].x,
                                    distance(floor.positions[*a].y, floor.positions[*b].y));
      const Length needed = (design.racks[*a].width + design.racks[*b].width) / 2;
      if (apart + overlap_tolerance >= needed) continue;
      const auto [own, other] = given_at(*b) != nullptr ? std::pair(*b, *a) : std::pair(*a, *b);
      refuse(*given_at(own), "racks-overlap",
             fmt::format("the middles of {} and {} are {} apart, and their widths need {}", design.racks[own].name,
                         design.racks[other].name, to_text(apart), to_text(needed)),
             given_at(other) != nullptr
                 ? "check the unit of the columns; floor.network_rack.width and floor.server_rack.width set the widths"
                 : fmt::format("give {} a position too", design.racks[other].name));
    }
  }
}

Length least_run(const Position& a, const Position& b, Length rise) {
  return distance(a.x, b.x) + distance(a.y, b.y) + rise;
}

void apply_rack_positions(Floor& floor, const FloorSpec& spec, const Design& design) {
  if (spec.rack_positions.empty()) return;
  std::map<std::string, RackId> racks;
  for (const RackId id : design.racks.ids()) racks[lowercase(design.racks[id].name)] = id;
  std::map<RackId, const RackPosition*> given;
  for (const RackPosition& position : spec.rack_positions) {
    const RackId id = named(racks, position.rack, position.place, "rack");
    if (const auto [first, is_new] = given.emplace(id, &position);
        !is_new && (first->second->x != position.x || first->second->y != position.y))
      reject(position.place, "repeated-key",
             fmt::format("{} already has another position at {}", position.rack, to_text(first->second->place)),
             "keep one of the two");
    Position& at = floor.positions[id];
    if (distance(at.x, position.x) <= survey_tolerance && distance(at.y, position.y) <= survey_tolerance) continue;
    at.x = position.x;
    at.y = position.y;
    at.row = 0;
  }
  refuse_overlaps(floor, design, [&](RackId id) { return given.contains(id) ? &given.at(id)->place : nullptr; });
  refuse_outside_halls(floor, design);
  find_rows(floor, spec, design);
  if (given.size() < racks.size()) {
    floor.warnings.push_back(
        {"generated-positions",
         fmt::format("floor.rack_positions has {} of the {} racks; the others stand where the generated floor has them",
                     grouped(count_of(given)), grouped(count_of(racks)))});
  }
}

IdVector<LinkId, MeasuredRun> measured_runs(const Floor& floor, const FloorSpec& spec, const Design& design,
                                            const IdVector<DeviceId, Length>& heights) {
  if (spec.measured_lengths.empty()) return {};
  const std::map<std::string, End> ends = ends_by_name(spec, design);
  struct Measure {
    const MeasuredLength* longest = nullptr;
    bool has_link = false;
  };
  std::map<std::pair<End, End>, Measure> measures;
  for (const MeasuredLength& run : spec.measured_lengths) {
    Measure& measure = measures[std::minmax(named(ends, run.from, run.place, "rack, device or cage"),
                                            named(ends, run.to, run.place, "rack, device or cage"))];
    if (measure.longest == nullptr || run.length > measure.longest->length) measure.longest = &run;
  }
  const auto ends_of = [&](CageId cage) {
    return std::array{End{rack_end, design.fabric.device_of(cage).slot.rack.index},
                      End{device_end, design.fabric.cages[cage].device.index}, End{cage_end, cage.index}};
  };
  IdVector<LinkId, MeasuredRun> runs(design.fabric.links.size());
  for (const LinkId id : design.fabric.links.ids()) {
    const Link& link = design.fabric.links[id];
    const MeasuredLength* best = nullptr;
    std::pair<Count, Length> best_rank;
    for (const End& a : ends_of(link.a)) {
      for (const End& b : ends_of(link.b)) {
        const auto found = measures.find(std::minmax(a, b));
        if (found == measures.end()) continue;
        found->second.has_link = true;
        if (const std::pair rank(a.first + b.first, found->second.longest->length);
            best == nullptr || rank > best_rank) {
          best = found->second.longest;
          best_rank = rank;
        }
      }
    }
    if (best == nullptr) continue;
    runs[id] = {best->length, best_rank.first == 2 * rack_end};
    const RackId a = design.fabric.device_of(link.a).slot.rack;
    const RackId b = design.fabric.device_of(link.b).slot.rack;
    if (!a.valid()) continue;
    const Length apart =
        least_run(floor.positions[a], floor.positions[b],
                  distance(heights[design.fabric.cages[link.a].device], heights[design.fabric.cages[link.b].device]));
    if (best->length < apart) {
      refuse(
          best->place, "too-short",
          fmt::format("{} is less than the {} along the floor and up the rack between {} and {}", to_text(best->length),
                      to_text(apart), design.fabric.device_of(link.a).name, design.fabric.device_of(link.b).name),
          "check the unit; if the racks stand nearer than that, give floor.rack_positions too");
    }
  }
  for (const auto& [pair, measure] : measures) {
    if (!measure.has_link)
      reject(measure.longest->place, "unknown-name",
             fmt::format("no link runs from {} to {}", measure.longest->from, measure.longest->to),
             "remove this row; links.csv has the ends of every link");
  }
  return runs;
}

}  // namespace fabricbom::core
