// For each class of part, how many there are and what the worst single failure among them takes down.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/plan.hpp"
#include "failures/impact.hpp"

namespace fabricbom::core {

struct FailureDomain {
  std::string name;  ///< of the class: "host-module"
  std::string what;  ///< in words
  std::string network;
  Count count = 0;
  Impact worst;    ///< the most GPUs cut off, then the most degraded, then the least bandwidth kept
  Count idle = 0;  ///< the most of any of its parts
  Count nvlink_degraded = 0;
  double nvlink_kept = 1;
  std::string example;  ///< the first part whose failure is that bad
  /// Of a room, a feed, a tray or a duct: the most GPUs that one cuts off outside itself, and which one that is.
  Count cut_off_outside = 0;
  std::string outside_example;
  /// Whether one such failure gets past all planes; nothing on a network of one plane.
  std::optional<bool> shared_by_planes;
};

/// A part or a group that by itself cuts one GPU off.
struct SharedPart {
  std::string gpu;  ///< `HOST/N`
  std::string target;
  std::string what;
  Count cut_off = 0;  ///< GPUs in all
};

struct SingleFailures {
  std::vector<FailureDomain> domains;  ///< without the classes that have no parts
  std::vector<SharedPart> shared;      ///< for the first GPU of each entry of `systems`
};

/// Network by network: by the GPUs cut off, then by those degraded or losing NVLink, then by the bandwidth lost.
std::vector<FailureDomain> worst_first(std::vector<FailureDomain> domains);

/// Every part is tried, not a sample.
SingleFailures fail_every_part(const Plan& plan);

}  // namespace fabricbom::core
