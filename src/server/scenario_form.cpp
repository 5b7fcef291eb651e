#include "server/scenario_form.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <span>
#include "formats/files/embedded.hpp"
#include "formats/yaml/values.hpp"
#include "scenario/read/saved_plan.hpp"
#include "scenario/read/scenario_document.hpp"
#include "scenario/read/scenario_reader.hpp"
#include "server/scenario_text.hpp"

namespace fabricbom::core {

namespace {

struct FormField {
  std::string name;
  std::string key;
};

/// The size and the system are those of the first entry of `systems`.
std::vector<FormField> fields_of(const Node& root) {
  const Node* systems = node_at(root, "systems");
  const bool has_entry = systems != nullptr && systems->is_map() && !systems->children.empty();
  const std::string entry = "systems." + (has_entry ? systems->children.front().key : "main");
  return {{"system", entry + ".model"},
          {"gpus", entry + ".gpus"},
          {"recipe", "topology"},
          {"switch", "networks.compute.switch"},
          {"planes", "networks.compute.planes"},
          {"oversubscription", "networks.compute.oversubscription"},
          {"media", "networks.compute.media"}};
}

/// Of a saved plan, its scenario. Nothing if the text is no YAML.
std::optional<Node> scenario_root(const Source& scenario) {
  return attempt([&] {
    Node root = parse_document(scenario);
    const std::optional<SavedPlan> saved = SavedPlan::in(root);
    return saved ? saved->stated_keys() : root;
  });
}

/// Of one of our examples, which have no # but in comments: its lines without the name and the comments.
std::string keys_alone(const std::string& example) {
  std::string text;
  for (std::string line : split(example, '\n')) {
    line.erase(std::min(line.find('#'), line.size()));
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty() && !line.starts_with("name:")) text += line + "\n";
  }
  return text;
}

Json planned_values(const Plan& plan) {
  Json values{{"system", plan.catalog->part(plan.site.groups[0].model).name},
              {"gpus", std::to_string(plan.site.groups[0].gpus)},
              {"recipe", plan.scenario.recipe.name}};
  if (const NetworkSpec* compute = plan.scenario.network(NetworkKind::compute)) {
    const auto in_all_tiers = [&](const auto& value_of) {
      const std::string of_leaves = value_of(compute->hardware(Tier::leaf));
      const auto tiers =
          std::span(all_tiers).first(std::min(plan.network(NetworkKind::compute).tiers, count_of(all_tiers)));
      const auto is_alike = [&](Tier tier) { return value_of(compute->hardware(tier)) == of_leaves; };
      return std::ranges::all_of(tiers, is_alike) ? of_leaves : "mixed";
    };
    values["switch"] = in_all_tiers([&](const HardwareSpec& tier) { return plan.catalog->part(*tier.model).name; });
    values["planes"] = std::to_string(plan.network(NetworkKind::compute).planes);
    values["media"] = in_all_tiers(
        [](const HardwareSpec& tier) { return std::string(name_of(tier.media.value_or(Media::cheapest))); });
    // A leaf's own split, where there is one, sets the ratio.
    if (!compute->leaf.down && !compute->leaf.up)
      values["oversubscription"] = to_text(compute->oversubscription.value_or(Ratio{}));
  }
  return values;
}

}  // namespace

Json form_choices(const Library& library) {
  Json choices{{"media", words_of<Media>()}};
  for (const Datasheet& sheet : library.catalog.datasheets) {
    if ((sheet.kind == "system" || sheet.kind == "switch") && sheet.maker != generic_maker)
      choices[sheet.kind].push_back(sheet.name);
  }
  for (const Node& recipe : library.recipes) choices["recipe"].push_back(read_recipe(recipe).name);
  choices["recipe"].push_back(Recipe().name);
  return choices;
}

Json form_values(const Source& scenario, const Plan* plan) {
  const std::optional<Node> root = scenario_root(scenario);
  if (!root) return {};
  const Json planned = plan != nullptr ? planned_values(*plan) : Json::object();
  Json form;
  for (const FormField& field : fields_of(*root)) {
    const Node* node = node_at(*root, field.key);
    form[field.name] = {{"key", field.key},
                        {"value", node != nullptr ? flow_text(*node) : ""},
                        {"planned", planned.value(field.name, "")}};
  }
  return form;
}

std::string with_fields(const Source& scenario, const Json& fields) {
  const Node root = scenario_root(scenario).value_or(Node{});
  const std::vector<FormField> known = fields_of(root);
  Overrides changes;
  for (const auto& item : fields.items()) {
    const auto field = std::ranges::find(known, item.key(), &FormField::name);
    if (field == known.end())
      reject({}, "usage", fmt::format("the form has no field '{}'", item.key()),
             suggestion(item.key(), names_in(known)));
    const std::string value(trimmed(item.value().get<std::string>()));
    changes.push_back({field->key, value, field->name, value.empty()});
  }
  // An example's name and comments state its size and design, and would go on stating them.
  const auto is_it = [&](const EmbeddedFile& file) {
    return file.path.starts_with("examples/") && file.text == scenario.text;
  };
  if (std::ranges::none_of(embedded_files(), is_it)) return changed_text(scenario, changes);
  return changed_text(uploaded(keys_alone(scenario.text)), changes);
}

std::string field_at(const Place& place) {
  const std::optional<Node> root = scenario_root(*place.source);
  if (!root) return "";
  const auto is_here = [&](const Place& other) { return other.line == place.line && other.column == place.column; };
  for (const FormField& field : fields_of(*root)) {
    const Node* node = node_at(*root, field.key);
    if (node != nullptr && (is_here(node->place) || is_here(node->key_place))) return field.name;
  }
  return "";
}

}  // namespace fabricbom::core
