#include "app/commands.hpp"
#include "command/shared_flags.hpp"
#include "planner/planner.hpp"
#include "report/tables/explanation_view.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct ExplainArguments {
  ScenarioArguments scenario;
  std::optional<std::string> part;
  bool json = false;
};

void run_explain(ExplainArguments arguments, std::ostream& out, std::ostream& err) {
  // With --system there is no scenario file, so the first word is the part.
  if (arguments.scenario.system && !arguments.part) std::swap(arguments.part, arguments.scenario.file);
  if (!arguments.part)
    reject({}, "usage", "explain needs a scenario and a part", "write it as: fabricbom explain site.yaml PART");
  const Plan plan = make_plan(read_request(arguments.scenario));
  const std::vector<Explanation> explanations = explain_part(plan, *arguments.part);
  out << (arguments.json ? explanations_json(explanations, plan) : explanations_text(explanations, *plan.catalog))
      << std::flush;
  err << warnings_text(plan.warnings);
}

}  // namespace

Command explain_command() {
  const auto given = std::make_shared<ExplainArguments>();
  return {.name = "explain",
          .summary = "Show the arithmetic behind a part's BOM lines",
          .flags = {scenario_flags(given->scenario),
                    {"part", &given->part, "PART",
                     "A part's name or order code, a cable's family, or words such as \"800G transceiver\""},
                    json_flag(given->json)},
          .footer = R"(Examples:
  fabricbom explain site.yaml sn5610
  fabricbom explain site.yaml "compute spine switches"
  fabricbom explain --system gb300-nvl72 --racks 64 MFP7E30)",
          .run = run_with(given, run_explain)};
}

}  // namespace fabricbom::core
