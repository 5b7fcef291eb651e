#include "design/port_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include "design/fabric_kinds.hpp"

namespace fabricbom::core {
namespace {

struct NamedPort {
  std::string name;
  const TextPattern* pattern = nullptr;
};

const NetworkNaming& naming_of(NetworkKind network, const Naming& naming) {
  static const NetworkNaming none;
  const auto found = naming.networks.find(name_of(network));
  return found == naming.networks.end() ? none : found->second;
}

NamedPort switch_port(const CageKind& kind, Count number, Count port, const SwitchModel& model,
                      const PortNaming& site) {
  const Count ports = kind.mode.ports;
  const bool manages = is_management_socket(kind);
  for (const PortNaming* naming : {&site, &model.port_names}) {
    const TextPattern& pattern = manages                               ? naming->management
                                 : ports == 1                          ? naming->whole
                                 : ports == 4 && !naming->quad.empty() ? naming->quad
                                                                       : naming->split;
    if (pattern.empty()) continue;
    const Count lanes = kind.mode.lane == Speed{} ? 1 : std::max<Count>(1, kind.mode.speed / kind.mode.lane);
    const Count per_card = kind.cages_per_card > 0 ? kind.cages_per_card : number + 1;
    return {pattern.fill(std::array<TextPattern::Value, PortNaming::fields.size()>{
                number % per_card + 1, (manages ? number : port) + 1, number / per_card + 1, port * lanes + 1,
                (number * ports + port) * lanes + 1, port / 2 + 1, port % 2 + 1}),
            &pattern};
  }
  return {kind.cage_name(number) + (ports > 1 ? fmt::format("/{}", port + 1) : "")};
}

NamedPort host_port(const CageKind& kind, Count cage, Count port, NetworkKind network, const Naming& naming) {
  const Count per_nic = std::max<Count>(1, kind.mode.ports / kind.nics_per_cage);
  const std::vector<TextPattern>& patterns = naming_of(network, naming).host_ports;
  if (kind.cages_per_adapter == 0) return {kind.cage_name(cage)};
  const Count own = cage % kind.cages_per_adapter * per_nic + port % per_nic;
  if (patterns.empty())
    return {kind.adapter_name(cage, port) + (kind.cages_per_adapter * per_nic > 1 ? fmt::format("p{}", own + 1) : "")};
  const Count number = cage * kind.mode.ports + port;
  if (patterns.size() > 1 && number >= count_of(patterns))
    reject(patterns.back().place(), "bad-name",
           fmt::format("a host has more {} ports than these {}", name_of(network), patterns.size()),
           "list a name for each, by adapter and then by port; or give one pattern");
  const TextPattern& pattern = patterns[patterns.size() > 1 ? number : 0];
  return {pattern.fill(std::array<TextPattern::Value, HostPortFields::names.size()>{kind.adapter_of(cage, port) + 1,
                                                                                    own + 1, number + 1}),
          &pattern};
}

NamedPort named_port(const CageKind& kind, Count cage, Count port, const SwitchModel* model, NetworkKind network,
                     const Naming& naming) {
  return model != nullptr ? switch_port(kind, cage, port, *model, naming_of(network, naming).switch_ports)
                          : host_port(kind, cage, port, network, naming);
}

/// No two ports of one device have the same name. Devices of one model may use a name for different ports: Ethernet1/5
/// is the third port of a cage that runs 4 x 200G on a leaf, and the second of one that runs 2 x 400G on a spine.
class NameClaims {
 public:
  explicit NameClaims(const Fabric& fabric) : fabric_(fabric) {}

  void claim(const NamedPort& named, const Cage& cage, Count port) {
    if (named.pattern != nullptr && (named.name.size() > longest || !std::ranges::all_of(named.name, is_allowed) ||
                                     !is_plain_name(named.name.substr(0, 1))))
      reject(named.pattern->place(), "bad-name", fmt::format("this pattern names a port '{}'", named.name),
             "a port's name has at most 32 letters, digits and . _ - / :, and starts with a letter or digit");
    const Device& device = fabric_.devices[cage.device];
    if (!device.part.valid()) return;
    const Claim own{cage, port, named.pattern};
    std::vector<Claim>& earlier = taken_[{device.part, device.network, lowercase(named.name)}];
    for (const Claim& other : earlier) check(other, own, named.name);
    earlier.push_back(own);
  }

 private:
  struct Claim {
    Cage cage;
    Count port = 0;
    const TextPattern* pattern = nullptr;
  };

  void check(const Claim& earlier, const Claim& later, const std::string& name) const {
    const bool blames_earlier =
        later.pattern == nullptr ||
        (is_management_socket(fabric_.cage_kinds[later.cage.kind]) && earlier.pattern != nullptr);
    const TextPattern* cause = blames_earlier ? earlier.pattern : later.pattern;
    if (cause == nullptr || text_of(earlier) == text_of(later)) return;
    // A cage has one mode at a time.
    if (earlier.cage.kind != later.cage.kind && cage_of(earlier) == cage_of(later)) return;
    if (const Device* device = device_with(earlier.cage, later.cage))
      reject(cause->place(), "same-name",
             fmt::format("this pattern gives ports {} and {} of {} the name '{}'", text_of(earlier), text_of(later),
                         device->name, name),
             "add a field that tells them apart, such as {port}");
  }

  /// One that has cages like both; null if none has.
  [[nodiscard]] const Device* device_with(const Cage& one, const Cage& other) const {
    IdVector<DeviceId, std::uint8_t> has_one(fabric_.devices.size());
    for (const Cage& cage : fabric_.cages) {
      if (cage.kind == one.kind && cage.number == one.number) has_one[cage.device] = 1;
    }
    for (const Cage& cage : fabric_.cages) {
      const Device& device = fabric_.devices[cage.device];
      if (cage.kind == other.kind && cage.number == other.number && has_one[cage.device] == 1 &&
          device.network == fabric_.devices[other.device].network)
        return &device;
    }
    return nullptr;
  }

  [[nodiscard]] std::string cage_of(const Claim& claim) const {
    return fabric_.cage_kinds[claim.cage.kind].cage_name(claim.cage.number);
  }
  [[nodiscard]] std::string text_of(const Claim& claim) const {
    return fmt::format("{}/{}", cage_of(claim), claim.port + 1);
  }

  static constexpr std::size_t longest = 32;
  static bool is_allowed(char c) { return c == '/' || c == ':' || is_plain_name(std::string{'x', c}); }
  const Fabric& fabric_;
  std::map<std::tuple<PartId, std::optional<NetworkKind>, std::string>, std::vector<Claim>> taken_;
};

}  // namespace

bool is_management_socket(const CageKind& kind) {
  return kind.prefix == management_socket_prefix && kind.cages_per_adapter == 0;
}

std::string port_name(const CageKind& kind, Count cage, Count port, const SwitchModel* model, NetworkKind network,
                      const Naming& naming) {
  return named_port(kind, cage, port, model, network, naming).name;
}

PortNames::PortNames(const Fabric& fabric, const Naming& naming, const Catalog& catalog)
    : first_(fabric.cages.size(), CageId::none) {
  // By cage number, for each kind of cage on each model in each network.
  IdVector<CageKindId, std::map<std::pair<PartId, NetworkKind>, std::vector<std::uint32_t>>> known(
      fabric.cage_kinds.size());
  NameClaims claims(fabric);
  const auto add_names = [&](const Cage& cage, NetworkKind network) {
    const Device& device = fabric.devices[cage.device];
    const SwitchModel* model = device.part.valid() ? catalog.switch_of(device.part) : nullptr;
    if (model != nullptr) network = device.network.value_or(NetworkKind::management);
    const auto first = static_cast<std::uint32_t>(names_.size());
    for (Count port = 0; port < fabric.cage_kinds[cage.kind].mode.ports; ++port) {
      NamedPort named = named_port(fabric.cage_kinds[cage.kind], cage.number, port, model, network, naming);
      claims.claim(named, cage, port);
      names_.push_back(std::move(named.name));
    }
    return first;
  };
  for (const Link& link : fabric.links) {
    for (const CageId id : {link.a, link.b}) {
      if (first_[id] != CageId::none) continue;
      const Cage& cage = fabric.cages[id];
      const NetworkKind network = fabric.segments[link.segment].network;
      const Device& device = fabric.devices[cage.device];
      std::vector<std::uint32_t>& firsts = known[cage.kind][{device.part, device.network.value_or(network)}];
      if (firsts.size() <= cage.number) firsts.resize(cage.number + 1, CageId::none);
      if (firsts[cage.number] == CageId::none) firsts[cage.number] = add_names(cage, network);
      first_[id] = firsts[cage.number];
    }
  }
}

}  // namespace fabricbom::core
