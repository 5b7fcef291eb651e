// The buyer's way from a request to the orders and their ledger.
#include <fmt/core.h>
#include <algorithm>
#include <chrono>
#include "command/scenario_arguments.hpp"
#include "formats/terminal/text_table.hpp"
#include "formats/yaml/values.hpp"
#include "planner/planner.hpp"
#include "prices/read/price_lists.hpp"
#include "quotes/level/award_view.hpp"
#include "quotes/level/list_rows_view.hpp"
#include "quotes/level/overrulings.hpp"
#include "quotes/level/quote_view.hpp"
#include "quotes/level/request_view.hpp"
#include "quotes/orders/ledger_view.hpp"
#include "quotes/orders/order_files.hpp"
#include "quotes/trade_job.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

Date date_of_orders(const TradeOptions& options) {
  if (options.date) return read_date(argument("--date", *options.date));
  return {std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count()};
}

void warn_of_orders(const PhasedAward& award, const std::vector<std::string>& stale, const Plan& plan,
                    Leveling& leveling) {
  Count unordered = 0;
  for (std::size_t line = 0; line < leveling.lines.size(); ++line) {
    Count open = leveling.lines[line]->tally.order;
    for (const PhasedAward::Item& item : award.items) open -= item.line == line ? item.pieces : 0;
    unordered += open > 0 ? 1 : 0;
  }
  if (unordered > 0)
    leveling.warnings.push_back({"not-ordered", fmt::format("the orders leave all or part of {} of {} open",
                                                            counted(unordered, "line"), plan.scenario.name)});
  if (!stale.empty())
    leveling.warnings.push_back(
        {"stale-files",
         fmt::format("{} in the folder of orders, and not part of this award: {}",
                     counted(count_of(stale), "earlier order is", "earlier orders are"), listed(stale, "and"))});
}

void warn_of_expiry(Date date, Leveling& leveling) {
  for (const Quote& quote : leveling.quotes) {
    const PriceList& list = *quote.list;
    if (list.valid_until.empty()) continue;
    const auto last = attempt([&] { return read_date(argument("", list.valid_until)); });
    if (!last) {
      leveling.warnings.push_back(
          {"quote-expired",
           fmt::format("the quote of {} is valid until '{}', which is no plain date; check that it still holds on {}",
                       list.name, list.valid_until, to_text(date))});
    } else if (*last < date) {
      leveling.warnings.push_back(
          {"quote-expired", fmt::format("the quote of {} was valid until {}", list.name, to_text(*last))});
    }
  }
}

}  // namespace

void rfq_job(TradeJob job, const TakeAnswer& take) {
  const std::vector<std::string> kinds = job.kinds(true);
  const Plan plan = make_plan(std::move(job.request));
  const std::vector<const Purchase*> lines = lines_of_kinds(plan, kinds);
  const Table table = request_table(plan, lines);
  const std::string lead = "Request for " + printable(plan.scenario.name);
  take({.lead = lead,
        .text =
            [&] {
              return lead + "\n" + table_text(with_columns(table, {"line", "quantity", "specification"}));
            },
        .json =
            [&] {
              return json_text({{"lines", to_json(table)}, {"warnings", to_json(warnings_table(plan.warnings))}});
            },
        .sheets = [&] { return request_sheets(plan, lines); },
        .warnings = plan.warnings});
}

void quote_job(TradeJob job, const TakeAnswer& take) {
  const TradeOptions& options = job.options;
  const Node cap = argument("--cap", options.cap.value_or("70%"));
  if (read_share(cap) < percent(50)) reject_value(cap, "at least 50%", "it is the larger of two shares");
  const Date date = date_of_orders(options);
  const std::vector<std::string> kinds = job.kinds(false);
  std::vector<PriceList> lists = read_price_lists(job.lists, *job.request.catalog);
  query_ex_works(lists);
  job.accept(lists);
  const Plan plan = make_plan(std::move(job.request));
  Leveling leveling = level_quotes(wants_of(plan, lines_of_kinds(plan, kinds)), lists, read_share(cap));
  leveling.warnings.insert(leveling.warnings.begin(), plan.warnings.begin(), plan.warnings.end());
  warn_of_expiry(date, leveling);
  const PhasedAward award =
      award_by_phase(leveling, plan, date, read_overrulings(options.awards, job.award_workbooks, leveling, plan));
  const std::vector<OrderRow> orders =
      options.orders ? purchase_orders(award, leveling, plan) : std::vector<OrderRow>();
  FileSet files;
  if (options.orders && orders.empty())
    refuse({}, "no-lines", "no vendor is awarded anything, so there is no order to write",
           "run it without --orders, to see what became of each list");
  if (options.orders)
    warn_of_orders(award, add_order_files(files, *options.orders, orders, leveling, plan), plan, leveling);
  const auto text = [&] {
    if (!options.orders) return quotes_text(leveling, award, plan);
    return quotes_text(leveling, award, plan) +
           fmt::format("\nOrders in {}, with orders.csv and ledger.xlsx\n", printable(*options.orders)) +
           table_text(
               without_empty_columns(with_columns(order_totals_table(orders), {"order", "lines", "total", "need_by"})));
  };
  const auto json = [&] {
    Json all = quotes_json(leveling, award, plan);
    if (options.orders) all["orders"] = to_json(order_totals_table(orders));
    return json_text(all);
  };
  take({.lead = quotes_lead(leveling, award, plan),
        .remarks = award_text(award, leveling, plan),
        .text = text,
        .json = json,
        .sheets = [&] { return quote_sheets(leveling, award, plan); },
        .warnings = leveling.warnings,
        .to_confirm = {rows_to_accept(leveling, *plan.catalog)},
        .files = std::move(files)});
}

void ledger_job(TradeJob job, const TakeAnswer& take) {
  const Plan plan = make_plan(std::move(job.request));
  Warnings warnings;
  const std::vector<OrderRow> ledger = read_ledger(job.lists.at(0), plan, warnings);
  const LedgerReport report{plan, ledger};
  if (!plan.given.owned && std::ranges::any_of(report.changes.rows, [](const RowChange& row) { return row.add > 0; }))
    warnings.push_back({"no-baseline",
                        "the site is planned as a new one; to keep what was ordered in its place, give that plan's "
                        "folder as --baseline"});
  take({.lead = report.lead(),
        .text = [&] { return report.text(); },
        .json = [&] { return report.json(warnings); },
        .sheets = [&] { return report.sheets(); },
        .warnings = warnings});
}

}  // namespace fabricbom::core
