// Puts new equipment into the free units of built racks, and adds racks where there are none.
#pragma once

#include <optional>

#include "generate/size/sizing.hpp"
#include "grow/worksite.hpp"

namespace fabricbom::core {

/// Where a switch or a server is to stand.
struct RackWish {
  Count room = 0;
  RackId anchor;  ///< a rack of systems; none if any place in the room will do
  Count rack_set = 0;
  Count pathway = 0;
  bool all_feeds = true;
  bool by_row = false;  ///< it must stand in the row of its anchor
};

/// For a switch on one side of one plane. As on a new site, planes and the two sides of a front-end network never share
/// a rack, and a rack is on one feed only where each host has another way up.
RackWish wish_for(const Worksite& site, const NetworkSize& network, Count plane, Count side, Count room, RackId anchor);
/// For a switch that is to stand like one in this rack.
RackWish wish_like(const Worksite& site, RackId sibling);

/// An empty one. On the user's own floor it has its slot.
RackId add_system_rack(Worksite& site, const SystemGroup& group, Count room);

/// Names a switch and puts it into free units, or else into a new rack. `device` has its network, plane and tier.
/// `ends` has its links, and those of them that need a panel.
DeviceId add_switch(Worksite& site, Device device, SwitchId model, const RackWish& wish, const RackLoad& ends);
/// Likewise into this very rack.
DeviceId add_switch_in(Worksite& site, Device device, SwitchId model, RackId rack);
/// Free units for one server.
Slot find_server_slot(Worksite& site, const EndpointSpec& server, Count room, RackId anchor);

}  // namespace fabricbom::core
