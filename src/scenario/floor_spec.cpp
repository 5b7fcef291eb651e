#include "scenario/floor_spec.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

template <class Spec>
std::vector<Spec> numbered(const std::string& stem, Count count) {
  std::vector<Spec> specs;
  for (Count number = 1; number <= count; ++number) specs.push_back({stem + std::to_string(number)});
  return specs;
}

/// A room's name is its identity in the whole site.
std::vector<HallSpec> with_site_names(std::vector<HallSpec> rooms, const BuildingSpec& building,
                                      const FloorSpec& floor) {
  if (floor.buildings.size() == 1) return rooms;
  for (HallSpec& room : rooms) room.name = building.name + "-" + room.name;
  return rooms;
}

/// The rooms of `floor.slots` with or without GPUs. Each has the limits of the one of `stated` that has its name.
std::vector<HallSpec> rooms_with_slots(bool gpus, const std::vector<HallSpec>& stated, const BuildingSpec& building,
                                       const FloorSpec& floor) {
  std::vector<HallSpec> rooms;
  for (std::span<const FloorSlot> rest = floor.slots; !rest.empty();) {
    const FloorSlot& first = rest.front();
    const auto end = std::ranges::find_if(rest, [&](const FloorSlot& slot) { return slot.hall != first.hall; });
    const bool has_gpus = std::ranges::count(rest.begin(), end, SlotKind::gpu, &FloorSlot::kind) > 0;
    rest = {end, rest.end()};
    if (first.building != building.name || has_gpus != gpus) continue;
    const auto own = std::ranges::find_if(stated, [&](const HallSpec& room) {
      return same_name(room.name, first.hall) || same_name(building.name + "-" + room.name, first.hall);
    });
    rooms.push_back(own != stated.end() ? *own : HallSpec{.place = first.place});
    rooms.back().name = first.hall;
  }
  return rooms;
}

}  // namespace

std::vector<HallSpec> numbered_halls(Count halls) { return numbered<HallSpec>("hall", halls); }
std::vector<HallSpec> numbered_core_rooms(Count rooms) { return numbered<HallSpec>("core", rooms); }
std::vector<BuildingSpec> numbered_buildings(Count buildings) { return numbered<BuildingSpec>("building", buildings); }

std::vector<HallSpec> halls_of(const BuildingSpec& building, const FloorSpec& floor, Count automatic_halls) {
  std::vector<HallSpec> halls =
      building.halls ? *building.halls : floor.halls.value_or(numbered_halls(automatic_halls));
  halls = floor.slots.empty() ? with_site_names(std::move(halls), building, floor)
                              : rooms_with_slots(true, halls, building, floor);
  for (HallSpec& hall : halls) {
    if (!hall.width) std::tie(hall.width, hall.depth) = std::tie(floor.each_hall.width, floor.each_hall.depth);
    if (!hall.max_power) hall.max_power = floor.each_hall.max_power;
  }
  return halls;
}

std::vector<HallSpec> core_rooms_of(const BuildingSpec& building, const FloorSpec& floor) {
  return floor.slots.empty() ? with_site_names(floor.core_rooms, building, floor)
                             : rooms_with_slots(false, floor.core_rooms, building, floor);
}

std::span<const FloorSlot> slots_in(std::string_view room, const FloorSpec& floor) {
  const auto first = std::ranges::find(floor.slots, room, &FloorSlot::hall);
  return {first, std::find_if(first, floor.slots.end(), [room](const FloorSlot& slot) { return slot.hall != room; })};
}

bool has_slots_for(SlotKind kind, std::string_view room, const FloorSpec& floor) {
  return floor.slots.empty() || std::ranges::count(slots_in(room, floor), kind, &FloorSlot::kind) > 0;
}

}  // namespace fabricbom::core
