// Reads a user's own rack positions and measured lengths. Each value is the path of a CSV file, from the scenario's
// folder; or, if it has several lines, the CSV text itself.
#pragma once

#include <vector>
#include "formats/yaml/document.hpp"
#include "scenario/floor_spec.hpp"

namespace fabricbom::core {

std::vector<RackPosition> read_rack_positions(const Node& node);
std::vector<MeasuredLength> read_measured_lengths(const Node& node);

/// Puts the text of each CSV file in place of its path, so that the scenario can be saved in any folder.
void inline_survey_files(Node& floor);

/// The CSV text of a key, which is that text itself or the name of a file.
Source sheet_source(const Node& node);

}  // namespace fabricbom::core
