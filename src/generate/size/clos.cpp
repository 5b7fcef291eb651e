#include "generate/size/clos.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "design/fabric_kinds.hpp"
#include "generate/size/attachments.hpp"
#include "generate/size/fabric_managers.hpp"
#include "generate/size/interconnect_size.hpp"
#include "generate/size/piece_size.hpp"
#include "generate/size/shared_pair.hpp"
#include "generate/size/subnets.hpp"
#include "generate/size/upper_tiers.hpp"

namespace fabricbom::core {
namespace {

std::vector<Piece> size_pieces(const std::vector<Piece>& unsized, Count tiers, const NetworkSpec& spec,
                               const NetworkSize& network, const Scenario& scenario, const Site& site,
                               const Catalog& catalog, SizeDetail detail, Warnings& warnings) {
  const bool planes_alike =
      std::ranges::all_of(network.attachments, [&](const Attachment& a) { return a.planes == network.planes; });
  std::vector<Piece> pieces;
  for (const Piece& piece : unsized) {
    const auto first = std::ranges::find(pieces, piece.zone, &Piece::zone);
    Piece sized = first != pieces.end() && planes_alike
                      ? *first
                      : size_piece(piece, tiers, first == pieces.end() ? 1 : first->sides, detail, spec, network,
                                   scenario, site, catalog, warnings);
    sized.plane = piece.plane;
    pieces.push_back(std::move(sized));
  }
  return pieces;
}

/// Each endpoint is managed from the rack of one of its leaves in the first plane, the sides taking turns;
/// and fabric managers from that of their subnet's first leaf.
void add_guest_ports(NetworkSize& network, const NetworkSpec& spec, const Scenario& scenario, const Catalog& catalog) {
  std::vector<Count> ports;
  for (const EndpointSpec& endpoint : spec.endpoints)
    ports.push_back(cabled_management_ports(endpoint, scenario, catalog));
  const Count managers =
      managers_per_subnet(spec, network) *
      cabled_management_ports(fabric_manager(spec, network.attachments[0].adapters, network.link_speed, catalog),
                              scenario, catalog);
  for (Piece& piece : network.pieces) {
    std::set<Count> subnets;
    for (LeafSize& leaf : piece.leaves)
      leaf.guest_ports = managers > 0 && subnets.insert(leaf.subnet).second ? managers : 0;
    if (piece.plane > 0 || ports.empty()) continue;
    for (LeafSize& leaf : piece.leaves) {
      for (const Allotment& allotment : piece.allotments_of(leaf)) {
        const Demand& demand = piece.demands[allotment.demand];
        if (demand.kind != Demand::Kind::endpoints) continue;
        const auto turns_before = [&](Count node) { return (node + piece.sides - 1 - allotment.side) / piece.sides; };
        leaf.guest_ports +=
            ports[demand.index] * (turns_before(allotment.first + allotment.nodes) - turns_before(allotment.first));
      }
    }
  }
}

NetworkSize size_attached(NetworkSize network, const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                          const Catalog& catalog, const ManagedSwitches& managed, Warnings& warnings,
                          SizeDetail detail) {
  network.span = scenario.span_of(spec);
  network.zones = site.zones(network.span);
  const auto demands_in = [&](Count plane, const Zone& zone) {
    return list_demands(spec, network, plane, zone, scenario, site, catalog, managed);
  };
  std::vector<Piece> unsized;
  for (Count plane = 0; plane < network.planes; ++plane) {
    for (Count zone = 0; zone < count_of(network.zones); ++zone) {
      Piece piece{.plane = plane, .zone = zone, .demands = demands_in(plane, network.zones[zone])};
      if (!piece.demands.empty()) unsized.push_back(std::move(piece));
    }
  }
  set_outward(unsized, spec, network, scenario, catalog);
  if (network.on_compute_leaves) {
    const Expected<NetworkSize> compute = try_sizing(scenario.networks.front(), scenario, site, catalog);
    if (!compute) refuse_pair(spec, "the compute network needs more than two");
    for (Piece& piece : unsized) piece.cages_taken = cages_of_pair(*compute, piece.zone, spec, network, catalog);
  }
  const auto size_as = [&](const NetworkSpec& own_spec, SizeDetail own_detail, Warnings& found) {
    with_equal_tiers(
        network, own_spec,
        [&](Count tiers) {
          Warnings own;
          network.pieces = size_pieces(unsized, tiers, own_spec, network, scenario, site, catalog, own_detail, own);
          return own;
        },
        found);
  };
  if (!is_infiniband(spec, catalog)) {
    size_as(spec, detail, warnings);
  } else {
    // Cutting a piece can add leaves, pods and routers, which take addresses too. So it is sized until no piece needs
    // more sectors.
    NetworkSpec managed_spec = spec;
    Warnings found;
    for (bool again = true; std::exchange(again, false);) {
      found.clear();
      size_as(managed_spec, std::min(detail, SizeDetail::leaves), found);
      const std::vector<Count> sectors = assign_subnets(network, managed_spec, scenario, catalog);
      for (std::size_t index = 0; index < unsized.size(); ++index) {
        Piece& piece = unsized[index];
        if (sectors[index] == count_of(piece.sector_starts) + 1) continue;
        again = true;
        piece.sector_starts = cut_into_sectors(network.pieces[index], sectors[index], network, spec, site, catalog,
                                               [&](const Zone& zone) { return demands_in(piece.plane, zone); });
        piece.demands.clear();
        for (const Zone& sector : sectors_of(piece, network.zones[piece.zone]))
          std::ranges::move(demands_in(piece.plane, sector), std::back_inserter(piece.demands));
      }
      if (const Count managers = managers_per_subnet(spec, network); managers > 0 && !managed_spec.fabric_managers) {
        managed_spec.fabric_managers = {managers, {}};
        again = true;
      }
    }
    warnings.insert(warnings.end(), found.begin(), found.end());
  }
  if (detail != SizeDetail::outline) add_guest_ports(network, spec, scenario, catalog);
  return network;
}

}  // namespace

NetworkSize size_host_network(const NetworkSpec& spec, const Scenario& scenario, const Site& site,
                              const Catalog& catalog, const ManagedSwitches& managed, Warnings& warnings,
                              SizeDetail detail) {
  NetworkSize attached = attach_hosts(spec, site, catalog, warnings);
  // Whole racks are given up first, then the walls of the halls, and last the cheapest split, for the fullest leaves.
  for (const auto& [whole_racks, within_halls] :
       {std::pair(true, true), {false, true}, {true, false}, {false, false}}) {
    if (detail != SizeDetail::whole || (whole_racks && spec.whole_racks != true) ||
        (within_halls && spec.within_halls != true) || (!whole_racks && !within_halls && spec.cheapest_split != true))
      continue;
    NetworkSize network = attached;
    std::tie(network.whole_racks, network.within_halls) = std::tie(whole_racks, within_halls);
    Warnings own;
    Expected<NetworkSize> sized =
        attempt([&] { return size_attached(std::move(network), spec, scenario, site, catalog, managed, own, detail); });
    if (!sized) continue;
    warnings.insert(warnings.end(), own.begin(), own.end());
    return std::move(*sized);
  }
  return size_attached(std::move(attached), spec, scenario, site, catalog, managed, warnings,
                       spec.cheapest_split == true ? std::max(detail, SizeDetail::leaves) : detail);
}

}  // namespace fabricbom::core
