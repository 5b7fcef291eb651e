#include "report/gpu_path.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

namespace fabricbom::core {

namespace {

class PathTracer {
 public:
  explicit PathTracer(const Plan& plan) : plan_(plan), fabric_(plan.fabric), ways_up_(fabric_.devices.size()) {
    for (const LinkId id : fabric_.links.ids()) {
      const Link& link = fabric_.links[id];
      const Segment& segment = fabric_.segments[link.segment];
      if (!is_compute(segment.network) || segment.layer == Segment::Layer::peer) continue;
      WaysUp& ways = ways_up_[fabric_.cages[link.a].device];
      if (ways.count++ == 0) ways.first = id;
    }
  }

  /// A host's GPUs and its adapters lie side by side, each evenly, so the first GPU has the first adapters.
  [[nodiscard]] std::vector<PathLane> lanes_of(DeviceId host) const {
    std::vector<LinkId> links;
    std::set<Count> adapters;  // those with links
    for (LinkId id = ways_up_[host].first; count_of(links) < ways_up_[host].count; id = id.after(1)) {
      const Link& link = fabric_.links[id];
      if (fabric_.cages[link.a].device != host || !is_compute(fabric_.segments[link.segment].network)) continue;
      links.push_back(id);
      adapters.insert(adapter_of(link));
    }
    std::vector<PathLane> lanes;
    for (const LinkId id : links) {
      const Count before = std::distance(adapters.begin(), adapters.find(adapter_of(fabric_.links[id])));
      if (before * fabric_.devices[host].gpus < count_of(adapters)) lanes.push_back(lane_from(id));
    }
    return lanes;
  }

 private:
  struct WaysUp {
    LinkId first;
    Count count = 0;
  };
  using Kind = PathStep::Kind;

  [[nodiscard]] Count adapter_of(const Link& link) const {
    return fabric_.kind_of(link.a).adapter_of(fabric_.cages[link.a].number, link.a_port);
  }
  [[nodiscard]] std::string name_of_part(PartId part) const {
    return part.valid() ? plan_.catalog->parts[part].name : "";
  }
  [[nodiscard]] std::string in_rack(Slot slot) const {
    const std::string& rack = plan_.racks[slot.rack].name;
    return slot.u > 0 ? fmt::format("in {}, unit {}", rack, slot.u) : "above " + rack;
  }

  [[nodiscard]] PathLane lane_from(LinkId first) const {
    const Link& link = fabric_.links[first];
    const Device& host = fabric_.device_of(link.a);
    const CageKind& kind = fabric_.kind_of(link.a);
    PathLane lane{link.plane + 1, fabric_.segments[link.segment].speed};
    lane.steps = {{Kind::gpu, fmt::format("gpu:{}/1", host.name), "GPU", "", in_rack(host.slot)},
                  {Kind::adapter,
                   fmt::format("nic:{}/{}", host.name, kind.adapter_name(fabric_.cages[link.a].number, link.a_port)),
                   "Adapter", name_of_part(kind.host)}};
    for (LinkId id = first; id.valid();) {
      const DeviceId upper = fabric_.cages[fabric_.links[id].b].device;
      add_link(id, lane.steps);
      add_switch(upper, lane.steps);
      id = ways_up_[upper].first;
    }
    return lane;
  }

  void add_cage(CageId cage, std::vector<PathStep>& steps) const {
    const PartId module = plan_.cabling.modules[cage];
    steps.push_back({Kind::module, (module.valid() ? "module:" : "port:") + fabric_.full_name(cage),
                     module.valid() ? "Transceiver" : "Cage", name_of_part(module),
                     to_text(fabric_.kind_of(cage).mode)});
  }

  void add_link(LinkId id, std::vector<PathStep>& steps) const {
    const Cabling& cabling = plan_.cabling;
    std::vector<PanelId> panels;
    if (const Leg* leg = cabling.leg_of(id)) panels = {leg->b.panel, leg->a.panel};
    add_cage(fabric_.links[id].a, steps);
    cabling.along(id, [&](CableRun run) {
      const Part& part = plan_.catalog->parts[cabling.cables[run.first].part];
      steps.push_back(
          {Kind::cable, "cable:" + plan_.cabling.name(run.first),
           part.category == Category::fiber ? "Fiber" : std::string(title_of(part.category)), part.name,
           to_text(part.length) + (run.count > 1 ? fmt::format(", one of {} side by side", run.count) : "")});
      if (panels.empty()) return;
      const Panel& panel = cabling.panels[panels.back()];
      steps.push_back({Kind::panel, "device:" + panel.name, "Panel", "", in_rack(panel.slot)});
      panels.pop_back();
    });
    add_cage(fabric_.links[id].b, steps);
  }

  void add_switch(DeviceId id, std::vector<PathStep>& steps) const {
    constexpr std::array titles{"Leaf", "Spine", "Superspine", "Core switch"};
    const Device& device = fabric_.devices[id];
    const Count ways = ways_up_[id].count;
    steps.push_back({Kind::network_switch, "device:" + device.name,
                     titles.at(static_cast<std::size_t>(device.tier.value())), name_of_part(device.part),
                     in_rack(device.slot) + (ways > 1 ? fmt::format("; on by one of {} uplinks", ways) : "")});
  }

  const Plan& plan_;
  const Fabric& fabric_;
  IdVector<DeviceId, WaysUp> ways_up_;
};

void mark_shared(GpuPath& path, std::vector<SharedPart> shared) {
  std::vector<std::string> shown;
  for (PathLane& lane : path.lanes) {
    for (PathStep& step : lane.steps) {
      const auto part = std::ranges::find(shared, step.target, &SharedPart::target);
      if (part != shared.end()) step.cuts_off = part->cut_off;
      // A module and its cage are one step.
      shown.insert(shown.end(), {step.target, replace_all(step.target, "module:", "port:")});
    }
  }
  std::erase_if(shared, [&](const SharedPart& part) { return std::ranges::count(shown, part.target) > 0; });
  path.also_shared = std::move(shared);
}

/// With one lane, only the GPU is taken out of it.
void take_common_steps(GpuPath& path) {
  const auto starts_alike = [&](const PathLane& lane) {
    return !lane.steps.empty() && lane.steps.front().target == path.lanes.front().steps.front().target;
  };
  while (std::ranges::all_of(path.lanes, starts_alike) && (path.lanes.size() > 1 || path.common.empty())) {
    path.common.push_back(path.lanes.front().steps.front());
    for (PathLane& lane : path.lanes) lane.steps.erase(lane.steps.begin());
  }
}

}  // namespace

std::vector<GpuPath> trace_gpus(const Report& report) {
  const Plan& plan = report.plan;
  std::map<std::string, std::vector<SharedPart>> by_gpu;
  for (const SharedPart& part : report.shared_parts) by_gpu[part.gpu].push_back(part);
  const PathTracer tracer(plan);
  std::vector<GpuPath> paths;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const Device& device = plan.fabric.devices[id];
    if (by_gpu.empty()) break;
    auto shared = by_gpu.extract(device.name + "/1");
    if (shared.empty()) continue;
    GpuPath path{.system = plan.catalog->parts[device.part].name, .lanes = tracer.lanes_of(id)};
    if (path.lanes.empty()) continue;
    mark_shared(path, std::move(shared.mapped()));
    take_common_steps(path);
    paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace fabricbom::core
