#include "quotes/level/award.hpp"
#include "measures/breakdowns.hpp"

#include <algorithm>
#include <numeric>

namespace fabricbom::core {
namespace {

/// Shares `pieces` in proportion to the weights, none beyond its pool; what that leaves comes from the last pools.
std::vector<Count> draw(Count pieces, const std::vector<Count>& weights, std::vector<Count>& pools) {
  const Count all = std::max<Count>(1, std::reduce(weights.begin(), weights.end()));
  std::vector<Count> drawn;
  Count so_far = 0;
  for (std::size_t index = 0; index < pools.size(); ++index) {
    const Count before = pieces * so_far / all;
    so_far += weights[index];
    drawn.push_back(std::min(pools[index], pieces * so_far / all - before));
  }
  Count rest = pieces - std::reduce(drawn.begin(), drawn.end());
  for (std::size_t index = pools.size(); index-- > 0;) {
    const Count more = std::min(rest, pools[index] - drawn[index]);
    rest -= more;
    pools[index] -= drawn[index] += more;
  }
  return drawn;
}

class Awarder {
 public:
  Awarder(const Leveling& leveling, const Plan& plan, Date date, Overrulings overrulings)
      : leveling_(leveling), plan_(plan), vendors_(leveling.quotes.size()), result_{date, std::move(overrulings)} {}

  PhasedAward award() {
    for (std::size_t line = 0; line < leveling_.lines.size(); ++line) add_lots(line);
    const Split split = split_lots();
    if (plan_.site.phase_count() > 1) count_runs();
    for (std::size_t lot = 0; lot < lots_.size(); ++lot) {
      for (std::size_t vendor = 0; vendor < vendors_; ++vendor)
        lots_[lot].awarded.push_back(split.quantities[vendor][lot]);
    }
    for (Lot& lot : lots_) fill(lot);
    for (const Lot& lot : lots_) add_items(lot);
    std::ranges::stable_sort(result_.items, {},
                             [](const PhasedAward::Item& item) { return std::pair(item.line, item.phase); });
    for (std::size_t vendor = 0; vendor < vendors_; ++vendor) price(vendor);
    return std::move(result_);
  }

 private:
  /// The phases of a line that the same vendors may deliver.
  struct Lot {
    std::size_t line = 0;
    std::vector<bool> may_deliver;
    std::vector<Count> phases;
    Count pieces = 0;
    std::vector<Count> awarded;  ///< by vendor
  };

  [[nodiscard]] Count order_in(std::size_t line, Count phase) const {
    return leveling_.lines[line]->by_phase[phase].order;
  }
  [[nodiscard]] const std::vector<QuotedItem>& items_of(std::size_t vendor, std::size_t line) const {
    return leveling_.quotes[vendor].lines[line].items;
  }
  /// Nobody can be awarded our own estimate.
  [[nodiscard]] Count offered(std::size_t vendor, std::size_t line) const {
    const Count pieces = leveling_.bidders[vendor].pieces_of(line);
    return pieces > 0 && items_of(vendor, line)[0].supply.offering->basis != PriceBasis::estimate ? pieces : 0;
  }

  /// By the vendor's lead time, or else by the scenario's for that part.
  [[nodiscard]] std::optional<Count> days_late(const Offering& offering, std::size_t line, Count phase) const {
    const std::optional<Duration> lead =
        offering.lead_time ? offering.lead_time : plan_.catalog->parts[leveling_.lines[line]->part].terms.lead_time;
    const std::optional<Date> due = need_by(phase, plan_.scenario);
    if (!lead || !due) return std::nullopt;
    return std::max<Count>(0, result_.date.days - (*due - *lead).days);
  }

  /// From the soonest; one whose lead time is not known comes after those that are in time, and before the late ones.
  [[nodiscard]] std::vector<std::pair<Count, std::size_t>> by_lateness(std::size_t line, Count phase) const {
    std::vector<std::pair<Count, std::size_t>> ranked;
    for (std::size_t vendor = 0; vendor < vendors_; ++vendor) {
      if (offered(vendor, line) == 0) continue;
      Count half_days = 0;
      for (const QuotedItem& item : items_of(vendor, line)) {
        const std::optional<Count> days = days_late(*item.supply.offering, line, phase);
        half_days = std::max(half_days, days ? 2 * *days : 1);
      }
      const auto overruled = result_.overrulings.find({line, phase});
      ranked.emplace_back(overruled != result_.overrulings.end() && overruled->second == vendor ? -1 : half_days,
                          vendor);
    }
    std::ranges::sort(ranked);
    return ranked;
  }

  /// The soonest vendors bid for a lot. The others get only what those lack the pieces for.
  void add_lots(std::size_t line) {
    for (Count phase = 0; phase < plan_.site.phase_count(); ++phase) {
      const auto ranked = by_lateness(line, phase);
      const auto overruled = result_.overrulings.find({line, phase});
      if (ranked.empty() || order_in(line, phase) == 0 ||
          (overruled != result_.overrulings.end() && !overruled->second))
        continue;
      std::vector<bool> may_deliver(vendors_);
      for (const auto& [lateness, vendor] : ranked) may_deliver[vendor] = lateness == ranked.front().first;
      if (lots_.empty() || lots_.back().line != line || lots_.back().may_deliver != may_deliver)
        lots_.push_back({line, may_deliver});
      lots_.back().phases.push_back(phase);
      lots_.back().pieces += order_in(line, phase);
    }
  }

  Split split_lots() {
    std::vector<Bidder> bidders = leveling_.bidders;
    for (std::size_t vendor = 0; vendor < vendors_; ++vendor) {
      Bidder& bidder = bidders[vendor];
      bidder.lines.clear();
      std::map<std::size_t, Count> dealt;  // by line
      for (const Lot& lot : lots_) {
        const Count pieces =
            lot.may_deliver[vendor] ? std::min(lot.pieces, offered(vendor, lot.line) - dealt[lot.line]) : 0;
        dealt[lot.line] += pieces;
        bidder.lines.push_back(pieces > 0 ? leveling_.bidders[vendor].items_for(lot.line, pieces)
                                          : std::vector<Bidder::Item>());
      }
      for (std::size_t line = 0; line < leveling_.lines.size(); ++line) {
        if (dealt[line] < leveling_.bidders[vendor].pieces_of(line)) bidder.rebate = {};
      }
    }
    std::vector<Count> orders(lots_.size());
    std::ranges::transform(lots_, orders.begin(), &Lot::pieces);
    std::vector<std::size_t> sequence(lots_.size());
    std::iota(sequence.begin(), sequence.end(), 0);
    std::ranges::stable_sort(sequence, {}, [this](std::size_t lot) {
      const Part& part = plan_.catalog->parts[leveling_.lines[lots_[lot].line]->part];
      return std::pair(part.category, part.length);
    });
    return cheapest_split(bidders, orders, sequence);
  }

  void fill(Lot& lot) {
    Count open = lot.pieces - std::reduce(lot.awarded.begin(), lot.awarded.end());
    auto ranked = by_lateness(lot.line, lot.phases.front());
    std::ranges::stable_sort(ranked, {}, [&](const auto& own) {
      return std::pair(own.first,
                       leveling_.quotes[own.second].lines[lot.line].total.value() / offered(own.second, lot.line));
    });
    for (const auto& entry : ranked) {
      Count left = offered(entry.second, lot.line);
      for (const Lot& other : lots_) left -= other.line == lot.line ? other.awarded[entry.second] : 0;
      lot.awarded[entry.second] += std::min(open, left);
      open -= std::min(open, left);
    }
    result_.open_pieces += open;
  }

  void count_runs() {
    const IdVector<CableId, CableUse> uses = cable_uses(plan_);
    for (const CableId id : uses.ids()) {
      if (is_to_lay(id, plan_)) ++runs_[{plan_.cabling.cables[id].part, plan_.phasing.cables(id)}][uses[id].run];
    }
  }

  /// Where a line takes several of a vendor's lengths, a phase gets those that its own runs need.
  [[nodiscard]] std::vector<Count> weights_of(std::size_t vendor, std::size_t line, Count phase) const {
    const std::vector<QuotedItem>& items = items_of(vendor, line);
    std::vector<Count> weights;
    for (const Bidder::Item& item : leveling_.bidders[vendor].lines[line]) weights.push_back(item.pieces);
    const auto runs = runs_.find({leveling_.lines[line]->part, phase});
    if (runs == runs_.end()) return weights;
    std::ranges::fill(weights, 0);
    for (const auto& entry : runs->second) {
      const auto shortest = std::ranges::min_element(items, {}, [&](const QuotedItem& item) {
        return std::pair(item.supply.length < entry.first, item.supply.length);
      });
      weights[shortest - items.begin()] += entry.second;
    }
    return weights;
  }

  void add_items(const Lot& lot) {
    std::vector<Count> left = lot.awarded;
    for (const Count phase : lot.phases) {
      Count open = order_in(lot.line, phase);
      for (const auto& entry : by_lateness(lot.line, phase)) {
        const std::size_t vendor = entry.second;
        const Count pieces = std::min(open, left[vendor]);
        open -= pieces;
        left[vendor] -= pieces;
        const auto [pools, is_new] = pools_.try_emplace({vendor, lot.line});
        for (const Bidder::Item& item :
             is_new ? leveling_.bidders[vendor].lines[lot.line] : std::vector<Bidder::Item>())
          pools->second.push_back(item.pieces);
        const std::vector<Count> drawn = draw(pieces, weights_of(vendor, lot.line, phase), pools->second);
        for (std::size_t index = 0; index < drawn.size(); ++index) {
          const Supply& supply = items_of(vendor, lot.line)[index].supply;
          if (drawn[index] > 0)
            result_.items.push_back(
                {lot.line, phase, vendor, &supply, drawn[index], {}, days_late(*supply.offering, lot.line, phase)});
        }
      }
    }
  }

  void price(std::size_t vendor) {
    const Bidder& whole = leveling_.bidders[vendor];
    Bidder own{whole.skus, {}, whole.share, whole.lump, whole.rebate};
    std::vector<Count> pieces;
    for (const PhasedAward::Item& item : result_.items) {
      pieces.push_back(item.vendor == vendor ? item.pieces : 0);
      own.lines.emplace_back();
      if (item.vendor != vendor) continue;
      const std::vector<QuotedItem>& items = items_of(vendor, item.line);
      const auto quoted = std::ranges::find(items, item.supply, [](const QuotedItem& one) { return &one.supply; });
      own.lines.back().push_back({whole.lines[item.line][quoted - items.begin()].sku, item.pieces});
    }
    Count bid_for = 0;
    for (std::size_t line = 0; line < leveling_.lines.size(); ++line) bid_for += whole.pieces_of(line);
    if (!result_.gets_all.emplace_back(std::reduce(pieces.begin(), pieces.end()) == bid_for)) own.rebate = {};
    const PricedBid bid = price_bid(own, pieces);
    for (std::size_t index = 0; index < pieces.size(); ++index) result_.items[index].landed += bid.landed[index];
    result_.total += result_.by_vendor.emplace_back(bid.total);
  }

  const Leveling& leveling_;
  const Plan& plan_;
  std::size_t vendors_;
  PhasedAward result_;
  std::vector<Lot> lots_;
  std::map<std::pair<PartId, Count>, std::map<Length, Count>> runs_;  ///< by part and phase
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Count>>
      pools_;  ///< by vendor and line: what is left of each item
};

}  // namespace

PhasedAward award_by_phase(const Leveling& leveling, const Plan& plan, Date date, Overrulings overrulings) {
  return Awarder(leveling, plan, date, std::move(overrulings)).award();
}

}  // namespace fabricbom::core
