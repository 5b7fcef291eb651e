#include "cabled_site.hpp"

namespace fabricbom::core {
namespace {

/// The imported links and devices are the plan's, in every column that they have.
void check_round_trip(const CabledSite& built, const std::vector<CsvRow>& planned) {
  const auto in_columns = [](std::vector<CsvRow> rows, const CsvRow& like) {
    for (CsvRow& row : rows) std::erase_if(row, [&](const auto& cell) { return !like.contains(cell.first); });
    std::ranges::sort(rows);
    return rows;
  };
  const std::vector<CsvRow> links = read_csv(built.folder / "imported/links.csv");
  REQUIRE(links.at(0).size() == 9);
  CHECK(in_columns(links, links[0]) == in_columns(planned, links[0]));
  const std::vector<CsvRow> devices = read_csv(built.folder / "imported/devices.csv");
  CHECK(std::ranges::includes(in_columns(read_csv(built.folder / "plan/devices.csv"), devices.at(0)),
                              in_columns(devices, devices[0])));
}

/// 36 trays with 4 NICs of 2 ports, in two planes of two tiers.
constexpr const char* two_ethernet_planes = R"(systems: {main: {model: gb300-nvl72, racks: 2}}
networks: {compute: {switch: DCS-7060X6-64PE}}
naming: {compute: {host_ports: "eth_p{port}_r{adapter}"}})";

Sets ethernet_flags() {
  return {"--model", "hosts=gb300-nvl72", "--model", "switches=DCS-7060X6-64PE", "--speed", "400G"};
}
Sets infiniband_flags(Sets more = {}) {
  more.insert(more.end(), {"--model", "hosts=dgx-h100"});
  return more;
}

TEST_CASE("import: a dump of InfiniBand needs only the hosts' model") {
  const CabledSite built(four_infiniband_leaves);
  const Outcome outcome = built.run("import", built.link_info(), infiniband_flags());
  CHECK(outcome.out.starts_with("Imported 16 hosts (128 GPUs), 6 switches and 256 links"));
  CHECK_THAT(outcome.out, Contains("Next: fabricbom plan ") && Contains("host_ports=[mlx5_5,mlx5_6,") &&
                              Contains("6 ports are down"));
  check_round_trip(built, built.links);
}

TEST_CASE("import: the tables of two planes, where each link between switches is seen twice") {
  CabledSite built(two_ethernet_planes);
  SECTION("with the hosts' names for their ports, which sort by plane first") {}
  SECTION("with addresses only") {
    for (auto& entry : built.switches) {
      for (CabledPort& own : entry.second) own.peer_port = own.peer_is_switch ? own.peer_port : "b200.0000.0001";
    }
  }
  SECTION("with domains, and a management switch") {
    for (auto& entry : built.switches) {
      for (CabledPort& own : entry.second) own.peer += ".dc.eu";
      entry.second.push_back({"Ma1", "oob1", "Ethernet7"});
    }
  }
  const nlohmann::json found = built.json("import", built.eos_tables(), 0, ethernet_flags());
  CHECK(found["gpus"] == 144);
  CHECK_THAT(found["warnings"].dump(), !Contains("dump-partial"));
  check_round_trip(built, built.links);
}

TEST_CASE("import: a plan's own list, with two networks and their endpoints") {
  const CabledSite built("systems: {main: {model: gb300-nvl72, racks: 2}}");
  std::vector<CsvRow> links = read_csv(built.folder / "plan/links.csv");
  const auto management = std::erase_if(links, [](const CsvRow& row) { return row.at("network") == "management"; });
  const nlohmann::json found =
      built.json("import", read_bytes(built.folder / "plan/links.csv"), 0,
                 {"--model", "hosts=gb300-nvl72", "--model", "switches=sn5610", "--network", "compute", "--network",
                  "converged", "--role", "*-storage-*=storage", "--role", "*-border-*=border"});
  CHECK(found["left_out"][0]["links"] == management);
  check_round_trip(built, links);
}

TEST_CASE("import: a cut sheet, with another maker's names for the ports and a cable that is not run") {
  const CabledSite built(
      one_leaf_site("sn5600", R"(, switch_ports: {whole: "Ethernet{serial-1}", split: "Ethernet{serial-1}"})"));
  std::string sheet = "Hall 2 cut sheet\nStatus;Source;Rack;Port;Destination;Rack;Port\n";
  for (const CabledPort& own : built.switches.at("leaf01"))
    sheet += fmt::format("{};leaf01;r1;{};{};r2;{}\n", own.number == 16 ? "Not run" : "Done", own.port, own.peer,
                         own.peer_port);
  const nlohmann::json found =
      built.json("import", sheet, 0, {"--model", "gpu*=hgx-h100", "--model", "leaf*=sn5600", "--speed", "400"});
  CHECK(found["left_out"][0]["reason"] == "not connected");
  CHECK_THAT(found["next"].dump(), Contains("switch_ports.split=Ethernet{serial-1}"));
  CHECK_THAT(found["warnings"].dump(), Contains("1 host has fewer than 8 links in the compute network: gpu02"));
  check_round_trip(built, {built.links.begin(), built.links.end() - 1});
}

TEST_CASE("import: all that is missing is asked for at once, and nothing is written") {
  CabledSite built(two_ethernet_planes);
  built.switches.begin()->second.push_back({"Et40/1", "nas1", "ens1"});
  const Outcome outcome = built.run("import", built.eos_tables(), {"--skip", "nobody*"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("36 hosts") && Contains("--model hosts=MODEL") &&
                              Contains("--model switches=MODEL") && Contains("--speed 400G") &&
                              Contains("--role 'nas1=storage'") && Contains("'nobody*' of --skip"));
  CHECK_FALSE(std::filesystem::exists(built.folder / "imported"));
}

TEST_CASE("import: what would give a wrong design is refused") {
  CabledSite built(four_infiniband_leaves);
  const std::string dump = built.link_info();
  const std::string slow = with_first(dump, "4X", "2X");
  CHECK_THAT(built.run("import", slow, infiniband_flags()).err,
             Contains("1 link runs at 200G") && Contains("--speed hosts=400G"));
  CHECK(built.json("import", slow, 0, infiniband_flags({"--speed", "hosts=400G"}))["warnings"][0]["code"] ==
        "speeds-overridden");
  check_round_trip(built, built.links);
  CHECK_THAT(built.run("import", dump, {"--model", "hosts=gb200-nvl72"}).err, Contains("error[missing-host-ports]"));
  CHECK_THAT(built.run("import", dump, infiniband_flags({"--model", "leaf*=qm8700"})).err,
             Contains("QM8700 has no such ports"));
  CHECK_THAT(built.run("import", dump, {"--model", "gpu*=dgx-h10"}).err, Contains("dgx-h100"));
  CHECK_THAT(
      run_program({"import", built.folder / "dump.txt", "--model", "hosts=dgx-h100", "-o", built.folder / "plan"}).err,
      Contains("holds a plan already"));
}

TEST_CASE("import: a leaf whose hosts are all off is still a leaf, and --host-ports gives the order") {
  CabledSite built(four_infiniband_leaves);
  std::vector<CabledPort>& spare = built.switches["leaf5"];
  for (const int spine : {1, 2}) {
    const std::string name = fmt::format("spine{}", spine);
    const CabledPort taken = built.switches.at(name).back();
    std::erase_if(built.switches.at(taken.peer),
                  [&](const CabledPort& own) { return own.number == taken.peer_number; });
    built.switches.at(name).back() = {"", "leaf5", "", taken.number, spine, true};
    spare.push_back({"", name, "", spine, taken.number, true});
  }
  const nlohmann::json found =
      built.json("import", built.link_info(), 0,
                 infiniband_flags({"--host-ports", "mlx5_12,mlx5_11,mlx5_10,mlx5_9,mlx5_8,mlx5_7,mlx5_6,mlx5_5"}));
  CHECK(found["devices"][1]["role"] == "leaf");
  CHECK(found["devices"][1]["devices"] == 5);
  // mlx5_12 is the plan's last NIC, and now the first of the two in the first cage.
  const CsvRow first = read_csv(built.folder / "imported/links.csv").at(0);
  const auto planned = std::ranges::find_if(built.links, [](const CsvRow& row) {
    return row.at("a_device") == "gpu1" && row.at("a_interface") == "mlx5_12";
  });
  REQUIRE(planned != built.links.end());
  CHECK(first.at("a_cage") + " " + first.at("a_port") == "nic1-2 1");
  CHECK(std::tie(first.at("b_device"), first.at("b_cage")) == std::tie(planned->at("b_device"), planned->at("b_cage")));
}

TEST_CASE("import: a switch without a table is named, as more may lie behind it") {
  CabledSite built(two_ethernet_planes);
  built.switches.erase("compute-p2-spine0001");
  CHECK_THAT(built.run("import", built.eos_tables(), ethernet_flags()).err,
             Contains("no LLDP table of compute-p2-spine0001,"));
  check_round_trip(built, built.links);
}

TEST_CASE("import: two tables that disagree on a port leave both links out") {
  CabledSite built(two_ethernet_planes);
  built.switches.at("compute-p1-spine0001")[0].peer_port = "Ethernet40/1";
  const nlohmann::json found = built.json("import", built.eos_tables(), 0, ethernet_flags());
  CHECK(found["links"] == built.links.size() - 1);
  CHECK(found["left_out"][0]["links"] == 2);
}

}  // namespace
}  // namespace fabricbom::core
