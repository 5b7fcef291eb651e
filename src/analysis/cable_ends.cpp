#include "analysis/cable_ends.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include "base/memo.hpp"

namespace fabricbom::core {
namespace {

class EndFinder {
 public:
  explicit EndFinder(const Plan& plan)
      : fabric_(plan.fabric),
        cabling_(plan.cabling),
        links_(links_by_cable(plan)),
        connectors_(plan.catalog->parts.size(), 1) {
    for (const ModuleModel& module : plan.catalog->modules) connectors_[module.part] = module.connectors;
  }

  void find(CableId id, CableEnds& ends) const {
    const Cable& cable = cabling_.cables[id];
    ends.cable = id;
    ends.a.resize(cable.a_ends);
    ends.b.resize(cable.b_ends);
    ends.free_legs = 0;
    if (const Trunk* trunk = trunk_of(id)) {
      ends.a[0] = {.panel = trunk->a, .adapters = trunk->legs};
      ends.b[0] = {.panel = trunk->b, .adapters = trunk->legs};
      ends.free_legs = trunk->legs - trunk->used;
      return;
    }
    if (cable.a_ends * cable.b_ends == 1) {
      ends.a[0] = end_of(id, links_[id.index].front(), true);
      ends.b[0] = end_of(id, links_[id.index].front(), false);
      return;
    }
    std::ranges::fill(ends.a, Termination{});
    std::ranges::fill(ends.b, Termination{});
    const Count links = std::max<Count>(1, cable.speed / fabric_.segments[cable.segment].speed);
    // A leg's number is that of its ports on the connector at the other end.
    const auto leg_of = [links](Count port, Count legs, Count other_legs) {
      return port % std::max<Count>(1, links / other_legs) * legs * other_legs / links;
    };
    for (const LinkId link : links_[id.index]) {
      put(ends.a, leg_of(fabric_.links[link].b_port, cable.a_ends, cable.b_ends), end_of(id, link, true));
      put(ends.b, leg_of(fabric_.links[link].a_port, cable.b_ends, cable.a_ends), end_of(id, link, false));
    }
    ends.free_legs =
        std::ranges::count_if(ends.a, &Termination::is_free) + std::ranges::count_if(ends.b, &Termination::is_free);
  }

  /// One of its terminations toward the lower ends.
  [[nodiscard]] Termination a_end(CableId id) const {
    const Trunk* trunk = trunk_of(id);
    return trunk != nullptr ? Termination{.panel = trunk->a} : end_of(id, links_[id.index].front(), true);
  }

 private:
  [[nodiscard]] const Trunk* trunk_of(CableId id) const {
    const std::vector<Trunk>& trunks = cabling_.trunks;
    return !trunks.empty() && id >= trunks.front().cable ? &trunks[id.index - trunks.front().cable.index] : nullptr;
  }

  [[nodiscard, gnu::always_inline]] Termination end_of(CableId id, LinkId link_id, bool toward_a) const {
    const Leg* leg = cabling_.leg_of(link_id);
    const bool is_cord = leg != nullptr && id >= leg->cords.first && id < leg->cords.first.after(leg->cords.count);
    const std::uint32_t copy = id.index - (is_cord ? leg->cords : cabling_.of_link[link_id]).first.index;
    if (leg != nullptr && (leg->cords_at_b == is_cord) == toward_a) {
      const PanelPort port = toward_a ? leg->b : leg->a;
      return {.panel = {port.panel, port.adapter + copy}};
    }
    const Link& link = fabric_.links[link_id];
    const CageId cage = toward_a ? link.a : link.b;
    const PartId module = cabling_.modules[cage];
    const Count connectors = module.valid() ? connectors_[module] : 1;
    return {cage,
            connectors == 1
                ? 0
                : (toward_a ? link.a_port : link.b_port) * connectors / fabric_.kind_of(cage).mode.ports + copy + 1};
  }

  static void put(std::vector<Termination>& legs, Count wanted, const Termination& end) {
    if (std::ranges::count(legs, end) > 0) return;
    *(wanted < count_of(legs) && legs[wanted].is_free() ? legs.begin() + wanted
                                                        : std::ranges::find_if(legs, &Termination::is_free)) = end;
  }

  const Fabric& fabric_;
  const Cabling& cabling_;
  Buckets<LinkId> links_;
  IdVector<PartId, Count> connectors_;
};

const Termination& first_used(const std::vector<Termination>& legs) {
  return *std::ranges::find_if_not(legs, &Termination::is_free);
}

/// Panels come after all devices.
LongVector<CableId> in_counting_order(const Plan& plan, const EndFinder& finder, std::size_t cables) {
  const Fabric& fabric = plan.fabric;
  std::set<std::string> prefixes;
  for (const CageKind& kind : fabric.cage_kinds) prefixes.insert(kind.prefix);
  IdVector<CageKindId, std::uint64_t> prefix_rank;
  for (const CageKind& kind : fabric.cage_kinds)
    prefix_rank.add(std::distance(prefixes.begin(), prefixes.find(kind.prefix)));

  LongVector<std::pair<std::uint32_t, std::uint32_t>> places(cables);  // the device, and the place on it
  for (std::uint32_t index = 0; index < cables; ++index) {
    const Termination end = finder.a_end({index});
    if (!end.cage.valid()) {
      places[index] = {fabric.devices.size() + end.panel.panel.index, end.panel.adapter};
      continue;
    }
    const Cage& cage = fabric.cages[end.cage];
    places[index] = {cage.device.index, prefix_rank[cage.kind] << 24 | cage.number << 5 | end.connector};
  }
  const Buckets<CableId> by_device(fabric.devices.size() + plan.cabling.panels.size(), [&](const auto& put) {
    for (std::uint32_t index = 0; index < cables; ++index) put(places[index].first, CableId{index});
  });
  LongVector<CableId> order;
  order.reserve(cables);
  for (std::size_t device = 0; device < by_device.size(); ++device) {
    const auto first = order.insert(order.end(), by_device[device].begin(), by_device[device].end());
    const auto place_of = [&](CableId id) { return std::uint64_t{places[id.index].second} << 32 | id.index; };
    if (!std::ranges::is_sorted(first, order.end(), {}, place_of)) std::ranges::sort(first, order.end(), {}, place_of);
  }
  return order;
}

}  // namespace

Buckets<LinkId> links_by_cable(const Plan& plan) {
  return {plan.cabling.cables.size(), [&](const auto& put) {
            for (const LinkId id : plan.fabric.links.ids()) {
              plan.cabling.along(id, [&](CableRun run) {
                for (const CableId cable : run.ids()) put(cable.index, id);
              });
            }
          }};
}

void for_each_cable(const Plan& plan, const std::function<void(const CableEnds&)>& visit) {
  const Fabric& fabric = plan.fabric;
  const EndFinder finder(plan);
  std::unordered_map<std::uint64_t, Count> bundles;
  Memo<3, Count> recent;
  const auto bundle_of = [&](RackId a, RackId b, Count network) {
    return recent.of({a.index, b.index, static_cast<std::uint32_t>(network)}, [&] {
      constexpr std::uint64_t rack_bits = 0xFFF'FFFF;
      return bundles
          .try_emplace(static_cast<std::uint64_t>(network) << 56 | (a.index & rack_bits) << 28 | (b.index & rack_bits),
                       count_of(bundles) + 1)
          .first->second;
    });
  };
  const IdVector<DeviceId, RackId> racks = fabric.racks_of_devices();
  const auto rack_of = [&](const Termination& end) {
    return end.cage.valid() ? racks[fabric.cages[end.cage].device] : plan.cabling.panels[end.panel.panel].slot.rack;
  };
  CableEnds ends;
  const std::size_t with_links = plan.cabling.cables.size() - fabric.rack_ties.size();
  for (const CableId id : in_counting_order(plan, finder, with_links)) {
    finder.find(id, ends);
    // A breakout with a leg in the rack of its head is pulled with the cables that leave the rack.
    const auto away_from = [&](const std::vector<Termination>& legs, RackId rack) {
      for (const Termination& leg : legs) {
        if (!leg.is_free() && rack_of(leg) != rack) return rack_of(leg);
      }
      return rack;
    };
    const RackId a = away_from(ends.a, rack_of(first_used(ends.b)));
    ends.bundle = bundle_of(a, away_from(ends.b, a),
                            static_cast<Count>(fabric.segments[plan.cabling.cables[id].segment].network));
    visit(ends);
  }
  CableId id{static_cast<std::uint32_t>(with_links)};
  for (const RackTie& tie : fabric.rack_ties) {
    visit(
        {.cable = std::exchange(id, id.after(1)),
         .bundle = bundle_of(fabric.devices[tie.a].slot.rack, fabric.devices[tie.b].slot.rack, count_of(all_networks)),
         .tie = &tie});
  }
}

}  // namespace fabricbom::core
