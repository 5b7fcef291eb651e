#include <algorithm>
#include "formats/html/html_table.hpp"
#include "report/html/plan_views.hpp"
#include "report/tables/change_tables.hpp"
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
                "GPUs", "Switches", "Modules", "Cables", "Network price", "Total price", "Total power (kW)"};
            overview.for_each([&](Row row) {
              if ((std::ranges::count(titles, to_text(row[0])) > 0) == headlines) sink(row);
            });
            if (!headlines) return;
            const auto stops = [&](std::size_t level) {
              return roughly(report.reliability.outlooks.at(level).stops_per_day);
            };
            sink({"Stops a day", stops(1),
                  fmt::format("of one job on all GPUs; {} to {} with low and high rates", to_text(stops(0)),
                              to_text(stops(2)))});
          }};
}

}  // namespace

Html summary_html(const Report& report) {
  Html html = warnings_html(report.plan.warnings);
  html += tiles_html(overview_part(report, true));
  html += titled_table("Changes to the baseline", states_table(report.plan));
  html += titled_table("Changes to the links", link_states_table(report.plan));
  html += titled_table("To order", in_whole_money(to_order_table(report.plan)));
  html += titled_table("Networks, with their oversubscription", networks_table(report));
  html += titled_table("Joined by dci", joins_table(report));
  html += titled_table("More figures", overview_part(report, false));
  html += titled_table("Phases", in_whole_money(without_empty_columns(phases_table(report, true))));
  html += titled_table("Ways to grow", in_whole_money(growth_table(report)));
  html += titled_table("Room to grow", in_whole_money(room_table(report)));
  html += titled_table("What each choice saves (-) or costs (+)", without_empty_columns(savings_table(report, true)));
  html += titled_table("Reliability, good to a factor of 2 at best", reliability_overview(report));
  if (report.workload) html += titled_table("Training", readings_table(workload_readings(report.workload)));
  return html += titled_table("Cost of ownership, a year", readings_table(ownership_readings(report.ownership)));
}

}  // namespace fabricbom::core
