#include "analysis/built_ends.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace fabricbom::core {
namespace {

/// In lowercase, and with Cisco's and Arista's short forms written out.
std::string port_key(std::string_view name) {
  std::string key = replace_all(lowercase(name), " ", "");
  for (const std::string_view prefix : {"eth", "et"}) {
    if (key.starts_with(prefix) && key.find_first_of("0123456789") == prefix.size() &&
        key.find('/') != std::string::npos)
      return "ethernet" + key.substr(prefix.size());
  }
  return key.starts_with("ib1/") ? key.substr(2) : key;
}

class PortFinder {
 public:
  PortFinder(const Plan& plan, const PortNames& ports, const AsBuilt& built)
      : fabric_(plan.fabric),
        built_(built),
        numbers_(plan),
        devices_of_words_(built.words.size()),
        keys_of_words_(built.words.size()) {
    for (const DeviceId id : fabric_.devices.ids()) {
      const std::string name = lowercase(fabric_.devices[id].name);
      devices_[name] = id;
      // The plan's own name may have the domain. A short name that two share is nobody's.
      if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
        if (const auto [entry, is_new] = short_names_.try_emplace(name.substr(0, dot), id); !is_new) entry->second = {};
      }
    }
    std::vector<WordId> names;
    names.reserve(ports.all().size());
    for (const std::string& name : ports.all()) names.push_back(keys_.add(port_key(name)));
    std::vector<std::array<WordId, 2>> own_names(names.size());
    const IdRange<EndId> ends{{0}, lower_end(fabric_.links.next_id())};
    ports_.reserve(ends.last.index);
    for (const EndId end : ends) {
      const PortRef port = port_at(end, fabric_);
      const CageKind& kind = fabric_.kind_of(port.cage);
      const std::size_t index = ports.index_of(port);
      if (!own_names[index][0].valid()) {
        const std::string cage = lowercase(kind.cage_name(fabric_.cages[port.cage].number));
        own_names[index] = {keys_.add(fmt::format("{}/{}", cage, port.port + 1)),
                            kind.mode.ports == 1 ? keys_.add(cage) : WordId{}};
      }
      const bool has_number = kind.protocol == Protocol::infiniband && fabric_.device_of(port.cage).tier;
      ports_.push_back(
          {device_at(end, fabric_), names[index], own_names[index][0],
           has_number ? keys_.add(std::to_string(numbers_.number(port.cage, port.port))) : own_names[index][1], end});
    }
    std::ranges::sort(ports_, {},
                      [](const PlannedPort& port) { return std::pair(port.device.index, port.name.index); });
    starts_.resize(fabric_.devices.size() + 1);
    for (const PlannedPort& port : ports_) ++starts_[port.device.index + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  DeviceId device(WordId word) {
    std::optional<DeviceId>& known = devices_of_words_[word.index];
    if (known) return *known;
    for (std::string name = lowercase(built_.words[word]);; name.resize(name.rfind('.'))) {
      if (const auto found = devices_.find(name); found != devices_.end()) return *(known = found->second);
      if (name.find('.') != std::string::npos) continue;
      const auto found = short_names_.find(name);
      return *(known = found == short_names_.end() ? DeviceId{} : found->second);
    }
  }

  /// By our cage and port if `prefers_cage`, or if it has no name.
  FoundEnd find(const SeenEnd& seen, DumpFormat format, bool prefers_cage) {
    const DeviceId id = seen.nameless ? DeviceId{} : device(seen.device);
    if (!id.valid()) return {};
    if (seen.cage_port.valid() && (prefers_cage || !seen.port.valid()))
      return {id, end_by(id, &PlannedPort::cage_port, key(seen.cage_port))};
    const WordId port = key(seen.port);
    if (!port.valid()) return {id};
    if (format <= DumpFormat::ibnetdiscover_ports && fabric_.devices[id].tier)
      return {id, end_by(id, &PlannedPort::number, port)};
    const std::span<const PlannedPort> own = ports_of(id);
    const auto named =
        std::ranges::lower_bound(own, port.index, {}, [](const PlannedPort& planned) { return planned.name.index; });
    if (named != own.end() && named->name == port) return {id, named->end};
    const EndId end = end_by(id, &PlannedPort::cage_port, port);
    return {id, end.valid() ? end : end_by(id, &PlannedPort::number, port)};
  }

  /// Each link whose switch end is as planned is a vote for what the host's name for its port stands for.
  void learn_host_ports(FoundLinks& found) {
    using HostPort = std::tuple<PartId, std::string_view, WordId>;
    std::map<HostPort, std::map<WordId, Count>> votes;
    const auto for_unnamed = [&](const auto& visit) {
      for (std::size_t link = 0; link < found.ends.size(); ++link) {
        for (std::size_t side = 0; side < 2; ++side) {
          FoundEnd& own = found.ends[link].at(side);
          const SeenEnd& seen = side == 0 ? built_.links[link].a : built_.links[link].b;
          if (!own.device.valid() || own.end.valid() || seen.cage_port.valid() || fabric_.devices[own.device].tier)
            continue;
          const Device& host = fabric_.devices[own.device];
          visit(HostPort{host.part, host.role, key(seen.port)}, own, found.ends[link].at(1 - side).end);
        }
      }
    };
    for_unnamed([&](const HostPort& name, const FoundEnd& own, EndId far) {
      if (!far.valid() || device_at(other_end(far), fabric_) != own.device) return;
      ++votes[name][std::ranges::find(ports_of(own.device), other_end(far), &PlannedPort::end)->cage_port];
    });
    std::map<HostPort, WordId> learned;
    std::set<HostPort> taken;
    std::vector<std::string> examples;
    for (const auto& [name, tally] : votes) {
      // Where the hosts are evenly divided, one half is wrong, and it takes a port that no other name has.
      const HostPort& own = name;
      const auto best = std::ranges::max_element(tally, {}, [&](const auto& entry) {
        return std::pair(entry.second, !taken.contains({std::get<0>(own), std::get<1>(own), entry.first}));
      });
      if (best->second < 2) continue;
      taken.insert({std::get<0>(own), std::get<1>(own), best->first});
      learned[name] = best->first;
      if (examples.size() < 3)
        examples.push_back(fmt::format("{} as {}", keys_[std::get<WordId>(name)], keys_[best->first]));
    }
    Count unchecked = 0;
    for_unnamed([&](const HostPort& name, FoundEnd& own, EndId far) {
      if (const auto known = learned.find(name); known != learned.end()) {
        own.end = end_by(own.device, &PlannedPort::cage_port, known->second);
      } else if (far.valid() && device_at(other_end(far), fabric_) == own.device) {
        own.end = other_end(far);
        ++unchecked;
      }
    });
    constexpr const char* remedy = "naming.NETWORK.host_ports gives the hosts' own names";
    if (!learned.empty())
      found.warnings.push_back(
          {"host-ports-inferred",
           fmt::format(
               "hosts' ports are taken as most hosts have them ({}{}), so a mistake made on most would pass; {}",
               joined(examples, ", "), learned.size() > examples.size() ? ", and so on" : "", remedy)});
    if (unchecked > 0)
      found.warnings.push_back(
          {"host-ports-unchecked",
           fmt::format("{} checked only as far as the host, as the plan does not know the port's name; {}",
                       counted(unchecked, "link is", "links are"), remedy)});
  }

 private:
  struct PlannedPort {
    DeviceId device;
    WordId name;
    WordId cage_port;
    WordId number;  ///< InfiniBand's, or the name of a cage that is one port
    EndId end;
  };

  WordId key(WordId word) {
    if (!word.valid()) return {};
    WordId& known = keys_of_words_[word.index];
    if (!known.valid()) known = keys_.add(port_key(built_.words[word]));
    return known;
  }
  [[nodiscard]] std::span<const PlannedPort> ports_of(DeviceId id) const {
    return std::span(ports_).subspan(starts_[id.index], starts_[id.index + 1] - starts_[id.index]);
  }
  [[nodiscard]] EndId end_by(DeviceId id, WordId PlannedPort::*what, WordId value) const {
    const std::span<const PlannedPort> own = ports_of(id);
    const auto found = std::ranges::find(own, value, what);
    return found == own.end() ? EndId{} : found->end;
  }

  const Fabric& fabric_;
  const AsBuilt& built_;
  InfinibandPorts numbers_;
  std::unordered_map<std::string, DeviceId> devices_;
  std::unordered_map<std::string, DeviceId> short_names_;
  std::vector<std::optional<DeviceId>> devices_of_words_;
  Words keys_;
  std::vector<WordId> keys_of_words_;
  std::vector<PlannedPort> ports_;  ///< by device, and then by name
  std::vector<std::size_t> starts_;
};

}  // namespace

FoundLinks find_ends(const Plan& plan, const PortNames& ports, const AsBuilt& built) {
  PortFinder finder(plan, ports, built);
  FoundLinks found;
  found.ends.reserve(built.links.size());
  for (const SeenLink& link : built.links) {
    const auto both = [&](bool by_cage) {
      return std::array{finder.find(link.a, link.format, by_cage), finder.find(link.b, link.format, by_cage)};
    };
    std::array ends = both(true);
    // A list may have both our cages and the makers' names, and a change may be written in either.
    if (link.a.cage_port.valid() && ends[0].end.valid() && other_end(ends[0].end) == ends[1].end) ends = both(false);
    found.ends.push_back(ends);
  }
  finder.learn_host_ports(found);
  for (const auto& entry : built.listed) found.listed.push_back(finder.device(entry.first));
  return found;
}

}  // namespace fabricbom::core
