// Writes what comes from the table of scenario keys: the scenario's JSON Schema, a recipe's networks in the catalog's
// schema, and each table in docs/ that stands under a line `<!-- keys: PREFIX -->`.
// usage: key_references ROOT [--check]
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "scenario/keys/scenario_keys.hpp"
#include "scenario/keys/types.hpp"

namespace fabricbom::core::keys {
namespace {

using Files = std::map<std::filesystem::path, std::string>;

std::string text_of(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path).rdbuf();
  return content.str();
}

/// Moves each titled form to `definitions`, and takes out what is only for the manual.
void tidy(Json& form, Json& definitions) {
  if (!form.is_structured()) return;
  for (Json& inner : form) tidy(inner, definitions);
  if (!form.is_object()) return;
  Json reference = Json::object();
  if (form.erase("x-default") > 0) {
    static const std::regex link(R"(\[([^\]]*)\]\([^)]*\))");
    for (const char* own : {"x-stage", "x-names", "x-rivals"}) form.erase(own);
    reference["description"] = form["description"] =
        std::regex_replace(form["description"].get<std::string>(), link, "$1");
  }
  if (!form.contains("title")) return;
  const std::string title = form["title"];
  form.erase("title");
  form.erase("description");
  reference["$ref"] = "#/definitions/" + title;
  definitions[title] = std::exchange(form, reference);
}

/// What has no keys under it takes one line.
std::string laid_out(const Json& value, const std::string& indent = "") {
  if (!value.is_structured()) return value.dump();
  const std::string line = value.dump();
  const bool is_long = line.find(R"("description":)") != line.rfind(R"("description":)");
  const std::string start = is_long ? "\n " + indent : "";
  std::vector<std::string> members;
  for (const auto& item : value.items())
    members.push_back(start + (value.is_object() ? Json(item.key()).dump() + ": " : "") +
                      laid_out(item.value(), indent + " "));
  return line.front() + joined(members, is_long ? "," : ", ") + line.back();
}

void add_definitions_used(const Json& form, const Json& definitions, std::map<std::string, Json>& used) {
  if (!form.is_structured()) return;
  if (form.contains("$ref")) {
    const std::string title = split(form["$ref"].get<std::string>(), '/').back();
    if (used.emplace(title, definitions.at(title)).second) add_definitions_used(used[title], definitions, used);
  }
  for (const Json& inner : form) add_definitions_used(inner, definitions, used);
}

std::string schema_text(Json schema, const Json& definitions) {
  std::map<std::string, Json> used;
  add_definitions_used(schema, definitions, used);
  schema["definitions"] = used;
  return laid_out(schema) + "\n";
}

/// A recipe's network cannot be `off`, may be `like` another recipe's, and may list several switches.
Json recipe_networks(Json networks) {
  const auto allow_switch_list = [](Json& keys) {
    Json& model = keys.at("properties").at("switch");
    for (const char* own : {"x-default", "x-names"}) model.erase(own);
    model = {{"description", "As in a scenario; of a list, the first that all adapters can face"},
             {"anyOf", {model, forms::sequence(forms::name())}}};
  };
  networks["description"] = "As in a scenario. A file with this key is a recipe.";
  for (Json& network : networks["properties"]) {
    const Json keys = network["anyOf"][1];
    network.erase("anyOf");
    network.update(keys);
    network["title"] = network["title"].get<std::string>() + "_of_recipe";
    Json& like = network["properties"]["like"] = forms::name();
    like.update({{"description", "Starts from this recipe's network of the same name"}, {"x-default", ""}});
    allow_switch_list(network);
    if (network["properties"].contains("spine")) allow_switch_list(network["properties"]["spine"]);
  }
  return networks;
}

void add_schemas(const std::filesystem::path& folder, Files& files) {
  Json catalog = Json::parse(text_of(folder / "catalog.schema.json"));
  Json definitions = catalog["definitions"];
  catalog.erase("definitions");
  Json form = record(scenario_keys).form();
  tidy(catalog["then"]["properties"]["networks"] = recipe_networks(form["properties"]["networks"]), definitions);
  tidy(form, definitions);

  Json scenario{{"$schema", catalog["$schema"]},
                {"$comment", "Written from src/scenario/keys by the build's target `references`"},
                {"title", "fabricbom scenario"},
                {"if", {{"required", {"design"}}}},
                {"else", {{"required", form["required"]}}}};
  form.erase("required");
  scenario.update(form);
  files[folder / "scenario.schema.json"] = schema_text(scenario, definitions);
  files[folder / "catalog.schema.json"] = schema_text(catalog, definitions);
}

/// The rows for each prefix. A key goes to the longest prefix that it has, unless it only repeats a row that is
/// listed, as `leaf.switch` repeats `switch`.
std::map<std::string, std::string> table_rows(const std::set<std::string>& prefixes) {
  const auto prefix_of = [&](const KeyInfo& key) {
    return *std::find_if(prefixes.rbegin(), prefixes.rend(),
                         [&](const std::string& prefix) { return key.path.starts_with(prefix); });
  };
  const auto name_of = [&](const KeyInfo& key) { return key.path.substr(prefix_of(key).size()); };
  const auto depth_of = [](const KeyInfo& key) { return std::ranges::count(key.path, '.'); };
  std::map<std::string, std::string> rows;
  for (const KeyInfo& key : all_keys()) {
    const bool repeats = std::ranges::any_of(all_keys(), [&](const KeyInfo& other) {
      return other.help == key.help && other.usual == key.usual &&
             std::pair(depth_of(other), &other) < std::pair(depth_of(key), &key) &&
             key.path.ends_with("." + name_of(other));
    });
    if (!repeats) rows[prefix_of(key)] += fmt::format("| `{}` | {} | {} |\n", name_of(key), key.usual, key.help);
  }
  return rows;
}

void add_pages(const std::filesystem::path& folder, Files& files) {
  const auto prefix_in = [](const std::string& line) -> std::optional<std::string> {
    static const std::regex marker("<!-- keys: ?(.*) -->");
    std::smatch match;
    if (!std::regex_match(line, match, marker)) return std::nullopt;
    return match[1].length() == 0 ? "" : match[1].str() + ".";
  };
  std::set<std::string> prefixes{""};
  std::map<std::filesystem::path, std::vector<std::string>> pages;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".md") continue;
    for (const std::string& line : pages[file] = split(text_of(file), '\n'))
      prefixes.insert(prefix_in(line).value_or(""));
  }
  const std::map<std::string, std::string> rows = table_rows(prefixes);
  for (const auto& [path, lines] : pages) {
    std::string page;
    bool in_table = false;
    for (const std::string& line : lines) {
      if (in_table && line.starts_with('|')) continue;
      page += line + "\n";
      const std::optional<std::string> prefix = prefix_in(line);
      in_table = prefix.has_value();
      if (prefix) page += "| Key | Default | Meaning |\n|---|---|---|\n" + replace_all(rows.at(*prefix), "|  |", "| |");
    }
    page.pop_back();
    files[path] = page;
  }
}

int write_references(const std::filesystem::path& root, bool only_check) {
  Files files;
  add_schemas(root / "schema", files);
  add_pages(root / "docs", files);
  std::erase_if(files, [](const auto& file) { return file.second == text_of(file.first); });
  for (const auto& [path, content] : files) {
    if (only_check || !(std::ofstream(path) << content << std::flush)) {
      fmt::print(stderr, "{} is stale: build the target `references`\n", path.string());
      return 1;
    }
  }
  return 0;
}

}  // namespace
}  // namespace fabricbom::core::keys

int main(int count, char** arguments) try {
  return fabricbom::core::keys::write_references(count > 1 ? arguments[1] : ".", count > 2);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
