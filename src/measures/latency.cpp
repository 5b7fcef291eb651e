#include "measures/latency.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace fabricbom::core {
namespace {

/// A way up from a host.
struct Way {
  LinkId link;       ///< its last
  DeviceId through;  ///< the device that it arrives from
  NetworkKind network = NetworkKind::compute;
  Time total;
  Time in_switch;  ///< that it arrives at
};

/// Two ways up that meet in one switch.
struct Meeting {
  LinkId one;
  LinkId other;
  Time total;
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

constexpr std::size_t tiers_of_links = 5;

/// From the hosts up. Links into `dci` start at the top of another network, and links between peers lead no further.
std::size_t tier_of(const Segment& segment) {
  if (segment.layer == Segment::Layer::peer) return 4;
  if (segment.network == NetworkKind::dci) return 3;
  return segment.layer == Segment::Layer::spine_uplink ? 2 : segment.joins_switches() ? 1 : 0;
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

// Links are taken tier by tier from the hosts up, so a switch's slowest way is known before it is needed.
std::vector<PathLatency> longest_paths(const Plan& plan, bool across_dci) {
  const Fabric& fabric = plan.fabric;
  const Clock clock(plan);
  IdVector<DeviceId, Way> slowest(fabric.devices.size());
  IdVector<DeviceId, Way> second(fabric.devices.size());  // the slowest that arrives from another device
  std::array<std::optional<Meeting>, all_networks.size()> longest;
  const Buckets<Route> by_tier(tiers_of_links, [&](const auto& put) {
    for (const Route& route : plan.floor.routes) put(tier_of(fabric.segments[route.segment]), route);
  });
  const auto climb = [&](const Route& route) {
    const Segment& segment = fabric.segments[route.segment];
    if (segment.network == NetworkKind::management || segment.layer == Segment::Layer::endpoint) return;
    if (segment.network == NetworkKind::dci && !across_dci) return;
    if (!plan.network(segment.network).is_clos()) return;
    // On a shared pair only the compute network is followed, and with two planes it never crosses between the switches.
    if (plan.scenario.network(segment.network)->on_compute_leaves == true &&
        (segment.layer != Segment::Layer::peer || plan.networks.front().planes > 1))
      return;
    const bool from_host = segment.layer == Segment::Layer::host;
    const Way start{.network = segment.network};
    for (const LinkId id : route.links) {
      const DeviceId a = fabric.cages[fabric.links[id].a].device;
      const DeviceId b = fabric.cages[fabric.links[id].b].device;
      const Way& below = from_host ? start : slowest[a];
      if (!from_host && !below.link.valid()) continue;
      const Time time_up = below.total + below.in_switch + clock.total(id);
      Way& first = slowest[b];
      if (const Way& other = first.through != a ? first : second[b]; other.link.valid()) {
        std::optional<Meeting>& known = longest[static_cast<std::size_t>(below.network)];
        const Time total = time_up + other.in_switch + other.total;
        if (!known || total > known->total) known = {id, other.link, total};
      }
      if (segment.layer == Segment::Layer::peer) continue;
      Way way{id, a, below.network, time_up, first.link.valid() ? first.in_switch : clock.of(b).total()};
      if (!first.link.valid() || time_up > first.total) std::swap(first, way);
      if (way.link.valid() && way.through != first.through &&
          (!second[b].link.valid() || way.total > second[b].total || second[b].through == first.through))
        second[b] = way;
    }
  };
  for (std::size_t tier = 0; tier < tiers_of_links; ++tier) std::ranges::for_each(by_tier[tier], climb);
  const auto way_up = [&](LinkId last) {
    PathLatency path;
    for (LinkId id = last;;) {
      const Segment& segment = fabric.segments[fabric.links[id].segment];
      if (segment.layer == Segment::Layer::host) return PathLatency{segment.network} + clock.of(id) + path;
      const DeviceId below = fabric.cages[fabric.links[id].a].device;
      path = path + clock.of(id) + clock.of(below);
      id = slowest[below].link;
    }
  };
  std::vector<PathLatency> paths;
  for (const std::optional<Meeting>& meeting : longest) {
    if (meeting)
      paths.push_back(way_up(meeting->one) + clock.of(fabric.cages[fabric.links[meeting->one].b].device) +
                      way_up(meeting->other));
  }
  return paths;
}

}  // namespace fabricbom::core
