// The scenario's goal and limits, and where each medium gives way to the next.
#include <fmt/core.h>

#include <bit>
#include "explain/explain.hpp"
#include "plan/cable/few_lengths.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

/// What carries the uplinks of one rack's leaves, when their run is measured as `length`.
std::string uplink_medium(const std::string& length, Sets sets) {
  sets.insert(sets.begin(), {"networks={converged: off, management: off, compute: {fiber: any, tiers: 2}}",
                             "media.avoid=" + ethernet_only,
                             fmt::format(R"(floor.measured_lengths="from,to,length\nn0001,n0001,{}")", length)});
  const Plan plan = plan_of(racks_of("gb200-nvl72", 1), sets);
  std::set<std::string> parts;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = plan.catalog->parts[line.part];
    if (line.segment == "leaf-up" || (line.segment == "leaf-spine" && part.category != Category::fiber))
      parts.insert(plan.catalog->family_name(part));
  }
  return joined({parts.begin(), parts.end()}, " ");
}

}  // namespace

TEST_CASE("choice: each medium gives way to the next at exactly its reach") {
  const auto [last, first_beyond, medium, next] = GENERATE(
      table<std::string, std::string, std::string, std::string>({{"2", "2.01", "MCP4Y10", "MCA4J80"},
                                                                 {"5", "5.01", "MCA4J80", "generic-osfp-800g-aec"},
                                                                 {"7", "7.01", "generic-osfp-800g-aec", "MMA4Z00-NS"},
                                                                 {"50", "50.01", "MMA4Z00-NS", "MMS4X00-NS"},
                                                                 {"100", "100.01", "MMS4X00-NS", "MMS4X00-NM"},

                                                                 {"2000", "2000.01", "MMS4X50-NM", "MMS4X90-NR"}}));
  const Sets makers{"networks.compute.prefer_makers=[NVIDIA, generic]"};
  CHECK(uplink_medium(last, makers) == medium);
  CHECK(uplink_medium(first_beyond, makers) == next);
}

// DR takes 2 x $1,200 and two fibers of $50 + $2 a meter; FR 2 x $1,700 and two of $12 + $0.50 a meter, in steps of 25
// m. At 305 m they cost $3,720 and $3,749, and at 310 m $3,740 and $3,749; at 315 m, $3,760 and $3,749.
TEST_CASE("choice: DR gives way to FR where its fiber makes it dearer, and at the latest at 500 m") {
  CHECK(uplink_medium("310", {}) == "MMS4X00-NM");
  CHECK(uplink_medium("310.01", {}) == "MMS4X50-NM");
  const Sets pinned{"networks.compute.spine.pin={modules: MMS4X00-NM}"};
  CHECK(uplink_medium("500", pinned) == "MMS4X00-NM");
  CHECK_THROWS_WITH(uplink_medium("500.01", pinned), Contains("500.01 m"));
}

TEST_CASE("choice: an AOC ends at 30 m") {
  const Sets arista{"networks.compute.switch=dcs-7060x6-64pe"};
  CHECK(uplink_medium("30", arista) == "A-O800-O800");
  CHECK(uplink_medium("30.01", arista) == "OSFP-800G-2VSR4");
}

// From the end of a row of 16 the nearest tray is over 3 m away. In the rack, U47 is 2.8 m from the lowest tray at U11.
TEST_CASE("choice: leaves in the racks turn optics into copper, where the parts exist") {
  const auto copper_share = [](const std::string& system, const std::string& placement) {
    const Plan plan = plan_of(racks_of(system, 16), {"networks.compute.placement=" + placement});
    CHECK(first_fault(plan).empty());
    return 1 - quotient(installed(plan, "compute", Category::module, {"host"}), plan.site.gpus);
  };
  CHECK(copper_share("gb200-nvl72", "end-of-row") == 0);
  CHECK(copper_share("gb200-nvl72", "top-of-rack") == 1);
  CHECK(copper_share("gb300-nvl72", "top-of-rack") == 0);
}

TEST_CASE("choice: the goal and the limits") {
  const Sets arista{"networks.compute.switch=dcs-7060x6-64pe"};
  const auto with = [](Sets sets, const Sets& more) {
    sets.insert(sets.end(), more.begin(), more.end());
    return sets;
  };
  // At 40 m, two multimode modules cost $1,800 and draw 32 W; two LPO cost $1,600 and draw 18 W.
  CHECK(uplink_medium("40", with(arista, {"media.linear_optics=true"})) == "LPO-800G-2DR4");
  CHECK(uplink_medium("40", with(arista, {"media.avoid=OSFP-800G-2VSR4"})) == "OSFP-800G-2XDR4");
  // At 20 m an AOC is $1,600 and 28 W, and the LPO with their fibers $1,780.
  CHECK(uplink_medium("20", with(arista, {"media.linear_optics=true"})) == "A-O800-O800");
  CHECK(uplink_medium("20", with(arista, {"media={linear_optics: true, goal: power}"})) == "LPO-800G-2DR4");
  CHECK(uplink_medium("20", with(arista, {"networks.compute.spine.fiber=single-mode"})) == "OSFP-800G-2XDR4");
  CHECK(uplink_medium("1.5", {"networks.compute.spine.makers=generic"}) == "generic-osfp-800g-aec");
  CHECK(uplink_medium("1.5", {"networks.compute.spine.lengths=[3, 10]"}) == "MCA4J80");
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 2), {"media.linear_optics=true"}), "unused-setting"),
             Contains("allows linear optics, but uses none"));
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 2), {"networks.compute.makers=Cisco"}),
             Contains("not in `makers`") && Contains("remove `makers`"));
}

TEST_CASE("choice: discontinued parts only on request, and with a warning") {
  const Sets in_rack{"networks.converged.placement=top-of-rack"};
  CHECK(installed(plan_of(racks_of("gb300-nvl72", 2), in_rack), "MCP7Y10") == 0);
  const Plan plan = plan_of(racks_of("gb300-nvl72", 2), {in_rack[0], "media.discontinued=true"});
  CHECK(installed(plan, "MCP7Y10") == 2L * 18);
  CHECK_THAT(warning(plan, "discontinued"), Contains("MCP7Y10"));
}

TEST_CASE("choice: a network's own key beats the site's") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4), {"media=optical", "networks.converged.media=cheapest"});
  CHECK(installed(plan, "compute", Category::dac) == 0);
  CHECK(installed(plan, "converged", Category::dac) > 0);
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 4), {"media.rails=2"}),
             Contains("unknown key 'rails' under 'media'"));
}

TEST_CASE("choice: the few lengths that are kept are the cheapest, against brute force") {
  Dice dice(7);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::pair<Count, Money>> wanted;
    for (Count length = dice.from(1, 8); length > 0; --length)
      wanted.emplace_back(dice.from(1, 99),
                          (wanted.empty() ? Money{} : wanted.back().second) + dollars(dice.from(1, 30)));
    const Count most = dice.from(1, 4);
    const auto price_of = [&](unsigned kept) {
      Money sum;
      for (std::size_t own = 0; own < wanted.size(); ++own)
        sum += wanted[own + std::countr_zero(kept >> own)].second * wanted[own].first;
      return sum;
    };
    std::optional<Money> least;
    for (unsigned kept = 1U << (wanted.size() - 1); kept < 1U << wanted.size(); ++kept) {
      if (std::popcount(kept) <= most) least = std::min(least.value_or(price_of(kept)), price_of(kept));
    }
    unsigned found = 0;
    for (const std::size_t index : cheapest_lengths(wanted, most)) found |= 1U << index;
    REQUIRE(std::popcount(found) <= most);
    REQUIRE(price_of(found) == least);
  }
}

TEST_CASE("choice: most_lengths holds every family to that many") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 40), {"floor={most_lengths: 2, cabling: structured}"});
  std::map<std::string, std::set<Length>> lengths;
  for (const Cable& cable : plan.cabling.cables)
    lengths[plan.catalog->family_name(plan.catalog->parts[cable.part])].insert(plan.catalog->parts[cable.part].length);
  CHECK(lengths.at("MFP7E30").size() == 2);
  CHECK(std::ranges::all_of(lengths, [](const auto& family) { return family.second.size() <= 2; }));
  CHECK(first_fault(plan).empty());
}

TEST_CASE("choice: explain says why each cheaper medium lost") {
  const Plan plan = plan_of(racks_of("gb200-nvl72", 8));
  CHECK_THAT(joined(explain_part(plan, "MMS4X00-NS400").front().steps, "\n"),
             Contains("Why not DAC: the runs are longer than the 3 m of MCP7Y00") &&
                 Contains("Why not ACC: the ACC that fits, MCA7J60, is discontinued") && Contains("Why not AEC: ") &&
                 Contains("Why not AOC: ") &&
                 Contains("Why not Multimode: MMA4Z00-NS400 fits, but is multimode, and `fiber` is single-mode") &&
                 Contains("Why not LPO: "));
}

TEST_CASE("choice: what copper and co-packaged switches save is the difference of two plans") {
  const auto check = [](const std::string& choice, const std::string& yaml, const Sets& sets, const Sets& without) {
    const Report report = analyze(plan_of(yaml, sets));
    const Totals other = add_up(plan_of(yaml, without));
    const Saving::Change change = std::ranges::find(report.savings, choice, &Saving::choice)->change.value();
    CHECK(change.modules == report.totals.modules() - other.modules());
    CHECK(change.power == report.totals.all.power - other.all.power);
    CHECK(change.price == report.totals.all.price - other.all.price);
    CHECK(change.modules < 0);
  };
  check("copper and AOC", racks_of("gb300-nvl72", 9), {}, {"media=optical"});
  check("co-packaged switches", racks_of("gb300-nvl72", 9, "quantum"), {"networks.compute.switch=q3450"}, {});
}

}  // namespace fabricbom::core
