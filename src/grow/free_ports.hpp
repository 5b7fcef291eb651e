// Which cages and ports of a switch are taken, and which are handed out next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "design/read/rows.hpp"
#include "design/switch_ports.hpp"

namespace fabricbom::core {

/// What a link asks of a switch's port. Links share a cage only if they agree in the first four.
struct PortPurpose {
  NetworkKind network = NetworkKind::compute;
  Speed speed;
  bool faces_up = false;  ///< the switch is the link's lower end
  std::string role;       ///< of the lower end
  Speed lane;
  Count footprint = 1;  ///< more where the cages beside it are to stay empty
};

/// Ports that must stay free for another use.
struct KeptPorts {
  PortPurpose use;
  Count links = 0;
};

/// A bit for each port of a cage.
using PortMask = std::uint16_t;

/// The ports of one switch.
///
/// A port is closed if a link can use it only when the cables beside it are replaced: the second port of a cage with a
/// twin DAC, say. Only links between switches may be disturbed so.
class FreePorts {
 public:
  FreePorts() = default;
  explicit FreePorts(const SwitchModel& model);

  /// Notes a link that is built. `closed` has the ports that its cable also takes up.
  void occupy(const LinkEnd& end, const PortPurpose& use, const Mode& mode, PortMask closed);
  void release(const LinkEnd& end);
  /// No link gets a port of this cage any more.
  void bar(std::uint32_t cage) { cages_[cage].is_barred = true; }
  /// An empty cage stays open.
  void set_closed(std::uint32_t cage, PortMask closed) { cages_[cage].closed = cages_[cage].taken != 0 ? closed : 0; }
  void reopen(const LinkEnd& end) { cages_[end.cage].closed &= static_cast<PortMask>(~(1U << end.port)); }
  [[nodiscard]] bool is_closed(const LinkEnd& end) const { return (cages_[end.cage].closed >> end.port & 1U) != 0; }

  [[nodiscard]] bool is_unused() const { return taken_ == 0; }

  /// How many more links of this use fit. It is below zero where not even the kept ports are free.
  [[nodiscard]] Count room(const PortPurpose& use, bool with_closed, const KeptPorts& kept = {}) const;
  /// Ports for so many parallel links, side by side in one cage where that can be. `room` must allow them.
  std::vector<LinkEnd> take(DeviceId device, const PortPurpose& use, Count links, bool with_closed);
  /// That very port, if it is still free.
  bool take_again(const LinkEnd& end, const PortPurpose& use);
  /// Whether moved links have left ports free, and no `links` of them side by side.
  [[nodiscard]] bool has_only_scattered_gaps(const PortPurpose& use, Count links) const;
  /// Of the cages of this use, the one with the fewest links; nothing if the others have no room for those.
  [[nodiscard]] std::optional<std::uint32_t> cage_to_clear(const PortPurpose& use) const;
  /// While a cage is being cleared, `take` has only the ports of the other cages that are in use.
  void set_clearing(std::optional<std::uint32_t> cage) { clearing_ = cage; }
  /// Zero if the switch has no such ports.
  [[nodiscard]] Count ports_per_cage(const PortPurpose& use) const;

 private:
  struct CageUse {
    std::uint8_t use = 0;  ///< into `uses_`
    std::uint8_t ports = 0;
    std::uint8_t footprint = 1;
    bool is_covered = false;  ///< by the footprint of the cage before it
    bool is_barred = false;
    PortMask taken = 0;
    PortMask closed = 0;
    PortMask vacated = 0;
  };

  [[nodiscard]] std::optional<PortPlan> plan_for(const PortPurpose& use) const;
  [[nodiscard]] bool serves(const CageUse& cage, const PortPurpose& use) const;
  [[nodiscard]] bool is_empty(Count cage, Count footprint) const;
  /// The ports of a cage that this use may take.
  [[nodiscard]] PortMask open_ports(Count cage, const PortPlan& plan, const PortPurpose& use, bool with_closed) const;
  /// The first of so many neighboring ports.
  [[nodiscard]] std::optional<LinkEnd> find_block(const PortPlan& plan, const PortPurpose& use, Count links,
                                                  bool with_closed) const;

  const SwitchModel* model_ = nullptr;
  std::vector<CageUse> cages_;
  std::vector<PortPurpose> uses_;
  Count taken_ = 0;
  std::optional<std::uint32_t> clearing_;
};

}  // namespace fabricbom::core
