// A request for quotation: what is wanted, by specification and phase, and nothing of our prices.
#pragma once

#include "design/plan.hpp"
#include "formats/xlsx/sheet.hpp"
#include "prices/needs.hpp"

namespace fabricbom::core {

/// All that a request says of a part, in one text.
std::string requested_in_full(PartId part, const Need& need, const Plan& plan);

/// Parts of one specification are one line.
Table request_table(const Plan& plan, const std::vector<const Purchase*>& lines);
std::vector<Sheet> request_sheets(const Plan& plan, const std::vector<const Purchase*>& lines);

}  // namespace fabricbom::core
