// What physically carries each link: a module in each cage, a cable on each run, and the trunks and panels between
// rows.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "base/buckets.hpp"
#include "design/fabric.hpp"
#include "design/floor.hpp"

namespace fabricbom::core {

using CableId = Id<struct CableTag>;
using PanelId = Id<struct PanelTag>;
using LegId = Id<struct LegTag>;

/// A bundle is a set of cages joined by links. No module or cable but a trunk serves the links of two.
struct Bundles {
  Buckets<std::uint32_t> links;  ///< of each; bundles are in the order of their first links
  std::vector<std::uint32_t> of_link;

  /// The links of its bundle, itself among them.
  [[nodiscard]] std::span<const std::uint32_t> beside(LinkId link) const { return links[of_link[link.index]]; }
};

struct Cable {
  PartId part;
  SegmentId segment;  ///< none for NVLink between the racks of a system
  Speed speed;        ///< what it can carry between these ends: the speed class of a fiber
  /// Its connectors toward the lower and the upper ends of its links: more than one on a splitter or shuffle.
  std::uint8_t a_ends = 1;
  std::uint8_t b_ends = 1;
};

/// Neighboring cables that run side by side. There are two where one port spans both connectors of a twin module.
struct CableRun {
  CableId first;
  std::uint32_t count = 0;
  [[nodiscard]] IdRange<CableId> ids() const { return {first, first.after(count)}; }
};

struct Panel {
  std::string name;
  Slot slot;  ///< `u` is 0 where the rack had no room, and it hangs above
  NetworkKind network = NetworkKind::compute;
  PartId part;  ///< a patch panel or a shuffle box
};

struct PanelPort {
  PanelId panel;
  std::uint32_t adapter = 0;  ///< from 0
  friend bool operator==(PanelPort, PanelPort) = default;
};

/// One connector's way from panel to panel. The link's own cable, with any breakout, is the cord in one rack; in the
/// other a straight cord takes over.
struct Leg {
  CableId trunk;
  PanelPort a;
  PanelPort b;
  CableRun cords;  ///< side by side, as the link's own; each has its own adapters and fibers of the trunk
  bool cords_at_b = true;
};

struct Trunk {
  CableId cable;
  PanelPort a;  ///< the first of its adapters, which are neighbors
  PanelPort b;
  Count legs = 0;
  Count used = 0;
};

/// What kept a kind of cable off a bundle. The further down, the nearer it came to being used.
enum class Obstacle { not_allowed, shape, no_part, discontinued, maker, too_long, price };
struct Verdict {
  Obstacle obstacle = Obstacle::not_allowed;
  std::string reason;
};
using Verdicts = std::map<Category, Verdict>;

/// The optical channel with the least loss to spare.
struct Margin {
  Loss loss;
  Loss budget;
  Fiber fiber = Fiber::single_mode;
  Length length;
  PartId module;
  LinkId link;

  [[nodiscard]] Loss spare() const { return budget - loss; }
};

/// "c0000001": padded, so that names sort as numbers do.
std::string numbered_cable(Count number);
/// The other way; 0 if no digits follow the first letter.
Count number_of_cable(std::string_view name);

struct Cabling {
  IdVector<CageId, PartId> modules;  ///< none where the cable brings its own end
  IdVector<CableId, Cable> cables;   ///< the last are those of Fabric::rack_ties
  // These two are empty unless cables were given.
  IdVector<CableId, std::string> names;
  IdVector<CableId, std::uint32_t> bundle_numbers;  ///< as GivenCable::bundle
  IdVector<LinkId, CableRun> of_link;
  /// By bundle: the same for those whose links share cages, modules and cables in the same way, whichever the parts.
  std::vector<std::uint32_t> bundle_shapes;
  // These three are empty with direct cabling.
  IdVector<LinkId, LegId> leg_of_link;
  IdVector<LegId, Leg> legs;
  std::vector<Trunk> trunks;

  IdVector<PanelId, Panel> panels;
  std::map<CableId, PanelId> box_of_cassette;

  IdVector<SegmentId, Verdicts> verdicts;  ///< each kind of assembly's nearest miss
  IdVector<SegmentId, std::optional<Margin>> margins;
  /// How the count of each part would change if modules and fibers took the place of all copper and AOC.
  std::map<PartId, Count> if_all_optical;
  Warnings warnings;

  [[nodiscard]] std::string name(CableId cable) const {
    return names.size() > 0 ? names[cable] : numbered_cable(cable.index + 1);
  }

  /// Null if the link passes no panel.
  [[nodiscard]] const Leg* leg_of(LinkId link) const {
    return leg_of_link.size() > 0 && leg_of_link[link].valid() ? &legs[leg_of_link[link]] : nullptr;
  }

  /// Calls `visit` with each run of cables that the link passes, from `a` to `b`.
  template <class Visit>
  void along(LinkId link, const Visit& visit) const {
    const Leg* leg = leg_of(link);
    if (leg == nullptr) return visit(of_link[link]);
    for (const CableRun run : {leg->cords_at_b ? of_link[link] : leg->cords, CableRun{leg->trunk, 1},
                               leg->cords_at_b ? leg->cords : of_link[link]})
      visit(run);
  }
};

/// The routed length with slack of all that the link passes, before rounding to stock.
inline Length run_of(LinkId link, const Floor& floor, const Cabling& cabling) {
  if (cabling.leg_of(link) == nullptr) return floor.runs[link];
  const Detour& detour = floor.detours[link];
  return detour.a_cord + detour.trunk + detour.b_cord;
}

}  // namespace fabricbom::core
