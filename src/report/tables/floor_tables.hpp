// Tables of what the floor and the media come to: lengths, loss, trays, latency and savings.
#pragma once

#include "base/table.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

/// The links of each tier by the length of their runs, and the tier's worst loss margin.
Table lengths_table(const Report& report);
Table margins_table(const Report& report);
Table tray_table(const Report& report);
Table room_exits_table(const Report& report);
Table latency_table(const Report& report);
/// With `signs`, its figures are text that starts with + or -, for people.
Table savings_table(const Report& report, bool signs);

/// The rows that these add to the overview.
void add_floor_overview(const Report& report, const RowSink& sink);

}  // namespace fabricbom::core
