// The power feeds and the coolant that each rack depends on.
#pragma once

#include "design/plan.hpp"

namespace fabricbom::core {

/// "A" for feed 1.
inline std::string feed_name(Count feed) { return {static_cast<char>('A' + feed - 1)}; }
/// "A" for pathway 0.
constexpr std::string_view pathway_name(Count pathway) { return pathway == 0 ? "A" : "B"; }

/// The user's own name for a rack's row, or else its number.
std::string row_name(RackId rack, const CabledDesign& plan);

/// Each rack's coolant distribution unit, from 1. Neighbors in a row share one; 0 is a rack that has none.
IdVector<RackId, Count> coolant_units(const Plan& plan);
/// The system that a rack holds; null for a network rack.
const SystemModel* system_in(RackId rack, const Plan& plan);

}  // namespace fabricbom::core
