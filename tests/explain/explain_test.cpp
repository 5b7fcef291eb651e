#include "explain/explain.hpp"

#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {

TEST_CASE("explain: why there are 18 spines and not 16") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 32, "nvidia-gb300-superpod"), {"spares.switch=0"});
  const std::vector<Explanation> lines = explain_part(plan, "q3400");
  REQUIRE(lines.size() == 2);
  CHECK_THAT(joined(lines[0].steps, " "), Contains("576 hosts") && Contains("4 x 8 = 32 leaves"));
  CHECK_THAT(joined(lines[1].steps, " "),
             Contains("32 leaves x 72 uplinks = 2,304 links") && Contains("at least 16 spines") &&
                 Contains("16 does not divide 72; the next divisor is 18") && Contains("$1,800,000"));
}

TEST_CASE("explain: every line has steps, and its parts are found where they sit", "[slow]") {
  for_random_plans(6'000, 15, [](const Plan& plan, Dice&) {
    for (const BomLine& line : plan.bom.lines) {
      const Part& part = plan.catalog->parts[line.part];
      CAPTURE(part.name, line.network, line.segment);
      const std::vector<Explanation> lines = explain_part(plan, part.name);
      const auto own = std::ranges::find(lines, &line, &Explanation::line);
      REQUIRE(own != lines.end());
      CHECK(own->steps.size() >= 2);
      if (plan.site.rooms() > 1 || part.category == Category::nvlink || part.category == Category::other) continue;
      CHECK_THAT(own->where, Catch::StartsWith(grouped(line.tally.installed) + " "));
    }
  });
}

}  // namespace fabricbom::core
