#include "generate/size/subnets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/search.hpp"
#include "generate/size/demands.hpp"
#include "generate/size/fabric_managers.hpp"
#include "generate/size/interconnect_size.hpp"
#include "generate/size/leaf_split.hpp"
#include "generate/size/upper_tiers.hpp"

namespace fabricbom::core {
namespace {

/// The parts of a piece that no link joins to each other.
Count islands_in(const Piece& piece) {
  return piece.upper.tiers > 1 || piece.peer_links > 0 ? piece.upper.islands : count_of(piece.leaves);
}

/// Pieces that links join: one by itself, or the copies of a plane under `dci`. Only a lone piece has islands.
class JoinedPieces {
 public:
  JoinedPieces(std::span<Piece> pieces, NetworkSize& network, const NetworkSpec& spec, const Scenario& scenario,
               const Catalog& catalog)
      : pieces_(pieces),
        network_(network),
        spec_(spec),
        catalog_(catalog),
        tiers_(network.tiers()),
        islands_(islands_in(pieces.front())) {
    for (const Tier tier : std::span(all_tiers).first(tiers_)) max_lids_ = std::min(max_lids_, model(tier).max_lids);
    for (const Piece& piece : pieces) {
      sectors_.push_back(count_sectors(piece));
      leaves_ += count_of(piece.leaves) / islands_;
      if (tiers_ > 1) add_top(model(all_tiers.at(tiers_ - 1)), piece.upper.top_switches() / islands_);
    }
    const NetworkSpec* dci = scenario.network(NetworkKind::dci);
    if (pieces.size() == 1 || !dci->model) return;
    const NetworkSize joining = size_interconnect(*dci, {network}, scenario, catalog);
    for (const Piece& border : joining.pieces) {
      if (joining.joins[border.plane].plane == pieces.front().plane)
        add_top(catalog.switches[*dci->model], count_of(border.leaves));
    }
  }

  /// Returns how many sectors each piece needs.
  std::vector<Count> assign() {
    std::vector<Count> wanted;
    for (const Piece& piece : pieces_) wanted.push_back(count_of(piece.sector_starts) + 1);
    if (std::ranges::max(wanted) == 1 && lids_as_one() <= max_lids_) {
      number(max_lids_, false);
      return wanted;
    }
    const Count room = max_lids_ - router_lids() - leaves_;
    if (room <= 0 || weakest_ == nullptr || weakest_->routed_subnets == 1) refuse_addresses(std::nullopt);
    bool fits = true;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      if (std::ranges::max(sectors_[index], {}, &Subnet::lids).lids() <= room) continue;
      fits = false;
      wanted[index] = std::max(wanted[index] + 1, ceil_div(lids_below(sectors_[index]), room));
      if (wanted[index] > weakest_->routed_subnets) refuse_addresses(wanted[index]);
    }
    if (!fits) return wanted;
    // Each copy is a subnet of its own, unless the routers cannot join so many.
    const Count before = count_of(network_.subnets);
    Count subnets = number(0, true);
    if (subnets > weakest_->routed_subnets) {
      network_.subnets.resize(before);
      subnets = number(room, true);
    }
    if (subnets > weakest_->routed_subnets) refuse_addresses(subnets);
    return wanted;
  }

 private:
  [[nodiscard]] const SwitchModel& model(Tier tier) const { return catalog_.switches[*spec_.hardware(tier).model]; }

  void add_top(const SwitchModel& top, Count switches) {
    top_switches_ += switches;
    top_lids_ += switches * top.lids;
    max_lids_ = std::min(max_lids_, top.max_lids);
    if (weakest_ == nullptr || top.routed_subnets < weakest_->routed_subnets) weakest_ = &top;
  }

  /// In each subnet a router is a switch, with one more address for its router port.
  [[nodiscard]] Count router_lids() const { return top_lids_ + top_switches_; }

  /// Into what `count_sectors` returns.
  [[nodiscard]] Count index_of(const Piece& piece, Count leaf) const {
    const LeafSize& own = piece.leaves[leaf];
    return sector_of(piece, own.near_rack) * islands_ + (tiers_ == 1 ? leaf : own.pod) % islands_;
  }

  /// What stands below the top tier, by sector and then island.
  [[nodiscard]] std::vector<Subnet> count_sectors(const Piece& piece) const {
    const Count managers = spec_.fabric_managers.value_or(0);
    std::vector<Subnet> sectors;
    for (const Zone& racks : sectors_of(piece, network_.zones[piece.zone])) {
      sectors.insert(sectors.end(), islands_,
                     Subnet{.plane = piece.plane,
                            .racks = racks,
                            .managers = managers,
                            .port_lids = managers * links_per_fabric_manager});
    }
    const Count leaf_lids = model(Tier::leaf).lids;
    const Count pod_lids = tiers_ == 3 ? piece.upper.spines_per_pod * model(Tier::spine).lids : 0;
    std::vector<bool> is_counted(piece.upper.pods);
    for (Count index = 0; index < count_of(piece.leaves); ++index) {
      const LeafSize& leaf = piece.leaves[index];
      Subnet& sector = sectors[index_of(piece, index)];
      ++sector.leaves;
      sector.switch_lids += leaf_lids;
      for (const Allotment& allotment : piece.allotments_of(leaf))
        sector.port_lids += allotment.nodes * piece.demands[allotment.demand].links;
      if (tiers_ < 3 || is_counted[leaf.pod]) continue;
      is_counted[leaf.pod] = true;
      ++sector.pods;
      sector.switch_lids += pod_lids;
    }
    return sectors;
  }

  /// Of the fullest island of one piece.
  [[nodiscard]] Count lids_below(const std::vector<Subnet>& sectors) const {
    std::vector<Count> lids(islands_);
    for (Count index = 0; index < count_of(sectors); ++index) lids[index % islands_] += sectors[index].lids();
    return std::ranges::max(lids);
  }

  [[nodiscard]] Count lids_as_one() const {
    Count lids = top_lids_;
    for (const std::vector<Subnet>& sectors : sectors_) lids += lids_below(sectors);
    return lids;
  }

  /// Adds the subnets to the network, and returns those of one island. Neighboring copies that are not cut share a
  /// subnet while they need no more than `shared_lids` together.
  Count number(Count shared_lids, bool routed) {
    std::vector<Subnet>& subnets = network_.subnets;
    const Count before = count_of(subnets);
    bool may_share = false;
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const std::vector<Subnet>& sectors = sectors_[index];
      if (may_share && sectors.size() == 1 && subnets.back().lids() + sectors[0].lids() <= shared_lids) {
        add_copy(subnets.back(), sectors[0]);
      } else {
        subnets.insert(subnets.end(), sectors.begin(), sectors.end());
      }
      may_share = sectors.size() == 1;
      Piece& piece = pieces_[index];
      const Count first = network_.subnets_in(piece.plane) - count_of(sectors) + 1;
      for (Count leaf = 0; leaf < count_of(piece.leaves); ++leaf)
        piece.leaves[leaf].subnet = first + index_of(piece, leaf);
    }
    for (Subnet& subnet : std::span(subnets).subspan(before)) {
      subnet.max_lids = max_lids_;
      if (routed) {
        subnet.routers = top_switches_;
        subnet.router_lids = router_lids();
        subnet.floating_lids = leaves_;
      } else {
        subnet.switch_lids += top_lids_;
      }
    }
    return (count_of(subnets) - before) / islands_;
  }

  static void add_copy(Subnet& subnet, const Subnet& copy) {
    subnet.racks.end_rack = copy.racks.end_rack;
    subnet.pods += copy.pods;
    subnet.leaves += copy.leaves;
    subnet.managers += copy.managers;
    subnet.port_lids += copy.port_lids;
    subnet.switch_lids += copy.switch_lids;
  }

  /// `subnets` is how many it would take, if routers can join it at all.
  [[noreturn]] void refuse_addresses(std::optional<Count> subnets) const {
    const std::string what = islands_ > 1 ? "each rail of the" : network_.planes > 1 ? "each plane of the" : "the";
    const std::string where = pieces_.size() > 1          ? ", with the copies that `dci` joins"
                              : network_.zones.size() > 1 ? fmt::format(" in a {}", name_of(network_.span))
                                                          : "";
    std::string cause = "it has no tier above the leaves to route between subnets";
    if (weakest_ != nullptr) {
      const std::string& router = catalog_.parts[weakest_->part].name;
      cause = subnets ? fmt::format("it would take at least {} subnets, and {} routes between only {}", *subnets,
                                    router, weakest_->routed_subnets)
              : weakest_->routed_subnets == 1
                  ? fmt::format("{} in its top tier is not known to route between subnets", router)
                  : fmt::format("its {} would leave a subnet none", counted(top_switches_, "router"));
    }
    refuse({}, std::string(too_large),
           fmt::format("{} {} network needs {} InfiniBand addresses{}, but a subnet has {}; {}", what, spec_.name(),
                       grouped(lids_as_one()), where, grouped(max_lids_), cause),
           "");
  }

  std::span<Piece> pieces_;
  NetworkSize& network_;
  const NetworkSpec& spec_;
  const Catalog& catalog_;
  Count tiers_;
  Count islands_;
  Count max_lids_ = unicast_lids;
  std::vector<std::vector<Subnet>> sectors_;  ///< by piece
  // Of one island. The top switches are those of the top tier, and the border switches of `dci`.
  Count leaves_ = 0;
  Count top_switches_ = 0;
  Count top_lids_ = 0;
  const SwitchModel* weakest_ = nullptr;  ///< the top switch that routes between the fewest subnets
};

}  // namespace

bool is_infiniband(const NetworkSpec& spec, const Catalog& catalog) {
  return catalog.switches[*spec.hardware(Tier::leaf).model].protocol == Protocol::infiniband;
}

Count sector_of(const Piece& piece, Count rack) {
  return std::ranges::upper_bound(piece.sector_starts, rack) - piece.sector_starts.begin();
}

std::vector<Zone> sectors_of(const Piece& piece, const Zone& zone) {
  std::vector<Zone> sectors{zone};
  for (const Count start : piece.sector_starts) {
    sectors.back().end_rack = start;
    sectors.push_back({zone.name, start, zone.end_rack});
  }
  return sectors;
}

std::vector<Count> assign_subnets(NetworkSize& network, const NetworkSpec& spec, const Scenario& scenario,
                                  const Catalog& catalog) {
  network.subnets.clear();
  std::vector<Count> wanted;
  for (std::size_t first = 0; first < network.pieces.size();) {
    const std::span<Piece> pieces = std::span(network.pieces).subspan(first, network.pieces[first].outward.others + 1);
    const std::vector<Count> own = JoinedPieces(pieces, network, spec, scenario, catalog).assign();
    wanted.insert(wanted.end(), own.begin(), own.end());
    first += pieces.size();
  }
  return wanted;
}

std::vector<Count> cut_into_sectors(const Piece& piece, Count sectors, const NetworkSize& network,
                                    const NetworkSpec& spec, const Site& site, const Catalog& catalog,
                                    const std::function<std::vector<Demand>(const Zone&)>& demands_in) {
  const Zone& zone = network.zones[piece.zone];
  const LeafPorts ports(spec, network, catalog);
  const Count manager_links = spec.fabric_managers.value_or(usual_fabric_managers) * links_per_fabric_manager;
  // The leaves that are kept together: a pod, or one pod of each rail; with two tiers, a unit.
  const UpperTiers& upper = piece.upper;
  const bool by_rail = upper.islands > 1 || spec.pod.by == PodCut::rail;
  const Count block = upper.tiers == 3 ? upper.leaves_per_pod * (by_rail ? piece.sides : 1) : piece.sides;
  const auto leaves_of = [&](const Zone& racks, Count managers) {
    std::vector<Demand> demands = demands_in(racks);
    if (!demands.empty() && managers > 0)
      demands.push_back({.nodes = ceil_div(managers * upper.islands, network.rails),
                         .links = 1,
                         .ports = ports.down(),
                         .where = demands.back().where});
    return network.rails * count_units(demands, ports.budget({piece.down, piece.up})).value_or(0);
  };
  const auto leaves_for = [&](Count first_rack, Count end_rack) {
    if (!network.within_halls) return leaves_of({"", first_rack, end_rack}, manager_links);
    Count leaves = 0;
    for (const Zone& part : site.parts_of({"", first_rack, end_rack}, Span::hall))
      leaves += round_up(leaves_of(part, part.end_rack == end_rack ? manager_links : 0), block);
    return leaves;
  };

  std::vector<Count> starts;
  for (Count start = zone.first_rack, left = sectors; left > 1; --left) {
    const Count most = block * ceil_div(ceil_div(leaves_for(start, zone.end_rack), block), left);
    const Count end = site.system_start(
        largest_passing(start, zone.end_rack - 1, [&](Count rack) { return leaves_for(start, rack) <= most; }));
    if (end == start) {
      refuse({}, std::string(too_large),
             fmt::format("the {} network needs {} InfiniBand subnets, and its racks cannot be cut into so many",
                         spec.name(), sectors),
             "use smaller pods, or a switch with a larger forwarding table");
    }
    starts.push_back(start = end);
  }
  return starts;
}

}  // namespace fabricbom::core
