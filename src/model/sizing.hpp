// How many switches each network takes, who attaches to which leaf, and which rack each switch stands in.
//
// plane  an independent copy of a fabric; an adapter has links into each
// rail   the same adapter position in every host
// side   the rails that share a leaf: one rail, or several when packed
// unit   the leaves, one for each side, that serve the same hosts
// pod    leaves that share their spines
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/scenario.hpp"

namespace fabricbom::core {

using RackId = Id<struct RackTag>;

struct Slot {
  RackId rack;
  Count u = 0;
};

/// How one switch model offers ports of one speed.
struct PortPlan {
  FormFactorId form;
  Mode mode;
  Count first_cage = 0;  ///< of the cage group, from 0
  Count cages = 0;       ///< in the group
  Count max_ports = 0;   ///< of the whole switch

  [[nodiscard]] Count cages_for(Count links) const { return ceil_div(links, mode.ports) * mode.footprint; }
  [[nodiscard]] Count links_in(Count free_cages) const { return free_cages / mode.footprint * mode.ports; }
  [[nodiscard]] Count radix() const { return std::min(links_in(cages), max_ports); }
};

/// One port of a host that gets a link. Cages count from 0 through all adapters of the set.
struct HostPort {
  Count cage = 0;
  Count port = 0;
  Count plane = 0;
  Count rail = 0;
};

/// How each host of a system group attaches to one network.
struct Attachment {
  Count group = 0;
  Mode mode;
  Count planes = 1;  ///< that it joins
  Count links_per_plane = 1;
  std::vector<HostPort> ports;
  AdapterSet adapters;
};

/// Equal nodes that each need `links` ports on one leaf of every side.
struct Demand {
  enum class Kind { hosts, endpoints, management_uplinks };
  Kind kind = Kind::hosts;
  Count index = 0;  ///< into NetworkSize::attachments or NetworkSpec::endpoints
  Count nodes = 0;
  Count links = 0;
  PortPlan ports;  ///< on the leaf; the mode's footprint includes reserved cages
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
  Count first_allotment = 0;
  Count allotments = 0;
  Count near_rack = 0;    ///< the system rack at the middle of what it serves
  bool included = false;  ///< ships inside a system's rack
  bool in_core = false;   ///< a management switch of the core room
  Slot slot;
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

  [[nodiscard]] Count spines() const { return pods * spines_per_pod; }
  [[nodiscard]] Count superspines() const { return spines_per_pod * superspines_per_group; }
};

struct PlaneSize {
  Count sides = 1;
  Count down = 0;  ///< links that a leaf may take, at the network's link speed
  Count up = 0;
  Count peer_links = 0;  ///< between the two switches of a collapsed pair
  UpperTiers upper;
  std::vector<Demand> demands;
  std::vector<Allotment> allotments;
  std::vector<LeafSize> leaves;
  std::vector<Slot> spines;       ///< by pod
  std::vector<Slot> superspines;  ///< by group
};

struct NetworkSize {
  NetworkKind kind = NetworkKind::compute;
  Count rails = 1;
  Speed link_speed;  ///< of the fastest hosts
  Speed uplink_speed;
  Speed spine_uplink_speed;
  std::vector<Attachment> attachments;
  std::vector<PlaneSize> planes;  ///< the first is the largest

  [[nodiscard]] Count tiers() const { return planes.front().upper.tiers; }
};

struct Rack {
  std::string name;
  Count hall = 0;  ///< not yet known for a core rack
  Count height_u = 0;
  Length width;
  std::optional<Count> group;  ///< of the systems in it; none in a network rack
  Count system_rack = 0;       ///< its number among the system racks, or that of the one it stands before
  bool core = false;           ///< holds superspines, and stands in the core room
};

struct Sizing {
  std::vector<NetworkSize> networks;  ///< as Scenario::networks
  IdVector<RackId, Rack> racks;       ///< in the order they stand along the rows, the core room last
  Warnings warnings;
};

}  // namespace fabricbom::core
