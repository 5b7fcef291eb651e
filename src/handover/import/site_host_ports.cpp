// Finds the NIC and port for each name that the files have for a host's port.
#include <fmt/core.h>

#include <algorithm>

#include "design/fabric_kinds.hpp"
#include "formats/files/pasted_text.hpp"
#include "handover/import/model_ports.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {
namespace {

using CabledHost = std::vector<SiteLink*>;
using PortOrder = std::vector<std::string>;

/// The hosts of one model in one network, whose links have one speed.
class HostPortFinder {
 public:
  HostPortFinder(FoundSite& site, std::vector<CabledHost> hosts)
      : site_(site),
        hosts_(std::move(hosts)),
        first_(*hosts_[0][0]),
        system_(site.devices[first_.ends[0].device].system) {}

  void run() {
    const Catalog& catalog = site_.catalog;
    const AdapterSet* set = adapters_in(first_.network, catalog.systems[system_]);
    const SwitchModel& leaf = catalog.switches[site_.devices[first_.ends[1].device].model];
    for (const Mode& mode : set != nullptr ? modes_facing(*set, leaf, first_.speed, catalog) : std::vector<Mode>{})
      layouts_.emplace_back().add(catalog.systems[system_].part, adapter_cage(*set, mode, leaf.protocol, catalog), 0,
                                  set->count * catalog.adapters[set->model].cages.count, {}, catalog);
    if (layouts_.empty())
      return site_.ask(
          "unknown-port",
          fmt::format("{} has no {} {} ports for the {} network, as {} would need", model(), to_text(first_.speed),
                      name_of(leaf.protocol), name_of(first_.network), name_of_host(hosts_[0])),
          fmt::format("check --model, --network and --speed against `fabricbom catalog {}`", model()));
    std::vector<const CabledHost*> open;
    for (CabledHost& host : hosts_) {
      sort_by_name(host);
      if (const Node* given = site_.rules.host_ports.find(name_of_host(host), all_hosts)) {
        if (!by_list(host, given_order(*given))) open.push_back(&host);
      } else if (!by_own_names(host)) {
        open.push_back(&host);
        learn_order(host);
      }
    }
    std::erase_if(open, [&](const CabledHost* host) {
      return site_.rules.host_ports.find(name_of_host(*host), all_hosts) == nullptr && by_order(*host);
    });
    if (!open.empty()) ask(open);
  }

 private:
  [[nodiscard]] const std::string& model() const { return site_.catalog.part(system_).name; }
  [[nodiscard]] const std::string& name_of_host(const CabledHost& host) const {
    return site_.devices[host[0]->ends[0].device].name;
  }
  [[nodiscard]] std::string name_at(const SiteLink* link) const { return std::string(site_.port_name(link->ends[0])); }
  [[nodiscard]] bool has_address(const CabledHost& host) const {
    return std::ranges::any_of(host, [this](const SiteLink* link) { return is_mac_address(name_at(link)); });
  }
  [[nodiscard]] PortOrder names_of(const CabledHost& host) const {
    PortOrder names;
    for (const SiteLink* link : host) names.push_back(name_at(link));
    return names;
  }

  /// Addresses have no order, so those go by the switches and their ports.
  void sort_by_name(CabledHost& host) const {
    const bool by_switch = has_address(host);
    std::ranges::sort(host, {}, [&](const SiteLink* link) {
      const SiteEnd& far = link->ends[1];
      return std::tuple(natural_key(by_switch ? site_.devices[far.device].name : name_at(link)), far.at.number,
                        far.at.port);
    });
  }

  static PortOrder given_order(const Node& list) {
    PortOrder order = split(list.text, ',');
    for (std::string& name : order) name = std::string(trimmed(name));
    return order;
  }

  /// The layout with just so many ports; null if there is none.
  [[nodiscard]] const ModelPorts* layout_of(std::size_t ports) const {
    const auto found = std::ranges::find(layouts_, ports, [](const ModelPorts& own) { return own.all().size(); });
    return found == layouts_.end() ? nullptr : &*found;
  }

  /// Whether `find` knows all of the host's ports.
  static bool put(const CabledHost& host, const std::function<CagePort(const SiteLink*)>& find) {
    for (SiteLink* link : host) link->ends[0].at = find(link);
    return std::ranges::all_of(host, [](const SiteLink* link) { return link->ends[0].at.is_known(); });
  }

  [[nodiscard]] bool by_own_names(const CabledHost& host) const {
    return std::ranges::any_of(layouts_, [&](const ModelPorts& ports) {
      return put(host, [&](const SiteLink* link) {
        const std::string key = port_key(name_at(link));
        return link->ends[0].seen.form == SeenEnd::PortForm::cage ? ports.in_cage(key) : ports.named(key);
      });
    });
  }

  bool by_list(const CabledHost& host, const PortOrder& order) {
    const ModelPorts* ports = layout_of(order.size());
    const bool fits = ports != nullptr && put(host, [&](const SiteLink* link) {
                        const auto found = std::ranges::find(order, port_key(name_at(link)), port_key);
                        return found == order.end() ? CagePort{} : ports->all()[found - order.begin()];
                      });
    // A plan has one list of names for all hosts of a network.
    if (fits && std::ranges::all_of(order, is_plain_name))
      site_.naming.try_emplace(fmt::format("naming.{}.host_ports", name_of(first_.network)),
                               "[" + joined(order, ",") + "]");
    return fits;
  }

  /// Where a NIC has a port in each of several planes, the n-th link to each plane is the n-th NIC's. Empty if the host
  /// is not cabled so.
  [[nodiscard]] CabledHost across_planes(const CabledHost& host, const ModelPorts& ports) const {
    const std::size_t per_nic = std::ranges::max(ports.all(), {}, &CagePort::of_nic).of_nic + 1;
    if (per_nic == 1) return host;
    std::map<std::uint32_t, std::size_t> plane_of_part;
    std::vector<CabledHost> planes;
    for (SiteLink* link : host) {
      const auto [plane, is_new] = plane_of_part.try_emplace(site_.devices[link->ends[1].device].part, planes.size());
      if (is_new) planes.emplace_back();
      planes[plane->second].push_back(link);
    }
    if (planes.size() == 1) return host;
    if (std::ranges::any_of(planes, [&](const CabledHost& own) { return own.size() * per_nic != host.size(); }))
      return {};
    CabledHost ordered;
    for (std::size_t index = 0; index < host.size(); ++index)
      ordered.push_back(planes[index % per_nic][index / per_nic]);
    return ordered;
  }

  /// From a host that has a link at every port.
  void learn_order(const CabledHost& host) {
    const ModelPorts* ports = layout_of(host.size());
    if (ports == nullptr || has_address(host)) return;
    const CabledHost ordered = across_planes(host, *ports);
    ++orders_[names_of(ordered.empty() ? host : ordered)];
  }

  bool by_order(const CabledHost& host) {
    if (has_address(host)) {
      const ModelPorts* ports = layout_of(host.size());
      const CabledHost ordered = ports != nullptr ? across_planes(host, *ports) : CabledHost{};
      for (std::size_t index = 0; index < ordered.size(); ++index) ordered[index]->ends[0].at = ports->all()[index];
      if (!ordered.empty()) tell("show only addresses, and are taken in the order of their leaves", *ordered.back());
      return !ordered.empty();
    }
    if (commonest_first_.empty()) {
      for (const auto& entry : orders_) commonest_first_.push_back(entry.first);
      std::ranges::stable_sort(commonest_first_, std::greater(),
                               [&](const PortOrder& order) { return orders_[order]; });
    }
    const bool fits =
        std::ranges::any_of(commonest_first_, [&](const PortOrder& order) { return by_list(host, order); });
    if (fits) tell("are taken in the order of their names", *host.back());
    return fits;
  }

  void tell(std::string_view how, const SiteLink& example) {
    if (!told_.insert(how).second) return;
    const CagePort& at = example.ends[0].at;
    site_.warnings.push_back(
        {"host-ports-inferred",
         fmt::format("the ports of {} {}, such as {} as port {} of {}; --host-ports gives another order", model(), how,
                     site_.text_of(example.ends[0].seen), at.port + 1, at.cage)});
  }

  void ask(const std::vector<const CabledHost*>& open) {
    std::vector<std::string> counts;
    for (const ModelPorts& ports : layouts_) counts.push_back(std::to_string(ports.all().size()));
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    const CabledHost& host = *open[0];
    site_.ask(
        "missing-host-ports",
        fmt::format("a {} has {} ports at {} in the {} network, and it is not known which of them {} has: {}{}",
                    model(), listed(counts, "or"), to_text(first_.speed), name_of(first_.network), name_of_host(host),
                    joined(names_of(host), ", "),
                    open.size() > 1 ? fmt::format("; nor for {} more", grouped(count_of(open) - 1)) : ""),
        fmt::format(
            "{}, or give --host-ports with a name for each port, by NIC and then by port: NAME,NAME,...",
            has_address(host)
                ? "have the hosts send their ports' names over LLDP"
                : "check --model and that the files show all leaves, leave out other ports with --skip 'HOST PORT'"));
  }

  FoundSite& site_;
  std::vector<CabledHost> hosts_;
  const SiteLink& first_;
  SystemId system_;
  std::vector<ModelPorts> layouts_;  ///< one for each mode of the adapters at that speed
  std::map<PortOrder, Count> orders_;
  std::vector<PortOrder> commonest_first_;
  std::set<std::string_view> told_;
};

/// A design knows nothing of an endpoint's adapters, and numbers its ports.
void number_endpoint_ports(CabledHost& links, const FoundSite& site) {
  const auto name = [&](const SiteLink* link) { return site.port_name(link->ends[0]); };
  const auto stated = [&](const SiteLink* link) { return number_after(name(link), endpoint_cage_prefix).value_or(0); };
  const bool has_numbers = std::ranges::count(links, 0, stated) == 0;
  std::ranges::sort(links, {}, [&](const SiteLink* link) { return natural_key(name(link)); });
  Count next = 0;
  for (SiteLink* link : links) {
    const Count number = has_numbers ? stated(link) : ++next;
    link->ends[0].at = {fmt::format("{}{}", endpoint_cage_prefix, number), number - 1};
  }
}

/// Two hosts may have one name, or two names may have been cut to the same.
void ask_of_shared_ports(FoundSite& site) {
  std::set<std::tuple<DeviceId, NetworkKind, std::string>> taken;
  std::set<std::string> twice;
  for (const SiteLink& link : site.links) {
    const SiteEnd& end = link.ends[0];
    if (!site.devices[end.device].is_switch() && link.ends[1].at.is_known() &&
        !taken.emplace(end.device, link.network, port_key(site.port_name(end))).second &&
        !is_mac_address(site.port_name(end)))
      twice.insert(site.devices[end.device].name);
  }
  if (!twice.empty())
    site.ask("conflict",
             fmt::format("one port has links to several switches' ports on {}", some_of({twice.begin(), twice.end()})),
             "if a table has cut the names short, give its JSON or its detail; if hosts share a name, rename one or "
             "use --skip");
}

}  // namespace

void find_host_ports(FoundSite& site) {
  ask_of_shared_ports(site);
  std::map<std::pair<DeviceId, NetworkKind>, CabledHost> of_device;
  for (SiteLink& link : site.links) {
    if (!site.devices[link.ends[0].device].is_switch()) of_device[{link.ends[0].device, link.network}].push_back(&link);
  }
  std::map<std::tuple<SystemId, NetworkKind, Speed>, std::vector<CabledHost>> groups;
  std::vector<std::string> uneven;
  for (auto& [key, links] : of_device) {
    const SiteDevice& device = site.devices[key.first];
    if (device.kind == SiteDevice::Kind::endpoint) number_endpoint_ports(links, site);
    if (!device.system.valid() ||
        !std::ranges::all_of(links, [](const SiteLink* link) { return link->ends[1].at.is_known(); }))
      continue;
    if (std::ranges::count(links, links[0]->speed, &SiteLink::speed) == std::ssize(links)) {
      groups[{device.system, key.second, links[0]->speed}].push_back(links);
    } else {
      uneven.push_back(device.name);
    }
  }
  for (auto& entry : groups) HostPortFinder(site, std::move(entry.second)).run();
  if (!uneven.empty())
    site.ask("missing-speed", fmt::format("links to one network have several speeds on {}", some_of(uneven)),
             "give one with --speed hosts=SPEED; or if some are of another network, name its switches with --network "
             "'PATTERN=NAME'");
}

}  // namespace fabricbom::core
