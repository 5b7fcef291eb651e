#include "handover/import/model_ports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "design/switch_ports.hpp"
#include "design/system_entries.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {

// The names come from a fabric of one device with a link in each cage, so they are the planner's own.
void ModelPorts::add(PartId part, const CageKind& kind, Count first, Count cages, const PortNaming& naming,
                     const Catalog& catalog) {
  Fabric fabric;
  const DeviceId device = fabric.devices.add({.network = NetworkKind::compute, .part = part});
  const CageKindId kind_id = fabric.cage_kinds.add(kind);
  const SegmentId segment = fabric.segments.add({});
  for (Count number = first; number < first + cages; ++number) {
    const CageId cage = fabric.cages.add({device, kind_id, static_cast<std::uint32_t>(number)});
    fabric.links.add({cage, cage, segment});
  }
  Naming site;
  site.networks[std::string(name_of(NetworkKind::compute))].switch_ports = naming;
  // Another maker's pattern may give two ports one name, and then it names none.
  const auto names = attempt([&] { return PortNames(fabric, site, catalog); });
  const Count per_nic = std::max<Count>(1, kind.mode.ports / kind.nics_per_cage);
  for (const CageId cage : fabric.cages.ids()) {
    const Count number = fabric.cages[cage].number;
    for (Count port = 0; port < kind.mode.ports; ++port) {
      if (names) by_name_[port_key((*names)[{cage, port}])] = ports_.size();
      by_position_[fmt::format("{}/{}", lowercase(kind.cage_name(number)), port + 1)] = ports_.size();
      if (kind.mode.ports == 1) by_position_[lowercase(kind.cage_name(number))] = ports_.size();
      ports_.push_back({kind.cage_name(number), number, port,
                        number % std::max<Count>(1, kind.cages_per_adapter) * per_nic + port % per_nic});
    }
  }
}

CagePort ModelPorts::named(const std::string& key) const {
  return by_name_.contains(key) ? ports_[by_name_.at(key)] : CagePort{};
}

CagePort ModelPorts::in_cage(const std::string& position) const {
  return by_position_.contains(position) ? ports_[by_position_.at(position)] : CagePort{};
}

std::string port_shape(std::string_view name) {
  std::string key = port_key(name);
  take_chip(key);
  if (key.starts_with("etp") && !position_in(key).empty()) return "#/#";  // an alias, which spells out cage and port
  std::string shape;
  for (const char c : key) {
    if (!is_digit(c) || !shape.ends_with('#')) shape += is_digit(c) ? '#' : c;
  }
  return shape;
}

std::set<std::string> switch_port_shapes(const Catalog& catalog) {
  std::set<std::string> shapes{"#/#"};
  std::array<TextPattern::Value, PortNaming::fields.size()> ones;
  ones.fill(Count{1});
  for (const SwitchModel& model : catalog.switches) {
    for (const TextPattern* pattern : {&model.port_names.whole, &model.port_names.split, &model.port_names.quad}) {
      if (!pattern->empty()) shapes.insert(port_shape(pattern->fill(ones)));
    }
  }
  return shapes;
}

std::vector<Mode> modes_facing(const AdapterSet& set, const SwitchModel& leaf, Speed speed, const Catalog& catalog) {
  std::vector<Mode> modes = catalog.adapters[set.model].cages.modes;
  std::erase_if(modes, [&](const Mode& mode) {
    return mode.speed != speed || mode.protocol.value_or(leaf.protocol) != leaf.protocol;
  });
  std::ranges::stable_sort(modes, {}, [&](const Mode& mode) {
    const std::optional<PortPlan> ports = find_ports(leaf, speed, mode.lane);
    return std::pair(mode.ports, !ports || ports->mode.lane != mode.lane);
  });
  return modes;
}

const AdapterSet* adapters_in(NetworkKind network, const SystemModel& system) {
  NetworkSpec spec;
  spec.kind = network;
  spec.sole_front_end = true;
  return adapters_facing(system, spec);
}

}  // namespace fabricbom::core
