#include "routes/price_effects.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "planner/planner.hpp"
#include "prices/list_prices.hpp"
#include "prices/read/price_lists.hpp"
#include "quotes/level/list_rows_view.hpp"
#include "report/findings/design_change.hpp"
#include "routes/job_html.hpp"

namespace fabricbom::core {
namespace {

/// A part in the order without the lists, and in that with them. Either may be null.
struct Repricing {
  const Purchase* before = nullptr;
  const Purchase* after = nullptr;

  /// Nothing if either has no price.
  [[nodiscard]] std::optional<Money> change() const {
    if ((before != nullptr && !before->unit_price) || (after != nullptr && !after->unit_price)) return std::nullopt;
    return (after != nullptr ? after->tally.price : Money{}) - (before != nullptr ? before->tally.price : Money{});
  }
};
using Repricings = std::vector<std::pair<std::string, Repricing>>;

/// Those that differ, the largest change first.
Repricings repricings(const Plan& before, const Plan& after) {
  std::map<std::string, Repricing> parts;
  for (const Purchase& own : before.bom.purchases) parts[before.catalog->parts[own.part].name].before = &own;
  for (const Purchase& own : after.bom.purchases) parts[after.catalog->parts[own.part].name].after = &own;
  Repricings changed(parts.begin(), parts.end());
  std::erase_if(changed, [](const auto& entry) {
    const auto [was, now] = entry.second;
    return was != nullptr && now != nullptr && was->unit_price == now->unit_price &&
           was->tally.order == now->tally.order;
  });
  std::ranges::stable_sort(changed, std::greater{},
                           [](const auto& entry) { return std::abs(entry.second.change().value_or(Money{}).raw); });
  return changed;
}

Table repricings_table(const Repricings& changed, const Catalog& catalog) {
  return {
      {{"part", "Part"},
       {"order_before", "Order without"},
       {"order", "Order with"},
       {"unit_price_before", "Unit price without"},
       {"unit_price", "Unit price with"},
       {"change", "Change"},
       {"vendor", "Price of"}},
      [&](const RowSink& sink) {
        const auto amount = [&](const std::optional<Money>& money) {
          return money ? Cell{catalog.amount(*money)} : Cell{};
        };
        const auto order = [](const Purchase* own) { return own != nullptr ? own->tally.order : 0; };
        const auto price = [&](const Purchase* own) { return own != nullptr ? amount(own->unit_price) : Cell{}; };
        for (const auto& [name, own] : changed)
          sink({name, order(own.before), order(own.after), price(own.before), price(own.after), amount(own.change()),
                own.after != nullptr ? unless_empty(catalog.parts[own.after->part].terms.vendor) : Cell{}});
      }};
}

/// Why each row that prices a part of the catalog is not in the order, by its first row; empty for one that is.
std::map<SheetRow, std::string> reasons_in_order(const PriceList& list, const std::vector<ListPrice>& prices,
                                                 const Catalog& unpriced, const Plan& plan) {
  std::map<std::string, const Terms*> ordered;
  for (const Purchase& own : plan.bom.purchases)
    ordered[plan.catalog->parts[own.part].name] = &plan.catalog->parts[own.part].terms;
  std::map<SheetRow, std::string> reasons;
  for (const ListPrice& price : prices) {
    if (price.list != &list) continue;
    const std::string& part = unpriced.parts[price.part].name;
    std::string& reason =
        reasons.try_emplace(price.offering.rows.front(), fmt::format("it prices {}, which is not in this order", part))
            .first->second;
    if (!ordered.contains(part) || reason.empty()) continue;
    const Terms& terms = *ordered[part];
    const bool is_taken =
        terms.stated_price == price.offering.prices[0].price &&
        (terms.vendor.empty() ||
         terms.vendor == printable(price.offering.vendor.empty() ? list.name : price.offering.vendor));
    reason = is_taken ? "" : fmt::format("{} has another price, which is lower or holds for the whole quantity", part);
  }
  return reasons;
}

/// A row that is matched against the catalog has the price of one piece at stake.
void stake_whole_order(ListUse::Pending& pending, const Catalog& catalog, const Plan& plan) {
  pending.pieces = 0;
  for (const Purchase& own : plan.bom.purchases) {
    const auto is_it = [&](PartId part) { return catalog.parts[part].name == plan.catalog->parts[own.part].name; };
    if (std::ranges::any_of(pending.parts, is_it)) pending.pieces += own.tally.order;
  }
  if (pending.pieces == 0) pending.stake.reset();
  if (pending.stake) pending.stake->money = pending.stake->money * pending.pieces;
}

Table unused_rows(const Quote& quote, const std::map<SheetRow, std::string>& in_order) {
  return {
      {{"rows", "From"}, {"sku", "SKU"}, {"description", "In the vendor's words"}, {"reason", "Why it is not used"}},
      [&](const RowSink& sink) {
        std::map<SheetRow, Fate> fates;
        for (const auto& [fate, rows] : fates_of(*quote.list, quote.use)) {
          for (const SheetRow row : rows) fates[row] = fate;
        }
        for (const Offering& own : quote.list->offerings) {
          const SheetRow row = own.rows.front();
          const auto rejection = std::ranges::find(quote.use.rejections, &own, &Rejection::offering);
          const std::string reason = in_order.contains(row)              ? in_order.at(row)
                                     : fates.at(row) == Fate::used       ? "it repeats the built-in price"
                                     : fates.at(row) == Fate::rejected   ? rejection->reason
                                     : fates.at(row) == Fate::to_confirm ? "to confirm: " + reasons_of(own)
                                                                         : std::string(fate_in_words(fates.at(row)));
          if (!reason.empty())
            sink({quote.list->rows_text(own.rows), unless_empty(own.sku), unless_empty(own.own_words()), reason});
        }
      }};
}

}  // namespace

Json price_effects(const Submission& design, const Designs& designs) {
  Submission without = design;
  without.price_lists.clear();
  const Request unpriced = designs.request_for(without);
  const Plan before = draft_plan(unpriced);
  const Plan after = draft_plan(designs.request_for(design));
  const Repricings changed = repricings(before, after);
  const std::string lead =
      fmt::format("Pricing with {} changes {}, and {}.", design.price_lists.size() == 1 ? "this list" : "these lists",
                  counted(count_of(changed), "part"), price_clause(price_difference(before, after), after));

  std::vector<PriceList> lists = read_price_lists(design.price_lists, *unpriced.catalog);
  std::vector<std::string> accepted = unpriced.scenario.commerce.accepted;
  accepted.insert(accepted.end(), design.accepted.begin(), design.accepted.end());
  accept_queries(lists, accepted);
  Warnings in_the_plan;
  CatalogPrices found = prices_for_catalog(unpriced, lists, in_the_plan);
  Leveling leveling;
  for (std::size_t index = 0; index < lists.size(); ++index)
    leveling.quotes.push_back({.list = &lists[index], .use = std::move(found.uses[index])});

  for (Quote& quote : leveling.quotes) {
    for (ListUse::Pending& pending : quote.use.pending) stake_whole_order(pending, *unpriced.catalog, before);
  }

  const Table changes = repricings_table(changed, *after.catalog);
  Html html(R"(<p class="lead">{}</p>)", lead);
  html += to_confirm_html(rows_to_accept(leveling, *unpriced.catalog));
  html += block_html({"", "What changes in the order", changes});
  Json json{{"lead", lead}, {"changes", to_json(changes)}, {"lists", Json::array()}};
  for (const Quote& quote : leveling.quotes) {
    const std::map<SheetRow, std::string> in_order =
        reasons_in_order(*quote.list, found.prices, *unpriced.catalog, after);
    const Table unused = unused_rows(quote, in_order);
    const Json rows = to_json(unused);
    const Count all = count_of(quote.list->offerings);
    json["lists"].push_back(
        {{"name", quote.list->file}, {"items", all}, {"used", all - count_of(rows)}, {"unused", rows}});
    html += block_html(
        {"", fmt::format("Not used of {}: {} of {}", quote.list->file, grouped(count_of(rows)), counted(all, "item")),
         unused});
  }
  json["html"] = html.markup();
  return json;
}

}  // namespace fabricbom::core
