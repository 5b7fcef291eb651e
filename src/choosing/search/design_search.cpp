#include "choosing/search/design_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include <numeric>
#include "base/parallel.hpp"
#include "choosing/search/design_queue.hpp"
#include "choosing/search/trade_offs.hpp"
#include "generate/size/attachments.hpp"
#include "generate/size/site.hpp"
#include "planner/network_review.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

Burden burden_of(const Tally& tally) { return {in_units(tally.price), in_exact_kilowatts(tally.power)}; }

/// Those of ownership leave out upkeep and replacements, so that a bound stays one.
Burden weights_for(Aim aim, const Scenario& scenario) {
  if (aim != Aim::ownership) return aim == Aim::price ? Burden{1, 0} : Burden{0, 1};
  OwnershipInputs unit = ownership_rates(scenario);
  unit.capital = unit.kilowatts = 1;
  unit.resale = fraction_of(scenario.ownership.resale);
  return {unit.capital_a_year(), unit.energy_a_year() + unit.space_a_year()};
}

Ratio stated_ratio(const NetworkSpec& spec, const NetworkSize& attached) {
  if (!spec.leaf.down || !spec.leaf.up) return spec.oversubscription.value_or(Ratio{});
  const Count down = attached.link_speed.raw * *spec.leaf.down;
  const Count up = attached.uplink_speed.raw * *spec.leaf.up;
  return {down / std::gcd(down, up), up / std::gcd(down, up)};
}

bool lacks_managers(const Plan& plan) {
  return std::ranges::count(plan.fabric.warnings, "no-fabric-managers", &Warning::code) > 0;
}

bool is_unmanaged(const Plan& plan) { return lacks_subnet_manager(*plan.scenario.network(NetworkKind::compute), plan); }

class DesignSearch {
 public:
  DesignSearch(const RequestWith& request_with, DesignBrief brief, const Progress& progress)
      : request_with_(request_with), progress_(progress), result_{std::move(brief)}, brief_(result_.brief) {}

  Optimum run() {
    const std::optional<NetworkSize> own_network = plan_start();
    const DesignSpace space = list_designs(request_with_, brief_, own_network ? &*own_network : nullptr, progress_);
    DesignQueue queue(space, weights_);
    // A fixed number, so that the result is the same on any machine.
    constexpr Count batch = 4;
    const Count budget = brief_.most_plans.value_or(usual_budget());

    while (result_.planned < budget &&
           plan_all(queue.take(std::min(batch, budget - result_.planned), most_bound(), most_estimate()), space, queue,
                    budget)) {
    }
    if (best_) plan_all(runners_up(queue), space, queue, budget);
    if (progress_) progress_("", 1, 1);
    if (!best_) refuse_all(space);
    result_.designs = queue.size();
    result_.open = queue.still_open(most_bound());
    finish();
    return std::move(result_);
  }

 private:
  struct Trial {
    PlannedDesign design;

    double fixed = 0;  ///< of its score, no design has less outside its compute network
    Count changes = 0;
    UnpricedParts unpriced_in_compute;
  };

  /// Returns the scenario's own compute network, if it can be built.
  std::optional<NetworkSize> plan_start() {
    const Request request = request_with_({});
    const NetworkSpec* spec = request.scenario.network(NetworkKind::compute);
    if (spec == nullptr)
      reject({}, "usage", "optimize searches the compute network, and this scenario has none",
             "add `networks.compute`");
    if (spec->lends_leaves || request.scenario.network(NetworkKind::compute2) != nullptr)
      reject({}, "usage",
             spec->lends_leaves ? "with `on_compute_leaves` the compute network has only one shape"
                                : "optimize searches one compute network, and this scenario has two",
             spec->lends_leaves ? "remove that key"
                                : "search each in a scenario of its own systems, and copy the keys that it finds");
    const Site site = make_site(request.scenario, *request.catalog);
    Warnings ignored;
    const NetworkSize attached = attach_hosts(*spec, site, *request.catalog, ignored);
    if (!brief_.oversubscription) result_.brief.oversubscription = stated_ratio(*spec, attached);
    // `planes: auto` may mean more on another switch.
    if (brief_.planes.empty()) result_.brief.planes = {attached.planes};
    weights_ = weights_for(brief_.aim, request.scenario);
    gpus_ = site.gpus;
    bandwidth_ = gpu_bandwidth(attached.attachments, site);
    try {
      const Report report = analyze_alone(make_plan(request));
      result_.start = outline_of(report);
      start_facts_ = facts_of(report);
      start_lacks_managers_ = lacks_managers(report.plan);
      start_is_unmanaged_ = is_unmanaged(report.plan);
      Trial own = judge(report.plan, {});
      rule_out_unpriced(own);
      add(std::move(own));
      result_.start_obstacle = trials_[0].design.obstacle;
      return report.plan.sizing->network(NetworkKind::compute);
    } catch (const Failure& failure) {
      const bool needs_start = std::ranges::any_of(brief_.kept, [](Choice kept) { return kept <= Choice::tiers; });
      if (failure.fault() == Fault::bad_input || needs_start) throw;
      result_.start_obstacle = failure.diagnostics().front().message;
      return std::nullopt;
    }
  }

  /// About ten seconds on two cores: a plan takes a time for each GPU, and some whatever its size.
  [[nodiscard]] Count usual_budget() const { return std::max<Count>(12, 5'000'000 / (gpus_ + 5'000)); }

  [[nodiscard]] double most_bound() const {
    return best_ ? (trials_[*best_].design.score - trials_[*best_].fixed) * (1 + 1e-9) : unlimited;
  }

  [[nodiscard]] double most_estimate() const {
    constexpr double hopeless = 1.2;
    // Small plans are cheap, and estimates can be wrong.
    return best_ && !brief_.most_plans && result_.planned >= usual_budget() / 3
               ? burden_of(trials_[*best_].design.compute.tally).weighed(weights_) * hopeless
               : unlimited;
  }

  [[nodiscard]] std::string obstacle_of(const PlannedDesign& design, const Plan& plan) const {
    const Ratio ratio = brief_.oversubscription.value();
    if (design.traits.gpu_bandwidth < bandwidth_) return "it gives the GPUs less bandwidth";
    if (std::ranges::count(brief_.planes, design.compute.planes) == 0)
      return fmt::format("it has {}", counted(design.compute.planes, "plane"));
    if (design.compute.oversubscription > quotient(ratio.down, ratio.up) + 1e-9)
      return fmt::format("it is oversubscribed by more than {}", to_text(ratio));
    if (result_.start && design.compute.islands > result_.start->compute()->islands)
      return "it falls into more islands";
    if (lacks_managers(plan) && !start_lacks_managers_) return "it leaves no ports for the fabric managers";
    if (is_unmanaged(plan) && !start_is_unmanaged_) return "nothing in it can run the subnet manager";
    if (design.traits.blast_radius > brief_.blast_radius.value_or(design.traits.blast_radius))
      return fmt::format("the failure of one switch reaches {}", counted(design.traits.blast_radius, "GPU"));
    if (brief_.whole_racks && !design.traits.whole_racks) return "its leaves do not serve whole racks";
    if (brief_.grow_to && !can_grow(plan, *brief_.grow_to))
      return fmt::format("it would have to change to grow to {}", counted(*brief_.grow_to, "GPU"));
    for (const BomLine& line : plan.bom.lines) {
      const Part& part = plan.catalog->parts[line.part];
      if (line.included || line.network != name_of(NetworkKind::compute)) continue;
      const bool made_to_order =
          part.maker == generic_maker && (part.category == Category::fiber || part.category == Category::panel);
      if (!brief_.makers.empty() && !made_to_order && std::ranges::count(brief_.makers, part.maker) == 0)
        return fmt::format("{} is from {}", part.name, part.maker);
    }
    return "";
  }

  [[nodiscard]] Trial judge(const Plan& plan, Overrides overrides) const {
    const Totals totals = add_up(plan);
    const NetworkSpec& compute = *plan.scenario.network(NetworkKind::compute);
    const OwnershipInputs owning = estimate_ownership(plan, 1).inputs;
    PlannedDesign design{std::move(overrides),
                         "",
                         *totals.compute(),
                         traits_of(plan),
                         compute.placement.value_or(Placement::pod),
                         rule_of(compute.hardware(Tier::spine)),
                         totals.network,
                         owning.total_a_year()};
    design.score = brief_.aim == Aim::ownership ? design.cost_a_year : burden_of(totals.all).weighed(weights_);
    design.obstacle = obstacle_of(design, plan);
    design.unpriced = unpriced_parts(plan);
    // The other networks' cables follow the floor, and management follows the racks of switches.
    Burden fixed = burden_of(totals.systems);
    const NetworkSpec* management = plan.scenario.network(NetworkKind::management);
    for (const NetworkSpec& spec : plan.scenario.networks) {
      if (!is_front_end(spec.kind) || (management != nullptr && management->uplink_to == spec.kind)) continue;
      for (const BomLine& line : plan.bom.lines) {
        if (line.network == spec.name() && plan.catalog->parts[line.part].category == Category::network_switch)
          fixed =
              fixed + least_burden(line.part, plan.scenario, *plan.catalog) * static_cast<double>(line.tally.installed);
      }
    }
    // Upkeep is not paid on what has support.
    const double upkeep = plan.scenario.commerce.services.empty()
                              ? in_units(totals.systems.price) * fraction_of(plan.scenario.ownership.upkeep)
                              : 0;
    return {std::move(design), fixed.weighed(weights_) + (brief_.aim == Aim::ownership ? owning.staff + upkeep : 0), 0,
            unpriced_parts(plan, name_of(NetworkKind::compute))};
  }

  /// A search for the least cost takes no unpriced part in the compute network. Elsewhere it takes no more of any than
  /// the first usable design has, which is the scenario's own if that is usable.
  void rule_out_unpriced(Trial& trial) {
    PlannedDesign& design = trial.design;
    if (!design.obstacle.empty() || brief_.aim == Aim::power) return;
    UnpricedParts excess = trial.unpriced_in_compute;
    if (excess.empty()) {
      if (!allowed_unpriced_) allowed_unpriced_ = design.unpriced;
      excess = unpriced_beyond(design.unpriced, *allowed_unpriced_);
    }
    if (excess.empty()) return;
    design.obstacle = fmt::format("there is no price for {}", names_text(excess));
    result_.not_ranked.merge(excess);
  }

  /// A known cost goes before one that is only a lower bound. Of equals, the one that changes the least wins.
  void add(Trial trial) {
    const auto rank = [this](const Trial& own) {
      const PlannedDesign& design = own.design;
      return std::tuple(brief_.aim == Aim::power ? design.score : 0, design.networks.unpriced_lines > 0, design.score,
                        design.networks.price, own.changes, design.networks.power);
    };
    if (trial.design.obstacle.empty() && (!best_ || rank(trial) < rank(trials_[*best_]))) best_ = trials_.size();
    trials_.push_back(std::move(trial));
  }

  /// Returns whether there were any.
  bool plan_all(const std::vector<DesignId>& ids, const DesignSpace& space, DesignQueue& queue, Count budget) {
    if (progress_) progress_("Planning the finalists", std::min(result_.planned, budget - 1), budget);
    std::vector<Trial> trials(ids.size());
    in_parallel(
        count_of(ids),
        [&](Count index) {
          const DesignFamily& family = space.families[ids[index].family];
          const Overrides overrides = DesignSpace::overrides_of(family, queue.shape(ids[index]));
          const Expected<Trial> trial = attempt([&] { return judge(draft_plan(request_with_(overrides)), overrides); });
          trials[index] = trial.value_or(Trial{});
          if (!trial) trials[index].design.obstacle = trial.cause().message;
          trials[index].changes =
              1 + std::ranges::count_if(family.options, [](std::size_t option) { return option > 0; });
        },
        plans_at_once(gpus_));
    for (std::size_t index = 0; index < ids.size(); ++index) {
      rule_out_unpriced(trials[index]);
      const PlannedDesign& design = trials[index].design;
      queue.learn(ids[index], design.obstacle.empty() ? std::optional(burden_of(design.compute.tally)) : std::nullopt);
      const bool usable = design.obstacle.empty();
      // The scenario as it is belongs to no family, so it cannot lead them.
      if (usable && design.score < leading_score_) {
        leading_score_ = design.score;
        queue.set_leader(ids[index].family);
      }
      add(std::move(trials[index]));
    }
    result_.planned += count_of(ids);
    return !ids.empty();
  }

  /// The likely best in the other aim, and with ever smaller leaves.
  std::vector<DesignId> runners_up(DesignQueue& queue) const {
    std::vector<DesignId> ids;
    const auto add_if_new = [&](Burden weights, Count blast_radius) {
      if (const std::optional<DesignId> id = queue.take_other(weights, blast_radius)) ids.push_back(*id);
    };
    add_if_new(brief_.aim == Aim::power ? Burden{1, 0} : Burden{0, 1}, limits::gpus);
    const Count radius = trials_[*best_].design.traits.blast_radius;
    for (const Count quarters : {3, 2, 1}) add_if_new(weights_, radius * quarters / 4);
    return ids;
  }

  /// The first design that was tried is the nearest to the scenario's own.
  [[noreturn]] void refuse_all(const DesignSpace& space) const {
    const auto first = std::ranges::find_if(trials_, [](const Trial& trial) { return trial.changes > 0; });
    refuse({}, "no-design",
           first != trials_.end()
               ? fmt::format("none of the {} that were planned is within the limits; of the first, {}",
                             counted(result_.planned, "design"), first->design.obstacle)
           : space.obstacle.empty() ? "no leaf, pod and tiers of any switch hold this site within the limits"
                                    : space.obstacle,
           result_.not_ranked.empty() ? "loosen a limit, or keep less"
                                      : "give the missing prices with --prices or --catalog, or use --goal power");
  }

  void finish() {
    const auto figures = [](const PlannedDesign& design) {
      return std::array{design.networks.price.raw, design.networks.power.raw, design.traits.blast_radius};
    };
    const auto covers = [&](const PlannedDesign& a, const PlannedDesign& b) {
      return std::ranges::equal(figures(a), figures(b), std::less_equal{}) &&
             unpriced_beyond(a.unpriced, b.unpriced).empty();
    };
    std::vector<PlannedDesign>& front = result_.front = {trials_[*best_].design};
    std::ranges::stable_sort(trials_, {},
                             [&](const Trial& trial) { return std::pair(figures(trial.design), trial.changes); });
    for (const Trial& trial : trials_) {
      const PlannedDesign& design = trial.design;
      if (design.obstacle.empty() && design.compute.tally.unpriced_lines == 0 &&
          std::ranges::none_of(front, [&](const PlannedDesign& other) { return covers(other, design); }))
        front.push_back(design);
    }
    const Report report = analyze_alone(make_plan(request_with_(front[0].overrides)));
    result_.best = outline_of(report);
    result_.fewest_switches = fewest_switches(report.plan, brief_.oversubscription.value());
    if (result_.start) result_.worse = list_trade_offs(*result_.start, start_facts_, result_.best, facts_of(report));
  }

  const RequestWith& request_with_;
  const Progress& progress_;
  Optimum result_;
  const DesignBrief& brief_;  ///< in `result_`
  Burden weights_;
  Count gpus_ = 0;
  Speed bandwidth_;
  PlanFacts start_facts_;
  bool start_lacks_managers_ = false;
  bool start_is_unmanaged_ = false;
  std::vector<Trial> trials_;
  std::optional<std::size_t> best_;
  std::optional<UnpricedParts> allowed_unpriced_;
  double leading_score_ = unlimited;
};

}  // namespace

Optimum find_optimum(const RequestWith& request_with, DesignBrief brief, const Progress& progress) {
  return DesignSearch(request_with, std::move(brief), progress).run();
}

}  // namespace fabricbom::core
