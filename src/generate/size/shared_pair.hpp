// One pair of switches for the compute and the converged network. The first has the low cages, and owns the switches.
#pragma once

#include "catalog/catalog.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// `front_end` is the network that has `on_compute_leaves`.
[[noreturn]] void refuse_pair(const NetworkSpec& front_end, std::string_view cause);

/// How many cages of each switch the compute network of one zone keeps from the front end. Refuses one that is no pair.
Count cages_of_pair(const NetworkSize& compute, Count zone, const NetworkSpec& spec, const NetworkSize& front_end,
                    const Catalog& catalog);

/// The endpoints' management ports go to the racks of the switches that are really there.
void hand_over_guests(NetworkSize& front_end, NetworkSize& compute);

}  // namespace fabricbom::core
