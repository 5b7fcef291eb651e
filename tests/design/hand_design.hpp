// A design's two tables, written as a user would, for shapes that the generator does not make.
#pragma once

#include <fmt/core.h>

#include "input/open_scenario.hpp"
#include "planner/planner.hpp"
#include "support/files.hpp"

namespace fabricbom::core {

/// One plane of 400G links on switches with twin-port cages. A cage takes two links to devices of one role.
class HandDesign {
 public:
  void add_switch(const std::string& name, const std::string& role, const std::string& model = "SN5610") {
    devices_ += fmt::format("{},{},{},compute,1\n", name, role, model);
    roles_[name] = role;
  }
  /// It has four GPUs, and a NIC for each. `leaves` has an empty name for a NIC without a link.
  void add_host(const std::string& name, const std::vector<std::string>& leaves) {
    devices_ += name + ",host,hgx-h100-4,,\n";
    for (std::size_t nic = 0; nic < leaves.size(); ++nic) {
      if (!leaves[nic].empty())
        links_ +=
            fmt::format("compute,1,400,{},nic{},1,{},{}\n", name, nic + 1, leaves[nic], port_of(leaves[nic], "host"));
    }
  }
  /// With so many hosts that have all their links on it.
  void add_leaf(const std::string& name, Count hosts, const std::string& model = "SN5610") {
    add_switch(name, "leaf", model);
    for (Count host = 1; host <= hosts; ++host) add_host(fmt::format("{}-gpu{}", name, host), {name, name, name, name});
  }
  void join(const std::string& a, const std::string& b, Count links = 1) {
    for (; links > 0; --links)
      links_ += fmt::format("compute,1,400,{},{},{},{}\n", a, port_of(a, roles_.at(b)), b, port_of(b, roles_.at(a)));
  }

  /// Writes the tables and a scenario with these further keys, and gives the scenario's path.
  [[nodiscard]] std::string write(const std::string& keys = "") const {
    folder.write("devices.csv", devices_);
    folder.write("links.csv", links_);
    return folder.write("site.yaml", "design: .\n" + keys);
  }
  [[nodiscard]] Plan plan(const std::string& keys = "") const {
    return make_plan(OpenScenario({.path = write(keys)}).request());
  }

  TempFolder folder;

 private:
  /// "3,2" is the second port of the third cage.
  std::string port_of(const std::string& device, const std::string& toward) {
    Count& half_used = half_used_[{device, toward}];
    if (half_used > 0) return fmt::format("{},2", std::exchange(half_used, 0));
    return fmt::format("{},1", half_used = ++cages_[device]);
  }

  std::string devices_ = "device,role,model,network,plane\n";
  std::string links_ = "network,plane,speed_gbps,a_device,a_cage,a_port,b_device,b_cage,b_port\n";
  std::map<std::string, std::string> roles_;
  std::map<std::string, Count> cages_;
  std::map<std::pair<std::string, std::string>, Count> half_used_;
};

}  // namespace fabricbom::core
