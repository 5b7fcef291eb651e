#include "routes/scenario_form.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <span>
#include "formats/files/embedded.hpp"
#include "formats/files/text_file.hpp"
#include "routes/form_keys.hpp"
#include "scenario/keys/scenario_keys.hpp"
#include "scenario/read/saved_plan.hpp"

namespace fabricbom::core {

namespace {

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

Node node_of(const Json& value) {
  if (!value.is_structured())
    return {.kind = Node::Kind::scalar, .text = std::string(trimmed(decode_text(value.get<std::string>())))};
  Node node{.kind = value.is_array() ? Node::Kind::list : Node::Kind::map};
  for (const auto& item : value.items()) node.children.emplace_back(node_of(item.value())).key = item.key();
  return node;
}

KeyChange change_of(KeyPath path, std::optional<Node> value) {
  constexpr std::size_t deepest = 12;
  if (path.empty() || path.size() > deepest || !std::holds_alternative<std::string>(path[0]) ||
      std::ranges::count(path, KeyStep{""}) > 0)
    reject({}, "usage", "this is not a key", "give a name to each of its steps");
  std::vector<std::string> rivals = rivals_of(path);
  return {std::move(path), std::move(value), std::move(rivals)};
}

/// `name` is a short name or a dotted key, and `text` is as for `--set`.
KeyChange field_change(const std::string& name, const std::string& text, const std::vector<FormField>& known) {
  const auto field = std::ranges::find(known, name, &FormField::name);
  const bool is_key = std::ranges::any_of(
      form_keys()["keys"], [top = split(name, '.').at(0)](const Json& key) { return key["name"] == top; });
  if (field == known.end() && !is_key)
    reject({}, "usage", fmt::format("the form has no field '{}'", name), suggestion(name, names_in(known)));
  std::optional<Node> value;
  if (!text.empty())
    value = text.find_first_of("{[\"'") == 0 ? parse_document(uploaded(text + "\n", name)) : node_of(text);
  return change_of(path_of(field != known.end() ? field->key : name), std::move(value));
}

/// An example's name states its size and design, and would go on stating them.
bool has_name_of_example(const Node& root) {
  const Node* name = root.find("name");
  return name != nullptr && std::ranges::any_of(embedded_files(), [&](const EmbeddedFile& file) {
           if (!file.path.starts_with("examples/") || file.text.find(name->text) == std::string_view::npos)
             return false;
           const Node example = parse_document(uploaded(file.text));
           return example.find("name") != nullptr && example.find("name")->text == name->text;
         });
}

/// Leaves the path of the deepest key or value that stands at this place.
bool find_path(const Node& node, const Place& place, Json& path) {
  const auto is_here = [&](const Place& other) { return other.line == place.line && other.column == place.column; };
  for (std::size_t index = 0; index < node.children.size(); ++index) {
    const Node& child = node.children[index];
    path.push_back(node.is_map() ? Json(child.key) : Json(index));
    if (find_path(child, place, path) || is_here(child.place) || (node.is_map() && is_here(child.key_place)))
      return true;
    path.erase(path.size() - 1);
  }
  return false;
}

}  // namespace

std::vector<FormField> fields_of(const Node& root) {
  const Node* systems = root.find("systems");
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

Node scenario_keys_in(const Source& scenario) {
  Node root = parse_document(scenario);
  const std::optional<SavedPlan> saved = SavedPlan::in(root);
  return saved ? saved->stated_keys() : root;
}

Json values_json(const Node& keys) {
  if (keys.kind == Node::Kind::empty) return {};
  if (keys.kind == Node::Kind::scalar) return keys.text;
  Json json = keys.is_map() ? Json::object() : Json::array();
  for (const Node& child : keys.children) (keys.is_map() ? json[child.key] : json.emplace_back()) = values_json(child);
  return json;
}

Json form_values(const Source& scenario, const Plan* plan) {
  const Expected<Node> root = attempt([&] { return scenario_keys_in(scenario); });
  if (!root) return {};
  const Json planned = plan != nullptr ? planned_values(*plan) : Json::object();
  Json form;
  for (const FormField& field : fields_of(*root)) {
    const Node* node = node_at(*root, path_of(field.key));
    form[field.name] = {{"key", field.key},
                        {"value", node != nullptr ? flow_text(*node) : ""},
                        {"planned", planned.value(field.name, "")}};
  }
  return form;
}

std::string edited(const Source& scenario, const Json& request) {
  constexpr std::size_t most_changes = 100;
  const Json fields = request.contains("changes") ? request.value("fields", Json::object()) : request.at("fields");
  const Json steps = request.value("changes", Json::array());
  if (fields.size() + steps.size() > most_changes)
    reject({}, "limit", fmt::format("at most {} keys may be changed at once", most_changes),
           "send the others afterwards");
  const Node root = scenario_keys_in(scenario);
  std::vector<KeyChange> changes;
  for (const auto& item : fields.items())
    changes.push_back(field_change(item.key(), std::string(trimmed(item.value().get<std::string>())), fields_of(root)));
  for (const Json& change : steps) {
    KeyPath path;
    for (const Json& step : change.at("key"))
      path.push_back(step.is_string() ? KeyStep{step.get<std::string>()} : KeyStep{step.get<std::size_t>()});
    changes.push_back(change_of(std::move(path),
                                change.at("value").is_null() ? std::nullopt : std::optional(node_of(change["value"]))));
  }
  const bool changes_design = std::ranges::any_of(changes, [](const KeyChange& change) {
    return keys::stage_of(std::get<std::string>(change.path[0])) != keys::Stage::none;
  });
  if (changes_design && has_name_of_example(root)) changes.insert(changes.begin(), {path_of("name")});
  return changed_text(scenario, changes);
}

FormPlace form_place(const Place& place) {
  const bool in_recipe = place.source->kind == Source::Kind::recipe;
  const Expected<Node> root =
      attempt([&] { return in_recipe ? parse_document(*place.source) : scenario_keys_in(*place.source); });
  Json path = Json::array();
  const bool is_found = root && find_path(*root, place, path);
  if (in_recipe) {
    // A scenario has one switch where a recipe may list several.
    if (is_found && path.back().is_number()) path.erase(path.size() - 1);
    if (!is_found || path[0] != "networks") path = Json::array({"topology"});
  } else if (!is_found) {
    return {};
  }
  std::vector<std::string> steps;
  for (const Json& step : path) steps.push_back(step.is_string() ? step.get<std::string>() : step.dump());
  for (const FormField& field : fields_of(root.value_or(Node{}))) {
    if (same_key(field.key, joined(steps, "."))) return {path, field.name};
  }
  return {path};
}

}  // namespace fabricbom::core
