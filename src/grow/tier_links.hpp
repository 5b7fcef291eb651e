// The links between two tiers: how many each pair of switches is to have, and the fewest changes that give them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "grow/worksite.hpp"

namespace fabricbom::core {

/// Switches of two tiers, in which each lower one has links to each upper one: a pod, or a group of superspines with
/// the spines that they serve.
struct TierBlock {
  std::vector<DeviceId> lower;
  std::vector<DeviceId> upper;
  std::vector<DeviceId> instead_of;  ///< by upper switch: the one whose links it takes over, if any
};

/// The blocks that the uplinks of these switches make. One without uplinks is in none.
std::vector<TierBlock> blocks_above(const Worksite& site, const std::vector<DeviceId>& lower);

/// The links between the two tiers of a block.
struct TierRules {
  PortPurpose use;
  Count plane = 0;
  const SwitchModel* model = nullptr;  ///< of a new upper switch
  bool even = false;                   ///< there are to be an even number of those
  Count reserved = 0;                  ///< ports of each that stay free
  /// What else an upper switch needs its ports for, if there are so many of them. A new one has no id.
  std::function<KeptPorts(DeviceId, Count)> kept = [](DeviceId, Count) { return KeptPorts{}; };
};

/// How many links there are to be, by lower and then by upper switch. The new upper switches come last.
using Spread = std::vector<std::vector<Count>>;

/// Over so many upper switches; nothing if they have too few ports. Only if those are more than the block has do the
/// links of its built switches change.
std::optional<Spread> spread_over(const Worksite& site, const TierBlock& block, const TierRules& rules, Count uppers);
/// Over the fewest upper switches, at least `least`, to which each lower switch can have equally many links. That also
/// moves the fewest. A lower switch may get up to a quarter more uplinks for it: 26 take 26 spines where 28 take 4.
/// Failing that, lower switches get their full uplinks; and failing that, the links are uneven.
std::optional<Spread> fewest_uppers(Worksite& site, const TierBlock& block, const TierRules& rules, Count least);
/// Unplugs the links beyond the spread, and adds those that it lacks. A link that moves keeps its lower port.
void rewire(Worksite& site, const TierBlock& block, const TierRules& rules, const Spread& spread);
/// Moves links that face down into fewer cages, until the switch has whole cages for so many others. False if it
/// cannot.
bool make_room(Worksite& site, DeviceId id, const PortPurpose& use, Count links);
/// How many links from the tier below an upper switch can have in all.
Count capacity_of(const Worksite& site, DeviceId upper, const TierRules& rules, Count uppers);

}  // namespace fabricbom::core
