#include "scenario/keys/key.hpp"

#include <fmt/core.h>

namespace fabricbom::core::keys {
namespace {

void read_key(Fields& fields, const Key& key, const Reading& reading) {
  if (key.is_required) fields.require(key.name);
  fields.visit(key.name, [&](const Node& node) {
    if (!key.partner.empty()) fields.require(key.partner);
    for (const std::string_view rival : key.rivals) {
      if (fields.find(rival) != nullptr)
        reject(node.key_place, "conflict", fmt::format("'{}' conflicts with '{}': {}", key.name, rival, key.rivalry),
               "keep one of the two");
    }
    if (!key.section.empty()) read_keys(node, key.section, reading);
    if (key.value.read) key.value.read(node, reading);
  });
}

Json write_key(const Key& key, const Writing& writing) {
  Json json = key.value.write ? key.value.write(writing) : write_keys(key.section, writing);
  return json.is_null() ? key.blank : json;
}

std::string default_of(const Key& key) {
  if (key.is_required) return "required";
  if (!key.usual.empty() || !key.section.empty()) return std::string(key.usual);
  const Json json = write_key(key, {Catalog{}, Scenario{}});
  if (json.is_null() || json.is_structured()) return "";
  const std::string text = json.is_string() ? json.get<std::string>() : json.dump();
  return text.empty() || is_digit(text[0]) ? text : "`" + text + "`";
}

}  // namespace

Keys::Keys(std::initializer_list<Key> rows) {
  for (const Key& row : rows) {
    if (!row.exists) continue;
    if (!row.name.empty()) {
      push_back(row);
      continue;
    }
    for (const Key& inner : row.section) {
      push_back(inner);
      back().is_saved = inner.is_saved && row.is_saved;
      if (!inner.stage) back().stage = row.stage;
    }
  }
}

Key::Key(std::string_view key, Binding binding, std::string_view meaning, std::string_view by_default)
    : name(key), help(meaning), usual(by_default), value(std::move(binding)) {}

Key::Key(std::string_view key, Keys keys, std::string_view meaning, std::string_view by_default)
    : name(key), help(meaning), usual(by_default), section(std::move(keys)) {}

Key&& Key::decides(Stage first) && {
  stage = first;
  return std::move(*this);
}
Key&& Key::needs(Needs part) && {
  needed = part;
  return std::move(*this);
}
Key&& Key::names(std::string_view kind) && {
  named_kind = kind;
  return std::move(*this);
}

Key&& Key::instead_of(std::vector<std::string_view> others, std::string_view why) && {
  rivals = std::move(others);
  rivalry = why;
  return std::move(*this);
}
Key&& Key::along_with(std::string_view other) && {
  partner = other;
  return std::move(*this);
}
Key&& Key::required(bool holds) && {
  is_required = holds;
  return std::move(*this);
}
Key&& Key::only_if(bool holds) && {
  exists = holds;
  return std::move(*this);
}
Key&& Key::read_first() && {
  is_early = true;
  return std::move(*this);
}
Key&& Key::saved_if(bool holds) && {
  is_saved = holds;
  return std::move(*this);
}
Key&& Key::blank_saved_as(Json saved) && {
  blank = std::move(saved);
  return std::move(*this);
}

Json Key::unless_empty(Json json) {
  if (json.is_string() ? json.get_ref<const std::string&>().empty() : json.empty()) return {};
  return json;
}

Key group(Keys keys) { return {"", std::move(keys), ""}; }

void read_keys(Fields& fields, const Keys& keys, const Reading& reading) {
  for (const bool early : {true, false}) {
    for (const Key& key : keys) {
      if (key.is_early == early) read_key(fields, key, reading);
    }
  }
}

void read_keys(const Node& node, const Keys& keys, const Reading& reading) {
  Fields::of(node, reading.errors, [&](Fields& fields) { read_keys(fields, keys, reading); });
}

void read_or_reject(const Node& node, const Keys& keys, const Reading& reading) {
  Errors errors;
  read_keys(node, keys, {reading.library, reading.scenario, reading.currency, errors, reading.warnings});
  errors.throw_if_any();
}

Json write_keys(const Keys& keys, const Writing& writing) {
  Json json;
  for (const Key& key : keys) {
    Json value = key.is_saved ? write_key(key, writing) : Json();
    if (!value.is_null()) json[std::string(key.name)] = std::move(value);
  }
  return json;
}

Json form_of(const Keys& keys) {
  // A key with nothing under it, as when its lines are commented out, is an empty map.
  Json form{{"type", {"object", "null"}}, {"properties", Json::object()}};
  for (const Key& key : keys) {
    Json property{{"description", key.help}, {"x-default", default_of(key)}};
    if (key.stage) property["x-stage"] = *key.stage;
    if (!key.named_kind.empty()) property["x-names"] = key.named_kind;
    if (!key.rivals.empty()) property["x-rivals"] = key.rivals;
    property.update(key.section.empty() ? key.value.form() : form_of(key.section));
    form["properties"][std::string(key.name)] = std::move(property);
    if (!key.is_required) continue;
    form["type"] = "object";
    form["required"].push_back(key.name);
  }
  form["additionalProperties"] = false;
  return form;
}

}  // namespace fabricbom::core::keys
