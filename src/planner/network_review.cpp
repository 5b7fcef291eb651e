#include "planner/network_review.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "base/components.hpp"
#include "generate/size/clos.hpp"
#include "generate/size/demands.hpp"
#include "scenario/keys/scenario_keys.hpp"

namespace fabricbom::core {
namespace {

void review_shape(const NetworkSpec& spec, const NetworkSize& network, Warnings& warnings) {
  const Piece& piece = network.pieces.front();
  const auto uneven = std::ranges::find_if(
      network.pieces, [](const Piece& p) { return p.upper.tiers > 1 && p.up % p.upper.spines_per_pod != 0; });
  if (uneven != network.pieces.end()) {
    const Count spines = uneven->upper.spines_per_pod;
    warnings.push_back(
        {"uneven-uplinks", fmt::format("a {} leaf has {} links to some of its {} spines and {} to others, so traffic "
                                       "will not spread evenly; a spine count that divides {} avoids it",
                                       spec.name(), uneven->up / spines + 1, spines, uneven->up / spines, uneven->up)});
  }
  if (network.tiers() == 1 && piece.leaves.size() > 1 && piece.peer_links == 0 && !spec.uplink_to &&
      !spec.lends_leaves) {
    warnings.push_back({"islands", fmt::format("with one tier, nothing joins the {} leaves of a {} plane to each other",
                                               grouped(count_of(piece.leaves)), spec.name())});
  }
  if (spec.rail_only == true && piece.sides == 1) {
    warnings.push_back({"unused-setting", fmt::format("networks.{}.rail_only has no effect, as a leaf has all rails; "
                                                      "`rails`, `pack_rails` and `placement` set that",
                                                      spec.name())});
  }
  if (piece.upper.islands > 1) {
    warnings.push_back(
        {"islands",
         fmt::format(
             "nothing joins the {} rails of a {} plane to each other, so traffic can change rails only inside a system",
             piece.upper.islands, spec.name())});
  }
  if (spec.oversubscription && spec.oversubscription->down < spec.oversubscription->up) {
    const Ratio ratio = *spec.oversubscription;
    warnings.push_back(
        {"more-up-than-down",
         fmt::format(
             "oversubscription is down : up, so {} gives the {} leaves more bandwidth up than down; for less, write {}",
             to_text(ratio), spec.name(), to_text(Ratio{ratio.up, ratio.down}))});
  }
  if (spec.cage_reserve.by_user() && !spec.uplink_to) {
    warnings.push_back(
        {"unused-setting", fmt::format("networks.{}.cage_reserve has no effect without `uplink_to`", spec.name())});
  }
  for (const keys::GivenKey& key : keys::keys_of_upper_tiers(spec)) {
    if (key.needed <= keys::met_by(network.tiers())) continue;
    warnings.push_back(
        {"unused-setting", fmt::format("networks.{}.{} has no effect on this network of {}; `tiers` can ask for more",
                                       spec.name(), key.key, counted(network.tiers(), "tier"))});
  }
}

/// Of a recipe that keeps racks whole, or where the user asked for that.
void review_whole_racks(const NetworkSpec& spec, const NetworkSize& network, const Plan& plan, Warnings& warnings) {
  const std::vector<NetworkSpec>& presets = plan.scenario.recipe.presets;
  const auto preset = std::ranges::find(presets, spec.kind, &NetworkSpec::kind);
  if (spec.whole_racks != true &&
      (preset == presets.end() || preset->whole_racks != true || plan.scenario.recipe.published))
    return;
  std::set<Count> split;
  for (const Piece& piece : network.pieces) {
    for (const Allotment& allotment : piece.allotments) {
      const Demand& demand = piece.demands[allotment.demand];
      if (demand.kind != Demand::Kind::hosts || demand.nodes_per_rack > 0) continue;
      const SystemGroup& group = plan.site.groups[network.attachments[demand.index].group];
      if (const Count host = demand.before + allotment.first; host % group.hosts_per_rack != 0)
        split.insert(group.rack_of_host(host));
    }
  }
  if (!split.empty()) {
    warnings.push_back(
        {"split-racks", fmt::format("{} split between the leaves of a {} rail, as {}",
                                    counted(count_of(split), "rack is", "racks are"), spec.name(),
                                    spec.whole_racks == true ? "whole racks cannot reach this size on these switches"
                                    : spec.whole_racks       ? "`whole_racks` is false"
                                                             : "`leaf.down` says")});
  }
  if (!is_compute(spec.kind) || !network.whole_racks || network.tiers() < 3 || spec.tiers == 3) return;
  if (const Expected<NetworkSize> tight =
          try_sizing(spec, plan.scenario, plan.site, *plan.catalog, SizeDetail::outline);
      tight && tight->tiers() < 3) {
    warnings.push_back({"extra-tier", fmt::format("whole racks take a third {0} tier at this size; networks.{0}.tiers: "
                                                  "2 would do without it, and split racks between leaves",
                                                  spec.name())});
  }
}

/// Ports are not bandwidth: most of an endpoint's traffic must cross the uplinks, on its way to other leaves.
void review_endpoints(const NetworkSpec& spec, const NetworkSize& network, Warnings& warnings) {
  Speed ports;
  Speed uplinks;
  for (const Piece& piece : network.pieces) {
    // Top-of-rack leaves take no endpoints.
    uplinks += network.uplink_speed * (piece.up * std::ranges::count(piece.leaves, false, &LeafSize::top_of_rack));
    for (const Demand& demand : piece.demands) {
      if (demand.kind == Demand::Kind::endpoints)
        ports += demand.ports.mode.speed * (demand.nodes * demand.links * piece.sides);
    }
  }
  if (network.tiers() == 1 || ports <= uplinks) return;
  warnings.push_back({"endpoint-bandwidth",
                      fmt::format("the {} network's endpoints have {} of ports, but their leaves have only {} of "
                                  "uplinks; lower its `oversubscription` if hosts must get all of it",
                                  spec.name(), to_text(ports), to_text(uplinks))});
}

void review_endpoint_shares(const NetworkSpec& spec, const NetworkSize& network, Warnings& warnings) {
  for (Count index = 0; index < count_of(spec.endpoints); ++index) {
    std::vector<std::string> without;
    for (const Piece& piece : network.pieces) {
      const bool has_one = std::ranges::any_of(piece.demands, [&](const Demand& demand) {
        return demand.kind == Demand::Kind::endpoints && demand.index == index;
      });
      if (!has_one && piece.plane == 0 && spec.endpoints[index].count != 0)
        without.push_back(network.zones[piece.zone].name);
    }
    if (!without.empty())
      warnings.push_back(
          {"endpoints-missing", fmt::format("the {} network has too few {} endpoints to give one to {}", spec.name(),
                                            spec.endpoints[index].role, listed(without, "or"))});
  }
}

void review_media_keys(const NetworkSpec& spec, const Plan& plan, Warnings& warnings) {
  const auto unused = [&](const std::string& message) {
    warnings.push_back({"unused-setting", fmt::format("the {} network {}", spec.name(), message)});
  };
  const auto any_tier = [&](const auto& test) {
    return std::ranges::any_of(all_tiers, [&](Tier tier) { return test(spec.hardware(tier)); });
  };
  const bool uses_linear = std::ranges::any_of(plan.bom.lines, [&](const BomLine& line) {
    const ModuleModel* module = plan.catalog->module_of(line.part);
    return line.network == spec.name() && module != nullptr && module->retiming != Retiming::both;
  });
  if (!uses_linear && any_tier([](const HardwareSpec& tier) { return tier.linear_optics == true; }))
    unused(
        "allows linear optics, but uses none; both cages of a link must be qualified in the catalog, and the "
        "transceivers' "
        "maker be the hosts' or in `prefer_makers`");
  const bool uses_pin = std::ranges::any_of(plan.fabric.segments, [&](const Segment& segment) {
    return segment.network == spec.kind && segment.rule.has_pin();
  });
  if (!uses_pin && any_tier([](const HardwareSpec& tier) { return tier.pin.has_value(); }))
    unused("has no links that its `pin` is for");
}

void review_subnet_manager(const NetworkSpec& spec, const Plan& plan, Warnings& warnings) {
  if (!lacks_subnet_manager(spec, plan)) return;
  warnings.push_back(
      {"no-fabric-managers",
       fmt::format("{} is unmanaged, so the {} network needs a subnet manager on a host, or `fabric_managers`",
                   plan.catalog->part(*spec.hardware(Tier::leaf).model).name, spec.name())});
}

void review_makers(const NetworkSpec& spec, const Plan& plan, Warnings& warnings) {
  const std::vector<NetworkSpec>& presets = plan.scenario.recipe.presets;
  const auto preset = std::ranges::find(presets, spec.kind, &NetworkSpec::kind);
  for (const Tier tier : all_tiers) {
    const auto makers_of = [tier](const NetworkSpec& own) {
      return own.hardware(tier).prefer_makers.value_or(std::vector<std::string>{});
    };
    // Our own recipe's preference is not the user's setting.
    if (!plan.scenario.recipe.published && preset != presets.end() && makers_of(*preset) == makers_of(spec)) continue;
    for (const std::string& maker : makers_of(spec)) {
      const bool used = std::ranges::any_of(plan.bom.lines, [&](const BomLine& line) {
        const Part& part = plan.catalog->parts[line.part];
        return line.network == spec.name() && part.maker == maker &&
               (part.category == Category::module || is_cable(part.category));
      });
      if (used) continue;
      warnings.push_back(
          {"unused-setting", fmt::format("the {} network prefers {}, but uses nothing of theirs; a "
                                         "transceiver must fit the cages, and list their maker under `hosts`",
                                         spec.name(), maker)});
    }
  }
}

/// Links that are missing from a list may leave a plane of a compute network in several parts.
void review_parts_of_planes(const Network& network, const Plan& plan, Warnings& warnings) {
  const NetworkSpec& spec = *plan.scenario.network(network.kind);
  if (!is_compute(network.kind) || spec.rail_only == true || spec.lends_leaves) return;
  const Fabric& fabric = plan.fabric;
  std::vector<Edge> edges;
  for (const Link& link : fabric.links) {
    const Segment& segment = fabric.segments[link.segment];
    // A host joins no two leaves, so its link is a loop on its leaf.
    if (segment.network == network.kind)
      edges.emplace_back(fabric.cages[segment.joins_switches() ? link.a : link.b].device.index,
                         fabric.cages[link.b].device.index);
  }
  const Buckets<std::uint32_t> parts = edge_components(fabric.devices.size(), edges);
  std::map<std::pair<Count, Count>, const Device*> firsts;  // by plane and zone
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const Device& own = fabric.devices[DeviceId{edges[parts[part][0]].first}];
    const auto [first, is_new] = firsts.try_emplace({own.plane, own.zone}, &own);
    if (is_new) continue;
    warnings.push_back(
        {"islands",
         fmt::format(
             "no path joins {} and {} in plane {} of the {} network, so their hosts cannot reach each other there",
             first->second->name, own.name, own.plane, spec.name())});
    return;
  }
}

/// What the sizer would not have made, in a design that was read.
void review_given_shape(const Network& network, const Plan& plan, Warnings& warnings) {
  if (!network.is_clos())
    warnings.push_back(make_note(
        "no-clos",
        fmt::format("the {} network is no Clos of up to three tiers: {}. Its oversubscription, bisection, "
                    "bandwidth kept and latency are left out, and a GPU counts as cut off when no path at all "
                    "joins it to the largest part that is left",
                    name_of(network.kind), network.unlike_clos)));
  const Fabric& fabric = plan.fabric;
  std::map<std::pair<DeviceId, DeviceId>, Count> uplinks;
  for (const Link& link : fabric.links) {
    const Segment& segment = fabric.segments[link.segment];
    if (segment.network == network.kind && is_compute(network.kind) && segment.joins_switches() &&
        segment.layer != Segment::Layer::peer)
      ++uplinks[{fabric.cages[link.a].device, fabric.cages[link.b].device}];
  }
  review_parts_of_planes(network, plan, warnings);
  const auto uneven = std::ranges::adjacent_find(
      uplinks, [](const auto& a, const auto& b) { return a.first.first == b.first.first && a.second != b.second; });
  if (uneven == uplinks.end()) return;
  const auto next = std::next(uneven);
  warnings.push_back(
      {"uneven-uplinks",
       fmt::format("the {} network's uplinks are uneven: {} has {} to {}, and {} to {}", name_of(network.kind),
                   fabric.devices[uneven->first.first].name, uneven->second, fabric.devices[uneven->first.second].name,
                   next->second, fabric.devices[next->first.second].name)});
}

/// A second compute fabric may be in only some of the zones.
Count copies_of(const Network& network, const Site& site) {
  return std::ranges::count_if(network.zones, [&](const Zone& zone) {
    return std::ranges::any_of(
        site.groups, [&](const SystemGroup& group) { return group.is_on(network.kind) && group.hosts_in(zone) > 0; });
  });
}

/// Copies that nothing joins, and what a join cannot promise.
void review_zones(const Plan& plan, Warnings& warnings) {
  std::map<Span, std::vector<std::string>> apart;
  for (const Network& network : plan.networks) {
    const NetworkSpec& spec = *plan.scenario.network(network.kind);
    if (network.kind == NetworkKind::dci || spec.uplink_to || copies_of(network, plan.site) == 1) continue;
    if (plan.scenario.join(network.kind) == nullptr) {
      apart[network.span].emplace_back(spec.name());
    } else if (plan.catalog->switches[*spec.hardware(Tier::leaf).model].protocol == Protocol::infiniband) {
      warnings.push_back({"long-infiniband", fmt::format("`dci` carries the {} network's InfiniBand, whose flow "
                                                         "control slows a link that is longer than its buffers allow; "
                                                         "ask the maker what these switches keep at these lengths",
                                                         spec.name())});
    }
  }
  for (const auto& [span, names] : apart) {
    warnings.push_back({"islands", fmt::format("each {} has its own {} network, and nothing joins it to the others'; "
                                               "networks.dci can, and `span: site` makes one for all",
                                               name_of(span), listed(names, "and"))});
  }
}

}  // namespace

bool lacks_subnet_manager(const NetworkSpec& spec, const Plan& plan) {
  const SwitchModel& leaf = plan.catalog->switches[*spec.hardware(Tier::leaf).model];
  return leaf.protocol == Protocol::infiniband && leaf.management_ports == 0 &&
         std::ranges::none_of(plan.fabric.segments, [&](const Segment& segment) {
           return segment.network == spec.kind && segment.a_place == fabric_manager_role;
         });
}

void review_networks(const Plan& plan, Warnings& warnings) {
  for (const Network& network : plan.networks) {
    const NetworkSpec& spec = *plan.scenario.network(network.kind);
    review_makers(spec, plan, warnings);
    review_media_keys(spec, plan, warnings);
    if (network.kind == NetworkKind::dci) continue;
    if (plan.sizing) {
      const NetworkSize& size = plan.sizing->network(network.kind);
      review_shape(spec, size, warnings);
      review_whole_racks(spec, size, plan, warnings);
      review_endpoints(spec, size, warnings);
      review_endpoint_shares(spec, size, warnings);
    } else {
      review_given_shape(network, plan, warnings);
    }
    review_subnet_manager(spec, plan, warnings);
  }
  review_zones(plan, warnings);
}

}  // namespace fabricbom::core
