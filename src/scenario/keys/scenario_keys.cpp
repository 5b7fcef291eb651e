#include "scenario/keys/scenario_keys.hpp"

#include <algorithm>

#include "base/version.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

/// For a key whose reading depends on other keys, and is left to `read_scenario`.
Key read_later(Key key) {
  if (!key.section.empty()) {
    const Keys keys = std::exchange(key.section, {});
    key.value.write = [keys](const Writing& writing) { return write_keys(keys, writing); };
    key.value.form = [keys] { return form_of(keys); };
  }
  key.value.read = {};
  return key;
}

Binding format() {
  return {.write = [](const Writing&) { return Json(file_format); },
          .form =
              [] {
                return forms::titled("format", {{"enum", {file_format, std::to_string(file_format)}}});
              }};
}

Binding site_media() {
  return {.form = [] { return forms::either(word<Media>().form(), record(media_keys).form()); }};
}

void add_keys_in(const Json& form, const std::string& prefix, Stage stage, std::vector<KeyInfo>& found) {
  if (form.contains("anyOf")) {
    for (const Json& choice : form["anyOf"]) add_keys_in(choice, prefix, stage, found);
  }
  for (const char* any : {"items", "additionalProperties"}) {
    if (form.contains(any)) add_keys_in(form[any], prefix + "*.", stage, found);
  }
  if (!form.contains("properties")) return;
  for (const auto& property : form["properties"].items()) {
    const Json& own = property.value();
    const KeyInfo key{prefix + property.key(), own["description"], own["x-default"], own.value("x-stage", stage)};
    found.push_back(key);
    add_keys_in(own, key.path + ".", key.stage, found);
  }
}

/// Calls `visit` with each row that is no section, its dotted path, and what it or its section needs.
void for_each_key(const Keys& keys, const std::string& prefix, Needs needed,
                  const std::function<void(const Key&, const std::string&, Needs)>& visit) {
  for (const Key& key : keys) {
    const std::string path = prefix + std::string(key.name);
    if (key.section.empty()) visit(key, path, std::max(needed, key.needed));
    for_each_key(key.section, path + ".", std::max(needed, key.needed), visit);
  }
}

}  // namespace

Keys scenario_keys(Scenario& scenario) {
  return {
      {"format", format(), "The file format"},
      {"name", scenario.name, short_text(200), "Heads the summary and the workbook", "the file's name"},
      Key{"design", Binding{.form = forms::text},
          "A folder that `plan -o` wrote, or one of [your own tables](designs.md); used as it stands, in place of "
          "`systems`"}
          .names("folder")
          .decides(Stage::graph),
      Key{"baseline", scenario.baseline, text(),
          "The folder of [what is built or ordered](growing.md); the scenario is the whole site afterwards",
          "a new site"}
          .names("folder")
          .saved_if(false),
      read_later({"topology", scenario.recipe.name, Type<std::string>{read_text, as_is, forms::name},
                  "A name from `fabricbom catalog recipe`, which gives the networks their defaults; or `none`, for "
                  "only those you write",
                  "the systems' usual recipe"})
          .names("recipe")
          .decides(Stage::graph),
      Key{"systems", systems(scenario.systems),
          "[Entries](scenario.md#systems) under names of your choice, such as `main`; several make a mixed cluster"}
          .required()
          .decides(Stage::graph),
      Key{"networks", networks(), "Each [key](scenario.md#networks) overrides the recipe's; `off` drops a network",
          "the recipe's"}
          .decides(Stage::graph),
      Key{"media", site_media(), "[Media keys](scenario.md#media) for all networks, but `pin`"}.decides(Stage::media),
      Key{"floor", floor_keys(scenario.floor), "[Buildings, halls, racks and trays](scenario.md#floor)"}.decides(
          Stage::floor),
      {"spares", spares(scenario.spares, scenario.stock),
       "One share for transceivers and cables; or [a share for each category, or a service level](scenario.md#spares)",
       "2% of switches, transceivers and cables"},
      {"reliability", reliability_keys(scenario.reliability),
       "[Failover, restarts and checkpoints](reliability.md#keys)"},
      {"ownership", ownership_keys(scenario.ownership),
       "[Life, energy, space, staff and rent](choosing.md#cost-of-ownership)"},
      {"workload", workload(scenario.workload), "[A training run](workloads.md#a-workload-in-a-scenario)"},
      Key{"naming", naming_keys(scenario.naming), "[The site's names for racks, devices and ports](handover.md#names)"}
          .decides(Stage::names),
      read_later({"commerce", commerce_keys(scenario.commerce),
                  "[Currencies, discounts, packs, lead times, support and licenses](procurement.md#commerce)"}),
      Key{"phases", scenario.phases, phases(), "[Dated steps](procurement.md#phases) in which the site is built",
          "built at once"}
          .decides(Stage::phases),
      Key{"growth", growth_keys(scenario.growth, !scenario.phases.empty()),
          "[When the core is bought](procurement.md#ways-to-grow)"}
          .decides(Stage::phases)};
}

Json saved_form(Scenario scenario, const Catalog& catalog) {
  return write_keys(scenario_keys(scenario), {catalog, scenario});
}

const std::vector<KeyInfo>& all_keys() {
  static const std::vector<KeyInfo> all = [] {
    std::vector<KeyInfo> found;
    add_keys_in(record(scenario_keys).form(), "", Stage::none, found);
    return found;
  }();
  return all;
}

Stage stage_of(const std::string& dotted_key) {
  const std::vector<std::string> steps = split(dotted_key, '.');
  Stage stage = Stage::none;
  // A key comes after the keys above it, so the last match is the nearest.
  for (const KeyInfo& key : all_keys()) {
    const std::vector<std::string> own = split(key.path, '.');
    const auto matches = [](const std::string& step, const std::string& given) {
      return step == "*" || same_key(step, given);
    };
    if (std::ranges::mismatch(own, steps, matches).in1 == own.end()) stage = key.stage;
  }
  return stage;
}

std::vector<GivenKey> keys_of_upper_tiers(NetworkSpec spec) {
  std::vector<GivenKey> given;
  for_each_key(network_keys(spec), "", Needs::nothing, [&](const Key& key, const std::string& path, Needs needed) {
    if (key.given_at && needed != Needs::nothing) given.push_back({path, *key.given_at, needed});
  });
  std::ranges::stable_sort(given, std::greater{}, &GivenKey::needed);
  return given;
}

std::vector<GivenKey> needing(Needs least, std::vector<GivenKey> keys) {
  std::erase_if(keys, [least](const GivenKey& key) { return key.needed < least; });
  return keys;
}

void unset_unused_keys(NetworkSpec& spec, Count tiers, bool keep_users) {
  for_each_key(network_keys(spec), "", Needs::nothing, [&](const Key& key, const std::string&, Needs needed) {
    if (needed > met_by(tiers) && key.unset && !(keep_users && key.given_at)) key.unset();
  });
}

std::vector<std::string> media_key_names() {
  MediaSpec spec;
  std::vector<std::string> names;
  for (const Key& key : media_keys(spec)) names.emplace_back(key.name);
  return names;
}

}  // namespace fabricbom::core::keys
