// Formulas that find what a buyer may have typed into bom.xlsx that its totals would pass over in silence.
#pragma once

#include "formats/xlsx/sheet.hpp"

namespace fabricbom::core {

/// Adds the checks to Summary, which is the first sheet, and a notice to each sheet that has formulas.
void add_edit_checks(std::vector<Sheet>& sheets, bool has_owned);

}  // namespace fabricbom::core
