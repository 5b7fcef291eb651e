// Why a network has as many switches of one tier as it has, step by step and in its own numbers.
#pragma once

#include <string>
#include <vector>

#include "design/plan.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// From the GPUs, through every tier below, to this one.
std::vector<std::string> switch_arithmetic(const Plan& plan, const NetworkSize& network, Tier tier);

/// From the GPUs to the `links` that the transceivers or cables of this line serve. Empty where the design was given,
/// and for the links of endpoints, of `dci` and of the management network.
std::vector<std::string> link_arithmetic(const Plan& plan, const BomLine& line, Count links);

}  // namespace fabricbom::core
