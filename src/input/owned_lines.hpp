// Reads what has been bought from the bom.csv of a plan's folder, where the user may have corrected it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "design/given.hpp"

namespace fabricbom::core {

/// By phase: all that the plan owns and orders. Nothing if the folder has no bom.csv.
std::optional<std::vector<std::vector<OwnedLine>>> read_all_bought(const std::filesystem::path& folder);

/// What it owned before its order; nothing if the plan had no baseline.
std::optional<std::vector<OwnedLine>> read_existing(const std::filesystem::path& folder);

}  // namespace fabricbom::core
