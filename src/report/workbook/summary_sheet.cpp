#include "report/workbook/summary_sheet.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/version.hpp"
#include "explain/bom_words.hpp"
#include "formats/xlsx/formulas.hpp"
#include "report/tables/first_page.hpp"
#include "report/tables/report_tables.hpp"
#include "report/workbook/budget_sheets.hpp"

namespace fabricbom::core {
namespace {

struct PriceRow {
  std::string label;
  Tally tally;
  std::string criteria;  ///< the rows that it sums
  std::string formula;   ///< of a price that is no such sum
  Count gpus = 0;        ///< that it serves, if not all
  bool with_own_lines = false;
};

const PriceRow own_lines{"Your own lines", {}, "", std::string(own_lines_sum)};

std::string sum_of(const PriceRow& row) {
  return sum_where("total_price", row.criteria) + (row.with_own_lines ? "+" + own_lines.formula : "");
}

/// Each row's share is of `whole`.
Block price_block(const std::string& id, const std::string& heading, const char* title,
                  const std::vector<PriceRow>& rows, const PriceRow& whole, const Plan& plan) {
  const Currency currency = plan.catalog->currency;
  const bool is_whole_site = !plan.given.owned;  // an order for a part of it has no price for each GPU
  const auto gpus_of = [all = plan.site.gpus](const PriceRow& row) { return row.gpus > 0 ? row.gpus : all; };
  Block block(id, heading,
              {{{"label", title},
                {"price", "Price"},
                {"unpriced_lines", "Unpriced lines"},
                {"per_gpu", "Per GPU"},
                {"share", "Share"}},
               [&](const RowSink& sink) {
                 for (const PriceRow& row : rows) {
                   const Cell price = price_of(row.tally, plan);
                   sink({row.label, price, row.formula.empty() ? Cell{row.tally.unpriced_lines} : Cell{},
                         is_number(price) && is_whole_site
                             ? Cell{Amount{{round_div(row.tally.price.raw, gpus_of(row))}, currency}}
                             : Cell{},
                         is_number(price) && whole.tally.price > Money{}
                             ? Cell{Fraction{quotient(row.tally.price.raw, whole.tally.price.raw)}}
                             : Cell{}});
                 }
               }});
  follow_rows(block, "", currency, false);
  block.rule("price").live = [rows](std::size_t row) {
    const PriceRow& own = rows[row];
    if (!own.formula.empty()) return Live{own.formula};
    return Live{fmt::format(R"(IF(AND({0}=0,{1}>0),"",{0}))", sum_of(own), sum_where("unpriced", own.criteria))};
  };
  block.rule("unpriced_lines").live = [rows](std::size_t row) {
    return Live{rows[row].formula.empty() ? sum_where("unpriced", rows[row].criteria) : ""};
  };
  block.rule("per_gpu") = {.live =
                               [rows, gpus_of, is_whole_site](std::size_t row) {
                                 if (!is_whole_site) return Live{};
                                 return Live{fmt::format(R"(IF(ISNUMBER({{price}}),{},""))",
                                                         to_cents(fmt::format("{{price}}/{}", gpus_of(rows[row]))))};
                               },
                           .format = money_format(currency, false)};
  block.formula("share", fmt::format(R"(IF(AND(ISNUMBER({{price}}),{0}>0),{{price}}/({0}),""))", sum_of(whole)))
      .rule("share")
      .format = "0.0%";
  return block;
}

std::string where(std::string_view key, std::string_view word) { return fmt::format(R"({{bom.{}}},"{}")", key, word); }

void dearest_first(std::vector<PriceRow>& rows) {
  std::ranges::stable_sort(rows, std::greater{}, [](const PriceRow& row) { return row.tally.price; });
}

Block cost_block(const Report& report, const PriceRow& network, const PriceRow& all) {
  const Totals& totals = report.totals;
  std::vector<PriceRow> rows{{"GPU systems", totals.systems, where("share_of_total", "systems")}, network};
  if (totals.services.order > 0)
    rows.push_back({"Support and licenses", totals.services, where("share_of_total", "services")});
  rows.insert(rows.end(), {own_lines, all});
  rows.push_back({"of which estimates",
                  {.price = totals.estimated_price},
                  "",
                  sum_where("total_price", where("basis", "estimate"))});
  const std::size_t total_row = rows.size() - 2;
  if (!report.plan.given.owned)
    rows.push_back({"of which spares, rounding",
                    {.price = report.breakdowns.beyond_installed},
                    "",
                    "SUMPRODUCT({order.order}-{order.installed},{order.unit_price})"});
  Block block = price_block("cost", fmt::format("What it costs, in {}", report.plan.catalog->currency.name()), "What",
                            rows, all, report.plan);
  block.total_row = total_row;
  return block;
}

Block order_block(const Report& report) {
  // With parts that are owned, the spares are those of the whole site and not of this order.
  const bool with_spares = !report.plan.given.owned;
  std::vector<std::string_view> keys{"group", "order", "spares", "price", "unpriced_lines"};
  if (!with_spares) std::erase(keys, "spares");
  Block block("to_order", "What to order", with_columns(order_groups_table(report, false), keys));
  const std::string criteria = "{bom.group},{group}";
  follow_rows(block, criteria, report.plan.catalog->currency, false);
  if (with_spares) block.formula("spares", sum_where("spares", criteria));
  return block.formula("order", sum_where("order", criteria));
}

Block size_block(const Report& report) {
  constexpr std::array<std::string_view, 6> wanted{"GPUs",         "Racks",  "Switches",
                                                   "Transceivers", "Cables", "Total power (kW)"};
  Block block("size", "What is built", overview_table(report, false));
  std::erase_if(block.rows,
                [&](const std::vector<Cell>& row) { return std::ranges::count(wanted, to_text(row[0])) == 0; });
  return block;
}

}  // namespace

Sheet summary_sheet(const Report& report) {
  const Plan& plan = report.plan;
  const Breakdowns& sums = report.breakdowns;
  const PriceRow network{"Networks", report.totals.network, where("share_of_total", "network")};
  const PriceRow all{"Total", report.totals.all, where("included", "no"), "", 0, true};
  Sheet sheet{Sheet::Kind::page,
              "Summary",
              plan.scenario.name,
              fmt::format("With spares; tax, freight and labor only as you type them on Own lines. An unpriced line is "
                          "missing from its total. Change a yellow cell on Order or Terms, and these figures follow. "
                          "The gray tabs are for engineers. Planned by fabricbom {}.",
                          program_version),
              {cost_block(report, network, all), order_block(report), size_block(report)}};
  if (!report.risks.empty())
    sheet.blocks.emplace_back("", "Largest risks, as planned",
                              lines_table(finding_sentences(report.risks, risks_on_a_page)));
  const auto add = [&](const std::string& id, const std::string& heading, const char* title,
                       const std::vector<PriceRow>& rows, const PriceRow& whole) {
    if (rows.empty()) return;
    sheet.blocks.push_back(price_block(id, heading, title, rows, whole, plan));
    sheet.charts.push_back({heading, id, "label", "price"});
  };
  std::vector<PriceRow> rows;
  for (const auto& [category, tally] : sums.network_by_category)
    rows.push_back({category == Category::other ? "Line card" : capitalized(title_of(category)), tally,
                    where("category", name_of(category))});
  dearest_first(rows);
  add("by_category", "Network price, by kind of part", "Kind", rows, network);
  rows.clear();
  for (const auto& [name, tally] : sums.by_network)
    rows.push_back({capitalized(network_in_words(name)), tally, where("network", name)});
  dearest_first(rows);
  add("by_network", "Network price, by network", "Network", rows, network);
  rows.clear();
  for (std::size_t phase = 0; phase < sums.phases.size(); ++phase)
    rows.push_back({plan.scenario.phases[phase].name, sums.phases[phase].all,
                    fmt::format("{{phased.phase}},{}", phase + 1), "", sums.phases[phase].gpus});
  if (!rows.empty()) rows.push_back(own_lines);
  add("by_phase", "The total, by phase", "Phase", rows, all);
  Warnings warnings = plan.warnings;
  std::erase_if(warnings, [](const Warning& warning) { return warning.is_note; });
  if (!warnings.empty())
    sheet.blocks
        .emplace_back("warnings", "Warnings, as planned", with_columns(warnings_table(warnings), {"code", "message"}))
        .alarming = true;
  // Room for the remarks, which run across these columns.
  for (const char* key : {"unpriced_lines", "per_gpu", "share"}) sheet.blocks.front().rule(key).width = 14;
  return sheet;
}

}  // namespace fabricbom::core
