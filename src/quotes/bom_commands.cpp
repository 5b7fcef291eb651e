// The commands that can start from someone else's BOM.
#include <fmt/core.h>
#include <algorithm>
#include "catalog/read/library.hpp"
#include "formats/yaml/values.hpp"
#include "planner/planner.hpp"
#include "prices/read/price_lists.hpp"
#include "quotes/check/self_check.hpp"
#include "quotes/check_view.hpp"
#include "quotes/commands.hpp"
#include "quotes/level/offer_view.hpp"
#include "quotes/trade_arguments.hpp"

namespace fabricbom::core {
namespace {

struct BomArguments : TradeArguments {
  std::vector<std::string> bom_sheets;
  // Of an offer.
  std::vector<std::string> sheets;
  std::optional<std::string> company;
  std::optional<std::string> valid_until;
  std::optional<std::string> terms;
};

Flags bom_sheet_flag(BomArguments& arguments) {
  return {"--bom-sheet", &arguments.bom_sheets, "NAME",
          "The sheet that is the BOM, where several list parts; repeatable"};
}

PriceList read_bom(const FileBytes& file, const BomArguments& arguments, const Catalog& catalog) {
  PriceList bom = read_price_lists(std::vector{file}, catalog, {Reader::bom, arguments.bom_sheets}).front();
  if (std::ranges::none_of(bom.offerings, [](const Offering& row) { return row.listed != 0; }))
    reject(place_of(file.path), "missing-key", "this BOM lists nothing",
           "give each part a row below the header, with its quantity");
  return bom;
}

/// Trunks or direct fibers are the BOM's choice too, unless the scenario has made it.
Plan plan_for(Request request, const PriceList& bom, Warnings& warnings) {
  const bool has_trunks = std::ranges::any_of(bom.offerings, [](const Offering& row) { return row.spec.legs > 0; });
  const bool has_panels =
      std::ranges::any_of(bom.offerings, [](const Offering& row) { return row.spec.category == Category::panel; });
  Plan plan = make_plan(request);
  Setting<CablingStyle>& style = request.scenario.floor.cabling;
  if (style.by_user() || request.design || request.baseline ||
      (plan.cabling.trunks.empty() ? !has_trunks : has_trunks || has_panels))
    return plan;
  style.emplace(has_trunks ? CablingStyle::structured : CablingStyle::direct);
  Expected<Plan> other = try_plan(std::move(request));
  if (!other) return plan;
  warnings.push_back(make_note(
      "other-cabling", has_trunks ? "the BOM has trunks, so it is checked against structured cabling"
                                  : "the BOM has no trunks and no panels, so it is checked against direct fibers"));
  return std::move(*other);
}

void run_check(BomArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files(true);
  if (arguments.lists.size() != 1)
    reject({}, "usage", "check needs one BOM, as CSV or XLSX",
           "write it as: fabricbom check site.yaml bom.xlsx; or without the scenario, to check the BOM against itself");
  const std::optional<std::vector<std::string>> kinds =
      arguments.categories.empty() ? std::nullopt : std::optional(arguments.kinds(false));
  Request request =
      arguments.has_scenario()
          ? read_request(arguments.scenario)
          : Request{std::make_shared<const Catalog>(read_library(arguments.scenario.catalog_folders()).catalog)};
  const std::shared_ptr<const Catalog> catalog = request.catalog;
  std::vector<PriceList> boms{read_bom(read_sheets(arguments.lists).front(), arguments, *catalog)};
  arguments.accept(boms, request.scenario.commerce);
  PriceList& bom = boms.front();
  // A switch's airflow and supply are the BOM's choice, unless the scenario has made it.
  for (Offering& row : bom.offerings)
    std::erase_if(row.queries, [&, floor = &request.scenario.floor](const Query& query) {
      return query.other_version_of.valid() && !floor->airflow && !floor->power_supply &&
             !catalog->parts[query.other_version_of].version_is_named;
    });
  const std::optional<Plan> plan =
      arguments.has_scenario() ? std::optional(plan_for(std::move(request), bom, bom.warnings)) : std::nullopt;
  const BomCheck check = plan ? check_bom(*plan, bom, kinds) : check_against_itself(bom, *catalog);
  const CheckReport report{check, bom, plan ? std::optional(plan->scenario.name) : std::nullopt, catalog->currency};
  arguments.finish([&] { return report.sheets(); }, arguments.json ? report.json() : report.text(), check.warnings, out,
                   err);
  if (!check.passes)
    refuse({}, "bom-fails",
           plan ? "the BOM is not shown to build the plan" : "the BOM is not shown to agree with itself",
           plan ? "if it is for another design, describe that: its switch, planes, oversubscription and networks; or "
                  "with --topology, one of those that `fabricbom catalog recipe` lists"
                : "give the scenario too, to see what each line needs");
}

void run_offer(BomArguments arguments, std::ostream& out, std::ostream& err) {
  arguments.settle_files(true);
  if (arguments.lists.size() != (arguments.has_scenario() ? 1 : 2))
    reject({}, "usage", "offer needs a scenario or a customer's BOM, and one sheet of your parts",
           "write it as: fabricbom offer site.yaml parts.csv -o offer.xlsx; `fabricbom init --parts parts.csv` writes "
           "a sheet to start from");
  const std::vector<std::string> kinds = arguments.kinds(arguments.has_scenario());
  const SellerTerms seller{arguments.company.value_or(""),
                           arguments.valid_until
                               ? std::optional(read_date(argument("--valid-until", *arguments.valid_until)))
                               : std::nullopt,
                           arguments.terms.value_or("")};
  Request request =
      arguments.has_scenario()
          ? read_request(arguments.scenario)
          : Request{std::make_shared<const Catalog>(read_library(arguments.scenario.catalog_folders()).catalog)};
  const std::vector<FileBytes> files = read_sheets(arguments.lists);
  std::vector<PriceList> lists =
      read_price_lists(std::vector{files.back()}, *request.catalog, {Reader::seller, arguments.sheets});
  if (!arguments.has_scenario()) lists.push_back(read_bom(files.front(), arguments, *request.catalog));
  arguments.accept(lists, request.scenario.commerce);
  const auto send = [&](Offer offer, const Warnings& first) {
    offer.leveling.warnings.insert(offer.leveling.warnings.begin(), first.begin(), first.end());
    arguments.finish([&] { return offer_sheets(offer); }, (arguments.json ? offer_json : offer_text)(offer),
                     offer.leveling.warnings, out, err);
  };
  if (arguments.has_scenario()) {
    const Plan plan = make_plan(std::move(request));
    return send({make_offer(wants_of(plan, lines_of_kinds(plan, kinds)), lists[0]), *plan.catalog, plan.scenario.name,
                 nullptr, seller},
                plan.warnings);
  }
  const Catalog& catalog = *request.catalog;
  std::erase_if(lists.back().offerings, [&](const Offering& row) {
    return !kinds.empty() && row.spec.category && std::ranges::count(kinds, name_of(*row.spec.category)) == 0;
  });
  const CustomerBom bom(lists.back(), read_list_grids(files.front(), Glossary(catalog), Reader::bom), lists[0],
                        catalog);
  send({make_offer(bom.wants(catalog, request.scenario.commerce), lists[0]), catalog, bom.list.name, &bom, seller},
       bom.list.warnings);
}

}  // namespace

Command check_command() {
  const auto given = std::make_shared<BomArguments>();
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
  const auto given = std::make_shared<BomArguments>();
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
