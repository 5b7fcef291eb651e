// Where a key belongs that was written in the wrong place: `halls` is `floor.halls`.
#pragma once

#include "formats/yaml/document.hpp"

namespace fabricbom::core {

/// The same failure, in which each unknown key of `root` that the scenario has elsewhere says where.
Failure with_homes_of_keys(const Failure& failure, const Node& root);

}  // namespace fabricbom::core
