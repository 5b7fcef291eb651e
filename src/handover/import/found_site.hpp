// A site as its dumps show it, on the way from their names to a design's devices, cages and ports.
#pragma once

#include <map>
#include <set>

#include "catalog/catalog.hpp"
#include "handover/import/device_rules.hpp"
#include "handover/verify/as_built.hpp"

namespace fabricbom::core {

struct SiteDevice {
  enum class Kind : std::uint8_t { host, endpoint, network_switch };
  std::string name;
  Kind kind = Kind::host;
  std::string role;  ///< of a switch, empty until its tier is known
  SystemId system;   ///< of a host
  SwitchId model;    ///< of a switch, as are the next three
  std::optional<Tier> tier;
  NetworkKind network = NetworkKind::compute;
  std::uint32_t part = 0;  ///< the same for all switches that are joined through switches

  [[nodiscard]] bool is_switch() const { return kind == Kind::network_switch; }
};

/// One port of a model.
struct CagePort {
  std::string cage;  ///< "17" or "nic3"; empty if it is not known
  Count number = 0;  ///< of the cage, from 0
  Count port = 0;    ///< in the cage, from 0
  Count of_nic = 0;  ///< among its NIC's ports, from 0

  [[nodiscard]] bool is_known() const { return !cage.empty(); }
  friend bool operator==(const CagePort&, const CagePort&) = default;
};

struct SiteEnd {
  DeviceId device;
  SeenEnd seen;
  bool is_own_name = false;  ///< the device itself has named the port, and not its neighbor
  CagePort at;
};

/// Once the tiers are known, the lower end is first. Before that, a host or an endpoint is.
struct SiteLink {
  std::array<SiteEnd, 2> ends;
  Speed speed;
  NetworkKind network = NetworkKind::compute;
  Count plane = 0;  ///< from 1
};

/// The links that are left out for one reason.
struct LeftOut {
  std::set<std::string> keys;  ///< so that one that both ends list counts once
  std::string example;
};

struct FoundSite {
  const AsBuilt& built;
  const Catalog& catalog;
  const ImportRules& rules;
  IdVector<DeviceId, SiteDevice> devices;
  std::vector<SiteLink> links;
  std::map<std::string, LeftOut> left_out;  ///< by the reason
  /// The scenario keys that would give a plan the site's own names for ports.
  std::map<std::string, std::string> naming;
  Warnings warnings;
  Errors questions;  ///< what the user has yet to give

  [[nodiscard]] std::string_view port_name(const SiteEnd& end) const { return built.words[end.seen.port]; }
  /// "leaf01 swp1s0"
  [[nodiscard]] std::string text_of(const SeenEnd& end) const;
  /// With the ends in any order, and their names in any spelling.
  [[nodiscard]] std::string key_of(const SeenEnd& a, const SeenEnd& b) const;
  void leave_out(const std::string& reason, const SeenEnd& a, const SeenEnd& b, std::string_view remark = {});
  /// Leaves out the links for which `reason` gives one.
  void leave_out_if(const std::function<std::string(const SiteLink&)>& reason);
  void ask(const char* code, std::string what, std::string remedy);
  /// The devices that still have a link, in the order of their names.
  [[nodiscard]] std::vector<DeviceId> linked_devices() const;
};

// The steps, in their order. Each passes over the devices of which an earlier one has had to ask.

/// Takes the links that are up and named; tells switches from hosts, and gives them their models.
void find_devices(FoundSite& site);
void find_speeds(FoundSite& site);
/// Also makes one link of those that several tables list.
void find_switch_ports(FoundSite& site);
void find_tiers(FoundSite& site);
/// Of endpoints too.
void find_host_ports(FoundSite& site);
void find_planes(FoundSite& site);

/// All the steps. It rejects a site of which anything is missing, and names all that is.
void work_out_site(FoundSite& site);

}  // namespace fabricbom::core
