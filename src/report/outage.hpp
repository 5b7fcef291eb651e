// What is lost when some things fail together, and which things alone cut a GPU off.
#pragma once

#include <string>
#include <vector>
#include "failures/hit_racks.hpp"
#include "failures/targets.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

struct NetworkLoss {
  NetworkKind network = NetworkKind::compute;
  Impact impact;
  Count others_cut_off = 0;  ///< working endpoints, and on the management network switches and other boxes
  Speed bisection_before;    ///< these two are left out with `impact.kept`, on a network that is no Clos
  Speed bisection_after;
};

struct OutageReport {
  std::vector<std::pair<std::string, Count>> matches;
  Impact gpus;  ///< on the compute network; without one, only dead GPUs are cut off
  Count nvlink_degraded = 0;
  double nvlink_kept = 1;
  std::vector<NetworkLoss> networks;
  std::vector<std::pair<std::string, HitRack>> racks;  ///< with their names
  std::optional<Workload> job;                         ///< the scenario's, with nothing failed
  std::optional<Workload> job_after;                   ///< nothing if it cannot run
};

/// Adds what the outage does to the plan's workload, if it has one.
void add_workload(OutageReport& outage, const Report& report);

OutageReport fail_targets(const Plan& plan, const std::vector<std::string>& targets);

/// The targets that each cut this GPU (`HOST/N`) off by themselves, from the GPU outward.
std::vector<std::string> shared_components(const Plan& plan, const std::string& gpu);

}  // namespace fabricbom::core
