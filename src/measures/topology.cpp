#include "measures/topology.hpp"

#include <algorithm>
#include <tuple>

namespace fabricbom::core {

namespace {

constexpr std::size_t most_pod_kinds = 3;
/// Up to this many pieces are each drawn, even if they are alike.
constexpr Count most_pieces_apart = 4;

/// Where a switch's links are counted.
struct Home {
  PieceOutline* piece = nullptr;
  PodOutline* pod = nullptr;
};

struct GrowingPiece {
  PieceOutline outline;
  std::map<Count, PodOutline> pods;
};
using GrowingPieces = std::map<std::tuple<NetworkKind, Count, Count>, GrowingPiece>;

IdVector<DeviceId, Home> house_switches(const Fabric& fabric, GrowingPieces& pieces) {
  IdVector<DeviceId, Home> homes(fabric.devices.size());
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (!device.tier || device.network == NetworkKind::dci) continue;
    GrowingPiece& piece = pieces[{device.network.value(), std::max<Count>(device.plane, 1) - 1, device.zone}];
    homes[id].piece = &piece.outline;
    if (device.tier >= Tier::superspine) {
      piece.outline.superspines.push_back(id);
      continue;
    }
    PodOutline& pod = *(homes[id].pod = &piece.pods[device.pod]);
    pod.numbers = {device.pod};
    (device.tier == Tier::leaf ? pod.leaves : pod.spines).push_back(id);
  }
  return homes;
}

/// The counts that a link adds to: at most one for each of its ends.
std::array<Count*, 2> counters_of(const Link& link, const Fabric& fabric, const IdVector<DeviceId, Home>& homes) {
  const Segment& segment = fabric.segments[link.segment];
  const Home& a = homes[fabric.cages[link.a].device];
  const Home& b = homes[fabric.cages[link.b].device];
  const auto in = [&](LinkCounts& counts, std::string_view name = {}) {
    return &counts[{std::string(name), segment.speed}];
  };
  if (segment.network == NetworkKind::dci) {
    const auto outward = [&](const Home& end) {
      return end.piece != nullptr ? in(end.piece->outward, name_of(segment.network)) : nullptr;
    };
    return {outward(a), outward(b)};
  }
  if (!segment.joins_switches()) return {in(b.pod->down, segment.a_place)};
  if (const NetworkKind upper = fabric.device_of(link.b).network.value(); upper != fabric.device_of(link.a).network)
    return {in(a.piece->outward, name_of(upper)), in(b.pod->down, name_of(fabric.device_of(link.a).network.value()))};
  if (segment.layer == Segment::Layer::peer) return {in(a.pod->peers)};
  return {in(segment.layer == Segment::Layer::uplink ? a.pod->uplinks : a.pod->spine_uplinks)};
}

void count_links(const Plan& plan, const IdVector<DeviceId, Home>& homes) {
  const Fabric& fabric = plan.fabric;
  // Links of one segment between the same two pods, or top tiers, add to the same counts.
  const auto group_of = [&](CageId cage) {
    const Home& home = homes[fabric.cages[cage].device];
    return reinterpret_cast<std::uintptr_t>(home.pod != nullptr ? static_cast<const void*>(home.pod) : home.piece);
  };
  IdVector<SegmentId, std::map<std::pair<std::uintptr_t, std::uintptr_t>, std::array<Count*, 2>>> counters(
      fabric.segments.size());
  for (const Link& link : fabric.links) {
    const auto [known, is_new] = counters[link.segment].try_emplace({group_of(link.a), group_of(link.b)});
    if (is_new && plan.network(fabric.segments[link.segment].network).is_clos())
      known->second = counters_of(link, fabric, homes);
    for (Count* counter : known->second) {
      if (counter != nullptr) ++*counter;
    }
  }
}

bool same_switches(const std::vector<DeviceId>& a, const std::vector<DeviceId>& b, const Fabric& fabric) {
  return std::ranges::is_permutation(
      a, b, [&](DeviceId one, DeviceId other) { return fabric.devices[one].part == fabric.devices[other].part; });
}

bool same_pod(const PodOutline& a, const PodOutline& b, const Fabric& fabric) {
  return std::tie(a.down, a.peers, a.uplinks, a.spine_uplinks) ==
             std::tie(b.down, b.peers, b.uplinks, b.spine_uplinks) &&
         same_switches(a.leaves, b.leaves, fabric) && same_switches(a.spines, b.spines, fabric);
}

bool same_piece(const PieceOutline& a, const PieceOutline& b, const Fabric& fabric) {
  return a.outward == b.outward && same_switches(a.superspines, b.superspines, fabric) &&
         std::ranges::equal(a.pods, b.pods, [&](const PodOutline& one, const PodOutline& other) {
           return one.numbers.size() == other.numbers.size() && one.added_up == other.added_up &&
                  same_pod(one, other, fabric);
         });
}

void add_pod(PodOutline& sum, const PodOutline& pod) {
  sum.numbers.push_back(pod.numbers.front());
  sum.leaves.insert(sum.leaves.end(), pod.leaves.begin(), pod.leaves.end());
  sum.spines.insert(sum.spines.end(), pod.spines.begin(), pod.spines.end());
  for (const auto counts : {&PodOutline::down, &PodOutline::peers, &PodOutline::uplinks, &PodOutline::spine_uplinks}) {
    for (const auto& [key, links] : pod.*counts) (sum.*counts)[key] += links;
  }
}

std::vector<PodOutline> kinds_of_pod(const std::map<Count, PodOutline>& pods, const Fabric& fabric) {
  std::vector<PodOutline> kinds;
  for (const auto& entry : pods) {
    const auto like =
        std::ranges::find_if(kinds, [&](const PodOutline& kind) { return same_pod(kind, entry.second, fabric); });
    if (like == kinds.end()) {
      kinds.push_back(entry.second);
    } else {
      like->numbers.push_back(entry.first);
    }
  }
  if (kinds.size() <= most_pod_kinds) return kinds;
  std::ranges::stable_sort(kinds, std::greater{}, &PodOutline::times);
  kinds.resize(most_pod_kinds - 1);
  PodOutline rest{.added_up = true};
  for (const auto& entry : pods) {
    const auto has_it = [&](const PodOutline& kind) { return std::ranges::binary_search(kind.numbers, entry.first); };
    if (std::ranges::none_of(kinds, has_it)) add_pod(rest, entry.second);
  }
  kinds.push_back(std::move(rest));
  return kinds;
}

}  // namespace

std::vector<NetworkOutline> outline_topology(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  GrowingPieces grown;
  count_links(plan, house_switches(fabric, grown));
  std::vector<NetworkOutline> networks;
  for (const Network& network : plan.networks) {
    if (network.kind == NetworkKind::dci) continue;
    std::vector<PieceOutline>& kinds = networks.emplace_back(NetworkOutline{&network}).pieces;
    if (!network.is_clos()) continue;
    const auto first = grown.lower_bound({network.kind, 0, 0});
    const auto last = grown.lower_bound({network.kind, network.planes, 0});
    const bool are_many = std::distance(first, last) > most_pieces_apart;
    for (auto piece = first; piece != last; ++piece) {
      GrowingPiece& own = piece->second;
      own.outline.pods = kinds_of_pod(own.pods, fabric);
      auto like = std::ranges::find_if(
          kinds, [&](const PieceOutline& kind) { return are_many && same_piece(kind, own.outline, fabric); });
      if (like == kinds.end()) like = kinds.insert(like, std::move(own.outline));
      like->pieces.push_back({std::get<1>(piece->first), std::get<2>(piece->first)});
    }
  }
  return networks;
}

}  // namespace fabricbom::core
