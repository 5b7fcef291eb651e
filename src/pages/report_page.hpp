// report.html: one file that works offline. docs/browser.md has the values that its template may use.
#pragma once

#include <string>
#include "analysis/comparison.hpp"
#include "model/templates.hpp"

namespace fabricbom::core {

std::string report_html(const Report& report, const Templates& templates);
std::string report_html(const Comparison& comparison, const Templates& templates);

}  // namespace fabricbom::core
