#include "design/utilities.hpp"

#include <map>

namespace fabricbom::core {

namespace {

/// The nearest `cdu` slot of a rack's room, one in its row first; null if there is none.
const FloorSlot* nearest_cdu(const FloorSlot& own, const std::vector<const FloorSlot*>& cdus) {
  const auto nearest = std::ranges::min_element(cdus, {}, [&own](const FloorSlot* cdu) {
    return std::pair(cdu->row_number != own.row_number, distance(cdu->x, own.x) + distance(cdu->y, own.y));
  });
  return nearest == cdus.end() ? nullptr : *nearest;
}

}  // namespace

const SystemModel* system_in(RackId rack, const Plan& plan) {
  const std::optional<Count>& group = plan.racks[rack].group;
  return group ? &plan.catalog->systems[plan.site.groups[*group].model] : nullptr;
}

std::string row_name(RackId rack, const CabledDesign& plan) {
  const std::optional<Count>& slot = plan.racks[rack].slot;
  return slot ? plan.scenario.floor.slots[*slot].row : std::to_string(plan.floor.positions[rack].row);
}

IdVector<RackId, Count> coolant_units(const Plan& plan) {
  if (plan.given.coolant_units.size() > 0) return plan.given.coolant_units;
  IdVector<RackId, Count> units(plan.racks.size());
  std::map<std::pair<Count, Count>, std::pair<Count, Count>> rows;  // each one's last unit, and its racks so far
  Count last = 0;
  const std::vector<FloorSlot>& slots = plan.scenario.floor.slots;
  std::map<std::string_view, std::vector<const FloorSlot*>> cdus;  // by room
  std::map<const FloorSlot*, Count> numbers;
  for (const FloorSlot& slot : slots) {
    if (slot.kind == SlotKind::cdu) cdus[slot.hall].push_back(&slot);
  }
  for (const RackId id : plan.racks.ids()) {
    // The systems that bring their own rack are the liquid-cooled ones.
    if (const SystemModel* system = system_in(id, plan); system == nullptr || !system->rack) continue;
    const std::optional<Count>& slot = plan.racks[id].slot;
    if (const FloorSlot* cdu = slot ? nearest_cdu(slots[*slot], cdus[slots[*slot].hall]) : nullptr) {
      if (numbers[cdu] == 0) numbers[cdu] = ++last;
      units[id] = numbers[cdu];
      continue;
    }
    auto& [unit, racks] = rows[{plan.floor.positions[id].hall, plan.floor.positions[id].row}];
    if (racks++ % plan.scenario.floor.racks_per_cdu == 0) unit = ++last;
    units[id] = unit;
  }
  return units;
}

}  // namespace fabricbom::core
