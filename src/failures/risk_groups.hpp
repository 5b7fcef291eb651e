// What fails together because it depends on one thing on the floor, or shares an NVLink domain.
#pragma once

#include <span>
#include <string>
#include <vector>
#include "design/utilities.hpp"

namespace fabricbom::core {

/// Both lists are sorted.
struct RiskGroup {
  std::string name;  ///< as a target, without its kind
  std::vector<DeviceId> devices;
  std::vector<IdRange<LinkId>> runs;  ///< of neighboring links, each within one segment

  [[nodiscard]] std::vector<LinkId> links() const;
  [[nodiscard]] bool holds(LinkId link) const;
};

/// The switches of each plane of a network.
std::vector<RiskGroup> plane_groups(const Fabric& fabric, NetworkKind network);
/// The same, from a list of all the network's switches.
std::vector<RiskGroup> plane_groups(const Fabric& fabric, std::span<const DeviceId> switches);
std::vector<RiskGroup> halls_as_groups(const Plan& plan);
std::vector<RiskGroup> core_room_groups(const Plan& plan);
/// The network racks on each power feed. A rack of GPUs is on every feed and survives the loss of one, so it is in no
/// group.
std::vector<RiskGroup> feed_groups(const Plan& plan);
std::vector<RiskGroup> coolant_groups(const Plan& plan);
/// The links on the tray above each row, and on that of each cross aisle. With diverse pathways each has two trays,
/// whose names end in /A and /B.
std::vector<RiskGroup> tray_groups(const Plan& plan);

/// The links that leave each building, likewise by pathway.
std::vector<RiskGroup> duct_groups(const Plan& plan);

/// The devices with GPUs, rack by rack and from the bottom of each.
std::vector<DeviceId> hosts_by_place(const Fabric& fabric);

struct NvlinkDomains {
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;  ///< several where bridges join a host's GPUs in pairs
  };
  IdVector<DeviceId, Range> of_device;  ///< of a host or an NVLink switch box
  std::vector<Count> gpus;              ///< by domain
};
NvlinkDomains nvlink_domains(const Plan& plan);

}  // namespace fabricbom::core
