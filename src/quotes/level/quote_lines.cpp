#include "quotes/level/quote_lines.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {
namespace {

/// Shares an order among supplies as the cables that each serves are shared.
std::vector<QuotedItem> items_of_order(const std::vector<Supply>& supplies, const Need& need, Count order) {
  Count installed = need.cables.empty() ? 1 : 0;
  for (const auto& entry : need.cables) installed += entry.second;
  std::vector<QuotedItem> items;
  Count so_far = 0;
  for (const Supply& supply : supplies) {
    const Count before = order * so_far / installed;
    so_far += supply.installed;
    items.push_back({supply, order * so_far / installed - before});
  }
  return items;
}

/// Deals out what a vendor has only so much of.
class StockDealer {
 public:
  StockDealer(Quote& quote, std::span<const Purchase* const> lines, const Catalog& catalog)
      : quote_(quote), lines_(lines), catalog_(catalog) {}

  void deal() {
    // A part goes first to the line that it was quoted for, and only then stands in for shorter cables.
    for (const bool exact : {true, false}) {
      for (std::size_t line = 0; line < lines_.size(); ++line) {
        for (QuotedItem& item : quote_.lines[line].items) {
          const Supply& supply = item.supply;
          if ((supply.by != MatchBy::specification || supply.length == catalog_.parts[lines_[line]->part].length) !=
              exact)
            continue;
          const Count wanted = item.quantity;
          item.quantity = take(*supply.offering, wanted);
          if (item.quantity < wanted) shortfalls_.push_back({line, supply, wanted - item.quantity});
        }
      }
    }
    for (const Shortfall& shortfall : shortfalls_) make_up(shortfall);
    for (const Shortfall& shortfall : shortfalls_)
      std::erase_if(quote_.lines[shortfall.line].items, [](const QuotedItem& item) { return item.quantity == 0; });
  }

 private:
  struct Shortfall {
    std::size_t line = 0;
    Supply supply;
    Count pieces = 0;
  };

  Count take(const Offering& offering, Count wanted) {
    if (!offering.most) return wanted;
    Count& left = left_.try_emplace(&offering, *offering.most).first->second;
    const Count taken = std::min(left, wanted);
    left -= taken;
    return taken;
  }

  void make_up(const Shortfall& shortfall) {
    QuotedLine& line = quote_.lines[shortfall.line];
    Count missing = shortfall.pieces;
    for (const Supply& other : shortfall.supply.fallbacks) {
      const Count taken = take(*other.offering, missing);
      if (taken == 0) continue;
      missing -= taken;
      const auto known =
          std::ranges::find(line.items, other.offering, [](const QuotedItem& item) { return item.supply.offering; });
      (known != line.items.end() ? *known : line.items.emplace_back(QuotedItem{other})).quantity += taken;
    }
    if (missing == 0) return;
    const Offering& offering = *shortfall.supply.offering;
    line.open += missing;
    line.why_not = offering.most == 0
                       ? fmt::format("{} is not available ({})", offering.name(), quote_.list->rows_text(offering.rows))
                       : fmt::format("only {} of {} are offered ({})", grouped(offering.most.value()), offering.name(),
                                     quote_.list->rows_text(offering.rows));
  }

  Quote& quote_;
  std::span<const Purchase* const> lines_;
  const Catalog& catalog_;
  std::map<const Offering*, Count> left_;
  std::vector<Shortfall> shortfalls_;
};

void match_line(const Matcher& matcher, const Purchase& purchase, const Need& need, QuotedLine& line, ListUse& use) {
  const Count order = purchase.tally.order;
  Match found = matcher.match(purchase.part, need, order);
  line = {.items = items_of_order(found.supplies, need, order), .why_not = std::move(found.why_not)};
  use.rejections.insert(use.rejections.end(), found.rejections.begin(), found.rejections.end());
  for (const Offering* other : line.items.empty() ? std::vector<const Offering*>() : found.runners_up)
    use.beaten.emplace(other, line.items.front().supply.offering);
  matcher.add_not_ruled_out(purchase.part, need, use.not_ruled_out);
  const std::vector<Supply> unconfirmed = matcher.unconfirmed(purchase.part, need, order);
  for (const Supply& supply : unconfirmed) {
    ListUse::Pending& pending = use.pending_for(supply.offering);
    pending.parts.push_back(purchase.part);
    pending.pieces += items_of_order({supply}, need, order).front().quantity;
  }
  if (line.items.empty() && !unconfirmed.empty())
    line.why_not = unconfirmed.front().offering->name() + " is to confirm";
}

}  // namespace

std::vector<Quote> match_lines(const Wants& wants, std::span<const PriceList> lists, bool all_lengths) {
  const std::vector<const Purchase*>& lines = wants.lines;
  std::vector<Matcher> matchers;
  std::vector<Quote> quotes;
  for (const PriceList& list : lists) {
    matchers.emplace_back(list, wants.catalog, all_lengths);
    quotes.push_back({&list, std::vector<QuotedLine>(lines.size())});
  }
  // Modules first: a longer fiber must stay within the reach of whoever's module it meets.
  std::map<PartId, Length> reaches;
  for (const bool modules : {true, false}) {
    const std::vector<Need> needs = wants.needs(reaches);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const PartId part = lines[line]->part;
      if ((wants.catalog.parts[part].category == Category::module) != modules) continue;
      for (std::size_t vendor = 0; vendor < quotes.size(); ++vendor) {
        match_line(matchers[vendor], *lines[line], needs[line], quotes[vendor].lines[line], quotes[vendor].use);
        for (const QuotedItem& item : modules ? std::span(quotes[vendor].lines[line].items) : std::span<QuotedItem>()) {
          Length& reach = reaches.try_emplace(part, item.supply.length).first->second;
          reach = std::min(reach, item.supply.length);
          for (const Supply& other : item.supply.fallbacks) reach = std::min(reach, other.length);
        }
      }
    }
  }
  for (Quote& quote : quotes) {
    StockDealer(quote, lines, wants.catalog).deal();
    quote.use.add_other_pending(*quote.list);
    for (const QuotedLine& line : quote.lines) {
      for (const QuotedItem& item : line.items) quote.use.used.insert(item.supply.offering);
    }
  }
  return quotes;
}

}  // namespace fabricbom::core
