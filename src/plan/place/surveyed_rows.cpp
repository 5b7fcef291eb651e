#include "plan/place/surveyed_rows.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace fabricbom::core {
namespace {

/// Well over the scatter of a survey, and under the depth of any rack.
constexpr Length row_scatter = millimeters(300);

struct SurveyedRow {
  std::vector<RackId> racks;  ///< along x
  Length left;
  Length right;
};

/// A hall, or the core room that adjoins it.
using RoomKey = std::pair<Count, bool>;

std::vector<SurveyedRow> rows_among(std::vector<RackId> racks, const Floor& floor, const FloorSpec& spec,
                                    const Design& design) {
  const Length least_aisle = std::max(spec.cross_aisle * 3 / 4, meters(1));
  std::ranges::stable_sort(racks, {}, [&](RackId id) { return floor.positions[id].x; });
  std::vector<SurveyedRow> rows;
  std::map<Length, std::size_t> by_last_y;
  for (const RackId id : racks) {
    const Position& at = floor.positions[id];
    const Length half = design.racks[id].width / 2;
    const auto end = by_last_y.upper_bound(at.y + row_scatter);
    const auto open = std::find_if(by_last_y.lower_bound(at.y - row_scatter), end,
                                   [&](const auto& row) { return at.x - half - rows[row.second].right < least_aisle; });
    std::size_t row = rows.size();
    if (open == end) {
      rows.push_back({.left = at.x - half});
    } else {
      row = open->second;
      by_last_y.erase(open);
    }
    by_last_y[at.y] = row;
    rows[row].racks.push_back(id);
    rows[row].right = at.x + half;
  }
  return rows;
}

/// That of a rack that has not moved, or else the median.
Length y_of(const SurveyedRow& row, const Floor& floor) {
  std::vector<Length> all;
  for (const RackId id : row.racks) {
    if (floor.positions[id].row != 0) return floor.positions[id].y;
    all.push_back(floor.positions[id].y);
  }
  std::ranges::sort(all);
  return all[all.size() / 2];
}

/// `rows` are those of one room, by their left ends.
void share_aisles(const std::vector<const SurveyedRow*>& rows, Floor& floor, const FloorSpec& spec) {
  for (auto first = rows.begin(); first != rows.end();) {
    Length right = (*first)->right;
    auto last = first;
    for (; last != rows.end() && (*last)->left < right; ++last) right = std::max(right, (*last)->right);
    Length left_tray = (*first)->left - spec.cross_aisle / 2;
    Length right_tray = right + spec.cross_aisle / 2;
    std::vector<Position*> block;
    for (; first != last; ++first) {
      for (const RackId id : (*first)->racks) block.push_back(&floor.positions[id]);
    }
    for (const Position* at : block) {
      if (at->row == 0) continue;
      left_tray = std::min(left_tray, at->left_tray);
      right_tray = std::max(right_tray, at->right_tray);
    }
    for (Position* at : block) std::tie(at->left_tray, at->right_tray) = std::tie(left_tray, right_tray);
  }
}

/// Racks 0.6 m apart along y are one row. Taken for a row each, their cables would all go round by the cross aisles.
void reject_rows_along_y(const std::vector<SurveyedRow>& rows, const Floor& floor, const FloorSpec& spec) {
  constexpr Length side_by_side = meters(1);  // less than a rack's depth and an aisle
  std::multimap<Length, Length> x_by_y;
  for (const SurveyedRow& row : rows) {
    const Position& at = floor.positions[row.racks.front()];
    if (row.racks.size() == 1) x_by_y.emplace(at.y, at.x);
  }
  const auto has_next = [&](const auto& rack) {
    return std::any_of(x_by_y.upper_bound(rack.first), x_by_y.upper_bound(rack.first + side_by_side),
                       [&rack](const auto& next) { return distance(next.second, rack.second) <= row_scatter; });
  };
  if (2 * std::ranges::count_if(x_by_y, has_next) >= std::ssize(x_by_y))
    reject(spec.rack_positions.front().place, "rows-along-y",
           "these racks stand in rows along y, and rows must run along x",
           "exchange the headings of the columns x and y");
}

}  // namespace

void find_rows(Floor& floor, const FloorSpec& spec, const Design& design) {
  const auto room_of = [&](RackId id) { return RoomKey(floor.positions[id].hall, design.racks[id].core); };
  std::set<RoomKey> changed;
  for (const RackId id : design.racks.ids()) {
    if (floor.positions[id].row == 0) changed.insert(room_of(id));
  }
  std::vector<RackId> racks;
  for (const RackId id : design.racks.ids()) {
    if (changed.contains(room_of(id))) racks.push_back(id);
  }
  const std::vector<SurveyedRow> rows = rows_among(std::move(racks), floor, spec, design);
  std::map<RoomKey, std::vector<const SurveyedRow*>> rooms;
  Count alone = 0;
  for (const SurveyedRow& row : rows) {
    const Length y = y_of(row, floor);
    for (const RackId id : row.racks) floor.positions[id].y = y;
    rooms[room_of(row.racks.front())].push_back(&row);
    alone += row.racks.size() == 1 ? 1 : 0;
  }
  for (const auto& room : rooms) share_aisles(room.second, floor, spec);
  if (alone > 2 && 2 * alone > count_of(floor.positions)) {
    reject_rows_along_y(rows, floor, spec);
    floor.warnings.push_back(
        {"rows-not-along-x", fmt::format("{} racks have no neighbor at the same y, so each counts as a "
                                         "row, which cables leave by its ends; check that the rows run along x",
                                         grouped(alone))});
  }
  std::map<Count, std::map<std::pair<Length, Length>, Count>> numbers;
  for (const RackId id : design.racks.ids()) {
    Position& at = floor.positions[id];
    at.row = numbers[at.hall].try_emplace({at.y, at.left_tray}, count_of(numbers[at.hall]) + 1).first->second;
  }
}

}  // namespace fabricbom::core
