// Which offerings of each price list serve each line of an order, and with how many pieces.
#pragma once

#include "quotes/level/quotes.hpp"

namespace fabricbom::core {

/// A quote for each list, with its lines and its use, but no prices. Each item's quantity is its share of the order.
std::vector<Quote> match_lines(const Wants& wants, std::span<const PriceList> lists, bool all_lengths);

}  // namespace fabricbom::core
