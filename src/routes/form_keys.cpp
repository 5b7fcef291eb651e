#include "routes/form_keys.hpp"

#include <algorithm>

#include "scenario/keys/scenario_keys.hpp"
#include "scenario/keys/types.hpp"

namespace fabricbom::core {
namespace {

void add_each(Json& list, const Json& values) {
  for (const Json& value : values) {
    if (std::ranges::count(list, value) == 0) list.push_back(value);
  }
}

/// `schema` is the JSON Schema of the key's value, or of one of its alternatives.
void add_values(const Json& schema, Json& key) {
  static const std::map<std::string, Json> named_words{
      {"flag", {"true", "false"}}, {"off", {"off"}}, {"auto", {"auto"}}};
  if (const auto words = named_words.find(schema.value("title", "")); words != named_words.end())
    return add_each(key["words"], words->second);
  if (schema.contains("anyOf")) {
    // The pattern beside a list of words only allows their other spellings.
    if (schema["anyOf"][0].contains("enum")) return add_each(key["words"], schema["anyOf"][0]["enum"]);
    for (const Json& choice : schema["anyOf"]) add_values(choice, key);
    return;
  }
  const bool is_named_map = schema.value("additionalProperties", Json()).is_object();
  if (is_named_map) add_values(schema["additionalProperties"], key["each"] = Json::object());
  if (schema.contains("items")) return add_values(schema["items"], key["items"] = Json::object());
  if (schema.contains("properties")) {
    for (const auto& property : schema["properties"].items()) {
      const Json& own = property.value();
      Json child{{"name", property.key()}, {"help", own["description"]}, {"default", own["x-default"]}};
      if (own.contains("x-names")) child["names"] = own["x-names"];
      if (own.contains("x-rivals")) child["rivals"] = own["x-rivals"];
      add_values(own, child);
      key["keys"].push_back(std::move(child));
    }
  } else if (!is_named_map && schema.value("type", Json()) != "null") {
    key["text"] = true;
    if (schema.contains("examples")) add_each(key["examples"], schema["examples"]);
  }
}

/// Null if the table has none.
const Json* key_below(const Json& key, const KeyStep& step) {
  const auto* name = std::get_if<std::string>(&step);
  if (name != nullptr && key.contains("keys")) {
    for (const Json& child : key["keys"]) {
      if (same_key(child["name"].get<std::string>(), *name)) return &child;
    }
  }
  const char* any = name != nullptr ? "each" : "items";
  return key.contains(any) ? &key[any] : nullptr;
}

}  // namespace

const Json& form_keys() {
  static const Json root = [] {
    Json key = Json::object();
    add_values(keys::record(keys::scenario_keys).form(), key);
    return key;
  }();
  return root;
}

std::vector<std::string> rivals_of(const KeyPath& path) {
  const Json* parent = &form_keys();
  for (const KeyStep& step : std::span(path).first(path.size() - 1))
    parent = parent != nullptr ? key_below(*parent, step) : nullptr;
  const Json* own = parent != nullptr ? key_below(*parent, path.back()) : nullptr;
  if (own == nullptr || !own->contains("name")) return {};
  // Of two rivals, the table names only the earlier at the later.
  std::vector<std::string> rivals = own->value("rivals", std::vector<std::string>{});
  for (const Json& sibling : parent->at("keys")) {
    if (sibling.contains("rivals") && std::ranges::count(sibling["rivals"], own->at("name")) > 0)
      rivals.push_back(sibling["name"]);
  }
  return rivals;
}

}  // namespace fabricbom::core
