// A request for quotation: what is wanted, by specification and phase, and nothing of our prices.
#pragma once

#include "design/plan.hpp"
#include "formats/xlsx/sheet.hpp"

namespace fabricbom::core {

/// Parts of one specification are one line.
Table request_table(const Plan& plan, const std::vector<const Purchase*>& lines);
std::vector<Sheet> request_sheets(const Plan& plan, const std::vector<const Purchase*>& lines);

}  // namespace fabricbom::core
