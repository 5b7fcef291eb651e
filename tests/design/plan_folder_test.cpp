// A plan's folder in place of a scenario.
#include "command/plan_files.hpp"
#include "design/table_edits.hpp"

namespace fabricbom::core {
namespace {

/// Five GB300 racks, planned into `out`.
struct PlannedFolder {
  explicit PlannedFolder(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"plan", site, "-o", out, "--only", "csv"});
    plan = json_of(flags);
  }
  [[nodiscard]] nlohmann::json reopened(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"plan", out});
    return json_of(flags);
  }
  /// What opening it prints, once `edit` has changed a copy of one table.
  [[nodiscard]] std::string error_after(const std::string& file, const std::function<void(CsvRows&)>& edit) const {
    const TempFolder copy;
    std::filesystem::copy(out, copy.path());
    edit_table(copy / file, edit);
    const Outcome outcome = run_program({"plan", copy.path()});
    CHECK(outcome.status != 0);
    return outcome.err;
  }

  TempFolder temp;
  std::string site = temp.write("site.yaml", "systems: {main: {model: gb300-nvl72, racks: 5}}\n");
  std::string out = temp / "out";
  nlohmann::json plan;
};

nlohmann::json order_line(const nlohmann::json& plan, const std::string& part) {
  for (const nlohmann::json& line : plan["order"]) {
    if (line["part"] == part) return line;
  }
  return nullptr;
}

bool warns_of(const nlohmann::json& plan, const std::string& code) {
  return std::ranges::any_of(plan["warnings"], [&](const nlohmann::json& warning) { return warning["code"] == code; });
}

CsvRow& row_with(CsvRows& rows, const std::string& column, const std::string& cell) {
  const auto found = std::ranges::find_if(rows, [&](CsvRow& row) { return row[column] == cell; });
  REQUIRE(found != rows.end());
  return *found;
}

}  // namespace

TEST_CASE("folder: it gives the plan that wrote it", "[design]") {
  const PlannedFolder folder;
  nlohmann::json again = folder.reopened();
  again["files"] = folder.plan["files"];
  CHECK(nlohmann::json::diff(folder.plan, again) == nlohmann::json::array());
  for (const std::vector<std::string>& command : {std::vector<std::string>{"fail", "device:compute-p1-leaf0001"},
                                                  {"explain", "SN5610"},
                                                  {"collectives", "--json"}}) {
    const auto output_for = [&](const std::string& scenario) {
      std::vector<std::string> arguments = command;
      arguments.insert(arguments.begin() + 1, scenario);
      const Outcome outcome = run_program(arguments);
      CHECK(outcome.status == 0);
      return outcome.out;
    };
    CHECK(output_for(folder.out) == output_for(folder.site));
  }
}

TEST_CASE("folder: a given cable is kept, and an open one is chosen", "[design]") {
  const PlannedFolder folder;
  REQUIRE(order_line(folder.plan, "MFP7E30-N050").is_null());
  std::string cable;
  edit_table(folder.out + "/cables.csv", [&](CsvRows& rows) {
    CsvRow& row = row_with(rows, "part", "MFP7E30-N007");
    cable = row["cable"];
    row["part"] = "MFP7E30-N050";
    row["length_m"] = "50";
  });
  const nlohmann::json longer = folder.reopened({"-o", folder.temp / "longer"});
  CHECK(order_line(longer, "MFP7E30-N050")["installed"] == 1);
  CHECK(order_line(longer, "MFP7E30-N007")["installed"] ==
        order_line(folder.plan, "MFP7E30-N007")["installed"].get<int>() - 1);
  // Its scenario alone would give the shorter cable again.
  CHECK_THAT(run_program({"plan", folder.temp / "longer/plan.json"}).err, Contains("error[needs-tables]"));
  CHECK(json_of({"plan", folder.temp / "longer"})["order"] == longer["order"]);
  CHECK_THAT(run_program({"explain", folder.out, "MFP7E30-N050"}).out, Contains("tables give"));

  edit_table(folder.out + "/cables.csv",
             [&](CsvRows& rows) { std::erase_if(rows, [&](CsvRow& row) { return row["cable"] == cable; }); });
  edit_table(folder.out + "/links.csv", [&](CsvRows& rows) { row_with(rows, "cables", cable)["cables"] = ""; });
  const nlohmann::json chosen = folder.reopened();
  CHECK(chosen["order"] == folder.plan["order"]);
  CHECK(warns_of(chosen, "media-chosen"));
}

TEST_CASE("folder: tables that contradict each other or the hardware are refused", "[design]") {
  const PlannedFolder folder;
  const auto with_cell = [&](const std::string& file, const std::string& column, const std::string& cell) {
    return folder.error_after(file, [&](CsvRows& rows) { rows[0][column] = cell; });
  };
  CHECK_THAT(with_cell("links.csv", "b_device", "nowhere"),
             Contains("links.csv:2") && Contains("devices.csv has no 'nowhere'"));
  CHECK_THAT(with_cell("links.csv", "b_cage", "65"), Contains("it has 1 to 64"));
  CHECK_THAT(with_cell("links.csv", "b_cage", "9"), Contains("has no end in"));
  CHECK_THAT(with_cell("links.csv", "b_port", "2"), Contains("has two links"));
  CHECK_THAT(with_cell("links.csv", "b_interface", "swp9s0"), Contains("this row calls it swp9s0"));
  CHECK_THAT(with_cell("links.csv", "plane", "2"), Contains("this link is in plane 2"));
  CHECK_THAT(with_cell("links.csv", "speed_gbps", "200"), Contains("port 1 at 200G (line 2) and port 2 at 400G"));
  CHECK_THAT(with_cell("links.csv", "a_module", "MMS4X00-NS"), Contains("links.csv:2:1: error[cage-top]"));
  CHECK_THAT(with_cell("links.csv", "run_m", "40"), Contains("MFP7E30-N010 is shorter than its run of 40 m"));
  CHECK_THAT(with_cell("links.csv", "run_m", "0.1"), Contains("too-short"));
  CHECK_THAT(with_cell("links.csv", "a_rack", "r0002"), Contains("r0001 by devices.csv"));
  CHECK_THAT(with_cell("cables.csv", "length_m", "99"), Contains("by its `part`"));
  CHECK_THAT(with_cell("devices.csv", "model", "gb300-nvl73"), Contains("gb300-nvl72"));
  CHECK_THAT(with_cell("devices.csv", "device", "r0001-tray02"), Contains("another row is also named"));
  CHECK_THAT(with_cell("racks.csv", "holds", "spare"), Contains("systems"));
  for (const char* file : {"racks.csv", "devices.csv", "links.csv", "cables.csv"}) {
    INFO(file);
    CHECK_THAT(folder.error_after(file, [](CsvRows& rows) { rows.erase(rows.begin()); }), Contains(".csv:"));
    CHECK_THAT(folder.error_after(file, [](CsvRows& rows) { rows.push_back(CsvRow(rows[0])); }), Contains(".csv:"));
  }
}

TEST_CASE("folder: a leaf without uplinks and a lost NVLink cable are refused, and a bare panel is warned of",
          "[design]") {
  const auto without_media = [](const PlannedFolder& folder) {
    std::filesystem::remove(folder.out + "/cables.csv");
    edit_table(folder.out + "/links.csv", [](CsvRows& rows) {
      for (CsvRow& row : rows) row["cables"] = "";
    });
  };
  const PlannedFolder direct;
  without_media(direct);
  CHECK_THAT(direct.error_after("links.csv",
                                [](CsvRows& rows) {
                                  std::erase_if(rows, [](CsvRow& row) {
                                    return row["network"] == "compute" && row["a_device"] == "compute-p1-leaf0001";
                                  });
                                }),
             Contains("no link from compute-p1-leaf0001 to the tier above it"));

  const PlannedFolder structured({"--set", "floor={cabling: structured, racks_per_row: 3}"});
  without_media(structured);
  CHECK(warns_of(structured.reopened(), "panels-chosen"));
  structured.temp.write("out/cables.csv", "cable,part\n");
  CHECK_THAT(run_program({"plan", structured.out}).err, Contains("no cable ends on"));
  edit_table(structured.out + "/devices.csv",
             [](CsvRows& rows) { std::erase_if(rows, [](CsvRow& row) { return row["role"] == "panel"; }); });
  CHECK(structured.reopened()["order"] == structured.plan["order"]);

  const PlannedFolder pairs({"--set", "systems.main={model: gb200-nvl36x2, racks: 2}"});
  CHECK_THAT(pairs.error_after("cables.csv", [](CsvRows& rows) { rows.pop_back(); }),
             Contains("all its NVLink cables"));
}

TEST_CASE("folder: an edit that changes no quantity is kept too", "[design]") {
  const PlannedFolder folder;
  edit_table(folder.out + "/racks.csv", [](CsvRows& rows) { row_with(rows, "rack", "n0001")["feed"] = "B"; });
  const nlohmann::json edited = folder.reopened({"-o", folder.temp / "edited"});
  CHECK(edited["needs_tables"] == true);
  CHECK(edited["scenario"] == folder.plan["scenario"]);
  CsvRows racks = read_csv(folder.temp / "edited/racks.csv");
  CHECK(row_with(racks, "rack", "n0001")["feed"] == "B");
}

TEST_CASE("folder: with random rows gone, it is refused or says so", "[design]") {
  for_random_plans(22'000, 12, [](const Plan& plan, Dice& dice) {
    const TempFolder temp;
    write_plan_files(analyze(plan), temp.path(), {.xlsx = false});
    std::filesystem::remove(temp / "cables.csv");
    std::string gone;
    edit_table(temp / "devices.csv", [&](CsvRows& rows) {
      std::erase_if(rows, [](CsvRow& row) { return row["role"] == "panel"; });
      if (dice.one_in(2)) return;
      const auto row = rows.end() - dice.from(1, std::min<Count>(count_of(rows), 40));
      gone = (*row)["device"];
      rows.erase(row);
    });
    edit_table(temp / "links.csv", [&](CsvRows& rows) {
      const Count before = count_of(rows);
      std::erase_if(rows, [&](CsvRow& row) {
        row["cables"] = "";
        return row["a_device"] == gone || row["b_device"] == gone ||
               (gone.empty() && row["a_nic"].empty() && dice.one_in(3));
      });
      if (count_of(rows) == before && before > 1) rows.pop_back();
    });
    const Outcome outcome = run_program({"plan", temp.path()});
    CHECK_THAT(outcome.err, Contains(outcome.status == 0 ? "warning[tables-edited]" : "error["));
  });
}

TEST_CASE("folder: keys change what the tables leave open, and no more", "[design]") {
  const PlannedFolder folder;
  const nlohmann::json line = order_line(folder.reopened({"--set", "spares=10%"}), "MMS4X00-NS-FLT");
  CHECK(line["installed"] == 5 * 72);
  CHECK(line["spares"] == 36);
  for (const char* set : {"systems.main.racks=6", "networks.compute.planes=4", "floor.row_pitch=3 m", "media=optical"})
    CHECK_THAT(run_program({"plan", folder.out, "--set", set}).err, Contains("error[design-is-given]"));

  const std::string beside = folder.temp.write(
      "beside.yaml",
      "design: out\nspares: 10%\nnaming: {host: '{rack}-gpu{number}'}\nphases: [{name: a, racks: 2}, {name: b}]\n");
  const nlohmann::json plan = json_of({"plan", beside, "-o", folder.temp / "named"});
  CHECK(plan["totals"]["cables"] == folder.plan["totals"]["cables"]);
  CHECK(plan["phases"].size() == 2);
  CHECK(read_csv(folder.temp / "named/devices.csv")[0].at("device") == "r0001-gpu1");
  CHECK(json_of({"plan", folder.temp / "named"})["phase_orders"] == plan["phase_orders"]);

  const nlohmann::json compared = json_of({"compare", folder.out, "--with", "planes=4"});
  CHECK_THAT(compared.dump(), Contains("planned-anew"));
}

TEST_CASE("folder: it holds the hardware and the prices that it was made with", "[design]") {
  const TempFolder files;
  const std::string catalog = files.write("quote.yaml", "switches: {SN5600: {price: 41500, price_basis: quote}}\n");
  const std::string list = files.write("list.csv", "SKU,Price (USD)\nMMS4X00-NS-FLT,700\n");
  const PlannedFolder folder({"--catalog", catalog, "--prices", list});
  CHECK(folder.reopened()["order"] == folder.plan["order"]);
  CHECK_THAT(read_bytes(folder.out + "/catalog.json"), !Contains(files.path()));

  // Newer files replace the prices that they have, and no others.
  const nlohmann::json newer =
      folder.reopened({"--prices", files.write("newer.csv", "SKU,Price (USD)\nMMS4X00-NS,650\n"), "--catalog",
                       files.write("quote.yaml", "switches: {SN2201: {price: 2500}}\n")});
  for (const auto& [part, price] :
       {std::pair("SN5600", 41'500), {"MMS4X00-NS-FLT", 700}, {"MMS4X00-NS-T", 650}, {"SN2201", 2'500}})
    CHECK(order_line(newer, part)["unit_price"] == price);
}

TEST_CASE("folder: it keeps an estimate that the catalog has changed since", "[design]") {
  PlannedFolder folder;
  for (nlohmann::json& line : folder.plan["order"]) {
    if (line["part"] == "MFP7E30-N007") line["stated_price"] = 12.5;
  }
  folder.temp.write("out/plan.json", folder.plan.dump());
  const nlohmann::json again = folder.reopened();
  CHECK(order_line(again, "MFP7E30-N007")["unit_price"] == 12.5);
  CHECK(warns_of(again, "stored-prices"));
}

TEST_CASE("folder: one without the tables of its plan.json is refused", "[design]") {
  const PlannedFolder folder;
  CHECK_THAT(run_program({"plan", folder.temp.path()}).err, Contains("this folder has no plan.json"));
  json_of({"plan", folder.site, "--set", "systems.main.racks=6", "-o", folder.out, "--only", "json"});
  CHECK_THAT(run_program({"plan", folder.out}).err, Contains("written without its CSV files"));
}

}  // namespace fabricbom::core
