#include "scenario/read/scenario_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/limits.hpp"
#include "catalog/read/part_prices.hpp"
#include "catalog/read/price_values.hpp"
#include "scenario/keys/scenario_keys.hpp"
#include "scenario/keys/sections.hpp"
#include "scenario/keys/slots_reader.hpp"
#include "scenario/read/compute_fabrics.hpp"
#include "scenario/read/key_homes.hpp"
#include "scenario/read/net_prices.hpp"
#include "scenario/read/network_overrides.hpp"
#include "scenario/read/presets.hpp"

namespace fabricbom::core {
namespace {

/// The scenario's currency, which its other prices need before `commerce` is read. Errors are left for then.
Currency currency_of(const Node& root) {
  const Node* commerce = root.find("commerce");
  const Node* currency = commerce != nullptr ? commerce->find("currency") : nullptr;
  return scan_currency(currency != nullptr ? currency->text : "").value_or(Currency{});
}

/// A network's keys, with those of the top-level `media` that it does not give itself. `network` may be null.
Node with_site_media(const Node* network, const Node& media) {
  Node keys =
      network != nullptr ? *network : Node{.place = media.place, .key = media.key, .key_place = media.key_place};
  if (keys.kind == Node::Kind::empty) keys.kind = Node::Kind::map;
  for (const Node& key : media.is_map() ? media.children : std::vector{media}) {
    const bool has_own =
        std::ranges::any_of(keys.children, [&](const Node& own) { return same_key(own.key, key.key); });
    if (keys.is_map() && !has_own) keys.children.push_back(key);
  }
  return keys;
}

NetworkKind read_network_name(const Node& node) {
  const std::vector<std::string> names = words_of<NetworkKind>();
  if (std::ranges::count(names, lowercase(node.key)) == 0) {
    reject(node.key_place, "unknown-key",
           fmt::format("this plan has no network '{}'{}", node.key, is_off(node) ? " to drop" : ""),
           suggestion(node.key, names));
  }
  return read_enum<NetworkKind>(key_of(node));
}

/// The recipe that `topology` names, or else the one usual for the systems of one compute fabric; null for `none`.
const Node* choose_recipe(const Node* topology, NetworkKind fabric, const Scenario& scenario, const Library& library) {
  const SystemSpec& first = *std::ranges::find(scenario.systems, fabric, &SystemSpec::network);
  std::string name = topology != nullptr ? read_text(*topology) : library.catalog.systems[first.model].topology;
  const Place place = topology != nullptr ? topology->place : first.size.place;
  for (const SystemSpec& system : scenario.systems) {
    if (topology == nullptr && system.network == fabric &&
        (name.empty() || !same_name(library.catalog.systems[system.model].topology, name))) {
      reject(system.size.place, "missing-key", "these systems have no one usual recipe",
             "add `topology:` with a name from `fabricbom catalog recipe`, or `none`");
    }
  }
  std::vector<std::string> names{"none"};
  if (same_name(name, names[0])) return nullptr;
  if (const Node* recipe = find_recipe(library, name)) return recipe;
  for (const Node& recipe : library.recipes) names.push_back(recipe.key);
  reject(place, "unknown-name", fmt::format("there is no recipe '{}'", name), suggestion(name, names));
}

/// `storage: off` is no way to drop the storage of a converged network, nor `converged: off` to drop separate ones.
/// Beside `converged: on`, it is clear that one kind of front end is given up for the other.
void check_dropped_front_end(NetworkKind dropped, const std::map<NetworkKind, const Node*>& written,
                             const Scenario& scenario) {
  if (!is_front_end(dropped) || std::ranges::count(scenario.recipe.networks, dropped) > 0) return;
  for (const NetworkSpec& other : scenario.networks) {
    if (!is_front_end(other.kind) || (other.kind == NetworkKind::converged) == (dropped == NetworkKind::converged) ||
        (written.contains(other.kind) && is_on(*written.at(other.kind))))
      continue;
    reject(written.at(dropped)->key_place, "unknown-key",
           fmt::format("this plan has no network '{}' to drop: the {} network carries that traffic", name_of(dropped),
                       other.name()),
           fmt::format("remove this key, or drop `{}` or some of its `endpoints`", other.name()));
  }
}

void read_networks(const std::map<NetworkKind, const Node*>& written, const Node* media, const Node* recipe,
                   Scenario& scenario, const keys::Reading& reading) {
  Errors& errors = reading.errors;
  for (const NetworkKind kind : all_networks) {
    const Node* user = written.contains(kind) ? written.at(kind) : nullptr;
    errors.attempt([&] {
      const Node* own_recipe = recipe;
      if (kind == NetworkKind::compute2) {
        if (!has_second_fabric(user, scenario)) return;
        if (const Node* topology = user != nullptr ? user->find("topology") : nullptr)
          own_recipe = choose_recipe(topology, kind, scenario, reading.library);
      }
      const Node* preset = preset_in(own_recipe, kind);
      if (user != nullptr && is_off(*user)) return;
      if (user != nullptr && user->kind == Node::Kind::scalar) {
        if (!is_on(*user)) reject_value(*user, "`off` or keys", "indent its keys under it");
        if (preset == nullptr)
          reject_value(*user, "keys",
                       kind == NetworkKind::dci ? "give its `bandwidth` or `oversubscription`"
                                                : "no recipe gives this network, so it needs a `switch`");
        user = nullptr;
      }
      if (preset == nullptr && user == nullptr) return;
      const NetworkSpec defaults = read_preset(kind, preset, reading);
      if (preset != nullptr) scenario.recipe.presets.push_back(defaults);
      const std::optional<Node> merged = media != nullptr ? std::optional(with_site_media(user, *media)) : std::nullopt;
      scenario.networks.push_back(read_network(defaults, merged ? &*merged : user, reading));
    });
  }
  errors.throw_if_any();
  for (const auto& [kind, keys] : written) {
    if (is_off(*keys)) check_dropped_front_end(kind, written, scenario);
  }
  const auto front_ends = std::ranges::count_if(scenario.networks, is_front_end, &NetworkSpec::kind);
  for (NetworkSpec& network : scenario.networks) {
    network.sole_front_end = front_ends == 1;
    if (scenario.join(network.kind) != nullptr && !network.collapse.by_user()) network.collapse = {};
    if (is_front_end(network.kind) && network.kind != NetworkKind::converged &&
        scenario.network(NetworkKind::converged) != nullptr) {
      reject(network.place, "conflict",
             fmt::format("the converged network already has the adapters that '{}' would use", network.name()),
             "add `converged: off`, and give `storage` and `inband` in its place");
    }

    if (!network.uplink_to || scenario.network(*network.uplink_to) != nullptr) continue;
    if (network.uplink_to.by_user()) {
      reject(network.uplink_to.place, "conflict",
             fmt::format("this plan has no {} network to take the uplinks", name_of(*network.uplink_to)),
             "remove `uplink_to`, and the management network gets spines of its own");
    }
    network.uplink_to = {};
  }
  check_joins(scenario);
  check_two_fabrics(scenario);
  share_leaves(scenario, reading.library.catalog);
}

std::string default_name(const Node& root, const Scenario& scenario, const Catalog& catalog) {
  if (is_named_by_file(root)) return std::filesystem::path(root.place.source->name).stem().string();
  return catalog.part(scenario.systems.front().model).name + " cluster";
}

/// A program that reads YAML 1.1, as Python does, takes a bare 3:1 for a number in base 60, and saves it as 181.
void reject_base_sixty(const Node& node) {
  for (const Node& child : node.children) reject_base_sixty(child);
  if (!lowercase(node.key).ends_with("oversubscription")) return;
  if (const Count number = scan_whole(node.text).value_or(0); number > 60 && number % 60 >= 1 && number % 60 <= 3)
    reject(node.place, "base-sixty",
           fmt::format("'{}' is {}, which is what some YAML programs make of a bare {}:{}", node.key, number,
                       number / 60, number % 60),
           fmt::format(R"(write "{}:{}" or "{}:1", in quotes)", number / 60, number % 60, number));
}

/// A switch that is not known to be sold in that version gets no code, and the plan says so.
void choose_order_codes(const FloorSpec& floor, Catalog& catalog) {
  if (!floor.airflow && !floor.power_supply) return;
  for (const SwitchModel& model : catalog.switches) {
    Part& part = catalog.parts[model.part];
    if (part.version_is_named || part.version_coded(part.order_code) == nullptr) continue;  // the user's own code
    const auto version = std::ranges::find_if(
        part.versions, [&](const SwitchVersion& own) { return own.is(floor.power_supply, floor.airflow); });
    part.order_code = version == part.versions.end() ? "" : version->codes[0];
  }
}

/// The recipe's failover needs its maker's switches and adapters.
void assume_failover(const Node& root, Scenario& scenario, const Catalog& catalog) {
  std::optional<Recipe::Failover>& failover = scenario.recipe.failover;
  if (!failover) return;
  const auto has_its_adapters = [&](const SystemSpec& system) {
    const AdapterSet* set = catalog.systems[system.model].adapters_for(NetworkKind::compute);
    return set != nullptr && same_name(catalog.part(set->model).maker, failover->maker);
  };
  const auto has_its_leaves = [&](const SystemSpec& system) {
    const NetworkSpec* compute = scenario.network(system.network);
    const Setting<SwitchId> leaf = compute != nullptr ? compute->hardware(Tier::leaf).model : Setting<SwitchId>{};
    return leaf && same_name(catalog.part(*leaf).maker, failover->maker) &&
           catalog.switches[*leaf].protocol == Protocol::ethernet;
  };
  if (!std::ranges::all_of(scenario.systems, has_its_leaves) ||
      !std::ranges::all_of(scenario.systems, has_its_adapters))
    return failover.reset();
  const Node* reliability = root.find("reliability");
  if (reliability == nullptr || reliability->find("failover") == nullptr)
    scenario.reliability.failover = failover->chance;
}

/// An endpoint that stands in our racks is a part of the BOM.
void add_server_parts(Scenario& scenario, Catalog& catalog) {
  constexpr Power usual_for_each_unit = watts(500);  // an estimate
  for (NetworkSpec& network : scenario.networks) {
    for (EndpointSpec& endpoint : network.endpoints) {
      if (!endpoint.height_u || endpoint.count == 0) continue;
      std::string name = fmt::format("generic-{}-server", endpoint.role);
      if (std::ranges::count(catalog.parts, name, &Part::name) > 0) name += fmt::format("-{}", network.name());
      Part part{.name = name,
                .category = Category::system,
                .maker = std::string(generic_maker),
                .description =
                    fmt::format("Server for {}, {}U, as the scenario describes it", endpoint.role, *endpoint.height_u),
                .power = endpoint.power.value_or(usual_for_each_unit * *endpoint.height_u),
                .datasheet = catalog.datasheets.add({name, "server", std::string(generic_maker)})};
      if (endpoint.price)
        std::tie(part.price, part.terms.currency) = std::tie(endpoint.price->money, endpoint.price->currency);
      endpoint.part = catalog.parts.add(std::move(part));
    }
  }
}

/// Settles what the floor's keys leave to the recipe and to `slots`.
void complete_floor(Scenario& scenario) {
  FloorSpec& floor = scenario.floor;
  if (!floor.cabling && !scenario.recipe.published) floor.cabling.emplace(CablingStyle::between_rooms);
  match_rooms_to_slots(floor);
  for (const auto& [kind, pattern] : scenario.naming.patterns) {
    if (!floor.slots.empty() && kind.ends_with("rack"))
      reject(pattern.place(), "conflict", "floor.slots gives each rack its name", "remove this pattern");
  }
}

/// The top-level keys that are laid over the recipe, once the systems have chosen it.
struct NetworkNodes {
  const Node* media = nullptr;
  std::map<NetworkKind, const Node*> networks;
};

NetworkNodes find_network_nodes(Fields& fields, const keys::Reading& reading) {
  NetworkNodes found;
  fields.each("networks", [&](const Node& node) { found.networks[read_network_name(node)] = &node; });
  fields.visit("media", [&](const Node& node) {
    if (const MediaSpec spec = keys::record(keys::media_keys).read(with_site_media(nullptr, node), reading); spec.pin)
      reject(spec.pin.place, "conflict", "no part fits the links of all networks",
             "put `pin` under a network's `leaf`, `spine` or `superspine`");
    found.media = &node;
  });
  return found;
}

}  // namespace

bool is_named_by_file(const Node& root) {
  return root.place.source->kind == Source::Kind::file && !root.place.source->name.starts_with('<');
}

std::vector<std::string> top_level_keys() {
  Scenario scenario;
  std::vector<std::string> names;
  for (const keys::Key& key : keys::scenario_keys(scenario)) names.emplace_back(key.name);
  return names;
}

Recipe read_recipe(const Node& root) {
  Recipe recipe{.name = root.key};
  Errors errors;
  Fields::of(root, errors, [&](Fields& fields) {
    read_format(fields);
    fields.optional("description", recipe.description, read_text);
    fields.optional("source", recipe.source, read_text);
    fields.visit("known_as", list_of(read_text));  // `find_recipe` looks for them
    fields.section("published", [&](Fields& published) {
      recipe.published = Recipe::Published{};
      published.optional("system", recipe.published->systems, list_of(read_text));
      published.required("min_gpus", recipe.published->min_gpus, Whole{1, limits::gpus});
      published.required("max_gpus", recipe.published->max_gpus, Whole{1, limits::gpus});
    });
    fields.section("failover", [&](Fields& keys) {
      Recipe::Failover& failover = recipe.failover.emplace();
      keys.required("chance", failover.chance, read_share);
      keys.required("maker", failover.maker, read_text);
      keys.optional("source", failover.source, read_text);
    });
    fields.optional("unpublished", recipe.unpublished, list_of(read_enum<NetworkKind>));
    fields.each("networks", [&](const Node& node) { recipe.networks.push_back(read_network_name(node)); });
  });
  errors.throw_if_any();
  return recipe;
}

namespace {

Scenario read_keys_of_scenario(const Node& root, Library& library, Warnings& warnings) {
  if (const Node* design = root.find("design"))
    reject(design->key_place, "bad-value", "`design` can stand only in a scenario file on this machine",
           "give the plan's folder in place of the scenario");
  Scenario scenario;
  Errors errors;
  const keys::Reading reading{library, scenario, currency_of(root), errors, warnings};
  NetworkNodes written;
  Fields::of(root, errors, [&](Fields& fields) {
    read_format(fields);
    errors.throw_if_any();  // the keys of another format would only add noise
    keys::read_keys(fields, keys::scenario_keys(scenario), reading);
    written = find_network_nodes(fields, reading);
  });
  if (const Node* floor = root.find("floor")) scenario.floor.place = floor->key_place;

  // Without the recipe, the networks' errors would be false ones.
  if (scenario.has_models()) {
    errors.attempt([&] {
      check_first_fabric(scenario);
      const Node* recipe = choose_recipe(root.find("topology"), NetworkKind::compute, scenario, library);
      if (recipe != nullptr) scenario.recipe = read_recipe(*recipe);
      read_networks(written.networks, written.media, recipe, scenario, reading);
    });
  }
  if (!errors.any()) {
    errors.attempt([&] { complete_floor(scenario); });
    add_server_parts(scenario, library.catalog);
    for (const CatalogEntry& entry : library.generic_prices)
      errors.attempt([&] { apply_price(entry, library.catalog, errors); });
  }
  const Node* commerce = root.find("commerce");
  if (commerce != nullptr) keys::read_keys(*commerce, keys::commerce_keys(scenario.commerce), reading);
  errors.throw_if_any();
  reject_base_sixty(root);
  choose_order_codes(scenario.floor, library.catalog);
  assume_failover(root, scenario, library.catalog);
  apply_commerce(scenario, library.catalog, commerce != nullptr ? commerce->key_place : Place{root.place.source});
  if (scenario.name.empty()) scenario.name = default_name(root, scenario, library.catalog);
  return scenario;
}

}  // namespace

Scenario read_scenario(const Node& root, Library& library, Warnings& warnings) {
  Expected<Scenario> scenario = attempt([&] { return read_keys_of_scenario(root, library, warnings); });
  if (!scenario) throw with_homes_of_keys(scenario.failure.value(), root);
  return std::move(*scenario);
}

}  // namespace fabricbom::core
