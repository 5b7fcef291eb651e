#include "generate/size/shared_pair.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "generate/size/leaf_split.hpp"
#include "generate/size/upper_tiers.hpp"

namespace fabricbom::core {

void refuse_pair(const NetworkSpec& front_end, std::string_view cause) {
  refuse(front_end.on_compute_leaves.place, std::string(too_large),
         fmt::format("one pair of switches cannot carry both networks: {}", cause),
         "remove `on_compute_leaves`, or use fewer systems or endpoints, or a larger switch");
}

Count cages_of_pair(const NetworkSize& compute, Count zone, const NetworkSpec& spec, const NetworkSize& front_end,
                    const Catalog& catalog) {
  const Count ports_per_cage = LeafPorts(spec, front_end, catalog).down().mode.ports;
  Count leaves = 0;
  Count most = 0;
  for (const Piece& piece : compute.pieces) {
    if (piece.zone != zone) continue;
    for (const LeafSize& leaf : piece.leaves) {
      ++leaves;
      Count cages = 0;
      Count links = 0;
      for (const Allotment& allotment : piece.allotments_of(leaf)) {
        const Demand& demand = piece.demands[allotment.demand];
        cages += demand.ports.cages_for(allotment.nodes * demand.links);
        links += allotment.nodes * demand.links;
      }
      // A switch has a limit of ports too.
      most = std::max({most, cages, ceil_div(links, ports_per_cage)});
    }
  }
  if (leaves != 2)
    refuse_pair(spec,
                fmt::format("the compute network's planes and rails take {}", counted(leaves, "switch", "switches")));
  return round_up(most, 2);  // a cage that blocks its neighbor is the odd one of a pair
}

void hand_over_guests(NetworkSize& front_end, NetworkSize& compute) {
  for (Piece& guest : front_end.pieces) {
    auto own = guest.leaves.begin();
    for (Piece& piece : compute.pieces) {
      if (piece.zone != guest.zone) continue;
      for (LeafSize& leaf : piece.leaves) leaf.guest_ports += std::exchange((own++)->guest_ports, 0);
    }
  }
}

}  // namespace fabricbom::core
