#include "support/plans.hpp"

namespace fabricbom::core {

TEST_CASE("count: NVLink is counted from the rack's wiring, and is included") {
  const Report report = analyze(plan_of(racks_of(GENERATE("gb200-nvl72", "gb300-nvl72"), 3)));
  const ScaleUpTotals& nvlink = report.totals.scale_up;
  CHECK(nvlink.domains == 3);
  CHECK(nvlink.nvlinks == 3L * 1'296);
  CHECK(nvlink.copper_pairs == 3L * 5'184);
  CHECK(nvlink.cartridges == 3L * 4);
  CHECK(nvlink.switch_chips == 3L * 18);
  CHECK(report.speed_classes.by_medium.at(Medium::copper_nvlink).installed == 3L * 1'296);
  for (const BomLine& line : report.plan.bom.lines) {
    if (line.network == "nvlink") CHECK((line.included && line.tally.order == 0 && line.tally.price == Money{}));
  }
}

TEST_CASE("count: price and power by hand") {
  // Two racks on Cisco's rules: 12 switches; 144 modules in NICs, 144 + 288 in switches; 576 fibers.
  const Report report =
      analyze(plan_of(racks_of("gb300-nvl72", 2, "cisco-gb300"),
                      {"networks={converged: off, management: off}", "spares={fiber: 0, module: 10%}"}));
  const Totals& totals = report.totals;
  CHECK(totals.host_modules == 144);
  CHECK(totals.switch_modules == 432);
  CHECK(totals.modules_per_gpu == 4);
  Money fibers;
  for (const Cable& cable : report.plan.cabling.cables)
    fibers += dollars(50 + 2 * (report.plan.catalog->parts[cable.part].length / meters(1)));
  // 10% of 144 is 15 spares, and of 432 is 44; 2% of 12 switches is one. Each plane has a cabinet with one PDU.
  CHECK(totals.network.price == dollars(13 * 55'000 + (144 + 15 + 432 + 44) * 1'200 + 2 * (4'500 + 2'500)) + fibers);
  CHECK(totals.systems.price == dollars(10'000'000));
  // Spares draw nothing, and the in-rack management switches are part of the racks' 135 kW.
  CHECK(totals.network.power == watts(12 * 995 + 576 * 17));
  CHECK(totals.all.power == watts(2L * 135'000) + totals.network.power);
}

TEST_CASE("count: spares are rounded up once for a part, not once for each of its places") {
  const Report report = analyze(plan_of(racks_of("gb300-nvl72", 1, "cisco-gb300"), {"spares={switch: 1%}"}));
  const auto line = std::ranges::find_if(report.plan.bom.purchases, [&](const Purchase& l) {
    return report.plan.catalog->parts[l.part].name == "N9364E-SG2-O";
  });
  REQUIRE(line != report.plan.bom.purchases.end());
  CHECK(line->tally.spares == 1);
}

TEST_CASE("count: an unknown price is missing, not zero") {
  const Report report = analyze(plan_of(generic_cluster(4, 8, 400, 64)));
  CHECK(report.totals.all.unpriced_lines == 1);
  CHECK_THAT(warning(report.plan, "unpriced-lines"), Contains("generic-server"));
  CHECK(analyze(plan_of(generic_cluster(4, 8, 400, 64), {"systems.main.model.price=300k"})).totals.systems.price ==
        dollars(1'200'000));
}

}  // namespace fabricbom::core
