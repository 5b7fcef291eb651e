#include "command/shared_flags.hpp"
#include "formats/terminal/progress_line.hpp"
#include "quotes/commands.hpp"
#include "quotes/demand_job.hpp"
#include "quotes/demand_view.hpp"
#include "quotes/questions_reader.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct DemandArguments {
  ScenarioArguments scenario;
  bool json = false;
};

void run_demand(const DemandArguments& arguments, std::ostream& out, std::ostream& err) {
  if (!arguments.scenario.system)
    reject({}, "usage", "demand needs --system MODEL, with --gpus N or --racks N",
           "for a cluster that is known in full, use `plan` or `offer`");
  demand_job(open_scenario(arguments.scenario), arguments.scenario.sets, progress_on(err),
             [&](const DemandRange& range) {
               out << (arguments.json ? demand_json : demand_text)(range) << std::flush;
               err << warnings_text(range.warnings);
             });
}

}  // namespace

void demand_job(const OpenScenario& scenario, const std::vector<std::string>& known, const Progress& progress,
                const std::function<void(const DemandRange&)>& take) {
  const std::vector<Question> questions = open_questions(scenario.request(), known);
  const auto request_with = [&scenario](const std::vector<std::string>& sets) {
    Overrides changes;
    for (const std::string& set : sets) changes.push_back(parse_override(set));
    return scenario.request(changes);
  };
  take(estimate_demand(request_with, questions, progress));
}

Command demand_command() {
  const auto given = std::make_shared<DemandArguments>();
  return {.name = "demand",
          .summary = "Size the optics and cables of a vague request, and list what to ask",
          .flags = {cluster_flags(given->scenario), set_flag(given->scenario), json_flag(given->json)},
          .footer = R"(Examples:
  fabricbom demand --system gb300-nvl72 --gpus 18k
  fabricbom demand --system gb300-nvl72 --gpus 18k --set networks.compute.planes=2)",
          .run = run_with(given, run_demand)};
}

}  // namespace fabricbom::core
