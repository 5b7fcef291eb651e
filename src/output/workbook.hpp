// Sheets as an XLSX workbook.
#pragma once

#include "output/output_file.hpp"
#include "output/sheet.hpp"

namespace fabricbom::core {

void write_workbook(const Staging& staging, const std::string& name, const std::string& title,
                    const std::vector<Sheet>& sheets);

/// A workbook that is a file of its own: it appears whole, or not at all.
void write_workbook(const std::filesystem::path& path, const std::vector<Sheet>& sheets);

}  // namespace fabricbom::core
