#include "failures/targets.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <algorithm>
#include <functional>
#include <map>

namespace fabricbom::core {
namespace {

template <class Item, class Key>
void sort_once(std::vector<Item>& items, const Key& key) {
  std::ranges::sort(items, {}, key);
  items.erase(std::unique(items.begin(), items.end(), [&](const Item& a, const Item& b) { return key(a) == key(b); }),
              items.end());
}

/// Offers the name of every thing of a kind, and fails those that are wanted.
class Finder {
 public:
  using Wanted = std::function<bool(const std::string&)>;

  Finder(const Plan& plan, const Carriers& carriers, Outage& outage, Wanted wanted)
      : plan_(plan), fabric_(plan.fabric), carriers_(carriers), outage_(outage), wanted_(std::move(wanted)) {}

  void devices() {
    for (const DeviceId id : fabric_.devices.ids()) {
      if (wanted_(fabric_.devices[id].name)) outage_.devices.push_back(id);
    }
    for (const PanelId id : plan_.cabling.panels.ids()) {
      if (wanted_(plan_.cabling.panels[id].name)) add(carriers_.in_panel(id));
    }
  }
  void switches() {
    for (const DeviceId id : fabric_.devices.ids()) {
      if (fabric_.devices[id].tier && wanted_(fabric_.devices[id].name)) outage_.devices.push_back(id);
    }
  }
  void modules() { cages(true); }
  void ports() { cages(false); }
  void cables() {
    const std::size_t with_links = plan_.cabling.cables.size() - fabric_.rack_ties.size();
    IdVector<CableId, std::uint8_t> failed;
    for (const CableId id : plan_.cabling.cables.ids()) {
      failed.add(wanted_(plan_.cabling.name(id)) ? 1 : 0);
      if (failed[id] != 0 && id.index >= with_links) outage_.rack_ties.push_back(id.index - with_links);
    }
    for (const LinkId link : fabric_.links.ids()) {
      plan_.cabling.along(link, [&](CableRun run) {
        for (const CableId id : run.ids()) {
          if (failed[id] != 0) outage_.links.push_back(link);
        }
      });
    }
  }
  void racks() {
    for (const RackId id : plan_.racks.ids()) {
      if (wanted_(plan_.racks[id].name)) add(carriers_.in_rack(id));
    }
  }
  void planes() {
    for (const Network& network : plan_.networks) groups(plane_groups(fabric_, network.kind));
  }
  void gpus() {
    for (const DeviceId id : fabric_.devices.ids()) {
      for (Count gpu = 0; gpu < fabric_.devices[id].gpus; ++gpu) {
        if (wanted_(fmt::format("{}/{}", fabric_.devices[id].name, gpu + 1))) outage_.gpus.push_back({id, gpu});
      }
    }
  }
  void nics() {
    std::map<std::string, std::vector<LinkId>> adapters;
    for (const LinkId id : fabric_.links.ids()) {
      const Link& link = fabric_.links[id];
      const std::string name = fabric_.kind_of(link.a).adapter_name(fabric_.cages[link.a].number, link.a_port);
      if (!name.empty()) adapters[fabric_.device_of(link.a).name + "/" + name].push_back(id);
    }
    for (const auto& [name, links] : adapters) {
      if (wanted_(name)) add(links);
    }
  }
  void cartridges() {
    const NvlinkDomains domains = nvlink_domains(plan_);
    for (const RackId id : plan_.racks.ids()) {
      const SystemModel* system = system_in(id, plan_);
      if (system == nullptr || !system->rack || !system->scale_up) continue;
      const Count number = plan_.racks[id].system_rack;
      const Count each = system->scale_up->cartridges() / system->racks();
      const DeviceId host =
          *std::ranges::find_if(carriers_.in_rack(id), [&](DeviceId own) { return fabric_.devices[own].gpus > 0; });
      for (Count cartridge = 0; cartridge < each; ++cartridge) {
        if (wanted_(fmt::format("{}/{}", plan_.racks[id].name, cartridge + 1)))
          outage_.cartridges.emplace_back(domains.of_device[host].first,
                                          (number - plan_.site.system_start(number)) * each + cartridge);
      }
    }
  }
  void halls() { groups(halls_as_groups(plan_)); }
  void feeds() { groups(feed_groups(plan_)); }
  void cdus() { groups(coolant_groups(plan_)); }
  void core_rooms() { groups(core_room_groups(plan_)); }
  void trays() { ways(tray_groups(plan_)); }
  void ducts() { ways(duct_groups(plan_)); }

 private:
  void add(std::span<const LinkId> links) { outage_.links.insert(outage_.links.end(), links.begin(), links.end()); }
  void add(std::span<const DeviceId> devices) {
    outage_.devices.insert(outage_.devices.end(), devices.begin(), devices.end());
  }
  void cages(bool with_module) {
    IdVector<CageId, std::uint8_t> failed;
    for (const CageId id : fabric_.cages.ids())
      failed.add((!with_module || plan_.cabling.modules[id].valid()) && wanted_(fabric_.full_name(id)) ? 1 : 0);
    for (const LinkId id : fabric_.links.ids()) {
      if (failed[fabric_.links[id].a] + failed[fabric_.links[id].b] > 0) outage_.links.push_back(id);
    }
  }
  void groups(const std::vector<RiskGroup>& all) {
    for (const RiskGroup& group : all) {
      if (!wanted_(group.name)) continue;
      add(group.devices);
      add(group.links());
    }
  }

  /// A name without its pathway stands for both.
  void ways(const std::vector<RiskGroup>& all) {
    const bool has_pathway = plan_.scenario.floor.pathways == Pathways::diverse;
    for (const RiskGroup& group : all) {
      if (wanted_(group.name) || (has_pathway && wanted_(group.name.substr(0, group.name.rfind('/')))))
        add(group.links());
    }
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Carriers& carriers_;
  Outage& outage_;
  Wanted wanted_;
};

using Search = void (Finder::*)();
constexpr std::array<std::pair<std::string_view, Search>, 17> target_kinds{{{"device", &Finder::devices},
                                                                            {"switch", &Finder::switches},
                                                                            {"transceiver", &Finder::modules},
                                                                            {"module", &Finder::modules},
                                                                            {"port", &Finder::ports},
                                                                            {"cable", &Finder::cables},
                                                                            {"rack", &Finder::racks},
                                                                            {"plane", &Finder::planes},
                                                                            {"gpu", &Finder::gpus},
                                                                            {"nic", &Finder::nics},
                                                                            {"cartridge", &Finder::cartridges},
                                                                            {"hall", &Finder::halls},
                                                                            {"core-room", &Finder::core_rooms},
                                                                            {"feed", &Finder::feeds},
                                                                            {"cdu", &Finder::cdus},
                                                                            {"tray", &Finder::trays},
                                                                            {"duct", &Finder::ducts}}};

/// The few of `names` that are most like `name`.
std::vector<std::string> nearest_names(const std::string& name, std::vector<std::string> names) {
  constexpr std::size_t shortlist = 2'000;
  // An edit distance to each of a million names would take seconds.
  const auto shared = [&](const std::string& other) {
    return std::mismatch(name.begin(), name.end(), other.begin(), other.end()).first - name.begin() +
           (std::mismatch(name.rbegin(), name.rend(), other.rbegin(), other.rend()).first - name.rbegin());
  };
  std::ranges::stable_sort(names, std::greater{}, shared);
  names.resize(std::min(names.size(), shortlist));
  std::vector<std::string> near;
  while (near.size() < 3 && !names.empty()) {
    near.push_back(nearest(name, names).value_or(names.front()));
    std::erase(names, near.back());
  }
  return near;
}

}  // namespace

Outage resolve_targets(const Plan& plan, const Carriers& carriers, const std::vector<std::string>& targets) {
  Outage outage;
  for (const std::string& target : targets) {
    const std::size_t colon = target.find(':');
    const std::string kind = lowercase(target.substr(0, colon));
    const auto known = std::ranges::find(target_kinds, kind, &decltype(target_kinds)::value_type::first);
    if (colon == std::string::npos || known == target_kinds.end()) {
      std::vector<std::string> kinds;
      kinds.reserve(target_kinds.size());
      for (const auto& own : target_kinds) kinds.emplace_back(own.first);
      reject({}, "unknown-target", fmt::format("'{}' does not start with a kind of target", target),
             fmt::format("write it as KIND:NAME, such as rack:r0001; the kinds are {}", listed(kinds, "and")));
    }
    const std::string pattern(trimmed(std::string_view(target).substr(colon + 1)));
    const bool is_wild = pattern.find_first_of("*?[") != std::string::npos;
    Count matches = 0;
    Finder finder(plan, carriers, outage, [&](const std::string& name) {
      const bool match =
          same_name(pattern, name) || (is_wild && fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0);
      matches += match ? 1 : 0;
      return match;
    });
    (finder.*known->second)();
    if (matches == 0) {
      std::vector<std::string> names;
      Finder lister(plan, carriers, outage, [&](const std::string& name) {
        names.push_back(name);
        return false;
      });
      (lister.*known->second)();
      reject({}, "unknown-target", fmt::format("this plan has no {} '{}'", kind, pattern),
             names.empty() ? "it has none of that kind"
                           : "the nearest: " + listed(nearest_names(lowercase(pattern), std::move(names)), "and"));
    }
    outage.matches.emplace_back(target, matches);
  }
  sort_once(outage.devices, [](DeviceId id) { return id.index; });
  sort_once(outage.links, [](LinkId id) { return id.index; });
  sort_once(outage.gpus, [](Gpu gpu) { return std::pair(gpu.host.index, gpu.number); });
  sort_once(outage.cartridges, std::identity{});
  sort_once(outage.rack_ties, std::identity{});
  return outage;
}

}  // namespace fabricbom::core
