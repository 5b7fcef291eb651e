#include "analysis/report.hpp"

#include "planning/review.hpp"

namespace fabricbom::core {

Report analyze(Plan plan) {
  Report report{.totals = add_up(plan),
                .order = order_lines(plan),
                .speed_classes = sum_speed_classes(plan),
                .failure_domains = find_failure_domains(plan),
                .assumptions = list_assumptions(plan),
                .one_domain = is_one_domain(plan)};
  report.plan = std::move(plan);
  return report;
}

}  // namespace fabricbom::core
