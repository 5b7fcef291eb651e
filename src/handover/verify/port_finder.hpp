// Looks up the plan's device and port for a name in a dump.
#pragma once

#include <map>

#include "design/port_names.hpp"
#include "handover/verify/as_built.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {

inline PortRef port_at(EndId end, const Fabric& fabric) {
  return (is_lower(end) ? lower_port : upper_port)(fabric.links[link_of(end)]);
}
inline DeviceId device_at(EndId end, const Fabric& fabric) { return fabric.cages[port_at(end, fabric).cage].device; }

/// Names match in any letter case, with or without a domain. `words` may grow while it is in use.
class PortFinder {
 public:
  struct PlannedPort {
    DeviceId device;
    WordId name;
    WordId cage_port;  ///< "17/2" or "nic3/1", the same on all devices of a kind
    WordId number;     ///< InfiniBand's, or the name of a cage that is one port
    EndId end;
  };

  PortFinder(const Plan& plan, const PortNames& ports, const Words& words);

  FoundEnd find(const SeenEnd& seen);
  /// Those that have a link.
  [[nodiscard]] std::span<const PlannedPort> ports_of(DeviceId id) const;
  [[nodiscard]] const PortNames& names() const { return names_; }
  PlanNames for_readers();

 private:
  /// A port's name as it is compared.
  struct PortKey {
    WordId name;
    WordId position;  ///< "17/2" or "17", where the name spells one out: SONiC's etp17b, or "Port 17"
    WordId family;
    std::uint8_t chip = 0;  ///< 2 for swB1p1
  };

  DeviceId device(WordId word);
  /// The devices whose names start so; two at most.
  const std::vector<DeviceId>& starting_with(WordId word);
  PortKey key(WordId word);
  [[nodiscard]] DeviceId in_box(DeviceId first, std::uint8_t chip) const;
  [[nodiscard]] EndId end_by(DeviceId id, WordId PlannedPort::*what, WordId value) const;
  [[nodiscard]] EndId end_named(DeviceId id, const PortKey& port) const;

  const Plan& plan_;
  const PortNames& names_;
  const Words& words_;
  std::unordered_map<std::string, DeviceId> devices_;
  std::unordered_map<std::string, DeviceId> short_names_;
  std::map<std::pair<RackId, Count>, std::vector<DeviceId>> boxes_;  ///< those of several switches, by rack and unit
  std::vector<std::optional<DeviceId>> devices_of_words_;
  std::map<WordId, std::vector<DeviceId>> completions_;
  Words keys_;
  std::vector<PortKey> keys_of_words_;
  std::vector<WordId> families_;    ///< of the plan's names, by their keys
  std::vector<PlannedPort> ports_;  ///< by device, and then by name
  std::vector<std::size_t> starts_;
};

}  // namespace fabricbom::core
