#include "quotes/orders/order_changes.hpp"

#include <algorithm>
#include <set>
#include "prices/allocation.hpp"

namespace fabricbom::core {
namespace {

/// By part, and by the shortest of the ledger's lengths that would do. Spares may have any.
std::map<std::pair<PartId, Length>, Count> needs_of(const Plan& plan, std::span<const OrderRow> ledger) {
  std::set<Length> lengths;
  for (const OrderRow& row : ledger) lengths.insert(row.length);
  std::map<std::pair<PartId, Length>, Count> needs;
  for (const Purchase& purchase : plan.bom.purchases)
    needs[{purchase.part, {}}] = purchase.tally.installed + purchase.tally.spares;
  const IdVector<CableId, CableUse> uses = cable_uses(plan);
  for (const CableId id : uses.ids()) {
    const PartId part = plan.cabling.cables[id].part;
    const auto spanning = lengths.lower_bound(uses[id].run);
    if (needs[{part, {}}] == 0) continue;
    --needs[{part, {}}];
    ++needs[{part, spanning == lengths.end() ? plan.catalog->parts[part].length : *spanning}];
  }
  return needs;
}

}  // namespace

bool keeps_track_of(const Part& part, std::span<const OrderRow> ledger, const Catalog& catalog) {
  std::set<std::string_view> ordered;
  for (const OrderRow& row : ledger) {
    if (row.order != owned_order) ordered.insert(row.parts.begin(), row.parts.end());
  }
  return std::ranges::any_of(catalog.parts,
                             [&](const Part& own) { return own.kind() == part.kind() && ordered.contains(own.name); });
}

bool serves_as(const OrderRow& row, const Part& part, Length run) {
  return std::ranges::count(row.parts, part.name) > 0 && (row.length >= run || row.length == Length{});
}

OrderChanges changes_to_orders(std::span<const OrderRow> ledger, const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  OrderChanges changes{std::vector<RowChange>(ledger.size())};
  // Each row is two stocks: what has come, and what is still to.
  std::vector<Count> stocks;
  for (const OrderRow& row : ledger)
    stocks.insert(stocks.end(), {row.received, std::max<Count>(0, row.quantity - row.received)});
  std::vector<PartId> parts;
  std::vector<Count> needs;
  std::vector<std::vector<Suited>> suited;
  std::map<std::string, bool> tracked;  // by category
  for (const auto& [what, pieces] : needs_of(plan, ledger)) {
    const Part& part = catalog.parts[what.first];
    const auto [known, is_new] = tracked.try_emplace(std::string(part.kind()));
    if (is_new && !(known->second = keeps_track_of(part, ledger, catalog)))
      changes.not_in_ledger.push_back(known->first);
    if (!known->second) continue;
    parts.push_back(what.first);
    needs.push_back(pieces);
    std::vector<Suited>& own = suited.emplace_back();
    for (std::size_t row = 0; row < ledger.size(); ++row) {
      if (serves_as(ledger[row], part, what.second))
        own.insert(own.end(),
                   {{2 * row, ledger[row].order == owned_order ? 0 : 1}, {2 * row + 1, 2 + ledger[row].phase}});
    }
  }
  const Allocation allocation = allocate(stocks, needs, suited);
  for (std::size_t need = 0; need < needs.size(); ++need) {
    if (allocation.open[need] == 0) continue;
    // More goes on the last order that has the shortest SKU that will do.
    std::optional<std::size_t> best;
    const auto rank = [&](std::size_t row) {
      return std::tuple(Length{} - ledger[row].length, ledger[row].phase, row);
    };
    for (const Suited own : suited[need]) {
      if (const std::size_t row = own.stock / 2; ledger[row].order != owned_order && (!best || rank(row) > rank(*best)))
        best = row;
    }
    (best ? changes.rows[*best].add : changes.to_source[parts[need]]) += allocation.open[need];
  }
  for (std::size_t row = 0; row < ledger.size(); ++row) {
    if (ledger[row].parts.empty() || ledger[row].order == owned_order) continue;
    RowChange& change = changes.rows[row];
    const Count pack = ledger[row].pack;
    change.add = round_up(change.add, pack);
    change.cancel = (stocks[2 * row + 1] - allocation.used[2 * row + 1]) / pack * pack;
    change.expect = stocks[2 * row + 1] + change.add - change.cancel;
    change.surplus = stocks[2 * row] - allocation.used[2 * row];
  }
  return changes;
}

}  // namespace fabricbom::core
