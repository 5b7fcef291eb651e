// The views of one plan, which report.html and the planner share.
#pragma once

#include <string>
#include <vector>
#include "formats/html/html.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

/// Explaining the BOM takes longer than all other views, so the planner asks for that `later`, when it is wanted.
enum class Explanations { included, later, left_out };

/// How much is shown. The report gives some up to stay small.
struct Detail {
  Count most_racks = 20'000;  ///< drawn one by one
  Explanations explanations = Explanations::included;
};

std::vector<View> plan_views(const Report& report, Detail detail = {});

/// The page that a manager decides from.
Html summary_html(const Report& report);
Html details_html(const Report& report);
/// Of one network, or of all.
Html topology_html(const Report& report, std::optional<NetworkKind> only_network = {});
Html floor_html(const Plan& plan, Count most_racks);
Html elevations_html(const Plan& plan);
Html path_html(const Report& report);
Html charts_html(const Report& report);
Html bom_html(const Plan& plan, Explanations explanations);
/// Of each line of the BOM.
std::vector<Html> explanations_html(const Plan& plan);
Html assumptions_html(const Report& report);

/// A network's color, as a class of report.css.
inline std::string color_of(std::optional<NetworkKind> network) {
  return network ? std::string(name_of(*network)) : "systems";
}

}  // namespace fabricbom::core
