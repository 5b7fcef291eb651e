#include "plan/stages.hpp"

#include "base/parallel.hpp"
#include "base/progress_meter.hpp"
#include "plan/cable/bundle.hpp"
#include "plan/cable/cable.hpp"
#include "plan/cable/few_lengths.hpp"
#include "plan/order/count.hpp"
#include "plan/order/offers.hpp"
#include "plan/order/phasing.hpp"
#include "plan/order/rack_sums.hpp"
#include "plan/place/place.hpp"

namespace fabricbom::core {

namespace {

void cable_and_count(Plan& plan) {
  const FloorSpec& floor = plan.scenario.floor;
  BundleKinds kinds;
  // With fewer lengths of one family, some links may move to another, which may then have too many.
  for (std::shared_ptr<const Catalog> stock = plan.catalog; stock;) {
    plan.stock = stock;
    plan.cabling = {};
    plan.cabling = choose_media(plan, plan.bundles, plan.floor, floor, *stock, kinds);
    stock = floor.most_lengths && plan.given.cables.size() == 0
                ? with_few_lengths(*stock, plan.cabling, *floor.most_lengths)
                : nullptr;
  }
  plan.phasing = assign_phases(plan, plan.scenario.growth.core.value_or(CoreGrowth::whole));
  plan.bom = count_parts(plan, plan.phasing);
}

/// plan/order/offers.hpp says why several sets of price lists are tried.
void cable_at_best_prices(Plan& plan) {
  const std::shared_ptr<const Catalog> catalog = plan.catalog;
  std::vector<std::set<Count>> sets = list_sets(*catalog);
  if (sets.empty()) return cable_and_count(plan);
  const auto stages = [](Plan& of) { return std::tie(of.catalog, of.stock, of.cabling, of.phasing, of.bom); };
  const auto cost = [](const Bom& bom) {
    Tally sum;
    for (const Purchase& purchase : bom.purchases) sum += purchase.tally;
    return std::pair(sum.unpriced_lines, sum.price);
  };
  const auto swap_with = [&](Plan& other) {
    auto own = stages(plan);
    auto others = stages(other);
    own.swap(others);
  };
  Plan best;
  for (std::size_t index = 0; index < sets.size(); ++index) {
    plan.catalog = priced_by(sets[index], catalog);
    cable_and_count(plan);
    if (is_over_ordered(plan) && !sets.back().empty()) sets.emplace_back();
    plan.catalog = priced_for_order(plan, catalog);
    plan.bom = count_parts(plan, plan.phasing);
    if (index == 0 || cost(plan.bom) < cost(best.bom)) swap_with(best);
  }
  swap_with(best);
}

}  // namespace

Progress if_large(const Design& design, const Progress& progress) {
  constexpr Count many_gpus = 50'000;
  return design.site.gpus >= many_gpus ? progress : Progress{};
}

Plan plan_design(Design design, Scenario scenario, std::shared_ptr<const Catalog> catalog, const Progress& progress) {
  const Progress shown = if_large(design, progress);
  ProgressMeter meter(shown, "Planning", 3);
  meter.add(0);
  Plan plan{{std::move(design), std::move(catalog), std::move(scenario)}};
  side_by_side({[&] { plan.bundles = bundles_of(plan.fabric); },
                [&] { plan.floor = place_racks(plan.scenario.floor, plan, *plan.catalog); }});
  meter.add(1);
  cable_at_best_prices(plan);
  meter.add(1);
  check_floor_limits(plan);
  meter.add(1);
  return plan;
}

}  // namespace fabricbom::core
