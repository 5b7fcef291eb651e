// What the terminal, the report and the workbook all open with: what is built, what to order, and the findings.
#pragma once

#include <string>
#include <vector>

#include "base/table.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

/// Sentences on the site, and on its phases or its changes to a baseline.
std::vector<std::string> site_sentences(const Report& report);
/// Sentences on the price, the power and how often a job is interrupted.
std::vector<std::string> running_sentences(const Report& report);

/// A row for each of `report.order_groups`, and with `with_total` one for all.
Table order_groups_table(const Report& report, bool with_total);

/// How many risks a screen or a sheet opens with.
constexpr std::size_t risks_on_a_page = 3;
/// The first of them, numbered, each with its remedy.
std::vector<std::string> finding_sentences(const PlanFindings& findings, std::size_t most = most_findings);

/// The risks and then the costs, each by rank.
Table findings_table(const Report& report);

}  // namespace fabricbom::core
