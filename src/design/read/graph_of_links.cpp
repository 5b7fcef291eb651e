// Turns the rows of links.csv into cages, segments and links, and checks that the hardware has those ports.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <boost/algorithm/apply_permutation.hpp>
#include <boost/container/flat_map.hpp>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/port_names.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

class GraphMaker {
 public:
  explicit GraphMaker(TableReading& reading)
      : reading_(reading),
        design_(reading.design),
        fabric_(design_.fabric),
        catalog_(reading.catalog),
        on_device_(fabric_.devices.size()) {}

  /// As the generator has them: for each network the links below its leaves, and then those between its switches.
  void sort(std::vector<LinkRow>& rows) const {
    using Order = std::array<std::uint32_t, 9>;
    std::vector<Order> order;
    order.reserve(rows.size());
    for (const LinkRow& row : rows) {
      const Device& lower = fabric_.devices[row.a.device];
      const Device& upper = fabric_.devices[row.b.device];
      const auto number = [](auto value) { return static_cast<std::uint32_t>(value); };
      const std::uint32_t network = number(row.network == NetworkKind::dci ? row.network : upper.network.value());
      const std::uint32_t index = number(order.size());
      if (row.a.is_management_socket) {
        const bool is_leaf = lower.network == NetworkKind::management && lower.tier == Tier::leaf;
        order.push_back({network, 0, number(is_leaf), is_leaf ? 0 : upper.slot.rack.index, 0, row.a.device.index,
                         row.a.cage, 0, index});
      } else if (is_below_leaf(row)) {
        order.push_back({network, 0, number(upper.plane), number(upper.zone), number(lower.role == fabric_manager_role),
                         row.b.device.index, row.b.cage, row.b.port, index});
      } else {
        const bool between_borders = lower.network == NetworkKind::dci;
        order.push_back({network, 1, row.plane, between_borders ? Id<void>::none : number(lower.zone),
                         number(upper.tier.value()), row.a.device.index, row.a.cage, row.a.port, index});
      }
    }
    std::ranges::stable_sort(order);  // a merge, as most rows are in order already
    std::vector<std::uint32_t> indices(order.size());
    std::ranges::transform(order, indices.begin(), [](const Order& place) { return place.back(); });
    boost::algorithm::apply_permutation(rows, indices);
  }

  /// It drops the rows with faults, so that each of the others is the link with its number.
  void add(std::vector<LinkRow>& rows) {
    find_uplink_lanes(rows);
    // The order of the segments is that of the BOM's rows.
    std::vector<const LinkRow*> firsts;
    std::vector<const SegmentId*> segment_of_row;
    for (const LinkRow& row : rows) {
      const auto [known, is_first] = segments_.try_emplace(segment_key(row));
      if (is_first) firsts.push_back(&row);
      segment_of_row.push_back(&known->second);
    }
    std::ranges::stable_sort(firsts, {}, [&](const LinkRow* row) {
      const Device& lower = fabric_.devices[row->a.device];
      const bool comes_first = has_adapters(row->network) && !lower.tier && lower.role != fabric_manager_role;
      return std::pair(row->network == NetworkKind::dci ? row->network : fabric_.devices[row->b.device].network.value(),
                       comes_first ? row->a.device : DeviceId{});
    });
    for (const LinkRow* row : firsts) segments_[segment_key(*row)] = new_segment(*row);

    fabric_.links.reserve(rows.size());
    fabric_.cages.reserve(2 * rows.size());
    in_cage_.reserve(2 * rows.size());
    for (LinkRow& row : rows) {
      const std::size_t before = fabric_.links.size();
      reading_.errors.attempt([&] {
        const SegmentId segment = *segment_of_row[&row - rows.data()];
        const CageId a = take_port(row, row.a, segment);
        fabric_.links.add({a, take_port(row, row.b, segment), segment, row.a.port, row.b.port, row.plane});
      });
      if (fabric_.links.size() == before) row.a.modes = 0;
    }
    for (const CageId id : fabric_.cages.ids()) reading_.errors.attempt([&] { check_neighbor_is_free(id); });
    std::erase_if(rows, [](const LinkRow& row) { return row.a.modes == 0; });
  }

 private:
  /// A device's cages are numbered apart for each set of adapters, and for management. Others have no network here.
  using CageKey = std::pair<std::optional<NetworkKind>, std::uint32_t>;
  struct DeviceUse {
    boost::container::flat_map<CageKey, CageId> cages;
    Count ports = 0;
  };
  struct CageUse {
    const LinkRow* first = nullptr;
    SegmentId segment;
    std::bitset<limits::ports_per_cage> ports;
  };
  using SegmentKey = std::tuple<NetworkKind, Speed, std::string_view, std::optional<NetworkKind>,
                                std::optional<NetworkKind>, std::optional<Tier>, bool>;

  [[noreturn]] void reject_port(const LinkRow& row, const std::string& cause, const std::string& remedy) const {
    reject({design_.given.links_file, row.line, 1}, "conflict", cause, remedy);
  }

  [[nodiscard]] bool is_below_leaf(const LinkRow& row) const {
    return row.network != NetworkKind::dci && (row.a.is_management_socket || fabric_.devices[row.a.device].network !=
                                                                                 fabric_.devices[row.b.device].network);
  }

  void find_uplink_lanes(const std::vector<LinkRow>& rows) {
    for (const LinkRow& row : rows) {
      const Device& lower = fabric_.devices[row.a.device];
      if (has_adapters(row.network) && lower.tier == Tier::leaf && !uplink_lanes_.contains(row.network))
        uplink_lanes_[row.network] =
            uplink_lane_of(*catalog_.switch_of(lower.part), row.speed, design_.network(row.network).lane, catalog_);
    }
  }

  [[nodiscard]] SegmentKey segment_key(const LinkRow& row) const {
    const Device& lower = fabric_.devices[row.a.device];
    const Device& upper = fabric_.devices[row.b.device];
    return {row.network,
            row.speed,
            lower.role,
            lower.tier ? lower.network : lower.serves,
            upper.network,
            upper.tier,
            row.a.is_management_socket};
  }

  /// Endpoints of one role may differ in their speed.
  [[nodiscard]] EndpointSpec endpoint_at(const LinkRow& row) const {
    EndpointSpec endpoint = endpoint_of(row.a.device, reading_);
    endpoint.speed.emplace(row.speed);
    return endpoint;
  }

  /// The usual mode for the speed, unless the port's number or its name needs another.
  static std::optional<PortPlan> ports_at(SwitchModel model, const LinkEnd& end, Speed speed, Speed lane) {
    const std::optional<PortPlan> usual = find_ports(model, speed, lane, end.cage);
    for (CageGroup& group : model.cages) {
      for (std::size_t index = group.modes.size(); index-- > 0;) {
        if (group.modes[index].ports <= end.port || (index < 32 && (end.modes >> index & 1U) == 0))
          group.modes.erase(group.modes.begin() + static_cast<Count>(index));
      }
    }
    const std::optional<PortPlan> fitting = find_ports(model, speed, lane, end.cage);
    return fitting ? fitting : usual;
  }

  SegmentId new_segment(const LinkRow& row) {
    using Layer = Segment::Layer;
    const NetworkSpec& spec = *reading_.scenario.network(row.network);
    const Device& lower = fabric_.devices[row.a.device];
    const Device& upper = fabric_.devices[row.b.device];
    if (lower.is_endpoint()) {
      const EndpointSpec endpoint = endpoint_at(row);
      if (!row.a.is_management_socket) return endpoint_segment_id(fabric_, spec, endpoint);
      return segment_id(fabric_, spec, Layer::endpoint, row.speed, lower.role, Tier::leaf,
                        endpoint.height_u ? std::nullopt : std::optional(endpoint.distance));
    }
    if (!lower.tier || row.a.is_management_socket)
      return segment_id(fabric_, spec, lower.role == host_role ? Layer::host : Layer::endpoint, row.speed,
                        lower.tier ? std::string(any_switch_role) : lower.role, Tier::leaf);
    const Layer layer = lower.network != upper.network ? Layer::uplink
                        : lower.tier == upper.tier     ? Layer::peer
                        : lower.tier != Tier::leaf     ? Layer::spine_uplink
                                                       : Layer::uplink;
    return segment_id(fabric_, spec, layer, row.speed, lower.role, upper.tier.value());
  }

  CageKind kind_for(const LinkRow& row, const LinkEnd& end) {
    const Device& device = fabric_.devices[end.device];
    const SwitchModel& upper = *catalog_.switch_of(fabric_.devices[row.b.device].part);
    if (end.is_management_socket) return management_socket(catalog_);
    if (device.is_endpoint()) return endpoint_cage(endpoint_at(row), upper, catalog_);
    if (!device.tier) {
      const AdapterSet& set = *reading_.adapters_of(reading_.system_of(device), row.network);
      return adapter_cage(set, catalog_.adapters[set.model].cages.modes[std::countr_zero(end.modes)], upper.protocol,
                          catalog_);
    }
    const SwitchModel& model = *catalog_.switch_of(device.part);
    const bool faces_down = &end == &row.b && is_below_leaf(row);
    const NetworkKind network = has_adapters(row.network) ? row.network : device.network.value();
    std::optional<PortPlan> ports =
        ports_at(model, end, row.speed, faces_down ? design_.network(network).lane : uplink_lanes_[network]);
    if (!ports || model.protocol != upper.protocol)
      reject_port(row,
                  fmt::format("cage {} of {} has no {} {} ports", end.cage + 1, device.name, to_text(row.speed),
                              name_of(upper.protocol)),
                  fmt::format("`fabricbom catalog {}` shows its modes", catalog_.parts[device.part].name));
    if (faces_down && !row.a.is_management_socket)
      ports->mode.footprint = std::max(ports->mode.footprint, cage_reserve(row));
    return switch_cage(model, *ports, catalog_);
  }

  [[nodiscard]] Count cage_reserve(const LinkRow& row) const {
    const Device& lower = fabric_.devices[row.a.device];
    if (lower.tier) return reading_.scenario.network(row.network)->cage_reserve.value_or(1);
    return !lower.is_endpoint() ? 1 : endpoint_of(row.a.device, reading_).cage_reserve;
  }

  CageId take_port(const LinkRow& row, const LinkEnd& end, SegmentId segment) {
    const Device& device = fabric_.devices[end.device];
    DeviceUse& use = on_device_[end.device];
    const bool is_data_cage = device.tier && !end.is_management_socket;
    CageId& id = use.cages[{is_data_cage ? std::nullopt : std::optional(row.network), end.cage}];
    if (!id.valid()) {
      // Of a switch, the cage's number tells which group of cages it is in; of a host, the rack which system it is.
      const Count variant = is_data_cage      ? end.cage
                            : device.included ? design_.racks[device.slot.rack].group.value()
                                              : 0;
      const PartId upper = fabric_.devices[row.b.device].part;
      CageKindId& kind = kinds_[{segment, &end == &row.b, device.part, upper, variant, end.modes, end.port}];
      if (!kind.valid()) kind = cage_kind_id(fabric_, kind_for(row, end));
      id = fabric_.cages.add({end.device, kind, end.cage});
      in_cage_.add({&row, segment});
    }
    CageUse& cage = in_cage_[id];
    const Mode& mode = fabric_.kind_of(id).mode;
    const auto is_manager = [&](SegmentId own) { return fabric_.segments[own].a_place == fabric_manager_role; };
    if (end.port >= mode.ports || mode.speed != row.speed)
      reject_port(row,
                  fmt::format("{} runs as {}, and so has no port {} at {}", fabric_.full_name(id), to_text(mode),
                              end.port + 1, to_text(row.speed)),
                  "correct the port or the speed; all ports of a cage have one speed");
    if (cage.ports[end.port])
      reject_port(row, fmt::format("port {} of {} has two links", end.port + 1, fabric_.full_name(id)),
                  "delete the row if it is a copy, or give it a free port");
    const bool on_same_side = (cage.first->b.device == end.device) == (&end == &row.b);
    if ((!on_same_side && fabric_.segments[segment].layer != Segment::Layer::peer) ||
        (cage.segment != segment && !(is_below_leaf(row) && is_manager(segment) && cage.first->network == row.network)))
      reject_port(row,
                  fmt::format("{} cannot take this {} link beside the {} link of line {}", fabric_.full_name(id),
                              fabric_.segments[segment].name, fabric_.segments[cage.segment].name, cage.first->line),
                  "give it a cage of its own");
    cage.ports.set(end.port);
    if (is_data_cage && ++use.ports > catalog_.switch_of(device.part)->max_ports)
      reject_port(row, fmt::format("{} has only {}", device.name, counted(use.ports - 1, "port")),
                  "move the link to another switch");
    return id;
  }

  /// In some modes a cage takes the lanes of its neighbor.
  void check_neighbor_is_free(CageId id) const {
    const Cage& cage = fabric_.cages[id];
    const Mode& mode = fabric_.kind_of(id).mode;
    if (mode.footprint == 1) return;
    const Device& device = fabric_.devices[cage.device];
    if (!device.tier ||
        find_ports(*catalog_.switch_of(device.part), mode.speed, mode.lane, cage.number).value().mode.footprint == 1)
      return;
    const auto neighbor = on_device_[cage.device].cages.find({std::nullopt, cage.number + 1});
    if (neighbor != on_device_[cage.device].cages.end() && neighbor->second.valid())
      reject_port(*in_cage_[neighbor->second].first,
                  fmt::format("{} runs as {}, which blocks the next cage", fabric_.full_name(id), to_text(mode)),
                  "move this link to a free cage");
  }

  TableReading& reading_;
  Design& design_;
  Fabric& fabric_;
  const Catalog& catalog_;
  std::map<NetworkKind, Speed> uplink_lanes_;
  std::map<SegmentKey, SegmentId> segments_;
  /// By segment, whether it is the upper end, the device's model, the upper device's, `variant`, and the
  /// modes and the port of the cage's first link.
  std::map<std::tuple<SegmentId, bool, PartId, PartId, Count, std::uint32_t, Count>, CageKindId> kinds_;
  IdVector<DeviceId, DeviceUse> on_device_;
  IdVector<CageId, CageUse> in_cage_;
};

/// A port has two names in a row, its cage and its interface, and an edit of only one must not pass unseen.
void check_interfaces(const std::vector<LinkRow>& rows, TableReading& reading) {
  const Design& design = reading.design;
  const PortNames names(design.fabric, reading.scenario.naming, reading.catalog);
  for (const LinkId id : design.fabric.links.ids()) {
    const Link& link = design.fabric.links[id];
    for (const auto& [end, port] :
         {std::pair(rows[id.index].a, lower_port(link)), std::pair(rows[id.index].b, upper_port(link))}) {
      const std::string& stated = reading.interfaces[end.interface];
      if (!stated.empty() && !same_name(stated, names[port]))
        reading.add_fault(design.given.row_of(id), "conflict",
                          fmt::format("port {} of {} is {}, and this row calls it {}", port.port + 1,
                                      design.fabric.full_name(port.cage), names[port], stated),
                          "correct the cage and the port, or the interface; or empty the interface");
    }
  }
}

}  // namespace

void add_links(std::vector<LinkRow> rows, TableReading& reading) {
  GraphMaker maker(reading);
  maker.sort(rows);
  maker.add(rows);
  Given& given = reading.design.given;
  const bool has_runs = std::ranges::any_of(rows, [](const LinkRow& row) { return row.run > Length{}; });
  for (const LinkRow& row : rows) {
    given.link_lines.add(row.line);
    given.media_of_link.add(row.media);
    if (has_runs) given.runs.add(row.run);
    if (!row.phase || given.device_phases.size() == 0) continue;
    if (*row.phase < given.device_phases[row.a.device])
      reading.add_fault(
          {given.links_file, row.line, 1}, "conflict",
          fmt::format("this link is of an earlier phase than {}", reading.design.fabric.devices[row.a.device].name),
          "correct `phase` here or in devices.csv");
    given.link_phases.add(*row.phase);
  }
  given.cables_of_link = {
      rows.size(), [&](const auto& put) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
          const std::size_t cables = given.media[rows[index].media].cables.size();
          for (const GivenCableId id : std::span(reading.link_cables).subspan(rows[index].first_cable, cables))
            put(index, id);
        }
      }};
  check_interfaces(rows, reading);
}

}  // namespace fabricbom::core
