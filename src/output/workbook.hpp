// Sheets as an XLSX workbook.
#pragma once

#include "output/output_file.hpp"
#include "output/sheet.hpp"

namespace fabricbom::core {

void write_workbook(const Staging& staging, const std::string& name, const std::string& title,
                    const std::vector<Sheet>& sheets);

/// It takes the title of its first sheet.
void add_workbook(FileSet& files, const std::filesystem::path& path, const std::vector<Sheet>& sheets);

}  // namespace fabricbom::core
