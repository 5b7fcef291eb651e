// Checks a BOM against itself, with no design to go by.
#pragma once

#include "quotes/check/bom_check.hpp"

namespace fabricbom::core {

/// Plugs against cages, by form factor and top; and the ends of fibers against the modules' connectors.
BomCheck check_against_itself(const PriceList& bom, const Catalog& catalog);

}  // namespace fabricbom::core
