#include "quotes/level/quotes.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include "quotes/level/quote_lines.hpp"

namespace fabricbom::core {
namespace {

class Leveler {
 public:
  Leveler(const Wants& wants, std::span<const PriceList> lists, bool seller)
      : commerce_(wants.commerce), catalog_(wants.catalog), result_{catalog_.currency, wants.lines} {
    result_.quotes = match_lines(wants, lists, seller);
    for (const Purchase* line : result_.lines) orders_.push_back(line->tally.order);
    Errors errors;
    std::set<std::string_view> currencies;
    for (Quote& quote : result_.quotes) {
      set_stakes(quote.use);
      errors.attempt([&] { review_list(*quote.list, quote.use, catalog_, result_.warnings); });
      for (const Offering* offering : quote.use.used) {
        if (!offering->prices.empty())
          currencies.insert(offering->currency ? offering->currency->name() : catalog_.currency.name());
      }
    }
    errors.throw_if_any();
    if (seller && currencies.size() == 1)
      currencies.begin()->copy(result_.currency.code.data(), result_.currency.code.size());
  }

  Leveling level(Share cap) {
    for (Quote& quote : result_.quotes) bidders_.push_back(price(quote));
    sum_up();
    leave_out_estimates();
    std::vector<std::size_t> sequence(orders_.size());
    std::iota(sequence.begin(), sequence.end(), 0);
    // Cables of like length share SKUs.
    std::ranges::stable_sort(
        sequence, {}, [this](std::size_t line) { return std::pair(part_of(line).category, part_of(line).length); });
    for (std::size_t vendor = 0; vendor < bidders_.size(); ++vendor)
      result_.quotes[vendor].leveled_total += price_of_gaps(vendor, sequence);
    const Split split = cheapest_split(bidders_, orders_, sequence);
    if (!split.proved)
      result_.warnings.push_back(
          make_note("split-not-proved",
                    "the lists have too many breaks and minimums in common to try every split; this one "
                    "is no dearer than any vendor alone, but a cheaper one may exist"));
    result_.cap = cap;
    result_.split = award_of(split.quantities);
    result_.two_source = award_of(with_second_sources(split.quantities, cap));
    return std::move(result_);
  }

 private:
  using Quantities = std::vector<std::vector<Count>>;  ///< by vendor, then by line

  [[nodiscard]] const Part& part_of(std::size_t line) const { return catalog_.parts[result_.lines[line]->part]; }

  /// In the plan's currency if there is a rate: a row that does not count must not stop the run for want of one.
  void set_stakes(ListUse& use) const {
    for (ListUse::Pending& pending : use.pending) {
      const Offering& offering = *pending.offering;
      if (pending.pieces == 0) continue;
      pending.pieces = offering.pieces_to_order(std::min(pending.pieces, offering.most.value_or(pending.pieces)));
      if (offering.prices.empty() ||
          offering.price_at(pending.pieces) > limits::order / std::max<Count>(1, pending.pieces))
        continue;
      Amount unit{offering.price_at(pending.pieces), offering.currency.value_or(catalog_.currency)};
      if (commerce_.rate_of(unit.currency)) unit = catalog_.amount(commerce_.net(unit.money, {unit.currency}));
      pending.stake = Amount{unit.money * pending.pieces, unit.currency};
    }
    std::ranges::stable_sort(use.pending, std::greater{}, [](const ListUse::Pending& own) {
      return std::pair(!own.parts.empty(), own.stake.value_or(Amount{}).money);
    });
  }

  [[nodiscard]] Money converted(Money price, std::optional<Currency> stated, const std::vector<SheetRow>& rows,
                                const PriceList& list) const {
    const Currency currency = stated.value_or(catalog_.currency);
    if (currency == result_.currency) return price;
    if (!commerce_.rate_of(currency) || result_.currency != catalog_.currency) {
      reject({std::make_shared<Source>(Source{.name = list.file})}, "missing-key",
             fmt::format("{} has a price in {}, for which the scenario has no rate", list.rows_text(rows),
                         currency.name()),
             fmt::format("add --set 'commerce.exchange_rates=1 {} = RATE {}' with your rate", currency.name(),
                         result_.currency.name()));
    }
    return commerce_.net(price, {currency});
  }

  [[nodiscard]] Bidder goods_of(Quote& quote) const {
    Bidder bidder{.lines = std::vector<std::vector<Bidder::Item>>(orders_.size())};
    std::map<const Offering*, std::size_t> skus;
    for (std::size_t line = 0; line < orders_.size(); ++line) {
      QuotedLine& own = quote.lines[line];
      const auto unpriced =
          std::ranges::find_if(own.items, [](const QuotedItem& item) { return item.supply.offering->prices.empty(); });
      if (unpriced != own.items.end())
        own.why_not = quote.list->rows_text(unpriced->supply.offering->rows) + " has no price";
      if (unpriced != own.items.end() || own.items.empty()) {
        own.open = orders_[line];
        continue;
      }
      for (const QuotedItem& item : own.items) {
        const auto [known, is_new] = skus.try_emplace(item.supply.offering, bidder.skus.size());
        bidder.lines[line].push_back({known->second, item.quantity});
        if (!is_new) continue;
        Offering& sku = bidder.skus.emplace_back(*item.supply.offering);
        for (PriceBreak& step : sku.prices) step.price = converted(step.price, sku.currency, sku.rows, *quote.list);
      }
    }
    return bidder;
  }

  void add_charges(Quote& quote, Bidder& bidder, Money goods) {
    for (const Charge& charge : goods > Money{} ? std::span(quote.list->charges) : std::span<const Charge>()) {
      const auto in_result = [&](Money money) {
        return converted({std::abs(money.raw)}, charge.currency, {charge.row}, *quote.list);
      };
      const Money lump = charge.lump == Money{} ? Money{} : in_result(charge.lump);
      if (charge.kind == Meaning::discount && goods + goods / 1'000 < in_result(charge.goods)) {
        result_.warnings.push_back(
            {"discount-not-earned",
             fmt::format("{}, {}: '{}' is not counted, as it is for all that the sheet quotes and the order takes less",
                         quote.list->file, quote.list->rows_text({charge.row}), charge.text)});
        continue;
      }
      bidder.share += charge.share;
      (charge.kind == Meaning::discount ? bidder.rebate : bidder.lump) += lump;
      quote.charges.push_back({&charge, Money{std::llround(static_cast<double>(goods.raw) * charge.share)} +
                                            lump * (charge.kind == Meaning::discount ? -1 : 1)});
    }
  }

  Bidder price(Quote& quote) {
    Bidder bidder = goods_of(quote);
    std::vector<Count> all(orders_.size());
    for (std::size_t line = 0; line < all.size(); ++line) all[line] = bidder.pieces_of(line);
    add_charges(quote, bidder, price_bid(bidder, all).goods);
    const PricedBid bid = price_bid(bidder, all);
    std::tie(quote.goods, quote.total) = std::pair(bid.goods, bid.total);
    for (std::size_t line = 0; line < all.size(); ++line) {
      if (all[line] == 0) continue;
      quote.lines[line].total = bid.landed[line];
      for (std::size_t index = 0; index < bid.items[line].size(); ++index) {
        QuotedItem& item = quote.lines[line].items[index];
        item.quantity = bid.items[line][index].quantity;
        item.unit_price = bid.items[line][index].unit_price;
        if (const std::optional<Money>& planned = result_.lines[line]->unit_price;
            planned && result_.currency == catalog_.currency)
          review_price(*quote.list, *item.supply.offering, part_of(line), *item.unit_price, *planned, catalog_,
                       result_.warnings);
      }
    }
    return bidder;
  }

  /// At the lowest landed price for a piece of the line. Our own estimate counts only where no vendor has a price.
  [[nodiscard]] Money lowest_for(std::size_t line, Count pieces) const {
    std::optional<std::pair<bool, Money>> lowest;
    for (const Quote& quote : result_.quotes) {
      const QuotedLine& own = quote.lines[line];
      if (!own.total) continue;
      const std::pair price(own.items[0].supply.offering->basis == PriceBasis::estimate,
                            scaled(*own.total, percent(100), pieces, orders_[line] - own.open));
      lowest = std::min(lowest.value_or(price), price);
    }
    return lowest.value().second;
  }

  /// What it would cost to buy from the others all that a vendor leaves open of the quoted lines, with their freight
  /// and minimums. Pieces that nobody offers count at the lowest quote.
  [[nodiscard]] Money price_of_gaps(std::size_t vendor, std::span<const std::size_t> sequence) const {
    std::vector<Count> gaps;
    for (std::size_t line = 0; line < orders_.size(); ++line) {
      const bool is_quoted =
          std::ranges::any_of(result_.quotes, [&](const Quote& quote) { return quote.lines[line].total.has_value(); });
      gaps.push_back(is_quoted ? result_.quotes[vendor].lines[line].open : 0);
    }
    std::vector<Bidder> others = bidders_;
    for (std::size_t other = 0; other < others.size(); ++other) {
      for (std::size_t line = 0; line < gaps.size(); ++line) {
        const Count pieces = other == vendor ? 0 : std::min(gaps[line], bidders_[other].pieces_of(line));
        if (pieces < bidders_[other].pieces_of(line)) others[other].rebate = {};
        others[other].lines[line] = pieces > 0 ? bidders_[other].items_for(line, pieces) : std::vector<Bidder::Item>();
      }
    }
    const Split split = cheapest_split(others, gaps, sequence);
    Money price;
    for (std::size_t other = 0; other < others.size(); ++other) {
      price += price_bid(others[other], split.quantities[other]).total;
      for (std::size_t line = 0; line < gaps.size(); ++line) gaps[line] -= split.quantities[other][line];
    }
    for (std::size_t line = 0; line < gaps.size(); ++line)
      price += gaps[line] > 0 ? lowest_for(line, gaps[line]) : Money{};
    return price;
  }

  void sum_up() {
    std::vector<Count> common(orders_.size());
    for (Quote& quote : result_.quotes) quote.leveled_total = quote.total;
    for (std::size_t line = 0; line < orders_.size(); ++line) {
      const Purchase& planned = *result_.lines[line];
      if (std::ranges::none_of(result_.quotes, [&](const Quote& quote) { return quote.lines[line].total.has_value(); }))
        continue;
      ++result_.quoted_lines;
      result_.planned_quoted += planned.tally.price;
      if (std::ranges::all_of(result_.quotes, [&](const Quote& quote) { return quote.lines[line].open == 0; })) {
        common[line] = orders_[line];
        ++result_.common_lines;
        result_.planned_common += planned.tally.price;
      }
      for (Quote& quote : result_.quotes) {
        const QuotedLine& own = quote.lines[line];

        quote.quoted += own.total ? 1 : 0;
        quote.unpriced_gaps += own.open > 0 && !planned.unit_price ? 1 : 0;
      }
    }
    for (std::size_t vendor = 0; vendor < bidders_.size(); ++vendor)
      result_.quotes[vendor].common_total = price_bid(bidders_[vendor], common).total;
  }

  /// Nobody can be awarded our own estimate, so it stands only where no vendor has a price.
  void leave_out_estimates() {
    for (std::size_t line = 0; line < orders_.size(); ++line) {
      const auto is_estimate = [line](const Bidder& bidder) {
        return bidder.lines[line].empty() || bidder.skus[bidder.lines[line][0].sku].basis == PriceBasis::estimate;
      };
      if (std::ranges::all_of(bidders_, is_estimate)) continue;
      for (Bidder& bidder : bidders_) {
        if (is_estimate(bidder)) bidder.lines[line].clear();
      }
    }
  }

  /// What a vendor has of a line beyond `cap` goes to the others, the cheapest by the piece first.
  [[nodiscard]] Quantities with_second_sources(Quantities quantities, Share cap) const {
    for (std::size_t line = 0; line < orders_.size(); ++line) {
      const Count most = std::max(ceil_div(orders_[line], 2), orders_[line] * cap.raw / percent(100).raw);
      const auto first =
          std::ranges::find_if(quantities, [&](const std::vector<Count>& own) { return own[line] > most; });
      if (first == quantities.end()) continue;
      std::vector<std::pair<double, std::size_t>> others;
      for (std::size_t vendor = 0; vendor < bidders_.size(); ++vendor) {
        if (const Count pieces = bidders_[vendor].pieces_of(line); pieces > 0 && &quantities[vendor] != &*first)
          others.emplace_back(quotient(result_.quotes[vendor].lines[line].total.value().raw, pieces), vendor);
      }
      std::ranges::sort(others);
      for (const auto& [price, vendor] : others) {
        const Count moved =
            std::min((*first)[line] - most, bidders_[vendor].pieces_of(line) - quantities[vendor][line]);
        (*first)[line] -= moved;
        quantities[vendor][line] += moved;
      }
    }
    return quantities;
  }

  [[nodiscard]] Award award_of(const Quantities& quantities) const {
    Award award;
    std::vector<PricedBid> bids;
    for (std::size_t vendor = 0; vendor < bidders_.size(); ++vendor) {
      bids.push_back(price_bid(bidders_[vendor], quantities[vendor]));
      award.total += award.by_vendor.emplace_back(bids.back().total);
    }
    for (std::size_t line = 0; line < orders_.size(); ++line) {
      std::vector<Award::Lot> lots;
      Count open = orders_[line];
      for (std::size_t vendor = 0; vendor < bidders_.size(); ++vendor) {
        if (quantities[vendor][line] > 0)
          lots.push_back({line, vendor, quantities[vendor][line], bids[vendor].landed[line]});
        open -= quantities[vendor][line];
      }
      std::ranges::stable_sort(lots, std::greater{}, &Award::Lot::quantity);
      award.lots.insert(award.lots.end(), lots.begin(), lots.end());
      award.single_source_lines += lots.size() == 1 ? 1 : 0;
      award.open_pieces += lots.empty() ? 0 : open;
    }
    return award;
  }

  const CommerceSpec& commerce_;
  const Catalog& catalog_;
  Leveling result_;
  std::vector<Count> orders_;
  std::vector<Bidder>& bidders_ = result_.bidders;
};

}  // namespace

std::vector<const Purchase*> lines_of_kinds(const Plan& plan, const std::vector<std::string>& kinds) {
  std::vector<const Purchase*> lines;
  for (const Purchase& purchase : plan.bom.purchases) {
    if (purchase.tally.needed() > 0 &&
        (kinds.empty() || std::ranges::count(kinds, plan.catalog->parts[purchase.part].kind()) > 0))
      lines.push_back(&purchase);
  }
  if (lines.empty() && (kinds.empty() || std::ranges::all_of(plan.bom.purchases,
                                                             [](const Purchase& own) { return own.tally.order == 0; })))
    refuse({}, "no-lines", "this plan orders nothing, as its baseline has all that it needs",
           "give the size of the whole site after it has grown");
  if (lines.empty())
    refuse({}, "no-lines", "this plan orders nothing of the category " + listed(kinds, "or"),
           "choose another with --category");
  return lines;
}

Wants wants_of(const Plan& plan, std::vector<const Purchase*> lines) {
  const auto needs = [&plan, lines](const std::map<PartId, Length>& reaches) {
    IdVector<PartId, Need> of_parts = find_needs(plan, reaches);
    std::vector<Need> of_lines;
    for (const Purchase* line : lines) of_lines.push_back(std::move(of_parts[line->part]));
    return of_lines;
  };
  return {*plan.catalog, plan.scenario.commerce, std::move(lines), needs};
}

Leveling level_quotes(const Wants& wants, std::span<const PriceList> lists, Share cap) {
  return Leveler(wants, lists, false).level(cap);
}

Leveling make_offer(const Wants& wants, const PriceList& list) {
  return Leveler(wants, {&list, 1}, true).level(percent(100));
}

}  // namespace fabricbom::core
