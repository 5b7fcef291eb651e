// The buyer's way from a request to the orders and their ledger.
#include <fmt/core.h>
#include <algorithm>
#include <chrono>
#include "formats/terminal/text_table.hpp"
#include "formats/yaml/values.hpp"
#include "planner/planner.hpp"
#include "prices/read/price_lists.hpp"
#include "quotes/commands.hpp"
#include "quotes/level/overrulings.hpp"
#include "quotes/level/quote_view.hpp"
#include "quotes/level/request_view.hpp"
#include "quotes/orders/ledger_view.hpp"
#include "quotes/orders/order_files.hpp"
#include "quotes/trade_arguments.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

struct QuoteArguments : TradeArguments {
  std::optional<std::string> cap;
  std::optional<std::string> date;
  std::vector<std::string> awards;
  std::optional<std::string> orders;
};

void run_rfq(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files();
  if (!arguments.output && !arguments.json) reject({}, "usage", "rfq needs the workbook to write", "add -o rfq.xlsx");
  const std::vector<std::string> kinds = arguments.kinds(true);
  const Plan plan = make_plan(read_request(arguments.scenario));
  const std::vector<const Purchase*> lines = lines_of_kinds(plan, kinds);
  const Table table = request_table(plan, lines);
  arguments.finish([&] { return request_sheets(plan, lines); },
                   arguments.json
                       ? json_text({{"lines", to_json(table)}, {"warnings", to_json(warnings_table(plan.warnings))}})
                       : fmt::format("Request for {}\n", printable(plan.scenario.name)) +
                             table_text(with_columns(table, {"line", "quantity", "specification"})),
                   plan.warnings, out, err);
}

Date date_of_orders(const QuoteArguments& arguments) {
  if (arguments.date) return read_date(argument("--date", *arguments.date));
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

void run_quote(QuoteArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files();
  if (arguments.lists.empty())
    reject({}, "usage", "quote needs a scenario and at least one price list",
           "write it as: fabricbom quote site.yaml first.xlsx second.csv");
  if (arguments.output) check_output(*arguments.output, ".xlsx", arguments.awards);
  const Node cap = argument("--cap", arguments.cap.value_or("70%"));
  if (read_share(cap) < percent(50)) reject_value(cap, "at least 50%", "it is the larger of two shares");
  const Date date = date_of_orders(arguments);
  const std::vector<std::string> kinds = arguments.kinds(false);
  Request request = read_request(arguments.scenario);
  std::vector<PriceList> lists = read_price_lists(read_sheets(arguments.lists), *request.catalog);
  query_ex_works(lists);
  arguments.accept(lists, request.scenario.commerce);
  const Plan plan = make_plan(std::move(request));
  Leveling leveling = level_quotes(wants_of(plan, lines_of_kinds(plan, kinds)), lists, read_share(cap));
  leveling.warnings.insert(leveling.warnings.begin(), plan.warnings.begin(), plan.warnings.end());
  warn_of_expiry(date, leveling);
  const PhasedAward award = award_by_phase(leveling, plan, date, read_overrulings(arguments.awards, leveling, plan));
  const std::vector<OrderRow> orders =
      arguments.orders ? purchase_orders(award, leveling, plan) : std::vector<OrderRow>();
  FileSet files;
  if (arguments.orders && orders.empty())
    refuse({}, "no-lines", "no vendor is awarded anything, so there is no order to write",
           "run it without --orders, to see what became of each list");
  if (arguments.orders)
    warn_of_orders(award, add_order_files(files, *arguments.orders, orders, leveling, plan), plan, leveling);
  std::string answer;
  if (arguments.json) {
    Json json = quotes_json(leveling, award, plan);
    if (arguments.orders) json["orders"] = to_json(order_totals_table(orders));
    answer = json_text(json);
  } else {
    answer = quotes_text(leveling, award, plan);
    if (arguments.orders)
      answer += fmt::format("\nOrders in {}, with orders.csv and ledger.xlsx\n", printable(*arguments.orders)) +
                table_text(without_empty_columns(
                    with_columns(order_totals_table(orders), {"order", "lines", "total", "need_by"})));
  }
  arguments.finish([&] { return quote_sheets(leveling, award, plan); }, answer, leveling.warnings, out, err,
                   std::move(files));
}

void run_ledger(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files();
  if (arguments.lists.size() != 1)
    reject({}, "usage", "ledger needs a scenario and one ledger",
           "write it as: fabricbom ledger site.yaml orders/ledger.xlsx");
  const Plan plan = make_plan(read_request(arguments.scenario));
  Warnings warnings;
  const std::vector<OrderRow> ledger = read_ledger(read_sheets(arguments.lists).front(), plan, warnings);
  const LedgerReport report{plan, ledger};
  if (!plan.given.owned && std::ranges::any_of(report.changes.rows, [](const RowChange& row) { return row.add > 0; }))
    warnings.push_back({"no-baseline",
                        "the site is planned as a new one; to keep what was ordered in its place, give that plan's "
                        "folder as --baseline"});
  arguments.finish([&] { return report.sheets(); }, arguments.json ? report.json(warnings) : report.text(), warnings,
                   out, err);
}

}  // namespace

Command rfq_command() {
  const auto given = std::make_shared<TradeArguments>();
  return {.name = "rfq",
          .summary = "Write a vendor-neutral request for quotation",
          .flags = {trade_flags(*given, "transceivers, cables and panels")},
          .footer = R"(Examples:
  fabricbom rfq site.yaml -o rfq.xlsx
  fabricbom rfq site.yaml --category all -o rfq.xlsx)",
          .run = run_with(given, run_rfq)};
}

Command quote_command() {
  const auto given = std::make_shared<QuoteArguments>();
  return {
      .name = "quote",
      .summary = "Level vendors' quotes, award them, and write the orders",
      .flags = {trade_flags(*given, "all"),
                {"lists", &given->lists, "FILE", "Price lists, as CSV or XLSX"},
                {"--cap", &given->cap, "SHARE", "The most of a line that one of two sources gets; by default 70%"},
                {"--date", &given->date, "DATE", "The day on which the orders go out; by default today"},
                {"--award", &given->awards, "PART=VENDOR",
                 "Overrule the award; or a leveled workbook with its Award to filled in; repeatable"},
                {"--orders", &given->orders, "DIR", "Write the purchase orders, orders.csv and a ledger there"}},
      .footer =
          R"(A price list is CSV or XLSX: a filled-in request, an offer, a vendor's own list, or a bom.xlsx with edited prices.

Examples:
  fabricbom quote site.yaml first.xlsx second.csv -o leveled.xlsx
  fabricbom quote site.yaml first.xlsx second.csv --award fiber=second --orders orders
  fabricbom quote site.yaml *.xlsx --cap 60% --category optics --json)",
      .run = run_with(given, run_quote)};
}

Command ledger_command() {
  const auto given = std::make_shared<TradeArguments>();
  return {.name = "ledger",
          .summary = "Say what to add, cancel or expect on each order, and what can be built",
          .flags = {trade_flags(*given, nullptr),
                    {"ledger", &given->lists, "FILE", "The ledger, with what has been received"}},
          .footer = R"(Examples:
  fabricbom ledger site.yaml orders/ledger.xlsx
  fabricbom ledger bigger.yaml orders/ledger.xlsx --baseline ordered -o changes.xlsx)",
          .run = run_with(given, run_ledger)};
}

}  // namespace fabricbom::core
