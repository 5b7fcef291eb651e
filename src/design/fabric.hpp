// The port-level graph: devices, their cages, and the links between ports. Flat tables, with nothing allocated per
// link.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/hardware.hpp"
#include "design/rack.hpp"
#include "scenario/media_spec.hpp"

namespace fabricbom::core {

using DeviceId = Id<struct DeviceTag>;
using CageId = Id<struct CageTag>;
using CageKindId = Id<struct CageKindTag>;
using LinkId = Id<struct LinkTag>;
using SegmentId = Id<struct SegmentTag>;

constexpr std::string_view fabric_manager_role = "fabric-manager";
constexpr Count links_per_fabric_manager = 2;

/// Many passes go over all devices, so the small members stand together, where they need no padding.
struct Device {
  std::string name;
  std::string role;
  std::optional<Tier> tier;            ///< of a switch in one of our networks
  std::optional<NetworkKind> network;  ///< likewise
  std::optional<NetworkKind> serves;   ///< the network of an endpoint or a fabric manager
  bool included = false;               ///< ships inside a system
  bool shares_box = false;             ///< a further switch in a box that an earlier one stands for
  PartId part;                         ///< a switch's or a server's model, or the system that a box belongs to
  Slot slot;                           ///< no rack: other people's equipment
  Count height_u = 0;
  Count gpus = 0;
  Count management_ports = 0;
  Count plane = 0;  ///< plane, pod and rail count from 1; 0 does not apply
  Count pod = 0;
  Count rail = 0;
  Count zone = 0;    ///< of a switch: into its Network::zones
  Count subnet = 0;  ///< of an InfiniBand leaf: in its plane, from 1

  [[nodiscard]] bool is_endpoint() const { return !tier && !included; }
};

/// What many cages have in common: all that decides which media fit them, and how they are named.
struct CageKind {
  FormFactorId form;
  Mode mode;
  Protocol protocol = Protocol::ethernet;
  std::string maker;            ///< whose coding a module needs
  std::string prefix;           ///< of its name; none on a switch's data cage
  Count cages_per_adapter = 0;  ///< 0 where it is on no adapter
  bool buy_module = true;
  bool outside = false;  ///< on equipment that is not in our racks
  Count nics_per_cage = 1;
  Count cages_per_card = 0;  ///< in a chassis
  PartId host;               ///< the switch or adapter; none on other people's equipment
  bool co_packaged = false;  ///< it is a fiber socket of the switch's own optics
  ModuleLimits modules;

  friend bool operator==(const CageKind&, const CageKind&) = default;
  /// "17", "nic3", "dpu1.2" or "mgmt1"; "nic3-4" where two NICs share it, and "card2.17" in a chassis.
  [[nodiscard]] std::string cage_name(Count number) const;
  /// Which of the device's adapters of this kind a port is on, from 0.
  [[nodiscard]] Count adapter_of(Count number, Count port) const {
    if (cages_per_adapter == 1 && nics_per_cage == 1) return number;  // the usual case, which needs no division
    return number / cages_per_adapter * nics_per_cage + port * nics_per_cage / mode.ports;
  }
  /// "nic3" or "dpu1"; empty where it is on no adapter.
  [[nodiscard]] std::string adapter_name(Count number, Count port) const;
};

struct Cage {
  DeviceId device;
  CageKindId kind;
  std::uint32_t number = 0;  ///< from 0, among the device's cages of this prefix
};

/// Links that play the same part in one network, such as all from hosts of one kind to leaves.
struct Segment {
  enum class Layer { host, endpoint, uplink, spine_uplink, peer };
  NetworkKind network = NetworkKind::compute;
  Layer layer = Layer::host;
  Speed speed;
  std::string name;     ///< where its cables sit: "host-leaf"
  std::string a_place;  ///< where the modules of its lower ends sit: "host"
  std::string b_place;  ///< "leaf-down"
  MediaRule rule;
  std::optional<Length> stated_run;  ///< to equipment whose place we do not know
  Place place;                       ///< for a refusal

  [[nodiscard]] bool joins_switches() const { return layer != Layer::host && layer != Layer::endpoint; }
};

/// `a` is the lower end. Ports and the plane count from 0. All links of a cage have one speed and one
/// rule for their media, and are in one segment but for a fabric manager's beside a host's.
struct Link {
  CageId a;
  CageId b;
  SegmentId segment;
  std::uint8_t a_port = 0;
  std::uint8_t b_port = 0;
  std::uint8_t plane = 0;
};

/// An NVLink cable between the switch boxes of a system's two racks. It is ordered, but is no link of a network.
struct RackTie {
  DeviceId a;
  DeviceId b;
  Count cage = 0;  ///< the same at both ends
  PartId cable;
};

struct Fabric {
  IdVector<DeviceId, Device> devices;
  IdVector<CageKindId, CageKind> cage_kinds;
  IdVector<CageId, Cage> cages;
  IdVector<SegmentId, Segment> segments;
  IdVector<LinkId, Link> links;
  std::vector<RackTie> rack_ties;
  Warnings warnings;
  /// What devices and racks would be called without the scenario's `naming`; empty if it has none.
  IdVector<DeviceId, std::string> usual_device_names;
  IdVector<RackId, std::string> usual_rack_names;

  [[nodiscard]] const Device& device_of(CageId cage) const { return devices[cages[cage].device]; }
  [[nodiscard]] const CageKind& kind_of(CageId cage) const { return cage_kinds[cages[cage].kind]; }
  /// A Device is large, so loops over all links look its rack up here.
  [[nodiscard]] IdVector<DeviceId, RackId> racks_of_devices() const;
  /// "r0001-tray01/nic1"
  [[nodiscard]] std::string full_name(CageId cage) const;
};

}  // namespace fabricbom::core
