// Grows the spines and superspines of a network to take its new leaves.
#pragma once

#include "grow/work_network.hpp"

namespace fabricbom::core {

/// Gives each leaf the uplinks that it wants, by the first of these that has the ports:
///  1. the spines that are built;
///  2. with two tiers, more spines, over which all uplinks are spread anew;
///  3. with two tiers, a third: the built spines keep as many leaves as leave room for their own uplinks, and become
///  the
///     first pod;
///  4. with three tiers, a new pod; and if the superspines are full, more of those.
void grow_upper_tiers(WorkNetwork& network);

}  // namespace fabricbom::core
