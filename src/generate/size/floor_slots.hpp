// Puts racks in the slots of the user's own floor.
#pragma once

#include <string>
#include <vector>

#include "design/site.hpp"
#include "generate/size/rack_packer.hpp"

namespace fabricbom::core {

/// Gives the site its halls, its buildings and the slots of its system racks, which take the `gpu` slots in order.
/// Halls that are not needed are left out. Racks that find no slot count with the last hall.
void fill_gpu_slots(Site& site, const FloorSpec& floor);

/// Refuses a site with racks that found no slot.
void check_gpu_slots(const Site& site, const FloorSpec& floor, const Catalog& catalog);

/// floor.server_rack, with no more power than most `gpu` slots have.
FloorSpec::Cabinet gpu_server_rack(const FloorSpec& floor);

/// The power of each room's best slots for switches, and for servers.
SlotPowers best_slot_powers(const FloorSpec& floor, const Site& site);

struct SlotShortage {
  std::pair<Count, SlotKind> where;  ///< as in SlotPowers
  std::string text;
  std::optional<Power> best_free;  ///< of the slots that were left for being too weak
};

/// Gives each cabinet the free slot of its kind and room that is nearest to its anchor, and sorts them as they then
/// stand. Returns what is short.
std::vector<SlotShortage> put_in_slots(std::vector<Cabinet>& cabinets, const FloorSpec& floor, const Site& site);

[[noreturn]] void refuse_floor(const std::vector<std::string>& lacking, const FloorSpec& floor);

}  // namespace fabricbom::core
