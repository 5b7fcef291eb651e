#include "explain/floor_assumptions.hpp"

#include <fmt/core.h>

namespace fabricbom::core {
namespace {

void state_layout(const Plan& plan, std::vector<Assumption>& list) {
  const FloorSpec& floor = plan.scenario.floor;
  const std::string origin = floor.rack_positions.empty()
                                 ? "The layout is generated, not surveyed"
                                 : fmt::format("{} stand where the scenario says. Otherwise the layout is generated",
                                               counted(count_of(floor.rack_positions), "rack"));
  if (floor.slots.empty()) {
    list.push_back(
        {"Floor",
         fmt::format("{}: {}, {} to a row, rows {} apart, cross aisles of {}, {} between halls. A row keeps {} for "
                     "each coolant unit and {} for each network rack's cable manager, and a hall {} m² of electrical "
                     "rooms for each MW. These are estimates.",
                     origin, counted(count_of(plan.site.halls), "hall"), counted(floor.racks_per_row, "rack"),
                     to_text(floor.row_pitch), to_text(floor.cross_aisle), to_text(floor.hall_gap),
                     to_text(floor.cdu_width), to_text(floor.cable_manager), floor.electrical_area),
         "floor"});
  } else {
    list.push_back({"Floor",
                    fmt::format("{} of the floor's {} are filled. Each is taken to be wide enough for its rack, and "
                                "trays to cross at the ends of the rows.",
                                grouped(count_of(plan.racks)), counted(count_of(floor.slots), "slot")),
                    "floor.slots"});
  }
  if (floor.slots.empty() && floor.buildings.size() > 1 && !floor.buildings.front().x) {
    list.push_back({"Floor",
                    fmt::format("The {} buildings stand in a grid, {} apart. That decides the optics between them.",
                                floor.buildings.size(), to_text(floor.building_gap)),
                    "floor.building_gap"});
  }
  list.push_back({"Floor",
                  floor.pathways == Pathways::diverse
                      ? "Every row and cross aisle has two trays, A and B, and every building two ducts, far enough "
                        "apart not to fail together. Both are taken to be equally long."
                      : "All cables share one tray above each row and cross aisle, and one duct out of each building.",
                  "floor.pathways"});
  if (floor.buy_racks)
    list.push_back({"Floor",
                    fmt::format("Each rack that the planner fills is bought with a cabinet{}. Coolant units, trays, "
                                "ducts and power cords are not in the BOM.",
                                floor.power_supply == PowerSupply::dc ? ", but without its busbar and power shelves"
                                                                      : " and PDUs"),
                    "floor.buy_racks"});
  if (std::ranges::any_of(plan.site.groups, &SystemGroup::is_rack_scale) &&
      plan.scenario.network(NetworkKind::management) != nullptr)
    list.push_back({"Floor",
                    "The management cords inside a rack-scale system are ordered, as NVIDIA's enterprise design lists "
                    "them. No source says that they ship with the rack; if your supplier's come cabled, strike them.",
                    ""});
  list.push_back({"Floor",
                  fmt::format("A network rack has {}U, is {} wide, and is filled to {} by its switches' maximum power, "
                              "to {} by the weights that are known, and to {} leaving it. {}",
                              floor.network_rack.height_u, to_text(floor.network_rack.width),
                              to_text(floor.network_rack.max_power), to_text(floor.network_rack.max_weight),
                              counted(floor.links_per_rack, "link"),
                              floor.separate_planes ? fmt::format("Planes do not share one, and take turns on {}.",
                                                                  counted(floor.feeds, "power feed"))
                                                    : "Planes may share one, and its power feed."),
                  "floor.network_rack"});
}

void state_lengths(const Plan& plan, std::vector<Assumption>& list) {
  const FloorSpec& floor = plan.scenario.floor;
  list.push_back(
      {"Lengths",
       fmt::format(
           "Cables run over trays at {}, with {} and {} at each end as slack; inside a rack, {} at each end. {}Each is "
           "rounded up to a stock length{}. A splitter takes that of its longest leg; "
           "its legs may end in different racks, so it must part at its head.",
           to_text(floor.tray_height), to_text(floor.slack), to_text(floor.slack_per_end), to_text(floor.slack_in_rack),
           floor.measured_lengths.empty() ? ""
                                          : fmt::format("{} stand as they are, with no slack added. ",
                                                        counted(count_of(floor.measured_lengths), "measured length")),
           floor.most_lengths ? fmt::format(", of at most {} for each family", *floor.most_lengths) : ""),
       "floor.slack"});
  const Catalog& catalog = *plan.catalog;
  list.push_back(
      {"Lengths",
       floor.has_trunks()
           ? fmt::format("A fiber that leaves its {} passes a panel at the top of each of its two racks, and a trunk "
                         "between them. Each panel loses {}. Cords have no pins and trunks have, "
                         "and the three cross an odd number of times. A trunk or a panel serves one plane.",
                         floor.structured() ? "row" : "room", to_text(floor.panel_loss.value_or(catalog.panel().loss)))
           : "Cables run directly, with no trunks or panels.",
       "floor.cabling"});
  const SignalFigures& signal = catalog.signal;
  list.push_back({"Lengths",
                  fmt::format("Fiber loses {} a kilometer, or {} if multimode; splices are not counted. Coherent links "
                              "are checked by their reach alone.",
                              to_text(signal.single_mode_loss), to_text(signal.multimode_loss)),
                  "--catalog"});
  list.push_back(
      {"Trays",
       fmt::format("A tray is {} x {}, and may be filled to {}. Every cable takes the shortest way, and turns off its "
                   "row only at an end, so the fullest place has all that could be spread over several ways.",
                   to_text(floor.tray.width), to_text(floor.tray.depth), to_text(floor.tray.fill)),
       "floor.tray"});
  list.push_back(
      {"Latency",
       fmt::format("One way, with empty queues and without the adapters: {} a meter of fiber and {} of copper, {} of "
                   "error correction on each link, {} for each retimed end, and each switch's own figure.",
                   to_text(signal.fiber_delay), to_text(signal.copper_delay), to_text(signal.error_correction),
                   to_text(signal.retimer)),
       "--catalog"});
}

}  // namespace

void state_floor(const Plan& plan, std::vector<Assumption>& list) {
  state_layout(plan, list);
  state_lengths(plan, list);
}

}  // namespace fabricbom::core
