#include "choosing/compare/comparison_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/version.hpp"
#include "choosing/compare/comparison_tables.hpp"
#include "formats/terminal/text_table.hpp"
#include "planner/scenario_json.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/plan_json.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

Sheet overview_sheet(const Comparison& comparison) {
  std::vector<std::string_view> keys{"gpus", "price", "power_kw"};
  keys.insert(keys.end(), charted_figures.begin(), charted_figures.end());
  Table glance{{{"name", "Scenario"}}, [&](const RowSink& sink) {
                 for (const Outline& outline : comparison.outlines) {
                   const Readings readings = only(outline_readings(outline), keys);
                   std::vector<Cell> cells{outline.name};
                   for (const Reading& reading : readings) cells.push_back(reading.cell());
                   sink(cells);
                 }
               }};
  for (const Reading& reading : only(outline_readings(comparison.outlines[0]), keys))
    glance.columns.push_back({reading.key, reading.title});
  Sheet sheet = page_of(
      "Summary", joined(names_of(comparison), " vs. "),
      std::string(trimmed(fmt::format("{} {} {} Planned by fabricbom {}.", joined(unbuilt_texts(comparison), " "),
                                      baseline_text(comparison), comparison_caveats, program_version))),
      {{"", deciding_title, deciding_figures(comparison)},
       {"glance", "At a glance", glance},
       {"", "What differs in the inputs", inputs_table(comparison)}});
  if (!comparison.warnings.empty())
    sheet.blocks.emplace_back("", "Warnings", warnings_table(comparison.warnings)).alarming = true;
  for (const std::string_view key : charted_figures) {
    const std::size_t column = sheet.blocks[1].column(key);
    // A spreadsheet would draw a cost that is not known as zero.
    if (std::ranges::all_of(sheet.blocks[1].rows, [&](const std::vector<Cell>& row) { return is_number(row[column]); }))
      sheet.charts.push_back({glance.columns[column].title, "glance", "name", std::string(key)});
  }
  return sheet;
}

/// A block for each heading.
std::vector<Block> figure_blocks(const Comparison& comparison) {
  const Block all("", "", figures_side_by_side(comparison));
  std::vector<Block> blocks;
  for (std::size_t row = 0; row < all.rows.size(); ++row) {
    const std::string label = to_text(all.rows[row][0]);
    if (!label.starts_with(' ')) {
      blocks.emplace_back(all).heading = label;
      blocks.back().rows.clear();
      continue;
    }
    blocks.back().rows.push_back(all.rows[row]);
    blocks.back().set(blocks.back().rows.size() - 1, "figure", trimmed(label));
  }
  return blocks;
}

}  // namespace

std::string comparison_text(const Comparison& comparison) {
  constexpr std::size_t most_parts = 15;
  const std::string baseline = baseline_text(comparison);
  std::string text;
  for (const std::string& sentence : difference_sentences(comparison)) text += wrapped(sentence, 0, 2);
  text += baseline.empty() ? "\n" : baseline + "\n\n";
  text += fmt::format("{}\n", deciding_title) + table_text(deciding_figures(comparison)) +
          wrapped(comparison_caveats, 2, 2);
  for (const std::string& reason : unbuilt_texts(comparison)) text += wrapped(printable(reason), 2, 2);
  text += "\n";
  const bool inputs_differ =
      std::ranges::any_of(differing_inputs(comparison), [](const Readings& own) { return !own.empty(); });
  text += inputs_differ                   ? "What differs in the inputs\n" + table_text(inputs_table(comparison))
          : comparison.reports.size() > 1 ? "The inputs are the same.\n"
                                          : "";
  text += "\n" + table_text(figures_side_by_side(comparison, comparison.reports.size() > 1));
  text += "\nSwitches\n" + table_text(switches_side_by_side(comparison));
  text += "\nTransceivers and cables installed\n" + table_text(media_side_by_side(comparison));
  text += fmt::format("\n{}\n", failures_title) + table_text(failures_side_by_side(comparison, true));
  if (const auto differing = std::ranges::count_if(comparison.parts, &ComparedPart::differs); differing > 0) {
    text += static_cast<std::size_t>(differing) > most_parts
                ? fmt::format(
                      "\nParts installed, and their price against the first's: the {} of {} that move the most money\n",
                      most_parts, counted(differing, "difference"))
                : "\nParts installed, and their price against the first's, where they differ\n";
    text += table_text(in_whole_money(parts_side_by_side(comparison, most_parts)));
  }
  if (comparison.change_order)
    text +=
        printable(fmt::format("Change order from {} to {}", comparison.outlines[0].name, comparison.outlines[1].name))
            .insert(0, "\n") +
        "\n" + table_text(in_whole_money(readings_table(change_totals(comparison))));
  return text;
}

std::string comparison_json(const Comparison& comparison) {
  Json scenarios = Json::array();
  const std::vector<Readings> inputs = differing_inputs(comparison);
  for (std::size_t index = 0; index < comparison.reports.size(); ++index) {
    const Report& report = comparison.reports[index];
    Json differing = Json::object();
    for (const Reading& input : inputs[index]) differing[input.key] = input.note;
    const Readings figures = outline_readings(comparison.outlines[index]);
    Json differences = Json::object();
    for (const Reading& first : outline_readings(comparison.outlines[0])) {
      const std::optional<double> share =
          first.key.empty() ? std::nullopt : difference(first.cell(), find_reading(figures, first.key)->cell());
      if (share && index > 0) differences[first.key] = to_json(Cell{rounded(*share, 4)});
    }
    scenarios.push_back({{"name", comparison.outlines[index].name},
                         {"built", true},
                         {"differing_inputs", differing},
                         {"totals", totals_json(report)},
                         {"figures", readings_json(figures)},
                         {"differences", differences},
                         {"networks", networks_json(report.totals)},
                         {"speed_classes", to_json(speed_classes_table(report))},
                         {"failure_domains", to_json(failure_domains_table(report))},
                         {"scenario", scenario_json(report.plan)}});
  }
  Json parts = Json::array();
  for (const ComparedPart& part : comparison.parts) {
    Json& entry = parts.emplace_back(Json{{"part", part.name}, {"category", name_of(part.category)}});
    for (const Tally& tally : part.tallies) {
      entry["installed"].push_back(tally.installed);
      entry["order"].push_back(tally.order);
      entry["price"].push_back(tally.unpriced_lines > 0 ? Json() : to_json(Amount{tally.price}));
    }
  }
  for (const Unbuilt& unbuilt : comparison.unbuilt) {
    const auto place = static_cast<std::ptrdiff_t>(unbuilt.place);
    const Diagnostic& cause = unbuilt.failure.diagnostics().front();
    scenarios.insert(scenarios.begin() + place, Json{{"name", unbuilt.name},
                                                     {"built", false},
                                                     {"code", cause.code},
                                                     {"reason", cause.message},
                                                     {"help", cause.help}});
    for (Json& part : parts) {
      for (const char* key : {"installed", "order", "price"}) part[key].insert(part[key].begin() + place, nullptr);
    }
  }
  Json change_order;
  if (comparison.change_order) {
    change_order = readings_json(change_totals(comparison));
    change_order["parts"] = to_json(change_order_table(comparison));
  }
  return json_text({{"held", comparison.baseline.held ? Json(name_of(*comparison.baseline.held)) : Json()},
                    {"scenarios", scenarios},
                    {"parts", parts},
                    {"change_order", change_order},
                    {"warnings", to_json(warnings_table(comparison.warnings))}});
}

std::vector<Sheet> comparison_sheets(const Comparison& comparison) {
  std::vector<Sheet> sheets{overview_sheet(comparison),
                            page_of("Figures", "The figures", comparison_caveats, figure_blocks(comparison)),
                            page_of("Hardware", "Switches, transceivers and cables", "As installed, without spares.",
                                    {{"", "Switches", switches_side_by_side(comparison)},
                                     {"", "Transceivers and cables", media_side_by_side(comparison)}}),
                            page_of("Failures", "Failure domains", std::string(failures_title) + ".",
                                    {{"", "", failures_side_by_side(comparison, false)}}),
                            list_of_rows("Parts", "The BOMs, part by part",
                                         "Under each scenario's name is what it installs. +/- is its order, with "
                                         "spares, less the first scenario's. An empty price is not known.",
                                         parts_side_by_side(comparison))};
  if (comparison.change_order)
    sheets.push_back(
        page_of("Change order", fmt::format("From {} to {}", comparison.outlines[0].name, comparison.outlines[1].name),
                "Things are known by their names in the two plans. `compare --moves FILE` lists each cable.",
                {{"", "In all", readings_table(change_totals(comparison))},
                 {"", "Part by part", change_order_table(comparison)}}));
  std::erase_if(sheets, [](const Sheet& sheet) { return sheet.blocks.empty(); });
  return sheets;
}

}  // namespace fabricbom::core
