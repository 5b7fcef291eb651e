#include <fmt/core.h>

#include "generate/size/site.hpp"
#include "generate/size/size.hpp"
#include "planner/planner.hpp"
#include "planner/recipe_changes.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

std::vector<std::string> changes_with(const std::string& yaml, const Sets& sets) {
  Request request = request_of(yaml, sets);
  Plan plan{{{}, std::move(request.catalog), std::move(request.scenario)}};
  size_plan(plan);
  return recipe_changes(plan);
}

std::string enterprise() { return racks_of("gb300-nvl72", 8, "nvidia-gb300-enterprise") + "floor: {halls: 2}\n"; }
std::string superpod() { return racks_of("gb200-nvl72", 16, "nvidia-gb200-superpod") + "floor: {halls: 2}\n"; }

struct Departure {
  std::string key;  ///< under `networks`
  std::string value;
  std::string reported;  ///< if not the key itself
  bool on_superpod = false;
  Sets needs;  ///< further keys, without which it cannot be sized
};

const std::vector<Departure>& departures() {
  static const std::vector<Departure> all{
      {"compute.switch", "sn5610"},
      {"compute.media", "cheapest"},
      {"compute.goal", "power"},
      {"compute.fiber", "multimode"},
      {"compute.prefer_makers", "[Cisco]"},
      {"compute.makers", "[NVIDIA]"},
      {"compute.linear_optics", "true"},
      {"compute.discontinued", "true"},
      {"compute.avoid", "[MMS4X00-NS]"},
      {"compute.lengths", "[50]"},
      {"compute.pin", "{upper: MMS4X00-NS}"},
      {"compute.span", "hall"},
      {"compute.uplink_speed", "800G"},
      {"compute.tiers", "3"},
      {"compute.two_tiers_up_to", "8"},
      {"compute.planes", "1"},
      {"compute.links_per_plane", "2"},
      {"compute.link_speed", "200G"},
      {"compute.rails", "2"},
      {"compute.pack_rails", "true"},
      {"compute.placement", "end-of-row"},
      {"compute.oversubscription", "\"2:1\""},
      {"compute.fit_leaves", "true"},
      {"compute.whole_racks", "true"},
      {"compute.within_halls", "true"},
      {"compute.cheapest_split", "true"},
      {"compute.fabric_managers", "2", "", true},
      {"compute.rail_only", "true"},
      {"compute.leaf.down", "18", "compute.leaf"},
      {"compute.leaf.up", "48", "compute.leaf"},
      {"compute.leaf.switch", "sn5610", "compute.switch"},
      {"compute.spine.even", "false"},
      {"compute.spine.per_plane", "12"},
      {"compute.spine.reserved", "8"},
      {"compute.spine.fiber", "multimode", "compute.fiber"},
      {"compute.spine.oversubscription", "\"2:1\"", "", true},
      {"compute.spine.uplink_speed", "200G", "", true},
      {"compute.superspine.switch", "qm9790", "compute.switch", true},
      {"compute.pod.min_leaves", "16", "compute.pod", true},
      {"compute.pod.by", "unit", "compute.pod", true},
      {"converged.span", "hall"},
      {"converged.layout", "rails"},
      {"converged.collapse", "off"},
      {"converged.endpoints.support.count", "2", "converged.endpoints"},
      {"converged.endpoints.support.own_leaves", "true", "converged.endpoints"},
      {"converged.endpoints.support.hall", "hall1", "converged.endpoints"},
      {"converged.endpoints.support.height_u", "2", "converged.endpoints"},
      {"converged.endpoints.support.power",
       "1 kW",
       "converged.endpoints",
       false,
       {"networks.converged.endpoints.support.height_u=2"}},
      {"converged.endpoints.support.price",
       "9000",
       "converged.endpoints",
       false,
       {"networks.converged.endpoints.support.height_u=2"}},
      {"converged.endpoints.storage.per_gpu", "50G", "converged.endpoints"},
      {"converged.endpoints.support.speed", "400G", "converged.endpoints"},
      {"converged.endpoints.support.form_factor", "qsfp56", "converged.endpoints"},
      {"converged.endpoints.support.links", "2", "converged.endpoints"},
      {"converged.endpoints.support.buy_modules", "false", "converged.endpoints"},
      {"converged.endpoints.support.distance", "80 m", "converged.endpoints"},
      {"converged.endpoints.support.management_ports", "2", "converged.endpoints"},
      {"converged.endpoints.support.cage_reserve", "2", "converged.endpoints"},
      {"converged.endpoints.support.pin", "{upper: MMS4X00-NS}", "converged.endpoints"},
      {"management.span", "hall"},
      {"management.uplink_speed", "25G", "", true, {"networks.management.spine.switch=sn4600c"}},
      {"management.uplink_to", "converged", "", true, {"networks.management.leaf.up=4"}},
      {"management.cage_reserve", "1"},
      {"management.ports_per_device", "{switch: 1}"},
      {"management", "off"},
      {"dci", "{oversubscription: \"4:1\"}"}};
  return all;
}

/// The names of the keys that the schema has for networks, at any depth.
void add_schema_keys(const nlohmann::json& node, const nlohmann::json& root, std::set<std::string>& keys) {
  if (node.is_object() && node.contains("$ref"))
    add_schema_keys(root.at(nlohmann::json::json_pointer(node["$ref"].get<std::string>().substr(1))), root, keys);
  if (node.is_object() && node.contains("properties")) {
    for (const auto& entry : node["properties"].items()) keys.insert(entry.key());
  }
  if (!node.is_structured()) return;
  for (const nlohmann::json& member : node) add_schema_keys(member, root, keys);
}

}  // namespace

TEST_CASE("recipe changes: each key that departs from a published design is reported", "[slow]") {
  CHECK(changes_with(enterprise(), {}).empty());
  CHECK(changes_with(superpod(), {}).empty());
  for (const Departure& departure : departures()) {
    CAPTURE(departure.key);
    Sets sets = departure.needs;
    sets.push_back(fmt::format("networks.{}={}", departure.key, departure.value));
    CHECK_THAT(changes_with(departure.on_superpod ? superpod() : enterprise(), sets),
               Catch::Matchers::VectorContains(departure.reported.empty() ? departure.key : departure.reported));
  }
}

TEST_CASE("recipe changes: no key of the schema is left out of that test") {
  const nlohmann::json schema = nlohmann::json::parse(read_bytes("schema/scenario.schema.json"));
  std::set<std::string> keys;
  add_schema_keys(schema["properties"]["networks"], schema, keys);
  REQUIRE(keys.contains("span"));
  for (const Departure& departure : departures()) {
    for (const std::string& word : split(departure.key, '.')) keys.erase(word);
  }
  // The next test has these.
  for (const char* key : {"compute2", "topology", "on_compute_leaves"}) keys.erase(key);
  // These are the members of values that are compared whole: a generic switch, a pin, a collapsed pair and `dci`.
  CHECK(keys == std::set<std::string>{"radix", "protocol", "modules", "lower", "upper", "cable", "up_to_gpus",
                                      "peer_links", "bandwidth", "also_joins", "inband"});
}

TEST_CASE("recipe changes: a second fabric and a shared pair are reported") {
  using Catch::Matchers::VectorContains;
  CHECK_THAT(changes_with(enterprise(), {"systems.older={model: gb200-nvl72, racks: 2, network: compute2}",
                                         "networks.compute2.topology=quantum"}),
             VectorContains(std::string("compute2")));
  CHECK_THAT(changes_with(racks_of("dgx-b300", 1), {"networks.converged.on_compute_leaves=true"}),
             VectorContains(std::string("converged.on_compute_leaves")));
}

TEST_CASE("recipe changes: a span that restates the design is none, and one that cuts it is warned of") {
  CHECK(changes_with(enterprise(), {"networks.compute.span=site"}).empty());
  CHECK(changes_with(enterprise(), {"networks.compute.span=building"}).empty());
  CHECK(changes_with(superpod(), {"networks.management=off"}).empty());  // which its publisher leaves open
  CHECK_THAT(warning(plan_of(enterprise(), {"networks.compute.span=hall"}), "changed-recipe"),
             Contains("compute.span"));
}

}  // namespace fabricbom::core
