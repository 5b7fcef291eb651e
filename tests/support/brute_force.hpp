// Who is hit by a failure, found by looking at every link.
#pragma once

#include <set>

#include "failures/impact.hpp"

namespace fabricbom::core {

Impact brute_force_impact(const Fabric& fabric, NetworkKind network, const std::set<DeviceId>& devices,
                          const std::set<LinkId>& links);

/// For a compute network of one connected plane that is no Clos. It has no `kept`.
Impact brute_force_mesh_impact(const Fabric& fabric, const std::set<DeviceId>& devices, const std::set<LinkId>& links);

}  // namespace fabricbom::core
