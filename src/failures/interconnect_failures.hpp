// What single failures take from the bandwidth between halls or buildings.
#pragma once

#include <functional>
#include "failures/failure_classes.hpp"

namespace fabricbom::core {

/// No GPU is cut off from its own copy. The bandwidth kept is that of the two copies that lose the largest share of the
/// links between them, over all planes.
void fail_interconnect(const Plan& plan, const Carriers& carriers, const std::vector<GroupClass>& floor,
                       ClassBook& book);

/// The same share for one network, after any loss. 1 if `dci` does not join it.
double kept_between_copies(const Plan& plan, NetworkKind network, const std::function<bool(LinkId)>& is_lost);

}  // namespace fabricbom::core
