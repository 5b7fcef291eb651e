#include "generate/wire/management_wiring.hpp"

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
        socket_(builder.kind(management_socket(catalog))) {}

  void wire(const std::vector<PieceDevices>& switches, const std::vector<Guest>& guests) {
    std::vector<DeviceId> all_leaves;
    for (const PieceDevices& piece : switches)
      all_leaves.insert(all_leaves.end(), piece.leaves.begin(), piece.leaves.end());
    for (const DeviceId id : all_leaves) {
      const Device& device = fabric_.devices[id];
      leaves_[device.slot.rack].push_back({builder_.down_ports(id, speed_), builder_.ports_of(id, speed_).radix()});
    }
    IdVector<RackId, std::vector<Managed>> managed(sizing_.racks.size());
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      const bool is_leaf = device.network == spec_.kind && device.tier == Tier::leaf;
      if (device.management_ports > 0 && !is_leaf && device.slot.rack.valid())
        managed[device.slot.rack].push_back(in_rack(id));
    }
    for (const Guest& guest : guests) {
      const Device& device = fabric_.devices[guest.device];
      managed[guest.rack].push_back({guest.device, kind_of(device.role, guest.run), guest.cabled_ports});
    }
    for (const RackId rack : sizing_.racks.ids()) wire_rack(rack, managed[rack]);
    for (const DeviceId id : all_leaves) wire_leaf(id);
  }

 private:
  /// Devices of one role, in our racks or as far from them, and the segment of their cords once one is wired.
  using Kinds = std::map<std::pair<std::string, std::optional<Length>>, SegmentId>;

  struct Managed {
    DeviceId device;
    Kinds::iterator kind;
    Count cabled = 0;
  };

  Kinds::iterator kind_of(const std::string& role, std::optional<Length> run) {
    return kinds_.try_emplace({role, run}).first;
  }

  Managed in_rack(DeviceId id) {
    const Device& device = fabric_.devices[id];
    const std::string& role = device.tier ? switch_role_ : device.role;
    return {id, kind_of(role, std::nullopt),
            spec_.cabled_ports(device.is_endpoint() ? std::string(any_endpoint_role) : role, device.management_ports)};
  }

  SegmentId segment_for(Kinds::iterator kind) {
    const auto& [role, run] = kind->first;
    if (!kind->second.valid())
      kind->second =
          builder_.segment(spec_, role == host_role && !run ? Segment::Layer::host : Segment::Layer::endpoint, speed_,
                           role, Tier::leaf, run);
    return kind->second;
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
  void wire_device(const Managed& managed, const FindLeaf& find_leaf) {
    for (Count port = 0; port < managed.cabled; ++port) {
      Leaf* leaf = find_leaf();
      if (leaf == nullptr) break;
      const Port socket{builder_.add_cage(managed.device, socket_, port)};
      builder_.link(socket, builder_.take(leaf->ports), segment_for(managed.kind), 0);
    }
  }

  /// The rack's switches share its devices evenly, each device staying on one.
  void wire_rack(RackId rack, const std::vector<Managed>& devices) {
    Count total = 0;
    for (const Managed& managed : devices) total += managed.cabled;
    Count done = 0;
    for (const Managed& managed : devices) {
      const Count preferred = done * count_of(leaves_[rack]) / std::max<Count>(total, 1);
      wire_device(managed, [&] { return with_room(rack, preferred, managed.device); });
      done += managed.cabled;
    }
  }

  /// A switch cannot manage itself: its port goes to the nearest other one in the same room.
  void wire_leaf(DeviceId id) {
    const RackId home = fabric_.devices[id].slot.rack;
    wire_device(in_rack(id), [&]() -> Leaf* {
      for (const Count step : {0, -1, 1, -2, 2}) {
        const RackId rack = home.after(step);
        if (rack >= sizing_.racks.next_id()) continue;
        const Rack& here = sizing_.racks[home];
        const Rack& there = sizing_.racks[rack];
        if (here.hall != there.hall) continue;
        if (Leaf* leaf = with_room(rack, 0, id)) return leaf;
      }
      return nullptr;
    });
  }

  FabricBuilder& builder_;
  Fabric& fabric_;
  const NetworkSpec& spec_;
  Speed speed_;
  const Sizing& sizing_;
  IdVector<RackId, std::vector<Leaf>> leaves_;
  CageKindId socket_;
  Kinds kinds_;

  std::string switch_role_{any_switch_role};
};

}  // namespace

void wire_management_ports(FabricBuilder& builder, const NetworkSpec& spec, const std::vector<PieceDevices>& switches,
                           const std::vector<Guest>& guests, const Sizing& sizing, const Catalog& catalog) {
  ManagementWirer(builder, spec, sizing.networks.back(), sizing, catalog).wire(switches, guests);
}

}  // namespace fabricbom::core
