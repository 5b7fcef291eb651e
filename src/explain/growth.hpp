// What each way of growing costs on day one, and what it leaves to do later.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "design/plan.hpp"

namespace fabricbom::core {

/// Switches and bandwidth are those of the first network, which is `compute` where there is one.
struct GrowthStep {
  Tally network;           ///< ordered in this phase, for all networks
  Count top_switches = 0;  ///< standing
  Count cables_moved = 0;  ///< in all networks
  Count cables_short = 0;
  double bandwidth = 1;  ///< through the top tier, or between fabrics, as a share of one whole fabric's
};

struct GrowthWay {
  std::optional<CoreGrowth> core;  ///< none: separate fabrics
  bool planned = false;
  std::vector<GrowthStep> steps;  ///< none if it cannot be built
  std::string obstacle;

  [[nodiscard]] std::string_view name() const { return core ? name_of(*core) : "fabrics"; }
};

/// Growing to the size of `growth.room_for_gpus`, from a first step that has the room or from one that has not.
struct RoomWay {
  bool has_room = false;
  Tally day_one;  ///< of the networks, as is `later`
  Tally later;
  Count links_moved = 0;
  std::string obstacle;  ///< if it cannot grow so far
};

struct Growth {
  std::vector<GrowthWay> ways;      ///< none with fewer than two phases
  std::optional<GrowthStep> alone;  ///< the first phase, planned as if the site would never grow
  std::vector<RoomWay> room;        ///< none unless the scenario asks for room
};

/// Each way is a whole plan, with the same systems in the same phases.
Growth compare_growth(const Plan& plan);

}  // namespace fabricbom::core
