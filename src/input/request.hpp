// From a scenario's text and the command line's additions to a Request.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/plan.hpp"

namespace fabricbom::core {

/// One value set from outside the scenario's file.
struct Override {
  std::string key;     ///< dotted: "networks.compute.planes"
  std::string value;   ///< plain text, or YAML if it starts with a bracket or a quote
  std::string origin;  ///< how an error names it: "--set networks.compute.planes=2"
};

/// Splits "dotted.key=value".
Override parse_override(const std::string& assignment);

/// Reads a scenario, or the one inside a plan.json. Without `source`, the overrides are the whole scenario.
Request read_request(std::optional<Source> source, const std::vector<Override>& overrides,
                     const std::vector<std::filesystem::path>& catalog_folders,
                     const std::optional<Source>& prices_file = {});

}  // namespace fabricbom::core
