// The steps of reading a design, in their order, and the rows that they hand on.
#pragma once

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

  NameIndex<DeviceId> devices{"devices.csv"};
  NameIndex<PanelId> panels{"devices.csv"};
  IdVector<DeviceId, Place> device_rows;
  IdVector<PanelId, Place> panel_rows;
  std::vector<GivenCableId> link_cables;  ///< of all links; LinkRow::first_cable points into it
  std::vector<std::string> interfaces;    ///< each name once; the first is empty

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

struct RackRow {
  Rack rack;
  Position at;
  bool holds_systems = false;
  Count coolant_unit = 0;
  std::optional<Count> first_phase;  ///< of the first thing in it, which may be a switch for another rack's systems
  Place place;
  // From devices.csv.
  SystemId system;
  std::optional<Count> phase;  ///< of its systems
  Count hosts = 0;
};

/// Until `add_devices`, its rack is the index of a RackRow.
struct DeviceRow {
  Device device;
  bool is_panel = false;
  std::optional<Count> phase;
  Place place;
};

struct LinkEnd {
  DeviceId device;
  std::uint32_t cage = 0;       ///< as Cage::number
  std::uint32_t interface = 0;  ///< into TableReading::interfaces
  std::uint8_t port = 0;
  bool is_management_socket = false;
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

/// Also names the site's buildings and halls.
std::vector<RackRow> read_rack_rows(TableReading& reading);
/// Notes in `racks` which systems they hold.
std::vector<DeviceRow> read_device_rows(std::vector<RackRow>& racks, const TableReading& reading);
/// Adds the racks and the site, and returns the id of each row.
std::vector<RackId> add_racks(std::vector<RackRow> rows, TableReading& reading);
void add_devices(std::vector<DeviceRow> rows, const std::vector<RackId>& racks, TableReading& reading);
/// Reads cables.csv too.
std::vector<LinkRow> read_link_rows(TableReading& reading);
/// Works out what holds for each whole network, and which one each endpoint is in.
void add_networks(const std::vector<LinkRow>& rows, TableReading& reading);
/// With their cages and segments.
void add_links(std::vector<LinkRow> rows, TableReading& reading);
void add_subnets(TableReading& reading);

/// Which of Site::zones a rack stands in.
inline Count zone_of_rack(RackId rack, Span span, const Design& design) {
  return span == Span::hall       ? design.site.hall_of(design.racks[rack].system_rack)
         : span == Span::building ? design.given.positions[rack].building
                                  : 0;
}

/// The endpoint or fabric manager that a device is.
EndpointSpec endpoint_of(DeviceId id, const TableReading& reading);

}  // namespace fabricbom::core
