#include "generate/size/site.hpp"
#include <fmt/core.h>
#include <catch2/catch.hpp>
#include "generate/size/size.hpp"
#include "measures/trays.hpp"
#include "report/outage.hpp"
#include "report/report.hpp"
#include "report/tables/summary.hpp"
#include "support/layout_rules.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

const FailureDomain& class_on(const Report& report, std::string_view network, std::string_view name) {
  const auto found = std::ranges::find_if(report.failure_domains, [&](const FailureDomain& domain) {
    return domain.network == network && domain.name == name;
  });
  REQUIRE(found != report.failure_domains.end());
  return *found;
}

std::set<std::string> rooms_of_tier(const Plan& plan, Tier tier, Count plane) {
  std::set<std::string> rooms;
  for (const Device& device : plan.fabric.devices) {
    if (device.network == NetworkKind::compute && device.tier == tier && device.plane == plane)
      rooms.insert(plan.site.room(plan.racks[device.slot.rack].hall).name);
  }
  return rooms;
}

/// Links between switches, and half a spine's ports for each switch.
Count weight_with(const std::string& yaml, const Sets& sets, Count radix) {
  const Request request = request_of(yaml, sets);
  const Piece piece = size_networks(request.scenario, make_site(request.scenario, *request.catalog), *request.catalog)
                          .networks[0]
                          .pieces[0];
  const Count leaves = count_of(piece.leaves);
  return leaves * piece.up + piece.upper.spines() * piece.upper.spine_up +
         (leaves + piece.upper.spines() + piece.upper.superspines()) * radix / 2;
}

}  // namespace

TEST_CASE("site: our own recipes pass a design review at random sizes", "[property][slow]") {
  for (unsigned seed = 1; seed <= trials(40); ++seed) {
    Dice dice(seed);
    const std::string model =
        dice.among({"gb300-nvl72", "gb200-nvl72", "gb200-nvl36x2", "vera-rubin-nvl72", "dgx-h100", "hgx-b200"});
    const Count racks = dice.one_in(4) ? dice.from(60, 130) : dice.from(8, 40);
    const std::string yaml = racks_of(model, racks, dice.among({"spectrum-x", "quantum"}));
    Sets sets{dice.among({"floor.halls=1", "floor.halls=2", "floor.halls=3", "floor.hall_power=1.5 MW",
                          "floor={buildings: 2, halls: 2}"})};
    if (dice.one_in(3))
      sets.emplace_back("networks={compute: {span: site}, converged: {span: site}, management: {span: site}}");
    if (dice.one_in(4)) sets.push_back("networks.compute.oversubscription=" + dice.among({"2:1", "3:1"}));
    if (dice.one_in(4)) sets.emplace_back("networks.converged.endpoints.storage.height_u=2");
    if (dice.one_in(2)) sets.push_back(fmt::format("phases=[{{racks: {}}}, {{}}]", dice.from(1, racks / 2)));
    CAPTURE(seed, yaml, sets);
    const Report report = analyze_alone(plan_of(yaml, sets));
    CHECK_THAT(first_layout_fault(report.plan), Catch::Equals(""));
    CHECK_THAT(first_fault(report.plan), Catch::Equals(""));
    CHECK_THAT(warning(report.plan, "single-point-of-failure"), Catch::Equals(""));
  }
}

TEST_CASE("site: the review sees what an earlier layout got wrong") {
  const std::string yaml = racks_of("gb300-nvl72", 8);
  CHECK_THAT(first_layout_fault(plan_of(yaml, with_full_leaves())), Contains("one leaf of each rail"));
  CHECK_THAT(first_layout_fault(plan_of(yaml, {"floor={halls: 2, core_rooms: 1}"})), Contains("core1"));
  CHECK_THAT(first_layout_fault(plan_of(yaml, {"floor.feeds=1"})), Contains("feed 1"));
}

TEST_CASE("site: the split of a leaf is the cheapest of all with whole racks", "[slow]") {
  const auto [racks, ratio] = GENERATE(table<Count, Count>({{64, 2}, {20, 2}, {40, 3}, {24, 1}, {100, 3}}));
  const std::string yaml = racks_of("gb200-nvl72", racks, "quantum") + "floor: {halls: 1}\n";
  const Sets alone{"networks={converged: off, management: off}", "networks.compute.fabric_managers=0"};
  Count least = std::numeric_limits<Count>::max();
  for (const Count down : {18, 36}) {
    for (Count up = round_up(ceil_div(down, ratio), 2); down + up <= 64; up += 2) {
      const bool has_pods = ceil_div(racks * 18, down) * 4 > 64;
      for (Count pod = 8; pod <= (has_pods ? 32 : 8); pod += 4) {
        Sets sets = alone;
        sets.push_back(fmt::format("networks.compute.leaf={{down: {}, up: {}}}", down, up));
        sets.push_back(fmt::format("networks.compute.pod.min_leaves={}", pod));
        least = std::min(least, weight_with(yaml, sets, 64));
      }
    }
  }
  Sets sets = alone;
  sets.push_back(fmt::format("networks.compute.oversubscription={}:1", ratio));
  CAPTURE(racks, ratio);
  CHECK(weight_with(yaml, sets, 64) == least);
}

TEST_CASE("site: 64 GB200 racks at 2:1 take leaves of two racks") {
  // 128 leaves with 20 uplinks, for the managers too; 8 pods of 16 with 10 spines; 10 groups of 4 superspines.
  CHECK(switches_of(plan_of(racks_of("gb200-nvl72", 64, "quantum"), {"networks.compute.oversubscription=2:1"})) ==
        TierCounts{128, 80, 40});
}

TEST_CASE("site: racks are split on request or for want of ports, and the plan says so") {
  const std::string yaml = racks_of("gb300-nvl72", 7);
  CHECK(warning(plan_of(yaml), "split-racks").empty());
  // 126 hosts are 64 + 62, and the 65th is in the fourth rack.
  CHECK_THAT(warning(plan_of(yaml, {"networks.compute.whole_racks=false"}), "split-racks"),
             Contains("1 rack is split") && Contains("`whole_racks` is false"));
  CHECK_THAT(warning(plan_of(yaml, {"networks.compute.switch={radix: 32, speed: 400G}"}), "split-racks"),
             Contains("cannot reach this size"));
  // Two tiers hold 96 whole racks, or 113 split ones.
  CHECK_THAT(warning(plan_of(racks_of("gb200-nvl72", 100)), "extra-tier"), Contains("tiers: 2"));
  CHECK_FALSE(warning(plan_of(racks_of("gb200-nvl72", 100), {"networks.compute.tiers=2"}), "split-racks").empty());
}

TEST_CASE("site: each plane has a core room, and one plane has both") {
  const Plan two = plan_of(racks_of("gb300-nvl72", 12), {"floor={halls: 2, core_rooms: [north, south]}"});
  CHECK(rooms_of_tier(two, Tier::spine, 1) == std::set<std::string>{"north"});
  CHECK(rooms_of_tier(two, Tier::spine, 2) == std::set<std::string>{"south"});
  const Report report = analyze_alone(two);
  CHECK(class_on(report, "compute", "core-room").count == 2);
  CHECK(std::pair(class_on(report, "compute", "core-room").worst.cut_off,
                  class_on(report, "compute", "core-room").worst.kept) == std::pair(0L, 0.5));
  CHECK(class_on(report, "compute", "hall").worst.cut_off == 6L * 72);
  CHECK(fail_targets(two, {"core-room:*"}).gpus.cut_off == 12L * 72);

  const Plan one = plan_of(racks_of("gb200-nvl72", 2), {"floor.halls=2"});
  CHECK(rooms_of_tier(one, Tier::spine, 1) == std::set<std::string>{"core1", "core2"});
  CHECK(fail_targets(one, {"feed:A"}).gpus.degraded + fail_targets(one, {"feed:A"}).gpus.cut_off == 0);
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 12), {"floor={halls: 2, core_rooms: [{name: a, max_power: 5 kW}, b]}"}),
             Contains("power-limit") && Contains("equipment in a"));
}

TEST_CASE("site: planes have trays and ducts of their own") {
  const std::string yaml = racks_of("gb300-nvl72", 8) + "floor: {buildings: 2}\nnetworks: {compute: {span: site}}\n";
  const Plan plan = plan_of(yaml);
  CHECK(fail_targets(plan, {"duct:building1/A"}).gpus.degraded == 4L * 72);
  CHECK(fail_targets(plan, {"duct:building1"}).gpus.cut_off == 4L * 72);
  CHECK(fail_targets(plan, {"tray:building1-hall1/row1/B"}).gpus.cut_off == 0);
  CHECK(fail_targets(plan, {"tray:building1-hall1/row1"}).gpus.cut_off == 4L * 72);

  const Report shared = analyze_alone(plan_of(yaml, {"floor.pathways=shared"}));
  CHECK(class_on(shared, "compute", "duct").worst.cut_off == 4L * 72);
  CHECK(shared.plan.warnings.front().code == "single-point-of-failure");
  CHECK_THAT(shared.plan.warnings.front().message,
             Contains("duct:building1 cuts off 288 GPUs") && Contains("floor.pathways is `shared`"));
  CHECK_THAT(split(summary_text(shared, shared.plan.warnings, false), '\n').at(1), Contains("SINGLE POINT OF FAILURE"));
}

TEST_CASE("site: links leave a room in trunks, and trays are counted at its walls") {
  // Each hall has 3 racks on 4 leaves of a plane, with 56 uplinks each: 224 links, in 6 trunks of 36 and 15 mm and one
  // of 9 and 8 mm.
  const Report report = analyze_alone(
      plan_of(racks_of("gb300-nvl72", 6), {"floor.halls=2", "networks={converged: off, management: off}"}));
  CHECK(count_of(report.plan.cabling.trunks) == 2L * 2 * 7);
  REQUIRE(report.room_exits.size() == 6);
  const RoomExit& hall = report.room_exits.front();
  CHECK(std::tuple(hall.links, hall.cables, hall.trays) == std::tuple(224, 7, 1));
  CHECK(hall.area_mm2 == Approx(6 * 176.715 + 50.265).margin(0.01));
  CHECK(report.room_exits.back().links == 448);
  CHECK(plan_of(racks_of("gb300-nvl72", 6)).cabling.trunks.empty());
}

TEST_CASE("site: a row keeps room for coolant units and cable managers") {
  // r0001, a coolant unit, r0002, a manager, n0001, a manager, n0002: 0.6, 0.6, 0.6, 0.3, 0.8, 0.3 and 0.8 m.
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4));
  std::vector<Count> from_first;
  for (const Position& at : plan.floor.positions) from_first.push_back((at.x - plan.floor.positions[RackId{0}].x).raw);
  CHECK(from_first == std::vector<Count>{0, 1'200, 2'200, 3'300, 4'000, 4'600});
}

TEST_CASE("site: cabinets and PDUs are bought for the racks that the planner fills") {
  // 8 racks of 4 servers at 10.2 kW need 2 PDUs on each of 2 feeds.
  const Plan plan = plan_of(racks_of("dgx-h100", 8, "none"));
  CHECK(installed(plan, "generic-server-cabinet") == 8);
  CHECK(installed(plan, "generic-pdu") == 8L * 4);
  CHECK(installed(plan_of(racks_of("gb300-nvl72", 2, "none")), "generic-") == 0);
  CHECK(installed(plan_of(racks_of("dgx-h100", 8, "none"), {"floor.power_supply=dc"}), "generic-pdu") == 0);
}

TEST_CASE("site: phases go by hall or building, and the core is where the first one is") {
  const std::string yaml =
      racks_of("gb300-nvl72", 24) + "floor: {buildings: 3, halls: 2}\nnetworks: {compute: {span: site}}\n";
  const Plan plan = plan_of(yaml, {"phases=[{hall: building1-hall1}, {building: Building2}, {}]"});
  CHECK(std::tuple(plan.site.phases[0].end_rack, plan.site.phases[1].end_rack, plan.site.phases[2].end_rack) ==
        std::tuple(4, 16, 24));
  CHECK(rooms_of_tier(plan, Tier::spine, 2) == std::set<std::string>{"building1-core2"});
  CHECK_THAT(first_layout_fault(plan), Catch::Equals(""));
  CHECK_THAT(rejection_of(yaml, {"phases=[{hall: building1-hall3}, {}]"}), Contains("no hall with GPUs named"));

  CHECK_THAT(rejection_of(yaml, {"phases=[{building: building2}, {building: building1}, {}]"}),
             Contains("in that order"));
}

TEST_CASE("site: a building whose GPUs have all failed takes no bandwidth from the others") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 12), {"floor.buildings=3", "networks.dci.oversubscription=4:1"});
  const Impact impact = fail_targets(plan, {"hall:building3-*"}).gpus;
  CHECK(std::pair(impact.cut_off, impact.kept) == std::pair(4L * 72, 1.0));
}

}  // namespace fabricbom::core
