#include "analysis/failure_domains.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include <future>
#include "analysis/failure_classes.hpp"
#include "analysis/interconnect_failures.hpp"
#include "analysis/shared_parts.hpp"
#include "base/buckets.hpp"

namespace fabricbom::core {
namespace {

using Layer = Segment::Layer;

class NetworkSurvey {
 public:
  NetworkSurvey(const Plan& plan, const Carriers& carriers, const NvlinkDomains& domains, NetworkKind network,
                ClassBook& book)
      : plan_(plan),
        fabric_(plan.fabric),
        carriers_(carriers),
        network_(network),
        model_(plan.fabric, network, network == NetworkKind::compute ? &domains : nullptr),
        book_(book) {}

  void run() {
    for (const LinkId id : fabric_.links.ids()) {
      const Link& link = fabric_.links[id];
      const Segment& segment = fabric_.segments[link.segment];
      if (segment.network != network_) continue;
      if (segment.layer == Layer::host) try_host_link(id);
      if (segment.layer == Layer::uplink && fabric_.device_of(link.b).network == network_) {
        try_switch_link(id, Class::uplink, Class::uplink_cable, Class::uplink_module);
      }
      if (segment.layer == Layer::spine_uplink)
        try_switch_link(id, Class::spine_uplink, Class::spine_uplink_cable, Class::spine_uplink_module);
    }
    try_devices();
    try_trunks();
    try_boxes();
    try_line_cards();
    try_racks();
  }

  void try_groups(const GroupClass& of_kind) {
    for (const RiskGroup& group : of_kind.groups) {
      scratch_.clear();
      for (const LinkId link : group.links) {
        if (fabric_.segments[fabric_.links[link].segment].network == network_) scratch_.push_back(link);
      }
      if (group.devices.empty() && scratch_.empty()) continue;
      book_.note(of_kind.kind, model_.of(group.devices, scratch_),
                 [&] { return fmt::format("{}:{}", of_kind.target, group.name); });
    }
  }

  std::vector<SharedPart> shared_parts(const std::vector<GroupClass>& floor) {
    std::vector<SharedPart> parts;
    Count next_group = 0;
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      if (device.gpus == 0 || plan_.sizing.racks[device.slot.rack].group != next_group) continue;
      ++next_group;
      for (SharedPart& part : parts_shared_by({id}, plan_, carriers_, floor, model_)) parts.push_back(std::move(part));
    }
    return parts;
  }

 private:
  /// Each cage and cable is tried with its first link.
  template <class Try>
  void with_first(LinkId id, std::span<const LinkId> links, const Try& try_it) {
    if (links.front() == id) try_it(links);
  }

  /// All the link's cables but its trunk.
  const std::vector<CableId>& cords_of(LinkId id) {
    cords_.clear();
    const Leg* leg = plan_.cabling.leg_of(id);
    for (const CableRun run : {plan_.cabling.of_link[id], leg != nullptr ? leg->cords : CableRun{}}) {
      for (const CableId cable : run.ids()) cords_.push_back(cable);
    }
    return cords_;
  }

  void try_trunks() {
    const Cabling& cabling = plan_.cabling;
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
    const Link& link = fabric_.links[id];
    with_first(id, carriers_.by_cage[link.a.index], [&](std::span<const LinkId> links) {
      const Impact impact = model_.of({}, links);
      book_.note(Class::host_port, impact, [&] { return fabric_.full_name(link.a); });
      if (plan_.cabling.modules[link.a].valid())
        book_.note(Class::host_module, impact, [&] { return "module:" + fabric_.full_name(link.a); });
      try_adapters(link.a);
    });
    with_first(id, carriers_.by_cage[link.b.index], [&](std::span<const LinkId> links) {
      if (plan_.cabling.modules[link.b].valid())
        book_.note(Class::leaf_module, model_.of({}, links), [&] { return "module:" + fabric_.full_name(link.b); });
    });
    for (const CableId cable : cords_of(id)) {
      with_first(id, carriers_.by_cable[cable.index], [&](std::span<const LinkId> links) {
        book_.note(Class::host_cable, model_.of({}, links), [&] { return "cable:" + cable_name(cable); });
      });
    }
  }

  /// An adapter's cages are neighbors, and its first always has a link. One cage may be that of several.
  void try_adapters(CageId first) {
    const CageKind& kind = fabric_.kind_of(first);
    const Count number = fabric_.cages[first].number;
    if (kind.cages_per_adapter == 0 || number % kind.cages_per_adapter != 0) return;
    for (Count port = 0; port < kind.mode.ports; port += kind.mode.ports / kind.nics_per_cage) {
      scratch_.clear();
      for (const CageId cage : IdRange<CageId>{first, first.after(kind.cages_per_adapter)}) {
        for (const LinkId link : carriers_.by_cage[cage.index]) {
          if (kind.adapter_of(number, fabric_.links[link].a_port) == kind.adapter_of(number, port))
            scratch_.push_back(link);
        }
      }
      book_.note(Class::nic, model_.of({}, scratch_), [&] {
        return fmt::format("nic:{}/{}", fabric_.device_of(first).name, kind.adapter_name(number, port));
      });
    }
  }

  /// All is well above a failed link, so its effect depends only on the switch below. One that has been tried is only
  /// counted.
  template <class Name>
  void try_links(Class kind, std::span<const LinkId> links, const Name& name_it) {
    const auto lower = [&](std::size_t index) -> std::uint64_t {
      return index < links.size() ? fabric_.cages[fabric_.links[links[index]].a].device.index : DeviceId::none;
    };
    if (links.size() <= 2 && !tried_[kind].insert(lower(0) << 32 | lower(1)).second) {
      ++book_[kind].count;
      return;
    }
    book_.note(kind, model_.of({}, links), name_it);
  }

  void try_switch_link(LinkId id, Class link_class, Class cable_class, Class module_class) {
    const Link& link = fabric_.links[id];
    try_links(link_class, {&id, 1},
              [&] { return fmt::format("{} port {}", fabric_.full_name(link.a), link.a_port + 1); });
    for (const CableId cable : cords_of(id)) {
      with_first(id, carriers_.by_cable[cable.index], [&](std::span<const LinkId> links) {
        try_links(cable_class, links, [&] { return "cable:" + cable_name(cable); });
      });
    }
    for (const CageId cage : {link.a, link.b}) {
      if (!plan_.cabling.modules[cage].valid()) continue;
      with_first(id, carriers_.by_cage[cage.index], [&](std::span<const LinkId> links) {
        try_links(module_class, links, [&] { return "module:" + fabric_.full_name(cage); });
      });
    }
  }

  void try_devices() {
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      if (device.network != network_) continue;
      const Class kind = device.tier == Tier::leaf    ? Class::leaf
                         : device.tier == Tier::spine ? Class::spine
                                                      : Class::superspine;
      book_.note(kind, model_.of_switch(id), [&] { return "device:" + device.name; });
    }
    try_groups({Class::plane, "plane", plane_groups(fabric_, network_)});
  }

  void try_boxes() {
    std::map<std::pair<RackId, Count>, std::vector<DeviceId>> boxes;
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      if (device.network == network_ && plan_.catalog->switch_of(device.part)->switches > 1)
        boxes[{device.slot.rack, device.slot.u}].push_back(id);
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
      const bool has_switches =
          std::ranges::any_of(devices, [&](DeviceId device) { return fabric_.devices[device].network == network_; });
      const Rack& rack = plan_.sizing.racks[id];
      if (rack.group || (!has_switches && network_ != NetworkKind::compute)) continue;
      const Impact impact = model_.of(devices, {});
      const auto name_it = [&] { return "rack:" + rack.name; };
      if (has_switches) book_.note(Class::network_rack, impact, name_it);
      if (network_ == NetworkKind::compute) book_.note(Class::rack, impact, name_it);
    }
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Carriers& carriers_;
  NetworkKind network_;
  ImpactModel model_;
  ClassBook& book_;
  std::vector<LinkId> scratch_;
  std::vector<CableId> cords_;
  std::map<Class, std::unordered_set<std::uint64_t>> tried_;
};

/// GPUs that are dead are cut off whatever the network. A leaf in a rack of GPUs serves only that rack.
void survey_systems(const Plan& plan, const Carriers& carriers, const NvlinkDomains& domains, ClassBook& book) {
  const auto dead = [&](Count gpus, Count domain) {
    return Impact{gpus, 0, gpus == plan.site.gpus ? 0.0 : 1.0, std::max<Count>(0, domain - gpus)};
  };
  for (const RackId id : plan.sizing.racks.ids()) {
    Count gpus = 0;
    Count domain = 0;
    for (const DeviceId member : carriers.by_rack[id.index]) {
      const Device& device = plan.fabric.devices[member];
      if (device.gpus == 0) continue;
      gpus += device.gpus;
      domain = domains.of_device[member].count > 0 ? domains.gpus[domains.of_device[member].first] : 0;
      book.note(Class::host, dead(device.gpus, domain), [&] { return "device:" + device.name; });
      book.note(Class::gpu, dead(1, domain), [&] { return fmt::format("gpu:{}/1", device.name); });
      book[Class::gpu].count += device.gpus - 1;
    }
    if (gpus == 0) continue;
    for (const Class kind : {Class::rack, Class::system_rack})
      book.note(kind, dead(gpus, domain), [&] { return "rack:" + plan.sizing.racks[id].name; });
  }
}

/// With no compute network, a group on the floor takes only the GPUs that are in it.
void survey_groups_alone(const Plan& plan, const std::vector<GroupClass>& floor, const NvlinkDomains& domains,
                         ClassBook& book) {
  for (const GroupClass& of_kind : floor) {
    for (const RiskGroup& group : of_kind.groups) {
      const Impact impact = without_network(plan, domains, group.devices, {});
      if (impact.cut_off > 0)
        book.note(of_kind.kind, impact, [&] { return fmt::format("{}:{}", of_kind.target, group.name); });
    }
  }
}

/// The wiring of one system stands for all of its group.
void survey_scale_up(const Plan& plan, const SystemGroup& group, ClassBook& book) {
  const SystemModel& model = plan.catalog->systems[group.model];
  if (!model.scale_up) return;
  const std::vector<ScaleUpLink>& links = model.scale_up->links;
  const auto survey = [&](Class kind, const auto& part_of) {
    std::map<Count, std::map<Count, Count>> lost;  // by part, then GPU
    for (Count link = 0; link < count_of(links); ++link) {
      ++lost[part_of(link)][links[link].gpu];
      if (!model.scale_up->chip_part.valid()) ++lost[part_of(link)][links[link].chip];
    }
    FailureDomain& domain = book[kind];
    domain.count += group.systems * count_of(lost);
    domain.idle = std::max(domain.idle, model.gpus() / model.scale_up->domains);
    for (const auto& [part, by_gpu] : lost) {
      domain.nvlink_degraded = std::max(domain.nvlink_degraded, count_of(by_gpu));
      for (const auto& [gpu, count] : by_gpu)
        domain.nvlink_kept = std::min(domain.nvlink_kept, 1 - quotient(count, model.scale_up->links_per_gpu));
    }
  };
  survey(Class::nvlink, [](Count link) { return link; });
  if (model.scale_up->cartridges() > 0)
    survey(Class::nvlink_cartridge, [&](Count link) { return links[link].cartridge; });
  if (model.scale_up->switch_role == host_role) return;  // its chips fail with the host
  survey(Class::nvswitch_tray, [&](Count link) { return links[link].switch_box; });
  if (const Count cables = model.scale_up->rack_cables; cables > 0) {
    // What crosses between the racks is shared by all GPUs of both, so each loses its share of that.
    book[Class::nvlink_cable].idle = std::max(book[Class::nvlink_cable].idle, model.gpus());
    book[Class::nvlink_cable].count += group.systems * cables;
    book[Class::nvlink_cable].nvlink_kept = std::min(book[Class::nvlink_cable].nvlink_kept, 1 - quotient(1, cables));
    for (const Class kind : {Class::nvlink_cable, Class::nvswitch_tray})
      book[kind].nvlink_degraded = std::max(book[kind].nvlink_degraded, model.gpus());
  }
  for (const Device& device : plan.fabric.devices) {
    if (!book[Class::nvswitch_tray].example.empty()) break;
    if (device.part == model.part && device.role == model.scale_up->switch_role)
      book[Class::nvswitch_tray].example = "device:" + device.name;
  }
}

}  // namespace

FailureSurvey survey_failures(const Plan& plan) {
  // The networks' surveys share nothing that changes, so each gets a thread where there is one to be had.
  const std::shared_future<std::vector<GroupClass>> floor_groups =
      std::async([&plan] { return groups_on_floor(plan); });
  const Carriers carriers = index_carriers(plan);
  const NvlinkDomains nvlink = nvlink_domains(plan);
  FailureSurvey result;
  // The systems' own parts are reported with the compute network, whose GPUs they take.
  ClassBook systems;
  survey_systems(plan, carriers, nvlink, systems);
  for (const SystemGroup& group : plan.site.groups) survey_scale_up(plan, group, systems);
  if (plan.scenario.network(NetworkKind::compute) == nullptr) {
    survey_groups_alone(plan, floor_groups.get(), nvlink, systems);
    systems.append_to(result.domains, scale_up_network, 1);
  }
  const auto survey_network = [&, floor_groups](NetworkKind network) {
    ClassBook book = network == NetworkKind::compute ? systems : ClassBook{};
    if (network == NetworkKind::dci) {
      survey_interconnect(plan, carriers, book);
    } else {
      NetworkSurvey survey(plan, carriers, nvlink, network, book);
      survey.run();
      for (const GroupClass& groups : floor_groups.get()) survey.try_groups(groups);
      if (network == NetworkKind::compute) result.shared = survey.shared_parts(floor_groups.get());
    }
    return book;
  };
  std::vector<std::future<ClassBook>> books;
  books.reserve(plan.sizing.networks.size());
  for (const NetworkSize& network : plan.sizing.networks) books.push_back(std::async(survey_network, network.kind));
  for (std::size_t index = 0; index < books.size(); ++index) {
    const NetworkSize& network = plan.sizing.networks[index];
    books[index].get().append_to(result.domains, name_of(network.kind),
                                 network.kind == NetworkKind::dci ? 1 : network.planes);
  }
  return result;
}

}  // namespace fabricbom::core
