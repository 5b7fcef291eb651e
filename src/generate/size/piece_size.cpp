#include "generate/size/piece_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "base/search.hpp"
#include "design/switch_ports.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/fabric_managers.hpp"
#include "generate/size/leaf_fitter.hpp"
#include "generate/size/leaf_split.hpp"
#include "generate/size/shared_pair.hpp"
#include "generate/size/subnets.hpp"
#include "generate/size/upper_tiers.hpp"

namespace fabricbom::core {
namespace {

class PieceSizer {
 public:
  PieceSizer(const NetworkSpec& spec, const NetworkSize& network, const Scenario& scenario, const Site& site,
             const Catalog& catalog, Piece piece)
      : spec_(spec),
        network_(network),
        site_(site),
        ports_(spec, network, catalog),
        rules_(spec, network, catalog),
        manager_ports_(ports_kept_for_managers(spec, scenario.recipe)),
        piece_(std::move(piece)),
        fitter_(piece_, spec, network, site, ports_, rules_, manager_ports_) {
    piece_.sides = network.rails;
  }

  Piece size(Count tiers, Count least_sides, SizeDetail detail, Warnings& warnings) {
    LeafSplit split = ports_.split();
    // `dci` ends on a top tier that has no hosts.
    const bool needs_spines = spec_.spine.per_plane || piece_.outward.links() > 0;
    if (tiers <= 1 && !needs_spines && collapse(warnings)) return std::move(piece_);
    if (network_.on_compute_leaves) refuse_pair(spec_, "`collapse` has no step for this size");
    if (spec_.lends_leaves && network_.planes == 1) least_sides = 2;
    // Rails that nothing joins need no uplinks while each fits one whole switch.
    if (const LeafSplit whole{spec_.leaf.down.value_or(ports_.down().radix()), 0};
        spec_.rail_only == true && tiers == automatic && !needs_spines && !spec_.leaf.up &&
        count_units(piece_.demands, ports_.budget(split)) > 1 && count_units(piece_.demands, ports_.budget(whole)) == 1)
      split = whole;
    const Piece unpacked = piece_;
    if (spec_.pack_rails.value_or(false)) pack_rails(split, least_sides, tiers == 1 ? manager_ports_ : 0);
    const Count units = units_for(split);
    const bool pooled = spec_.layout == LeafLayout::pooled;
    const bool lone_leaves = units == 1 && (piece_.sides == 1 || spec_.rail_only == true);
    const bool one_tier = tiers == 1 || (tiers == automatic && lone_leaves && !needs_spines);
    if (one_tier && units > 1) refuse_one_tier(split);
    if (one_tier && !widen_for_managers(split)) {
      if (tiers == 1) refuse_one_tier(split);
      piece_ = unpacked;
      return size(2, least_sides, detail, warnings);
    }
    // Refused at the full split, so that the message has the switch's real limit, and before any long list is made.
    if (!one_tier && (!pooled || units * piece_.sides > limits::switches_per_plane)) {
      piece_.upper = rules_.size(explained(fitter_.tier_of(units * piece_.sides, split)), tiers);
    }
    if (units * piece_.sides > limits::switches_per_plane) {
      refuse({}, std::string(too_large),
             fmt::format("the {} network needs more leaves than the limit of {}", spec_.name(),
                         grouped(limits::switches_per_plane)),
             "");
    }
    if (detail == SizeDetail::outline && !one_tier && !pooled) return std::move(piece_);

    const bool fit = spec_.fit_leaves.value_or(false) && !one_tier;
    if (fit && !pooled)
      split.down = spec_.cheapest_split == true && detail == SizeDetail::whole ? fitter_.cheapest_down(split, tiers)
                                                                               : fitter_.even_down(split);
    const std::vector<LeafFill> fills = fitter_.fill_with_managers(split);
    set_leaves(fills);
    if (fit) split.up = fitter_.cheapest_up(fills, split, tiers);
    piece_.down = split.down;
    if (!one_tier) {
      piece_.up = split.up;
      piece_.upper = rules_.size(explained(fitter_.tier_of(fills, split)), tiers);
      rules_.assign_pods(piece_);
      warn_of_awkward_uplinks(fitter_.tier_of(fills, split), warnings);
    }
    return std::move(piece_);
  }

 private:
  /// A leaf without uplinks is a subnet by itself, and can give their ports to its fabric managers.
  bool widen_for_managers(LeafSplit& split) const {
    if (manager_ports_ == 0) return true;
    for (LeafSplit wider = split; wider.down <= spec_.leaf.down.value_or(ports_.down().radix());
         wider = {wider.down + ports_.down().mode.ports, 0}) {
      if (!fitter_.spare_ports(wider).on_each(fitter_.fill(wider), manager_ports_)) continue;
      split = wider;
      return true;
    }
    return false;
  }

  /// Its refusals say who finds no port.
  [[nodiscard]] LeafTier explained(LeafTier tier) const {
    tier.shortfall = [this, split = LeafSplit{tier.down, tier.up}](Count most) {
      return shortfall(most / piece_.sides, split);
    };
    return tier;
  }

  /// The end of a refusal: who finds no port on so many units. Hosts come first, so endpoints are the first to lack.
  [[nodiscard]] std::string shortfall(Count units, LeafSplit split) const {
    const std::vector<Count> nodes = nodes_beyond(units, piece_.demands, ports_.budget(split));
    std::vector<std::string> lacking;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      Demand demand = piece_.demands[index];
      demand.nodes = nodes[index];
      if (demand.nodes == 0) continue;
      lacking.push_back(fmt::format("{} of {} short for {}",
                                    counted(demand.nodes * demand.links * piece_.sides, "port"),
                                    to_text(demand.ports.mode.speed), nodes_text(demand, spec_)));
    }
    if (lacking.empty() && manager_ports_ > 0)
      return "; that leaves too few for the fabric managers (`fabric_managers`)";
    return lacking.empty()
               ? ""
               : fmt::format("; it is {}{}", piece_.outward.links() > 0 ? "at least " : "", listed(lacking, "and"));
  }

  [[nodiscard]] Count units_for(LeafSplit split) const {
    if (const auto units = count_units(piece_.demands, ports_.budget(split))) return *units;
    refuse(first_by_user(spec_.place, spec_.leaf.down, spec_.rails, spec_.model), "port-budget",
           fmt::format("a host or endpoint needs {} on one leaf, but a leaf of the {} network has {}",
                       counted(std::ranges::max(piece_.demands, {}, &Demand::links).links, "port"), spec_.name(),
                       counted(split.down, "downlink")),
           "raise leaf.down, or use more rails");
  }

  [[noreturn]] void refuse_one_tier(LeafSplit split) const {
    refuse(spec_.tiers.place, std::string(too_large),
           fmt::format("with one tier, each rail of the {} network must fit one leaf of {} ports{}", spec_.name(),
                       split.down, shortfall(1, split)),
           fmt::format("set networks.{}.tiers to auto{}", spec_.name(),
                       is_compute(spec_.kind) ? ", with `rail_only: true` to keep the rails apart" : ""));
  }

  /// Makes the plane two switches joined directly, if the scenario allows that at this size and all fits.
  bool collapse(Warnings& warnings) {
    if (!spec_.collapse) return false;
    const auto step = std::ranges::lower_bound(*spec_.collapse, site_.gpus_in(network_.zones[piece_.zone]), {},
                                               &Collapse::up_to_gpus);
    if (step == spec_.collapse->end()) return false;
    const LeafSplit split{ports_.most_down(step->peer_links) - piece_.cages_taken * ports_.down().mode.ports,
                          step->peer_links};
    const bool is_pair = piece_.sides == 2 && network_.planes == 1 && split.down > 0;
    if (!is_pair || count_units(piece_.demands, ports_.budget(split)) != 1 ||
        !fitter_.spare_ports(split).on_each(fitter_.fill(split), ceil_div(manager_ports_, 2))) {
      const std::string cause = fmt::format("does not fit one pair of switches with {} between them{}",
                                            counted(step->peer_links, "link"), is_pair ? shortfall(1, split) : "");
      if (network_.on_compute_leaves)
        refuse_pair(spec_, fmt::format("beside the {} that the compute network takes of each, the converged network {}",
                                       counted(piece_.cages_taken, "cage"), cause));
      if (spec_.collapse.by_user()) {
        refuse(spec_.collapse.place, "port-budget", fmt::format("the {} network {}", spec_.name(), cause),
               "use fewer peer links or endpoints, or set `collapse: off` for leaves and spines");
      }
      warnings.push_back(
          {"unused-setting", fmt::format("the {} network is not collapsed, as it {}", spec_.name(), cause)});
      return false;
    }
    set_leaves(fitter_.fill(split));
    piece_.down = split.down;
    piece_.peer_links = split.up;
    return true;
  }

  /// Puts as many rails on a leaf as leave the plane one unit, or one in each hall, and each leaf `spare` ports.
  void pack_rails(LeafSplit split, Count least_sides, Count spare) {
    const LeafLoad budget = ports_.budget(split);
    std::set<Count> halls;
    for (const Demand& demand : piece_.demands) halls.insert(demand.where.first_rack);
    const Count units = network_.within_halls && !spec_.lends_leaves ? count_of(halls) : 1;
    for (Count per_leaf = network_.rails / least_sides; per_leaf > 1; --per_leaf) {
      std::vector<Demand> packed = piece_.demands;
      for (Demand& demand : packed) demand.links *= per_leaf;
      if (network_.rails % per_leaf != 0 || count_units(packed, budget).value_or(units + 1) > units) continue;
      if (spare > 0 &&
          SparePorts(packed, split.down, ports_.down()).on(fill_by_rail(packed, 1, budget).units[0]) < spare)
        continue;
      piece_.demands = std::move(packed);
      piece_.sides = network_.rails / per_leaf;
      return;
    }
  }

  void set_leaves(const std::vector<LeafFill>& fills) {
    Count leaves = 0;
    Count allotments = 0;
    for (const LeafFill& own : fills) {
      leaves += own.leaves();
      for (const std::vector<Allotment>& unit : own.units) allotments += count_of(unit) * own.sides;
    }
    piece_.leaves.reserve(leaves);
    piece_.allotments.reserve(allotments);
    for (const LeafFill& own : fills) add_leaves(own);
  }

  void add_leaves(const LeafFill& fill) {
    const SwitchId model = *spec_.hardware(Tier::leaf).model;
    std::optional<Count> near_rack;
    Count index = 0;
    for (const std::vector<Allotment>& allotments : fill.units) {
      LeafSize leaf{.model = model, .section = fitter_.first_rack_of(fill), .allotments = count_of(allotments)};
      Count most_hosts = 0;
      Count hosts_side = 0;
      for (const Allotment& allotment : allotments) {
        const Demand& demand = piece_.demands[allotment.demand];
        if (!near_rack) near_rack = demand.where.middle();
        if (demand.kind != Demand::Kind::hosts) continue;
        hosts_side = most_hosts == 0 || hosts_side == allotment.side ? allotment.side : LeafSize::several_sides;
        leaf.top_of_rack = demand.nodes_per_rack > 0;
        if (allotment.nodes <= most_hosts) continue;
        most_hosts = allotment.nodes;
        near_rack = site_.groups[network_.attachments[demand.index].group].rack_of_host(
            demand.before + allotment.first + allotment.nodes / 2);
      }
      leaf.near_rack = near_rack.value();
      for (Count side = 0; side < fill.sides; ++side, ++index) {
        leaf.side = most_hosts > 0                       ? hosts_side + side
                    : spec_.layout == LeafLayout::pooled ? index * piece_.sides / fill.leaves()
                                                         : index % piece_.sides;
        leaf.first_allotment = count_of(piece_.allotments);
        piece_.leaves.push_back(leaf);
        for (const Allotment& allotment : allotments) piece_.allotments.emplace_back(allotment).side += side;
      }
    }
  }

  void warn_of_awkward_uplinks(LeafTier leaves, Warnings& warnings) const {
    const UpperTiers& upper = piece_.upper;
    const LeafSplit split{leaves.down, leaves.up};
    if (spec_.spine.per_plane || upper.spines() <= 2 * UpperTierRules::ideal_spines(leaves, upper)) return;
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
  Count manager_ports_;  ///< to keep free in each subnet
  Piece piece_;
  LeafFitter fitter_;
};

}  // namespace

Piece size_piece(Piece piece, Count tiers, Count least_sides, SizeDetail detail, const NetworkSpec& spec,
                 const NetworkSize& network, const Scenario& scenario, const Site& site, const Catalog& catalog,
                 Warnings& warnings) {
  return PieceSizer(spec, network, scenario, site, catalog, std::move(piece))
      .size(tiers, least_sides, detail, warnings);
}

}  // namespace fabricbom::core
