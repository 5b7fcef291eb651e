// What the user asks for, laid over the recipe. scenario/keys has a row for each key.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "catalog/failure_rates.hpp"
#include "catalog/hardware.hpp"
#include "scenario/commerce.hpp"
#include "scenario/floor_spec.hpp"
#include "scenario/media_spec.hpp"
#include "scenario/ownership_spec.hpp"
#include "scenario/workload_spec.hpp"

namespace fabricbom::core {

enum class LeafLayout { rails, pooled };
template <>
struct Spelling<LeafLayout> {
  static constexpr std::array words{"rails", "pooled"};
};

enum class PodCut { unit, rail };
template <>
struct Spelling<PodCut> {
  static constexpr std::array words{"unit", "rail"};
};

/// Where a network's leaves stand.
enum class Placement { pod, top_of_rack, middle_of_row, end_of_row };
template <>
struct Spelling<Placement> {
  static constexpr std::array words{"pod", "top-of-rack", "middle-of-row", "end-of-row"};
};

/// What a network and each of its tiers may choose. A tier's media are those of the links that come up to it.
struct HardwareSpec : MediaSpec {
  Setting<SwitchId> model;
};

struct LeafSpec : HardwareSpec {
  Setting<Count> down;
  Setting<Count> up;
};

struct SpineSpec : HardwareSpec {
  Setting<bool> even;
  Setting<Count> per_plane;
  Setting<Count> reserved;
  Setting<Ratio> oversubscription;
  Setting<Speed> uplink_speed;
};

struct PodSpec {
  Setting<Count> min_leaves;
  Setting<PodCut> by;
};

/// Equipment without GPUs that takes leaf ports: storage, border routers, CPU and control servers.
struct EndpointSpec {
  std::string role;
  Place place;
  Setting<Count> count;
  Setting<Speed> per_gpu;
  Setting<Speed> speed;
  Setting<FormFactorId> form;
  Setting<Count> links;  ///< of each one
  Count cage_reserve = 1;
  bool buy_modules = true;
  Length distance = meters(30);
  Setting<Count> management_ports;
  Setting<Pin> pin;
  Setting<bool> own_leaves;
  Setting<std::string> hall;
  // With a height it stands in our racks, and is a part of the BOM.
  Setting<Count> height_u;
  Setting<Power> power;
  Setting<Amount> price;
  PartId part;

  /// Whoever buys a server's modules is taken to manage it too.
  [[nodiscard]] Count management_sockets() const { return management_ports.value_or(buy_modules ? 1 : 0); }
};

/// How much of one network's traffic `dci` carries between its copies. One of the two is given.
struct JoinSpec {
  NetworkKind network = NetworkKind::compute;
  Place place;
  Setting<Ratio> oversubscription;  ///< a copy's host links to all its links out
  Setting<Speed> bandwidth;         ///< between every two copies
};

/// Up to this size the network is two switches joined directly.
struct Collapse {
  Count up_to_gpus = 0;
  Count peer_links = 0;
  friend bool operator==(Collapse, Collapse) = default;
};

struct NetworkSpec : HardwareSpec {
  NetworkKind kind = NetworkKind::compute;
  Place place;
  Setting<Count> planes;
  Setting<Count> links_per_plane;
  Setting<Count> rails;
  Setting<bool> pack_rails;
  Setting<bool> fit_leaves;
  Setting<bool> whole_racks;
  Setting<bool> within_halls;
  Setting<bool> cheapest_split;
  Setting<Speed> link_speed;
  Setting<Speed> uplink_speed;
  Setting<Count> tiers;
  Setting<Ratio> oversubscription;
  LeafSpec leaf;
  SpineSpec spine;
  HardwareSpec superspine;
  PodSpec pod;

  Setting<Count> two_tiers_up_to;
  Setting<Count> fabric_managers;
  Setting<Span> span;
  Setting<Placement> placement;
  Setting<bool> rail_only;
  Setting<std::string> topology;  ///< of `compute2`: the recipe whose compute network it starts from
  bool lends_leaves = false;      ///< to the converged network

  // Of the front-end networks.
  bool sole_front_end = false;  ///< so that it may take the adapters of the converged network
  Setting<LeafLayout> layout;
  Setting<bool> on_compute_leaves;
  Setting<std::vector<Collapse>> collapse;
  std::vector<EndpointSpec> endpoints;

  // Of `dci`.
  std::vector<JoinSpec> joins;

  // Of the management network.
  Setting<NetworkKind> uplink_to;
  Setting<Count> cage_reserve;                             ///< in the network that takes the uplinks
  std::map<std::string, Setting<Count>> ports_per_device;  ///< by role

  [[nodiscard]] std::string_view name() const { return name_of(kind); }
  /// The network whose switches its links end on.
  [[nodiscard]] NetworkKind switches_of() const { return on_compute_leaves == true ? NetworkKind::compute : kind; }
  /// A tier's own choices, and the network's where it makes none.
  [[nodiscard]] HardwareSpec hardware(Tier tier) const;
  /// How many of a device's management ports are cabled.
  [[nodiscard]] Count cabled_ports(const std::string& role, Count ports) const;
};

/// The role that `ports_per_device` knows every fabric and management switch by.
constexpr std::string_view any_switch_role = "switch";
/// Likewise for all equipment outside our racks.
constexpr std::string_view any_endpoint_role = "endpoint";

enum class SizeUnit { gpus, count, racks };
template <>
struct Spelling<SizeUnit> {
  static constexpr std::array words{"gpus", "count", "racks"};
};

struct SystemSpec {
  std::string name;
  SystemId model;
  std::optional<GenericServer> generic;
  SizeUnit unit = SizeUnit::count;
  Setting<Count> size;
  Setting<Count> per_rack;
  NetworkKind network = NetworkKind::compute;  ///< its compute fabric
};

using SpareRates = std::map<Category, Share>;
SpareRates default_spares();
/// A line card has the rate of switches.
Share spare_rate(const SpareRates& rates, Category category);

struct Recipe {
  std::string name = "none";
  std::string description;
  std::string source;
  /// What the publisher's tables cover; our own recipes have none.
  struct Published {
    std::vector<std::string> systems;  ///< none: the publisher names no system of the catalog
    Count min_gpus = 0;
    Count max_gpus = 0;
  };
  std::optional<Published> published;
  /// What `reliability.failover` is taken to be, on Ethernet with this maker's leaves and adapters.
  struct Failover {
    Share chance;
    std::string maker;
    std::string source;
  };
  std::optional<Failover> failover;  ///< in a Scenario, none if its hardware is another
  std::vector<NetworkKind> networks;
  std::vector<NetworkSpec> presets;      ///< its networks as they are without the scenario
  std::vector<NetworkKind> unpublished;  ///< networks that we added to the publisher's
};

struct Scenario {
  std::string name;
  Recipe recipe;
  std::vector<SystemSpec> systems;
  std::vector<NetworkSpec> networks;  ///< in the order of NetworkKind
  FloorSpec floor;
  SpareRates spares = default_spares();
  StockPolicy stock;
  ReliabilitySpec reliability;
  OwnershipSpec ownership;
  std::optional<WorkloadSpec> workload;
  CommerceSpec commerce;
  std::vector<PhaseSpec> phases;
  GrowthSpec growth;
  Setting<std::string> baseline;  ///< the folder of what is built or ordered
  Naming naming;
  // A saved plan keeps these two, so that it can be changed as its scenario can.
  std::string as_written;                ///< JSON of the user's own keys, without the recipe's and the defaults
  std::vector<std::string> price_lists;  ///< the names of their files

  /// False while `systems` is unread, or if one of its models could not be read.
  [[nodiscard]] bool has_models() const;
  [[nodiscard]] const NetworkSpec* network(NetworkKind kind) const;
  /// Null if `dci` does not join this network.
  [[nodiscard]] const JoinSpec* join(NetworkKind kind) const;
  [[nodiscard]] Span span_of(const NetworkSpec& spec) const;
};

/// Whether the failover between planes is the recipe's estimate.
inline bool assumes_failover(const Scenario& scenario) {
  return scenario.recipe.failover && scenario.recipe.failover->chance == scenario.reliability.failover;
}

}  // namespace fabricbom::core
