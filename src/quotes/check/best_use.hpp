// Chooses a medium for each bundle so that a BOM's rows do as many of the jobs as they can.
#pragma once

#include "quotes/check/jobs.hpp"

namespace fabricbom::core {

struct RowUse {
  std::vector<Count> needed;                ///< by job
  std::vector<std::vector<Suited>> suited;  ///< likewise: the rows that were allowed to do it
  Allocation allocation;
};

/// The search is greedy, so a mix of media that would just do may be missed; what it finds always works.
RowUse best_use(const Plan& plan, const PlanJobs& jobs, std::span<const Offering> rows);

}  // namespace fabricbom::core
