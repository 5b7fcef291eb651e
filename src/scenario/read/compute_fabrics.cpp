#include "scenario/read/compute_fabrics.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/limits.hpp"

namespace fabricbom::core {

void check_first_fabric(const Scenario& scenario) {
  if (std::ranges::count(scenario.systems, NetworkKind::compute, &SystemSpec::network) == 0)
    reject(scenario.systems.front().size.place, "conflict", "all systems are on compute2, and none on compute",
           "remove `network` from one entry of `systems`");
}

bool has_second_fabric(const Node* keys, const Scenario& scenario) {
  const auto first = std::ranges::find(scenario.systems, NetworkKind::compute2, &SystemSpec::network);
  const bool has_systems = first != scenario.systems.end();
  if (keys != nullptr && is_off(*keys) == has_systems)
    reject(keys->key_place, "conflict",
           has_systems ? fmt::format("the systems '{}' are on compute2", first->name) : "no system is on compute2",
           has_systems ? "remove their `network`, or this key" : "add `network: compute2` to an entry of `systems`");
  return has_systems;
}

void check_two_fabrics(const Scenario& scenario) {
  const auto first = std::ranges::find(scenario.systems, NetworkKind::compute2, &SystemSpec::network);
  if (first == scenario.systems.end()) return;
  for (const NetworkKind kind : {NetworkKind::compute, NetworkKind::compute2}) {
    if (scenario.network(kind) == nullptr)
      reject(first->size.place, "missing-key",
             fmt::format("these systems make two compute fabrics, and the plan has no {} network", name_of(kind)),
             fmt::format("give networks.{} a `switch`, or remove `network` from this entry", name_of(kind)));
  }
  if (const JoinSpec* join = scenario.join(NetworkKind::compute))
    reject(join->place, "conflict", "`dci` cannot join the compute network of a site that has two",
           "give each fabric `span: site`, and keep `dci` for the networks under `also_joins`");
}

void share_leaves(Scenario& scenario, const Catalog& catalog) {
  constexpr Count usual_peer_links = 8;  // an estimate
  const auto front =
      std::ranges::find_if(scenario.networks, [](const NetworkSpec& spec) { return spec.on_compute_leaves == true; });
  if (front == scenario.networks.end()) return;
  const auto require = [&](bool holds, std::string_view cause, const std::string& remedy) {
    if (!holds)
      reject(front->on_compute_leaves.place, "conflict",
             fmt::format("one pair of switches cannot carry both networks: {}", cause), remedy);
  };
  NetworkSpec& compute = scenario.networks.front();
  require(compute.kind == NetworkKind::compute, "there is no compute network", "use `collapse` for a pair of its own");
  require(scenario.network(NetworkKind::compute2) == nullptr, "there are two compute fabrics", "remove this key");
  require(scenario.network(NetworkKind::dci) == nullptr, "`dci` needs a tier above the hosts", "remove one of the two");
  require(scenario.span_of(compute) == scenario.span_of(*front), "their `span` differs", "give both the same");
  const Setting<SwitchId> model = compute.hardware(Tier::leaf).model;
  require(catalog.switches[*model].protocol == Protocol::ethernet, "the compute network is InfiniBand",
          "choose an Ethernet recipe, or remove this key");
  const Setting<SwitchId> own = front->hardware(Tier::leaf).model;
  require(!own.by_user() || *own == *model, "they name different switches", "remove the converged network's `switch`");
  for (const EndpointSpec& endpoint : front->endpoints)
    require(endpoint.own_leaves != true, fmt::format("the {} endpoints have `own_leaves`", endpoint.role),
            "remove one of the two keys");
  for (NetworkSpec* spec : {&compute, &*front}) {
    const auto forbid = [&](const auto& setting, bool is_wrong, std::string_view key) {
      require(!setting.by_user() || !is_wrong, fmt::format("networks.{}.{} asks for another shape", spec->name(), key),
              "remove that key");
    };
    forbid(spec->tiers, spec->tiers.value_or(automatic) != automatic && spec->tiers != 1, "tiers");
    forbid(spec->placement, spec->placement == Placement::top_of_rack, "placement");
    forbid(spec->spine.per_plane, true, "spine.per_plane");
    forbid(spec->leaf.down, true, "leaf.down");
    forbid(spec->leaf.up, true, "leaf.up");
    if (spec->placement == Placement::top_of_rack) spec->placement = {};
    spec->leaf.down = spec->leaf.up = spec->spine.per_plane = spec->two_tiers_up_to = spec->tiers = {};
    spec->model = model;
    spec->leaf.model = {};
  }
  compute.lends_leaves = true;
  compute.tiers.emplace(1);
  compute.pack_rails.emplace(true);
  if (!front->collapse || front->collapse->empty())
    front->collapse.emplace(std::vector{Collapse{limits::gpus, usual_peer_links}});
}

}  // namespace fabricbom::core
