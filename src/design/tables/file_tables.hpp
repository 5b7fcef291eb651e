// The tables of the short CSV files. docs/files.md describes their columns, which are promised for good.
#pragma once

#include "base/table.hpp"
#include "design/plan.hpp"

namespace fabricbom::core {

Table racks_table(const Plan& plan);
Table devices_table(const Plan& plan);

Table bom_table(const Plan& plan, const std::vector<BomLine>& lines);
/// The plan's rows, and then what it owns and does not need.
Table bom_file_table(const Plan& plan);
/// Of a plan that has a baseline.
Table changes_table(const Plan& plan);

/// Whether any price of the order is a named vendor's. Only then do the tables have columns for that.
bool has_vendors_prices(const Plan& plan);

}  // namespace fabricbom::core
