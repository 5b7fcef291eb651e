#include "support/revisions.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

struct NamedLink {
  std::string lower;  ///< the port
  std::string upper;
  std::string lower_device;
  std::string upper_device;
  std::string media;
  NetworkKind network = NetworkKind::compute;
  Count plane = 0;
  bool joins_switches = false;
  bool joins_peers = false;
};

std::vector<NamedLink> named_links(const Plan& plan) {
  std::vector<NamedLink> links;
  const Fabric& fabric = plan.fabric;
  const auto name_of_part = [&](PartId id) { return id.valid() ? plan.catalog->parts[id].name : "-"; };
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    std::set<std::string> media{name_of_part(plan.cabling.modules[link.a]), name_of_part(plan.cabling.modules[link.b])};
    plan.cabling.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids())
        media.insert(plan.cabling.name(cable) + name_of_part(plan.cabling.cables[cable].part));
    });
    NamedLink own{fmt::format("{}/{}", fabric.full_name(link.a), link.a_port),
                  fmt::format("{}/{}", fabric.full_name(link.b), link.b_port),
                  fabric.device_of(link.a).name,
                  fabric.device_of(link.b).name,
                  joined(std::vector(media.begin(), media.end()), " "),
                  segment.network,
                  link.plane,
                  segment.joins_switches(),
                  segment.layer == Segment::Layer::peer};
    if (own.joins_peers && own.upper < own.lower) {
      std::swap(own.lower, own.upper);
      std::swap(own.lower_device, own.upper_device);
    }
    links.push_back(std::move(own));
  }
  return links;
}

using Links = std::map<std::string, NamedLink>;  ///< by the lower port

Links by_lower_port(const std::vector<NamedLink>& links) {
  Links found;
  for (const NamedLink& link : links) found[link.lower] = link;
  return found;
}

std::map<std::string, std::string> places_in(const Plan& plan) {
  std::map<std::string, std::string> places;
  const auto place_of_rack = [&](RackId id) {
    const Position& at = plan.floor.positions[id];
    return fmt::format("{} {} {} {}", plan.racks[id].name, plan.site.room(at.hall).name, at.x.raw, at.y.raw);
  };
  for (const RackId id : plan.racks.ids()) places[plan.racks[id].name] = place_of_rack(id);
  for (const Device& device : plan.fabric.devices)
    places[device.name] = device.slot.rack.valid() ? fmt::format("{} U{} {}", place_of_rack(device.slot.rack),
                                                                 device.slot.u, plan.catalog->parts[device.part].name)
                                                   : "outside";
  for (const Panel& panel : plan.cabling.panels)
    places[panel.name] = fmt::format("{} U{}", place_of_rack(panel.slot.rack), panel.slot.u);
  return places;
}

using Leaf = std::tuple<NetworkKind, Count, std::string>;

/// The pairs of these leaves that have a way to each other: up, perhaps across, and down.
std::set<std::pair<Leaf, Leaf>> pairs_in_touch(const Links& links, const std::set<Leaf>& leaves) {
  std::map<std::string, std::set<std::string>> above;
  for (const auto& [port, link] : links) {
    if (!link.joins_switches || !has_adapters(link.network)) continue;
    above[link.lower_device].insert(link.upper_device);
  }
  std::map<Leaf, std::set<std::string>> reached;
  for (const Leaf& leaf : leaves) {
    std::set<std::string>& own = reached[leaf] = {std::get<2>(leaf)};
    for (const std::string& spine : above[std::get<2>(leaf)]) {
      own.insert(spine);
      own.insert(above[spine].begin(), above[spine].end());
    }
  }
  std::set<std::pair<Leaf, Leaf>> pairs;
  for (const auto& one : reached) {
    for (const auto& other : reached) {
      if (one.first < other.first &&
          std::ranges::any_of(one.second, [&](const std::string& top) { return other.second.contains(top); }))
        pairs.emplace(one.first, other.first);
    }
  }
  return pairs;
}

std::string fault_in_steps(const std::vector<NamedLink>& old, const std::vector<NamedLink>& now,
                           const Changes& changes) {
  Links live = by_lower_port(old);
  const Links wanted = by_lower_port(now);
  std::set<Leaf> running;
  std::set<std::string> ports;
  for (const NamedLink& link : old) {
    if (!link.joins_switches && has_adapters(link.network) && wanted.contains(link.lower))
      running.emplace(link.network, link.plane, link.upper_device);
    ports.insert({link.lower, link.upper});
  }
  const auto at_first = pairs_in_touch(live, running);
  for (std::size_t number = 0; number < changes.steps.size(); ++number) {
    const WorkStep& step = changes.steps[number];
    for (const LinkId id : step.unplugged) {
      if (live.erase(old[id.index].lower) == 0)
        return fmt::format("step {} unplugs {} again", number + 1, old[id.index].lower);
      ports.erase(old[id.index].lower);
      ports.erase(old[id.index].upper);
    }
    if (!step.unplugged.empty() && !std::ranges::includes(pairs_in_touch(live, running), at_first))
      return fmt::format("step {} cuts leaves off from each other", number + 1);
    for (const LinkId id : step.plugged) {
      const NamedLink& link = live[now[id.index].lower] = now[id.index];
      if (!ports.insert(link.lower).second || !ports.insert(link.upper).second)
        return fmt::format("step {} plugs {} into a port that is taken", number + 1, link.lower);
    }
  }
  const auto is_same = [](const auto& one, const auto& other) {
    return one.first == other.first && one.second.upper == other.second.upper && one.second.media == other.second.media;
  };
  return std::ranges::equal(live, wanted, is_same) ? "" : "the steps do not lead to the plan";
}

std::string fault_in_order(const BuiltPlan& before, const Plan& after) {
  std::map<std::string, Count> pieces;  // bought, less what is accounted for
  for (const std::vector<OwnedLine>& lines : before.owned) {
    for (const OwnedLine& line : lines) pieces[line.part] += line.included ? 0 : line.pieces;
  }
  for (const std::vector<BomLine>* lines : {&after.bom.rows, &after.bom.surplus}) {
    for (const BomLine& line : *lines) {
      const Part& part = after.catalog->parts[line.part];
      const Tally& tally = line.tally;
      if (line.included) continue;
      pieces[part.name] -= tally.existing;
      const Count lacking = std::max<Count>(0, tally.installed + tally.spares - tally.existing);
      if (tally.order < lacking || (tally.order > lacking && part.terms.pack <= 1 && part.terms.minimum <= 1))
        return fmt::format("{} of {} are ordered where {} lack", tally.order, part.name, lacking);
      if (lines == &after.bom.surplus && std::ranges::any_of(after.bom.rows, [&](const BomLine& row) {
            return row.part == line.part && row.tally.order > 0;
          }))
        return part.name + " is ordered, and left over too";
    }
  }
  for (const auto& [part, count] : pieces) {
    // A retired system is no longer owned.
    const bool may_be_retired = std::ranges::any_of(before.plan.catalog->parts, [name = part](const Part& own) {
      return own.name == name && own.category == Category::system;
    });
    if (count < 0 || (count > 0 && !(may_be_retired && after.changes->devices.removed > 0)))
      return fmt::format("{} of {} are not accounted for", count, part);
  }
  return "";
}

}  // namespace

Plan grown(const BuiltPlan& built, const std::string& yaml, const Sets& sets) {
  Request request = request_of(yaml, sets);
  request.baseline = std::make_shared<const BuiltPlan>(built);
  return make_plan(std::move(request));
}

Count links_with_other_ends(const Plan& before, const Plan& after, NetworkKind network) {
  const Links now = by_lower_port(named_links(after));
  return std::ranges::count_if(named_links(before), [&](const NamedLink& link) {
    return link.network == network && now.contains(link.lower) && now.at(link.lower).upper != link.upper;
  });
}

std::string first_broken_promise(const BuiltPlan& before, const Plan& after) {
  const auto places = places_in(after);
  for (const auto& [name, place] : places_in(before.plan)) {
    const bool may_be_gone = after.changes->devices.removed > 0;
    if (places.contains(name) ? places.at(name) != place : !may_be_gone) return name + " is not where it was";
  }
  const std::vector<NamedLink> old = named_links(before.plan);
  const std::vector<NamedLink> now = named_links(after);
  const Links was = by_lower_port(old);
  for (const LinkId id : after.fabric.links.ids()) {
    const NamedLink& link = now[id.index];
    const auto found = was.find(link.lower);
    const bool is_as_it_was =
        found != was.end() && found->second.upper == link.upper && found->second.media == link.media;
    if (is_as_it_was != (after.changes->links[id] == State::existing)) return link.lower + " has the wrong state";
    if (found != was.end() && !is_as_it_was && !link.joins_switches && places.contains(found->second.upper_device))
      return "the link of " + link.lower + " is disturbed";
  }
  const Links is = by_lower_port(now);
  // A leaf gives up its ports only if all its uplinks are in one cable.
  std::map<std::string, std::set<CableId>> uplink_cables;
  for (const LinkId id : before.plan.fabric.links.ids()) {
    if (old[id.index].joins_switches)
      uplink_cables[old[id.index].lower_device].insert(before.plan.cabling.of_link[id].first);
  }
  for (const NamedLink& link : old) {
    if (!link.joins_peers && !(link.joins_switches && uplink_cables[link.lower_device].size() == 1) &&
        !is.contains(link.lower) && places.contains(link.lower_device) && places.contains(link.upper_device))
      return link.lower + " has lost its link";
  }
  const std::string fault = fault_in_order(before, after);
  return fault.empty() ? fault_in_steps(old, now, *after.changes) : fault;
}

}  // namespace fabricbom::core
