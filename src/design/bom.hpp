// The bill of materials.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/part.hpp"
#include "design/rack.hpp"

namespace fabricbom::core {

/// The network of the lines that count a system's inner wiring.
constexpr std::string_view scale_up_network = "nvlink";
/// Likewise of those that count cabinets and PDUs.
constexpr std::string_view racks_network = "racks";

/// The place of the lines that count what is owned and not needed.
constexpr std::string_view surplus_segment = "surplus";

/// Quantities that can be added up over lines.
struct Tally {
  Count installed = 0;
  Count spares = 0;
  Count existing = 0;  ///< of those two, the pieces that are owned already
  Count order = 0;
  Money price;           ///< of the order, without the lines that have no price
  Money existing_value;  ///< at the same prices
  Count unpriced_lines = 0;
  Power power;  ///< of what is installed, typical

  /// What is to be bought, before minimum orders and packs.
  [[nodiscard]] Count needed() const { return installed + spares - existing; }
  /// What all of it would cost on a new site.
  [[nodiscard]] Money value() const { return price + existing_value; }

  Tally& operator+=(const Tally& other) {
    installed += other.installed;
    spares += other.spares;
    existing += other.existing;
    order += other.order;
    existing_value += other.existing_value;
    price += other.price;
    unpriced_lines += other.unpriced_lines;
    power += other.power;
    return *this;
  }
};

/// One part in one place of one network.
struct BomLine {
  std::string network;  ///< empty for a system
  std::string segment;
  PartId part;
  Speed speed;
  bool included = false;   ///< ships inside a system, whose price and power cover it
  bool in_switch = false;  ///< of a module: it sits in a switch and not in a host or endpoint
  Tally tally;
  std::optional<Money> unit_price;  ///< net; nothing if it is unknown or included
  Count phase = 0;                  ///< from 1 in a row of one phase
  Count owned_here = 0;             ///< the pieces that were bought for this very place
};

/// What is installed of an ordered part in one hall in one phase. A cable is in the hall of its lower end.
struct Delivery {
  PartId part;
  Count hall = 0;
  Count phase = 0;
  Count installed = 0;
};

/// All that is ordered of one part.
struct Purchase {
  PartId part;
  std::optional<Money> stated_price;  ///< at the break that the order reaches, in the part's currency
  std::optional<Money> unit_price;
  Tally tally;
  std::vector<Tally> by_phase;
  Count owned = 0;  ///< also those that are not needed
};

struct RackSum {
  Power power;      ///< typical, with modules
  Power max_power;  ///< of its systems and switches, which includes their modules
  Mass weight;      ///< of its boxes, as far as it is known
};

struct Bom {
  std::vector<BomLine> lines;       ///< of the finished site
  std::vector<BomLine> rows;        ///< the same, phase by phase
  std::vector<Purchase> purchases;  ///< by category
  std::vector<BomLine> surplus;     ///< with only `existing`: owned pieces that are neither installed nor spares
  std::vector<Delivery> deliveries;
  IdVector<RackId, RackSum> racks;
  std::map<PartId, Power> fullest_switches;  ///< for each model, the most that the modules in one switch draw
};

}  // namespace fabricbom::core
