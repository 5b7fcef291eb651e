#include "design/site.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/search.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

Count zone_of(const std::vector<Zone>& zones, Count rack) {
  return std::ranges::upper_bound(zones, rack, {}, &Zone::end_rack) - zones.begin();
}

Count number_among(const std::vector<std::string>& names, const Setting<std::string>& name, std::string_view noun) {
  const auto found = std::ranges::find_if(names, [&](const std::string& own) { return same_name(own, *name); });
  if (found == names.end())
    reject(name.place, "unknown-name", fmt::format("the site has no {} named '{}'", noun, *name),
           suggestion(*name, names) + "; a hall or building that gets no system is not part of the site");
  return found - names.begin();
}

}  // namespace

void SystemGroup::fill_racks(const SystemModel& system, Count first) {
  hosts = systems * system.hosts();
  gpus = systems * system.gpus();
  hosts_per_rack = systems_per_rack * system.hosts() / racks_per_system;
  first_rack = first;
  is_rack_scale = system.rack.has_value();
  max_power = system.max_power * systems;
  racks = ceil_div(systems, systems_per_rack) * racks_per_system;
}

Count Site::systems() const {
  Count sum = 0;
  for (const SystemGroup& group : groups) sum += group.systems;
  return sum;
}

Count Site::hall_of(Count rack) const { return zone_of(halls, rack); }

Count Site::building_of(Count rack) const { return zone_of(buildings, rack); }

Count Site::phase_of(Count rack) const { return zone_of(phases, rack); }

Count Site::system_start(Count rack) const {
  return std::prev(std::ranges::upper_bound(groups, rack, {}, &SystemGroup::first_rack))->system_start(rack);
}

Count Site::gpus_in(const Zone& zone) const {
  Count sum = 0;
  for (const SystemGroup& group : groups) sum += group.hosts_in(zone) * (group.gpus / group.hosts);
  return sum;
}

std::vector<Zone> Site::zones(Span span) const {
  return span == Span::hall ? halls : span == Span::building ? buildings : std::vector<Zone>{{"site", 0, racks}};
}

std::vector<std::string> Site::room_names() const {
  std::vector<std::string> names = names_in(halls);
  for (const Zone& own : core_rooms) names.push_back(own.name);
  return names;
}

Count Site::room_named(const Setting<std::string>& name) const {
  return number_among(room_names(), name, "room in use");
}

std::vector<Zone> Site::parts_of(const Zone& zone, Span span) const {
  std::vector<Zone> parts;
  for (const Zone& whole : span == Span::hall ? halls : buildings) {
    Zone part{whole.name, std::max(zone.first_rack, whole.first_rack), std::min(zone.end_rack, whole.end_rack)};
    if (part.racks() > 0) parts.push_back(std::move(part));
  }
  return parts;
}

std::vector<Zone> cut_into_phases(const Site& site, const std::vector<PhaseSpec>& specs) {
  std::vector<Zone> phases;
  for (const PhaseSpec& spec : specs) {
    const Place& place = spec.gpus ? spec.gpus.place : spec.racks ? spec.racks.place : spec.place;
    const auto gpus_before = [&](Count rack) { return site.gpus_in({"", 0, rack}); };
    Count end = spec.gpus
                    ? largest_passing(0, site.racks, [&](Count racks) { return gpus_before(racks) < *spec.gpus; }) + 1
                    : spec.racks.value_or(site.racks);
    if (spec.hall) end = site.halls[number_among(names_in(site.halls), spec.hall, "hall with GPUs")].end_rack;
    if (spec.building)
      end = site.buildings[number_among(names_in(site.buildings), spec.building, "building with GPUs")].end_rack;
    while (end < site.racks && site.system_start(end) != end) ++end;
    const Count first = phases.empty() ? 0 : phases.back().end_rack;
    const std::string whole = fmt::format("{} in {}", counted(site.gpus, "GPU"), counted(site.racks, "rack"));
    const char* meaning = spec.hall || spec.building
                              ? "halls and buildings fill in the order of the floor, so list the phases in that order"
                              : "a phase's size is that of the whole site once the phase is ready, not what it adds";
    if (end > site.racks)
      reject(place, "conflict", fmt::format("'{}' is larger than the finished site, which has {}", spec.name, whole),
             "`systems` gives the finished site; raise its size, or lower this one");
    if (end <= first)
      reject(place, "conflict",
             fmt::format("'{}' adds nothing to the {} in {} before it", spec.name, counted(gpus_before(first), "GPU"),
                         counted(first, "rack")),
             meaning);
    if (&spec == &specs.back() && end < site.racks)
      reject(place, "conflict",
             fmt::format("the last phase ends at {}, and the finished site has {}", counted(gpus_before(end), "GPU"),
                         whole),
             fmt::format("add a phase for the rest, or leave the last one's size out; {}", meaning));
    phases.push_back({spec.name, first, end});
  }
  return phases;
}

}  // namespace fabricbom::core
