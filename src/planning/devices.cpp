#include "planning/devices.hpp"

#include <fmt/core.h>

#include <map>

namespace fabricbom::core {
namespace {

using IncludedSwitches = std::map<std::pair<RackId, Count>, DeviceId>;

void add_systems(Fabric& fabric, RackId id, const Rack& rack, const SystemGroup& group, const Catalog& catalog,
                 std::vector<DeviceId>& hosts, IncludedSwitches& included) {
  const SystemModel& model = catalog.systems[group.model];
  for (const BoxSet& set : model.boxes) {
    Count number = 0;
    for (Count system = 0; system < group.systems_in(rack.system_rack); ++system) {
      for (const Count unit : set.units) {
        const bool is_switch = set.switch_model.valid();
        const DeviceId device =
            fabric.devices.add({.name = fmt::format("{}-{}{:02}", rack.name, set.name, ++number),
                                .role = set.role,
                                .part = is_switch ? catalog.switches[set.switch_model].part : model.part,
                                .included = true,
                                .slot = {id, unit + system * set.height_u},
                                .height_u = set.height_u,
                                .gpus = set.gpus,
                                .management_ports = set.management_ports});
        if (set.role == host_role) hosts.push_back(device);
        if (is_switch) included[{id, unit}] = device;
      }
    }
  }
}

class PlaneNamer {
 public:
  PlaneNamer(Fabric& fabric, const NetworkSize& network, Count plane, const Catalog& catalog)
      : fabric_(fabric), network_(network), plane_(plane), catalog_(catalog) {}

  /// Pod and rail count from 1 here, and 0 does not apply.
  DeviceId add(Tier tier, Count index, SwitchId id, Slot slot, Count pod, Count rail) {
    const SwitchModel& model = catalog_.switches[id];
    const DeviceId device = fabric_.devices.add(
        {.name = fmt::format("{}-p{}-{}{:04}", name_of(network_.kind), plane_ + 1, name_of(tier), index + 1),
         .part = model.part,
         .slot = slot,
         .height_u = model.height_u,
         .management_ports = model.management_ports});
    return enlist(device, tier, pod, rail);
  }

  DeviceId enlist(DeviceId id, Tier tier, Count pod, Count rail) {
    Device& device = fabric_.devices[id];
    device.role = name_of(tier);
    device.tier = tier;
    device.network = network_.kind;
    device.plane = plane_ + 1;
    device.pod = network_.tiers() == 3 ? pod : 0;
    device.rail = rail;
    return id;
  }

 private:
  Fabric& fabric_;
  const NetworkSize& network_;
  Count plane_;
  const Catalog& catalog_;
};

PlaneDevices add_switches(PlaneNamer namer, const NetworkSpec& spec, const NetworkSize& network, const PlaneSize& plane,
                          const IncludedSwitches& included) {
  PlaneDevices devices;
  const bool has_rails = spec.kind != NetworkKind::management && spec.layout != LeafLayout::pooled;
  Count bought = 0;
  for (const LeafSize& leaf : plane.leaves) {
    const Count rail = has_rails ? leaf.side * (network.rails / plane.sides) + 1 : 0;
    devices.leaves.push_back(
        leaf.included ? namer.enlist(included.at({leaf.slot.rack, leaf.slot.u}), Tier::leaf, leaf.pod + 1, rail)
                      : namer.add(Tier::leaf, bought++, leaf.model, leaf.slot, leaf.pod + 1, rail));
  }
  const SwitchId spine = *spec.hardware(Tier::spine).model;
  for (Count index = 0; index < count_of(plane.spines); ++index) {
    devices.spines.push_back(
        namer.add(Tier::spine, index, spine, plane.spines[index], index / plane.upper.spines_per_pod + 1, 0));
  }
  const SwitchId superspine = *spec.hardware(Tier::superspine).model;
  for (Count index = 0; index < count_of(plane.superspines); ++index) {
    devices.superspines.push_back(namer.add(Tier::superspine, index, superspine, plane.superspines[index], 0, 0));
  }
  return devices;
}

}  // namespace

DeviceIndex add_devices(Fabric& fabric, const Scenario& scenario, const Site& site, const Sizing& sizing,
                        const Catalog& catalog) {
  DeviceIndex index{.hosts = std::vector<std::vector<DeviceId>>(site.groups.size())};
  IncludedSwitches included;
  for (const RackId id : sizing.racks.ids()) {
    const Rack& rack = sizing.racks[id];
    if (rack.group)
      add_systems(fabric, id, rack, site.groups[*rack.group], catalog, index.hosts[*rack.group], included);
  }
  for (const NetworkSize& network : sizing.networks) {
    std::vector<PlaneDevices>& planes = index.switches.emplace_back();
    for (Count plane = 0; plane < count_of(network.planes); ++plane) {
      planes.push_back(add_switches(PlaneNamer(fabric, network, plane, catalog), *scenario.network(network.kind),
                                    network, network.planes[plane], included));
    }
  }
  return index;
}

}  // namespace fabricbom::core
