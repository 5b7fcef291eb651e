// Reads devices.csv, and adds its boxes, switches, endpoints and panels to the design.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

class DeviceRowReader {
 public:
  DeviceRowReader(Equipment& equipment, TableReading& reading)
      : racks_(equipment.racks), rows_(equipment.devices), reading_(reading), catalog_(reading.catalog) {
    for (std::uint32_t index = 0; index < racks_.size(); ++index)
      rack_names_.add(racks_[index].rack.name, {index}, racks_[index].place);
  }

  void read() {
    if (!rack_) read_places_of_ends();
    NameIndex<DeviceId> names{"devices.csv"};
    Count open_panels = 0;
    file_.for_each_row(reading_.errors, [&](const TableFile::Row& row) {
      if (row.has(name_)) names.add(row[name_].text, DeviceId{0}, row.place());
      const auto faulty = reading_.faulty_devices.insert(lowercase(row[name_].text)).first;
      if (unknown_racks_.contains(lowercase(row.text(rack_)))) return;  // one fault for each such rack is enough
      if (is_open_panel(row)) {
        ++open_panels;
      } else {
        rows_.push_back(read_row(row));
      }
      reading_.faulty_devices.erase(faulty);
    });
    if (open_panels > 0)
      reading_.warnings.push_back(
          {"panels-chosen", fmt::format("there is no cables.csv to say what ends on the {} of devices.csv; the links "
                                        "get those that they need instead",
                                        counted(open_panels, "panel"))});
    std::map<const RackRow*, Count> first_phases;
    for (const DeviceRow& row : rows_) {
      if (!row.phase || !row.device.slot.rack.valid()) continue;
      Count& first = first_phases.try_emplace(&racks_[row.device.slot.rack.index], *row.phase).first->second;
      first = std::min(first, *row.phase);
    }
    for (const RackRow& rack : racks_) {
      if (rack.first_phase && first_phases.contains(&rack) && first_phases[&rack] != rack.first_phase)
        reading_.add_fault(rack.place, "conflict",
                           fmt::format("by devices.csv, the first thing in {} is of phase {}", rack.rack.name,
                                       first_phases[&rack] + 1),
                           "correct the one that is wrong, or empty the rack's `phase`");
    }
  }

 private:
  [[nodiscard]] bool is_open_panel(const TableFile::Row& row) const {
    if (has_cables_file_) return false;
    const PartId part = reading_.parts.find(row.text(model_));
    return part.valid() && catalog_.parts[part].category == Category::panel;
  }

  DeviceRow read_row(const TableFile::Row& row) {
    DeviceRow own{.device = {.name = read_plain_name(row[name_]), .role = read_plain_name(row[role_])},
                  .phase = reading_.phase_in(row, phase_),
                  .place = row.place()};
    Device& device = own.device;
    if (!row.has(model_)) {
      const std::string role = lowercase(device.role);
      if (role == host_role || names_a_tier(role) || row.has(rack_))
        reject_value(row[model_], "a system, a switch or a panel of the catalog",
                     "fill it in; only other people's equipment has no model, and it has no rack either");
      device.role = role;
      return own;
    }
    device.part = reading_.parts.find(
        row[model_],
        [](Category kind) {
          return kind == Category::system || kind == Category::network_switch || kind == Category::panel;
        },
        "a system, a switch or a panel");
    const Category category = catalog_.parts[device.part].category;
    own.is_panel = category == Category::panel;
    RackRow* rack = rack_in(row, own);
    if (row.has(unit_) && rack == nullptr)
      reject_value(row[unit_], "empty, as the device has no `rack`", "name its rack, or empty this cell");
    device.slot.u = row.number(unit_, limits::rack_units);
    if (const auto end = end_places_.find(lowercase(device.name));
        end != end_places_.end() && !end->second.second.text.empty() && device.slot.u == 0)
      device.slot.u = Whole{1, limits::rack_units}(end->second.second);
    if (own.is_panel) {
      device.network = reading_.network_in(cell(row, network_, "network"));
      device.height_u = catalog_.panel_of(device.part).height_u;
    } else if (const EndpointSpec* server = server_of(device.part)) {
      if (rack != nullptr) require_holding(*rack, Holds::servers, row);
      row.check(role_, server->role, "its model");
      device.role = server->role;
      device.height_u = server->height_u.value();
    } else if (category == Category::system) {
      read_box(row, own);
    } else {
      read_switch(row, device);
    }
    row.check(height_, device.height_u, "the catalog");
    row.check(gpus_, device.gpus, "the catalog");
    if (own.system.valid() && rack != nullptr) add_to_system(row, own, *rack);
    return own;
  }

  /// A cable list often has the rack and unit of each end, where the list of devices has none.
  void read_places_of_ends() {
    const TableFile links(reading_.folder / "links.csv", "a_device", "b_device");
    for (const std::string side : {"a", "b"}) {
      const auto device = links.needed(side + "_device");
      const auto rack = links.optional(side + "_rack");
      const auto unit = links.optional(side + "_u");
      if (!rack) continue;
      links.for_each_row(reading_.errors, [&](const TableFile::Row& row) {
        if (!row.has(rack)) return;
        auto& [first_rack, first_unit] = end_places_[lowercase(row[device].text)];
        if (first_rack.text.empty()) first_rack = row[rack];
        if (first_unit.text.empty() && row.has(unit)) first_unit = row[unit];
      });
    }
  }

  /// A cell that this row needs, though the file need not have its column.
  static const Node& cell(const TableFile::Row& row, const TableFile::Column& column, std::string_view heading) {
    if (!row.has(column))
      reject(row.place(), "missing-key", fmt::format("this row needs a `{}`", heading), "fill it in");
    return row[column];
  }

  /// Null if it is open.
  RackRow* rack_in(const TableFile::Row& row, DeviceRow& own) {
    const auto end = end_places_.find(lowercase(own.device.name));
    if (!row.has(rack_) && !own.is_panel && end == end_places_.end()) return nullptr;
    const Node& name = end != end_places_.end() ? end->second.first : cell(row, rack_, "rack");
    if (!has_racks_file_ && !rack_names_.find(name.text).valid()) {
      const RackId id = RackId{0}.after(count_of(racks_));
      racks_.push_back({.rack = {.name = read_plain_name(name), .feed = reading_.scenario.floor.feeds > 1 ? 0 : 1},
                        .place = name.place});
      rack_names_.add(name.text, id, name.place);
    }
    if (!rack_names_.find(name.text).valid()) unknown_racks_.insert(lowercase(name.text));
    own.device.slot.rack = rack_names_[name];
    return &racks_[own.device.slot.rack.index];
  }

  static void require_holding(RackRow& rack, Holds wanted, const TableFile::Row& row) {
    if (rack.holds.value_or(wanted) != wanted)
      reject(row.place(), "conflict",
             fmt::format("this device needs a rack that holds `{}`, and {} does not",
                         wanted == Holds::systems ? "systems" : "servers", rack.rack.name),
             "correct it here or in racks.csv");
    rack.holds = wanted;
  }

  void read_box(const TableFile::Row& row, DeviceRow& own) const {
    Device& box = own.device;
    for (const SystemId id : catalog_.systems.ids()) {
      if (catalog_.systems[id].part == box.part) own.system = id;
    }
    const std::vector<BoxSet>& sets = catalog_.systems[own.system].boxes;
    std::vector<std::string> roles;
    roles.reserve(sets.size());
    for (const BoxSet& set : sets) roles.push_back(set.role);
    const BoxSet& set = sets[read_word(row[role_], roles)];
    if (set.switch_model.valid())
      reject_value(row[model_], catalog_.part(set.switch_model).name + ", the switch itself", "correct it");
    if (box.slot.u > 0 && box_set_of(box, own.system, catalog_) == nullptr)
      reject(own.place, "conflict",
             fmt::format("a {} has no {} at U{}", catalog_.parts[box.part].name, box.role, box.slot.u),
             fmt::format("`fabricbom catalog {}` shows its boxes; or empty `u`", catalog_.parts[box.part].name));
    box.role = set.role;
    box.height_u = set.height_u;
    box.gpus = set.gpus;
  }

  /// One that ships in a system's rack may be in no network.
  void read_switch(const TableFile::Row& row, Device& device) const {
    const SwitchModel& model = *catalog_.switch_of(device.part);
    device.height_u = model.height_u;
    device.management_ports = model.management_ports;
    const auto ships_it = [&](const SystemModel& system) {
      return std::ranges::any_of(system.boxes, [&](const BoxSet& set) {
        return set.switch_model.valid() && catalog_.switches[set.switch_model].part == device.part;
      });
    };
    if (!row.has(network_) && !names_a_tier(lowercase(device.role)) && std::ranges::any_of(catalog_.systems, ships_it))
      return;
    device.network = reading_.network_in(cell(row, network_, "network"));
    device.tier = read_enum<Tier>(row[role_]);
    device.role = name_of(*device.tier);
    device.plane = Whole{1, limits::planes * count_of(all_networks)}(cell(row, plane_, "plane"));
    device.pod = row.number(pod_, limits::switches_per_plane);
    device.rail = row.number(rail_, limits::cages);
    device.subnet = row.number(subnet_, limits::switches_per_plane);
  }

  /// The endpoints that are this part; null if there are none.
  [[nodiscard]] const EndpointSpec* server_of(PartId part) const {
    for (const NetworkSpec& spec : reading_.scenario.networks) {
      if (const auto found = std::ranges::find(spec.endpoints, part, &EndpointSpec::part);
          found != spec.endpoints.end())
        return &*found;
    }
    return nullptr;
  }

  void add_to_system(const TableFile::Row& row, const DeviceRow& own, RackRow& rack) const {
    require_holding(rack, Holds::systems, row);
    if (rack.system.valid()) row.check(model_, catalog_.part(rack.system).name, "the rack's other boxes");
    rack.system = own.system;
    if (own.device.role != host_role) return;
    if (rack.phase) row.check(phase_, *rack.phase + 1, "the rack's other hosts");
    rack.phase = own.phase;
    ++rack.hosts;
  }

  std::vector<RackRow>& racks_;
  std::vector<DeviceRow>& rows_;
  TableReading& reading_;
  const Catalog& catalog_;
  bool has_cables_file_ = has_file(reading_.folder / "cables.csv");
  bool has_racks_file_ = has_file(reading_.folder / "racks.csv");
  std::map<std::string, std::pair<Node, Node>> end_places_;  ///< by device, in lowercase: its rack and unit
  std::set<std::string> unknown_racks_;
  NameIndex<RackId> rack_names_{"racks.csv"};
  TableFile file_{reading_.folder / "devices.csv", "device", "role"};
  TableFile::Column name_ = file_.needed("device");
  TableFile::Column role_ = file_.needed("role");
  TableFile::Column model_ = file_.needed("model");
  TableFile::Column network_ = file_.optional("network");
  TableFile::Column plane_ = file_.optional("plane");
  TableFile::Column pod_ = file_.optional("pod");
  TableFile::Column rail_ = file_.optional("rail");
  TableFile::Column rack_ = file_.optional("rack");
  TableFile::Column unit_ = file_.optional("u");
  TableFile::Column height_ = file_.optional("height_u");
  TableFile::Column gpus_ = file_.optional("gpus");
  TableFile::Column subnet_ = file_.optional("subnet");
  TableFile::Column phase_ = file_.optional("phase");
};

/// As the generator has them: the systems' boxes, the switches, and what is outside our racks; then the panels.
std::array<Count, 5> place_in_order(const DeviceRow& row, const TableReading& reading) {
  const Device& device = row.device;
  const Design& design = reading.design;
  if (row.is_panel) return {3, device.slot.rack.index};
  if (device.included) {
    const SystemModel& model = reading.catalog.systems[reading.system_of(device)];
    const BoxSet& set = *box_set_of(device, reading.system_of(device), reading.catalog);
    return {0, design.racks[device.slot.rack].system_rack, &set - model.boxes.data(),
            model.rack ? std::ranges::find(set.units, device.slot.u) - set.units.begin() : device.slot.u};
  }
  if (device.tier)
    return {1, static_cast<Count>(device.network.value()), device.plane, device.zone, static_cast<Count>(*device.tier)};
  for (const NetworkSpec& spec : reading.scenario.networks) {
    const auto found = std::ranges::find(spec.endpoints, device.role, &EndpointSpec::role);
    if (found != spec.endpoints.end() || (device.role == fabric_manager_role && spec.fabric_managers.value_or(0) > 0))
      return {2, static_cast<Count>(spec.kind), found - spec.endpoints.begin()};
  }
  return {2};
}

/// Rejects two devices in one unit, but for the switches of one box, and a device that rises above its rack.
void check_units(std::vector<DeviceRow>& rows, TableReading& reading) {
  std::map<std::pair<RackId, Count>, std::pair<const Device*, Count>> taken;  // by whom, and how many share that box
  for (DeviceRow& row : rows) {
    Device& device = row.device;
    if (device.slot.u == 0) continue;
    const Rack& rack = reading.design.racks[device.slot.rack];
    if (device.slot.u + device.height_u - 1 > rack.height_u)
      reading.add_fault(row.place, "rack-limit",
                        fmt::format("{} takes {}U from U{}, and {} has {}", device.name, device.height_u, device.slot.u,
                                    rack.name, rack.height_u),
                        "`u` is a device's lowest unit; lower it");
    const SwitchModel* model = device.tier ? reading.catalog.switch_of(device.part) : nullptr;
    for (Count unit = device.slot.u; unit < device.slot.u + device.height_u; ++unit) {
      auto& [first, sharing] = taken.try_emplace({device.slot.rack, unit}, &device, 0).first->second;
      if (++sharing == 1) continue;
      device.shares_box = model != nullptr && first->part == device.part && first->slot.u == device.slot.u &&
                          sharing <= model->switches;
      if (device.shares_box) continue;
      reading.add_fault(row.place, "conflict",
                        fmt::format("{} and {} are both in U{} of {}", first->name, device.name, unit, rack.name),
                        "move one of them to free units");
      break;
    }
  }
}

/// Rejects a rack-scale system that lacks one of its boxes, and adds the NVLink cables between the racks of a system.
void complete_systems(TableReading& reading) {
  if (!reading.faulty_devices.empty()) return;
  Design& design = reading.design;
  IdVector<RackId, std::vector<DeviceId>> boxes(design.racks.size());
  for (const DeviceId id : design.fabric.devices.ids()) {
    if (design.fabric.devices[id].included) boxes[design.fabric.devices[id].slot.rack].push_back(id);
  }
  DeviceId first_before;
  bool are_whole = true;
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    if (!rack.group) continue;
    const SystemGroup& group = design.site.groups[*rack.group];
    const SystemModel& model = reading.catalog.systems[group.model];
    for (const BoxSet& set : model.rack ? std::span(model.boxes) : std::span<const BoxSet>()) {
      for (const Count unit : set.units) {
        if (std::ranges::count(boxes[id], unit, [&](DeviceId box) { return design.fabric.devices[box].slot.u; }) == 1)
          continue;
        are_whole = false;
        reading.add_fault(design.given.rack_rows[id], "conflict",
                          fmt::format("devices.csv must have one {} at U{} of {}, as every {} does", set.role, unit,
                                      rack.name, reading.catalog.part(group.model).name),
                          "add its row; a system is bought whole");
      }
    }
    if (are_whole && group.system_start(rack.system_rack) != rack.system_rack && model.scale_up)
      tie_racks(design.fabric, first_before, boxes[id].front(), model);
    first_before = boxes[id].front();
  }
}

}  // namespace

NetworkKind TableReading::network_in(const Node& cell) const {
  const auto found = std::ranges::find_if(scenario.networks,
                                          [&](const NetworkSpec& spec) { return same_name(spec.name(), cell.text); });
  if (found != scenario.networks.end()) return found->kind;
  std::vector<std::string> names;
  names.reserve(scenario.networks.size());
  for (const NetworkSpec& spec : scenario.networks) names.emplace_back(spec.name());
  reject_value(cell, "one of the plan's networks",
               names.empty() ? "it has none; name one that has switches in devices.csv" : suggestion(cell.text, names));
}

const BoxSet* box_set_of(const Device& device, SystemId system, const Catalog& catalog) {
  if (!system.valid()) return nullptr;
  const SystemModel& model = catalog.systems[system];
  const auto found = std::ranges::find_if(model.boxes, [&](const BoxSet& set) {
    const bool is_alike = set.switch_model.valid() ? device.part == catalog.switches[set.switch_model].part
                                                   : device.part == model.part && same_name(device.role, set.role);
    return is_alike && (!model.rack || std::ranges::count(set.units, device.slot.u) > 0);
  });
  return found == model.boxes.end() ? nullptr : &*found;
}

void read_device_rows(Equipment& equipment, TableReading& reading) { DeviceRowReader(equipment, reading).read(); }

void add_devices(std::vector<DeviceRow> rows, const std::vector<RackId>& racks, TableReading& reading) {
  Design& design = reading.design;
  using Order = std::tuple<std::array<Count, 5>, std::size_t, std::string, std::size_t>;
  std::vector<Order> order;
  for (DeviceRow& row : rows) {
    Device& device = row.device;
    if (device.slot.rack.valid()) device.slot.rack = racks[device.slot.rack.index];
    // The zone of a border switch is known only with the network that it joins. Until then, its hall serves for order.
    if (device.network == NetworkKind::dci) {
      device.zone = zone_of_rack(device.slot.rack, Span::hall, design);
    } else if (device.tier) {
      device.zone = zone_of_rack(device.slot.rack,
                                 reading.scenario.span_of(*reading.scenario.network(device.network.value())), design);
    }
    // The shorter name comes first, so that leaf9 is before leaf10.
    order.emplace_back(place_in_order(row, reading), device.name.size(), device.name, order.size());
  }
  std::ranges::sort(order);
  std::vector<DeviceRow> sorted;
  sorted.reserve(rows.size());
  for (const Order& place : order) sorted.push_back(std::move(rows[std::get<3>(place)]));
  check_units(sorted, reading);

  for (DeviceRow& row : sorted) {
    Device& device = row.device;
    if (row.is_panel) {
      reading.panel_rows.add(row.place);
      reading.panels.add(device.name,
                         design.given.panels.add({device.name, device.slot, device.network.value(), device.part}),
                         row.place);
      continue;
    }
    reading.devices.add(device.name, design.fabric.devices.next_id(), row.place);
    reading.device_rows.add(row.place);
    if (row.phase) design.given.device_phases.add(static_cast<std::uint8_t>(*row.phase));
    design.fabric.devices.add(std::move(device));
  }
  complete_systems(reading);
}

}  // namespace fabricbom::core
