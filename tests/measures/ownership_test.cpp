#include "measures/ownership.hpp"
#include "report/report.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

/// To the last printed digit.
Approx printed_as(double value, double last_digit) { return Approx(value).margin(last_digit / 2).epsilon(0); }

constexpr OwnershipInputs h100_cluster{.gpus = 1'024,
                                       .capital = 1'024 * 40'000.0,
                                       .years = 5,
                                       .interest = 0.08,
                                       .kilowatts = 1'024 * 1.4,
                                       .pue = 1.3,
                                       .electricity = 0.078,
                                       .idle_power = 0.3,
                                       .space = 150,
                                       .staff = 800'000,
                                       .upkeep = 0.03 * 1'024 * 40'000,
                                       .use = 0.8,
                                       .effective_time = 0.95};

/// The same as a scenario: 128 servers with no network.
constexpr const char* owned_cluster = R"(
topology: none
systems: {a: {model: {gpus: 8, nics: 8, speed: 400G, power: 11.2 kW, price: 320000}, count: 128}}
floor: {buy_racks: false}
ownership: {electricity: $0.078/kWh, effective_time: 95%, mfu: 42%, target_mfu: 51%}
)";

TEST_CASE("ownership: a year's cost of 1,024 H100 GPUs (W25)") {
  CHECK(h100_cluster.capital_a_year() == printed_as(10'258'696, 1));
  CHECK(h100_cluster.energy_a_year() == printed_as(1'095'137, 1));
  CHECK(h100_cluster.space_a_year() == printed_as(2'580'480, 1));
  CHECK(h100_cluster.total_a_year() == printed_as(15'963'114, 1));
  CHECK(h100_cluster.per_installed_gpu_hour() == printed_as(1.780, 0.001));
  CHECK(h100_cluster.per_useful_gpu_hour() == printed_as(2.342, 0.001));
}

TEST_CASE("ownership: the use at which buying beats renting (W26)") {
  CHECK(h100_cluster.fixed_a_year() == printed_as(15'250'001, 1));
  CHECK(h100_cluster.extra_for_busy_hour() == printed_as(0.0994, 0.0001));
  CHECK(h100_cluster.break_even_use(1.50).value() == printed_as(1.214, 0.001));
  CHECK(h100_cluster.break_even_use(2.10).value() == printed_as(0.850, 0.001));
  CHECK(h100_cluster.break_even_use(3.50).value() == printed_as(0.500, 0.001));
  CHECK_FALSE(h100_cluster.break_even_use(0.09));
}

TEST_CASE("ownership: what MFU from 42% to 51% is worth in 30 days (W27)") {
  constexpr double gpu_hours = 1'024 * 30 * 24;
  const Gain gain(0.42, 0.51);
  CHECK(gain.more_work == printed_as(0.214, 0.001));
  CHECK(gain.more_work * gpu_hours == printed_as(157'989, 1));
  CHECK(gain.more_work * gpu_hours * 2.10 == printed_as(331'776, 1));
  CHECK(gain.less_time == printed_as(0.176, 0.001));
  CHECK(gain.less_time * 30 == printed_as(5.3, 0.1));
  CHECK(gain.less_time * gpu_hours == printed_as(130'108, 1));
}

TEST_CASE("ownership: without interest, capital less resale is written off evenly") {
  CHECK(OwnershipInputs{.capital = 1'000, .resale = 200, .years = 4}.capital_a_year() == 200);
  // 1,100 is owed after a year at 10%, and the resale brings 200 of it.
  CHECK(OwnershipInputs{.capital = 1'000, .resale = 200, .years = 1, .interest = 0.1}.capital_a_year() == Approx(900));
}

TEST_CASE("ownership: a scenario gives W25 and W26 in plan.json") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", owned_cluster);
  const auto with_rent = [&](const std::string& rent) {
    return json_of({"plan", site, "--set", "ownership.rent=" + rent})["ownership"];
  };
  const nlohmann::json cost = with_rent("2.10");
  CHECK(cost["staff_per_year"] == 800'000);
  CHECK(cost["upkeep_per_year"] == 1'228'800);
  CHECK(cost["cost_per_year"] == 15'963'114);
  CHECK(cost["cost_per_useful_gpu_hour"] == 2.342);
  CHECK(cost["mfu_gain_per_year"] == 3'420'667);  // 9/42 of the year's cost
  CHECK(cost["break_even_use"] == 0.85);
  CHECK(with_rent("$1.50 per GPU-hour")["break_even_use"] == "never");
  CHECK(with_rent("0.05")["break_even_use"] == "never");
}

TEST_CASE("ownership: support is renewed, and takes the place of upkeep") {
  const Ownership cost = estimate_ownership(
      plan_of(owned_cluster, {"commerce.support.care={for: system, price: 9%, term: 36 months}"}), 1);
  CHECK(cost.inputs.capital == 40'960'000);
  CHECK(cost.inputs.upkeep == 0);
  CHECK(cost.inputs.renewals == Approx(0.03 * 40'960'000));
}

TEST_CASE("ownership: its rates follow the plan's currency") {
  const Ownership cost = estimate_ownership(
      plan_of(owned_cluster, {"commerce={currency: EUR, exchange_rates: [1 EUR = 2 USD]}", "ownership.space=100"}), 1);
  CHECK(cost.inputs.electricity == Approx(0.039));
  CHECK(cost.inputs.staff == 400'000);
  CHECK(cost.inputs.space == 100);
}

TEST_CASE("ownership: modules are replaced at their rate and price") {
  const TempFolder folder;
  folder.write("rates.yaml", "failure_rates:\n  module: {replacement: 10%/year}\n  fiber: {replacement: 0 FIT}\n");
  const Plan plan = plan_of(generic_cluster(8, 1, 400, 16), {"spares=0%"}, {folder.path()});
  Money modules;
  for (const BomLine& line : plan.bom.lines)
    modules += plan.catalog->parts[line.part].category == Category::module ? line.tally.price : Money{};
  REQUIRE(modules > Money{});
  CHECK(estimate_ownership(plan, 1).inputs.replacements == Approx(in_units(modules) / 10));
}

TEST_CASE("ownership: without a system's price there is no total") {
  const TempFolder folder;
  const nlohmann::json cost = json_of(
      {"plan", folder.write("site.yaml", owned_cluster), "--set", "systems.a.model.price=unknown"})["ownership"];
  CHECK(cost["cost_per_year"].is_null());
  CHECK(cost["cost_per_useful_gpu_hour"].is_null());
  CHECK(cost["energy_per_year"] == 1'095'137);
}

TEST_CASE("ownership: a price in the wrong unit is refused") {
  CHECK_THAT(rejection_of(owned_cluster, {"ownership.electricity=8"}), Contains("at most 2 USD"));
  CHECK_THAT(rejection_of(owned_cluster, {"ownership.electricity=0.8/MWh"}), Contains("convert it"));
  CHECK_THAT(rejection_of(owned_cluster, {"ownership.pue=0.9"}), Contains("from 1 to 5"));
  CHECK_THAT(rejection_of(owned_cluster, {"ownership.use=0.8"}), Contains("percentage"));
  CHECK_THAT(rejection_of(owned_cluster, {"ownership.rent=2 CHF"}), Contains("no rate"));
}

}  // namespace

}  // namespace fabricbom::core
