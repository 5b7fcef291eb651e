// Lines that share an SKU share its minimum and its breaks, so no line can be awarded alone. The search takes the lines
// in turn and keeps, for each set of quantities still open in such SKUs, only the cheapest way to reach it.
#include <algorithm>
#include <map>
#include <numeric>
#include "quotes/level/bids.hpp"

namespace fabricbom::core {
namespace {

constexpr std::size_t most_split_states = 5'000;
constexpr std::size_t most_ways_of_a_line = 2'000;

/// What costs more than its pieces at one price: an SKU with breaks, packs or a minimum, or else a bidder's lump sum.
struct CostCounter {
  const Offering* sku = nullptr;
  double factor = 1;      ///< for duty
  double floor = 0;       ///< the lowest price of a piece, which is paid at once
  double lump = 0;        ///< paid when it first counts
  double most_extra = 0;  ///< that it can ever cost beyond the floor
  std::size_t last_step = 0;

  /// The smallest count with the same future: past the last break, only the rest of a pack matters.
  [[nodiscard]] Count reduced(Count pieces) const {
    if (sku == nullptr) return 1;
    const Count top = sku->prices.back().from;
    return pieces < top ? pieces : top + (pieces - top) % sku->pack;
  }
  [[nodiscard]] double extra(Count pieces) const {
    if (sku == nullptr) return 0;
    const Count ordered = sku->pieces_to_order(pieces);
    return factor * static_cast<double>(sku->price_at(ordered).raw) * static_cast<double>(ordered) -
           floor * static_cast<double>(pieces);
  }
};

using CostCounts = std::map<std::size_t, Count>;

/// One way to award a line.
struct LineWay {
  std::vector<Count> pieces;  ///< by bidder
  double cost = 0;            ///< at floor prices
  CostCounts counts;
};

class SplitSearch {
 public:
  SplitSearch(std::span<const Bidder> bidders, std::span<const Count> orders, std::span<const std::size_t> sequence)
      : bidders_(bidders), orders_(orders), sequence_(sequence) {
    for (const Bidder& bidder : bidders) {
      first_counter_.push_back(counters_.size());
      for (const Money lump : {bidder.lump, bidder.rebate})
        counters_.push_back({.lump = static_cast<double>(lump.raw), .most_extra = static_cast<double>(lump.raw)});
      for (const Offering& sku : bidder.skus) counters_.push_back(counter_of(sku, 1 + bidder.share));
    }
    for (std::size_t step = 0; step < sequence.size(); ++step) {
      for (const LineWay& way : ways_.emplace_back(ways_of(sequence[step]))) {
        for (const auto& entry : way.counts) counters_[entry.first].last_step = step;
      }
    }
  }

  Split search() {
    Split best = split_of(best_choices());
    // Should the search have been cut short, a bidder's own total is still never undercut by the split's.
    for (std::size_t bidder = 0; !proved_ && bidder < bidders_.size(); ++bidder) {
      std::vector<std::size_t> choices;
      for (const std::vector<LineWay>& ways : ways_) {
        choices.push_back(static_cast<std::size_t>(
            std::ranges::min_element(ways, {},
                                     [&](const LineWay& way) { return std::pair(-way.pieces[bidder], way.cost); }) -
            ways.begin()));
      }
      if (Split own = split_of(choices); total_of(own) < total_of(best)) best = std::move(own);
    }
    best.proved = proved_;
    return best;
  }

 private:
  struct State {
    double cost = 0;
    std::size_t parent = 0;
    std::size_t way = 0;
  };

  static CostCounter counter_of(const Offering& sku, double factor) {
    const auto [low, high] = std::ranges::minmax(sku.prices, {}, &PriceBreak::price);
    CostCounter counter{&sku, factor, factor * static_cast<double>(low.price.raw)};
    const double spread = factor * static_cast<double>(high.price.raw) - counter.floor;
    counter.most_extra = spread * static_cast<double>(sku.prices.back().from + sku.pack) +
                         counter.floor * static_cast<double>(sku.prices.front().from + sku.pack - 2);
    return counter;
  }

  [[nodiscard]] LineWay way_of(std::size_t line, std::vector<Count> pieces) const {
    LineWay way{std::move(pieces)};
    for (std::size_t bidder = 0; bidder < bidders_.size(); ++bidder) {
      const std::size_t first = first_counter_[bidder];
      const auto count = [&](std::size_t counter, Count more) {
        if (more > 0 && counters_[counter].most_extra > 0) way.counts[counter] += more;
      };
      count(first, way.pieces[bidder]);
      // A rebate that is lost is a cost.
      count(first + 1, bidders_[bidder].pieces_of(line) - way.pieces[bidder]);
      for (const auto& [sku, own] : bidders_[bidder].items_for(line, way.pieces[bidder])) {
        way.cost += counters_[first + 2 + sku].floor * static_cast<double>(own);
        count(first + 2 + sku, own);
      }
    }
    return way;
  }

  std::vector<LineWay> ways_of(std::size_t line) {
    std::vector<Count> most;
    for (const Bidder& bidder : bidders_) most.push_back(bidder.pieces_of(line));
    const Count wanted = std::min(orders_[line], std::reduce(most.begin(), most.end()));
    std::vector<std::vector<Count>> complete;
    // Each partial award has all of some bidders' pieces; it is extended only by later bidders, so that none comes
    // twice.
    std::vector<std::pair<std::vector<Count>, std::size_t>> partial{{std::vector<Count>(most.size()), 0}};
    if (wanted == 0) complete.push_back(partial[0].first);
    while (wanted > 0 && !partial.empty() && complete.size() < most_ways_of_a_line) {
      const auto [pieces, next] = partial.back();
      partial.pop_back();
      const Count rest = wanted - std::reduce(pieces.begin(), pieces.end());
      Count later = 0;
      Count largest_earlier = 0;
      for (std::size_t bidder = 0; bidder < most.size(); ++bidder) {
        if (pieces[bidder] > 0) continue;
        if (bidder < next) largest_earlier = std::max(largest_earlier, most[bidder]);
        if (bidder >= next) later += most[bidder];
      }
      for (std::size_t bidder = 0; later + largest_earlier >= rest && bidder < most.size(); ++bidder) {
        if (pieces[bidder] > 0 || most[bidder] == 0 || (most[bidder] < rest && bidder < next)) continue;
        std::vector<Count> more = pieces;
        more[bidder] = std::min(most[bidder], rest);
        if (most[bidder] >= rest) {
          complete.push_back(std::move(more));
        } else {
          partial.emplace_back(std::move(more), bidder + 1);
        }
      }
    }
    proved_ = proved_ && (wanted == 0 || partial.empty());
    std::vector<LineWay> ways;
    ways.reserve(complete.size());
    for (std::vector<Count>& pieces : complete) ways.push_back(way_of(line, std::move(pieces)));
    return ways;
  }

  /// Returns the cost of taking `way`, and of the counters that end with this step.
  double advance(CostCounts& counts, const LineWay& way, std::size_t step) const {
    double cost = way.cost;
    for (const auto& [counter, more] : way.counts) {
      Count& count = counts[counter];
      if (count == 0) cost += counters_[counter].lump;
      count = counters_[counter].reduced(count + more);
    }
    std::erase_if(counts, [&](const auto& entry) {
      const CostCounter& counter = counters_[entry.first];
      if (counter.last_step == step) cost += counter.extra(entry.second);
      return counter.last_step == step;
    });
    return cost;
  }

  /// The most that the same further choices can cost more after one set of counts than after another.
  [[nodiscard]] double handicap(const CostCounts& one, const CostCounts& other) const {
    double most = 0;
    for (const auto& [counter, count] : one) {
      if (const auto same = other.find(counter); same == other.end() || same->second != count)
        most += counters_[counter].most_extra;
    }
    for (const auto& entry : other) most += one.contains(entry.first) ? 0 : counters_[entry.first].most_extra;
    return most;
  }

  std::vector<std::size_t> best_choices() {
    std::vector<std::vector<State>> steps;
    std::vector<std::pair<CostCounts, State>> open(1);
    for (std::size_t step = 0; step < ways_.size(); ++step) {
      std::map<CostCounts, State> reached;
      for (std::size_t parent = 0; parent < open.size(); ++parent) {
        for (std::size_t way = 0; way < ways_[step].size(); ++way) {
          CostCounts counts = open[parent].first;
          const State state{open[parent].second.cost + advance(counts, ways_[step][way], step), parent, way};
          State& known = reached.try_emplace(std::move(counts), state).first->second;
          if (state.cost < known.cost) known = state;
        }
      }
      open.assign(reached.begin(), reached.end());
      std::ranges::stable_sort(open, {}, [](const auto& entry) { return entry.second.cost; });
      const auto cheapest = open.front();
      std::erase_if(open, [&](const auto& entry) {
        return entry.second.cost > cheapest.second.cost + handicap(cheapest.first, entry.first);
      });
      const std::size_t room =
          most_split_states * 10 / std::max<std::size_t>(10, step + 1 < ways_.size() ? ways_[step + 1].size() : 0);
      proved_ = proved_ && open.size() <= room;
      open.resize(std::min(open.size(), room));
      std::vector<State>& states = steps.emplace_back();
      for (const auto& entry : open) states.push_back(entry.second);
    }
    std::vector<std::size_t> choices(steps.size());
    for (std::size_t step = steps.size(), at = 0; step-- > 0; at = steps[step][at].parent)
      choices[step] = steps[step][at].way;
    return choices;
  }

  [[nodiscard]] Split split_of(const std::vector<std::size_t>& choices) const {
    Split split{std::vector(bidders_.size(), std::vector<Count>(orders_.size()))};
    for (std::size_t step = 0; step < choices.size(); ++step) {
      for (std::size_t bidder = 0; bidder < bidders_.size(); ++bidder)
        split.quantities[bidder][sequence_[step]] = ways_[step][choices[step]].pieces[bidder];
    }
    return split;
  }

  [[nodiscard]] Money total_of(const Split& split) const {
    Money total;
    for (std::size_t bidder = 0; bidder < bidders_.size(); ++bidder)
      total += price_bid(bidders_[bidder], split.quantities[bidder]).total;
    return total;
  }

  std::span<const Bidder> bidders_;
  std::span<const Count> orders_;
  std::span<const std::size_t> sequence_;
  std::vector<CostCounter> counters_;       ///< of each bidder: its lump, its rebate, then its SKUs
  std::vector<std::size_t> first_counter_;  ///< by bidder
  std::vector<std::vector<LineWay>> ways_;  ///< by step
  bool proved_ = true;
};

}  // namespace

Split cheapest_split(std::span<const Bidder> bidders, std::span<const Count> orders,
                     std::span<const std::size_t> sequence) {
  return SplitSearch(bidders, orders, sequence).search();
}

}  // namespace fabricbom::core
