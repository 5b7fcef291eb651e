#include "plan/cable/panels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {

Patcher::Patcher(Cabling& cabling, const Floor& floor, const Design& design, const Catalog& catalog)
    : cabling_(cabling),
      design_(design),
      catalog_(catalog),
      space_(floor.panel_space),
      panels_in_(design.racks.size()),
      open_(design.racks.size()) {
  for (const PanelId id : cabling.panels.ids()) {
    const Panel& panel = cabling.panels[id];
    given_names_.insert(lowercase(panel.name));
    PanelSpace& space = space_[panel.slot.rack];
    if (panel.slot.u >= space.lowest) space.highest = std::min(space.highest, panel.slot.u - 1);
    if (catalog.panel_of(panel.part).is_shuffle_box)
      open_[panel.slot.rack][{panel.part, panel.network, 0}].push_back({id});
  }
}

PanelPort Patcher::take(RackId rack, const PanelModel& model, NetworkKind network, Count panel_set, Count adapters) {
  std::vector<PanelPort>& open = open_[rack][{model.part, network, panel_set}];
  auto port = std::ranges::find_if(open, [&](PanelPort next) { return next.adapter + adapters <= model.adapters; });
  if (port == open.end()) port = open.insert(port, {add_panel(rack, model, network)});
  const PanelPort first = *port;
  port->adapter += static_cast<std::uint32_t>(adapters);
  if (port->adapter == model.adapters) open.erase(port);
  return first;
}

void Patcher::add_shuffle_boxes() {
  const Fabric& fabric = design_.fabric;
  IdVector<PartId, PartId> box_of(catalog_.parts.size());
  for (const CableFamily& family : catalog_.cables) {
    for (const PartId part : family.stock) box_of[part] = family.box;
  }
  if (std::ranges::none_of(cabling_.cables, [&](const Cable& cable) { return box_of[cable.part].valid(); })) return;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Leg* leg = cabling_.leg_of(id);
    const RackId lower = fabric.device_of(link.a).slot.rack;
    const bool is_above = !lower.valid() || (leg != nullptr && !leg->cords_at_b);
    for (const CableId cable : cabling_.of_link[id].ids()) {
      const PartId box = box_of[cabling_.cables[cable].part];
      if (!box.valid() || cabling_.box_of_cassette.contains(cable)) continue;
      cabling_.box_of_cassette[cable] = take(is_above ? fabric.device_of(link.b).slot.rack : lower,
                                             catalog_.panel_of(box), fabric.segments[link.segment].network, 0, 1)
                                            .panel;
    }
  }
}

void Patcher::warn_of_overhead() {
  const Count overhead = std::ranges::count(cabling_.panels, 0, [](const Panel& panel) { return panel.slot.u; });
  if (overhead == 0) return;
  cabling_.warnings.push_back(make_note(
      "panels-overhead",
      fmt::format("no rack unit is free for {} of the {} panels; such a panel is planned on the tray above its rack",
                  grouped(overhead), grouped(count_of(cabling_.panels)))));
}

PanelId Patcher::add_panel(RackId rack, const PanelModel& model, NetworkKind network) {
  PanelSpace& space = space_[rack];
  const Count unit = space.highest - model.height_u + 1;
  space.highest = unit - 1;
  std::string name;
  while (name.empty() || given_names_.contains(lowercase(name)))
    name = fmt::format("{}-{}{:02}", design_.racks[rack].name, model.is_shuffle_box ? "shuffle" : "panel",
                       ++panels_in_[rack]);
  return cabling_.panels.add({name, {rack, unit >= space.lowest ? unit : 0}, network, model.part});
}

}  // namespace fabricbom::core
