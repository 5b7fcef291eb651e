// The part of a plan that is exported or verified.
#pragma once

#include <optional>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

struct Scope {
  std::optional<NetworkKind> network;
  Count plane = 0;  ///< from 1; 0 is all
  Count pod = 0;
  bool both_fabrics = false;  ///< `compute` stands for `compute2` too

  [[nodiscard]] bool is_whole() const { return !network && plane == 0 && pod == 0; }
};

struct Selection {
  Scope scope;
  std::vector<LinkId> links;
  IdVector<LinkId, std::uint8_t> has_link;
  IdVector<DeviceId, std::uint8_t> has_device;  ///< at an end of a link; of the whole plan, every one
};

/// A pod has the links of its leaves and spines. It rejects a scope with no link.
Selection select(const Plan& plan, const Scope& scope);

Protocol protocol_of(const Link& link, const Fabric& fabric);

/// The number that InfiniBand knows a switch's port by, from 1. Where some cages are split further than others, each
/// cage has as many numbers as those.
class InfinibandPorts {
 public:
  explicit InfinibandPorts(const Plan& plan);
  [[nodiscard]] Count number(CageId cage, Count port) const;
  [[nodiscard]] Count ports_of(DeviceId device) const;

 private:
  const Plan& plan_;
  IdVector<DeviceId, Count> per_cage_;
};

}  // namespace fabricbom::core
