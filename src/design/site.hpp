// The systems in their racks, halls and buildings, before any network exists.
#pragma once

#include <algorithm>
#include <string>
#include <vector>
#include "catalog/hardware.hpp"
#include "scenario/commerce.hpp"
#include "scenario/floor_spec.hpp"

namespace fabricbom::core {

/// Neighboring system racks, which are numbered from 0 through all entries of `systems`: a hall, a building or the
/// site.
struct Zone {
  std::string name;
  Count first_rack = 0;
  Count end_rack = 0;  ///< one past its last

  [[nodiscard]] Count racks() const { return end_rack - first_rack; }
  [[nodiscard]] bool holds(Count rack) const { return rack >= first_rack && rack < end_rack; }
  [[nodiscard]] Count middle() const { return first_rack + racks() / 2; }
};

/// One entry of `systems`, rounded to whole systems.
struct SystemGroup {
  SystemId model;
  NetworkKind fabric = NetworkKind::compute;
  Count systems = 0;
  Count hosts = 0;
  Count gpus = 0;
  Count systems_per_rack = 1;
  Count racks_per_system = 1;
  Count hosts_per_rack = 1;
  Count first_rack = 0;
  Count racks = 0;
  bool is_rack_scale = false;  ///< it brings its own rack, which is liquid-cooled
  Power max_power;             ///< of all its systems

  [[nodiscard]] bool is_on(NetworkKind network) const { return !is_compute(network) || network == fabric; }
  [[nodiscard]] Count rack_of_host(Count host) const { return first_rack + host / hosts_per_rack; }
  /// Its hosts in the site's racks before this one.
  [[nodiscard]] Count hosts_before(Count rack) const {
    return std::clamp<Count>((rack - first_rack) * hosts_per_rack, 0, hosts);
  }
  [[nodiscard]] Count hosts_in(const Zone& zone) const {
    return hosts_before(zone.end_rack) - hosts_before(zone.first_rack);
  }
  /// The systems with boxes in this rack. The last rack of servers may be part-filled.
  [[nodiscard]] Count systems_in(Count rack) const {
    return std::min(systems_per_rack, systems - (rack - first_rack) / racks_per_system * systems_per_rack);
  }
  /// Works out the other members from `systems`, `systems_per_rack` and `racks_per_system`.
  void fill_racks(const SystemModel& system, Count first);
  /// The first rack of the system that stands in this one.
  [[nodiscard]] Count system_start(Count rack) const { return rack - (rack - first_rack) % racks_per_system; }
};

struct Site {
  std::vector<SystemGroup> groups;  ///< one for each entry of `systems`
  std::vector<Zone> halls;
  std::vector<Zone> core_rooms;       ///< the rooms without GPUs, each with the racks of its building
  std::vector<HallSpec> room_limits;  ///< by room
  std::vector<Zone> buildings;
  std::vector<Zone> phases;  ///< the racks that each adds; none if the site is built at once

  std::vector<Count> slots;  ///< of each system rack, in FloorSpec::slots; fewer if the floor is too small
  Count gpus = 0;
  Count racks = 0;

  /// Rooms are numbered through the halls, and then through the core rooms.
  [[nodiscard]] Count rooms() const { return count_of(halls) + count_of(core_rooms); }
  [[nodiscard]] bool is_hall(Count room) const { return room < count_of(halls); }
  [[nodiscard]] const Zone& room(Count number) const {
    return is_hall(number) ? halls[number] : core_rooms[number - count_of(halls)];
  }
  [[nodiscard]] std::vector<std::string> room_names() const;
  /// Rejects a name that no room has.
  [[nodiscard]] Count room_named(const Setting<std::string>& name) const;

  [[nodiscard]] Count systems() const;
  [[nodiscard]] Count hall_of(Count rack) const;
  [[nodiscard]] Count building_of(Count rack) const;
  /// From 0; also 0 if there are no phases.
  [[nodiscard]] Count phase_of(Count rack) const;
  [[nodiscard]] Count phase_count() const { return std::max<Count>(1, count_of(phases)); }
  [[nodiscard]] Count system_start(Count rack) const;
  [[nodiscard]] Count gpus_in(const Zone& zone) const;
  /// What the copies of a network of this span serve.
  [[nodiscard]] std::vector<Zone> zones(Span span) const;
  /// The part of `zone` in each hall or building that has one.
  [[nodiscard]] std::vector<Zone> parts_of(const Zone& zone, Span span) const;
};

/// Each phase ends with a whole rack and a whole system.
std::vector<Zone> cut_into_phases(const Site& site, const std::vector<PhaseSpec>& specs);

/// Units kept free at the top of each rack of servers or switches, for its management switches.
constexpr Count management_units = 2;

}  // namespace fabricbom::core
