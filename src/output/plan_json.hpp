// plan.json. docs/files.md describes its keys, which are promised for good.
#pragma once

#include <string>
#include <vector>

#include "analysis/report.hpp"

namespace fabricbom::core {

/// `files` are the names of the files that belong to it.
std::string plan_json(const Report& report, const std::vector<std::string>& files);

}  // namespace fabricbom::core
