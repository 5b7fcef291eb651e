#include "handover/verify/built_ends.hpp"

#include <map>

#include "handover/verify/host_port_names.hpp"

namespace fabricbom::core {
namespace {

/// Of the neighbors on one port, the one that the plan knows best is the cable's far end. Another planned device
/// beside it, or another planned port, is a contradiction and stays.
void mark_second_neighbors(const AsBuilt& built, FoundLinks& found) {
  const auto rank = [&](std::size_t index) {
    const FoundEnd& far = found.ends[index][1];
    return std::tuple(far.end.valid(), far.device.valid(), !built.links[index].b.nameless);
  };
  std::map<WordId, std::size_t> best;  // by the local port, in one file
  for (std::size_t index = 0; index < built.links.size(); ++index) {
    const SeenLink& link = built.links[index];
    if (!is_lldp(link.format)) continue;
    if (index > 0 && built.links[index - 1].file != link.file) best.clear();
    const auto [entry, is_new] = best.try_emplace(link.a.port, index);
    if (is_new) continue;
    const std::size_t worse = rank(index) > rank(entry->second) ? std::exchange(entry->second, index) : index;
    const FoundEnd& second = found.ends[worse][1];
    found.is_second_neighbor[worse] =
        !second.device.valid() || (second.is_foreign && second.device == found.ends[entry->second][1].device);
  }
}

/// A table may show only an address for a neighbor's port, or the start of its name. The neighbor's own table settles
/// it.
void confirm_by_far_end(const Plan& plan, const AsBuilt& built, FoundLinks& found) {
  IdVector<LinkId, std::uint8_t> is_confirmed(plan.fabric.links.size());
  for (std::size_t index = 0; index < built.links.size(); ++index) {
    const std::array<FoundEnd, 2>& ends = found.ends[index];
    if (is_lldp(built.links[index].format) && is_planned_link(ends[0], ends[1])) is_confirmed[link_of(ends[0].end)] = 1;
  }
  for (std::size_t index = 0; index < built.links.size(); ++index) {
    auto& [near, far] = found.ends[index];
    if (!is_lldp(built.links[index].format) || !near.end.valid() || far.end.valid() ||
        is_confirmed[link_of(near.end)] == 0)
      continue;
    const SeenEnd& seen = built.links[index].b;
    const DeviceId planned = device_at(other_end(near.end), plan.fabric);
    if (far.is_ambiguous ? lowercase(plan.fabric.devices[planned].name).starts_with(lowercase(built.words[seen.device]))
                         : far.device == planned && is_mac_address(built.words[seen.port]))
      far = {planned, other_end(near.end)};
  }
}

}  // namespace

FoundLinks find_ends(const Plan& plan, PortFinder& finder, const AsBuilt& built) {
  FoundLinks found;
  found.ends.reserve(built.links.size());
  for (const SeenLink& link : built.links) found.ends.push_back({finder.find(link.a), finder.find(link.b)});
  infer_host_ports(plan, finder, built, found);
  confirm_by_far_end(plan, built, found);
  found.is_second_neighbor.resize(built.links.size());
  mark_second_neighbors(built, found);
  for (const ListedDevice& own : built.listed) found.listed.push_back(finder.find(own.device).device);
  return found;
}

}  // namespace fabricbom::core
