#include "quotes/request_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/xlsx/formulas.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {
namespace {

/// Empty but for a switch whose version is known or asked for.
std::string version_text(const Part& part, const FloorSpec& floor) {
  if (part.category != Category::network_switch) return "";
  const SwitchVersion* version = part.version_coded(part.order_code);
  std::vector<std::string> words;
  if (version != nullptr) words.push_back(part.order_code);
  if (const auto supply = version != nullptr ? std::optional(version->supply) : floor.power_supply)
    words.push_back(uppercase(name_of(*supply)) + " power");
  if (const auto airflow = version != nullptr ? version->airflow : floor.airflow)
    words.push_back(uppercase(name_of(*airflow)) + " airflow");
  return words.empty() ? "" : std::string(version_mark) + joined(words, ", ");
}

}  // namespace

Table request_table(const Plan& plan, const std::vector<const Purchase*>& lines) {
  Table table{
      {{"line", "Line"},
       {"category", "Category"},
       {"specification", "Requested specification"},
       {"quantity", "Quantity"}},
      [&plan, &lines](const RowSink& sink) {
        std::vector<std::pair<std::string, Purchase>> merged;
        for (const Purchase* line : lines) {
          std::string text = requested_as(line->part, *plan.catalog) +
                             version_text(plan.catalog->parts[line->part], plan.scenario.floor);
          const auto same = std::ranges::find(merged, text, &std::pair<std::string, Purchase>::first);
          if (same == merged.end()) {
            merged.emplace_back(std::move(text), *line);
            continue;
          }
          same->second.tally += line->tally;
          for (std::size_t phase = 0; phase < line->by_phase.size(); ++phase)
            same->second.by_phase[phase] += line->by_phase[phase];
        }
        Count number = 0;
        for (const auto& [text, purchase] : merged) {
          std::vector<Cell> cells{++number, plan.catalog->parts[purchase.part].kind(), text, purchase.tally.order};
          for (std::size_t phase = 0; phase < plan.site.phases.size(); ++phase)
            cells.emplace_back(purchase.by_phase[phase].order);
          sink(cells);
        }
      }};
  for (std::size_t phase = 0; phase < plan.site.phases.size(); ++phase) {
    const Setting<Date>& ready = plan.scenario.phases[phase].ready;
    table.columns.push_back(
        {fmt::format("phase_{}", phase + 1),
         fmt::format(
             "Phase {}{}", phase + 1,
             ready ? ", by " + to_text(*ready - plan.scenario.commerce.install_time.value_or(Duration{})) : "")});
  }
  return table;
}

std::vector<Sheet> request_sheets(const Plan& plan, const std::vector<const Purchase*>& lines) {
  Block block("request", "", request_table(plan, lines));
  block.rule("specification").width = 58;
  for (std::size_t column = block.column("quantity"); column < block.columns.size(); ++column)
    block.rules[column].summed = true;
  const auto to_fill = [&block](const char* key, const char* title, ColumnRule rule) {
    block.add({key, title}).rule(key) = std::move(rule);
    block.input(key);
  };
  to_fill("sku", "Your SKU", {.width = 22});
  to_fill("price", "Unit price", {.format = "#,##0.00", .width = 11});
  to_fill("currency", "Currency", {.width = 8});
  to_fill("lead", "Lead (weeks)", {.format = "General", .width = 8});
  to_fill("pack", "Pack", {.format = "0", .most = 1e9});
  to_fill("minimum", "Minimum order", {.format = "0", .most = 1e9});
  to_fill("offered", "Offered specification, if it differs", {.width = 34});
  for (std::size_t row = 0; row < block.rows.size(); ++row) block.set(row, "currency", plan.catalog->currency.name());
  block.add({"total", "Total price"}, {}, "lead").rule("total") = {.format = "#,##0.00", .width = 16, .summed = true};
  block.formula("total", extended("quantity", "price"));
  return {{.name = "Request",
           .title = "Request for quotation: " + plan.scenario.name,
           .subtitle =
               "Please fill in the yellow cells, with the net, delivered price of one piece. Leave a line empty if you "
               "do not "
               "offer it. Lower its quantity if you offer only part of it. For a price break, copy the row and give "
               "its minimum order. "
               "Quantities include spares; a date is that of delivery. Keep the requested specifications as they are.",
           .blocks = {std::move(block)},
           .frozen_through = "specification"}};
}

}  // namespace fabricbom::core
