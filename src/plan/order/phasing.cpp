#include "plan/order/phasing.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include "plan/order/core_growth.hpp"

namespace fabricbom::core {
namespace {

using Phase = std::uint8_t;

/// Returns whether it was later.
bool bring_forward(Phase& phase, Count to) {
  return std::exchange(phase, static_cast<Phase>(std::min<Count>(phase, to))) > to;
}

/// A system's phase is its rack's. Whatever is there needs all that its links lead up to.
class DevicePhases {
 public:
  DevicePhases(const CabledDesign& plan, const std::vector<CoreGroup>& grown)
      : plan_(plan),
        fabric_(plan.fabric),
        last_(static_cast<Phase>(plan.site.phase_count() - 1)),
        phases_(fabric_.devices.size(), last_),
        fixed_(fabric_.devices.size()) {
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      if (device.included) bring_forward(phases_[id], plan.site.phase_of(plan.racks[device.slot.rack].system_rack));
    }
    for (const CoreGroup& group : grown) {
      for (Count index = 0; index < count_of(group.switches); ++index) {
        bring_forward(phases_[group.switches[index]],
                      std::ranges::upper_bound(group.standing, index) - group.standing.begin());
        fixed_[group.switches[index]] = 1;
      }
    }
  }

  PhaseOf<DeviceId> find() {
    pull_upward();
    add_endpoints();
    pull_upward();
    add_border_switches();
    pull_upward();
    return std::move(phases_);
  }

 private:
  [[nodiscard]] DeviceId device_at(CageId cage) const { return fabric_.cages[cage].device; }

  /// A management switch's own port waits for its neighbor, or each would bring forward the next along the row.
  [[nodiscard]] bool pulls(const Link& link) const {
    const Segment& segment = fabric_.segments[link.segment];
    if (segment.network == NetworkKind::dci || segment.layer == Segment::Layer::peer) return false;
    if (segment.network != NetworkKind::management || segment.joins_switches()) return true;
    const Device& lower = fabric_.device_of(link.a);
    return lower.network != NetworkKind::management || lower.tier != Tier::leaf;
  }

  /// The management network leads back into itself and perhaps into the converged one, so this takes a few rounds.
  void pull_upward() {
    for (bool changed = true; std::exchange(changed, false);) {
      for (const Link& link : fabric_.links) {
        const DeviceId upper = device_at(link.b);
        const Phase lower = phases_[device_at(link.a)];
        if (lower < phases_[upper] && fixed_[upper] == 0 && pulls(link)) changed = bring_forward(phases_[upper], lower);
      }
    }
  }

  using SubnetStarts = std::map<std::tuple<NetworkKind, Count, Count>, Count>;  ///< by network, plane and subnet

  [[nodiscard]] SubnetStarts first_racks_of_subnets() const {
    SubnetStarts starts;
    for (const Link& link : fabric_.links) {
      const Segment& segment = fabric_.segments[link.segment];
      if (segment.layer != Segment::Layer::host || !has_adapters(segment.network)) continue;
      const Device& leaf = fabric_.device_of(link.b);
      const Count rack = plan_.racks[fabric_.device_of(link.a).slot.rack].system_rack;
      Count& first = starts.try_emplace({segment.network, leaf.plane, leaf.subnet}, rack).first->second;
      first = std::min(first, rack);
    }
    return starts;
  }

  /// Each kind comes in step with the GPUs of its copy of the network, those first whose leaves are there anyway.
  /// Fabric managers come with the first rack of their subnet.
  void add_endpoints() {
    using Kind = std::tuple<NetworkKind, Count, std::string_view, Count>;
    std::map<Kind, std::map<DeviceId, Phase>> kinds;
    SubnetStarts subnet_starts = first_racks_of_subnets();
    std::map<DeviceId, Count> hall_phases;  // when the hall of an endpoint's leaves opens
    for (const Link& link : fabric_.links) {
      const Segment& segment = fabric_.segments[link.segment];
      if (segment.layer != Segment::Layer::endpoint || !has_adapters(segment.network)) continue;
      const Device& leaf = fabric_.device_of(link.b);
      const std::string& role = fabric_.device_of(link.a).role;
      const Count first_rack =
          role == fabric_manager_role ? subnet_starts[{segment.network, leaf.plane, leaf.subnet}] : 0;
      const Rack& rack = plan_.racks[leaf.slot.rack];
      if (plan_.scenario.network(segment.network)->within_halls == true && !rack.core)
        hall_phases[device_at(link.a)] = plan_.site.phase_of(plan_.site.halls[rack.hall].first_rack);
      Phase& leaves = kinds[{segment.network, leaf.zone, role, first_rack}][device_at(link.a)];
      leaves = std::max(leaves, phases_[device_at(link.b)]);
    }
    for (const auto& [kind, endpoints] : kinds) {
      const auto& [network, zone_index, role, first_rack] = kind;
      const Zone& zone = plan_.network(network).zones[zone_index];
      const std::vector<EndpointSpec>& specs = plan_.scenario.network(network)->endpoints;
      const auto spec = std::ranges::find(specs, role, &EndpointSpec::role);
      const bool is_pinned = spec != specs.end() && spec->hall;
      std::vector<std::pair<Phase, DeviceId>> in_order;
      for (const auto& [id, leaves] : endpoints) in_order.emplace_back(leaves, id);
      std::ranges::sort(in_order);
      for (Count phase = plan_.site.phase_of(std::max(zone.first_rack, first_rack)); phase <= last_; ++phase) {
        const Count gpus =
            plan_.site.gpus_in({"", zone.first_rack, std::min(zone.end_rack, plan_.site.phases[phase].end_rack)});
        const Count needed = role == fabric_manager_role
                                 ? count_of(in_order)
                                 : ceil_div(count_of(in_order) * gpus, plan_.site.gpus_in(zone));
        for (Count index = 0; index < needed; ++index) {
          // One that could stand anywhere does not open a hall early, unless there would be none of its kind.
          const DeviceId id = in_order[index].second;
          bring_forward(phases_[id], (index == 0 && !is_pinned) || role == fabric_manager_role
                                         ? phase
                                         : std::max(phase, hall_phases[id]));
        }
      }
    }
  }

  /// One is needed when there is a second copy for it to lead to.
  void add_border_switches() {
    PhaseOf<DeviceId> copies = phases_;
    for (const Segment::Layer layer : {Segment::Layer::uplink, Segment::Layer::peer}) {
      for (const Link& link : fabric_.links) {
        if (fabric_.segments[link.segment].network != NetworkKind::dci || fabric_.segments[link.segment].layer != layer)
          continue;
        if (layer == Segment::Layer::uplink) {
          bring_forward(copies[device_at(link.b)], copies[device_at(link.a)]);
          continue;
        }
        for (const CageId cage : {link.a, link.b})
          bring_forward(phases_[device_at(cage)], std::max(copies[device_at(link.a)], copies[device_at(link.b)]));
      }
    }
  }

  const CabledDesign& plan_;
  const Fabric& fabric_;
  Phase last_;
  PhaseOf<DeviceId> phases_;
  IdVector<DeviceId, std::uint8_t> fixed_;
};

/// On a site that is partly built, nothing new comes before the first new system. A new spine would otherwise, as built
/// leaves lead up to it.
template <class Key>
void part_new_from_built(PhaseOf<Key>& phases, const Added<Key>& is_new, const CabledDesign& plan) {
  if (plan.given.new_links.size() == 0) return;
  Count first_open = plan.site.phase_count() - 1;
  for (const RackId id : plan.racks.ids()) {
    if (plan.racks[id].group && plan.given.new_racks(id))
      first_open = std::min(first_open, plan.site.phase_of(plan.racks[id].system_rack));
  }
  for (const Key id : phases.ids()) {
    if (is_new(id)) phases[id] = static_cast<Phase>(std::max<Count>(phases[id], first_open));
  }
}

/// A module, a cable or a panel comes with the first link that passes it.
void add_media(Phasing& phasing, const CabledDesign& plan, Phase last) {
  const Fabric& fabric = plan.fabric;
  const Cabling& cabling = plan.cabling;
  phasing.cages = PhaseOf<CageId>(fabric.cages.size(), last);
  phasing.cables = PhaseOf<CableId>(cabling.cables.size(), last);
  phasing.panels = PhaseOf<PanelId>(cabling.panels.size(), last);
  for (const LinkId id : fabric.links.ids()) {
    const Count phase = phasing.links(id);
    for (const CageId cage : {fabric.links[id].a, fabric.links[id].b}) bring_forward(phasing.cages[cage], phase);
    cabling.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids()) bring_forward(phasing.cables[cable], phase);
    });
    if (const Leg* leg = cabling.leg_of(id)) {
      for (const PanelId panel : {leg->a.panel, leg->b.panel}) bring_forward(phasing.panels[panel], phase);
    }
  }
  for (const auto& [cassette, box] : cabling.box_of_cassette)
    bring_forward(phasing.panels[box], phasing.cables(cassette));
  CableId cable = cabling.cables.next_id().after(-count_of(fabric.rack_ties));
  for (const RackTie& tie : fabric.rack_ties)
    phasing.cables[std::exchange(cable, cable.after(1))] = phasing.devices[tie.a];
}

/// A box of several switches is bought for the first of them that is needed, and a rack for the first thing in it.
void add_boxes_and_racks(Phasing& phasing, const CabledDesign& plan, Phase last) {
  phasing.racks = PhaseOf<RackId>(plan.racks.size(), last);
  std::map<std::pair<RackId, Count>, DeviceId> boxes;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const Device& device = plan.fabric.devices[id];
    if (!device.slot.rack.valid()) continue;
    bring_forward(phasing.racks[device.slot.rack], phasing.devices(id));
    if (device.tier)
      bring_forward(phasing.devices[boxes.try_emplace({device.slot.rack, device.slot.u}, id).first->second],
                    phasing.devices(id));
  }
  for (const PanelId id : plan.cabling.panels.ids())
    bring_forward(phasing.racks[plan.cabling.panels[id].slot.rack], phasing.panels(id));
}

}  // namespace

Phasing assign_phases(const CabledDesign& plan, CoreGrowth growth) {
  if (plan.site.phases.empty()) return {};
  const Fabric& fabric = plan.fabric;
  const auto last = static_cast<Phase>(plan.site.phase_count() - 1);
  const Given& given = plan.given;
  const bool is_given = given.device_phases.size() > 0;
  Phasing phasing{.devices = is_given ? given.device_phases : DevicePhases(plan, {}).find()};
  const std::vector<CoreGroup> grown =
      growth == CoreGrowth::whole ? std::vector<CoreGroup>{} : core_groups(plan, phasing.devices);
  // Once more, as a rack of top switches that comes later needs its management later too.
  if (!grown.empty() && !is_given) phasing.devices = DevicePhases(plan, grown).find();

  part_new_from_built(phasing.devices, given.new_devices, plan);
  const auto phase_at = [&](CageId cage) { return phasing.devices[fabric.cages[cage].device]; };
  phasing.links.reserve(fabric.links.size());
  for (const Link& link : fabric.links) phasing.links.add(std::max(phase_at(link.a), phase_at(link.b)));
  for (const CoreGroup& group : grown) {
    if (growth != CoreGrowth::recabled) break;
    for (const LinkId id : group.links) phasing.links[id] = phase_at(fabric.links[id].a);
  }
  part_new_from_built(phasing.links, given.new_links, plan);
  if (given.link_phases.size() > 0) phasing.links = given.link_phases;
  add_media(phasing, plan, last);
  add_boxes_and_racks(phasing, plan, last);
  phasing.steps = core_steps(grown, plan, phasing, growth);
  return phasing;
}

}  // namespace fabricbom::core
