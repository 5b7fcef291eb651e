#include "failures/shared_parts.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "failures/network_graph.hpp"

namespace fabricbom::core {
namespace {

/// A part that cuts a GPU off by itself lies on every path from that GPU to the top tier. So it is enough to follow one
/// path up from each link of the GPU's host, and to try the few parts on those paths.
class SharedParts {
 public:
  SharedParts(Gpu gpu, const Plan& plan, const Carriers& carriers, ImpactModel& model)
      : plan_(plan), fabric_(plan.fabric), carriers_(carriers), model_(model), itself_{{gpu}}, devices_{gpu.host} {
    links_ = links_up_from(gpu.host);
    for (std::size_t index = 0; index < links_.size(); ++index) {
      const DeviceId upper = fabric_.cages[fabric_.links[links_[index]].b].device;
      if (!devices_.insert(upper).second) continue;
      if (const std::vector<LinkId> ways = links_up_from(upper); !ways.empty()) links_.push_back(ways.back());
    }
    // In a network that is no Clos, the part may be anywhere on a tree that spans it.
    if (const std::optional<SwitchMesh>& mesh = model.graph().mesh) {
      devices_.insert(mesh->switches().begin(), mesh->switches().end());
      std::ranges::copy(mesh->spanning_links(), std::back_inserter(links_));
    }
    name_ = fmt::format("{}/{}", fabric_.devices[gpu.host].name, gpu.number + 1);
    found_.push_back({name_, "gpu:" + name_, "GPU", 1});
  }

  std::vector<SharedPart> find(const std::vector<GroupClass>& floor) {
    for (const LinkId id : links_) try_media(id);
    for (const DeviceId id : devices_)
      try_it("device:" + fabric_.devices[id].name, fabric_.devices[id].tier ? "Switch" : words_for(Class::host),
             {&id, 1}, {});
    try_groups({Class::plane, "plane", plane_groups(fabric_, fabric_of(itself_.gpus[0].host, plan_))});
    for (const DeviceId id : devices_) {
      const RackId rack = fabric_.devices[id].slot.rack;
      try_it("rack:" + plan_.racks[rack].name,
             words_for(plan_.racks[rack].group ? Class::system_rack : Class::network_rack), carriers_.in_rack(rack),
             {});
    }
    for (const GroupClass& of_kind : floor) try_groups(of_kind);
    return std::move(found_);
  }

 private:
  static std::string_view words_for(Class kind) { return class_names.at(static_cast<std::size_t>(kind)).second; }

  [[nodiscard]] std::vector<LinkId> links_up_from(DeviceId device) const {
    const RackId rack = fabric_.devices[device].slot.rack;
    std::vector<LinkId> links;
    for (const Route& route : plan_.floor.routes) {
      if (route.a != rack) continue;
      const Segment& segment = fabric_.segments[route.segment];
      if (!is_compute(segment.network) || segment.layer == Segment::Layer::peer) continue;
      for (const LinkId id : route.links) {
        if (fabric_.cages[fabric_.links[id].a].device == device) links.push_back(id);
      }
    }
    return links;
  }

  /// `impact_with(inner)` gives the impact of failing the target together with `inner`.
  template <class ImpactWith>
  void try_it(const std::string& target, std::string_view what, const ImpactWith& impact_with) {
    if (!tried_.insert(target).second) return;
    // The target cuts this GPU off if failing the GPU as well cuts off no more.
    const Count cut_off = impact_with(InnerFaults{}).cut_off;
    if (cut_off > 0 && cut_off == impact_with(itself_).cut_off)
      found_.push_back({name_, target, std::string(what), cut_off});
  }

  void try_it(const std::string& target, std::string_view what, std::span<const DeviceId> devices,
              std::span<const LinkId> links) {
    try_it(target, what, [&](const InnerFaults& inner) { return model_.of(devices, links, inner); });
  }

  void try_media(LinkId id) {
    const Link& link = fabric_.links[id];
    const Cabling& cabling = plan_.cabling;
    if (const DeviceId host = fabric_.cages[link.a].device; host == itself_.gpus[0].host) {
      const auto adapter_of = [&](const Link& of) {
        return fabric_.kind_of(of.a).adapter_name(fabric_.cages[of.a].number, of.a_port);
      };
      std::vector<LinkId> own = links_;
      std::erase_if(own, [&](LinkId other) {
        return fabric_.cages[fabric_.links[other].a].device != host ||
               adapter_of(fabric_.links[other]) != adapter_of(link);
      });
      try_it(fmt::format("nic:{}/{}", fabric_.devices[host].name, adapter_of(link)), words_for(Class::nic), {}, own);
    }
    for (const CageId cage : {link.a, link.b}) {
      try_it("port:" + fabric_.full_name(cage), "Cage", {}, carriers_.in_cage(cage, id));
      if (cabling.modules[cage].valid())
        try_it("module:" + fabric_.full_name(cage), "Transceiver", {}, carriers_.in_cage(cage, id));
    }
    cabling.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids())
        try_it("cable:" + plan_.cabling.name(cable), "Cable", {}, carriers_.on_cable(cable, id));
    });
    panels_along(id, cabling, [&](PanelId panel) {
      const std::span<const LinkId> links = carriers_.in_panel(panel);
      try_it("device:" + cabling.panels[panel].name, words_for(Class::panel), {}, {links.begin(), links.end()});
    });
  }

  void try_groups(const GroupClass& of_kind) {
    for (const RiskGroup& group : of_kind.groups) {
      if (std::ranges::any_of(devices_, [&](DeviceId id) { return std::ranges::binary_search(group.devices, id); }) ||
          std::ranges::any_of(links_, [&](LinkId id) { return group.holds(id); }))
        try_it(fmt::format("{}:{}", of_kind.target, group.name), words_for(of_kind.kind),
               [&](const InnerFaults& inner) { return model_.of(group, inner); });
    }
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Carriers& carriers_;
  ImpactModel& model_;
  InnerFaults itself_;
  std::string name_;
  std::set<DeviceId> devices_;
  std::vector<LinkId> links_;
  std::set<std::string> tried_;
  std::vector<SharedPart> found_;
};

}  // namespace

NetworkKind fabric_of(DeviceId host, const Design& design) {
  return design.site.groups[design.racks[design.fabric.devices[host].slot.rack].group.value()].fabric;
}

std::vector<SharedPart> parts_shared_by(Gpu gpu, const Plan& plan, const Carriers& carriers,
                                        const std::vector<GroupClass>& floor, ImpactModel& model) {
  return SharedParts(gpu, plan, carriers, model).find(floor);
}

std::vector<SharedPart> parts_shared_by_first_gpus(const Plan& plan, const Carriers& carriers,
                                                   const std::vector<GroupClass>& floor, const NetworkGraph& graph) {
  ImpactModel model(graph);
  std::vector<SharedPart> parts;
  std::map<Count, DeviceId> first_hosts;  // by entry of `systems`
  for (const DeviceId id : hosts_by_place(plan.fabric))
    first_hosts.try_emplace(plan.racks[plan.fabric.devices[id].slot.rack].group.value(), id);
  for (const auto& [group, host] : first_hosts) {
    if (fabric_of(host, plan) != graph.network) continue;
    for (SharedPart& part : parts_shared_by({host}, plan, carriers, floor, model)) parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace fabricbom::core
