#include "catalog/read/library.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {

TEST_CASE("hardware: every system plans with its usual recipe", "[slow]") {
  const Catalog catalog = read_library({}).catalog;
  for (const SystemModel& system : catalog.systems) {
    const std::string& name = catalog.parts[system.part].name;
    CAPTURE(name);
    const Plan plan = plan_of(racks_of(name, 3, system.topology));
    CHECK_THAT(first_fault(plan), Catch::Equals(""));
    CHECK(warning(plan, "unused-bandwidth").empty());
    CHECK(warning(plan, "end-of-life").empty());
    CHECK(warning(plan, "unpriced-lines").empty());
  }
}

TEST_CASE("hardware: quantum takes the InfiniBand of the system's generation") {
  const auto [system, network_switch, host_optic] =
      GENERATE(table<std::string, std::string, std::string>({{"dgx-a100", "QM8700", "MMA1T00-HS"},
                                                             {"gb200-nvl72", "QM9700", "MMA4Z00-NS400"},
                                                             {"gb300-nvl72", "Q3400", "MMS4A20-XM800"}}));
  const Plan plan = plan_of(racks_of(system, 6, "quantum"), {"networks.compute.media=optical"});
  CHECK(installed(plan, network_switch) == installed(plan, "compute", Category::network_switch));
  CHECK(installed(plan, host_optic) >= plan.site.gpus);
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::endpoint) == 4);  // two fabric managers
}

TEST_CASE("hardware: an Ethernet switch drops the recipe's fabric managers") {
  const Plan plan = plan_of(racks_of("gb200-nvl72", 6, "quantum"), {"networks.compute.switch=sn5600"});
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::endpoint) == 0);
  CHECK_THAT(rejection_of(racks_of("gb200-nvl72", 6), {"networks.compute.fabric_managers=2"}),
             Contains("are for InfiniBand"));
}

TEST_CASE("hardware: what a mix or an unmanaged switch costs is warned of") {
  CHECK_THAT(warning(plan_of(racks_of("gb200-nvl72", 2), {"systems.more={model: dgx-h100, count: 8}"}), "mixed-rails"),
             Contains("dgx-h100 has 8 rails"));
  CHECK_THAT(warning(plan_of(racks_of("gb200-nvl72", 2), {"networks.compute.switch=qm9790"}), "no-fabric-managers"),
             Contains("unmanaged"));
}

TEST_CASE("hardware: storage can be InfiniBand, with managers of its own") {
  const Plan plan = plan_of(racks_of("dgx-b200", 3, "quantum"),
                            {"networks={converged: off, storage: {switch: qm9700, fabric_managers: 1}}"});
  CHECK(links_of(plan, NetworkKind::storage, Segment::Layer::endpoint) == 2);
  CHECK_THAT(first_fault(plan), Catch::Equals(""));
}

TEST_CASE("hardware: 200G lanes do not face 100G lanes") {
  CHECK_THAT(refusal_of(racks_of("gb200-nvl72", 2), {"networks.compute.switch=q3400"}),
             Contains("MMS4X00-NS400 has 100G lanes") && Contains("rule lane-rate"));
}

TEST_CASE("hardware: a server's NVLinks have no cartridges") {
  const ScaleUpTotals nvlink = analyze(plan_of(racks_of("dgx-h100", 1, "quantum"))).totals.scale_up;
  CHECK(nvlink.domains == 4);
  CHECK(nvlink.nvlinks == 4L * 8 * 18);
  CHECK(nvlink.switch_chips == 4L * 4);
  CHECK(nvlink.cartridges == 0);
}

TEST_CASE("hardware: NVL36x2 orders the cables between its racks, which stand side by side") {
  const Report report =
      analyze(plan_of(racks_of("gb200-nvl36x2", 6), {"floor={halls: 2, racks_per_row: 3}", "spares=0"}));
  const Plan& plan = report.plan;
  CHECK(plan.site.gpus == 3L * 72);
  const ScaleUpTotals& nvlink = report.totals.scale_up;
  CHECK(std::tuple(nvlink.domains, nvlink.switch_chips, nvlink.nvlinks, nvlink.copper_pairs) ==
        std::tuple(3, 3 * 36, 3 * 1'296, 6 * 2'592));
  const auto line = std::ranges::find(plan.bom.lines, "nvswitch-tray-nvswitch-tray", &BomLine::segment);
  CHECK(line->network == "nvlink");
  CHECK(line->tally.order == 3L * 162);
  for (const RackTie& tie : plan.fabric.rack_ties) {
    const Position& a = plan.floor.positions[plan.fabric.devices[tie.a].slot.rack];
    const Position& b = plan.floor.positions[plan.fabric.devices[tie.b].slot.rack];
    REQUIRE((a.y == b.y && distance(a.x, b.x) == millimeters(600)));
  }
  CHECK(first_fault(plan).empty());
  CHECK_THAT(warning(plan_of(racks_of("gb200-nvl36x2", 3)), "rounded-up"), Contains("3 racks are rounded up to 4"));
}

// Four GPUs of 18 links have 6 to each other: 36. A bridged pair has 12.
TEST_CASE("hardware: GPUs that are joined directly have no switch chips") {
  const auto [system, domains, links, kept] = GENERATE(table<std::string, Count, Count, double>(
      {{"hgx-h100-4", 1, 36, 17.0 / 18}, {"pcie-h100-nvl", 4, 48, 11.0 / 12}}));
  const Report report = analyze(plan_of(racks_of(system, 1), {"systems.main.count=1"}));
  CHECK(report.totals.scale_up.domains == domains);
  CHECK(report.totals.scale_up.nvlinks == links);
  CHECK(report.totals.scale_up.switch_chips == 0);
  CHECK(report.one_domain == (domains == 1));
  const auto link = std::ranges::find(report.failure_domains, "nvlink", &FailureDomain::name);
  CHECK(link->nvlink_degraded == 2);
  CHECK(link->nvlink_kept == Approx(kept));
}

// 20 leaves of 64 uplinks on two spines: 640 links, or 320 cages, or 9 of a chassis's 16 cards.
TEST_CASE("hardware: a chassis gets only the line cards that it needs") {
  const Plan plan =
      plan_of(racks_of("hgx-h100", 1, "none"),
              {"systems.main.count=160", "networks.compute={switch: sn5600, rails: 4, spine: {switch: 7816lr4}}"});
  CHECK(switches_of(plan) == TierCounts{20, 2, 0});
  CHECK(installed(plan, "7800R4C-36PE") == 2L * 9);
  CHECK(first_fault(plan).empty());
}

TEST_CASE("hardware: a Q3200 is two switches in one box, and faces NDR on 100G lanes") {
  // 18 trays on each of 4 rails fill 4 leaves of 36 ports, under 2 spines.
  const Report report =
      analyze(plan_of(racks_of("gb200-nvl72", 1, "none"), {"networks.compute={switch: q3200, media: optical}"}));
  CHECK(switches_of(report.plan) == TierCounts{4, 2, 0});
  CHECK(installed(report.plan, "Q3200") == 3);
  CHECK(std::ranges::find(report.failure_domains, "switch-box", &FailureDomain::name)->worst.cut_off == 72);
  CHECK(first_fault(report.plan).empty());
}

TEST_CASE("hardware: a co-packaged switch takes no modules, while the hosts still do") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 8, "quantum"),
                            {"networks.compute.switch=q3450", "networks.compute.fabric_managers=0"});
  CHECK(installed(plan, "compute", Category::module) == 576);
  CHECK(installed(plan, "compute", Category::fiber) == 2L * 576);
  CHECK(first_fault(plan).empty());
  const Plan ethernet = plan_of(racks_of("vera-rubin-nvl72", 2), {"networks.compute.switch=sn6810"});
  CHECK(installed(ethernet, "generic-mmc12-mpo12") == 2L * 144);
  CHECK_THAT(warning(ethernet, "part-caution"), Contains("SN6810"));
}

TEST_CASE("hardware: ConnectX-6 reaches a QM9700 on splitters with 50G lanes") {
  const Plan plan = plan_of(racks_of("hgx-a100", 4, "quantum"), {"networks.compute.switch=qm9700"});
  CHECK(installed(plan, "MFA7U10") > 0);
  CHECK(installed(plan, "compute", Category::module, {"host", "leaf-down"}) == 0);
  CHECK(first_fault(plan).empty());
}

}  // namespace fabricbom::core
