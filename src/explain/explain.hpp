// The arithmetic behind the BOM lines of one part, and where those parts sit.
#pragma once

#include <string>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

struct Explanation {
  const BomLine* line = nullptr;
  std::vector<std::string> steps;
  std::string where;                  ///< by hall; empty for what is inside a system
  std::vector<std::string> examples;  ///< the first few, by their names in the CSV files
};

/// `part` is a part's name or order code, a cable's family, or else words such as "800G transceiver". One that finds
/// no line is rejected.
std::vector<Explanation> explain_part(const Plan& plan, const std::string& part);

/// Of every line, in the order of the BOM.
std::vector<Explanation> explain_lines(const Plan& plan);

}  // namespace fabricbom::core
