#include "handover/verify/verification.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "handover/verify/dump_coverage.hpp"
#include "handover/verify/fix_list.hpp"

namespace fabricbom::core {
namespace {

class Verifier {
 public:
  Verifier(const Plan& plan, PortFinder& finder, const Selection& selection, const AsBuilt& built)
      : plan_(plan),
        fabric_(plan.fabric),
        ports_(finder.names()),
        selection_(selection),
        built_(built),
        found_(find_ends(plan, finder, built)),
        coverage_(plan, built, found_),
        is_found_(fabric_.links.size()),
        is_touched_(fabric_.links.size()),
        is_misplaced_(fabric_.links.size()) {}

  Verification run(std::optional<Extent> extent) {
    result_.planned = count_of(selection_.links);
    result_.warnings = built_.warnings;
    result_.warnings.insert(result_.warnings.end(), found_.warnings.begin(), found_.warnings.end());
    // Links that are right come first, so that no wrong one takes their place.
    std::vector<std::size_t> wrong;
    for (std::size_t index = 0; index < found_.ends.size(); ++index) {
      const std::array<FoundEnd, 2>& ends = found_.ends[index];
      if (found_.is_second_neighbor[index]) continue;
      if (!is_in_scope(ends)) {
        ++result_.outside;
      } else if (is_planned_link(ends[0], ends[1])) {
        match(link_of(ends[0].end), index);
      } else if (built_.links[index].state != LinkState::down) {
        wrong.push_back(index);
      } else {
        touch(ends);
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
    judge(extent);
    coverage_.warn_of_names(result_.warnings);
    coverage_.warn_of_absent_switches(selection_, result_.warnings);
    result_.fixes = list_fixes(result_.differences, plan_, ports_);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_selected(EndId end) const { return end.valid() && selection_.has_link[link_of(end)] != 0; }

  [[nodiscard]] bool is_in_scope(const std::array<FoundEnd, 2>& ends) const {
    const auto is_switch = [&](const FoundEnd& own) { return own.device.valid() && fabric_.devices[own.device].tier; };
    const auto counts = [&](const FoundEnd& own) {
      if (own.end.valid()) return is_selected(own.end);
      // A port that the plan leaves free belongs to its switch's network.
      const std::optional<NetworkKind> network = selection_.scope.network;
      return is_switch(own) && !own.is_management && selection_.has_device[own.device] != 0 &&
             (!network || fabric_.devices[own.device].network == network);
    };
    return std::ranges::any_of(ends, counts) ||
           std::ranges::none_of(ends, [&](const FoundEnd& own) { return own.end.valid() || is_switch(own); });
  }

  [[nodiscard]] PortText text_of(std::size_t index, std::size_t side) const {
    const FoundEnd& own = found_.ends[index].at(side);
    if (own.end.valid()) return planned_port(own.end, plan_, ports_);
    const SeenEnd& seen = side == 0 ? built_.links[index].a : built_.links[index].b;
    return {own.device, own.device.valid() ? fabric_.devices[own.device].name : std::string(built_.words[seen.device]),
            fmt::format("{}{}", seen.form == SeenEnd::PortForm::cage ? "cage " : "", built_.words[seen.port])};
  }

  [[nodiscard]] bool has_wrong_speed(LinkId link, std::size_t index) const {
    const Speed speed = built_.links[index].speed;
    return speed != Speed{} && speed != fabric_.segments[fabric_.links[link].segment].speed;
  }

  void touch(const std::array<FoundEnd, 2>& ends) {
    for (const FoundEnd& own : ends) {
      if (own.end.valid()) is_touched_[link_of(own.end)] = 1;
    }
  }

  /// Several rows or files may show a link, and the worst that they say of it holds.
  void match(LinkId link, std::size_t index) {
    is_found_[link] = 1;
    const LinkState state = built_.links[index].state;
    if (state == LinkState::connected && !has_wrong_speed(link, index)) return;
    std::size_t& worst = objections_.try_emplace(link, index).first->second;
    if (state > built_.links[worst].state) worst = index;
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
    const SeenLink& seen = built_.links[index];
    const auto may_be = [&](const FoundEnd& own, EndId planned) {
      return own.end == planned || (own.is_foreign && own.device == device_at(planned, fabric_));
    };
    const bool is_foreign = may_be(a, lower_end(link)) && may_be(b, other_end(lower_end(link)));
    const bool is_nameless = seen.a.nameless || seen.b.nameless || a.is_ambiguous || b.is_ambiguous;
    is_found_[link] = is_misplaced_[link] = 1;
    if (a.end == lower_end(link) && b.end.valid() && !is_lower(b.end)) went_to_[link] = link_of(b.end);
    Difference found{.kind = is_nameless || is_foreign ? Difference::Kind::unidentified : Difference::Kind::miswired,
                     .link = link,
                     .a = text_of(index, lower),
                     .b = text_of(index, 1 - lower),
                     .effect = std::max(effect_of(lower_end(link), a), effect_of(other_end(lower_end(link)), b)),
                     .speed = seen.speed,
                     .has_foreign_port = is_foreign};
    result_.differences.push_back(found);
    found.kind = Difference::Kind::wrong_speed;
    if (has_wrong_speed(link, index)) result_.differences.push_back(std::move(found));
  }

  void pair_swaps() {
    for (Difference& own : result_.differences) {
      const auto there = own.kind == Difference::Kind::miswired ? went_to_.find(own.link) : went_to_.end();
      const auto back = there == went_to_.end() ? there : went_to_.find(there->second);
      if (back != went_to_.end() && back->second == own.link) own.swapped_with = there->second;
    }
  }

  /// Of a link that no wrong one stands for.
  void judge_link(LinkId link) {
    const auto add = [&](Difference::Kind kind, std::string_view remark, Speed speed) {
      result_.differences.push_back({.kind = kind,
                                     .link = link,
                                     .a = planned_port(lower_end(link), plan_, ports_),
                                     .b = planned_port(other_end(lower_end(link)), plan_, ports_),
                                     .speed = speed,
                                     .remark = std::string(remark)});
    };
    if (is_found_[link] == 0) return add(Difference::Kind::missing, "", {});
    if (const auto objection = objections_.find(link); objection != objections_.end()) {
      const SeenLink& seen = built_.links[objection->second];
      return add(seen.state == LinkState::down       ? Difference::Kind::missing
                 : seen.state == LinkState::doubtful ? Difference::Kind::unidentified
                                                     : Difference::Kind::wrong_speed,
                 built_.words[seen.remark], seen.speed);
    }
    if (const DeviceId silent = coverage_.contradicted_by(link); silent.valid())
      return add(Difference::Kind::unidentified,
                 fmt::format("a file of {} lacks it, so a fiber is dark one way or the files are of different times",
                             fabric_.devices[silent].name),
                 {});
    ++result_.matched;
  }

  void judge(std::optional<Extent> extent) {
    struct Coverage {
      Count planned = 0;
      Count judged = 0;
      bool is_whole = false;
    };
    std::map<NetworkPlane, Coverage> planes;
    for (const LinkId id : selection_.links) ++planes[plane_of(id, fabric_)].planned;
    const bool is_asked_for = selection_.scope.network && std::ranges::any_of(planes, [&](const auto& entry) {
                                return coverage_.touches(entry.first);
                              });
    for (auto& [plane, own] : planes)
      own.is_whole = extent ? extent == Extent::whole : is_asked_for || coverage_.touches(plane);
    for (const LinkId id : selection_.links) {
      Coverage& own = planes[plane_of(id, fabric_)];
      if (is_found_[id] == 0 && !own.is_whole && is_touched_[id] == 0 && !coverage_.would_show(fabric_.links[id]))
        continue;
      ++own.judged;
      ++result_.judged;
      if (is_misplaced_[id] == 0) judge_link(id);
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
  IdVector<LinkId, std::uint8_t> is_misplaced_;
  std::map<LinkId, std::size_t> objections_;  ///< the row that shows a link as down, in doubt or at another speed
  std::map<LinkId, LinkId> went_to_;          ///< whose upper port a link's cable is in
  std::optional<std::multimap<std::pair<DeviceId, DeviceId>, LinkId>> unfound_;
  Verification result_;
};

}  // namespace

PortText planned_port(EndId end, const Plan& plan, const PortNames& ports) {
  const DeviceId device = device_at(end, plan.fabric);
  return {device, plan.fabric.devices[device].name, ports[port_at(end, plan.fabric)]};
}

Verification verify(const Plan& plan, PortFinder& finder, const Selection& selection, const AsBuilt& built,
                    std::optional<Extent> extent) {
  return Verifier(plan, finder, selection, built).run(extent);
}

}  // namespace fabricbom::core
