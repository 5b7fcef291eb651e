// The way from a command's arguments to a scenario, and to the other files that they name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "design/plan.hpp"
#include "formats/files/text_file.hpp"
#include "input/open_scenario.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {

/// The arguments that say which scenario a command is about.
struct ScenarioArguments {
  std::optional<std::string> file;
  std::optional<std::string> system;
  std::optional<std::string> gpus;
  std::optional<std::string> racks;
  std::optional<std::string> topology;
  std::optional<std::string> network_switch;
  std::optional<std::string> baseline;
  std::vector<std::string> sets;
  std::vector<std::string> catalogs;
  std::vector<std::string> price_lists;
  std::vector<std::string> accepted;  ///< beside the scenario's `commerce.accept`

  [[nodiscard]] std::vector<std::filesystem::path> catalog_folders() const {
    return {catalogs.begin(), catalogs.end()};
  }
};

/// `first` goes before the arguments' own overrides, and may name the system and its size.
OpenScenario open_scenario(const ScenarioArguments& arguments, Overrides first = {});
Request read_request(const ScenarioArguments& arguments);
/// A flag's value, for the readers of values.
Node argument(const char* flag, const std::string& value);
/// Rejects a file to be written that lacks this ending, or is one of the files being read.
void check_output(const std::string& output, std::string_view ending, const std::vector<std::string>& files);
std::vector<FileBytes> read_sheets(const std::vector<std::string>& files);

}  // namespace fabricbom::core
