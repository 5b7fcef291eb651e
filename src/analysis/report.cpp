#include "analysis/report.hpp"

#include "planning/review.hpp"

#include <future>

namespace fabricbom::core {

Report analyze(Plan plan) {
  // The failures take as long as all the rest together, so they get a thread of their own where there is one to be had.
  std::future<FailureSurvey> failures = std::async([&plan] { return survey_failures(plan); });
  Report report{.totals = add_up(plan),
                .order = order_lines(plan),
                .speed_classes = sum_speed_classes(plan),
                .lengths = sum_lengths(plan),
                .tray = fullest_tray(plan),
                .latencies = longest_paths(plan),
                .savings = find_savings(plan),
                .assumptions = list_assumptions(plan),
                .one_domain = is_one_domain(plan)};
  FailureSurvey survey = failures.get();
  report.failure_domains = std::move(survey.domains);
  report.shared_parts = std::move(survey.shared);
  report.reliability = estimate_reliability(plan, report.failure_domains, report.totals.all);
  for (Warning& warning : unused_reliability_keys(report.reliability, plan.scenario.reliability))
    plan.warnings.push_back(std::move(warning));
  for (Warning& warning : paper_redundancy(plan, report.failure_domains)) plan.warnings.push_back(std::move(warning));
  for (Warning& warning : tray_warnings(report.tray, plan)) plan.warnings.push_back(std::move(warning));
  report.plan = std::move(plan);
  return report;
}

}  // namespace fabricbom::core
