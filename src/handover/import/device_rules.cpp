#include "handover/import/device_rules.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/text.hpp"
#include "command/scenario_arguments.hpp"

namespace fabricbom::core {
namespace {

bool is_for_group(const DeviceRules::Rule& rule) { return is_one_of(rule.pattern, {"", all_hosts, all_switches}); }

bool matches_device(const DeviceRules::Rule& rule, const std::string& name) {
  return !is_for_group(rule) && fnmatch(rule.pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace

DeviceRules::DeviceRules(const char* flag, const std::vector<std::string>& arguments) {
  for (const std::string& text : arguments) {
    const std::size_t equals = text.find('=');
    rules_.push_back({equals == std::string::npos ? "" : lowercase(trimmed(text.substr(0, equals))),
                      argument(flag, std::string(trimmed(text.substr(equals + 1))))});
  }
}

const Node* DeviceRules::for_name(const std::string& name) const {
  const auto found = std::ranges::find_if(rules_, [&](const Rule& rule) { return matches_device(rule, name); });
  return found == rules_.end() ? nullptr : &found->value;
}

const Node* DeviceRules::for_all(std::string_view group) const {
  const auto found = std::ranges::find(rules_, group, &Rule::pattern);
  return found == rules_.end() ? nullptr : &found->value;
}

const Node* DeviceRules::find(const std::string& name, std::string_view group) const {
  for (const Node* value : {for_name(name), for_all(group)}) {
    if (value != nullptr) return value;
  }
  return for_all("");
}

void DeviceRules::check_patterns(const std::vector<std::string>& names, Errors& errors) const {
  for (const Rule& rule : rules_) {
    const auto matches = [&rule](const std::string& name) { return matches_device(rule, name); };
    if (!is_for_group(rule) && std::ranges::none_of(names, matches))
      errors.add({{},
                  "unknown-name",
                  fmt::format("the pattern '{}' of {} matches no device", rule.pattern, rule.value.key),
                  {fmt::format("the devices are {}; write names without their domain", some_of(names))}});
  }
}

std::string pattern_for(const std::vector<std::string>& names) {
  std::string start = names.at(0);
  for (const std::string& name : names) start.erase(std::ranges::mismatch(start, name).in1, start.end());
  if (names.size() == 1) return start;
  start.erase(start.find_last_not_of(decimal_digits) + 1);
  return start.empty() ? "PATTERN" : start + "*";
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::ptrdiff_t most_shown = 3;
  if (std::ssize(names) <= most_shown + 1) return listed(names, "and");
  return fmt::format("{} and {} more", joined({names.begin(), names.begin() + most_shown}, ", "),
                     grouped(count_of(names) - most_shown));
}

}  // namespace fabricbom::core
