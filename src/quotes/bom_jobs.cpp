// The jobs that can start from someone else's BOM.
#include <fmt/core.h>
#include <algorithm>
#include "command/scenario_arguments.hpp"
#include "formats/yaml/values.hpp"
#include "planner/planner.hpp"
#include "prices/read/price_lists.hpp"
#include "quotes/check/self_check.hpp"
#include "quotes/check_view.hpp"
#include "quotes/level/list_rows_view.hpp"
#include "quotes/level/offer_view.hpp"
#include "quotes/trade_job.hpp"

namespace fabricbom::core {
namespace {

PriceList read_bom(const FileBytes& file, const TradeJob& job) {
  PriceList bom =
      read_price_lists(std::vector{file}, *job.request.catalog, {Reader::bom, job.options.bom_sheets}).front();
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

}  // namespace

void check_job(TradeJob job, const TakeAnswer& take) {
  const std::optional<std::vector<std::string>> kinds =
      job.options.categories.empty() ? std::nullopt : std::optional(job.kinds(false));
  const std::shared_ptr<const Catalog> catalog = job.request.catalog;
  std::vector<PriceList> boms{read_bom(job.lists.at(0), job)};
  job.accept(boms);
  PriceList& bom = boms.front();
  // A switch's airflow and supply are the BOM's choice, unless the scenario has made it.
  for (Offering& row : bom.offerings)
    std::erase_if(row.queries, [&, floor = &job.request.scenario.floor](const Query& query) {
      return query.other_version_of.valid() && !floor->airflow && !floor->power_supply &&
             !catalog->parts[query.other_version_of].version_is_named;
    });
  const std::optional<Plan> plan =
      job.has_scenario ? std::optional(plan_for(std::move(job.request), bom, bom.warnings)) : std::nullopt;
  const BomCheck check = plan ? check_bom(*plan, bom, kinds) : check_against_itself(bom, *catalog);
  const CheckReport report{check, bom, plan ? std::optional(plan->scenario.name) : std::nullopt, catalog->currency};
  take({.lead = report.answer(),
        .text = [&] { return report.text(); },
        .json = [&] { return report.json(); },
        .sheets = [&] { return report.sheets(); },
        .warnings = check.warnings,
        .to_confirm = {rows_to_accept(bom)},
        .own_notes = report.faults(),
        .passes = check.passes});
}

void offer_job(TradeJob job, const TakeAnswer& take) {
  const TradeOptions& options = job.options;
  const std::vector<std::string> kinds = job.kinds(job.has_scenario);
  const SellerTerms seller{
      options.company.value_or(""),
      options.valid_until ? std::optional(read_date(argument("--valid-until", *options.valid_until))) : std::nullopt,
      options.terms.value_or("")};
  std::vector<PriceList> lists =
      read_price_lists(std::vector{job.lists.back()}, *job.request.catalog, {Reader::seller, options.sheets});
  if (!job.has_scenario) lists.push_back(read_bom(job.lists.front(), job));
  job.accept(lists);
  const auto send = [&](Offer offer, const Warnings& first) {
    offer.leveling.warnings.insert(offer.leveling.warnings.begin(), first.begin(), first.end());
    std::vector to_confirm{rows_to_accept(offer.leveling, offer.catalog)};
    if (offer.bom != nullptr) to_confirm.push_back(rows_to_accept(offer.bom->list));
    take({.lead = offer_lead(offer),
          .text = [&] { return offer_text(offer); },
          .json = [&] { return offer_json(offer); },
          .sheets = [&] { return offer_sheets(offer); },
          .warnings = offer.leveling.warnings,
          .to_confirm = to_confirm,
          .own_notes = seller_notes(offer)});
  };
  if (job.has_scenario) {
    const Plan plan = make_plan(std::move(job.request));
    return send({make_offer(wants_of(plan, lines_of_kinds(plan, kinds)), lists[0]), *plan.catalog, plan.scenario.name,
                 nullptr, seller},
                plan.warnings);
  }
  const Catalog& catalog = *job.request.catalog;
  std::erase_if(lists.back().offerings, [&](const Offering& row) {
    return !kinds.empty() && row.spec.category && std::ranges::count(kinds, name_of(*row.spec.category)) == 0;
  });
  const CustomerBom bom(lists.back(), read_list_grids(job.lists.front(), Glossary(catalog), Reader::bom), lists[0],
                        catalog);
  send({make_offer(bom.wants(catalog, job.request.scenario.commerce), lists[0]), catalog, bom.list.name, &bom, seller},
       bom.list.warnings);
}

}  // namespace fabricbom::core
