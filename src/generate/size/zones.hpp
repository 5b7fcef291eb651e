// Shares the system racks among the halls and buildings.
#pragma once

#include "catalog/catalog.hpp"
#include "design/site.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

/// `site` has its groups. Halls take the racks in order, by what they have room and power for and else evenly, and
/// never part a system. Some may stay empty.
void add_zones(Site& site, const FloorSpec& floor, const Catalog& catalog);

/// Shares each building of `halls: auto` anew among halls that hold whole blocks of so many racks, if one fits a hall.
void align_halls(Site& site, double block, const FloorSpec& floor, const Catalog& catalog);

/// Refuses a hall with no system or not as many as it states, and a `dci` with nothing to join.
void check_zones(const Site& site, const Scenario& scenario, const Catalog& catalog);

}  // namespace fabricbom::core
