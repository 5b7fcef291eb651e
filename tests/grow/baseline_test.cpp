// Growing from a baseline, in cases that are worked out by hand.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "grow/grow.hpp"
#include "support/files.hpp"
#include "support/revisions.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

std::string cisco_racks(Count racks) { return racks_of("gb300-nvl72", racks, "cisco-gb300"); }

/// Checks the promises too.
Plan revision_of(const BuiltPlan& built, const std::string& yaml, const Sets& sets = {}) {
  Plan next = grown(built, yaml, sets);
  CHECK_THAT(first_broken_promise(built, next), Catch::Matchers::Equals(""));
  CHECK_THAT(first_fault(next), Catch::Matchers::Equals(""));
  CHECK(std::ranges::none_of(next.changes->steps, [](const WorkStep& step) { return step.bandwidth_left == 0; }));
  return next;
}

Count moved_links(const Plan& plan, NetworkKind network) {
  return plan.changes->links_by_network.at(network)[State::moved];
}

Tally order_of(const Plan& plan, const std::string& part) {
  for (const Purchase& purchase : plan.bom.purchases) {
    if (same_name(plan.catalog->parts[purchase.part].name, part)) return purchase.tally;
  }
  return {};
}

Count sum_of(std::vector<CsvRow> rows, const std::string& column) {
  Count sum = 0;
  for (CsvRow& row : rows) sum += row[column].empty() ? 0 : std::stol(row[column]);
  return sum;
}

TEST_CASE("growth: a leaf with one uplink cable gets another before it gives that up", "[grow]") {
  // 64 leaves fill their one spine with two links each, and the nearest have both in a twin DAC.
  const std::string site = generic_cluster(128, 1, 400, 8);
  Sets sets{"networks.compute={switch: sn5600, leaf: {down: 2, up: 2}}"};
  const BuiltPlan built = baseline_of(plan_of(site, sets));
  const Count twins = installed(built.plan, "compute", Category::dac, {"leaf-spine"}) +
                      installed(built.plan, "compute", Category::acc, {"leaf-spine"});
  REQUIRE(twins > 0);
  sets.emplace_back("systems.main.count=132");
  CHECK(revision_of(built, site, sets).changes->links.removed == 2 * twins);

  // Eight leaves fill a spine with one link each, so it has no port for a tier above while they run.
  sets = {"networks.compute.leaf={down: 2, up: 1}", "systems.main.count=16"};
  const BuiltPlan full = baseline_of(plan_of(site, sets));
  sets.back() = "systems.main.count=20";
  CHECK_THROWS_WITH(grown(full, site, sets), Contains("growth-outage"));
}

TEST_CASE("growth: spines with free ports take new leaves, and nothing moves", "[grow]") {
  // 68 leaves in each plane have one link to each of 36 spines, whose 128 ports take the 128 leaves of 64 racks.
  const Plan next = revision_of(baseline_of(plan_of(cisco_racks(34))), cisco_racks(64));
  CHECK(switches_of(next) == TierCounts{256, 72, 0});
  CHECK(moved_links(next, NetworkKind::compute) == 0);
  CHECK(order_of(next, "gb300-nvl72").existing == 34);
  CHECK(order_of(next, "gb300-nvl72").order == 30);
}

TEST_CASE("growth: full spines get more beside them, and only the links to those move", "[grow]") {
  // 32 leaves x 4 links fill a spine. 36 leaves take 3 each, and so 12 spines: each leaf moves one link off each of 9.
  const BuiltPlan built = baseline_of(plan_of(cisco_racks(16)));
  const Plan next = revision_of(built, cisco_racks(18));
  CHECK(switches_of(next) == TierCounts{72, 24, 0});
  CHECK(links_with_other_ends(built.plan, next) == 576);
  CHECK(moved_links(next, NetworkKind::compute) == 576);
  // A rack has 3 of the 9 spines, so a step takes down 3 of a leaf's 36 uplinks.
  for (const WorkStep& step : next.changes->steps) {
    if (step.action == Action::move && step.network == NetworkKind::compute)
      CHECK(step.bandwidth_left == Approx(33.0 / 36));
  }
  // The front end's leaves have 26 uplinks. With 28 they need 4 spines, and without 26.
  CHECK(switches_of(next, NetworkKind::converged).spines == 4);
  CHECK(next.changes->cables.counts()[State::moved] > 0);
}

TEST_CASE("growth: a third tier keeps half of the built leaves on their spines", "[grow]") {
  // 16 leaves of 8 uplinks fill 8 spines of 16 ports. Those keep 8 leaves, and 20 leaves make 3 pods.
  const Sets shape{"networks.compute.leaf={down: 8, up: 8}"};
  const BuiltPlan built = baseline_of(plan_of(generic_cluster(128, 1, 400, 16), shape));
  const Plan next = revision_of(built, generic_cluster(160, 1, 400, 16), shape);
  // Each of 8 groups has 3 spines x 8 uplinks, which take 2 superspines.
  CHECK(switches_of(next) == TierCounts{20, 24, 16});
  CHECK(moved_links(next, NetworkKind::compute) == 64);
}

TEST_CASE("growth: links that share a connector are laid again together", "[grow]") {
  const Sets four_planes{"networks.compute.planes=4"};
  revision_of(baseline_of(plan_of(racks_of("gb300-nvl72", 16), four_planes)), racks_of("gb300-nvl72", 50), four_planes);
}

TEST_CASE("growth: later parts may differ, and systems may be retired", "[grow]") {
  const BuiltPlan built =
      baseline_of(plan_of("systems: {old: {model: gb200-nvl72, racks: 8}}", {"networks.compute.switch=sn5600"}));
  const Plan next =
      revision_of(built, "systems: {old: {model: gb200-nvl72, racks: 6}, new: {model: gb300-nvl72, racks: 8}}",
                  {"growth.retire=[r0002]"});
  CHECK(next.site.gpus == 1008);
  CHECK(next.changes->racks.removed == 2);
  CHECK(std::ranges::count(next.racks, "r0002", &Rack::name) + std::ranges::count(next.racks, "r0008", &Rack::name) ==
        0);
  CHECK(installed(next, "SN5600") == installed(built.plan, "SN5600"));
  CHECK(next.network(NetworkKind::compute).planes == 2);
  // A rack that takes the place of a retired one is bought.
  CHECK(order_of(next, "gb200-nvl72").existing == 6);
  CHECK(
      order_of(grown(built, "systems: {old: {model: gb200-nvl72, racks: 8}}", {"growth.retire=[r0002]"}), "gb200-nvl72")
          .order == 1);
}

TEST_CASE("growth: a management network that is added has the switches that ship in the built racks", "[grow]") {
  const BuiltPlan built = baseline_of(plan_of(racks_of("gb300-nvl72", 8), {"networks.management=off"}));
  const Plan next = revision_of(built, racks_of("gb300-nvl72", 8));
  for (const Device& device : next.fabric.devices) {
    if (device.network == NetworkKind::management && next.racks[device.slot.rack].group) CHECK(device.included);
  }
  CHECK(links_of(next, NetworkKind::management, Segment::Layer::host) ==
        links_of(plan_of(racks_of("gb300-nvl72", 8)), NetworkKind::management, Segment::Layer::host));
}

TEST_CASE("growth: a list without media or places is a baseline, with a warning", "[grow]") {
  const Outcome outcome = run_program({"plan", "examples/own-design/site.yaml", "--baseline", "examples/own-design"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, Contains("baseline-guessed"));
}

TEST_CASE("growth: a further hall or building takes the new racks", "[grow]") {
  const BuiltPlan built = baseline_of(plan_of(racks_of("gb300-nvl72", 8)));
  const Plan halls = revision_of(built, racks_of("gb300-nvl72", 12), {"floor.halls=2"});
  CHECK(halls.site.halls.at(1).racks() == 4);
  const Plan campus =
      revision_of(built, racks_of("gb300-nvl72", 16), {"floor.buildings=2", "networks.dci.oversubscription=8:1"});
  CHECK(names_in(campus.site.halls) == Sets{"hall1", "building2-hall1"});
  // 576 GPUs x 800G over 8 are 144 links of 400G.
  CHECK(links_of(campus, NetworkKind::dci, Segment::Layer::peer) == 144);
}

TEST_CASE("growth: new things are named on from the built ones by the site's patterns", "[grow]") {
  const Sets names{"naming.rack=gpu{number:3}"};
  const Plan next =
      revision_of(baseline_of(plan_of(racks_of("gb300-nvl72", 2), names)), racks_of("gb300-nvl72", 3), names);
  CHECK(std::ranges::count(next.racks, "gpu003", &Rack::name) == 1);
  CHECK(std::ranges::count(next.fabric.devices, "gpu003-tray18", &Device::name) == 1);
}

TEST_CASE("growth: what cannot be done is refused with the switch, its ports and the size that fits", "[grow]") {
  const Sets two_tiers{"networks.compute.leaf={down: 4, up: 4}", "networks.compute.tiers=3",
                       "networks.compute.pod.min_leaves=2"};
  const BuiltPlan small_pods = baseline_of(plan_of(generic_cluster(16, 1, 400, 8), two_tiers));
  // A superspine has 8 ports, so 8 pods of 2 leaves of 4 hosts are the most.
  const Expected<Plan> refused = attempt([&] { return grown(small_pods, generic_cluster(80, 1, 400, 8), two_tiers); });
  REQUIRE(!refused);
  CHECK_THAT(refused.failure->what(), Contains("compute-p1-superspine0001") && Contains("needs 10 ports") &&
                                          Contains("2 short") && Contains("stop at 64 GPUs"));

  const BuiltPlan built = baseline_of(plan_of(racks_of("gb300-nvl72", 2)));
  const auto cause = [&](const Sets& sets) {
    return attempt([&] { return grown(built, racks_of("gb300-nvl72", 3), sets); }).cause().message;
  };
  CHECK_THAT(cause({"networks.compute.planes=1"}), Contains("each built host"));
  CHECK_THAT(cause({"topology=quantum"}), Contains("speaks ethernet"));
  CHECK_THAT(cause({"networks.management=off"}), Contains("has a management network"));
  CHECK_THAT(cause({"growth.retire=[n0001]"}), Contains("no rack of systems named 'n0001'"));
}

TEST_CASE("growth: with room for a size, the site reaches it in steps without a move", "[grow]") {
  const Sets room{"growth.room_for_racks=64"};
  BuiltPlan built = baseline_of(plan_of(cisco_racks(4), room));
  CHECK(switches_of(built.plan) == TierCounts{16, 72, 0});
  for (const Count racks : {18, 64}) {
    built = baseline_of(revision_of(built, cisco_racks(racks), room));
    CHECK(built.plan.changes->links.counts()[State::moved] == 0);
  }
}

TEST_CASE("growth: an ordered phase stays as it is while a later one changes", "[grow]") {
  const Sets phases{"phases=[{racks: 4}, {}]"};
  const BuiltPlan planned = baseline_of(plan_of(racks_of("gb300-nvl72", 8), phases));
  const Plan next = grown(planned, racks_of("gb300-nvl72", 6), {phases[0], "growth.ordered_phases=1"});
  CHECK(next.changes->links.counts()[State::moved] + next.changes->links.removed == 0);
  CHECK(order_of(next, "gb300-nvl72").existing == 4);
  CHECK(order_of(next, "gb300-nvl72").order == 2);
  for (const Purchase& purchase : next.bom.purchases) CHECK(purchase.by_phase[0].order == 0);
}

TEST_CASE("growth: folders make a chain, and a grown one keeps its order", "[grow]") {
  const TempFolder folder;
  const auto path = [&](const std::string& name) { return folder / name; };
  const auto plan = [&](const std::string& racks, const std::string& out, const Sets& more) {
    Sets arguments{"plan", "--system", "gb300-nvl72", "--racks", racks, "-o", path(out), "--only", "csv"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_program(arguments);
  };
  REQUIRE(plan("2", "one", {}).status == 0);
  CHECK_THAT(plan("5", "two", {"--baseline", path("one"), "--full"}).out,
             Contains("Changes to the baseline") && Contains("To order") && Contains("of this order; with spares"));
  REQUIRE(plan("9", "three", {"--baseline", path("two"), "--set", "floor.buildings=2"}).status == 0);

  const auto bom = [&](const std::string& name) { return read_csv(path(name + "/bom.csv")); };
  CHECK(sum_of(bom("one"), "order") + sum_of(bom("two"), "order") == [&] {
    std::vector<CsvRow> ordered = bom("three");
    std::erase_if(ordered, [](CsvRow& row) { return row["included"] == "yes"; });
    return sum_of(ordered, "existing");
  }());
  for (CsvRow& row : read_csv(path("three/racks.csv"))) {
    if (row["holds"] == "systems") CHECK(row["state"] == (row["rack"] <= "r0005" ? "existing" : "new"));
  }
  CHECK(read_csv(path("three/changes.csv")).front()["action"] == "install");

  REQUIRE(run_program({"plan", path("three"), "-o", path("again"), "--only", "csv"}).status == 0);
  CHECK(bom("again") == bom("three"));
  // Sites are compared whole: 4 more racks at $5M, and not the difference of the two orders.
  for (const auto& part : json_of({"compare", path("two"), path("three")})
                              .at("change_order")
                              .at("parts")
                              .get<std::vector<nlohmann::json>>()) {
    if (part["part"] == "gb300-nvl72") CHECK(part["add"] == 4);
  }
  CHECK_THAT(run_program({"plan", path("three/plan.json")}).err, Contains("needs-tables"));
  CHECK_THAT(plan("3", "none", {"--baseline", path("one/plan.json")}).err,
             Contains("a baseline is a folder of tables"));
  CHECK_THAT(plan("3", "none", {"--baseline", path("missing")}).err, Contains("there is no folder"));
}

TEST_CASE("growth: the change order to a larger scenario is that of growing", "[grow]") {
  const TempFolder folder;
  const std::string before = folder.write("before.yaml", cisco_racks(34));
  const std::string after = folder.write("after.yaml", cisco_racks(35));
  const auto order = json_of({"compare", before, after})["change_order"];
  CHECK(order["devices_moved"] == 0);
  CHECK(order["cables_moved"] == 0);
  CHECK(order["pieces_returned"] == 0);
}

}  // namespace
}  // namespace fabricbom::core
