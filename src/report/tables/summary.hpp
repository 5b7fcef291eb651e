// What `plan` prints.
#pragma once

#include <string>

#include "report/report.hpp"

namespace fabricbom::core {

/// One screen, with the plan's `warnings` and those of its command. With `full`, every table follows.
std::string summary_text(const Report& report, const Warnings& warnings, bool full);
/// A line for each, for standard error.
std::string warnings_text(const Warnings& warnings);

}  // namespace fabricbom::core
