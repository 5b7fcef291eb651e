// Puts every box of the systems and every switch into the fabric, with its name and its place in a rack.
#pragma once

#include <vector>

#include "catalog/catalog.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

struct PieceDevices {
  std::vector<DeviceId> leaves;  ///< as Piece::leaves, and likewise the others
  std::vector<DeviceId> spines;
  std::vector<DeviceId> superspines;
};

struct DeviceIndex {
  std::vector<std::vector<DeviceId>> hosts;         ///< by system group
  std::vector<std::vector<PieceDevices>> switches;  ///< by network, then piece
};

DeviceIndex add_devices(Fabric& fabric, const Scenario& scenario, const Site& site, const Sizing& sizing,
                        const Catalog& catalog);

/// One of a set of boxes of one of the systems in a rack. `system` and `box` count from 0.
Device system_box(const SystemModel& model, const BoxSet& set, Count system, Count box, RackId rack,
                  const std::string& rack_name, const Catalog& catalog);

}  // namespace fabricbom::core
