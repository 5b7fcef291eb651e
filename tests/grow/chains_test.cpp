#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <map>

#include "grow/grow.hpp"
#include "planner/planner.hpp"
#include "support/random_plans.hpp"
#include "support/revisions.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

TEST_CASE("explore chains", "[.]") {
  std::map<std::string, Count> tally;
  const unsigned first = std::stoi(std::getenv("FROM"));
  const unsigned last = std::stoi(std::getenv("TO"));
  for (unsigned seed = first; seed < last; ++seed) {
    Dice dice(seed);
    RandomScenario scenario = random_scenario(dice);
    Expected<Plan> plan = try_plan(attempt([&] {
                                     return request_of(scenario.yaml, scenario.sets);
                                   }).value_or(request_of(racks_of("gb300-nvl72", 1))));
    if (!plan || !attempt([&] { return request_of(scenario.yaml, scenario.sets); })) continue;
    Count systems = 0;
    for (const SystemGroup& group : plan->site.groups)
      systems += group.model == plan->site.groups[0].model && &group == plan->site.groups.data() ? group.systems : 0;
    BuiltPlan built = baseline_of(std::move(*plan));
    std::string sizes = std::to_string(systems);
    scenario.sets.emplace_back();
    for (Count revision = 0; revision < 4; ++revision) {
      if (revision > 0)
        systems = dice.one_in(5) ? std::max<Count>(1, systems - dice.from(1, 1 + systems / 3))
                                 : systems + dice.from(1, 1 + systems);
      sizes += " " + std::to_string(systems);
      scenario.sets.back() = fmt::format("systems.main.count={}", systems);
      if (!attempt([&] { return draft_plan(request_of(scenario.yaml, scenario.sets)); })) break;
      std::string fault;
      try {
        Plan next = grown(built, scenario.yaml, scenario.sets);
        fault = first_broken_promise(built, next);
        if (fault.empty()) fault = first_fault(next);
        if (revision == 0 && !next.changes->steps.empty()) fault = "same scenario has steps";
        for (const WorkStep& step : next.changes->steps) {
          if (step.bandwidth_left == 0 && fault.empty())
            fault = fmt::format("ZERO {} {}", name_of(step.action), name_of(*step.network));
        }
        built = baseline_of(std::move(next));
      } catch (const Failure& failure) {
        fault = "REFUSED " + failure.diagnostics().front().code + " " + failure.diagnostics().front().message;
      } catch (const std::exception& error) {
        fault = std::string("EXC ") + error.what();
      }
      ++tally[fault.empty() ? "ok" : "bad"];
      if (fault.empty()) continue;
      fmt::print("{}\t{}\t{}\t{}\n", seed, sizes, fault, replace_all(scenario.text(), "\n", "\\n"));
      fflush(stdout);
      break;
    }
  }
  for (const auto& [what, count] : tally) fmt::print("{} {}\n", what, count);
}

}  // namespace
}  // namespace fabricbom::core
