// Works out how the hosts of each group attach to a network, and in which mode each of their cages runs.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/read/rows.hpp"

namespace fabricbom::core {
namespace {

/// Of one host, by cage and port.
using HostLinks = std::span<LinkRow* const>;

std::tuple<std::uint32_t, std::uint8_t, std::uint8_t, Speed> host_port_of(const LinkRow* link) {
  return {link->a.cage, link->a.port, link->plane, link->speed};
}

class HostAttacher {
 public:
  HostAttacher(Network& network, const std::vector<LinkRow*>& links, TableReading& reading)
      : network_(network),
        reading_(reading),
        design_(reading.design),
        devices_(design_.fabric.devices),
        of_host_(devices_.size()) {
    for (LinkRow* link : links) {
      if (devices_[link->a.device].role == host_role) of_host_[link->a.device].push_back(link);
    }
  }

  void attach() {
    std::vector<std::vector<DeviceId>> groups(design_.site.groups.size());
    std::vector<std::string> without;
    for (const DeviceId id : devices_.ids()) {
      const Device& host = devices_[id];
      if (host.role != host_role || !host.included) continue;
      std::ranges::sort(of_host_[id], {}, host_port_of);
      const Count group = design_.racks[host.slot.rack].group.value();
      if (const SystemGroup& systems = design_.site.groups[group]; !systems.is_on(network_.kind)) {
        if (!of_host_[id].empty())
          fail(of_host_[id], fmt::format("{} is on the {} network", host.name, name_of(systems.fabric)));
      } else if (!of_host_[id].empty()) {
        groups[group].push_back(id);
      } else if (!is_compute(network_.kind)) {
        without.push_back(host.name);
      } else if (!reading_.with_faulty_links.contains(id)) {
        reading_.add_fault(reading_.device_rows[id], "conflict",
                           fmt::format("links.csv has no {} link to {}", name_of(network_.kind), host.name),
                           "add its links; every GPU must be on the network");
      }
    }
    for (const std::vector<DeviceId>& hosts : groups) {
      if (!hosts.empty()) attach_group(hosts);
    }
    if (!without.empty()) {
      network_.hosts_alike = false;
      reading_.warnings.push_back(
          {"hosts-differ", fmt::format("the {} network has no link to {}, such as {}", name_of(network_.kind),
                                       counted(count_of(without), "host"), without.front())});
    }
  }

 private:
  /// These rows are then left out.
  void fail(HostLinks links, const std::string& cause) {
    reading_.add_fault({design_.given.links_file, links.front()->line, 1}, "conflict", cause,
                       "correct this row, or its devices' rows in devices.csv");
    for (LinkRow* link : links) link->a.modes = 0;
  }

  [[nodiscard]] const SwitchModel& leaf_of(const LinkRow* link) const {
    return *reading_.catalog.switch_of(devices_[link->b.device].part);
  }

  [[nodiscard]] bool has_ports(const std::vector<Mode>& modes, std::size_t index, HostLinks links) const {
    const Mode& mode = modes[index];
    return std::ranges::all_of(links, [&](const LinkRow* link) {
      return link->speed == mode.speed && link->a.port < mode.ports && (link->a.modes >> index & 1U) != 0 &&
             (!mode.protocol || mode.protocol == leaf_of(link).protocol);
    });
  }

  /// The mode with the fewest ports that has all of the links', on the leaf's lane rate if there is a choice.
  [[nodiscard]] std::optional<std::size_t> mode_for(HostLinks links, const std::vector<Mode>& modes) const {
    const auto rank = [&](const Mode& mode) {
      const std::optional<PortPlan> ports = find_ports(leaf_of(links[0]), mode.speed, mode.lane);
      return std::pair(mode.ports, !ports || ports->mode.lane != mode.lane);
    };
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < std::min<std::size_t>(modes.size(), 32); ++index) {
      if (has_ports(modes, index, links) && (!best || rank(modes[index]) < rank(modes[*best]))) best = index;
    }
    return best;
  }

  /// The first host that is cabled as the most are.
  [[nodiscard]] DeviceId usual_among(const std::vector<DeviceId>& hosts) const {
    const auto before = [&](DeviceId a, DeviceId b) {
      return std::ranges::lexicographical_compare(of_host_[a], of_host_[b], {}, host_port_of, host_port_of);
    };
    std::map<DeviceId, Count, decltype(before)> kinds(before);
    for (const DeviceId id : hosts) ++kinds[id];
    return std::ranges::max_element(
               kinds, {}, [&](const auto& kind) { return std::pair(kind.second, of_host_[kind.first].size()); })
        ->first;
  }

  void attach_group(const std::vector<DeviceId>& hosts) {
    const DeviceId usual = usual_among(hosts);
    const AdapterSet& set = *reading_.adapters_of(reading_.system_of(devices_[usual]), network_.kind);
    const std::vector<Mode>& modes = reading_.catalog.adapters[set.model].cages.modes;
    const std::optional<std::size_t> usual_mode = mode_for(of_host_[usual], modes);
    std::vector<std::string> others;
    for (const DeviceId id : hosts) {
      if (!std::ranges::equal(of_host_[id], of_host_[usual], {}, host_port_of, host_port_of))
        others.push_back(devices_[id].name);
      for (HostLinks rest = of_host_[id]; !rest.empty();) {
        const HostLinks cage =
            rest.first(std::ranges::count(rest, rest[0]->a.cage, [](const LinkRow* link) { return link->a.cage; }));
        rest = rest.subspan(cage.size());
        const std::optional<std::size_t> mode =
            usual_mode && has_ports(modes, *usual_mode, cage) ? usual_mode : mode_for(cage, modes);
        network_.hosts_alike = network_.hosts_alike && mode == usual_mode;
        for (LinkRow* link : cage) link->a.modes = mode ? 1U << *mode : 0;
        if (!mode) fail_cage(cage, set);
      }
    }
    const std::optional<std::size_t> mode =
        usual_mode ? usual_mode : mode_for(HostLinks(of_host_[usual]).first(1), modes);
    add_attachment(of_host_[usual], set, modes[mode.value_or(0)]);
    if (others.empty()) return;
    network_.hosts_alike = false;
    reading_.warnings.push_back(
        {"hosts-differ",
         fmt::format("on the {} network, the links of {}, such as {}, differ from the {} of {} in their "
                     "ports, planes or speeds",
                     name_of(network_.kind), counted(count_of(others), "host"), others.front(), of_host_[usual].size(),
                     devices_[usual].name)});
  }

  void fail_cage(HostLinks cage, const AdapterSet& set) {
    std::vector<std::string> ports;
    for (const LinkRow* link : cage)
      ports.push_back(fmt::format("port {} at {} (line {})", link->a.port + 1, to_text(link->speed), link->line));
    fail(cage, fmt::format("the {} of {} has no {} mode with {}", reading_.catalog.part(set.model).name,
                           devices_[cage[0]->a.device].name, name_of(leaf_of(cage[0]).protocol), listed(ports, "and")));
  }

  void add_attachment(HostLinks links, const AdapterSet& set, const Mode& mode) {
    const Device& host = devices_[links[0]->a.device];
    Attachment attachment{.group = design_.racks[host.slot.rack].group.value(), .mode = mode, .adapters = set};
    const CageKind kind = adapter_cage(set, mode, Protocol::ethernet, reading_.catalog);
    // A port's rail is the number of its cage among the host's cages in that plane; a cage counts once for each NIC.
    std::map<Count, std::vector<std::pair<Count, Count>>> cages_in_plane;
    std::map<std::pair<Count, Count>, Count> shares;  // by NIC and plane
    for (const LinkRow* link : links) {
      std::vector<std::pair<Count, Count>>& cages = cages_in_plane[link->plane];
      const std::pair<Count, Count> own(link->a.cage, kind.adapter_of(link->a.cage, link->a.port));
      if (cages.empty() || cages.back() != own) cages.push_back(own);
      attachment.ports.push_back({link->a.cage, link->a.port, link->plane, (count_of(cages) - 1) % network_.rails});
      ++shares[{own.second, link->plane}];
    }
    // Those of the NIC with the fewest: a host in two planes has no second way if each NIC is in only one.
    std::map<Count, Count> planes_of_nic;
    for (const auto& share : shares) ++planes_of_nic[share.first.first];
    attachment.planes = std::ranges::min_element(planes_of_nic, {}, [](const auto& nic) { return nic.second; })->second;
    attachment.links_per_plane = shares.begin()->second;
    const bool is_even =
        count_of(shares) == set.count * kind.nics_per_cage * count_of(cages_in_plane) &&
        std::ranges::all_of(shares, [&](const auto& share) { return share.second == attachment.links_per_plane; });
    network_.hosts_alike = network_.hosts_alike && is_even;
    if (const Count nics = set.count * kind.nics_per_cage; is_compute(network_.kind) && count_of(planes_of_nic) < nics)
      reading_.warnings.push_back(
          {"unused-nics",
           fmt::format("hosts such as {} have links on {} of their {}; their GPUs are taken to share those", host.name,
                       planes_of_nic.size(), counted(nics, "NIC"))});
    if (mode.speed > network_.link_speed)
      std::tie(network_.link_speed, network_.lane) = std::tie(mode.speed, mode.lane);
    network_.attachments.push_back(std::move(attachment));
  }

  Network& network_;
  TableReading& reading_;
  const Design& design_;
  const IdVector<DeviceId, Device>& devices_;
  IdVector<DeviceId, std::vector<LinkRow*>> of_host_;
};

}  // namespace

void attach_hosts(Network& network, const std::vector<LinkRow*>& links, TableReading& reading) {
  HostAttacher(network, links, reading).attach();
}

}  // namespace fabricbom::core
