// All that a GPU's planes have in common: what by itself cuts the GPU off.
#pragma once

#include <vector>
#include "failures/failure_classes.hpp"

namespace fabricbom::core {

/// From the GPU outward. `model` is of the compute network.
std::vector<SharedPart> parts_shared_by(Gpu gpu, const Plan& plan, const Carriers& carriers,
                                        const std::vector<GroupClass>& floor, ImpactModel& model);

/// The same for the first GPU of each entry of `systems`.
std::vector<SharedPart> parts_shared_by_first_gpus(const Plan& plan, const Carriers& carriers,
                                                   const std::vector<GroupClass>& floor, const NetworkGraph& graph);

/// The compute network that a host is on.
NetworkKind fabric_of(DeviceId host, const Design& design);

}  // namespace fabricbom::core
