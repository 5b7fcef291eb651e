#include "failures/network_failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "failures/media_failures.hpp"
#include "failures/network_graph.hpp"

namespace fabricbom::core {
namespace {

class NetworkTrials {
 public:
  NetworkTrials(const Plan& plan, const Carriers& carriers, const NetworkGraph& graph, ClassBook& book)
      : plan_(plan),
        fabric_(plan.fabric),
        carriers_(carriers),
        graph_(graph),
        network_(graph.network),
        model_(graph),
        book_(book) {}

  void try_equipment() {
    try_devices();
    try_trunks();
    try_panels();
    try_boxes();
    try_line_cards();
    try_racks();
  }

  void try_groups(const GroupClass& of_kind) {
    for (const RiskGroup& group : of_kind.groups) {
      const auto is_own = [this](IdRange<LinkId> run) {
        return !graph_.ends_of(run).empty() && fabric_.segments[fabric_.links[run.first].segment].network == network_;
      };
      if (group.devices.empty() && std::ranges::none_of(group.runs, is_own)) continue;
      const auto name_it = [&] { return fmt::format("{}:{}", of_kind.target, group.name); };
      const Impact impact = model_.of(group);
      book_.note(of_kind.kind, impact, name_it);
      Count outside = impact.cut_off;
      for (const DeviceId id : group.devices) outside -= graph_.clients_of[id].count > 0 ? fabric_.devices[id].gpus : 0;
      if (FailureDomain& domain = book_[of_kind.kind]; outside > domain.cut_off_outside) {
        domain.cut_off_outside = outside;
        domain.outside_example = name_it();
      }
    }
  }

 private:
  void try_trunks() {
    const Cabling& cabling = plan_.cabling;
    for (const Trunk& trunk : cabling.trunks) {
      if (cabling.panels[trunk.a.panel].network != network_) continue;
      const std::span<const LinkId> links = carriers_.on_trunk(trunk.cable);
      book_.note(Class::trunk, model_.of_links(links), [&] { return "cable:" + plan_.cabling.name(trunk.cable); });
    }
  }

  void try_panels() {
    for (const PanelId id : plan_.cabling.panels.ids()) {
      const Panel& panel = plan_.cabling.panels[id];
      if (panel.network == network_ && !carriers_.in_panel(id).empty())
        book_.note(Class::panel, model_.of_links(carriers_.in_panel(id)), [&] { return "device:" + panel.name; });
    }
  }

  void try_devices() {
    for (const DeviceId id : graph_.switches) {
      const Device& device = fabric_.devices[id];
      constexpr std::array by_tier{Class::leaf, Class::spine, Class::superspine, Class::core};
      const Class kind = by_tier.at(static_cast<std::size_t>(device.tier.value()));
      book_.note(kind, model_.of_switch(id), [&] { return "device:" + device.name; });
    }
    if (plan_.scenario.network(network_)->on_compute_leaves != true)
      try_groups({Class::plane, "plane", plane_groups(fabric_, graph_.switches)});
  }

  void try_boxes() {
    std::map<std::pair<RackId, Count>, std::vector<DeviceId>> boxes;
    for (const DeviceId id : graph_.switches) {
      const Device& device = fabric_.devices[id];
      if (plan_.catalog->switch_of(device.part)->switches > 1) boxes[{device.slot.rack, device.slot.u}].push_back(id);
    }
    for (const auto& box : boxes)
      book_.note(Class::switch_box, model_.of(box.second, {}),
                 [&] { return "the box of " + fabric_.devices[box.second.front()].name; });
  }

  void try_line_cards() {
    if (std::ranges::none_of(fabric_.cage_kinds, &CageKind::cages_per_card)) return;
    std::map<std::pair<DeviceId, Count>, std::vector<LinkId>> cards;
    for (const LinkId id : fabric_.links.ids()) {
      for (const CageId cage : {fabric_.links[id].a, fabric_.links[id].b}) {
        const Count per_card = fabric_.kind_of(cage).cages_per_card;
        if (per_card > 0 && graph_.vertex_of[fabric_.cages[cage].device] != NetworkGraph::none)
          cards[{fabric_.cages[cage].device, fabric_.cages[cage].number / per_card}].push_back(id);
      }
    }
    for (const auto& card : cards) {
      book_.note(Class::line_card, model_.of_links(card.second), [&] {
        return fmt::format("{}/card{}", fabric_.devices[card.first.first].name, card.first.second + 1);
      });
    }
  }

  void try_racks() {
    for (const RackId id : plan_.racks.ids()) {
      const std::span<const DeviceId> devices = carriers_.in_rack(id);
      const Rack& rack = plan_.racks[id];
      if (rack.group) continue;
      const bool has_switches =
          std::ranges::any_of(devices, [&](DeviceId device) { return graph_.vertex_of[device] != NetworkGraph::none; });
      if (!has_switches && network_ != NetworkKind::compute) continue;
      const Impact impact = model_.of(devices, {});
      const auto name_it = [&] { return "rack:" + rack.name; };
      if (has_switches) book_.note(Class::network_rack, impact, name_it);
      if (network_ == NetworkKind::compute) book_.note(Class::rack, impact, name_it);
    }
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Carriers& carriers_;
  const NetworkGraph& graph_;
  NetworkKind network_;
  ImpactModel model_;
  ClassBook& book_;
};

}  // namespace

std::vector<std::function<void()>> network_failure_tasks(const Plan& plan, const Carriers& carriers,
                                                         const NetworkGraph& graph,
                                                         const std::vector<GroupClass>& floor, ClassBook& book) {
  const auto trials = [&] { return NetworkTrials(plan, carriers, graph, book); };
  const auto try_floor = [&floor, trials] {
    NetworkTrials own = trials();
    for (const GroupClass& groups : floor) own.try_groups(groups);
  };
  return {try_floor, [&] { fail_media(plan, carriers, graph, book); }, [trials] { trials().try_equipment(); },
          [&] { fail_adapters(plan.fabric, graph, book); }};
}

}  // namespace fabricbom::core
