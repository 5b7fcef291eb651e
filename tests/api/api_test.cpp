#include <catch2/catch.hpp>

#include "fabricbom/fabricbom.hpp"
#include "support/files.hpp"

TEST_CASE("api: load, plan, read and write") {
  const fabricbom::Plan plan(
      fabricbom::Scenario::from_file("examples/gb300-4-racks.yaml", {.set = {"topology=cisco-gb300"}}));
  CHECK(plan.totals().gpus == 288);
  CHECK(plan.totals().price_cents - plan.totals().network_price_cents == std::int64_t{4} * 5'000'000 * 100);
  const std::vector<fabricbom::Line> lines = plan.lines();
  const auto modules = std::ranges::find(lines, "OSFPR-800G-DR8", &fabricbom::Line::part);
  REQUIRE(modules != lines.end());
  CHECK(modules->installed == 288);
  CHECK(modules->order == 288 + 6);
  CHECK(modules->unit_price_cents == 120'000);
  CHECK(plan.warnings().at(0).code == "unpublished-networks");
  CHECK_THAT(plan.json(), Catch::Matchers::Contains(std::string(fabricbom::version())));

  const fabricbom::core::TempFolder folder;
  plan.write(folder.path());
  CHECK(folder.names().size() == 9);  // with the hidden record
}

TEST_CASE("api: errors say whether the input or the design is at fault") {
  CHECK_THROWS_AS(fabricbom::Scenario::from_text("sytems: {}"), fabricbom::InputError);
  const auto scenario = fabricbom::Scenario::from_text("systems: {main: {model: gb200-nvl72, gpus: 600000}}");
  CHECK_THROWS_AS(fabricbom::Plan(scenario), fabricbom::DesignError);
}
