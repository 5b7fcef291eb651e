// The table of scenario keys, in the shape from which the page draws its form.
#pragma once

#include "formats/json/json.hpp"
#include "routes/scenario_text.hpp"

namespace fabricbom::core {

/// A key has its `name`, `help` and `default`, and then whichever of these its value can be: one of some `words`;
/// other `text`, perhaps with `examples`, or which `names` something; a map of `keys`; a map with `each` value under a
/// name of the user's; a list of `items`. This is the key of the whole scenario.
const Json& form_keys();

/// The keys of the same map that say the same thing in another way.
std::vector<std::string> rivals_of(const KeyPath& path);

}  // namespace fabricbom::core
