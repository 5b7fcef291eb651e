// A plan with all that is read off it. Outputs take their figures from here and compute none.
#pragma once

#include "analysis/assumptions.hpp"
#include "analysis/breakdowns.hpp"
#include "analysis/failure_domains.hpp"
#include "analysis/growth.hpp"
#include "analysis/latency.hpp"
#include "analysis/lengths.hpp"
#include "analysis/ownership.hpp"
#include "analysis/reliability.hpp"
#include "analysis/savings.hpp"
#include "analysis/speed_classes.hpp"
#include "analysis/totals.hpp"
#include "analysis/trays.hpp"
#include "analysis/workload.hpp"
#include "base/progress.hpp"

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
  std::vector<PathLatency> latencies;
  std::vector<Saving> savings;
  std::vector<Assumption> assumptions;
  Reliability reliability;
  Ownership ownership;
  std::optional<Workload> workload;
  Growth growth;
  bool one_domain = false;  ///< all GPUs reach each other over NVLink
};

Report analyze(Plan plan, const Progress& progress = {});

/// A plan's warnings less those about its files, for a command that writes none of them.
Warnings design_warnings(Warnings warnings);

}  // namespace fabricbom::core
