// Stage 7: counts what is wired into the lines of the BOM, by hall and phase, and orders it.
#pragma once

#include <map>
#include "design/plan.hpp"

namespace fabricbom::core {

/// The `segment` of a panel in this rack.
inline std::string panel_segment(const Rack& rack) { return rack.group ? "system-rack" : "network-rack"; }
/// The hall of a link's cables: that of its lower end, or of the upper one where the lower is not in our racks.
Count hall_of(const Link& link, const CabledDesign& plan);

/// For each chassis, the line cards that have a link.
std::map<DeviceId, Count> line_cards_of(const Fabric& fabric);

/// The adapters and NVLink parts of one system of a group, as included lines.
std::vector<BomLine> system_contents(const Design& design, Count group, const SystemModel& model,
                                     const Catalog& catalog);

/// Lines come by network; within one, boxes, then modules, then cables, each from the hosts upward.
Bom count_parts(const CabledDesign& plan, const Phasing& phasing);

/// The cabinet and the PDUs of a rack, with their numbers; none for a system that brings its own rack.
std::vector<std::pair<PartId, Count>> rack_parts_of(const Rack& rack, Power max_power, const CabledDesign& plan);

/// The place of those in the BOM.
inline std::string_view rack_segment(const Rack& rack) {
  return rack.group || rack.servers ? "server-rack" : "network-rack";
}

}  // namespace fabricbom::core
