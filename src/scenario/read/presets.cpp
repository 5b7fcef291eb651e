#include "scenario/read/presets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/stand_ins.hpp"
#include "formats/yaml/values.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core {
namespace {

/// Whether the switch has a port for one of the modes in which the adapter has its whole bandwidth.
bool faces(const SwitchModel& model, const AdapterModel& adapter, Speed bandwidth, Speed generic_lane) {
  return std::ranges::any_of(adapter.cages.modes, [&](const Mode& own) {
    if (own.protocol.value_or(model.protocol) != model.protocol || own.total() * adapter.cages.count != bandwidth)
      return false;
    return std::ranges::any_of(model.cages, [&](const CageGroup& group) {
      return std::ranges::any_of(group.modes, [&](const Mode& mode) {
        return mode.speed == own.speed && mode.lane == (own.lane == Speed{} ? generic_lane : own.lane);
      });
    });
  });
}

/// Of the switches that all adapters can face, the first with the scenario's power supply. One that the user's files
/// price or describe comes before its like, so that those figures are not left aside.
Node choose_switch(const Node& switches, std::optional<NetworkKind> faced, const keys::Reading& reading) {
  const Catalog& catalog = reading.library.catalog;
  // A generic adapter's lanes are those of the usual generic optics.
  const Speed generic_lane = reading.library.templates.modules.front().lanes.front();
  const std::optional<PowerSupply> supply = reading.scenario.floor.power_supply;
  const auto rank = [&](const Node& name) {
    const SwitchModel& model = catalog.switches[find_switch(catalog, name)];
    const Part& part = catalog.parts[model.part];
    const bool faces_all = std::ranges::all_of(reading.scenario.systems, [&](const SystemSpec& system) {
      const bool is_on_it = faced && (!is_compute(*faced) || system.network == faced);
      const AdapterSet* set = is_on_it ? catalog.systems[system.model].adapters_for(generic_kind(*faced)) : nullptr;
      return set == nullptr || faces(model, catalog.adapters[set->model], catalog.part(set->model).speed, generic_lane);
    });
    // That is no reason to take a switch of another generation.
    const PartId first = catalog.switches[find_switch(catalog, switches.children.front())].part;
    const bool is_peer = model.part == first || does_all_of(model.part, first, catalog);
    const bool is_users =
        model.is_users || part.has_own_price() || catalog.failure_rates.contains(lowercase(part.name));
    // If none faces them, planning says why, or runs the adapters below their best.
    return std::tuple(!faces_all, supply && !runs_on(part, *supply), !(is_peer && is_users));
  };
  return *std::ranges::min_element(switches.children, {}, rank);
}

void choose_among_listed(Node& keys, std::optional<NetworkKind> faced, const keys::Reading& reading) {
  const Node* switches = keys.find("switch");
  if (switches == nullptr || switches->kind != Node::Kind::list || switches->children.empty()) return;
  keys.put(choose_switch(*switches, faced, reading));
}

}  // namespace

const Node* find_recipe(const Library& library, std::string_view name) {
  const auto found =
      std::ranges::find_if(library.recipes, [name](const Node& recipe) { return same_name(recipe.key, name); });
  if (found != library.recipes.end()) return &*found;
  const auto is_it = [wanted = letters_of(name)](const std::string& own) { return letters_of(own) == wanted; };
  for (const Node& recipe : library.recipes) {
    const Node* others = recipe.find("known_as");
    if (is_it(recipe.key) || (others != nullptr && std::ranges::any_of(list_of(read_text)(*others), is_it)))
      return &recipe;
  }
  return nullptr;
}

const Node* preset_in(const Node* recipe, NetworkKind kind) {
  if (recipe == nullptr) return nullptr;
  const Node* own = recipe->find("networks")->find(name_of(kind));
  return own != nullptr ? own : recipe->find("networks")->find(name_of(generic_kind(kind)));
}

void read_network_keys(const Node& node, NetworkSpec& spec, const keys::Reading& reading) {
  spec.place = node.key_place;
  keys::read_or_reject(node, keys::network_keys(spec), reading);
}

NetworkSpec read_preset(NetworkKind kind, const Node* network, const keys::Reading& reading) {
  const Library& library = reading.library;
  NetworkSpec spec;
  spec.kind = kind;
  if (network == nullptr) return spec;
  if (const Node* topology = network->find("topology"))
    reject(topology->key_place, "bad-value", "`topology` is for a scenario's compute2", "a recipe says `like`");
  Node keys = *network;
  if (const Node* like = network->find("like")) {
    const Node* recipe = find_recipe(library, read_text(*like));
    const Node* base = preset_in(recipe, kind);
    if (base == nullptr || base->find("like") != nullptr) {
      reject(like->place, "unknown-name",
             fmt::format("no recipe '{}' has a {} network of its own", like->text, name_of(kind)),
             "name one that writes its keys out; `fabricbom catalog recipe` lists them");
    }
    spec = read_preset(kind, base, reading);
    keys.remove("like");
  }
  choose_among_listed(keys, kind, reading);
  if (Node* spine = keys.find("spine")) choose_among_listed(*spine, std::nullopt, reading);
  read_network_keys(keys, spec, reading);
  return spec;
}

}  // namespace fabricbom::core
