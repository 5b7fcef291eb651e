// A network as it is drawn: its planes, pods and tiers, and the links between them, counted from the graph.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "design/plan.hpp"

namespace fabricbom::core {

/// How many links there are, by what is at their other end and by speed. The name is empty where the drawing shows it.
using LinkCounts = std::map<std::pair<std::string, Speed>, Count>;

/// A pod that stands for all that are like it; or, where there are too many kinds to draw, several added up.
struct PodOutline {
  std::vector<Count> numbers;  ///< of the pods, from 1; 0 where the plane has no pods
  bool added_up = false;
  std::vector<DeviceId> leaves;
  std::vector<DeviceId> spines;
  LinkCounts down;  ///< from the leaves, by the role of what they serve
  LinkCounts peers;
  LinkCounts uplinks;
  LinkCounts spine_uplinks;

  /// How many times its counts are in the plane.
  [[nodiscard]] Count times() const { return added_up ? 1 : count_of(numbers); }
};

/// One plane in one hall or building, which may stand for others that are like it.
struct PieceOutline {
  struct Key {
    Count plane = 0;
    Count zone = 0;
  };
  std::vector<Key> pieces;
  std::vector<DeviceId> superspines;
  std::vector<PodOutline> pods;
  LinkCounts outward;  ///< by the network that they lead into
};

struct NetworkOutline {
  const Network* network = nullptr;
  std::vector<PieceOutline> pieces;  ///< none if it is no Clos
};

/// All networks but `dci`, whose links are the outward ones of those that it joins. It refers to the plan.
std::vector<NetworkOutline> outline_topology(const Plan& plan);

}  // namespace fabricbom::core
