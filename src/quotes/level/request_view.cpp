#include "quotes/level/request_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "formats/xlsx/formulas.hpp"
#include "measures/breakdowns.hpp"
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

/// All else that an answer would be rejected or held back for.
std::string further_requirements(PartId id, const Need& need, const Catalog& catalog) {
  const Specification spec = specification_of(id, catalog);
  std::vector<std::string> words;
  if (spec.category == Category::module && spec.retiming == Retiming::both)
    words.emplace_back("retimed, no LPO or LRO");
  if (spec.category == Category::module || (!spec.plugs.empty() && spec.category != Category::twisted_pair)) {
    std::set<std::string> hosts;
    for (const CageKind& cage : need.cages)
      hosts.insert(fmt::format("{}{}", cage.protocol == Protocol::ethernet ? "Ethernet" : "InfiniBand",
                               cage.maker == generic_maker ? "" : " in " + cage.maker + " equipment"));
    if (!hosts.empty()) words.push_back("must run " + listed({hosts.begin(), hosts.end()}, "and"));
  }
  if (spec.category == Category::twisted_pair) words.emplace_back("Cat6 or Cat6A, straight through");
  if (spec.category == Category::fiber && !spec.connectors.empty()) {
    words.emplace_back(spec.fiber == Fiber::multimode ? "OM4 or OM5" : "OS2");
    if (catalog.forms[spec.connectors[0].forms[0]].has_pins)
      words.emplace_back(spec.pinned == true ? "with pins (male)" : "no pins (female)");
  }
  if (is_cable(spec.category.value())) words.emplace_back("any indoor jacket, such as OFNP, OFNR or LSZH");
  words.emplace_back("new");
  return joined(words, "; ");
}

Sheet terms_to_fill() {
  Block block("terms", "", {{{"question", "Please tell us"}, {"answer", "Your answer"}}, [](const RowSink& sink) {
                              using namespace vendor_terms;
                              for (const std::string_view question : {company, freight, duty, incoterms, valid_until})
                                sink({question, {}});
                            }});
  block.input("answer").rule("answer").width = 36;
  return page_of(std::string(vendor_terms::sheet), "Your terms",
                 "Leave freight and duty empty if they are in your prices. Freight is an amount in the currency of "
                 "your prices, or a percentage.",
                 {std::move(block)});
}

}  // namespace

std::string requested_in_full(PartId part, const Need& need, const Plan& plan) {
  return requested_as(part, *plan.catalog) + version_text(plan.catalog->parts[part], plan.scenario.floor) + "; " +
         further_requirements(part, need, *plan.catalog);
}

Table request_table(const Plan& plan, const std::vector<const Purchase*>& lines) {
  Table table{{{"line", "Line"},
               {"category", "Category"},
               {"specification", "Requested specification"},
               {"requirements", "Also required"},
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
                const IdVector<PartId, Need> needs = find_needs(plan);
                Count number = 0;
                for (const auto& [text, purchase] : merged) {
                  const std::string further = further_requirements(purchase.part, needs[purchase.part], *plan.catalog);
                  std::vector<Cell> cells{++number, plan.catalog->parts[purchase.part].kind(), text, further,
                                          purchase.tally.order};
                  for (std::size_t phase = 0; phase < plan.site.phases.size(); ++phase)
                    cells.emplace_back(purchase.by_phase[phase].order);
                  sink(cells);
                }
              }};
  for (std::size_t phase = 0; phase < plan.site.phases.size(); ++phase) {
    const std::optional<Date> due = need_by(static_cast<Count>(phase), plan.scenario);
    table.columns.push_back(
        {fmt::format("phase_{}", phase + 1), fmt::format("Phase {}{}", phase + 1, due ? ", by " + to_text(*due) : "")});
  }
  return table;
}

std::vector<Sheet> request_sheets(const Plan& plan, const std::vector<const Purchase*>& lines) {
  Block block("request", "", request_table(plan, lines));
  block.rule("specification").width = 48;
  block.rule("requirements").width = 34;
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
  to_fill("available", "Quantity available", {.format = "#,##0", .width = 10, .most = 1e9});
  to_fill("offered", "Offered specification, if it differs", {.width = 34});
  for (std::size_t row = 0; row < block.rows.size(); ++row) block.set(row, "currency", plan.catalog->currency.name());
  block.add({"total", "Total price"}, {}, "lead").rule("total") = {.format = "#,##0.00", .width = 16, .summed = true};
  block.formula("total", extended("quantity", "price"));
  return {{.name = "Request",
           .title = "Request for quotation: " + plan.scenario.name,
           .subtitle = "Please fill in the yellow cells, with the net price of one piece, and the sheet Your terms. "
                       "Leave a line empty if you do not offer it, and give the quantity available if you offer only "
                       "part of it. For a price break, copy the row and give its minimum order. Quantities include "
                       "spares; a date is that of delivery. Keep the requested specifications as they are.",
           .blocks = {std::move(block)},
           .frozen_through = "specification"},
          terms_to_fill()};
}

}  // namespace fabricbom::core
