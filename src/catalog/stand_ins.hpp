// Which parts of one maker can be ordered in place of each other, whatever the design.
#pragma once

#include <vector>

#include "catalog/catalog.hpp"

namespace fabricbom::core {

/// Whether a module or switch has all the modes and the reach or ports of another, in the same form: MMS4X00-NS, which
/// runs both protocols, does all of the Ethernet-only MMS4X00-NS-T.
bool does_all_of(PartId one, PartId other, const Catalog& catalog);

/// Whether a switch is sold for that power supply, or the catalog does not say.
bool runs_on(const Part& part, PowerSupply supply);

/// The other parts that do all of this one.
std::vector<PartId> stand_ins_for(PartId part, const Catalog& catalog);

}  // namespace fabricbom::core
