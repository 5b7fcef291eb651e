// An imported site as a design's two tables, and as a summary.
#pragma once

#include "base/table.hpp"
#include "handover/import/found_site.hpp"

namespace fabricbom::core {

Table imported_devices(const FoundSite& site);
Table imported_links(const FoundSite& site);

/// `folder` is where the tables were written.
std::string import_text(const FoundSite& site, const std::string& folder);
std::string import_json(const FoundSite& site, const std::string& folder);

}  // namespace fabricbom::core
