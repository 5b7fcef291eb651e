// The plan summed by category, hall, phase, switch tier and use of power.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "measures/switch_loads.hpp"

namespace fabricbom::core {

/// What stands in one hall, or what one phase adds.
struct Contents {
  Count gpus = 0;
  Count racks = 0;
  Count switches = 0;  ///< boxes that are ordered
  Count modules = 0;
  Count cables = 0;
};

struct HallTotals : Contents {
  Count first_phase = 0;
  Money installed_price;     ///< without spares
  Count unpriced_lines = 0;  ///< of its deliveries
  Power power;
  Power max_power;
  Power fullest_rack;
};

struct PhaseTotals : Contents {
  Count gpus_so_far = 0;
  Power power_so_far;
  Tally all;
  Tally systems;
  Tally network;
  Tally services;
  std::optional<Date> first_order;  ///< the earliest of its order-by dates
  Count unknown_lead_times = 0;     ///< parts
};

/// The switches of one model in one tier.
struct PortUse {
  NetworkKind network = NetworkKind::compute;
  Tier tier = Tier::leaf;
  PartId model;
  Count switches = 0;
  Count cages = 0;  ///< of a chassis, those of the cards that are bought
  Count used = 0;
  Count blocked = 0;  ///< by a neighbor's mode, or kept free beside it
  Count links_down = 0;
  Count links_up = 0;
  Count free_ports = 0;  ///< in the cages that are used
};

struct PowerUse {
  std::string network;  ///< empty for the systems
  Category category = Category::system;
  Tally tally;
};

struct Breakdowns {
  std::vector<std::pair<Category, Tally>> network_by_category;  ///< of what is ordered
  std::vector<std::pair<std::string, Tally>> by_network;
  std::vector<std::pair<std::pair<Category, Length>, Tally>> by_length;
  std::vector<HallTotals> halls;
  std::vector<PhaseTotals> phases;  ///< none if the site is built at once
  std::vector<PortUse> ports;
  std::vector<PowerUse> power;
  Money beyond_installed;  ///< the price of spares, packs and minimum orders
};

Breakdowns break_down(const Plan& plan, const SwitchLoads& loads);

/// Nothing without the phase's date or the part's lead time.
std::optional<Date> order_by(Count phase, const Part& part, const Scenario& scenario);
const Purchase& purchase_for(PartId part, const Bom& bom);
/// When a phase's parts must be there; nothing if it has no date.
std::optional<Date> need_by(Count phase, const Scenario& scenario);

}  // namespace fabricbom::core
