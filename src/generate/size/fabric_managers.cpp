#include "generate/size/fabric_managers.hpp"

#include <algorithm>

#include "generate/size/demands.hpp"

namespace fabricbom::core {

Count managers_per_subnet(const NetworkSpec& spec, const NetworkSize& network) {
  const bool routed = std::ranges::any_of(network.subnets, [](const Subnet& subnet) { return subnet.routers > 0; });
  return spec.fabric_managers.value_or(routed ? usual_fabric_managers : 0);
}

Count ports_kept_for_managers(const NetworkSpec& spec, const Recipe& recipe) {
  const auto preset = std::ranges::find(recipe.presets, spec.kind, &NetworkSpec::kind);
  if (recipe.published && preset != recipe.presets.end() && preset->fabric_managers.value_or(0) > 0) return 0;
  return spec.fabric_managers.value_or(0) * links_per_fabric_manager;
}

Count SparePorts::on(std::span<const Allotment> leaf) const {
  LeafLoad used;
  // Wiring puts the cages that block a neighbor first.
  const PortPlan* last = nullptr;
  Count last_links = 0;
  for (const Allotment& allotment : leaf) {
    const Demand& demand = demands_[allotment.demand];
    used.add(demand, allotment.nodes);
    if (last != nullptr && demand.ports.mode.footprint > last->mode.footprint) continue;
    last = &demand.ports;
    last_links = allotment.nodes * demand.links;
  }
  if (last == nullptr) return down_;
  if (last->mode.speed != ports_.mode.speed) return 0;
  const Count in_last_cage = round_up(last_links, last->mode.ports) - last_links;
  return std::max<Count>(
      0, std::min(down_ - used.ports, in_last_cage + last->links_in(last->cages_for(down_) - used.cages)));
}

bool SparePorts::on_each(std::span<const LeafFill> fills, Count wanted) const {
  return std::ranges::all_of(fills, [&](const LeafFill& fill) {
    return std::ranges::all_of(fill.units, [&](const std::vector<Allotment>& unit) { return on(unit) >= wanted; });
  });
}

void SparePorts::make(std::span<LeafFill> fills, Count wanted, bool apart) const {
  const auto is_short = [&] {
    Count spare = 0;
    for (const LeafFill& fill : fills) {
      for (const std::vector<Allotment>& unit : fill.units) spare += on(unit) * (apart ? 1 : fill.sides);
    }
    return spare < wanted;
  };
  if (!is_short()) return;
  // The new unit takes half of the last hosts, so that none of its leaves stands empty.
  std::vector<std::vector<Allotment>>& units = fills.back().units;
  if (!units.back().empty()) {
    Allotment& last = units.back().back();
    const Demand& demand = demands_[last.demand];
    const Count moved = last.nodes - round_up(ceil_div(last.nodes, 2), demand.together);
    if (moved > 0 && demand.nodes_per_rack == 0 && demand.ports.mode.speed == ports_.mode.speed) {
      last.nodes -= moved;
      const Allotment rest{last.demand, last.side, last.first + last.nodes, moved};
      units.push_back({rest});
    }
  }
  while (is_short()) units.emplace_back();
}

}  // namespace fabricbom::core
