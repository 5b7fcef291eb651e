#include <fmt/core.h>

#include <set>

#include "choosing/compare/variations.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

using Answer = nlohmann::json;

TEST_CASE("compare: with only a size it tells the generation from the second plane") {
  const Answer answer = json_of({"compare", "--gpus", "576"});
  std::vector<std::tuple<std::string, int, int>> found;
  for (const Answer& scenario : answer["scenarios"])
    found.emplace_back(scenario["name"], scenario["figures"]["planes"], scenario["figures"]["gbps_per_gpu"]);
  CHECK(found == decltype(found){{"GB200", 1, 400}, {"GB300", 2, 800}, {"GB300, one plane", 1, 800}});
  const Answer& gb300 = answer["scenarios"][1];
  CHECK(gb300["differing_inputs"]["systems.main.model"] == "gb300-nvl72");
  CHECK_FALSE(gb300["differing_inputs"].contains("systems.main.gpus"));
  CHECK(gb300["figures"]["network_price_per_tbps"] ==
        std::round(gb300["totals"]["network_price"].get<double>() / (576 * 0.8)));
  CHECK(answer["change_order"].is_null());
}

TEST_CASE("compare: the README's table is what its command prints", "[slow]") {
  const auto words_in = [](std::string line) {
    std::erase(line, '|');
    std::erase(line, ' ');
    return line;
  };
  std::set<std::string> printed;
  for (const std::string& line : split(
           run_program({"compare", "--gpus", "100000", "--set", "workload={model: llama3-405b, sequences: 8192}"}).out,
           '\n'))
    printed.insert(words_in(line));
  const std::string readme = read_bytes("README.md");
  const std::size_t start = readme.find("| Figure | GB200");
  for (const std::string& line : split(readme.substr(start, readme.find("\n\n", start) - start), '\n')) {
    CAPTURE(line);
    CHECK((line.starts_with("|--") || printed.contains(words_in(line))));
  }
}

TEST_CASE("compare: its parts and totals are those of the plans") {
  const TempFolder folder;
  const Sets files{folder.write("a.yaml", racks_of("gb200-nvl72", 3)),
                   folder.write("b.yaml", racks_of("dgx-h100", 4, "nvidia-h100-superpod"))};
  const Answer answer = json_of({"compare", files[0], files[1], "-o", folder / "both.xlsx"});
  for (std::size_t index = 0; index < files.size(); ++index) {
    const Answer plan = json_of({"plan", files[index]});
    CHECK(answer["scenarios"][index]["totals"] == plan["totals"]);
    std::map<std::string, Count> expected;
    std::map<std::string, Count> found;
    for (const Answer& row : plan["bom"]) expected[row["part"]] += row["installed"].get<Count>();
    for (const Answer& part : answer["parts"]) {
      if (part["installed"][index] > 0) found[part["part"]] = part["installed"][index];
    }
    CHECK(found == expected);
  }
  CHECK_THAT(read_zip_entry(folder / "both.xlsx", "xl/charts/chart3.xml"), Contains("Network price per GPU"));
}

TEST_CASE("compare: it holds GPUs, power or budget equal") {
  const Sets both{"compare", "--system", "gb200-nvl72", "--system", "gb300-nvl72", "--racks", "20", "--hold"};
  for (const auto& [held, key] : {std::pair("power", "power_kw"), std::pair("budget", "price")}) {
    Sets arguments = both;
    arguments.emplace_back(held);
    const Answer scenarios = json_of(arguments)["scenarios"];
    const Count racks = scenarios[1]["totals"]["system_racks"];
    CHECK(scenarios[0]["totals"]["system_racks"] == 20);
    CHECK(scenarios[1]["totals"][key] <= scenarios[0]["totals"][key]);
    CHECK(json_of({"plan", "--system", "gb300-nvl72", "--racks", std::to_string(racks + 1)})["totals"][key] >
          scenarios[0]["totals"][key]);
  }
  const Answer by_gpus =
      json_of({"compare", "--system", "gb200-nvl72", "--system", "dgx-b200", "--racks", "2", "--hold", "gpus"});
  CHECK(by_gpus["scenarios"][1]["totals"]["gpus"] == 144);
}

TEST_CASE("compare: a change order agrees with the two cable lists") {
  const TempFolder folder;
  const std::string before = folder.write("before.yaml", racks_of("gb300-nvl72", 4));
  const std::string after = folder.write("after.yaml", racks_of("gb300-nvl72", 5));
  // A cable by its part and ends, and how many there are of each part.
  const auto cables_of = [&](const std::string& site) {
    run_program({"plan", site, "-o", folder / "out", "--only", "csv"});
    std::pair<std::set<std::string>, std::map<std::string, Count>> cables;
    for (const CsvRow& row : read_csv(folder / "out/cables.csv")) {
      std::string ends = row.at("part");
      for (const char* key : {"a_device", "a_cage", "a_connector", "b_device", "b_cage", "b_connector"})
        ends += " " + row.at(key);
      cables.first.insert(ends);
      ++cables.second[row.at("part")];
    }
    return cables;
  };
  auto old_cables = cables_of(before);
  const auto new_cables = cables_of(after);
  const Count same_ports =
      std::ranges::count_if(new_cables.first, [&](const std::string& ends) { return old_cables.first.contains(ends); });
  Count more = 0;
  for (const auto& [part, count] : new_cables.second) more += std::max<Count>(0, count - old_cables.second[part]);

  // A folder is taken as it stands, where a scenario would be the first site grown.
  const Answer answer = json_of({"compare", before, folder / "out", "--moves", folder / "moves.csv"});
  const Answer& order = answer["change_order"];
  CHECK(order["cables_staying"].get<Count>() + order["cables_rerouted"].get<Count>() == same_ports);
  CHECK(order["cables_added"] == more);
  CHECK(order["cables_moved"] == count_of(new_cables.first) - same_ports - more);
  CHECK(order["cables_returned"] == count_of(old_cables.first) - count_of(new_cables.first) + more);
  CHECK(count_of(read_csv(folder / "moves.csv")) ==
        count_of(old_cables.first) + more - order["cables_staying"].get<Count>());
  CHECK(order["added_price"].get<double>() - order["returned_price"].get<double>() ==
        Approx(answer["scenarios"][1]["totals"]["price"].get<double>() -
               answer["scenarios"][0]["totals"]["price"].get<double>()));
}

TEST_CASE("compare: a saved plan equals its scenario, unless its prices are missing") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", racks_of("gb300-nvl72", 3));
  run_program({"plan", site, "-o", folder / "plain", "--only", "json"});
  const Answer same = json_of({"compare", folder / "plain/plan.json", site});
  CHECK(same["warnings"].empty());
  CHECK(same["scenarios"][0]["differing_inputs"].empty());
  CHECK(same["change_order"]["parts"].empty());
  CHECK(same["scenarios"][0]["name"] != same["scenarios"][1]["name"]);

  folder.write("own/prices.yaml", "switches:\n  SN5600: {price: 1000}\n");
  run_program({"plan", site, "-o", folder / "quoted", "--only", "json", "--catalog", folder / "own"});
  CHECK_THAT(run_program({"compare", folder / "quoted/plan.json", site}).err, Contains("error[catalog-missing]"));
  folder.write("own/prices.yaml", "switches:\n  SN5600: {price: 2000}\n");
  CHECK_THAT(run_program({"compare", folder / "quoted/plan.json", site, "--catalog", folder / "own"}).err,
             Contains("saved-plan-differs"));
}

TEST_CASE("compare: what cannot be compared is refused, with its scenario") {
  const Sets base{"compare", "--system", "gb300-nvl72", "--racks", "4"};
  const auto with = [&](const std::string& change) {
    return run_program({base[0], base[1], base[2], base[3], base[4], "--with", change});
  };
  CHECK(run_program(base).status == 2);
  CHECK(with("planes=17").status == 2);
  CHECK_THAT(with("commerce={currency: EUR, exchange_rates: [1 EUR = 2 USD]}").err,
             Contains("one `commerce.currency`"));
}

TEST_CASE("largest: it equals a walk through all sizes", "[slow]") {
  std::vector<Answer> totals;
  for (const Answer sweep = json_of({"sweep", "--system", "gb300-nvl72", "--vary", "racks=1 to 24"});
       const Answer& point : sweep["points"])
    totals.push_back(point);
  for (const auto& [flag, value, key, most] :
       {std::tuple("--power", "2.5 MW", "power_kw", 2'500), std::tuple("--budget", "$31M", "price", 31'000'000)}) {
    Count best = 0;
    for (const Answer& point : totals) best = point[key] <= most ? point["gpus"].get<Count>() : best;
    CHECK(json_of({"largest", "--system", "gb300-nvl72", flag, value})["gpus"] == best);
  }
  const Answer cooled =
      json_of({"largest", "--system", "gb300-nvl72", "--power", "3.25MW", "--power-basis", "facility"});
  CHECK(cooled["gpus"] == json_of({"largest", "--system", "gb300-nvl72", "--power", "2.5MW"})["gpus"]);
}

TEST_CASE("largest: a mixed cluster grows by single systems") {
  const TempFolder folder;
  const std::string site =
      folder.write("site.yaml",
                   "topology: none\nsystems:\n  a: {model: {gpus: 1, nics: 1, speed: 400G, power: 1 kW}, count: 1}\n  "
                   "b: {model: {gpus: 2, nics: 2, speed: 400G, power: 1 kW}, count: 2}\n");
  CHECK(json_of({"largest", site, "--power", "38 kW"})["systems"] == Answer{{"a", 13}, {"b", 25}});
}

TEST_CASE("largest: the maximum power is never below the typical") {
  const Answer figures =
      json_of({"largest", "--system", "hgx-b200", "--power", "2MW", "--power-basis", "maximum"})["figures"];
  CHECK(figures["max_power_kw"] >= figures["power_kw"]);
}

TEST_CASE("compare: a limit that is given holds for the first scenario too") {
  const Answer answer =
      json_of({"compare", "--system", "gb300-nvl72", "--system", "gb200-nvl72", "--hold", "power", "--budget", "50M"});
  CHECK(answer["scenarios"][0]["totals"]["price"] <= 50'000'000);
  CHECK(run_program({"compare", "--system", "gb300-nvl72", "--racks", "4", "--with", "racks=8", "--hold", "gpus"})
            .status == 2);
}

TEST_CASE("largest: tiers end where the ports do") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", generic_cluster(4, 1, 400, 8));
  // A fat tree of radix k holds k^2 / 2 hosts in two tiers, and k^3 / 4 in three.
  CHECK(json_of({"largest", site, "--tiers", "2"})["gpus"] == 32);
  CHECK(json_of({"largest", site, "--tiers", "2"})["limited_by"] == "tiers");
  CHECK(json_of({"largest", site})["gpus"] == 128);
  CHECK(run_program({"largest", site, "--power", "1 W"}).status == 1);
  CHECK(run_program({"largest", site, "--budget", "1B", "--set", "systems.main.model.price=unknown"}).status == 1);
}

TEST_CASE("sweep: values are read as people type them") {
  const auto values = [](const std::string& text) { return joined(read_axis(text, "main").values, " | "); };
  CHECK(values("racks=64,128,256") == "64 | 128 | 256");
  CHECK(values("gpus=1,152, 2,304") == "1,152 | 2,304");
  CHECK(values("gpus=10,000 to 30,000 by 10k") == "10000 | 20000 | 30000");
  CHECK(values("gpus=1k..8k by x2, 9000") == "1000 | 2000 | 4000 | 8000 | 9000");
  CHECK(values("oversubscription=[1:1 to 3:1]") == "1:1 | 2:1 | 3:1");
  CHECK(values("floor.row_pitch=2.4 to 3 m by 0.3") == "2.4 m | 2.7 m | 3 m");
  CHECK(values("leaf={down: 32, up: 32}; {down: 48, up: 16}") == "{down: 32, up: 32} | {down: 48, up: 16}");
  CHECK(read_axis("System=dgx-h100", "a").key == "systems.a.model");
  CHECK(read_axis("converged.tiers=2", "a").key == "networks.converged.tiers");
  for (const char* bad : {"gpus=10,000", "gpus=1,152,2,304", "racks=8 to 4", "racks=1 to 4 by 0", "gpus=1 to 1M",
                          "link_speed=400G to 1.6T", "planes=", "racks=1 to 9 by x1"})
    CHECK_THROWS_AS(read_axis(bad, "main"), Failure);
}

TEST_CASE("sweep: it finds the cliffs between its points, and keeps a point that cannot be built") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", generic_cluster(4, 1, 400, 8));
  const Answer answer = json_of({"sweep", site, "--vary", "count=10,100,200", "-o", folder / "out"});
  std::map<Count, std::string> cliffs;
  for (const Answer& cliff : answer["cliffs"]) cliffs[cliff["gpus"]] = cliff["what"];
  CHECK(cliffs.size() == 2);
  CHECK(cliffs[32] == "compute takes a third tier");
  CHECK_THAT(cliffs[128], Contains("cannot be built"));
  const std::vector<CsvRow> rows = read_csv(folder / "out/sweep.csv");
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].at("leaves") == "25");
  CHECK(rows[2].at("leaves").empty());
  CHECK_THAT(rows[2].at("reason"), Contains("the largest that fits is 128 GPUs"));
}

TEST_CASE("sweep: a slip in a key is an error, and a user's text stays text") {
  const TempFolder folder;
  const Sets base{"sweep", "--system", "gb300-nvl72", "--racks", "2", "--vary"};
  const auto status_with = [&](const std::string& axis) {
    Sets arguments = base;
    arguments.insert(arguments.end(), {axis, "-o", folder / "out"});
    return run_program(arguments).status;
  };
  CHECK(status_with("plane=1,2") == 2);
  CHECK(status_with("switch=sn5600,sn560") == 2);
  CHECK(status_with("planes=3,5") == 1);
  CHECK(status_with("name=<script>,=1+1") == 0);
  CHECK_THAT(read_bytes(folder / "out/sweep.svg"), Contains("&lt;script&gt;") && !Contains("<script"));
  CHECK_THAT(read_bytes(folder / "out/sweep.csv"), Contains("\n'=1+1,"));
}

}  // namespace

}  // namespace fabricbom::core
