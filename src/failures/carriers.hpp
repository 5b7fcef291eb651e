// What fails with a rack, a panel, a cage or a cable.
#pragma once

#include <span>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

/// Calls `visit` once with each patch panel and shuffle box that the link passes.
template <class Visit>
void panels_along(LinkId link, const Cabling& cabling, const Visit& visit) {
  if (const Leg* leg = cabling.leg_of(link)) {
    visit(leg->a.panel);
    visit(leg->b.panel);
  }
  PanelId last;
  for (const CableId cable : cabling.of_link[link].ids()) {
    const auto box = cabling.box_of_cassette.find(cable);
    if (box != cabling.box_of_cassette.end() && box->second != last) visit(last = box->second);
  }
}

/// Each list is sorted by id. The plan must outlive this object.
class Carriers {
 public:
  explicit Carriers(const Plan& plan);

  [[nodiscard]] std::span<const DeviceId> in_rack(RackId rack) const { return by_rack_[rack.index]; }
  [[nodiscard]] std::span<const LinkId> on_trunk(CableId trunk) const;
  /// Through a patch panel or a shuffle box.
  [[nodiscard]] std::span<const LinkId> in_panel(PanelId panel) const { return by_panel_[panel.index]; }
  /// The links in a cage, and those on a cable. `one` is any of them: the others are in its bundle, so no index of all
  /// cages and cables is needed.
  [[nodiscard]] std::vector<LinkId> in_cage(CageId cage, LinkId one) const;
  [[nodiscard]] std::vector<LinkId> on_cable(CableId cable, LinkId one) const;

 private:
  const Plan& plan_;
  CableId first_trunk_;
  Buckets<DeviceId> by_rack_;
  Buckets<LinkId> by_trunk_;
  Buckets<LinkId> by_panel_;
};

}  // namespace fabricbom::core
