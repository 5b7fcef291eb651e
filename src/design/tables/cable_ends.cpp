#include "design/tables/cable_ends.hpp"
#include "base/parallel.hpp"

#include <algorithm>
#include <array>
#include <boost/container/flat_map.hpp>
#include <set>
#include <tuple>

namespace fabricbom::core {

class CableList::EndFinder {
 public:
  explicit EndFinder(const Plan& plan)
      : fabric_(plan.fabric),
        cabling_(plan.cabling),
        links_(links_by_cable(plan)),
        connectors_(plan.catalog->parts.size(), 1) {
    for (const ModuleModel& module : plan.catalog->modules)
      connectors_[module.part] = static_cast<std::uint32_t>(module.connectors);
  }

  void find(CableId id, CableEnds& ends) const {
    const Cable& cable = cabling_.cables[id];
    ends.cable = id;
    ends.a.resize(cable.a_ends);
    ends.b.resize(cable.b_ends);
    ends.free_legs = 0;
    if (const Trunk* trunk = trunk_of(id)) {
      ends.a[0] = {.panel = trunk->a, .adapters = static_cast<std::uint16_t>(trunk->legs)};
      ends.b[0] = {.panel = trunk->b, .adapters = static_cast<std::uint16_t>(trunk->legs)};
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

 private:
  [[nodiscard]] const Trunk* trunk_of(CableId id) const {
    const std::vector<Trunk>& trunks = cabling_.trunks;
    return !trunks.empty() && id >= trunks.front().cable ? &trunks[id.index - trunks.front().cable.index] : nullptr;
  }

  [[nodiscard]] Termination end_of(CableId id, LinkId link_id, bool toward_a) const {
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
    const std::uint32_t connectors = module.valid() ? connectors_[module] : 1;
    if (connectors == 1) return {cage};
    const auto ports = static_cast<std::uint32_t>(fabric_.kind_of(cage).mode.ports);
    return {.cage = cage,
            .connector =
                static_cast<std::uint16_t>((toward_a ? link.a_port : link.b_port) * connectors / ports + copy + 1)};
  }

  static void put(std::vector<Termination>& legs, Count wanted, const Termination& end) {
    if (std::ranges::count(legs, end) > 0) return;
    *(wanted < count_of(legs) && legs[wanted].is_free() ? legs.begin() + wanted
                                                        : std::ranges::find_if(legs, &Termination::is_free)) = end;
  }

  const Fabric& fabric_;
  const Cabling& cabling_;
  Buckets<LinkId> links_;
  IdVector<PartId, std::uint32_t> connectors_;
};

/// What decides a cable's place in the list, and its bundle.
struct CableList::Outline {
  std::uint32_t holder = 0;  ///< of its first leg at `a`: a device, or after those a panel
  /// There, the rank of the cage's prefix, the cage or the adapter, and the connector.
  std::array<std::uint16_t, 3> socket{};
  std::optional<NetworkKind> network;  ///< none: NVLink
  RackId a;
  RackId b;
};

CableList::CableList(const Plan& plan) : plan_(plan), finder_(std::make_unique<EndFinder>(plan)) {
  const std::vector<Outline> all = outlines();
  sort_cables(all);
  number_bundles(all);
}

CableList::~CableList() = default;

std::vector<CableList::Outline> CableList::outlines() const {
  const Fabric& fabric = plan_.fabric;
  const Cabling& cabling = plan_.cabling;
  std::set<std::string> prefixes;
  for (const CageKind& kind : fabric.cage_kinds) prefixes.insert(kind.prefix);
  IdVector<CageKindId, std::uint16_t> prefix_rank;
  for (const CageKind& kind : fabric.cage_kinds)
    prefix_rank.add(static_cast<std::uint16_t>(std::distance(prefixes.begin(), prefixes.find(kind.prefix))));

  const IdVector<DeviceId, RackId> racks = fabric.racks_of_devices();
  const auto rack_of = [&](const Termination& end) {
    return end.cage.valid() ? racks[fabric.cages[end.cage].device] : cabling.panels[end.panel.panel].slot.rack;
  };
  // A breakout with a leg in the rack of its head is pulled with the cables that leave the rack.
  const auto away_from = [&](const std::vector<Termination>& legs, RackId rack) {
    for (const Termination& leg : legs) {
      if (!leg.is_free() && rack_of(leg) != rack) return rack_of(leg);
    }
    return rack;
  };
  std::vector<Outline> all(cabling.cables.size() - fabric.rack_ties.size());
  in_chunks(all.size(), [&](Chunk chunk) {
    CableEnds ends;
    for (const CableId id : IdRange<CableId>{{chunk.first}, {chunk.last}}) {
      finder_->find(id, ends);
      Outline& own = all[id.index];
      own.network = fabric.segments[cabling.cables[id].segment].network;
      own.a = away_from(ends.a, rack_of(*std::ranges::find_if_not(ends.b, &Termination::is_free)));
      own.b = away_from(ends.b, own.a);
      const Termination& start = *std::ranges::find_if_not(ends.a, &Termination::is_free);
      if (start.cage.valid()) {
        const Cage& cage = fabric.cages[start.cage];
        own.holder = cage.device.index;
        own.socket = {prefix_rank[cage.kind], static_cast<std::uint16_t>(cage.number), start.connector};
      } else {
        own.holder = fabric.devices.next_id().index + start.panel.panel.index;
        own.socket = {0, static_cast<std::uint16_t>(start.panel.adapter), 0};
      }
    }
  });
  const auto last = static_cast<std::uint32_t>(fabric.devices.size() + cabling.panels.size());
  for (const RackTie& tie : fabric.rack_ties) all.push_back({.holder = last, .a = racks[tie.a], .b = racks[tie.b]});
  return all;
}

/// Panels come after all devices, and the cables between the racks of a system last.
void CableList::sort_cables(const std::vector<Outline>& outlines) {
  const Buckets<CableId> by_holder(plan_.fabric.devices.size() + plan_.cabling.panels.size() + 1, [&](const auto& put) {
    for (const CableId id : plan_.cabling.cables.ids()) put(outlines[id.index].holder, id);
  });
  entries_.reserve(outlines.size());
  for (std::size_t holder = 0; holder < by_holder.size(); ++holder) {
    for (const CableId id : by_holder[holder]) entries_.push_back({id});
    std::ranges::sort(std::span(entries_).last(by_holder[holder].size()), {}, [&](const Entry& entry) {
      const auto [prefix, number, connector] = outlines[entry.cable.index].socket;
      return std::tuple(prefix, number, connector, entry.cable.index);
    });
  }
}

void CableList::number_bundles(const std::vector<Outline>& outlines) {
  // By the rack at `a`, with one more for what is outside our racks.
  std::vector<boost::container::flat_map<std::pair<RackId, std::optional<NetworkKind>>, std::uint32_t>> numbers(
      plan_.racks.size() + 1);
  const auto number_of = [&](CableId id) -> std::uint32_t& {
    const Outline& own = outlines[id.index];
    return numbers[own.a.valid() ? own.a.index : plan_.racks.size()][{own.b, own.network}];
  };
  // A given number stays with the first pair of racks that has it.
  const IdVector<CableId, std::uint32_t>& stated = plan_.cabling.bundle_numbers;
  std::set<std::uint32_t> given{0};
  for (const CableId id : stated.ids()) {
    if (number_of(id) == 0 && given.insert(stated[id]).second) number_of(id) = stated[id];
  }
  std::uint32_t bundles = *given.rbegin();
  for (Entry& entry : entries_) {
    std::uint32_t& number = number_of(entry.cable);
    if (number == 0) number = ++bundles;
    entry.bundle = number;
  }
}

void CableList::for_each(Count first, Count last, const std::function<void(const CableEnds&)>& visit) const {
  const std::vector<RackTie>& ties = plan_.fabric.rack_ties;
  const Count with_links = count_of(entries_) - count_of(ties);
  // The list jumps about in the plan's tables. In a short loop of their own, the waits for memory overlap.
  std::array<CableEnds, 64> batch;
  for (Count start = first; start < last; start += count_of(batch)) {
    const std::span<CableEnds> some = std::span(batch).first(std::min(count_of(batch), last - start));
    for (Count place = start; CableEnds & ends : some) {
      const Entry entry = entries_[place];
      if (place < with_links) {
        finder_->find(entry.cable, ends);
      } else {
        ends = {.cable = entry.cable, .tie = &ties[place - with_links]};
      }
      ends.bundle = entry.bundle;
      ++place;
    }
    for (const CableEnds& ends : some) visit(ends);
  }
}

void for_each_cable(const Plan& plan, const std::function<void(const CableEnds&)>& visit) {
  CableList(plan).for_each(0, count_of(plan.cabling.cables), visit);
}

Buckets<LinkId> links_by_cable(const Plan& plan) {
  return {plan.cabling.cables.size(), [&](const auto& put) {
            for (const LinkId id : plan.fabric.links.ids()) {
              plan.cabling.along(id, [&](CableRun run) {
                for (const CableId cable : run.ids()) put(cable.index, id);
              });
            }
          }};
}

}  // namespace fabricbom::core
