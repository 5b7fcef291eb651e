// Stops by cause, and what follows from them.
#pragma once

#include "base/table.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

Table causes_table(const Report& report);
/// Its columns for people.
Table causes_overview(const Report& report);
/// A row for each figure, by its `figure` for programs and its `title` for people.
Table reliability_table(const Report& report);
/// Without the keys.
Table reliability_overview(const Report& report);

}  // namespace fabricbom::core
