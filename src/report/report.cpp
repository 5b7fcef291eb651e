#include "report/report.hpp"

#include "base/parallel.hpp"
#include "planner/review.hpp"

#include <fmt/core.h>
#include "planner/planner.hpp"

namespace fabricbom::core {

namespace {

constexpr const char* long_files = "too-long-for-excel";

void warn_of_long_files(Plan& plan) {
  std::vector<std::string> files;
  for (const auto& [name, rows] :
       {std::pair("links.csv", plan.fabric.links.size()), std::pair("cables.csv", plan.cabling.cables.size()),
        std::pair("devices.csv", plan.fabric.devices.size() + plan.cabling.panels.size())}) {
    if (static_cast<Count>(rows) >= limits::sheet_rows)
      files.push_back(fmt::format("{} ({} rows)", name, grouped(static_cast<Count>(rows))));
  }
  if (files.empty()) return;
  plan.warnings.push_back(
      {long_files,
       fmt::format(
           "Excel opens only the first {} rows of {}; --cable-schedule writes the cables as a workbook, split by hall",
           grouped(limits::sheet_rows), listed(files, "and"))});
}

}  // namespace

Warnings design_warnings(Warnings warnings) {
  std::erase_if(warnings, [](const Warning& warning) { return warning.code == long_files; });
  return warnings;
}

Report analyze(Plan plan, const Progress& progress) {
  Report report = analyze_alone(std::move(plan), progress);
  report.risks = find_risks(report.plan, report.failure_domains);
  report.costs = find_costs(report.plan);
  report.savings = find_savings(report.plan);
  report.growth = compare_growth(report.plan);
  return report;
}

Report analyze_alone(Plan plan, const Progress& progress) {
  Report report{.one_domain = is_one_domain(plan)};
  const auto failures = [&] {
    SingleFailures single = fail_every_part(plan);
    report.failure_domains = std::move(single.domains);
    report.shared_parts = std::move(single.shared);
  };
  const auto sums = [&] {
    const SwitchLoads loads = switch_loads(plan);
    side_by_side({[&] { report.totals = add_up(plan, loads); }, [&] { report.breakdowns = break_down(plan, loads); }});
  };
  JobMedia media;
  side_by_side({failures, [&] { report.tray = fullest_tray(plan); }, [&] { report.room_exits = room_exits(plan); },
                [&] { report.latencies = longest_paths(plan); }, sums, [&] { media = count_job_media(plan); },
                [&] { report.lengths = sum_lengths(plan); }, [&] { report.assumptions = list_assumptions(plan); },
                [&] { report.speed_classes = sum_speed_classes(plan); }},
               if_large(plan, progress), "Analyzing");
  report.order_groups = sum_order_groups(plan);
  report.reliability = estimate_reliability(plan, report.failure_domains, media,
                                            report.totals.systems.value() + report.totals.network.value());
  std::optional<Workload>& workload = report.workload;
  if (plan.scenario.workload) {
    const std::string reason = beyond_the_model(plan, plan.scenario.workload->entry);
    if (reason.empty()) workload = estimate_workload(plan, report.reliability);
    if (!reason.empty()) plan.warnings.push_back({"no-estimate", "the workload is left out, as " + reason});
  }
  report.ownership = estimate_ownership(plan, report.reliability.typical().effective_time,
                                        workload ? std::optional(workload->step.mfu()) : std::nullopt);
  if (workload) {
    if (report.ownership.systems_priced) workload->gpu_hour_price = report.ownership.inputs.per_busy_gpu_hour();
    workload->lacks_prices = report.ownership.unpriced_lines > 0;
    for (Warning& warning : workload_warnings(*workload, plan)) plan.warnings.push_back(std::move(warning));
  }
  for (Warning& warning : unused_reliability_keys(report.reliability, plan.scenario))
    plan.warnings.push_back(std::move(warning));
  for (Warning& warning : paper_redundancy(plan, report.failure_domains)) plan.warnings.push_back(std::move(warning));
  for (Warning& warning : tray_warnings(report.tray, plan)) plan.warnings.push_back(std::move(warning));
  if (std::optional<Warning> first = single_points(plan, report.failure_domains))
    plan.warnings.insert(plan.warnings.begin(), std::move(*first));
  warn_of_long_files(plan);
  report.plan = std::move(plan);
  return report;
}

}  // namespace fabricbom::core
