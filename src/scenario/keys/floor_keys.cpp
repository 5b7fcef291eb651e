// The keys under `floor`.
#include <fmt/core.h>
#include <algorithm>

#include "base/limits.hpp"
#include "scenario/keys/sections.hpp"
#include "scenario/keys/slots_reader.hpp"
#include "scenario/keys/survey_reader.hpp"

namespace fabricbom::core::keys {
namespace {

/// The bounds catch a number in the wrong unit, which would otherwise give absurd cables without a word.
Type<Length> length_mm(Count least, Count most) {
  return within(length(), millimeters(least), millimeters(most),
                fmt::format("from {} to {}", to_text(millimeters(least)), to_text(millimeters(most))),
                "a number without a unit is meters; mm, cm, ft and in work too");
}

Type<Power> site_power() { return {read_site_power, as_text, power().form}; }

Type<Mass> weight() {
  return {read_mass, as_text, [] { return forms::quantity("weight", "g|kgs?|kilograms?|lbs?|pounds?", {"24 kg"}); }};
}

Type<Loss> loss() {
  return {read_loss, as_text, [] { return forms::quantity("loss", "(db)?", {"0.35 dB"}); }};
}

/// Halls or buildings: their number, or a list whose items are names, or maps with a `name` and other keys. The
/// shortest of these forms is saved.
template <class Spec>
Type<std::vector<Spec>> counted_or_named(Keys (*keys_of)(Spec&), std::vector<Spec> (*numbered)(Count), Count most,
                                         std::string_view noun) {
  const auto read = [=](const Node& node, const Reading& reading) {
    if (node.kind != Node::Kind::list) return numbered(Whole{1, most}(node));
    if (node.children.empty() || count_of(node.children) > most)
      reject_value(node, fmt::format("1 to {}", counted(most, noun)), "give their number");
    std::vector<Spec> specs;
    for (const Node& item : node.children) {
      Spec spec = item.is_map() ? record(keys_of).read(item, reading) : Spec{read_text(item)};
      spec.place = item.place;
      if (spec.name.empty() || std::ranges::count(specs, spec.name, &Spec::name) > 0)
        reject_value(item, "different names", fmt::format("rename this {}", noun));
      specs.push_back(std::move(spec));
    }
    return specs;
  };
  const auto write = [=](const std::vector<Spec>& specs, const Writing& writing) {
    Json items = list(record(keys_of)).write(specs, writing);
    for (Json& item : items) {
      if (item.size() == 1) item = Json(item["name"]);
    }
    return items == Json(names_in(numbered(count_of(specs)))) ? Json(specs.size()) : items;
  };
  return {read, write, [=] {
            return forms::either(forms::whole(1, most),
                                 forms::sequence(forms::either(forms::text(), record(keys_of).form())));
          }};
}

Keys hall_limit_keys(HallSpec& hall) {
  const Type<Length> side = length_mm(2'000, 2'000'000);
  return {Key{"width", hall.width, side, "Along the rows"}.along_with("depth"),
          Key{"depth", hall.depth, side, "Across the rows"}.along_with("width"),
          {"max_power", hall.max_power, site_power(), "The power limit of systems and switches together"}};
}

Keys hall_keys(HallSpec& hall) {
  return {Key{"name", hall.name, text(), "The hall's name"}.required(),
          group(hall_limit_keys(hall)),
          {"racks", hall.racks, whole(1, limits::gpus), "The hall's racks of systems"}};
}

Keys core_room_keys(HallSpec& room) {
  return {Key{"name", room.name, text(), "The room's name"}.required(),
          {"max_power", room.max_power, site_power(), "The power limit of all equipment inside"}};
}

/// `auto` leaves the member unset.
Key halls_key(Setting<std::vector<HallSpec>>& halls, std::string_view help, std::string_view usual) {
  Key key{"halls", halls, counted_or_named(hall_keys, numbered_halls, limits::halls, "hall"), help, usual};
  key.value.read = [read = key.value.read](const Node& node, const Reading& reading) {
    if (!says(node, {"auto"})) read(node, reading);
  };
  key.value.form = [form = key.value.form] {
    return forms::titled("halls", forms::either(forms::automatic(), form()));
  };
  return key;
}

Keys building_keys(BuildingSpec& building) {
  return {Key{"name", building.name, text(), "The building's name"}.required(),
          halls_key(building.halls, "The building's halls", "`floor.halls`"),
          {"x", building.x, length(),
           "The x coordinate of the building's corner. Either all buildings have `x` and `y`, or none."},
          {"y", building.y, length(), "The y coordinate of the building's corner"},
          {"max_power", building.max_power, site_power(), "The power limit of the whole building"}};
}

Type<std::vector<BuildingSpec>> buildings() {
  auto type = counted_or_named(building_keys, numbered_buildings, limits::buildings, "building");
  type.read = [read = type.read](const Node& node, const Reading& reading) {
    std::vector<BuildingSpec> specs = read(node, reading);
    const bool placed = std::ranges::any_of(specs, [](const BuildingSpec& spec) { return spec.x || spec.y; });
    for (const BuildingSpec& spec : specs) {
      if (placed && (!spec.x || !spec.y))
        reject(spec.place, "missing-key", fmt::format("'{}' needs `x` and `y`", spec.name),
               "give both to every building, or to none");
    }
    return specs;
  };
  return type;
}

Keys cabinet_keys(FloorSpec::Cabinet& rack) {
  return {{"height_u", rack.height_u, whole(4, limits::rack_units), "Rack units"},
          {"width", rack.width, length_mm(400, 2'000), "Along the row"},
          {"max_power", rack.max_power, power(), "The power limit of all equipment inside"},
          {"max_weight", rack.max_weight, weight(), "The weight limit of all equipment inside"}};
}

Keys tray_keys(FloorSpec::Tray& tray) {
  return {{"width", tray.width, length_mm(50, 3'000), "The width of one tray"},
          {"depth", tray.depth, length_mm(20, 1'000), "The depth of one tray"},
          {"fill", tray.fill, within(share(), percent(1), percent(100), "at least 1%", "40% is usual"),
           "Of the tray's cross-section, the most that cables may take"},
          {"count", tray.count, whole(1, 1'000), "The plan warns where so many trays are too few"}};
}

// The text of the CSV files is saved, so that a plan needs no other file. The plan's names need no quotes.
std::string positions_csv(const std::vector<RackPosition>& racks) {
  std::string rows;
  for (const RackPosition& rack : racks)
    rows += fmt::format("{},{},{}\n", rack.rack, decimal_text(rack.x.raw, 3), decimal_text(rack.y.raw, 3));
  return rows.empty() ? "" : "rack,x_m,y_m\n" + rows;
}

std::string lengths_csv(const std::vector<MeasuredLength>& runs) {
  std::string rows;
  for (const MeasuredLength& run : runs)
    rows += fmt::format("{},{},{}\n", run.from, run.to, decimal_text(run.length.raw, 3));
  return rows.empty() ? "" : "from,to,length_m\n" + rows;
}

}  // namespace

Keys floor_keys(FloorSpec& floor) {
  const Type<Share> kept_share =
      within(share(), {}, percent(90), "at most 90%", "it is the share of a hall that systems do not get");
  return {
      {"buildings", floor.buildings, buildings(), "A number, or a list of names or of maps"},
      halls_key(floor.halls, "In each building: a number, or a list of names or of maps",
                "`auto`: as many as `each_hall` needs, or as `hall_power` does")
          .blank_saved_as("auto"),
      Key{"each_hall", hall_limit_keys(floor.each_hall), "The limits of halls that state none", "no limits"}
          .blank_saved_as(Json::object()),
      {"hall_power", floor.hall_power,
       within(site_power(), watts(100'000), limits::site_power, "at least 100 kW", "write it as 30 MW"),
       "The power limit of a hall of `halls: auto` that has no limits. It also has at most 512 system racks."},
      {"core_rooms", floor.core_rooms,
       counted_or_named(core_room_keys, numbered_core_rooms, limits::planes, "core room"),
       "[The rooms of the top tiers](methods.md#rooms-feeds-and-pathways) in each building: a number, or a list of "
       "names or of maps"},
      {"pathways", floor.pathways, word<Pathways>(),
       "`diverse`: the planes, and a host's two links, take different trays and ducts. `shared`: all take the same."},
      {"network_space", floor.network_space, kept_share,
       "Of a hall's floor, kept for the network when the systems are dealt out"},
      {"network_power", floor.network_power, kept_share, "Of a hall's power, kept likewise"},
      {"separate_planes", floor.separate_planes, flag(), "`false` lets planes share network racks"},
      {"feeds", floor.feeds, whole(1, limits::planes), "Power feeds, on which the planes' racks take turns"},
      {"racks_per_cdu", floor.racks_per_cdu, whole(1, 200),
       "Rack-scale systems of a row on one coolant distribution unit"},
      {"cdu_width", floor.cdu_width, length_mm(0, 5'000), "Kept in the row for each such unit"},
      {"cable_manager", floor.cable_manager, length_mm(0, 2'000), "Kept in the row beside each network rack"},
      {"electrical_area", floor.electrical_area, whole(0, 1'000),
       "Square meters of electrical rooms beside a hall, for each MW of its systems"},
      {"links_per_rack", floor.links_per_rack, whole(16, 1'000'000),
       "The most that leave a network rack of several switches. Each leg of a breakout is one."},
      Key{"buy_racks", floor.buy_racks, flag(),
          "Whether the BOM has cabinets and PDUs for the racks that the planner fills"}
          .decides(Stage::none),
      Key{"cabling", floor.cabling, word<CablingStyle>(),
          "`between-rooms` takes fibers that leave a room through [panels and trunks](methods.md#structured-cabling), "
          "`structured` all that leave a row, and `direct` none",
          "`between-rooms`; `direct` with a published recipe"}
          .blank_saved_as("direct")
          .decides(Stage::media),
      Key{"shuffles", floor.shuffles, word<ShuffleStyle>(),
          "`boxes` puts the [shuffles](methods.md#shuffles) of four planes in cassettes in the hosts' racks",
          "`cables`"}
          .decides(Stage::media),
      Key{"airflow", floor.airflow, word<Airflow>(),
          "Picks the switches' [order codes](catalog.md#order-codes): `c2p` takes air in at the ports, and `p2c` lets "
          "it out there",
          "`c2p` if the switch has it"}
          .decides(Stage::none),
      Key{"power_supply", floor.power_supply, word<PowerSupply>(),
          "`ac`, or `dc` from a busbar; it picks the order codes too, and a recipe's switch",
          "`ac` if the switch has it"}
          .decides(Stage::none),
      {"racks_per_row", floor.racks_per_row, whole(1, 200),
       "The racks in a row, of systems and switches together. Leaves at the middle or end of a row add their racks to "
       "it."},
      {"row_pitch", floor.row_pitch, length_mm(1'200, 20'000), "From the middle of one row to that of the next"},
      {"cross_aisle", floor.cross_aisle, length_mm(0, 20'000), "Between the ends of rows"},
      {"hall_gap", floor.hall_gap, length_mm(0, 10'000'000), "Between halls"},
      {"building_gap", floor.building_gap, length_mm(0, limits::length.raw),
       "Between buildings that have no `x` and `y`, which stand in a grid"},
      {"tray_height", floor.tray_height, length_mm(500, 10'000), "Above the floor"},
      {"slack", floor.slack, share(), "On a run between racks"},
      {"slack_per_end", floor.slack_per_end, length_mm(0, 20'000), "At each end of a run between racks"},
      {"slack_in_rack", floor.slack_in_rack, length_mm(0, 5'000), "At each end of a run inside a rack"},
      {"network_rack", cabinet_keys(floor.network_rack), "The rack for switches, filled by their maximum power"},
      {"server_rack", cabinet_keys(floor.server_rack), "The rack for systems that bring none"},
      Key{"system_rack",
          Keys{{"max_power", floor.system_rack.max_power, power(), "The power limit of all equipment inside"},
               {"max_weight", floor.system_rack.max_weight, weight(), "The weight limit of all equipment inside"}},
          "What the floor allows a system with its own rack", "no limits"}
          .decides(Stage::none)
          .blank_saved_as(Json::object()),
      Key{"tray", tray_keys(floor.tray), "The cable trays"}.decides(Stage::none),
      Key{"most_lengths", floor.most_lengths, whole(1, 100), "The most lengths to order of each family of cables",
          "all in stock"}
          .decides(Stage::media),
      Key{"panel_loss", floor.panel_loss, loss(), "The loss of each panel that a link passes", "the catalog's, 0.5 dB"}
          .decides(Stage::media),
      Key{"slots", floor.slots,
          Type<std::vector<FloorSlot>>{
              [](const Node& node, const Reading& reading) { return read_slots(node, reading.warnings); }, slots_csv,
              forms::name},
          "[Your own floor](scenario.md#your-own-floor): a CSV file of named slots, or its text"}
          .names("sheet")
          .instead_of({"rack_positions"}, "each says where the racks stand"),
      Key{"rack_positions", floor.rack_positions,
          Type<std::vector<RackPosition>>{read_rack_positions, positions_csv, forms::name},
          "A [CSV file](scenario.md#your-own-positions-and-lengths) of `rack`, `x` and `y`, or its text"}
          .names("sheet"),
      Key{"measured_lengths", floor.measured_lengths,
          Type<std::vector<MeasuredLength>>{read_measured_lengths, lengths_csv, forms::name},
          "A CSV file of `from`, `to` and `length`, or its text"}
          .names("sheet")};
}

}  // namespace fabricbom::core::keys
