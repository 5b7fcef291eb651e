#include "generate/size/size.hpp"

#include <algorithm>
#include "generate/size/clos.hpp"
#include "generate/size/interconnect_size.hpp"
#include "generate/size/management_size.hpp"
#include "generate/size/network_racks.hpp"
#include "generate/size/shared_pair.hpp"

namespace fabricbom::core {
namespace {

/// The management switches to start from, in the smallest zones that any network has.
ManagedSwitches first_managed(const Scenario& scenario, const Site& site, Share per_rack) {
  const bool by_hall = std::ranges::any_of(scenario.networks, [&](const NetworkSpec& spec) {
    return scenario.span_of(spec) == Span::hall || spec.within_halls == true;
  });
  ManagedSwitches managed;
  for (const Zone& building : site.buildings) {
    if (building.racks() == 0) continue;
    for (const Zone& zone : site.parts_of(building, by_hall ? Span::hall : Span::building))
      managed.push_back({zone, std::nullopt, share_of(zone.racks(), per_rack)});
    for (Count room = count_of(site.halls); room < site.rooms(); ++room) {
      if (site.room(room).first_rack == building.first_rack)
        managed.push_back({{building.name, building.end_rack - 1, building.end_rack}, room});
    }
  }
  return managed;
}

/// Returns whether any zone has more leaves than were planned. `leaves` are in the order of the zones.
bool grow(ManagedSwitches& planned, std::span<const LeafSize> leaves) {
  bool grew = false;
  for (ManagedZone& zone : planned) {
    const auto is_inside = [&zone](const LeafSize& leaf) {
      return zone.core_room ? leaf.section == *zone.core_room : !leaf.in_core && zone.racks.holds(leaf.near_rack);
    };
    const Count needed = std::ranges::find_if_not(leaves, is_inside) - leaves.begin();
    leaves = leaves.subspan(needed);
    grew = grew || needed > zone.switches;
    zone.switches = std::max(zone.switches, needed);
  }
  return grew;
}

}  // namespace

// Management is a cycle: its own spines need racks, whose management switches may need more spines. So the networks
// are sized for a number of management switches that only grows, until the racks need no more than that.
Sizing size_networks(const Scenario& scenario, const Site& site, const Catalog& catalog, Share least_managed) {
  const NetworkSpec* management = scenario.network(NetworkKind::management);
  const NetworkSpec* dci = scenario.network(NetworkKind::dci);
  Sizing sizing;
  ManagedSwitches planned = first_managed(scenario, site, least_managed);
  std::vector<LeafSize> managed;
  do {
    if (managed.empty() || management->uplink_to) {
      sizing = {};
      for (const NetworkSpec& spec : scenario.networks) {
        if (!has_adapters(spec.kind)) continue;
        NetworkSize& network =
            sizing.networks.emplace_back(size_host_network(spec, scenario, site, catalog, planned, sizing.warnings));
        if (network.on_compute_leaves) hand_over_guests(network, sizing.networks.front());
      }
      if (management != nullptr)
        sizing.networks.push_back(empty_management_network(*management, scenario, site, catalog));
      if (dci != nullptr) {
        NetworkSize joining = size_interconnect(*dci, sizing.networks, scenario, catalog);
        sizing.networks.insert(sizing.networks.end() - (management != nullptr ? 1 : 0), std::move(joining));
      }
    }
    if (management != nullptr) {
      size_management_tiers(sizing.networks.back(), planned, *management, site, catalog);
      set_management_leaves(sizing.networks.back(), managed, *management, site, catalog);
    }
    sizing.racks = arrange_racks(sizing.networks, scenario, site, catalog);
    if (management == nullptr) return sizing;
    managed = management_leaves(*management, sizing, scenario, site, catalog);
  } while (grow(planned, managed));
  set_management_leaves(sizing.networks.back(), managed, *management, site, catalog);
  return sizing;
}

}  // namespace fabricbom::core
