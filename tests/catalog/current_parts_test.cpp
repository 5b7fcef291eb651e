// Which parts a plan orders, by which codes, and what it says of their status.
#include "catalog/stand_ins.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/trade.hpp"

namespace fabricbom::core {
namespace {

const std::string two_racks = racks_of("gb300-nvl72", 2);

std::string code_of(const Plan& plan, const std::string& part) {
  REQUIRE(installed(plan, part) > 0);
  return std::ranges::find(plan.catalog->parts, part, &Part::name)->order_code;
}

json quote_for_two_racks(const std::string& list, const Sets& more = {}) {
  const TempFolder folder;
  Sets words{"quote", folder.write("site.yaml", two_racks + "media: optical\n"), folder.write("list.csv", list)};
  words.insert(words.end(), more.begin(), more.end());
  return json_of(words);
}

}  // namespace

TEST_CASE("current parts: our recipes take the SN5610, and Ethernet-only transceivers on Ethernet alone") {
  const Plan plan = plan_of(racks_of("gb200-nvl72", 4, "quantum"), {"media=optical"});
  for (const BomLine& line : plan.bom.lines) {
    const std::string& name = plan.catalog->parts[line.part].name;
    CAPTURE(name, line.network);
    CHECK(name != "SN5600");
    CHECK(!(line.network == "compute" && name.ends_with("-T")));
    CHECK(!(line.network != "compute" && name == "MMS4X00-NS"));
  }
  CHECK(installed(plan, "MMS4X00-NS-T") > 0);
  CHECK(installed(plan, "SN5610") > 0);
}

TEST_CASE("current parts: a published recipe keeps its publisher's, and says which is at the end of its life") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4, "nvidia-gb300-enterprise"));
  CHECK(installed(plan, "SN5610") + installed(plan, "MMA4Z00-NS-T") + installed(plan, "MMS4X00-NS-T") == 0);
  CHECK(warning(plan, "end-of-life") == "SN5600 is at the end of its life; its successor is SN5610");
}

TEST_CASE("current parts: a user's figures for the SN5600 are not left aside") {
  const TempFolder folder;
  const std::string file =
      GENERATE(as<std::string>(), "switches: {SN5600: {price: 41500}}", "switches: {SN5600: {power: 1 kW}}",
               "switches: {920-9N42F-00RI-7C0: {price: 41500}}", "failure_rates: {SN5600: {replacement: 1 FIT}}");
  const Plan plan = plan_of(two_racks, {}, {folder.write("own.yaml", file)});
  CHECK(installed(plan, "SN5610") == 0);
  CHECK_THAT(warning(plan, "end-of-life"), Contains("SN5600"));
}

TEST_CASE("current parts: a status in the user's file counts, in either spelling") {
  const TempFolder folder;
  const auto with = [&](const std::string& file) { return plan_of(two_racks, {}, {folder.write("own.yaml", file)}); };
  CHECK(installed(with("modules: {MMS4X00-NS-T: {status: discontinued}}"), "MMS4X00-NS-T") == 0);
  CHECK(installed(with("cables: {MCP4Y10: {discontinued: true}}"), "MCP4Y10") == 0);
  CHECK_THAT(warning(with("systems: {gb300-nvl72: {announced: true}}"), "announced"), Contains("gb300-nvl72"));
  CHECK_THAT(warning(with("cables: {MFP7E30: {status: end of life}}"), "end-of-life"), Contains("MFP7E30"));
}

TEST_CASE("current parts: a search proposes no switch that is being withdrawn, or that the site cannot power") {
  const TempFolder folder;
  const auto winner = [&](const std::string& switches, const std::string& floor) {
    return json_of({"optimize", folder.write("site.yaml", two_racks + floor), "--catalog",
                    folder.write("own.yaml", "switches: " + switches), "--goal", "power", "--makers", "NVIDIA",
                    "--keep", "media", "--keep", "placement", "--plans", "4"})["best"]["switch"];
  };
  const std::string frugal = "{SN5600D: {power: 1 W}}";
  CHECK(winner(frugal, "") != "SN5600D");
  CHECK(winner(frugal, "networks: {compute: {switch: sn5610}}\nfloor: {power_supply: dc}") == "SN5600D");
  CHECK(winner("{SN5600: {power: 1 W}}", "networks: {compute: {switch: sn5610}}") != "SN5600");
}

TEST_CASE("order codes: the scenario's airflow and power supply choose them") {
  const Plan usual = plan_of(two_racks);
  CHECK(code_of(usual, "SN5610") == "920-9N42F-00RI-3C1");
  CHECK(code_of(usual, "SN2201") == "920-9N110-00R1-0C0");
  const Plan on_busbar = plan_of(two_racks, {"floor.power_supply=DC"});
  CHECK(code_of(on_busbar, "SN5600D") == "920-9N42F-00RI-KC0");
  CHECK(installed(on_busbar, "SN5610") == 0);
  CHECK(code_of(plan_of(racks_of("gb300-nvl72", 2, "quantum"), {"floor.power_supply=dc"}), "Q3400") ==
        "920-9B36P-00RX-8S0");

  // The SN5610 is known only with C2P airflow, and its code must not stand on an order for P2C.
  const Plan reversed = plan_of(two_racks, {"floor.airflow=p2c"});
  CHECK(code_of(reversed, "SN2201") == "920-9N110-00F1-0C0");
  CHECK(code_of(reversed, "SN5610").empty());
  CHECK_THAT(warning(reversed, "no-order-code"), Contains("SN5610 with P2C airflow"));
}

TEST_CASE("order codes: a part is found by any of them") {
  for (const char* code : {"MSN2201-CB2RC", "920-9n110-00f1-0c0"})
    CHECK_THAT(run_program({"catalog", code}).out, Contains("SN2201 (NVIDIA switch)"));
  CHECK_THAT(run_program({"catalog", "980-9I924-00N002"}).out, Contains("MCP7Y00"));
  CHECK(installed(plan_of(racks_of("gb200-nvl72", 2), {"networks.compute.switch=MQM9700-NS2F"}), "QM9700") > 0);
}

TEST_CASE("order codes: a switch that is given by one is ordered by it, also from the saved plan") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", racks_of("gb200-nvl72", 2, "quantum"));
  const json plan = json_of({"plan", site, "--switch", "MQM9700-NS2F", "-o", folder / "out"});
  for (const json& again : {plan, json_of({"plan", folder / "out"}), json_of({"plan", folder / "out/plan.json"})})
    CHECK(entry_for(again["order"], "QM9700")["order_code"] == "920-9B210-00FN-0M0");
  CHECK(code_of(plan_of(racks_of("gb300-nvl72", 2, "quantum"), {"networks.compute.switch=Q3401-RD"}), "Q3400") ==
        "920-9B36P-00RX-8S0");
  CHECK_THAT(
      run_program({"plan", site, "--switch", "MQM9700-NS2F", "--set", "networks.compute.spine.switch=MQM9700-NS2R"})
          .err,
      Contains("another version"));
}

TEST_CASE("order codes: a request names the version, and its answer is for no other") {
  const TempFolder folder;
  const json request =
      json_of({"rfq", folder.write("site.yaml", two_racks), "--set", "floor.airflow=p2c", "--category", "switch"});
  const std::string text = request["lines"][0]["specification"];
  CHECK(text.ends_with("; version 920-9N110-00F1-0C0, AC power, P2C airflow"));
  const std::string answer = "Requested specification,Price\n\"" + text + "\",2500\n";
  CHECK(quote_for_two_racks(answer, {"--set", "floor.airflow=p2c"})["quotes"][0]["prices"]["SN2201"] == 2'500);
  CHECK_THAT(quote_for_two_racks(answer)["to_confirm"].dump(), Contains("another airflow"));
}

TEST_CASE("order codes: Vera Rubin takes the switch for its site's power supply") {
  CHECK(installed(plan_of(racks_of("vera-rubin-nvl72", 2)), "SN6600-LD") > 0);
  CHECK(installed(plan_of(racks_of("vera-rubin-nvl72", 2), {"floor.power_supply=ac"}), "SN6600-LD") == 0);
}

TEST_CASE("order codes: ours do not land on the lengths of a user's file") {
  const TempFolder folder;
  const Plan plan = plan_of(two_racks, {}, {folder.write("own.yaml", "cables: {MCP4Y10: {lengths: [1, 2, 2.5, 3]}}")});
  CHECK(std::ranges::find(plan.catalog->parts, "MCP4Y10-N001", &Part::name)->order_code.empty());
}

TEST_CASE("stand-ins: a quote for a part that does all that ours does matches") {
  const json prices = quote_for_two_racks("SKU,Price\nMMS4X00-NS,650\nSN5600,41000\n")["quotes"][0]["prices"];
  CHECK(prices == json{{"MMS4X00-NS-T", 650}, {"SN5610", 41'000}});
  // Neither a DC switch nor a multimode module does.
  CHECK(quote_for_two_racks("SKU,Price\nSN5600D,41000\nMMA4Z00-NS,1\nSN2201,9\n")["quotes"][0]["prices"] ==
        json{{"SN2201", 9}});

  const Catalog catalog = read_library({}).catalog;
  const auto id = [&](const char* name) {
    return PartId{0}.after(std::ranges::find(catalog.parts, name, &Part::name) - catalog.parts.begin());
  };
  CHECK(does_all_of(id("MMS4X00-NM"), id("MMS4X00-NS-T"), catalog));
  CHECK_FALSE(does_all_of(id("MMS4X00-NS-T"), id("MMS4X00-NS"), catalog));  // it has no InfiniBand
  CHECK_FALSE(does_all_of(id("MMS4X00-NS"), id("MMS4X00-NM-T"), catalog));  // 100 m for 500 m
}

TEST_CASE("stand-ins: a price list's dearer quote replaces our estimate, and its part is the one to order") {
  const TempFolder folder;
  const std::string list = folder.write("list.csv", "SKU,Price (USD)\nMMS4X00-NS,1300\nSN5600,61000\n");
  const json plan = json_of({"plan", "--system", "gb300-nvl72", "--racks", "2", "--prices", list});
  json prices;
  for (const json& line : plan["order"]) prices[line["part"].get<std::string>()] = line["unit_price"];
  CHECK(prices["SN5600"] == 61'000);
  CHECK(prices["MMS4X00-NS"] == 1'300);
  CHECK_THAT(plan["warnings"].dump(), !Contains("priced-as-equivalent"));
}

TEST_CASE("stand-ins: a quote for the other airflow is to confirm") {
  const std::string list = "SKU,Price\nMSN2201-CB2FC,2500\nSN5610,9\n";
  const json usual = quote_for_two_racks(list);
  CHECK(usual["quotes"][0]["prices"] == json{{"SN5610", 9}});
  CHECK_THAT(usual["to_confirm"].dump(), Contains("another airflow"));
  CHECK(quote_for_two_racks(list, {"--set", "floor.airflow=p2c"})["quotes"][0]["prices"]["SN2201"] == 2'500);
}

}  // namespace fabricbom::core
