// Puts switches and endpoints in racks near the systems that they serve, and gives out the units that are open.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/read/housing.hpp"

namespace fabricbom::core {
namespace {

class SwitchHouser {
 public:
  explicit SwitchHouser(Housing& housing)
      : housing_(housing),
        racks_(housing.racks),
        devices_(housing.devices),
        floor_(housing.floor),
        catalog_(housing.reading.catalog),
        loads_(racks_.size()),
        anchors_(devices_.size()),
        sides_(devices_.size()) {}

  void run() {
    const auto is_open = [](const DeviceRow& row) { return row.device.part.valid() && !row.device.slot.rack.valid(); };
    is_choosing_ = std::ranges::any_of(devices_, is_open) || std::ranges::any_of(racks_, [](const RackRow& own) {
                     return !own.has_position || own.hall.text.empty();
                   });
    if (is_choosing_) find_anchors();
    if (is_choosing_ && floor_.separate_planes) find_sides();
    for (std::uint32_t index = 0; index < devices_.size(); ++index) {
      if (devices_[index].device.slot.u > 0) note(index);
    }
    std::vector<std::uint32_t> rest;
    for (const std::uint32_t index : housing_.by_name) {
      const DeviceRow& row = devices_[index];
      if (row.device.slot.u > 0 || !row.device.part.valid() || row.is_panel) continue;
      if (is_open(row)) {
        rest.push_back(index);
      } else {
        install(index, row.device.slot.rack);
      }
    }
    for (std::size_t index = 0; index < racks_.size(); ++index) {
      if (!racks_[index].holds_systems()) stand_near(racks_[index], loads_[index].anchor.value_or(0));
      if (!has_file(housing_.reading.folder / "racks.csv") && loads_[index].sides.size() == 1)
        racks_[index].rack.pathway = pathway_of(*loads_[index].sides.begin());
    }
    std::ranges::stable_sort(rest, {}, [&](std::uint32_t index) {
      const Device& device = devices_[index].device;
      return std::tuple(anchors_[index], device.network, device.plane, device.tier);
    });
    for (const std::uint32_t index : rest) install(index, rack_for(index));
  }

 private:
  struct Load {
    RackUnits units;
    Power power;
    Mass weight;
    Count links = 0;
    std::optional<Count> anchor;  ///< the least of its devices'
    std::set<Count> sides;
    std::map<std::pair<PartId, Count>, Count> boxes;  ///< by model and unit: the switches in each box of several
  };

  /// A switch belongs beside the middle one of the system racks below it, and an endpoint beside its leaves.
  void find_anchors() {
    const auto level_of = [&](std::uint32_t index) {
      const Device& device = devices_[index].device;
      constexpr int tiers = Spelling<Tier>::words.size();
      if (device.included) return 0;
      // Borders and management switches stand near the switches of the other networks.
      return !device.tier ? tiers + 1
                          : static_cast<int>(*device.tier) + (has_adapters(device.network.value()) ? 1 : tiers + 2);
    };
    std::vector<std::uint32_t> order = housing_.by_name;
    std::ranges::stable_sort(order, {}, level_of);
    for (const std::uint32_t index : order) {
      const DeviceRow& row = devices_[index];
      if (row.device.slot.rack.valid() && housing_.rack_of(row).holds_systems()) {
        anchors_[index] = housing_.rack_of(row).anchor;
        continue;
      }
      std::vector<Count> below;
      for (const std::uint32_t other : housing_.neighbors()[index]) {
        if (level_of(other) < level_of(index)) below.push_back(anchors_[other]);
      }
      std::ranges::sort(below);
      // A leaf of endpoints alone has nothing below it yet.
      anchors_[index] = below.empty() ? count_of(housing_.by_anchor) - 1 : below[(below.size() - 1) / 2];
    }
  }

  /// Switches that back each other up are on different sides, which share no rack or pathway: those of two planes, a
  /// host's two front-end leaves, and every other one of an upper tier. Those with side 0 stand with any.
  void find_sides() {
    std::map<NetworkKind, Count> planes;
    for (const DeviceRow& row : devices_) {
      if (row.device.tier)
        planes[row.device.network.value()] = std::max(planes[row.device.network.value()], row.device.plane);
    }
    std::map<std::pair<NetworkKind, Tier>, Count> so_far;
    for (const std::uint32_t index : housing_.by_name) {
      const Device& device = devices_[index].device;
      if (!device.tier) continue;
      const NetworkKind network = device.network.value();
      if (planes[network] > 1) {
        sides_[index] = device.plane;
      } else if (device.tier != Tier::leaf) {
        sides_[index] = so_far[{network, *device.tier}]++ % 2 + 1;
      } else if (is_front_end(network)) {
        sides_[index] = shares_a_host_with_side_one(index) ? 2 : 1;
      }
    }
  }

  [[nodiscard]] bool shares_a_host_with_side_one(std::uint32_t leaf) const {
    return std::ranges::any_of(housing_.neighbors()[leaf], [&](std::uint32_t host) {
      return !devices_[host].device.tier && std::ranges::any_of(housing_.neighbors()[host], [&](std::uint32_t other) {
        return sides_[other] == 1 && devices_[other].device.network == devices_[leaf].device.network;
      });
    });
  }

  [[nodiscard]] Count pathway_of(Count side) const {
    return floor_.pathways == Pathways::diverse && side > 0 ? (side - 1) % 2 : 0;
  }

  [[nodiscard]] const RackRow& system_rack(Count anchor) const { return racks_[housing_.by_anchor[anchor]]; }

  /// After that system's last rack, and in its hall unless it has its own.
  void stand_near(RackRow& own, Count anchor) {
    const SystemId system = system_rack(anchor).system;
    Count first = anchor;
    while (first > 0 && catalog_.systems[system].racks() > 1 && system_rack(first - 1).system == system) --first;
    own.anchor =
        std::min(first + round_up(anchor - first + 1, catalog_.systems[system].racks()), count_of(housing_.by_anchor)) -
        1;
    const RackRow& near = system_rack(anchor);
    housing_.take_slot(own, &near);
    if (own.hall.text.empty()) std::tie(own.hall, own.building) = std::tie(near.hall, near.building);
  }

  [[nodiscard]] Power power_of(const Device& device) const {
    const SwitchModel* model = catalog_.switch_of(device.part);
    return model != nullptr ? model->max_power / model->switches : catalog_.parts[device.part].power;
  }
  [[nodiscard]] Mass weight_of(const Device& device) const {
    const SwitchModel* model = catalog_.switch_of(device.part);
    return catalog_.parts[device.part].weight.value_or(Mass{}) / (model != nullptr ? model->switches : 1);
  }
  [[nodiscard]] Count links_of(std::uint32_t index) const {
    return is_choosing_ && index < housing_.by_name.size() ? count_of(housing_.neighbors()[index]) : 0;
  }

  /// Adds a device that has its unit to the load of its rack.
  void note(std::uint32_t index) {
    const Device& device = devices_[index].device;
    Load& load = loads_[device.slot.rack.index];
    load.units.take(device.slot.u, std::min(device.height_u, limits::rack_units + 1 - device.slot.u));
    if (device.included) return;
    load.power += power_of(device);
    load.weight += weight_of(device);
    load.links += links_of(index);
    if (devices_[index].is_panel) return;
    load.anchor = std::min(load.anchor.value_or(anchors_[index]), anchors_[index]);
    if (sides_[index] > 0) load.sides.insert(sides_[index]);
    if (device.tier && catalog_.switch_of(device.part)->switches > 1) ++load.boxes[{device.part, device.slot.u}];
  }

  /// Switches fill a rack from the top, below the units for its panels, and servers from the bottom.
  [[nodiscard]] std::optional<Count> free_unit(std::uint32_t index, std::size_t rack, bool keeps_room) const {
    const Device& device = devices_[index].device;
    const Load& load = loads_[rack];
    for (const auto& [box, switches] : load.boxes) {
      if (box.first == device.part && switches < catalog_.switch_of(device.part)->switches) return box.second;
    }
    const Count height = racks_[rack].rack.height_u;
    RackUnits units = load.units;
    if (device.tier)
      return units.take_highest(device.height_u, keeps_room && has_panels() ? height - height / 4 : height);
    for (Count top = device.height_u; top <= height; ++top) {
      if (const std::optional<Count> unit = units.take_highest(device.height_u, top)) return unit;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_panels() const {
    return floor_.structured() ||
           (floor_.has_trunks() && system_rack(0).hall.text != system_rack(count_of(housing_.by_anchor) - 1).hall.text);
  }

  void install(std::uint32_t index, RackId rack) {
    DeviceRow& row = devices_[index];
    std::optional<Count> unit = free_unit(index, rack.index, true);
    if (!unit) unit = free_unit(index, rack.index, false);
    row.device.slot = {rack, unit.value_or(0)};
    if (unit) return note(index);
    const Rack& own = racks_[rack.index].rack;
    housing_.reading.add_fault(row.place, "rack-limit",
                               fmt::format("{} takes {}U, and the {}U of {} have no such gap left", row.device.name,
                                           row.device.height_u, own.height_u, own.name),
                               "name another rack, or make this one taller in racks.csv or `floor`");
  }

  /// The nearest one within half a row that has room for it, or else a new one.
  RackId rack_for(std::uint32_t index) {
    const Device& device = devices_[index].device;
    const Holds holds = device.tier ? Holds::network : Holds::servers;
    const FloorSpec::Cabinet& cabinet = device.tier ? floor_.network_rack : floor_.server_rack;
    const Count anchor = anchors_[index];
    const Count side = sides_[index];
    std::optional<std::pair<Count, std::size_t>> best;  // how far off it is, and the rack
    for (std::size_t rack = 0; rack < racks_.size(); ++rack) {
      const Load& load = loads_[rack];
      const Count apart = load.anchor ? std::abs(*load.anchor - anchor) : floor_.racks_per_row / 2;
      if (racks_[rack].holds != holds || apart > floor_.racks_per_row / 2 || (best && apart >= best->first) ||
          (floor_.slots.empty() && !same_name(racks_[rack].hall.text, system_rack(anchor).hall.text)))
        continue;
      if ((side == 0 || load.sides.empty() || load.sides == std::set{side}) &&
          load.power + power_of(device) <= cabinet.max_power && load.weight + weight_of(device) <= cabinet.max_weight &&
          load.links + links_of(index) <= floor_.links_per_rack && free_unit(index, rack, true))
        best = {apart, rack};
    }
    if (best) {
      if (best->second >= housing_.given_racks && side > 0) racks_[best->second].rack.pathway = pathway_of(side);
      return {static_cast<std::uint32_t>(best->second)};
    }
    const RackId id = housing_.add_rack(holds, devices_[index]);
    loads_.emplace_back();
    racks_.back().rack.pathway = pathway_of(side);
    stand_near(racks_.back(), anchor);
    return id;
  }

  Housing& housing_;
  std::vector<RackRow>& racks_;
  std::vector<DeviceRow>& devices_;
  const FloorSpec& floor_;
  const Catalog& catalog_;
  bool is_choosing_ = false;
  std::vector<Load> loads_;     ///< by rack
  std::vector<Count> anchors_;  ///< by device
  std::vector<Count> sides_;    ///< likewise
};

}  // namespace

void house_others(Housing& housing) { SwitchHouser(housing).run(); }

}  // namespace fabricbom::core
