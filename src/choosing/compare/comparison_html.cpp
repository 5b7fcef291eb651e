#include "choosing/compare/comparison_html.hpp"

#include <algorithm>
#include "choosing/compare/comparison_tables.hpp"
#include "formats/html/bar_chart.hpp"
#include "formats/html/html_table.hpp"
#include "formats/json/json.hpp"
#include "report/html/plan_views.hpp"
#include "report/html/report_page.hpp"
#include "report/tables/outline_readings.hpp"

namespace fabricbom::core {

namespace {

Html figure_charts(const Comparison& comparison) {
  Html charts;
  for (const std::string_view key : charted_figures) {
    BarChart chart;
    for (const Outline& outline : comparison.outlines) {
      const Reading reading = only(outline_readings(outline), {key}).at(0);
      const bool is_known = is_number(reading.value);
      chart.title = reading.title;
      chart.bars.push_back({outline.name,
                            {is_known ? to_json(reading.value).get<double>() : 0},
                            is_figure(reading.value) ? to_text(reading.value) : "not known"});
      if (!is_known)
        chart.note =
            "A design whose figure is not known has no bar: with parts of unknown price, it may cost the most.";
    }
    chart.series = {{chart.title, "color1"}};
    charts += chart_html(chart);
  }
  return Html(R"(<div class="charts">{}</div>)", charts);
}

Html figures_html(const Comparison& comparison) {
  Html html;
  for (const std::string& sentence : difference_sentences(comparison)) html.add("<p><b>{}</b></p>", sentence);
  if (std::ranges::any_of(comparison.reports, [](const Report& report) { return report.plan.changes != nullptr; }))
    html.add("<p>Prices are those of each whole site, with what its baseline has.</p>");
  html += titled_table(deciding_title, deciding_figures(comparison));
  for (const std::string& reason : unbuilt_texts(comparison)) html.add("<p>{}</p>", reason);
  html += warnings_html(comparison.warnings);
  html.add(R"(<p class="note">{} {}</p>)", baseline_text(comparison), comparison_caveats);
  const Html inputs = titled_table("What differs in the inputs", inputs_table(comparison));
  html += figure_charts(comparison);
  html += inputs.empty() ? Html("<p>The inputs are the same.</p>") : inputs;
  return html +=
         titled_table("The figures that differ", figures_side_by_side(comparison, comparison.reports.size() > 1));
}

Html hardware_html(const Comparison& comparison) {
  Html html = titled_table("Switches", switches_side_by_side(comparison));
  html += titled_table("Transceivers and cables installed", media_side_by_side(comparison));
  html += titled_table(failures_title, failures_side_by_side(comparison, true));
  for (std::size_t index = 0; index < comparison.reports.size(); ++index)
    html.add(R"(<div class="contender" data-design="{}"><h3>{}</h3>{}</div>)", index, comparison.outlines[index].name,
             topology_html(comparison.reports[index], NetworkKind::compute));
  return html;
}

Html parts_html(const Comparison& comparison) {
  Html html;
  if (comparison.change_order)
    html += titled_table(
        fmt::format("Change order from {} to {}", comparison.outlines[0].name, comparison.outlines[1].name),
        in_whole_money(readings_table(change_totals(comparison))));
  return html.add("<h3>Parts installed, and their price against the first's, where they differ</h3>{}",
                  table_html(in_whole_money(parts_side_by_side(comparison, comparison.parts.size())), true));
}

}  // namespace

std::vector<View> comparison_views(const Comparison& comparison) {
  return {{"figures", "Figures", figures_html(comparison)},
          {"hardware", "Hardware", hardware_html(comparison)},
          {"parts", "Parts", parts_html(comparison)}};
}

std::string report_html(const Comparison& comparison, const Templates& templates) {
  return page_of_views(joined(names_of(comparison), " vs. "), comparison_views(comparison), "comparison",
                       Json::object(), templates);
}

}  // namespace fabricbom::core
