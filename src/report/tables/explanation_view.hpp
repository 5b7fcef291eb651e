// What `explain` prints.
#pragma once

#include <string>
#include <vector>

#include "explain/explain.hpp"

namespace fabricbom::core {

std::string explanations_text(const std::vector<Explanation>& explanations, const Catalog& catalog);
/// `lines`: the rows of bom.csv, each with `steps`, `where` and `examples`.
std::string explanations_json(const std::vector<Explanation>& explanations, const Plan& plan);

}  // namespace fabricbom::core
