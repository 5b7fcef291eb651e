#include "planner/planner.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "design/port_names.hpp"
#include "design/tables/same_tables.hpp"
#include "generate/size/largest_size.hpp"
#include "generate/size/site.hpp"
#include "generate/size/size.hpp"
#include "generate/wire/wire.hpp"
#include "planner/recipe_changes.hpp"
#include "planner/remedies.hpp"
#include "planner/review.hpp"
#include "planner/revision.hpp"
#include "planner/site_names.hpp"

namespace fabricbom::core {

namespace {

Plan plan_named(Design design, const Scenario& scenario, const std::shared_ptr<const Catalog>& catalog,
                const Progress& progress) {
  design = with_site_names(std::move(design), scenario);
  // Making the ports' names is what checks their patterns, which a scenario and a user's catalog can have.
  if (!scenario.naming.networks.empty() || !catalog->own_files.empty())
    PortNames{design.fabric, scenario.naming, *catalog};
  return plan_design(std::move(design), scenario, catalog, progress);
}

/// `sized` has its site and its sizing.
Plan generate(const Plan& sized, const Progress& progress) {
  Plan plan = plan_named(wire_design(sized.scenario, sized.site, *sized.sizing, *sized.catalog), sized.scenario,
                         sized.catalog, progress);
  plan.sizing = sized.sizing;
  return plan;
}

/// Whether the plan is to come from a baseline, or to be a part of a larger one.
bool is_revision(const Request& request) {
  const GrowthSpec& growth = request.scenario.growth;
  if (!request.baseline && !request.design && (growth.retire || growth.ordered_phases))
    reject(growth.retire ? growth.retire.place : growth.ordered_phases.place, "missing-key",
           "this key is about a baseline, and there is none", "add --baseline DIR, or remove the key");
  if (const Setting<std::string>& key = request.scenario.baseline; key && !request.baseline && !same_name(*key, "off"))
    reject(key.place, "bad-value", "a baseline cannot be read here",
           "plan this scenario with the command `plan`, or remove the key");
  return request.baseline || (!request.design && request.scenario.growth.room_for());
}

Plan revise(const Request& request, const Progress& progress) {
  const PlanStages stages = [&](Design design, const Scenario& scenario) {
    return plan_named(std::move(design), scenario, request.catalog, progress);
  };
  return request.baseline ? revised_plan(request, stages) : plan_with_room(request, stages);
}

/// The generator's plan, if it has just the rows that were read. It can then also say how they came about.
std::optional<Plan> generated_alike(const Plan& read, const Request& request) {
  if (read.given.owned || request.scenario.growth.room_for()) return std::nullopt;
  Expected<Plan> generated = try_plan({request.catalog, request.scenario});
  // The design stands, whether or not its scenario can still be planned.
  if (!generated || !have_same_tables(read, *generated)) return std::nullopt;
  generated->size_limit = find_size_limit(request.scenario, generated->site, *generated->sizing, *request.catalog);
  return std::move(*generated);
}

}  // namespace

void size_plan(Plan& plan) {
  plan.site = make_site(plan.scenario, *plan.catalog);
  plan.sizing = std::make_shared<const Sizing>(size_networks(plan.scenario, plan.site, *plan.catalog));
}

Plan draft_plan(Request request) {
  if (is_revision(request)) return revise(request, {});
  if (request.design) return plan_named(*request.design, request.scenario, request.catalog, {});
  Plan sized{{{}, std::move(request.catalog), std::move(request.scenario)}};
  size_plan(sized);
  return generate(sized, {});
}

Plan make_plan(Request request, const Progress& progress) {
  Plan plan;
  if (is_revision(request)) {
    try {
      plan = revise(request, progress);
    } catch (const Failure& failure) {
      if (!request.baseline) throw;
      refuse_with_largest_growth(failure, request);
    }
  } else if (request.design) {
    plan = plan_named(*request.design, request.scenario, request.catalog, progress);
    if (std::optional<Plan> generated = generated_alike(plan, request)) plan = std::move(*generated);
  } else {
    Plan sized{{{}, std::move(request.catalog), std::move(request.scenario)}};
    try {
      size_plan(sized);
      SizeLimit size_limit;
      side_by_side({[&] { plan = generate(sized, progress); },
                    [&] { size_limit = find_size_limit(sized.scenario, sized.site, *sized.sizing, *sized.catalog); }});
      plan.size_limit = size_limit;
    } catch (const Failure& failure) {
      refuse_with_remedies(failure, sized);
    }
  }
  if (plan.sizing) plan.recipe_changes = recipe_changes(plan);
  plan.warnings = review(plan);
  plan.warnings.insert(plan.warnings.begin(), request.warnings.begin(), request.warnings.end());
  return plan;
}

Request resized(Request request, Count systems) {
  Scenario& scenario = request.scenario;
  const Site site = resized(make_site(scenario, *request.catalog), systems, scenario, *request.catalog);
  for (std::size_t entry = 0; entry < site.groups.size(); ++entry) {
    scenario.systems[entry].unit = SizeUnit::count;
    scenario.systems[entry].size.emplace(site.groups[entry].systems);
  }
  if (!scenario.phases.empty())
    request.warnings.push_back({"unused-setting", "`phases` are left out, as they are those of another size"});
  scenario.phases.clear();
  scenario.growth = {};
  if (std::exchange(request.baseline, nullptr))
    reject(scenario.baseline.place, "conflict", "a plan with a baseline cannot be resized",
           "give the size in `systems`, or leave out the baseline");
  if (std::exchange(request.design, nullptr)) request.warnings.push_back(planned_anew("at this size"));
  return request;
}

}  // namespace fabricbom::core
