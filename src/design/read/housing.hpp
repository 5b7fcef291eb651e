// Chooses the racks, units and halls that a design's tables leave open. The systems come first, and the other devices
// then stand near those that they are cabled to.
#pragma once

#include <map>

#include "design/read/rows.hpp"

namespace fabricbom::core {

/// What the steps share. Devices and racks are known by their indexes.
class Housing {
 public:
  Housing(Equipment& equipment, TableReading& table_reading);

  /// Adds a rack for the device in this row, under the next free name such as r0001.
  RackId add_rack(Holds holds, const DeviceRow& first);
  [[nodiscard]] RackRow& rack_of(const DeviceRow& row) const { return racks[row.device.slot.rack.index]; }
  /// Gives a rack whose contents are known its height, its width and its kind.
  void shape(RackRow& own) const;
  /// On the user's own floor, gives a rack the slot of its name, or a chosen rack the free slot nearest to `near`, and
  /// so its hall. `near` may be null.
  void take_slot(RackRow& own, const RackRow* near);
  /// For each device, the other ends of its links. They are read when first asked for.
  const std::vector<std::vector<std::uint32_t>>& neighbors();

  std::vector<RackRow>& racks;
  std::vector<DeviceRow>& devices;
  TableReading& reading;
  const FloorSpec& floor;
  std::size_t given_racks;             ///< the others are chosen
  std::vector<std::uint32_t> by_name;  ///< the devices of the table, in natural order
  std::vector<std::size_t> by_anchor;  ///< the system racks

 private:
  std::set<std::string> names_;  ///< of the racks, in lowercase
  std::map<Holds, Count> last_numbers_;
  std::map<std::string, Count> slots_;
  std::vector<std::vector<std::uint32_t>> neighbors_;
};

/// Hosts, and all that ships in a system's rack. It also puts the system racks in order, and in halls.
void house_systems(Housing& housing);
/// Switches and endpoints.
void house_others(Housing& housing);

}  // namespace fabricbom::core
