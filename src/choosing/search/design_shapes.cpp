#include "choosing/search/design_shapes.hpp"

#include <algorithm>
#include <bit>

#include <cmath>
#include <limits>
#include "base/search.hpp"
#include "design/switch_ports.hpp"
#include "generate/size/attachments.hpp"
#include "generate/size/clos.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/interconnect_size.hpp"
#include "generate/size/leaf_split.hpp"
#include "generate/size/site.hpp"
#include "generate/size/upper_tiers.hpp"
#include "report/outline.hpp"

namespace fabricbom::core {
namespace {

Site grown_to(Count gpus, const Site& site, const Scenario& scenario, const Catalog& catalog) {
  return resized(site, std::max(site.systems(), ceil_div(gpus * site.systems(), site.gpus)), scenario, catalog);
}

/// Whether each leaf starts with the first host of a rack.
bool keeps_racks_whole(const NetworkSize& network, const Site& site) {
  return std::ranges::all_of(network.pieces, [&](const Piece& piece) {
    return std::ranges::all_of(piece.allotments, [&](const Allotment& allotment) {
      const Demand& demand = piece.demands[allotment.demand];
      return (demand.before + allotment.first) % site.groups[network.attachments[demand.index].group].hosts_per_rack ==
             0;
    });
  });
}

/// The hosts of a site on leaves of one size.
struct Leaves {
  std::vector<LeafTier> pieces;
  Count count = 0;
  Count host_links = 0;
  Speed fullest;
  Count most_gpus = 0;
  Count least_free = std::numeric_limits<Count>::max();  ///< of a piece's links down
  bool one_each = true;                                  ///< no piece has two that would need joining
  bool whole_racks = false;
};

/// Whether one of the `others` has no more switches or links in any tier, and no larger blast radius. Room to grow
/// allows millions of splits and pods, nearly all of which only add ports.
bool is_dominated(const DesignShape& shape, std::span<const DesignShape> others) {
  return std::ranges::any_of(others, [&shape](const DesignShape& other) {
    return std::ranges::equal(other.switches, shape.switches, std::less_equal{}) &&
           std::ranges::equal(other.links, shape.links, std::less_equal{}) && other.blast_radius <= shape.blast_radius;
  });
}

class ShapeLister {
 public:
  ShapeLister(const Request& request, const DesignBrief& brief, const NetworkSize* start)
      : scenario_(request.scenario),
        catalog_(*request.catalog),
        brief_(brief),
        start_(start),
        spec_(*scenario_.network(NetworkKind::compute)),
        site_(make_site(scenario_, catalog_)) {
    Warnings ignored;
    result_.network = attach_hosts(spec_, site_, catalog_, ignored);
    if (brief.grow_to) grown_ = grown_to(*brief.grow_to, site_, scenario_, catalog_);
    spec_.oversubscription = {brief.oversubscription.value(), {}};
    spec_.leaf.down = spec_.leaf.up = spec_.two_tiers_up_to = spec_.spine.per_plane = {};
    spec_.fit_leaves = spec_.whole_racks = spec_.cheapest_split = {};
    result_.network.within_halls = spec_.within_halls == true;
  }

  DesignShapes list() {
    const LeafPorts ports(spec_, result_.network, catalog_);
    const Count step = ports.down().mode.ports;
    const bool keeps_leaf = keeps(Choice::leaf);
    Filling last;
    for (Count down = keeps_leaf ? start_->pieces[0].down : step; down <= ports.down().radix(); down += step) {
      if (keeps_leaf && down > start_->pieces[0].down) break;
      add_one_tier(down, last);
    }
    if (!allows(2) && !allows(3)) return std::move(result_);
    last = {};
    const Count first = grown_ && !keeps_leaf ? least_down_to_grow(ports, automatic) : step;
    if (grown_) thresholds_ = {first, least_down_to_grow(ports, 2)};
    for (Count down = keeps_leaf ? start_->pieces[0].down : first; ports.holds({down, 1}); down += step) {
      if (keeps_leaf && down > start_->pieces[0].down) break;
      add_upper_tiers(down, ports, last);
    }
    return std::move(result_);
  }

 private:
  using Filling = std::tuple<Count, Speed, bool>;

  [[nodiscard]] bool keeps(Choice choice) const { return start_ != nullptr && brief_.kept.contains(choice); }
  [[nodiscard]] bool allows(Count tiers) const { return !keeps(Choice::tiers) || tiers == start_->tiers(); }
  [[nodiscard]] Count manager_links() const { return spec_.fabric_managers.value_or(0) * links_per_fabric_manager; }

  /// The fewest links down a leaf with which so many tiers hold the grown site.
  [[nodiscard]] Count least_down_to_grow(const LeafPorts& ports, Count tiers) const {
    const Count step = ports.down().mode.ports;
    const auto is_too_few = [&](Count cages) {
      return ports.holds({cages * step, 1}) && !leaves_of(*grown_, cages * step, ports.up().mode.ports, tiers);
    };
    return step * (1 + largest_passing(0, ports.down().radix() / step, is_too_few));
  }

  /// Only the leaves are wanted, so the tiers above them are sized without the scenario's limits.
  [[nodiscard]] std::optional<Leaves> leaves_of(const Site& site, Count down, Count up, Count tiers) const {
    NetworkSpec spec = spec_;
    spec.oversubscription = {};
    spec.spine.even = {};
    spec.pod.min_leaves = {};
    spec.tiers = {tiers, {}};
    spec.leaf.down = {down, {}};
    if (up > 0) spec.leaf.up = {up, {}};
    const std::optional<NetworkSize> network = try_sizing(spec, scenario_, site, catalog_);
    if (!network) return std::nullopt;
    Leaves leaves{.whole_racks = keeps_racks_whole(*network, site)};
    for (const Piece& piece : network->pieces) {
      LeafTier& tier =
          leaves.pieces.emplace_back(LeafTier{count_of(piece.leaves), piece.sides, down, up, 0, {}, piece.outward});
      std::map<Count, Count> by_section;
      tier.in_several_halls = site.parts_of(network->zones[piece.zone], Span::hall).size() > 1;
      for (const LeafSize& leaf : piece.leaves) {
        ++by_section[leaf.section];
        LeafLoad load;
        Count gpus = 0;
        for (const Allotment& allotment : piece.allotments_of(leaf)) {
          const Demand& demand = piece.demands[allotment.demand];
          const SystemGroup& group = site.groups[network->attachments[demand.index].group];
          load.add(demand, allotment.nodes);
          gpus += allotment.nodes * ceil_div(group.gpus / group.hosts, piece.sides);
        }
        tier.links += load.ports;
        leaves.fullest = std::max(leaves.fullest, load.bandwidth);
        leaves.most_gpus = std::max(leaves.most_gpus, gpus);
      }
      for (const auto& section : by_section) tier.by_section.push_back(section.second);
      leaves.count += tier.leaves;
      leaves.host_links += tier.links;
      leaves.least_free = std::min(leaves.least_free, tier.leaves * down - tier.links);
      leaves.one_each = leaves.one_each && (tier.leaves == 1 || spec.rail_only == true) && piece.outward.links() == 0;
    }
    return leaves;
  }

  /// A larger `down` that fills the leaves as the last one did is the same design, unless it makes room for growth or
  /// for the fabric managers. With growth, past 64 links down, only the first `down` for each count of leaves is new.
  [[nodiscard]] bool is_wanted(const Leaves& leaves, bool may_grow_better, Filling& last) const {
    const Filling filling(leaves.count, grown_ ? Speed{} : leaves.fullest, grown_ && leaves.whole_racks);
    const bool is_new = std::exchange(last, filling) != filling;
    return (is_new || (grown_ && may_grow_better) ||
            (manager_links() > 0 && leaves.least_free < manager_links() + leaves.count * limits::ports_per_cage)) &&
           leaves.most_gpus <= brief_.blast_radius.value_or(leaves.most_gpus) &&
           (leaves.whole_racks || !brief_.whole_racks);
  }

  void add_one_tier(Count down, Filling& last) {
    const auto is_joined = [&](const std::optional<Leaves>& leaves) {
      return leaves &&
             (leaves->one_each || (start_ != nullptr && start_->tiers() == 1 &&
                                   leaves->count <= count_of(start_->pieces) * count_of(start_->pieces[0].leaves)));
    };
    if (!allows(1)) return;
    const std::optional<Leaves> leaves = leaves_of(site_, down, 0, 1);
    if (is_joined(leaves) && is_wanted(*leaves, true, last) && (!grown_ || is_joined(leaves_of(*grown_, down, 0, 1))))
      result_.shapes.push_back({down, 0, 1, 0, {leaves->count}, {leaves->host_links}, leaves->most_gpus});
  }

  void add_upper_tiers(Count down, const LeafPorts& ports, Filling& last) {
    const Count step = ports.up().mode.ports;
    std::optional<Leaves> leaves = leaves_of(site_, down, step, automatic);
    if (!leaves || !is_wanted(*leaves, down <= 64 || std::ranges::count(thresholds_, down) > 0, last) ||
        !ports.holds({down, ports.least_up(leaves->fullest)}))
      return;
    std::optional<Leaves> later = grown_ ? leaves_of(*grown_, down, step, automatic) : leaves;
    if (!later) return;
    const std::size_t first_shape = result_.shapes.size();
    const Count least = ports.least_up(manager_links() > 0 ? result_.network.link_speed * down
                                                           : std::max(leaves->fullest, later->fullest));
    const UpperTierRules rules(spec_, result_.network, catalog_);
    for (Count up = least; up <= 2 * least && ports.holds({down, up}); up += step) {
      if (keeps(Choice::leaf) && up != start_->pieces[0].up) continue;
      DesignShape shape{down, up, 2, 0, {leaves->count}, {leaves->host_links, leaves->count * up}, leaves->most_gpus};
      const auto add = [&](Count tiers) {
        shape.tiers = tiers;
        DesignShape grown = shape;
        DesignShape own = shape;
        if (!size_above(*leaves, rules, own)) return false;
        if (grown_ && is_dominated(own, std::span(result_.shapes).subspan(first_shape))) return true;
        if (grown_ && !size_above(*later, rules, grown)) return false;
        if (own.blast_radius <= brief_.blast_radius.value_or(own.blast_radius)) result_.shapes.push_back(own);
        return true;
      };
      if ((allows(2) && add(2)) || !allows(3)) continue;
      const auto [smallest, largest] = pod_range(*later, rules, up);
      // Past 64 leaves, pods that differ by a few percent are not all tried.
      for (shape.pod = smallest; shape.pod <= largest;
           shape.pod +=
           std::max<Count>(1, static_cast<Count>(std::bit_floor(static_cast<std::uint64_t>(shape.pod))) / 32)) {
        if (shape.pod >= 64 && shape.pod == smallest && largest > smallest)
          shape.pod = std::min(largest, round_up(shape.pod, 16));
        add(3);
      }
    }
  }

  std::pair<Count, Count> pod_range(Leaves& leaves, const UpperTierRules& rules, Count up) {
    if (keeps(Choice::pod) && start_->tiers() == 3)
      return {start_->pieces[0].upper.leaves_per_pod, start_->pieces[0].upper.leaves_per_pod};
    LeafTier& largest = *std::ranges::max_element(leaves.pieces, {}, &LeafTier::leaves);
    largest.up = up;
    spec_.pod.min_leaves = {};
    const Expected<UpperTiers> upper = attempt([&] { return rules.size(largest, 3); });
    if (!upper) return {1, 0};
    return {ceil_div(largest.leaves / upper->islands, upper->superspine_ports),
            std::min(upper->spine_ports, largest.leaves)};
  }

  /// Fills in the shape's upper tiers. False if they cannot be built, or only with larger pods.
  bool size_above(Leaves& leaves, const UpperTierRules& rules, DesignShape& shape) {
    spec_.pod.min_leaves = {shape.pod, {}};
    for (LeafTier& piece : leaves.pieces) {
      piece.up = shape.up;
      const Expected<UpperTiers> upper = attempt([&] { return rules.size(piece, shape.tiers); });
      if (!upper || (shape.tiers == 3 && upper->leaves_per_pod != shape.pod)) return false;
      // A lone spine takes its pod with it. Half, as some leaves may be far from full.
      if (upper->spines_per_pod == 1)
        shape.blast_radius =
            std::max(shape.blast_radius,
                     (std::min(upper->leaves_per_pod, piece.leaves) / piece.sides - 1) * leaves.most_gpus / 2);
      shape.switches[1] += upper->spines();
      shape.switches[2] += upper->superspines();
      shape.links[2] += upper->spines() * upper->spine_up;
    }
    return true;
  }

  const Scenario& scenario_;
  const Catalog& catalog_;
  const DesignBrief& brief_;
  const NetworkSize* start_;
  NetworkSpec spec_;
  Site site_;
  std::optional<Site> grown_;
  std::array<Count, 2> thresholds_{};  ///< the least `down` that can grow at all, and in two tiers
  DesignShapes result_;
};

}  // namespace

DesignShapes list_shapes(const Request& request, const DesignBrief& brief, const NetworkSize* start) {
  return ShapeLister(request, brief, start).list();
}

bool can_grow(const Plan& plan, Count gpus) {
  const auto form_of = [](const NetworkSize& network) {
    const Piece& piece = network.pieces[0];
    return std::tuple(piece.down, piece.up, piece.upper.tiers, piece.upper.tiers == 3 ? piece.upper.leaves_per_pod : 0);
  };
  const std::optional<NetworkSize> grown =
      try_sizing(*plan.scenario.network(NetworkKind::compute), plan.scenario,
                 grown_to(gpus, plan.site, plan.scenario, *plan.catalog), *plan.catalog);
  return grown && form_of(*grown) == form_of(plan.sizing->network(NetworkKind::compute));
}

Count fewest_switches(const Plan& plan, Ratio oversubscription) {
  const NetworkSpec& spec = *plan.scenario.network(NetworkKind::compute);
  const NetworkSize& network = plan.sizing->network(NetworkKind::compute);
  const std::array speeds{network.link_speed, network.uplink_speed, network.spine_uplink_speed};
  const std::array ratios{oversubscription, spec.spine.oversubscription.value_or(Ratio{})};
  Count switches = 0;
  for (const Piece& piece : network.pieces) {
    auto down = static_cast<double>(host_bandwidth(piece, network).raw);
    for (std::size_t tier = 0; tier < static_cast<std::size_t>(network.tiers()); ++tier) {
      const SwitchModel& model = plan.catalog->switches[*spec.hardware(all_tiers.at(tier)).model];
      const auto filled = [&](double bandwidth, Speed speed) {
        return bandwidth / static_cast<double>(speed.raw * find_ports(model, speed).value().radix());
      };
      const bool is_top = static_cast<Count>(tier) + 1 == network.tiers();
      const double up = is_top ? 0 : down * quotient(ratios.at(tier).up, ratios.at(tier).down);
      switches += static_cast<Count>(
          std::ceil(filled(down, speeds.at(tier)) + (is_top ? 0 : filled(up, speeds.at(tier + 1))) - 1e-9));
      down = up;
    }
  }
  return switches;
}

}  // namespace fabricbom::core
