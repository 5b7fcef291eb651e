#include "planner/recipe_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generate/size/attachments.hpp"
#include "generate/size/demands.hpp"
#include "scenario/keys/scenario_keys.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core {
namespace {

/// The keys of the scenario's network or of the recipe's, written so that two which mean the same for this plan are
/// equal. Those that the `add_changes_in` functions compare are left out.
Json comparable(const NetworkSpec& given, const NetworkSize& network, const Plan& plan) {
  const NetworkSpec& planned = *plan.scenario.network(network.kind);
  NetworkSpec spec = given;
  spec.joins.clear();
  static_cast<HardwareSpec&>(spec) = given.hardware(Tier::leaf);
  if (spec.kind != NetworkKind::dci) {
    static_cast<HardwareSpec&>(spec.spine) = given.hardware(Tier::spine);
    spec.superspine = given.hardware(Tier::superspine);
    static_cast<HardwareSpec&>(spec.leaf) = {};
    keys::unset_unused_keys(spec, network.tiers(), false);
    spec.planes = spec.links_per_plane = spec.rails = {};
    spec.link_speed = spec.uplink_speed = {};
  }
  if (spec.kind == NetworkKind::management) {
    spec.uplink_speed.emplace(given.uplink_speed.value_or(default_management_uplink_speed));
    spec.uplink_to.emplace(given.uplink_to.value_or(spec.kind));
    spec.cage_reserve.emplace(planned.uplink_to ? given.cage_reserve.value_or(1) : 1);
  }
  if (planned.leaf.down && planned.leaf.up) {  // which leaves nothing for these two to decide
    spec.oversubscription.reset();
    spec.fit_leaves.reset();
  }
  const Span span = plan.scenario.span_of(given);
  spec.span.emplace(span == Span::building && plan.site.buildings.size() == 1 ? Span::site : span);
  for (EndpointSpec& endpoint : spec.endpoints) {
    endpoint.count.emplace(endpoint.count || endpoint.per_gpu ? endpoint_count(endpoint, network, plan.site) : 0);
    endpoint.per_gpu.reset();
    endpoint.links.emplace(endpoint_links(endpoint, network));
    endpoint.management_ports.emplace(endpoint.management_sockets());
  }
  return keys::write_keys(keys::network_keys(spec), {*plan.catalog, plan.scenario, true});
}

/// How a difference at a JSON pointer is named: "/spine/fiber" as "fiber", "/spine/even" in full, and "/leaf/up" or
/// "/endpoints/storage/count" by its first key.
std::string reported_key(const std::string& pointer) {
  const std::vector<std::string> steps = split(pointer.substr(1), '/');
  if (steps[0] != "spine" && steps[0] != "superspine") return steps[0];
  const bool is_hardware = steps[1] == "switch" || std::ranges::count(keys::media_key_names(), steps[1]) > 0;
  return is_hardware ? steps[1] : steps[0] + "." + steps[1];
}

/// These keys depend on each other, so they are compared by how the hosts attach.
void add_changes_in_hosts(const NetworkSize& network, const NetworkSpec& recipe, const Plan& plan,
                          std::vector<std::string>& changed) {
  try {
    Warnings ignored;
    const NetworkSize usual = attach_hosts(recipe, plan.site, *plan.catalog, ignored);
    if (network.planes != usual.planes) {
      changed.emplace_back("planes");
    } else if (!std::ranges::equal(network.attachments, usual.attachments, {}, &Attachment::links_per_plane,
                                   &Attachment::links_per_plane)) {
      changed.emplace_back("links_per_plane");
    }
    if (network.rails != usual.rails) changed.emplace_back("rails");
    if (network.link_speed != usual.link_speed) changed.emplace_back("link_speed");
    if (network.uplink_speed != recipe.uplink_speed.value_or(network.link_speed)) changed.emplace_back("uplink_speed");
  } catch (const Failure&) {
    changed.emplace_back("planes");  // the recipe's own way cannot attach these hosts at all
  }
}

void add_changes_in_joins(const NetworkSpec& spec, const NetworkSpec& recipe, std::vector<std::string>& changed) {
  for (const NetworkKind kind : all_networks) {
    const auto join_of = [kind](const NetworkSpec& dci) {
      const auto join = std::ranges::find(dci.joins, kind, &JoinSpec::network);
      if (join == dci.joins.end()) return std::pair(Ratio{0, 1}, Speed{});
      return std::pair(join->oversubscription.value_or(Ratio{}), join->bandwidth.value_or(Speed{}));
    };
    const bool by_rate = join_of(spec).second > Speed{};
    if (join_of(spec) != join_of(recipe))
      changed.emplace_back(kind != NetworkKind::compute ? "also_joins" : by_rate ? "bandwidth" : "oversubscription");
  }
}

/// The order in which changes are listed. `*` stands for all other keys, such as `switch` and those of the media.
std::vector<std::string> listing_order(NetworkKind kind) {
  if (kind == NetworkKind::dci) return {"switch", "link_speed", "*"};
  if (kind == NetworkKind::management)
    return split(
        "* tiers leaf spine pod two_tiers_up_to span uplink_speed uplink_to cage_reserve ports_per_device within_halls "
        "cheapest_split",
        ' ');
  return split(
      "* tiers leaf oversubscription fit_leaves spine pod planes links_per_plane rails link_speed uplink_speed "
      "pack_rails two_tiers_up_to fabric_managers layout placement rail_only collapse endpoints span whole_racks "
      "within_halls cheapest_split",
      ' ');
}

std::vector<std::string> changed_keys(const NetworkSize& network, const NetworkSpec& recipe, const Plan& plan) {
  const NetworkSpec& spec = *plan.scenario.network(network.kind);
  std::vector<std::string> changed;
  for (const Json& change : Json::diff(comparable(recipe, network, plan), comparable(spec, network, plan)))
    changed.push_back(reported_key(change["path"]));
  if (has_adapters(network.kind)) add_changes_in_hosts(network, recipe, plan, changed);
  add_changes_in_joins(spec, recipe, changed);
  const std::vector<std::string> order = listing_order(network.kind);
  std::ranges::stable_sort(changed, {}, [&](const std::string& key) {
    const auto listed = std::ranges::find(order, split(key, '.')[0]);
    return listed != order.end() ? listed : std::ranges::find(order, "*");
  });
  return changed;
}

/// Our own recipes are a start, to which networks are added and from which they are dropped. A publisher's is a whole.
void compare_networks(const Scenario& scenario, std::vector<std::string>& keys) {
  const Recipe& recipe = scenario.recipe;
  if (!recipe.published) return;
  for (const NetworkKind kind : all_networks) {
    const bool in_recipe = std::ranges::count(recipe.networks, kind) > 0;
    const bool is_planned = scenario.network(kind) != nullptr;
    if (is_planned != in_recipe && std::ranges::count(recipe.unpublished, kind) == 0) keys.emplace_back(name_of(kind));
  }
}

}  // namespace

std::vector<std::string> recipe_changes(const Plan& plan) {
  std::vector<std::string> keys;
  const std::vector<NetworkSpec>& presets = plan.scenario.recipe.presets;
  for (const NetworkSize& network : plan.sizing->networks) {
    const auto recipe = std::ranges::find(presets, network.kind, &NetworkSpec::kind);
    if (recipe == presets.end() || (network.kind != NetworkKind::dci && !recipe->hardware(Tier::leaf).model)) continue;
    for (const std::string& key : changed_keys(network, *recipe, plan)) {
      const std::string name = fmt::format("{}.{}", name_of(network.kind), key);
      if (std::ranges::count(keys, name) == 0) keys.push_back(name);
    }
  }
  compare_networks(plan.scenario, keys);
  return keys;
}

}  // namespace fabricbom::core
