// The generator's arithmetic for the whole site, as if nothing were built.
#pragma once

#include <set>

#include "design/site.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// It gives the numbers of systems and endpoints, and the shape of whatever has no built model to follow.
struct GrowthTarget {
  Site site;
  Sizing sizing;
  Site hall_quotas;  ///< with `growth.room_for_gpus`, the site at that size
  /// The baseline's leaves that get new uplinks in other cages, before they give up their only cable.
  std::set<DeviceId> bridged;
};

}  // namespace fabricbom::core
