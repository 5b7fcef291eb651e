// Works out from the links what holds for each whole network: how the hosts attach, the planes, tiers and copies.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

class NetworkReader {
 public:
  NetworkReader(const NetworkSpec& spec, std::vector<LinkRow>& rows, TableReading& reading)
      : spec_(spec), reading_(reading), design_(reading.design), devices_(design_.fabric.devices) {
    for (LinkRow& row : rows) {
      if (row.network == spec.kind) links_.push_back(&row);
    }
  }

  Network read() {
    if (links_.empty() && !reading_.errors.any())
      reading_.add_fault({design_.given.links_file}, "conflict",
                         fmt::format("there is no link of the plan's {} network", spec_.name()), "add its rows");
    Network network{.kind = spec_.kind};
    std::erase_if(links_, [&](LinkRow* link) {
      const std::uint32_t modes = std::exchange(link->a.modes, 0);
      reading_.errors.attempt([&] {
        check_ends(*link);
        link->a.modes = modes;
      });
      if (link->a.modes == 0) reading_.with_faulty_links.insert({link->a.device, link->b.device});
      return link->a.modes == 0;
    });
    for (const LinkRow* link : links_) network.planes = std::max<Count>(network.planes, link->plane + 1);
    for (const Device& device : devices_) {
      if (device.network != spec_.kind) continue;
      network.tiers = std::max(network.tiers, static_cast<Count>(device.tier.value()) + 1);
      network.planes = std::max(network.planes, device.plane);
    }
    if (spec_.kind == NetworkKind::dci) {
      reading_.errors.attempt([&] { add_joins(network); });
      return network;
    }
    network.span = reading_.scenario.span_of(spec_);
    network.zones = design_.site.zones(network.span);
    if (has_adapters(spec_.kind)) {
      network.rails = spec_.rails.value_or(1);
      attach_hosts(network, links_, reading_);
      for (const LinkRow* link : network.attachments.empty() ? std::span(links_) : std::span<LinkRow*>())
        network.link_speed = std::max(network.link_speed, link->speed);
    } else {
      network.link_speed = management_socket(reading_.catalog).mode.speed;
    }
    if (!links_.empty()) check_switches(network);
    return network;
  }

 private:
  [[noreturn]] void reject_link(const LinkRow& link, const std::string& cause) const {
    reject({design_.given.links_file, link.line, 1}, "conflict", cause,
           "correct this row, or its devices' rows in devices.csv");
  }

  /// Hosts and endpoints face leaves, and any two switches of a plane may be joined. Management leaves may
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
      const bool are_leaves = lower.tier == Tier::leaf && upper.tier == Tier::leaf;
      const bool takes_uplinks =
          spec_.uplink_to && upper.network == reading_.scenario.network(*spec_.uplink_to)->switches_of();
      fits = lower.network == spec_.switches_of() && (is_own || (are_leaves && takes_uplinks));
    }
    if (link.a.device == link.b.device) reject_link(link, fmt::format("this link joins {} to itself", lower.name));
    if (from_switch && spec_.lends_leaves)
      reject_link(link,
                  "the converged network shares these leaves, and so they can be no more than a pair that it joins");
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

  /// Every switch must have a link to a tier below it, and to one above if its copy of its plane has one. A link to a
  /// switch of its own tier may stand for either.
  void check_switches(const Network& network) const {
    IdVector<DeviceId, std::uint8_t> leads_up(devices_.size());
    IdVector<DeviceId, std::uint8_t> leads_down(devices_.size());
    std::vector<bool> has_plane(network.planes);
    for (const LinkRow* link : links_) {
      if (!link->a.is_management_socket) leads_up[link->a.device] = 1;
      leads_down[link->b.device] = 1;
      if (!link->a.is_management_socket && devices_[link->a.device].tier == devices_[link->b.device].tier &&
          devices_[link->a.device].network == devices_[link->b.device].network)
        leads_up[link->b.device] = leads_down[link->a.device] = 1;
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
      if (device.network != spec_.kind || reading_.with_faulty_links.contains(id)) continue;
      const bool lacks_uplinks = leads_up[id] == 0 && device.tier < top_tiers[{device.plane, device.zone}];
      // A leaf may have only its uplinks, and a management switch that ships in a rack no link at all.
      const bool is_idle =
          leads_down[id] == 0 && (device.tier != Tier::leaf || (leads_up[id] == 0 && has_adapters(spec_.kind)));
      if (lacks_uplinks || is_idle)
        reading_.add_fault(
            reading_.device_rows[id], "conflict",
            fmt::format("links.csv has no link from {} to the tier {} it", device.name, is_idle ? "below" : "above"),
            "add its links, or delete this row too");
    }
    if (const auto empty = std::find(has_plane.begin(), has_plane.end(), false);
        empty != has_plane.end() && !reading_.errors.any())
      reading_.add_fault({design_.given.links_file}, "conflict",
                         fmt::format("the {} network has {}, and no link in plane {}", spec_.name(),
                                     counted(network.planes, "plane"), empty - has_plane.begin() + 1),
                         "number the planes from 1 without a gap");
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
  std::vector<LinkRow*> links_;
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
  if (device.role != fabric_manager_role || network.attachments.empty())
    reject(reading.device_rows[id], "unknown-name",
           fmt::format("the plan's {} network has no endpoints of the role '{}'", spec.name(), device.role),
           "use a role from its `endpoints`");
  return fabric_manager(spec, network.attachments[0].adapters, network.link_speed, reading.catalog);
}

void add_networks(std::vector<LinkRow>& rows, TableReading& reading) {
  for (const NetworkSpec& spec : reading.scenario.networks)
    reading.design.networks.push_back(NetworkReader(spec, rows, reading).read());
  IdVector<DeviceId, Device>& devices = reading.design.fabric.devices;
  std::set<DeviceId> faulty;
  for (const DeviceId id : devices.ids()) {
    if (!devices[id].is_endpoint()) continue;
    faulty.insert(id);
    if (!devices[id].serves && reading.with_faulty_links.contains(id)) continue;
    reading.errors.attempt([&] {
      devices[id].management_ports = endpoint_of(id, reading).management_sockets();
      faulty.erase(id);
    });
  }
  std::erase_if(rows, [&](const LinkRow& row) { return row.a.modes == 0 || faulty.contains(row.a.device); });
}

}  // namespace fabricbom::core
