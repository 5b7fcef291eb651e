// A change to a saved plan does what it does to its scenario, and a saved plan insists on the files it was made with.
#include "planner/planner.hpp"
#include "planner/scenario_json.hpp"
#include "report/tables/plan_json.hpp"
#include "scenario/read/scenario_document.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

const Sets changes_of_all_kinds{"media.media=optical",
                                "media.media=cheapest",
                                "media.fiber=any",
                                "networks.compute.placement=top-of-rack",
                                "networks.compute.planes=1",
                                "networks.compute.planes=4",
                                "networks.compute.switch=qm9700",
                                "networks.compute.switch={radix: 64, speed: 400G}",
                                "networks.compute.oversubscription=2:1",
                                "networks.compute.leaf.down=16",
                                "networks.compute.tiers=1",
                                "networks.compute.tiers=3",
                                "networks.compute.rail_only=true",
                                "networks.compute.link_speed=200G",
                                "networks.converged.rails=1",
                                "networks.converged.tiers=2",
                                "networks.converged.endpoints.storage.count=3",
                                "networks.converged=off",
                                "networks.management.uplink_to=converged",
                                "networks.dci=off",
                                "systems.main.racks=9",
                                "systems.main.model=gb200-nvl72",
                                "floor.buildings=2",
                                "topology=quantum",
                                "spares=5%"};

/// Every key of the design, which the plan follows from; or the code of the error.
std::string design_after(const ScenarioDocument& document, const Library& library, const std::string& change) {
  try {
    return written_out_scenario(document.request(library, {parse_override(change)}));
  } catch (const Failure& failure) {
    return "error " + failure.diagnostics().front().code;
  }
}

/// Returns how many of the changes can be sized.
Count check_changes_alike(const std::string& scenario, const std::string& saved, const Sets& changes) {
  static const Library library = read_library({});
  const ScenarioDocument original(Source{"site.yaml", scenario}, {});
  const ScenarioDocument reopened(parse_document({"plan.json", saved}), {}, library, written_out_scenario);
  Count sized = 0;
  for (const std::string& change : changes) {
    INFO(scenario << "\n--set " << change);
    const std::string expected = design_after(original, library, change);
    CHECK(design_after(reopened, library, change) == expected);
    sized += expected.starts_with("error") ? 0 : 1;
  }
  return sized;
}

/// As the first release wrote it, with only the written-out scenario.
std::string saved_without_own_keys(const std::string& scenario) {
  return R"({"totals": {}, "scenario": )" + written_out_scenario(request_of(scenario)) + "}";
}

}  // namespace

TEST_CASE("saved plan: a change does what it does to a random scenario") {
  Count sized = 0;
  for_random_plans(9'000, 25, [&](const Plan& plan, Dice& dice) {
    Sets changes;
    for (int turn = 0; turn < 6; ++turn) changes.push_back(dice.among(changes_of_all_kinds));
    const Json saved{{"totals", Json::object()},
                     {"scenario", scenario_json(plan)},
                     {"scenario_as_written", Json::parse(plan.scenario.as_written)}};
    sized += check_changes_alike(plan.scenario.as_written, saved.dump(), changes);
  });
  CHECK(sized > trials(50));
}

TEST_CASE("saved plan: a change does what it does to the scenario, also without the keys as written", "[slow]") {
  const std::string scenario = GENERATE(
      racks_of("gb300-nvl72", 5), racks_of("gb300-nvl72", 2, "nvidia-gb300-enterprise"),
      racks_of("gb200-nvl72", 16, "nvidia-gb200-superpod"),
      racks_of("gb300-nvl72", 3) + "\nmedia: {media: optical}\nnetworks: {compute: {planes: 4}}\n",
      racks_of("dgx-h100", 6, "quantum") + "\nfloor: {buildings: 2}\nnetworks: {dci: {oversubscription: '8:1'}}\n");
  CHECK(check_changes_alike(scenario, saved_without_own_keys(scenario), changes_of_all_kinds) > 10);
}

TEST_CASE("saved plan: a key that the user gave stays, even at the recipe's value") {
  const std::string scenario = racks_of("gb300-nvl72", 2) + "\nnetworks: {compute: {media: cheapest, rails: 4}}\n";
  CHECK(check_changes_alike(scenario, plan_json(analyze(plan_of(scenario)), {}), changes_of_all_kinds) > 10);
}

TEST_CASE("saved plan: an estimate of the user's does not give way to ours") {
  const TempFolder folder;
  const std::string own = folder.write("then/prices.yaml", "switches: {SN5600: {price: 41500}}");
  const std::string other = folder.write("now/prices.yaml", "switches: {SN2201: {price: 2500}}");
  const std::string saved = folder.write(
      "plan.json", run_program({"plan", "--system", "gb300-nvl72", "--racks", "2", "--catalog", own, "--json"}).out);
  CHECK(run_program({"plan", saved, "--catalog", own, "--set", "name=X"}).status == 0);
  CHECK_THAT(run_program({"plan", saved, "--catalog", other, "--set", "name=X"}).err,
             Contains("your own price for SN5600"));
}

TEST_CASE("saved plan: with a change, the program gives all that the changed scenario gives") {
  const TempFolder folder;
  folder.write("survey.csv", "rack,x_m,y_m\nr0001,3,4\n");
  const std::string site =
      folder.write("site.yaml", racks_of("gb300-nvl72", 2) + "\nfloor: {rack_positions: survey.csv}");
  const std::string saved = folder.write("plan.json", run_program({"plan", site, "--json"}).out);
  const Sets change =
      GENERATE(Sets{"--set", "media.media=optical"}, Sets{"--topology", "quantum"}, Sets{"--switch", "qm9700"});
  const nlohmann::json expected = json_of({"plan", site, change[0], change[1]});
  std::filesystem::remove(folder / "survey.csv");
  CHECK(nlohmann::json::diff(json_of({"plan", saved, change[0], change[1]}), expected).dump() == "[]");
}

TEST_CASE("saved plan: an edit of its scenario counts") {
  const TempFolder folder;
  nlohmann::json saved = json_of({"plan", "--system", "gb300-nvl72", "--racks", "1"});
  saved["scenario"]["systems"]["main"]["racks"] = 2;
  CHECK(json_of({"plan", folder.write("plan.json", saved.dump()), "--set", "spares=1%"})["totals"]["gpus"] == 144);
}

TEST_CASE("saved plan: it never falls back to estimates") {
  const TempFolder folder;
  const std::string switches = folder.write("switches.yaml", "switches:\n  SN5600: {price: 41500}\n");
  const std::string racks = folder.write("racks.yaml", "systems:\n  gb300-nvl72: {price: 3500000}\n");
  const std::string hosts = folder.write("hosts.csv", "SKU,Price (USD)\nMMS4X00-NS-FLT,700\n");
  const std::string leaves = folder.write("leaves.csv", "SKU,Price (USD)\nMMS4X00-NS,640\n");
  const auto with = [](Sets arguments, const Sets& catalogs, const Sets& lists) {
    for (const std::string& file : catalogs) arguments.insert(arguments.end(), {"--catalog", file});
    for (const std::string& file : lists) arguments.insert(arguments.end(), {"--prices", file});
    return arguments;
  };
  nlohmann::json first =
      json_of(with({"plan", "--system", "gb300-nvl72", "--racks", "5"}, {switches, racks}, {hosts, leaves}));
  const bool names_its_lists = GENERATE(true, false);
  if (!names_its_lists) first.erase("price_lists");
  const Sets again{"plan", folder.write("plan.json", first.dump())};
  const auto lack_of = [&](const Sets& catalogs, const Sets& lists) {
    const Outcome run = run_program(with(again, catalogs, lists));
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Contains("error[catalog-missing]"));
    return run.err;
  };
  CHECK_THAT(lack_of({}, {}), Contains("made with switches.yaml, racks.yaml"));
  CHECK_THAT(lack_of({switches}, {hosts, leaves}), Contains("made with racks.yaml, which"));
  CHECK_THAT(lack_of({switches, racks}, {}), Contains(names_its_lists ? "hosts.csv and leaves.csv" : "price lists"));
  CHECK_THAT(lack_of({switches, racks}, {leaves}), Contains(names_its_lists ? "with hosts.csv," : "MMS4X00-NS-FLT"));
  CHECK_THAT(lack_of({switches, racks}, {leaves, leaves}), Contains("your own price for MMS4X00-NS-FLT"));

  CHECK_THAT(run_program(with(again, {switches, racks}, {hosts, leaves})).err, !Contains("saved-plan-differs"));
  CHECK_THAT(run_program({"plan", again[1], "--set", "catalog_files=off"}).err, Contains("saved-plan-differs"));
  const std::string renamed = folder.write("newer.csv", read_bytes(hosts));
  CHECK(json_of(with(again, {switches, racks}, {renamed, leaves}))["totals"] == first["totals"]);
  CHECK(json_of(with({"plan", again[1], "--set", "systems.main.racks=1"}, {switches, racks},
                     {hosts, leaves}))["totals"]["gpus"] == 72);
  CHECK(
      json_of({"plan", again[1], "--set", "catalog_files=off"})["totals"] ==
      json_of(
          {"plan", "--system", "gb300-nvl72", "--racks", "5", "--set",
           "networks={compute: {switch: sn5600}, converged: {switch: sn5600}, management: {spine: {switch: sn5600}}}"})
          ["totals"]);
}

TEST_CASE("input: what a scenario adds, --set can switch off") {
  const std::string plain = racks_of("gb300-nvl72", 4) + "\nfloor: {buildings: 2}\n";
  const auto [added, change] = GENERATE(table<std::string, std::string>(
      {{"networks: {dci: {bandwidth: 3T}}", "networks.dci=off"},
       {"networks: {dci: off}", "networks.DCI=No"},
       {"phases: [{racks: 2}, {name: rest}]", "phases=off"},
       {"naming: {rack: 'x{number:3}'}", "naming=off"},
       {"commerce: {discounts: {NVIDIA: 10%}}", "commerce.discounts=off"},
       {"commerce: {support: {care: {for: switch, term: 36 months, price: 8%/year}}}", "commerce.support.care=off"}}));
  CHECK(written_out_scenario(request_of(plain + added, {change})) == written_out_scenario(request_of(plain)));

  const std::string apart = plain + "networks: {converged: off, storage: {switch: sn5600}}";
  CHECK(request_of(apart, {"networks.storage=off"}).scenario.network(NetworkKind::storage) == nullptr);
  CHECK(written_out_scenario(request_of(apart, {"networks.storage=off", "networks.converged=on"})) ==
        written_out_scenario(request_of(plain)));
}

TEST_CASE("input: --set keeps the keys of a network that is on, and replaces a key that says the same") {
  const std::string plain = racks_of("gb300-nvl72", 4) + "\nfloor: {buildings: 2}\n";
  const std::string joined = plain + "networks: {compute: {planes: 4}, dci: {bandwidth: 3T}}";
  CHECK(written_out_scenario(request_of(joined, {"networks.dci=on", "networks.compute=on"})) ==
        written_out_scenario(request_of(joined)));
  const Request by_ratio = request_of(joined, {"networks.dci.oversubscription=8:1"});
  CHECK_FALSE(by_ratio.scenario.join(NetworkKind::compute)->bandwidth);
}

}  // namespace fabricbom::core
