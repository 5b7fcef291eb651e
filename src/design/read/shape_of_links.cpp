// Tells a Clos from other graphs, and finds the pods that devices.csv leaves open.
#include <fmt/core.h>

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <map>

#include "base/components.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

/// The switches of one network, and each pair of them that a link joins.
class SwitchPairs {
 public:
  SwitchPairs(Fabric& fabric, NetworkKind network) : devices_(fabric.devices) {
    for (const Link& link : fabric.links) {
      const Segment& segment = fabric.segments[link.segment];
      if (segment.network == network && segment.joins_switches() && fabric.device_of(link.b).network == network)
        pairs_.emplace_back(fabric.cages[link.a].device.index, fabric.cages[link.b].device.index);
    }
    std::ranges::sort(pairs_);
    pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
  }

  [[nodiscard]] std::string unlike_clos() const {
    const Buckets<std::uint32_t> parts = edge_components(devices_.size(), pairs_);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (std::string reason = unlike_clos(parts[part]); !reason.empty()) return reason;
    }
    return "";
  }

  /// A pod is the leaves and spines that links join below the third tier. One that has no number gets the next.
  void number_pods() {
    std::vector<Edge> lower;
    std::set<std::uint32_t> below_third_tier;
    std::map<Count, Count> last_pods;  // by plane
    for (const auto& [a, b] : pairs_) {
      last_pods[at(a).plane] = std::max({last_pods[at(a).plane], at(a).pod, at(b).pod});
      if (at(b).tier > Tier::spine) below_third_tier.insert(a);
      if (at(a).tier == Tier::leaf && at(b).tier == Tier::spine) lower.emplace_back(a, b);
    }
    const Buckets<std::uint32_t> pods = edge_components(devices_.size(), lower);
    for (std::size_t index = 0; index < pods.size(); ++index) {
      const Edge first = lower[pods[index][0]];
      if (!below_third_tier.contains(first.second)) continue;
      Count number = 0;
      for (const std::uint32_t edge : pods[index])
        number = std::max({number, at(lower[edge].first).pod, at(lower[edge].second).pod});
      if (number == 0) number = ++last_pods[at(first.first).plane];
      for (const std::uint32_t edge : pods[index]) {
        for (const std::uint32_t end : {lower[edge].first, lower[edge].second}) {
          if (at(end).pod == 0) at(end).pod = number;
        }
      }
    }
  }

 private:
  [[nodiscard]] Device& at(std::uint32_t index) const { return devices_[DeviceId{index}]; }
  [[nodiscard]] int tier_at(std::uint32_t index) const { return static_cast<int>(at(index).tier.value()); }

  /// `part` has the pairs of one connected part.
  [[nodiscard]] std::string unlike_clos(std::span<const std::uint32_t> part) const {
    int top = 0;
    for (const std::uint32_t index : part) {
      const auto [a, b] = pairs_[index];
      top = std::max(top, tier_at(b));
      // Two leaves by themselves are a collapsed pair.
      if (tier_at(b) != tier_at(a) + 1 && (part.size() > 1 || tier_at(b) > 0))
        return fmt::format("it has links from {} to {}, such as from {} to {}", at(a).role, at(b).role, at(a).name,
                           at(b).name);
      if (at(b).tier == Tier::core) return "it has a fourth tier";
    }
    std::map<std::uint32_t, std::size_t> tops;  // each one's bit
    for (const std::uint32_t index : part) {
      if (tier_at(pairs_[index].second) == top) tops.try_emplace(pairs_[index].second, tops.size());
    }
    std::map<std::uint32_t, boost::dynamic_bitset<>> reached;
    for (int tier = top; tier > 0; --tier) {
      for (const std::uint32_t index : part) {
        const auto [a, b] = pairs_[index];
        if (tier_at(b) != tier) continue;
        boost::dynamic_bitset<>& own = reached.try_emplace(a, tops.size()).first->second;
        if (tier == top) own.set(tops[b]);
        if (tier < top) own |= reached.try_emplace(b, tops.size()).first->second;
      }
    }
    for (const auto& [index, bits] : reached) {
      if (at(index).tier != Tier::leaf || bits.all()) continue;
      for (const auto& [other, bit] : tops) {
        if (!bits[bit]) return fmt::format("{} has no way up to {}", at(index).name, at(other).name);
      }
    }
    return "";
  }

  IdVector<DeviceId, Device>& devices_;
  std::vector<Edge> pairs_;
};

}  // namespace

void add_shapes(TableReading& reading) {
  for (Network& network : reading.design.networks) {
    if (network.kind == NetworkKind::dci || reading.scenario.network(network.kind)->on_compute_leaves == true) continue;
    SwitchPairs pairs(reading.design.fabric, network.kind);
    network.unlike_clos = pairs.unlike_clos();
    if (network.tiers > 2) pairs.number_pods();
  }
}

}  // namespace fabricbom::core
