#include "choosing/compare/sweep_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/terminal/text_table.hpp"
#include "formats/xlsx/sheet_layout.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

Readings figures_of(const std::optional<Outline>& outline) {
  Readings readings = outline_readings(outline.value_or(
      Outline{.ownership = {.inputs = {.gpus = 1, .years = 1}, .mfu = {1, 1}, .effective_time = {1, 1}}}));
  std::erase_if(readings, [](const Reading& reading) { return reading.key.empty(); });
  for (Reading& reading : readings) {
    if (!outline) reading = {reading.key, reading.title};
  }
  return readings;
}

Cell figure_of(const std::optional<Outline>& outline, std::string_view key) {
  return find_reading(figures_of(outline), key)->value;
}

/// The text of the terminal's last column.
std::vector<std::string> bars_of(const Sweep& sweep, const std::string& plotted) {
  constexpr double widest = 24;
  std::vector<double> values;
  std::vector<std::string> bars;
  for (const SweepPoint& point : sweep.points) {
    const Cell cell = figure_of(point.outline, plotted);
    values.push_back(is_number(cell) ? std::max(0.0, number_of(cell)) : 0);
    bars.push_back(!point.outline                          ? "no: " + point.reason
                   : std::holds_alternative<AtLeast>(cell) ? "? has unpriced parts"
                                                           : "");
  }
  const double most = std::max(std::ranges::max(values), 1e-9);
  for (std::size_t index = 0; index < values.size(); ++index)
    bars[index].append(std::lround(values[index] / most * widest), '#');
  return bars;
}

Table cliffs_table(const Sweep& sweep) {
  return {
      {{"series", "With"},
       {"last_size", "Last size"},
       {"gpus", "Largest before (GPUs)"},
       {"system_racks", "Racks"},
       {"network_price_step", "The next adds to the networks"},
       {"what", "Because"}},
      [&sweep](const RowSink& sink) {
        for (const Cliff& cliff : sweep.cliffs) {
          const Outline& before = cliff.before.value();
          sink({unless_empty(series_name(sweep, cliff.choices, *sweep.size_axis())), cliff.last_size, before.gpus,
                before.system_racks,
                cliff.after && before.totals.network.unpriced_lines + cliff.after->totals.network.unpriced_lines == 0
                    ? Cell{Amount{cliff.after->totals.network.price - before.totals.network.price, before.currency}}
                    : Cell{},
                cliff.what});
        }
      }};
}

}  // namespace

std::vector<std::string> plottable_figures() {
  std::vector<std::string> keys;
  for (const Reading& reading : figures_of({})) {
    if (reading.key != "switch" && reading.key != "whole_racks" && reading.key != "layout" &&
        reading.key != "fits_memory")
      keys.push_back(reading.key);
  }
  return keys;
}

std::string series_name(const Sweep& sweep, const std::vector<std::size_t>& choices, std::size_t but) {
  std::vector<std::string> values;
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    if (axis != but) values.push_back(sweep.axes[axis].label + "=" + sweep.axes[axis].values[choices[axis]]);
  }
  return joined(values, ", ");
}

Table sweep_table(const Sweep& sweep) {
  Table table{.rows = [&sweep](const RowSink& sink) {
    for (const SweepPoint& point : sweep.points) {
      std::vector<Cell> cells;
      for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
        cells.emplace_back(sweep.axes[axis].values[point.choices[axis]]);
      const Readings readings = figures_of(point.outline);
      for (const Reading& reading : readings) cells.push_back(reading.cell());
      cells.push_back(point.outline ? Cell{point.outline->currency.name()} : Cell{});
      cells.push_back(unless_empty(point.reason));
      for (const char* key : {"network_price", "price"})
        cells.push_back(lower_bound_of(find_reading(readings, key)->value));
      sink(cells);
    }
  }};
  for (const SweepAxis& axis : sweep.axes) table.columns.push_back({axis.key, axis.label});
  for (const Reading& reading : figures_of({})) table.columns.push_back({reading.key, reading.title});
  table.columns.insert(table.columns.end(), {{"currency", "Currency"},
                                             {"reason", "Reason"},
                                             {"network_price_at_least", "Network price, at least"},
                                             {"price_at_least", "Total price, at least"}});
  return table;
}

std::string sweep_text(const Sweep& sweep, const std::string& plotted) {
  std::vector<Column> shown{{"gpus", "GPUs"},
                            {"tiers", "Tiers"},
                            {"switches", "Switches"},
                            {"network_price", "Network price"},
                            {"unpriced_lines", "UNPRICED"},
                            {"network_power_kw", "Network kW"},
                            {"days_to_train", "Days"},
                            {"training_cost", "Cost of the run"}};
  if (!sweep.size_axis())
    shown.insert(shown.begin() + 2, {{"gpus_before_next_tier", "Next tier past"}, {"largest_gpus", "Largest"}});
  std::erase_if(shown, [&](const Column& column) { return column.key == plotted; });
  const auto built =
      std::ranges::find_if(sweep.points, [](const SweepPoint& point) { return point.outline.has_value(); });
  shown.push_back(
      {plotted, find_reading(figures_of(built == sweep.points.end() ? std::nullopt : built->outline), plotted)->title});
  std::vector<std::string_view> keys;
  for (const SweepAxis& axis : sweep.axes) keys.emplace_back(axis.key);
  for (const Column& column : shown) keys.emplace_back(column.key);
  Table table = with_columns(sweep_table(sweep), keys);
  std::ranges::copy(shown, table.columns.end() - count_of(shown));
  const std::vector<std::string> bars = bars_of(sweep, plotted);
  std::string text;
  if (!sweep.cliffs.empty()) {
    text += "Cliffs, where the design changes its shape\n";
    cliffs_table(sweep).for_each([&](Row row) {
      const std::string series = to_text(row[0]);
      const Amount* step = std::get_if<Amount>(&row[4]);
      text += wrapped(
          fmt::format("{}past {} GPUs in {}, {}{}", series.empty() ? "" : "with " + series + ": ", to_text(row[2]),
                      counted(std::get<Count>(row[3]), "rack"), to_text(row[5]),
                      step == nullptr
                          ? ""
                          : fmt::format("; that step {} {} in networks", step->money < Money{} ? "saves" : "costs",
                                        to_text(without_cents({{std::abs(step->money.raw)}, step->currency})))),
          2, 4);
    });
  } else if (sweep.size_axis()) {
    text += sweep.has_all_cliffs ? "There is no cliff between these sizes.\n" : "No cliff was found.\n";
  }
  if (sweep.size_axis() && !sweep.has_all_cliffs)
    text += "Not every size of so wide a range was tried; a narrower sweep may find more cliffs.\n";
  if (sweep.steepest) {
    const SweepPoint& from = sweep.points[sweep.steepest->first];
    const std::string series = series_name(sweep, from.choices, sweep.size_axis().value());
    text +=
        wrapped(fmt::format("Of these points, the network price per GPU rises most from {} to {} GPUs{}: by {:.1f}%.",
                            grouped(from.outline.value().gpus),
                            grouped(sweep.points[sweep.steepest->second].outline.value().gpus),
                            series.empty() ? "" : " with " + series, sweep.steepest_rise * 100),
                0, 2);
  }
  return (text.empty() ? "" : text + "\n") + table_text(with_column(without_empty_columns(table), {"bar", ""},
                                                                    [&bars](Count row) { return Cell{bars[row]}; }));
}

std::string sweep_json(const Sweep& sweep) {
  Json keys = Json::array();
  for (const SweepAxis& axis : sweep.axes) keys.push_back(axis.key);
  return json_text({{"keys", keys},
                    {"points", to_json(sweep_table(sweep))},
                    {"cliffs", to_json(cliffs_table(sweep))},
                    {"all_cliffs", sweep.size_axis() ? Json(sweep.has_all_cliffs) : Json()},
                    {"warnings", to_json(warnings_table(sweep.warnings))}});
}

}  // namespace fabricbom::core
