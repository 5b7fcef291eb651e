#include "planning/management_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "planning/demands.hpp"
#include "planning/switch_ports.hpp"
#include "planning/upper_tiers.hpp"

namespace fabricbom::core {
namespace {

/// What one rack asks of the management network.
struct RackNeeds {
  Count ports = 0;
  Count highest_unit = 0;
  std::vector<std::pair<SwitchId, Count>> included;  ///< model and unit
};

/// The 1G ports of a management switch, after making sure that its uplinks fit beside them.
Count leaf_ports(SwitchId model, const NetworkSpec& spec, const NetworkSize& network, const Catalog& catalog) {
  const Place place = first_by_user(spec.place, spec.hardware(Tier::leaf).model);
  const std::optional<PortPlan> down = find_ports(catalog.switches[model], network.link_speed);
  if (!down || down->form != catalog.management_socket) {
    refuse(place, "port-speed",
           fmt::format("{} has no {} sockets for management ports", catalog.part(model).name,
                       catalog.forms[catalog.management_socket].description),
           "use a management switch here; the tiers above take `spine: {switch: ...}`");
  }
  const Count uplinks = network.planes[0].up;
  if (uplinks == 0) return down->radix();
  const PortPlan up = require_ports(catalog, model, network.uplink_speed, first_by_user(place, spec.uplink_speed),
                                    "management uplinks");
  if (!fit_together(*down, down->radix(), up, uplinks)) {
    refuse(first_by_user(place, spec.leaf.up), "port-budget",
           fmt::format("{} has no room for {} of {} beside its {} management ports", catalog.part(model).name,
                       counted(uplinks, "uplink"), to_text(network.uplink_speed), down->radix()),
           fmt::format("set leaf.up to at most {}", up.radix()));
  }
  return down->radix();
}

RackNeeds needs_of_systems(const SystemModel& model, Count systems, const NetworkSpec& spec) {
  RackNeeds needs;
  for (const BoxSet& set : model.boxes) {
    needs.highest_unit = std::max(needs.highest_unit, set.units.back() + set.height_u * systems - 1);
    if (!set.switch_model.valid()) {
      needs.ports += systems * count_of(set.units) * spec.cabled_ports(set.role, set.management_ports);
      continue;
    }
    for (const Count unit : set.units) needs.included.emplace_back(set.switch_model, unit);
  }
  return needs;
}

IdVector<RackId, Count> ports_of_switches(const NetworkSpec& spec, const Sizing& sizing, const Scenario& scenario,
                                          const Catalog& catalog) {
  IdVector<RackId, Count> ports(sizing.racks.size());
  for (const NetworkSize& network : sizing.networks) {
    const auto each = [&](Tier tier) {
      const SwitchModel& model = catalog.switches[*scenario.network(network.kind)->hardware(tier).model];
      return spec.cabled_ports(std::string(any_switch_role), model.management_ports);
    };
    const std::array<Count, 3> by_tier{each(Tier::leaf), each(Tier::spine), each(Tier::superspine)};
    for (const PlaneSize& plane : network.planes) {
      for (const LeafSize& leaf : plane.leaves) {
        if (network.kind != NetworkKind::management) ports[leaf.slot.rack] += by_tier[0];
      }
      for (const Slot& slot : plane.spines) ports[slot.rack] += by_tier[1];
      for (const Slot& slot : plane.superspines) ports[slot.rack] += by_tier[2];
    }
  }
  return ports;
}

}  // namespace

NetworkSize empty_management_network(const NetworkSpec& spec, const Catalog& catalog) {
  NetworkSize network{.kind = spec.kind,
                      .link_speed = catalog.forms[catalog.management_socket].lane,
                      .uplink_speed = spec.uplink_speed.value_or(default_management_uplink_speed),
                      .planes = std::vector<PlaneSize>(1)};
  network.spine_uplink_speed = spec.spine.uplink_speed.value_or(network.uplink_speed);
  network.planes[0].up = spec.tiers == 1 ? 0 : spec.leaf.up.value_or(default_management_uplinks);
  network.planes[0].down = leaf_ports(*spec.hardware(Tier::leaf).model, spec, network, catalog);
  return network;
}

std::vector<LeafSize> management_leaves(const NetworkSpec& spec, const Sizing& sizing, const Scenario& scenario,
                                        const Site& site, const Catalog& catalog) {
  const NetworkSize& network = sizing.networks.back();
  const SwitchId bought = *spec.hardware(Tier::leaf).model;
  const Count height = catalog.switches[bought].height_u;
  const Count own_ports = spec.cabled_ports(std::string(any_switch_role), catalog.switches[bought].management_ports);
  const IdVector<RackId, Count> switch_ports = ports_of_switches(spec, sizing, scenario, catalog);
  std::map<SwitchId, Count> capacity{{bought, network.planes[0].down}};

  std::vector<LeafSize> leaves;
  for (const RackId id : sizing.racks.ids()) {
    const Rack& rack = sizing.racks[id];
    RackNeeds needs{switch_ports[id], rack.height_u - management_units};
    if (rack.group) {
      const SystemGroup& group = site.groups[*rack.group];
      needs = needs_of_systems(catalog.systems[group.model], group.systems_in(rack.system_rack), spec);
    }
    // A switch's own management port goes to another switch: this rack's other one, or else a neighbor's.
    Count lacking = needs.ports == 0 ? 0 : needs.ports + 2 * own_ports;
    for (const auto& [model, unit] : needs.included) {
      if (!capacity.contains(model)) capacity[model] = leaf_ports(model, spec, network, catalog);
      leaves.push_back({.model = model, .near_rack = rack.system_rack, .included = true, .slot = {id, unit}});
      lacking -= capacity[model] - own_ports;
    }
    for (Count unit = rack.height_u - height + 1; lacking > 0; unit -= height) {
      if (unit <= needs.highest_unit) {
        refuse(spec.place, "rack-limit",
               fmt::format("{} has {}, and no room at its top for enough {} to take them", rack.name,
                           counted(needs.ports, "management port"), catalog.part(bought).name),
               "put less in a rack, or cable fewer ports with networks.management.ports_per_device");
      }
      leaves.push_back({.model = bought, .near_rack = rack.system_rack, .in_core = rack.core, .slot = {id, unit}});
      lacking -= capacity[bought] - own_ports;
    }
  }
  return leaves;
}

void size_management_tiers(NetworkSize& network, Count planned, const NetworkSpec& spec, const Catalog& catalog) {
  PlaneSize& plane = network.planes[0];
  const Count tiers = spec.tiers.value_or(automatic);
  const bool alone = tiers == automatic && planned == 1 && !spec.spine.per_plane;
  if (spec.uplink_to || tiers == 1 || alone || planned == 0) return;
  plane.upper =
      UpperTierRules(spec, network, catalog).size({planned, 1, plane.down, plane.up, planned * plane.down}, tiers);
  set_management_leaves(network, std::move(plane.leaves), spec, catalog);
}

void set_management_leaves(NetworkSize& network, std::vector<LeafSize> leaves, const NetworkSpec& spec,
                           const Catalog& catalog) {
  network.planes[0].leaves = std::move(leaves);
  UpperTierRules(spec, network, catalog).assign_pods(network.planes[0]);
}

}  // namespace fabricbom::core
