// A plan in the few figures by which designs are compared. It holds nothing of the plan, so thousands can be kept.
#pragma once

#include "report/report.hpp"

namespace fabricbom::core {

/// What a search must know of each design's compute network. All zero if there is none.
struct FabricTraits {
  std::string switches;  ///< the models, from the leaves up
  Speed gpu_bandwidth;   ///< of all host links together
  Count pod_leaves = 0;  ///< with three tiers
  /// The most GPUs that one switch's failure cuts off or degrades.
  Count blast_radius = 0;
  double kept_without_spine = 1;  ///< the least bandwidth that the failure of one spine or superspine leaves a GPU
  bool whole_racks = false;       ///< no rack's hosts are parted between the leaves of one rail
};

FabricTraits traits_of(const Plan& plan);
Speed gpu_bandwidth(const std::vector<Attachment>& attachments, const Site& site);

/// Figures for one GPU, or for one Tb/s of the GPUs' bandwidth into the compute network.
struct UnitFigures {
  double price = 0;
  double network_price = 0;
  double watts = 0;
  double network_watts = 0;
  double modules = 0;
};

/// The dense peak and the memory of all GPUs. A figure is left out unless each GPU has it.
struct Capacity {
  std::optional<double> bf16_flops;
  std::optional<double> fp4_flops;
  std::optional<double> memory_bytes;
};

struct Outline {
  std::string name;
  Currency currency;
  Count gpus = 0;
  Count system_racks = 0;
  Totals totals;
  FabricTraits traits;
  Speed bandwidth_per_gpu;
  Count free_leaf_ports = 0;  ///< on the compute network, at its link speed
  Power max_power;
  Power facility_power;  ///< typical, times the PUE
  UnitFigures per_gpu;
  std::optional<UnitFigures> per_tbps;
  Capacity capacity;
  Outlook outlook;  ///< at typical rates
  std::optional<Outlook> without_failover;
  Ownership ownership;
  std::optional<Workload> workload;
  SizeLimit size_limit;
  Warnings warnings;

  /// Null if there is none.
  [[nodiscard]] const NetworkTotals* compute() const { return totals.compute(); }
};

Outline outline_of(const Report& report);

/// Each rack at the maximum of its systems and switches, or at its typical power where the hosts' modules make that
/// more.
Power max_power_of(const Plan& plan);
Power with_cooling(Power power, const Scenario& scenario);

}  // namespace fabricbom::core
