#include "analysis/report.hpp"

#include "planning/review.hpp"

#include <fmt/core.h>
#include <future>

namespace fabricbom::core {

namespace {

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
      {"too-long-for-excel",
       fmt::format(
           "Excel opens only the first {} rows of {}; --cable-schedule writes the cables as a workbook, split by hall",
           grouped(limits::sheet_rows), listed(files, "and"))});
}

}  // namespace

Report analyze(Plan plan) {
  // The failures take as long as all the rest together, so they get a thread of their own where there is one to be had.
  std::future<FailureSurvey> failures = std::async([&plan] { return survey_failures(plan); });
  Report report{.totals = add_up(plan),

                .breakdowns = break_down(plan),
                .speed_classes = sum_speed_classes(plan),
                .lengths = sum_lengths(plan),
                .tray = fullest_tray(plan),
                .latencies = longest_paths(plan),
                .savings = find_savings(plan),
                .assumptions = list_assumptions(plan),
                .growth = compare_growth(plan),
                .one_domain = is_one_domain(plan)};
  FailureSurvey survey = failures.get();
  report.failure_domains = std::move(survey.domains);
  report.shared_parts = std::move(survey.shared);
  report.reliability =
      estimate_reliability(plan, report.failure_domains, report.totals.systems.price + report.totals.network.price);
  std::optional<Workload>& workload = report.workload;
  if (plan.scenario.workload) workload = estimate_workload(plan, report.reliability);
  report.ownership = estimate_ownership(plan, report.reliability.typical().effective_time,
                                        workload ? std::optional(workload->step.mfu()) : std::nullopt);
  if (workload) {
    if (report.ownership.systems_priced) workload->gpu_hour_price = report.ownership.inputs.per_busy_gpu_hour();
    for (Warning& warning : workload_warnings(*workload, plan)) plan.warnings.push_back(std::move(warning));
  }
  for (Warning& warning : unused_reliability_keys(report.reliability, plan.scenario.reliability))
    plan.warnings.push_back(std::move(warning));
  for (Warning& warning : paper_redundancy(plan, report.failure_domains)) plan.warnings.push_back(std::move(warning));
  for (Warning& warning : tray_warnings(report.tray, plan)) plan.warnings.push_back(std::move(warning));
  warn_of_long_files(plan);
  report.plan = std::move(plan);
  return report;
}

}  // namespace fabricbom::core
