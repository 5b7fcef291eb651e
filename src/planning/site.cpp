#include "planning/site.hpp"

#include <fmt/core.h>

#include "model/limits.hpp"

namespace fabricbom::core {
namespace {

Count systems_per_rack(const SystemSpec& spec, const FloorSpec& floor, const Catalog& catalog) {
  const SystemModel& model = catalog.systems[spec.model];
  if (model.rack) return 1;
  const FloorSpec::Cabinet& rack = floor.server_rack;
  Count servers = (rack.height_u - management_units) / model.host().height_u;
  if (model.max_power > Power{}) servers = std::min(servers, rack.max_power / model.max_power);
  if (servers == 0) {
    refuse(spec.size.place, "rack-limit",
           fmt::format("one {} takes {}U and {}, but a server rack has {}U for servers and {}",
                       catalog.part(spec.model).name, model.host().height_u, to_text(model.max_power),
                       rack.height_u - management_units, to_text(rack.max_power)),
           "raise floor.server_rack.height_u or floor.server_rack.max_power");
  }
  return servers;
}

Site site_of(const std::vector<Count>& systems, const Scenario& scenario, const Catalog& catalog) {
  Site site;
  for (std::size_t entry = 0; entry < systems.size(); ++entry) {
    const SystemSpec& spec = scenario.systems[entry];
    const SystemModel& model = catalog.systems[spec.model];
    const Count per_rack = systems_per_rack(spec, scenario.floor, catalog);
    site.groups.push_back({.model = spec.model,
                           .systems = systems[entry],
                           .hosts = systems[entry] * model.hosts(),
                           .gpus = systems[entry] * model.gpus(),
                           .systems_per_rack = per_rack,
                           .hosts_per_rack = per_rack * model.hosts(),
                           .first_rack = site.racks,
                           .racks = ceil_div(systems[entry], per_rack)});
    site.gpus += site.groups.back().gpus;
    site.racks += site.groups.back().racks;
  }
  const FloorSpec& floor = scenario.floor;
  site.halls =
      floor.halls ? *floor.halls : numbered_halls(std::min(limits::halls, ceil_div(site.racks, floor.racks_per_hall)));
  return site;
}

}  // namespace

Site make_site(const Scenario& scenario, const Catalog& catalog) {
  std::vector<Count> systems;
  for (const SystemSpec& spec : scenario.systems) {
    systems.push_back(spec.unit == SizeUnit::gpus    ? ceil_div(*spec.size, catalog.systems[spec.model].gpus())
                      : spec.unit == SizeUnit::racks ? *spec.size * systems_per_rack(spec, scenario.floor, catalog)
                                                     : *spec.size);
  }
  Site site = site_of(systems, scenario, catalog);
  if (site.gpus > limits::gpus) {
    reject(
        scenario.systems.back().size.place, "limit",
        fmt::format("these are {} GPUs, past the limit of {} in one plan", grouped(site.gpus), grouped(limits::gpus)),
        "`count` and `racks` are whole systems and racks; use `gpus` for a number of GPUs");
  }
  if (count_of(site.halls) > site.racks) {
    refuse(scenario.floor.halls.place, "empty-hall",
           fmt::format("{} cannot fill {}", counted(site.racks, "system rack"), counted(count_of(site.halls), "hall")),
           fmt::format("use at most {}", counted(site.racks, "hall")));
  }
  return site;
}

Site resized(const Site& site, Count systems, const Scenario& scenario, const Catalog& catalog) {
  std::vector<Count> shares;
  for (const SystemGroup& group : site.groups)
    shares.push_back(std::max<Count>(1, group.systems * systems / site.systems()));
  return site_of(shares, scenario, catalog);
}

}  // namespace fabricbom::core
