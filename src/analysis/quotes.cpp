#include "analysis/quotes.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "analysis/list_review.hpp"

namespace fabricbom::core {
namespace {

class Leveler {
 public:
  Leveler(const Plan& plan, std::span<const PriceList> lists, std::vector<const Purchase*> lines, bool seller)
      : plan_(plan), result_{plan.catalog->currency, std::move(lines)} {
    std::vector<Matcher> matchers;
    for (const PriceList& list : lists) {
      matchers.emplace_back(list, *plan.catalog, seller);
      result_.quotes.push_back({&list, std::vector<QuotedLine>(result_.lines.size())});
    }
    // Modules first: a longer fiber must stay within the reach of whoever's module it meets.
    match(matchers, find_needs(plan), true);
    match(matchers, find_needs(plan, reaches_), false);
    Errors errors;
    std::set<std::string_view> currencies;
    for (Quote& quote : result_.quotes) {
      std::set<const Offering*> used;
      for (const QuotedLine& line : quote.lines) {
        for (const QuotedItem& item : line.items) used.insert(item.supply.offering);
      }
      quote.rows = fates_of(*quote.list, used, quote.rejections);
      errors.attempt([&] { review_list(*quote.list, used, quote.rejections, *plan.catalog, result_.warnings); });
      for (const Offering* offering : used) {
        if (!offering->prices.empty())
          currencies.insert(offering->currency ? offering->currency->name() : plan.catalog->currency.name());
      }
    }
    errors.throw_if_any();
    if (seller && currencies.size() == 1)
      currencies.begin()->copy(result_.currency.code.data(), result_.currency.code.size());
  }

  Leveling level(Share cap) {
    std::vector<Count> whole;
    for (const Purchase* line : result_.lines) whole.push_back(line->tally.order);
    for (Quote& quote : result_.quotes) quote.lines = priced(quote, whole);
    sum_up();
    warn_of_outliers();
    result_.cap = cap;
    result_.split = award(percent(100));
    result_.two_source = award(cap);
    return std::move(result_);
  }

 private:
  void match(const std::vector<Matcher>& matchers, const IdVector<PartId, Need>& needs, bool modules) {
    for (std::size_t line = 0; line < result_.lines.size(); ++line) {
      const PartId part = result_.lines[line]->part;
      if ((plan_.catalog->parts[part].category == Category::module) != modules) continue;
      for (std::size_t vendor = 0; vendor < matchers.size(); ++vendor) {
        Quote& quote = result_.quotes[vendor];
        Match found = matchers[vendor].match(part, needs[part], result_.lines[line]->tally.order);
        quote.lines[line].why_not = std::move(found.why_not);
        quote.rejections.insert(quote.rejections.end(), found.rejections.begin(), found.rejections.end());
        for (const Supply& supply : found.supplies) {
          quote.lines[line].items.push_back({supply, matchers[vendor].specification(*supply.offering)});
          if (modules)
            reaches_[part] = std::min(reaches_.try_emplace(part, supply.length).first->second, supply.length);
        }
      }
    }
  }

  [[nodiscard]] Money converted(Money price, const Offering& offering, const PriceList& list) const {
    const Currency currency = offering.currency.value_or(plan_.catalog->currency);
    if (currency == result_.currency) return price;
    if (!plan_.scenario.commerce.rate_of(currency)) {
      reject({std::make_shared<Source>(Source{.name = list.file})}, "missing-key",
             fmt::format("{} has a price in {}, for which the scenario has no rate", list.rows_text(offering.rows),
                         currency.name()),
             fmt::format("add --set 'commerce.exchange_rates=1 {} = RATE {}' with your rate", currency.name(),
                         result_.currency.name()));
    }
    return plan_.scenario.commerce.net(price, {currency});
  }

  /// A vendor's lines if it gets these quantities. All lines of one SKU reach its breaks, packs and minimum together.
  [[nodiscard]] std::vector<QuotedLine> priced(const Quote& quote, const std::vector<Count>& quantities) const {
    std::vector<QuotedLine> lines = quote.lines;
    std::map<const Offering*, std::pair<Count, QuotedItem*>> by_sku;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      Count installed = 0;
      for (const QuotedItem& item : lines[line].items) installed += item.supply.installed;
      Count so_far = 0;
      for (QuotedItem& item : lines[line].items) {
        const Count before = quantities[line] * so_far / installed;
        item.quantity = quantities[line] * (so_far += item.supply.installed) / installed - before;
        auto& [sum, largest] = by_sku[item.supply.offering];
        sum += item.quantity;
        if (largest == nullptr || item.quantity > largest->quantity) largest = &item;
      }
    }
    for (auto& [offering, needed] : by_sku) {
      if (needed.first > 0) needed.second->quantity += pieces_to_order(*offering, needed.first) - needed.first;
    }
    for (QuotedLine& line : lines) {
      line.total = line.items.empty() ? std::nullopt : std::optional(Money{});
      for (QuotedItem& item : line.items) {
        const Offering& offering = *item.supply.offering;
        if (offering.prices.empty()) {
          line.total.reset();
          line.why_not = fmt::format("{} has no price", quote.list->rows_text(offering.rows));
          continue;
        }
        const Money unit =
            converted(price_at(offering, pieces_to_order(offering, by_sku[&offering].first)), offering, *quote.list);
        if (item.quantity > 0 && unit > limits::order / 1'000 / item.quantity)
          reject({}, "limit", fmt::format("the price of {} in {} is past the limit", offering.name(), quote.list->file),
                 "check the price and its currency");
        item.unit_price = unit;
        if (line.total) *line.total += unit * item.quantity;
      }
    }
    return lines;
  }

  /// A price so far from the plan's is more often one for a pack, a meter or the whole line than a bargain.
  void warn_of_outliers() {
    constexpr Count factor = 10;
    for (const Quote& quote : result_.quotes) {
      for (std::size_t line = 0; line < quote.lines.size() && result_.currency == plan_.catalog->currency; ++line) {
        const std::optional<Money>& planned = result_.lines[line]->unit_price;
        for (const QuotedItem& item : quote.lines[line].items) {
          if (!planned || !item.unit_price ||
              (*item.unit_price < *planned * factor && *planned < *item.unit_price * factor))
            continue;
          result_.warnings.push_back(
              {"price-outlier", fmt::format("{}, {}: {} for one {}, where the plan has {}; check what the price is for",
                                            quote.list->file, quote.list->rows_text(item.supply.offering->rows),
                                            to_text(plan_.catalog->amount(*item.unit_price)),
                                            plan_.catalog->parts[result_.lines[line]->part].name,
                                            to_text(plan_.catalog->amount(*planned)))});
        }
      }
    }
  }

  void sum_up() {
    for (std::size_t line = 0; line < result_.lines.size(); ++line) {
      const Purchase& planned = *result_.lines[line];
      const Count bids = std::ranges::count_if(result_.quotes,
                                               [&](const Quote& quote) { return quote.lines[line].total.has_value(); });
      if (bids == 0) continue;
      const bool common = bids == count_of(result_.quotes);
      ++result_.quoted_lines;
      result_.common_lines += common ? 1 : 0;
      result_.planned_quoted += planned.tally.price;
      result_.planned_common += common ? planned.tally.price : Money{};
      for (Quote& quote : result_.quotes) {
        const std::optional<Money>& own = quote.lines[line].total;
        quote.total += own.value_or(Money{});
        quote.common_total += common ? own.value_or(Money{}) : Money{};
        quote.leveled_total += own.value_or(planned.tally.price);
        quote.quoted += own ? 1 : 0;
        quote.unpriced_gaps += own || planned.unit_price ? 0 : 1;
      }
    }
  }

  /// Vendors are ranked by what the whole line costs. The award is then priced again, as less reaches fewer breaks.
  [[nodiscard]] Award award(Share cap) const {
    const std::vector<Quote>& quotes = result_.quotes;
    Award award{.by_vendor = std::vector<Money>(quotes.size())};
    std::vector<std::vector<Count>> quantities(quotes.size(), std::vector<Count>(result_.lines.size()));
    for (std::size_t line = 0; line < result_.lines.size(); ++line) {
      std::vector<std::pair<Money, std::size_t>> bids;
      for (std::size_t vendor = 0; vendor < quotes.size(); ++vendor) {
        if (const std::optional<Money>& total = quotes[vendor].lines[line].total) bids.emplace_back(*total, vendor);
      }
      if (bids.empty()) continue;
      std::ranges::sort(bids);
      const Count order = result_.lines[line]->tally.order;
      const Count first = bids.size() == 1 ? order : std::max(ceil_div(order, 2), order * cap.raw / percent(100).raw);
      award.lots.push_back({line, bids[0].second, quantities[bids[0].second][line] = first});
      if (first < order) award.lots.push_back({line, bids[1].second, quantities[bids[1].second][line] = order - first});
      award.single_source_lines += first == order ? 1 : 0;
    }
    for (std::size_t vendor = 0; vendor < quotes.size(); ++vendor) {
      const std::vector<QuotedLine> lines = priced(quotes[vendor], quantities[vendor]);
      for (Award::Lot& lot : award.lots) {
        if (lot.vendor == vendor) award.by_vendor[vendor] += lot.price = lines[lot.line].total.value();
      }
      award.total += award.by_vendor[vendor];
    }
    return award;
  }

  const Plan& plan_;
  Leveling result_;
  std::map<PartId, Length> reaches_;
};

}  // namespace

std::vector<const Purchase*> lines_of_kinds(const Plan& plan, const std::vector<std::string>& kinds) {
  std::vector<const Purchase*> lines;
  for (const Purchase& purchase : plan.bom.purchases) {
    if (kinds.empty() || std::ranges::count(kinds, plan.catalog->parts[purchase.part].kind()) > 0)
      lines.push_back(&purchase);
  }
  if (lines.empty())
    refuse({}, "no-lines", "this plan orders nothing of the category " + listed(kinds, "or"),
           "choose another with --category");
  return lines;
}

Leveling level_quotes(const Plan& plan, std::span<const PriceList> lists, std::vector<const Purchase*> lines,
                      Share cap) {
  return Leveler(plan, lists, std::move(lines), false).level(cap);
}

Leveling make_offer(const Plan& plan, const PriceList& list, std::vector<const Purchase*> lines) {
  return Leveler(plan, {&list, 1}, std::move(lines), true).level(percent(100));
}

}  // namespace fabricbom::core
