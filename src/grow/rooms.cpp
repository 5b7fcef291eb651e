#include "grow/rooms.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/text.hpp"

namespace fabricbom::core {

bool is_room_named(const WorkRoom& room, const std::string& name, const FloorSpec& floor) {
  const std::string prefix = floor.buildings[room.building].name + "-";
  return same_name(room.spec.name, name) || same_name(prefix + room.spec.name, name) ||
         same_name(room.spec.name, prefix + name);
}

std::vector<WorkRoom> rooms_around(const Plan& built, const FloorSpec& floor, const Site& wanted,
                                   std::vector<Count>& room_of_built) {
  const auto building_of = [](const Site& site, Count room) -> const std::string& {
    return site.buildings[site.building_of(site.room(room).first_rack)].name;
  };
  std::vector<WorkRoom> rooms;
  std::vector<WorkRoom> core_rooms;
  for (Count index = 0; index < count_of(floor.buildings); ++index) {
    const BuildingSpec& building = floor.buildings[index];
    Count halls = 1;
    for (const Site* site : {&built.site, &wanted}) {
      Count own = 0;
      for (Count hall = 0; hall < count_of(site->halls); ++hall) {
        const std::string& name = site->halls[hall].name;
        if (same_name(building_of(*site, hall), building.name))
          own = std::max(own + 1, scan_whole(name.substr(name.find_last_not_of("0123456789") + 1)).value_or(0));
      }
      halls = std::clamp(own, halls, limits::halls);
    }
    for (HallSpec& hall : halls_of(building, floor, halls)) rooms.push_back({std::move(hall), index});
    for (HallSpec& room : core_rooms_of(building, floor)) core_rooms.push_back({std::move(room), index, true});
  }
  rooms.insert(rooms.end(), core_rooms.begin(), core_rooms.end());

  for (Count number = 0; number < built.site.rooms(); ++number) {
    const std::string& name = built.site.room(number).name;
    const std::string& building = building_of(built.site, number);
    const auto found = std::ranges::find_if(rooms, [&](const WorkRoom& room) {
      return same_name(floor.buildings[room.building].name, building) && is_room_named(room, name, floor) &&
             room.is_core != built.site.is_hall(number);
    });
    if (found == rooms.end())
      reject(
          floor.place.source ? floor.place : Place{}, "baseline-conflict",
          fmt::format("the baseline has racks in {} of {}, and this scenario's floor has no such room", name, building),
          "the scenario is the whole site afterwards: keep the built rooms and buildings in `floor`, by their names");
    found->spec.name = name;
    room_of_built.push_back(found - rooms.begin());
  }
  return rooms;
}

std::optional<Count> slot_named(const std::string& rack, const FloorSpec& floor) {
  if (floor.slots.empty()) return std::nullopt;
  const auto found =
      std::ranges::find_if(floor.slots, [&](const FloorSlot& slot) { return same_name(slot.rack, rack); });
  if (found == floor.slots.end())
    reject(floor.slots.front().place, "baseline-conflict",
           fmt::format("the baseline has a rack {}, and floor.slots has no slot of that name", rack),
           "keep the slots of the built racks in the list");
  return found - floor.slots.begin();
}

std::vector<Count> quotas_of(const Worksite& site, const Site& wanted) {
  const FloorSpec& floor = site.scenario.floor;
  std::vector<Count> quotas;
  for (const WorkRoom& room : site.rooms) {
    const auto own = std::ranges::find_if(wanted.halls, [&](const Zone& hall) {
      return same_name(wanted.buildings[wanted.building_of(hall.first_rack)].name,
                       floor.buildings[room.building].name) &&
             is_room_named(room, hall.name, floor);
    });
    quotas.push_back(!floor.slots.empty()
                         ? std::ranges::count(slots_in(room.spec.name, floor), SlotKind::gpu, &FloorSlot::kind)
                     : own != wanted.halls.end() ? own->racks()
                                                 : 0);
  }
  return quotas;
}

std::vector<Count> deal_new_racks(const Worksite& site, const Site& quotas, Count racks) {
  const FloorSpec& floor = site.scenario.floor;
  std::vector<Count> standing(site.rooms.size());
  for (const WorkRack& rack : site.racks) standing[rack.rack.hall] += rack.holds_systems() && !rack.is_gone ? 1 : 0;
  std::vector<Count> free = quotas_of(site, quotas);
  Count free_in_new = 0;
  for (Count room = 0; room < count_of(site.rooms); ++room) {
    const WorkRoom& hall = site.rooms[room];
    if (hall.spec.racks && *hall.spec.racks < standing[room])
      refuse(hall.spec.racks.place, "hall-racks",
             fmt::format("{} states {}, and {} stand in it", hall.spec.name, counted(*hall.spec.racks, "system rack"),
                         grouped(standing[room])),
             "raise the number, or name the racks that are to go in growth.retire");
    free[room] = std::max<Count>(0, free[room] - standing[room]);
    free_in_new += standing[room] == 0 && !hall.spec.racks ? free[room] : 0;
  }

  std::vector<Count> dealt(site.rooms.size());
  const auto deal = [&](const auto& most) {
    for (Count room = 0; room < count_of(site.rooms); ++room) {
      const Count more = std::min({racks, free[room] - dealt[room], most(room)});
      dealt[room] += more;
      racks -= more;
    }
  };
  deal([&](Count room) { return site.rooms[room].spec.racks.value_or(0); });
  // A floor that was laid out for the whole size fills in its order. Otherwise the built halls have no space left, and
  // the new ones come first: all alike if the user asked for them, or else as few as will do.
  if (floor.slots.empty() && !site.scenario.growth.room_for()) {
    const bool are_stated = floor.halls || floor.buildings.size() > 1 || floor.buildings.front().halls;
    const Count all = racks;
    const auto is_open = [&](Count room) {
      return standing[room] == 0 && !site.rooms[room].spec.racks && free[room] > 0;
    };
    deal([&](Count room) {
      return are_stated && is_open(room) ? std::max<Count>(1, all * free[room] / free_in_new) : 0;
    });
    deal([&](Count room) { return is_open(room) ? free[room] : 0; });
  }
  deal([&](Count room) { return free[room]; });
  return dealt;
}

}  // namespace fabricbom::core
