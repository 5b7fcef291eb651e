#include "failures/interconnect_failures.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <tuple>

namespace fabricbom::core {
namespace {

/// The links of `dci`: those between copies, and those from a top tier to its border switches.
class Interconnect {
 public:
  explicit Interconnect(const Plan& plan) : plan_(plan), fabric_(plan.fabric) {
    for (const Route& route : plan.floor.routes) {
      if (fabric_.segments[route.segment].network != NetworkKind::dci) continue;
      for (const LinkId id : route.links) {
        const Link& link = fabric_.links[id];
        links.push_back(id);
        for (const CageId cage : {link.a, link.b}) by_switch[fabric_.cages[cage].device].push_back(id);
        ++(joins_copies(id) ? planned_[copies_of(id)] : links_down_[fabric_.cages[link.b].device]);
      }
    }
  }

  [[nodiscard]] NetworkKind joined_by(LinkId id) const {
    return plan_.network(NetworkKind::dci).joins[fabric_.links[id].plane].network;
  }

  /// The share of bandwidth left to the worst pair of halls or buildings. A border switch that loses a quarter of its
  /// links down can fill only three quarters of each link out.
  [[nodiscard]] double kept_without(std::span<const LinkId> lost) const {
    std::map<LinkId, double> shares;
    std::map<DeviceId, Count> lost_down;
    for (const LinkId id : lost) {
      if (joins_copies(id)) shares[id] = 1;
      if (!joins_copies(id)) ++lost_down[fabric_.cages[fabric_.links[id].b].device];
    }
    for (const auto& [border, count] : lost_down) {
      for (const LinkId id : by_switch.at(border)) {
        if (joins_copies(id)) shares[id] = std::max(shares[id], quotient(count, links_down_.at(border)));
      }
    }
    std::map<Pair, double> by_pair;
    for (const auto& [id, share] : shares) by_pair[copies_of(id)] += share;
    double kept = 1;
    for (const auto& [pair, share] : by_pair) kept = std::min(kept, 1 - share / static_cast<double>(planned_.at(pair)));
    return std::max(kept, 0.0);
  }

  std::vector<LinkId> links;
  std::map<DeviceId, std::vector<LinkId>> by_switch;

 private:
  using Pair = std::tuple<NetworkKind, Count, Count>;

  [[nodiscard]] bool joins_copies(LinkId id) const {
    return fabric_.segments[fabric_.links[id].segment].layer == Segment::Layer::peer;
  }
  [[nodiscard]] Pair copies_of(LinkId id) const {
    const auto [lower, higher] =
        std::minmax(fabric_.device_of(fabric_.links[id].a).zone, fabric_.device_of(fabric_.links[id].b).zone);
    return {joined_by(id), lower, higher};
  }

  const Plan& plan_;
  const Fabric& fabric_;
  std::map<Pair, Count> planned_;
  std::map<DeviceId, Count> links_down_;
};

}  // namespace

double kept_between_copies(const Plan& plan, NetworkKind network, const std::function<bool(LinkId)>& is_lost) {
  const Interconnect dci(plan);
  std::vector<LinkId> lost = dci.links;
  std::erase_if(lost, [&](LinkId id) { return dci.joined_by(id) != network || !is_lost(id); });
  return dci.kept_without(lost);
}

void fail_interconnect(const Plan& plan, const Carriers& carriers, const std::vector<GroupClass>& floor,
                       ClassBook& book) {
  const Fabric& fabric = plan.fabric;
  const Interconnect dci(plan);
  const auto impact_of = [&](std::span<const LinkId> links) { return Impact{.kept = dci.kept_without(links)}; };
  for (const LinkId id : dci.links) {
    const Link& link = fabric.links[id];
    book.note(Class::dci_link, impact_of({&id, 1}),
              [&] { return fmt::format("{} port {}", fabric.full_name(link.a), link.a_port + 1); });
    for (const CageId cage : {link.a, link.b}) {
      if (!plan.cabling.modules[cage].valid()) continue;
      if (const std::vector<LinkId> links = carriers.in_cage(cage, id); links.front() == id)
        book.note(Class::dci_module, impact_of(links), [&] { return "module:" + fabric.full_name(cage); });
    }
  }
  for (const GroupClass& of_kind : floor) {
    if (of_kind.kind != Class::duct && of_kind.kind != Class::core_room) continue;
    for (const RiskGroup& group : of_kind.groups) {
      const auto is_inside = [&](CageId cage) {
        return std::ranges::binary_search(group.devices, fabric.cages[cage].device);
      };
      std::vector<LinkId> lost = dci.links;
      std::erase_if(lost, [&](LinkId id) {
        return !group.holds(id) && !is_inside(fabric.links[id].a) && !is_inside(fabric.links[id].b);
      });
      if (!lost.empty())
        book.note(of_kind.kind, impact_of(lost), [&] { return fmt::format("{}:{}", of_kind.target, group.name); });
    }
  }
  for (const auto& entry : dci.by_switch)
    book.note(Class::dci_switch, impact_of(entry.second), [&] { return "device:" + fabric.devices[entry.first].name; });
}

}  // namespace fabricbom::core
