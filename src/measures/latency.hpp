// The slowest way between two hosts of a network, from adapter's cage to adapter's cage, with empty queues.
#pragma once

#include <vector>
#include "design/plan.hpp"

namespace fabricbom::core {

struct PathLatency {
  NetworkKind network = NetworkKind::compute;
  Count switches = 0;
  Length length;  ///< of the cables
  Time in_cables;
  Time in_links;  ///< error correction and retimers
  Time in_switches;
  bool complete = true;  ///< false if a switch has no figure

  [[nodiscard]] Time total() const { return in_cables + in_links + in_switches; }
};

/// Of the ways that go up as far as they must and down again, across `dci` too. One for each Clos that joins two
/// hosts.
std::vector<PathLatency> longest_paths(const Plan& plan, bool across_dci = true);

}  // namespace fabricbom::core
