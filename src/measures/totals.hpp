// The plan in a few numbers, counted from the graph and the BOM.
#pragma once

#include <vector>

#include "measures/switch_loads.hpp"

namespace fabricbom::core {

struct NetworkTotals {
  NetworkKind kind = NetworkKind::compute;
  Count planes = 0;
  Count rails = 0;
  Count tiers = 0;
  Count pods = 0;  ///< this and the switches are over all planes
  Count leaves = 0;
  Count spines = 0;
  Count superspines = 0;
  Count leaf_down = 0;  ///< the most links that any leaf has, down and up
  Count leaf_up = 0;
  double oversubscription = 1;                   ///< of the worst leaf; 1 where leaves have no uplinks
  std::optional<double> spine_oversubscription;  ///< of the worst spine, with three tiers
  Count switch_links = 0;
  Count host_links = 0;
  Count islands = 1;
  Count modules = 0;
  Tally tally;          ///< of all its lines
  Count subnets = 0;    ///< of one InfiniBand plane; 0 on Ethernet
  Count cores = 0;      ///< switches of a fourth tier
  bool is_clos = true;  ///< otherwise the ratio at a leaf says nothing of the whole network

  [[nodiscard]] Count switches() const { return leaves + spines + superspines + cores; }
};

/// What `dci` gives one network, over all its planes.
struct JoinTotals {
  NetworkKind network = NetworkKind::compute;
  Span span = Span::building;
  Count copies = 0;
  Count links = 0;  ///< between them, in all
  Speed link_speed;
  Speed least_between;                     ///< of any two
  std::optional<double> oversubscription;  ///< of the worst copy: its host links to all its links out
  Length longest_run;
};

struct ScaleUpTotals {
  Count domains = 0;
  Count switch_chips = 0;
  Count nvlinks = 0;
  Count copper_pairs = 0;
  Count cartridges = 0;
  Count rack_cables = 0;
};

struct Totals {
  Count hosts = 0;
  Count network_racks = 0;
  Count switches = 0;
  Count included_switches = 0;
  Count host_modules = 0;  ///< in hosts and other endpoints
  Count switch_modules = 0;
  double modules_per_gpu = 0;
  double compute_modules_per_gpu = 0;
  Length longest_run;
  bool systems_at_maximum = false;  ///< some system has only its maximum power to go by
  Tally all;
  Tally systems;
  Tally network;
  Tally services;  ///< support and licenses

  Money estimated_price;                    ///< the part of the price that is an estimate
  IdVector<PartId, Count> links_per_cable;  ///< the most that a cable of this part can carry, as the plan uses it
  ScaleUpTotals scale_up;
  std::vector<NetworkTotals> networks;
  std::vector<JoinTotals> joins;

  /// Null if there is none.
  [[nodiscard]] const NetworkTotals* compute() const {
    return !networks.empty() && networks[0].kind == NetworkKind::compute ? networks.data() : nullptr;
  }
  [[nodiscard]] Count modules() const { return host_modules + switch_modules; }
};

Totals add_up(const Plan& plan);
/// `loads` are the plan's.
Totals add_up(const Plan& plan, const SwitchLoads& loads);

}  // namespace fabricbom::core
