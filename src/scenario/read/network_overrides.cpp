#include "scenario/read/network_overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenario/keys/scenario_keys.hpp"
#include "scenario/read/presets.hpp"

namespace fabricbom::core {
namespace {

using keys::GivenKey;
using keys::needing;
using keys::Needs;

void exclude(const GivenKey& one, const std::vector<GivenKey>& others, std::string_view why) {
  if (others.empty()) return;
  reject(others[0].place, "conflict",
         fmt::format("'{}' conflicts with '{}' ({}): {}", others[0].key, one.key, to_text(one.place), why),
         "remove one of the two");
}

/// A choice for the whole network replaces the recipe's choices for single tiers.
void drop_tier_media(HardwareSpec& tier, const HardwareSpec& user) {
  for_media_settings([&](auto member) {
    if (user.*member) tier.*member = {};
  });
}

/// Rejects two keys of the user's that cannot both have an effect. `upper` are the user's keys of the upper tiers.
void reject_conflicts(const NetworkSpec& user, const std::vector<GivenKey>& upper) {
  if (user.tiers == 1) exclude({"tiers", user.tiers.place}, upper, "one tier has no uplinks");
  if (const Count tiers = user.tiers.value_or(automatic); tiers == 1 || tiers == 2) {
    exclude({"tiers", user.tiers.place}, needing(Needs::superspines, upper), "it applies to three tiers only");
  }
  if (user.two_tiers_up_to && (user.tiers.value_or(automatic) != automatic || user.spine.per_plane)) {
    exclude({"two_tiers_up_to", user.two_tiers_up_to.place},
            {user.spine.per_plane ? GivenKey{"spine.per_plane", user.spine.per_plane.place}
                                  : GivenKey{"tiers", user.tiers.place}},
            "each sets the tiers");
  }
  if (user.spine.per_plane) {
    const GivenKey per_plane{"spine.per_plane", user.spine.per_plane.place};
    if (user.tiers == 3) exclude(per_plane, {{"tiers", user.tiers.place}}, "the spine count is for two tiers only");
    exclude(per_plane, needing(Needs::superspines, upper), "the spine count is for two tiers only");
    if (user.spine.even == true && *user.spine.per_plane % 2 != 0) {
      exclude(per_plane, {{"spine.even", user.spine.even.place}}, "that count is odd");
    }
  }
  if (user.fit_leaves == true && user.leaf.up) {
    exclude({"fit_leaves", user.fit_leaves.place}, {{"leaf.up", user.leaf.up.place}}, "fitting chooses the uplinks");
  }
  if (user.layout == LeafLayout::pooled && user.pack_rails == true) {
    exclude({"layout", user.layout.place}, {{"pack_rails", user.pack_rails.place}},
            "pooled leaves have no rails to pack");
  }
  if (user.layout == LeafLayout::pooled && user.pod.by == PodCut::rail) {
    exclude({"layout", user.layout.place}, {{"pod.by", user.pod.by.place}}, "pooled leaves belong to no one rail");
  }
  if (user.placement == Placement::top_of_rack) {
    const GivenKey placement{"placement", user.placement.place};
    if (user.layout == LeafLayout::pooled)
      exclude(placement, {{"layout", user.layout.place}}, "pooled leaves serve no one rack");
    if (user.collapse && !user.collapse->empty())
      exclude(placement, {{"collapse", user.collapse.place}}, "a collapsed pair serves all racks");
  }
  if (user.collapse && !user.collapse->empty() && user.tiers.value_or(automatic) != automatic) {
    exclude({"tiers", user.tiers.place}, {{"collapse", user.collapse.place}}, "a collapsed pair sets the tiers itself");
  }
  if (user.uplink_to) {
    std::vector<GivenKey> own_spines = needing(Needs::spines, upper);
    if (user.tiers.value_or(automatic) != automatic) own_spines.push_back({"tiers", user.tiers.place});
    exclude({"uplink_to", user.uplink_to.place}, own_spines,
            "the uplinks go to another network, so this one has no spines");
  }
  for (const EndpointSpec& endpoint : user.endpoints) {
    if (endpoint.count && endpoint.per_gpu) {
      exclude({"count", endpoint.count.place}, {{"per_gpu", endpoint.per_gpu.place}}, "each says how many there are");
    }
  }
}

/// Drops those keys of the recipe's that would keep one of the user's from having its effect.
void drop_overridden(NetworkSpec& recipe, const NetworkSpec& user, const std::vector<GivenKey>& upper) {
  // Management leaves have no ratio, and their uplink count holds for any model.
  const bool new_leaf = user.oversubscription || user.model || user.leaf.model;
  if (new_leaf && recipe.kind != NetworkKind::management) recipe.leaf = {};
  if (user.model) recipe.leaf.model = {};
  if (user.tiers == 1) {
    recipe.leaf.down = recipe.leaf.up = {};
    recipe.oversubscription = {};
  }
  if (user.leaf.down || user.leaf.up) recipe.fit_leaves = {};
  // A count of links down is a request to fill them all, with parts of racks if need be.
  if (user.leaf.down) recipe.whole_racks = {};
  if (user.leaf.down || user.leaf.up || user.pod.min_leaves) recipe.cheapest_split = {};
  if (user.fit_leaves == true) recipe.leaf.up = {};
  if ((user.leaf.down || recipe.leaf.down) && (user.leaf.up || recipe.leaf.up)) recipe.oversubscription = {};
  if (user.spine.per_plane) recipe.spine.even = {};

  const bool forced_tiers = user.tiers.value_or(automatic) != automatic;
  if (forced_tiers || !upper.empty() || user.leaf.down) recipe.collapse = {};
  if (forced_tiers || user.spine.per_plane) recipe.two_tiers_up_to = {};
  if (forced_tiers || !needing(Needs::spines, upper).empty()) recipe.uplink_to = {};
  if (user.pack_rails == true || user.pod.by == PodCut::rail) recipe.layout = {};
  if (user.layout == LeafLayout::pooled) recipe.pack_rails = {};
  if (user.placement == Placement::top_of_rack) {
    recipe.layout = {};
    recipe.collapse = {};
  }
  if (recipe.placement == Placement::top_of_rack && (user.layout == LeafLayout::pooled || user.collapse))
    recipe.placement = {};
  if (user.rail_only == true && recipe.rails == 1) recipe.rails = {};

  drop_tier_media(recipe.leaf, user);
  drop_tier_media(recipe.spine, user);
  drop_tier_media(recipe.superspine, user);
  for (const EndpointSpec& own : user.endpoints) {
    const auto endpoint = std::ranges::find(recipe.endpoints, own.role, &EndpointSpec::role);
    if (endpoint == recipe.endpoints.end()) continue;
    if (own.count) endpoint->per_gpu = {};
    if (own.per_gpu) endpoint->count = {};
  }
}

void check_complete(const NetworkSpec& spec) {
  if (spec.kind == NetworkKind::dci) {
    if (!spec.joins.empty()) return;
    reject(spec.place, "missing-key", "`dci` does not say how much it carries",
           "add `oversubscription: \"8:1\"`, or `bandwidth` between every two buildings, such as 400T");
  }
  if (!spec.hardware(Tier::leaf).model) {
    reject(spec.place, "missing-key", fmt::format("the {} network has no switch", spec.name()),
           "add `switch:` with a name from `fabricbom catalog switch`, or as {radix: 128, speed: 400G}");
  }
  for (const EndpointSpec& endpoint : spec.endpoints) {
    if (endpoint.count == 0) continue;
    if (!endpoint.height_u && (endpoint.power || endpoint.price))
      reject(endpoint.place, "missing-key",
             fmt::format("the endpoint '{}' needs `height_u` beside its `power` or `price`", endpoint.role),
             "with it, it stands in our racks and is in the BOM");
    const char* lacking = !endpoint.count && !endpoint.per_gpu ? "`count` or `per_gpu`"
                          : !endpoint.speed                    ? "`speed`"
                          : !endpoint.form                     ? "`form_factor`"
                                                               : nullptr;
    if (lacking != nullptr) {
      reject(endpoint.place, "missing-key", fmt::format("the endpoint '{}' needs {}", endpoint.role, lacking),
             "a whole one reads {count: 12, speed: 400G, form_factor: qsfp112}");
    }
  }
}

}  // namespace

NetworkSpec read_network(NetworkSpec preset, const Node* user, const keys::Reading& reading) {
  if (user != nullptr) {
    NetworkSpec own;
    own.kind = preset.kind;
    read_network_keys(*user, own, reading);
    const std::vector<GivenKey> upper = keys::keys_of_upper_tiers(own);
    reject_conflicts(own, upper);
    drop_overridden(preset, own, upper);
    read_network_keys(*user, preset, reading);
  }
  check_complete(preset);
  if (preset.kind == NetworkKind::dci) return preset;
  const Protocol protocol = reading.library.catalog.switches[*preset.hardware(Tier::leaf).model].protocol;
  if (protocol != Protocol::infiniband) {
    if (preset.fabric_managers.by_user() && preset.fabric_managers != 0) {
      reject(preset.fabric_managers.place, "conflict",
             fmt::format("fabric managers are for InfiniBand, and the {} network is Ethernet", preset.name()),
             "remove this key, or choose an InfiniBand switch");
    }
    preset.fabric_managers = {};
  }
  const auto own = std::ranges::find(preset.endpoints, "fabric-manager", &EndpointSpec::role);
  if (own != preset.endpoints.end() && own->count != 0 && preset.fabric_managers.value_or(0) > 0) {
    reject(own->place, "conflict", "the role 'fabric-manager' is taken by the network's `fabric_managers`",
           "set `fabric_managers: 0`, or choose another name");
  }
  return preset;
}

void check_joins(const Scenario& scenario) {
  const NetworkSpec* dci = scenario.network(NetworkKind::dci);
  if (dci == nullptr) return;
  for (const JoinSpec& join : dci->joins) {
    const NetworkSpec* network = scenario.network(join.network);
    const auto check = [&](bool holds, std::string_view cause, const std::string& remedy) {
      if (!holds)
        reject(join.place, "conflict",
               fmt::format("`dci` cannot join the {} network: {}", name_of(join.network), cause), remedy);
    };
    if (network == nullptr) {
      reject(join.place, "conflict",
             fmt::format("this plan has no {} network for `dci` to join", name_of(join.network)),
             "remove its `bandwidth` or `oversubscription`; other networks than compute go under `also_joins`");
    }
    check(network->span != Span::site, "with `span: site` there is only one copy of it", "remove `span`");
    check(network->tiers != 1, "with `tiers: 1` it has no tier above the hosts to end on", "remove `tiers`");
    check(network->rail_only != true, "its rails are apart", "remove `rail_only`");
    check(!network->collapse.by_user() || network->collapse->empty(),
          "a collapsed pair has no tier above the hosts to end on", "remove `collapse`");
    check(!network->uplink_to, "it has no spines of its own",
          fmt::format("join the {} network, which takes its uplinks",
                      name_of(network->uplink_to.value_or(join.network))));
    check(has_adapters(join.network) || !join.oversubscription, "it has no hosts to take a ratio of",
          "give `bandwidth` in place of `oversubscription`");
  }
}

}  // namespace fabricbom::core
