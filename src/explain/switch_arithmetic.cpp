#include "explain/switch_arithmetic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "explain/subnet_arithmetic.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/fabric_managers.hpp"
#include "generate/size/interconnect_size.hpp"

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
      : least == 1 && !even
          ? fmt::format("The top tier stands in two rooms, and the least divisor of {} from 2 on is {}", uplinks,
                        uppers)
      : uplinks % least == 0
          ? fmt::format("{} is odd, and the next even divisor of {} is {}", least, uplinks, uppers)
          : fmt::format("{} does not divide {}; the next {}divisor is {}", least, uplinks, even ? "even " : "", uppers);
  steps.push_back(fmt::format("Each needs equally many links from every switch below. {}, which gives {} to a pair.",
                              why, counted(uplinks / uppers, "link")));
}

void explain_leaves(Steps& steps, const NetworkSpec& spec, const NetworkSize& network, const Piece& piece) {
  const Count leaves = count_of(piece.leaves);
  if (spec.kind == NetworkKind::dci) {
    steps.push_back(fmt::format(
        "{} to each of {} = {} out, and as many down to the top tier. That takes {}, each with up to {} both ways{}.",
        counted(piece.outward.per_pair, "link"), counted(piece.outward.others, "other"), grouped(piece.outward.links()),
        counted(leaves, "border switch", "border switches"), piece.up,
        piece.sides > 1 ? "; a lone plane gets at least two" : ""));
    return;
  }
  if (spec.kind == NetworkKind::management) {
    const Count included = std::ranges::count(piece.leaves, true, &LeafSize::included);
    steps.push_back(
        fmt::format("Every rack with management ports has enough switches of {} ports for them: {} that ship in the "
                    "systems, and {} to buy.",
                    piece.down, grouped(included), grouped(leaves - included)));
    return;
  }
  // Like demands of several halls are one line.
  std::vector<Demand> demands;
  for (const Demand& demand : piece.demands) {
    const auto alike = std::ranges::find_if(
        demands, [&](const Demand& own) { return own.kind == demand.kind && own.index == demand.index; });
    if (alike == demands.end()) {
      demands.push_back(demand);
    } else {
      alike->nodes += demand.nodes;
    }
  }
  Count cages = 0;
  for (const Demand& demand : demands) {
    const std::string who = nodes_text(demand, spec);
    const Count own = demand.ports.cages_for(demand.nodes * demand.links);
    cages += own;
    steps.push_back(
        fmt::format("{} x {} of {} = {} in {}, on each of {}.", who, counted(demand.links, "link"),
                    to_text(demand.ports.mode.speed), counted(demand.nodes * demand.links, "link"),
                    counted(own, "cage") + (demand.ports.mode.footprint > 1 ? " (with those blocked or reserved)" : ""),
                    counted(piece.sides, piece.sides == network.rails ? "rail" : "packed set")));
  }
  if (network.whole_racks && spec.placement != Placement::top_of_rack) steps.emplace_back("A leaf serves whole racks.");
  if (network.within_halls && piece.leaves.front().section != piece.leaves.back().section)
    steps.emplace_back("Each hall has leaves and pods of its own.");
  if (!piece.sector_starts.empty()) steps.emplace_back("Each subnet has leaves and pods of its own.");
  if (const Count managers = managers_per_subnet(spec, network); managers > 0) {
    steps.push_back(fmt::format("{} x {} = {} more in each subnet.", counted(managers, "fabric manager"),
                                counted(links_per_fabric_manager, "link"),
                                counted(managers * links_per_fabric_manager, "link")));
  }
  if (spec.fit_leaves.value_or(false) && piece.upper.tiers > 1)
    steps.emplace_back(spec.cheapest_split == true
                           ? "`cheapest_split` takes the split of a leaf's ports with the fewest switches and links."
                           : "`fit_leaves` shares them evenly over the fewest leaves.");
  const std::string takes =
      fmt::format("A leaf takes up to {} of {}", counted(piece.down, "link"), to_text(network.link_speed));
  if (piece.peer_links > 0) {
    steps.push_back(
        fmt::format("At this size all that fits a pair of switches, joined by {}.", counted(piece.peer_links, "link")));
  } else if (spec.placement == Placement::top_of_rack) {
    const Count in_racks = std::ranges::count(piece.leaves, true, &LeafSize::top_of_rack);
    steps.push_back(
        fmt::format("{}. Each rack has its own, which makes {}{}.", takes, leaves_text(in_racks),
                    in_racks == leaves ? "" : fmt::format("; the endpoints take {} more", grouped(leaves - in_racks))));
  } else if (spec.layout == LeafLayout::pooled) {
    steps.push_back(
        fmt::format("{}. Pooled, the {} fill {}.", takes, counted(cages * piece.sides, "cage"), leaves_text(leaves)));
  } else {
    steps.push_back(fmt::format("{}, so each needs {}: {} x {} = {}.", takes, leaves_text(leaves / piece.sides),
                                piece.sides, grouped(leaves / piece.sides), leaves_text(leaves)));
  }
}

void explain_outward(Steps& steps, const NetworkSize& network, const Piece& piece, const JoinSpec& join) {
  const Outward& outward = piece.outward;
  const std::string asked = join.bandwidth
                                ? fmt::format("For {} between every two, over all planes", to_text(*join.bandwidth))
                                : fmt::format("For {} on the largest copy (this one's hosts have {})",
                                              to_text(*join.oversubscription), to_text(host_bandwidth(piece, network)));
  steps.push_back(fmt::format("{}, `dci` has {} of {} to each of {}. So each top switch keeps {} for it.", asked,
                              counted(outward.per_pair, "link"), to_text(outward.speed),
                              counted(outward.others, fmt::format("other {}", name_of(network.span))),
                              counted(piece.upper.top_reserved, "port")));
}

void explain_spines(Steps& steps, const NetworkSpec& spec, const Piece& piece) {
  const UpperTiers& upper = piece.upper;
  if (spec.spine.per_plane) {
    steps.push_back(fmt::format("`spine.per_plane` sets {}.", counted(upper.spines_per_pod, "spine")));
    return;
  }
  if (upper.tiers == 3) {
    steps.push_back(fmt::format("{}{} make {} of up to {}; a superspine has ports for {} pods.",
                                leaves_text(count_of(piece.leaves)),
                                spec.pod.by == PodCut::rail || upper.islands > 1 ? ", each rail by itself," : "",
                                counted(upper.pods, "pod"), upper.leaves_per_pod, upper.superspine_ports));
  }
  explain_fan(steps, leaves_text(upper.leaves_per_pod), upper.leaves_per_pod, piece.up, upper.spine_ports,
              upper.spines_per_pod, spec.spine.even.value_or(false), "spine");
  if (upper.pods > 1 || upper.tiers == 3)
    steps.push_back(fmt::format("{} x {} = {}.", counted(upper.pods, upper.tiers == 3 ? "pod" : "rail"),
                                upper.spines_per_pod, counted(upper.spines(), "spine")));
}

void explain_superspines(Steps& steps, const UpperTiers& upper) {
  steps.push_back(fmt::format(
      "A pod has {}, and each belongs to a group of superspines that joins it to its like in the other pods.",
      counted(upper.spines_per_pod, "spine")));
  const Count pods = upper.pods / upper.islands;
  explain_fan(steps, counted(pods, "spine"), pods, upper.spine_up, upper.superspine_ports, upper.superspines_per_group,
              false, "superspine");
  steps.push_back(fmt::format("{} x {} = {}.", counted(upper.islands * upper.spines_per_pod, "group"),
                              upper.superspines_per_group, counted(upper.superspines(), "superspine")));
}

}  // namespace

Steps switch_arithmetic(const Plan& plan, const NetworkSize& network, Tier tier) {
  const NetworkSpec& spec = *plan.scenario.network(network.kind);
  Steps all;
  std::vector<std::pair<std::vector<std::string>, Steps>> alike;  // the pieces' names, by their arithmetic
  for (const Piece& piece : network.pieces) {
    Steps steps;
    if (piece.outward.links() > 0 && network.kind != NetworkKind::dci &&
        static_cast<Count>(tier) + 1 == piece.upper.tiers)
      explain_outward(steps, network, piece, *plan.scenario.join(network.kind));
    if (tier == Tier::leaf) explain_leaves(steps, spec, network, piece);
    if (tier == Tier::spine) explain_spines(steps, spec, piece);
    if (tier == Tier::superspine) explain_superspines(steps, piece.upper);
    auto known = std::ranges::find(alike, steps, &decltype(alike)::value_type::second);
    if (known == alike.end()) known = alike.insert(known, {{}, steps});
    known->first.push_back(piece_name(piece, network));
  }
  for (auto& [names, steps] : alike) {
    if (network.pieces.size() > 1)
      all.push_back(fmt::format("In {}{}:", names.size() > 1 ? "each of " : "",
                                alike.size() == 1 && network.zones.size() > 1
                                    ? fmt::format("{} copies ({} first)", names.size(), names.front())
                                    : listed(names, "and")));
    all.insert(all.end(), steps.begin(), steps.end());
  }
  if (network.subnets_in(0) > 1) {
    for (std::string& step : subnet_arithmetic(plan, network)) all.push_back(std::move(step));
  }
  return all;
}

}  // namespace fabricbom::core
