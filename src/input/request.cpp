#include "input/request.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <span>
#include "input/fields.hpp"
#include "input/model_reader.hpp"
#include "input/scenario_reader.hpp"
#include "input/survey_reader.hpp"
#include "input/text_file.hpp"
#include "input/values.hpp"
#include "model/price_list.hpp"
#include "model/version.hpp"

namespace fabricbom::core {
namespace {

Node value_of(const Override& override, const Place& place) {
  const std::string text(trimmed(decode_text(override.value)));
  if (text.empty()) return {.place = place};
  if (std::string_view("{[\"'").find(text.front()) == std::string_view::npos) {
    return {.kind = Node::Kind::scalar, .text = text, .place = place};
  }
  return parse_document({place.source->name, text + "\n", place.source->kind});
}

/// Keys that say the same thing in another way give way to the one that is set.
void remove_rivals(Node& parent, const std::vector<std::string>& path) {
  std::vector<std::string> rivals;
  if (path.size() == 3 && same_name(path[0], "systems")) rivals = words_of<SizeUnit>();
  if (path.size() == 5 && same_name(path[2], "endpoints")) rivals = {"count", "per_gpu"};
  if (std::ranges::none_of(rivals, [&](const std::string& rival) { return same_key(rival, path.back()); })) return;
  for (const std::string& rival : rivals) parent.remove(rival);
}

/// A map that is left with no keys goes too.
void remove_key(Node& parent, std::span<const std::string> path) {
  Node* child = parent.find(path[0]);
  if (child == nullptr) return;
  const bool had_keys = !child->children.empty();
  if (path.size() > 1) remove_key(*child, path.subspan(1));
  if (path.size() == 1 || (had_keys && child->children.empty())) parent.remove(path[0]);
}

void apply(const Override& override, Node& root) {
  // What is laid over an upload may name no file either.
  const Place place =
      root.place.source->kind == Source::Kind::upload
          ? Place{std::make_shared<Source>(Source{valid_utf8(override.origin), "", Source::Kind::upload})}
          : argument_place(override.origin);
  const std::vector<std::string> path = split(decode_text(override.key), '.');
  if (path.size() > 8 || std::ranges::count(path, "") > 0) {
    reject(place, "usage", "this is not a key", "write it as networks.compute.planes=2");
  }
  if (override.removes) return remove_key(root, path);
  Node* parent = &root;
  for (const std::string& key : path) {
    if (!parent->is_map()) {
      parent->children.clear();
      parent->text.clear();
      parent->kind = Node::Kind::map;
    }
    if (&key == &path.back()) break;
    Node* child = parent->find(key);
    parent = child != nullptr ? child : &parent->put({.place = place, .key = key, .key_place = place});
  }
  remove_rivals(*parent, path);
  Node value = value_of(override, place);
  value.key = path.back();
  value.key_place = place;
  parent->put(std::move(value));
}

}  // namespace

Place argument_place(const std::string& origin) {
  return {std::make_shared<Source>(Source{.name = valid_utf8(origin), .kind = Source::Kind::argument})};
}

Override parse_override(const std::string& assignment, const std::string& flag) {
  const std::string origin = flag + " " + assignment;
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    reject(argument_place(origin), "usage", "there is no '=' here",
           fmt::format("write it as {} networks.compute.planes=2", flag));
  }
  return {std::string(trimmed(assignment.substr(0, equals))), assignment.substr(equals + 1), origin};
}

ScenarioDocument::ScenarioDocument(std::optional<Source> source, const Overrides& overrides)
    : root_(source ? parse_document(std::move(*source)) : Node{.place = argument_place("fabricbom")}) {
  if (const Node* saved = root_.find("scenario"); saved != nullptr && root_.find("totals") != nullptr) {
    saved_ = true;
    if (overrides.empty()) saved_totals_ = *root_.find("totals");
    if (const Node* files = root_.find("catalog_files")) {
      for (const Node& file : files->children)
        saved_catalog_files_.push_back(file.text == price_lists_file ? "price lists" : flow_text(file));
    }
    root_ = Node(*saved);
    root_.key.clear();
  }
  root_ = changed(overrides);
}

Node ScenarioDocument::changed(const Overrides& changes) const {
  Node root = root_;
  for (const Override& change : changes) {
    if (saved_ && same_name(change.key, "topology"))
      reject(argument_place(change.origin), "conflict",
             "a saved plan has its recipe's keys written out, so another recipe would change only the label",
             "plan the original scenario with this recipe");
    // Overrides must not hide that a file is no scenario at all.
    if (root.is_map() || root.kind == Node::Kind::empty) apply(change, root);
  }
  return root;
}

Request ScenarioDocument::request(Library library, const Overrides& changes) const {
  Warnings warnings;
  if (!saved_catalog_files_.empty() && library.catalog.own_files.empty())
    warnings.push_back(
        {"catalog-missing",
         fmt::format("this plan was made with {}; without --catalog or --prices, it gets the built-in prices and parts",
                     listed(saved_catalog_files_, "and"))});
  Scenario scenario = read_scenario(changed(changes), library, warnings);
  return {std::make_shared<const Catalog>(std::move(library.catalog)), std::move(scenario), std::move(warnings)};
}

std::string ScenarioDocument::only_entry() const {
  const Node* systems = root_.find("systems");
  return systems != nullptr && systems->children.size() == 1 ? systems->children[0].key : "";
}

std::string ScenarioDocument::text(const Overrides& changes) const {
  Node root = changed(changes);
  if (Node* floor = root.find("floor")) inline_survey_files(*floor);
  if (Node* model = root.find("workload") != nullptr ? root.find("workload")->find("model") : nullptr) {
    if (const std::optional<std::filesystem::path> path = config_path(*model))
      model->text = std::filesystem::absolute(*path);
  }
  if (root.find("format") == nullptr)
    root.children.insert(root.children.begin(),
                         {.kind = Node::Kind::scalar, .text = std::to_string(file_format), .key = "format"});
  return document_text(root);
}

Request read_request(std::optional<Source> source, const Overrides& overrides,
                     const std::vector<std::filesystem::path>& catalog_folders) {
  const ScenarioDocument document(std::move(source), overrides);
  return document.request(read_library(catalog_folders));
}

}  // namespace fabricbom::core
