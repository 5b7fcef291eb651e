#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/commands.hpp"
#include "catalog/read/gpu_reader.hpp"
#include "catalog/read/workload_values.hpp"
#include "command/shared_flags.hpp"
#include "planner/planner.hpp"
#include "report/report.hpp"
#include "report/tables/summary.hpp"
#include "report/tables/workload_view.hpp"

namespace fabricbom::core {
namespace {

struct CollectivesArguments {
  ScenarioArguments scenario;
  std::vector<std::string> sizes;
  std::vector<std::string> ranks;
  std::optional<std::string> protocol;
  std::optional<std::string> dispatch_efficiency;
  bool json = false;
};

struct ScalingArguments {
  ScenarioArguments scenario;
  std::vector<std::string> times;
  bool json = false;
};

void run_collectives(const CollectivesArguments& arguments, std::ostream& out, std::ostream& err) {
  const Plan plan = make_plan(read_request(arguments.scenario));
  const std::optional<WorkloadSpec>& workload = plan.scenario.workload;
  Tuning tuning = workload ? workload->tuning : Tuning{};
  if (arguments.protocol) tuning.protocol = find_protocol(*plan.catalog, argument("--protocol", *arguments.protocol));
  if (arguments.dispatch_efficiency)
    tuning.dispatch_efficiency = read_efficiency(argument("--dispatch-efficiency", *arguments.dispatch_efficiency));
  const Count entry = workload ? workload->entry : 0;
  CollectiveQuery query{machine_of(plan, entry, gpu_of(plan, entry), tuning)};
  const Count most = std::min(plan.site.groups[entry].gpus, query.machine.joined_gpus());
  if (most < 2)
    refuse({}, "workload", "no two GPUs of this plan can reach each other",
           "plan more of them, with a compute network");
  std::set<Count> ranks;
  for (const std::string& word : arguments.ranks) ranks.insert(Whole{2, most}(argument("--ranks", word)));
  if (ranks.empty())
    ranks = {std::clamp<Count>(std::max(query.machine.nvlink.gpus, query.machine.pcie.gpus), 2, most), most};
  query.ranks.assign(ranks.begin(), ranks.end());
  for (const std::string& word : arguments.sizes)
    query.sizes.push_back(std::min(read_byte_size(argument("--size", word)), 1e15));
  if (query.sizes.empty()) query.sizes = {0x1p30};
  Warnings warnings = plan.warnings;
  if (plan.site.groups.size() > 1)
    warnings.push_back(
        make_note("mixed-workload", fmt::format("these are the GPUs of '{}' alone; workload.system chooses the entry",
                                                plan.scenario.systems[entry].name)));
  out << (arguments.json ? collectives_json : collectives_text)(query) << std::flush;
  err << warnings_text(warnings);
}

void run_scaling(const ScalingArguments& arguments, std::ostream& out, std::ostream& err) {
  const auto print = arguments.json ? scaling_json : scaling_text;
  if (arguments.times.empty() == !(arguments.scenario.file || arguments.scenario.system))
    reject({}, "usage", "scaling needs either a scenario with a `workload`, or --times",
           "write it as: fabricbom scaling --times 1:100,2:55,4:31");
  if (arguments.times.empty()) {
    const Report report = analyze_alone(make_plan(read_request(arguments.scenario)));
    if (const auto& job = report.plan.scenario.workload) require_model(report.plan, job->entry);
    if (!report.workload)
      reject({}, "missing-key", "this scenario has no `workload`", "add one, or --set workload.model=llama3-70b");
    out << print(scale_workload(*report.workload, report.plan.scenario.workload.value())) << std::flush;
    err << warnings_text(report.plan.warnings);
    return;
  }
  std::map<Count, double> times;
  for (const std::string& item : arguments.times) {
    const std::vector<std::string> sides = split(replace_all(item, "=", ":"), ':');
    if (sides.size() != 2 || !times
                                  .emplace(Whole{1, limits::gpus}(argument("--times", sides[0])),
                                           read_seconds(argument("--times", sides[1])))
                                  .second)
      reject_value(argument("--times", item), "GPUS:TIME, once for each number of GPUs", "write it as 1:100,2:55,4:31");
  }
  if (times.size() < 2)
    reject({}, "usage", "--times needs the times of the same work on two numbers of GPUs or more",
           "write it as 1:100,2:55,4:31");
  out << print(scale_times(times)) << std::flush;
  if (times.rbegin()->second > times.begin()->second)
    err << warnings_text(
        {{"slower-with-more", "the most GPUs took the longest; --times takes times, not tokens or samples a second"}});
}

}  // namespace

Command collectives_command() {
  const auto given = std::make_shared<CollectivesArguments>();
  return {.name = "collectives",
          .summary = "Estimate collectives on a plan, as nccl-tests would report them",
          .flags = {scenario_flags(given->scenario),
                    {"--size", &given->sizes, "SIZES", "Of the buffer; by default 1GiB", with_commas},
                    {"--ranks", &given->ranks, "COUNTS", "By default one domain, and all GPUs", with_commas},
                    {"--protocol", &given->protocol, "NAME", "ll, ll128 or simple; by default the fastest"},
                    {"--dispatch-efficiency", &given->dispatch_efficiency, "SHARE", "Of an all-to-all; by default 78%"},
                    json_flag(given->json)},
          .footer = R"(Examples:
  fabricbom collectives --system gb300-nvl72 --racks 64
  fabricbom collectives site.yaml --ranks 8,1024 --size 1MiB,8GiB --protocol simple)",
          .run = run_with(given, run_collectives)};
}

Command scaling_command() {
  const auto given = std::make_shared<ScalingArguments>();
  return {.name = "scaling",
          .summary = "Show whether more GPUs pay, for a workload or from measured times",
          .flags = {scenario_flags(given->scenario),
                    {"--times", &given->times, "GPUS:TIME", "Measured times of the same work, in place of a scenario",
                     with_commas},
                    json_flag(given->json)},
          .footer = R"(Examples:
  fabricbom scaling --system gb300-nvl72 --racks 64 --set workload.model=llama3-70b
  fabricbom scaling --times 1:100,2:55,4:31,8:20)",
          .run = run_with(given, run_scaling)};
}

}  // namespace fabricbom::core
