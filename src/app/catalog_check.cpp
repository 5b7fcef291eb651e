#include "app/catalog_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <set>
#include "catalog/read/library.hpp"
#include "command/scenario_arguments.hpp"
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

struct Finding {
  std::string kind;
  std::string name;
  std::string system;   ///< with which it plans
  std::string problem;  ///< if it plans with none: what stopped the one that came furthest
};

/// Plans a few racks of each system in turn, until one plans.
Finding try_systems(Finding finding, const std::vector<std::string>& systems, ScenarioArguments arguments) {
  arguments.racks = "2";
  bool any_wired = false;
  for (const std::string& system : systems) {
    arguments.system = system;
    const Expected<Plan> plan = attempt([&] { return draft_plan(read_request(arguments)); });
    if (plan) return {finding.kind, finding.name, system};
    const bool wired = plan.cause().code == "no-medium";
    if (finding.problem.empty() || (wired && !any_wired))
      finding.problem = fmt::format("with {}, {}", system, plan.cause().message);
    any_wired = any_wired || wired;
  }
  return finding;
}

/// A management switch is tried as one; any other as leaf and spine, so that its modules must mate with each other.
ScenarioArguments trial_of_switch(const SwitchModel& model, const Catalog& catalog, ScenarioArguments arguments) {
  const bool manages = std::ranges::count(model.cages, catalog.management_socket, &CageGroup::form) > 0;
  arguments.topology = "none";
  arguments.sets.push_back(fmt::format("networks.{}={{switch: {}, tiers: {}, media: optical}}",
                                       manages ? "management" : "compute", catalog.parts[model.part].name,
                                       manages ? 1 : 2));
  return arguments;
}

}  // namespace

void check_catalog(const std::string& word, const std::vector<std::string>& catalogs, bool json, std::ostream& out) {
  ScenarioArguments base{.catalogs = catalogs};
  const Library library = read_library(base.catalog_folders());
  const Catalog& catalog = library.catalog;
  // The trials show no prices, so any rate will do.
  std::set<std::string> rates;
  for (const Part& part : catalog.parts) {
    if (part.terms.currency != Currency{}) rates.insert(fmt::format("1 USD = 1000 {}", part.terms.currency.name()));
  }
  base.sets = {fmt::format("commerce.exchange_rates=[{}]", joined({rates.begin(), rates.end()}, ", "))};
  const auto wanted = [&](const std::string& name) { return word.empty() || same_name(name, word); };
  std::vector<std::string> systems;
  for (const SystemId id : catalog.systems.ids()) systems.push_back(catalog.part(id).name);

  std::vector<Finding> findings;
  for (const std::string& name : systems) {
    if (wanted(name)) findings.push_back(try_systems({"system", name}, {name}, base));
  }
  // For switches whose ports are slower than any system's adapter.
  systems.insert(systems.end(), {"{gpus: 1, speed: 200G}", "{gpus: 1, speed: 100G}"});
  for (const SwitchModel& model : catalog.switches) {
    const std::string& name = catalog.parts[model.part].name;
    if (wanted(name)) findings.push_back(try_systems({"switch", name}, systems, trial_of_switch(model, catalog, base)));
  }
  for (const Node& recipe : library.recipes) {
    if (wanted(recipe.key))
      findings.push_back(
          try_systems({"recipe", recipe.key}, systems, {.topology = recipe.key, .catalogs = base.catalogs}));
  }
  if (findings.empty()) {
    reject({}, "unknown-name", fmt::format("the catalog has no system, switch or recipe '{}'", word),
           "leave the name out to check them all");
  }

  const Table table{{{"kind", "Kind"}, {"name", "Name"}, {"plans_with", "Plans with"}, {"problem", "Problem"}},
                    [&](const RowSink& sink) {
                      for (const Finding& finding : findings)
                        sink({finding.kind, finding.name, unless_empty(finding.system), unless_empty(finding.problem)});
                    }};
  out << (json ? json_text({{"checks", to_json(table)}}) : table_text(table)) << std::flush;
  const auto failed = std::ranges::count_if(findings, [](const Finding& finding) { return finding.system.empty(); });
  if (failed > 0) {
    refuse({}, "catalog-check", fmt::format("{} cannot be planned", counted(failed, "entry", "entries")),
           "plan one with `fabricbom plan` to see the remedies");
  }
}

}  // namespace fabricbom::core
