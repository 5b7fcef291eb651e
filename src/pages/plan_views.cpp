#include "pages/plan_views.hpp"

#include <functional>
#include "base/parallel.hpp"

namespace fabricbom::core {

std::vector<View> plan_views(const Report& report, Detail detail) {
  const Plan& plan = report.plan;
  std::vector<View> views{{"summary", "Summary"}, {"topology", "Topology"},      {"floor", "Floor"},
                          {"racks", "Racks"},     {"path", "One GPU"},           {"charts", "Charts"},
                          {"bom", "BOM"},         {"assumptions", "Assumptions"}};
  // Explaining the BOM takes longer than all the rest.
  in_parallel(
      2,
      [&](Count half) {
        if (half == 0) {
          views[6].body = bom_html(plan, detail.explanations);
          return;
        }
        views[0].body = summary_html(report);
        views[1].body = topology_html(report);
        views[2].body = floor_html(plan, detail.most_racks);
        views[3].body = elevations_html(plan);
        views[4].body = path_html(report);
        views[5].body = charts_html(report);
        views[7].body = assumptions_html(report);
      },
      2);
  return views;
}

}  // namespace fabricbom::core
