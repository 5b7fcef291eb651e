// The fullest cross-section of the cable trays.
#pragma once

#include <optional>
#include <string>
#include "design/plan.hpp"

namespace fabricbom::core {

struct TrayLoad {
  Count cables = 0;  ///< each leg of a breakout is one
  double area_mm2 = 0;
  Mass weight_per_meter;
  double fill = 0;  ///< of one tray's cross-section
  Count trays = 0;  ///< that keep it within floor.tray.fill
  bool along_row = false;
  Length x;  ///< where that stretch starts
  Length y;
  RackId nearest;
  Count unknown = 0;  ///< cables anywhere on the trays whose diameter the catalog lacks
};

/// Every cable between two racks of one building takes the way that its run was measured by. Nothing if there is none.
std::optional<TrayLoad> fullest_tray(const Plan& plan);

/// The cables that cross the walls of a room on one pathway.
struct RoomExit {
  Count room = 0;
  Count pathway = 0;
  Count links = 0;
  Count cables = 0;
  double area_mm2 = 0;
  Count trays = 0;
};

/// By room and pathway; none where no cable crosses.
std::vector<RoomExit> room_exits(const Plan& plan);

Warnings tray_warnings(const std::optional<TrayLoad>& fullest, const Plan& plan);

}  // namespace fabricbom::core
