#include "failures/carriers.hpp"

namespace fabricbom::core {
namespace {

template <class Test>
std::vector<LinkId> links_beside(LinkId one, const Plan& plan, const Test& is_wanted) {
  const std::span<const std::uint32_t> bundle = plan.bundles.beside(one);
  std::vector<LinkId> links;
  links.reserve(bundle.size());
  for (const std::uint32_t index : bundle) {
    if (is_wanted(LinkId{index})) links.push_back({index});
  }
  return links;
}

}  // namespace

Carriers::Carriers(const Plan& plan) : plan_(plan) {
  const IdVector<DeviceId, RackId> racks = plan.fabric.racks_of_devices();
  by_rack_ = {plan.racks.size(), [&racks](const auto& put) {
                for (const DeviceId id : racks.ids()) {
                  if (racks[id].valid()) put(racks[id].index, id);
                }
              }};
  const Cabling& cabling = plan.cabling;
  if (cabling.panels.size() == 0) return;
  by_panel_ = {cabling.panels.size(), [&](const auto& put) {
                 for (const LinkId id : plan.fabric.links.ids())
                   panels_along(id, cabling, [&](PanelId panel) { put(panel.index, id); });
               }};
  if (cabling.trunks.empty()) return;
  first_trunk_ = cabling.trunks.front().cable;
  by_trunk_ = {cabling.trunks.size(), [&](const auto& put) {
                 for (const LinkId id : plan.fabric.links.ids()) {
                   if (const Leg* leg = cabling.leg_of(id)) put(leg->trunk.index - first_trunk_.index, id);
                 }
               }};
}

std::span<const LinkId> Carriers::on_trunk(CableId trunk) const { return by_trunk_[trunk.index - first_trunk_.index]; }

std::vector<LinkId> Carriers::in_cage(CageId cage, LinkId one) const {
  return links_beside(one, plan_,
                      [&](LinkId id) { return plan_.fabric.links[id].a == cage || plan_.fabric.links[id].b == cage; });
}

std::vector<LinkId> Carriers::on_cable(CableId cable, LinkId one) const {
  if (const Leg* leg = plan_.cabling.leg_of(one); leg != nullptr && leg->trunk == cable)
    return {on_trunk(cable).begin(), on_trunk(cable).end()};
  return links_beside(one, plan_, [&](LinkId id) {
    bool passes = false;
    plan_.cabling.along(id, [&](CableRun run) { passes = passes || cable.index - run.first.index < run.count; });
    return passes;
  });
}

}  // namespace fabricbom::core
