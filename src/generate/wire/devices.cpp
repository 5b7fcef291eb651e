#include "generate/wire/devices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include "design/fabric_kinds.hpp"

namespace fabricbom::core {
namespace {

using IncludedSwitches = std::map<std::pair<RackId, Count>, DeviceId>;

void add_systems(Fabric& fabric, RackId id, const Rack& rack, const SystemGroup& group, const Catalog& catalog,
                 std::vector<DeviceId>& hosts, IncludedSwitches& included) {
  const SystemModel& model = catalog.systems[group.model];
  for (const BoxSet& set : model.boxes) {
    for (Count system = 0; system < group.systems_in(rack.system_rack); ++system) {
      for (Count box = 0; box < count_of(set.units); ++box) {
        const DeviceId device = fabric.devices.add(system_box(model, set, system, box, id, rack.name, catalog));
        if (set.role == host_role) hosts.push_back(device);
        if (set.switch_model.valid()) included[{id, set.units[box]}] = device;
      }
    }
  }
}

/// Numbers the switches and pods of a plane on from one zone to the next.
class SwitchNamer {
 public:
  SwitchNamer(Fabric& fabric, const NetworkSpec& spec, const NetworkSize& network, const IncludedSwitches& included,
              const Catalog& catalog)
      : fabric_(fabric), spec_(spec), network_(network), included_(included), catalog_(catalog) {}

  PieceDevices add(const Piece& piece) {
    if (piece_ == nullptr || piece_->plane != piece.plane) {
      numbers_ = {};
      for (const Tier tier : all_tiers)
        stems_.at(static_cast<std::size_t>(tier)) =
            fmt::format("{}-p{}-{}", spec_.name(), piece.plane + 1, name_of(tier));
      pods_before_ = 0;
    }
    piece_ = &piece;
    const UpperTiers& upper = piece.upper;
    const bool has_rails = has_adapters(spec_.kind) && spec_.layout != LeafLayout::pooled;
    const auto rail_of = [&](Count side) { return has_rails ? side * (network_.rails / piece.sides) + 1 : 0; };
    PieceDevices devices;
    for (const LeafSize& leaf : piece.leaves) {
      const DeviceId id =
          leaf.included ? included_.at({leaf.slot.rack, leaf.slot.u}) : buy(Tier::leaf, leaf.model, leaf.slot);
      devices.leaves.push_back(enlist(id, Tier::leaf, leaf.pod, rail_of(leaf.side)));
      fabric_.devices[id].subnet = leaf.subnet;
    }
    const SwitchId spine = spec_.hardware(Tier::spine).model.value_or(SwitchId{});
    for (Count index = 0; index < count_of(piece.spines); ++index) {
      const Count pod = index / upper.spines_per_pod;
      devices.spines.push_back(enlist(buy(Tier::spine, spine, piece.spines[index]), Tier::spine, pod,
                                      upper.islands > 1 ? rail_of(pod % upper.islands) : 0));
    }
    const SwitchId superspine = spec_.hardware(Tier::superspine).model.value_or(SwitchId{});
    for (Count index = 0; index < count_of(piece.superspines); ++index) {
      const Count island = index * upper.islands / upper.superspines();
      devices.superspines.push_back(enlist(buy(Tier::superspine, superspine, piece.superspines[index]),
                                           Tier::superspine, 0, upper.islands > 1 ? rail_of(island) : 0));
    }
    pods_before_ += upper.pods;
    return devices;
  }

 private:
  DeviceId buy(Tier tier, SwitchId id, Slot slot) {
    const SwitchModel& model = catalog_.switches[id];
    const auto level = static_cast<std::size_t>(tier);
    return fabric_.devices.add({.name = fmt::format("{}{:04}", stems_.at(level), ++numbers_.at(level)),
                                .shares_box = model.switches > 1 && !boxes_.emplace(slot.rack, slot.u).second,
                                .part = model.part,
                                .slot = slot,
                                .height_u = model.height_u,
                                .management_ports = model.management_ports});
  }

  DeviceId enlist(DeviceId id, Tier tier, Count pod, Count rail) {
    Device& device = fabric_.devices[id];
    device.role = name_of(tier);
    device.tier = tier;
    device.network = network_.kind;
    device.plane = piece_->plane + 1;
    device.pod = piece_->upper.tiers == 3 && tier != Tier::superspine ? pods_before_ + pod + 1 : 0;
    device.rail = rail;
    device.zone = piece_->zone;
    return id;
  }

  Fabric& fabric_;
  const NetworkSpec& spec_;
  const NetworkSize& network_;
  const IncludedSwitches& included_;
  const Catalog& catalog_;
  const Piece* piece_ = nullptr;
  std::array<Count, all_tiers.size()> numbers_{};
  std::array<std::string, all_tiers.size()> stems_;
  Count pods_before_ = 0;
  std::set<std::pair<RackId, Count>> boxes_;
};

/// Of all planes.
PieceDevices leaves_in(Count zone, const NetworkSize& network, const std::vector<PieceDevices>& switches) {
  PieceDevices all;
  for (std::size_t piece = 0; piece < switches.size(); ++piece) {
    if (network.pieces[piece].zone == zone)
      all.leaves.insert(all.leaves.end(), switches[piece].leaves.begin(), switches[piece].leaves.end());
  }
  return all;
}

/// At least as many as the plan will have, but for its fabric managers.
Count device_bound(const Site& site, const Sizing& sizing, const Catalog& catalog) {
  Count devices = 0;
  for (const SystemGroup& group : site.groups) {
    for (const BoxSet& set : catalog.systems[group.model].boxes)
      devices += group.racks * group.systems_per_rack * count_of(set.units);
  }
  for (const NetworkSize& network : sizing.networks) {
    for (const Piece& piece : network.pieces) {
      devices += count_of(piece.leaves) + count_of(piece.spines) + count_of(piece.superspines);
      for (const Demand& demand : piece.demands) devices += demand.kind == Demand::Kind::endpoints ? demand.nodes : 0;
    }
  }
  return devices;
}

}  // namespace

DeviceIndex add_devices(Fabric& fabric, const Scenario& scenario, const Site& site, const Sizing& sizing,
                        const Catalog& catalog) {
  DeviceIndex index{.hosts = std::vector<std::vector<DeviceId>>(site.groups.size())};
  fabric.devices.reserve(device_bound(site, sizing, catalog));
  IncludedSwitches included;
  DeviceId previous;
  for (const RackId id : sizing.racks.ids()) {
    const Rack& rack = sizing.racks[id];
    if (!rack.group) continue;
    const SystemGroup& group = site.groups[*rack.group];
    const DeviceId first = fabric.devices.next_id();
    add_systems(fabric, id, rack, group, catalog, index.hosts[*rack.group], included);
    const SystemModel& model = catalog.systems[group.model];
    if (group.system_start(rack.system_rack) != rack.system_rack && model.scale_up)
      tie_racks(fabric, previous, first, model);
    previous = first;
  }
  for (const NetworkSize& network : sizing.networks) {
    SwitchNamer namer(fabric, *scenario.network(network.kind), network, included, catalog);
    std::vector<PieceDevices>& pieces = index.switches.emplace_back();
    for (const Piece& piece : network.pieces)
      pieces.push_back(network.on_compute_leaves
                           ? leaves_in(piece.zone, sizing.networks.front(), index.switches.front())
                           : namer.add(piece));
  }
  return index;
}

Device system_box(const SystemModel& model, const BoxSet& set, Count system, Count box, RackId rack,
                  const std::string& rack_name, const Catalog& catalog) {
  return {.name = fmt::format("{}-{}{:02}", rack_name, set.name, system * count_of(set.units) + box + 1),
          .role = set.role,
          .included = true,
          .part = set.switch_model.valid() ? catalog.switches[set.switch_model].part : model.part,
          .slot = {rack, set.units[box] + system * set.height_u},
          .height_u = set.height_u,
          .gpus = set.gpus,
          .management_ports = set.management_ports};
}

}  // namespace fabricbom::core
