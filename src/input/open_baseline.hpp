// Opens what is built or ordered, for a scenario that goes on from it.
#pragma once

#include <filesystem>
#include <optional>

#include "design/changes.hpp"
#include "input/open_scenario.hpp"

namespace fabricbom::core {

/// The key `baseline` of a scenario's own keys, or the last override of it; nothing if there is none, or it is `off`.
/// A path in a file starts from that file's folder.
std::optional<std::filesystem::path> baseline_path(const Node& keys, const ScenarioInput& input);

/// A folder of tables, or a scenario file with the key `design`. What its tables have installed is owned, and so is
/// what its bom.csv has beyond that.
BuiltPlan open_baseline(const std::filesystem::path& path, const ScenarioInput& input, Warnings& warnings);

}  // namespace fabricbom::core
