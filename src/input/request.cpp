#include "input/request.hpp"

#include <algorithm>

#include <fmt/core.h>
#include "input/scenario_reader.hpp"
#include "input/text_file.hpp"
#include "input/values.hpp"

namespace fabricbom::core {
namespace {

Place argument_place(const std::string& origin) {
  return {std::make_shared<Source>(Source{.name = valid_utf8(origin), .kind = Source::Kind::argument})};
}

Node value_of(const Override& override, const Place& place) {
  const std::string text(trimmed(decode_text(override.value)));
  if (text.empty()) return {.place = place};
  if (std::string_view("{[\"'").find(text.front()) == std::string_view::npos) {
    return {.kind = Node::Kind::scalar, .text = text, .place = place};
  }
  return parse_document({place.source->name, text + "\n", Source::Kind::argument});
}

/// Keys that say the same thing in another way give way to the one that is set.
void remove_rivals(Node& parent, const std::vector<std::string>& path) {
  std::vector<std::string> rivals;
  if (path.size() == 3 && same_name(path[0], "systems")) rivals = words_of<SizeUnit>();
  if (path.size() == 5 && same_name(path[2], "endpoints")) rivals = {"count", "per_gpu"};
  if (std::ranges::count(rivals, lowercase(path.back())) == 0) return;
  for (const std::string& rival : rivals) parent.remove(rival);
}

void apply(const Override& override, Node& root) {
  const Place place = argument_place(override.origin);
  const std::vector<std::string> path = split(valid_utf8(override.key), '.');
  if (path.size() > 8 || std::ranges::count(path, "") > 0) {
    reject(place, "usage", "this is not a key", "write it as networks.compute.planes=2");
  }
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

Override parse_override(const std::string& assignment) {
  const std::string origin = "--set " + assignment;
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    reject(argument_place(origin), "usage", "there is no '=' here", "write it as --set networks.compute.planes=2");
  }
  return {std::string(trimmed(assignment.substr(0, equals))), assignment.substr(equals + 1), origin};
}

Request read_request(std::optional<Source> source, const std::vector<Override>& overrides,
                     const std::vector<std::filesystem::path>& catalog_folders,
                     const std::optional<Source>& prices_file) {
  Node root = source ? parse_document(std::move(*source)) : Node{.place = argument_place("fabricbom")};
  Warnings warnings;
  if (const Node* saved = root.find("scenario"); saved != nullptr && root.find("totals") != nullptr) {
    for (const Override& override : overrides) {
      if (!same_name(override.key, "topology")) continue;
      reject(argument_place(override.origin), "conflict",
             "a saved plan has its recipe's keys written out, so another recipe would change only the label",
             "plan the original scenario with this recipe");
    }
    if (const Node* files = root.find("catalog_files");
        files != nullptr && !files->children.empty() && catalog_folders.empty() && !prices_file)
      warnings.push_back(
          {"catalog-missing",
           fmt::format(
               "this plan was made with {}; without --catalog or --prices, it gets the built-in prices and parts",
               flow_text(*files))});
    root = Node(*saved);
    root.key.clear();
  }
  // Overrides must not hide that a file is no scenario at all.
  if (root.is_map() || root.kind == Node::Kind::empty) {
    for (const Override& override : overrides) apply(override, root);
  }
  Library library = read_library(catalog_folders, prices_file);
  Scenario scenario = read_scenario(root, library);
  return {std::make_shared<const Catalog>(std::move(library.catalog)), std::move(scenario), std::move(warnings)};
}

}  // namespace fabricbom::core
