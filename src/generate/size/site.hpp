// Stage 1: rounds each entry of `systems` to whole systems, and gives every system a rack and a hall.
#pragma once

#include <vector>

#include "catalog/catalog.hpp"
#include "design/site.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

Site make_site(const Scenario& scenario, const Catalog& catalog);

/// With `halls: auto`, moves the walls to where the pods of the compute network end; with two tiers, its units. A pod
/// that a wall cuts short needs all the spines of a full one.
Site with_halls_of_whole_pods(Site site, const Scenario& scenario, const Catalog& catalog);

/// The same site with `systems` in all, shared among the entries in their present proportions.
Site resized(const Site& site, Count systems, const Scenario& scenario, const Catalog& catalog);

}  // namespace fabricbom::core
