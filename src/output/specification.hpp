// A part in the terms that any maker would quote it by.
#pragma once

#include <string>
#include "model/catalog.hpp"

namespace fabricbom::core {

/// Of a module or a cable, what it must be to fit and to reach, with no maker's name but for a module's coding. Of
/// anything else, its description.
std::string specification_of(PartId id, const Catalog& catalog);

}  // namespace fabricbom::core
