// The jobs of buyers and sellers as commands.
#include <fmt/core.h>
#include <algorithm>
#include <utility>
#include "command/shared_flags.hpp"
#include "formats/xlsx/workbook.hpp"
#include "quotes/commands.hpp"
#include "quotes/trade_job.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct TradeArguments : TradeOptions {
  ScenarioArguments scenario;
  std::vector<std::string> lists;  ///< the spreadsheets after the scenario
  std::optional<std::string> output;
  bool json = false;
  bool may_lack_scenario = false;

  [[nodiscard]] bool has_scenario() const { return !may_lack_scenario || scenario.file || scenario.system; }
  /// With --system there is no scenario file, so the first word is a list; and so is a spreadsheet, if
  /// `may_lack_scenario`.
  void settle_files();
  [[nodiscard]] TradeJob read_job() const;
  /// Does the job, writes its files, and then prints. Returns whether the answer is a pass.
  bool run(void (*job)(TradeJob, const TakeAnswer&), std::ostream& out, std::ostream& err) const;
};

void TradeArguments::settle_files() {
  const std::string ending = lowercase(std::filesystem::path(scenario.file.value_or("")).extension().string());
  if (scenario.file && (scenario.system || (may_lack_scenario && is_one_of(ending, {".csv", ".tsv", ".txt", ".xlsx",
                                                                                    ".xlsm", ".xls", ".ods"}))))
    lists.insert(lists.begin(), *std::exchange(scenario.file, {}));
  if (!has_scenario() && (scenario.gpus || scenario.racks || scenario.topology || scenario.network_switch ||
                          scenario.baseline || !scenario.sets.empty() || !scenario.price_lists.empty()))
    reject({}, "usage", "there is no scenario for these flags to change",
           "give a scenario or --system too, or leave them out");
  if (!output) return;
  for (const auto& inputs : {lists, scenario.price_lists, awards}) check_output(*output, ".xlsx", inputs);
}

TradeJob TradeArguments::read_job() const {
  std::vector<std::string> workbooks = awards;
  std::erase_if(workbooks, [](const std::string& award) {
    std::error_code ignored;
    return !std::filesystem::exists(award, ignored);
  });
  return {*this,
          has_scenario() ? read_request(scenario)
                         : Request{std::make_shared<const Catalog>(read_library(scenario.catalog_folders()).catalog)},
          has_scenario(),
          read_sheets(lists),
          scenario.accepted,
          read_sheets(workbooks)};
}

bool TradeArguments::run(void (*job)(TradeJob, const TakeAnswer&), std::ostream& out, std::ostream& err) const {
  bool passes = false;
  job(read_job(), [&](TradeAnswer answer) {
    const std::string printed = json ? answer.json() : answer.text();
    if (output) add_workbook(answer.files, *output, answer.sheets());
    answer.files.publish();
    out << printed;
    if (output && !json) out << fmt::format("\nWrote {}\n", printable(*output));
    out.flush();
    // The terminal has a table of the rows to confirm.
    std::erase_if(answer.warnings,
                  [this](const Warning& warning) { return !json && warning.code == "to-confirm" && !lists.empty(); });
    err << warnings_text(answer.warnings);
    passes = answer.passes;
  });
  return passes;
}

/// `categories` says which are taken by default; null for a command that takes all.
Flags trade_flags(TradeArguments& arguments, const char* categories) {
  Flags flags{scenario_flags(arguments.scenario), {"-o,--output", &arguments.output, "FILE", "The workbook to write"}};
  if (categories != nullptr)
    flags.all.push_back({"--category", &arguments.categories, "KINDS",
                         std::string("Only these, such as module, fiber, optics or cables; by default ") + categories,
                         with_commas});
  return {flags, json_flag(arguments.json)};
}

Flags bom_sheet_flag(TradeArguments& arguments) {
  return {"--bom-sheet", &arguments.bom_sheets, "NAME",
          "The sheet that is the BOM, where several list parts; repeatable"};
}

void run_rfq(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files();
  if (!arguments.output && !arguments.json) reject({}, "usage", "rfq needs the workbook to write", "add -o rfq.xlsx");
  arguments.run(rfq_job, out, err);
}

void run_quote(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files();
  if (arguments.lists.empty())
    reject({}, "usage", "quote needs a scenario and at least one price list",
           "write it as: fabricbom quote site.yaml first.xlsx second.csv");
  arguments.run(quote_job, out, err);
}

void run_ledger(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files();
  if (arguments.lists.size() != 1)
    reject({}, "usage", "ledger needs a scenario and one ledger",
           "write it as: fabricbom ledger site.yaml orders/ledger.xlsx");
  arguments.run(ledger_job, out, err);
}

void run_check(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.may_lack_scenario = true;
  arguments.settle_files();
  if (arguments.lists.size() != 1)
    reject({}, "usage", "check needs one BOM, as CSV or XLSX",
           "write it as: fabricbom check site.yaml bom.xlsx; or without the scenario, to check the BOM against itself");
  if (arguments.run(check_job, out, err)) return;
  const bool has_plan = arguments.has_scenario();
  refuse({}, "bom-fails",
         has_plan ? "the BOM is not shown to build the plan" : "the BOM is not shown to agree with itself",
         has_plan ? "if it is for another design, describe that: its switch, planes, oversubscription and networks; or "
                    "with --topology, one of those that `fabricbom catalog recipe` lists"
                  : "give the scenario too, to see what each line needs");
}

void run_offer(TradeArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.may_lack_scenario = true;
  arguments.settle_files();
  if (arguments.lists.size() != (arguments.has_scenario() ? 1 : 2))
    reject({}, "usage", "offer needs a scenario or a customer's BOM, and one sheet of your parts",
           "write it as: fabricbom offer site.yaml parts.csv -o offer.xlsx; `fabricbom init --parts parts.csv` writes "
           "a sheet to start from");
  arguments.run(offer_job, out, err);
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
  const auto given = std::make_shared<TradeArguments>();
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

Command check_command() {
  const auto given = std::make_shared<TradeArguments>();
  return {.name = "check",
          .summary = "Check anyone's BOM against a plan, or against itself",
          .flags = {trade_flags(*given, "the networks' parts, and whatever else the BOM lists"),
                    {"bom", &given->lists, "FILE", "The BOM, as CSV or XLSX"},
                    bom_sheet_flag(*given)},
          .footer = R"(The exit status is 1 unless the BOM would build the plan.

Examples:
  fabricbom check --system gb300-nvl72 --racks 32 integrator.xlsx
  fabricbom check site.yaml bom.csv -o checked.xlsx
  fabricbom check bom.csv)",
          .run = run_with(given, run_check)};
}

Command offer_command() {
  const auto given = std::make_shared<TradeArguments>();
  return {
      .name = "offer",
      .summary = "Quote a plan or a customer's BOM from a seller's own sheet of parts",
      .flags = {trade_flags(*given, "transceivers, cables and panels; of a BOM, all"),
                {"parts", &given->lists, "FILE", "The seller's sheet, as CSV or XLSX"},
                {"--sheet", &given->sheets, "NAME", "The sheet to offer from, where several have prices; repeatable"},
                bom_sheet_flag(*given),
                {"--company", &given->company, "NAME", "The seller's name, for the workbook"},
                {"--valid-until", &given->valid_until, "DATE", "The last day of the offer"},
                {"--terms", &given->terms, "TEXT", "Terms of delivery and payment"}},
      .footer = R"(A customer's BOM or request, as CSV or XLSX, may stand in place of the scenario.

Examples:
  fabricbom init --parts parts.csv
  fabricbom offer customer.xlsx parts.csv -o offer.xlsx --valid-until 2027-03-31
  fabricbom offer --system gb300-nvl72 --gpus 18k parts.csv -o offer.xlsx
  fabricbom offer site.yaml parts.xlsx --category module,fiber -o offer.xlsx)",
      .run = run_with(given, run_offer)};
}

}  // namespace fabricbom::core
