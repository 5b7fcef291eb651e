#include "scenario/read/scenario_document.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <span>
#include "base/version.hpp"
#include "catalog/read/model_reader.hpp"
#include "formats/files/text_file.hpp"
#include "formats/yaml/fields.hpp"
#include "formats/yaml/values.hpp"
#include "scenario/keys/survey_reader.hpp"
#include "scenario/read/scenario_reader.hpp"

namespace fabricbom::core {
namespace {

Node value_of(const Override& override, const Place& place) {
  const std::string text(trimmed(decode_text(override.value)));
  if (text.empty()) return {.place = place};
  if (std::string_view("{[\"'").find(text.front()) == std::string_view::npos) {
    return {.kind = Node::Kind::scalar, .text = text, .place = place};
  }
  return parse_document({place.source->name, text + "\n", place.source->kind, place.source->attachments});
}

/// Keys that say the same thing in another way give way to the one that is set.
void remove_rivals(Node& parent, const std::vector<std::string>& path) {
  std::vector<std::string> rivals;
  if (path.size() == 3 && same_name(path[0], "systems")) rivals = words_of<SizeUnit>();
  if (path.size() == 5 && same_name(path[2], "endpoints")) rivals = {"count", "per_gpu"};
  if (path.size() >= 3 && same_name(path[1], "dci")) rivals = {"bandwidth", "oversubscription"};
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

/// What is there only if the scenario gives it, so that `off` means to take the key out. The networks and their parts
/// are not among these, as a recipe would bring them back.
bool is_optional_part(const std::vector<std::string>& path) {
  const auto is_at = [&path](std::size_t depth, std::initializer_list<const char*> keys) {
    return depth < path.size() &&
           std::ranges::any_of(keys, [&](const char* key) { return same_key(path[depth], key); });
  };
  if (path.size() == 1) return is_at(0, {"phases", "growth", "naming"});
  if (is_at(0, {"commerce"}))
    return (path.size() == 2 && is_at(1, {"discounts", "lead_times", "packs", "minimum_orders"})) ||
           (path.size() <= 3 && is_at(1, {"support", "licenses"}));
  return path.size() == 2 &&
         (is_at(0, {"systems"}) || (is_at(0, {"floor"}) && is_at(1, {"rack_positions", "measured_lengths", "slots"})));
}

const Node* key_at(const Node& root, const std::vector<std::string>& path) {
  const Node* node = &root;
  for (const std::string& key : path) node = node != nullptr ? node->find(key) : nullptr;
  return node;
}

void apply(const Override& override, Node& root) {
  // What is laid over an upload may name no other files than it may.
  const Place place = is_uploaded(root.place)
                          ? Place{std::make_shared<Source>(Source{valid_utf8(override.origin), "", Source::Kind::upload,
                                                                  root.place.source->attachments})}
                          : argument_place(override.origin);
  const std::vector<std::string> path = split(decode_text(override.key), '.');
  if (path.size() > 8 || std::ranges::count(path, "") > 0) {
    reject(place, "usage", "this is not a key", "write it as networks.compute.planes=2");
  }
  if (override.removes) return remove_key(root, path);
  Node value = value_of(override, place);
  if (const Node* present = key_at(root, path)) {
    if (is_off(value) && is_optional_part(path)) return remove_key(root, path);
    // A network that has keys is on, and keeps them.
    if (is_on(value) && present->is_map() && path.size() == 2 && same_key(path[0], "networks")) return;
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
  value.key = path.back();
  value.key_place = place;
  parent->put(std::move(value));
}

}  // namespace

void lay_over(const Node& upper, Node& lower) {
  for (const Node& child : upper.children) {
    Node* below = lower.find(child.key);
    if (below != nullptr && below->is_map() && child.is_map()) {
      lay_over(child, *below);
    } else {
      lower.put(child);
    }
  }
}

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

Node scenario_root(std::optional<Source> source) {
  return source ? parse_document(std::move(*source)) : Node{.place = argument_place("fabricbom")};
}

ScenarioDocument::ScenarioDocument(std::optional<Source> source, const Overrides& overrides)
    : root_(scenario_root(std::move(source))) {
  open(overrides, &SavedPlan::stated_keys, nullptr);
}

ScenarioDocument::ScenarioDocument(Node root, const Overrides& overrides, const Library& library,
                                   const WriteOut& write_out, const Node* beside_design)
    : root_(std::move(root)), in_folder_(beside_design != nullptr) {
  open(
      overrides,
      [&](const SavedPlan& plan) { return write_out ? plan.own_keys(library, write_out) : plan.stated_keys(); },
      beside_design);
}

void ScenarioDocument::open(const Overrides& overrides, const std::function<Node(const SavedPlan&)>& keys_of,
                            const Node* beside_design) {
  saved_ = SavedPlan::in(root_);
  if (saved_ && !in_folder_ && root_.find("needs_tables") != nullptr)
    reject({root_.place.source}, "needs-tables",
           "this plan's design was read from tables, and its scenario alone would give another",
           "give its folder in place of this file; or, to plan it anew, copy its `scenario` to a file of its own");
  if (saved_) root_ = saved_keys_ = keys_of(*saved_);
  if (in_folder_) lay_over(*beside_design, root_);
  Overrides changes;
  for (const Override& change : overrides) {
    if (!same_key(change.key, "catalog_files")) {
      changes.push_back(change);
    } else if (const Place place = argument_place(change.origin); !is_off(value_of(change, place))) {
      reject(place, "bad-value", "'catalog_files' can only be set to `off`", "give files with --catalog and --prices");
    } else if (saved_) {
      saved_->forget_files();
    }
  }
  overridden_ = !changes.empty() || (in_folder_ && !beside_design->children.empty());
  root_ = changed(changes);
}

Node ScenarioDocument::changed(const Overrides& changes) const {
  Node root = root_;
  for (const Override& change : changes) {
    // Overrides must not hide that a file is no scenario at all.
    if (root.is_map() || root.kind == Node::Kind::empty) apply(change, root);
  }
  return root;
}

void ScenarioDocument::require_files(const Library& library, const std::vector<std::filesystem::path>& price_lists) {
  price_lists_.clear();
  for (const std::filesystem::path& list : price_lists) price_lists_.push_back(valid_utf8(list.filename().string()));
  if (saved_) saved_->require_files(library.catalog, price_lists_);
  if (in_folder_ && price_lists.empty()) price_lists_ = saved_.value().price_lists();
}

Library ScenarioDocument::adopt(Library library, const std::vector<std::filesystem::path>& price_lists,
                                const Pricing& pricing, Warnings& warnings) {
  require_files(library, price_lists);
  const auto priced_for = [&](const Node& root, Warnings& found) {
    return price_lists.empty() ? library : pricing(request_of(root, library), found);
  };
  std::optional<Library> priced;
  if (!price_lists.empty()) priced = priced_for(root_, warnings);
  // A folder keeps the prices that the files no longer give.
  if (saved_ && !in_folder_ && saved_->has_own_prices()) {
    // Which rows of a list apply depends on the design, so the stored order is checked against the stored design.
    Warnings ignored;
    saved_->require_prices(
        *request_of(saved_keys_, priced && !overridden_ ? *priced : priced_for(saved_keys_, ignored)).catalog);
  }
  if (priced) return std::move(*priced);
  return library;
}

Request ScenarioDocument::request(Library library, const Overrides& changes) const {
  return request_of(changed(changes), std::move(library));
}

Request ScenarioDocument::request_of(const Node& root, Library library) const {
  Warnings warnings;
  Scenario scenario = read_scenario(root, library, warnings);
  scenario.as_written = as_written_json(root, scenario);
  scenario.price_lists = price_lists_;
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

}  // namespace fabricbom::core
