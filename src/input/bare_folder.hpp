// A folder of tables without a plan.json, and the scenario that they imply.
#pragma once

#include <filesystem>

#include "catalog/read/library.hpp"

namespace fabricbom::core {

/// Whether it has a table of devices or links, and no plan.json.
bool is_bare_folder(const std::filesystem::path& folder);

/// The user's keys, laid over those that name the systems, networks and rooms of the tables. A key that could only
/// shape what the tables fix is left out, with a warning.
Node scenario_of_tables(const std::filesystem::path& folder, Node own_keys, const Library& library, Warnings& warnings);

}  // namespace fabricbom::core
