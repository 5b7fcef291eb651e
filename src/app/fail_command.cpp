#include "app/commands.hpp"
#include "command/shared_flags.hpp"
#include "planner/planner.hpp"
#include "report/tables/outage_view.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct FailArguments {
  ScenarioArguments scenario;
  std::vector<std::string> targets;
  std::optional<std::string> shared;
  bool json = false;
};

void run_fail(FailArguments arguments, std::ostream& out, std::ostream& err) {
  // With --system there is no scenario file, so the first word is a target.
  if (arguments.scenario.system && arguments.scenario.file)
    arguments.targets.insert(arguments.targets.begin(), *std::exchange(arguments.scenario.file, {}));
  if (arguments.targets.empty() != arguments.shared.has_value())
    reject({}, "usage", "fail needs a scenario, and either targets or --shared",
           "write it as: fabricbom fail site.yaml rack:r0001");
  Report report{make_plan(read_request(arguments.scenario))};
  if (report.plan.scenario.workload) report = analyze_alone(std::move(report.plan));
  const Plan& plan = report.plan;
  if (arguments.shared) {
    out << (arguments.json ? shared_json : shared_text)(shared_components(plan, *arguments.shared));
  } else {
    OutageReport outage = fail_targets(plan, arguments.targets);
    add_workload(outage, report);
    out << (arguments.json ? outage_json : outage_text)(outage);
  }
  out.flush();
  err << warnings_text(plan.warnings);
}

}  // namespace

Command fail_command() {
  const auto given = std::make_shared<FailArguments>();
  return {.name = "fail",
          .summary = "Show what is lost when some things fail together",
          .flags = {scenario_flags(given->scenario),
                    {"targets", &given->targets, "KIND:NAME", "What fails"},
                    {"--shared", &given->shared, "HOST/N", "List all that by itself cuts this GPU off"},
                    json_flag(given->json)},
          .footer = R"(Targets, in the names of the CSV files, with * ? and [1-4] as wildcards:
  device:NAME  module:DEVICE/CAGE  port:DEVICE/CAGE  cable:ID  rack:NAME  plane:NETWORK/N  hall:NAME
  gpu:HOST/N  nic:HOST/nic1  cartridge:RACK/N  feed:A  cdu:N  tray:HALL/rowN  tray:aisleN
  core-room:NAME  duct:BUILDING  switch:NAME  transceiver:DEVICE/CAGE (as module)

Examples:
  fabricbom fail site.yaml plane:compute/1 device:compute-p2-leaf0001
  fabricbom fail --system gb300-nvl72 --racks 64 'device:compute-p1-spine000[1-4]' --json
  fabricbom fail site.yaml --shared r0001-tray01/1)",
          .run = run_with(given, run_fail)};
}

}  // namespace fabricbom::core
