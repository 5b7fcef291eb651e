// Gives hosts and endpoints their leaf ports: free ones first, and then those of new leaves.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grow/work_network.hpp"

namespace fabricbom::core {

/// Hosts, endpoints or management switches that go on the same leaves.
struct Newcomers {
  struct Port {
    LinkEnd end;  ///< a switch's has only its device
    Count plane = 0;
    Count rail = 0;
  };
  std::vector<Port> ports;
  PortPurpose use;  ///< of the leaves' ports
  RackId anchor;    ///< the rack that they stand in or near
  bool are_hosts = false;
  bool can_be_anywhere = false;  ///< the leaves of any hall of their copy of the network will do
  bool own_leaves = false;
};

/// A unit is the leaves that serve the same hosts, one for each side. Newcomers take the first unit that has the ports
/// and the bandwidth, counting the uplinks that it can still be given.
class LeafGrower {
 public:
  explicit LeafGrower(WorkNetwork& network);

  /// False, with nothing changed, if not even a new unit takes them all.
  bool attach(const Newcomers& newcomers);
  /// A fabric manager's links, on leaves of one subnet. False if these have no ports left.
  bool attach_to_subnet(const Newcomers& manager, Count subnet);
  /// Asks for the uplinks that the leaves' loads and the size of their pieces now need.
  void want_uplinks();

 private:
  struct Unit {
    std::vector<DeviceId> by_rail;
    std::string own_role;  ///< of the endpoints that have it to themselves
  };
  using Needs = std::map<DeviceId, Count>;  ///< ports, by leaf

  void find_units();
  void add_idle_units(WorkPiece& piece);
  [[nodiscard]] Needs needs_on(const Unit& unit, const Newcomers& newcomers, Count plane) const;
  [[nodiscard]] bool may_use(const Unit& unit, const Newcomers& newcomers) const;
  [[nodiscard]] Speed carried_by(Count uplinks, const WorkPiece& piece) const;
  [[nodiscard]] bool takes(const FreePorts& ports, Speed load, Count has, const WorkPiece& piece,
                           const PortPurpose& use, Count links) const;
  [[nodiscard]] Count sides_in(const WorkPiece& piece) const;
  [[nodiscard]] bool new_unit_takes(const WorkPiece& piece, const Newcomers& newcomers) const;
  Unit add_unit(WorkPiece& piece, const Newcomers& newcomers);
  void wire(const Unit& unit, const Newcomers& newcomers, Count plane);

  WorkNetwork& network_;
  Worksite& site_;
  std::map<const WorkPiece*, std::vector<Unit>> units_;
  std::map<DeviceId, Speed> loads_;
  std::map<DeviceId, Count> built_uplinks_;
};

}  // namespace fabricbom::core
