// The systems in their racks and halls, before any network exists.
#pragma once

#include <string>
#include <vector>

#include "model/hardware.hpp"

namespace fabricbom::core {

/// One entry of `systems`, rounded to whole systems. System racks are numbered from 0 through all entries.
struct SystemGroup {
  SystemId model;
  Count systems = 0;
  Count hosts = 0;
  Count gpus = 0;
  Count systems_per_rack = 1;
  Count hosts_per_rack = 1;
  Count first_rack = 0;
  Count racks = 0;

  [[nodiscard]] Count rack_of_host(Count host) const { return first_rack + host / hosts_per_rack; }
  /// The last rack of servers may be part-filled.
  [[nodiscard]] Count systems_in(Count rack) const {
    return std::min(systems_per_rack, systems - (rack - first_rack) * systems_per_rack);
  }
};

struct Site {
  std::vector<SystemGroup> groups;  ///< as Scenario::systems
  std::vector<std::string> halls;
  Count gpus = 0;
  Count racks = 0;

  [[nodiscard]] Count systems() const {
    Count sum = 0;
    for (const SystemGroup& group : groups) sum += group.systems;
    return sum;
  }
  /// The halls share the system racks evenly, in order.
  [[nodiscard]] Count hall_of(Count rack) const { return rack * count_of(halls) / racks; }
};

/// Units kept free at the top of each rack of servers or switches, for its management switches.
constexpr Count management_units = 2;

}  // namespace fabricbom::core
