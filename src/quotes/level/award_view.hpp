// The award that orders are made of, for a terminal, as JSON and as a sheet that the buyer can overrule.
#pragma once

#include "formats/json/json.hpp"
#include "formats/xlsx/sheet.hpp"
#include "quotes/level/award.hpp"

namespace fabricbom::core {

/// Empty if the award is the cheapest split, with nothing to say of dates.
std::string award_text(const PhasedAward& award, const Leveling& leveling, const Plan& plan);
Json award_json(const PhasedAward& award, const Leveling& leveling, const Plan& plan);
Sheet award_sheet(const PhasedAward& award, const Leveling& leveling, const Plan& plan);
/// Each vendor's sum on that sheet.
Block award_sums(const Sheet& sheet, const Leveling& leveling);

}  // namespace fabricbom::core
