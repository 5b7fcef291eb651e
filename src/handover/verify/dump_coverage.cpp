#include "handover/verify/dump_coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace fabricbom::core {

DumpCoverage::DumpCoverage(const Plan& plan, const AsBuilt& built, const FoundLinks& found)
    : fabric_(plan.fabric),
      built_(built),
      found_(found),
      marks_(plan.fabric.devices.size()),
      tables_(plan.fabric.devices.size()),
      dumps_(plan.fabric.devices.size()),
      sightings_(2 * plan.fabric.links.size()) {
  std::set<DeviceId> with_table;
  for (std::size_t index = 0; index < found_.listed.size(); ++index) {
    const DeviceId id = found_.listed[index];
    const std::uint32_t file = built_.listed[index].file;
    if (!id.valid()) continue;
    const bool is_table = is_lldp(built_.formats[file]);
    marks_[id] |= is_table ? asked : dumped;
    (is_table ? tables_ : dumps_)[id].add(file);
    if (is_table) with_table.insert(id);
  }
  forget_routers();
  // One device's table is a part. The tables of several are a survey, from which a dead switch's would be absent.
  const bool is_survey = with_table.size() > 1;
  for (const DeviceId id : found_.listed) {
    if (!id.valid() || (!is_survey && (marks_[id] & dumped) == 0)) continue;
    if (const std::optional<NetworkPlane> plane = plane_at({id})) touched_.insert(*plane);
  }
  for (std::size_t index = 0; index < found_.ends.size(); ++index) {
    if (!found_.is_second_neighbor[index]) add(built_.links[index], found_.ends[index], is_survey);
  }
}

// A switch that joins subnets is in the dump of each, with only that subnet's links.
void DumpCoverage::forget_routers() {
  IdVector<DeviceId, Count> subnets(fabric_.devices.size());
  for (const Link& link : fabric_.links) {
    const DeviceId lower = fabric_.cages[link.a].device;
    const DeviceId upper = fabric_.cages[link.b].device;
    if (dumps_[upper].files == 0 || !fabric_.segments[link.segment].joins_switches()) continue;
    // Links come from the bottom up, and only leaves know their subnet.
    const Count subnet = std::max(subnets[lower], fabric_.devices[lower].subnet);
    if (subnets[upper] == 0) subnets[upper] = subnet;
    if (subnets[upper] != subnet) dumps_[upper] = {};
  }
}

void DumpCoverage::add(const SeenLink& seen, const std::array<FoundEnd, 2>& ends, bool is_survey) {
  const bool is_table = is_lldp(seen.format);
  if (seen.format != DumpFormat::cable_list && is_planned_link(ends[0], ends[1])) {
    sightings_[ends[0].end].add(seen.file);
    if (!is_table) sightings_[ends[1].end].add(seen.file);
  }
  for (const FoundEnd& own : ends) {
    if (seen.format != DumpFormat::cable_list || !own.device.valid()) continue;
    marks_[own.device] |= in_list;
    if (own.end.valid()) marks_[own.device] |= is_lower(own.end) ? has_uplinks : has_hosts;
  }
  // A switch's table stands for its own plane, though it has its management port too.
  if (is_table && (!is_survey || !ends[0].device.valid() || fabric_.devices[ends[0].device].tier)) return;
  // A cable that strays into another plane is a fault of its own, and does not ask for all of that plane.
  const std::optional<NetworkPlane> a = plane_at(ends[0]);
  const std::optional<NetworkPlane> b = plane_at(ends[1]);
  if (a && (!b || a == b)) touched_.insert(*a);
  if (b && !a) touched_.insert(*b);
}

std::optional<NetworkPlane> DumpCoverage::plane_at(const FoundEnd& own) const {
  if (own.end.valid()) return plane_of(link_of(own.end), fabric_);
  if (!own.device.valid()) return std::nullopt;
  const Device& device = fabric_.devices[own.device];
  return device.network ? std::optional(NetworkPlane(*device.network, device.plane - 1)) : std::nullopt;
}

DeviceId DumpCoverage::contradicted_by(LinkId link) const {
  const auto& files = protocol_of(fabric_.links[link], fabric_) == Protocol::infiniband ? dumps_ : tables_;
  for (const EndId end : {lower_end(link), other_end(lower_end(link))}) {
    const DeviceId id = device_at(end, fabric_);
    if (sightings_[end].files < files[id].files && !is_management_socket(fabric_.kind_of(port_at(end, fabric_).cage)))
      return id;
  }
  return {};
}

bool DumpCoverage::would_show(const Link& link) const {
  const std::uint8_t a = marks_[fabric_.cages[link.a].device];
  const std::uint8_t b = marks_[fabric_.cages[link.b].device];
  if (protocol_of(link, fabric_) == Protocol::infiniband) {
    // A leaf that a dump lacks may not be built yet, but one that it has needs its spines.
    if (((fabric_.device_of(link.a).tier ? a : b) & dumped) != 0) return true;
  } else if ((b & asked) != 0 || ((a & asked) != 0 && !is_management_socket(fabric_.kind_of(link.a)))) {
    return true;
  }
  return (a & b & in_list) != 0 && (fabric_.device_of(link.a).tier || (b & has_hosts) != 0) &&
         (!fabric_.device_of(link.a).tier || (a & has_uplinks) != 0);
}

void DumpCoverage::warn_of_names(Warnings& warnings) const {
  std::set<std::string_view> unknown;
  for (std::size_t index = 0; index < found_.ends.size(); ++index) {
    for (std::size_t side = 0; side < 2; ++side) {
      const SeenEnd& seen = side == 0 ? built_.links[index].a : built_.links[index].b;
      const FoundEnd& own = found_.ends[index].at(side);
      if (!own.device.valid() && !own.is_ambiguous && !found_.ends[index].at(1 - side).is_management &&
          seen.device.valid() && !seen.nameless && !found_.is_second_neighbor[index])
        unknown.insert(built_.words[seen.device]);
    }
  }
  for (std::size_t index = 0; index < found_.listed.size(); ++index) {
    if (!found_.listed[index].valid()) unknown.insert(built_.words[built_.listed[index].device.device]);
  }
  if (!unknown.empty())
    warnings.push_back(
        {"unknown-devices",
         fmt::format("the plan lacks {} of the files, such as '{}'; `naming` in the scenario gives it the site's names",
                     counted(count_of(unknown), "device"), *unknown.begin())});
}

void DumpCoverage::warn_of_absent_switches(const Selection& selection, Warnings& warnings) const {
  std::set<std::string> absent;
  for (const LinkId id : selection.links) {
    const Link& link = fabric_.links[id];
    if ((marks_[fabric_.cages[link.b].device] & dumped) != 0 && fabric_.device_of(link.a).tier &&
        protocol_of(link, fabric_) == Protocol::infiniband && (marks_[fabric_.cages[link.a].device] & dumped) == 0)
      absent.insert(fabric_.device_of(link.a).name);
  }
  if (!absent.empty())
    warnings.push_back({"switches-absent",
                        fmt::format("the dump lacks {} of the plan, such as {}, though it has the switches above them",
                                    counted(count_of(absent), "switch", "switches"), *absent.begin())});
}

}  // namespace fabricbom::core
