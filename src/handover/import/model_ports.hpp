// The ports of a model, under the names that a plan would give them.
#pragma once

#include "design/port_names.hpp"
#include "handover/import/found_site.hpp"

namespace fabricbom::core {

/// Finds a port by its name, or as "17/2" or "nic3/1" by its cage.
class ModelPorts {
 public:
  /// Adds the cages from `first` on. `naming` goes before the catalog's own for a switch.
  void add(PartId part, const CageKind& kind, Count first, Count cages, const PortNaming& naming,
           const Catalog& catalog);

  /// Each gives a port that is not known if there is none.
  [[nodiscard]] CagePort named(const std::string& key) const;
  [[nodiscard]] CagePort in_cage(const std::string& position) const;
  /// By cage, and then by port.
  [[nodiscard]] const std::vector<CagePort>& all() const { return ports_; }

 private:
  std::vector<CagePort> ports_;
  std::unordered_map<std::string, std::size_t> by_name_;
  std::unordered_map<std::string, std::size_t> by_position_;
};

/// A name with its numbers taken out: "swp#s#" for swp12s1.
std::string port_shape(std::string_view name);
/// Those of the data ports of all switches in the catalog.
std::set<std::string> switch_port_shapes(const Catalog& catalog);

/// The modes in which an adapter can face a switch at this speed: the fewest ports first, and of those the one with the
/// switch's lane rate.
std::vector<Mode> modes_facing(const AdapterSet& set, const SwitchModel& leaf, Speed speed, const Catalog& catalog);
/// Null if the system has no adapters for the network.
const AdapterSet* adapters_in(NetworkKind network, const SystemModel& system);

}  // namespace fabricbom::core
