// A folder with no plan.json, and only the columns that a user has.
#include <fmt/core.h>

#include "design/table_edits.hpp"

namespace fabricbom::core {
namespace {

/// By part, or by another column of the order: how many are installed and how many ordered.
std::map<std::string, std::pair<int, int>> quantities(const nlohmann::json& plan, const char* key = "part") {
  std::map<std::string, std::pair<int, int>> found;
  for (const nlohmann::json& line : plan["order"]) {
    found[line[key]].first += line["installed"].get<int>();
    found[line[key]].second += line["order"].get<int>();
  }
  return found;
}

/// The example, in a folder of its own.
struct OwnDesign {
  OwnDesign() { std::filesystem::copy("examples/own-design", folder.path()); }
  TempFolder folder;
  std::string site = folder / "site.yaml";
};

/// A generated plan's two tables, with only the columns that are needed and these further ones.
void keep_only(const std::filesystem::path& from, const std::filesystem::path& to, std::set<std::string> columns) {
  columns.insert({"device", "role", "model", "network", "plane", "speed_gbps", "a_device", "b_device"});
  std::filesystem::create_directory(to);
  for (const char* file : {"devices.csv", "links.csv"}) {
    std::filesystem::copy(from / file, to / file);
    edit_table(to / file, [&](CsvRows& rows) {
      for (CsvRow& row : rows) std::erase_if(row, [&](const auto& cell) { return !columns.contains(cell.first); });
    });
  }
}

std::multiset<std::string> cells_of(const std::filesystem::path& table, const std::vector<std::string>& columns) {
  std::multiset<std::string> rows;
  for (CsvRow& row : read_csv(table)) {
    std::string text;
    for (const std::string& column : columns) text += row[column] + ",";
    rows.insert(text);
  }
  return rows;
}

/// The places of the errors in a report, as "links.csv:3".
std::vector<std::string> rows_at_fault(const std::string& report) {
  std::vector<std::string> rows;
  for (const std::string& line : split(report, '\n')) {
    const std::vector<std::string> parts = split(line, ':');
    if (line.find(": error[") != std::string::npos)
      rows.push_back(std::filesystem::path(parts[0]).filename().string() + ":" + parts[1]);
  }
  return rows;
}

}  // namespace

TEST_CASE("own design: the example has the BOM that is counted by hand", "[design]") {
  const nlohmann::json plan = json_of({"plan", "examples/own-design/site.yaml"});
  auto parts = quantities(plan);
  // Spares are 10% of modules and cables, and the usual 2% of switches, each rounded up.
  CHECK(parts["hgx-h100-4"] == std::pair(3, 3));
  CHECK(parts["SN5610"] == std::pair(3, 4));
  CHECK(parts["SN5600"] == std::pair(1, 2));
  // One in each of the 12 NICs.
  CHECK(parts["MMS4X00-NS400"] == std::pair(12, 14));
  // A twin-port module for two links: 4 + 2 down from the leaves, as many up, and 3 in each spine.
  CHECK(parts["MMS4X00-NS-T"] == std::pair(18, 20));
  CHECK(quantities(plan, "category")["module"].first == 30);
  // A fiber for each of the 12 host links and 12 uplinks.
  CHECK(quantities(plan, "category")["fiber"].first == 24);
  CHECK(plan["networks"].size() == 1);
  CHECK(json_of({"fail", "examples/own-design", "device:leaf1"})["gpus_cut_off"] == 8);
}

TEST_CASE("own design: every command takes it, and its plan opens again", "[design]") {
  const OwnDesign own;
  const std::string out = own.folder / "out";
  const nlohmann::json plan = json_of({"plan", own.site, "-o", out});
  const nlohmann::json again = json_of({"plan", out});
  for (const char* key : {"totals", "networks", "bom", "failure_domains", "longest_paths"})
    CHECK(again[key] == plan[key]);
  CHECK(std::filesystem::exists(out + "/bom.xlsx"));
  CHECK_THAT(run_program({"explain", own.site, "MMS4X00-NS-T"}).out, Contains("18"));
  CHECK(run_program({"export", own.site, "--to", "graphml", "-o", own.folder / "graph.graphml"}).status == 0);
  CHECK(run_program({"verify", own.site, out + "/links.csv"}).status == 0);
  CHECK_THAT(run_program({"plan", own.site, "--set", "systems.main.gpus=8"}).err, Contains("design-is-given"));
  CHECK_THAT(run_program({"plan", own.site, "--set", "networks.compute.planes=2"}).err,
             Contains("leave nothing to networks.compute.planes"));
}

TEST_CASE("own design: a generated plan's bare tables give its ports and its hardware", "[design]") {
  const auto system =
      GENERATE(as<std::string>{}, "gb300-nvl72, racks: 3", "dgx-h100, count: 12", "gb200-nvl36x2, racks: 4");
  const auto columns =
      GENERATE(std::set<std::string>{"a_interface", "b_interface"},
               std::set<std::string>{"a_cage", "a_port", "b_cage", "b_port", "rack"},
               std::set<std::string>{"a_cage", "a_port", "b_interface", "a_rack", "b_rack", "a_u", "b_u"});
  CAPTURE(system, columns);
  const TempFolder temp;
  const std::string site =
      temp.write("site.yaml", fmt::format("media: optical\nsystems: {{main: {{model: {}}}}}\n", system));
  const nlohmann::json whole = json_of({"plan", site, "-o", temp / "whole", "--only", "csv"});
  keep_only(temp / "whole", temp / "bare", columns);
  const nlohmann::json plan =
      json_of({"plan", temp / "bare", "--set", "media=optical", "-o", temp / "out", "--only", "csv"});
  for (const char* key : {"gpus", "systems", "switches", "links", "modules"})
    CHECK(plan["totals"][key] == whole["totals"][key]);
  // The management switches that ship in a rack are not bought again.
  CHECK(quantities(plan, "category")["switch"] == quantities(whole, "category")["switch"]);
  const std::vector<std::string> ends{"a_device", "a_cage", "a_port", "a_interface",
                                      "b_device", "b_cage", "b_port", "b_interface"};
  CHECK(cells_of(temp / "out/links.csv", ends) == cells_of(temp / "whole/links.csv", ends));
  CHECK(json_of({"plan", temp / "out"})["order"] == plan["order"]);
}

TEST_CASE("own design: compute trays imply their racks and the other boxes", "[design]") {
  const TempFolder temp;
  json_of({"plan", "--system", "gb300-nvl72", "--racks", "2", "-o", temp / "whole", "--only", "csv"});
  keep_only(temp / "whole", temp / "bare", {"a_interface", "b_interface"});
  edit_table(temp / "bare/devices.csv", [](CsvRows& rows) {
    std::erase_if(rows, [](CsvRow& row) { return row["role"] != "host" && row["network"] != "compute"; });
  });
  edit_table(temp / "bare/links.csv",
             [](CsvRows& rows) { std::erase_if(rows, [](CsvRow& row) { return row["network"] != "compute"; }); });
  const nlohmann::json plan = json_of({"plan", temp / "bare", "-o", temp / "out", "--only", "csv"});
  CHECK(quantities(plan)["gb300-nvl72"] == std::pair(2, 2));
  CHECK(plan["networks"].size() == 1);
  CHECK_THAT(plan["warnings"].dump(), Contains("the first system is r0001-tray01 to r0001-tray18"));
  // NVIDIA's rack has 18 compute trays and 9 switch trays.
  const std::multiset<std::string> boxes = cells_of(temp / "out/devices.csv", {"role", "rack"});
  CHECK(boxes.count("host,r0002,") == 18);
  CHECK(boxes.count("nvswitch-tray,r0002,") == 9);
  CHECK(json_of({"fail", temp / "bare", "rack:r0002"})["gpus_cut_off"] == 72);

  edit_table(temp / "bare/devices.csv", [](CsvRows& rows) { rows.erase(rows.begin()); });
  CHECK_THAT(run_program({"plan", temp / "bare"}).err,
             Contains("there are 35 hosts of gb300-nvl72, and each system has 18"));
}

TEST_CASE("own design: given places are kept, and open ones chosen around them", "[design]") {
  const OwnDesign own;
  own.folder.write("racks.csv",
                   "Rack;Hall;Row;x (m);y (m);state\nA1;East;A;1,5;2;existing\nA2;East;A;31,5;2;new\nTotal;;;33;4;\n");
  json_of({"plan", own.site, "-o", own.folder / "out", "--only", "csv"});
  const std::multiset<std::string> racks = cells_of(own.folder / "out/racks.csv", {"rack", "hall", "x_m", "y_m"});
  CHECK(racks.contains("A2,East,31.50,2.00,"));
  // A row's pitch behind the user's, from the left side of A1, which is 0.6 m wide. A network rack is 0.8 m wide.
  CHECK(racks.contains("n0001,East,1.60,4.70,"));
  for (CsvRow& link : read_csv(own.folder / "out/links.csv"))
    CHECK((std::stod(link["run_m"]) > 28) == (link["a_device"] == "leaf2"));

  own.folder.write("slots.csv",
                   "rack,hall,row,x_m,y_m,kind\nA1,East,A,1,1,gpu\nA2,East,A,2,1,gpu\nA3,East,A,3,1,network\n"
                   "A4,East,A,4,1,network\nB9,East,B,20,9,network\n");
  std::filesystem::remove(own.folder / "racks.csv");
  json_of(
      {"plan", own.folder.write("slots.yaml", "design: .\nfloor: {slots: slots.csv}\n"), "-o", own.folder / "slots"});
  CHECK(cells_of(own.folder / "slots/racks.csv", {"rack"}) == std::multiset<std::string>{"A1,", "A2,", "A3,", "A4,"});
}

TEST_CASE("own design: all faults of the tables are listed at once, and none that only follows", "[design]") {
  const OwnDesign own;
  // Row N of a table is on line N + 2.
  edit_table(own.folder / "devices.csv", [](CsvRows& rows) {
    rows[6]["model"] = "SN5611";
    rows.push_back(
        {{"device", "gpu4"}, {"role", "host"}, {"model", "hgx-h100-4"}, {"network", ""}, {"plane", ""}, {"rack", ""}});
  });
  edit_table(own.folder / "links.csv", [](CsvRows& rows) {
    rows[0]["a_interface"] = "nic9";
    rows[2]["b_device"] = "leaf3";
    rows[4]["plane"] = "2";
    rows[7]["b_interface"] = rows[6]["b_interface"];
    rows[9]["network"] = "comptue";
    rows[12]["speed_gbps"] = "fast";
  });
  const Outcome outcome = run_program({"plan", own.site});
  CHECK(outcome.status == 2);
  CHECK(rows_at_fault(outcome.err) == std::vector<std::string>{"devices.csv:8", "devices.csv:9", "links.csv:2",
                                                               "links.csv:4", "links.csv:6", "links.csv:9",
                                                               "links.csv:11", "links.csv:14"});
}

TEST_CASE("own design: each row whose media break a rule is listed", "[design]") {
  const OwnDesign own;
  edit_table(own.folder / "links.csv", [](CsvRows& rows) {
    for (CsvRow& row : rows) row["a_module"] = "";
    // A finned twin-port module fits no NIC.
    for (const std::size_t index : {1, 4, 10}) rows[index]["a_module"] = "MMS4X00-NS";
    rows[6]["a_module"] = "MMS4X00-NS400";
  });
  const Outcome outcome = run_program({"plan", own.site});
  CHECK(outcome.status == 1);
  CHECK(rows_at_fault(outcome.err) == std::vector<std::string>{"links.csv:3", "links.csv:6", "links.csv:12"});
}

TEST_CASE("own design: a switch that is added to a plan's tables gets a place", "[design]") {
  const OwnDesign own;
  const std::string out = own.folder / "out";
  const nlohmann::json before = json_of({"plan", own.site, "-o", out, "--only", "csv"});
  const auto add_row = [&](const std::string& file, const CsvRow& cells) {
    edit_table(out + file, [&](CsvRows& rows) {
      for (auto& [column, cell] : rows.emplace_back(CsvRow(rows[0])))
        cell = cells.contains(column) ? cells.at(column) : "";
    });
  };
  add_row("/devices.csv",
          {{"device", "spine3"}, {"role", "spine"}, {"model", "SN5610"}, {"network", "compute"}, {"plane", "1"}});
  for (const char* leaf : {"1", "2"})
    add_row("/links.csv", {{"network", "compute"},
                           {"plane", "1"},
                           {"speed_gbps", "400"},
                           {"a_device", std::string("leaf") + leaf},
                           {"a_interface", "swp40s0"},
                           {"b_device", "spine3"},
                           {"b_interface", fmt::format("swp{}s0", leaf)}});
  const nlohmann::json after = json_of({"plan", out});
  CHECK(quantities(after)["SN5610"].first == 4);
  CHECK(quantities(after)["MMS4X00-NS-T"].first == 18 + 4);
  CHECK(after["totals"]["racks"] == before["totals"]["racks"]);
}

}  // namespace fabricbom::core
