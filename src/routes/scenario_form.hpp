// What the planner's form shows of a scenario, and the changes that it makes.
#pragma once

#include <string>
#include "design/plan.hpp"
#include "formats/json/json.hpp"
#include "routes/scenario_text.hpp"

namespace fabricbom::core {

/// A field that has a short name in the routes.
struct FormField {
  std::string name;
  std::string key;
};
/// The size and the system are those of the first entry of `systems`.
std::vector<FormField> fields_of(const Node& root);

/// The keys of a scenario or a saved plan. It rejects text that is no YAML.
Node scenario_keys_in(const Source& scenario);
/// With every value as text.
Json values_json(const Node& keys);

/// For each of those fields, the `value` that the scenario gives it and, with a plan, what is `planned`.
Json form_values(const Source& scenario, const Plan* plan);

/// The scenario after a request's `fields` and `changes`, which docs/browser.md describes.
std::string edited(const Source& scenario, const Json& request);

/// The key that an error at this place is about, and its field if it has a short name. For an error in a recipe, it is
/// the scenario's key that would override the recipe's.
struct FormPlace {
  Json key;
  std::string field;
};
FormPlace form_place(const Place& place);

}  // namespace fabricbom::core
