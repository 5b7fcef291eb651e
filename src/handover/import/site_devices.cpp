// Picks the links to import, and works out what their devices are.
#include <fmt/core.h>

#include <algorithm>

#include "catalog/read/catalog_values.hpp"
#include "formats/files/pasted_text.hpp"
#include "formats/yaml/values.hpp"
#include "handover/import/device_names.hpp"
#include "handover/import/model_ports.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {
namespace {

using DeviceKind = SiteDevice::Kind;

struct NamedModel {
  SystemId system;
  SwitchId network_switch;
};

NamedModel model_named(const DeviceRules::Rule& rule, const Catalog& catalog) {
  if (rule.pattern == all_hosts) return {find_system(catalog, rule.value), {}};
  if (rule.pattern == all_switches) return {{}, find_switch(catalog, rule.value)};
  if (rule.pattern.empty())
    reject({}, "usage", fmt::format("--model {} does not say which devices are of that model", rule.value.text),
           "write it as hosts=MODEL, switches=MODEL or 'PATTERN=MODEL'");
  if (const auto system = attempt([&] { return find_system(catalog, rule.value); })) return {*system, {}};
  if (const auto found = attempt([&] { return find_switch(catalog, rule.value); })) return {{}, *found};
  std::vector<std::string> names;
  for (const SystemId id : catalog.systems.ids()) names.push_back(catalog.part(id).name);
  for (const SwitchId id : catalog.switches.ids()) names.push_back(catalog.part(id).name);
  reject({}, "unknown-name", fmt::format("--model: the catalog has no system or switch '{}'", rule.value.text),
         suggestion(rule.value.text, names));
}

NetworkKind network_named(const Node& name) {
  const auto network = read_enum<NetworkKind>(name);
  if (!has_adapters(network))
    reject({}, "usage", fmt::format("the {} network cannot be imported", name_of(network)),
           "import the networks of the hosts' adapters, such as compute and converged");
  return network;
}

class DeviceFinder {
 public:
  explicit DeviceFinder(FoundSite& site)
      : site_(site), rules_(site.rules), words_(site.built.words), names_(site.built) {
    Errors errors;
    for (const DeviceRules::Rule& rule : rules_.models.all())
      errors.attempt([&] { models_[&rule.value] = model_named(rule, site.catalog); });
    if (rules_.networks.for_all("") == nullptr) networks_.insert(NetworkKind::compute);
    for (const DeviceRules::Rule& rule : rules_.networks.all())
      errors.attempt([&] { networks_.insert(network_named(rule.value)); });
    for (const DeviceRules::Rule& rule : rules_.roles.all()) errors.attempt([&] { read_plain_name(rule.value); });
    errors.throw_if_any();
  }

  void run() {
    take_links();
    std::vector<std::string> names(all_names_.begin(), all_names_.end());
    for (const DeviceRules* own : {&rules_.models, &rules_.roles, &rules_.networks, &rules_.speeds, &rules_.host_ports})
      own->check_patterns(names, site_.questions);
    names.insert(names.end(), skipped_ports_.begin(), skipped_ports_.end());
    rules_.skipped.check_patterns(names, site_.questions);
    if (const std::vector<std::string> cut = names_.perhaps_cut(); !cut.empty())
      site_.warnings.push_back(
          {"names-cut", fmt::format("the names {} fill their column and may be truncated; use the switch's JSON output",
                                    some_of(cut))});
    find_kinds();
    leave_out_management();
    for (SiteLink& link : site_.links) {
      if (site_.devices[link.ends[0].device].is_switch()) std::swap(link.ends[0], link.ends[1]);
    }
    site_.leave_out_if([&](const SiteLink& link) {
      const SiteDevice& a = site_.devices[link.ends[0].device];
      const SiteDevice& b = site_.devices[link.ends[1].device];
      return !b.is_switch()                            ? "neither end is a switch"
             : a.is_switch() && a.network != b.network ? "between two networks"
                                                       : "";
    });
    for (SiteLink& link : site_.links) link.network = site_.devices[link.ends[1].device].network;
    ask_of_odd_hosts();
    give_models();
    part_boxes();
    site_.leave_out_if(
        [](const SiteLink& link) { return link.ends[0].device == link.ends[1].device ? "a loop on one switch" : ""; });
  }

 private:
  /// What the ends of its links show of a device.
  struct Signs {
    Count switch_ports = 0;
    Count other_ports = 0;
    Count highest_number = 0;  ///< of the ports that have only a number
    WordId model;              ///< as an InfiniBand switch describes itself
    std::optional<NetworkKind> network;
    bool is_odd = false;
  };

  DeviceId device_named(const std::string& name) {
    const auto [known, is_new] = ids_.try_emplace(name, site_.devices.next_id());
    if (is_new) {
      site_.devices.add({name});
      signs_.add({});
    }
    return known->second;
  }

  /// Empty for a link to import.
  std::string reason_against(const SeenLink& link) {
    const std::array<std::string, 2> names{names_.of(link.a), names_.of(link.b)};
    bool is_skipped = false;
    for (std::size_t side = 0; side < 2; ++side) {
      const std::string& name = names.at(side);
      if (!name.empty()) all_names_.insert(name);
      if (rules_.skipped.all().empty()) continue;
      const std::string port = fmt::format("{} {}", name, words_[(side == 0 ? link.a : link.b).port]);
      if (rules_.skipped.for_name(port) != nullptr) skipped_ports_.push_back(port);
      is_skipped = is_skipped || rules_.skipped.for_name(name) != nullptr || rules_.skipped.for_name(port) != nullptr;
    }
    if (link.network && !networks_.contains(*link.network))
      return fmt::format("of the {} network", name_of(*link.network));
    if (link.state == LinkState::down) return "not connected";
    if (is_skipped) return "skipped";
    if (link.state == LinkState::doubtful && !link.has_unknown_speed) return "in doubt";
    return names[0].empty() || names[1].empty() ? "an end has no usable name" : "";
  }

  void take_links() {
    std::set<std::string> barred;  // the worst that any row says of a link holds
    std::set<std::pair<WordId, WordId>> has_named_neighbor;
    for (const SeenLink& link : site_.built.links) {
      if (link.state != LinkState::connected && !link.has_unknown_speed) barred.insert(site_.key_of(link.a, link.b));
      if (is_lldp(link.format) && !link.b.nameless) has_named_neighbor.emplace(link.a.device, link.a.port);
    }
    for (const SeenLink& link : site_.built.links) {
      // An adapter's own LLDP agent stands beside its host's.
      if (link.b.nameless && has_named_neighbor.contains({link.a.device, link.a.port})) continue;
      if (const std::string reason = reason_against(link); !reason.empty()) {
        site_.leave_out(reason, link.a, link.b, words_[link.remark]);
        continue;
      }
      if (!barred.empty() && barred.contains(site_.key_of(link.a, link.b))) continue;
      const SiteLink& own =
          site_.links.emplace_back(SiteLink{{SiteEnd{device_named(names_.of(link.a)), link.a, is_lldp(link.format)},
                                             SiteEnd{device_named(names_.of(link.b)), link.b}},
                                            link.speed});
      for (const SiteEnd& end : own.ends) {
        note_port(end);
        if (link.network) signs_[end.device].network = link.network;
      }
    }
  }

  [[nodiscard]] bool is_switch_port(std::string_view name) const { return switch_shapes_.contains(port_shape(name)); }

  void note_port(const SiteEnd& end) {
    Signs& signs = signs_[end.device];
    const std::string name = lowercase(site_.port_name(end));
    if (end.seen.form == SeenEnd::PortForm::number) {
      ++signs.switch_ports;
      signs.model = end.seen.description;
    } else if (const std::optional<Count> number = number_after(name, name.starts_with("port ") ? "port " : "")) {
      signs.highest_number = std::max(signs.highest_number, *number);
    } else if (!is_mac_address(name)) {
      ++(is_switch_port(name) || is_switch_port(words_[end.seen.description]) ? signs.switch_ports : signs.other_ports);
    }
  }

  void find_kinds() {
    // Where hosts' ports are numbers too, no host has as many as a switch.
    constexpr Count most_host_ports = 8;
    const bool hosts_have_names = std::ranges::any_of(
        signs_, [](const Signs& signs) { return signs.other_ports > signs.switch_ports && signs.highest_number == 0; });
    for (const DeviceId id : site_.devices.ids()) {
      SiteDevice& device = site_.devices[id];
      const Signs& signs = signs_[id];
      bool is_switch = signs.switch_ports > 0 || signs.highest_number > (hosts_have_names ? 0 : most_host_ports);
      const Node* model = rules_.models.for_name(device.name);
      if (model != nullptr) is_switch = models_[model].network_switch.valid();
      const Node* role = rules_.roles.for_name(device.name);
      const bool is_manager = model == nullptr && lowercase(device.name).find(fabric_manager_role) != std::string::npos;
      device.role = role != nullptr ? lowercase(role->text)
                    : is_switch     ? ""
                                    : std::string(is_manager ? fabric_manager_role : host_role);
      for (std::size_t tier = 0; tier < spellings<Tier>.size(); ++tier) {
        if (device.role == spellings<Tier>.at(tier)) device.tier = static_cast<Tier>(tier);
      }
      device.kind = device.tier || device.role.empty() ? DeviceKind::network_switch
                    : device.role == host_role         ? DeviceKind::host
                                                       : DeviceKind::endpoint;
      const Node* network =
          signs.network ? rules_.networks.for_name(device.name) : rules_.networks.find(device.name, all_switches);
      device.network = network != nullptr ? network_named(*network) : signs.network.value_or(NetworkKind::compute);
    }
  }

  /// A switch that another's management port leads to is of the management network, with all its links.
  void leave_out_management() {
    const auto manages = [&](const SiteEnd& end) {
      return site_.devices[end.device].is_switch() && is_management_port(site_.port_name(end));
    };
    std::set<DeviceId> managers;
    for (const SiteLink& link : site_.links) {
      for (std::size_t side = 0; side < 2; ++side) {
        const SiteEnd& far = link.ends.at(1 - side);
        const SiteDevice& device = site_.devices[far.device];
        if (manages(link.ends.at(side)) && !manages(far) && device.is_switch() &&
            rules_.models.for_name(device.name) == nullptr)
          managers.insert(far.device);
      }
    }
    site_.leave_out_if([&](const SiteLink& link) {
      const auto is_of_it = [&](const SiteEnd& end) { return manages(end) || managers.contains(end.device); };
      return std::ranges::any_of(link.ends, is_of_it) ? "of the management network" : "";
    });
  }

  /// A storage server or a fabric manager must not pass for a host, as its GPUs would be counted.
  void ask_of_odd_hosts() {
    struct Cabled {
      std::array<std::set<std::pair<DeviceId, std::string>>, 2> far_ends;  // in other devices' tables, and in its own
      std::set<std::string> families;
    };
    std::map<DeviceId, Cabled> hosts;
    for (const SiteLink& link : site_.links) {
      const SiteEnd& end = link.ends[0];
      const SiteDevice& device = site_.devices[end.device];
      if (device.kind != DeviceKind::host || rules_.models.for_name(device.name) != nullptr ||
          rules_.roles.for_name(device.name) != nullptr)
        continue;
      Cabled& own = hosts[end.device];
      own.far_ends.at(end.is_own_name ? 1 : 0).emplace(link.ends[1].device, port_key(site_.port_name(link.ends[1])));
      if (!is_mac_address(site_.port_name(end))) own.families.insert(port_family(site_.port_name(end)));
    }
    const auto links_of = [](const Cabled& own) {
      return std::max(count_of(own.far_ends[0]), count_of(own.far_ends[1]));
    };
    std::map<Count, Count> by_count;
    std::map<std::string, Count> by_family;
    for (const auto& [id, own] : hosts) {
      by_count[links_of(own)] += links_of(own);
      for (const std::string& family : own.families) by_family[family] += links_of(own);
    }
    const auto commonest = [](const auto& tally) {
      return std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second; })->first;
    };
    std::vector<std::string> odd;
    for (const auto& [id, own] : hosts) {
      signs_[id].is_odd = 2 * links_of(own) <= commonest(by_count) ||
                          (!own.families.empty() && !own.families.contains(commonest(by_family)));
      if (signs_[id].is_odd) odd.push_back(site_.devices[id].name);
    }
    std::ranges::sort(odd);
    if (!odd.empty())
      site_.ask(
          "missing-role",
          fmt::format("{} may not hold GPUs: most hosts have {}, and {} far fewer, or ports with other names",
                      some_of(odd), counted(commonest(by_count), "link"), odd.size() == 1 ? "this has" : "these have"),
          fmt::format(
              "give --role '{0}=storage' or another role, such as {1}; --model '{0}=MODEL' for hosts; or --skip '{0}'",
              pattern_for(odd), fabric_manager_role));
  }

  /// The switch of the catalog with the longest name that a description such as "MQM9700" holds.
  [[nodiscard]] SwitchId described_model(WordId description) const {
    const std::string text = letters_of(words_[description]);
    std::pair<std::size_t, SwitchId> best;
    for (const SwitchId id : site_.catalog.switches.ids()) {
      const std::string name = letters_of(site_.catalog.part(id).name);
      if (name.size() > best.first && text.find(name) != std::string::npos) best = {name.size(), id};
    }
    return best.second;
  }

  void give_models() {
    std::map<std::string_view, std::vector<std::string>> unknown;
    for (const DeviceId id : site_.linked_devices()) {
      SiteDevice& device = site_.devices[id];
      if (device.kind == DeviceKind::endpoint || signs_[id].is_odd) continue;
      const std::string_view group = device.is_switch() ? all_switches : all_hosts;
      const Node* named = rules_.models.find(device.name, group);
      const SwitchId described =
          device.is_switch() && signs_[id].model.valid() ? described_model(signs_[id].model) : SwitchId{};
      if (named != nullptr && device.is_switch()) device.model = models_[named].network_switch;
      if (named != nullptr && !device.is_switch()) device.system = models_[named].system;
      if (described.valid() && rules_.models.for_name(device.name) == nullptr) device.model = described;
      if (!device.model.valid() && !device.system.valid()) unknown[group].push_back(device.name);
    }
    for (const auto& [group, names] : unknown) {
      const bool are_hosts = group == all_hosts;
      site_.ask(
          "missing-model",
          fmt::format("the files do not show the model of {}: {}",
                      are_hosts ? counted(count_of(names), "host") : counted(count_of(names), "switch", "switches"),
                      some_of(names)),
          fmt::format("give --model {}=MODEL, or --model '{}=MODEL' for some; `fabricbom catalog {}` lists the models",
                      group, pattern_for(names), are_hosts ? "systems" : "switches"));
    }
  }

  /// A box of two switches has one name, and a design has a device for each.
  void part_boxes() {
    for (SiteLink& link : site_.links) {
      for (SiteEnd& end : link.ends) {
        const SwitchId model = site_.devices[end.device].model;
        if (!model.valid() || site_.catalog.switches[model].switches == 1) continue;
        std::string key = port_key(site_.port_name(end));
        const int chip = std::max(end.seen.chip, take_chip(key));
        if (chip < 2) continue;
        SiteDevice second = site_.devices[end.device];
        second.name += fmt::format("-u{}", chip);
        end.device = device_named(second.name);
        site_.devices[end.device] = second;
      }
    }
  }

  FoundSite& site_;
  const ImportRules& rules_;
  const Words& words_;
  DeviceNames names_;
  std::set<std::string> switch_shapes_ = switch_port_shapes(site_.catalog);
  std::map<const Node*, NamedModel> models_;  ///< by the value of their rule
  std::set<NetworkKind> networks_;
  std::set<std::string> all_names_;
  std::vector<std::string> skipped_ports_;
  std::unordered_map<std::string, DeviceId> ids_;
  IdVector<DeviceId, Signs> signs_;
};

}  // namespace

void find_devices(FoundSite& site) { DeviceFinder(site).run(); }

}  // namespace fabricbom::core
