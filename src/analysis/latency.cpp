#include "analysis/latency.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace fabricbom::core {
namespace {

/// A way up from a host.
struct Way {
  DeviceId through;  ///< the device that it arrives from
  Time total;        ///< of `path`
  Time in_switch;    ///< that it arrives at
  PathLatency path;
};

PathLatency operator+(PathLatency a, const PathLatency& b) {
  return {a.network,
          a.switches + b.switches,
          a.length + b.length,
          a.in_cables + b.in_cables,
          a.in_links + b.in_links,
          a.in_switches + b.in_switches,
          a.complete && b.complete};
}

class Clock {
 public:
  explicit Clock(const Plan& plan) : plan_(plan), signal_(plan.catalog->signal), of_part_(plan.catalog->parts.size()) {
    const Catalog& catalog = *plan.catalog;
    for (const ModuleModel& module : catalog.modules) {
      // Half a retimer's time is on transmit.
      of_part_[module.part].in_links =
          module.retiming == Retiming::none ? Time{} : signal_.retimer / (module.retiming == Retiming::both ? 1 : 2);
    }
    for (const CableFamily& family : catalog.cables) {
      const bool retimed = family.category == Category::aec || family.category == Category::aoc;
      for (const PartId id : family.stock) {
        const Length length = catalog.parts[id].length;
        of_part_[id] = {
            .length = length,
            .in_cables = (family.fiber ? signal_.fiber_delay : signal_.copper_delay) * length.raw / meters(1).raw,
            .in_links = signal_.retimer * (retimed ? 2 : 0)};
      }
    }
    for (const SwitchModel& model : catalog.switches)
      of_part_[model.part] = {
          .switches = 1, .in_switches = model.latency.value_or(Time{}), .complete = model.latency.has_value()};
    for (const PathLatency& path : of_part_) totals_.add(path.total());
  }

  [[nodiscard]] PathLatency of(LinkId id) const {
    PathLatency sum{.in_links = signal_.error_correction};
    plan_.cabling.along(id, [&](CableRun run) { sum = sum + of_part_[plan_.cabling.cables[run.first].part]; });
    for (const CageId cage : {plan_.fabric.links[id].a, plan_.fabric.links[id].b}) {
      if (const PartId module = plan_.cabling.modules[cage]; module.valid()) sum = sum + of_part_[module];
    }
    return sum;
  }
  /// `of(id).total()`, which is all that is needed of the many links that are on no slowest way.
  [[nodiscard]] Time total(LinkId id) const {
    const Cabling& cabling = plan_.cabling;
    const Link& link = plan_.fabric.links[id];
    Time sum = signal_.error_correction;
    cabling.along(id, [&](CableRun run) { sum += totals_[cabling.cables[run.first].part]; });
    if (cabling.modules[link.a].valid()) sum += totals_[cabling.modules[link.a]];
    if (cabling.modules[link.b].valid()) sum += totals_[cabling.modules[link.b]];
    return sum;
  }
  [[nodiscard]] const PathLatency& of(DeviceId id) const { return of_part_[plan_.fabric.devices[id].part]; }

 private:
  const Plan& plan_;
  const SignalFigures& signal_;
  IdVector<PartId, PathLatency> of_part_;
  IdVector<PartId, Time> totals_;
};

}  // namespace

// Links were added tier by tier from the hosts up, so one pass has every switch's slowest way before that is needed.
std::vector<PathLatency> longest_paths(const Plan& plan, bool across_dci) {
  const Fabric& fabric = plan.fabric;
  const Clock clock(plan);
  IdVector<DeviceId, Way> slowest(fabric.devices.size());
  std::array<std::optional<PathLatency>, all_networks.size()> longest;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    if (segment.network == NetworkKind::management || segment.layer == Segment::Layer::endpoint) continue;
    if (segment.network == NetworkKind::dci && !across_dci) continue;
    const DeviceId a = fabric.cages[link.a].device;
    const DeviceId b = fabric.cages[link.b].device;
    const bool from_host = segment.layer == Segment::Layer::host;
    if (!from_host && !slowest[a].through.valid()) continue;
    const Way& below = slowest[a];
    const auto up = [&] {
      return (from_host ? PathLatency{segment.network} : below.path + clock.of(a)) + clock.of(id);
    };
    const Time time_up = (from_host ? Time{} : below.total + below.in_switch) + clock.total(id);
    Way& other = slowest[b];
    if (other.through.valid() && other.through != a) {
      std::optional<PathLatency>& known =
          longest[static_cast<std::size_t>(from_host ? segment.network : below.path.network)];
      if (!known || time_up + other.in_switch + other.total > known->total()) known = up() + clock.of(b) + other.path;
    }
    if (segment.layer != Segment::Layer::peer && (!other.through.valid() || time_up > other.total))
      other = {a, time_up, clock.of(b).total(), up()};
  }
  std::vector<PathLatency> paths;
  for (const std::optional<PathLatency>& path : longest) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

}  // namespace fabricbom::core
