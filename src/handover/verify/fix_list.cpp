#include "handover/verify/fix_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include "design/tables/cable_ends.hpp"

namespace fabricbom::core {
namespace {

class FixWriter {
 public:
  FixWriter(const Plan& plan, const PortNames& ports) : plan_(plan), ports_(ports), links_(links_by_cable(plan)) {}

  [[nodiscard]] Fix fix(const Difference& found) const {
    if (!found.a.id.valid() && !found.b.id.valid())
      return {found.a, "unexpected",
              fmt::format("neither end of {} {} to {} {} is in the plan; check their names", found.a.device,
                          found.a.port, found.b.device, found.b.port)};
    if (found.is_doubled)
      return {found.a, "unexpected",
              fmt::format("{} to {} is listed too, but both ports have their planned cables; check the list",
                          text(found.a), text(found.b))};
    if (!found.link.valid())
      return {found.a.id.valid() ? found.a : found.b, "unexpected",
              fmt::format("remove the cable from {} to {}, or add it to the plan", text(found.a), text(found.b))};
    const PortText a = end(found.link, false);
    const PortText b = end(found.link, true);
    const PortText& in_rack = slot_of(a).rack.valid() ? a : b;
    const std::string names = cable_of(found.link);
    switch (found.kind) {
      case Difference::Kind::missing:
        return {in_rack, "missing",
                fmt::format("connect or reseat {} from {} to {}{}{}", names, text(a), text(b),
                            found.remark.empty() ? "" : "; ", found.remark)};
      case Difference::Kind::wrong_speed:
        return {
            in_rack, "wrong speed",
            fmt::format("{} from {} to {} runs at {}, not {}; check the ports' mode, the transceivers and the cable",
                        names, text(a), text(b), to_text(found.speed),
                        to_text(plan_.fabric.segments[plan_.fabric.links[found.link].segment].speed))};
      case Difference::Kind::unidentified:
        if (!found.remark.empty())
          return {in_rack, "unidentified",
                  fmt::format("check {} from {} to {}; {}", names, text(a), text(b), found.remark)};
        return {found.a.id.valid() ? a : b, "unidentified",
                fmt::format("what {} reaches gives no name of its own ({}); if it is {}, name it",
                            text(found.a.id.valid() ? a : b), (found.a.id.valid() ? found.b : found.a).device,
                            text(found.a.id.valid() ? b : a))};
      default:
        break;
    }
    std::vector<std::string> moves;
    if (!same(found.a, a)) moves.push_back(fmt::format("from {} to {}", text(found.a), text(a)));
    if (!same(found.b, b)) moves.push_back(fmt::format("from {} to {}", text(found.b), text(b)));
    const PortText& wrong = same(found.b, b) ? found.a : found.b;
    return {wrong.id.valid() ? wrong : in_rack, std::string(name_of(found.effect)),
            fmt::format("move {} {}", names, listed(moves, "and")), found.effect == Effect::harmless};
  }

  /// The network, and the plan's name of the port that was found under a foreign one.
  [[nodiscard]] std::pair<NetworkKind, std::string> foreign_port(const Difference& found) const {
    const PortText lower = end(found.link, false);
    const bool of_host = !same(found.a, lower) && !plan_.fabric.devices[lower.id].tier;
    return {plan_.fabric.segments[plan_.fabric.links[found.link].segment].network, of_host ? lower.port : ""};
  }

  /// One line of the scenario mends all the links that have the same `foreign_port`.
  [[nodiscard]] Fix name_ports(const Difference& example, Count links) const {
    const bool upper = same(example.a, end(example.link, false));
    const PortText& found = upper ? example.b : example.a;
    const auto [network, host_port] = foreign_port(example);
    return {
        found, "unidentified",
        fmt::format("the plan has no port '{}' on {}, so {} checked only as far as the device; if that is {}, give the "
                    "ports' own names in naming.{}.{}",
                    found.port, found.device, counted(links, "link is", "links are"), end(example.link, upper).port,
                    name_of(network), host_port.empty() ? "switch_ports" : "host_ports")};
  }

  /// A dump cannot tell at which end two links were swapped. A link by itself can be only where it has a connector of
  /// its own, and a whole cable is likeliest where it has just one; of two such ends, it is the one where they are
  /// nearer.
  [[nodiscard]] Fix swap(const Difference& first, const Difference& second, bool whole_cables) const {
    const auto cost = [&](bool upper) {
      const PortText one = end(first.link, upper);
      const PortText other = end(second.link, upper);
      return std::pair((shares_connector(first.link, upper) || shares_connector(second.link, upper)) != whole_cables,
                       one.id == other.id                                                      ? 0
                       : slot_of(one).rack.valid() && slot_of(one).rack == slot_of(other).rack ? 1
                                                                                               : 2);
    };
    const bool upper = cost(true) <= cost(false);
    const bool of_legs = !whole_cables && (links_on(first.link) > 1 || links_on(second.link) > 1);
    const Effect effect = std::max(first.effect, second.effect);
    return {end(first.link, upper), fmt::format("swapped, {}", name_of(effect)),
            fmt::format("swap the {} in {} and {}; they should be {}{} and {}", of_legs ? "legs" : "cables",
                        text(end(first.link, upper)), text(end(second.link, upper)), of_legs ? "of " : "",
                        cable_of(first.link), cable_of(second.link)),
            effect == Effect::harmless};
  }

  [[nodiscard]] CableId cable(LinkId link) const { return plan_.cabling.of_link[link].first; }
  /// On the link's cable, with itself.
  [[nodiscard]] Count links_on(LinkId link) const { return count_of(links_[cable(link).index]); }

  [[nodiscard]] Slot slot_of(const PortText& port) const {
    return port.id.valid() ? plan_.fabric.devices[port.id].slot : Slot{};
  }

 private:
  [[nodiscard]] bool shares_connector(LinkId link, bool upper) const {
    const Cable& own = plan_.cabling.cables[cable(link)];
    return links_on(link) > (upper ? own.b_ends : own.a_ends);
  }
  static bool same(const PortText& a, const PortText& b) { return a.id == b.id && a.port == b.port; }
  [[nodiscard]] PortText end(LinkId link, bool upper) const {
    return planned_port(lower_end(link).after(upper ? 1 : 0), plan_, ports_);
  }

  [[nodiscard]] std::string cable_of(LinkId link) const {
    std::vector<std::string> names;
    plan_.cabling.along(link, [&](CableRun run) {
      for (const CableId cable : run.ids()) names.push_back(plan_.cabling.name(cable));
    });
    return joined(names, "+");
  }

  [[nodiscard]] std::string text(const PortText& port) const {
    const Slot slot = slot_of(port);
    return fmt::format("{} {}{}", port.device, port.port,
                       slot.rack.valid() ? fmt::format(" ({} U{})", plan_.racks[slot.rack].name, slot.u)
                       : port.id.valid() ? ""
                                         : " (not in the plan)");
  }

  const Plan& plan_;
  const PortNames& ports_;
  Buckets<LinkId> links_;
};

}  // namespace

std::vector<Fix> list_fixes(const std::vector<Difference>& differences, const Plan& plan, const PortNames& ports) {
  if (differences.empty()) return {};
  const FixWriter writer(plan, ports);
  std::map<LinkId, const Difference*> swapped;
  std::vector<Fix> fixes;
  std::map<std::pair<NetworkKind, std::string>, std::vector<const Difference*>> foreign;
  for (const Difference& found : differences) {
    if (found.swapped_with.valid()) {
      swapped[found.link] = &found;
    } else if (found.has_foreign_port && found.kind == Difference::Kind::unidentified) {
      foreign[writer.foreign_port(found)].push_back(&found);
    } else {
      fixes.push_back(writer.fix(found));
    }
  }
  for (const auto& entry : foreign) fixes.push_back(writer.name_ports(*entry.second[0], count_of(entry.second)));
  std::map<std::pair<CableId, CableId>, std::vector<const Difference*>> by_cables;
  for (const auto& [link, found] : swapped) {
    if (link.index < found->swapped_with.index)
      by_cables[std::minmax({writer.cable(link), writer.cable(found->swapped_with)})].push_back(found);
  }
  for (const auto& entry : by_cables) {
    const std::vector<const Difference*>& pairs = entry.second;
    const bool whole_cables = pairs.size() > 1 && count_of(pairs) == writer.links_on(pairs[0]->link);
    for (const Difference* found : std::span(pairs).first(whole_cables ? 1 : pairs.size()))
      fixes.push_back(writer.swap(*found, *swapped.at(found->swapped_with), whole_cables));
  }
  std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
    const Slot slot = writer.slot_of(fix.where);
    return std::pair(slot.rack.index, -slot.u);
  });
  return fixes;
}

}  // namespace fabricbom::core
