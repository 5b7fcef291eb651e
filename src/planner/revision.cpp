#include "planner/revision.hpp"

#include <fmt/core.h>

#include "base/search.hpp"
#include "base/text.hpp"
#include "generate/size/site.hpp"
#include "generate/size/size.hpp"
#include "grow/find_changes.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

/// With so many systems in its last entry, built at once.
Scenario with_last_entry(Scenario scenario, Count systems) {
  scenario.systems.back().unit = SizeUnit::count;
  scenario.systems.back().size.emplace(systems);
  scenario.phases.clear();
  return scenario;
}

/// Nothing if the scenario is as large already.
std::optional<Scenario> larger_scenario(const Scenario& scenario, const Site& site, const Catalog& catalog) {
  const GrowthSpec& growth = scenario.growth;
  const SystemGroup& last = site.groups.back();
  const Count more =
      growth.room_for_gpus
          ? ceil_div(std::max<Count>(0, *growth.room_for_gpus - site.gpus), catalog.systems[last.model].gpus())
          : ceil_div(std::max<Count>(0, growth.room_for_racks.value_or(0) - site.racks), last.racks_per_system) *
                last.systems_per_rack;
  return more > 0 ? std::optional(with_last_entry(scenario, last.systems + more)) : std::nullopt;
}

GrowthTarget target_of(const Scenario& scenario, const Catalog& catalog) {
  GrowthTarget target{make_site(scenario, catalog)};
  target.sizing = size_networks(scenario, target.site, catalog);
  const std::optional<Scenario> larger = larger_scenario(scenario, target.site, catalog);
  target.hall_quotas = larger ? make_site(*larger, catalog) : target.site;
  return target;
}

/// Nothing if all of the baseline stands.
std::optional<BuiltPlan> frozen_part(const Request& request, const PlanStages& stages) {
  const Setting<Count>& frozen = request.scenario.growth.ordered_phases;
  const Plan& whole = request.baseline->plan;
  if (!frozen || *frozen == whole.site.phase_count()) return std::nullopt;
  if (*frozen > whole.site.phase_count())
    reject(frozen.place, "conflict",
           fmt::format("the baseline has only {}", counted(whole.site.phase_count(), "phase")),
           "lower this number, or leave it out to freeze all of the baseline");
  if (whole.scenario.growth.core.value_or(CoreGrowth::whole) != CoreGrowth::whole)
    reject(frozen.place, "conflict",
           "the baseline buys its top tier step by step, and its tables have each link only where it ends up",
           "plan the ordered phases as a scenario of their own, and give that plan as the baseline");
  Scenario scenario = whole.scenario;
  scenario.phases.clear();
  return BuiltPlan{first_phases(whole, *frozen, scenario, stages), request.baseline->owned};
}

}  // namespace

Plan revised_plan(const Request& request, const PlanStages& stages) {
  const Plan& whole = request.baseline->plan;
  const std::optional<BuiltPlan> frozen = frozen_part(request, [&](Design design, Scenario scenario) {
    return draft_plan({whole.catalog, std::move(scenario), {}, std::make_shared<const Design>(std::move(design))});
  });
  const BuiltPlan& baseline = frozen ? *frozen : *request.baseline;
  const auto with_changes = [&](Plan plan) {
    plan.changes = std::make_shared<const Changes>(find_changes(baseline.plan, plan));
    return plan;
  };
  if (request.design) {
    Design design = *request.design;
    design.given.owned = owned_in(baseline, request.scenario);
    return with_changes(stages(std::move(design), request.scenario));
  }
  // Which cables must go shows only once the media are chosen. Where that would cut a leaf off, all is planned again.
  GrowthTarget target = target_of(request.scenario, *request.catalog);
  const auto grown = [&] { return with_changes(grow(baseline, request.scenario, *request.catalog, target, stages)); };
  for (Expected<Plan> plan{{grown()}}; plan; plan = attempt(grown)) {
    const std::set<DeviceId> cut_off = plan->changes->cut_off;
    if (cut_off.empty()) return std::move(*plan);
    if (std::ranges::includes(target.bridged, cut_off)) break;
    target.bridged.insert(cut_off.begin(), cut_off.end());
    plan.reset();
  }
  refuse(request.scenario.baseline.place, "growth-outage",
         fmt::format("all uplinks of {} are in one cable that must move, and no free ports could take over meanwhile",
                     baseline.plan.fabric.devices[*target.bridged.begin()].name),
         "first grow it at its present size with more `leaf.up`; or plan it as a new site, and stop the hosts for the "
         "work");
}

Scenario at_full_size(const Scenario& scenario, const Catalog& catalog) {
  const Site site = make_site(scenario, catalog);
  std::optional<Scenario> larger = larger_scenario(scenario, site, catalog);
  if (!larger)
    reject(scenario.growth.room_for().place, "conflict",
           fmt::format("the site has {} in {} already", counted(site.gpus, "GPU"), counted(site.racks, "rack")),
           "give the size that it is to grow to, or remove this key");
  larger->growth = {};
  return std::move(*larger);
}

Plan plan_with_room(const Request& request, const PlanStages& stages) {
  const Scenario& scenario = request.scenario;
  const GrowthTarget target = target_of(scenario, *request.catalog);
  Scenario full = at_full_size(scenario, *request.catalog);
  full.phases = {{.name = "now", .racks = {target.site.racks, {}}}, {.name = "later"}};
  Scenario now = scenario;
  now.phases.clear();
  const BuiltPlan first{first_phases(draft_plan({request.catalog, std::move(full)}), 1, now, stages)};
  // A phase ends with a whole rack, and has its share of the endpoints. This brings both to the scenario's numbers.
  return grow(first, scenario, *request.catalog, target, [&](Design design, Scenario settled) {
    design.given.owned.reset();
    design.given.new_links = {};
    return stages(std::move(design), std::move(settled));
  });
}

void refuse_with_largest_growth(const Failure& failure, const Request& request) {
  std::vector<Diagnostic> refusals = failure.diagnostics();
  const Scenario& scenario = request.scenario;
  const Catalog& catalog = *request.catalog;
  if (refusals.front().code == "no-medium")
    refusals.front().help.emplace_back(
        "the baseline's switches keep their models and speeds; systems that they cannot serve can have a fabric of "
        "their own, with `network: compute2`");
  if (refusals.front().code != "growth-ports" || scenario.growth.ordered_phases)
    throw Failure(failure.fault(), refusals);
  const Count fitting = largest_passing(0, make_site(scenario, catalog).groups.back().systems - 1, [&](Count systems) {
    const Scenario smaller = with_last_entry(scenario, systems);
    const Expected<GrowthTarget> target = attempt([&] { return target_of(smaller, catalog); });
    return target && has_ports_to_grow(request.baseline->plan, smaller, catalog, *target);
  });
  if (const Count gpus = fitting == 0 ? 0 : make_site(with_last_entry(scenario, fitting), catalog).gpus;
      gpus > request.baseline->plan.site.gpus)
    refusals.front().help.push_back(fmt::format("or stop at {}, with systems.{}.count: {}", counted(gpus, "GPU"),
                                                scenario.systems.back().name, fitting));
  throw Failure(failure.fault(), std::move(refusals));
}

}  // namespace fabricbom::core
