// A plan with all that is read off it. Outputs take their figures from here and compute none.
#pragma once

#include "base/progress.hpp"
#include "explain/assumptions.hpp"
#include "explain/growth.hpp"
#include "explain/savings.hpp"
#include "failures/failure_domains.hpp"
#include "failures/reliability.hpp"
#include "measures/breakdowns.hpp"
#include "measures/latency.hpp"
#include "measures/lengths.hpp"
#include "measures/order_groups.hpp"
#include "measures/ownership.hpp"
#include "measures/speed_classes.hpp"
#include "measures/totals.hpp"
#include "measures/trays.hpp"
#include "report/findings/findings.hpp"
#include "workload/workload.hpp"

namespace fabricbom::core {

struct Report {
  Plan plan;
  Totals totals;

  Breakdowns breakdowns;
  SpeedClasses speed_classes;
  std::vector<FailureDomain> failure_domains;
  std::vector<SharedPart> shared_parts;
  std::vector<TierLengths> lengths;
  std::optional<TrayLoad> tray;
  std::vector<RoomExit> room_exits;
  std::vector<PathLatency> latencies;
  std::vector<OrderGroup> order_groups;
  PlanFindings risks;
  PlanFindings costs;
  std::vector<Saving> savings;
  std::vector<Assumption> assumptions;
  Reliability reliability;
  Ownership ownership;
  std::optional<Workload> workload;
  Growth growth;
  bool one_domain = false;  ///< all GPUs reach each other over NVLink
};

Report analyze(Plan plan, const Progress& progress = {});
/// Without `risks`, `costs`, `savings` and `growth`, which take further plans; for a command that shows none of them.
Report analyze_alone(Plan plan, const Progress& progress = {});

/// A plan's warnings less those about its files, for a command that writes none of them.
Warnings design_warnings(Warnings warnings);

}  // namespace fabricbom::core
