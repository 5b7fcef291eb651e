// One network of a site that grows: its planes and copies, and the shape that their new leaves are to have.
#pragma once

#include <map>
#include <vector>

#include "generate/size/sizing.hpp"
#include "grow/worksite.hpp"

namespace fabricbom::core {

/// One plane of one copy of a network.
struct WorkPiece {
  Count plane = 0;
  const Piece* model = nullptr;                 ///< as the generator would build it on a new site
  std::map<Tier, std::vector<DeviceId>> tiers;  ///< the built switches first
  // Of a leaf with all the hosts that it can take.
  Speed uplink_speed;
  Count uplinks = 0;
  double ratio = 1;  ///< the bandwidth below it for each unit above
};

class WorkNetwork {
 public:
  WorkNetwork(Worksite& worksite, const NetworkSize& sized);

  /// That which serves this room. A piece that is built keeps its shape: a new leaf has as many uplinks as the built
  /// ones, or a multiple where those were fitted to a far smaller site. A new piece has the generator's.
  WorkPiece& piece(Count plane, Count room);
  /// Lists the switches of each piece anew.
  void find_switches();
  /// A new switch of a piece, before it has a model or a place.
  [[nodiscard]] Device prototype(const WorkPiece& piece, Tier tier) const;
  /// The ports of a leaf's or a spine's uplinks.
  [[nodiscard]] PortPurpose uplink_use(const WorkPiece& piece, Tier lower) const;
  /// Whether one pod, and so one leaf, may serve both rooms.
  [[nodiscard]] bool in_one_section(Count room, Count other) const;

  Worksite& site;
  const NetworkSize& size;
  const NetworkSpec& spec;
  const Network* built = nullptr;  ///< null if the baseline has no such network
  Count rails = 1;
  bool routed = false;
  std::map<std::pair<Count, Count>, WorkPiece> pieces;  ///< by plane and zone

 private:
  void set_shape(WorkPiece& piece) const;
};

/// Refuses what a built switch has too few ports for. `purpose` is "uplinks", say.
[[noreturn]] void refuse_ports(const Worksite& site, DeviceId id, Count needed, Count free, std::string_view purpose,
                               const std::string& remedy);

}  // namespace fabricbom::core
