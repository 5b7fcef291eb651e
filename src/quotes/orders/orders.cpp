#include "quotes/orders/orders.hpp"
#include "measures/breakdowns.hpp"
#include "quotes/level/request_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

namespace fabricbom::core {
namespace {

/// Safe in a file's name, and unlike that of any earlier vendor in any letter case.
std::vector<std::string> short_names(const Leveling& leveling) {
  constexpr std::size_t longest = 40;
  std::vector<std::string> names;
  for (const Quote& quote : leveling.quotes) {
    std::string name;
    for (const char c : lowercase(quote.list->name).substr(0, longest)) {
      if (is_letter(c) || is_digit(c) || (!name.empty() && !name.ends_with('-')))
        name += is_letter(c) || is_digit(c) ? c : '-';
    }
    if (name.ends_with('-')) name.pop_back();
    while (name.empty() || std::ranges::count(names, name) > 0)
      name += fmt::format("{}{}", name.empty() ? "vendor-" : "-", names.size() + 1);
    names.push_back(name);
  }
  return names;
}

class VendorOrders {
 public:
  VendorOrders(const PhasedAward& award, const Leveling& leveling, const Plan& plan,
               const IdVector<PartId, Need>& needs, std::size_t vendor)
      : award_(award),
        leveling_(leveling),
        plan_(plan),
        needs_(needs),
        vendor_(vendor),
        quote_(leveling.quotes[vendor]) {}

  void add_to(std::vector<OrderRow>& rows, const std::string& name) {
    add_goods();
    if (orders_.empty()) return;
    add_charges();
    for (auto& [key, own] : orders_) {
      const bool has_others = std::ranges::any_of(
          orders_, [&, currency = key.second](const auto& other) { return other.first.second != currency; });
      for (OrderRow& row : own) {
        row.order = fmt::format("{}-phase-{}{}", name, key.first + 1, has_others ? "-" + lowercase(key.second) : "");
        row.vendor = quote_.list->name;
        row.phase = key.first + 1;
        if (const std::optional<Date> due = need_by(key.first, plan_.scenario)) row.need_by = to_text(*due);
        rows.push_back(std::move(row));
      }
    }
  }

 private:
  using Key = std::pair<Count, std::string>;  ///< the phase and the currency

  void add_goods() {
    std::vector<const Offering*> skus;  // in the order of the lines
    for (const PhasedAward::Item& item : award_.items) {
      if (item.vendor == vendor_ && std::ranges::count(skus, item.supply->offering) == 0)
        skus.push_back(item.supply->offering);
    }
    for (const Offering* sku : skus) add_sku(*sku);
  }

  void add_sku(const Offering& sku) {
    OrderRow row{.sku = sku.sku, .description = sku.description, .pack = sku.pack};
    std::map<Count, Count> by_phase;
    PartId requested;
    Count all = 0;
    for (const PhasedAward::Item& item : award_.items) {
      if (item.supply->offering != &sku) continue;
      const Part& part = plan_.catalog->parts[leveling_.lines[item.line]->part];
      if (!requested.valid() || item.supply->by == MatchBy::declared) requested = leveling_.lines[item.line]->part;
      by_phase[item.phase] += item.pieces;
      all += item.pieces;
      if (std::ranges::count(row.parts, part.name) == 0) row.parts.push_back(part.name);
      if (is_cable(part.category)) row.length = item.supply->length;
    }
    // What a vendor types beside a request's line says only how the part differs.
    const bool answers_request = !sku.by_specification && !sku.replaces.empty();
    if (answers_request)
      row.description = requested_in_full(requested, needs_[requested], plan_) +
                        (sku.description.empty() ? "" : "; as offered: " + sku.description);
    if (row.description.empty())
      row.description =
          sku.part.valid() ? specification_text(sku.part, *plan_.catalog) : to_text(sku.spec, *plan_.catalog);
    row.unit_price = Amount{sku.price_at(sku.pieces_to_order(all)), sku.currency.value_or(plan_.catalog->currency)};
    Count needed = 0;
    Count ordered = 0;
    for (const auto& [phase, pieces] : by_phase) {
      row.quantity = sku.pieces_to_order(needed += pieces) - ordered;
      ordered += row.quantity;
      if (row.quantity > 0) orders_[{phase, std::string(row.unit_price->currency.name())}].push_back(row);
    }
  }

  /// A share is on each order. An amount is on the first one, and a rebate for taking everything on the last.
  void add_charges() {
    std::map<Key, Amount> goods;
    for (const auto& [key, rows] : orders_) {
      goods[key].currency = rows.front().unit_price.value().currency;
      for (const OrderRow& row : rows) goods[key].money += row.unit_price.value().money * row.quantity;
    }
    for (const QuotedCharge& quoted : quote_.charges) {
      const Charge& charge = *quoted.charge;
      const auto add = [&](Count phase, Amount amount) {
        if (amount.money != Money{})
          orders_[{phase, std::string(amount.currency.name())}].push_back({.sku = uppercase(name_of(charge.kind)),
                                                                           .description = charge.text,
                                                                           .quantity = 1,
                                                                           .unit_price = amount});
      };
      std::map<std::string, Money> so_far;  // so that the shares add up to that of the whole
      for (const auto& [key, sum] : goods) {
        const auto share_of = [&](Money money) {
          return Money{std::llround(static_cast<double>(money.raw) * charge.share)};
        };
        const Money before = share_of(so_far[key.second]);
        add(key.first, {share_of(so_far[key.second] += sum.money) - before, sum.currency});
      }
      const bool is_rebate = charge.kind == Meaning::discount;
      if (!is_rebate || award_.gets_all[vendor_])
        add((is_rebate ? *goods.rbegin() : *goods.begin()).first.first,
            {{std::abs(charge.lump.raw) * (is_rebate ? -1 : 1)}, charge.currency.value_or(plan_.catalog->currency)});
    }
  }

  const PhasedAward& award_;
  const Leveling& leveling_;
  const Plan& plan_;
  const IdVector<PartId, Need>& needs_;
  std::size_t vendor_;
  const Quote& quote_;
  std::map<Key, std::vector<OrderRow>> orders_;
};

}  // namespace

std::vector<OrderRow> purchase_orders(const PhasedAward& award, const Leveling& leveling, const Plan& plan) {
  const std::vector<std::string> names = short_names(leveling);
  const IdVector<PartId, Need> needs = find_needs(plan);
  std::vector<OrderRow> rows;
  for (std::size_t vendor = 0; vendor < names.size(); ++vendor)
    VendorOrders(award, leveling, plan, needs, vendor).add_to(rows, names[vendor]);
  return rows;
}

std::vector<OrderRow> owned_rows(const Plan& plan) {
  std::vector<OrderRow> rows;
  for (const Purchase& purchase : plan.bom.purchases) {
    const Part& part = plan.catalog->parts[purchase.part];
    if (purchase.owned > 0)
      rows.push_back({.order = std::string(owned_order),
                      .description = specification_text(purchase.part, *plan.catalog),
                      .parts = {part.name},
                      .length = part.length,
                      .quantity = purchase.owned,
                      .received = purchase.owned});
  }
  return rows;
}

}  // namespace fabricbom::core
