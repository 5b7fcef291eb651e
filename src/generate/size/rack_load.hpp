// What equipment asks of a rack, against the rack's limits.
#pragma once

#include "catalog/catalog.hpp"
#include "scenario/floor_spec.hpp"

namespace fabricbom::core {

struct RackLoad {
  Count units = 0;
  Power power;  ///< the maximum
  Mass weight;  ///< without what has no known weight
  Count management_ports = 0;
  Count connectors = 0;  ///< of fibers that may need a panel
  Count links = 0;       ///< that end in it

  friend RackLoad operator+(const RackLoad& a, const RackLoad& b) {
    return {a.units + b.units,           a.power + b.power,
            a.weight + b.weight,         a.management_ports + b.management_ports,
            a.connectors + b.connectors, a.links + b.links};
  }
  friend bool operator==(const RackLoad&, const RackLoad&) = default;
};

inline bool fits(const RackLoad& load, const FloorSpec::Cabinet& rack) {
  return load.units <= rack.height_u && load.power <= rack.max_power && load.weight <= rack.max_weight;
}
/// Names the first limit that the load breaks. `key` is the rack's under `floor`.
[[noreturn]] void refuse_load(const Place& place, const std::string& what, const RackLoad& load,
                              const FloorSpec::Cabinet& rack, std::string_view key,
                              const std::string& other_remedy = "");

/// The units that are kept for patch panels: none with direct cabling.
class PanelRoom {
 public:
  PanelRoom(const FloorSpec& floor, const Catalog& catalog) : panel_(floor.has_trunks() ? &catalog.panel() : nullptr) {}
  [[nodiscard]] Count units_for(Count connectors) const {
    return panel_ == nullptr ? 0 : ceil_div(connectors, panel_->adapters) * panel_->height_u;
  }

 private:
  const PanelModel* panel_;
};

}  // namespace fabricbom::core
