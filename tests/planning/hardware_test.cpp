#include "input/library.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {

TEST_CASE("hardware: every system plans with its usual recipe") {
  const Catalog catalog = read_library({}).catalog;
  for (const SystemModel& system : catalog.systems) {
    const std::string& name = catalog.parts[system.part].name;
    CAPTURE(name);
    const Plan plan = plan_of(racks_of(name, 3, system.topology));
    CHECK_THAT(first_fault(plan), Catch::Equals(""));
    CHECK(warning(plan, "unused-bandwidth").empty());
    CHECK(warning(plan, "announced").empty() == !system.announced);
  }
}

TEST_CASE("hardware: quantum takes the InfiniBand of the system's generation") {
  const auto [system, network_switch, host_module] =
      GENERATE(table<std::string, std::string, std::string>({{"dgx-a100", "QM8700", "MMA1T00-HS"},
                                                             {"gb200-nvl72", "QM9700", "MMA4Z00-NS400"},
                                                             {"gb300-nvl72", "Q3400", "MMS4A20-XM800"}}));
  const Plan plan = plan_of(racks_of(system, 6, "quantum"), {"networks.compute.media=optical"});
  CHECK(installed(plan, network_switch) == installed(plan, "compute", Category::network_switch));
  CHECK(installed(plan, host_module) >= plan.site.gpus);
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
             Contains("100G lanes and those at the other 200G lanes"));
}

TEST_CASE("hardware: a server's NVLinks have no cartridges") {
  const ScaleUpTotals nvlink = analyze(plan_of(racks_of("dgx-h100", 1, "quantum"))).totals.scale_up;
  CHECK(nvlink.domains == 4);
  CHECK(nvlink.nvlinks == 4L * 8 * 18);
  CHECK(nvlink.switch_chips == 4L * 4);
  CHECK(nvlink.cartridges == 0);
}

}  // namespace fabricbom::core
