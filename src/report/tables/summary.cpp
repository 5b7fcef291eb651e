#include "report/tables/summary.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "failures/causes.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/change_tables.hpp"
#include "report/tables/first_page.hpp"
#include "report/tables/floor_tables.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/procurement_tables.hpp"
#include "report/tables/reliability_tables.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/workload_readings.hpp"

namespace fabricbom::core {
namespace {

std::string worst_failures_text(const Report& report, const std::string& network) {
  std::vector<std::string_view> columns{"description", "count", "gpus_cut_off", "gpus_degraded", "bandwidth_kept"};
  if (report.totals.scale_up.domains > 0) columns.insert(columns.end(), {"gpus_nvlink_degraded", "gpus_idle"});
  return fmt::format("\nThe worst single failure of each kind, on the {} network\n", network) +
         table_text(with_columns(failure_domains_table(report, network), columns));
}

std::string paragraphs(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) text += wrapped(sentence, 2, 4);
  return text;
}

std::string findings_text(std::string_view heading, const PlanFindings& findings, std::size_t most) {
  std::string text = findings.empty() ? "" : fmt::format("\n{}\n", heading);
  for (const std::string& sentence : finding_sentences(findings, most)) text += wrapped(sentence, 2, 5);
  return text;
}

std::string warning_line(const Warning& warning) {
  return fmt::format("{}[{}]: {}", warning.level(), warning.code, printable(warning.message));
}

/// Only the notes, or only the warnings.
std::string warnings_paragraphs(const Warnings& warnings, bool notes) {
  std::string text;
  for (const Warning& warning : warnings) {
    if (warning.is_note == notes) text += wrapped(warning_line(warning), 2, 4);
  }
  return text;
}

std::string built_text(const Report& report) {
  std::string text = "\nWhat is built\n" + paragraphs(site_sentences(report));
  if (report.totals.networks.empty()) return text;
  return text + table_text(with_columns(networks_table(report), {"network", "protocol", "switch", "planes", "leaves",
                                                                 "spines", "superspines", "oversubscription"}));
}

/// Every table that the first screen leaves out.
std::string details_text(const Report& report) {
  std::string text = findings_text("Largest costs", report.costs, most_findings) + changes_text(report.plan) +
                     "\nThe site in figures\n" + table_text(overview_table(report));
  if (!report.totals.networks.empty())
    text += "\nNetworks\n" + table_text(without_empty_columns(with_columns(
                                 networks_table(report), {"network", "tiers", "oversubscription",
                                                          "spine_oversubscription", "modules", "price", "power_kw"})));
  if (!report.totals.joins.empty())
    text += "\nLinks between halls or buildings (DCI)\n" + table_text(joins_table(report));
  if (!report.breakdowns.phases.empty()) {
    std::vector<std::string_view> keys{"phase",      "name", "ready",         "first_order_by",
                                       "gpus_added", "gpus", "network_price", "price"};
    if (report.totals.all.unpriced_lines > 0) keys.emplace_back("unpriced_lines");
    text += "\nPhases\n" +
            table_text(in_whole_money(without_empty_columns(with_columns(phases_table(report, true), keys))));
  }

  if (!report.growth.ways.empty()) {
    text += "\nWays to grow, by the price of the networks\n" +
            table_text(in_whole_money(with_columns(
                growth_table(report), {"way", "planned", "day_one_top_switches", "day_one_price", "day_one_premium",
                                       "network_price", "cables_moved", "least_bandwidth"})));
    with_columns(growth_table(report), {"way", "note"}).for_each([&](Row row) {
      text += wrapped(to_text(row[0]) + ": " + to_text(row[1]), 2, 4);
    });
  }
  text += "\nInstalled, by speed class\n" + table_text(media_matrix(report));
  for (const std::string& note : absence_notes(report)) text += wrapped(note, 2, 4);

  if (!report.savings.empty())
    text +=
        "\nWhat each choice saves (-) or costs (+)\n" + table_text(without_empty_columns(savings_table(report, true)));
  if (!report.lengths.empty())
    text += "\nLinks by the length of their runs\n" + table_text(without_empty_columns(lengths_table(report)));
  text += worst_failures_text(report, report.failure_domains.front().network);
  if (report.plan.scenario.network(NetworkKind::compute2) != nullptr)
    text += worst_failures_text(report, std::string(name_of(NetworkKind::compute2)));
  if (!report.shared_parts.empty())
    text += "\nWhat alone cuts a GPU off, however many planes it has\n" + table_text(shared_parts_table(report));
  text += "\nJob interruptions per day by cause, of one job on all GPUs\n" + table_text(causes_overview(report));
  text += "\nReliability, good to a factor of 2 at best\n" + table_text(reliability_overview(report));
  if (const std::optional<Workload>& workload = report.workload)
    text += fmt::format("\nTraining {}\n", printable(report.plan.scenario.workload.value().job.model.name)) +
            table_text(readings_table(workload_readings(workload))) + "\n" + table_text(step_table(workload->step));
  return text + "\nCost of ownership, per year; its rates are estimates unless `ownership` gives yours\n" +
         table_text(readings_table(ownership_readings(report.ownership)));
}

}  // namespace

std::string summary_text(const Report& report, const Warnings& warnings, bool full) {
  std::string text = printable(report.plan.scenario.name) + "\n";
  if (std::ranges::count(warnings, single_point_code, &Warning::code) > 0)
    text += "  This design has a SINGLE POINT OF FAILURE. The warnings below name it.\n";
  text += built_text(report) + warnings_paragraphs(warnings, true);
  text += "\nWhat to order, with spares\n" + table_text(in_whole_money(order_groups_table(report, true)));
  text += "\nPrice, power and reliability\n" + paragraphs(running_sentences(report));
  if (!report.growth.room.empty())
    text += "\nRoom to grow, by the price of the networks\n" + table_text(in_whole_money(room_table(report)));
  text += findings_text("Largest risks", report.risks, full ? most_findings : risks_on_a_page);
  if (full) text += details_text(report);
  const std::string attention = warnings_paragraphs(warnings, false);
  return attention.empty() ? text : text + "\nNeeds your attention\n" + attention;
}

std::string warnings_text(const Warnings& warnings) {
  std::string text;
  for (const Warning& warning : warnings) text += warning_line(warning) + "\n";
  return text;
}

}  // namespace fabricbom::core
