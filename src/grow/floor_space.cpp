#include "grow/floor_space.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

struct Area {
  Length left;
  Length right;
  Length low;
  Length high;

  [[nodiscard]] Area with(const Area& other) const {
    return {std::min(left, other.left), std::max(right, other.right), std::min(low, other.low),
            std::max(high, other.high)};
  }
  [[nodiscard]] bool meets(const Area& other, Length margin) const {
    return left < other.right + margin && other.left < right + margin && low < other.high + margin &&
           other.low < high + margin;
  }
  [[nodiscard]] Length width() const { return right - left; }
  [[nodiscard]] Length depth() const { return high - low; }
};

/// Racks side by side, each with the distance from the row's start to its middle.
struct NewRow {
  std::vector<std::pair<RackId, Length>> racks;
  Length length;
  Count count = 0;  ///< with those that stood there before
};

class RoomFiller {
 public:
  RoomFiller(Worksite& site, Count room, std::vector<RackId> racks)
      : site_(site), floor_(site.scenario.floor), room_(room), waiting_(std::move(racks)) {
    for (const WorkRack& rack : site.racks) {
      if (!rack.has_position || rack.is_gone) continue;
      const Area own{rack.at.x - rack.rack.width / 2, rack.at.x + rack.rack.width / 2, rack.at.y - floor_.row_pitch / 2,
                     rack.at.y + floor_.row_pitch / 2};
      const auto add_to = [&own](auto& areas, Count key) {
        areas[key] = areas.try_emplace(key, own).first->second.with(own);
      };
      add_to(rack.rack.hall == room ? rows_ : others_, rack.rack.hall == room ? rack.at.row : rack.rack.hall);
      if (rack.rack.hall != room) continue;
      ++racks_in_row_[rack.at.row];
      const Area cell{rack.at.left_tray + floor_.cross_aisle / 2, rack.at.right_tray - floor_.cross_aisle / 2, own.low,
                      own.high};
      cells_[rack.at.row] = cell.with(rows_[rack.at.row]);
    }
  }

  void fill() {
    if (!rows_.empty()) fill_last_row();
    if (waiting_.empty()) return;
    row_width_ = usual_row_width();
    if (rows_.size() > 1)
      row_width_ = std::max(
          std::ranges::max_element(cells_, {}, [](const auto& cell) { return cell.second.width(); })->second.width(),
          meters(3));
    std::vector<NewRow> rows;
    while (!waiting_.empty()) rows.push_back(take_row({}, row_width_));
    std::vector<Area> cells = rows_.empty() ? std::vector<Area>{} : cells_beside_rows(count_of(rows));
    if (cells.empty()) cells = cells_on_free_ground(count_of(rows));
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Count number = (rows_.empty() ? 0 : rows_.rbegin()->first) + static_cast<Count>(index) + 1;
      for (const auto& [id, middle] : rows[index].racks) put(id, number, cells[index].left + middle, cells[index]);
    }
  }

 private:
  [[nodiscard]] const HallSpec& limits() const { return site_.rooms[room_].spec; }
  [[nodiscard]] Length pitch() const { return row_width_ + floor_.cross_aisle; }

  [[nodiscard]] Length usual_row_width() const {
    const Length usual = (floor_.network_rack.width + floor_.cable_manager / 2) * floor_.racks_per_row;
    if (!limits().width) return usual;
    const Length inside = *limits().width - floor_.cross_aisle;
    return inside /
               std::max<Count>(1, inside / (floor_.network_rack.width * floor_.racks_per_row + floor_.cross_aisle)) -
           floor_.cross_aisle;
  }

  void put(RackId id, Count row, Length x, const Area& cell) {
    WorkRack& rack = site_.racks[id];
    // racks.csv has centimeters.
    rack.at = {rack.at.building,
               room_,
               row,
               {round_div(x.raw, 10) * 10},
               cell.low + floor_.row_pitch / 2,
               cell.left - floor_.cross_aisle / 2,
               cell.right + floor_.cross_aisle / 2};
    rack.has_position = true;
  }

  /// As many of the waiting racks as fit, with the gaps for coolant units and cable managers. The racks of one system
  /// stay together.
  NewRow take_row(NewRow row, Length width) {
    const bool is_empty = row.count == 0;
    auto next = waiting_.begin();
    for (Count cooled = 0; next != waiting_.end();) {
      const WorkRack& first = site_.racks[*next];
      const SystemModel* model = first.holds_systems() ? &site_.catalog.systems[first.system] : nullptr;
      const Count racks = model != nullptr ? model->racks() : 1;
      const bool is_cooled = model != nullptr && model->rack;
      const Length gap = is_cooled ? (cooled % floor_.racks_per_cdu == 0 ? floor_.cdu_width : Length{})
                         : model != nullptr || first.rack.servers ? Length{}
                                                                  : floor_.cable_manager;
      const bool fits =
          row.count + racks <= floor_.racks_per_row && row.length + gap + first.rack.width * racks <= width;
      if (!fits && !(is_empty && row.racks.empty())) break;
      row.length += row.count > 0 || is_cooled ? gap : Length{};
      for (Count rack = 0; rack < racks; ++rack, ++row.count) {
        row.racks.emplace_back(*next++, row.length + first.rack.width / 2);
        row.length += first.rack.width;
      }
      cooled += is_cooled ? racks : 0;
    }
    waiting_.erase(waiting_.begin(), next);
    return row;
  }

  [[nodiscard]] bool is_free(const Area& area) const {
    return area.left >= Length{} && area.low >= Length{} &&
           std::ranges::none_of(others_, [&](const auto& room) { return area.meets(room.second, floor_.cross_aisle); });
  }

  [[nodiscard]] bool is_within_walls(const Area& area) const {
    return !limits().width || (area.width() + floor_.cross_aisle * 2 <= *limits().width + millimeters(20) &&
                               area.depth() <= *limits().depth);
  }

  /// A room's only row may grow to the usual length.
  void fill_last_row() {
    const auto& [number, row] = *rows_.rbegin();
    Area& cell = cells_[number];
    if (const Area longer = cell.with({cell.left, cell.left + usual_row_width(), cell.low, cell.high});
        rows_.size() == 1 && is_free(longer) && is_within_walls(longer))
      cell = longer;
    const bool rightward = cell.right - row.right >= row.left - cell.left;
    const NewRow more =
        take_row({.count = racks_in_row_[number]}, rightward ? cell.right - row.right : row.left - cell.left);
    for (const auto& [id, middle] : more.racks)
      put(id, number, rightward ? row.right + middle : row.left - middle, cell);
  }

  /// The free cells of a grid, winding back and forth.
  [[nodiscard]] std::vector<Area> cells_in(const Area& grid, bool upward) const {
    std::vector<Area> cells;
    const Count columns = (grid.width() + floor_.cross_aisle) / pitch();
    for (Count row = 0; row < grid.depth() / floor_.row_pitch; ++row) {
      const Length low = upward ? grid.low + floor_.row_pitch * row : grid.high - floor_.row_pitch * (row + 1);
      for (Count step = 0; step < columns; ++step) {
        const Length left = grid.left + pitch() * (row % 2 == 0 ? step : columns - 1 - step);
        const Area cell{left, left + row_width_, low, low + floor_.row_pitch};
        const Area inside{cell.left, cell.right, cell.low + millimeters(100), cell.high - millimeters(100)};
        if (std::ranges::none_of(rows_, [&](const auto& own) { return inside.meets(own.second, {}); }))
          cells.push_back(cell);
      }
    }
    return cells;
  }

  /// Halls are narrow and core rooms wide, as on a new floor.
  [[nodiscard]] double sprawl_of(const Area& area) const {
    return static_cast<double>(area.width().raw) * (site_.rooms[room_].is_core ? 0.5 : 2.5) +
           static_cast<double>(area.depth().raw);
  }

  /// None if other rooms or the walls leave no space for so many rows.
  [[nodiscard]] std::vector<Area> cells_beside_rows(Count rows) const {
    Area built = cells_.begin()->second;
    for (const auto& cell : cells_) built = built.with(cell.second);
    built.right = built.left + pitch() * ceil_div(built.width().raw + floor_.cross_aisle.raw - 100, pitch().raw) -
                  floor_.cross_aisle;
    constexpr Count most_columns = 8;
    std::vector<Area> best;
    double least = 0;
    for (Count columns = -most_columns; columns <= most_columns; ++columns) {
      for (const bool upward : {true, false}) {
        Area grid = built;
        (columns < 0 ? grid.left : grid.right) += pitch() * columns;
        const Count abreast = (grid.width() + floor_.cross_aisle) / pitch();
        const Length deeper =
            floor_.row_pitch * ceil_div(std::max<Count>(0, rows - count_of(cells_in(grid, upward))), abreast);
        (upward ? grid.high : grid.low) += deeper * (upward ? 1 : -1);
        const std::vector<Area> cells = cells_in(grid, upward);
        const auto is_clear = [&](const Area& cell) { return is_free(cell); };
        if (count_of(cells) < rows || !std::ranges::all_of(std::span(cells).first(rows), is_clear) ||
            !is_within_walls(grid) || (!best.empty() && sprawl_of(grid) >= least))
          continue;
        best = cells;
        least = sprawl_of(grid);
      }
    }
    if (best.empty() && limits().width) refuse_walls(rows);
    return best;
  }

  [[noreturn]] void refuse_walls(Count rows) const {
    refuse(limits().depth.place, "hall-size",
           fmt::format("{} needs {} of up to {}, and its {} x {} have no space for them beside what is built",
                       limits().name, counted(rows, "further row"), to_text(row_width_), to_text(*limits().width),
                       to_text(*limits().depth)),
           "add a hall, or give this one fewer `racks`");
  }

  [[nodiscard]] std::vector<Area> cells_on_free_ground(Count rows) const {
    const auto grid_at = [&](Length left, Length low, Count columns) {
      return Area{left, left + pitch() * columns - floor_.cross_aisle, low,
                  low + floor_.row_pitch * ceil_div(rows, columns)};
    };
    Count columns = 0;
    for (Count own = 1; own <= rows; ++own) {
      if (is_within_walls(grid_at({}, {}, own)) &&
          (columns == 0 || sprawl_of(grid_at({}, {}, own)) < sprawl_of(grid_at({}, {}, columns))))
        columns = own;
    }
    if (columns == 0) refuse_walls(rows);
    const Area size = grid_at({}, {}, columns);

    std::vector<Area> neighbors;
    Area all;
    for (const auto& [room, area] : others_) {
      all = all.with(area);
      if (site_.rooms[room].building == site_.rooms[room_].building) neighbors.push_back(area);
    }
    if (!rows_.empty()) neighbors.push_back(rows_.begin()->second);
    for (const auto& row : rows_) all = all.with(neighbors.back() = neighbors.back().with(row.second));
    if (neighbors.empty()) {
      const BuildingSpec& building = floor_.buildings[site_.rooms[room_].building];
      const Area grid = grid_at(building.x.value_or(all.right + floor_.building_gap) + floor_.cross_aisle / 2,
                                building.y.value_or(Length{}), columns);
      if (std::ranges::any_of(others_, [&](const auto& room) { return grid.meets(room.second, floor_.cross_aisle); }))
        refuse(building.place, "buildings-overlap",
               fmt::format("{} would stand in a building that is there already", building.name),
               "move its `x` and `y`");
      return cells_in(grid, true);
    }

    Area building = neighbors.front();
    for (const Area& area : neighbors) building = building.with(area);
    const Area middle = rows_.empty() ? building : neighbors.back();
    const auto way_to = [&](const Area& area) {
      return distance(area.left + area.right, middle.left + middle.right) +
             distance(area.low + area.high, middle.low + middle.high);
    };
    const Length gap = std::max(floor_.hall_gap, floor_.cross_aisle);
    Area best = grid_at(building.left, all.high + gap, columns);
    for (const Area& area : neighbors) {
      for (const Area& grid :
           {grid_at(area.right + gap, area.low, columns), grid_at(area.left, area.high + gap, columns),
            grid_at(area.left - gap - size.width(), area.low, columns),
            grid_at(area.left, area.low - gap - size.depth(), columns)}) {
        if (is_free(grid) && (rows_.empty() || !grid.meets(neighbors.back(), {})) && way_to(grid) < way_to(best))
          best = grid;
      }
    }
    return cells_in(best, true);
  }

  Worksite& site_;
  const FloorSpec& floor_;
  Count room_;
  std::vector<RackId> waiting_;
  // By the numbers of the room's rows: what their racks take, and what they may take between the cross aisles.
  std::map<Count, Area> rows_;
  std::map<Count, Area> cells_;
  std::map<Count, Count> racks_in_row_;
  std::map<Count, Area> others_;  ///< by room
  Length row_width_;
};

void take_retired_places(Worksite& site) {
  std::vector<RackId> retired;
  for (const RackId id : site.built.racks.ids()) {
    if (site.racks[id].is_gone) retired.push_back(id);
  }
  for (const RackId id : site.racks.ids()) {
    WorkRack& own = site.racks[id];
    if (own.has_position || !own.holds_systems() || site.catalog.systems[own.system].racks() > 1) continue;
    const auto place = std::ranges::find_if(retired, [&](RackId old) {
      return site.racks[old].rack.hall == own.rack.hall && site.racks[old].rack.width >= own.rack.width;
    });
    if (place == retired.end()) continue;
    own.at = site.racks[*place].at;
    own.has_position = true;
    retired.erase(place);
  }
}

/// Neighbors in a row share a coolant unit, as far as it has room.
void add_coolant_units(Worksite& site) {
  std::map<std::pair<Count, Count>, std::map<Count, Count>> in_row;  // the racks on each unit
  Count last = 0;
  for (const RackId id : site.racks.ids()) {
    WorkRack& rack = site.racks[id];
    last = std::max(last, rack.coolant_unit);
    if (rack.is_gone || !rack.holds_systems() || !site.catalog.systems[rack.system].rack) continue;
    std::map<Count, Count>& units = in_row[{rack.rack.hall, rack.at.row}];
    const auto free =
        std::ranges::find_if(units, [&](const auto& unit) { return unit.second < site.scenario.floor.racks_per_cdu; });
    if (site.is_new(id)) rack.coolant_unit = free != units.end() ? free->first : ++last;
    ++units[rack.coolant_unit];
  }
}

}  // namespace

void place_new_racks(Worksite& site) {
  take_retired_places(site);
  // A cabinet stands before the first rack of its anchor's system.
  std::map<Count, std::vector<std::tuple<RackId, bool, RackId>>> by_room;
  RackId start;
  IdVector<RackId, RackId> starts(site.racks.size());
  for (const RackId id : site.racks.ids()) {
    const WorkRack& rack = site.racks[id];
    if (rack.has_position) continue;
    if (rack.holds_systems() &&
        (!start.valid() || id >= start.after(site.catalog.systems[site.racks[start].system].racks())))
      start = id;
    starts[id] = rack.holds_systems()                                       ? start
                 : rack.near_rack.valid() && starts[rack.near_rack].valid() ? starts[rack.near_rack]
                                                                            : RackId{0};
    by_room[rack.rack.hall].emplace_back(starts[id], rack.holds_systems(), id);
  }
  for (auto& [room, racks] : by_room) {
    std::ranges::sort(racks);
    std::vector<RackId> ids;
    for (const auto& entry : racks) ids.push_back(std::get<2>(entry));
    RoomFiller(site, room, std::move(ids)).fill();
  }
  add_coolant_units(site);
}

}  // namespace fabricbom::core
