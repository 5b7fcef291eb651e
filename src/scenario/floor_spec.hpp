// What a scenario says about the floor. docs/scenario.md describes each key.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>
#include "base/setting.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "catalog/part.hpp"

namespace fabricbom::core {

/// A hall, or a core room, which has only a name and a `max_power`.
struct HallSpec {
  std::string name;
  Place place;
  Setting<Length> width;  ///< along the rows
  Setting<Length> depth;
  Setting<Power> max_power;
  Setting<Count> racks;  ///< of systems
};

struct BuildingSpec {
  std::string name;
  Place place;
  Setting<std::vector<HallSpec>> halls;  ///< left out: as FloorSpec::halls
  /// Of its corner. Either all buildings have them, or none.
  Setting<Length> x;
  Setting<Length> y;
  Setting<Power> max_power;
};

/// The middle of a rack, as the user surveyed it.
struct RackPosition {
  std::string rack;
  Length x;
  Length y;
  Place place;
};

/// The whole run between two racks, devices or cages (`DEVICE/CAGE`), as the user measured it.
struct MeasuredLength {
  std::string from;
  std::string to;
  Length length;
  Place place;
};

enum class CablingStyle { direct, structured, between_rooms };
template <>
struct Spelling<CablingStyle> {
  static constexpr std::array words{"direct", "structured", "between-rooms"};
};

enum class Pathways { diverse, shared };
template <>
struct Spelling<Pathways> {
  static constexpr std::array words{"diverse", "shared"};
};

enum class SlotKind { gpu, network, server, cdu, blocked };
template <>
struct Spelling<SlotKind> {
  static constexpr std::array words{"gpu", "network", "server", "cdu", "blocked"};
};

/// A place for one rack on the user's own floor.
struct FloorSlot {
  std::string rack;
  std::string building;
  std::string hall;
  std::string row;
  Count row_number = 0;  ///< from 1 within its room
  Length x;
  Length y;
  SlotKind kind = SlotKind::gpu;
  std::optional<Power> max_power;
  Place place;

  [[nodiscard]] bool can_power(Power load) const { return load <= max_power.value_or(load); }
};

/// "core1", "core2"...
std::vector<HallSpec> numbered_core_rooms(Count rooms);

enum class ShuffleStyle { cables, boxes };
template <>
struct Spelling<ShuffleStyle> {
  static constexpr std::array words{"cables", "boxes"};
};

/// The defaults are estimates of common practice.
struct FloorSpec {
  Place place;
  std::vector<BuildingSpec> buildings = {{.name = "building1"}};
  Setting<std::vector<HallSpec>> halls;  ///< of each building
  HallSpec each_hall;                    ///< the limits of a hall that states none
  /// With neither `halls` nor a limit, a hall has so much power, and at most so many racks of systems.
  Power hall_power = watts(30'000'000);
  Count racks_per_hall = 512;
  std::vector<HallSpec> core_rooms = numbered_core_rooms(2);  ///< of each building
  Pathways pathways = Pathways::diverse;
  /// The shares of a hall that are kept for the network when the systems are dealt out.
  Share network_space = percent(30);
  Share network_power = percent(10);

  Count racks_per_row = 16;
  Length row_pitch = millimeters(2'700);
  Length cross_aisle = millimeters(2'400);
  Length hall_gap = meters(10);
  Length building_gap = meters(200);
  bool separate_planes = true;
  Count feeds = 2;
  Count racks_per_cdu = 8;
  Length cdu_width = millimeters(600);
  Length cable_manager = millimeters(300);
  Count electrical_area = 40;  ///< square meters for each MW of systems
  Count links_per_rack = 1'536;
  bool buy_racks = true;

  Length tray_height = millimeters(2'800);
  struct Tray {
    Length width = millimeters(600);
    Length depth = millimeters(100);
    Share fill = percent(40);
    Setting<Count> count;  ///< side by side or stacked
  } tray;
  Length slack_per_end = millimeters(500);
  Length slack_in_rack = millimeters(300);
  Share slack = percent(5);
  Setting<Count> most_lengths;  ///< of each family of cables

  Setting<CablingStyle> cabling;
  Setting<Loss> panel_loss;
  Setting<ShuffleStyle> shuffles;
  // Of the switches that are ordered.
  std::optional<Airflow> airflow;
  std::optional<PowerSupply> power_supply;

  struct Cabinet {
    Count height_u = 48;
    Length width;
    Power max_power;
    Mass max_weight = kilograms(1'000);  ///< of its equipment
  };
  Cabinet network_rack{.width = millimeters(800), .max_power = watts(40'000)};
  Cabinet server_rack{.width = millimeters(600), .max_power = watts(45'000)};
  /// What the floor allows a system that brings its own rack.
  struct {
    Setting<Power> max_power;
    Setting<Mass> max_weight;
  } system_rack;

  std::vector<RackPosition> rack_positions;
  std::vector<MeasuredLength> measured_lengths;
  std::vector<FloorSlot> slots;  ///< in the order they are filled: by building, room and row, and then along x

  [[nodiscard]] bool structured() const { return cabling == CablingStyle::structured; }
  [[nodiscard]] bool has_trunks() const { return cabling.value_or(CablingStyle::direct) != CablingStyle::direct; }
};

/// "hall1", "hall2"...
std::vector<HallSpec> numbered_halls(Count halls);
/// A building's halls, with their names in the whole site and all their limits. `automatic_halls` is for `halls: auto`.
std::vector<HallSpec> halls_of(const BuildingSpec& building, const FloorSpec& floor, Count automatic_halls);
/// The rooms of a building that have no GPUs, likewise.
std::vector<HallSpec> core_rooms_of(const BuildingSpec& building, const FloorSpec& floor);

/// The slots of one room.
std::span<const FloorSlot> slots_in(std::string_view room, const FloorSpec& floor);

/// Whether a room takes racks of this kind. On a generated floor every room does.
bool has_slots_for(SlotKind kind, std::string_view room, const FloorSpec& floor);

/// "building1", "building2"...
std::vector<BuildingSpec> numbered_buildings(Count buildings);

/// What one copy of a network serves.
enum class Span { site, building, hall };
template <>
struct Spelling<Span> {
  static constexpr std::array words{"site", "building", "hall"};
};

}  // namespace fabricbom::core
