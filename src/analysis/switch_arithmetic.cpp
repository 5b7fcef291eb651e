#include "analysis/switch_arithmetic.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {
namespace {

using Steps = std::vector<std::string>;

std::string leaves_text(Count leaves) { return counted(leaves, "leaf", "leaves"); }

void explain_fan(Steps& steps, const std::string& lower, Count lowers, Count uplinks, Count ports, Count uppers,
                 bool even, std::string_view upper) {
  const Count least = ceil_div(lowers * uplinks, ports);
  steps.push_back(fmt::format("{} x {} = {}. At {} ports each, that is at least {}.", lower, counted(uplinks, "uplink"),
                              counted(lowers * uplinks, "link"), ports, counted(least, upper)));
  const std::string why =
      least == uppers ? fmt::format("{} divides {}", uppers, uplinks)
      : uplinks % least == 0
          ? fmt::format("{} is odd, and the next even divisor of {} is {}", least, uplinks, uppers)
          : fmt::format("{} does not divide {}; the next {}divisor is {}", least, uplinks, even ? "even " : "", uppers);
  steps.push_back(fmt::format("Each needs equally many links from every switch below. {}, which gives {} to a pair.",
                              why, counted(uplinks / uppers, "link")));
}

void explain_leaves(Steps& steps, const NetworkSpec& spec, const NetworkSize& network, const PlaneSize& plane) {
  const Count leaves = count_of(plane.leaves);
  if (spec.kind == NetworkKind::management) {
    const Count included = std::ranges::count(plane.leaves, true, &LeafSize::included);
    steps.push_back(
        fmt::format("Every rack with management ports has enough switches of {} ports for them: {} that ship in the "
                    "systems, and {} to buy.",
                    plane.down, grouped(included), grouped(leaves - included)));
    return;
  }
  Count cages = 0;
  for (const Demand& demand : plane.demands) {
    const std::string who = demand.kind == Demand::Kind::hosts ? counted(demand.nodes, "host")
                            : demand.kind == Demand::Kind::endpoints
                                ? counted(demand.nodes, spec.endpoints[demand.index].role + " endpoint")
                                : counted(demand.nodes, "management switch", "management switches");
    const Count own = demand.ports.cages_for(demand.nodes * demand.links);
    cages += own;
    steps.push_back(
        fmt::format("{} x {} of {} = {} in {}, on each of {}.", who, counted(demand.links, "link"),
                    to_text(demand.ports.mode.speed), counted(demand.nodes * demand.links, "link"),
                    counted(own, "cage") + (demand.ports.mode.footprint > 1 ? " (with those blocked or reserved)" : ""),
                    counted(plane.sides, plane.sides == network.rails ? "rail" : "packed set")));
  }
  if (spec.fit_leaves.value_or(false) && plane.upper.tiers > 1) {
    steps.push_back(
        fmt::format("`fit_leaves` shares them evenly over the fewest leaves{}.",
                    spec.fabric_managers.value_or(0) > 0 ? ", with room for the fabric managers if there is any" : ""));
  }
  const std::string takes =
      fmt::format("A leaf takes up to {} of {}", counted(plane.down, "link"), to_text(network.link_speed));
  if (plane.peer_links > 0) {
    steps.push_back(
        fmt::format("At this size all that fits a pair of switches, joined by {}.", counted(plane.peer_links, "link")));
  } else if (spec.layout == LeafLayout::pooled) {
    steps.push_back(
        fmt::format("{}. Pooled, the {} fill {}.", takes, counted(cages * plane.sides, "cage"), leaves_text(leaves)));
  } else {
    steps.push_back(fmt::format("{}, so each needs {}: {} x {} = {}.", takes, leaves_text(leaves / plane.sides),
                                plane.sides, grouped(leaves / plane.sides), leaves_text(leaves)));
  }
}

void explain_spines(Steps& steps, const NetworkSpec& spec, const PlaneSize& plane) {
  const UpperTiers& upper = plane.upper;
  if (spec.spine.per_plane) {
    steps.push_back(fmt::format("`spine.per_plane` sets {}.", counted(upper.spines(), "spine")));
    return;
  }
  if (upper.tiers == 3) {
    steps.push_back(fmt::format("{}{} make {} of up to {}; a superspine has ports for {} pods.",
                                leaves_text(count_of(plane.leaves)),
                                spec.pod.by == PodCut::rail ? ", each rail by itself," : "", counted(upper.pods, "pod"),
                                upper.leaves_per_pod, upper.superspine_ports));
  }
  explain_fan(steps, leaves_text(upper.leaves_per_pod), upper.leaves_per_pod, plane.up, upper.spine_ports,
              upper.spines_per_pod, spec.spine.even.value_or(false), "spine");
  if (upper.tiers == 3)
    steps.push_back(fmt::format("{} x {} = {}.", counted(upper.pods, "pod"), upper.spines_per_pod,
                                counted(upper.spines(), "spine")));
}

void explain_superspines(Steps& steps, const UpperTiers& upper) {
  steps.push_back(fmt::format(
      "A pod has {}, and each belongs to a group of superspines that joins it to its like in the other pods.",
      counted(upper.spines_per_pod, "spine")));
  explain_fan(steps, counted(upper.pods, "spine"), upper.pods, upper.spine_up, upper.superspine_ports,
              upper.superspines_per_group, false, "superspine");
  steps.push_back(fmt::format("{} x {} = {}.", counted(upper.spines_per_pod, "group"), upper.superspines_per_group,
                              counted(upper.superspines(), "superspine")));
}

}  // namespace

Steps switch_arithmetic(const Plan& plan, const NetworkSize& network, Tier tier) {
  const NetworkSpec& spec = *plan.scenario.network(network.kind);
  Steps all;
  Steps previous;
  for (Count index = 0; index < count_of(network.planes); ++index) {
    const PlaneSize& plane = network.planes[index];
    Steps steps;
    if (tier == Tier::leaf) explain_leaves(steps, spec, network, plane);
    if (tier == Tier::spine) explain_spines(steps, spec, plane);
    if (tier == Tier::superspine) explain_superspines(steps, plane.upper);
    if (steps == previous) {
      all.push_back(fmt::format("Plane {} is the same.", index + 1));
      continue;
    }
    previous = steps;
    if (network.planes.size() > 1) steps.front() = fmt::format("Plane {}: {}", index + 1, steps.front());
    all.insert(all.end(), steps.begin(), steps.end());
  }
  return all;
}

}  // namespace fabricbom::core
