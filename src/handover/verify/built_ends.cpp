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

}  // namespace

FoundLinks find_ends(const Plan& plan, PortFinder& finder, const AsBuilt& built) {
  FoundLinks found;
  found.ends.reserve(built.links.size());
  for (const SeenLink& link : built.links) found.ends.push_back({finder.find(link.a), finder.find(link.b)});
  infer_host_ports(plan, finder, built, found);
  found.is_second_neighbor.resize(built.links.size());
  mark_second_neighbors(built, found);
  for (const ListedDevice& own : built.listed) found.listed.push_back(finder.find(own.device).device);
  return found;
}

}  // namespace fabricbom::core
