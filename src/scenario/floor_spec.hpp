// What a scenario says about the floor. docs/scenario.md describes each key.
#pragma once

#include <array>
#include <string>
#include <vector>
#include "base/setting.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "catalog/part.hpp"

namespace fabricbom::core {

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

enum class CablingStyle { direct, structured };
template <>
struct Spelling<CablingStyle> {
  static constexpr std::array words{"direct", "structured"};
};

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
  Count racks_per_hall = 512;            ///< of systems, when neither `halls` nor a limit is given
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

  [[nodiscard]] bool structured() const { return cabling == CablingStyle::structured; }
};

/// "hall1", "hall2"...
std::vector<HallSpec> numbered_halls(Count halls);
/// A building's halls, with their names in the whole site and all their limits. `automatic_halls` is for `halls: auto`.
std::vector<HallSpec> halls_of(const BuildingSpec& building, const FloorSpec& floor, Count automatic_halls);
/// "building1", "building2"...
std::vector<BuildingSpec> numbered_buildings(Count buildings);

/// What one copy of a network serves.
enum class Span { site, building, hall };
template <>
struct Spelling<Span> {
  static constexpr std::array words{"site", "building", "hall"};
};

}  // namespace fabricbom::core
