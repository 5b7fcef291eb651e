// Reads `floor.slots`: the user's own floor, as a sheet with a row for each place that a rack can stand in.
#pragma once

#include <string>
#include <vector>

#include "formats/yaml/document.hpp"
#include "scenario/floor_spec.hpp"

namespace fabricbom::core {

/// In the order of FloorSpec::slots. Rooms and buildings keep the order of the sheet.
std::vector<FloorSlot> read_slots(const Node& node, Warnings& warnings);

/// The text that reads back as these slots.
std::string slots_csv(const std::vector<FloorSlot>& slots);

/// Gives the floor the buildings of its slots, and each slot its building. Rejects keys that name other rooms.
void match_rooms_to_slots(FloorSpec& floor);

}  // namespace fabricbom::core
