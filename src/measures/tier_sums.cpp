#include "measures/tier_sums.hpp"

#include <algorithm>

namespace fabricbom::core {

namespace {

enum class Story {
  host_links,
  leaves,
  peer_links,
  uplinks,
  spines,
  spine_uplinks,
  superspines,
  core_links,
  cores,
  panels,
  racks,
  rest
};
constexpr std::array story_names{"hosts to leaves",       "leaves",      "between peers",  "leaves to spines", "spines",
                                 "spines to superspines", "superspines", "up to the core", "core switches",    "panels",
                                 "cabinets and PDUs",     "other"};

Story story_of(const Segment& segment) {
  switch (segment.layer) {
    case Segment::Layer::uplink:
      return Story::uplinks;
    case Segment::Layer::spine_uplink:
      return segment.name.ends_with(name_of(Tier::core)) ? Story::core_links : Story::spine_uplinks;
    case Segment::Layer::peer:
      return Story::peer_links;
    default:
      return Story::host_links;
  }
}

Story story_of(const BomLine& line, const Plan& plan) {
  constexpr std::array boxes{Story::leaves, Story::spines, Story::superspines};
  if (plan.catalog->parts[line.part].category == Category::panel) return Story::panels;
  if (line.network == racks_network) return Story::racks;
  if (line.segment == name_of(Tier::core) && plan.catalog->switch_of(line.part) != nullptr) return Story::cores;
  for (const Tier tier : all_tiers) {
    if (line.segment == name_of(tier)) return boxes.at(static_cast<std::size_t>(tier));
  }
  for (const Segment& segment : plan.fabric.segments) {
    if (name_of(segment.network) == line.network &&
        (line.segment == segment.name || line.segment == segment.a_place || line.segment == segment.b_place))
      return story_of(segment);
  }
  return Story::rest;
}

/// The lowest links of the management network and of `dci` are no hosts'.
std::string story_name(Story story, const std::string& network) {
  if (network == name_of(NetworkKind::management) && story == Story::host_links) return "cords";
  if (network == name_of(NetworkKind::management) && story == Story::uplinks) return "uplinks";
  if (network == name_of(NetworkKind::dci) && story == Story::peer_links) return "long links";
  if (network == name_of(NetworkKind::dci) && story == Story::uplinks) return "links to the border";
  if (network == name_of(NetworkKind::dci) && story == Story::leaves) return "border switches";
  return story_names.at(static_cast<std::size_t>(story));
}

}  // namespace

std::vector<TierSum> sum_tiers(const Plan& plan) {
  std::vector<std::string> networks;
  std::map<std::pair<std::ptrdiff_t, Story>, TierSum> sums;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = plan.catalog->parts[line.part];
    if (line.included || part.category == Category::system || part.service) continue;
    if (std::ranges::count(networks, line.network) == 0) networks.push_back(line.network);
    const Story story = story_of(line, plan);
    TierSum& sum = sums[{std::ranges::find(networks, line.network) - networks.begin(), story}];
    sum.network = line.network;
    sum.tier = story_name(story, line.network);
    sum.by_category[part.category] += line.tally;
    sum.tally += line.tally;
  }
  std::vector<TierSum> tiers;
  for (auto& entry : sums) tiers.push_back(std::move(entry.second));
  return tiers;
}

}  // namespace fabricbom::core
