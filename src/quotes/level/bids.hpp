// What vendors ask for any share of an order, and the cheapest way to share it among them.
#pragma once

#include <span>
#include "prices/price_list.hpp"

namespace fabricbom::core {

/// One vendor's terms for the lines of an order, all in one currency.
struct Bidder {
  struct Item {
    std::size_t sku = 0;
    Count pieces = 0;
  };
  std::vector<Offering> skus;
  std::vector<std::vector<Item>> lines;  ///< all that it can deliver of each; empty if it has no price for it
  double share = 0;                      ///< of the goods, for duty and the like
  Money lump;                            ///< for any order at all, such as freight
  Money rebate;                          ///< if it gets all that it bids for

  [[nodiscard]] Count pieces_of(std::size_t line) const;
  /// The items of a line, if it gets `pieces` of it.
  [[nodiscard]] std::vector<Item> items_for(std::size_t line, Count pieces) const;
};

struct PricedBid {
  struct Item {
    Count quantity = 0;  ///< with packs and the minimum
    Money unit_price;
  };
  std::vector<std::vector<Item>> items;  ///< as Bidder::lines
  std::vector<Money> landed;             ///< by line, each with its share of the charges by value
  Money goods;
  Money total;
};

/// For these quantities of each line. All lines of one SKU reach its breaks, packs and minimum together.
PricedBid price_bid(const Bidder& bidder, std::span<const Count> quantities);

struct Split {
  std::vector<std::vector<Count>> quantities;  ///< by bidder, then by line
  bool proved = true;                          ///< no split is cheaper; else only none that one bidder takes alone
};

/// Each line goes whole to one bidder; or, where some cannot deliver it all, to several of which all but one deliver
/// all that they can. It is fastest if the lines that share an SKU are neighbors in `sequence`, which lists each line
/// once.
Split cheapest_split(std::span<const Bidder> bidders, std::span<const Count> orders,
                     std::span<const std::size_t> sequence);

}  // namespace fabricbom::core
