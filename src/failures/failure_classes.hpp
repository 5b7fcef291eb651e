// The classes of part that can fail, and the worst failure so far of each.
#pragma once

#include <array>
#include <string_view>
#include <tuple>
#include <vector>
#include "failures/carriers.hpp"
#include "failures/failure_domains.hpp"

namespace fabricbom::core {

/// In the order they are reported: from the GPU up the tiers, then what holds many parts.
enum class Class {
  gpu,
  nic,
  host_port,
  host_module,
  host_cable,
  leaf_module,
  leaf,
  uplink,
  uplink_cable,
  uplink_module,
  spine,
  spine_uplink,
  spine_uplink_cable,
  spine_uplink_module,
  superspine,
  core_link,
  core_cable,
  core_module,
  core,
  peer_link,
  peer_cable,
  peer_module,
  trunk,
  panel,
  switch_box,
  line_card,
  dci_link,
  dci_module,
  dci_switch,
  plane,
  host,
  rack,
  system_rack,
  network_rack,
  feed,
  cdu,
  cable_tray,
  duct,
  core_room,
  hall,
  nvlink,
  nvlink_cable,
  nvlink_cartridge,
  nvswitch_tray
};

inline constexpr std::array<std::pair<std::string_view, std::string_view>, 44> class_names{{
    {"gpu", "GPU"},
    {"nic", "NIC"},
    {"host-port", "Port of a NIC"},
    {"host-module", "Transceiver in a host"},
    {"host-cable", "Fiber or cable from host to leaf"},
    {"leaf-module", "Transceiver in a leaf, facing hosts"},
    {"leaf", "Leaf switch"},
    {"uplink", "One link from leaf to spine"},
    {"uplink-cable", "Fiber or cable from leaf to spine"},
    {"uplink-module", "Transceiver between leaf and spine"},
    {"spine", "Spine switch"},
    {"spine-uplink", "One link from spine to superspine"},
    {"spine-uplink-cable", "Fiber or cable from spine to superspine"},
    {"spine-uplink-module", "Transceiver between spine and superspine"},
    {"superspine", "Superspine switch"},
    {"core-link", "One link up to a core switch"},
    {"core-cable", "Fiber or cable up to a core switch"},
    {"core-module", "Transceiver on a link to a core switch"},
    {"core", "Core switch, of a fourth tier"},
    {"peer-link", "One link between switches of one tier"},
    {"peer-cable", "Fiber or cable between switches of one tier"},
    {"peer-module", "Transceiver between switches of one tier"},
    {"trunk", "Trunk between two racks"},
    {"panel", "Patch panel or shuffle box"},
    {"switch-box", "Box of several switches"},
    {"line-card", "Line card of a chassis"},
    {"dci-link", "One link between halls or buildings"},
    {"dci-module", "Transceiver between halls or buildings"},
    {"dci-switch", "Switch with links between halls or buildings"},
    {"plane", "A whole plane (software fault)"},
    {"host", "Compute tray or server"},
    {"rack", "Any rack"},
    {"system-rack", "Rack of GPUs"},
    {"network-rack", "Rack of switches"},
    {"feed", "Power feed of the network racks"},
    {"cdu", "Coolant distribution unit, with no spare"},
    {"cable-tray", "Cable tray"},
    {"duct", "Duct out of a building"},
    {"core-room", "Core room"},
    {"hall", "Hall"},
    {"nvlink", "One NVLink"},
    {"nvlink-cable", "NVLink cable between two racks"},
    {"nvlink-cartridge", "NVLink cable cartridge"},
    {"nvswitch-tray", "NVLink switch tray"},
}};

/// Several threads may use it at once, each for other classes.
class ClassBook {
 public:
  /// Records so many `parts`, the failure of any one of which has this impact. `name_it` names the first of them, and
  /// is called only if the impact is the worst of its class so far.
  template <class Name>
  void note(Class kind, const Impact& impact, const Name& name_it, Count parts = 1) {
    constexpr double noise = 1e-12;
    FailureDomain& domain = domains_[static_cast<std::size_t>(kind)];
    const auto gpus = [](const Impact& of) { return std::pair(of.cut_off, of.degraded); };
    const bool worse = gpus(impact) > gpus(domain.worst) ||
                       (gpus(impact) == gpus(domain.worst) && impact.kept < domain.worst.kept - noise);
    domain.idle = std::max(domain.idle, impact.idle);
    domain.count += parts;
    if (domain.count > parts && !worse) return;
    domain.worst = impact;
    domain.example = name_it();
  }

  FailureDomain& operator[](Class kind) { return domains_[static_cast<std::size_t>(kind)]; }

  void append_to(std::vector<FailureDomain>& all, std::string_view network, Count planes) {
    for (std::size_t kind = 0; kind < domains_.size(); ++kind) {
      FailureDomain& domain = domains_[kind];
      if (domain.count == 0) continue;
      std::tie(domain.name, domain.what) = class_names[kind];
      domain.network = network;
      if (planes > 1 && domain.nvlink_degraded == 0) domain.shared_by_planes = domain.worst.cut_off > 0;
      all.push_back(std::move(domain));
    }
  }

 private:
  std::array<FailureDomain, class_names.size()> domains_;
};

struct GroupClass {
  Class kind;
  std::string_view target;  ///< the KIND in a target KIND:NAME of `fail`
  std::vector<RiskGroup> groups;
};

/// From the smallest kind to the largest.
std::vector<GroupClass> groups_on_floor(const Plan& plan);

}  // namespace fabricbom::core
