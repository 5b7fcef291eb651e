#include "analysis/network_failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/network_graph.hpp"
#include "base/memo.hpp"

namespace fabricbom::core {
namespace {

class NetworkSurvey {
 public:
  NetworkSurvey(const Plan& plan, const Carriers& carriers, const NetworkGraph& graph, ClassBook& book)
      : plan_(plan),
        fabric_(plan.fabric),
        cabling_(plan.cabling),
        carriers_(carriers),
        graph_(graph),
        network_(graph.network),
        model_(graph),
        book_(book) {}

  void try_host_links() {
    for (const LinkId id : graph_.links) {
      if (graph_.ends_of(id).level == 1) try_host_link(id);
    }
  }

  void try_switch_links() {
    for (const LinkId id : graph_.links) {
      if (graph_.ends_of(id).level < 2) continue;
      if (fabric_.segments[fabric_.links[id].segment].layer == Segment::Layer::uplink) {
        try_switch_link(id, Class::uplink, Class::uplink_cable, Class::uplink_module);
      } else {
        try_switch_link(id, Class::spine_uplink, Class::spine_uplink_cable, Class::spine_uplink_module);
      }
    }
  }

  void try_equipment() {
    try_devices();
    try_trunks();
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
      book_.note(of_kind.kind, model_.of(group), [&] { return fmt::format("{}:{}", of_kind.target, group.name); });
    }
  }

 private:
  /// A part that is like an earlier one of its class is no worse than that, and only counts. Most carry one link or
  /// two.
  template <std::size_t size, class Name>
  [[gnu::always_inline]] void try_links(Class kind, std::span<const LinkId, size> links, const Name& name_it) {
    if constexpr (size == std::dynamic_extent) {
      if (links.size() == 1) return try_links(kind, links.template first<1>(), name_it);
      if (links.size() == 2) return try_links(kind, links.template first<2>(), name_it);
    } else {
      const NetworkGraph::Likeness likeness = graph_.likeness_of(links);
      const Tried now{likeness[0], likeness[1], static_cast<std::uint32_t>(kind)};
      Tried& earlier = tried_[slot_for(now)];
      if (now[0] != 0 && now[0] == earlier[0] && now[1] == earlier[1] && now[2] == earlier[2]) {
        ++book_[kind].count;
        return;
      }
      earlier = now;
    }
    note(kind, links, name_it);
  }

  template <class Name>
  [[gnu::noinline]] void note(Class kind, std::span<const LinkId> links, Name name_it) {
    book_.note(kind, model_.of_few(links), name_it);
  }

  /// Each cage and cable is tried with its first link.
  [[gnu::always_inline]] void try_module(Class kind, LinkId id, CageId cage) {
    const std::span<const LinkId> links = carriers_.by_cage[cage.index];
    if (links.front() == id && cabling_.modules[cage].valid())
      try_links(kind, links, [this, cage] { return "module:" + fabric_.full_name(cage); });
  }

  /// All the link's cables but its trunk.
  [[gnu::always_inline]] void try_cords(Class kind, LinkId id) {
    const Leg* leg = cabling_.leg_of(id);
    for (int run = 0; run < (leg != nullptr ? 2 : 1); ++run) {
      for (const CableId cable : (run == 0 ? cabling_.of_link[id] : leg->cords).ids()) {
        if (const std::span<const LinkId> links = carriers_.by_cable[cable.index]; links.front() == id)
          try_links(kind, links, [cable] { return "cable:" + cable_name(cable); });
      }
    }
  }

  void try_trunks() {
    const Cabling& cabling = cabling_;
    std::map<PanelId, std::vector<LinkId>> panels;
    for (const Trunk& trunk : cabling.trunks) {
      if (cabling.panels[trunk.a.panel].network != network_) continue;
      const std::span<const LinkId> links = carriers_.by_cable[trunk.cable.index];
      book_.note(Class::trunk, model_.of({}, links), [&] { return "cable:" + cable_name(trunk.cable); });
      for (const PanelId panel : {trunk.a.panel, trunk.b.panel})
        panels[panel].insert(panels[panel].end(), links.begin(), links.end());
    }
    for (const auto& panel : panels)
      book_.note(Class::panel, model_.of({}, panel.second),
                 [&] { return "device:" + cabling.panels[panel.first].name; });
  }

  void try_host_link(LinkId id) {
    const CageId cage = fabric_.links[id].a;
    if (const std::span<const LinkId> links = carriers_.by_cage[cage.index]; links.front() == id) {
      try_links(Class::host_port, links, [this, cage] { return fabric_.full_name(cage); });
      try_module(Class::host_module, id, cage);
      try_adapters(cage);
    }
    try_module(Class::leaf_module, id, fabric_.links[id].b);
    try_cords(Class::host_cable, id);
  }

  /// An adapter's cages are neighbors, and its first always has a link. One cage may be that of several.
  void try_adapters(CageId first) {
    const CageKind& kind = fabric_.kind_of(first);
    const Count number = fabric_.cages[first].number;
    const auto try_adapter = [&](std::span<const LinkId> links, Count port) {
      try_links(Class::nic, links, [&] {
        return fmt::format("nic:{}/{}", fabric_.device_of(first).name, kind.adapter_name(number, port));
      });
    };
    if (kind.cages_per_adapter == 1 && kind.nics_per_cage == 1) return try_adapter(carriers_.by_cage[first.index], 0);
    if (kind.cages_per_adapter == 0 || number % kind.cages_per_adapter != 0) return;
    for (Count port = 0; port < kind.mode.ports; port += kind.mode.ports / kind.nics_per_cage) {
      scratch_.clear();
      for (const CageId cage : IdRange<CageId>{first, first.after(kind.cages_per_adapter)}) {
        for (const LinkId link : carriers_.by_cage[cage.index]) {
          if (kind.adapter_of(number, fabric_.links[link].a_port) == kind.adapter_of(number, port))
            scratch_.push_back(link);
        }
      }
      try_adapter(scratch_, port);
    }
  }

  void try_switch_link(LinkId id, Class link_class, Class cable_class, Class module_class) {
    const Link& link = fabric_.links[id];
    try_links(link_class, std::span<const LinkId, 1>(&id, 1),
              [this, &link] { return fmt::format("{} port {}", fabric_.full_name(link.a), link.a_port + 1); });
    try_cords(cable_class, id);
    try_module(module_class, id, link.a);
    try_module(module_class, id, link.b);
  }

  void try_devices() {
    for (const DeviceId id : graph_.switches) {
      const Device& device = fabric_.devices[id];
      const Class kind = device.tier == Tier::leaf    ? Class::leaf
                         : device.tier == Tier::spine ? Class::spine
                                                      : Class::superspine;
      book_.note(kind, model_.of_switch(id), [&] { return "device:" + device.name; });
    }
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
    for (const CageId cage : fabric_.cages.ids()) {
      const Count per_card = fabric_.kind_of(cage).cages_per_card;
      if (per_card == 0 || fabric_.device_of(cage).network != network_) continue;
      std::vector<LinkId>& links = cards[{fabric_.cages[cage].device, fabric_.cages[cage].number / per_card}];
      links.insert(links.end(), carriers_.by_cage[cage.index].begin(), carriers_.by_cage[cage.index].end());
    }
    for (const auto& card : cards) {
      book_.note(Class::line_card, model_.of({}, card.second), [&] {
        return fmt::format("{}/card{}", fabric_.devices[card.first.first].name, card.first.second + 1);
      });
    }
  }

  void try_racks() {
    for (const RackId id : plan_.sizing.racks.ids()) {
      const std::span<const DeviceId> devices = carriers_.by_rack[id.index];
      const Rack& rack = plan_.sizing.racks[id];
      if (rack.group) continue;
      const bool has_switches =
          std::ranges::any_of(devices, [&](DeviceId device) { return fabric_.devices[device].network == network_; });
      if (!has_switches && network_ != NetworkKind::compute) continue;
      const Impact impact = model_.of(devices, {});
      const auto name_it = [&] { return "rack:" + rack.name; };
      if (has_switches) book_.note(Class::network_rack, impact, name_it);
      if (network_ == NetworkKind::compute) book_.note(Class::rack, impact, name_it);
    }
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Cabling& cabling_;
  const Carriers& carriers_;
  const NetworkGraph& graph_;
  NetworkKind network_;
  ImpactModel model_;
  ClassBook& book_;
  std::vector<LinkId> scratch_;
  using Tried = std::array<std::uint32_t, 3>;  ///< the likeness of one link or two, and their class
  std::vector<Tried> tried_ = std::vector<Tried>(memo_slots);
};

}  // namespace

std::vector<std::function<void()>> network_survey_steps(const Plan& plan, const Carriers& carriers,
                                                        const NetworkGraph& graph, const std::vector<GroupClass>& floor,
                                                        ClassBook& book) {
  const auto survey = [&] { return NetworkSurvey(plan, carriers, graph, book); };
  const auto try_floor = [&floor, survey] {
    NetworkSurvey own = survey();
    for (const GroupClass& groups : floor) own.try_groups(groups);
  };
  return {try_floor, [survey] { survey().try_switch_links(); }, [survey] { survey().try_host_links(); },
          [survey] { survey().try_equipment(); }};
}

}  // namespace fabricbom::core
