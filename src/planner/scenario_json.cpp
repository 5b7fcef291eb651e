#include "planner/scenario_json.hpp"

#include <algorithm>

#include "generate/size/demands.hpp"
#include "generate/size/site.hpp"
#include "generate/size/size.hpp"
#include "planner/planner.hpp"
#include "scenario/keys/scenario_keys.hpp"

namespace fabricbom::core {
namespace {

/// The network's keys with the sizer's choices in place of those that were left open.
NetworkSpec as_planned(NetworkSpec spec, const NetworkSize& network) {
  if (spec.kind == NetworkKind::dci) return spec;
  // A recipe's key for a tier that the plan lacks is left to the recipe: as the user's it would be warned of.
  keys::unset_unused_keys(spec, network.tiers(), true);
  spec.uplink_speed.emplace(network.uplink_speed);
  if (!has_adapters(spec.kind)) return spec;
  spec.planes.emplace(network.planes);
  spec.rails.emplace(network.rails);
  const Attachment& first = network.attachments.front();
  if (std::ranges::all_of(network.attachments, [&](const Attachment& other) {
        return other.links_per_plane == first.links_per_plane && other.mode.speed == first.mode.speed;
      })) {
    spec.links_per_plane.emplace(first.links_per_plane);
    spec.link_speed.emplace(first.mode.speed);
  }
  for (EndpointSpec& endpoint : spec.endpoints) {
    endpoint.links.emplace(endpoint_links(endpoint, network));
    endpoint.management_ports.emplace(endpoint.management_sockets());
  }
  return spec;
}

/// Of the scenario of a design that was read, so that the same keys are written out as for a generated one.
std::shared_ptr<const Sizing> sizing_if_any(const Plan& plan) {
  Plan sized{{{}, plan.catalog, plan.scenario}};
  if (!attempt([&] { size_plan(sized); })) return nullptr;
  return sized.sizing;
}

}  // namespace

Json scenario_json(const Plan& plan) {
  Scenario scenario = plan.scenario;
  const std::shared_ptr<const Sizing> sizing = plan.sizing ? plan.sizing : sizing_if_any(plan);
  for (NetworkSpec& spec : scenario.networks) {
    if (sizing) {
      spec = as_planned(spec, sizing->network(spec.kind));
    } else if (has_adapters(spec.kind)) {
      spec.planes.emplace(plan.network(spec.kind).planes);
      spec.rails.emplace(plan.network(spec.kind).rails);
    }
  }
  return keys::saved_form(std::move(scenario), *plan.catalog);
}

std::string written_out_scenario(Request request) {
  Plan plan{{{}, std::move(request.catalog), std::move(request.scenario)}};
  size_plan(plan);
  return json_text(scenario_json(plan));
}

}  // namespace fabricbom::core
