#include "generate/size/site.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/limits.hpp"
#include "base/search.hpp"
#include "design/system_entries.hpp"
#include "generate/size/attachments.hpp"
#include "generate/size/clos.hpp"
#include "generate/size/floor_slots.hpp"
#include "generate/size/leaf_split.hpp"
#include "generate/size/rack_load.hpp"
#include "generate/size/zones.hpp"

namespace fabricbom::core {
namespace {

/// What stands in a rack beside the hosts of one entry.
class RackMates {
 public:
  /// `site` needs only its groups' models.
  RackMates(const Scenario& scenario, const Site& site, Count group, const Catalog& catalog)
      : catalog_(catalog), panels_(scenario.floor, catalog), structured_(scenario.floor.structured()) {
    for (const NetworkSpec& spec : scenario.networks) {
      const SwitchId leaf = spec.hardware(Tier::leaf).model.value_or(SwitchId{});
      if (spec.kind == NetworkKind::management)
        manager_ = {0, catalog.switches[leaf].max_power, catalog.part(leaf).weight.value_or(Mass{})};
      if (!has_adapters(spec.kind) || !site.groups[group].is_on(spec.kind) ||
          (spec.placement != Placement::top_of_rack && !scenario.floor.structured()))
        continue;
      Warnings ignored;
      const NetworkSize network = attach_hosts(spec, site, catalog, ignored);
      const Attachment& hosts = *std::ranges::find(network.attachments, group, &Attachment::group);
      const Count sets = hosts.planes * network.rails;
      const Speed each = hosts.mode.speed * (count_of(hosts.ports) / sets);
      const Speed down = network.link_speed * LeafPorts(spec, network, catalog).split().down;
      const Count lanes = is_front_end(spec.kind) && hosts.planes == 1 ? std::min<Count>(2, sets) : hosts.planes;
      needs_.push_back({spec.placement == Placement::top_of_rack ? leaf : SwitchId{}, lanes, sets,
                        std::max<Count>(1, down / each), ceil_div(count_of(hosts.ports), lanes)});
    }
  }

  [[nodiscard]] RackLoad beside(Count hosts) const {
    RackLoad load = manager_;
    for (const Need& need : needs_) {
      if (structured_) load.units += need.lanes * panels_.units_for(hosts * need.links);
      if (!need.leaf.valid()) continue;
      const Count leaves = need.sets * ceil_div(hosts, need.hosts_per_leaf);
      load.units += leaves * catalog_.switches[need.leaf].height_u;
      load.power += catalog_.switches[need.leaf].max_power * leaves;
      load.weight += catalog_.part(need.leaf).weight.value_or(Mass{}) * leaves;
    }
    return load;
  }

 private:
  struct Need {
    SwitchId leaf;    ///< none if the network's leaves stand elsewhere
    Count lanes = 0;  ///< planes or sides, each with its own panels

    Count sets = 0;  ///< planes times rails
    Count hosts_per_leaf = 1;
    Count links = 0;  ///< of a host in a lane
  };
  const Catalog& catalog_;
  PanelRoom panels_;
  bool structured_;
  RackLoad manager_;
  std::vector<Need> needs_;
};

Count servers_per_rack(const SystemSpec& spec, const RackMates& mates, const FloorSpec::Cabinet& rack,
                       const Catalog& catalog) {
  const SystemModel& model = catalog.systems[spec.model];
  const auto load_of = [&](Count servers) {
    RackLoad load = mates.beside(servers);
    load.units += management_units + servers * model.host().height_u;
    load.power += model.max_power * servers;
    load.weight += catalog.part(spec.model).weight.value_or(Mass{}) * servers;
    return load;
  };
  const Count most = largest_passing(0, rack.height_u, [&](Count servers) { return fits(load_of(servers), rack); });
  if (const Count wanted = spec.per_rack.value_or(1); wanted > most) {
    refuse_load(spec.per_rack ? spec.per_rack.place : spec.size.place,
                fmt::format("{} x {}", wanted, catalog.part(spec.model).name), load_of(wanted), rack, "server_rack",
                most > 0 ? fmt::format(", or set `per_rack` to at most {}", most) : "");
  }
  return spec.per_rack.value_or(most);
}

/// `groups` have their models, their systems and how these fill racks.
Site site_of(std::vector<SystemGroup> groups, const Scenario& scenario, const Catalog& catalog) {
  Site site{std::move(groups)};
  for (SystemGroup& group : site.groups) {
    group.fill_racks(catalog.systems[group.model], site.racks);
    site.gpus += group.gpus;
    site.racks += group.racks;
  }
  add_zones(site, scenario.floor, catalog);
  return site;
}

}  // namespace

Site make_site(const Scenario& scenario, const Catalog& catalog) {
  Site models;
  for (const SystemSpec& spec : scenario.systems)
    models.groups.push_back({.model = spec.model, .fabric = spec.network});
  std::vector<SystemGroup> groups = models.groups;
  for (Count entry = 0; entry < count_of(groups); ++entry) {
    const SystemSpec& spec = scenario.systems[entry];
    const SystemModel& model = catalog.systems[spec.model];
    SystemGroup& group = groups[entry];
    group.racks_per_system = model.racks();
    if (!model.rack)
      group.systems_per_rack =
          servers_per_rack(spec, RackMates(scenario, models, entry, catalog), gpu_server_rack(scenario.floor), catalog);
    group.systems = systems_asked_for(spec, model, group.systems_per_rack);
  }
  Site site = site_of(std::move(groups), scenario, catalog);
  if (site.gpus > limits::gpus) {
    reject(
        scenario.systems.back().size.place, "limit",
        fmt::format("these are {} GPUs, past the limit of {} in one plan", grouped(site.gpus), grouped(limits::gpus)),
        "`count` and `racks` are whole systems and racks; use `gpus` for a number of GPUs");
  }
  check_zones(site, scenario, catalog);
  site = with_halls_of_whole_pods(std::move(site), scenario, catalog);
  site.phases = cut_into_phases(site, scenario.phases);
  return site;
}

Site with_halls_of_whole_pods(Site site, const Scenario& scenario, const Catalog& catalog) {
  const FloorSpec& floor = scenario.floor;
  const NetworkSpec* compute = scenario.network(site.groups[0].fabric);
  if (compute == nullptr || compute->within_halls != true || scenario.span_of(*compute) == Span::hall || floor.halls ||
      !floor.slots.empty() || site.halls.size() == site.buildings.size())
    return site;
  Site open = site;
  open.halls = open.buildings;
  const Expected<NetworkSize> network = try_sizing(*compute, scenario, open, catalog);
  if (!network || network->tiers() == 1 || network->pieces[0].leaves[0].top_of_rack) return site;
  const Piece& piece = network->pieces[0];
  const Allotment& hosts = piece.allotments[0];
  const bool by_rail = piece.upper.islands > 1 || compute->pod.by == PodCut::rail;
  const Count units = network->tiers() == 2 ? 1 : ceil_div(piece.upper.leaves_per_pod, by_rail ? 1 : piece.sides);
  align_halls(site, quotient(units * hosts.nodes, site.groups[0].hosts_per_rack), floor, catalog);
  return site;
}

Site resized(const Site& site, Count systems, const Scenario& scenario, const Catalog& catalog) {
  std::vector<SystemGroup> groups = site.groups;
  // By running totals, so that the shares add up.
  Count before = 0;
  for (SystemGroup& group : groups) {
    const Count through = before + group.systems;
    group.systems =
        std::max<Count>(1, round_div(through * systems, site.systems()) - round_div(before * systems, site.systems()));
    before = through;
  }
  return site_of(std::move(groups), scenario, catalog);
}

}  // namespace fabricbom::core
