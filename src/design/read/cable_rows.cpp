#include "design/read/cable_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace fabricbom::core {

CableTable::CableTable(TableReading& reading) : reading_(reading) {
  const std::filesystem::path path = reading.folder / "cables.csv";
  if (!has_file(path)) return;
  const TableFile file(path, "cable", "part");
  source_ = file.source();
  const auto name = file.needed("cable");
  const auto part = file.needed("part");
  const auto bundle = file.optional("bundle");
  const auto length = file.optional("length");
  const std::array ends{std::pair(file.optional("a_device"), file.optional("a_cage")),
                        std::pair(file.optional("b_device"), file.optional("b_cage"))};
  names_.reserve(file.likely_rows());
  reading.design.given.cables.reserve(file.likely_rows());
  ends_.reserve(2 * file.likely_rows());
  std::set<std::pair<PartId, std::string>> lengths_checked;
  file.for_each_row(reading.errors, [&](const TableFile::Row& row) {
    const auto faulty = faulty_.insert(lowercase(row[name].text)).first;
    GivenCable cable{
        read_plain_name(row[name]),
        reading.parts.find(
            row[part], [](Category kind) { return is_cable(kind) || kind == Category::nvlink; }, "a cable"),
        static_cast<std::uint32_t>(row.number(bundle, limits::links))};
    const Length sold = reading.catalog.parts[cable.part].length;
    if (row.has(length) && !lengths_checked.contains({cable.part, row[length].text})) {
      if (row.length(length) != sold) row.check(length, to_text(sold), "its `part`");
      lengths_checked.emplace(cable.part, row[length].text);
    }
    const auto first_end = static_cast<std::uint32_t>(ends_.size());
    for (const auto& [devices, cages] : ends) {
      if (row.has(devices) && cages) read_end(row[devices], row[cages], cable);
    }
    names_.add(cable.name, rows_.next_id(), row.place());
    rows_.add({row.place().line, first_end, static_cast<std::uint32_t>(ends_.size()) - first_end});
    reading.design.given.cables.add(std::move(cable));
    faulty_.erase(faulty);
  });
}

/// A breakout lists its legs, "17; 18; free", and names their device once if they all share it.
void CableTable::read_end(const Node& devices, const Node& cages, GivenCable& cable) {
  const std::vector<std::string> names = split(devices.text, ';');
  const std::vector<std::string> legs = split(cages.text, ';');
  if (names.size() != 1 && names.size() != legs.size())
    reject_value(devices, "one device, or one for each cage that is listed", "part them with semicolons");
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    const std::string_view cage = trimmed(legs[leg]);
    const std::string_view name = trimmed(names[names.size() == 1 ? 0 : leg]);
    if (same_name(cage, "free") || reading_.is_faulty(name)) continue;
    if (const DeviceId device = reading_.devices.find(name); device.valid()) {
      ends_.push_back({device, cage_key(cage)});
      continue;
    }
    const PanelId panel = reading_.panels.find(name);
    if (!panel.valid())
      reject(devices.place, "unknown-name", fmt::format("devices.csv has no '{}'", name),
             legs.size() > 1
                 ? "correct the name; or, if the device is gone, write `free` for its leg in the cage's cell"
                 : "correct the name; or, if the device is gone, delete this row too");
    const Count adapter = Whole{1, reading_.catalog.most_adapters()}(with_text(cages, cage.substr(0, cage.find(".."))));
    cable.on_panels.push_back({panel, static_cast<std::uint32_t>(adapter - 1)});
  }
}

std::span<const CableTable::End> CableTable::ends_of(GivenCableId id) const {
  return std::span(ends_).subspan(rows_[id].first_end, rows_[id].ends);
}

void CableTable::check_end(GivenCableId id, DeviceId device, const std::string& cage, const Place& place) const {
  const std::span<const End> ends = ends_of(id);
  if (ends.empty() || std::ranges::any_of(ends, [&](const End& end) {
        return end.device == device && (end.cage == cage || end.cage.empty());
      }))
    return;
  reject(place, "conflict",
         fmt::format("by {}, {} has no end in {}/{}", to_text(Place{source_, rows_[id].line}),
                     reading_.design.given.cables[id].name, reading_.design.fabric.devices[device].name, cage),
         "correct the one that is wrong; or empty this link's `cables`, and delete their rows, to have them chosen");
}

void CableTable::finish() {
  Design& design = reading_.design;
  // A faulty row of a cable or a device may be the one that is missed.
  if (!faulty_.empty() || !reading_.faulty_devices.empty()) return;
  std::map<std::pair<DeviceId, std::string>, GivenCableId> unused;  // by each of their ends
  for (const GivenCableId id : rows_.ids()) {
    if (rows_[id].is_used) continue;
    for (const End& end : ends_of(id)) unused[{end.device, end.cage}] = id;
  }
  // A table with no NVLink cable at all leaves them open.
  const bool lists_ties =
      std::ranges::any_of(unused, [](const auto& end) { return end.first.second.starts_with("nvlink"); });
  for (const RackTie& tie : design.fabric.rack_ties) {
    const std::string cage = fmt::format("nvlink{}", tie.cage + 1);
    const GivenCableId id = unused[{tie.a, cage}];
    const bool fits = id.valid() && id == unused[{tie.b, cage}] && design.given.cables[id].part == tie.cable;
    design.given.tie_cables.push_back(fits ? id : GivenCableId{});
    if (fits) use(id);
    if (!fits && lists_ties)
      reading_.add_fault({source_}, "conflict",
                         fmt::format("there is no {} from {}/{} to {}", reading_.catalog.parts[tie.cable].name,
                                     design.fabric.devices[tie.a].name, cage, design.fabric.devices[tie.b].name),
                         "restore its row; a system is bought with all its NVLink cables");
  }
  for (const GivenCableId id : rows_.ids()) {
    if (!rows_[id].is_used)
      reading_.add_fault({source_, rows_[id].line, 1}, "conflict",
                         fmt::format("{} is on no link of links.csv, and is none of a system's NVLink cables",
                                     design.given.cables[id].name),
                         "restore its link, or delete this row too");
  }
  IdVector<PanelId, Count> ends_on(design.given.panels.size());
  for (const GivenCable& cable : design.given.cables) {
    for (const PanelPort port : cable.on_panels) ++ends_on[port.panel];
  }
  // A shuffle's cords are part of it, so no cable of the list ends on its box.
  for (const PanelId id : design.given.panels.ids())
    ends_on[id] += reading_.catalog.panel_of(design.given.panels[id].part).is_shuffle_box ? 1 : 0;
  if (const auto idle = std::ranges::find(ends_on, 0); idle != ends_on.end()) {
    const PanelId id = PanelId{0}.after(idle - ends_on.begin());
    reading_.warnings.push_back(
        {"idle-panels",
         fmt::format(
             "no cable ends on {}, such as {}; they stay in their racks and in the BOM unless their rows are deleted",
             counted(std::ranges::count(ends_on, 0), "panel"), design.given.panels[id].name)});
  }
}

}  // namespace fabricbom::core
