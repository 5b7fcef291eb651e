#include "grow/assemble.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

/// Returns the new number of each room.
std::vector<Count> add_rooms_in_use(const Worksite& work, TableReading& reading) {
  Site& site = reading.design.site;
  std::vector<bool> in_use(work.rooms.size());
  for (const WorkRack& rack : work.racks) in_use[rack.rack.hall] = in_use[rack.rack.hall] || !rack.is_gone;
  std::vector<Count> numbers(work.rooms.size());
  std::map<Count, Count> buildings;
  for (Count room = 0; room < count_of(work.rooms); ++room) {
    if (!in_use[room]) continue;
    const WorkRoom& own = work.rooms[room];
    const auto holds_systems = [&](const WorkRack& rack) {
      return rack.rack.hall == room && rack.holds_systems() && !rack.is_gone;
    };
    if (!own.is_core && std::ranges::none_of(work.racks, holds_systems))
      refuse(work.scenario.baseline.place, "empty-hall",
             fmt::format("{} would keep its switches and have no systems", own.spec.name),
             "keep a rack of systems in it, or give it new ones with its `racks`");
    if (buildings.try_emplace(own.building, buildings.size()).second)
      site.buildings.push_back({work.scenario.floor.buildings[own.building].name});
    numbers[room] = site.rooms();
    (own.is_core ? site.core_rooms : site.halls).push_back({own.spec.name});
    site.room_limits.push_back(own.spec);
    reading.building_of_room.push_back(buildings[own.building]);
  }
  return numbers;
}

/// Adds each built cable, and the panels that it ends on, when it is first asked for.
class CableKeeping {
 public:
  CableKeeping(const Worksite& work, const IdVector<RackId, RackId>& racks, Given& given)
      : work_(work), racks_(racks), given_(given), cables_(work.cables.size()), panels_(work.panels.size()) {
    given.cables.reserve(work.cables.size());
    for (const GivenCable& cable : work.cables)
      given.last_cable_number = std::max(given.last_cable_number, number_of_cable(cable.name));
    // A panel stays in its rack when its last cable goes.
    for (const PanelId id : work.panels.ids()) {
      Panel panel = work.panels[id];
      panel.slot.rack = racks_[panel.slot.rack];
      if (panel.slot.rack.valid() && work.panels[id].part.valid()) panels_[id] = given.panels.add(std::move(panel));
    }
  }

  GivenCableId operator[](GivenCableId id) {
    if (cables_[id].valid()) return cables_[id];
    GivenCable cable = work_.cables[id];
    for (PanelPort& port : cable.on_panels) port.panel = panels_[port.panel];
    return cables_[id] = given_.cables.add(std::move(cable));
  }

 private:
  const Worksite& work_;
  const IdVector<RackId, RackId>& racks_;
  Given& given_;
  IdVector<GivenCableId, GivenCableId> cables_;
  IdVector<PanelId, PanelId> panels_;
};

/// Returns the id of each device; none for one that is gone.
IdVector<DeviceId, DeviceId> add_racks_and_devices(const Worksite& work, TableReading& reading,
                                                   IdVector<RackId, RackId>& racks) {
  const std::vector<Count> rooms = add_rooms_in_use(work, reading);
  std::vector<RackRow> rack_rows;
  for (const WorkRack& rack : work.racks) {
    racks.add(rack.is_gone ? RackId{} : RackId{0}.after(count_of(rack_rows)));
    if (rack.is_gone) continue;
    RackRow& row = rack_rows.emplace_back(rack);
    row.at.hall = row.rack.hall = rooms[rack.rack.hall];
    row.at.building = reading.building_of_room[row.at.hall];
  }
  std::vector<DeviceRow> device_rows;
  for (const WorkDevice& device : work.devices) {
    if (device.is_gone) continue;
    Device& own = device_rows.emplace_back(DeviceRow{.device = device}).device;
    if (own.slot.rack.valid()) own.slot.rack = racks[own.slot.rack];
    own.shares_box = false;  // the reader sees that
  }
  const std::vector<RackId> ids = add_racks(std::move(rack_rows), reading);
  add_devices(std::move(device_rows), ids, reading);
  reading.errors.throw_if_any();

  Given& given = reading.design.given;
  given.new_racks.resize(ids.size());
  for (const RackId id : racks.ids()) {
    if (racks[id].valid()) given.new_racks[racks[id] = ids[racks[id].index]] = work.is_new(id) ? 1 : 0;
  }
  IdVector<DeviceId, DeviceId> devices(work.devices.size());
  given.new_devices.resize(reading.design.fabric.devices.size());
  for (const DeviceId id : devices.ids()) {
    if (!work.devices[id].is_gone)
      given.new_devices[devices[id] = reading.devices.find(work.devices[id].name)] = work.is_new(id) ? 1 : 0;
  }
  return devices;
}

}  // namespace

Design assemble(const Worksite& site, Scenario& scenario) {
  TableReading reading{.scenario = scenario, .catalog = site.catalog, .parts = PartIndex(site.catalog)};
  Design& design = reading.design;
  Given& given = design.given;
  given.names = true;
  IdVector<RackId, RackId> racks;
  const IdVector<DeviceId, DeviceId> devices = add_racks_and_devices(site, reading, racks);

  CableKeeping cables(site, racks, given);
  std::map<std::pair<DeviceId, Count>, GivenCableId> ties;
  GivenCableId tie = GivenCableId{0}.after(count_of(site.built.cabling.cables) - count_of(site.built.fabric.rack_ties));
  for (const RackTie& own : site.built.fabric.rack_ties) {
    for (const DeviceId end : {own.a, own.b}) ties[{devices[end], own.cage}] = tie;
    tie = tie.after(1);
  }
  for (const RackTie& own : design.fabric.rack_ties) {
    const GivenCableId built = ties[{own.a, own.cage}];
    given.tie_cables.push_back(built.valid() ? cables[built] : built);
  }

  given.media = site.media;
  reading.interfaces = {""};
  std::vector<LinkRow> rows;
  rows.reserve(site.links.size());
  for (const LinkId id : site.links.ids()) {
    if (site.links[id].is_gone) continue;
    LinkRow& row = rows.emplace_back(site.links[id]);
    row.a.device = devices[row.a.device];
    row.b.device = devices[row.b.device];
    row.line = static_cast<int>(id.index);
    const auto laid = std::span(site.link_cables).subspan(row.first_cable, site.media[row.media].cables.size());
    row.first_cable = static_cast<std::uint32_t>(reading.link_cables.size());
    for (const GivenCableId cable : laid) reading.link_cables.push_back(cables[cable]);
  }
  add_networks(rows, reading);
  add_links(std::move(rows), reading);
  reading.errors.throw_if_any();
  add_subnets(reading);
  add_shapes(reading);
  for (const int row : given.link_lines) given.new_links.add(site.is_new(LinkId{0}.after(row)) ? 1 : 0);

  scenario.systems = std::move(reading.systems);
  design.fabric.warnings = site.warnings;
  design.fabric.warnings.insert(design.fabric.warnings.end(), reading.warnings.begin(), reading.warnings.end());
  return std::move(design);
}

}  // namespace fabricbom::core
