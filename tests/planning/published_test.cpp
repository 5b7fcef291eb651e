// Each table is a publisher's. None of its figures is known to the planner.
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

Count uplink_modules(const Plan& plan, const std::string& network) {
  return installed(plan, network, Category::module, {"leaf-up", "spine-down", "spine-up", "superspine-down"});
}

Count uplink_fibers(const Plan& plan, const std::string& network) {
  return installed(plan, network, Category::fiber, {"leaf-leaf", "leaf-spine", "spine-superspine"});
}

void check_gb300_compute(const Plan& plan, Count racks, Count uplinks) {
  CHECK(installed(plan, "compute", Category::module, {"host"}) == 72 * racks);
  CHECK(installed(plan, "compute", Category::module, {"leaf-down"}) == 72 * racks);
  CHECK(installed(plan, "compute", Category::fiber, {"host-leaf"}) == 144 * racks);
  CHECK(uplink_modules(plan, "compute") == uplinks);
  CHECK(uplink_fibers(plan, "compute") == uplinks);
}

}  // namespace

// NVIDIA NVL72 AI Factory, Enterprise Reference Architecture with GB300 NVL72, March 2026, Tables 11 and 12.
TEST_CASE("published: NVIDIA GB300 enterprise, compute") {
  const auto [racks, switches, uplinks] = GENERATE(table<Count, Count, Count>(
      {{1, 12, 288}, {2, 12, 288}, {4, 24, 576}, {5, 32, 864}, {6, 32, 864}, {8, 44, 1152}}));
  CAPTURE(racks);
  const Plan plan = plan_of(racks_of("gb300-nvl72", racks, "nvidia-gb300-enterprise"));
  CHECK(installed(plan, "compute", Category::network_switch) == switches);
  check_gb300_compute(plan, racks, uplinks);
  CHECK(installed(plan, "MMA4Z00-NS-FLT") == 72 * racks);
  CHECK(warning(plan, "beyond-published").empty());
  CHECK(first_fault(plan).empty());
}

// The same tables. At eight racks Table 11 prints 512 uplinks and Table 7 prints 448; only 448 fits 11 switches.
TEST_CASE("published: NVIDIA GB300 enterprise, converged and management") {
  struct Printed {
    Count racks, switches, uplinks, storage_dr1, storage_splitters, customer_splitters, edge_twins, oob_twins,
        oob_splitters;
  };
  const Printed row =
      GENERATE(Printed{1, 2, 20, 10, 4, 6, 2 + 4, 2, 2}, Printed{2, 2, 30, 18, 6, 10, 4 + 6, 2, 2},
               Printed{4, 6, 256, 36, 10, 18, 6 + 10, 2, 4}, Printed{5, 9, 320, 46, 12, 24, 6 + 12, 4, 6},
               Printed{6, 10, 384, 54, 14, 28, 8 + 14, 4, 6}, Printed{8, 11, 448, 72, 18, 36, 10 + 18, 4, 8});
  CAPTURE(row.racks);
  const Plan plan = plan_of(racks_of("gb300-nvl72", row.racks, "nvidia-gb300-enterprise"));
  CHECK(installed(plan, "converged", Category::network_switch) == row.switches);
  CHECK(uplink_modules(plan, "converged") == row.uplinks);
  CHECK(uplink_fibers(plan, "converged") == row.uplinks);
  CHECK(installed(plan, "converged", Category::module, {"host"}) == 36 * row.racks);
  CHECK(installed(plan, "converged", Category::module, {"leaf-down"}) == 18 * row.racks + row.edge_twins + 12);
  CHECK(installed(plan, "converged", Category::module, {"storage"}) == row.storage_dr1);
  CHECK(installed(plan, "converged", Category::fiber, {"storage-leaf"}) == row.storage_splitters);
  CHECK(installed(plan, "converged", Category::module, {"customer"}) == 18 * row.racks);
  CHECK(installed(plan, "converged", Category::fiber, {"customer-leaf"}) == row.customer_splitters);
  CHECK(installed(plan, "converged", Category::module, {"support"}) == 48);
  CHECK(installed(plan, "converged", Category::fiber, {"support-leaf"}) == 24);
  CHECK(installed(plan, "SN2201") == 2 * row.racks);
  CHECK(installed(plan, "management", Category::module, {"leaf-up"}) == 4 * row.racks);
  CHECK(installed(plan, "management", Category::module, {"leaf-down"}) == row.oob_twins);
  CHECK(installed(plan, "management", Category::fiber) == row.oob_splitters);
  CHECK(installed(plan, "management", Category::twisted_pair) == 71 * row.racks);
  CHECK_THAT(warning(plan, "management-ports-left-out"), Contains(std::to_string(18 * row.racks) + " nvswitch-tray"));
}

// Cisco N9000 Cloud Reference Architecture with NVIDIA GB300 NVL72, September 2026, Tables 2 and 3, second-hand.
TEST_CASE("published: Cisco GB300") {
  const auto [racks, switches, uplinks] =
      GENERATE(table<Count, TierCounts, Count>({{2, {8, 4, 0}, 288},
                                                {4, {16, 6, 0}, 576},
                                                {8, {32, 12, 0}, 1'152},
                                                {32, {128, 36, 0}, 4'608},
                                                {64, {256, 72, 0}, 9'216},
                                                {256, {1'024, 768, 288}, 73'728},
                                                {1'024, {4'096, 2'304, 1'152}, 294'912}}));
  CAPTURE(racks);
  const Plan plan = plan_of(racks_of("gb300-nvl72", racks, "cisco-gb300"));
  CHECK(switches_of(plan) == switches);
  check_gb300_compute(plan, racks, uplinks);
  CHECK(installed(plan, "OSFPR-800G-DR8") == 72 * racks);
}

TEST_CASE("published: a recipe warns beyond its publisher's tables") {
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 9, "nvidia-gb300-enterprise")), "beyond-published"),
             Contains("72 to 576 GPUs"));
  CHECK_THAT(warning(plan_of(racks_of("gb200-nvl72", 2, "nvidia-gb300-enterprise"), {"networks.compute.planes=1"}),
                     "beyond-published"),
             Contains("of gb300-nvl72"));
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 4, "cisco-gb300")), "unpublished-networks"),
             Contains("converged and management"));
}

TEST_CASE("published: rail-optimized fat trees") {
  struct Design {
    const char* source;
    Count servers, nics, speed, radix, planes;
    TierCounts switches;
    Sets sets;
  };
  const Sets packed{"networks.compute.pack_rails=true"};
  const Sets ocp{"networks.compute.pack_rails=true", "networks.compute.tiers=2", "networks.compute.uplink_speed=800G",
                 "networks.compute.leaf={down: 64, up: 32}"};
  const Sets hpn{"networks.compute.uplink_speed=400G", "networks.compute.leaf={down: 128, up: 60}",
                 "networks.compute.spine.reserved=8"};
  for (const Design& design :
       std::vector<Design>{{"Insights into DeepSeek-V3, Table 3", 2'048, 1, 400, 64, 1, {64, 32, 0}},
                           {"Insights into DeepSeek-V3, Table 3", 65'536, 1, 400, 64, 1, {2'048, 2'048, 1'024}},
                           {"Al-Fares et al., SIGCOMM 2008", 27'648, 1, 100, 48, 1, {1'152, 1'152, 576}},
                           {"DGX SuperPOD B200", 64, 8, 400, 64, 1, {16, 8, 0}},
                           {"DGX SuperPOD B200", 256, 8, 400, 64, 1, {64, 32, 0}},
                           {"DGX SuperPOD B200", 512, 8, 400, 64, 1, {128, 128, 64}},
                           {"DGX SuperPOD B200", 2'048, 8, 400, 64, 1, {512, 512, 256}},
                           {"DGX SuperPOD B300", 64, 8, 400, 128, 2, {16, 8, 0}},
                           {"DGX SuperPOD B300", 1'024, 8, 400, 128, 2, {256, 128, 0}},
                           {"DGX SuperPOD B300 XDR", 288, 8, 800, 144, 1, {32, 18, 0}},
                           {"DGX SuperPOD B300 XDR", 1'296, 8, 800, 144, 1, {144, 72, 0}},
                           {"NVIDIA HGX AI Factory, B300", 32, 8, 400, 128, 2, {8, 4, 0}, packed},
                           {"NVIDIA HGX AI Factory, B300", 128, 8, 400, 128, 2, {32, 16, 0}, packed},
                           {"OCP training fabric", 8, 8, 400, 128, 1, {1, 1, 0}, ocp},
                           {"OCP training fabric", 32, 8, 400, 128, 1, {4, 2, 0}, ocp},
                           {"OCP training fabric", 128, 8, 400, 128, 1, {16, 8, 0}, ocp},
                           {"Alibaba HPN, SIGCOMM 2024", 1'920, 8, 200, 256, 2, {240, 120, 0}, hpn}}) {
    CAPTURE(design.source, design.servers);
    CHECK(switches_of(plan_of(generic_cluster(design.servers, design.nics, design.speed, design.radix, design.planes),
                              design.sets)) == design.switches);
  }
}

// DGX SuperPOD Reference Architecture featuring DGX GB200, September 2025, Table 4.1 and the single-unit figure.
TEST_CASE("published: SuperPOD GB200, with pods cut by rail") {
  const auto [racks, switches] = GENERATE(
      table<Count, TierCounts>({{8, {32, 9, 0}}, {16, {64, 48, 18}}, {32, {128, 96, 36}}, {128, {512, 384, 144}}}));
  const Plan plan = plan_of(racks_of("gb200-nvl72", racks, "nvidia-gb200-superpod"));
  CHECK(switches_of(plan) == switches);
  std::map<Count, std::set<Count>> rails_by_pod;
  for (const Device& device : plan.fabric.devices) {
    if (device.network == NetworkKind::compute && device.tier == Tier::leaf && device.pod > 0)
      rails_by_pod[device.pod].insert(device.rail);
  }
  CHECK(std::ranges::all_of(rails_by_pod, [](const auto& pod) { return pod.second.size() == 1; }));
}

// DGX SuperPOD Reference Architecture featuring DGX H100, September 2023, Tables 4, 7 and 8.
TEST_CASE("published: SuperPOD H100, with its fabric managers") {
  const auto [nodes, switches, down, up] = GENERATE(table<Count, TierCounts, Count, Count>(
      {{31, {8, 4, 0}, 252, 256}, {63, {16, 8, 0}, 508, 512}, {127, {32, 16, 0}, 1'020, 1'024}}));
  const std::string yaml = racks_of("dgx-h100", 1, "nvidia-h100-superpod");
  const Plan plan = plan_of(yaml, {"systems.main.count=" + std::to_string(nodes)});
  CHECK(switches_of(plan) == switches);
  CHECK(installed(plan, "compute", Category::fiber, {"host-leaf", "fabric-manager-leaf"}) == down);
  CHECK(uplink_fibers(plan, "compute") == up);
  CHECK(installed(plan, "compute", Category::module, {"host"}) == 4 * nodes);
  CHECK(installed(plan, "compute", Category::module, {"fabric-manager"}) == 4);
  // Every cage of every switch has a twin: 1,536 at 127 nodes.
  CHECK(installed(plan, "compute", Category::module, {"leaf-down", "leaf-up", "spine-down"}) ==
        32 * (switches.leaves + switches.spines));
  CHECK(first_fault(plan).empty());
  CHECK_THAT(warning(plan_of(yaml, {"systems.main.count=" + std::to_string(nodes + 1)}), "no-fabric-managers"),
             Contains("leave 0"));
}

// Table 3 of each edition of the DGX SuperPOD Reference Architecture; that of GB300 is second-hand.
TEST_CASE("published: SuperPOD B200, B300 and GB300") {
  const auto [recipe, system, count, switches] = GENERATE(table<std::string, std::string, Count, TierCounts>(
      {{"nvidia-b200-superpod", "dgx-b200", 128, {32, 16, 0}},
       {"nvidia-b200-superpod", "dgx-b200", 512, {128, 128, 64}},
       {"nvidia-b300-superpod", "dgx-b300", 256, {64, 32, 0}},
       {"nvidia-b300-superpod-xdr", "dgx-b300", 288, {32, 18, 0}},
       {"nvidia-gb300-superpod", "gb300-nvl72", 16, {16, 8, 0}},
       {"nvidia-gb300-superpod", "gb300-nvl72", 32, {32, 18, 0}},
       {"nvidia-gb300-superpod", "gb300-nvl72", 128, {128, 72, 0}}}));
  CAPTURE(recipe, count);
  CHECK(switches_of(plan_of(racks_of(system, 1, recipe), {"systems.main.count=" + std::to_string(count)})) == switches);
}

}  // namespace fabricbom::core
