#include "model/hardware.hpp"

#include <algorithm>
#include <set>

namespace fabricbom::core {

std::string to_text(const Mode& mode) { return std::to_string(mode.ports) + "x" + to_text(mode.speed); }

Count ScaleUp::distinct(Count ScaleUpLink::*what) const {
  std::set<Count> seen;
  for (const ScaleUpLink& link : links) seen.insert(link.*what);
  return count_of(seen);
}

const BoxSet& SystemModel::host() const { return *std::ranges::find(boxes, host_role, &BoxSet::role); }

const AdapterSet* SystemModel::adapters_for(NetworkKind network) const {
  const std::vector<AdapterSet>& sets = host().adapters;
  const auto found = std::ranges::find(sets, network, &AdapterSet::network);
  return found == sets.end() ? nullptr : &*found;
}

}  // namespace fabricbom::core
