// The generator's arithmetic: how many switches each network takes, who attaches to which leaf, and which rack each
// switch stands in. The wirer turns it into a Design; after that only `explain` and the searches read it.
//
// plane  an independent copy of a fabric; an adapter has links into each
// rail   the same adapter position in every host
// side   the rails that share a leaf: one rail, or several when packed
// unit   the leaves, one for each side, that serve the same hosts
// pod    leaves that share their spines
// piece  one plane in one zone: all of it, unless the network is repeated in each building or hall
// sector the racks of a piece that share an InfiniBand subnet: all of them, unless they need too many addresses
// section the racks of a sector in one building, or in one hall; no leaf or pod serves two sections
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <algorithm>

#include <span>
#include "base/limits.hpp"
#include "design/design.hpp"
#include "design/switch_ports.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

/// Equal nodes that each need `links` ports on one leaf of every side.
struct Demand {
  enum class Kind { hosts, endpoints, management_uplinks };
  Kind kind = Kind::hosts;
  Count index = 0;  ///< into NetworkSize::attachments or NetworkSpec::endpoints
  Count nodes = 0;
  Count links = 0;
  PortPlan ports;                   ///< on the leaf; the mode's footprint includes reserved cages
  Zone where;                       ///< its section
  Count before = 0;                 ///< nodes of this kind in earlier racks of the site
  Count nodes_per_rack = 0;         ///< where each rack has leaves of its own; else 0
  Count together = 1;               ///< neighbors that stay on one leaf: the hosts of a whole rack or system
  std::optional<Ratio> own_leaves;  ///< at this ratio of the network, it takes only as much of a leaf as can go up
};

/// A run of a demand's nodes on one leaf. It starts in a cage of its own.
struct Allotment {
  Count demand = 0;
  Count side = 0;
  Count first = 0;
  Count nodes = 0;
};

struct LeafSize {
  /// The side of a pooled leaf on which one side's hosts end and the next one's begin.
  static constexpr Count several_sides = -1;

  SwitchId model;
  Count side = 0;
  Count pod = 0;
  Count section = 0;  ///< the same for the leaves of one section; of a management switch, its room
  Count first_allotment = 0;
  Count allotments = 0;
  Count near_rack = 0;    ///< the system rack at the middle of what it serves
  bool included = false;  ///< ships inside a system's rack
  bool in_core = false;   ///< it stands in a core room
  Slot slot;
  bool top_of_rack = false;  ///< it stands in `near_rack`
  Count guest_ports = 0;     ///< management ports of endpoints, which its rack's management switches take
  Count subnet = 0;          ///< in its InfiniBand plane, from 1; 0 on Ethernet
};

/// What stands above the leaves of a plane. With two tiers the plane is one pod.
struct UpperTiers {
  Count tiers = 1;
  Count pods = 1;
  Count leaves_per_pod = 0;
  Count spines_per_pod = 0;
  Count spine_ports = 0;  ///< that it can turn to the leaves
  Count superspine_ports = 0;
  Count spine_up = 0;
  Count superspines_per_group = 0;  ///< spine j of every pod connects to group j
  Count islands = 1;                ///< rail-only: the sides, of which pod p is on number p % islands
  Count top_reserved = 0;           ///< ports of each top switch that are kept for `dci`

  [[nodiscard]] Count spines() const { return pods * spines_per_pod; }
  [[nodiscard]] Count superspines() const { return islands * spines_per_pod * superspines_per_group; }
  [[nodiscard]] Count top_switches() const { return tiers == 3 ? superspines() : spines(); }
};

/// The links that `dci` gives one plane.
struct Outward {
  Speed speed;
  Count per_cage = 1;  ///< whole cages at both ends
  Count per_pair = 0;  ///< between every two of the plane's pieces
  Count others = 0;    ///< pieces that each is joined to

  [[nodiscard]] Count links() const { return per_pair * others; }
};

struct Piece {
  Count plane = 0;
  Count zone = 0;  ///< into NetworkSize::zones
  Count sides = 1;
  Count down = 0;  ///< links that a leaf may take, at the network's link speed
  Count up = 0;
  Count peer_links = 0;   ///< between the two switches of a collapsed pair
  Count cages_taken = 0;  ///< by the compute network, where the pair is its leaves
  UpperTiers upper;
  Outward outward;
  std::vector<Demand> demands;
  std::vector<Allotment> allotments;
  std::vector<LeafSize> leaves;
  std::vector<Slot> spines;          ///< by pod
  std::vector<Slot> superspines;     ///< by island, then group
  std::vector<Count> sector_starts;  ///< the first system rack of each sector but the first

  [[nodiscard]] std::span<const Allotment> allotments_of(const LeafSize& leaf) const {
    return std::span(allotments).subspan(leaf.first_allotment, leaf.allotments);
  }
};

/// An InfiniBand subnet, and what takes its addresses.
struct Subnet {
  Count plane = 0;
  Zone racks;  ///< of the systems on it
  Count pods = 0;
  Count leaves = 0;
  Count managers = 0;
  Count port_lids = 0;      ///< of hosts, endpoints and fabric managers
  Count switch_lids = 0;    ///< without the routers
  Count routers = 0;        ///< that join it to other subnets
  Count router_lids = 0;    ///< that those take
  Count floating_lids = 0;  ///< for adaptive routing to the leaves behind the routers
  Count max_lids = 0;

  [[nodiscard]] Count lids() const { return port_lids + switch_lids + router_lids + floating_lids; }
};

struct NetworkSize {
  NetworkKind kind = NetworkKind::compute;
  Count planes = 1;
  Count rails = 1;
  Speed link_speed;  ///< of the fastest hosts
  Speed uplink_speed;
  Speed spine_uplink_speed;
  /// A switch that has a port speed on two lane rates takes the hosts'; toward other switches, only if modules exist.
  Speed lane;
  Speed uplink_lane;
  std::vector<Attachment> attachments;
  Span span = Span::site;
  std::vector<Zone> zones;    ///< of `dci`: those of each network that it joins, one after the other
  std::vector<Piece> pieces;  ///< by plane, then zone; none where no host is in the plane. All have equally many tiers.
  std::vector<Join> joins;    ///< by plane
  std::vector<Subnet> subnets;             ///< by plane; none on Ethernet
  std::vector<std::vector<Slot>> servers;  ///< by NetworkSpec::endpoints; none for those outside our racks
  bool on_compute_leaves = false;          ///< so its own leaves are neither racked nor bought
  // As the scenario's keys, unless the network cannot reach its size that way.
  bool whole_racks = false;
  bool within_halls = false;

  /// Whether every host is in several planes.
  [[nodiscard]] bool has_second_plane() const {
    return !attachments.empty() &&
           std::ranges::none_of(attachments, [](const Attachment& hosts) { return hosts.planes == 1; });
  }

  [[nodiscard]] Count subnets_in(Count plane) const { return std::ranges::count(subnets, plane, &Subnet::plane); }
  [[nodiscard]] Count tiers() const { return pieces.front().upper.tiers; }
  /// What the design keeps of it.
  [[nodiscard]] Network outline() const;
};

/// "plane 2", "building1" or "plane 2 of building1"; empty if it is the only one.
std::string piece_name(const Piece& piece, const NetworkSize& network);

struct Sizing {
  std::vector<NetworkSize> networks;  ///< as Scenario::networks
  IdVector<RackId, Rack> racks;  ///< in the order they stand along the rows, each building's core room after its halls
  Warnings warnings;

  /// It must be there.
  [[nodiscard]] const NetworkSize& network(NetworkKind kind) const {
    return *std::ranges::find(networks, kind, &NetworkSize::kind);
  }
};

}  // namespace fabricbom::core
