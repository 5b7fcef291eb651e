#include "grow/tier_links.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/components.hpp"
#include "grow/work_network.hpp"

namespace fabricbom::core {
namespace {

PortPurpose facing_down(PortPurpose use) {
  use.faces_up = false;
  return use;
}

/// By upper switch, as in the block; and last those to any other.
std::vector<std::vector<LinkId>> links_by_upper(const Worksite& site, DeviceId lower, const TierBlock& block) {
  std::vector<std::vector<LinkId>> links(block.upper.size() + 1);
  for (const LinkId id : site.uplinks_of(lower))
    links[std::ranges::find(block.upper, site.links[id].b.device) - block.upper.begin()].push_back(id);
  return links;
}

Count uplinks_wanted(const Worksite& site, DeviceId id) {
  return std::max(site.devices[id].uplinks_wanted, count_of(site.uplinks_of(id)));
}

/// Links that are not built yet go first, and then whole cages, as far as the number allows.
void unplug_surplus(Worksite& site, std::vector<LinkId> links, Count kept) {
  std::erase_if(links, [&](LinkId id) { return site.links[id].is_gone; });
  if (count_of(links) <= kept) return;
  // By the cage, or by the fiber where a connector has several links.
  std::map<std::pair<bool, std::uint32_t>, std::vector<LinkId>> by_cage;
  for (const LinkId id : links)
    by_cage[{site.is_new(id),
             site.links[id].shares_connector ? site.built.cabling.of_link[id].first.index : site.links[id].b.cage}]
        .push_back(id);
  for (Count surplus = count_of(links) - kept; surplus > 0;) {
    const auto best = std::ranges::max_element(by_cage, {}, [surplus](const auto& cage) {
      const Count size = count_of(cage.second);
      return std::tuple(cage.first.first, size <= surplus, size <= surplus ? size : -size, cage.first.second);
    });
    for (links = by_cage.extract(best).mapped(); surplus > 0 && !links.empty(); --surplus, links.pop_back())
      site.unplug_connector(links.back());
  }
}

/// Gives up the built uplinks, whose cages stay out of use, as those carry the traffic until the new links do.
void bridge(Worksite& site, DeviceId id) {
  for (const LinkId link : site.uplinks_of(id)) {
    if (site.is_new(link)) continue;
    site.unplug(link);
    for (const LinkEnd& end : {site.links[link].a, site.links[link].b}) site.devices[end.device].ports.bar(end.cage);
  }
}

}  // namespace

std::vector<TierBlock> blocks_above(const Worksite& site, const std::vector<DeviceId>& lower) {
  std::vector<Edge> edges;
  for (const DeviceId id : lower) {
    for (const LinkId link : site.uplinks_of(id)) edges.emplace_back(id.index, site.links[link].b.device.index);
  }
  const Buckets<std::uint32_t> components = edge_components(site.devices.size(), edges);
  std::vector<TierBlock> blocks;
  for (std::size_t index = 0; index < components.size(); ++index) {
    std::array<std::set<DeviceId>, 2> tiers;
    for (const std::uint32_t edge : components[index]) {
      tiers[0].insert({edges[edge].first});
      tiers[1].insert({edges[edge].second});
    }
    blocks.push_back({{tiers[0].begin(), tiers[0].end()}, {tiers[1].begin(), tiers[1].end()}});
  }
  return blocks;
}

Count capacity_of(const Worksite& site, DeviceId upper, const TierRules& rules, Count uppers) {
  const PortPurpose use = facing_down(rules.use);
  const KeptPorts kept = rules.kept(upper, uppers);
  if (!upper.valid()) return FreePorts(*rules.model).room(use, true, kept) - rules.reserved;
  const Count free = site.devices[upper].ports.room(use, true, kept);
  const Count has =
      std::ranges::count(site.downlinks_of(upper), use.network, [&](LinkId id) { return site.links[id].network; });
  return has + (free < 0 ? free : std::max<Count>(0, free - rules.reserved));
}

std::optional<Spread> spread_over(const Worksite& site, const TierBlock& block, const TierRules& rules, Count uppers) {
  std::vector<Count> free(uppers);
  for (Count upper = 0; upper < uppers; ++upper)
    free[upper] = capacity_of(site, upper < count_of(block.upper) ? block.upper[upper] : DeviceId{}, rules, uppers);
  Spread spread;
  Spread built;
  std::vector<Count> extras;  // the links that do not divide
  for (const DeviceId id : block.lower) {
    std::vector<Count>& has = built.emplace_back();
    for (const std::vector<LinkId>& links : links_by_upper(site, id, block)) has.push_back(count_of(links));
    has.back() = 0;
    has.resize(uppers);
    const Count wanted = uplinks_wanted(site, id);
    const bool stays = uppers == count_of(block.upper) && std::reduce(has.begin(), has.end()) == wanted;
    if (!stays && wanted < uppers) return std::nullopt;
    spread.push_back(stays ? has : std::vector(uppers, wanted / uppers));
    extras.push_back(stays ? 0 : wanted % uppers);
    for (Count upper = 0; upper < uppers; ++upper) free[upper] -= spread.back()[upper];
  }
  std::vector<Count> order(uppers);
  for (std::size_t lower = 0; lower < spread.size(); ++lower) {
    if (extras[lower] == 0) continue;
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](Count upper) {
      return std::pair(free[upper] > 0 && built[lower][upper] > spread[lower][upper], free[upper]);
    });
    for (const Count upper : std::span(order).first(extras[lower])) {
      ++spread[lower][upper];
      --free[upper];
    }
  }
  return std::ranges::min(free) >= 0 ? std::optional(std::move(spread)) : std::nullopt;
}

std::optional<Spread> fewest_uppers(Worksite& site, const TierBlock& block, const TierRules& rules, Count least) {
  struct Uplinks {
    DeviceId id;
    Count has = 0;
    Count wanted = 0;
    Count most = 0;
  };
  std::vector<Uplinks> lower;
  for (const DeviceId id : block.lower) {
    const Count has = count_of(site.uplinks_of(id));
    lower.push_back({id, has, uplinks_wanted(site, id), has + site.devices[id].ports.room(rules.use, true)});
  }
  const Count standing = count_of(block.upper);
  enum Way { evenly, with_full_uplinks, unevenly };
  for (const Way way : {evenly, with_full_uplinks, unevenly}) {
    const auto wanted_of = [&](const Uplinks& own) {
      return std::max(own.wanted, way == with_full_uplinks ? site.devices[own.id].full_uplinks : 0);
    };
    const Count fewest = wanted_of(std::ranges::min(lower, {}, wanted_of));
    for (Count uppers = std::max(standing, std::min(least, fewest)); uppers <= std::max(standing, fewest); ++uppers) {
      bool divides = !rules.even || uppers == standing || uppers % 2 == 0;
      for (const Uplinks& own : lower) {
        const Count wanted = wanted_of(own);
        const Count rounded =
            way == unevenly || (uppers == standing && wanted == own.has) ? wanted : round_up(wanted, uppers);
        divides = divides && (rounded == wanted || (rounded <= own.most && rounded <= wanted + wanted / 4));
        site.devices[own.id].uplinks_wanted = rounded;
      }
      if (std::optional<Spread> spread =
              divides || way == unevenly ? spread_over(site, block, rules, uppers) : std::nullopt)
        return spread;
    }
  }
  for (const Uplinks& own : lower) site.devices[own.id].uplinks_wanted = own.wanted;
  return std::nullopt;
}

bool make_room(Worksite& site, DeviceId id, const PortPurpose& use, Count links) {
  while (site.devices[id].ports.room(use, true) < links) {
    const std::vector<LinkId> down = site.downlinks_of(id);
    if (down.empty() || site.devices[id].tier == Tier::leaf) return false;
    const WorkLink first = site.links[down.front()];
    const PortPurpose below{first.network, first.speed, false, site.devices[first.a.device].role, use.lane};
    const std::optional<std::uint32_t> cage = site.devices[id].ports.cage_to_clear(below);
    if (!cage) return false;
    site.devices[id].ports.set_clearing(cage);
    for (const LinkId link : down) {
      if (site.links[link].b.cage != *cage) continue;
      site.unplug(link);
      site.join(site.links[link].a.device, id, below, first.plane, 1, id);
    }
    site.devices[id].ports.set_clearing(std::nullopt);
  }
  return true;
}

// As on a new site, parallel links go in whole cages first, and what is left in ever smaller blocks.
void rewire(Worksite& site, const TierBlock& block, const TierRules& rules, const Spread& spread) {
  for (std::size_t lower = 0; lower < block.lower.size(); ++lower) {
    if (site.devices[block.lower[lower]].is_bridged) bridge(site, block.lower[lower]);
    const std::vector<std::vector<LinkId>> links = links_by_upper(site, block.lower[lower], block);
    for (std::size_t upper = 0; upper < block.upper.size(); ++upper)
      unplug_surplus(site, links[upper], spread[lower][upper]);
  }
  Spread lacking = spread;
  for (std::size_t lower = 0; lower < block.lower.size(); ++lower) {
    const DeviceId id = block.lower[lower];
    const std::vector<std::vector<LinkId>> links = links_by_upper(site, id, block);
    for (std::size_t upper = 0; upper < block.upper.size(); ++upper) lacking[lower][upper] -= count_of(links[upper]);
    const Count needed = std::reduce(lacking[lower].begin(), lacking[lower].end());
    if (!make_room(site, id, rules.use, needed))
      refuse_ports(site, id, needed, site.devices[id].ports.room(rules.use, true), "uplinks",
                   "raise the network's `oversubscription`, or that of its spines");
  }
  for (std::size_t upper = 0; upper < block.upper.size(); ++upper) {
    Count needed = 0;
    for (const std::vector<Count>& own : lacking) needed += own[upper];
    if (const Count room = site.devices[block.upper[upper]].ports.room(facing_down(rules.use), true); room < needed)
      refuse_ports(
          site, block.upper[upper], needed, room, "links that take over from leaves' only cables",
          "plan this step with `growth.room_for_gpus`, or as a new site, and stop those leaves' hosts for the work");
  }
  const Count largest = std::max(site.devices[block.lower.back()].ports.ports_per_cage(rules.use),
                                 site.devices[block.upper.back()].ports.ports_per_cage(rules.use));
  for (Count links = largest; links > 0; links = links % 2 == 0 ? links / 2 : std::min<Count>(1, links - 1)) {
    for (std::size_t lower = 0; lower < block.lower.size(); ++lower) {
      const DeviceId id = block.lower[lower];
      for (std::size_t upper = 0; upper < block.upper.size(); ++upper) {
        for (Count& left = lacking[lower][upper];
             left >= links && (links == 1 || !site.devices[id].ports.has_only_scattered_gaps(rules.use, links));
             left -= links)
          site.join(id, block.upper[upper], rules.use, rules.plane, links,
                    upper < block.instead_of.size() ? block.instead_of[upper] : block.upper[upper]);
      }
    }
  }
}

}  // namespace fabricbom::core
