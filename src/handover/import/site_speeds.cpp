// Gives each link the speed that the user states, or else the one that the files show.
#include <fmt/core.h>

#include <algorithm>

#include "catalog/read/catalog_values.hpp"
#include "handover/import/found_site.hpp"

namespace fabricbom::core {
namespace {

std::string_view speed_group(const SiteLink& link, const FoundSite& site) {
  return site.devices[link.ends[0].device].is_switch() ? all_switches : all_hosts;
}

/// A pattern or a group overrides the files. A speed alone is for the links of which they show none.
const Node* stated_speed(const SiteLink& link, const FoundSite& site) {
  const DeviceRules& rules = site.rules.speeds;
  const std::string_view group = speed_group(link, site);
  for (const Node* speed : {rules.for_name(site.devices[link.ends[0].device].name),
                            group == all_switches ? rules.for_name(site.devices[link.ends[1].device].name) : nullptr,
                            rules.for_all(group)}) {
    if (speed != nullptr) return speed;
  }
  return link.speed == Speed{} ? rules.for_all("") : nullptr;
}

/// A dump of InfiniBand has the speed that a link came up at. One that has lost lanes is no part of the design.
void ask_of_slow_links(FoundSite& site, const std::vector<const SiteLink*>& dumped) {
  using Kinds = std::tuple<std::string_view, std::string_view, SystemId, SwitchId, SwitchId>;
  std::map<Kinds, std::map<Speed, std::vector<const SiteLink*>>> by_kinds;
  for (const SiteLink* link : dumped) {
    const SiteDevice& a = site.devices[link->ends[0].device];
    const std::pair<SwitchId, SwitchId> models = std::minmax({a.model, site.devices[link->ends[1].device].model});
    by_kinds[{speed_group(*link, site), a.role, a.system, models.first, models.second}][link->speed].push_back(link);
  }
  for (const auto& [kinds, by_speed] : by_kinds) {
    if (by_speed.size() == 1) continue;
    const auto& [slow, slow_links] = *by_speed.begin();
    const auto& [fast, fast_links] = *by_speed.rbegin();
    site.ask("missing-speed",
             fmt::format("{} at {}, such as {} to {}, and {} of the same kind at {}",
                         counted(count_of(slow_links), "link runs", "links run"), to_text(slow),
                         site.text_of(slow_links[0]->ends[0].seen), site.text_of(slow_links[0]->ends[1].seen),
                         grouped(count_of(fast_links)), to_text(fast)),
             fmt::format("if that is a fault, give --speed {}={}; if it is meant, --speed '{}={}'", std::get<0>(kinds),
                         to_text(fast), site.devices[slow_links[0]->ends[0].device].name, to_text(slow)));
    for (const auto& entry : by_speed) {
      for (const SiteLink* link : entry.second) site.links[link - site.links.data()].speed = fast;
    }
  }
}

}  // namespace

void find_speeds(FoundSite& site) {
  std::map<const Node*, Speed> speeds;
  for (const DeviceRules::Rule& rule : site.rules.speeds.all())
    site.questions.attempt([&] { speeds[&rule.value] = read_port_speed(rule.value); });
  std::set<std::string_view> unknown;
  std::vector<std::string> overridden;
  std::vector<const SiteLink*> dumped;
  for (SiteLink& link : site.links) {
    if (const Node* stated = stated_speed(link, site)) {
      if (link.speed != Speed{} && link.speed != speeds[stated])
        overridden.push_back(fmt::format("{} at {}", site.text_of(link.ends[0].seen), to_text(link.speed)));
      link.speed = speeds[stated];
    } else if (link.speed == Speed{}) {
      unknown.insert(speed_group(link, site));
    } else if (link.ends[1].seen.form == SeenEnd::PortForm::number) {
      dumped.push_back(&link);
    }
  }
  ask_of_slow_links(site, dumped);
  if (!unknown.empty())
    site.ask("missing-speed",
             fmt::format("the files do not show the speed of the links {}",
                         unknown.size() > 1            ? "to the hosts, or of those between switches"
                         : unknown.contains(all_hosts) ? "to the hosts"
                                                       : "between switches"),
             "give it, such as --speed 400G; where they differ, as --speed hosts=400G --speed switches=800G");
  if (!overridden.empty())
    site.warnings.push_back(
        {"speeds-overridden", fmt::format("--speed holds for {} that the files show at another: {}",
                                          counted(count_of(overridden), "link"), some_of(overridden))});
}

}  // namespace fabricbom::core
