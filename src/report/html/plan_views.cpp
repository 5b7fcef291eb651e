#include "report/html/plan_views.hpp"

#include <functional>
#include "base/parallel.hpp"

namespace fabricbom::core {

std::vector<View> plan_views(const Report& report, Detail detail) {
  const Plan& plan = report.plan;
  std::vector<View> views{{"summary", "Summary"}, {"topology", "Topology"}, {"floor", "Floor"},
                          {"racks", "Racks"},     {"path", "One GPU"},      {"charts", "Charts"},
                          {"bom", "BOM"},         {"details", "Details"},   {"assumptions", "Assumptions"}};
  side_by_side({[&] { views[6].body = bom_html(plan, detail.explanations); },
                [&] { views[1].body = topology_html(report); },
                [&] { views[2].body = floor_html(plan, detail.most_racks); },
                [&] { views[3].body = elevations_html(plan); }, [&] { views[4].body = path_html(report); },
                [&] { views[0].body = summary_html(report); }, [&] { views[5].body = charts_html(report); },
                [&] { views[7].body = details_html(report); }, [&] { views[8].body = assumptions_html(report); }});
  return views;
}

}  // namespace fabricbom::core
