#include "generate/size/management_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/switch_ports.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/interconnect_size.hpp"
#include "generate/size/upper_tiers.hpp"

namespace fabricbom::core {
namespace {

/// What one rack asks of the management network.
struct RackNeeds {
  Count ports = 0;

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
  const Count uplinks = network.pieces[0].up;
  if (uplinks == 0) return down->radix();
  const PortPlan up = require_ports(catalog, model, network.uplink_speed, {}, first_by_user(place, spec.uplink_speed),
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
    const NetworkSpec& own = *scenario.network(network.kind);
    for (std::size_t index = 0; index < network.servers.size(); ++index) {
      for (const Slot& slot : network.servers[index])
        ports[slot.rack] +=
            spec.cabled_ports(std::string(any_endpoint_role), own.endpoints[index].management_sockets());
    }
    if (!own.hardware(Tier::leaf).model || network.on_compute_leaves) continue;
    const auto each = [&](Tier tier) {
      return spec.cabled_ports(std::string(any_switch_role),
                               catalog.switches[*own.hardware(tier).model].management_ports);
    };
    const std::array<Count, 3> by_tier{each(Tier::leaf), each(Tier::spine), each(Tier::superspine)};
    for (const Piece& piece : network.pieces) {
      for (const LeafSize& leaf : piece.leaves) {
        if (network.kind != NetworkKind::management) ports[leaf.slot.rack] += by_tier[0] + leaf.guest_ports;
      }
      for (const Slot& slot : piece.spines) ports[slot.rack] += by_tier[1];
      for (const Slot& slot : piece.superspines) ports[slot.rack] += by_tier[2];
    }
  }
  return ports;
}

}  // namespace

NetworkSize empty_management_network(const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                                     const Catalog& catalog) {
  NetworkSize network{.kind = spec.kind,
                      .link_speed = catalog.forms[catalog.management_socket].lane,
                      .uplink_speed = spec.uplink_speed.value_or(default_management_uplink_speed),
                      .span = scenario.span_of(spec)};
  network.spine_uplink_speed = spec.spine.uplink_speed.value_or(network.uplink_speed);
  network.zones = site.zones(network.span);
  for (Count zone = 0; zone < count_of(network.zones); ++zone) {
    network.pieces.push_back(
        {.zone = zone, .up = spec.tiers == 1 ? 0 : spec.leaf.up.value_or(default_management_uplinks)});
    network.pieces.back().down = leaf_ports(*spec.hardware(Tier::leaf).model, spec, network, catalog);
  }
  set_outward(network.pieces, spec, network, scenario, catalog);
  return network;
}

std::vector<LeafSize> management_leaves(const NetworkSpec& spec, const Sizing& sizing, const Scenario& scenario,
                                        const Site& site, const Catalog& catalog) {
  const NetworkSize& network = sizing.networks.back();
  const SwitchId bought = *spec.hardware(Tier::leaf).model;
  const Count height = catalog.switches[bought].height_u;
  const Count own_ports = spec.cabled_ports(std::string(any_switch_role), catalog.switches[bought].management_ports);
  const IdVector<RackId, Count> switch_ports = ports_of_switches(spec, sizing, scenario, catalog);
  std::map<SwitchId, Count> capacity{{bought, network.pieces[0].down}};

  std::vector<LeafSize> leaves;
  leaves.reserve(2 * sizing.racks.size());
  const RackNeeds no_systems;
  std::map<std::pair<Count, Count>, RackNeeds> by_contents;  // the group, and how many systems
  const auto needs_in = [&](const Rack& rack) -> const RackNeeds& {
    if (!rack.group) return no_systems;
    const SystemGroup& group = site.groups[*rack.group];
    const auto [known, is_new] = by_contents.try_emplace({*rack.group, group.systems_in(rack.system_rack)});
    if (is_new) known->second = needs_of_systems(catalog.systems[group.model], known->first.second, spec);
    return known->second;
  };
  std::vector<Count> racks_in(site.rooms());
  for (const Rack& rack : sizing.racks) ++racks_in[rack.hall];
  for (const RackId id : sizing.racks.ids()) {
    const Rack& rack = sizing.racks[id];
    const RackNeeds& needs = needs_in(rack);
    const Count ports = needs.ports + switch_ports[id];
    // A switch's own management port goes to another switch: this rack's other one, or else a neighbor's.
    Count lacking = ports == 0 ? 0 : ports + 2 * own_ports;
    for (const auto& [model, unit] : needs.included) {
      if (!capacity.contains(model)) capacity[model] = leaf_ports(model, spec, network, catalog);
      leaves.push_back(
          {.model = model, .section = rack.hall, .near_rack = rack.system_rack, .included = true, .slot = {id, unit}});
      lacking -= capacity[model] - own_ports;
    }
    // A rack that is alone in its room has no neighbor, and gets two switches.
    if (spec.within_halls == true && rack.core && own_ports > 0 && racks_in[rack.hall] == 1)
      lacking = std::max(lacking, capacity[bought]);
    for (RackUnits units = rack.units; lacking > 0;) {
      const std::optional<Count> unit = units.take_highest(height, rack.height_u);
      if (!unit) {
        refuse(spec.place, "rack-limit",
               fmt::format("{} has {}, and no room for enough {} to take them", rack.name,
                           counted(ports, "management port"), catalog.part(bought).name),
               "put less in a rack, or cable fewer ports with networks.management.ports_per_device");
      }
      leaves.push_back({.model = bought,
                        .section = rack.hall,
                        .near_rack = rack.system_rack,
                        .in_core = rack.core,
                        .slot = {id, *unit}});
      lacking -= capacity[bought] - own_ports;
    }
  }
  return leaves;
}

void size_management_tiers(NetworkSize& network, const ManagedSwitches& planned, const NetworkSpec& spec,
                           const Site& site, const Catalog& catalog) {
  if (spec.uplink_to || spec.tiers == 1) return;
  const auto size = [&](Count tiers) {
    for (Piece& piece : network.pieces) {
      const Zone& zone = network.zones[piece.zone];
      // A zone may have no management port at all, but then the others' tiers need a leaf to be sized for.
      const Count leaves = std::max<Count>(1, managed_in(planned, zone));
      LeafTier tier{leaves, 1, piece.down, piece.up, leaves * piece.down, {}, piece.outward};
      if (network.within_halls) {
        for (const ManagedZone& own : planned) {
          if (zone.holds(own.racks.first_rack) && (own.switches > 0 || !own.core_room))
            tier.by_section.push_back(std::max<Count>(1, own.switches));
        }
      } else {
        for (const Zone& part : site.parts_of(zone, Span::building))
          tier.by_section.push_back(std::max<Count>(1, managed_in(planned, part)));
      }
      tier.in_several_halls = tier.by_section.size() > 1;
      const bool alone = tiers == automatic && leaves == 1 && !spec.spine.per_plane && piece.outward.links() == 0;
      piece.upper = alone ? UpperTiers{} : UpperTierRules(spec, network, catalog).size(tier, tiers);
    }
    return Warnings{};
  };
  Warnings none;
  network.within_halls = spec.within_halls == true;
  if (network.within_halls && attempt([&] { with_equal_tiers(network, spec, size, none); })) return;
  network.within_halls = false;
  with_equal_tiers(network, spec, size, none);
}

void set_management_leaves(NetworkSize& network, const std::vector<LeafSize>& leaves, const NetworkSpec& spec,
                           const Site& site, const Catalog& catalog) {
  for (Piece& piece : network.pieces) {
    const Zone& zone = network.zones[piece.zone];
    piece.leaves.assign(std::ranges::lower_bound(leaves, zone.first_rack, {}, &LeafSize::near_rack),
                        std::ranges::lower_bound(leaves, zone.end_rack, {}, &LeafSize::near_rack));
    for (LeafSize& leaf : piece.leaves) {
      if (!network.within_halls) leaf.section = site.building_of(leaf.near_rack);
    }
    UpperTierRules(spec, network, catalog).assign_pods(piece);
  }
}

}  // namespace fabricbom::core
