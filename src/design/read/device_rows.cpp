// Reads devices.csv, and adds its boxes, switches, endpoints and panels to the design.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

/// The boxes of a rack's system that a device is one of; null if it is bought by itself.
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

class DeviceRowReader {
 public:
  DeviceRowReader(std::vector<RackRow>& racks, const TableReading& reading)
      : racks_(racks), reading_(reading), catalog_(reading.catalog) {
    for (std::uint32_t index = 0; index < racks.size(); ++index)
      rack_names_.add(racks[index].rack.name, {index}, racks[index].place);
  }

  std::vector<DeviceRow> read() {
    std::vector<DeviceRow> rows;
    file_.for_each_row([&](const TableFile::Row& row) { rows.push_back(read_row(row)); });
    // Only now is it known which system each rack holds.
    auto next = rows.begin();
    file_.for_each_row([&](const TableFile::Row& row) { add_model_figures(row, *next++); });
    std::map<const RackRow*, Count> first_phases;
    for (const DeviceRow& row : rows) {
      if (!row.phase || !row.device.slot.rack.valid()) continue;
      Count& first = first_phases.try_emplace(&racks_[row.device.slot.rack.index], *row.phase).first->second;
      first = std::min(first, *row.phase);
    }
    for (const RackRow& rack : racks_) {
      if (rack.first_phase && first_phases.contains(&rack) && first_phases[&rack] != rack.first_phase)
        reject(rack.place, "conflict",
               fmt::format("by devices.csv, the first thing in {} is of phase {}", rack.rack.name,
                           first_phases[&rack] + 1),
               "correct the one that is wrong, or empty the rack's `phase`");
      if (rack.holds_systems && rack.hosts == 0)
        reject(rack.place, "conflict", fmt::format("devices.csv has no host in {}", rack.rack.name),
               "delete the rack's row too, or restore its hosts");
    }
    return rows;
  }

 private:
  DeviceRow read_row(const TableFile::Row& row) {
    DeviceRow own{.device = {.name = read_plain_name(row[name_]), .role = read_plain_name(row[role_])},
                  .phase = reading_.phase_in(row, phase_),
                  .place = row.place()};
    Device& device = own.device;
    if (!row.has(model_) && !row.has(rack_) && !row.has(network_)) return own;  // other people's equipment
    device.part = reading_.parts.find(
        row[model_],
        [](Category kind) {
          return kind == Category::system || kind == Category::network_switch || kind == Category::panel;
        },
        "a system, a switch or a panel");
    const Category category = catalog_.parts[device.part].category;
    own.is_panel = category == Category::panel;
    device.slot.rack = rack_names_[row[rack_]];
    RackRow& rack = racks_[device.slot.rack.index];
    if (!own.is_panel || row.has(unit_)) device.slot.u = Whole{1, rack.rack.height_u}(row[unit_]);
    if (own.is_panel || (category == Category::network_switch && row.has(network_)))
      device.network = reading_.network_in(row[network_]);
    if (const EndpointSpec* server = server_of(device.part)) {
      if (!rack.rack.servers)
        reject_value(row[rack_], "a rack that holds `servers`", "correct it here or in racks.csv");
      row.check(role_, server->role, "its model");
      device.role = server->role;
    } else if (category == Category::system) {
      add_to_system(row, own, rack);
    } else if (device.network && !own.is_panel) {
      device.tier = read_enum<Tier>(row[role_]);
      device.role = name_of(*device.tier);
      device.plane = Whole{1, limits::planes * count_of(all_networks)}(row[plane_]);
      device.pod = row.number(pod_, limits::switches_per_plane);
      device.rail = row.number(rail_, limits::cages);
      device.subnet = row.number(subnet_, limits::switches_per_plane);
    }
    return own;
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
    const Device& box = own.device;
    if (!rack.holds_systems) reject_value(row[rack_], "a rack that holds `systems`", "correct it here or in racks.csv");
    if (rack.system.valid()) row.check(model_, catalog_.part(rack.system).name, "the rack's other boxes");
    for (const SystemId id : catalog_.systems.ids()) {
      if (catalog_.systems[id].part == box.part) rack.system = id;
    }
    if (!same_name(box.role, host_role)) return;
    if (rack.phase) row.check(phase_, *rack.phase + 1, "the rack's other hosts");
    rack.phase = own.phase;
    ++rack.hosts;
  }

  void add_model_figures(const TableFile::Row& row, DeviceRow& own) const {
    Device& device = own.device;
    if (!device.part.valid()) return;
    const RackRow& rack = racks_[device.slot.rack.index];
    const SwitchModel* model = catalog_.switch_of(device.part);
    if (own.is_panel) {
      device.height_u = catalog_.panel_of(device.part).height_u;
    } else if (const EndpointSpec* server = server_of(device.part)) {
      device.height_u = server->height_u.value();
    } else if (const BoxSet* set = box_set_of(device, rack.system, catalog_)) {
      if (!device.tier) device.role = set->role;
      device.included = true;
      device.height_u = set->height_u;
      device.gpus = set->gpus;
      device.management_ports = set->management_ports;
    } else if (model != nullptr && device.tier) {
      device.height_u = model->height_u;
      device.management_ports = model->management_ports;
    } else if (model != nullptr) {
      reject_value(row[network_], "the network of this switch", "fill in its `network` and `plane`");
    } else {
      reject(own.place, "conflict",
             fmt::format("a {} has no {} at U{}", catalog_.parts[device.part].name, device.role, device.slot.u),
             fmt::format("`fabricbom catalog {}` shows its boxes", catalog_.parts[device.part].name));
    }
    row.check(height_, device.height_u, "the catalog");
    row.check(gpus_, device.gpus, "the catalog");
  }

  std::vector<RackRow>& racks_;
  const TableReading& reading_;
  const Catalog& catalog_;
  NameIndex<RackId> rack_names_{"racks.csv"};
  TableFile file_{reading_.folder / "devices.csv", "device", "role"};
  TableFile::Column name_ = file_.needed("device");
  TableFile::Column role_ = file_.needed("role");
  TableFile::Column model_ = file_.needed("model");
  TableFile::Column network_ = file_.needed("network");
  TableFile::Column plane_ = file_.needed("plane");
  TableFile::Column pod_ = file_.needed("pod");
  TableFile::Column rail_ = file_.needed("rail");
  TableFile::Column rack_ = file_.needed("rack");
  TableFile::Column unit_ = file_.needed("u");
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
void check_units(std::vector<DeviceRow>& rows, const TableReading& reading) {
  std::map<std::pair<RackId, Count>, std::pair<const Device*, Count>> taken;  // by whom, and how many share that box
  for (DeviceRow& row : rows) {
    Device& device = row.device;
    if (device.slot.u == 0) continue;
    const Rack& rack = reading.design.racks[device.slot.rack];
    if (device.slot.u + device.height_u - 1 > rack.height_u)
      reject(row.place, "rack-limit",
             fmt::format("{} takes {}U from U{}, and {} has {}", device.name, device.height_u, device.slot.u, rack.name,
                         rack.height_u),
             "`u` is a device's lowest unit; lower it");
    const SwitchModel* model = device.tier ? reading.catalog.switch_of(device.part) : nullptr;
    for (Count unit = device.slot.u; unit < device.slot.u + device.height_u; ++unit) {
      auto& [first, sharing] = taken.try_emplace({device.slot.rack, unit}, &device, 0).first->second;
      if (++sharing == 1) continue;
      device.shares_box = model != nullptr && first->part == device.part && first->slot.u == device.slot.u &&
                          sharing <= model->switches;
      if (!device.shares_box)
        reject(row.place, "conflict",
               fmt::format("{} and {} are both in U{} of {}", first->name, device.name, unit, rack.name),
               "move one of them to free units");
    }
  }
}

/// Rejects a rack-scale system that lacks one of its boxes, and adds the NVLink cables between the racks of a system.
void complete_systems(TableReading& reading) {
  Design& design = reading.design;
  IdVector<RackId, std::vector<DeviceId>> boxes(design.racks.size());
  for (const DeviceId id : design.fabric.devices.ids()) {
    if (design.fabric.devices[id].included) boxes[design.fabric.devices[id].slot.rack].push_back(id);
  }
  DeviceId first_before;
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    if (!rack.group) continue;
    const SystemGroup& group = design.site.groups[*rack.group];
    const SystemModel& model = reading.catalog.systems[group.model];
    for (const BoxSet& set : model.rack ? std::span(model.boxes) : std::span<const BoxSet>()) {
      for (const Count unit : set.units) {
        if (std::ranges::count(boxes[id], unit, [&](DeviceId box) { return design.fabric.devices[box].slot.u; }) != 1)
          reject(design.given.rack_rows[id], "conflict",
                 fmt::format("devices.csv must have one {} at U{} of {}, as every {} does", set.role, unit, rack.name,
                             reading.catalog.part(group.model).name),
                 "restore its row; a system is bought whole");
      }
    }
    if (group.system_start(rack.system_rack) != rack.system_rack && model.scale_up)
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
  reject_value(cell, "one of the plan's networks", suggestion(cell.text, names));
}

std::vector<DeviceRow> read_device_rows(std::vector<RackRow>& racks, const TableReading& reading) {
  return DeviceRowReader(racks, reading).read();
}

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
      if (reading.devices.find(device.name).valid()) reject_repeated_name({.text = device.name, .place = row.place});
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
