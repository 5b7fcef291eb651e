#include "measures/rack_kinds.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace fabricbom::core {

namespace {

/// Calls `visit` with the slot, name, role, network, part and height of each box in our racks.
template <class Visit>
void for_each_box(const Plan& plan, const Visit& visit) {
  for (const Device& device : plan.fabric.devices) {
    if (device.slot.rack.valid() && !device.shares_box)
      visit(device.slot, device.name, device.role, device.network, device.part, device.height_u);
  }
  for (const Panel& panel : plan.cabling.panels)
    visit(panel.slot, panel.name, "panel", panel.network, panel.part, plan.catalog->panel_of(panel.part).height_u);
}

struct RackContents {
  std::vector<std::tuple<PartId, std::optional<NetworkKind>, std::string_view>> kinds;
  Count units = 0;
};

}  // namespace

std::vector<RackKind> kinds_of_rack(const Plan& plan) {
  IdVector<RackId, RackContents> contents(plan.racks.size());
  for_each_box(plan, [&](Slot slot, const std::string&, std::string_view role, std::optional<NetworkKind> network,
                         PartId part, Count height_u) {
    RackContents& own = contents[slot.rack];
    const std::tuple kind(part, network, role);
    if (std::ranges::find(own.kinds, kind) == own.kinds.end()) own.kinds.push_back(kind);
    own.units += height_u;
  });

  std::vector<RackKind> kinds;
  std::map<decltype(RackContents::kinds), std::size_t> known;
  for (const RackId id : plan.racks.ids()) {
    std::ranges::sort(contents[id].kinds);
    const auto [entry, is_new] = known.try_emplace(contents[id].kinds, kinds.size());
    RackKind& kind = is_new ? kinds.emplace_back(RackKind{id}) : kinds[entry->second];
    if (contents[id].units > contents[kind.fullest].units) kind = {id, kind.racks};
    ++kind.racks;
    kind.as_full += contents[id].units == contents[kind.fullest].units ? 1 : 0;
  }
  std::ranges::stable_sort(kinds, std::greater{}, [&](const RackKind& kind) {
    return std::pair(plan.racks[kind.fullest].group.has_value(), kind.racks);
  });

  IdVector<RackId, RackKind*> shown(plan.racks.size());
  for (RackKind& kind : kinds) shown[kind.fullest] = &kind;
  for_each_box(plan, [&](Slot slot, const std::string& name, std::string_view role, std::optional<NetworkKind> network,
                         PartId part, Count height_u) {
    if (RackKind* kind = shown[slot.rack])
      kind->boxes.push_back({name, std::string(role), network, part, slot.u, height_u});
  });
  return kinds;
}

IdVector<RackId, std::optional<NetworkKind>> main_networks(const Plan& plan) {
  IdVector<RackId, std::array<Count, Spelling<NetworkKind>::words.size()>> units(plan.racks.size());
  for (const Device& device : plan.fabric.devices) {
    if (device.network && device.slot.rack.valid() && !device.shares_box)
      units[device.slot.rack].at(static_cast<std::size_t>(*device.network)) += device.height_u;
  }
  IdVector<RackId, std::optional<NetworkKind>> networks(units.size());
  for (const RackId id : units.ids()) {
    if (!plan.racks[id].group && !plan.racks[id].servers)
      networks[id] = static_cast<NetworkKind>(std::ranges::max_element(units[id]) - units[id].begin());
  }
  return networks;
}

}  // namespace fabricbom::core
