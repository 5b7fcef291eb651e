#include <sys/resource.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "command/plan_files.hpp"
#include "formats/csv/csv.hpp"
#include "report/tables/plan_json.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

const std::vector<std::string> plan_file_names{".fabricbom-written", "bom.csv",   "bom.xlsx",  "cables.csv",
                                               "devices.csv",        "links.csv", "plan.json", "racks.csv"};

std::string first_line(const std::filesystem::path& path) { return split(read_bytes(path), '\n').front(); }

}  // namespace

TEST_CASE("output: CSV keeps text as text") {
  std::string text;
  write_csv({{{"a"}, {"b"}},
             [](const RowSink& sink) {
               sink({"=1+1", "x, \"y\""});
               sink({"-\n", Cell{}});
               sink({Decimal{1'005, 3}, Amount{{120'005}}});
             }},
            [&text](std::string_view bytes) { text += bytes; });
  CHECK(text == "a,b\n'=1+1,\"x, \"\"y\"\"\"\n\"'-\n\",\n1.005,1200.05\n");
}

TEST_CASE("output: a long CSV file has every row once and in order, however long its cells") {
  const Count rows = GENERATE(0, 1, 4'096, 20'001);
  const auto note = [](Count row) { return std::string(row == 5'000 ? 3'000'000 : row % 90, 'x'); };
  struct Numbers {
    static void for_each(Count first, Count last, const std::function<void(Count)>& visit) {
      for (Count row = first; row < last; ++row) visit(row);
    }
  };
  const LongTable shared =
      long_table(std::tuple{LongColumn("row", [](Count row) { return row; }), LongColumn("note", note),
                            LongColumn("odd", [](Count row) { return if_any(row % 2); }),
                            LongColumn("own", [](Count row) { return UserText{row == 7 ? "=a,\"b" : "c"}; })},
                 rows, [] { return std::make_shared<Numbers>(); });
  std::string expected = "row,note,odd,own\n";
  for (Count row = 0; row < rows; ++row)
    expected +=
        std::to_string(row) + "," + note(row) + (row % 2 == 1 ? ",1," : ",,") + (row == 7 ? "\"'=a,\"\"b\"\n" : "c\n");
  std::string directly;
  write_csv(shared, [&directly](std::string_view bytes) { directly += bytes; });
  CHECK((directly == expected));
  std::string by_cells;
  write_csv(shared.table(), [&by_cells](std::string_view bytes) { by_cells += bytes; });
  CHECK((by_cells == expected));
}

TEST_CASE("output: the promised columns and keys") {
  const TempFolder folder;
  write_plan_files(analyze(plan_of(racks_of("gb300-nvl72", 2))), folder.path(), {});
  CHECK(folder.names() == plan_file_names);
  CHECK(first_line(folder / "racks.csv") ==
        "rack,hall,row,x_m,y_m,height_u,power_kw,holds,building,feed,max_power_kw,weight_kg,cdu,pathway");
  CHECK(first_line(folder / "devices.csv") == "device,role,network,plane,pod,rail,model,rack,u,height_u,gpus");
  CHECK(first_line(folder / "links.csv") ==
        "network,plane,speed_gbps,a_device,a_nic,a_cage,a_port,a_module,b_device,b_cage,b_port,b_module,cables,panels,"
        "run_m,a_rack,a_u,b_rack,b_u,parallel_cables,a_interface,b_interface");
  CHECK(first_line(folder / "cables.csv") ==
        "cable,part,network,category,length_m,bundle,a_hall,a_rack,a_u,a_device,a_cage,a_connector,b_hall,b_rack,b_u,b_"
        "device,b_cage,b_connector,free_legs,a_label,b_label");
  CHECK(first_line(folder / "bom.csv") ==
        "network,segment,category,part,maker,order_code,description,speed_gbps,length_m,installed,spares,order,unit_"
        "price,total_price,currency,price_basis,included,power_kw");

  write_plan_files(analyze(plan_of(racks_of("gb300-nvl72", 4), {"phases=[{racks: 2}, {}]"})), folder.path(), {});
  const auto plan = nlohmann::json::parse(read_bytes(folder / "plan.json"));
  CHECK(plan["parts"]["SN2201"]["cages"] == 52);
  CHECK(plan["parts"]["MMS4X00-NS-FLT"]["form_factor"] == "osfp-flat");
  CHECK(plan["files"].back() == "plan.json");
}

TEST_CASE("output: the CSV files alone give the BOM and the totals") {
  const TempFolder folder;
  write_plan_files(analyze(plan_of(racks_of("gb200-nvl72", 3), {"systems.newer={model: gb300-nvl72, racks: 2}"})),
                   folder.path(), {});
  std::map<std::string, Count> wired;
  std::set<std::string> cages;
  const std::vector<CsvRow> links = read_csv(folder / "links.csv");
  for (const CsvRow& link : links) {
    for (const std::string end : {"a_", "b_"}) {
      const std::string& module = link.at(end + "module");
      if (!module.empty() && cages.insert(link.at(end + "device") + "/" + link.at(end + "cage")).second)
        ++wired[module];
    }
  }
  for (const CsvRow& cable : read_csv(folder / "cables.csv")) ++wired[cable.at("part")];
  for (const CsvRow& device : read_csv(folder / "devices.csv")) {
    if (!device.at("network").empty()) ++wired[device.at("model")];
  }
  std::map<std::string, Count> listed;
  double price = 0;
  for (const CsvRow& line : read_csv(folder / "bom.csv")) {
    const std::string& category = line.at("category");
    if (category != "system" && category != "nvlink" && category != "other" && category != "rack")
      listed[line.at("part")] += std::stol(line.at("installed"));
    if (line.at("included") == "no") price += std::stod(line.at("total_price"));
  }
  CHECK(wired == listed);
  const auto totals = nlohmann::json::parse(read_bytes(folder / "plan.json"))["totals"];
  CHECK(totals["links"] == links.size());
  CHECK(totals["modules"] == cages.size());
  CHECK(totals["price"].get<double>() == Approx(price).epsilon(1e-12));
}

TEST_CASE("output: the scenario in plan.json gives the same plan again", "[slow]") {
  for_random_plans(5'000, 40, [](const Plan& plan, Dice&) {
    const auto first = nlohmann::ordered_json::parse(plan_json(analyze(plan), {}));
    auto second = nlohmann::ordered_json::parse(plan_json(analyze(plan_of(first["scenario"].dump())), {}));
    second["scenario_as_written"] = first["scenario_as_written"];
    // A remedy is one `--set`, and fewer keys follow it where all are written out.
    for (std::size_t rank = 0; rank < first["findings"].size(); ++rank) {
      for (const char* key : {"remedy", "remedy_setting", "remedy_price", "remedy_gpus_cut_off"})
        second["findings"][rank][key] = first["findings"][rank][key];
    }
    CHECK(nlohmann::ordered_json::diff(first, second).dump() == "[]");
  });
}

TEST_CASE("output: a plan of format 1 opens") {
  const Plan plan = plan_of(read_bytes("tests/report/format-1-plan.json"));
  CHECK(plan.site.gpus == 3 * 72 + 4 * 8);
  CHECK(plan.scenario.networks.size() == 3);
  CHECK(std::ranges::equal(plan.site.halls, std::vector<std::string>{"east", "west"}, {}, &Zone::name));
}

TEST_CASE("output: the same input gives the same bytes") {
  const TempFolder first;
  const TempFolder second;
  for (const TempFolder* folder : {&first, &second})
    write_plan_files(analyze(plan_of(racks_of("gb300-nvl72", 3))), folder->path(), {});
  for (const std::string& name : plan_file_names) CHECK((read_bytes(first / name) == read_bytes(second / name)));
}

TEST_CASE("output: a write that fails leaves the earlier plan whole") {
  const TempFolder folder;
  folder.write("notes.txt", "mine");
  write_plan_files(analyze(plan_of(racks_of("gb300-nvl72", 1))), folder.path(), {});
  const std::vector<std::string> names = folder.names();
  const std::string before =
      read_bytes(folder / "plan.json") + read_bytes(folder / "bom.xlsx") + read_bytes(folder / "links.csv");
  const Report larger = analyze(plan_of(racks_of("gb300-nvl72", 120)));
  const TempFolder trial;
  write_plan_files(larger, trial.path(), {.csv = false});
  const std::size_t limit = std::filesystem::file_size(trial / "bom.xlsx") + 1'000;
  std::size_t largest = 0;
  for (int sheet = 1; sheet <= 10; ++sheet)
    largest = std::max(
        largest, read_zip_entry(trial / "bom.xlsx", "xl/worksheets/sheet" + std::to_string(sheet) + ".xml").size());
  REQUIRE(largest > limit);

  // A limit on file size stands for a full disk. The finished workbook is smaller than this, but not all its sheets.
  const FileChoice choice = GENERATE(FileChoice{false, true}, FileChoice{true, false});
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{limit, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  std::string error;
  try {
    write_plan_files(larger, folder.path(), choice);
  } catch (const Failure& failure) {
    error = failure.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK_THAT(error, Contains("error[unwritable]") && Contains(choice.xlsx ? "bom.xlsx" : ""));
  CHECK(folder.names() == names);
  CHECK((read_bytes(folder / "plan.json") + read_bytes(folder / "bom.xlsx") + read_bytes(folder / "links.csv") ==
         before));
}

}  // namespace fabricbom::core
