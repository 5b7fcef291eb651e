#include "analysis/failure_classes.hpp"
#include "analysis/cable_ends.hpp"
#include "base/parallel.hpp"

namespace fabricbom::core {

Carriers index_carriers(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  const auto cages = [&](const auto& put) {
    for (const LinkId id : fabric.links.ids()) {
      put(fabric.links[id].a.index, id);
      put(fabric.links[id].b.index, id);
    }
  };
  const auto racks = [&](const auto& put) {
    for (const DeviceId id : fabric.devices.ids()) {
      if (const RackId rack = fabric.devices[id].slot.rack; rack.valid()) put(rack.index, id);
    }
  };
  Carriers carriers;
  side_by_side({[&] {
                  carriers.by_cage = {fabric.cages.size(), cages};
                },
                [&] { carriers.by_cable = links_by_cable(plan); },
                [&] {
                  carriers.by_rack = {plan.sizing.racks.size(), racks};
                }});
  return carriers;
}

std::vector<GroupClass> groups_on_floor(const Plan& plan) {
  std::vector<GroupClass> all;
  all.push_back({Class::cable_tray, "tray", tray_groups(plan)});
  all.push_back({Class::cdu, "cdu", coolant_groups(plan)});
  all.push_back({Class::feed, "feed", feed_groups(plan)});
  all.push_back({Class::hall, "hall", halls_as_groups(plan)});
  return all;
}

}  // namespace fabricbom::core
