#include "scenario/read/saved_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "catalog/read/model_reader.hpp"
#include "scenario/keys/scenario_keys.hpp"
#include "scenario/read/scenario_reader.hpp"

namespace fabricbom::core {
namespace {

/// The keys whose value may be the name of a file.
constexpr std::array<std::pair<const char*, const char*>, 4> keys_of_files{
    {{"floor", "slots"}, {"floor", "rack_positions"}, {"floor", "measured_lengths"}, {"workload", "model"}}};

Node* key_in_section(Node& root, const char* section, const char* key) {
  Node* keys = root.find(section);
  return keys != nullptr ? keys->find(key) : nullptr;
}

std::vector<std::string> texts_under(const Node& root, const char* key) {
  std::vector<std::string> texts;
  if (const Node* list = root.find(key)) {
    for (const Node& item : list->children) texts.push_back(flow_text(item));
  }
  return texts;
}

/// Two files of one name count as two.
std::vector<std::string> names_lacking(std::vector<std::string> wanted, const std::vector<std::string>& given) {
  for (const std::string& name : given) {
    if (const auto found = std::ranges::find(wanted, name); found != wanted.end()) wanted.erase(found);
  }
  return wanted;
}

/// As a scenario of its own, which does not take the name of the file that it is in.
Node lifted_scenario(Node scenario) {
  scenario.key.clear();
  if (const Source& source = *scenario.place.source; source.kind == Source::Kind::file)
    scenario.place = {std::make_shared<Source>(Source{.name = source.name, .kind = Source::Kind::argument})};
  return scenario;
}

/// A saved scenario has every key of its release. For the keys that came later, it gets the values with which the
/// planner does what it did then. Returns whether it lacked them.
bool add_later_keys(Node& scenario) {
  Node* floor = scenario.find("floor");
  if (floor == nullptr || floor->find("pathways") != nullptr) return false;
  const auto add = [](Node& map, const char* key, const char* value) {
    if (map.is_map() && map.find(key) == nullptr)
      map.put({.kind = Node::Kind::scalar, .text = value, .place = map.place, .key = key, .key_place = map.place});
  };
  for (const auto& [key, value] : {std::pair("hall_power", "1000 MW"),
                                   {"core_rooms", "1"},
                                   {"pathways", "shared"},
                                   {"cdu_width", "0"},
                                   {"cable_manager", "0"},
                                   {"electrical_area", "0"},
                                   {"links_per_rack", "1000000"},
                                   {"buy_racks", "false"}})
    add(*floor, key, value);
  Node* networks = scenario.find("networks");
  if (networks == nullptr) return true;
  for (Node& network : networks->children) {
    if (same_key(network.key, name_of(NetworkKind::dci))) continue;
    if (!same_key(network.key, name_of(NetworkKind::management))) add(network, "whole_racks", "false");
    add(network, "within_halls", "false");
    add(network, "cheapest_split", "false");
  }
  return true;
}

/// Takes out each key under `parent` that the scenario is the same without. Later keys go first, as they are the ones
/// that follow from others: `link_speed` from `planes`.
bool drop_needless_keys(Node& parent, const std::function<bool()>& is_same) {
  bool dropped = false;
  for (Count index = parent.is_map() ? count_of(parent.children) - 1 : -1; index >= 0; --index) {
    if (same_key(parent.children[index].key, "topology")) continue;
    Node child = std::move(parent.children[index]);
    parent.children.erase(parent.children.begin() + index);
    if (is_same()) {
      dropped = true;
      continue;
    }
    Node& needed = *parent.children.insert(parent.children.begin() + index, std::move(child));
    dropped = drop_needless_keys(needed, is_same) || dropped;
  }
  return dropped;
}

/// What the networks have alike, such as `fiber: multimode`, was most likely said once, under `media`.
void share_media_keys(Node& root, const std::function<bool()>& is_same) {
  const Node* stated = root.find("networks");
  if (stated == nullptr || root.find("media") != nullptr) return;
  const Node networks = *stated;
  // In first place, it outlasts the networks' own keys when the needless ones are dropped.
  Node& media = *root.children.insert(
      root.children.begin(),
      {.kind = Node::Kind::map, .place = networks.place, .key = "media", .key_place = networks.place});
  std::ranges::for_each(keys::media_key_names(), [&](const std::string& name) {
    for (const Node& network : networks.children) {
      if (network.find(name) == nullptr) continue;
      media.put(*network.find(name));
      if (is_same()) return;
      media.remove(name);
    }
  });
}

nlohmann::ordered_json json_of_node(const Node& node) {
  using Json = nlohmann::ordered_json;
  if (node.kind == Node::Kind::empty) return nullptr;
  if (node.kind == Node::Kind::scalar) {
    // A number or a flag stays one if it reads back as the same text.
    const Json typed = Json::parse(node.text, nullptr, false);
    return (typed.is_number() || typed.is_boolean()) && typed.dump() == node.text ? typed : Json(node.text);
  }
  Json json = node.is_map() ? Json::object() : Json::array();
  for (const Node& child : node.children) {
    if (node.is_map()) {
      json[child.key] = json_of_node(child);
    } else {
      json.push_back(json_of_node(child));
    }
  }
  return json;
}

}  // namespace

std::optional<SavedPlan> SavedPlan::in(const Node& root) {
  if (root.find("scenario") == nullptr || root.find("totals") == nullptr) return std::nullopt;
  SavedPlan plan;
  plan.written_out_ = lifted_scenario(*root.find("scenario"));
  plan.totals_ = *root.find("totals");
  const bool is_current = !add_later_keys(plan.written_out_);
  if (const Node* stated = root.find("scenario_as_written"); is_current && stated != nullptr && stated->is_map()) {
    Node& keys = plan.as_written_.emplace(lifted_scenario(*stated));
    for (const auto& [section, key] : keys_of_files) {
      Node* own = key_in_section(keys, section, key);
      const Node* content = key_in_section(plan.written_out_, section, key);
      if (own != nullptr && own->kind == Node::Kind::empty && content != nullptr) *own = *content;
    }
  }
  plan.catalog_files_ = texts_under(root, "catalog_files");
  plan.price_lists_ = texts_under(root, "price_lists");
  plan.own_priced_ = texts_under(root, "own_estimates");
  if (const Node* order = root.find("order")) {
    for (const Node& line : order->children) {
      const Node* part = line.find("part");
      const Node* basis = line.find("price_basis");
      if (part != nullptr && basis != nullptr && !basis->text.empty() && basis->text != name_of(PriceBasis::estimate))
        plan.own_priced_.push_back(part->text);
    }
  }
  return plan;
}

Node SavedPlan::own_keys(const Library& library, const WriteOut& write_out) const {
  const auto outcome_of = [&](const Node& keys) -> std::optional<std::string> {
    return attempt([&] {
      Library own = library;
      Warnings ignored;
      Scenario scenario = read_scenario(keys, own, ignored);
      return write_out({std::make_shared<const Catalog>(std::move(own.catalog)), std::move(scenario), {}});
    });
  };
  const std::optional<std::string> stated = as_written_ ? outcome_of(*as_written_) : std::nullopt;
  if (stated && document_text(parse_document({"scenario", *stated})) == document_text(written_out_))
    return stated_keys();
  const std::optional<std::string> wanted = outcome_of(written_out_);
  if (wanted == stated) return stated_keys();
  // Planning it will say what is wrong.
  if (!wanted) return written_out_;

  Node keys = written_out_;
  const auto is_same = [&] { return outcome_of(keys) == wanted; };
  // One key can hold another in place: beside `switch`, the recipe's `leaf` does not apply, and must be stated.
  const auto reduce = [&] {
    for (bool again = true; again;) again = drop_needless_keys(keys, is_same);
  };
  reduce();
  share_media_keys(keys, is_same);
  reduce();
  return keys;
}

void SavedPlan::require_files(const Catalog& catalog, const std::vector<std::string>& price_lists) const {
  std::vector<std::string> given;
  for (const Source& file : catalog.own_files) given.push_back(std::filesystem::path(file.name).filename());
  std::vector<std::string> lacking = names_lacking(catalog_files_, given);
  const bool needs_lists = std::erase(lacking, std::string(price_lists_file)) > 0;
  std::vector<std::string> flags;
  if (!lacking.empty()) flags.emplace_back("--catalog");
  // A newer list may stand in for an older one, whatever its name, if it prices the same parts.
  if (needs_lists && price_lists.size() < std::max<std::size_t>(price_lists_.size(), 1)) {
    flags.emplace_back("--prices");
    if (price_lists_.empty()) lacking.emplace_back("price lists");
    for (const std::string& name : names_lacking(price_lists_, price_lists)) lacking.push_back(name);
  }
  if (!lacking.empty())
    reject_lack(fmt::format("this plan was made with {}, which this run lacks", listed(lacking, "and")),
                fmt::format("add {} as it was then", listed(flags, "and")));
}

void SavedPlan::require_prices(const Catalog& catalog) const {
  constexpr Count most_named = 5;
  std::vector<std::string> lost;
  for (const Part& part : catalog.parts) {
    if (!part.service && !part.has_own_price() && std::ranges::count(own_priced_, part.name) > 0)
      lost.push_back(part.name);
  }
  if (lost.empty()) return;
  if (const Count more = count_of(lost) - most_named; more > 0) {
    lost.resize(most_named);
    lost.push_back(counted(more, "other part"));
  }
  std::vector<std::string> files = catalog_files_;
  if (std::erase(files, std::string(price_lists_file)) > 0 && price_lists_.empty()) files.emplace_back("price lists");
  files.insert(files.end(), price_lists_.begin(), price_lists_.end());
  reject_lack(
      fmt::format("this plan has your own price for {}, and the files of this run give none", listed(lost, "and")),
      fmt::format("give all that it was made with ({}), and accept the same rows", listed(files, "and")));
}

void SavedPlan::forget_files() {
  catalog_files_.clear();
  own_priced_.clear();
}

void SavedPlan::reject_lack(const std::string& cause, const std::string& remedy) const {
  throw Failure(Fault::bad_input,
                {Diagnostic{{totals_.place.source},
                            "catalog-missing",
                            cause,
                            {remedy,
                             "or add --set catalog_files=off to plan it with the built-in parts and estimates "
                             "for all that is lacking"}}});
}

std::string as_written_json(Node root, const Scenario& scenario) {
  root.remove("baseline");  // the tables hold all that came of it
  for (const auto& [section, key] : keys_of_files) {
    Node* value = key_in_section(root, section, key);
    if (value != nullptr && (std::string_view(section) == "floor" || config_path(*value)))
      value->kind = Node::Kind::empty;
  }
  nlohmann::ordered_json json = json_of_node(root);
  if (root.find("name") == nullptr && is_named_by_file(root)) json["name"] = scenario.name;
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace fabricbom::core
