#include "explain/line_usage.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/id_set.hpp"

namespace fabricbom::core {

namespace {

class LineUsageFinder {
 public:
  explicit LineUsageFinder(const Plan& plan)
      : plan_(plan),
        fabric_(plan.fabric),
        cage_seen_(fabric_.cages.size()),
        cable_seen_(plan.cabling.cables.size()),
        cable_runs_(plan.cabling.cables.size()) {
    for (const Segment& segment : fabric_.segments) {
      const std::string network(name_of(segment.network));
      places_.add({{&usage_.modules[{network, segment.a_place}]},
                   {&usage_.modules[{network, segment.b_place}]},
                   &usage_.cables[{network, segment.name}]});
    }
  }

  LineUsage run() && {
    for (const Route& route : plan_.floor.routes) {
      SegmentPlaces& places = places_[route.segment];
      // Both ends of a link between peers are in one place.
      for (PlaceUsage* place : {places.a.usage, places.cables}) place->links += route.links.size();
      if (places.b.usage != places.a.usage) places.b.usage->links += route.links.size();
      for (const LinkId id : route.links) {
        const Length length = add_cables(id, route, *places.cables);
        add_end(id, fabric_.links[id].a, route.a, length, places.a);
        add_end(id, fabric_.links[id].b, route.b, length, places.b);
      }
    }
    // A splitter must reach its farthest end, so its run is known only now.
    for (const CableId id : plan_.cabling.cables.ids()) {
      if (PartUsage* part = cable_seen_[id]) part->shortest = std::min(part->shortest, cable_runs_[id]);
    }
    return std::move(usage_);
  }

 private:
  struct SegmentEnd {
    PlaceUsage* usage = nullptr;
    std::set<CageKindId> cage_kinds;
  };
  struct SegmentPlaces {
    SegmentEnd a;
    SegmentEnd b;
    PlaceUsage* cables = nullptr;
  };

  PartUsage& usage_of(PartId part, PlaceUsage& place) const {
    const auto known = place.parts.find(part);
    return (known != place.parts.end() ? known : place.parts.emplace(part, PartUsage{Whereabouts(plan_)}).first)
        ->second;
  }

  static void lengthen(PartUsage& part, Length length, LinkId id) {
    if (length <= part.longest) return;
    part.shortest = part.longest = length;
    part.longest_link = id;
  }

  /// Returns the length of the link's cables, end to end.
  Length add_cables(LinkId id, const Route& route, PlaceUsage& place) {
    Length length;
    const auto add = [&](CableRun cables, Length run, RackId rack) -> PartUsage& {
      const PartId part_id = plan_.cabling.cables[cables.first].part;
      PartUsage& part = usage_of(part_id, place);
      length += plan_.catalog->parts[part_id].length;
      lengthen(part, run, id);
      for (const CableId cable : cables.ids()) {
        cable_runs_[cable] = std::max(cable_runs_[cable], run);
        if (std::exchange(cable_seen_[cable], &part) == &part) continue;
        ++part.pieces;
        part.where.add(rack, [&] { return plan_.cabling.name(cable); });
      }
      return part;
    };
    if (plan_.cabling.leg_of(id) == nullptr) {
      ++add(plan_.cabling.of_link[id], plan_.floor.runs[id], route.b).links;
      return length;
    }
    const Detour& detour = plan_.floor.detours[id];
    const std::array stretches{detour.a_cord, detour.trunk, detour.b_cord};
    std::array<const PartUsage*, 3> passed{};
    std::size_t stretch = 0;
    plan_.cabling.along(id, [&](CableRun cables) {
      PartUsage& part = add(cables, stretches.at(stretch), stretch == 0 ? route.a : route.b);
      part.links += std::ranges::count(passed, &part) == 0 ? 1 : 0;
      passed.at(stretch++) = &part;
    });
    return length;
  }

  void add_end(LinkId id, CageId cage, RackId rack, Length length, SegmentEnd& end) {
    PartUsage& module = usage_of(plan_.cabling.modules[cage], *end.usage);
    lengthen(module, length, id);
    if (!cage_seen_.insert(cage)) return;
    ++end.usage->cages;
    if (end.cage_kinds.insert(fabric_.cages[cage].kind).second)
      end.usage->modes.insert(to_text(fabric_.kind_of(cage).mode));
    ++module.pieces;
    if (plan_.cabling.modules[cage].valid()) module.where.add(rack, [this, cage] { return fabric_.full_name(cage); });
  }

  const Plan& plan_;
  const Fabric& fabric_;
  LineUsage usage_;
  IdVector<SegmentId, SegmentPlaces> places_;
  IdSet<CageId> cage_seen_;
  IdVector<CableId, PartUsage*> cable_seen_;
  IdVector<CableId, Length> cable_runs_;
};

}  // namespace

void Whereabouts::add_example(std::string name) {
  if (std::ranges::count(examples_, name) == 0) examples_.push_back(std::move(name));
}

std::string Whereabouts::text() const {
  std::vector<std::string> halls;
  for (std::size_t hall = 0; hall < by_hall_.size(); ++hall) {
    if (by_hall_[hall] > 0)
      halls.push_back(
          fmt::format("{} in {}", grouped(by_hall_[hall]), plan_->site.room(static_cast<Count>(hall)).name));
  }
  std::vector<std::string> places;
  if (!halls.empty())
    places.push_back(fmt::format("{}, over {}", listed(halls, "and"),
                                 counted(std::count(in_rack_.begin(), in_rack_.end(), true), "rack")));
  if (outside_ > 0) places.push_back(fmt::format("{} outside our racks", grouped(outside_)));
  return joined(places, "; ");
}

LineUsage find_line_usage(const Plan& plan) { return LineUsageFinder(plan).run(); }

}  // namespace fabricbom::core
