#include "explain/growth.hpp"

#include <algorithm>
#include "plan/order/count.hpp"
#include "plan/order/phasing.hpp"
#include "planner/planner.hpp"
#include "planner/revision.hpp"

namespace fabricbom::core {
namespace {

/// The least share of its hosts' bandwidth that a copy of the network has to the others.
double share_between_fabrics(const Network& network, const Phasing& phasing, const Plan& plan, Count phase) {
  if (network.zones.size() == 1 || plan.site.phases[phase].end_rack <= network.zones[0].end_rack) return 1;
  std::vector<Speed> down(network.zones.size());
  std::vector<Speed> out(down.size());
  for (const LinkId id : plan.fabric.links.ids()) {
    const Link& link = plan.fabric.links[id];
    const Segment& segment = plan.fabric.segments[link.segment];
    if (phasing.links(id) > phase) continue;
    if (segment.network == network.kind && segment.layer == Segment::Layer::host)
      down[plan.fabric.device_of(link.b).zone] += segment.speed;
    if (segment.network != NetworkKind::dci) continue;
    for (const CageId cage : {link.a, link.b}) {
      if (const Device& top = plan.fabric.device_of(cage); top.network == network.kind) out[top.zone] += segment.speed;
    }
  }
  double share = 1;
  for (std::size_t zone = 0; zone < down.size(); ++zone) {
    if (down[zone] > Speed{}) share = std::min(share, quotient(out[zone].raw, down[zone].raw));
  }
  return share;
}

std::vector<GrowthStep> steps_of(const Plan& plan, const Phasing& phasing, const Bom& bom) {
  const Network& first = plan.networks.front();
  std::vector<GrowthStep> steps(plan.site.phase_count());
  for (Count phase = 0; phase < count_of(steps); ++phase) {
    GrowthStep& step = steps[phase];
    for (const Purchase& purchase : bom.purchases) {
      const Part& part = plan.catalog->parts[purchase.part];
      if (part.category != Category::system && !part.service) step.network += purchase.by_phase[phase];
    }
    for (const DeviceId id : plan.fabric.devices.ids()) {
      const Device& device = plan.fabric.devices[id];
      step.top_switches +=
          device.network == first.kind && device.tier == all_tiers.at(first.tiers - 1) && phasing.devices(id) <= phase
              ? 1
              : 0;
    }
    if (!plan.site.phases.empty()) step.bandwidth = share_between_fabrics(first, phasing, plan, phase);
  }
  for (const CoreStep& core : phasing.steps) {
    GrowthStep& step = steps[core.phase];
    step.cables_moved += core.cables_moved;
    step.cables_short += core.cables_short;
    if (core.network == first.kind) step.bandwidth = std::min(step.bandwidth, core.bandwidth);
  }
  return steps;
}

/// The scenario on a generated floor with these buildings, which have the plan's halls, cut where they end.
Scenario in_buildings(const std::vector<Zone>& buildings, const Plan& plan) {
  Scenario scenario = plan.scenario;
  FloorSpec& floor = scenario.floor;
  floor.buildings = numbered_buildings(count_of(buildings));
  floor.each_hall = {};
  floor.slots.clear();
  floor.rack_positions.clear();
  for (std::size_t index = 0; index < scenario.phases.size(); ++index) {
    PhaseSpec& phase = scenario.phases[index];
    phase = {.name = phase.name,
             .place = phase.place,
             .racks = {plan.site.phases[index].end_rack, {}},
             .ready = phase.ready};
  }
  for (NetworkSpec& network : scenario.networks) {
    for (EndpointSpec& endpoint : network.endpoints) endpoint.hall = {};
  }
  floor.measured_lengths.clear();
  for (std::size_t index = 0; index < buildings.size(); ++index) {
    std::vector<HallSpec> halls;
    for (const Zone& hall : plan.site.halls) {
      const Count racks =
          std::min(hall.end_rack, buildings[index].end_rack) - std::max(hall.first_rack, buildings[index].first_rack);
      if (racks > 0) halls.push_back({.name = "hall" + std::to_string(halls.size() + 1), .racks = {racks, {}}});
    }
    floor.buildings[index].halls = {std::move(halls), {}};
  }
  return scenario;
}

void drop_dci(Scenario& scenario) {
  std::erase_if(scenario.networks, [](const NetworkSpec& spec) { return spec.kind == NetworkKind::dci; });
}

Scenario as_one_fabric(const Plan& plan) {
  Scenario scenario = in_buildings(plan.site.zones(Span::site), plan);
  drop_dci(scenario);
  for (NetworkSpec& spec : scenario.networks) spec.span = {};
  return scenario;
}

Scenario as_fabric_for_each_phase(const Plan& plan) {
  Scenario scenario = in_buildings(plan.site.phases, plan);
  drop_dci(scenario);
  scenario.growth.core = {};
  NetworkSpec dci;
  dci.kind = NetworkKind::dci;
  for (NetworkSpec& spec : scenario.networks) {
    spec.span = {};
    if (!has_adapters(spec.kind)) continue;
    spec.collapse = {};
    dci.joins.push_back({spec.kind, {}, {scenario.growth.dci_oversubscription, {}}});
  }
  scenario.networks.insert(std::ranges::find(scenario.networks, NetworkKind::management, &NetworkSpec::kind),
                           std::move(dci));
  return scenario;
}

Scenario first_phase_alone(const Plan& plan) {
  const Zone& first = plan.site.phases.front();
  Scenario scenario = in_buildings(plan.site.parts_of(first, Span::building), plan);
  scenario.phases.clear();
  scenario.systems.clear();
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemGroup& group = plan.site.groups[entry];
    if (group.hosts_in(first) == 0) continue;
    SystemSpec& spec = scenario.systems.emplace_back(plan.scenario.systems[entry]);
    spec.unit = SizeUnit::count;
    spec.size = {group.hosts_in(first) * group.systems / group.hosts, {}};
  }
  for (NetworkSpec& spec : scenario.networks) {
    const Network& network = plan.network(spec.kind);
    // Its hosts attach as they do in the plan, where later kinds of system may bring more planes.
    Count planes = 0;
    for (const Attachment& hosts : network.attachments)
      planes = std::max(planes, plan.site.groups[hosts.group].hosts_in(first) > 0 ? hosts.planes : 0);
    if (planes > 0)
      std::tie(spec.planes, spec.rails) = std::pair(Setting<Count>(planes, {}), Setting<Count>(network.rails, {}));
    for (EndpointSpec& endpoint : spec.endpoints) {
      if (endpoint.count) *endpoint.count = ceil_div(*endpoint.count * plan.site.gpus_in(first), plan.site.gpus);
    }
  }
  if (first.end_rack <= plan.networks.front().zones.front().end_rack) drop_dci(scenario);
  return scenario;
}

Tally order_of_networks(const Plan& plan) {
  Tally sum;
  for (const Purchase& purchase : plan.bom.purchases) {
    const Part& part = plan.catalog->parts[purchase.part];
    if (part.category != Category::system && !part.service) sum += purchase.tally;
  }
  return sum;
}

std::vector<RoomWay> compare_room(const Plan& plan) {
  Scenario plain = plan.scenario;
  plain.growth.room_for_gpus = plain.growth.room_for_racks = {};
  const Expected<Scenario> full = attempt([&] { return at_full_size(plan.scenario, *plan.catalog); });
  std::vector<RoomWay> ways;
  for (const bool has_room : {true, false}) {
    Expected<Plan> first = has_room ? Expected<Plan>{plan} : try_plan({plan.catalog, plain});
    if (!first || !full) continue;
    RoomWay& way = ways.emplace_back(RoomWay{has_room, order_of_networks(*first)});
    Scenario later = *full;
    if (has_room) later.growth = plan.scenario.growth;
    const Expected<Plan> grown =
        try_plan({.catalog = plan.catalog,
                  .scenario = std::move(later),
                  .baseline = std::make_shared<const BuiltPlan>(baseline_of(std::move(*first)))});
    if (grown)
      std::tie(way.later, way.links_moved) =
          std::pair(order_of_networks(*grown), grown->changes->links.counts()[State::moved]);
    if (!grown) way.obstacle = grown.cause().message;
  }
  return ways;
}

/// Nothing, and the reason, if it cannot be built.
std::optional<Plan> plan_or_obstacle(const Plan& plan, Scenario scenario, std::string& obstacle) {
  Expected<Plan> other = try_plan({plan.catalog, std::move(scenario)});
  if (!other) obstacle = other.cause().message;
  return other;
}

}  // namespace

Growth compare_growth(const Plan& plan) {
  Growth growth;
  if (plan.scenario.growth.room_for() && !plan.given.owned) growth.room = compare_room(plan);
  if (!plan.sizing || plan.site.phases.size() < 2 || plan.networks.empty() ||
      !has_adapters(plan.networks.front().kind) || plan.scenario.network(NetworkKind::compute2) != nullptr ||
      plan.scenario.networks.front().lends_leaves)
    return growth;
  const bool is_one_fabric = plan.networks.front().zones.size() == 1;
  std::string obstacle;
  std::optional<Plan> other =
      plan_or_obstacle(plan, is_one_fabric ? as_fabric_for_each_phase(plan) : as_one_fabric(plan), obstacle);
  const Plan* const alternative = other ? &*other : nullptr;
  const CoreGrowth chosen = plan.scenario.growth.core.value_or(CoreGrowth::whole);
  for (const std::optional<CoreGrowth> core : std::initializer_list<std::optional<CoreGrowth>>{
           CoreGrowth::whole, CoreGrowth::recabled, CoreGrowth::thin, std::nullopt}) {
    const Plan* design = core.has_value() == is_one_fabric ? &plan : alternative;
    GrowthWay& way = growth.ways.emplace_back(GrowthWay{core, design == &plan && core.value_or(chosen) == chosen});
    if (design == nullptr) {
      way.obstacle = obstacle;
    } else if (core.value_or(chosen) == chosen) {
      way.steps = steps_of(*design, design->phasing, design->bom);
    } else {
      const Phasing phasing = assign_phases(*design, *core);
      way.steps = steps_of(*design, phasing, count_parts(*design, phasing));
    }
  }
  other = plan_or_obstacle(plan, first_phase_alone(plan), obstacle);
  if (other) growth.alone = steps_of(*other, other->phasing, other->bom).front();
  return growth;
}

}  // namespace fabricbom::core
