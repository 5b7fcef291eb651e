// Works out from the links what holds for each whole network: how the hosts attach, the planes, tiers and copies.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

using HostLinks = std::vector<const LinkRow*>;

class NetworkReader {
 public:
  NetworkReader(const NetworkSpec& spec, const std::vector<LinkRow>& rows, TableReading& reading)
      : spec_(spec), reading_(reading), design_(reading.design), devices_(design_.fabric.devices) {
    for (const LinkRow& row : rows) {
      if (row.network == spec.kind) links_.push_back(&row);
    }
  }

  Network read() {
    if (links_.empty())
      reject({design_.given.links_file}, "conflict",
             fmt::format("there is no link of the plan's {} network", spec_.name()), "restore its rows");
    Network network{.kind = spec_.kind};
    for (const LinkRow* link : links_) {
      check_ends(*link);
      network.planes = std::max<Count>(network.planes, link->plane + 1);
    }
    for (const Device& device : devices_) {
      if (device.network != spec_.kind) continue;
      network.tiers = std::max(network.tiers, static_cast<Count>(device.tier.value()) + 1);
      network.planes = std::max(network.planes, device.plane);
    }
    if (spec_.kind == NetworkKind::dci) {
      add_joins(network);
      return network;
    }
    network.span = reading_.scenario.span_of(spec_);
    network.zones = design_.site.zones(network.span);
    if (has_adapters(spec_.kind)) {
      add_hosts(network);
    } else {
      network.link_speed = management_socket(reading_.catalog).mode.speed;
    }
    check_switches(network);
    return network;
  }

 private:
  [[noreturn]] void reject_link(const LinkRow& link, const std::string& cause) const {
    reject({design_.given.links_file, link.line, 1}, "conflict", cause,
           "correct this row, or its devices' rows in devices.csv");
  }

  /// Hosts and endpoints face leaves, and each tier the next. Two leaves may be joined directly, management leaves may
  /// go up to another network's leaves, and `dci` joins top tiers or its own switches.
  void check_ends(const LinkRow& link) {
    Device& lower = devices_[link.a.device];
    const Device& upper = devices_[link.b.device];
    const bool is_own = upper.network == spec_.switches_of();
    const bool from_switch = lower.tier && !link.a.is_management_socket;
    bool fits = upper.tier && !link.b.is_management_socket && link.a.device != link.b.device;
    if (spec_.kind == NetworkKind::dci) {
      fits = fits && from_switch &&
             (is_own ? upper.tier == Tier::leaf : lower.network == upper.network && lower.tier == upper.tier);
    } else if (!from_switch) {
      fits = fits && is_own && upper.tier == Tier::leaf && has_adapters(spec_.kind) != link.a.is_management_socket;
    } else if (fits) {
      const int rise = static_cast<int>(upper.tier.value()) - static_cast<int>(lower.tier.value());
      const bool are_leaves = rise == 0 && upper.tier == Tier::leaf;
      const bool takes_uplinks =
          spec_.uplink_to && upper.network == reading_.scenario.network(*spec_.uplink_to)->switches_of();
      fits = lower.network == spec_.switches_of() && (is_own ? rise == 1 || are_leaves : are_leaves && takes_uplinks);
    }
    if (!fits)
      reject_link(link, fmt::format("the {} network has no links between a {} and a {}", spec_.name(), kind_of(lower),
                                    kind_of(upper)));
    for (const Device* device : {from_switch ? &lower : &upper, &upper}) {
      if (device->network == spec_.kind && device->plane != link.plane + 1)
        reject_link(link, fmt::format("this link is in plane {}, and {} in plane {}", link.plane + 1, device->name,
                                      device->plane));
    }
    if (!has_adapters(spec_.kind)) return;
    if (!lower.is_endpoint()) {
      const Span span = reading_.scenario.span_of(spec_);
      if (zone_of_rack(lower.slot.rack, span, design_) != upper.zone)
        reject_link(link, fmt::format("each {} has a {} network of its own, and {} and {} are in two", name_of(span),
                                      spec_.name(), lower.name, upper.name));
    } else if (lower.serves.value_or(spec_.kind) != spec_.kind) {
      reject_link(link, fmt::format("{} is an endpoint of the {} network", lower.name, name_of(lower.serves.value())));
    } else {
      lower.serves = spec_.kind;
    }
  }

  static std::string kind_of(const Device& device) {
    return device.network ? fmt::format("{} {}", name_of(*device.network), device.role) : device.role;
  }

  /// Every switch must have a link to the tier below it, and to the tier above if its copy of its plane has one.
  void check_switches(const Network& network) const {
    IdVector<DeviceId, std::uint8_t> leads_up(devices_.size());
    IdVector<DeviceId, std::uint8_t> leads_down(devices_.size());
    std::vector<bool> has_plane(network.planes);
    for (const LinkRow* link : links_) {
      if (!link->a.is_management_socket) leads_up[link->a.device] = 1;
      leads_down[link->b.device] = 1;
      has_plane[link->plane] = true;
    }
    std::map<std::pair<Count, Count>, Tier> top_tiers;  // by plane and zone
    for (const Device& device : devices_) {
      if (device.network != spec_.kind) continue;
      Tier& top = top_tiers[{device.plane, device.zone}];
      top = std::max(top, device.tier.value());
    }
    for (const DeviceId id : devices_.ids()) {
      const Device& device = devices_[id];
      if (device.network != spec_.kind) continue;
      const bool lacks_uplinks = leads_up[id] == 0 && device.tier < top_tiers[{device.plane, device.zone}];
      // A leaf may have only its uplinks, and a management switch that ships in a rack no link at all.
      const bool is_idle =
          leads_down[id] == 0 && (device.tier != Tier::leaf || (leads_up[id] == 0 && has_adapters(spec_.kind)));
      if (lacks_uplinks || is_idle)
        reject(reading_.device_rows[id], "conflict",
               fmt::format("links.csv has no link from {} to the tier {} it", device.name, is_idle ? "below" : "above"),
               "restore its links, or delete this row too");
    }
    if (const auto empty = std::find(has_plane.begin(), has_plane.end(), false); empty != has_plane.end())
      reject({design_.given.links_file}, "conflict",
             fmt::format("the {} network has {}, and no link in plane {}", spec_.name(),
                         counted(network.planes, "plane"), empty - has_plane.begin() + 1),
             "number the planes from 1 without a gap");
  }

  void add_hosts(Network& network) const {
    network.rails = spec_.rails.value_or(1);
    IdVector<DeviceId, HostLinks> of_host(devices_.size());
    for (const LinkRow* link : links_) {
      if (devices_[link->a.device].role == host_role) of_host[link->a.device].push_back(link);
    }
    const auto port_of = [](const LinkRow* link) {
      return std::tuple(link->a.cage, link->a.port, link->plane, link->speed);
    };
    std::vector<std::vector<DeviceId>> hosts(design_.site.groups.size());
    for (const DeviceId id : devices_.ids()) {
      if (devices_[id].role != host_role || !devices_[id].included) continue;
      std::ranges::sort(of_host[id], {}, port_of);
      hosts[design_.racks[devices_[id].slot.rack].group.value()].push_back(id);
    }
    for (std::size_t entry = 0; entry < hosts.size(); ++entry) {
      const std::vector<DeviceId>& group = hosts[entry];
      if (const SystemGroup& systems = design_.site.groups[entry]; !systems.is_on(spec_.kind)) {
        for (const DeviceId id : group) {
          if (!of_host[id].empty())
            reject_link(*of_host[id][0],
                        fmt::format("{} is on the {} network", devices_[id].name, name_of(systems.fabric)));
        }
        continue;
      }
      std::vector<DeviceId> by_links = group;
      std::ranges::stable_sort(by_links, {}, [&](DeviceId id) { return of_host[id].size(); });
      const DeviceId usual = by_links[by_links.size() / 2];
      for (const DeviceId id : group) {
        if (of_host[id].empty() || !std::ranges::equal(of_host[id], of_host[usual], {}, port_of, port_of))
          reject(reading_.device_rows[id], "conflict",
                 of_host[id].empty()
                     ? fmt::format("links.csv has no {} link to {}", spec_.name(), devices_[id].name)
                     : fmt::format(
                           "the {} of {} in the {} network differ from the {} of {} in their ports, planes or speeds",
                           counted(count_of(of_host[id]), "link"), devices_[id].name, spec_.name(),
                           of_host[usual].size(), devices_[usual].name),
                 "cable all hosts of one entry of `systems` alike");
      }
      network.attachments.push_back(attachment_of(of_host[usual], network));
      const Mode& mode = network.attachments.back().mode;
      if (mode.speed > network.link_speed) std::tie(network.link_speed, network.lane) = std::tie(mode.speed, mode.lane);
    }
  }

  /// `links` are those of one host, by cage and port.
  [[nodiscard]] Attachment attachment_of(const HostLinks& links, const Network& network) const {
    const Device& host = devices_[links[0]->a.device];
    const AdapterSet& set = *reading_.adapters_of(reading_.system_of(host), spec_.kind);
    Attachment attachment{
        .group = design_.racks[host.slot.rack].group.value(), .mode = mode_of(links, set), .adapters = set};
    const CageKind kind = adapter_cage(set, attachment.mode, Protocol::ethernet, reading_.catalog);
    // A port's rail is the number of its cage among the host's cages in that plane; a cage counts once for each NIC.
    std::map<Count, std::vector<std::pair<Count, Count>>> cages_in_plane;
    for (const LinkRow* link : links) {
      std::vector<std::pair<Count, Count>>& cages = cages_in_plane[link->plane];
      const std::pair<Count, Count> own(link->a.cage, kind.adapter_of(link->a.cage, link->a.port));
      if (cages.empty() || cages.back() != own) cages.push_back(own);
      attachment.ports.push_back({link->a.cage, link->a.port, link->plane, (count_of(cages) - 1) % network.rails});
    }
    attachment.planes = count_of(cages_in_plane);
    const Count nics = set.count * kind.nics_per_cage;
    attachment.links_per_plane = count_of(links) / attachment.planes / nics;
    for (Count plane = 0; plane < attachment.planes; ++plane) {
      if (attachment.links_per_plane == 0 || count_of(links) % (attachment.planes * nics) != 0 ||
          std::ranges::count(attachment.ports, plane, &HostPort::plane) != attachment.links_per_plane * nics)
        reject_link(*links[0], fmt::format("the {} of {} are not shared evenly by its {} and by the planes from 1 on",
                                           counted(count_of(links), "link"), host.name, counted(nics, "NIC")));
    }
    return attachment;
  }

  /// The mode with the fewest ports that has all of the links', on the leaf's lane rate if there is a choice.
  [[nodiscard]] Mode mode_of(const HostLinks& links, const AdapterSet& set) const {
    const SwitchModel& leaf = *reading_.catalog.switch_of(devices_[links[0]->b.device].part);
    const auto rank = [&](const Mode& mode) {
      const std::optional<PortPlan> ports = find_ports(leaf, mode.speed, mode.lane);
      return std::pair(mode.ports, !ports || ports->mode.lane != mode.lane);
    };
    std::optional<Mode> best;
    for (const Mode& mode : reading_.catalog.adapters[set.model].cages.modes) {
      const auto has = [&](const LinkRow* link) { return link->speed == mode.speed && link->a.port < mode.ports; };
      if (mode.protocol.value_or(leaf.protocol) == leaf.protocol && std::ranges::all_of(links, has) &&
          (!best || rank(mode) < rank(*best)))
        best = mode;
    }
    if (!best)
      reject_link(*links.back(), fmt::format("{} has no {} mode with the ports and speeds of this host's links",
                                             reading_.catalog.part(set.model).name, name_of(leaf.protocol)));
    return *best;
  }

  /// Each plane of `dci` joins the copies of one plane of another network.
  void add_joins(Network& network) {
    std::vector<std::optional<Join>> joins(network.planes);
    for (const LinkRow* link : links_) {
      network.link_speed = std::max(network.link_speed, link->speed);
      for (const DeviceId id : {link->a.device, link->b.device}) {
        const Device& top = devices_[id];
        if (top.network == spec_.kind) continue;
        std::optional<Join>& join = joins[link->plane];
        if (!join) join = Join{top.network.value(), top.plane - 1};
        if (join->network != top.network || join->plane != top.plane - 1 ||
            reading_.scenario.join(join->network) == nullptr)
          reject_link(*link, fmt::format("plane {} of `dci` does not join plane {} of the {} network", link->plane + 1,
                                         top.plane, name_of(top.network.value())));
      }
    }
    std::map<NetworkKind, Count> first_zones;
    for (const NetworkSpec& joined : reading_.scenario.networks) {
      if (reading_.scenario.join(joined.kind) == nullptr) continue;
      first_zones[joined.kind] = count_of(network.zones);
      for (const Zone& zone : design_.site.zones(reading_.scenario.span_of(joined))) network.zones.push_back(zone);
    }
    for (const std::optional<Join>& join : joins) {
      if (!join)
        reject({design_.given.links_file}, "conflict",
               fmt::format("plane {} of `dci` has no link to another network", network.joins.size() + 1),
               "restore its rows");
      network.joins.push_back(*join);
    }
    for (const DeviceId id : devices_.ids()) {
      Device& border = devices_[id];
      if (border.network != spec_.kind) continue;
      const NetworkSpec& joined = *reading_.scenario.network(network.joins[border.plane - 1].network);
      border.zone =
          first_zones[joined.kind] + zone_of_rack(border.slot.rack, reading_.scenario.span_of(joined), design_);
    }
  }

  const NetworkSpec& spec_;
  TableReading& reading_;
  Design& design_;
  IdVector<DeviceId, Device>& devices_;
  std::vector<const LinkRow*> links_;
};

}  // namespace

EndpointSpec endpoint_of(DeviceId id, const TableReading& reading) {
  const Device& device = reading.design.fabric.devices[id];
  if (!device.serves)
    reject(reading.device_rows[id], "conflict", fmt::format("{} has no model, and no link to a leaf", device.name),
           "fill in its model and rack; or, if it is an endpoint, restore its links or delete this row too");
  const NetworkSpec& spec = *reading.scenario.network(*device.serves);
  const Network& network = reading.design.network(spec.kind);
  const auto found = std::ranges::find(spec.endpoints, device.role, &EndpointSpec::role);
  if (found != spec.endpoints.end() && found->part != device.part)
    reject(reading.device_rows[id], "conflict",
           fmt::format("the plan's {} endpoints stand {} our racks", device.role, found->height_u ? "in" : "outside"),
           found->height_u ? "fill in this one's model, rack and u" : "empty this one's model, rack and u");
  if (found != spec.endpoints.end()) return *found;
  if (device.role != fabric_manager_role)
    reject(reading.device_rows[id], "unknown-name",
           fmt::format("the plan's {} network has no endpoints of the role '{}'", spec.name(), device.role),
           "use a role from its `endpoints`");
  return fabric_manager(spec, network.attachments[0].adapters, network.link_speed, reading.catalog);
}

void add_networks(const std::vector<LinkRow>& rows, TableReading& reading) {
  for (const NetworkSpec& spec : reading.scenario.networks)
    reading.design.networks.push_back(NetworkReader(spec, rows, reading).read());
  IdVector<DeviceId, Device>& devices = reading.design.fabric.devices;
  for (const DeviceId id : devices.ids()) {
    if (devices[id].is_endpoint()) devices[id].management_ports = endpoint_of(id, reading).management_sockets();
  }
}

}  // namespace fabricbom::core
