// Vera Rubin, other makers' hardware, generic servers, splitters and shuffles.
#include "command/plan_files.hpp"
#include "design/tables/same_tables.hpp"
#include "failures/causes.hpp"
#include "failures/failure_domains.hpp"
#include "formats/yaml/values.hpp"
#include "input/open_scenario.hpp"
#include "planner/planner.hpp"
#include "report/outage.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

std::string servers_of(const std::string& model, Count count) {
  return "systems: {main: {model: " + model + ", count: " + std::to_string(count) + "}}\n";
}

/// Also when it is read back from its tables.
void check_sound(const Plan& plan) {
  CHECK_THAT(first_fault(plan), Catch::Equals(""));
  const TempFolder temp;
  write_plan_files(analyze_alone(plan), temp.path(), {.xlsx = false});
  CHECK(have_same_tables(
      plan, plan_design(*OpenScenario({.path = temp.path()}).request().design, plan.scenario, plan.catalog, {})));
}

}  // namespace

TEST_CASE("Vera Rubin: Ethernet on two planes of SN6600-LD, with flat modules") {
  const Plan plan = plan_of("systems: {main: {model: vera-rubin-nvl72, racks: 3}}\nmedia: optical");
  CHECK(plan.network(NetworkKind::compute).planes == 2);
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::host) == 3L * 18 * 8);
  CHECK(installed(plan, "SN6600-LD") == installed(plan, "compute", Category::network_switch));
  CHECK(installed(plan, "MMS4C11") == installed(plan, "MMS4C11-flat"));
  CHECK_THAT(warning(plan, "announced"), Contains("MMS4C10-XM800") && !Contains("vera-rubin"));
}

TEST_CASE("MI355X: a mesh of 28 links, Pollara on Dell's switches, and no part of NVIDIA's") {
  const Plan plan = plan_of(servers_of("amd-mi355x", 16));
  CHECK(installed(plan, "amd-mi355x-nvlink") == 16L * (8L * 7 / 2));
  CHECK(installed(plan, "pollara-400") == 16L * 8);
  CHECK(installed(plan, "Z9864F-ON") > 0);
  for (const BomLine& line : plan.bom.lines) CHECK(plan.catalog->parts[line.part].maker != "NVIDIA");
  check_sound(plan);
}

TEST_CASE("splitters: 2 x 100G on a QM8700, and 400G QSFP-DD to 2 x 200G") {
  const Sets alone{"networks={converged: off, management: off, compute: {rails: 1, fabric_managers: 0, tiers: 1}}"};
  Sets sets = alone;
  sets.emplace_back("networks.compute.link_speed=100G");
  const Plan hdr100 = plan_of(servers_of("hgx-a100", 10), sets);
  CHECK(installed(hdr100, "QM8700") == 1);  // 80 ports
  CHECK(installed(hdr100, "MFS1S50") + installed(hdr100, "MCP7H50") == 40);
  check_sound(hdr100);

  const Plan split = plan_of(
      servers_of("hgx-a100", 8) + "topology: spectrum-x\n",
      {"networks={converged: off, management: off, compute: {rails: 1, tiers: 1, switch: sn4700, fiber: any}}"});
  CHECK(installed(split, "SN4700") == 1);  // 64 ports in 32 cages
  CHECK(installed(split, "MCP7H60") + installed(split, "generic-mpo16-2xmpo12") == 32);
  check_sound(split);
}

TEST_CASE("generic server: several ports share a cage") {
  // As Gaudi 3: each of 8 GPUs has 3 ports of 200G, in 6 cages of 4.
  const Plan plan = plan_of(servers_of("{gpus: 8, nics: 24, speed: 200G, ports_per_cage: 4}", 16));
  CHECK(plan.network(NetworkKind::compute).planes == 3);
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::host) == 16L * 24);
  CHECK(installed(plan, "generic-4x200g") == 16L * 6);
  check_sound(plan);
  // A cage holds one of the three links of four GPUs.
  const Report report = analyze_alone(plan);
  const auto module = std::ranges::find_if(report.failure_domains, [](const FailureDomain& own) {
    return own.name == "host-module" && own.network == "compute";
  });
  CHECK(module->worst.cut_off == 0);
  CHECK(module->worst.degraded == 4);

  CHECK(installed(plan_of(servers_of("{gpus: 8, nics: 16, speed: 400G, ports_per_cage: 2}", 4)), "generic-2x400g") ==
        4L * 8);
  CHECK_THAT(rejection_of(servers_of("{gpus: 8, speed: 400G, ports_per_cage: 3}", 4)),
             Contains("cannot fill cages of 3"));
}

TEST_CASE("generic server: a domain may span a rack") {
  const std::string model = "{gpus: 4, speed: 400G, domain: 72, domain_speed: 7.2T, price: 200000, power: 7 kW}";
  const Plan plan = plan_of(servers_of(model, 2));
  CHECK(plan.site.gpus == 144);
  CHECK(plan.site.racks == 2);
  const SystemId system = plan.site.groups[0].model;
  CHECK(plan.catalog->systems[system].domain_gpus() == 72);
  CHECK(plan.catalog->part(system).price == dollars(18L * 200'000));
  CHECK(plan.catalog->part(system).power == watts(18L * 7'000));
  check_sound(plan);
  CHECK_THAT(rejection_of(servers_of("{gpus: 8, speed: 400G, domain: 12, domain_speed: 7.2T}", 1)),
             Contains("whole servers"));
  CHECK_THAT(rejection_of(servers_of("{gpus: 1, speed: 400G, domain: 64, domain_speed: 7.2T}", 1)),
             Contains("do not fit a rack"));
}

TEST_CASE("shuffles: in boxes they take rack units and a loss") {
  // A GPU's two connectors meet those of another in two cassettes: 72 for a rack, which fill 4 boxes of 18.
  const Sets four{"networks.compute.planes=4"};
  const Plan boxed = plan_of(racks_of("gb300-nvl72", 2) + "floor: {shuffles: boxes}", four);
  CHECK(installed(boxed, "generic-shuffle-cassette") == 2L * 72);
  CHECK(installed(boxed, "generic-shuffle-box") == 2L * 4);
  for (const Panel& box : boxed.cabling.panels)
    CHECK((box.slot.u >= 45 && boxed.racks[box.slot.rack].group.has_value()));
  check_sound(boxed);

  const Plan loose = plan_of(racks_of("gb300-nvl72", 2), four);
  CHECK(installed(loose, "generic-shuffle-box") == 0);
  const auto worst_loss = [](const Plan& plan) {
    return plan.cabling.margins[plan.fabric.links[LinkId{0}].segment].value().loss;
  };
  CHECK((worst_loss(boxed) - worst_loss(loose)).raw == read_loss({.kind = Node::Kind::scalar, .text = "0.8 dB"}).raw);
}

TEST_CASE("shuffles: a failed box takes down the GPUs of its cassettes") {
  const std::string cabling = GENERATE("direct", "structured");
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 2) + "floor: {shuffles: boxes, racks_per_row: 1, cabling: " + cabling + "}",
              {"networks.compute.planes=4"});
  CHECK(fail_targets(plan, {"device:r0001-shuffle*"}).gpus.cut_off == 72);
  // Each of its 18 cassettes has half of the links of two GPUs.
  const auto one = fail_targets(plan, {"device:r0001-shuffle01"}).gpus;
  CHECK(2 * one.cut_off + one.degraded == 18L * 2);
  CHECK(compute_class(fail_every_part(plan).domains, "panel")->count >= 8);
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 2) + "floor: {shuffles: boxes}"), "unused-setting"),
             Contains("floor.shuffles"));
}

TEST_CASE("trunks: LC and MMC links end on panels of their own") {
  const Plan plan = plan_of(racks_of("vera-rubin-nvl72", 4) + "floor: {cabling: structured, racks_per_row: 1}",
                            {"networks.compute.switch=sn6810"});
  CHECK(installed(plan, "generic-mmc-trunk") > 0);
  CHECK(installed(plan, "generic-lc-trunk") > 0);
  for (const Trunk& trunk : plan.cabling.trunks) {
    const FormFactorId connector = plan.catalog->family_of(plan.cabling.cables[trunk.cable].part)->head.form;
    const std::string& panel = plan.catalog->parts[plan.cabling.panels[trunk.a.panel].part].name;
    CHECK(panel.substr(std::string("generic-").size(), 2) == plan.catalog->forms[connector].name.substr(0, 2));
  }
  check_sound(plan);
}

}  // namespace fabricbom::core
