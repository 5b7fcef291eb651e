#include "analysis/dump_coverage.hpp"

#include <fmt/core.h>

#include <set>

namespace fabricbom::core {

DumpCoverage::DumpCoverage(const Plan& plan, const AsBuilt& built, const FoundLinks& found)
    : fabric_(plan.fabric), built_(built), found_(found), marks_(plan.fabric.devices.size()) {
  for (std::size_t index = 0; index < found_.listed.size(); ++index) {
    const DumpFormat format = built_.listed[index].second;
    if (found_.listed[index].valid() && format != DumpFormat::ibnetdiscover_ports)
      marks_[found_.listed[index]] |= format == DumpFormat::lldp ? asked : dumped;
  }
  for (std::size_t index = 0; index < found_.ends.size(); ++index) {
    const DumpFormat format = built_.links[index].format;
    if (format != DumpFormat::cable_list && format != DumpFormat::ibnetdiscover_ports) continue;
    for (const FoundEnd& own : found_.ends[index]) {
      if (own.device.valid()) marks_[own.device] |= in_list;
      if (own.end.valid() && is_lower(own.end)) marks_[own.device] |= has_uplinks;
      if (own.end.valid() && !is_lower(own.end)) marks_[own.device] |= has_hosts;
    }
  }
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
      if (!found_.ends[index].at(side).device.valid() && !seen.nameless) unknown.insert(built_.words[seen.device]);
    }
  }
  for (std::size_t index = 0; index < found_.listed.size(); ++index) {
    if (!found_.listed[index].valid()) unknown.insert(built_.words[built_.listed[index].first]);
  }
  if (!unknown.empty())
    warnings.push_back(
        {"unknown-devices",
         fmt::format("the plan lacks {} of the files, such as '{}'; `naming` in the scenario gives it the site's names",
                     counted(count_of(unknown), "device"), *unknown.begin())});
}

void DumpCoverage::warn_of_gaps(const Selection& selection, const IdVector<LinkId, std::uint8_t>& is_found,
                                const PortNames& ports, Warnings& warnings) const {
  std::vector<std::uint8_t> reported(2 * fabric_.links.size());
  for (std::size_t index = 0; index < found_.ends.size(); ++index) {
    if (const EndId own = found_.ends[index][0].end; own.valid() && built_.links[index].format == DumpFormat::lldp)
      reported[own.index] = 1;
  }
  std::vector<std::string> silent;
  std::set<std::string> absent;
  for (const LinkId id : selection.links) {
    const Link& link = fabric_.links[id];
    for (const EndId end : {lower_end(id), other_end(lower_end(id))}) {
      if (is_found[id] != 0 && reported[end.index] == 0 && reported[other_end(end).index] != 0 &&
          (marks_[device_at(end, fabric_)] & asked) != 0 &&
          !is_management_socket(fabric_.kind_of(port_at(end, fabric_).cage)))
        silent.push_back(fabric_.devices[device_at(end, fabric_)].name + " " + ports[port_at(end, fabric_)]);
    }
    if ((marks_[fabric_.cages[link.b].device] & dumped) != 0 && fabric_.device_of(link.a).tier &&
        protocol_of(link, fabric_) == Protocol::infiniband && (marks_[fabric_.cages[link.a].device] & dumped) == 0)
      absent.insert(fabric_.device_of(link.a).name);
  }
  if (!silent.empty())
    warnings.push_back(
        {"seen-from-one-end", fmt::format("{} seen by the far end but not in the device's own file, such as {}; a "
                                          "fiber may be dark one way, or the files are of different times",
                                          counted(count_of(silent), "port is", "ports are"), silent[0])});
  if (!absent.empty())
    warnings.push_back(
        {"switches-absent", fmt::format("the dump lacks {} below those that it has, such as {}",
                                        counted(count_of(absent), "switch", "switches"), *absent.begin())});
  std::set<DeviceId> once;
  for (const DeviceId id : found_.listed) {
    if (!id.valid() || once.insert(id).second) continue;
    warnings.push_back({"repeated-device",
                        fmt::format("{} is in several files, and a link in any of them counts; keep only the newest",
                                    fabric_.devices[id].name)});
    break;
  }
}

}  // namespace fabricbom::core
