// Finds the cage and port of each end on a switch, and by those the links that the files list more than once.
#include <fmt/core.h>

#include <algorithm>

#include "design/fabric_kinds.hpp"
#include "formats/files/pasted_text.hpp"
#include "handover/import/model_ports.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {
namespace {

class SwitchPortFinder {
 public:
  explicit SwitchPortFinder(FoundSite& site) : site_(site), catalog_(site.catalog) {
    // A switch may run another maker's software, and then has that one's names for its ports.
    std::set<std::string> seen;
    for (const SwitchModel& model : catalog_.switches) {
      const PortNaming& own = model.port_names;
      if (seen.insert(own.whole.text() + " " + own.split.text()).second) namings_.push_back(own);
    }
  }

  void run() {
    find_host_lanes();
    std::map<DeviceId, std::vector<SwitchEnd>> ends;
    for (SiteLink& link : site_.links) {
      const bool faces_down = !site_.devices[link.ends[0].device].is_switch();
      for (SiteEnd& end : link.ends) {
        const SwitchId model = site_.devices[end.device].model;
        if (!model.valid() || link.speed == Speed{}) continue;
        const Speed lane = host_modes_[link.network].lane;
        ends[end.device].push_back({&end, link.speed, faces_down ? lane : uplink_lane(model, link.speed, lane)});
      }
    }
    for (const auto& [device, own] : ends) find_on(site_.devices[device], own);
  }

 private:
  struct SwitchEnd {
    SiteEnd* end = nullptr;
    Speed speed;
    Speed lane;  ///< that its cage would run at
  };

  void find_host_lanes() {
    for (const SiteLink& link : site_.links) {
      const SystemId system = site_.devices[link.ends[0].device].system;
      const SwitchId leaf = site_.devices[link.ends[1].device].model;
      Mode& fastest = host_modes_[link.network];
      if (!system.valid() || !leaf.valid() || link.speed <= fastest.speed) continue;
      const AdapterSet* set = adapters_in(link.network, catalog_.systems[system]);
      if (set == nullptr) continue;
      const std::vector<Mode> modes = modes_facing(*set, catalog_.switches[leaf], link.speed, catalog_);
      if (!modes.empty()) fastest = modes[0];
    }
  }

  Speed uplink_lane(SwitchId model, Speed speed, Speed host_lane) {
    const auto [known, is_new] = uplink_lanes_.try_emplace({model, speed, host_lane});
    if (is_new) known->second = uplink_lane_of(catalog_.switches[model], speed, host_lane, catalog_);
    return known->second;
  }

  const ModelPorts& ports_of(SwitchId id, const SwitchEnd& own, std::size_t naming) {
    const auto [known, is_new] = ports_.try_emplace({id, own.speed, own.lane, naming});
    if (!is_new) return known->second;
    const SwitchModel& model = catalog_.switches[id];
    Count first = 0;
    for (const CageGroup& group : model.cages) {
      if (const std::optional<PortPlan> plan = find_ports(model, own.speed, own.lane, first))
        known->second.add(model.part, switch_cage(model, *plan, catalog_), first, group.count, namings_[naming],
                          catalog_);
      first += group.count;
    }
    return known->second;
  }

  /// With one naming: by the port's name, or else by its description.
  std::vector<CagePort> by_names(SwitchId model, const std::vector<SwitchEnd>& ends, std::size_t naming) {
    std::vector<CagePort> found;
    for (const SwitchEnd& own : ends) {
      const SeenEnd& seen = own.end->seen;
      std::string key = port_key(site_.built.words[seen.port]);
      take_chip(key);
      const ModelPorts& ports = ports_of(model, own, naming);
      CagePort& port = found.emplace_back(seen.form == SeenEnd::PortForm::name ? ports.named(key) : CagePort{});
      if (!port.is_known() && seen.form == SeenEnd::PortForm::name && position_in(key).empty())
        port = ports.named(port_key(site_.built.words[seen.description]));
    }
    return found;
  }

  /// The model's own naming, unless that fits none of its ports and one other fits the most.
  std::vector<CagePort> by_best_naming(const SiteDevice& device, const std::vector<SwitchEnd>& ends) {
    const auto known = [](const std::vector<CagePort>& ports) {
      return std::ranges::count_if(ports, &CagePort::is_known);
    };
    std::vector<CagePort> best = by_names(device.model, ends, 0);
    const auto has_name = [&](const SwitchEnd& own) {
      return position_in(port_key(site_.port_name(*own.end))).empty();
    };
    if (known(best) > 0 || std::ranges::none_of(ends, has_name)) return best;
    std::size_t chosen = 0;
    for (std::size_t naming = 1; naming < namings_.size(); ++naming) {
      std::vector<CagePort> found = by_names(device.model, ends, naming);
      if (known(found) < known(best) || found == best) continue;
      chosen = known(found) > known(best) ? naming : 0;
      best = std::move(found);
    }
    if (chosen == 0) return std::vector<CagePort>(ends.size());
    PortNaming::for_keys([&](std::string_view key, auto member, const char*) {
      if (const TextPattern& pattern = namings_[chosen].*member; !pattern.empty() && key != "management")
        site_.naming[fmt::format("naming.{}.switch_ports.{}", name_of(device.network), key)] = pattern.text();
    });
    return best;
  }

  void find_on(const SiteDevice& device, const std::vector<SwitchEnd>& ends) {
    const SwitchModel& model = catalog_.switches[device.model];
    const auto per_cage = [&](const SwitchEnd& own) {
      const std::optional<PortPlan> plan = find_ports(model, own.speed, own.lane);
      return plan ? plan->mode.ports : 1;
    };
    // InfiniBand numbers the ports through the cages, and each takes as many numbers as the one that is split most.
    const Count stride = per_cage(std::ranges::max(ends, {}, per_cage));
    const std::vector<CagePort> named = by_best_naming(device, ends);
    for (std::size_t index = 0; index < ends.size(); ++index) {
      SiteEnd& end = *ends[index].end;
      end.at = named[index];
      if (end.at.is_known()) continue;
      const std::string key = port_key(site_.port_name(end));
      std::string position = end.seen.form == SeenEnd::PortForm::cage ? key : position_in(key);
      if (const auto number = number_after(position, ""); number && model.protocol == Protocol::infiniband) {
        const Count step = std::max<Count>(1, stride / per_cage(ends[index]));
        const Count in_cage = (*number - 1) % stride;
        position = in_cage % step == 0 ? fmt::format("{}/{}", (*number - 1) / stride + 1, in_cage / step + 1) : "";
      }
      end.at = ports_of(device.model, ends[index], 0).in_cage(position);
    }
  }

  FoundSite& site_;
  const Catalog& catalog_;
  std::vector<PortNaming> namings_{PortNaming{}};  ///< the first stands for each model's own
  std::map<NetworkKind, Mode> host_modes_;
  std::map<std::tuple<SwitchId, Speed, Speed>, Speed> uplink_lanes_;
  std::map<std::tuple<SwitchId, Speed, Speed, std::size_t>, ModelPorts> ports_;
};

/// Two lines are of one link if they share a switch's port, and nothing else that they say differs.
class LinkMerger {
 public:
  explicit LinkMerger(FoundSite& site) : site_(site) {}

  void run() {
    std::vector<SiteLink> seen = std::exchange(site_.links, {});
    // A line that lacks a far port can then be joined to one that has both.
    std::stable_partition(seen.begin(), seen.end(), [&](const SiteLink& link) {
      return std::ranges::all_of(
          link.ends, [&](const SiteEnd& end) { return end.at.is_known() || !site_.devices[end.device].is_switch(); });
    });
    for (const SiteLink& link : seen) add(link);
    std::size_t index = 0;
    site_.leave_out_if(
        [&](const SiteLink&) { return contested_.contains(index++) ? "its port has another link too" : ""; });
  }

 private:
  using PortKey = std::tuple<DeviceId, Count, Count>;

  /// Fills in what the first end lacks; false if the two differ.
  bool join(SiteEnd& kept, const SiteEnd& other) const {
    if (kept.device != other.device) return false;
    if (site_.devices[kept.device].is_switch()) {
      if (!kept.at.is_known()) kept.at = other.at;
      kept.is_own_name = kept.is_own_name || other.is_own_name;
      return !other.at.is_known() || kept.at == other.at;
    }
    // A neighbor may show a host's port by an address or a description.
    if (is_mac_address(site_.port_name(kept)) || (other.is_own_name && !kept.is_own_name)) kept = other;
    return kept.is_own_name != other.is_own_name || is_mac_address(site_.port_name(other)) ||
           port_key(site_.port_name(kept)) == port_key(site_.port_name(other));
  }

  void add(const SiteLink& link) {
    std::set<std::size_t> earlier;
    for (const SiteEnd& end : link.ends) {
      const auto found = end.at.is_known() ? at_port_.find({end.device, end.at.number, end.at.port}) : at_port_.end();
      if (found != at_port_.end()) earlier.insert(found->second);
    }
    if (earlier.size() == 1) {
      SiteLink joined = site_.links[*earlier.begin()];
      const std::size_t first = joined.ends[0].device == link.ends[0].device ? 0 : 1;
      if (joined.speed == link.speed && join(joined.ends[0], link.ends.at(first)) &&
          join(joined.ends[1], link.ends.at(1 - first)))
        return put(joined, *earlier.begin());
    }
    if (!earlier.empty()) earlier.insert(site_.links.size());
    contested_.insert(earlier.begin(), earlier.end());
    site_.links.emplace_back();
    put(link, site_.links.size() - 1);
  }

  void put(const SiteLink& link, std::size_t index) {
    site_.links[index] = link;
    for (const SiteEnd& end : link.ends) {
      if (end.at.is_known()) at_port_[{end.device, end.at.number, end.at.port}] = index;
    }
  }

  FoundSite& site_;
  std::map<PortKey, std::size_t> at_port_;  ///< into the site's links
  std::set<std::size_t> contested_;
};

void ask_of_unknown_ports(FoundSite& site) {
  std::map<std::pair<SwitchId, Speed>, std::vector<std::string>> unknown;
  for (const SiteLink& link : site.links) {
    for (const SiteEnd& end : link.ends) {
      const SwitchId model = site.devices[end.device].model;
      if (model.valid() && link.speed != Speed{} && !end.at.is_known())
        unknown[{model, link.speed}].push_back(site.text_of(end.seen));
    }
  }
  for (const auto& [key, ports] : unknown) {
    const std::string& model = site.catalog.part(key.first).name;
    site.ask("unknown-port",
             fmt::format("at {}, {} has no such ports as {}", to_text(key.second), model, some_of(ports)),
             fmt::format("check --model and --speed against `fabricbom catalog {}`; where a neighbor shows only an "
                         "address, give that switch's own table too",
                         model));
  }
}

}  // namespace

void find_switch_ports(FoundSite& site) {
  SwitchPortFinder(site).run();
  LinkMerger(site).run();
  ask_of_unknown_ports(site);
}

}  // namespace fabricbom::core
