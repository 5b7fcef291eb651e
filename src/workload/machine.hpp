// GPUs and the ways between them, as a job sees them. Bandwidth is in bytes a second, for one GPU and one direction.
#pragma once

#include <algorithm>
#include "design/plan.hpp"

namespace fabricbom::core {

/// GPUs that reach each other without the network.
struct Island {
  Count gpus = 1;
  GpuLink link;
};

/// What the network gives a group that lies within so many neighboring GPUs.
struct NetworkBand {
  Count gpus = 0;
  double bandwidth = 0;
  double delay = 0;  ///< beyond that of one switch
};

struct Machine {
  GpuModel gpu;
  Island nvlink;                     ///< of one GPU where there is none
  Island pcie;                       ///< a host
  std::vector<NetworkBand> network;  ///< the nearest first; a wider group has no way
  bool network_reduces = false;      ///< its switches can sum, as InfiniBand's do
  std::vector<CollectiveProtocol> protocols;
  Tuning tuning;

  /// What a group of this span uses short of the network.
  [[nodiscard]] const Island& island_for(Count span) const {
    return span <= nvlink.gpus || nvlink.gpus >= pcie.gpus ? nvlink : pcie;
  }
  /// The most GPUs that can reach each other.
  [[nodiscard]] Count joined_gpus() const {
    return std::max({nvlink.gpus, pcie.gpus, network.empty() ? 0 : network.back().gpus});
  }
  /// Null if there is none.
  [[nodiscard]] const NetworkBand* band_for(Count span) const;
};

/// Any number of such systems on a network that blocks nothing.
Machine machine_of(const SystemModel& system, const GpuModel& gpu, const Tuning& tuning, const Catalog& catalog);

/// One entry of `systems` on the plan's compute network, with its oversubscription and delays.
Machine machine_of(const Plan& plan, Count entry, const GpuModel& gpu, const Tuning& tuning);
/// Why the model of a plan's network does not hold for this entry of `systems`; empty if it holds.
std::string beyond_the_model(const Plan& plan, Count entry);
/// Refuses a plan for which it does not hold.
void require_model(const Plan& plan, Count entry);

/// The same with only this link between the GPUs of a domain or a host, whichever is larger. PCIe joins
/// no more than a server's.
Machine with_link(Machine machine, const GpuLink& link);

/// After a fault that leaves these shares of the bandwidth.
Machine degraded(Machine machine, double network_kept, double nvlink_kept);

}  // namespace fabricbom::core
