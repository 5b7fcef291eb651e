#include "planning/management_wiring.hpp"

#include <fmt/core.h>

#include <map>

namespace fabricbom::core {
namespace {

struct Leaf {
  PortRun ports;
  Count capacity = 0;
};

class ManagementWirer {
 public:
  ManagementWirer(FabricBuilder& builder, const NetworkSpec& spec, const NetworkSize& network, const Sizing& sizing,
                  const Catalog& catalog)
      : builder_(builder),
        fabric_(builder.fabric()),
        spec_(spec),
        speed_(network.link_speed),
        sizing_(sizing),
        leaves_(sizing.racks.size()),
        socket_(builder.kind(
            {.form = catalog.management_socket, .mode = {.speed = speed_, .lane = speed_}, .prefix = "mgmt"})) {}

  void wire(const std::vector<PieceDevices>& switches, const std::vector<Guest>& guests) {
    std::vector<DeviceId> all_leaves;
    for (const PieceDevices& piece : switches)
      all_leaves.insert(all_leaves.end(), piece.leaves.begin(), piece.leaves.end());
    for (const DeviceId id : all_leaves) {
      const Device& device = fabric_.devices[id];
      leaves_[device.slot.rack].push_back({builder_.down_ports(id, speed_), builder_.ports_of(id, speed_).radix()});
    }
    IdVector<RackId, std::vector<DeviceId>> managed(sizing_.racks.size());
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      const bool is_leaf = device.network == spec_.kind && device.tier == Tier::leaf;
      if (device.management_ports > 0 && !is_leaf && device.slot.rack.valid()) managed[device.slot.rack].push_back(id);
    }
    for (const Guest& guest : guests) {
      managed[guest.rack].push_back(guest.device);
      guests_[guest.device] = &guest;
    }
    for (const RackId rack : sizing_.racks.ids()) wire_rack(rack, managed[rack]);
    for (const DeviceId id : all_leaves) wire_leaf(id);
    warn_of_uncabled_ports();
  }

 private:
  [[nodiscard]] const std::string& role_of(const Device& device) const {
    return device.tier ? switch_role_ : device.role;
  }

  [[nodiscard]] Count cabled(DeviceId id) const {
    const Device& device = fabric_.devices[id];
    return device.slot.rack.valid() ? spec_.cabled_ports(role_of(device), device.management_ports)
                                    : guests_.at(id)->cabled_ports;
  }

  SegmentId segment_for(DeviceId id) {
    const Device& device = fabric_.devices[id];
    const std::string& role = role_of(device);
    const std::optional<Length> run = device.slot.rack.valid() ? std::nullopt : std::optional(guests_.at(id)->run);
    if (!last_segment_.valid() || fabric_.segments[last_segment_].a_place != role ||
        fabric_.segments[last_segment_].stated_run != run) {
      SegmentId& segment = segments_[{role, run}];
      if (!segment.valid()) {
        segment = builder_.segment(spec_, role == host_role && !run ? Segment::Layer::host : Segment::Layer::endpoint,
                                   speed_, role, Tier::leaf, run);
      }
      last_segment_ = segment;
    }
    return last_segment_;
  }

  /// The first switch of the rack, from `preferred` on, that has a free port and is not the device itself.
  Leaf* with_room(RackId rack, Count preferred, DeviceId device) {
    std::vector<Leaf>& leaves = leaves_[rack];
    for (Count step = 0; step < count_of(leaves); ++step) {
      Leaf& leaf = leaves[preferred + step - (preferred + step < count_of(leaves) ? 0 : count_of(leaves))];
      if (leaf.ports.taken < leaf.capacity && leaf.ports.device != device) return &leaf;
    }
    return nullptr;
  }

  template <class FindLeaf>
  void wire_device(DeviceId id, Count wanted, const FindLeaf& find_leaf) {
    SegmentId segment;
    Count port = 0;
    for (; port < wanted; ++port) {
      Leaf* leaf = find_leaf();
      if (leaf == nullptr) break;
      if (port == 0) segment = segment_for(id);
      const Port socket{builder_.add_cage(id, socket_, port)};
      builder_.link(socket, builder_.take(leaf->ports), segment, 0);
    }
    const Device& device = fabric_.devices[id];
    if (port < device.management_ports) uncabled_[role_of(device)] += device.management_ports - port;
  }

  /// The rack's switches share its devices evenly, each device staying on one.
  void wire_rack(RackId rack, const std::vector<DeviceId>& devices) {
    Count total = 0;
    for (const DeviceId id : devices) total += cabled(id);
    Count done = 0;
    Count preferred = 0;
    for (const DeviceId id : devices) {
      while (done < total && (preferred + 1) * total <= done * count_of(leaves_[rack])) ++preferred;
      const Count wanted = cabled(id);
      wire_device(id, wanted, [&] { return with_room(rack, preferred, id); });
      done += wanted;
    }
  }

  /// A switch cannot manage itself: its port goes to the nearest other one in the same room.
  void wire_leaf(DeviceId id) {
    const RackId home = fabric_.devices[id].slot.rack;
    wire_device(id, cabled(id), [&]() -> Leaf* {
      for (const Count step : {0, -1, 1, -2, 2}) {
        const RackId rack = home.after(step);
        if (rack >= sizing_.racks.next_id()) continue;
        const Rack& here = sizing_.racks[home];
        const Rack& there = sizing_.racks[rack];
        if (here.hall != there.hall || here.core != there.core) continue;
        if (Leaf* leaf = with_room(rack, 0, id)) return leaf;
      }
      return nullptr;
    });
  }

  void warn_of_uncabled_ports() {
    std::vector<std::string> kinds;
    for (const auto& [role, ports] : uncabled_) kinds.push_back(fmt::format("{} {}", grouped(ports), role));
    if (kinds.empty()) return;
    fabric_.warnings.push_back(
        {"management-ports-left-out",
         fmt::format("{} management ports have no cable; {}", listed(kinds, "and"),
                     spec_.ports_per_device.empty() ? "no other management switch stands within a cord's reach"
                                                    : "networks.management.ports_per_device leaves them out")});
  }

  FabricBuilder& builder_;
  Fabric& fabric_;
  const NetworkSpec& spec_;
  Speed speed_;
  const Sizing& sizing_;
  IdVector<RackId, std::vector<Leaf>> leaves_;
  CageKindId socket_;
  std::map<DeviceId, const Guest*> guests_;
  std::map<std::pair<std::string, std::optional<Length>>, SegmentId> segments_;
  SegmentId last_segment_;
  std::map<std::string, Count> uncabled_;
  std::string switch_role_{any_switch_role};
};

}  // namespace

void wire_management_ports(FabricBuilder& builder, const NetworkSpec& spec, const std::vector<PieceDevices>& switches,
                           const std::vector<Guest>& guests, const Sizing& sizing, const Catalog& catalog) {
  ManagementWirer(builder, spec, sizing.networks.back(), sizing, catalog).wire(switches, guests);
}

}  // namespace fabricbom::core
