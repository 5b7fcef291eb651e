// Runs the commands that read price lists on one small site.
#pragma once

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

using nlohmann::json;

/// Four racks with only the compute network, all optical: 288 host modules, 864 in switches, and 2% of spares. It has
/// the SN5600 and the transceivers that run both protocols.
class Trade {
 public:
  Trade()
      : site_(folder.write(
            "site.yaml",
            racks_of("gb300-nvl72", 4) +
                "\nnetworks: {converged: off, management: off, compute: {media: optical, switch: sn5600, avoid: " +
                ethernet_only + "}}\n")) {}

  Outcome attempt(const std::string& command, const std::vector<std::string>& lists, const Sets& more = {}) {
    std::vector<std::string> arguments{command, site_, "--json"};
    for (const std::string& list : lists) {
      if (command == "plan") arguments.emplace_back("--prices");
      arguments.push_back(folder.write(fmt::format("v{}.csv", ++files_), list));
    }
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_program(arguments);
  }

  json ask(const std::string& command, const std::vector<std::string>& lists, const Sets& more = {}) {
    const Outcome outcome = attempt(command, lists, more);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return json::parse(outcome.out);
  }

  TempFolder folder;

 private:
  std::string site_;
  int files_ = 0;
};

inline const json& entry_for(const json& lines, const std::string& part) {
  const auto found = std::ranges::find_if(lines, [&](const json& line) { return line.at("part") == part; });
  REQUIRE(found != lines.end());
  return *found;
}

}  // namespace fabricbom::core
