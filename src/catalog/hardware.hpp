// The kinds of hardware that a catalog describes.
//
// cage    a physical socket                        an SN5600 has 64
// port    an interface on some of a cage's lanes   the same switch has 128 at 400G
// link    two ports joined
// module  what is plugged into a cage              one twin-port module serves two links
// cable   one orderable assembly                   a fiber carries one link, a twin DAC or a splitter several
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/gpu.hpp"
#include "catalog/naming.hpp"
#include "catalog/part.hpp"

namespace fabricbom::core {

using FormFactorId = Id<struct FormFactorTag>;
using SwitchId = Id<struct SwitchTag>;
using AdapterId = Id<struct AdapterTag>;
using SystemId = Id<struct SystemTag>;

enum class Protocol { ethernet, infiniband };
template <>
struct Spelling<Protocol> {
  static constexpr std::array words{"ethernet", "infiniband"};
};

enum class Fiber { single_mode, multimode };
template <>
struct Spelling<Fiber> {
  static constexpr std::array words{"single-mode", "multimode"};
};

/// `compute2` is a second compute fabric, for some of the systems.
/// Management is last, as it depends on all the others. `dci` joins the repeats of a network in several buildings.
enum class NetworkKind : std::uint8_t { compute, compute2, converged, storage, inband, dci, management };
template <>
struct Spelling<NetworkKind> {
  static constexpr std::array words{"compute", "compute2", "converged", "storage", "inband", "dci", "management"};
};
inline constexpr std::array all_networks{NetworkKind::compute,   NetworkKind::compute2, NetworkKind::converged,
                                         NetworkKind::storage,   NetworkKind::inband,   NetworkKind::dci,
                                         NetworkKind::management};
/// As it stands in a sentence, before "network".
constexpr std::string_view title_of(NetworkKind kind) {
  constexpr std::array titles{"compute", "second compute",     "front-end (converged)", "storage",
                              "in-band", "interconnect (DCI)", "out-of-band management"};
  return titles.at(static_cast<std::size_t>(kind));
}
constexpr bool is_compute(NetworkKind kind) { return kind <= NetworkKind::compute2; }
/// The name that the catalog and the recipes know it by.
constexpr NetworkKind generic_kind(NetworkKind kind) { return is_compute(kind) ? NetworkKind::compute : kind; }
/// The networks that hosts have adapters for.
constexpr bool has_adapters(NetworkKind kind) { return kind < NetworkKind::dci; }
/// The networks that join hosts to all that is not a GPU. `converged` is the other two in one.
constexpr bool is_front_end(NetworkKind kind) { return has_adapters(kind) && !is_compute(kind); }

/// The shape of a cage or of a fiber connector. Finned and flat OSFP are two, as are APC and UPC.
struct FormFactor {
  std::string name;
  std::string description;
  Speed lane;                            ///< electrical; zero where any will do
  std::vector<FormFactorId> also_takes;  ///< a QSFP112 cage takes a QSFP28 module, but not the reverse
  std::string family;                    ///< shared by those that are easily taken for each other
  std::string top;                       ///< where that is all that tells them apart
  std::vector<std::string> known_as;     ///< in price lists, where several may share a word
  std::vector<std::string> marked;       ///< the words that then tell it from the others
  bool has_pins = true;                  ///< of a connector: one half has guide pins, as MPO and unlike LC

  [[nodiscard]] bool is_connector() const { return lane == Speed{}; }
};

/// One way to divide a cage into equal ports.
struct Mode {
  Count ports = 1;
  Speed speed;                       ///< of each port
  Speed lane;                        ///< electrical; zero where any will do
  Count footprint = 1;               ///< cages that it uses up: 2 where it blocks a neighbor
  std::optional<Protocol> protocol;  ///< none: either

  [[nodiscard]] Speed total() const { return speed * ports; }
  friend bool operator==(const Mode&, const Mode&) = default;
};

/// "2x400G"
std::string to_text(const Mode& mode);

/// Which of the modules that fit a cage it can also drive.
struct ModuleLimits {
  std::optional<Power> max_power;
  bool linear = false;  ///< it is qualified for modules that do not retime both ways
  friend bool operator==(const ModuleLimits&, const ModuleLimits&) = default;
};

/// Cages that are all alike.
struct CageGroup {
  FormFactorId form;
  Count count = 1;
  std::vector<Mode> modes;
  ModuleLimits modules;
};

/// What a module does to the signal: restore it both ways, on transmit only (LRO), or not at all (LPO).
enum class Retiming { both, transmit, none };
template <>
struct Spelling<Retiming> {
  static constexpr std::array words{"both", "transmit", "none"};
};

struct ModuleModel {
  PartId part;
  FormFactorId form;
  std::vector<Mode> modes;  ///< their `lane` is that toward the host
  std::string optics;       ///< the family that it mates with: DR, SR, FR, LR or ZR
  Speed optical_lane;
  bool parallel = true;  ///< a fiber pair per lane, so that a splitter can part the lanes
  Fiber fiber = Fiber::single_mode;
  FormFactorId connector;
  Count connectors = 1;
  Retiming retiming = Retiming::both;
  Length reach;
  std::optional<Length> unamplified_reach;  ///< where `reach` needs amplifiers
  std::optional<Loss> max_loss;             ///< of the channel between two modules
  std::vector<std::string> hosts;           ///< makers whose cages accept its coding; empty: any
};

/// The unicast addresses (LIDs) of an InfiniBand subnet, 0x0001 to 0xBFFF, for adapter ports and switches together.
constexpr Count unicast_lids = 49'151;

struct SwitchModel {
  PartId part;
  Protocol protocol = Protocol::ethernet;
  std::vector<CageGroup> cages;  ///< numbered from 1 through all groups; of one switch, with all its cards
  Count max_ports = 0;
  Count height_u = 1;
  Count management_ports = 1;
  Power max_power;        ///< modules included; for filling racks only
  bool generic = false;   ///< made from a scenario's {radix, speed}
  bool is_users = false;  ///< a file of the user's gives or overrides some of its keys
  Count switches = 1;     ///< separate ones in the box
  std::optional<Time> latency;
  /// A chassis has its cages on line cards, and only the cards with a link are bought.
  PartId card;
  Count cages_per_card = 0;
  /// Of a co-packaged switch, whose cages are fiber sockets. Its `part` is none.
  std::optional<ModuleModel> optics;
  SwitchId pluggable;  ///< its like with cages for modules
  PortNaming port_names;
  // Of an InfiniBand switch.
  Count lids = 1;                 ///< that it takes itself: one for each chip that a subnet manager sees
  Count max_lids = unicast_lids;  ///< that its forwarding table holds
  Count routed_subnets = 1;       ///< that it can join as a router; 1 if it cannot route
};

/// Goes in a slot of a chassis.
struct LineCard {
  PartId part;
  CageGroup cages;
};

/// A NIC or DPU.
struct AdapterModel {
  PartId part;
  CageGroup cages;
  Count nics = 1;  ///< more where several NICs, each with its own GPU and rail, share the ports of one cage
};

struct CableEnd {
  FormFactorId form;
  Count count = 1;
};

/// A cable in all its lengths. Ends of 1 and 1 are straight, 1 and n a breakout, n and n a shuffle.
struct CableFamily {
  Category category = Category::fiber;
  CableEnd head;
  CableEnd tail;
  Speed lane;                  ///< of a cable with its own ends; zero where any will do
  std::optional<Fiber> fiber;  ///< of a fiber, or inside an AOC
  std::optional<Protocol> protocol;
  bool discontinued = false;
  /// A trunk is this many straight fibers in one jacket, from panel to panel; 0 for any other cable.
  Count legs = 0;
  bool crossed = true;             ///< type B, which brings each transmitter to a receiver; else type A
  bool pinned = false;             ///< of two connectors that meet, exactly one has pins, and a module's has them
  std::optional<Length> diameter;  ///< of each leg of a breakout
  Mass weight_per_meter;
  std::vector<PartId> stock;  ///< shortest first
  PartId box;                 ///< that a shuffle's cassette takes a slot of
};

struct PanelModel {
  PartId part;
  Count adapters = 1;
  Count height_u = 1;
  Loss loss;                    ///< of two connectors that meet in it
  FormFactorId connector;       ///< none: any that has no panel of its own
  bool is_shuffle_box = false;  ///< its `adapters` are then slots for cassettes
};

/// What all links of a kind have in common.
struct SignalFigures {
  DatasheetId datasheet;
  Time fiber_delay;   ///< for each meter
  Time copper_delay;  ///< likewise
  Time error_correction;
  Time retimer;           ///< at each end that has one
  Loss single_mode_loss;  ///< for each kilometer
  Loss multimode_loss;
  Loss margin;  ///< to keep on single-mode fiber, for aging and repair

  [[nodiscard]] Loss loss_over(Length length, Fiber fiber) const {
    return {ceil_div(length.raw * (fiber == Fiber::single_mode ? single_mode_loss : multimode_loss).raw,
                     meters(1'000).raw)};
  }
};

/// The adapters of one host that serve one network.
struct AdapterSet {
  NetworkKind network = NetworkKind::compute;
  AdapterId model;
  Count count = 1;
  std::string name;            ///< "nic" gives nic1, nic2...
  std::optional<Speed> speed;  ///< of a port, where the system runs it below the adapter's best
};

constexpr std::string_view host_role = "host";

/// Equal boxes in each rack of a system: its compute trays, say. A server is one box.
struct BoxSet {
  std::string role;
  std::string name;          ///< "tray" gives r0001-tray01...
  std::vector<Count> units;  ///< each box's lowest rack unit; in a server, 1
  Count height_u = 1;
  Count gpus = 0;
  Count management_ports = 0;
  Count switch_chips = 0;  ///< of NVLink
  SwitchId switch_model;   ///< of a management switch that ships in the rack
  std::vector<AdapterSet> adapters;
};

/// One NVLink inside a system. Everything counts from 0 through the system's racks.
struct ScaleUpLink {
  Count gpu = 0;
  Count chip = 0;  ///< or, with no switch, the GPU at the other end
  Count switch_box = 0;
  Count cartridge = 0;
};

/// The NVLink wiring of one system, kept once however many systems there are.
struct ScaleUp {
  std::vector<ScaleUpLink> links;
  Count domains = 1;  ///< more where bridges join the GPUs in pairs
  Count links_per_gpu = 0;
  Count pairs_per_link = 0;
  Speed link_speed;
  std::string switch_role;  ///< of the boxes that hold the chips: `host` in a server
  PartId link_part;
  PartId pair_part;       ///< none where the links are traces on a board
  PartId cartridge_part;  ///< likewise
  PartId chip_part;       ///< none where the GPUs are joined directly
  /// The cables between the switch boxes of a system's two racks, which are ordered.
  PartId rack_cable;
  Count rack_cables = 0;

  /// How many different chips, boxes or cartridges the links touch.
  [[nodiscard]] Count distinct(Count ScaleUpLink::*what) const;
  [[nodiscard]] Count chips() const { return chip_part.valid() ? distinct(&ScaleUpLink::chip) : 0; }
  [[nodiscard]] Count cartridges() const { return cartridge_part.valid() ? distinct(&ScaleUpLink::cartridge) : 0; }
};

struct SystemModel {
  PartId part;
  std::string topology;    ///< its usual recipe
  std::string often_with;  ///< a system that clusters of this one often have too
  Power max_power;
  /// A rack-scale system brings its own rack; servers share the site's.
  struct OwnRack {
    Count height_u = 0;
    Length width;
    Count count = 1;  ///< equal racks, side by side
  };
  std::optional<OwnRack> rack;
  std::vector<BoxSet> boxes;  ///< exactly one set has the role `host`
  std::optional<ScaleUp> scale_up;
  GpuId gpu;  ///< none if it is not known

  [[nodiscard]] const BoxSet& host() const;
  [[nodiscard]] Count racks() const { return rack ? rack->count : 1; }
  [[nodiscard]] Count hosts() const { return racks() * count_of(host().units); }
  [[nodiscard]] Count gpus() const { return hosts() * host().gpus; }
  /// 1 with no NVLink.
  [[nodiscard]] Count domain_gpus() const { return scale_up ? gpus() / scale_up->domains : 1; }
  [[nodiscard]] const AdapterSet* adapters_for(NetworkKind network) const;
};

struct GenericServer {
  Count gpus = 0;
  Count nics = 0;
  Speed speed;
  Count height_u = 0;
  Power power;
  std::optional<Amount> price;
  std::optional<Count> ports_per_cage;
  std::optional<Count> domain;        ///< GPUs that a switched scale-up network joins
  std::optional<Speed> domain_speed;  ///< of one GPU into it, one way
};

/// `core` is a fourth tier, which only a design's tables can have.
enum class Tier : std::uint8_t { leaf, spine, superspine, core };
template <>
struct Spelling<Tier> {
  static constexpr std::array words{"leaf", "spine", "superspine", "core"};
};
/// Those that a scenario has keys for, and the generator makes.
inline constexpr std::array all_tiers{Tier::leaf, Tier::spine, Tier::superspine};
inline bool names_a_tier(std::string_view role) {
  return role == name_of(Tier::leaf) || role == name_of(Tier::spine) || role == name_of(Tier::superspine);
}

/// What is bought for a rack that the planner fills.
enum class RackPartUse { network_cabinet, server_cabinet, pdu };
template <>
struct Spelling<RackPartUse> {
  static constexpr std::array words{"network-cabinet", "server-cabinet", "pdu"};
};

struct RackPart {
  PartId part;
  Power capacity;  ///< of a PDU: what it may carry all the time
};

}  // namespace fabricbom::core
