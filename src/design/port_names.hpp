// What a device's own software calls each port of the plan.
#pragma once

#include <string>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

/// One port of one cage.
struct PortRef {
  CageId cage;
  Count port = 0;
};

inline PortRef lower_port(const Link& link) { return {link.a, link.a_port}; }
inline PortRef upper_port(const Link& link) { return {link.b, link.b_port}; }

bool is_management_socket(const CageKind& kind);

/// The name of one port of a cage of this kind. `model` is null unless the device is a switch; `network` is then the
/// link's, and otherwise the switch's own.
std::string port_name(const CageKind& kind, Count cage, Count port, const SwitchModel* model, NetworkKind network,
                      const Naming& naming);

/// Each name is made once, however many devices have it.
class PortNames {
 public:
  /// It rejects patterns that give two ports of a device one name.
  PortNames(const Fabric& fabric, const Naming& naming, const Catalog& catalog);
  explicit PortNames(const CabledDesign& plan) : PortNames(plan.fabric, plan.scenario.naming, *plan.catalog) {}

  const std::string& operator[](PortRef port) const { return names_[index_of(port)]; }
  /// Into `all()`, in which a name may be repeated.
  [[nodiscard]] std::size_t index_of(PortRef port) const { return first_[port.cage] + port.port; }
  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

 private:
  IdVector<CageId, std::uint32_t> first_;
  std::vector<std::string> names_;
};

}  // namespace fabricbom::core
