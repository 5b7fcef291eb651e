#include "analysis/verification.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/dump_coverage.hpp"
#include "analysis/fix_list.hpp"

namespace fabricbom::core {
namespace {

class Verifier {
 public:
  Verifier(const Plan& plan, const PortNames& ports, const Selection& selection, const AsBuilt& built)
      : plan_(plan),
        fabric_(plan.fabric),
        ports_(ports),
        selection_(selection),
        built_(built),
        found_(find_ends(plan, ports, built)),
        coverage_(plan, built, found_),
        is_found_(fabric_.links.size()),
        is_touched_(fabric_.links.size()) {}

  Verification run(std::optional<Extent> extent) {
    result_.planned = count_of(selection_.links);
    result_.warnings = built_.warnings;
    result_.warnings.insert(result_.warnings.end(), found_.warnings.begin(), found_.warnings.end());
    // Links that are right come first, so that no wrong one takes their place.
    std::vector<std::size_t> wrong;
    for (std::size_t index = 0; index < found_.ends.size(); ++index) {
      const std::array<FoundEnd, 2>& ends = found_.ends[index];
      if (!is_in_scope(ends)) {
        ++result_.outside;
      } else if (built_.links[index].is_down) {
        touch(ends);
      } else if (ends[0].end.valid() && other_end(ends[0].end) == ends[1].end) {
        match(link_of(ends[0].end), index);
      } else {
        wrong.push_back(index);
      }
    }
    std::set<std::pair<std::string, std::string>> told;
    for (const std::size_t index : wrong) {
      // Both of its ends may have listed it.
      const auto key = [&](std::size_t side) {
        const PortText port = text_of(index, side);
        return lowercase(port.device + " " + port.port);
      };
      if (told.insert(std::minmax({key(0), key(1)})).second) place(index);
    }
    pair_swaps();
    add_missing(extent);
    coverage_.warn_of_names(result_.warnings);
    coverage_.warn_of_gaps(selection_, is_found_, ports_, result_.warnings);
    result_.fixes = list_fixes(result_.differences, plan_, ports_);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_selected(EndId end) const { return end.valid() && selection_.has_link[link_of(end)] != 0; }

  [[nodiscard]] bool is_in_scope(const std::array<FoundEnd, 2>& ends) const {
    if (ends[0].end.valid() || ends[1].end.valid()) return is_selected(ends[0].end) || is_selected(ends[1].end);
    const auto counts = [&](const FoundEnd& own) { return own.device.valid() && fabric_.devices[own.device].tier; };
    if (!counts(ends[0]) && !counts(ends[1])) return true;
    return std::ranges::any_of(
        ends, [&](const FoundEnd& own) { return counts(own) && selection_.has_device[own.device] != 0; });
  }

  [[nodiscard]] PortText text_of(std::size_t index, std::size_t side) const {
    const FoundEnd& own = found_.ends[index].at(side);
    if (own.end.valid()) return planned_port(own.end, plan_, ports_);
    const SeenEnd& seen = side == 0 ? built_.links[index].a : built_.links[index].b;
    const std::string_view name = built_.words[seen.port];
    const std::string_view cage = built_.words[seen.cage_port];
    return {own.device, own.device.valid() ? fabric_.devices[own.device].name : std::string(built_.words[seen.device]),
            name.empty() || cage.empty() ? std::string(name).append(cage) : fmt::format("{} (cage {})", name, cage)};
  }

  bool check_speed(LinkId link, std::size_t index, std::size_t lower) {
    const Speed speed = built_.links[index].speed;
    if (speed == Speed{} || speed == fabric_.segments[fabric_.links[link].segment].speed) return true;
    result_.differences.push_back({.kind = Difference::Kind::wrong_speed,
                                   .link = link,
                                   .a = text_of(index, lower),
                                   .b = text_of(index, 1 - lower),
                                   .speed = speed});
    return false;
  }

  void touch(const std::array<FoundEnd, 2>& ends) {
    for (const FoundEnd& own : ends) {
      if (own.end.valid()) is_touched_[link_of(own.end)] = 1;
    }
  }

  void match(LinkId link, std::size_t index) {
    if (std::exchange(is_found_[link], 1) == 0 && check_speed(link, index, is_lower(found_.ends[index][0].end) ? 0 : 1))
      ++result_.matched;
  }

  /// A link that is not as planned is the planned one that shares an end with it, by choice the lower; or else one
  /// between the same two devices.
  void place(std::size_t index) {
    const std::array<FoundEnd, 2>& ends = found_.ends[index];
    touch(ends);
    std::optional<std::tuple<bool, bool, std::size_t>> best;
    for (std::size_t side = 0; side < 2; ++side) {
      const EndId end = ends.at(side).end;
      if (!end.valid() || is_found_[link_of(end)] != 0) continue;
      const std::tuple rank(!is_lower(end), device_at(other_end(end), fabric_) != ends.at(1 - side).device, side);
      if (!best || rank < *best) best = rank;
    }
    if (best) {
      const std::size_t side = std::get<2>(*best);
      return add_miswired(link_of(ends.at(side).end), index, is_lower(ends.at(side).end) ? side : 1 - side);
    }
    for (std::size_t side = 0; side < 2; ++side) {
      const auto [first, last] = unfound().equal_range({ends.at(side).device, ends.at(1 - side).device});
      for (auto entry = first; entry != last; ++entry) {
        if (is_found_[entry->second] == 0) return add_miswired(entry->second, index, side);
      }
    }
    result_.differences.push_back({.kind = Difference::Kind::unexpected,
                                   .a = text_of(index, 0),
                                   .b = text_of(index, 1),
                                   .speed = built_.links[index].speed,
                                   .is_doubled = std::ranges::all_of(ends, [&](const FoundEnd& own) {
                                     return own.end.valid() && is_found_[link_of(own.end)] != 0;
                                   })});
  }

  /// The planned links that no file has an end of, by their two devices.
  const std::multimap<std::pair<DeviceId, DeviceId>, LinkId>& unfound() {
    if (unfound_) return *unfound_;
    IdVector<LinkId, std::uint8_t> named(fabric_.links.size());
    for (const std::array<FoundEnd, 2>& ends : found_.ends) {
      for (const FoundEnd& own : ends) {
        if (own.end.valid()) named[link_of(own.end)] = 1;
      }
    }
    auto& links = unfound_.emplace();
    for (const LinkId id : selection_.links) {
      if (named[id] == 0)
        links.insert({{fabric_.cages[fabric_.links[id].a].device, fabric_.cages[fabric_.links[id].b].device}, id});
    }
    return links;
  }

  [[nodiscard]] Effect effect_of(EndId planned, const FoundEnd& found) const {
    const DeviceId wanted = device_at(planned, fabric_);
    if (found.device == wanted && fabric_.devices[wanted].tier)
      return is_management_socket(fabric_.kind_of(port_at(planned, fabric_).cage)) ==
                     (found.end.valid() && is_management_socket(fabric_.kind_of(port_at(found.end, fabric_).cage)))
                 ? Effect::harmless
                 : Effect::other_network;
    if (found.end == planned) return Effect::harmless;
    if (!found.device.valid()) return Effect::wrong_device;
    // Another port of the same host is judged by the switch that it should have had.
    if (found.device == wanted && found.end.valid())
      return effect_of(other_end(planned), {device_at(other_end(found.end), fabric_), other_end(found.end)});
    const Device& should = fabric_.devices[wanted];
    const Device& is = fabric_.devices[found.device];
    if (!should.tier || !is.tier) return Effect::wrong_device;
    return is.network != should.network ? Effect::other_network
           : is.plane != should.plane   ? Effect::breaks_plane
           : is.tier != should.tier     ? Effect::wrong_device
           : is.rail != should.rail     ? Effect::breaks_rail
                                        : Effect::other_switch;
  }

  void add_miswired(LinkId link, std::size_t index, std::size_t lower) {
    const FoundEnd& a = found_.ends[index].at(lower);
    const FoundEnd& b = found_.ends[index].at(1 - lower);
    const bool nameless = built_.links[index].a.nameless || built_.links[index].b.nameless;
    is_found_[link] = 1;
    if (a.end == lower_end(link) && b.end.valid() && !is_lower(b.end)) went_to_[link] = link_of(b.end);
    result_.differences.push_back({nameless ? Difference::Kind::unidentified : Difference::Kind::miswired,
                                   link,
                                   text_of(index, lower),
                                   text_of(index, 1 - lower),
                                   std::max(effect_of(lower_end(link), a), effect_of(other_end(lower_end(link)), b)),
                                   {},
                                   built_.links[index].speed});
    check_speed(link, index, lower);
  }

  void pair_swaps() {
    for (Difference& own : result_.differences) {
      const auto there = own.kind == Difference::Kind::miswired ? went_to_.find(own.link) : went_to_.end();
      const auto back = there == went_to_.end() ? there : went_to_.find(there->second);
      if (back != went_to_.end() && back->second == own.link) own.swapped_with = there->second;
    }
  }

  void add_missing(std::optional<Extent> extent) {
    constexpr double most = 0.8;
    using PlaneKey = std::pair<NetworkKind, std::uint8_t>;
    struct Coverage {
      Count planned = 0;
      Count found = 0;
      Count judged = 0;
    };
    const auto plane_of = [&](LinkId id) {
      return PlaneKey(fabric_.segments[fabric_.links[id].segment].network, fabric_.links[id].plane);
    };
    std::map<PlaneKey, Coverage> planes;
    for (const LinkId id : selection_.links) {
      Coverage& own = planes[plane_of(id)];
      ++own.planned;
      own.found += is_found_[id];
    }
    // LLDP shows only the devices that were asked, however many they are.
    const bool only_lldp = std::ranges::count(built_.formats, DumpFormat::lldp) == count_of(built_.formats);
    for (const LinkId id : selection_.links) {
      Coverage& own = planes[plane_of(id)];
      const bool is_whole = extent ? extent == Extent::whole : !only_lldp && quotient(own.found, own.planned) >= most;
      if (is_found_[id] == 0 && !is_whole && is_touched_[id] == 0 && !coverage_.would_show(fabric_.links[id])) continue;
      ++own.judged;
      ++result_.judged;
      if (is_found_[id] == 0)
        result_.differences.push_back({Difference::Kind::missing, id, planned_port(lower_end(id), plan_, ports_),
                                       planned_port(other_end(lower_end(id)), plan_, ports_)});
    }
    std::vector<std::string> parts;
    for (const auto& [key, own] : planes) {
      if (own.judged < own.planned)
        parts.push_back(fmt::format("{} of {} in plane {} of {}", grouped(own.judged), grouped(own.planned),
                                    key.second + 1, name_of(key.first)));
    }
    if (!parts.empty())
      result_.warnings.push_back(
          {"part-of-site", fmt::format("only some links are judged: {}; --extent whole counts the others as missing",
                                       listed(parts, "and"))});
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const PortNames& ports_;
  const Selection& selection_;
  const AsBuilt& built_;
  FoundLinks found_;
  DumpCoverage coverage_;
  IdVector<LinkId, std::uint8_t> is_found_;
  IdVector<LinkId, std::uint8_t> is_touched_;  ///< a wrong cable is in one of its ports
  std::map<LinkId, LinkId> went_to_;           ///< whose upper port a link's cable is in
  std::optional<std::multimap<std::pair<DeviceId, DeviceId>, LinkId>> unfound_;
  Verification result_;
};

}  // namespace

PortText planned_port(EndId end, const Plan& plan, const PortNames& ports) {
  const DeviceId device = device_at(end, plan.fabric);
  return {device, plan.fabric.devices[device].name, ports[port_at(end, plan.fabric)]};
}

Verification verify(const Plan& plan, const PortNames& ports, const Selection& selection, const AsBuilt& built,
                    std::optional<Extent> extent) {
  return Verifier(plan, ports, selection, built).run(extent);
}

}  // namespace fabricbom::core
