#include "design/fabric_kinds.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {

CageKind switch_cage(const SwitchModel& model, const PortPlan& ports, const Catalog& catalog) {
  return {.form = ports.form,
          .mode = ports.mode,
          .protocol = model.protocol,
          .maker = catalog.parts[model.part].maker,
          .buy_module = !model.optics,
          .cages_per_card = model.cages_per_card,
          .host = model.part,
          .co_packaged = model.optics.has_value(),
          .modules = ports.modules};
}

CageKind adapter_cage(const AdapterSet& set, const Mode& mode, Protocol protocol, const Catalog& catalog) {
  const AdapterModel& adapter = catalog.adapters[set.model];
  return {.form = adapter.cages.form,
          .mode = mode,
          .protocol = protocol,
          .maker = catalog.parts[adapter.part].maker,
          .prefix = set.name,
          .cages_per_adapter = adapter.cages.count,
          .nics_per_cage = adapter.nics,
          .host = adapter.part,
          .modules = adapter.cages.modules};
}

CageKind endpoint_cage(const EndpointSpec& endpoint, const SwitchModel& leaf, const Catalog& catalog) {
  return {.form = *endpoint.form,
          .mode = {.speed = *endpoint.speed},
          .protocol = leaf.protocol,
          .maker = catalog.parts[leaf.part].maker,
          .prefix = std::string(endpoint_cage_prefix),
          .buy_module = endpoint.buy_modules,
          .outside = true};
}

CageKind management_socket(const Catalog& catalog) {
  const Speed speed = catalog.forms[catalog.management_socket].lane;
  return {.form = catalog.management_socket,
          .mode = {.speed = speed, .lane = speed},
          .prefix = std::string(management_socket_prefix)};
}

EndpointSpec fabric_manager(const NetworkSpec& spec, const AdapterSet& hosts, Speed speed, const Catalog& catalog) {
  return {.role = std::string(fabric_manager_role),
          .place = spec.fabric_managers.place,
          .speed = {speed, {}},
          .form = {catalog.adapters[hosts.model].cages.form, {}},
          .links = {links_per_fabric_manager, {}}};
}

CageKindId cage_kind_id(Fabric& fabric, const CageKind& kind) {
  for (const CageKindId id : fabric.cage_kinds.ids()) {
    if (fabric.cage_kinds[id] == kind) return id;
  }
  return fabric.cage_kinds.add(kind);
}

SegmentId segment_id(Fabric& fabric, const NetworkSpec& spec, Segment::Layer layer, Speed speed,
                     const std::string& lower, Tier upper, std::optional<Length> stated_run,
                     const Setting<Pin>& own_pin) {
  HardwareSpec hardware = spec.hardware(upper);
  // A tier's pins are for its main links: not for endpoints, which have their own, nor for management cords.
  const bool is_main = spec.kind == NetworkKind::dci ? layer == Segment::Layer::peer
                       : layer == Segment::Layer::host
                           ? has_adapters(spec.kind)
                           : layer != Segment::Layer::endpoint && layer != Segment::Layer::peer;
  if (!is_main) hardware.pin = own_pin;
  Segment segment{.network = spec.kind,
                  .layer = layer,
                  .speed = speed,
                  .name = fmt::format("{}-{}", lower, name_of(upper)),
                  .b_place = fmt::format("{}-{}", name_of(upper), layer == Segment::Layer::peer ? "up" : "down"),
                  .rule = rule_of(hardware),
                  .stated_run = stated_run,
                  .place = first_by_user(spec.place, hardware.pin, hardware.lengths, hardware.makers, hardware.avoid,
                                         hardware.fiber, hardware.media, hardware.model)};
  segment.a_place = segment.joins_switches() ? lower + "-up" : lower;
  for (const SegmentId id : fabric.segments.ids()) {
    const Segment& known = fabric.segments[id];
    if (known.network == segment.network && known.name == segment.name && known.speed == speed &&
        known.stated_run == stated_run)
      return id;
  }
  return fabric.segments.add(std::move(segment));
}

SegmentId endpoint_segment_id(Fabric& fabric, const NetworkSpec& spec, const EndpointSpec& endpoint) {
  const SegmentId id = segment_id(fabric, spec, Segment::Layer::endpoint, *endpoint.speed, endpoint.role, Tier::leaf,
                                  endpoint.height_u ? std::nullopt : std::optional(endpoint.distance), endpoint.pin);
  fabric.segments[id].place = endpoint.pin ? endpoint.pin.place : endpoint.place;
  return id;
}

void tie_racks(Fabric& fabric, DeviceId first, DeviceId second, const SystemModel& model) {
  const ScaleUp& wiring = *model.scale_up;
  const Count boxes = count_of(std::ranges::find(model.boxes, wiring.switch_role, &BoxSet::role)->units);
  for (const DeviceId box : IdRange<DeviceId>{first, second}) {
    if (fabric.devices[box].role != wiring.switch_role) continue;
    for (Count cage = 0; cage < wiring.rack_cables / boxes; ++cage)
      fabric.rack_ties.push_back({box, second.after(box.index - first.index), cage, wiring.rack_cable});
  }
}

}  // namespace fabricbom::core
