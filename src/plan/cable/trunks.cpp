#include "plan/cable/trunks.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <span>
#include "plan/cable/fibers.hpp"

namespace fabricbom::core {
namespace {

using LegKind = std::tuple<SegmentId, Fiber, FormFactorId, bool, Length, std::uint32_t, Speed>;

LegKind kind_of(const WantedLeg& leg) {
  const LegChoice& own = *leg.choice;
  return {leg.segment, own.fiber, own.connector, own.crossed, own.length, own.cords.count, own.speed};
}

/// Of two legs from one rack. If neither comes first, they may share a trunk.
bool comes_first(const WantedLeg& one, const WantedLeg& other) {
  if (one.b != other.b) return one.b < other.b;
  if (one.plane != other.plane) return one.plane < other.plane;
  return (one.choice != other.choice || one.segment != other.segment) && kind_of(one) < kind_of(other);
}

/// Calls `visit` with each set of legs that may share a trunk, in the order of their racks.
template <class Visit>
void for_each_route(const IdVector<LegId, WantedLeg>& wanted, const Cabling& cabling, std::size_t racks,
                    const Visit& visit) {
  const Buckets<LegId> by_rack(racks, [&](const auto& put) {
    for (const LegId id : wanted.ids()) {
      if (!cabling.legs[id].trunk.valid()) put(wanted[id].a.index, id);
    }
  });
  const auto is_before = [&](LegId one, LegId other) { return comes_first(wanted[one], wanted[other]); };
  std::vector<LegId> legs;
  for (std::size_t rack = 0; rack < racks; ++rack) {
    legs.assign(by_rack[rack].begin(), by_rack[rack].end());
    std::ranges::stable_sort(legs, is_before);
    for (auto first = legs.begin(); first != legs.end();) {
      const auto last = std::find_if(first, legs.end(), [&](LegId leg) { return is_before(*first, leg); });
      visit(std::span<const LegId>(std::exchange(first, last), last));
    }
  }
}

/// The trunks that can carry such a leg, by their number of legs. Of each size, the preferred maker's wins, and then
/// the cheapest.
std::map<Count, PartId> sizes_for(const LegChoice& leg, const MediaRule& rule, const Catalog& catalog) {
  std::map<Count, PartId> sizes;
  const auto rank = [&](PartId id) {
    const Part& part = catalog.parts[id];
    return std::tuple(maker_rank(rule, part.maker, true), !part.price, part.price, std::string_view(part.name));
  };
  for (const CableFamily& family : catalog.cables) {
    if (!is_usable_trunk(family, leg.fiber, rule, catalog) || family.head.form != leg.connector ||
        family.crossed != leg.crossed)
      continue;
    const std::optional<PartId> id = stock_for(family, leg.length, rule, catalog);
    if (!id || catalog.parts[*id].length != leg.length || family.legs < leg.cords.count ||
        family.legs > catalog.panel(leg.connector).adapters)
      continue;
    if (const auto [known, is_new] = sizes.emplace(family.legs, *id); !is_new && rank(*id) < rank(known->second))
      known->second = *id;
  }
  return sizes;
}

}  // namespace

void add_trunks(Cabling& cabling, const IdVector<LegId, WantedLeg>& wanted, Patcher& patcher, const Design& design,
                const Catalog& catalog) {
  const Fabric& fabric = design.fabric;
  std::map<LegKind, std::map<Count, PartId>> sizes_by_kind;
  const auto add_route = [&](std::span<const LegId> legs) {
    const auto [a, b, segment_id, plane, chosen] = wanted[legs.front()];
    const LegKind kind = kind_of(wanted[legs.front()]);
    const LegChoice& choice = *chosen;
    const Segment& segment = fabric.segments[segment_id];
    const PanelModel& panel = catalog.panel(choice.connector);
    auto [sizes, is_new] = sizes_by_kind.try_emplace(kind);
    if (is_new) sizes->second = sizes_for(choice, segment.rule, catalog);
    if (sizes->second.empty()) {
      refuse(segment.place, "no-medium",
             fmt::format("no trunk of {} has enough legs for one link, and few enough for one {}",
                         to_text(choice.length), catalog.parts[panel.part].name),
             "add one with --catalog, or use `cabling: direct`");
    }
    const std::uint32_t width = choice.cords.count;
    // A host's two links into one plane go to racks on different feeds, and must not meet again in a panel.
    const bool by_side = is_front_end(segment.network) && segment.layer == Segment::Layer::host;
    const Count panel_set = plane + (by_side ? limits::planes * design.racks[b].feed : 0);
    for (auto next = legs.begin(); next != legs.end();) {
      auto size = sizes->second.lower_bound((legs.end() - next) * width);
      if (size == sizes->second.end()) --size;
      Trunk trunk{cabling.cables.add({size->second, segment_id, choice.speed}),
                  patcher.take(a, panel, segment.network, panel_set, size->first),
                  patcher.take(b, panel, segment.network, plane, size->first), size->first};
      for (; next != legs.end() && trunk.used + width <= trunk.legs; ++next, trunk.used += width) {
        Leg& leg = cabling.legs[*next];
        const auto offset = static_cast<std::uint32_t>(trunk.used);
        leg.trunk = trunk.cable;
        leg.a = {trunk.a.panel, trunk.a.adapter + offset};
        leg.b = {trunk.b.panel, trunk.b.adapter + offset};
      }
      cabling.trunks.push_back(trunk);
    }
  };
  for_each_route(wanted, cabling, design.racks.size(), add_route);
}

}  // namespace fabricbom::core
