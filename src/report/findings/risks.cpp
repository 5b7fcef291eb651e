#include <fmt/core.h>

#include <algorithm>
#include <map>

#include <set>
#include <utility>
#include "base/table.hpp"
#include "report/findings/design_change.hpp"
#include "report/findings/findings.hpp"

namespace fabricbom::core {
namespace {

/// Without its management network a GPU still works, and `dci` counts the GPUs that lose only the other buildings.
bool stops_gpus(const FailureDomain& domain) {
  return domain.worst.cut_off > 0 && domain.network != name_of(NetworkKind::management) &&
         domain.network != name_of(NetworkKind::dci);
}

/// The worst failure of each class over all networks, the worst first. At a tie, the compute network's stands.
std::vector<const FailureDomain*> ranked(const std::vector<FailureDomain>& domains) {
  std::vector<const FailureDomain*> all;
  for (const FailureDomain& domain : domains) {
    // `rack` only repeats the worse of `system-rack` and `network-rack`. A `plane` is no part but a whole fabric, and
    // only for the compute network is a second one a usual choice.
    const bool is_left_out =
        domain.name == "rack" || (domain.name == "plane" && domain.network != name_of(NetworkKind::compute));
    if (stops_gpus(domain) && !is_left_out) all.push_back(&domain);
  }
  std::ranges::stable_sort(all, std::greater{}, [](const FailureDomain* domain) { return domain->worst.cut_off; });
  std::vector<const FailureDomain*> distinct;
  for (const FailureDomain* domain : all) {
    if (std::ranges::count(distinct, domain->name, &FailureDomain::name) == 0) distinct.push_back(domain);
  }
  return distinct;
}

/// "core room core1"
std::string subject_of(const FailureDomain& domain) {
  static const std::map<std::string_view, std::string_view> nouns{{"hall", "hall"},
                                                                  {"core-room", "core room"},
                                                                  {"duct", "duct"},
                                                                  {"cable-tray", "cable tray"},
                                                                  {"cdu", "coolant distribution unit"},
                                                                  {"feed", "power feed"},
                                                                  {"system-rack", "GPU rack"},
                                                                  {"network-rack", "network rack"},
                                                                  {"host", "host"},
                                                                  {"leaf", "leaf switch"},
                                                                  {"spine", "spine switch"},
                                                                  {"gpu", "GPU"},
                                                                  {"nic", "NIC"}};
  const std::size_t colon = domain.example.find(':');
  const std::string name = domain.example.substr(colon + 1);
  const std::string kind = domain.example.substr(0, colon);
  const std::string noun = nouns.contains(domain.name) ? std::string(nouns.at(domain.name))
                           : kind == "module"          ? "transceiver"
                                                       : kind;
  return name.starts_with(noun) ? name : noun + " " + name;
}

const Network* network_of(const FailureDomain& domain, const Plan& plan) {
  const auto found =
      std::ranges::find(plan.networks, domain.network, [](const Network& own) { return name_of(own.kind); });
  return found == plan.networks.end() ? nullptr : &*found;
}

/// Whether the GPUs are in what fails, or are cooled by it, so that no network could keep them running.
bool holds_the_gpus(const FailureDomain& domain) {
  return is_one_of(domain.name, {"gpu", "host", "system-rack", "cdu"}) ||
         (domain.name == "hall" && domain.cut_off_outside == 0);
}

std::string risk_text(const FailureDomain& domain, const Plan& plan) {
  const Count gpus = domain.worst.cut_off;
  const std::string who = gpus == plan.site.gpus && gpus > 1
                              ? fmt::format("all {} GPUs", grouped(gpus))
                              : fmt::format("{} ({:.2g}% of all)", counted(gpus, "GPU"),
                                            std::min(99.0, 100 * quotient(gpus, plan.site.gpus)));
  if (domain.name == "plane") return fmt::format("A routing or software fault of one compute plane cuts off {}.", who);
  const Network* network = network_of(domain, plan);
  if (holds_the_gpus(domain) || network == nullptr)
    return fmt::format("A failure of {} stops {}.", subject_of(domain), who);
  return fmt::format("A failure of {} cuts {} off from the {} network.", subject_of(domain), who,
                     title_of(network->kind));
}

NetworkSpec& spec_of(Scenario& scenario, NetworkKind kind) {
  return *std::ranges::find(scenario.networks, kind, &NetworkSpec::kind);
}

/// Twice as many halls, where the planner is free to lay them out.
std::optional<DesignChange> smaller_halls(const Plan& plan) {
  const FloorSpec& floor = plan.scenario.floor;
  const Count halls = 2 * count_of(plan.site.halls) / count_of(floor.buildings);
  const bool is_described =
      !floor.slots.empty() || !floor.rack_positions.empty() ||
      std::ranges::any_of(plan.scenario.phases, [](const PhaseSpec& own) { return own.hall.has_value(); }) ||
      std::ranges::any_of(floor.buildings, [](const BuildingSpec& own) { return own.halls.has_value(); }) ||
      std::ranges::any_of(floor.halls.value_or(std::vector<HallSpec>{}),
                          [](const HallSpec& own) { return own.width || own.depth || own.max_power || own.racks; });
  if (is_described || halls * count_of(floor.buildings) > plan.site.racks) return std::nullopt;
  return DesignChange{fmt::format("Building {} halls{}", halls, floor.buildings.size() > 1 ? " in each building" : ""),
                      fmt::format("floor.halls={}", halls), [halls](Scenario& scenario) {
                        scenario.floor.halls = {numbered_halls(halls), {}};
                      }};
}

/// The changes that may lower this risk, the likeliest first.
std::vector<DesignChange> changes_against(const FailureDomain& domain, const Plan& plan) {
  const FloorSpec& floor = plan.scenario.floor;
  const Network* network = network_of(domain, plan);
  const bool is_pathway = is_one_of(domain.name, {"cable-tray", "duct"});
  const bool is_room = is_one_of(domain.name, {"core-room", "hall"}) && domain.cut_off_outside > 0;
  std::vector<DesignChange> changes;
  if (is_room && floor.slots.empty() && floor.core_rooms.size() < 2)
    changes.push_back({"Building two core rooms", "floor.core_rooms=2",
                       [](Scenario& scenario) { scenario.floor.core_rooms = numbered_core_rooms(2); }});
  if (is_room && network != nullptr && plan.scenario.network(network->kind)->within_halls != true)
    changes.push_back({"Keeping each pod in one hall", fmt::format("networks.{}.within_halls=true", domain.network),
                       [kind = network->kind](Scenario& scenario) {
                         spec_of(scenario, kind).within_halls = {true, {}};
                       }});
  if (is_pathway && floor.pathways == Pathways::shared)
    changes.push_back({"Laying diverse pathways", "floor.pathways=diverse",
                       [](Scenario& scenario) { scenario.floor.pathways = Pathways::diverse; }});
  if ((is_pathway || domain.name == "network-rack") && !floor.separate_planes)
    changes.push_back({"Keeping the planes apart", "floor.separate_planes=true",
                       [](Scenario& scenario) { scenario.floor.separate_planes = true; }});
  if (domain.name == "feed" && floor.feeds == 1)
    changes.push_back({"A second power feed", "floor.feeds=2", [](Scenario& scenario) { scenario.floor.feeds = 2; }});
  if (const std::optional<DesignChange> halls = smaller_halls(plan); halls && domain.name == "hall")
    changes.push_back(*halls);
  if (network != nullptr && is_compute(network->kind) && network->planes == 1 && !is_room && !holds_the_gpus(domain))
    changes.push_back({"A second plane", fmt::format("networks.{}.planes=2", domain.network),
                       [kind = network->kind](Scenario& scenario) {
                         spec_of(scenario, kind).planes = {2, {}};
                       }});
  return changes;
}

/// The room, feed, tray or rack whose failure leaves the most GPUs with a part of their compute bandwidth; or null.
const FailureDomain* worst_slowdown(const std::vector<FailureDomain>& domains) {
  const FailureDomain* worst = nullptr;
  for (const FailureDomain& domain : domains) {
    if (domain.network == name_of(NetworkKind::compute) && domain.worst.cut_off == 0 && domain.worst.knows_kept &&
        is_one_of(domain.name, {"core-room", "feed", "duct", "cable-tray", "network-rack"}) &&
        domain.worst.degraded > (worst == nullptr ? 0 : worst->worst.degraded))
      worst = &domain;
  }
  return worst;
}

PlanFinding slowdown_finding(const FailureDomain& domain) {
  return {domain.example,
          fmt::format("A failure of {} leaves {} with as little as {} of their compute bandwidth.", subject_of(domain),
                      counted(domain.worst.degraded, "GPU"), to_text(Fraction{domain.worst.kept})),
          0,
          {},
          {"Jobs go on only if they fail over to the links that are left, so test that."}};
}

/// Tries each change once, however many risks it may lower.
class RemedySearch {
 public:
  explicit RemedySearch(const Plan& plan) : plan_(plan), obstacle_(why_not_replanned(plan)) {}

  Remedy against(const FailureDomain& domain) {
    const std::vector<DesignChange> changes = changes_against(domain, plan_);
    if (!changes.empty() && !obstacle_.empty())
      return {
          fmt::format("{} ({}) may lower that. It is not priced: {}.", changes[0].words, changes[0].setting, obstacle_),
          changes[0].setting};
    for (const DesignChange& change : changes) {
      const std::optional<Outcome>& outcome = outcome_of(change);
      if (!outcome) continue;
      const auto same_class = outcome->cut_off.find(domain.name);
      const Count left = same_class == outcome->cut_off.end() ? 0 : same_class->second;
      if (left >= domain.worst.cut_off) continue;
      return {fmt::format("{} ({}) {} and {}.", change.words, change.setting,
                          left == 0 ? "removes that risk" : "lowers that to " + counted(left, "GPU"),
                          price_clause(outcome->price, plan_)),
              change.setting, outcome->price, left};
    }
    if (domain.name == "cdu")
      return {"A standby unit (N+1) removes that risk. Cooling is not in the order, so it has no price here."};
    if (domain.name == "hall" && holds_the_gpus(domain))
      return {"Only spreading the GPUs over more halls lowers that."};
    if (holds_the_gpus(domain)) return {"No network can prevent that, because the GPUs themselves stop."};
    if (changes.empty() || !ruled_out_.insert(changes.back().setting).second)
      return {"No one setting is known to lower that."};
    const DesignChange& last = changes.back();
    return {fmt::format(
        "{} ({}) {}.", last.words, last.setting,
        outcome_of(last) ? "does not lower that" : "would be the remedy, but this scenario cannot be built with it")};
  }

 private:
  struct Outcome {
    std::optional<Money> price;
    std::map<std::string, Count> cut_off;  ///< by class
  };

  const std::optional<Outcome>& outcome_of(const DesignChange& change) {
    const auto [known, is_new] = outcomes_.try_emplace(change.setting);
    if (!is_new) return known->second;
    if (const std::optional<Plan> other = replanned(plan_, change)) {
      Outcome& outcome = known->second.emplace(Outcome{price_difference(plan_, *other)});
      const SingleFailures failures = fail_every_part(*other);
      for (const FailureDomain* domain : ranked(failures.domains))
        outcome.cut_off[domain->name] = domain->worst.cut_off;
    }
    return known->second;
  }

  const Plan& plan_;
  std::string obstacle_;
  std::set<std::string> ruled_out_;  ///< the settings that a higher risk has named as no help
  std::map<std::string, std::optional<Outcome>> outcomes_;
};

}  // namespace

PlanFindings find_risks(const Plan& plan, const std::vector<FailureDomain>& domains) {
  RemedySearch search(plan);
  PlanFindings risks;
  const FailureDomain* slowdown = worst_slowdown(domains);
  for (const FailureDomain* domain : ranked(domains)) {
    // To slow many GPUs is worse than to stop those of one rack.
    if (slowdown != nullptr && is_one_of(domain->name, {"system-rack", "host"}) &&
        slowdown->worst.degraded > domain->worst.cut_off && risks.size() < most_findings)
      risks.push_back(slowdown_finding(*std::exchange(slowdown, nullptr)));
    if (risks.size() == most_findings) break;
    risks.push_back({domain->example, risk_text(*domain, plan), domain->worst.cut_off, {}, search.against(*domain)});
  }
  return risks;
}

}  // namespace fabricbom::core
