// Makes a Design of a worksite, by the steps and with the checks of the reader of tables.
#pragma once

#include "grow/worksite.hpp"

namespace fabricbom::core {

/// Rooms without racks, and cables without links, are left out. `scenario` is the site's, and gets the
/// entries of `systems` that the racks make. Given::link_lines has the number of each link's row in `site`.
Design assemble(const Worksite& site, Scenario& scenario);

}  // namespace fabricbom::core
