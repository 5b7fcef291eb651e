#include "measures/breakdowns.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include "plan/order/count.hpp"

namespace fabricbom::core {
namespace {

void add_to(Contents& contents, const Delivery& delivery, const Catalog& catalog) {
  const Category category = catalog.parts[delivery.part].category;
  contents.switches += category == Category::network_switch ? delivery.installed : 0;
  contents.modules += category == Category::module ? delivery.installed : 0;
  contents.cables += is_cable(category) ? delivery.installed : 0;
}

std::vector<HallTotals> sum_halls(const Plan& plan) {
  std::vector<HallTotals> halls(plan.site.rooms(), {.first_phase = plan.site.phase_count()});
  for (const RackId id : plan.racks.ids()) {
    HallTotals& hall = halls[plan.floor.positions[id].hall];
    ++hall.racks;
    hall.first_phase = std::min(hall.first_phase, plan.phasing.racks(id));
    hall.power += plan.bom.racks[id].power;
    hall.max_power += plan.bom.racks[id].max_power;
    hall.fullest_rack = std::max(hall.fullest_rack, plan.bom.racks[id].max_power);
  }
  for (std::size_t hall = 0; hall < plan.site.halls.size(); ++hall)
    halls[hall].gpus = plan.site.gpus_in(plan.site.halls[hall]);
  for (const Delivery& delivery : plan.bom.deliveries) {
    HallTotals& hall = halls[delivery.hall];
    const std::optional<Money>& price = purchase_for(delivery.part, plan.bom).unit_price;
    add_to(hall, delivery, *plan.catalog);
    hall.installed_price += price.value_or(Money{}) * delivery.installed;
    hall.unpriced_lines += price ? 0 : 1;
  }
  return halls;
}

std::vector<PhaseTotals> sum_phases(const Plan& plan) {
  std::vector<PhaseTotals> phases(plan.site.phases.size());
  if (phases.empty()) return phases;
  for (const RackId id : plan.racks.ids()) ++phases[plan.phasing.racks(id)].racks;
  for (const Delivery& delivery : plan.bom.deliveries) add_to(phases[delivery.phase], delivery, *plan.catalog);
  for (Count index = 0; index < count_of(phases); ++index) {
    PhaseTotals& phase = phases[index];
    for (const Purchase& purchase : plan.bom.purchases) {
      const Part& part = plan.catalog->parts[purchase.part];
      const Tally& tally = purchase.by_phase[index];
      if (tally.installed == 0) continue;
      phase.all += tally;
      (part.service ? phase.services : part.category == Category::system ? phase.systems : phase.network) += tally;
      if (tally.order == 0) continue;
      phase.unknown_lead_times += part.terms.lead_time || part.service ? 0 : 1;
      if (const std::optional<Date> date = order_by(index, part, plan.scenario))
        phase.first_order = std::min(phase.first_order.value_or(*date), *date);
    }
    phase.gpus = plan.site.gpus_in(plan.site.phases[index]);
    phase.gpus_so_far = phase.gpus + (index > 0 ? phases[index - 1].gpus_so_far : 0);
    phase.power_so_far = phase.all.power + (index > 0 ? phases[index - 1].power_so_far : Power{});
  }
  return phases;
}

std::vector<PortUse> sum_ports(const Plan& plan, const SwitchLoads& loads) {
  const Fabric& fabric = plan.fabric;
  const std::map<DeviceId, Count> cards = line_cards_of(fabric);
  std::map<std::tuple<NetworkKind, Tier, PartId>, PortUse> kinds;
  IdVector<DeviceId, PortUse*> use_of(fabric.devices.size());
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (!device.tier) continue;
    PortUse& use = *(use_of[id] = &kinds
                                       .try_emplace({*device.network, *device.tier, device.part},
                                                    PortUse{*device.network, *device.tier, device.part})
                                       .first->second);
    const SwitchModel& model = *plan.catalog->switch_of(device.part);
    ++use.switches;
    use.links_down += loads[id].down.links + loads[id].other_down;
    use.links_up += loads[id].up.links + loads[id].other_up;
    for (const CageGroup& group : model.cages)
      use.cages += !model.card.valid() ? group.count : cards.contains(id) ? cards.at(id) * model.cages_per_card : 0;
  }
  // A switch's own management socket is none of its cages.
  IdVector<CageKindId, std::uint8_t> is_data;
  for (const CageKind& kind : fabric.cage_kinds) is_data.add(kind.prefix.empty() ? 1 : 0);
  for (const Cage& cage : fabric.cages) {
    if (PortUse* use = is_data[cage.kind] != 0 ? use_of[cage.device] : nullptr) {
      const Mode& mode = fabric.cage_kinds[cage.kind].mode;
      ++use->used;
      use->blocked += mode.footprint - 1;
      use->free_ports += mode.ports;
    }
  }
  for (auto& [kind, use] : kinds) use.free_ports -= use.links_up + use.links_down;
  std::vector<PortUse> all;
  all.reserve(kinds.size());
  for (const auto& entry : kinds) all.push_back(entry.second);
  return all;
}

void sum_lines(const Plan& plan, Breakdowns& sums) {
  std::map<Category, Tally> by_category;
  std::map<std::pair<Category, Length>, Tally> by_length;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = plan.catalog->parts[line.part];
    sums.beyond_installed += line.unit_price.value_or(Money{}) * (line.tally.order - line.tally.installed);
    if (line.included || part.service) continue;
    if (line.tally.power > Power{}) {
      auto use = std::ranges::find(sums.power, std::pair(line.network, part.category),
                                   [](const PowerUse& own) { return std::pair(own.network, own.category); });
      (use == sums.power.end() ? sums.power.emplace_back(PowerUse{line.network, part.category}) : *use).tally +=
          line.tally;
    }
    if (part.category == Category::system) continue;
    by_category[part.category] += line.tally;
    if (is_cable(part.category)) by_length[{part.category, part.length}] += line.tally;
    if (sums.by_network.empty() || sums.by_network.back().first != line.network)
      sums.by_network.emplace_back(line.network, Tally{});
    sums.by_network.back().second += line.tally;
  }
  sums.network_by_category.assign(by_category.begin(), by_category.end());
  sums.by_length.assign(by_length.begin(), by_length.end());
}

}  // namespace

std::optional<Date> need_by(Count phase, const Scenario& scenario) {
  if (phase >= count_of(scenario.phases) || !scenario.phases[phase].ready) return std::nullopt;
  return *scenario.phases[phase].ready - scenario.commerce.install_time.value_or(Duration{});
}

std::optional<Date> order_by(Count phase, const Part& part, const Scenario& scenario) {
  const std::optional<Date> due = need_by(phase, scenario);
  return due && part.terms.lead_time ? std::optional(*due - *part.terms.lead_time) : std::nullopt;
}

const Purchase& purchase_for(PartId part, const Bom& bom) {
  return *std::ranges::find(bom.purchases, part, &Purchase::part);
}

Breakdowns break_down(const Plan& plan, const SwitchLoads& loads) {
  Breakdowns sums{.halls = sum_halls(plan), .phases = sum_phases(plan), .ports = sum_ports(plan, loads)};
  sum_lines(plan, sums);
  return sums;
}

}  // namespace fabricbom::core
