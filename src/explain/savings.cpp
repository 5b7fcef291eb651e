#include "explain/savings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include "plan/order/order.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

using Installed = std::map<PartId, Count>;

Installed bought_in(const Plan& plan) {
  Installed parts;
  for (const BomLine& line : plan.bom.lines) {
    if (!line.included && !plan.catalog->parts[line.part].service) parts[line.part] += line.tally.installed;
  }
  return parts;
}

/// With its spares, packs and breaks, as if it were all bought at once for one store.
Money price_of(PartId part, Count installed, const Plan& plan) {
  const Delivery all{part, 0, 0, installed};
  return purchase_of({&all, 1}, plan).tally.price;
}

Saving::Change change_from(Installed other, const Plan& plan) {
  Installed own = bought_in(plan);
  for (const auto& entry : other) own.try_emplace(entry.first);
  Saving::Change change;
  for (const auto& [id, installed] : own) {
    const Part& part = plan.catalog->parts[id];
    const Count more = installed - other[id];
    change.modules += part.category == Category::module ? more : 0;
    change.power += part.power * more;
    if (more == 0) continue;
    if (!part.price) change.price.reset();
    if (change.price) *change.price += price_of(id, installed, plan) - price_of(id, other[id], plan);
  }
  return change;
}

std::optional<Saving::Change> against_plan(const Plan& plan, const std::function<void(Scenario&)>& undo) {
  Scenario scenario = plan.scenario;
  undo(scenario);
  scenario.phases.clear();
  const Expected<Plan> other = try_plan({plan.catalog, std::move(scenario)});
  return other ? std::optional(change_from(bought_in(*other), plan)) : std::nullopt;
}

void for_tiers(Scenario& scenario, const std::function<void(HardwareSpec&)>& change) {
  for (NetworkSpec& network : scenario.networks) {
    for (HardwareSpec* tier :
         std::initializer_list<HardwareSpec*>{&network, &network.leaf, &network.spine, &network.superspine})
      change(*tier);
  }
}

}  // namespace

std::vector<Saving> find_savings(const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  std::vector<Saving> savings;
  if (!plan.cabling.if_all_optical.empty()) {
    Installed optical = bought_in(plan);
    for (const auto& [part, more] : plan.cabling.if_all_optical) optical[part] += more;
    savings.push_back({"copper and AOC", "optics on the same links", change_from(std::move(optical), plan)});
  }
  // The other savings are against the scenario's own plan with one key changed.
  if (!plan.sizing) return savings;
  std::vector<std::string> pluggable;
  bool linear = false;
  for (const auto& [part, installed] : bought_in(plan)) {
    if (const SwitchModel* model = catalog.switch_of(part); model != nullptr && model->pluggable.valid())
      pluggable.push_back(catalog.part(model->pluggable).name);
    if (const ModuleModel* module = catalog.module_of(part)) linear = linear || module->retiming != Retiming::both;
  }
  if (!pluggable.empty()) {
    savings.push_back({"co-packaged switches", listed(pluggable, "and") + " with transceivers",
                       against_plan(plan, [&](Scenario& scenario) {
                         for_tiers(scenario, [&](HardwareSpec& tier) {
                           if (tier.model && catalog.switches[*tier.model].pluggable.valid())
                             tier.model = {catalog.switches[*tier.model].pluggable, {}};
                         });
                       })});
  }
  if (linear) {
    savings.push_back({"linear optics", "retimed transceivers", against_plan(plan, [](Scenario& scenario) {
                         for_tiers(scenario, [](HardwareSpec& tier) {
                           tier.linear_optics = {};
                           tier.pin = {};
                         });
                       })});
  }
  if (plan.scenario.floor.structured()) {
    savings.push_back({"structured cabling", "direct cabling", against_plan(plan, [](Scenario& scenario) {
                         scenario.floor.cabling.emplace(CablingStyle::direct);
                       })});
    if (savings.back().change && savings.back().change->modules > 0)
      savings.back().note = "panels take rack units and stop copper";
  }
  for (Saving& saving : savings) {
    if (!saving.change) saving.note = "that cannot be planned with these settings";
    if (saving.change && !saving.change->price)
      saving.note = "the price is not known, as the two differ in unpriced parts";
  }
  return savings;
}

}  // namespace fabricbom::core
