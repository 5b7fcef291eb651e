// The sites that have not simply one compute network of its own: two fabrics, or one that shares its switches.
#pragma once

#include "catalog/catalog.hpp"
#include "formats/yaml/values.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

/// Rejects a site whose systems are all on `compute2`.
void check_first_fabric(const Scenario& scenario);
/// Whether some systems are on `compute2`. Rejects the user's `keys` for it, which may be null, if they say otherwise.
bool has_second_fabric(const Node* keys, const Scenario& scenario);
/// Once all networks are read: rejects what cannot go with two fabrics.
void check_two_fabrics(const Scenario& scenario);

/// With `on_compute_leaves`, makes the compute network one tier, and the converged network a pair of its switches.
void share_leaves(Scenario& scenario, const Catalog& catalog);

}  // namespace fabricbom::core
