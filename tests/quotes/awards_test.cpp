// Landed totals, offered quantities, and the cheapest choice among lists against a search of every choice.
#include <fmt/core.h>
#include <random>
#include "quotes/level/bids.hpp"
#include "support/trade.hpp"

namespace fabricbom::core {
namespace {

struct DrawnTerms {
  Count minimum = 1;
  Count pack = 1;
  Count price = 0;
  Count break_from = 0;
  Count break_price = 0;

  [[nodiscard]] Count cost(Count needed) const {
    Count pieces = needed == 0 ? 0 : std::max(needed, minimum);
    while (pieces % pack != 0) ++pieces;
    return pieces * (pieces >= break_from ? break_price : price);
  }
};

class TermsDice {
 public:
  explicit TermsDice(unsigned seed) : random_(seed) {}

  Count draw(Count low, Count high) {
    return low + static_cast<Count>(random_() % static_cast<unsigned>(high - low + 1));
  }
  DrawnTerms terms(Count usual_price, Count usual_pieces) {
    DrawnTerms own{draw(0, 1) == 0 ? 1 : draw(2, 3 * usual_pieces), draw(0, 2) == 0 ? draw(2, usual_pieces) : 1,
                   draw(usual_price * 8 / 10, usual_price * 12 / 10)};
    own.break_from = own.minimum + draw(1, 2 * usual_pieces);
    own.break_price = own.price * draw(60, 100) / 100;
    return own;
  }

 private:
  std::mt19937 random_;
};

/// Three vendors, each with an SKU for some of five lines; most SKUs serve several.
struct DrawnMarket {
  static constexpr std::size_t vendors = 3;
  static constexpr std::size_t lines = 5;
  std::vector<Count> orders;
  std::vector<Bidder> bidders;
  std::vector<std::vector<DrawnTerms>> terms;

  DrawnMarket(unsigned seed, bool limited) {
    TermsDice dice(seed);
    for (std::size_t line = 0; line < lines; ++line) orders.push_back(dice.draw(1, 200));
    for (std::size_t vendor = 0; vendor < vendors; ++vendor) {
      Bidder& bidder = bidders.emplace_back(Bidder{.share = 0.25 * static_cast<double>(dice.draw(0, 1)),
                                                   .lump = {dice.draw(0, 1) * dice.draw(1, 900'000)},
                                                   .rebate = {dice.draw(0, 3) == 0 ? dice.draw(1, 2'000) : 0}});
      terms.emplace_back();
      for (int sku = 0; sku < 3; ++sku) {
        const DrawnTerms& own = terms.back().emplace_back(dice.terms(50, 100));
        bidder.skus.push_back(
            {.prices = {{own.minimum, dollars(own.price)}, {own.break_from, dollars(own.break_price)}},
             .pack = own.pack});
      }
      for (const Count order : orders) {
        const Count pieces = dice.draw(0, 4) == 0 ? 0 : limited && dice.draw(0, 2) == 0 ? dice.draw(1, order) : order;
        bidder.lines.emplace_back(pieces == 0 ? 0 : 1, Bidder::Item{static_cast<std::size_t>(dice.draw(0, 2)), pieces});
      }
    }
  }

  [[nodiscard]] Count cents_for(const std::vector<std::vector<Count>>& quantities) const {
    Count total = 0;
    for (std::size_t vendor = 0; vendor < vendors; ++vendor) {
      const Bidder& bidder = bidders[vendor];
      std::array<Count, 3> needed{};
      bool all = true;
      for (std::size_t line = 0; line < lines; ++line) {
        if (bidder.lines[line].empty()) continue;
        needed.at(bidder.lines[line][0].sku) += quantities[vendor][line];
        all = all && quantities[vendor][line] == bidder.lines[line][0].pieces;
      }
      Count goods = 0;
      for (std::size_t sku = 0; sku < needed.size(); ++sku) goods += terms[vendor][sku].cost(needed.at(sku));
      if (goods > 0) total += goods * (bidder.share > 0 ? 125 : 100) + bidder.lump.raw - (all ? bidder.rebate.raw : 0);
    }
    return total;
  }

  /// Each line is filled from the vendors in every order.
  [[nodiscard]] Count least_cents() const {
    Count least = std::numeric_limits<Count>::max();
    std::vector<std::array<std::size_t, vendors>> turns(lines, {0, 1, 2});
    for (bool more = true; more;) {
      std::vector quantities(vendors, std::vector<Count>(lines));
      for (std::size_t line = 0; line < lines; ++line) {
        Count rest = orders[line];
        for (const std::size_t vendor : turns[line])
          rest -= quantities[vendor][line] = std::min(rest, bidders[vendor].pieces_of(line));
      }
      least = std::min(least, cents_for(quantities));
      more = std::ranges::any_of(turns, [](auto& turn) { return std::next_permutation(turn.begin(), turn.end()); });
    }
    return least;
  }
};

std::string rows_of(const std::string& part, const DrawnTerms& terms) {
  return fmt::format("{0},{1},{2},{3}\n{0},{4},{5},{3}\n", part, terms.minimum, terms.price, terms.pack,
                     terms.break_from, terms.break_price);
}

}  // namespace

TEST_CASE("award: the cheapest split is that of a search of every split") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const DrawnMarket market(seed, seed % 2 == 1);
    const Split split = cheapest_split(market.bidders, market.orders, std::array<std::size_t, 5>{3, 0, 4, 1, 2});
    CAPTURE(seed);
    CHECK(split.proved);
    CHECK(market.cents_for(split.quantities) == market.least_cents());
    Money total;
    for (std::size_t vendor = 0; vendor < market.bidders.size(); ++vendor)
      total += price_bid(market.bidders[vendor], split.quantities[vendor]).total;
    CHECK(total.raw == market.least_cents());
  }
}

TEST_CASE("award: a minimum that several lines share does not make the split dearer than one vendor") {
  // The 30 m cord serves every run, and all 1,152 of them with their spares stay below the minimum.
  const json answer = Trade().ask("quote", {"SKU,Price,MOQ\nMFP7E30-N030,40,2000\n", "SKU,Price\nMFP7E30-N030,41\n"});
  CHECK(answer["quotes"][0]["total"] == 2'000 * 40);
  CHECK(answer["quotes"][1]["total"] < 1'250 * 41);
  CHECK(answer["split_award"]["total"] == answer["quotes"][1]["total"]);
}

TEST_CASE("award: vendors are compared on landed totals") {
  const std::string header = "Part Number,Description,Qty,Unit Price (USD),Ext. Price\n";
  const std::string goods = header + "MMS4X00-NS,,882,600,529200\n";
  const auto total_of = [](const std::string& list) { return Trade().ask("quote", {list})["quotes"][0]["total"]; };
  const std::string imported =
      goods + "FREIGHT,Air freight,1,8000,8000\nDUTY,Import duty 25%,1,132300,132300\nTotal,,,,669500\n";
  const json answer =
      Trade().ask("quote", {imported, header + "MMS4X00-NS,\"(delivered, duty paid)\",882,620,546840\n"});
  CHECK(answer["quotes"][0]["leveled_total"] == 529'200 + 8'000 + 132'300);
  CHECK(answer["split_award"]["total"] == 882 * 620);
  // 30% of 882 leaves 265, with all the freight and their own duty.
  CHECK(answer["two_source_award"]["total"] == 617 * 620 + 265 * 750 + 8'000);
  CHECK(total_of(goods + ",Project discount,,,-29200\n") == 500'000);
  CHECK(total_of(goods + ",Discount 10%,,,-52920\n,Duty 10%,,,\n") == 882 * 594);
  CHECK(total_of("SKU,Price,Duty %\nMMS4X00-NS,600,25\n") == 882 * 750);
  CHECK(total_of("SKU,Price\nMMS4X00-NS,600\nPlus 5% freight\n") == 882 * 630);
  // A lump discount is for all 2,000 pieces.
  CHECK(total_of(header + "MMS4X00-NS,,2000,600,1200000\n,Discount,,,-200000\n") == 882 * 600);
  CHECK(entry_for(Trade().ask("plan", {imported})["order"], "MMS4X00-NS")["unit_price"] == 759.07);
}

TEST_CASE("award: a price ex works is not compared with a delivered one") {
  const std::string ex_works = "SKU,EXW Price\nMMS4X00-NS,600\n";
  const std::string delivered = "SKU,Price\nMMS4X00-NS,620\n";
  CHECK(Trade().ask("quote", {ex_works})["quotes"][0]["total"] == 882 * 600);
  CHECK(Trade().ask("quote", {ex_works, delivered})["to_confirm"].at(0)["at_stake"] == 882 * 600);
  CHECK(Trade().ask("quote", {ex_works + "Freight and duty 2%\n", delivered})["split_award"]["total"] == 882 * 612);
}

TEST_CASE("award: a vendor gets no more than it offers") {
  const std::string partial = "SKU,Qty,Price,Total\nMMS4X00-NS,300,500,150000\n";
  const json alone = Trade().ask("quote", {partial});
  CHECK(alone["quotes"][0]["total"] == 300 * 500);
  CHECK(alone["quotes"][0]["leveled_total"] == 882 * 500);
  CHECK(entry_for(alone["quotes"][0]["gaps"], "MMS4X00-NS")["open"] == 582);
  CHECK(alone["split_award"]["open_pieces"] == 582);
  const json both = Trade().ask("quote", {partial, "SKU,Price\nMMS4X00-NS,700\n"});
  CHECK(both["split_award"]["total"] == 300 * 500 + 582 * 700);
  CHECK(both["common_lines"] == 0);
  // The same vendor's next best part makes up the rest.
  CHECK(Trade().ask("quote", {partial + "MMS4X00-NM,1000,800,800000\n"})["quotes"][0]["total"] ==
        300 * 500 + 582 * 800);
  CHECK(Trade().ask("quote", {"SKU,Price,Lead time\nMMS4X00-NS,5,Out of stock\n"})["quoted_lines"] == 0);
  CHECK(entry_for(Trade().ask("plan", {partial})["order"], "MMS4X00-NS")["price_basis"] == "estimate");
}

TEST_CASE("plan: with several lists, the order is the cheapest of every choice, and no further list makes it dearer",
          "[slow]") {
  // Either flat module does for the 294 in the hosts.
  const std::array<std::string, 2> parts{"MMS4X00-NS-FLT", "MMS4X00-NM-FLT"};
  for (unsigned seed = 0; seed < 8; ++seed) {
    TermsDice dice(seed);
    Trade trade;
    std::vector<std::string> lists;
    Count least = std::numeric_limits<Count>::max();
    const bool one_part = seed % 2 == 0;
    json before;
    for (int list = 0; list < 3; ++list) {
      const DrawnTerms terms = dice.terms(500, 300);
      lists.push_back("SKU,Min qty,Price,Pack\n" +
                      rows_of(parts.at(one_part ? 0 : static_cast<std::size_t>(list % 2)), terms));
      least = std::min(least, terms.cost(294));
      const json plan =
          trade.ask("plan", lists, one_part ? Sets{"--set", "networks.compute.leaf.pin.lower=MMS4X00-NS-FLT"} : Sets{});
      CAPTURE(seed, lists);
      if (one_part) CHECK(entry_for(plan["order"], parts[0])["total_price"] == least);
      CHECK((before.is_null() || plan["totals"]["price"] <= before));
      before = plan["totals"]["price"];
    }
  }
}

TEST_CASE("plan: a low price with a high minimum lures no link to its part") {
  const json plan =
      Trade().ask("plan", {"SKU,Price\nMMS4X00-NS-FLT,700\n", "SKU,Price,MOQ\nMMS4X00-NM-FLT,690,100000\n"});
  CHECK(entry_for(plan["order"], "MMS4X00-NS-FLT")["total_price"] == 294 * 700);
}

}  // namespace fabricbom::core
