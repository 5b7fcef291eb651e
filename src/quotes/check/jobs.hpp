// All that a plan needs done, and the ways in which a BOM's parts could do it.
#pragma once

#include "prices/allocation.hpp"
#include "quotes/check/row_fit.hpp"

namespace fabricbom::core {

struct SuitedJob : Job {
  bool is_planned = false;  ///< and not of another medium than the plan's
  std::vector<Suited> rows;
};

/// One medium for one bundle: a DAC, say, or two modules and two fibers.
struct Way {
  std::map<std::size_t, Count> pieces;  ///< by job
  bool is_one_cable = false;
  friend auto operator<=>(const Way&, const Way&) = default;
};

struct PlanJobs {
  std::vector<SuitedJob> jobs;
  std::map<std::vector<Way>, Count> bundles;  ///< how many have these ways, of which the first is the plan's
  std::map<std::size_t, Count> others;        ///< switches, trunks and all else, by job
};

/// A row that stands on no sheet is what the site owns already.
PlanJobs find_jobs(const Plan& plan, std::span<const Offering> rows, RowJudge& judge);

}  // namespace fabricbom::core
