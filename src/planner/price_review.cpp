#include "planner/price_review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <cmath>
#include <set>
#include "plan/cable/cable.hpp"

namespace fabricbom::core {
namespace {

/// Names parts for a message: all lengths of a cable as one, and only the first few.
class PartNames {
 public:
  explicit PartNames(const Catalog& catalog) : catalog_(catalog) {}

  void add(const Part& part) {
    const std::string& name = catalog_.family_name(part);
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
  }
  [[nodiscard]] bool empty() const { return names_.empty(); }
  [[nodiscard]] std::string text() const {
    constexpr Count most_named = 5;
    if (count_of(names_) <= most_named) return listed(names_, "and");
    return joined({names_.begin(), names_.begin() + most_named}, ", ") + " and more";
  }

 private:
  const Catalog& catalog_;
  std::vector<std::string> names_;
};

IdVector<PartId, Count> tally_media(const Cabling& cabling, const Catalog& catalog) {
  IdVector<PartId, Count> used(catalog.parts.size());
  for (const Cable& cable : cabling.cables) ++used[cable.part];
  for (const PartId module : cabling.modules) {
    if (module.valid()) ++used[module];
  }
  return used;
}

/// A quote above our estimate for a rival part makes the rival win, and the plan then looks no dearer than before.
/// Choosing the media again at the built-in prices shows whether that happened.
void review_displaced_prices(const Plan& plan, Warnings& warnings) {
  const Catalog& catalog = *plan.catalog;
  const auto is_dearer = [](const Part& part) {
    return part.replaced_estimate && (!part.price || part.price > part.replaced_estimate);
  };
  if (std::ranges::none_of(catalog.parts, is_dearer)) return;
  Catalog as_before = *plan.stock;
  for (const PartId id : catalog.parts.ids()) {
    if (is_dearer(catalog.parts[id])) as_before.parts[id].price = catalog.parts[id].replaced_estimate;
  }
  BundleKinds kinds;
  const IdVector<PartId, Count> before =
      tally_media(choose_media(plan, plan.bundles, plan.floor, plan.scenario.floor, as_before, kinds), catalog);
  const IdVector<PartId, Count> now = tally_media(plan.cabling, catalog);
  PartNames displaced(catalog);
  PartNames guessed(catalog);
  for (const PartId id : catalog.parts.ids()) {
    const Part& part = catalog.parts[id];
    if (now[id] < before[id] && is_dearer(part)) displaced.add(part);
    if (now[id] > before[id] && !part.has_own_price()) guessed.add(part);
  }
  if (displaced.empty() || guessed.empty()) return;
  warnings.push_back(
      {"price-displaced",
       fmt::format("at your prices, {} gave way to {}, for which there are only estimates; price those too",
                   displaced.text(), guessed.text())});
}

void review_terms(const Plan& plan, Warnings& warnings) {
  const CommerceSpec& spec = plan.scenario.commerce;
  const Catalog& catalog = *plan.catalog;
  const auto is_ordered = [&](const auto& test) {
    return std::ranges::any_of(plan.bom.purchases, [&](const Purchase& purchase) {
      return test(purchase.part, catalog.parts[purchase.part]);
    });
  };
  const auto review = [&](const char* key, const auto& rules) {
    for (const auto& rule : rules) {
      // One list of categories serves many plans, so only a maker or a part that comes to nothing is a likely slip.
      if ((rule.selector.maker.empty() && !rule.selector.names_parts()) ||
          is_ordered([&](PartId id, const Part& part) { return rules.rule_for(id, part) == &rule; }))
        continue;
      warnings.push_back({"unused-setting", fmt::format("commerce.{}.{} applies to no part that is ordered", key,
                                                        joined(rule.selector.words, "."))});
    }
  };
  review("discounts", spec.discounts);
  review("lead_times", spec.lead_times);
  review("packs", spec.packs);
  review("minimum_orders", spec.minimum_orders);
  for (const PartRule<Share>& rule : spec.discounts) {
    if (rule.selector.names_parts() && is_ordered([&](PartId id, const Part& part) {
          return rule.selector.takes(id, part) && part.price_basis == PriceBasis::quote;
        }))
      warnings.push_back(
          {"unused-setting", fmt::format("commerce.discounts.{} is not taken off a quote, which is net already",
                                         rule.selector.words[0])});
  }
  PartNames too_many(catalog);
  for (const Purchase& purchase : plan.bom.purchases) {
    const Count needed = purchase.tally.needed();
    const Part& part = catalog.parts[purchase.part];
    if (10 * (purchase.tally.order - needed) > needed && !is_cable(part.category)) too_many.add(part);
  }
  if (!too_many.empty())
    warnings.push_back({"over-ordered", fmt::format("packs or minimum orders add more than a tenth to the order of {}",
                                                    too_many.text())});
  for (const ServiceSpec& service : spec.services) {
    if (!is_ordered([&](PartId, const Part& part) {
          return part.service && catalog.datasheets[part.datasheet].name == service.name;
        }))
      warnings.push_back({"unused-setting", fmt::format("'{}' is for {}, of which nothing is ordered", service.name,
                                                        service.covers.words[0])});
  }
}

void review_phases(const Plan& plan, Warnings& warnings) {
  const Scenario& scenario = plan.scenario;
  const bool dated =
      std::ranges::any_of(scenario.phases, [](const PhaseSpec& phase) { return phase.ready.has_value(); });
  PartNames unknown(*plan.catalog);
  for (const Purchase& purchase : plan.bom.purchases) {
    const Part& part = plan.catalog->parts[purchase.part];
    if (dated && !part.terms.lead_time && !part.service) unknown.add(part);
  }
  if (!unknown.empty())
    warnings.push_back(
        {"unknown-lead-time",
         fmt::format("the order-by dates leave out {}, for which commerce.lead_times gives no time", unknown.text())});
  if (!dated && scenario.commerce.install_time)
    warnings.push_back(
        {"unused-setting", "commerce.install_time has no effect without a phase that has a `ready` date"});
  if (scenario.growth.core.value_or(CoreGrowth::whole) != CoreGrowth::whole &&
      (scenario.phases.size() < 2 || plan.phasing.steps.empty()))
    warnings.push_back({"unused-setting",
                        "growth.core has no effect: each top tier is needed whole at once, or has links to `dci` or "
                        "uneven links down"});
  for (const NetworkSpec& network : scenario.networks) {
    for (const EndpointSpec& endpoint : network.endpoints) {
      if (!endpoint.hall || endpoint.count == 0) continue;
      if (const Count phase = plan.site.phase_of(plan.site.room(plan.site.room_named(endpoint.hall)).first_rack);
          phase > 0)
        warnings.push_back(
            {"endpoints-missing", fmt::format("there are no {} endpoints before the phase '{}', as their `hall` is {}",
                                              endpoint.role, scenario.phases[phase].name, *endpoint.hall)});
    }
  }
  std::set<Count> early;
  for (const RackId id : plan.racks.ids()) {
    const Rack& rack = plan.racks[id];
    if (!rack.core && plan.phasing.racks(id) < plan.site.phase_of(plan.site.halls[rack.hall].first_rack))
      early.insert(rack.hall);
  }
  if (!early.empty())
    warnings.push_back(make_note(
        "early-halls",
        fmt::format("{} switches before any GPUs, first of them {}; racks.csv has each rack's phase",
                    counted(count_of(early), "hall needs", "halls need"), plan.site.halls[*early.begin()].name)));
  for (const CoreStep& step : plan.phasing.steps) {
    const std::string& phase = scenario.phases[step.phase].name;
    if (step.bandwidth < 1)
      warnings.push_back(
          {"thin-core", fmt::format("in '{}', the {} network has {}% of its bandwidth through the top tier", phase,
                                    name_of(step.network), decimal_text(std::llround(step.bandwidth * 1e3), 1))});
    if (step.cables_short > 0)
      warnings.push_back(
          {"short-meanwhile", fmt::format("in '{}', {} of the {} network are too short for the top switches that they "
                                          "use until their own are bought; the BOM has no temporary cables",
                                          phase, counted(step.cables_short, "cable"), name_of(step.network))});
  }
}

}  // namespace

void review_prices(const Plan& plan, Warnings& warnings) {
  Count lines = 0;
  PartNames unpriced(*plan.catalog);
  for (const BomLine& line : plan.bom.lines) {
    lines += line.tally.unpriced_lines;
    if (line.tally.unpriced_lines > 0) unpriced.add(plan.catalog->parts[line.part]);
  }
  if (lines > 0) {
    warnings.push_back({"unpriced-lines", fmt::format("the prices leave out {} of unknown price: {}",
                                                      counted(lines, "line"), unpriced.text())});
  }
  PartNames equivalents(*plan.catalog);
  for (const Purchase& purchase : plan.bom.purchases) {
    if (!plan.catalog->parts[purchase.part].terms.priced_as.empty())
      equivalents.add(plan.catalog->parts[purchase.part]);
  }
  if (!equivalents.empty())
    warnings.push_back(
        make_note("priced-as-equivalent",
                  fmt::format("the prices of {} are those of equivalents, which the order names under priced_as",
                              equivalents.text())));
  review_displaced_prices(plan, warnings);
  review_terms(plan, warnings);
  review_phases(plan, warnings);
}

}  // namespace fabricbom::core
