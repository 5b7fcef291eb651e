// A built site while it is being changed: the rows of its tables, with what is free on each switch and in each rack.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "design/plan.hpp"
#include "design/read/rows.hpp"
#include "generate/size/rack_load.hpp"
#include "grow/free_ports.hpp"

namespace fabricbom::core {

/// A hall or a core room of the whole site, whether or not it has racks yet.
struct WorkRoom {
  HallSpec spec;
  Count building = 0;
  bool is_core = false;
};

struct WorkRack : RackRow {
  NetworkKind fabric = NetworkKind::compute;  ///< of its systems
  RackId near_rack;                           ///< of a new rack: the rack of systems that it is to stand near
  Count rack_set = 0;                         ///< as RackSpot::rack_set

  bool is_gone = false;
  RackLoad load;  ///< its `connectors` are those that have no panel yet
  std::vector<DeviceId> devices;
};

struct WorkDevice : Device {
  bool is_gone = false;
  bool is_bridged = false;  ///< as GrowthTarget::bridged
  std::vector<LinkId> links;
  FreePorts ports;                              ///< of a switch
  std::multimap<DeviceId, LinkEnd> left_ports;  ///< whose uplinks were unplugged, by where those led
  Count uplinks_wanted = 0;                     ///< it keeps those that it has, if they are more
  Count full_uplinks = 0;                       ///< what it would have with all the hosts that it can take
};

struct WorkLink : LinkRow {
  bool is_gone = false;
  bool shares_connector = false;  ///< with another link, at its lower end
};

/// Cages whose media could not take a new or moved link, by device.
using TroubledCages = std::set<std::pair<DeviceId, std::uint32_t>>;

/// The rows start as those of the built plan, with its ids. Nothing is deleted, but marked as gone.
class Worksite {
 public:
  /// `halls_wanted` has the halls of the whole site afterwards. The two plans may have different catalogs.
  Worksite(const Plan& plan, const Scenario& whole, const Catalog& parts, const Site& halls_wanted,
           const TroubledCages& troubled);

  [[nodiscard]] bool is_new(RackId id) const { return id.index >= built.racks.size(); }
  [[nodiscard]] bool is_new(DeviceId id) const { return id.index >= built.fabric.devices.size(); }
  [[nodiscard]] bool is_new(LinkId id) const { return id.index >= built.fabric.links.size(); }
  /// The room of a device in our racks.
  [[nodiscard]] Count room_of(DeviceId id) const { return racks[devices[id].slot.rack].rack.hall; }
  /// Which copy of a network serves a room: the number of a hall, that of a building, or 0.
  [[nodiscard]] Count zone_of(Count room, Span span) const;
  /// The part of the new catalog that has this one's name in the built plan's.
  [[nodiscard]] PartId part_for(PartId built_part) const;
  /// The links in a network from a switch to a higher tier, or to the leaves that take its uplinks.
  [[nodiscard]] std::vector<LinkId> uplinks_of(DeviceId id) const;
  /// The links that end on a device's ports from below.
  [[nodiscard]] std::vector<LinkId> downlinks_of(DeviceId id) const;

  /// A switch that ships in a rack is a leaf of the management network, if there is one.
  void enlist_included_switch(Device& box) const;
  /// The stem with the number after the highest so far: "r0065".
  std::string next_name(const std::string& stem);
  DeviceId add_device(Device device);
  /// Its switch ports must have been taken.
  void add_link(const LinkEnd& a, const LinkEnd& b, NetworkKind network, Count plane, Speed speed);
  /// So many parallel links between two switches. They first take the ports that led to `instead_of`.
  void join(DeviceId lower, DeviceId upper, PortPurpose use, Count plane, Count count, DeviceId instead_of = {});
  void remove(LinkId id);
  /// With its links.
  void remove(DeviceId id);
  /// With its devices.
  void remove(RackId id);
  /// Takes a link between switches off its ports. If others share its cable, they are cabled anew.
  void unplug(LinkId id);
  /// Likewise, and with it the links that share its fiber connector. A connector's links go to one switch or through
  /// one shuffle, so they are laid again together.
  void unplug_connector(LinkId id);
  /// Gives a link these cables in place of an open choice.
  void lay(LinkId id, const GivenMedia& parts, std::span<const GivenCableId> laid);

  const Plan& built;
  const Scenario& scenario;
  const Catalog& catalog;
  std::vector<WorkRoom> rooms;  ///< the halls, and then the core rooms
  IdVector<RackId, WorkRack> racks;
  IdVector<DeviceId, WorkDevice> devices;
  IdVector<LinkId, WorkLink> links;
  IdVector<PanelId, Panel> panels;  ///< one that is gone has no part
  IdVector<GivenCableId, GivenCable> cables;
  std::vector<GivenMedia> media{{}};      ///< the first is that of an open link
  std::vector<GivenCableId> link_cables;  ///< as TableReading::link_cables
  Warnings warnings;

 private:
  void add_built_racks(const std::vector<Count>& room_of_built);
  void add_built_devices();
  void add_built_cables();
  void add_built_links();
  /// Leaves the media of a built link open, and those of all that shares its cages.
  void recable(LinkId id);
  void recable_if_closed(const LinkEnd& end);

  IdVector<PartId, PartId> parts_;
  std::map<std::string, Count> last_numbers_;  ///< by stem
  std::map<GivenMedia, std::uint32_t> media_numbers_;
  IdVector<CableId, std::uint8_t> is_shared_;
};

}  // namespace fabricbom::core
