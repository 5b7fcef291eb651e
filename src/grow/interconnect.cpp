#include "grow/interconnect.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/text.hpp"
#include "generate/size/rack_packer.hpp"
#include "grow/cabinets.hpp"
#include "grow/tier_links.hpp"

namespace fabricbom::core {
namespace {

using Switches = std::vector<DeviceId>;

class PlaneJoiner {
 public:
  PlaneJoiner(WorkNetwork& dci, const WorkNetwork& joined, Count plane)
      : dci_(dci),
        site_(dci.site),
        joined_(joined),
        plane_(plane),
        model_(*std::ranges::find(dci.size.pieces, plane, &Piece::plane)),
        outward_(model_.outward) {}

  /// `tops` has the top tier of each copy, by its zone.
  void join(const std::map<Count, Switches>& tops) {
    std::vector<Switches> ends;
    for (const auto& [zone, top] : tops)
      ends.push_back(dci_.spec.model ? through_border(zone, top, outward_.per_pair * (count_of(tops) - 1)) : top);
    for (auto one = ends.begin(); one != ends.end(); ++one) {
      for (auto other = one + 1; other != ends.end(); ++other)
        add_links(*one, *other, outward_.per_pair - links_between(*one, *other));
    }
  }

 private:
  [[nodiscard]] Count links_between(const Switches& one, const Switches& other) const {
    Count links = 0;
    for (const DeviceId id : one) {
      for (const LinkId link : site_.devices[id].links) {
        const WorkLink& own = site_.links[link];
        links += own.network == NetworkKind::dci
                     ? std::ranges::count(other, own.a.device == id ? own.b.device : own.a.device)
                     : 0;
      }
    }
    return links;
  }

  [[nodiscard]] PortPurpose use_from(DeviceId lower) const {
    return {NetworkKind::dci, outward_.speed, true, site_.devices[lower].role, joined_.size.uplink_lane};
  }

  /// That with the fewest links of `dci` that has a cage for more.
  DeviceId next_of(Switches switches, const PortPurpose& use, Count lacking) {
    std::ranges::stable_sort(switches, {}, [&](DeviceId id) {
      return std::ranges::count_if(site_.devices[id].links, [&](LinkId link) {
        return site_.links[link].network == NetworkKind::dci &&
               site_.devices[site_.links[link].a.device].role == use.role;
      });
    });
    auto found = std::ranges::find_if(
        switches, [&](DeviceId id) { return site_.devices[id].ports.room(use, true) >= outward_.per_cage; });
    if (found == switches.end())
      found = std::ranges::find_if(switches, [&](DeviceId id) { return make_room(site_, id, use, outward_.per_cage); });
    if (found == switches.end())
      refuse_ports(site_, switches.front(), ceil_div(lacking, count_of(switches)), 0, "further links of `dci`",
                   "lower the `bandwidth` of `dci`, or raise its `oversubscription`");
    return *found;
  }

  void add_links(const Switches& lower, const Switches& upper, Count lacking) {
    for (PortPurpose use = use_from(lower.front()); lacking > 0; lacking -= outward_.per_cage) {
      use.faces_up = true;
      const DeviceId from = next_of(lower, use, lacking);
      use.faces_up = false;
      site_.join(from, next_of(upper, use, lacking), use, plane_, outward_.per_cage);
    }
  }

  /// Adds the border switches that so many links need, and their links to the top tier.
  Switches through_border(Count zone, const Switches& top, Count links) {
    Switches borders;
    for (const DeviceId id : site_.devices.ids()) {
      const WorkDevice& own = site_.devices[id];
      if (own.network == NetworkKind::dci && own.plane == plane_ + 1 && !own.is_gone &&
          site_.zone_of(site_.room_of(id), joined_.size.span) == zone)
        borders.push_back(id);
    }
    const Count each = FreePorts(site_.catalog.switches[*dci_.spec.model]).room(use_from(top.front()), true) / 2 /
                       outward_.per_cage * outward_.per_cage;
    const Count wanted = std::max(model_.sides, ceil_div(links, std::max<Count>(1, each)));
    while (count_of(borders) < std::min(wanted, links / outward_.per_cage)) {
      const Switches& like = count_of(borders) < model_.sides ? top : borders;
      RackWish wish = wish_like(site_, site_.devices[like[borders.size() % like.size()]].slot.rack);
      if (site_.scenario.floor.separate_planes)
        wish.rack_set = border_rack_set(plane_, count_of(borders) % model_.sides);
      borders.push_back(add_switch(site_, dci_.prototype({.plane = plane_}, Tier::leaf), *dci_.spec.model, wish,
                                   {.connectors = 2 * each, .links = 2 * each}));
    }
    add_links(top, borders, links - links_between(top, borders));
    return borders;
  }

  WorkNetwork& dci_;
  Worksite& site_;
  const WorkNetwork& joined_;
  Count plane_;
  const Piece& model_;
  const Outward& outward_;
};

}  // namespace

void grow_interconnect(WorkNetwork& dci, std::deque<WorkNetwork>& networks) {
  const std::vector<Join>& joins = dci.size.joins;
  const auto is_same = [](const Join& one, const Join& other) {
    return one.network == other.network && one.plane == other.plane;
  };
  if (dci.built != nullptr && std::ranges::mismatch(dci.built->joins, joins, is_same).in1 != dci.built->joins.end())
    refuse(dci.spec.place, "baseline-conflict",
           "the baseline's `dci` joins other networks or planes than this scenario's", "keep those that it joins");
  for (Count plane = 0; plane < count_of(joins); ++plane) {
    WorkNetwork& joined =
        *std::ranges::find(networks, joins[plane].network, [](const WorkNetwork& own) { return own.size.kind; });
    std::map<Count, Switches> tops;
    for (auto& [key, piece] : joined.pieces) {
      const Switches& top = piece.tiers[piece.tiers[Tier::superspine].empty() ? Tier::spine : Tier::superspine];
      if (piece.plane == joins[plane].plane && !top.empty()) tops[key.second] = top;
    }
    PlaneJoiner(dci, joined, plane).join(tops);
  }
}

}  // namespace fabricbom::core
