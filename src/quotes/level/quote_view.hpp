// Leveled quotes, for a terminal, as JSON and as a workbook.
#pragma once

#include "formats/json/json.hpp"
#include "formats/xlsx/sheet.hpp"
#include "quotes/level/award.hpp"

namespace fabricbom::core {

/// Whom to buy from and at what price; empty if nothing is quoted.
std::string quotes_lead(const Leveling& leveling, const PhasedAward& award, const Plan& plan);
std::string quotes_text(const Leveling& leveling, const PhasedAward& award, const Plan& plan);
Json quotes_json(const Leveling& leveling, const PhasedAward& award, const Plan& plan);
std::vector<Sheet> quote_sheets(const Leveling& leveling, const PhasedAward& award, const Plan& plan);

}  // namespace fabricbom::core
