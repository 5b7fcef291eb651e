// How often a job on all GPUs stops, and what that costs.
#pragma once

#include <array>
#include <optional>
#include "failures/causes.hpp"

namespace fabricbom::core {

/// With all rates at one level.
struct Outlook {
  double stops_per_day = 0;
  double network_stops_per_day = 0;
  std::optional<double> hours_between_stops;  ///< nothing if it never stops
  std::optional<double> checkpoint_seconds;
  double effective_time = 1;
  double gpu_hours_lost = 0;  ///< a month
  double replacements = 0;    ///< a month, of the parts of all networks that have such a rate
  double gpus_replaced = 0;
  double flaps_per_day = 0;
};

/// A rack-scale system run with some trays as hot spares.
struct SpareTrays {
  Count job_gpus = 0;
  Count spare_gpus = 0;
  double whole = 0;   ///< the chance that all its trays are up
  double enough = 0;  ///< that the job's are
};

struct Reliability {
  Causes causes;
  std::array<Outlook, all_levels.size()> outlooks;
  std::optional<double> gpu_hour_price;  ///< in whole units of the plan's currency

  std::string strongest_input;
  std::pair<double, double> strongest_swing;  ///< stops a day at its two ends
  std::optional<double> one_plane_stops;      ///< the network's; nothing if the plan has no second plane
  std::optional<double> break_even_failover;
  std::optional<Outlook> without_failover;  ///< at typical rates, if failover between planes saves stops
  PathShares gpu;                           ///< of the time
  double host_links_down = 0;
  std::optional<SpareTrays> spare_trays;
  double yardstick = 0;                           ///< Llama 3's stops a day, scaled by GPUs alone
  std::optional<std::array<double, 3>> observed;  ///< stops a day, between the ends of their 95% interval

  [[nodiscard]] const Outlook& typical() const { return outlooks[1]; }
};

/// `hardware` is the order's price without support and licenses.
Reliability estimate_reliability(const Plan& plan, const std::vector<FailureDomain>& domains, const JobMedia& media,
                                 Money hardware);
Warnings unused_reliability_keys(const Reliability& result, const Scenario& scenario);

}  // namespace fabricbom::core
