#include "planning/clos.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/search.hpp"
#include "model/limits.hpp"
#include "planning/attachments.hpp"
#include "planning/demands.hpp"
#include "planning/leaf_split.hpp"
#include "planning/switch_ports.hpp"
#include "planning/upper_tiers.hpp"

namespace fabricbom::core {
namespace {

class PlaneSizer {
 public:
  PlaneSizer(const NetworkSpec& spec, const NetworkSize& network, const Site& site, const Catalog& catalog,
             std::vector<Demand> demands)
      : spec_(spec), network_(network), site_(site), ports_(spec, network, catalog), rules_(spec, network, catalog) {
    plane_.demands = std::move(demands);
    plane_.sides = network.rails;
  }

  /// Any plane but the first has the first one's tiers and sides, so that paths are alike in all.
  PlaneSize size(const PlaneSize* first, Warnings& warnings) {
    const Count tiers = first != nullptr ? first->upper.tiers : spec_.tiers.value_or(automatic);
    LeafSplit split = ports_.split();
    if (tiers <= 1 && collapse(warnings)) return std::move(plane_);
    if (spec_.pack_rails.value_or(false)) pack_rails(ports_.budget(split), first != nullptr ? first->sides : 1);
    const Count units = units_for(split);
    const bool pooled = spec_.layout == LeafLayout::pooled;
    const bool one_tier = tiers == 1 || (tiers == automatic && units * plane_.sides == 1 && !spec_.spine.per_plane);
    if (one_tier && units > 1) refuse_one_tier(split);
    // Refused at the full split, so that the message has the switch's real limit, and before any long list is made.
    if (!one_tier && (!pooled || units * plane_.sides > limits::switches_per_plane)) {
      plane_.upper = rules_.size(leaf_tier(units * plane_.sides, split), tiers);
    }
    if (units * plane_.sides > limits::switches_per_plane) {
      refuse({}, std::string(too_large),
             fmt::format("the {} network needs more leaves than the limit of {}", spec_.name(),
                         grouped(limits::switches_per_plane)),
             "");
    }

    const bool fit = spec_.fit_leaves.value_or(false) && !one_tier;
    if (fit && !pooled) split.down = even_down(split, units);
    Speed heaviest = set_leaves(fill(split));
    if (spec_.fabric_managers.value_or(0) > 0) heaviest = network_.link_speed * split.down;
    if (fit) split.up = cheapest_up(split, heaviest, tiers);
    plane_.down = split.down;
    if (!one_tier) {
      plane_.up = split.up;
      plane_.upper = rules_.size(leaf_tier(count_of(plane_.leaves), split), tiers);
      rules_.assign_pods(plane_);
      warn_of_awkward_uplinks(split, warnings);
    }
    return std::move(plane_);
  }

 private:
  [[nodiscard]] LeafFill fill(LeafSplit split) const {
    return (spec_.layout == LeafLayout::pooled ? fill_pooled : fill_by_rail)(plane_.demands, plane_.sides,
                                                                             ports_.budget(split));
  }

  [[nodiscard]] LeafTier leaf_tier(Count leaves, LeafSplit split) const {
    Count links = 0;
    for (const Demand& demand : plane_.demands) links += demand.nodes * demand.links * plane_.sides;
    return {leaves, plane_.sides, split.down, split.up, links};
  }

  [[nodiscard]] Count units_for(LeafSplit split) const {
    if (const auto units = count_units(plane_.demands, ports_.budget(split))) return *units;
    refuse(first_by_user(spec_.place, spec_.leaf.down, spec_.rails, spec_.model), "port-budget",
           fmt::format("one host or endpoint needs more of a leaf than the {} that those of the {} network take",
                       counted(split.down, "link"), spec_.name()),
           "raise leaf.down, or use more rails");
  }

  [[noreturn]] void refuse_one_tier(LeafSplit split) const {
    refuse(spec_.tiers.place, std::string(too_large),
           fmt::format("with one tier, each rail of the {} network must fit one leaf of {} ports, but it needs {}",
                       spec_.name(), split.down, grouped(leaf_tier(0, split).links / plane_.sides)),
           fmt::format("set networks.{}.tiers to auto", spec_.name()));
  }

  /// Makes the plane two switches joined directly, if the scenario allows that at this size and all fits.
  bool collapse(Warnings& warnings) {
    if (!spec_.collapse) return false;
    const auto step = std::ranges::lower_bound(*spec_.collapse, site_.gpus, {}, &Collapse::up_to_gpus);
    if (step == spec_.collapse->end()) return false;
    const LeafSplit split{ports_.most_down(step->peer_links), step->peer_links};
    if (plane_.sides != 2 || network_.planes.size() > 1 || split.down == 0 ||
        count_units(plane_.demands, ports_.budget(split)) != 1) {
      warnings.push_back(
          {"unused-setting",
           fmt::format("the {} network is not collapsed, as it does not fit one pair of switches with {} between them",
                       spec_.name(), counted(step->peer_links, "link"))});
      return false;
    }
    set_leaves(fill(split));
    plane_.down = split.down;
    plane_.peer_links = split.up;
    return true;
  }

  /// Puts as many rails on a leaf as leave the plane one unit.
  void pack_rails(const LeafLoad& budget, Count least_sides) {
    for (Count per_leaf = network_.rails / least_sides; per_leaf > 1; --per_leaf) {
      std::vector<Demand> packed = plane_.demands;
      for (Demand& demand : packed) demand.links *= per_leaf;
      if (network_.rails % per_leaf != 0 || count_units(packed, budget) != 1) continue;
      plane_.demands = std::move(packed);
      plane_.sides = network_.rails / per_leaf;
      return;
    }
  }

  /// The fewest links down, in whole cages, that take no more leaves: 72 hosts are 36 + 36, not 64 + 8.
  /// Fabric managers get their ports too, if the leaves have them.
  [[nodiscard]] Count even_down(LeafSplit split, Count units) const {
    const Count step = ports_.down().mode.ports;
    const Count too_few = largest_passing(0, split.down / step, [&](Count cages) {
      return count_units(plane_.demands, ports_.budget({cages * step, split.up})) != units;
    });
    const Count managers = spec_.fabric_managers.value_or(0) * links_per_fabric_manager;
    const Count with_managers = ceil_div(leaf_tier(0, split).links + managers, units * plane_.sides);
    return std::min(split.down, std::max((too_few + 1) * step, round_up(with_managers, step)));
  }

  /// The least that the ratio needs can be a poor choice: 46 uplinks take 23 spines where 48 take 3.
  [[nodiscard]] Count cheapest_up(LeafSplit split, Speed heaviest, Count tiers) const {
    Count best = split.up;
    std::optional<Count> least;
    for (Count up = ports_.least_up(heaviest); up <= split.up; up += ports_.up().mode.ports) {
      const auto weight = rules_.weight(leaf_tier(count_of(plane_.leaves), {split.down, up}), tiers);
      if (weight && (!least || *weight < *least)) {
        least = weight;
        best = up;
      }
    }
    return best;
  }

  /// Returns the bandwidth on the fullest leaf.
  Speed set_leaves(const LeafFill& fill) {
    Speed heaviest;
    const SwitchId model = *spec_.hardware(Tier::leaf).model;
    Count near_rack = site_.racks / 2;
    for (const std::vector<Allotment>& allotments : fill) {
      LeafLoad load;
      const Count index = count_of(plane_.leaves);
      Count side = spec_.layout == LeafLayout::pooled ? index * plane_.sides / count_of(fill) : index % plane_.sides;
      Count most_hosts = 0;
      for (const Allotment& allotment : allotments) {
        const Demand& demand = plane_.demands[allotment.demand];
        load.add(demand, allotment.nodes);
        if (demand.kind != Demand::Kind::hosts) continue;
        side = most_hosts == 0 || side == allotment.side ? allotment.side : LeafSize::several_sides;
        if (allotment.nodes <= most_hosts) continue;
        most_hosts = allotment.nodes;
        near_rack =
            site_.groups[network_.attachments[demand.index].group].rack_of_host(allotment.first + allotment.nodes / 2);
      }
      plane_.leaves.push_back({model, side, 0, count_of(plane_.allotments), count_of(allotments), near_rack});
      plane_.allotments.insert(plane_.allotments.end(), allotments.begin(), allotments.end());
      heaviest = std::max(heaviest, load.bandwidth);
    }
    return heaviest;
  }

  void warn_of_awkward_uplinks(LeafSplit split, Warnings& warnings) const {
    const UpperTiers& upper = plane_.upper;
    LeafTier leaves = leaf_tier(count_of(plane_.leaves), split);
    if (spec_.spine.per_plane || upper.spines() <= 2 * rules_.ideal_spines(leaves, upper)) return;
    // The nearest count that does at least twice as well; one that keeps the ratio wins a tie.
    for (Count distance = 1; distance < split.up; ++distance) {
      for (const Count up : {split.up + distance, split.up - distance}) {
        leaves.up = up;
        if (!ports_.holds({split.down, up}) || up % ports_.up().mode.ports != 0 || !rules_.weight(leaves, upper.tiers))
          continue;
        const Count spines = rules_.size(leaves, upper.tiers).spines();
        if (2 * spines >= upper.spines()) continue;
        warnings.push_back(
            {"awkward-uplinks",
             fmt::format("{} uplinks divide badly, so a plane of the {} network takes {} spines; with `leaf: {{down: "
                         "{}, up: {}}}` it would take {}",
                         split.up, spec_.name(), grouped(upper.spines()), split.down, up, grouped(spines))});
        return;
      }
    }
  }

  const NetworkSpec& spec_;
  const NetworkSize& network_;
  const Site& site_;
  LeafPorts ports_;
  UpperTierRules rules_;
  PlaneSize plane_;
};

}  // namespace

NetworkSize size_host_network(const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                              const Catalog& catalog, Count managed_leaves, Warnings& warnings) {
  NetworkSize network = attach_hosts(spec, site, catalog, warnings);
  const bool planes_alike = std::ranges::all_of(
      network.attachments, [&](const Attachment& a) { return a.planes == count_of(network.planes); });
  for (Count plane = 0; plane < count_of(network.planes); ++plane) {
    if (plane > 0 && planes_alike) {
      network.planes[plane] = network.planes[0];
      continue;
    }
    PlaneSizer sizer(spec, network, site, catalog,
                     list_demands(spec, network, plane, scenario, site, catalog, managed_leaves));

    network.planes[plane] = sizer.size(plane == 0 ? nullptr : network.planes.data(), warnings);
  }
  return network;
}

}  // namespace fabricbom::core
