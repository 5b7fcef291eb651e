// Finds the plan's device and port for each end that a dump names.
#pragma once

#include "analysis/selection.hpp"
#include "base/buckets.hpp"
#include "model/as_built.hpp"
#include "planning/port_names.hpp"

namespace fabricbom::core {

/// Twice a link's index for its lower end, and one more for its upper.
using EndId = Id<struct EndTag>;

inline EndId lower_end(LinkId link) { return {2 * link.index}; }
inline LinkId link_of(EndId end) { return {end.index / 2}; }
inline EndId other_end(EndId end) { return {end.index ^ 1U}; }
inline bool is_lower(EndId end) { return end.index % 2 == 0; }
inline PortRef port_at(EndId end, const Fabric& fabric) {
  return (is_lower(end) ? lower_port : upper_port)(fabric.links[link_of(end)]);
}
inline DeviceId device_at(EndId end, const Fabric& fabric) { return fabric.cages[port_at(end, fabric).cage].device; }

struct FoundEnd {
  DeviceId device;  ///< none if the plan has no such device
  EndId end;        ///< none if the plan has no link at that port
};

struct FoundLinks {
  std::vector<std::array<FoundEnd, 2>> ends;  ///< as AsBuilt::links
  std::vector<DeviceId> listed;               ///< as AsBuilt::listed
  Warnings warnings;
};

/// Names match in any letter case, with or without a domain. A host's port that has a name which the plan does not
/// know is taken for the one that it is on most hosts of its kind.
FoundLinks find_ends(const Plan& plan, const PortNames& ports, const AsBuilt& built);

}  // namespace fabricbom::core
