// Which racks can be built from what has arrived.
#pragma once

#include <span>
#include "quotes/orders/orders.hpp"

namespace fabricbom::core {

struct Buildable {
  std::vector<RackId> racks;  ///< of systems, in the order in which they are built
  Count ready = 0;            ///< the first so many
  Count gpus = 0;             ///< in those
  Count pods = 0;             ///< of the compute network; none in two tiers
  Count pods_ready = 0;
  std::map<PartId, Count> next_lacks;  ///< for the first rack that is not ready
};

/// Racks are built by phase, and then by name. One is ready when its links are there, with their switches, and those
/// switches' own uplinks and management links up to the top tier. Only the categories that the ledger orders are
/// counted.
Buildable buildable_from(std::span<const OrderRow> ledger, const Plan& plan);

}  // namespace fabricbom::core
