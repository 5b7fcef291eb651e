// Seeded chains of revisions, and small cases against an exhaustive search.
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

TEST_CASE("growth: in random chains of revisions every promise holds at every step", "[grow][slow]") {
  Count revisions = 0;
  Count refused = 0;
  const char* more = std::getenv("CHAINS");
  for (unsigned seed = 1; seed <= (more != nullptr ? std::stoul(more) : 90); ++seed) {
    Dice dice(seed);
    RandomScenario scenario = random_scenario(dice);
    const auto on_a_new_site = [&] {
      return attempt([&] { return draft_plan(request_of(scenario.yaml, scenario.sets)); });
    };
    Expected<Plan> first = on_a_new_site();
    if (!first) continue;
    Count systems = first->site.groups[0].systems;
    BuiltPlan built = baseline_of(std::move(*first));
    scenario.sets.emplace_back();
    for (Count revision = 0; revision < 4; ++revision) {
      if (revision > 0)
        systems = dice.one_in(5) ? std::max<Count>(1, systems - dice.from(1, 1 + systems / 3))
                                 : systems + dice.from(1, 1 + systems);
      scenario.sets.back() = fmt::format("systems.main.count={}", systems);
      if (!on_a_new_site()) break;
      INFO("seed " << seed << ", revision " << revision << "\n" << scenario.text());
      Expected<Plan> next = attempt([&] { return grown(built, scenario.yaml, scenario.sets); });
      if (!next) {
        INFO(next.failure->what());
        // Built switches may be full, and the generator's shuffles of 100G links have no pattern for every growth.
        CHECK((revision > 0 && (next.cause().code == "growth-ports" || next.cause().code == "no-medium")));
        ++refused;
        break;
      }
      ++revisions;
      CHECK_THAT(first_broken_promise(built, *next), Catch::Matchers::Equals(""));
      CHECK_THAT(first_fault(*next), Catch::Matchers::Equals(""));
      if (revision == 0) {
        CHECK(next->changes->steps.empty());
        CHECK(std::ranges::none_of(next->bom.purchases, [](const Purchase& own) { return own.tally.order > 0; }));
      }
      built = baseline_of(std::move(*next));
    }
  }
  CHECK(revisions > 20 * refused);
}

/// Tries every number of spines, and every number of links between a leaf and a spine. A leaf has at least `up`
/// uplinks and at most `most`, and built spines stay. Nothing if two tiers cannot take so many leaves.
std::optional<Count> fewest_moves(Count old_leaves, Count old_spines, Count leaves, Count up, Count most, Count radix) {
  std::optional<Count> fewest;
  for (Count spines = old_spines; spines <= up; ++spines) {
    for (Count links = 1; links * leaves <= radix; ++links) {
      if (links * spines < up || links * spines > most) continue;
      const Count moves = old_leaves * old_spines * std::max<Count>(0, up / old_spines - links);
      fewest = std::min(fewest.value_or(moves), moves);
    }
  }
  return fewest;
}

TEST_CASE("growth: the links that move are as few as an exhaustive search finds", "[grow]") {
  Count with_moves = 0;
  for (const Count radix : {8, 12, 16, 24}) {
    const Count half = radix / 2;
    const Sets shape{fmt::format("networks.compute.leaf={{down: {0}, up: {0}}}", half)};
    for (Count old_leaves = 3; old_leaves <= radix; old_leaves += radix / 4 - 1) {
      const BuiltPlan built = baseline_of(plan_of(generic_cluster(old_leaves * half, 1, 400, radix), shape));
      const Count old_spines = switches_of(built.plan).spines;
      for (Count leaves = old_leaves + 1; leaves <= radix + 2; leaves += radix / 4) {
        INFO("radix " << radix << ", " << old_leaves << " to " << leaves << " leaves");
        const Plan next = grown(built, generic_cluster(leaves * half, 1, 400, radix), shape);
        // With a third tier, a spine needs half of its ports for uplinks, and whole leaves stay or go.
        const Count staying_leaves = std::min(old_leaves, half / (half / old_spines));
        const Count moves = fewest_moves(old_leaves, old_spines, leaves, half, half, radix)
                                .value_or((old_leaves - staying_leaves) * half);
        CHECK(switches_of(next).leaves == leaves);
        CHECK(next.networks[0].tiers == (leaves <= radix ? 2 : 3));
        if (leaves <= radix || old_spines > 1) CHECK(links_with_other_ends(built.plan, next) == moves);
        CHECK_THAT(first_broken_promise(built, next), Catch::Matchers::Equals(""));
        with_moves += moves > 0 ? 1 : 0;
      }
    }
  }
  CHECK(with_moves > 20);
}

}  // namespace
}  // namespace fabricbom::core
