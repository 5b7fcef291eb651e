// A design that is read from its tables gives what the generator gave. The reader runs in tables_only, a program that
// has no generator in it.
#include <fmt/core.h>

#include <cstdlib>

#include "command/plan_files.hpp"
#include "design/table_edits.hpp"
#include "design/tables/same_tables.hpp"
#include "formats/files/text_file.hpp"
#include "formats/yaml/values.hpp"
#include "input/open_scenario.hpp"
#include "planner/planner.hpp"
#include "report/tables/plan_json.hpp"
#include "tables_only/figures.hpp"

namespace fabricbom::core {
namespace {

/// The first few lines that only one of the two has.
std::string lines_apart(const std::string& wanted, const std::string& found) {
  std::vector<std::string> apart;
  for (const auto& [sign, one, other] : {std::tuple("- ", &wanted, &found), std::tuple("+ ", &found, &wanted)}) {
    std::vector<std::string> own = split(*one, '\n');
    std::vector<std::string> others = split(*other, '\n');
    std::vector<std::string> only;
    std::ranges::sort(own);
    std::ranges::sort(others);
    std::ranges::set_difference(own, others, std::back_inserter(only));
    only.resize(std::min<std::size_t>(only.size(), 4));
    for (const std::string& line : only) apart.push_back(sign + line);
  }
  return joined(apart, "\n");
}

void check_round_trip(const Plan& plan, Dice& dice) {
  const TempFolder temp;
  write_plan_files(analyze_alone(plan), temp / "same", {.xlsx = false});
  std::filesystem::copy(temp / "same", temp / "renamed");
  shuffle_and_rename(temp / "renamed", dice);
  const std::string command = fmt::format("'{}' '{}' '{}'", TABLES_ONLY, temp / "same", temp / "renamed");
  REQUIRE(std::system(command.c_str()) == 0);
  const std::string figures = figures_of(plan);
  for (const char* folder : {"same", "renamed"}) {
    INFO(folder);
    const std::string apart = lines_apart(figures, read_bytes(temp.path() / folder / "figures.txt"));
    INFO(apart);
    CHECK(apart.empty());
  }
}

/// Phases and names, which the usual random scenarios lack, on every other one.
void for_random_phased_plans(unsigned first_seed, Count wanted, const std::function<void(const Plan&, Dice&)>& check) {
  for (unsigned seed = first_seed; wanted > 0; ++seed) {
    Dice dice(seed);
    RandomScenario scenario = random_scenario(dice);
    if (dice.one_in(2)) {
      scenario.sets.emplace_back("phases=[{name: first, racks: 2}, {name: rest}]");
      if (dice.one_in(2)) scenario.sets.push_back("growth.core=" + dice.among(words_of<CoreGrowth>()));
    }
    if (dice.one_in(4))
      scenario.sets.emplace_back("naming={rack: '{hall}-{row}-{position}', host: '{rack}-node{number}'}");
    INFO("seed " << seed << "\n" << scenario.text());
    std::optional<Plan> plan;
    try {
      plan = plan_of(scenario.yaml, scenario.sets);
    } catch (const Failure&) {
      REQUIRE(seed - first_seed < 1'000);
      continue;
    }
    check(*plan, dice);
    --wanted;
  }
}

}  // namespace

TEST_CASE("round trip: 50 random plans", "[design]") { for_random_phased_plans(20'000, trials(50), check_round_trip); }

TEST_CASE("round trip: 50 more random plans", "[design][slow]") {
  for_random_phased_plans(21'000, 50, check_round_trip);
}

TEST_CASE("round trip: every figure of plan.json, and the rows of the tables", "[design]") {
  for_random_phased_plans(23'000, trials(24), [](const Plan& plan, Dice&) {
    const TempFolder temp;
    const auto written =
        nlohmann::json::parse(write_plan_files(analyze_alone(plan), temp.path(), {.xlsx = false}).json);
    const Plan read = draft_plan(OpenScenario({.path = temp.path()}).request());
    CHECK(have_same_tables(plan, read));
    for (const Network& network : read.networks) {
      CHECK(network.unlike_clos.empty());
      CHECK(network.hosts_alike);
    }
    const auto again = nlohmann::json::parse(plan_json(analyze_alone(read), {}));
    for (const nlohmann::json& change : nlohmann::json::diff(written, again)) {
      INFO(change);
      // Only the generator knows the largest size, and its reasons are in words.
      CHECK((!change.value("value", nlohmann::json()).is_number() ||
             change["path"].get<std::string>().starts_with("/largest")));
    }
  });
}

TEST_CASE("round trip: the small examples", "[design][slow]") {
  Dice dice(1);
  for (const char* name : {"gb300-4-racks", "h100-1k", "h100-benchmark", "rail-only"}) {
    INFO(name);
    check_round_trip(plan_of(read_source(fmt::format("examples/{}.yaml", name)).text), dice);
  }
}

// It takes minutes, and 20 GB for a million GPUs: FABRICBOM_EXAMPLE=gb300-100k fabricbom_tests '[large]'
TEST_CASE("round trip: any example", "[.large]") {
  Dice dice(1);
  const char* name = std::getenv("FABRICBOM_EXAMPLE");
  REQUIRE(name != nullptr);
  check_round_trip(plan_of(read_source(fmt::format("examples/{}.yaml", name)).text), dice);
}

}  // namespace fabricbom::core
