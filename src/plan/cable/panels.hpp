// Puts patch panels and shuffle boxes in the free units at the top of the racks.
#pragma once

#include <map>
#include <set>

#include "catalog/catalog.hpp"
#include "design/design.hpp"

namespace fabricbom::core {

class Patcher {
 public:
  Patcher(Cabling& cabling, const Floor& floor, const Design& design, const Catalog& catalog);

  /// Takes so many neighboring adapters, on the rack's first panel of that model that has them free. Only trunks of one
  /// network and `panel_set` share a panel.
  PanelPort take(RackId rack, const PanelModel& model, NetworkKind network, Count panel_set, Count adapters);
  /// Gives each shuffle cassette a slot in a box in the rack of its hosts, which are lost with that rack anyway.
  void add_shuffle_boxes();
  void warn_of_overhead();

 private:
  PanelId add_panel(RackId rack, const PanelModel& model, NetworkKind network);

  Cabling& cabling_;
  const Design& design_;
  const Catalog& catalog_;
  IdVector<RackId, PanelSpace> space_;
  IdVector<RackId, Count> panels_in_;
  std::set<std::string> given_names_;
  /// The next adapter of each panel with room, by model, network and panel set.
  IdVector<RackId, std::map<std::tuple<PartId, NetworkKind, Count>, std::vector<PanelPort>>> open_;
};

}  // namespace fabricbom::core
