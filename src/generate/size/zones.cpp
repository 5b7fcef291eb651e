#include "generate/size/zones.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <tuple>
#include "base/limits.hpp"
#include "generate/size/floor_slots.hpp"

namespace fabricbom::core {
namespace {

/// Estimates how many system racks a hall takes. The plan's real racks are checked against its limits later.
class Capacity {
 public:
  Capacity(const Site& site, const FloorSpec& floor, const Catalog& catalog)
      : floor_(floor), widest_(floor.network_rack.width) {
    for (const SystemGroup& group : site.groups) {
      const SystemModel& model = catalog.systems[group.model];
      rack_power_ += model.max_power * group.systems;
      widest_ = std::max(widest_, model.rack ? model.rack->width : floor.server_rack.width);
    }
    rack_power_ = std::max(Power{1}, rack_power_ / site.racks);
  }

  /// Nothing if it has no limit.
  [[nodiscard]] std::optional<Count> of(const HallSpec& hall, std::optional<Power> share_of_building) const {
    std::optional<Count> racks;
    const auto limit = [&racks](Count most, Share kept) {
      most = std::max<Count>(1, most - share_of(most, kept));
      racks = std::min(racks.value_or(most), most);
    };
    if (hall.width) {
      const Length row = widest_ * floor_.racks_per_row;
      const Count abreast = std::max<Count>(1, (*hall.width - floor_.cross_aisle) / (row + floor_.cross_aisle));
      const Length room = (*hall.width - floor_.cross_aisle) / abreast - floor_.cross_aisle;
      // Coolant units and cable managers take some of each row.
      const Length gaps =
          floor_.cdu_width / floor_.racks_per_cdu + Length{share_of(floor_.cable_manager.raw, floor_.network_space)};
      const Count in_row = std::clamp<Count>(room / (widest_ + gaps), 1, floor_.racks_per_row);
      limit(abreast * (*hall.depth / floor_.row_pitch) * in_row, floor_.network_space);
    }
    for (const std::optional<Power>& power : {std::optional<Power>(hall.max_power), share_of_building}) {
      if (power) limit(std::min(limits::gpus, *power / rack_power_), floor_.network_power);
    }
    return racks;
  }

  /// Of a hall of `halls: auto`.
  [[nodiscard]] Count of_automatic() const {
    const HallSpec usual{.max_power = {floor_.hall_power, {}}};
    return of(floor_.each_hall, std::nullopt)
        .value_or(std::min(floor_.racks_per_hall, of(usual, std::nullopt).value()));
  }

 private:
  const FloorSpec& floor_;
  Length widest_;
  Power rack_power_;  ///< the mean
};

/// Each hall's share of the racks, in any unit. Those that state theirs come first. If all others have limits, they
/// fill alike; else they get equally many, but for those that cannot take so many.
std::vector<double> shares_of(const std::vector<HallSpec>& halls, const std::vector<std::optional<Count>>& capacities,
                              Count racks) {
  std::vector<double> shares(halls.size());
  std::vector<std::size_t> open;
  auto left = static_cast<double>(racks);
  for (std::size_t hall = 0; hall < halls.size(); ++hall) {
    left -= shares[hall] = static_cast<double>(halls[hall].racks.value_or(0));
    if (!halls[hall].racks) open.push_back(hall);
  }
  left = std::max(left, 0.0);
  const bool all_limited = std::ranges::all_of(open, [&](std::size_t hall) { return capacities[hall].has_value(); });
  const auto capacity = [&](std::size_t hall) { return static_cast<double>(capacities[hall].value_or(racks)); };
  double total = 0;
  for (const std::size_t hall : open) total += capacity(hall);
  std::ranges::stable_sort(open, {}, capacity);
  for (std::size_t done = 0; done < open.size(); ++done) {
    const std::size_t hall = open[done];
    shares[hall] = all_limited ? left * capacity(hall) / total
                               : std::min(capacity(hall), left / static_cast<double>(open.size() - done));
    if (!all_limited) left -= shares[hall];
  }
  return shares;
}

void deal_racks(Site& site, const FloorSpec& floor, const Catalog& catalog) {
  const Capacity capacity(site, floor, catalog);
  const Count buildings = count_of(floor.buildings);
  const Count per_hall = capacity.of_automatic();
  std::vector<Count> last_halls;
  std::vector<std::optional<Count>> capacities;
  for (const BuildingSpec& building : floor.buildings) {
    const std::vector<HallSpec> halls =
        halls_of(building, floor, std::min(limits::halls / buildings, ceil_div(site.racks, buildings * per_hall)));
    for (const HallSpec& hall : halls) {
      site.halls.push_back({hall.name});
      site.room_limits.push_back(hall);
      capacities.push_back(
          capacity.of(hall, building.max_power ? std::optional(*building.max_power / count_of(halls)) : std::nullopt));
    }
    last_halls.push_back(count_of(site.halls) - 1);
  }
  const std::vector<double> shares = shares_of(site.room_limits, capacities, site.racks);
  Count first = 0;
  double so_far = 0;
  for (Count index = 0; index < count_of(site.halls); ++index) {
    constexpr double noise = 1e-6;
    so_far += shares[index];
    const Count end = index + 1 == count_of(site.halls)
                          ? site.racks
                          : std::min<Count>(site.racks, std::llround(std::ceil(so_far - noise)));
    site.halls[index].first_rack = first;
    first = site.halls[index].end_rack = end == site.racks ? end : site.system_start(end);
  }
  first = 0;
  for (Count index = 0; index < count_of(floor.buildings); ++index) {
    site.buildings.push_back({floor.buildings[index].name, first, site.halls[last_halls[index]].end_rack});
    first = site.buildings.back().end_rack;
  }
}

void add_core_rooms(Site& site, const FloorSpec& floor) {
  for (const Zone& building : site.buildings) {
    for (HallSpec& room :
         core_rooms_of(*std::ranges::find(floor.buildings, building.name, &BuildingSpec::name), floor)) {
      site.core_rooms.push_back({room.name, building.first_rack, building.end_rack});
      site.room_limits.push_back(std::move(room));
    }
  }
}

}  // namespace

void add_zones(Site& site, const FloorSpec& floor, const Catalog& catalog) {
  floor.slots.empty() ? deal_racks(site, floor, catalog) : fill_gpu_slots(site, floor);
  add_core_rooms(site, floor);
}

void align_halls(Site& site, double block, const FloorSpec& floor, const Catalog& catalog) {
  const auto blocks_per_hall =
      static_cast<Count>(static_cast<double>(Capacity(site, floor, catalog).of_automatic()) / block);
  if (blocks_per_hall == 0) return;
  Site aligned = site;
  aligned.halls.clear();
  aligned.room_limits.clear();
  for (std::size_t index = 0; index < site.buildings.size(); ++index) {
    const Zone& building = site.buildings[index];
    const std::vector<Zone> before = site.parts_of(building, Span::hall);
    const bool keeps_halls = floor.buildings[index].halls || before.size() == 1;
    const Count blocks = std::llround(std::ceil(static_cast<double>(building.racks()) / block));
    const std::vector<HallSpec> halls =
        halls_of(floor.buildings[index], floor, keeps_halls ? count_of(before) : ceil_div(blocks, blocks_per_hall));
    for (Count hall = 0, first = building.first_rack; hall < count_of(halls); ++hall) {
      const Count own = ceil_div(blocks * (hall + 1), count_of(halls)) - ceil_div(blocks * hall, count_of(halls));
      Count end = keeps_halls ? before[hall].end_rack : first + static_cast<Count>(static_cast<double>(own) * block);
      end = hall + 1 == count_of(halls) || end >= building.end_rack ? building.end_rack : site.system_start(end);
      aligned.halls.push_back({halls[hall].name, std::exchange(first, end), end});
      aligned.room_limits.push_back(halls[hall]);
    }
  }
  if (count_of(aligned.halls) > limits::halls || std::ranges::count(aligned.halls, 0, &Zone::racks) > 0) return;
  aligned.core_rooms.clear();
  add_core_rooms(aligned, floor);
  site = std::move(aligned);
}

void check_zones(const Site& site, const Scenario& scenario, const Catalog& catalog) {
  const FloorSpec& floor = scenario.floor;
  check_gpu_slots(site, floor, catalog);
  for (const Zone& room : site.core_rooms) {
    if (std::ranges::any_of(site.halls, [&room](const Zone& hall) { return same_name(hall.name, room.name); }))
      reject(floor.place, "repeated-name", fmt::format("both a hall and a core room are named '{}'", room.name),
             "rename the hall, or name the rooms under floor.core_rooms");
  }
  for (std::size_t hall = 0; hall < site.halls.size(); ++hall) {
    const Setting<Count>& stated = site.room_limits[hall].racks;
    if (!stated || *stated == site.halls[hall].racks()) continue;
    refuse(
        stated.place, "hall-racks",
        fmt::format("{} states {}, but {} left for it of the site's {}", site.halls[hall].name,
                    counted(*stated, "system rack"), counted(site.halls[hall].racks(), "is", "are"),
                    grouped(site.racks)),
        "make the halls' `racks` add up, in whole systems; or leave them out of one hall, which then takes the rest");
  }
  if (const auto empty = std::ranges::find(site.halls, 0, &Zone::racks); empty != site.halls.end()) {
    refuse(floor.halls ? floor.halls.place : floor.place, "empty-hall",
           fmt::format("{} cannot fill {}", counted(site.racks, "system rack"), counted(count_of(site.halls), "hall")),
           fmt::format("use at most {} in all",
                       counted(count_of(site.halls) - std::ranges::count(site.halls, 0, &Zone::racks), "hall")));
  }
  for (const NetworkSpec& spec : scenario.networks) {
    const JoinSpec* join = scenario.join(spec.kind);
    if (join == nullptr || site.zones(scenario.span_of(spec)).size() > 1) continue;
    refuse(join->place, "nothing-to-join",
           fmt::format("the site has one {}, so `dci` has no copies of the {} network to join",
                       name_of(scenario.span_of(spec)), spec.name()),
           scenario.floor.slots.empty()
               ? "set floor.buildings or floor.halls to 2 or more, or remove `dci`"
               : "at this size the systems fill only one of floor.slots; add systems, or remove `dci`");
  }
}

}  // namespace fabricbom::core
