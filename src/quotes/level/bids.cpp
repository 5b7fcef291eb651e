#include "quotes/level/bids.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include "base/limits.hpp"

namespace fabricbom::core {

Count Bidder::pieces_of(std::size_t line) const {
  Count pieces = 0;
  for (const Item& item : lines[line]) pieces += item.pieces;
  return pieces;
}

std::vector<Bidder::Item> Bidder::items_for(std::size_t line, Count pieces) const {
  std::vector<Item> items = lines[line];
  const Count all = pieces_of(line);
  Count so_far = 0;
  for (Item& item : items) {
    const Count before = pieces * so_far / all;
    so_far += item.pieces;
    item.pieces = pieces * so_far / all - before;
  }
  return items;
}

PricedBid price_bid(const Bidder& bidder, std::span<const Count> quantities) {
  PricedBid bid{.items = std::vector<std::vector<PricedBid::Item>>(quantities.size()),
                .landed = std::vector<Money>(quantities.size())};
  std::vector<Count> needed(bidder.skus.size());
  std::vector<PricedBid::Item*> largest(bidder.skus.size());
  bool gets_all = true;
  for (std::size_t line = 0; line < quantities.size(); ++line) {
    gets_all = gets_all && quantities[line] == bidder.pieces_of(line);
    bid.items[line].reserve(bidder.lines[line].size());
    for (const auto& [sku, pieces] : bidder.items_for(line, quantities[line])) {
      PricedBid::Item& item = bid.items[line].emplace_back(PricedBid::Item{pieces});
      needed[sku] += pieces;
      if (largest[sku] == nullptr || pieces > largest[sku]->quantity) largest[sku] = &item;
    }
  }
  for (std::size_t sku = 0; sku < needed.size(); ++sku) {
    if (needed[sku] > 0) largest[sku]->quantity += bidder.skus[sku].pieces_to_order(needed[sku]) - needed[sku];
  }
  for (std::size_t line = 0; line < quantities.size(); ++line) {
    for (std::size_t index = 0; index < bid.items[line].size(); ++index) {
      PricedBid::Item& item = bid.items[line][index];
      const Offering& sku = bidder.skus[bidder.lines[line][index].sku];
      item.unit_price = sku.price_at(sku.pieces_to_order(needed[bidder.lines[line][index].sku]));
      if (item.quantity > 0 && item.unit_price > limits::order / 1'000 / item.quantity)
        reject({}, "limit", fmt::format("the price of {} is past the limit", sku.name()),
               "check the price and its currency");
      bid.landed[line] += item.unit_price * item.quantity;
    }
    bid.goods += bid.landed[line];
  }
  if (bid.goods == Money{}) return bid;
  const Money charges = Money{std::llround(static_cast<double>(bid.goods.raw) * bidder.share)} + bidder.lump -
                        (gets_all ? bidder.rebate : Money{});
  bid.total = bid.goods + charges;
  Money so_far;
  Money spread;
  for (Money& line : bid.landed) {
    so_far += line;
    const Money up_to_here{std::llround(static_cast<double>(charges.raw) * quotient(so_far.raw, bid.goods.raw))};
    line += up_to_here - spread;
    spread = up_to_here;
  }
  return bid;
}

}  // namespace fabricbom::core
