#include "choosing/search/largest_site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/search.hpp"
#include "base/table.hpp"
#include "generate/size/clos.hpp"
#include "generate/size/largest_size.hpp"
#include "generate/size/site.hpp"
#include "measures/unpriced.hpp"
#include "planner/planner.hpp"
#include "report/outline.hpp"

namespace fabricbom::core {
namespace {

class SizeSearch {
 public:
  SizeSearch(const Request& request, const SiteLimits& allowed, const Progress& progress)
      : request_(request),
        allowed_(allowed),
        progress_(progress),
        catalog_(*request.catalog),
        site_(make_site(request.scenario, catalog_)),
        most_(site_.systems() * limits::gpus / site_.gpus) {}

  LargestSite run() {
    const Count fewest = count_of(site_.groups);
    Count best = narrow(fewest - 1);
    // The networks of a slightly larger site may divide better, and cost less.
    constexpr Count further = 4;
    for (Count size = best + 2; size <= std::min(best + further, most_) && at(best + 1).load > 0; ++size) {
      if (at(size).limit.empty()) best = size;
    }
    if (best < most_ && at(best + 1).load > 0) best = past_drops(best);
    if (progress_) progress_("", 1, 1);
    if (best < fewest) {
      make_plan(resized(request_, fewest));
      refuse({}, "no-fit", "not even the smallest site fits: " + at(fewest).reason, "raise the limit");
    }
    best = last_in_a_row(best);
    const Count next = best + 1;
    if (allowed_.budget && !at(best).unpriced.empty()) refuse_unpriced(best);
    if (best >= most_) return {resized(request_, best), "design", "this is the program's limit for one plan"};
    return {resized(request_, best), at(next).limit, at(next).reason};
  }

 private:
  struct Attempt {
    double load = 0;    ///< its share of the tightest limit; 0 if it cannot be built
    std::string limit;  ///< that it breaks
    std::string reason;
    UnpricedParts unpriced;
  };

  /// A part with no price would count as free, and so let more GPUs into the budget than it pays for.
  [[noreturn]] void refuse_unpriced(Count systems) {
    refuse({}, "unpriced-lines",
           fmt::format("there is no price for {}, so no size is known to fit the budget; it is {} at most",
                       names_text(at(systems).unpriced),
                       counted(resized(site_, systems, request_.scenario, catalog_).gpus, "GPU")),
           "give the missing prices, or your estimates of them, with --prices or --catalog");
  }

  /// Price and power are nearly proportional to the size, so a few guesses do what halving would take twenty for.
  Count narrow(Count low) {
    constexpr Count guesses = 8;
    Count cap = first_guess();
    if (allowed_.tiers)
      cap = std::max<Count>(1, largest_passing(0, cap, [this](Count systems) {
                              return tiers_at(systems).value_or(4) <= *allowed_.tiers;
                            }));
    const SizeLimit size_limit = largest_between(0, cap, request_.scenario, site_, catalog_);
    Count guess = size_limit.limited_by ? round_div(size_limit.gpus * site_.systems(), site_.gpus) : cap;
    Count high = most_ + 1;
    for (Count tries = 1, stride = 1; high - low > 1; ++tries) {
      guess = std::clamp(guess, low + 1, high - 1);
      const Attempt& attempt = at(guess);
      (attempt.limit.empty() ? low : high) = guess;
      if (high > most_) {
        guess += std::exchange(stride, stride * 4);
      } else if (attempt.load > 0 && tries < guesses) {
        guess = static_cast<Count>(std::min(static_cast<double>(guess) / attempt.load, static_cast<double>(high)));
      } else {
        guess = low + (high - low) / 2;
      }
    }
    return low;
  }

  /// From a size that fits, up to the first that does not.
  Count last_in_a_row(Count systems) {
    while (systems < most_ && at(systems + 1).limit.empty()) ++systems;
    return systems;
  }

  /// The switches fall where the uplinks begin to divide better, as from 62 spines to 40, so a much larger site may fit
  /// again. Sizing finds those sizes, up to the one at which the systems alone break a limit.
  Count past_drops(Count best) {
    constexpr Count most_probes = 256;
    if (request_.scenario.network(NetworkKind::compute) == nullptr) return best;
    const Count cap = first_guess();
    const Count stride = std::max<Count>(1, (cap - best) / most_probes);
    Count before = switches_at(best + 1);
    for (Count low = best + 1; low < cap && before > 0; low += stride) {
      const Count high = std::min(low + stride, cap);
      const Count after = switches_at(high);
      if (after > 0 && after < before) {
        const Count drop =
            largest_passing(low, high - 1, [&](Count systems) { return switches_at(systems) >= before; }) + 1;
        if (drop > best && at(drop).limit.empty()) best = last_in_a_row(drop);
      }
      before = after;
    }
    return best;
  }

  /// Nothing if it cannot be sized.
  [[nodiscard]] std::optional<NetworkSize> compute_at(Count systems) const {
    const Scenario& scenario = request_.scenario;
    const Expected<Site> site = attempt([&] { return resized(site_, systems, scenario, catalog_); });
    if (!site) return std::nullopt;
    return try_sizing(*scenario.network(NetworkKind::compute), scenario, *site, catalog_);
  }

  [[nodiscard]] std::optional<Count> tiers_at(Count systems) const {
    const std::optional<NetworkSize> network = compute_at(systems);
    return network ? std::optional(network->tiers()) : std::nullopt;
  }

  /// Of the compute network; none if it cannot be sized.
  [[nodiscard]] Count switches_at(Count systems) const {
    const NetworkSize network = compute_at(systems).value_or(NetworkSize{});
    Count switches = 0;
    for (const Piece& piece : network.pieces)
      switches += count_of(piece.leaves) + piece.upper.spines() + piece.upper.superspines();
    return switches;
  }

  /// What the systems alone would allow.
  [[nodiscard]] Count first_guess() const {
    double load = 0;
    for (const SystemGroup& group : site_.groups) {
      const Part& part = catalog_.part(group.model);
      if (allowed_.budget && !part.price)
        refuse({}, "unpriced-lines", fmt::format("{} has no price, so nothing can be said of a budget", part.name),
               "give its price in a catalog file, with --catalog");
      load += static_cast<double>(group.systems) * load_of(part.power, part.price.value_or(Money{}));
    }
    const double systems = load > 0 ? static_cast<double>(site_.systems()) / load : static_cast<double>(most_);
    return static_cast<Count>(std::clamp(systems, 1.0, static_cast<double>(most_)));
  }

  [[nodiscard]] double load_of(Power power, Money price) const {
    return std::max(allowed_.power ? quotient(power.raw, allowed_.power->raw) : 0,
                    allowed_.budget ? quotient(price.raw, allowed_.budget->raw) : 0);
  }

  const Attempt& at(Count systems) {
    constexpr Count usual_plans = 9;
    const auto [known, is_new] = attempts_.try_emplace(systems);
    Attempt& attempt = known->second;
    if (!is_new) return attempt;
    if (progress_) progress_("Planning sizes", count_of(attempts_) - 1, std::max(usual_plans, count_of(attempts_)));
    const Site site = resized(site_, systems, request_.scenario, catalog_);
    const std::string size = fmt::format("{} in {}", counted(site.gpus, "GPU"), counted(site.racks, "rack"));
    if (const std::optional<Count> tiers = allowed_.tiers ? tiers_at(systems) : std::nullopt; tiers > allowed_.tiers)
      return attempt = {0, "tiers", fmt::format("{} would take {}", size, counted(*tiers, "tier"))};
    try {
      const Plan plan = draft_plan(resized(request_, systems));
      Money price;
      for (const Purchase& purchase : plan.bom.purchases) price += purchase.tally.price;
      const Power power = power_of(plan, allowed_.basis);
      attempt = {.load = load_of(power, price), .unpriced = unpriced_parts(plan)};
      if (allowed_.budget && price > *allowed_.budget)
        attempt = {attempt.load, "budget",
                   fmt::format("{} would cost {}", size,
                               to_text(at_least_if(!attempt.unpriced.empty(), without_cents(catalog_.amount(price)))))};
      if (allowed_.power && power > *allowed_.power)
        attempt = {attempt.load, "power", fmt::format("{} would draw {} kW", size, to_text(in_kilowatts(power)))};
    } catch (const Failure& failure) {
      attempt = {0, "design", fmt::format("for {}, {}", size, failure.diagnostics().front().message)};
    }
    return attempt;
  }

  const Request& request_;
  const SiteLimits& allowed_;
  const Progress& progress_;
  const Catalog& catalog_;
  Site site_;
  Count most_;
  std::map<Count, Attempt> attempts_;
};

}  // namespace

Power power_of(const Plan& plan, PowerBasis basis) {
  if (basis == PowerBasis::maximum) return max_power_of(plan);
  Power typical;
  for (const BomLine& line : plan.bom.lines) typical += line.tally.power;
  return basis == PowerBasis::facility ? with_cooling(typical, plan.scenario) : typical;
}

LargestSite find_largest_site(const Request& request, const SiteLimits& allowed, const Progress& progress) {
  if (allowed.tiers && request.scenario.network(NetworkKind::compute) == nullptr)
    reject({}, "usage", "--tiers is for the compute network, and this scenario has none", "leave it out");
  return SizeSearch(request, allowed, progress).run();
}

}  // namespace fabricbom::core
