// Who loses what on one network when some devices and links fail together. docs/methods.md has the definitions.
#pragma once

#include <memory>
#include <span>

#include "failures/risk_groups.hpp"

namespace fabricbom::core {

struct Impact {
  Count cut_off = 0;       ///< GPUs none of whose links works
  Count degraded = 0;      ///< GPUs with some links that work and some that do not
  double kept = 1;         ///< the bandwidth left to the worst GPU that is not cut off; 0 if all are
  Count idle = 0;          ///< GPUs that are not cut off, in an NVLink domain that is no longer whole
  bool knows_kept = true;  ///< false on a network that is no Clos, where it depends on the routing
};

struct Gpu {
  DeviceId host;
  Count number = 0;  ///< from 0
  friend bool operator==(Gpu, Gpu) = default;
};

/// What has failed inside the systems.
struct InnerFaults {
  std::vector<Gpu> gpus;
  std::vector<std::uint32_t> domains;  ///< that have lost NVLinks
};

class NetworkGraph;

/// A failure is a mask over a fabric that does not change. It is pushed down the tiers from where it strikes, to sets
/// of GPUs that sit on the same leaves, so it costs what it touches and never a walk over the whole graph.
class ImpactModel {
 public:
  /// Without `domains`, no GPU counts as idle.
  ImpactModel(const Plan& plan, NetworkKind network, const NvlinkDomains* domains = nullptr);
  /// On a graph that outlives it, and that the models of other threads may share.
  explicit ImpactModel(const NetworkGraph& graph);
  ImpactModel(const ImpactModel&) = delete;
  ImpactModel& operator=(const ImpactModel&) = delete;
  ~ImpactModel();

  /// Neither list may name anything twice. What is not part of the network has no effect. Not for two threads at once.
  Impact of(std::span<const DeviceId> devices, std::span<const LinkId> links, const InnerFaults& inner = {});
  Impact of(const RiskGroup& group, const InnerFaults& inner = {});
  /// The same as `of({}, links)`. The loss of links above the spines spreads through a whole pod, so it is worked out
  /// once for all sets that take as many links from the same kinds of spine.
  Impact of_links(std::span<const LinkId> links);
  /// `device` is a switch of this network. The impact is worked out once for each kind of switch: every superspine
  /// reaches every leaf, so trying them all would cost the square of the site's size.
  Impact of_switch(DeviceId device);

  [[nodiscard]] const NetworkGraph& graph() const;

 private:
  class State;
  std::unique_ptr<const NetworkGraph> own_graph_;
  std::unique_ptr<State> state_;
};

/// What is lost to dead GPUs and NVLinks alone. `devices` is sorted.
Impact without_network(const Plan& plan, const NvlinkDomains& domains, std::span<const DeviceId> devices,
                       const InnerFaults& inner);

}  // namespace fabricbom::core
