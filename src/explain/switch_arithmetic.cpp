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

/// From the GPUs to the links that their hosts have into this network.
Steps host_steps(const Plan& plan, const NetworkSize& network) {
  Steps steps;
  for (const Attachment& attachment : network.attachments) {
    const SystemGroup& group = plan.site.groups[attachment.group];
    const Count links = count_of(attachment.ports);
    steps.push_back(fmt::format("{} in {} are {} (compute trays or servers) of {}.", counted(group.gpus, "GPU"),
                                fmt::format("{} x {}", grouped(group.systems), plan.catalog->part(group.model).name),
                                counted(group.hosts, "host"), counted(group.gpus / group.hosts, "GPU")));
    steps.push_back(
        fmt::format("A host has {} x {}, with {} of {} into the {} network{}: {} x {} = {}.", attachment.adapters.count,
                    plan.catalog->part(attachment.adapters.model).name, counted(links, "link"),
                    to_text(attachment.mode.speed), title_of(network.kind),
                    attachment.planes > 1 ? fmt::format(", shared evenly by {} planes", attachment.planes) : "",
                    grouped(group.hosts), links, counted(group.hosts * links, "link")));
  }
  return steps;
}

/// How a switch's cages become ports of this speed: a "64 x 800G" switch has 128 ports of 400G.
void explain_ports(Steps& steps, const Catalog& catalog, SwitchId model, Speed speed, Speed lane) {
  const std::optional<PortPlan> ports = find_ports(catalog.switches[model], speed, lane);
  if (!ports) return;
  const Mode& mode = ports->mode;
  const Count split = ports->links_in(ports->cages);
  steps.push_back(
      fmt::format("One {} has {} for these links. Each {}{}, which makes {}{}.", catalog.part(model).name,
                  counted(ports->cages, "cage"),
                  mode.ports > 1 ? fmt::format("carries {} and is split into {} ports of {}", to_text(mode.total()),
                                               mode.ports, to_text(mode.speed))
                                 : "is one port of " + to_text(mode.speed),
                  mode.footprint > 1 ? " and blocks its neighbor" : "", counted(split, "port"),
                  ports->radix() < split ? fmt::format(", of which the switch can run {}", ports->radix()) : ""));
}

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
  steps.push_back(
      fmt::format("Each {} needs equally many links from every switch below. {}, which gives {} between each pair.",
                  upper, why, counted(uplinks / uppers, "link")));
}

void explain_leaves(Steps& steps, const NetworkSpec& spec, const NetworkSize& network, const Piece& piece,
                    const Catalog& catalog) {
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
  if (!piece.leaves.empty())
    explain_ports(steps, catalog, piece.leaves.front().model, network.link_speed, network.lane);
  if (piece.up > 0 && piece.upper.tiers > 1)
    steps.push_back(fmt::format("On a leaf, up to {} of {} face down to the hosts, and {} of {} face up to the spines.",
                                counted(piece.down, "port"), to_text(network.link_speed), piece.up,
                                to_text(network.uplink_speed)));
  if (piece.sides > 1)
    steps.push_back(fmt::format(
        "The NICs in the same position of every host are a rail. The {} rails go to {} separate sets of leaves.",
        network.rails, piece.sides));
  Count cages = 0;
  for (const Demand& demand : demands) {
    const std::string who = nodes_text(demand, spec);
    const Count own = demand.ports.cages_for(demand.nodes * demand.links);
    cages += own;
    steps.push_back(
        fmt::format("{} x {} of {} = {} in {}{}.", who, counted(demand.links, "link"), to_text(demand.ports.mode.speed),
                    counted(demand.nodes * demand.links, "link"),
                    counted(own, "cage") + (demand.ports.mode.footprint > 1 ? " (with those blocked or reserved)" : ""),
                    piece.sides > 1 ? fmt::format(", on each of the {} sets", piece.sides) : ""));
  }
  if (network.whole_racks && spec.placement != Placement::top_of_rack)
    steps.emplace_back("A leaf serves whole racks: ports that are too few for one more rack stay free.");
  if (network.within_halls && piece.leaves.front().section != piece.leaves.back().section)
    steps.emplace_back("Each hall has leaves and pods of its own.");
  if (!piece.sector_starts.empty()) steps.emplace_back("Each subnet has leaves and pods of its own.");
  if (const Count managers = managers_per_subnet(spec, network); managers > 0) {
    steps.push_back(fmt::format(
        "{} x {} = {} more in each subnet. Where the hosts alone fill the leaves, these links take further leaves.",
        counted(managers, "fabric manager"), counted(links_per_fabric_manager, "link"),
        counted(managers * links_per_fabric_manager, "link")));
  }
  if (spec.fit_leaves.value_or(false) && piece.upper.tiers > 1)
    steps.emplace_back(spec.cheapest_split == true
                           ? "Of all ways to split a leaf's ports into down and up that have room for all these links, "
                             "this one needs the fewest switches and links (`cheapest_split`)."
                           : "The links are shared evenly over the fewest leaves (`fit_leaves`).");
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
    steps.push_back(piece.sides == 1 ? fmt::format("{}, so these need {}.", takes, leaves_text(leaves))
                                     : fmt::format("{}, so each set needs {}: {} x {} = {}.", takes,
                                                   leaves_text(leaves / piece.sides), piece.sides,
                                                   grouped(leaves / piece.sides), leaves_text(leaves)));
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

void explain_spines(Steps& steps, const NetworkSpec& spec, const NetworkSize& network, const Piece& piece,
                    const Catalog& catalog) {
  const UpperTiers& upper = piece.upper;
  if (const Setting<SwitchId> model = spec.hardware(Tier::spine).model)
    explain_ports(steps, catalog, *model, network.uplink_speed, network.uplink_lane);
  steps.push_back(upper.tiers == 3
                      ? fmt::format("On a spine, up to {} face down to the leaves, and {} face up to the superspines.",
                                    counted(upper.spine_ports, "port"), upper.spine_up)
                      : fmt::format("The spines are the top tier, so {} of each can face down to the leaves.",
                                    counted(upper.spine_ports, "port")));
  if (spec.spine.per_plane) {
    steps.push_back(fmt::format("`spine.per_plane` sets {}.", counted(upper.spines_per_pod, "spine")));
    return;
  }
  if (upper.tiers == 3) {
    steps.push_back(fmt::format("{}{} make {} of up to {} leaves; a superspine has ports for {} pods.",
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
  steps.push_back(
      fmt::format("A pod has {}, and each belongs to a group of superspines that joins it to the spine in the same "
                  "position of every other pod.",
                  counted(upper.spines_per_pod, "spine")));
  const Count pods = upper.pods / upper.islands;
  explain_fan(steps, counted(pods, "spine"), pods, upper.spine_up, upper.superspine_ports, upper.superspines_per_group,
              false, "superspine");
  steps.push_back(fmt::format("{} x {} = {}.", counted(upper.islands * upper.spines_per_pod, "group"),
                              upper.superspines_per_group, counted(upper.superspines(), "superspine")));
}

Count switches_in(const NetworkSize& network, Tier tier) {
  Count all = 0;
  for (const Piece& piece : network.pieces)
    all += tier == Tier::leaf    ? count_of(piece.leaves)
           : tier == Tier::spine ? piece.upper.spines()
                                 : piece.upper.superspines();
  return all;
}

std::string switches_text(Count switches, Tier tier) {
  return tier == Tier::leaf ? leaves_text(switches) : counted(switches, name_of(tier));
}

Steps tier_steps(const Plan& plan, const NetworkSize& network, Tier tier) {
  const NetworkSpec& spec = *plan.scenario.network(network.kind);
  Steps all;
  std::vector<std::pair<std::vector<std::string>, Steps>> alike;  // the pieces' names, by their arithmetic
  for (const Piece& piece : network.pieces) {
    Steps steps;
    if (piece.outward.links() > 0 && network.kind != NetworkKind::dci &&
        static_cast<Count>(tier) + 1 == piece.upper.tiers)
      explain_outward(steps, network, piece, *plan.scenario.join(network.kind));
    if (tier == Tier::leaf) explain_leaves(steps, spec, network, piece, *plan.catalog);
    if (tier == Tier::spine) explain_spines(steps, spec, network, piece, *plan.catalog);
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
  if (network.pieces.size() > 1)
    all.push_back(fmt::format("Together that is {}.", switches_text(switches_in(network, tier), tier)));
  return all;
}

void append(Steps& steps, const Steps& more) { steps.insert(steps.end(), more.begin(), more.end()); }

}  // namespace

Steps switch_arithmetic(const Plan& plan, const NetworkSize& network, Tier tier) {
  Steps steps = host_steps(plan, network);
  if (network.subnets_in(0) > 1) append(steps, subnet_arithmetic(plan, network));
  for (const Tier lower : {Tier::leaf, Tier::spine, Tier::superspine}) {
    if (lower <= tier) append(steps, tier_steps(plan, network, lower));
  }
  return steps;
}

Steps link_arithmetic(const Plan& plan, const BomLine& line, Count links) {
  const auto segment = std::find_if(plan.fabric.segments.begin(), plan.fabric.segments.end(), [&](const Segment& own) {
    return name_of(own.network) == line.network && is_one_of(line.segment, {own.name, own.a_place, own.b_place});
  });
  if (!plan.sizing || segment == plan.fabric.segments.end() || !has_adapters(segment->network)) return {};
  const NetworkSize& network = plan.sizing->network(segment->network);
  if (segment->layer == Segment::Layer::host) {
    Steps steps = host_steps(plan, network);
    Count of_hosts = 0;
    for (const Attachment& hosts : network.attachments)
      of_hosts += count_of(hosts.ports) * plan.site.groups[hosts.group].hosts;
    if (links > of_hosts)
      steps.push_back(
          fmt::format("Other equipment on these leaves, such as storage, adds {}.", counted(links - of_hosts, "link")));
    return steps;
  }
  if (segment->layer != Segment::Layer::uplink && segment->layer != Segment::Layer::spine_uplink) return {};
  const Tier lower = segment->layer == Segment::Layer::uplink ? Tier::leaf : Tier::spine;
  Steps steps = switch_arithmetic(plan, network, lower);
  const Count switches = switches_in(network, lower);
  const Piece& piece = network.pieces.front();
  const Count each = lower == Tier::leaf ? piece.up : piece.upper.spine_up;
  steps.push_back(switches * each == links ? fmt::format("{} x {} = {}.", switches_text(switches, lower),
                                                         counted(each, "uplink"), counted(links, "link"))
                                           : fmt::format("The {} have {} in all.", switches_text(switches, lower),
                                                         counted(links, "uplink")));
  return steps;
}

}  // namespace fabricbom::core
