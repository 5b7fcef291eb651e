// Puts hosts in racks and units, adds the other boxes of rack-scale systems, and puts the system racks in halls.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/read/housing.hpp"
#include "formats/files/text_file.hpp"

namespace fabricbom::core {
namespace {

class SystemHouser {
 public:
  explicit SystemHouser(Housing& housing)
      : housing_(housing),
        racks_(housing.racks),
        devices_(housing.devices),
        reading_(housing.reading),
        catalog_(reading_.catalog) {}

  void run() {
    for (RackRow& own : racks_) housing_.shape(own);
    put_hosts_in_racks();
    order_racks();
    for (const std::uint32_t index : housing_.by_name) {
      const Device& device = devices_[index].device;
      if (device.slot.u > 0 && housing_.rack_of(devices_[index]).system.valid())
        taken_.emplace(device.slot.rack, device.slot.u);
    }
    put_boxes_in_units();
    put_switches_in_systems();
    add_implied_boxes();
    mark_included();
    unplaced_.throw_if_any();
    put_racks_in_halls();
  }

 private:
  [[nodiscard]] const SystemModel* rack_scale_in(const RackRow& own) const {
    return own.system.valid() && catalog_.systems[own.system].rack ? &catalog_.systems[own.system] : nullptr;
  }

  /// Servers fill a rack as far as its units, power and weight allow, with room left for its management switches.
  [[nodiscard]] Count hosts_per_rack(const SystemModel& model, Count height_u) const {
    if (model.rack) return count_of(model.host().units);
    const FloorSpec::Cabinet& cabinet = housing_.floor.server_rack;
    Count most = (height_u - management_units) / model.host().height_u;
    if (model.max_power > Power{}) most = std::min(most, cabinet.max_power / model.max_power);
    if (const Mass weight = catalog_.parts[model.part].weight.value_or(Mass{}); weight > Mass{})
      most = std::min(most, cabinet.max_weight / weight);
    return std::max<Count>(1, most);
  }

  /// In the order of their names. They first fill the given racks of their model, and then the given empty ones.
  void put_hosts_in_racks() {
    std::vector<std::uint32_t> given;
    for (std::uint32_t index = 0; index < racks_.size(); ++index) {
      if (racks_[index].holds_systems()) given.push_back(index);
    }
    std::ranges::sort(given, {}, [&](std::uint32_t index) {
      return std::pair(!racks_[index].system.valid(), natural_key(racks_[index].rack.name));
    });
    std::map<SystemId, std::vector<DeviceRow*>> open;
    std::vector<SystemId> models;
    for (const std::uint32_t index : housing_.by_name) {
      DeviceRow& row = devices_[index];
      if (!row.system.valid() || row.device.role != host_role || row.device.slot.rack.valid()) continue;
      if (open[row.system].empty()) models.push_back(row.system);
      open[row.system].push_back(&row);
    }
    for (const SystemId system : models) fill_racks(open[system], given);
  }

  void fill_racks(const std::vector<DeviceRow*>& hosts, const std::vector<std::uint32_t>& given) {
    const SystemId system = hosts[0]->system;
    const SystemModel& model = catalog_.systems[system];
    auto next_given = given.begin();
    RackId id;
    const auto takes = [&](const RackRow& own, const DeviceRow& host) {
      return (!own.system.valid() || own.system == system) && (own.hosts == 0 || own.phase == host.phase) &&
             own.hosts < hosts_per_rack(model, own.rack.height_u);
    };
    for (DeviceRow* host : hosts) {
      while (!id.valid() || !takes(racks_[id.index], *host))
        id = next_given != given.end() ? RackId{*next_given++} : housing_.add_rack(Holds::systems, *host);
      RackRow& own = racks_[id.index];
      if (!std::exchange(own.system, system).valid() && model.rack) own.rack.height_u = model.rack->height_u;
      housing_.shape(own);
      own.phase = host->phase;
      ++own.hosts;
      host->device.slot.rack = id;
    }
    if (!model.rack) return;
    const std::string& name = catalog_.part(system).name;
    const Count all = std::ranges::count_if(
        devices_, [&](const DeviceRow& row) { return row.system == system && row.device.role == host_role; });
    if (all % model.hosts() != 0) {
      if (reading_.faulty_devices.empty())
        reading_.add_fault(
            hosts.back()->place, "conflict",
            fmt::format("there are {} of {}, and each system has {}", counted(all, "host"), name, model.hosts()),
            "give a row to each compute tray; a system is bought whole");
      // So that the trays that are lacking are not rejected again one by one.
      reading_.faulty_devices.emplace();
    } else if (count_of(hosts) > model.hosts()) {
      reading_.warnings.push_back(
          {"trays-grouped",
           fmt::format("the hosts of {} without a `rack` share NVLink in the order of their names, so that the first "
                       "system is {} to {}; if that is not so, fill in `rack`",
                       name, hosts[0]->device.name, hosts[model.hosts() - 1]->device.name)});
    }
  }

  /// Given racks come first, by their places and then by their names.
  void order_racks() {
    std::vector<std::size_t>& order = housing_.by_anchor;
    bool has_lone_boxes = false;
    for (std::size_t index = 0; index < racks_.size(); ++index) {
      RackRow& own = racks_[index];
      if (own.hosts > 0) order.push_back(index);
      if (!own.holds_systems() || own.hosts > 0) continue;
      has_lone_boxes = has_lone_boxes || own.system.valid();
      own.lacks_hosts = true;
      own.holds = Holds::network;
      if (reading_.faulty_devices.empty())
        reading_.add_fault(own.place, "conflict", fmt::format("devices.csv has no host in {}", own.rack.name),
                           "delete the rack's row too, or restore its hosts");
    }
    if (has_lone_boxes || order.empty()) reading_.errors.throw_if_any();
    if (order.empty())
      reject(place_of(reading_.folder / "devices.csv"), "missing-key", "this file has no host",
             "add a row for each, with the role `host` and a `model` from `fabricbom catalog system`");
    std::vector<std::tuple<bool, std::string, Length, Length, std::string>> keys(racks_.size());
    for (const std::size_t index : order) {
      const RackRow& own = racks_[index];
      keys[index] = {true, "", {}, {}, ""};
      if (index < housing_.given_racks)
        keys[index] = {false, natural_key(own.hall.text + " " + own.row.text), own.at.y, own.at.x,
                       natural_key(own.rack.name)};
    }
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
    for (Count number = 0; number < count_of(order); ++number) racks_[order[number]].anchor = number;
  }

  /// The first of a set's units that is free in this rack; it is taken.
  bool take_unit(Device& device, RackId rack, const BoxSet& set) {
    const auto unit = std::ranges::find_if(set.units, [&](Count own) { return taken_.emplace(rack, own).second; });
    if (unit != set.units.end()) device.slot = {rack, *unit};
    return unit != set.units.end();
  }

  /// Servers take their units later, beside the switches of their racks.
  void put_boxes_in_units() {
    std::map<const BoxSet*, std::size_t> next_racks;
    for (const std::uint32_t index : housing_.by_name) {
      DeviceRow& row = devices_[index];
      Device& box = row.device;
      if (!row.system.valid() || box.slot.u > 0 || !catalog_.systems[row.system].rack) continue;
      const BoxSet& set = *std::ranges::find(catalog_.systems[row.system].boxes, box.role, &BoxSet::role);
      if (box.slot.rack.valid()) {
        take_unit(box, box.slot.rack, set);
      } else {
        for (std::size_t& next = next_racks[&set]; next < housing_.by_anchor.size(); ++next) {
          const std::size_t rack = housing_.by_anchor[next];
          if (racks_[rack].system == row.system && take_unit(box, {static_cast<std::uint32_t>(rack)}, set)) break;
        }
      }
      if (box.slot.u == 0)
        unplaced_.add({row.place,
                       "conflict",
                       fmt::format("a rack of {} has {}, and this is one too many", catalog_.part(row.system).name,
                                   counted(count_of(set.units), set.role)),
                       {"correct its `rack`, or delete this row"}});
    }
  }

  bool put_in_system(Device& device, RackId rack) {
    const SystemModel* model = rack_scale_in(racks_[rack.index]);
    return model != nullptr && std::ranges::any_of(model->boxes, [&](const BoxSet& set) {
             return set.switch_model.valid() && catalog_.switches[set.switch_model].part == device.part &&
                    take_unit(device, rack, set);
           });
  }

  /// A management leaf of the model that ships in a rack is that very switch, and is not bought again. Its rack is the
  /// one whose boxes it has the most links to. One that serves nothing but other management switches may be in any.
  void put_switches_in_systems() {
    std::vector<Device*> idle;
    for (const std::uint32_t index : housing_.by_name) {
      Device& device = devices_[index].device;
      if (device.slot.u > 0 || !device.part.valid() || catalog_.switch_of(device.part) == nullptr ||
          (device.tier && (device.network != NetworkKind::management || device.tier != Tier::leaf)))
        continue;
      if (device.slot.rack.valid()) {
        put_in_system(device, device.slot.rack);
        continue;
      }
      std::map<Count, Count> links;  // by the anchor of the rack
      bool is_idle = true;
      for (const std::uint32_t other : housing_.neighbors()[index]) {
        const DeviceRow& row = devices_[other];
        if (row.system.valid()) ++links[housing_.rack_of(row).anchor];
        is_idle = is_idle && row.device.network == NetworkKind::management;
      }
      if (is_idle) idle.push_back(&device);
      const auto most = std::ranges::max_element(links, {}, [](const auto& entry) { return entry.second; });
      if (most != links.end()) put_in_system(device, {static_cast<std::uint32_t>(housing_.by_anchor[most->first])});
    }
    for (Device* device : idle) {
      for (const std::size_t rack : housing_.by_anchor) {
        if (put_in_system(*device, {static_cast<std::uint32_t>(rack)})) break;
      }
    }
  }

  /// A rack that lists some boxes of a kind must list them all, but for its switches, which may be in no network.
  void add_implied_boxes() {
    for (const std::size_t index : housing_.by_anchor) {
      RackRow& own = racks_[index];
      housing_.take_slot(own, nullptr);
      const RackId id{static_cast<std::uint32_t>(index)};
      const SystemModel* model = rack_scale_in(own);
      for (const BoxSet& set : model != nullptr ? std::span(model->boxes) : std::span<const BoxSet>()) {
        const auto is_taken = [&](Count unit) { return taken_.contains({id, unit}); };
        if (!set.switch_model.valid() && std::ranges::any_of(set.units, is_taken)) continue;
        for (std::size_t number = 0; number < set.units.size(); ++number) {
          if (is_taken(set.units[number])) continue;
          devices_.push_back(
              {.device = {.name = fmt::format("{}-{}{:02}", own.rack.name, set.name, number + 1),
                          .role = set.role,
                          .part = set.switch_model.valid() ? catalog_.switches[set.switch_model].part : model->part,
                          .slot = {id, set.units[number]}},
               .phase = own.phase,
               .place = own.place});
        }
      }
    }
  }

  void mark_included() {
    for (DeviceRow& row : devices_) {
      Device& device = row.device;
      if (!device.part.valid() || row.is_panel) continue;
      if (const BoxSet* set =
              device.slot.rack.valid() ? box_set_of(device, housing_.rack_of(row).system, catalog_) : nullptr) {
        if (!device.tier) device.role = set->role;
        device.included = true;
        device.height_u = set->height_u;
        device.management_ports = set->management_ports;
      } else if (!device.tier && catalog_.switch_of(device.part) != nullptr) {
        unplaced_.add({row.place,
                       "missing-key",
                       fmt::format("the switch {} is in no network", device.name),
                       {"fill in its `network` and `plane`, and make its `role` leaf, spine, superspine or core"}});
      }
    }
  }

  /// Beside the racks that have halls; or else the scenario's halls share them evenly, as whole systems.
  void put_racks_in_halls() {
    const std::vector<std::size_t>& order = housing_.by_anchor;
    const auto first = std::ranges::find_if(order, [&](std::size_t index) { return !racks_[index].hall.text.empty(); });
    if (first != order.end()) {
      const RackRow* before = &racks_[*first];
      for (const std::size_t index : order) {
        RackRow& own = racks_[index];
        if (own.hall.text.empty()) std::tie(own.hall, own.building) = std::tie(before->hall, before->building);
        before = &own;
      }
      return;
    }
    std::vector<HallSpec> halls;
    for (const BuildingSpec& building : housing_.floor.buildings)
      std::ranges::copy(halls_of(building, housing_.floor, 1), std::back_inserter(halls));
    Count number = 0;
    for (Count hall = 0; hall < count_of(halls); ++hall) {
      const Count rest = count_of(order) - number;
      const Count share = ceil_div(rest, count_of(halls) - hall);
      const Count end =
          number + (hall + 1 == count_of(halls) ? rest : std::min(rest, halls[hall].racks.value_or(share)));
      while (number < end) {
        const Count system_end =
            std::min(count_of(order), number + catalog_.systems[racks_[order[number]].system].racks());
        for (; number < system_end; ++number) racks_[order[number]].hall = {.text = halls[hall].name};
      }
    }
  }

  Housing& housing_;
  std::vector<RackRow>& racks_;
  std::vector<DeviceRow>& devices_;
  TableReading& reading_;
  const Catalog& catalog_;
  Errors unplaced_;                           ///< these end the reading
  std::set<std::pair<RackId, Count>> taken_;  ///< the lowest unit of each device in a system rack
};

}  // namespace

void house_systems(Housing& housing) { SystemHouser(housing).run(); }

}  // namespace fabricbom::core
