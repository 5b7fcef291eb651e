// The first sheet of bom.xlsx: one page of totals and charts.
#pragma once

#include "analysis/report.hpp"
#include "output/sheet.hpp"

namespace fabricbom::core {

Sheet summary_sheet(const Report& report);

}  // namespace fabricbom::core
