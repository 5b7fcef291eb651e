// What a buyer's budget has besides parts, and when it is all spent.
#pragma once

#include "formats/xlsx/sheet.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

/// The sum of the sheet Own lines.
constexpr std::string_view own_lines_sum = "SUM({own.price})";

/// Freight, tax, labor and the like, to be typed in.
Sheet own_lines_sheet(Currency currency);
/// It has no block unless a phase has a date.
Sheet spend_sheet(const Plan& plan);

}  // namespace fabricbom::core
