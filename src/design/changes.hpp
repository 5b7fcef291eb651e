// What a revision does to a site that is built, and the work that this takes.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

/// A site as it is built or ordered.
struct BuiltPlan {
  Plan plan;
  /// By phase, from 0: all that has been bought, whether it is installed, a spare or left over.
  std::vector<std::vector<OwnedLine>> owned;
};

enum class State : std::uint8_t { existing, added, moved };
template <>
struct Spelling<State> {
  static constexpr std::array words{"existing", "new", "moved"};
};

enum class Action { remove, install, connect, move, disconnect };
template <>
struct Spelling<Action> {
  static constexpr std::array words{"remove", "install", "connect", "move", "disconnect"};
};

/// Work at one rack, which is finished before the next step starts.
struct WorkStep {
  Action action = Action::install;
  std::string hall;
  std::string rack;
  std::optional<NetworkKind> network;
  Count plane = 0;                   ///< from 1; 0 does not apply
  std::vector<std::string> devices;  ///< that come or go, or whose ports are worked on
  std::vector<LinkId> unplugged;     ///< of the baseline
  std::vector<LinkId> plugged;
  std::vector<std::string> pulled_cables;  ///< that are taken out for good
  /// The share of its uplinks that the worst running switch can use meanwhile.
  double bandwidth_left = 1;
};

/// How many there are of each State, and how many are gone.
struct StateCounts {
  std::array<Count, Spelling<State>::words.size()> of{};
  Count removed = 0;

  Count& operator[](State state) { return of.at(static_cast<std::size_t>(state)); }
  Count operator[](State state) const { return of.at(static_cast<std::size_t>(state)); }
};

template <class Key>
struct States : IdVector<Key, State> {
  Count removed = 0;

  [[nodiscard]] StateCounts counts() const {
    StateCounts sums{.removed = removed};
    for (const State state : *this) ++sums[state];
    return sums;
  }
};

struct Changes {
  States<RackId> racks;
  States<DeviceId> devices;
  States<PanelId> panels;
  States<LinkId> links;  ///< a moved one has another upper end or other media than before
  States<CableId> cables;
  std::map<LinkId, std::string> former_ends;  ///< of the moved links: "compute-p1-spine0003 swp17s1"
  std::map<NetworkKind, StateCounts> links_by_network;
  std::vector<WorkStep> steps;
  /// The baseline's leaves of GPUs' networks that a step leaves with no uplink, as all they have is in one cable.
  std::set<DeviceId> cut_off;
};

}  // namespace fabricbom::core
