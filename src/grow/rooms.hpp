// The halls and core rooms of a site that grows, and which of them take the new racks.
#pragma once

#include <optional>
#include <vector>

#include "grow/worksite.hpp"

namespace fabricbom::core {

/// The rooms of `floor`, with at least the halls of `wanted`. A built room keeps its name, though a second building
/// would put the first one's before it. `room_of_built` gets the place of each built room in the list.
std::vector<WorkRoom> rooms_around(const Plan& built, const FloorSpec& floor, const Site& wanted,
                                   std::vector<Count>& room_of_built);

/// Whether a room is the one that a site of this floor calls so.
bool is_room_named(const WorkRoom& room, const std::string& name, const FloorSpec& floor);

/// Nothing on a generated floor. It rejects a rack that the user's floor has no slot for.
std::optional<Count> slot_named(const std::string& rack, const FloorSpec& floor);

/// By room: the racks of systems that `wanted` has in it, or on the user's own floor its slots for them.
std::vector<Count> quotas_of(const Worksite& site, const Site& wanted);

/// How many more racks of systems each room is to get. `quotas` is a site with as many in each hall as it can take.
std::vector<Count> deal_new_racks(const Worksite& site, const Site& quotas, Count racks);

}  // namespace fabricbom::core
