// Fills network racks with groups of switches, and server racks with servers, by units, power, weight and links.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "design/rack.hpp"
#include "design/site.hpp"
#include "generate/size/rack_load.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

/// A box to install, and the slots of the switches in it.
struct Member {
  Slot* slot = nullptr;
  SwitchId model;
  RackLoad load;
  std::vector<Slot*> further;
};

using Members = std::vector<Member>;

/// Where a rack is to stand. Equipment shares a rack only if all of this but the anchor is the same.
struct RackSpot {
  Count room = 0;
  Count rack_set = 0;  ///< a plane, or one side of a redundant network
  Count pathway = 0;
  Count anchor = 0;  ///< the system rack to stand before; in a core room, the last of the building

  friend auto operator<=>(const RackSpot&, const RackSpot&) = default;
};

/// The planes of `dci` are those of several networks, so each needs rack sets of its own.
constexpr Count border_rack_set(Count plane, Count side) { return limits::planes + 3 * plane + side; }

/// Switches that belong side by side.
struct SwitchGroup {
  RackSpot spot;
  bool fixed = false;  ///< it may not join a rack that stands elsewhere
  bool all_feeds = false;
  Count links_per_pair = 0;  ///< between each of the leaves and each of the upper switches
  Members leaves;
  Members uppers;
};

struct Cabinet {
  RackSpot spot;
  bool servers = false;
  bool all_feeds = false;
  RackLoad load;        ///< without its management switches and panels
  Count top_units = 0;  ///< kept for those
  Power max_power;      ///< with them
  std::vector<Slot*> slots;
  std::optional<Count> floor_slot;
};

/// By room and kind of slot: what no rack there is filled past, whatever the floor's keys allow.
using SlotPowers = std::map<std::pair<Count, SlotKind>, Power>;

class RackPacker {
 public:
  RackPacker(const Scenario& scenario, const Site& site, const Catalog& catalog, SlotPowers most_power);

  /// Adds a switch, in the last box if that has room for one more. `ends` has its links, the connectors among them,
  /// and the management ports of its guests.
  void add(Members& members, Slot& slot, SwitchId model, RackLoad ends) const;

  /// Gives each slot its unit. Its rack is for the caller to set.
  void pack(const SwitchGroup& group);

  /// Likewise for servers with so many links each. They fill racks from the bottom.
  void pack_servers(std::span<Slot> slots, const EndpointSpec& server, Count links, RackSpot spot);

  /// In the order they stand in.
  std::vector<Cabinet> take_in_order();

 private:
  [[nodiscard]] FloorSpec::Cabinet rack_in(Count room, SlotKind kind) const;
  [[nodiscard]] RackLoad fitted_out(RackLoad load) const;
  [[nodiscard]] bool holds(const RackLoad& load, Count room) const;
  [[nodiscard]] bool spreads_over(const SwitchGroup& group, Count racks) const;
  void check_fit_alone(const Members& members) const;
  Cabinet* nearby_with_room(const SwitchGroup& group, const RackLoad& load);
  /// Gives it the share of one of so many racks.
  void install(Cabinet& cabinet, const SwitchGroup& group, Count rack, Count racks) const;

  const FloorSpec& floor_;
  const Site& site_;
  const Catalog& catalog_;
  SlotPowers most_power_;
  PanelRoom panels_;
  const SwitchModel* manager_ = nullptr;  ///< the management switch
  Count manager_ports_ = 1;               ///< that it has for others
  std::vector<Cabinet> cabinets_;
  std::multimap<RackSpot, std::size_t> by_spot_;
  std::map<std::pair<Count, Count>, std::size_t> last_of_servers_;  ///< by room and anchor
};

}  // namespace fabricbom::core
