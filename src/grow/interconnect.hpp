// Grows `dci` with the copies of the networks that it joins.
#pragma once

#include <deque>

#include "grow/work_network.hpp"

namespace fabricbom::core {

/// Gives every two copies of a joined plane the links that the scenario asks for, on free ports. None is moved.
void grow_interconnect(WorkNetwork& dci, std::deque<WorkNetwork>& networks);

}  // namespace fabricbom::core
