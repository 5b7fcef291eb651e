// The most that one half of the hosts can send to the other.
#pragma once

#include "design/plan.hpp"
#include "failures/targets.hpp"

namespace fabricbom::core {

/// A maximum flow from the first half of the hosts, in rack order, to the second, over the links that still work. It
/// crosses `dci`, but never a host.
Speed bisection(const Plan& plan, NetworkKind network, const Outage& outage);

}  // namespace fabricbom::core
