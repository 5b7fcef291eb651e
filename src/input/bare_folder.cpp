#include "input/bare_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "design/fabric.hpp"
#include "design/read/table_file.hpp"
#include "formats/files/text_file.hpp"
#include "formats/json/json.hpp"
#include "input/table_census.hpp"
#include "scenario/keys/scenario_keys.hpp"
#include "scenario/read/presets.hpp"
#include "scenario/read/scenario_document.hpp"

namespace fabricbom::core {
namespace {

/// Null if `node` is null, or lacks one of these keys.
const Node* key_under(const Node* node, std::initializer_list<std::string_view> path) {
  for (const std::string_view key : path) node = node != nullptr ? node->find(key) : nullptr;
  return node;
}

class ImpliedScenario {
 public:
  ImpliedScenario(const std::filesystem::path& folder, const Node& own_keys, const Library& library, Warnings& warnings)
      : folder_(folder),
        own_(own_keys),
        library_(library),
        catalog_(library.catalog),
        warnings_(warnings),
        census_(take_census(folder, library.catalog)) {
    if (!census_.hosts.empty()) return;
    census_.unknown_models.throw_if_any();
    reject(place_of(folder / "devices.csv"), "missing-key", "this file has no host",
           "add a row for each, with the role `host` and a `model` from `fabricbom catalog system`");
  }

  Json keys() {
    const std::string topology = own_.find("topology") != nullptr ? own_.find("topology")->text : usual_topology();
    recipe_ = find_recipe(library_, topology);
    Json json{{"topology", topology}, {"systems", systems()}};
    for (const NetworkKind kind : all_networks) {
      Json network = census_.networks.contains(kind) ? network_keys(kind) : Json();
      if (!network.is_null()) {
        json["networks"][name_of(kind).data()] = std::move(network);
      } else if (key_under(recipe_, {"networks", name_of(kind)}) != nullptr) {
        json["networks"][name_of(kind).data()] = "off";
      }
    }
    if (Json rooms = floor(); !rooms.is_null()) json["floor"] = std::move(rooms);
    return json;
  }

 private:
  /// It gives the media their defaults. A publisher's recipe would claim too much for someone else's design.
  [[nodiscard]] std::string usual_topology() const {
    const auto first = std::ranges::find(census_.hosts, NetworkKind::compute, &TableCensus::Hosts::fabric);
    const std::string& name =
        catalog_.systems[(first != census_.hosts.end() ? *first : census_.hosts[0]).model].topology;
    const Node* recipe = find_recipe(library_, name);
    return recipe != nullptr && recipe->find("published") == nullptr ? name : "none";
  }

  [[nodiscard]] Json systems() const {
    Json json;
    for (const TableCensus::Hosts& hosts : census_.hosts) {
      Json& entry = json[census_.hosts.size() == 1 ? "main" : fmt::format("group{}", json.size() + 1)];
      entry = {{"model", catalog_.part(hosts.model).name},
               {"count", ceil_div(hosts.count, catalog_.systems[hosts.model].hosts())}};
      if (hosts.fabric != NetworkKind::compute) entry["network"] = name_of(hosts.fabric);
    }
    return json;
  }

  /// That of the most switches of the lowest tier from `from` on that has any; empty if none is known.
  [[nodiscard]] std::string usual_model(const TableCensus::Net& net, Tier from) const {
    for (auto tier = net.switches.lower_bound(from); tier != net.switches.end(); ++tier) {
      const PartId model = std::ranges::max_element(tier->second, {}, [](const auto& entry) {
                             return std::pair(entry.first.valid(), entry.second);
                           })->first;
      if (model.valid()) return catalog_.parts[model].name;
    }
    return "";
  }

  /// Null if it has no switches, so that the reader rejects its links. `dci` needs keys that only the user can give.
  Json network_keys(NetworkKind kind) {
    const TableCensus::Net& net = census_.networks[kind];
    if (kind == NetworkKind::dci) return {};
    const bool borrows = kind == NetworkKind::converged && net.switches.empty() && net.ends_on == NetworkKind::compute;
    if (net.switches.empty() && !borrows) return {};
    const std::string model = usual_model(borrows ? census_.networks[NetworkKind::compute] : net, Tier::leaf);
    Json json{{"switch", model}};
    if (model.empty() && key_under(&own_, {"networks", name_of(kind), "switch"}) == nullptr)
      census_.unknown_models.throw_if_any();
    if (borrows) json["on_compute_leaves"] = true;
    if (kind == NetworkKind::management && net.ends_on) {
      json["uplink_to"] = name_of(*net.ends_on);
    } else if (const std::string spine = usual_model(net, Tier::spine); !spine.empty()) {
      json["spine"]["switch"] = spine;
    }
    // Without `dci`, only the links tell which buildings one copy of a network serves.
    if (!census_.networks.contains(NetworkKind::dci)) json["span"] = name_of(Span::site);
    if (!has_adapters(kind)) return json;
    json.update({{"planes", net.planes}, {"rails", net.rails}});
    if (const Node* usual = key_under(preset_in(recipe_, kind), {"endpoints"})) {
      for (const Node& role : usual->children) json["endpoints"][role.key] = "off";
    }
    for (const auto& [role, endpoints] : net.endpoints) {
      if (role == fabric_manager_role || role == any_switch_role || !is_plain_name(role)) continue;
      if (is_compute(kind))
        reject(place_of(folder_ / "links.csv"), "bad-value",
               fmt::format("'{}' has the role {}, but the {} network joins only hosts with GPUs",
                           *endpoints.names.begin(), role, name_of(kind)),
               "put its links on the converged or the storage network");
      json["endpoints"][role] = endpoint_keys(kind, role, endpoints);
    }
    return json;
  }

  Json endpoint_keys(NetworkKind kind, const std::string& role, const TableCensus::Endpoints& endpoints) {
    Json json{{"count", count_of(endpoints.names)}, {"speed", to_text(endpoints.speed)}};
    if (key_under(&own_, {"networks", name_of(kind), "endpoints", role, "form_factor"}) != nullptr) return json;
    if (const ModuleModel* module = endpoints.module.valid() ? catalog_.module_of(endpoints.module) : nullptr) {
      json["form_factor"] = catalog_.forms[module->form].name;
      return json;
    }
    const Node* usual = key_under(preset_in(recipe_, kind), {"endpoints", role});
    const bool is_usual = key_under(usual, {"speed"}) != nullptr && key_under(usual, {"form_factor"}) != nullptr &&
                          read_speed(*usual->find("speed")) == endpoints.speed;
    const std::string form = is_usual ? usual->find("form_factor")->text : usual_form(endpoints.speed, kind);
    if (form.empty()) return json;
    json["form_factor"] = form;
    warnings_.push_back(
        {"cages-assumed",
         fmt::format("the tables do not say which cages the {0} endpoints have, so they are taken to be {1}; "
                     "networks.{2}.endpoints.{0}.form_factor sets that",
                     role, form, name_of(kind))});
    return json;
  }

  /// That of an adapter with one such port in a cage, the hosts' own on this network first. Empty if there is none.
  [[nodiscard]] std::string usual_form(Speed speed, NetworkKind kind) const {
    const AdapterSet* own = catalog_.systems[census_.hosts[0].model].adapters_for(generic_kind(kind));
    std::optional<std::tuple<bool, bool, FormFactorId>> best;
    for (const AdapterId id : catalog_.adapters.ids()) {
      const CageGroup& cages = catalog_.adapters[id].cages;
      if (std::ranges::none_of(cages.modes, [&](const Mode& mode) { return mode.ports == 1 && mode.speed == speed; }))
        continue;
      const std::tuple rank(own == nullptr || own->model != id, cages.modes.front().total() != speed, cages.form);
      best = std::min(best.value_or(rank), rank);
    }
    return best ? catalog_.forms[std::get<FormFactorId>(*best)].name : "";
  }

  /// The rooms of racks.csv, unless the user has keys for them.
  [[nodiscard]] Json floor() const {
    for (const char* key : {"buildings", "halls", "slots"}) {
      if (key_under(&own_, {"floor", key}) != nullptr) return {};
    }
    Json json;
    std::set<std::string> core_rooms;
    for (const auto& [building, rooms] : census_.buildings) {
      // In a site of several buildings, a room's name starts with its building's.
      const std::string start = census_.buildings.size() > 1 ? building + "-" : "";
      const auto own_names = [&](const std::set<std::string>& whole) {
        std::vector<std::string> names;
        for (const std::string& name : whole) names.push_back(name.substr(name.starts_with(start) ? start.size() : 0));
        std::ranges::sort(names, {}, natural_key);
        return names;
      };
      // Where the hosts have no racks yet, any room may take them.
      const std::vector<std::string> halls = own_names(rooms.halls.empty() ? rooms.core_rooms : rooms.halls);
      for (const std::string& name : own_names(rooms.halls.empty() ? rooms.halls : rooms.core_rooms))
        core_rooms.insert(name);
      if (start.empty()) json["halls"] = halls;
      if (!building.empty())
        json["buildings"].push_back(start.empty() ? Json(building) : Json{{"name", building}, {"halls", halls}});
    }
    if (!core_rooms.empty() && key_under(&own_, {"floor", "core_rooms"}) == nullptr) json["core_rooms"] = core_rooms;
    return json;
  }

  std::filesystem::path folder_;
  const Node& own_;
  const Library& library_;
  const Catalog& catalog_;
  Warnings& warnings_;
  TableCensus census_;
  const Node* recipe_ = nullptr;
};

/// Whether a key of a network, as a path from the network on, says what the tables cannot.
bool adds_to_tables(const Node& key, const std::vector<std::string>& path) {
  if (path[0] == "endpoints")
    return path.size() < 3 ? key.is_map()
                           : !is_one_of(path[2], {"count", "per_gpu", "speed", "links", "own_leaves", "hall"});
  // A generic switch is a part only through its keys.
  return path.back() == "switch" ? key.is_map() : is_one_of(path[0], {"span", "rails", "cage_reserve"});
}

/// Takes out the keys under `parent` that could only shape what the tables fix, and adds their names to `dropped`.
void drop_shaping_keys(Node& parent, const std::string& network, const std::vector<std::string>& above,
                       std::vector<std::string>& dropped) {
  const auto is_shaping = [&](Node& key) {
    std::vector<std::string> path = above;
    path.push_back(replace_all(lowercase(key.key), "-", "_"));
    const std::string dotted = fmt::format("networks.{}.{}", network, joined(path, "."));
    if (keys::stage_of(dotted) != keys::Stage::graph) return false;
    if (key.is_map() && path.back() != "switch") {
      drop_shaping_keys(key, network, path, dropped);
      return key.children.empty();
    }
    if (adds_to_tables(key, path)) return false;
    dropped.push_back(dotted);
    return true;
  };
  std::vector<Node> kept;
  for (Node& key : parent.children) {
    if (!is_shaping(key)) kept.push_back(std::move(key));
  }
  parent.children = std::move(kept);
}

/// Only the networks of the tables are planned, and in the shape that they have there.
void keep_to_tables(Node& networks, const Node* implied, Warnings& warnings) {
  std::vector<std::string> dropped;
  std::vector<Node> kept;
  for (Node& network : networks.children) {
    const std::string name = lowercase(network.key);
    const Node* own = key_under(implied, {name});
    const bool is_there = own != nullptr && own->is_map();
    if (name == name_of(NetworkKind::dci) || std::ranges::count(spellings<NetworkKind>, name) == 0) {
      kept.push_back(std::move(network));
    } else if (is_there && network.is_map()) {
      drop_shaping_keys(network, name, {}, dropped);
      kept.push_back(std::move(network));
    } else if (is_there == is_off(network)) {
      dropped.push_back("networks." + name);
    }
  }
  networks.children = std::move(kept);
  if (!dropped.empty())
    warnings.push_back(
        {"unused-setting", fmt::format("the design's tables fix every device and link, and so leave nothing to {}",
                                       listed(dropped, "or"))});
}

}  // namespace

bool is_bare_folder(const std::filesystem::path& folder) {
  return !has_file(folder / "plan.json") && (has_file(folder / "devices.csv") || has_file(folder / "links.csv"));
}

Node scenario_of_tables(const std::filesystem::path& folder, Node own_keys, const Library& library,
                        Warnings& warnings) {
  if (const Node* systems = own_keys.find("systems"))
    reject(systems->key_place, "design-is-given", "the design's devices.csv gives the systems",
           "remove this key, or change the rows of the hosts");
  const Json keys = ImpliedScenario(folder, own_keys, library, warnings).keys();
  Node root = parse_document({"the tables of " + valid_utf8(folder.string()), json_text(keys), Source::Kind::argument});
  if (Node* networks = own_keys.find("networks")) keep_to_tables(*networks, root.find("networks"), warnings);
  lay_over(own_keys, root);
  root.place = own_keys.place;
  return root;
}

}  // namespace fabricbom::core
