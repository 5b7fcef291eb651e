#include "quotes/check/best_use.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include "base/search.hpp"

namespace fabricbom::core {
namespace {

class WayChooser {
 public:
  WayChooser(const Catalog& catalog, const PlanJobs& jobs, std::span<const Offering> rows,
             std::vector<std::vector<Suited>> suited)
      : catalog_(catalog), jobs_(jobs), suited_(std::move(suited)) {
    for (const Offering& row : rows) stocks_.push_back(row.listed.value_or(0));
  }

  RowUse choose() {
    std::vector<Count> best(jobs_.jobs.size());
    for (const auto& [ways, bundles] : jobs_.bundles) best = with(std::move(best), ways.front(), bundles);
    for (const bool cables_first : {false, true}) {
      if (open(best) == 0) break;
      if (std::vector<Count> needed = in_turn(cables_first); gap(needed) < gap(best)) best = std::move(needed);
    }
    for (const auto& [job, pieces] : jobs_.others) best[job] += pieces;
    Allocation allocation = allocate(stocks_, best, suited_);
    return {std::move(best), std::move(suited_), std::move(allocation)};
  }

 private:
  static std::vector<Count> with(std::vector<Count> needed, const Way& way, Count bundles) {
    for (const auto& [job, pieces] : way.pieces) needed[job] += pieces * bundles;
    return needed;
  }
  [[nodiscard]] Count open(const std::vector<Count>& needed) const { return pieces_open(stocks_, needed, suited_); }
  /// A module, or a cable with its own ends, costs several times a fiber.
  [[nodiscard]] Count weight_of(std::size_t job) const {
    return catalog_.parts[jobs_.jobs[job].like].category == Category::fiber ? 1 : 4;
  }
  /// The weight of what stays open.
  [[nodiscard]] Count gap(std::vector<Count> needed) const {
    for (std::size_t job = 0; job < needed.size(); ++job) needed[job] *= weight_of(job);
    std::vector<Count> stocks = stocks_;
    for (std::size_t job = 0; job < needed.size(); ++job) {
      for (const Suited own : suited_[job]) stocks[own.stock] = stocks_[own.stock] * weight_of(job);
    }
    return pieces_open(stocks, needed, suited_);
  }
  [[nodiscard]] bool has_rows(const Way& way) const {
    return std::ranges::none_of(way.pieces, [this](const auto& entry) { return suited_[entry.first].empty(); });
  }

  /// Each kind of bundle takes as much of a way as is left, those with the fewest ways first. Before all others come
  /// either the plan's own ways or those that are one cable, which nothing else could use.
  [[nodiscard]] std::vector<Count> in_turn(bool cables_first) const {
    struct Turn {
      std::tuple<bool, Count, Length, bool> rank;
      const Way* way = nullptr;
      std::size_t kind = 0;
    };
    std::vector<Turn> turns;
    std::vector<Count> left;
    for (const auto& [ways, bundles] : jobs_.bundles) {
      const Count choices = std::ranges::count_if(ways, [this](const Way& way) { return has_rows(way); });
      for (const Way& way : ways) {
        const bool is_other = &way != &ways.front();
        if (has_rows(way))
          turns.push_back({{cables_first ? !way.is_one_cable : is_other, choices,
                            Length{} - jobs_.jobs[way.pieces.rbegin()->first].run, is_other},
                           &way,
                           left.size()});
      }
      left.push_back(bundles);
    }
    std::ranges::stable_sort(turns, {}, &Turn::rank);
    std::vector<Count> needed(jobs_.jobs.size());
    for (const Turn& turn : turns) {
      const auto fits = [&](Count bundles) { return open(with(needed, *turn.way, bundles)) == 0; };
      Count& rest = left[turn.kind];
      if (rest == 0) continue;
      const Count taken = fits(rest) ? rest : fits(1) ? largest_passing(1, rest, fits) : 0;
      needed = with(std::move(needed), *turn.way, taken);
      rest -= taken;
    }
    auto rest = left.begin();
    for (const auto& entry : jobs_.bundles) {
      if (const Count bundles = *rest++; bundles > 0)
        needed = with(needed, likeliest(entry.first, bundles, needed), bundles);
    }
    return needed;
  }

  /// For bundles that the BOM cannot carry: the way that it was meant to, told by the parts that are there.
  [[nodiscard]] const Way& likeliest(const std::vector<Way>& ways, Count bundles,
                                     const std::vector<Count>& needed) const {
    constexpr double least_share = 0.4;
    const Count before = open(needed);
    const auto share_there = [&](const Way& way) {
      Count there = 0;
      Count all = 0;
      for (const auto& [job, pieces] : way.pieces) {
        const Count weight = weight_of(job);
        all += weight * pieces * bundles;
        there += weight * (pieces * bundles - (open(with(needed, {{{job, pieces}}}, bundles)) - before));
      }
      return std::max(quotient(there, all), &way == &ways.front() ? least_share : 0);
    };
    return *std::ranges::max_element(ways, {}, share_there);
  }

  const Catalog& catalog_;
  const PlanJobs& jobs_;
  std::vector<std::vector<Suited>> suited_;
  std::vector<Count> stocks_;
};

std::set<PartId> lacking_parts(const RowUse& use, const PlanJobs& jobs) {
  std::set<PartId> parts;
  for (std::size_t job = 0; job < jobs.jobs.size(); ++job) {
    if (use.allocation.open[job] > 0) parts.insert(jobs.jobs[job].like);
  }
  return parts;
}

}  // namespace

RowUse best_use(const Plan& plan, const PlanJobs& jobs, std::span<const Offering> rows) {
  std::vector<std::vector<Suited>> suited;
  for (const SuitedJob& job : jobs.jobs) suited.push_back(job.rows);
  RowUse any = WayChooser(*plan.catalog, jobs, rows, suited).choose();
  const std::set<PartId> lacking = lacking_parts(any, jobs);
  if (lacking.empty()) return any;
  // A gap that spares cannot close is told in full, and the spares stay spares.
  std::set<PartId> as_ordered;
  for (const Purchase& purchase : plan.bom.purchases) {
    Count pieces = 0;
    for (const Offering& row : rows)
      pieces += row.part == purchase.part && !row.rows.empty() ? row.listed.value_or(0) : 0;
    if (pieces <= purchase.tally.order) as_ordered.insert(purchase.part);
  }
  for (std::size_t job = 0; job < suited.size(); ++job) {
    std::erase_if(suited[job], [&](Suited own) {
      const PartId part = rows[own.stock].part;
      return as_ordered.contains(part) && !(jobs.jobs[job].is_planned && part == jobs.jobs[job].like);
    });
  }
  RowUse sparing = WayChooser(*plan.catalog, jobs, rows, std::move(suited)).choose();
  return std::ranges::includes(lacking, lacking_parts(sparing, jobs)) ? sparing : any;
}

}  // namespace fabricbom::core
