// The answer of `demand`, for a terminal, as JSON and as tables for a page.
#pragma once

#include <string>
#include "formats/xlsx/sheet.hpp"
#include "quotes/demand.hpp"

namespace fabricbom::core {

/// One sentence.
std::string demand_lead(const DemandRange& range);
/// A row for each answer that moves the price most, either way. The last column has its `--set` values, as JSON.
Table demand_questions(const DemandRange& range);
/// The totals and the classes.
Sheet demand_sheet(const DemandRange& range);
std::string demand_text(const DemandRange& range);
std::string demand_json(const DemandRange& range);

}  // namespace fabricbom::core
