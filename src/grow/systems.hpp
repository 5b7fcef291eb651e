// Brings the systems of a built site to those of the scenario.
#pragma once

#include "grow/target.hpp"
#include "grow/worksite.hpp"

namespace fabricbom::core {

/// Retires the racks that the scenario names, and what it has fewer of; then adds what it has more of. Servers first
/// fill up the racks of their kind.
void revise_systems(Worksite& site, const GrowthTarget& target);

}  // namespace fabricbom::core
