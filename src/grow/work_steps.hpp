// Puts the changes of a revision into steps, rack by rack.
#pragma once

#include <vector>

#include "design/changes.hpp"

namespace fabricbom::core {

/// How the rows of two plans correspond.
struct Counterparts {
  IdVector<DeviceId, DeviceId> devices_after;  ///< of each device before; none if it is gone
  IdVector<LinkId, LinkId> links_before;       ///< of each link after; none if it is new
  std::vector<LinkId> removed_links;
  std::vector<CableId> removed_cables;
  std::vector<PanelId> removed_panels;
};

/// The work in a sequence in which the running GPUs keep their network:
///  1. what is retired is removed;
///  2. new racks and devices are installed;
///  3. new switches are connected, as far as their ports are free;
///  4. links are moved, off a few upper switches at a time, while the others carry the traffic;
///  5. the remaining switches are connected, and last the hosts.
/// `changes` has its states, and gets its steps.
void add_work_steps(const Plan& before, const Plan& after, const Counterparts& pairs, Changes& changes);

}  // namespace fabricbom::core
