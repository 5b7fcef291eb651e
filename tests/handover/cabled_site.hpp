// A plan's compute links, to be changed and then printed as a site's switches and diagnostics would.
#pragma once

#include <fmt/core.h>

#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

/// One end of a link, and its peer.
struct CabledPort {
  std::string port;
  std::string peer;
  std::string peer_port;
  int number = 0;  ///< InfiniBand's, where a cage holds two ports; 1 on a host
  int peer_number = 0;
  bool peer_is_switch = false;
};

class CabledSite {
 public:
  explicit CabledSite(const std::string& yaml) : site(folder.write("site.yaml", yaml)) {
    json_of({"plan", site, "-o", folder / "plan", "--only", "csv"});
    links = read_csv(folder / "plan/links.csv");
    std::erase_if(links, [](const CsvRow& row) { return row.at("network") != "compute"; });
    const auto is_switch = [](const CsvRow& row, const std::string& side) {
      return is_digit(row.at(side + "_cage")[0]);
    };
    const auto number = [&](const CsvRow& row, const std::string& side) {
      return is_switch(row, side) ? 2 * std::stoi(row.at(side + "_cage")) + std::stoi(row.at(side + "_port")) - 2 : 1;
    };
    for (const CsvRow& row : links) {
      for (const auto& [own, far] : {std::pair<std::string, std::string>("a", "b"), {"b", "a"}}) {
        (is_switch(row, own) ? switches : hosts)[row.at(own + "_device")].push_back(
            {row.at(own + "_interface"), row.at(far + "_device"), row.at(far + "_interface"), number(row, own),
             number(row, far), is_switch(row, far)});
      }
    }
  }

  /// Of a file `dump.txt` with this text.
  [[nodiscard]] Outcome run(const std::string& command, const std::string& text, Sets arguments = {}) const {
    arguments.insert(arguments.begin(), {command, folder.write("dump.txt", text)});
    if (command == "verify") arguments.insert(arguments.begin() + 1, site);
    if (command == "import") arguments.insert(arguments.end(), {"-o", folder / "imported"});
    return run_program(arguments);
  }

  [[nodiscard]] nlohmann::json json(const std::string& command, const std::string& text, int status,
                                    Sets arguments = {}) const {
    arguments.emplace_back("--json");
    const Outcome outcome = run(command, text, arguments);
    INFO(outcome.err);
    REQUIRE(outcome.status == status);
    return nlohmann::json::parse(outcome.out);
  }

  /// `show lldp neighbors` of EOS, under its prompt.
  [[nodiscard]] std::string eos_table(const std::string& name) const {
    std::string text = name +
                       "#show lldp neighbors\nLast table change time   : 0:03:11 ago\nNumber of table inserts  : 9\n\n"
                       "Port          Neighbor Device ID                Neighbor Port ID     TTL\n"
                       "---------- --------------------------------- -------------------- ---\n";
    for (const CabledPort& own : switches.at(name))
      text += fmt::format("{:13} {:33} {:20} 120\n", replace_all(own.port, "Ethernet", "Et"), own.peer, own.peer_port);
    return text;
  }

  [[nodiscard]] std::string eos_tables() const {
    std::string text;
    for (const auto& entry : switches) text += eos_table(entry.first);
    return text;
  }

  static std::string description(const CabledPort& own) {
    return own.peer_is_switch ? "MF0;" + own.peer + ":MQM9700/U1" : own.peer + " " + own.peer_port;
  }

  /// `iblinkinfo --switches-only`, with an idle port on each switch.
  [[nodiscard]] std::string link_info() const {
    std::string text;
    int guid = 0;
    for (const auto& [name, ports] : switches) {
      text += fmt::format("Switch: 0x{:016x} MF0;{}:MQM9700/U1:\n", ++guid, name);
      for (const CabledPort& own : ports)
        text += fmt::format("     7 {:4}[  ] ==( 4X      106.25 Gbps Active/  LinkUp)==>  7 {:4}[  ] \"{}\" ( )\n",
                            own.number, own.peer_number, description(own));
      text += "     7   65[  ] ==(                Down/ Polling)==>             [  ] \"\" ( )\n";
    }
    return text;
  }

  TempFolder folder;
  std::string site;
  std::vector<CsvRow> links;
  std::map<std::string, std::vector<CabledPort>> switches;
  std::map<std::string, std::vector<CabledPort>> hosts;
};

/// 2 hosts of 8 rails on one leaf: 16 links.
inline std::string one_leaf_site(const std::string& model, const std::string& more_names = "") {
  return fmt::format(R"(systems: {{main: {{model: hgx-h100, count: 2}}}}
networks: {{compute: {{switch: {}}}, converged: off, management: off}}
naming: {{host: "gpu{{index:2}}", compute: {{leaf: "leaf{{number:2}}", host_ports: "rail{{adapter-1}}"{}}}}})",
                     model, more_names);
}

/// 16 hosts of 8 rails on 4 leaves with 32 links down and 32 up, and 2 spines: 256 links.
constexpr const char* four_infiniband_leaves = R"(topology: quantum
systems: {main: {model: dgx-h100, count: 16}}
networks: {compute: {fabric_managers: 0}, converged: off, management: off}
naming: {host: "gpu{index}", compute: {leaf: "leaf{number}", spine: "spine{number}", host_ports: "mlx5_{adapter+4}"}})";

/// The first `from` in the text, which must have one, becomes `to`.
inline std::string with_first(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.find(from) != std::string::npos);
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace fabricbom::core
