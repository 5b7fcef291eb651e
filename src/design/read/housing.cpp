#include "design/read/housing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {

Housing::Housing(Equipment& equipment, TableReading& table_reading)
    : racks(equipment.racks),
      devices(equipment.devices),
      reading(table_reading),
      floor(reading.scenario.floor),
      given_racks(racks.size()) {
  for (const RackRow& own : racks) names_.insert(lowercase(own.rack.name));
  for (const FloorSlot& slot : floor.slots) slots_.emplace(lowercase(slot.rack), count_of(slots_));
  std::vector<std::pair<std::string, std::uint32_t>> keys;
  keys.reserve(devices.size());
  // The name itself comes last, to tell tray01 from tray1.
  for (const DeviceRow& row : devices)
    keys.emplace_back(natural_key(row.device.name) + " " + row.device.name, keys.size());
  std::ranges::sort(keys);
  for (const auto& key : keys) by_name.push_back(key.second);
}

RackId Housing::add_rack(Holds holds, const DeviceRow& first) {
  const char letter = holds == Holds::systems ? 'r' : holds == Holds::servers ? 's' : 'n';
  std::string name;
  while (floor.slots.empty() && (name.empty() || !names_.insert(name).second))
    name = fmt::format("{}{:04}", letter, ++last_numbers_[holds]);
  shape(racks.emplace_back(RackRow{.rack = {.name = name, .feed = floor.feeds > 1 ? 0 : 1},
                                   .holds = holds,
                                   .place = first.place,
                                   .system = first.system}));
  return RackId{0}.after(count_of(racks) - 1);
}

void Housing::shape(RackRow& own) const {
  own.holds = own.holds.value_or(Holds::network);
  own.rack.servers = own.holds == Holds::servers;
  const FloorSpec::Cabinet& cabinet = own.holds_systems() || own.rack.servers ? floor.server_rack : floor.network_rack;
  SystemModel::OwnRack size{cabinet.height_u, cabinet.width};
  if (own.system.valid()) size = reading.catalog.systems[own.system].rack.value_or(size);
  if (own.rack.height_u == 0) own.rack.height_u = size.height_u;
  own.rack.width = size.width;
  if (own.holds_systems()) own.rack.feed = 0;
}

void Housing::take_slot(RackRow& own, const RackRow* near) {
  if (floor.slots.empty()) return;
  if (own.rack.name.empty()) {
    const SlotKind kind = own.holds_systems() ? SlotKind::gpu : own.rack.servers ? SlotKind::server : SlotKind::network;
    const FloorSlot* from = near != nullptr && near->rack.slot ? &floor.slots[*near->rack.slot] : nullptr;
    const auto rank = [&](const FloorSlot& slot) {
      return std::pair(slot.kind != kind || names_.contains(lowercase(slot.rack)),
                       from != nullptr ? distance(from->x, slot.x) + distance(from->y, slot.y) : Length{});
    };
    const FloorSlot& best = *std::ranges::min_element(floor.slots, {}, rank);
    if (rank(best).first)
      reject(own.place, "floor-slots",
             fmt::format("floor.slots has no free {} slot for this device's rack", name_of(kind)),
             "add slots of that kind, or name a rack that has room for it");
    own.rack.name = best.rack;
    names_.insert(lowercase(best.rack));
  }
  const auto slot = slots_.find(lowercase(own.rack.name));
  if (slot == slots_.end())
    reject_value({.kind = Node::Kind::scalar, .text = own.rack.name, .place = own.place, .key = "rack"},
                 "a slot of the plan's floor.slots", "give the rack the name of the slot that it stands in");
  own.rack.slot = slot->second;
  if (own.hall.text.empty()) own.hall = {.text = floor.slots[slot->second].hall, .place = own.place};
  if (own.building.text.empty()) own.building = {.text = floor.slots[slot->second].building, .place = own.place};
}

const std::vector<std::vector<std::uint32_t>>& Housing::neighbors() {
  if (!neighbors_.empty()) return neighbors_;
  neighbors_.resize(devices.size());
  NameIndex<DeviceId> names{"devices.csv"};
  for (const std::uint32_t index : by_name) names.add(devices[index].device.name, {index}, {});
  const TableFile file(reading.folder / "links.csv", "a_device", "b_device");
  const auto a_name = file.needed("a_device");
  const auto b_name = file.needed("b_device");
  // A bad row is rejected when the links are read in full.
  file.for_each_row(reading.errors, [&](const TableFile::Row& row) {
    const DeviceId a = names.find(row.text(a_name));
    const DeviceId b = names.find(row.text(b_name));
    if (!a.valid() || !b.valid()) return;
    neighbors_[a.index].push_back(b.index);
    neighbors_[b.index].push_back(a.index);
  });
  return neighbors_;
}

void choose_racks_and_units(Equipment& equipment, TableReading& reading) {
  const Count open = std::ranges::count_if(
      equipment.devices, [](const DeviceRow& row) { return row.device.part.valid() && !row.device.slot.rack.valid(); });
  const Count without_position = std::ranges::count(equipment.racks, false, &RackRow::has_position);
  Housing housing(equipment, reading);
  house_systems(housing);
  house_others(housing);
  std::vector<std::string> chosen;
  if (open > 0) chosen.push_back("the racks of " + counted(open, "device"));
  if (const Count racks = without_position + count_of(equipment.racks) - static_cast<Count>(housing.given_racks);
      racks > 0 && housing.floor.slots.empty() && housing.floor.rack_positions.empty())
    chosen.push_back("the positions of " + counted(racks, "rack"));
  if (!chosen.empty())
    reading.warnings.push_back(
        make_note("places-chosen",
                  fmt::format("the planner has chosen {}; the cables' lengths, and the failures of racks, feeds and "
                              "trays, hold only for the floor that `plan -o` writes",
                              listed(chosen, "and"))));
}

}  // namespace fabricbom::core
