#include "measures/totals.hpp"

#include <algorithm>
#include <map>
#include <set>
#include "base/components.hpp"

namespace fabricbom::core {
namespace {

NetworkTotals& totals_of(Totals& totals, NetworkKind kind) {
  return *std::ranges::find(totals.networks, kind, &NetworkTotals::kind);
}

/// The parts of the first plane, which is in every zone, that no link joins.
Count islands_of(NetworkKind kind, const Plan& plan) {
  const NetworkSpec& spec = *plan.scenario.network(kind);
  if (kind == NetworkKind::dci || plan.scenario.join(kind) != nullptr) return 1;
  if (spec.uplink_to) return islands_of(*spec.uplink_to, plan);
  if (spec.lends_leaves || spec.on_compute_leaves == true) return count_of(plan.network(kind).zones);
  const Fabric& fabric = plan.fabric;
  std::vector<Edge> edges;
  for (const DeviceId id : fabric.devices.ids()) {
    // An edge to itself makes a switch with no uplink an island.
    if (fabric.devices[id].network == kind && fabric.devices[id].plane == 1) edges.emplace_back(id.index, id.index);
  }
  for (const Route& route : plan.floor.routes) {
    const Segment& segment = fabric.segments[route.segment];
    if (segment.network != kind || route.plane != 0 || !segment.joins_switches()) continue;
    for (const Link& link : fabric.links[route.links])
      edges.emplace_back(fabric.cages[link.a].device.index, fabric.cages[link.b].device.index);
  }
  return count_of(edge_components(fabric.devices.size(), edges));
}

/// What the hosts of each copy of a network have, over what leads out of that copy; the worst.
double join_oversubscription(NetworkKind kind, const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::map<Count, std::pair<Speed, Speed>> copies;
  for (const Link& link : fabric.links) {
    const Segment& segment = fabric.segments[link.segment];
    if (segment.network == kind && segment.layer == Segment::Layer::host)
      copies[fabric.device_of(link.b).zone].first += segment.speed;
    if (segment.network != NetworkKind::dci) continue;
    for (const CageId end : {link.a, link.b}) {
      if (const Device& device = fabric.device_of(end); device.network == kind)
        copies[device.zone].second += segment.speed;
    }
  }
  double worst = 0;
  for (const auto& [zone, copy] : copies) worst = std::max(worst, quotient(copy.first.raw, copy.second.raw));
  return worst;
}

JoinTotals count_join(const Network& network, const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  const Network& dci = plan.network(NetworkKind::dci);
  JoinTotals totals{network.kind, network.span, count_of(network.zones)};
  std::map<std::pair<Count, Count>, Speed> between;
  for (const Route& route : plan.floor.routes) {
    const Segment& segment = fabric.segments[route.segment];
    if (segment.network != NetworkKind::dci || segment.layer != Segment::Layer::peer ||
        dci.joins[route.plane].network != network.kind)
      continue;
    totals.links += route.links.size();
    totals.link_speed = segment.speed;
    for (const LinkId id : route.links) {
      totals.longest_run = std::max(totals.longest_run, run_of(id, plan.floor, plan.cabling));
      between[{fabric.device_of(fabric.links[id].a).zone, fabric.device_of(fabric.links[id].b).zone}] += segment.speed;
    }
  }
  totals.least_between = std::ranges::min_element(between, {}, [](const auto& pair) { return pair.second; })->second;
  if (has_adapters(network.kind)) totals.oversubscription = join_oversubscription(network.kind, plan);
  return totals;
}

void count_graph(const Plan& plan, const SwitchLoads& loads, Totals& totals) {
  const Fabric& fabric = plan.fabric;
  IdVector<SegmentId, Count> links(fabric.segments.size());
  for (const Route& route : plan.floor.routes) links[route.segment] += route.links.size();
  for (const SegmentId id : fabric.segments.ids()) {
    NetworkTotals& network = totals_of(totals, fabric.segments[id].network);
    (fabric.segments[id].joins_switches() ? network.switch_links : network.host_links) += links[id];
  }

  std::map<NetworkKind, double> worst_ratio;
  std::set<std::tuple<NetworkKind, Count, Count>> pods;
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    totals.hosts += device.gpus > 0 ? 1 : 0;
    if (!device.tier) continue;
    NetworkTotals& network = totals_of(totals, *device.network);
    ++totals.switches;
    if (device.pod > 0 && pods.emplace(network.kind, device.plane, device.pod).second) ++network.pods;
    totals.included_switches += device.included ? 1 : 0;
    const std::array by_tier{&network.leaves, &network.spines, &network.superspines, &network.cores};
    ++*by_tier.at(static_cast<std::size_t>(*device.tier));
    const SwitchLoad& load = loads[id];
    if (device.tier == Tier::spine && load.up.links > 0 && network.is_clos) {
      network.spine_oversubscription =
          std::max(network.spine_oversubscription.value_or(0), quotient(load.down.speed.raw, load.up.speed.raw));
    }
    if (device.tier != Tier::leaf) continue;
    network.leaf_down = std::max(network.leaf_down, load.down.links);
    network.leaf_up = std::max(network.leaf_up, load.up.links);
    if (load.up.links > 0)
      worst_ratio[network.kind] = std::max(worst_ratio[network.kind], quotient(load.down.speed.raw, load.up.speed.raw));
  }
  for (const auto& [kind, ratio] : worst_ratio) totals_of(totals, kind).oversubscription = ratio;
}

Length longest_run(const Plan& plan) {
  Count longest = 0;
  for (const LinkId id : plan.fabric.links.ids()) longest = std::max(longest, run_of(id, plan.floor, plan.cabling).raw);
  return {longest};
}

void count_bom(const Plan& plan, Totals& totals) {
  Count compute_modules = 0;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = plan.catalog->parts[line.part];
    const Count modules = part.category == Category::module ? line.tally.installed : 0;
    totals.all += line.tally;
    (part.service                        ? totals.services
     : part.category == Category::system ? totals.systems
                                         : totals.network) += line.tally;
    (line.in_switch ? totals.switch_modules : totals.host_modules) += modules;
    if (part.price_basis == PriceBasis::estimate) totals.estimated_price += line.tally.price;
    for (NetworkTotals& network : totals.networks) {
      if (line.network != name_of(network.kind)) continue;
      network.tally += line.tally;
      network.modules += modules;
      compute_modules += is_compute(network.kind) ? modules : 0;
    }
  }
  totals.compute_modules_per_gpu = quotient(compute_modules, plan.site.gpus);
  totals.modules_per_gpu = quotient(totals.modules(), plan.site.gpus);
}

ScaleUpTotals count_scale_up(const Plan& plan) {
  ScaleUpTotals totals;
  for (const SystemGroup& group : plan.site.groups) {
    const std::optional<ScaleUp>& wiring = plan.catalog->systems[group.model].scale_up;
    if (!wiring) continue;
    totals.domains += group.systems * wiring->domains;
    totals.rack_cables += group.systems * wiring->rack_cables;
    totals.switch_chips += group.systems * wiring->chips();
    totals.nvlinks += group.systems * count_of(wiring->links);
    totals.copper_pairs += group.systems * count_of(wiring->links) * wiring->pairs_per_link;
    totals.cartridges += group.systems * wiring->cartridges();
  }
  return totals;
}

}  // namespace

Totals add_up(const Plan& plan) { return add_up(plan, switch_loads(plan)); }

Totals add_up(const Plan& plan, const SwitchLoads& loads) {
  Totals totals{
      .network_racks = count_of(plan.racks) - plan.site.racks - std::ranges::count(plan.racks, true, &Rack::servers),
      .scale_up = count_scale_up(plan)};
  for (const Network& network : plan.networks) {
    totals.networks.push_back({.kind = network.kind,
                               .planes = network.planes,
                               .rails = network.rails,
                               .tiers = network.tiers,
                               .islands = islands_of(network.kind, plan),
                               .subnets = network.subnets,
                               .is_clos = network.is_clos()});
  }
  count_graph(plan, loads, totals);
  for (NetworkTotals& network : totals.networks) {
    if (network.kind == NetworkKind::dci && network.switches() == 0) network.tiers = 0;
  }
  for (const Network& network : plan.networks) {
    if (plan.scenario.join(network.kind) != nullptr) totals.joins.push_back(count_join(network, plan));
  }
  if (!totals.joins.empty())
    totals_of(totals, NetworkKind::dci).oversubscription = totals.joins.front().oversubscription.value_or(1);
  count_bom(plan, totals);
  totals.systems_at_maximum = std::ranges::any_of(plan.site.groups, [&](const SystemGroup& group) {
    const SystemModel& model = plan.catalog->systems[group.model];
    const Part& part = plan.catalog->part(group.model);
    return (!model.rack || part.maker == generic_maker) && part.power == model.max_power;
  });
  totals.longest_run = longest_run(plan);
  IdVector<PartId, Count>& links = totals.links_per_cable = IdVector<PartId, Count>(plan.catalog->parts.size());
  for (const Cable& cable : plan.cabling.cables) {
    const Speed link = cable.segment.valid() ? plan.fabric.segments[cable.segment].speed : cable.speed;
    Count& most = links[cable.part] = std::max<Count>(links[cable.part], 1);
    if (cable.speed > link * most) most = cable.speed / link;
  }
  for (const CableFamily& family : plan.catalog->cables) {
    for (const PartId part : family.stock) links[part] *= std::max<Count>(1, family.legs);
  }

  return totals;
}

}  // namespace fabricbom::core
