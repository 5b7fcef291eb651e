#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

TEST_CASE("app: the summary says what was rounded, the recipe and the largest size") {
  const Outcome run = run_program({"plan", "--system", "GB300-NVL72", "--gpus", "1,000", "--full"});
  CHECK(run.status == 0);
  CHECK_THAT(run.out, Contains("1,008") && Contains("14 x gb300-nvl72") && Contains("1,000 asked for") &&
                          Contains("spectrum-x") && Contains("524,232") && Contains("Network price") &&
                          Contains("no DAC fits a flat-top OSFP (RHS) twin cage that feeds two leaves"));
  CHECK_THAT(run.err, Contains("note[rounded-up]"));
  CHECK_THAT(run_program({"plan", "--system", "gb200-nvl72", "--racks", "1", "--full"}).out,
             Contains("need no compute network"));
}

TEST_CASE("app: the summary does not call a changed design by the recipe's words") {
  const Outcome run = run_program({"plan", "--system", "gb300-nvl72", "--racks", "16", "--set",
                                   "networks.compute={tiers: 3, spine: {oversubscription: 4:1}}", "--full"});
  CHECK_THAT(run.out, Contains("CHANGED in compute.tiers and compute.spine.oversubscription") && Contains(" 4:1") &&
                          !Contains("Non-blocking"));
}

TEST_CASE("app: a file too long for Excel is named by the command that writes it, and by no other", "[slow]") {
  // Each GPU has two links to leaves, and each of those is matched in two tiers above: over 1,048,576 in all.
  const std::string gpus = "180000";
  CHECK_THAT(run_program({"plan", "--system", "gb300-nvl72", "--gpus", gpus}).err,
             Contains("warning[too-long-for-excel]") && Contains("links.csv"));
  const Outcome compared = run_program({"compare", "--gpus", gpus});
  CHECK(compared.status == 0);
  CHECK_THAT(compared.out + compared.err, !Contains("Excel"));
}

TEST_CASE("app: --json prints plan.json and nothing else") {
  const TempFolder folder;
  const Outcome run = run_program(
      {"plan", "--set", "systems.main.gpus=100", "examples/gb300-4-racks.yaml", "--json", "-o", folder / "out"});
  CHECK(run.out == read_bytes(folder / "out/plan.json"));
  CHECK(nlohmann::json::parse(run.out)["totals"]["gpus"] == 144);
  CHECK(nlohmann::json::parse(run_program({"plan", folder / "out/plan.json", "--json"}).out)["totals"] ==
        nlohmann::json::parse(run.out)["totals"]);
}

TEST_CASE("app: the examples plan", "[slow]") {
  for (const auto& entry : std::filesystem::directory_iterator("examples")) {
    if (entry.path().extension() != ".yaml") continue;
    const Outcome run = run_program({"plan", entry.path(), "--json"});
    CAPTURE(entry.path(), run.err);
    REQUIRE(run.status == 0);
    // Llama 3's paper names no spine, and a generic one of 576 ports has no price.
    if (entry.path().stem() != "llama3-16k") CHECK(nlohmann::json::parse(run.out)["totals"]["unpriced_lines"] == 0);
  }
}

TEST_CASE("app: a failed run has its exit status and writes nothing") {
  const auto [status, message, arguments] = GENERATE(table<int, std::string, Sets>({
      {1, "65,536", {"--system", "gb200-nvl72", "--gpus", "100000", "--switch", "qm9700"}},
      {2, "--gpus 0: error[bad-value]", {"--system", "gb200-nvl72", "--gpus", "0"}},
      {2, "did you mean 'gb300-nvl72'?", {"--system", "gb300", "--gpus", "72"}},
      {2, "needs --gpus N or --racks N", {"--system", "gb300-nvl72"}},
      {2, "each give the size", {"--system", "gb300-nvl72", "--gpus", "72", "--racks", "1"}},
      {2, "--set systems.NAME.gpus=N", {"examples/gb300-4-racks.yaml", "--gpus", "72"}},
      {2, "did you mean '--topology'?", {"examples/gb300-4-racks.yaml", "--topolgy", "none"}},
      {2, "unexpected argument", {"examples/gb300-4-racks.yaml", "examples/gb200-100k.yaml"}},
      {2, "has no 'pdf'", {"examples/gb300-4-racks.yaml", "--only", "csv,pdf"}},
      {2, "no-such.yaml: error[unreadable]", {"no-such.yaml"}},
      {2, "this folder has no plan.json", {"examples"}},
      {2, "there is no scenario", {}},
  }));
  const TempFolder folder;
  Sets command{"plan", "-o", folder / "out"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Outcome run = run_program(command);
  CHECK(run.status == status);
  CHECK_THAT(run.err, Contains(message) && Contains("help: "));
  CHECK(run.out.empty());
  CHECK(folder.names().empty());
}

TEST_CASE("app: a folder that cannot be made is an error") {
  const TempFolder folder;
  const Outcome run = run_program({"plan", "examples/gb300-4-racks.yaml", "-o", folder.write("a-file", "") + "/out"});
  CHECK(run.status == 2);
  CHECK_THAT(run.err, Contains("error[unwritable]"));
}

TEST_CASE("app: --only limits the files, and names those of another run") {
  const TempFolder folder;
  CHECK(run_program({"plan", "examples/gb300-4-racks.yaml", "-o", folder.path(), "--only", "xlsx"}).err.empty());
  CHECK(folder.names() == Sets{".fabricbom-written", "bom.xlsx", "plan.json"});
  CHECK_THAT(run_program({"plan", "examples/gb300-4-racks.yaml", "-o", folder.path(), "--only", "csv"}).err,
             Contains("warning[stale-files]: this run did not write bom.xlsx"));
}

TEST_CASE("app: init writes a scenario that plans, also with every suggestion taken up") {
  const TempFolder folder;
  const std::string file = folder / "site.yaml";
  REQUIRE(run_program({"init", file}).status == 0);
  CHECK_THAT(read_bytes(file), Contains("topology: spectrum-x"));
  CHECK(run_program({"init", "-o", file}).status == 2);
  CHECK(
      run_program({"init", file, "--force", "--system", "gb200-nvl72", "--gpus", "1k", "--switch", "qm9700"}).status ==
      0);
  const Plan plan = plan_of(read_bytes(file));
  CHECK(plan.site.gpus == 1'008);
  CHECK(installed(plan, "QM9700") > 0);

  std::string taken_up;
  for (const std::string& line : split(run_program({"init"}).out, '\n')) {
    const bool is_suggestion = line.starts_with("#  ") || line.starts_with("# floor:") ||
                               line.starts_with("# media:") || line.starts_with("# reliability:") ||
                               line.starts_with("# spares:") || line.starts_with("# phases:") ||
                               line.starts_with("# commerce:");
    taken_up += line.substr(is_suggestion ? 2 : 0) + "\n";
  }
  CHECK(plan_of(taken_up).scenario.network(NetworkKind::management) == nullptr);
}

TEST_CASE("app: fail takes a scenario or a system, then targets") {
  const auto answer = nlohmann::json::parse(
      run_program({"fail", "--system", "gb300-nvl72", "--racks", "2", "rack:r0001", "plane:compute/2", "--json"}).out);
  CHECK(answer["gpus_cut_off"] == 72);
  CHECK(answer["gpus_degraded"] == 72);
  CHECK(answer["bandwidth_kept"] == 0.5);
  CHECK_THAT(run_program({"fail", "examples/gb300-4-racks.yaml", "feed:A"}).out, Contains("not the least"));
  CHECK_THAT(run_program({"fail", "examples/gb300-4-racks.yaml", "--shared", "r0001-tray01/1"}).out, Contains("cdu:1"));
  CHECK(run_program({"fail", "examples/gb300-4-racks.yaml"}).status == 2);
  CHECK_THAT(run_program({"catalog", "switch"}).out, Contains("SN5600"));
}

TEST_CASE("app: explain takes a scenario or a system, then a part") {
  CHECK_THAT(run_program({"explain", "examples/gb300-4-racks.yaml", "sn5610"}).out,
             Contains("16 x SN5610: compute, leaf"));
  const Outcome run = run_program({"explain", "--system", "gb300-nvl72", "--racks", "4", "mms4x00-ns-flt", "--json"});
  CHECK(nlohmann::json::parse(run.out)["lines"][0]["examples"][0] == "r0001-tray01/nic1");
  CHECK(run_program({"explain", "examples/gb300-4-racks.yaml"}).status == 2);
  CHECK_THAT(run_program({"explain", "examples/gb300-4-racks.yaml", "sn561"}).err, Contains("did you mean 'SN5610'?"));
}

TEST_CASE("app: catalog lists, shows and searches") {
  CHECK_THAT(run_program({"catalog"}).out, Contains("gb300-nvl72") && Contains("cisco-gb300") && Contains("MCP4Y10"));
  CHECK_THAT(run_program({"catalog", "switches"}).out, Contains("QM9700") && !Contains("gb300-nvl72"));
  CHECK_THAT(run_program({"catalog", "sn5600"}).out, Contains("second-hand") && Contains("] Dell"));
  CHECK_THAT(run_program({"catalog", "mcp4y10-n01a"}).out, Contains("MCP4Y10 (NVIDIA cable)"));
  CHECK_THAT(run_program({"catalog", "cisco-gb300"}).out, Contains("compute.leaf.down") && Contains("cisco.com"));
  CHECK(nlohmann::json::parse(run_program({"catalog", "recipe", "--json"}).out)["entries"][0]["kind"] == "recipe");
  CHECK_THAT(run_program({"catalog", "qm9070"}).err, Contains("did you mean 'QM9700'?"));
}

TEST_CASE("app: catalog --check passes the built-in catalog, and finds a switch that no module fits", "[slow]") {
  const Outcome built_in = run_program({"catalog", "--check"});
  CAPTURE(built_in.out);
  CHECK(built_in.status == 0);
  const TempFolder folder;
  folder.write("odd.yaml", R"(maker: Example
form_factors: {odd-cage: {lane: 100G}}
switches:
  odd: {protocol: ethernet, cages: {odd-cage: {count: 32, modes: [1x400G]}}, height_u: 1, power: 1 W, max_power: 1 W}
)");
  const Outcome run = run_program({"catalog", "odd", "--check", "--catalog", folder.path(), "--json"});
  CHECK(run.status == 1);
  CHECK_THAT(nlohmann::json::parse(run.out)["checks"][0]["problem"], Contains("no transceiver"));
}

TEST_CASE("app: help has examples, and an unknown command gets the nearest") {
  for (const Sets& command : {Sets{"--help"}, Sets{"plan", "--help"}, Sets{"explain", "--help"}, Sets{"init", "-h"},
                              Sets{"catalog", "--help"}}) {
    const Outcome run = run_program(command);
    CHECK(run.status == 0);
    CHECK_THAT(run.out, Contains("Examples:\n  fabricbom " + (command.size() > 1 ? command[0] : "")));
  }
  CHECK(run_program({}).status == 2);
  CHECK_THAT(run_program({"pln"}).err, Contains("did you mean 'plan'?"));
}

}  // namespace fabricbom::core
