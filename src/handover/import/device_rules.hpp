// What the user tells `import` of the devices, as a flag that is repeated: --model 'spine*=sn5610'.
#pragma once

#include <string>
#include <vector>

#include "formats/yaml/document.hpp"

namespace fabricbom::core {

constexpr std::string_view all_hosts = "hosts";
constexpr std::string_view all_switches = "switches";

class DeviceRules {
 public:
  struct Rule {
    std::string pattern;  ///< a name with wildcards, `all_hosts` or `all_switches`; empty for any device
    Node value;
  };

  DeviceRules() = default;
  /// Each argument is PATTERN=VALUE, or a value alone.
  DeviceRules(const char* flag, const std::vector<std::string>& arguments);

  /// The value of the first pattern that matches, in any letter case; null if none does.
  [[nodiscard]] const Node* for_name(const std::string& name) const;
  /// That of `all_hosts`, `all_switches` or the empty pattern.
  [[nodiscard]] const Node* for_all(std::string_view group) const;
  /// The first of: for the name, for its group, for any device.
  [[nodiscard]] const Node* find(const std::string& name, std::string_view group) const;
  [[nodiscard]] const std::vector<Rule>& all() const { return rules_; }
  /// Adds an error for each pattern that matches none of the names.
  void check_patterns(const std::vector<std::string>& names, Errors& errors) const;

 private:
  std::vector<Rule> rules_;
};

struct ImportRules {
  DeviceRules models;
  DeviceRules roles;
  DeviceRules networks;
  DeviceRules speeds;
  DeviceRules host_ports;
  DeviceRules skipped;
};

/// A pattern for the names, to put in a remedy: "leaf*" for leaf01 and leaf02.
std::string pattern_for(const std::vector<std::string>& names);
/// "leaf01, leaf02, leaf03 and 5 more"
std::string some_of(const std::vector<std::string>& names);

}  // namespace fabricbom::core
