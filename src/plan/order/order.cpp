#include "plan/order/order.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include "plan/order/spares.hpp"

namespace fabricbom::core {
namespace {

[[noreturn]] void reject_price(std::string_view of, Money limit, const CabledDesign& plan) {
  reject({}, "limit", fmt::format("{} is past the limit of {}", of, to_text(plan.catalog->amount(limit))),
         "check the prices and the exchange rates, or plan in a currency with larger units");
}

void set_price(Tally& tally, const std::optional<Money>& unit_price, const CabledDesign& plan) {
  constexpr Money most = limits::order / 1'000;
  if (const Count pieces = tally.order + tally.existing; unit_price && pieces > 0 && *unit_price > most / pieces)
    reject_price("one line of the order", most, plan);
  tally.price = unit_price.value_or(Money{}) * tally.order;
  tally.existing_value = unit_price.value_or(Money{}) * tally.existing;
}

void set_prices(Purchase& purchase, const CabledDesign& plan) {
  const Terms& terms = plan.catalog->parts[purchase.part].terms;
  if (purchase.stated_price) purchase.unit_price = plan.scenario.commerce.net(*purchase.stated_price, terms);
  set_price(purchase.tally, purchase.unit_price, plan);
  for (Tally& tally : purchase.by_phase) set_price(tally, purchase.unit_price, plan);
}

template <class Test>
Count pieces_owned(const CabledDesign& plan, const Test& counts) {
  Count sum = 0;
  if (!plan.given.owned) return sum;
  for (const OwnedLine& line : *plan.given.owned) sum += counts(line) ? line.pieces : 0;
  return sum;
}

/// Each row has what was bought for its own place, and then, from the first row on, what other places no longer need.
/// With phases there is only the second rule, as the earliest phase has the first claim.
void share_owned(Bom& bom, const std::map<PartId, Purchase>& purchases, const CabledDesign& plan) {
  std::map<PartId, Count> left;
  for (const auto& [part, purchase] : purchases) left[part] = purchase.owned;
  std::map<std::tuple<std::string, std::string, PartId, bool>, Count> claimed;
  for (BomLine& row : bom.rows) {
    if (row.phase > 0 && !row.included) continue;
    Count& before = claimed[{row.network, row.segment, row.part, row.included}];
    row.owned_here = std::min(row.tally.installed + row.tally.spares,
                              pieces_owned(plan, [&](const OwnedLine& line) {
                                return line.included == row.included && line.network == row.network &&
                                       line.segment == row.segment &&
                                       same_name(line.part, plan.catalog->parts[row.part].name);
                              }) - before);
    before += row.tally.existing = row.owned_here;
    if (!row.included) left[row.part] -= row.owned_here;
  }
  for (BomLine& row : bom.rows) {
    if (row.included) continue;
    const Count more = std::min(left[row.part], row.tally.installed + row.tally.spares - row.tally.existing);
    row.tally.existing += more;
    left[row.part] -= more;
  }
  for (const PartId id : plan.catalog->parts.ids()) {
    const Part& part = plan.catalog->parts[id];
    const Count pieces = purchases.contains(id) ? left[id] : pieces_owned(plan, [&](const OwnedLine& line) {
      return !line.included && same_name(line.part, part.name);
    });
    if (pieces > 0 && !part.service)
      bom.surplus.push_back({.segment = std::string(surplus_segment),
                             .part = id,
                             .speed = part.speed,
                             .tally = {.existing = pieces},
                             .phase = bom.rows.back().phase});
  }
}

void price_shares(std::map<PartId, Purchase>& purchases, const CabledDesign& plan) {
  for (const ServiceSpec& service : plan.scenario.commerce.services) {
    for (const auto& [covered, own] : service.parts) {
      if (!service.share || !purchases.contains(own) || !purchases.at(covered).unit_price) continue;
      purchases.at(own).stated_price = scaled(*purchases.at(covered).unit_price, *service.share);
      set_prices(purchases.at(own), plan);
    }
  }
}

}  // namespace

Purchase purchase_of(std::span<const Delivery> deliveries, const CabledDesign& plan) {
  Purchase purchase{.part = deliveries.front().part, .by_phase = std::vector<Tally>(plan.site.phase_count())};
  const Part& part = plan.catalog->parts[purchase.part];
  purchase.owned =
      pieces_owned(plan, [&](const OwnedLine& line) { return !line.included && same_name(line.part, part.name); });
  for (const Delivery& delivery : deliveries) purchase.by_phase[delivery.phase].installed += delivery.installed;
  for (Count phase = 0; phase < count_of(purchase.by_phase); ++phase) {
    Tally& tally = purchase.by_phase[phase];
    if (tally.installed == 0) continue;
    tally.spares = spares_of(deliveries, phase, plan) - purchase.tally.spares;
    const Count needed = purchase.tally.installed + purchase.tally.spares + tally.installed + tally.spares;
    tally.existing = std::min(needed, purchase.owned) - purchase.tally.existing;
    tally.order =
        (needed > purchase.owned ? part.terms.pieces_to_order(needed - purchase.owned) : 0) - purchase.tally.order;
    tally.power = part.power * tally.installed;
    purchase.tally += tally;
  }
  purchase.stated_price = part.terms.stated_price_at(std::max<Count>(1, purchase.tally.order));
  set_prices(purchase, plan);
  return purchase;
}

std::span<const Delivery> deliveries_of(PartId part, const std::vector<Delivery>& all) {
  return {std::ranges::lower_bound(all, part, {}, &Delivery::part),
          std::ranges::upper_bound(all, part, {}, &Delivery::part)};
}

void add_order(Bom& bom, const CabledDesign& plan) {
  std::map<PartId, Purchase> purchases;
  for (const Delivery& delivery : bom.deliveries) {
    if (!purchases.contains(delivery.part))
      purchases[delivery.part] = purchase_of(deliveries_of(delivery.part, bom.deliveries), plan);
  }
  price_shares(purchases, plan);

  // A row gets what its running total adds, which a spreadsheet can work out too.
  const auto share = [](Count of, Count so_far, Count own, Count all) {
    return of * so_far / all - of * (so_far - own) / all;
  };
  std::map<std::pair<PartId, Count>, Count> in_phase;
  for (BomLine& row : bom.rows) {
    if (row.included) continue;
    const Tally& phase = purchases.at(row.part).by_phase[std::max<Count>(0, row.phase - 1)];
    row.tally.spares = share(phase.spares, in_phase[{row.part, row.phase}] += row.tally.installed, row.tally.installed,
                             phase.installed);
  }
  if (plan.given.owned) share_owned(bom, purchases, plan);
  std::map<PartId, Count> in_all;
  for (BomLine& row : bom.rows) {
    if (row.included) continue;
    Purchase& purchase = purchases.at(row.part);
    const Tally& whole = purchase.tally;
    Tally& phase = purchase.by_phase[std::max<Count>(0, row.phase - 1)];
    Tally& tally = row.tally;
    tally.order = tally.needed() + share(whole.order - whole.needed(), in_all[row.part] += tally.installed,
                                         tally.installed, whole.installed);
    tally.power = plan.catalog->parts[row.part].power * tally.installed;
    row.unit_price = purchase.unit_price;
    set_price(tally, row.unit_price, plan);
    if (row.unit_price) continue;
    tally.unpriced_lines = phase.unpriced_lines = 1;
    ++purchase.tally.unpriced_lines;
  }
  Money total;
  for (auto& entry : purchases) {
    if ((total += entry.second.tally.price) > limits::order) reject_price("the order", limits::order, plan);
    bom.purchases.push_back(std::move(entry.second));
  }
  std::ranges::stable_sort(bom.purchases, {}, [&](const Purchase& purchase) {
    return std::pair(plan.catalog->parts[purchase.part].category, plan.catalog->parts[purchase.part].service);
  });
}

}  // namespace fabricbom::core
