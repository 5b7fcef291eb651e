// Works out the switches' tiers and planes from the graph.
#include <fmt/core.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

#include <algorithm>

#include "base/components.hpp"
#include "handover/import/found_site.hpp"

namespace fabricbom::core {
namespace {

/// Further from the hosts, a switch is more often in a pod whose hosts are off than in a higher tier.
constexpr Count most_tiers = 3;

/// 1 for a switch with a host, 2 for one above that, and so on; 0 where no path through switches leads from a host.
std::vector<Count> hops_from_hosts(const FoundSite& site) {
  const std::size_t hosts = site.devices.size();  // one vertex stands for all
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(hosts + 1);
  for (const SiteLink& link : site.links) {
    const SiteDevice::Kind kind = site.devices[link.ends[0].device].kind;
    if (kind != SiteDevice::Kind::endpoint)
      boost::add_edge(kind == SiteDevice::Kind::host ? hosts : link.ends[0].device.index, link.ends[1].device.index,
                      graph);
  }
  std::vector<Count> hops(hosts + 1);
  std::vector<boost::default_color_type> colors(hosts + 1);
  boost::breadth_first_search(
      graph, hosts,
      boost::visitor(boost::make_bfs_visitor(boost::record_distances(hops.data(), boost::on_tree_edge())))
          .color_map(colors.data()));
  return hops;
}

/// A leaf without hosts is as far from them as a superspine. It has endpoints, or the very spines of another leaf.
std::set<DeviceId> leaves_without_hosts(const FoundSite& site, const std::vector<Count>& hops) {
  std::map<DeviceId, std::set<DeviceId>> spines;
  std::set<DeviceId> leaves;
  for (const SiteLink& link : site.links) {
    for (std::size_t side = 0; side < 2; ++side) {
      const DeviceId own = link.ends.at(side).device;
      const DeviceId far = link.ends.at(1 - side).device;
      if (hops[far.index] == 2) spines[own].insert(far);
      if (hops[own.index] > 2 && !site.devices[far].is_switch()) leaves.insert(own);
    }
  }
  std::set<std::set<DeviceId>> of_leaves;
  for (const auto& [id, own] : spines) {
    if (hops[id.index] == 1) of_leaves.insert(own);
  }
  for (const auto& [id, own] : spines) {
    if (hops[id.index] == 3 && of_leaves.contains(own)) leaves.insert(id);
  }
  return leaves;
}

void find_parts(FoundSite& site) {
  std::vector<Edge> edges;
  for (const DeviceId id : site.devices.ids()) edges.emplace_back(id.index, id.index);
  for (const SiteLink& link : site.links) {
    if (site.devices[link.ends[0].device].is_switch())
      edges.emplace_back(link.ends[0].device.index, link.ends[1].device.index);
  }
  const Components parts =
      find_components(site.devices.size(), edges.size(), [&](std::uint32_t index) { return edges[index]; });
  for (const DeviceId id : site.devices.ids()) site.devices[id].part = parts.of_edge[id.index];
}

}  // namespace

void find_tiers(FoundSite& site) {
  const std::vector<Count> hops = hops_from_hosts(site);
  site.leave_out_if(
      [&](const SiteLink& link) { return hops[link.ends[1].device.index] == 0 ? "no path leads to a host" : ""; });
  const std::set<DeviceId> empty_leaves = leaves_without_hosts(site, hops);
  std::vector<std::string> guessed;
  std::vector<std::string> too_far;
  for (const DeviceId id : site.linked_devices()) {
    SiteDevice& device = site.devices[id];
    if (!device.is_switch() || device.tier) continue;
    const Count tier = empty_leaves.contains(id) ? 1 : hops[id.index];
    if (empty_leaves.contains(id)) guessed.push_back(device.name);
    if (tier > most_tiers) too_far.push_back(device.name);
    device.tier = static_cast<Tier>(std::min(tier, most_tiers) - 1);
    device.role = name_of(*device.tier);
  }
  if (!guessed.empty())
    site.warnings.push_back(
        {"leaves-without-hosts",
         fmt::format("{} no host, but the cabling of a leaf: {}; --role '{}=superspine' says otherwise",
                     counted(count_of(guessed), "switch has", "switches have"), some_of(guessed),
                     pattern_for(guessed))});
  if (!too_far.empty())
    site.ask("missing-role",
             fmt::format("more than {} tiers lie between the hosts and {}", most_tiers - 1, some_of(too_far)),
             fmt::format("give --role '{0}=spine' or another tier, or --skip '{0}'", pattern_for(too_far)));
  for (SiteLink& link : site.links) {
    const auto height = [&](const SiteEnd& end) {
      return std::pair(site.devices[end.device].tier, std::string_view(site.devices[end.device].name));
    };
    if (height(link.ends[0]) > height(link.ends[1])) std::swap(link.ends[0], link.ends[1]);
  }
  find_parts(site);
}

// Parts that take different ports of the same NICs are planes. Those that take the same ports are one plane's rails, or
// its copies in several halls.
void find_planes(FoundSite& site) {
  std::map<std::pair<NetworkKind, std::uint32_t>, std::map<Count, Count>> links_by_port;
  for (const SiteLink& link : site.links) {
    if (site.devices[link.ends[0].device].kind == SiteDevice::Kind::host)
      ++links_by_port[{link.network, site.devices[link.ends[1].device].part}][link.ends[0].at.of_nic];
  }
  std::map<std::uint32_t, Count> port_of_part;
  std::map<NetworkKind, std::set<Count>> ports;
  for (const auto& [key, tally] : links_by_port) {
    // The lowest port that it has many links of, so that a stray cable does not decide.
    const Count most = std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second; })->second;
    const Count port =
        std::ranges::find_if(tally, [most](const auto& entry) { return 2 * entry.second > most; })->first;
    port_of_part[key.second] = port;
    ports[key.first].insert(port);
  }
  for (SiteLink& link : site.links) {
    const std::set<Count>& own = ports[link.network];
    link.plane = 1 + std::distance(own.begin(), own.find(port_of_part[site.devices[link.ends[1].device].part]));
  }
}

}  // namespace fabricbom::core
