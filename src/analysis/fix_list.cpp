#include "analysis/fix_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace fabricbom::core {
namespace {

class FixWriter {
 public:
  FixWriter(const Plan& plan, const PortNames& ports) : plan_(plan), ports_(ports) {}

  [[nodiscard]] Fix fix(const Difference& found) const {
    if (!found.a.id.valid() && !found.b.id.valid())
      return {found.a, "unexpected",
              fmt::format("neither end of {} {} to {} {} is in the plan; check their names", found.a.device,
                          found.a.port, found.b.device, found.b.port)};
    if (!found.link.valid())
      return {found.a.id.valid() ? found.a : found.b, "unexpected",
              fmt::format("remove the cable from {} to {}, or add it to the plan", text(found.a), text(found.b))};
    const PortText a = end(found.link, false);
    const PortText b = end(found.link, true);
    const PortText& in_rack = slot_of(a).rack.valid() ? a : b;
    const std::string cable = cable_of(found.link);
    switch (found.kind) {
      case Difference::Kind::missing:
        return {in_rack, "missing", fmt::format("connect or reseat {} from {} to {}", cable, text(a), text(b))};
      case Difference::Kind::wrong_speed:
        return {in_rack, "wrong speed",
                fmt::format("{} from {} to {} runs at {}, not {}; check the ports' mode, the modules and the cable",
                            cable, text(a), text(b), to_text(found.speed),
                            to_text(plan_.fabric.segments[plan_.fabric.links[found.link].segment].speed))};
      case Difference::Kind::unidentified:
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
            fmt::format("move {} {}", cable, listed(moves, "and")), found.effect == Effect::harmless};
  }

  /// A dump cannot tell at which end two cables were swapped, so it is the one where they are nearer.
  [[nodiscard]] Fix swap(const Difference& first, const Difference& second) const {
    const auto apart = [&](bool upper) {
      const PortText one = end(first.link, upper);
      const PortText other = end(second.link, upper);
      return one.id == other.id ? 0 : slot_of(one).rack.valid() && slot_of(one).rack == slot_of(other).rack ? 1 : 2;
    };
    const bool upper = apart(true) <= apart(false);
    const Effect effect = std::max(first.effect, second.effect);
    return {end(first.link, upper), fmt::format("swapped, {}", name_of(effect)),
            fmt::format("swap the cables in {} and {}; they should be {} and {}", text(end(first.link, upper)),
                        text(end(second.link, upper)), cable_of(first.link), cable_of(second.link)),
            effect == Effect::harmless};
  }

  [[nodiscard]] Slot slot_of(const PortText& port) const {
    return port.id.valid() ? plan_.fabric.devices[port.id].slot : Slot{};
  }

 private:
  static bool same(const PortText& a, const PortText& b) { return a.id == b.id && a.port == b.port; }
  [[nodiscard]] PortText end(LinkId link, bool upper) const {
    return planned_port(lower_end(link).after(upper ? 1 : 0), plan_, ports_);
  }

  [[nodiscard]] std::string cable_of(LinkId link) const {
    std::vector<std::string> names;
    plan_.cabling.along(link, [&](CableRun run) {
      for (const CableId cable : run.ids()) names.push_back(cable_name(cable));
    });
    return joined(names, "+");
  }

  [[nodiscard]] std::string text(const PortText& port) const {
    const Slot slot = slot_of(port);
    return fmt::format("{} {}{}", port.device, port.port,
                       slot.rack.valid() ? fmt::format(" ({} U{})", plan_.sizing.racks[slot.rack].name, slot.u)
                       : port.id.valid() ? ""
                                         : " (not in the plan)");
  }

  const Plan& plan_;
  const PortNames& ports_;
};

}  // namespace

std::vector<Fix> list_fixes(const std::vector<Difference>& differences, const Plan& plan, const PortNames& ports) {
  const FixWriter writer(plan, ports);
  std::map<LinkId, const Difference*> swapped;
  for (const Difference& found : differences) {
    if (found.swapped_with.valid()) swapped[found.link] = &found;
  }
  std::vector<Fix> fixes;
  for (const Difference& found : differences) {
    if (!found.swapped_with.valid()) fixes.push_back(writer.fix(found));
    if (found.swapped_with.valid() && found.link.index < found.swapped_with.index)
      fixes.push_back(writer.swap(found, *swapped.at(found.swapped_with)));
  }
  std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
    const Slot slot = writer.slot_of(fix.where);
    return std::pair(slot.rack.index, -slot.u);
  });
  return fixes;
}

}  // namespace fabricbom::core
