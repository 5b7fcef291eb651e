#include "generate/size/floor_slots.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

Power power_of_rack(const SystemGroup& group) {
  return group.max_power / group.systems * group.systems_per_rack / group.racks_per_system;
}

/// Walks the `gpu` slots of one hall.
class HallFiller {
 public:
  HallFiller(const HallSpec& hall, const FloorSpec& floor)
      : floor_(floor), slots_(slots_in(hall.name, floor)), racks_(hall.racks.value_or(limits::gpus)) {
    if (hall.max_power) power_ = *hall.max_power - Power{share_of(hall.max_power->raw, floor.network_power)};
  }

  /// Adds the next slots that can take a whole system side by side; false if there are none.
  bool take(const SystemGroup& group, std::vector<Count>& taken) {
    const Count racks = group.racks_per_system;
    const Power each = power_of_rack(group);
    if (racks > racks_ || each * racks > power_) return false;
    for (; racks <= count_of(slots_); slots_ = slots_.subspan(1)) {
      const auto fits = [&](const FloorSlot& slot) {
        return slot.kind == SlotKind::gpu && slot.can_power(each) && slot.row_number == slots_[0].row_number;
      };
      if (!std::ranges::all_of(slots_.first(racks), fits)) continue;
      for (Count rack = 0; rack < racks; ++rack) taken.push_back(slots_.data() - floor_.slots.data() + rack);
      slots_ = slots_.subspan(racks);
      racks_ -= racks;
      power_ = power_ - each * racks;
      return true;
    }
    return false;
  }

 private:
  const FloorSpec& floor_;
  std::span<const FloorSlot> slots_;  ///< that are left, as are the next two
  Count racks_;
  Power power_ = limits::site_power;
};

const SystemGroup& group_of_rack(Count rack, const Site& site) {
  return *std::prev(std::ranges::upper_bound(site.groups, rack, {}, &SystemGroup::first_rack));
}

std::optional<SlotShortage> put_in_room(std::vector<Cabinet*> cabinets, SlotKind kind, Count room,
                                        const FloorSpec& floor, const Site& site) {
  std::vector<const FloorSlot*> free;
  for (const FloorSlot& slot : slots_in(site.room(room).name, floor)) {
    if (slot.kind == kind) free.push_back(&slot);
  }
  const Count all = count_of(free);
  // A rack that few slots can power chooses before those that any will do for.
  std::map<Power, Count> choices;
  for (const Cabinet* cabinet : cabinets) {
    if (!choices.contains(cabinet->max_power))
      choices[cabinet->max_power] =
          std::ranges::count_if(free, [cabinet](const FloorSlot* slot) { return slot->can_power(cabinet->max_power); });
  }
  std::ranges::stable_sort(cabinets, {}, [&choices](const Cabinet* cabinet) { return choices[cabinet->max_power]; });
  Count lacking = 0;
  Power most;
  for (Cabinet* cabinet : cabinets) {
    const FloorSlot& anchor = floor.slots[site.slots[cabinet->spot.anchor]];
    const auto nearest = std::ranges::min_element(free, {}, [&](const FloorSlot* slot) {
      // A core room fills in order.
      const Length way = site.is_hall(room) ? distance(slot->x, anchor.x) + distance(slot->y, anchor.y) * 2 : Length{};
      return std::pair(!slot->can_power(cabinet->max_power), way);
    });
    if (nearest == free.end() || !(*nearest)->can_power(cabinet->max_power)) {
      ++lacking;
      most = std::max(most, cabinet->max_power);
      continue;
    }
    cabinet->floor_slot = *nearest - floor.slots.data();
    free.erase(nearest);
  }
  if (lacking == 0) return std::nullopt;
  SlotShortage shortage{{room, kind},
                        fmt::format("{} needs {} and has {}{}", site.room(room).name,
                                    counted(count_of(cabinets), fmt::format("`{}` slot", name_of(kind))), grouped(all),
                                    free.empty() ? fmt::format(", so it is {} short", grouped(lacking))
                                                 : fmt::format(", but is {} short of slots for up to {}",
                                                               grouped(lacking), to_text(most)))};
  for (const FloorSlot* slot : free) shortage.best_free = std::max(shortage.best_free, slot->max_power);
  return shortage;
}

}  // namespace

void fill_gpu_slots(Site& site, const FloorSpec& floor) {
  for (const BuildingSpec& building : floor.buildings) {
    const Count first_in_building = count_of(site.slots);
    for (const HallSpec& hall : halls_of(building, floor, 0)) {
      const Count first = count_of(site.slots);
      HallFiller filler(hall, floor);
      while (count_of(site.slots) < site.racks && filler.take(group_of_rack(count_of(site.slots), site), site.slots))
        continue;
      if (count_of(site.slots) == first) continue;
      site.halls.push_back({hall.name, first, count_of(site.slots)});
      site.room_limits.push_back(hall);
    }
    if (count_of(site.slots) > first_in_building)
      site.buildings.push_back({building.name, first_in_building, count_of(site.slots)});
  }
  if (site.halls.empty()) {
    site.halls.push_back({site.room_limits.emplace_back(halls_of(floor.buildings[0], floor, 0)[0]).name});
    site.buildings.push_back({floor.buildings[0].name});
  }
  site.halls.back().end_rack = site.buildings.back().end_rack = site.racks;
}

void check_gpu_slots(const Site& site, const FloorSpec& floor, const Catalog& catalog) {
  const Count placed = count_of(site.slots);
  if (floor.slots.empty() || placed == site.racks) return;
  const SystemGroup& group = group_of_rack(placed, site);
  const Count all = std::ranges::count(floor.slots, SlotKind::gpu, &FloorSlot::kind);
  const Count weak = std::ranges::count_if(floor.slots, [&](const FloorSlot& slot) {
    return slot.kind == SlotKind::gpu && !slot.can_power(power_of_rack(group));
  });
  std::string text = fmt::format("the systems need {} and find {}, so it is {} short",
                                 counted(site.racks, "`gpu` slot"), grouped(placed), grouped(site.racks - placed));
  if (weak > 0)
    text += fmt::format("; {} of its {} cannot power the {} of a rack of {}", grouped(weak), grouped(all),
                        to_text(power_of_rack(group)), catalog.part(group.model).name);
  if (all - placed > weak)
    text += fmt::format("; others stay empty for a hall's `racks` or `max_power`{}",
                        group.racks_per_system > 1 ? ", or have no neighbor for the second rack of a system" : "");
  refuse_floor({text}, floor);
}

FloorSpec::Cabinet gpu_server_rack(const FloorSpec& floor) {
  FloorSpec::Cabinet rack = floor.server_rack;
  std::vector<Power> powers;
  for (const FloorSlot& slot : floor.slots) {
    if (slot.kind == SlotKind::gpu) powers.push_back(std::min(rack.max_power, slot.max_power.value_or(rack.max_power)));
  }
  std::ranges::sort(powers);
  if (!powers.empty()) rack.max_power = powers[(powers.size() - 1) / 2];
  return rack;
}

SlotPowers best_slot_powers(const FloorSpec& floor, const Site& site) {
  SlotPowers best;
  for (Count room = 0; room < site.rooms(); ++room) {
    for (const FloorSlot& slot : slots_in(site.room(room).name, floor)) {
      Power& own = best[{room, slot.kind}];
      own = std::max(own, slot.max_power.value_or(limits::site_power));
    }
  }
  return best;
}

std::vector<SlotShortage> put_in_slots(std::vector<Cabinet>& cabinets, const FloorSpec& floor, const Site& site) {
  std::map<std::pair<Count, SlotKind>, std::vector<Cabinet*>> by_room;
  for (Cabinet& cabinet : cabinets)
    by_room[{cabinet.spot.room, cabinet.servers ? SlotKind::server : SlotKind::network}].push_back(&cabinet);
  std::vector<SlotShortage> lacking;
  for (const auto& [where, own] : by_room) {
    if (std::optional<SlotShortage> shortage = put_in_room(own, where.second, where.first, floor, site))
      lacking.push_back(std::move(*shortage));
  }
  for (Cabinet& cabinet : cabinets) {
    if (!site.is_hall(cabinet.spot.room) || !cabinet.floor_slot) continue;
    const Zone& hall = site.halls[cabinet.spot.room];
    cabinet.spot.anchor =
        std::clamp<Count>(std::ranges::upper_bound(site.slots, *cabinet.floor_slot) - site.slots.begin(),
                          hall.first_rack, hall.end_rack - 1);
  }
  std::ranges::sort(cabinets, {}, [](const Cabinet& cabinet) {
    return std::tuple(cabinet.spot.anchor, cabinet.spot.room, cabinet.floor_slot);
  });
  return lacking;
}

void refuse_floor(const std::vector<std::string>& lacking, const FloorSpec& floor) {
  refuse(floor.place, "floor-too-small", fmt::format("floor.slots is too small: {}", joined(lacking, "; ")),
         "add slots of that kind, change the `kind` or raise the `max_power_kw` of others, or plan a smaller site");
}

}  // namespace fabricbom::core
