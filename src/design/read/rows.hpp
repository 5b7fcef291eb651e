// The steps of reading a design, in their order, and the rows that they hand on.
#pragma once

#include <set>

#include "design/read/design_reader.hpp"
#include "design/read/table_file.hpp"

namespace fabricbom::core {

/// What the steps share. Each adds to `design`.
struct TableReading {
  std::filesystem::path folder;
  const Scenario& scenario;
  const Catalog& catalog;
  KeptColumns kept;
  PartIndex parts;

  Design design;
  std::vector<SystemSpec> systems;
  Count open_links = 0;
  Warnings warnings;
  std::vector<Count> building_of_room;

  // A row with a fault is left out, and reading goes on. What only follows from its absence is no further fault.
  Errors errors;
  std::set<std::string> faulty_devices;  ///< their names, in lowercase
  std::set<DeviceId> with_faulty_links;

  NameIndex<DeviceId> devices{"devices.csv"};
  NameIndex<PanelId> panels{"devices.csv"};
  IdVector<DeviceId, Place> device_rows;
  IdVector<PanelId, Place> panel_rows;
  std::vector<GivenCableId> link_cables;  ///< of all links; LinkRow::first_cable points into it
  std::vector<std::string> interfaces;    ///< each name once; the first is empty

  void add_fault(const Place& place, std::string code, std::string message, std::string help) {
    errors.add({place, std::move(code), std::move(message), {std::move(help)}});
  }
  [[nodiscard]] bool is_faulty(std::string_view device) const {
    return !faulty_devices.empty() && faulty_devices.contains(lowercase(device));
  }
  /// The phase in a row, from 0; nothing if the phases are to be worked out.
  [[nodiscard]] std::optional<Count> phase_in(const TableFile::Row& row, const TableFile::Column& column) const {
    if (!column || !kept.phases || scenario.phases.empty()) return std::nullopt;
    return Whole{1, count_of(scenario.phases)}(row[column]) - 1;
  }
  /// It rejects one that the scenario lacks.
  [[nodiscard]] NetworkKind network_in(const Node& cell) const;
  /// The system that a box is part of.
  [[nodiscard]] SystemId system_of(const Device& box) const {
    return design.site.groups[design.racks[box.slot.rack].group.value()].model;
  }
  /// The adapters with which a system's hosts face this network; null if there are none.
  [[nodiscard]] const AdapterSet* adapters_of(SystemId system, NetworkKind network) const;
};

enum class Holds { systems, network, core, servers };

/// A row of racks.csv, or a rack that devices.csv names or that is chosen.
struct RackRow {
  Rack rack;  ///< its height is 0 while it is open
  Position at;
  std::optional<Holds> holds;
  Count coolant_unit = 0;
  std::optional<Count> first_phase;  ///< of the first thing in it, which may be a switch for another rack's systems
  Place place;
  // Its cells, each without a text while it is open.
  Node building;
  Node hall;
  Node row;
  bool has_position = false;
  bool lacks_hosts = false;  ///< its row says `systems`. That is a fault, and it is read on as a network rack.
  // From devices.csv.
  SystemId system;
  std::optional<Count> phase;  ///< of its systems
  Count hosts = 0;
  /// Where it belongs among the system racks, for a floor that is open: its own number, or that of the one before it.
  Count anchor = 0;

  [[nodiscard]] bool holds_systems() const { return holds == Holds::systems; }
};

/// Until `add_devices`, its rack is the index of a RackRow. Its rack is none and its unit 0 while they are open.
struct DeviceRow {
  Device device;
  bool is_panel = false;
  std::optional<Count> phase;
  Place place;
  SystemId system;  ///< of a host or another box that is no switch
};

struct Equipment {
  std::vector<RackRow> racks;
  std::vector<DeviceRow> devices;
};

struct LinkEnd {
  DeviceId device;
  std::uint32_t cage = 0;       ///< as Cage::number
  std::uint32_t interface = 0;  ///< into TableReading::interfaces
  std::uint8_t port = 0;
  bool is_management_socket = false;
  std::uint32_t modes =
      ~0U;  ///< a bit for each of its cage's modes that it may be in, as far as is known; none if its link has a fault
};

/// `a` is the lower end, whichever columns it was in.
struct LinkRow {
  LinkEnd a;
  LinkEnd b;
  Speed speed;
  Length run;               ///< zero if it is open
  std::uint32_t media = 0;  ///< into Given::media
  std::uint32_t first_cable = 0;
  int line = 0;
  NetworkKind network = NetworkKind::compute;
  std::uint8_t plane = 0;
  std::optional<std::uint8_t> phase;
};

/// None if the folder has no racks.csv.
std::vector<RackRow> read_rack_rows(TableReading& reading);
/// Notes in the racks what they hold. Without racks.csv, it adds those that the rows name.
void read_device_rows(Equipment& equipment, TableReading& reading);
/// Gives each device its rack and unit, and each rack its hall, and adds the boxes that a rack-scale system implies.
void choose_racks_and_units(Equipment& equipment, TableReading& reading);
/// Names the site's buildings and rooms, and gives each rack its room and, unless none has one, its position.
void settle_floor(std::vector<RackRow>& racks, TableReading& reading);
/// Adds the racks and the site, and returns the id of each row.
std::vector<RackId> add_racks(std::vector<RackRow> rows, TableReading& reading);
void add_devices(std::vector<DeviceRow> rows, const std::vector<RackId>& racks, TableReading& reading);
/// Reads cables.csv too.
std::vector<LinkRow> read_link_rows(TableReading& reading);
/// Works out what holds for each whole network, and which one each endpoint is in. It drops the rows with faults.
void add_networks(std::vector<LinkRow>& rows, TableReading& reading);
/// Adds the attachments of a network with these links, and settles the mode of each host's cages.
void attach_hosts(Network& network, const std::vector<LinkRow*>& links, TableReading& reading);
/// With their cages and segments.
void add_links(std::vector<LinkRow> rows, TableReading& reading);
void add_subnets(TableReading& reading);
/// Notes which networks are no Clos, and numbers the pods that are open.
void add_shapes(TableReading& reading);

/// The boxes of a rack's system that a device in its unit is one of; null if it is bought by itself.
const BoxSet* box_set_of(const Device& device, SystemId system, const Catalog& catalog);

/// Which of Site::zones a rack stands in.
inline Count zone_of_rack(RackId rack, Span span, const Design& design) {
  return span == Span::hall       ? design.site.hall_of(design.racks[rack].system_rack)
         : span == Span::building ? design.site.building_of(design.racks[rack].system_rack)
                                  : 0;
}

/// The endpoint or fabric manager that a device is.
EndpointSpec endpoint_of(DeviceId id, const TableReading& reading);

}  // namespace fabricbom::core
