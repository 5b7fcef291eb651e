#include <fmt/core.h>
#include <catch2/catch.hpp>
#include <set>

#include "measures/latency.hpp"
#include "measures/totals.hpp"
#include "report/outage.hpp"
#include "report/report.hpp"
#include "support/files.hpp"
#include "support/layout_rules.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

/// GB200 on a fabric of its own, before GB300.
std::string two_generations(Count old_racks, Count new_racks, const std::string& topology = "quantum") {
  return fmt::format(
      "topology: {}\nsystems:\n  old: {{model: gb200-nvl72, racks: {}, network: compute2}}\n"
      "  new: {{model: gb300-nvl72, racks: {}}}\n",
      topology, old_racks, new_racks);
}

std::string on_one_pair(const std::string& model, Count servers) {
  return fmt::format(
      "topology: spectrum-x\nsystems: {{main: {{model: {}, count: {}}}}}\n"
      "networks: {{converged: {{on_compute_leaves: true}}}}\n",
      model, servers);
}

/// The tables that it writes are the same when it is read from them.
void check_reads_back(const std::string& yaml) {
  const TempFolder folder;
  REQUIRE(run_program({"plan", folder.write("site.yaml", yaml), "-o", folder / "first"}).status == 0);
  REQUIRE(run_program({"plan", folder / "first", "-o", folder / "folder"}).status == 0);
  REQUIRE(run_program({"plan", folder / "first/plan.json", "-o", folder / "json"}).status == 0);
  for (const std::string file : {"/links.csv", "/devices.csv", "/bom.csv"}) {
    CHECK(read_bytes(folder / "folder" + file) == read_bytes(folder / "first" + file));
    CHECK(read_bytes(folder / "json" + file) == read_bytes(folder / "first" + file));
  }
}

}  // namespace

TEST_CASE("two fabrics: each is what its systems would get alone, under one front end") {
  const Plan plan = plan_of(two_generations(16, 32));
  CHECK(first_fault(plan).empty());
  CHECK(switches_of(plan, NetworkKind::compute2) == switches_of(plan_of(racks_of("gb200-nvl72", 16, "quantum"))));
  CHECK(switches_of(plan) == switches_of(plan_of(racks_of("gb300-nvl72", 32, "quantum"))));
  CHECK(links_of(plan, NetworkKind::compute2, Segment::Layer::host) == 16L * 72);
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::host) == 32L * 72);
  // A GB200 tray has two DPUs of two ports, and a GB300 tray one.
  CHECK(links_of(plan, NetworkKind::converged, Segment::Layer::host) == 18L * (16 * 4 + 32 * 2));
  for (const Device& device : plan.fabric.devices) {
    if (device.network && is_compute(*device.network))
      REQUIRE(plan.catalog->parts[device.part].name == (device.network == NetworkKind::compute ? "Q3400" : "QM9700"));
  }
  check_reads_back(two_generations(2, 3));
}

TEST_CASE("two fabrics: the second may have another recipe and keys of its own") {
  const Plan plan =
      plan_of(two_generations(8, 8, "spectrum-x"), {"networks.compute2={topology: quantum, oversubscription: '2:1'}"});
  const Totals totals = add_up(plan);
  CHECK(std::pair(totals.networks[0].planes, totals.networks[0].subnets) == std::pair<Count, Count>(2, 0));
  CHECK(std::pair(totals.networks[1].planes, totals.networks[1].subnets) == std::pair<Count, Count>(1, 1));
  CHECK(totals.networks[0].oversubscription <= 1);
  CHECK(totals.networks[1].oversubscription > 1.5);
  CHECK(plan.scenario.reliability.failover == Share{});
}

TEST_CASE("two fabrics: a failure takes the GPUs of the fabric that it is in") {
  const Plan plan = plan_of(two_generations(2, 8));
  const Impact second = fail_targets(plan, {"plane:compute2/1"}).gpus;
  CHECK(std::tuple(second.cut_off, second.kept, second.idle) == std::tuple(144L, 1.0, 0L));
  CHECK(fail_targets(plan, {"plane:compute2/1", "plane:compute/1"}).gpus.cut_off == 720);
  // A tray of each generation idles the 68 other GPUs of its rack.
  const Impact trays = fail_targets(plan, {"device:r0001-tray01", "device:r0005-tray01"}).gpus;
  CHECK(std::pair(trays.cut_off, trays.idle) == std::pair(8L, 136L));
  CHECK(fail_targets(plan, {"gpu:r0001-tray01/1"}).gpus.idle == 71);
  const Report report = analyze_alone(plan_of(two_generations(2, 8)));
  CHECK(std::ranges::find(report.reliability.causes, "nic", &Cause::name)->parts == 720);
}

TEST_CASE("two fabrics: Slurm gets every host, under a root for each fabric") {
  const TempFolder folder;
  const Outcome run = run_program(
      {"export", folder.write("site.yaml", two_generations(4, 4)), "--to", "slurm-tree", "-o", folder / "t.conf"});
  CHECK_THAT(run.err, Contains("2 parts"));
  CHECK_THAT(read_bytes(folder / "t.conf"),
             Contains("r0001-tray[01-18]") && Contains("r0008-tray[01-18]") && Contains("SwitchName=root002"));
}

TEST_CASE("two fabrics: they pass a design review at random sizes", "[property][slow]") {
  for (unsigned seed = 1; seed <= trials(12); ++seed) {
    Dice dice(seed);
    const std::string yaml = two_generations(dice.from(1, 40), dice.from(1, 40), dice.among({"quantum", "spectrum-x"}));
    const Sets sets{dice.among({"floor.halls=1", "floor.halls=2", "floor.hall_power=1.5 MW", "floor.buildings=2"}),
                    dice.among({"spares=2%", "phases=[{racks: 1}, {}]", "floor.cabling=structured"})};
    CAPTURE(seed, yaml, sets);
    const Report report = analyze_alone(plan_of(yaml, sets));
    CHECK_THAT(first_layout_fault(report.plan) + first_fault(report.plan), Catch::Equals(""));
    CHECK_THAT(warning(report.plan, "single-point-of-failure"), Catch::Equals(""));
  }
}

TEST_CASE("two fabrics: keys that contradict each other are named") {
  CHECK_THAT(rejection_of(two_generations(2, 2), {"systems.new.network=compute2"}), Contains("none on compute"));
  CHECK_THAT(rejection_of(two_generations(2, 2), {"networks.compute2=off"}), Contains("'old' are on compute2"));
  CHECK_THAT(rejection_of(two_generations(2, 2), {"networks.compute=off"}), Contains("no compute network"));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 2), {"networks.compute2.tiers=2"}),
             Contains("no system is on compute2"));
  CHECK_THAT(rejection_of(two_generations(2, 2), {"floor.buildings=2", "networks.dci.bandwidth=8T"}),
             Contains("has two"));
}

TEST_CASE("one pair: two switches carry both networks, and either may fail") {
  const auto [model, servers, cut_off] =
      GENERATE(table<std::string, Count, Count>({{"dgx-b300", 4, 0}, {"dgx-b300", 11, 0}, {"dgx-h100", 8, 32}}));
  const Plan plan = plan_of(on_one_pair(model, servers), {"networks.management.uplink_to=converged"});
  CHECK(first_fault(plan).empty());
  CHECK(switches_of(plan) == TierCounts{2});
  CHECK(installed(plan, "SN5610") == 2);
  CHECK(links_of(plan, NetworkKind::converged, Segment::Layer::peer) == 8);
  std::set<std::pair<DeviceId, std::uint32_t>> cages;
  for (const CageId id : plan.fabric.cages.ids()) {
    const Cage& cage = plan.fabric.cages[id];
    if (plan.fabric.devices[cage.device].network == NetworkKind::compute && plan.fabric.kind_of(id).prefix.empty())
      REQUIRE((cages.emplace(cage.device, cage.number).second && cage.number < 64));
  }
  // With one plane, half of the rails are on each switch.
  const OutageReport outage = fail_targets(plan, {"device:compute-p1-leaf0001"});
  CHECK(outage.gpus.cut_off == cut_off);
  CHECK(std::tuple(outage.networks[1].impact.cut_off, outage.networks[1].impact.degraded,
                   outage.networks[1].others_cut_off) == std::tuple(0L, servers * 8, 0L));
  CHECK_THAT(warning(analyze_alone(plan).plan, "paper-redundancy"), Catch::Equals(""));
  check_reads_back(on_one_pair(model, servers));
}

TEST_CASE("one pair: only a fabric of one plane has paths through both switches") {
  CHECK(longest_paths(plan_of(on_one_pair("dgx-b300", 4))).front().switches == 1);
  CHECK(longest_paths(plan_of(on_one_pair("dgx-h100", 4))).front().switches == 2);
  // The pair joins the management switches of the two racks.
  CHECK(fail_targets(plan_of(on_one_pair("dgx-b300", 6), {"networks.management.uplink_to=converged"}), {"feed:A"})
            .networks[2]
            .bisection_before > Speed{});
}

TEST_CASE("one pair: what it cannot hold or be is refused") {
  // A switch has 64 cages. 12 servers take 48 for compute and 12 for their DPUs, and the peer links the last 4.
  CHECK_THAT(refusal_of(on_one_pair("dgx-b300", 12)),
             Contains("48 cages") && Contains("88 GPUs") && !Contains("converged.switch"));
  CHECK_THAT(refusal_of(on_one_pair("dgx-b300", 40)), Contains("largest that fits is 88 GPUs"));
  CHECK_THAT(rejection_of(on_one_pair("dgx-h100", 4), {"networks.converged.endpoints.storage.own_leaves=true"}),
             Contains("`own_leaves`"));
  CHECK_THAT(rejection_of(on_one_pair("dgx-h100", 4), {"topology=quantum"}), Contains("InfiniBand"));
  CHECK_THAT(rejection_of(on_one_pair("dgx-h100", 4), {"networks.compute.tiers=2"}), Contains("compute.tiers"));
  CHECK_THAT(rejection_of(on_one_pair("dgx-h100", 4), {"networks.converged.switch=sn5400"}),
             Contains("different switches"));
}

}  // namespace fabricbom::core
