// Files for a browser to save.
#pragma once

#include <array>
#include "formats/html/templates.hpp"
#include "routes/api_json.hpp"

namespace fabricbom::core {

inline constexpr std::array<std::string_view, 10> downloadable_files{
    "bom.xlsx",  "report.html", "bom.csv",     "racks.csv", "devices.csv",
    "links.csv", "cables.csv",  "changes.csv", "plan.json", "plan.zip"};

/// What a download's name starts with: "training-site-4608-gpus-3fa2c1". The code at its end is a checksum of all that
/// the request gives, so that the files of two plans have different names, and those of one plan go together.
std::string download_stem(std::string_view title, std::optional<Count> gpus, const Json& request);

/// `write` makes the file `name` in a folder that is gone afterwards.
Reply download(const std::string& stem, const std::string& name, const std::function<void(const Staging&)>& write);

/// `name` is one of `downloadable_files`. plan.zip is the folder that `plan -o` writes.
void write_plan_download(const Staging& staging, const std::string& name, const Report& report,
                         const Templates& templates, const Progress& progress);

}  // namespace fabricbom::core
