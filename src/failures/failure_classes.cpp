#include "failures/failure_classes.hpp"

namespace fabricbom::core {

std::vector<GroupClass> groups_on_floor(const Plan& plan) {
  std::vector<GroupClass> all;
  all.push_back({Class::cable_tray, "tray", tray_groups(plan)});
  all.push_back({Class::duct, "duct", duct_groups(plan)});
  all.push_back({Class::cdu, "cdu", coolant_groups(plan)});
  all.push_back({Class::feed, "feed", feed_groups(plan)});
  all.push_back({Class::core_room, "core-room", core_room_groups(plan)});
  all.push_back({Class::hall, "hall", halls_as_groups(plan)});
  return all;
}

}  // namespace fabricbom::core
