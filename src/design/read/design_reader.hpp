// Reads a Design from the tables that `plan -o` or a user writes. The result does not depend on the order of their
// rows.
#pragma once

#include <filesystem>

#include "catalog/catalog.hpp"
#include "design/design.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

/// Which of the tables' columns still hold. They do not where the user has changed the keys that they came from.
struct KeptColumns {
  bool names = true;
  bool phases = true;
};

struct ReadDesign {
  Design design;
  std::vector<SystemSpec> systems;  ///< the scenario's, with the sizes that the tables have
  Count open_links = 0;             ///< those whose cables are left to be chosen
  Warnings warnings;
};

/// The scenario gives what the tables do not say: the halls and their limits, the rails, the endpoints' cages, and the
/// rules for the media and places that are left open. All faults that it can see are rejected together.
ReadDesign read_design(const std::filesystem::path& folder, const Scenario& scenario, const Catalog& catalog,
                       KeptColumns kept = {});

}  // namespace fabricbom::core
