// What the form's lists offer.
#pragma once

#include "formats/json/json.hpp"
#include "input/open_scenario.hpp"

namespace fabricbom::core {

/// For each kind that a key can name, such as `switch`: its entries, each with its `value`, a `label` in words and
/// perhaps a `group`.
Json catalog_choices(const Library& library);

/// The same for the fields `recipe`, `switch`, `planes`, `oversubscription` and `media`, with only the values that the
/// scenario can be built with.
Json workable_choices(const OpenScenario& scenario);

}  // namespace fabricbom::core
