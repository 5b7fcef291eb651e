// Reads racks.csv.
#include "design/read/rows.hpp"
#include "design/utilities.hpp"

namespace fabricbom::core {
namespace {

/// A rack on several feeds has 0.
Count feed_in(const Node& cell, const FloorSpec& floor) {
  std::vector<std::string> names;
  for (Count feed = 1; feed <= floor.feeds; ++feed) names.push_back(feed_name(feed));
  if (floor.feeds > 1) names.insert(names.begin(), joined(names, " "));
  return static_cast<Count>(read_word(cell, names)) + (floor.feeds > 1 ? 0 : 1);
}

}  // namespace

std::vector<RackRow> read_rack_rows(TableReading& reading) {
  if (!has_file(reading.folder / "racks.csv")) return {};
  const TableFile file(reading.folder / "racks.csv", "rack", "rack");
  const auto name = file.needed("rack");
  const auto hall = file.optional("hall");
  const auto building = file.optional("building");
  const auto row_name = file.optional("row");
  const auto x = file.optional("x");
  const auto y = file.optional("y");
  const auto height = file.optional("height_u");
  const auto holds = file.optional("holds");
  const auto feed = file.optional("feed");
  const auto cdu = file.optional("cdu");
  const auto phase = file.optional("phase");
  const auto pathway = file.optional("pathway");

  const FloorSpec& floor = reading.scenario.floor;
  std::vector<RackRow> racks;
  NameIndex<RackId> names{"racks.csv"};
  file.for_each_row(reading.errors, [&](const TableFile::Row& row) {
    names.add(read_plain_name(row[name]), RackId{0}, row.place());
    // After a bad cell the rack stays, with the rest open, so that its devices can still be checked.
    RackRow& own = racks.emplace_back(RackRow{.rack = {.name = read_plain_name(row[name])}, .place = row.place()});
    if (row.has(building)) own.building = row[building];
    if (row.has(hall)) own.hall = row[hall];
    if (row.has(row_name)) own.row = row[row_name];
    if (row.has(x) != row.has(y))
      reject(row.place(), "missing-key", "this rack has only one of `x_m` and `y_m`", "fill in both, or neither");
    if (row.has(x)) own.at = {.x = row.length(x), .y = row.length(y)};
    own.has_position = row.has(x);
    own.rack.height_u = row.number(height, limits::rack_units);
    if (row.has(holds))
      own.holds = static_cast<Holds>(read_word(row[holds], {"systems", "network", "core", "servers"}));
    own.rack.feed = !row.has(feed) || own.holds_systems() ? (floor.feeds > 1 ? 0 : 1) : feed_in(row[feed], floor);
    if (floor.pathways == Pathways::diverse && row.has(pathway))
      own.rack.pathway = static_cast<Count>(read_word(row[pathway], {"A", "B"}));
    own.coolant_unit = row.number(cdu, limits::gpus);
    if (row.has(phase)) own.first_phase = reading.phase_in(row, phase);
  });
  return racks;
}

}  // namespace fabricbom::core
