// Gathers the legs between each two racks into trunks, and ends these on panels.
#pragma once

#include "design/design.hpp"
#include "plan/cable/media_choice.hpp"
#include "plan/cable/panels.hpp"

namespace fabricbom::core {

struct WantedLeg {
  // These four are those of the first link that the leg carries.
  RackId a;
  RackId b;
  SegmentId segment;
  std::uint8_t plane = 0;
  const LegChoice* choice = nullptr;
};

/// `wanted` has a row for each of `cabling.legs`, which have only their cords unless a trunk was given. A trunk, like a
/// panel, serves one plane of one network. Full trunks of the largest size come first, then the smallest that takes the
/// rest: with trunks of 8 and 12 legs, 17 legs take one of each. A trunk's unused legs get adapters too.
void add_trunks(Cabling& cabling, const IdVector<LegId, WantedLeg>& wanted, Patcher& patcher, const Design& design,
                const Catalog& catalog);

}  // namespace fabricbom::core
