// The sheets of bom.xlsx.
#pragma once

#include "analysis/report.hpp"
#include "output/output_file.hpp"

namespace fabricbom::core {

void write_bom_workbook(const Report& report, const Staging& staging, const std::string& name);

}  // namespace fabricbom::core
