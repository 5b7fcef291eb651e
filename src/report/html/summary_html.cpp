#include <algorithm>
#include "formats/html/html_table.hpp"
#include "report/html/plan_views.hpp"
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

/// The overview's rows that are among the headlines, or the others.
Table overview_part(const Report& report, bool headlines) {
  const Table overview = overview_table(report);
  return {overview.columns, [overview, headlines, &report](const RowSink& sink) {
            constexpr std::array<std::string_view, 7> titles{
                "GPUs", "Switches", "Transceivers", "Cables", "Network price", "Total price", "Total power (kW)"};
            overview.for_each([&](Row row) {
              if ((std::ranges::count(titles, to_text(row[0])) > 0) == headlines) sink(row);
            });
            if (!headlines) return;
            const auto stops = [&](std::size_t level) {
              return roughly(report.reliability.outlooks.at(level).stops_per_day);
            };
            sink({"Job interruptions per day", stops(1),
                  fmt::format("of one job on all GPUs; {} to {} with low and high failure rates", to_text(stops(0)),
                              to_text(stops(2)))});
          }};
}

Html findings_html(std::string_view heading, const PlanFindings& findings, std::size_t most) {
  Html items;
  for (const PlanFinding& finding : std::span(findings).first(std::min(most, findings.size())))
    items.add("<li><b>{}</b> {}</li>", finding.text, finding.remedy.text);
  return items.empty() ? Html() : Html(R"(<div><h3>{}</h3><ol class="findings">{}</ol></div>)", heading, items);
}

Html findings_html(const Report& report, std::size_t most) {
  return Html(R"(<div class="pair">{}{}</div>)", findings_html("Largest risks", report.risks, most),
              findings_html("Largest costs", report.costs, most));
}

}  // namespace

Html summary_html(const Report& report) {
  Html html("<p>{}</p>", joined(site_sentences(report), " "));
  html += tiles_html(overview_part(report, true));
  html += findings_html(report, risks_on_a_page);
  html += warnings_html(report.plan.warnings);
  html += titled_table("What to order, with spares", in_whole_money(order_groups_table(report, true)));
  html += titled_table(
      "Networks", without_empty_columns(with_columns(networks_table(report),
                                                     {"network", "protocol", "switch", "planes", "leaves", "spines",
                                                      "superspines", "oversubscription", "price", "power_kw"})));
  return html += titled_table("Phases", in_whole_money(without_empty_columns(phases_table(report, true))));
}

Html details_html(const Report& report) {
  Html html = findings_html(report, most_findings);
  html += titled_table("Changes to the baseline", states_table(report.plan));
  html += titled_table("Changes to the links", link_states_table(report.plan));
  html += titled_table("To order", in_whole_money(to_order_table(report.plan)));
  html += titled_table("Links between halls or buildings (DCI)", joins_table(report));
  html += titled_table("The site in figures", overview_part(report, false));
  html += titled_table("Ways to grow", in_whole_money(growth_table(report)));
  html += titled_table("Room to grow", in_whole_money(room_table(report)));
  html += titled_table("What each choice saves (-) or costs (+)", without_empty_columns(savings_table(report, true)));
  html += titled_table("Reliability at low, typical and high failure rates; good to a factor of 2 at best",
                       reliability_overview(report));
  if (report.workload) html += titled_table("Training", readings_table(workload_readings(report.workload)));
  return html += titled_table("Cost of ownership, per year", readings_table(ownership_readings(report.ownership)));
}

}  // namespace fabricbom::core
