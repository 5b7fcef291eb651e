// A design with unpriced parts is never shown or ranked as cheaper for that.
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

const char* const unpriced_copper = "cables:\n  MCP4Y10: {price: unknown}\n  MCA4J80: {price: unknown}\n";

/// Two racks, whose compute switch has a price as SN5610 and none as SN5600D.
class UnpricedSwitch {
 public:
  [[nodiscard]] Sets command(Sets words,
                             const std::string& catalog = "switches:\n  SN5600D: {price: unknown}\n") const {
    folder.write("own/prices.yaml", catalog);
    words.insert(words.begin() + 1,
                 folder.write("site.yaml", racks_of("gb300-nvl72", 2) + "workload: {model: llama3-70b}\n"
                                                                        "ownership: {rent: 9}\n"));
    words.insert(words.end(), {"--catalog", folder / "own"});
    return words;
  }

  TempFolder folder;
};

std::size_t times_in(const std::string& text, const std::string& piece) {
  return (text.size() - replace_all(text, piece, "").size()) / piece.size();
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: compare gives every cost as a lower bound, and draws no bar for it") {
  const Sets compare = command({"compare", "--with", "switch=sn5600d", "-o", folder / "out"});
  const nlohmann::json answer = json_of(compare);
  const nlohmann::json& priced = answer["scenarios"][0]["figures"];
  const nlohmann::json& unpriced = answer["scenarios"][1]["figures"];
  for (const std::string key :
       {"compute_price", "network_price", "price", "price_per_gpu", "network_price_per_gpu", "price_per_tbps",
        "network_price_per_tbps", "capital_per_year", "upkeep_per_year", "cost_per_year", "cost_over_life",
        "cost_per_installed_gpu_hour", "cost_per_busy_gpu_hour", "cost_per_useful_gpu_hour", "break_even_use",
        "training_cost"}) {
    CAPTURE(key);
    CHECK(priced.at(key).is_number());
    CHECK(!priced.contains(key + "_at_least"));
    CHECK(unpriced.at(key).is_null());
    CHECK(unpriced.at(key + "_at_least") > 0);
  }
  CHECK(unpriced["systems_price"] == priced["systems_price"]);
  CHECK(answer["change_order"]["added_price"].is_null());
  CHECK(answer["change_order"]["returned_price"] > 0);
  CHECK_THAT(read_bytes(folder / "out/report.html"),
             Contains(R"(<div class="bar"></div></td><td class="amount">at least $)"));
  // Of the six charts, the three without a price are left.
  CHECK(times_in(read_zip_entry(folder / "out/compare.xlsx", "xl/drawings/drawing1.xml"), "<c:chart ") == 3);
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: the part is among the differences, and its phase is a lower bound") {
  CHECK_THAT(run_program(command({"compare", "--with", "switch=sn5600d; oversubscription=3:1; media=optical"})).out,
             Contains("no price"));
  const std::string summary =
      run_program(command({"plan", "--switch", "sn5600d", "--set", "phases=[{racks: 1}, {}]", "--full"})).out;
  const std::size_t row = summary.find("Phase 1");
  CHECK_THAT(summary.substr(row, summary.find('\n', row) - row), Contains("at least $"));
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: a price that is taken away is no saving in a change order") {
  const std::string site = racks_of("gb300-nvl72", 1) + "commerce: {support: {care: {for: site, term: 12 months";
  const nlohmann::json order = json_of({"compare", folder.write("a.yaml", site + ", price: 5000}}}\n"),
                                        folder.write("b.yaml", site + "}}}\n")})["change_order"];
  CHECK(order["repricing"].is_null());
  CHECK(order["unpriced_parts"] == 1);
  CHECK(order["parts"].at(0)["price_change"].is_null());
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: a sweep has no number, bar or dot for such a point") {
  const Outcome run = run_program(
      command({"sweep", "--vary", "switch=sn5610,sn5600d", "--plot", "network_price", "-o", folder / "out"}));
  CHECK(times_in(run.out, "#") == 24);
  CHECK(times_in(run.out, "at least $") >= 1);
  const std::vector<CsvRow> rows = read_csv(folder / "out/sweep.csv");
  CHECK(rows.at(0).at("network_price_at_least").empty());
  CHECK(rows.at(1).at("network_price").empty());
  CHECK(std::stod(rows.at(1).at("network_price_at_least")) < std::stod(rows.at(0).at("network_price")));
  const std::string plot = read_bytes(folder / "out/sweep.svg");
  CHECK(times_in(plot, "<circle") == 1);
  CHECK(times_in(plot, R"(class="at-least")") == 1);
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: no size is said to fit a budget") {
  for (const Sets& words : {Sets{"largest", "--budget", "12M", "--switch", "sn5600d"},
                            Sets{"compare", "--switch", "sn5600d", "--with", "planes=1", "--hold", "budget"}}) {
    const Outcome run = run_program(command(words));
    CHECK(run.status == 1);
    CHECK_THAT(run.err, Contains("error[unpriced-lines]") && Contains("SN5600D"));
  }
  CHECK(json_of(command({"largest", "--power", "400kW", "--switch", "sn5600d"}))["gpus"] == 144);
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: savings and the premium of growth are not known") {
  const nlohmann::json plan = json_of(command({"plan", "--switch", "sn5600d", "--set", "phases=[{racks: 1}, {}]"}));
  for (const nlohmann::json& way : plan["growth"]) {
    CHECK(way["day_one_price"].is_null());
    CHECK(way["day_one_premium"].is_null());
  }
  CHECK(plan["growth"][0]["network_price_at_least"] == plan["totals"]["network_price"]);
  const nlohmann::json savings = json_of(command({"plan"}, unpriced_copper))["savings"];
  CHECK(savings.at(0)["choice"] == "copper and AOC");
  CHECK(savings.at(0)["price"].is_null());
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: optimize buys no more of an unpriced part outside the compute network") {
  const nlohmann::json answer =
      json_of(command({"optimize", "--plans", "12", "--keep", "switch", "-o", folder / "best.yaml"},
                      "switches:\n  SN2201: {price: unknown}\n"));
  const auto managers = [&](const std::string& name) {
    return installed(plan_of(read_bytes(folder / name), {}, {folder / "own"}), "SN2201");
  };
  CHECK(managers("best.yaml") <= managers("site.yaml"));
  CHECK(answer["best"]["compute_price"] < answer["start"]["compute_price"]);
  CHECK(answer["best"]["network_price"].is_null());
  for (const nlohmann::json& design : answer["front"]) CHECK(design["network_price"].is_null());
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: the lowest demand is not the one that lacks a price") {
  folder.write("own/prices.yaml", unpriced_copper);
  const nlohmann::json answer =
      json_of({"demand", "--system", "gb300-nvl72", "--gpus", "144", "--catalog", folder / "own"});
  const nlohmann::json& plans = answer["plans"];
  REQUIRE(std::ranges::any_of(plans, [](const nlohmann::json& own) { return own["unpriced_lines"] > 0; }));
  CHECK(plans.at(answer["totals"].back()["low_plan"].get<std::size_t>() - 1)["unpriced_lines"] == 0);
}

TEST_CASE_METHOD(UnpricedSwitch, "unpriced: an active cable is not the cheapest medium for want of a price") {
  const auto cables_with = [&](const std::string& price) {
    folder.write("own/prices.yaml", "cables:\n  generic-osfp-800g-aec: {price: " + price + "}\n");
    return installed(
        plan_of(racks_of("gb300-nvl72", 8), {"media.prefer_makers=[NVIDIA, generic]", "media.avoid=[MCP4Y10, MCA4J80]"},
                {folder / "own"}),
        "generic-osfp-800g-aec");
  };
  CHECK(cables_with("100") > 0);
  CHECK(cables_with("unknown") == 0);
}

}  // namespace
}  // namespace fabricbom::core
