#include "grow/systems.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "generate/wire/devices.hpp"
#include "grow/cabinets.hpp"
#include "grow/rooms.hpp"

namespace fabricbom::core {
namespace {

using SystemKind = std::pair<SystemId, NetworkKind>;

/// With the other racks of its system.
void retire_rack(Worksite& site, RackId id) {
  const Site& built = site.built.site;
  const Count start = built.system_start(site.built.racks[id].system_rack);
  for (const RackId mate : site.built.racks.ids()) {
    const Rack& rack = site.built.racks[mate];
    if (rack.group && built.system_start(rack.system_rack) == start) site.remove(mate);
  }
}

void retire_named(Worksite& site) {
  const Setting<std::vector<std::string>>& names = site.scenario.growth.retire;
  for (const std::string& name : names.value_or(std::vector<std::string>{})) {
    const auto found = std::ranges::find_if(site.built.racks,
                                            [&](const Rack& rack) { return rack.group && same_name(rack.name, name); });
    if (found == site.built.racks.end())
      reject(names.place, "unknown-name", fmt::format("the baseline has no rack of systems named '{}'", name),
             "use a name from its racks.csv; a rack that an earlier revision retired is not listed again");
    retire_rack(site, RackId{0}.after(found - site.built.racks.begin()));
  }
}

/// First go those of an entry of `systems` that the scenario no longer has, then those beyond their halls' shares, and
/// of those the last.
void retire_surplus(Worksite& site, const Site& wanted, std::map<SystemKind, Count>& lacking_hosts) {
  std::vector<std::pair<std::pair<bool, bool>, RackId>> order;
  std::vector<Count> left = quotas_of(site, wanted);
  for (const RackId id : site.built.racks.ids()) {
    const std::optional<Count>& group = site.built.racks[id].group;
    if (!group || site.racks[id].is_gone) continue;
    const bool is_dropped =
        std::ranges::count(site.scenario.systems, site.built.scenario.systems[*group].name, &SystemSpec::name) == 0;
    order.push_back({{is_dropped, --left[site.racks[id].rack.hall] < 0}, id});
  }
  std::ranges::sort(order, std::greater{});
  for (const auto& entry : order) {
    const WorkRack& rack = site.racks[entry.second];
    const SystemModel& model = site.catalog.systems[rack.system];
    Count& lacking = lacking_hosts[{rack.system, rack.fabric}];
    if (rack.is_gone || lacking >= 0) continue;
    if (model.rack || rack.hosts <= -lacking) {
      lacking += model.rack ? model.hosts() : rack.hosts;
      retire_rack(site, entry.second);
      continue;
    }
    for (auto box = count_of(rack.devices) - 1; lacking < 0; --box) {
      if (site.devices[rack.devices[box]].role != host_role) continue;
      site.remove(rack.devices[box]);
      ++lacking;
    }
  }
}

/// The spines of leaves that went with their racks go too, and so does a lone leaf that has lost all its hosts.
void retire_idle_switches(Worksite& site) {
  for (const Tier tier : all_tiers) {
    for (const DeviceId id : site.devices.ids()) {
      if (site.devices[id].tier != tier || site.devices[id].is_gone) continue;
      if (tier == Tier::leaf &&
          (!has_adapters(site.devices[id].network.value()) || site.is_new(id) || !site.uplinks_of(id).empty()))
        continue;
      const auto is_from_below = [&](LinkId link) { return site.links[link].network == site.devices[id].network; };
      if (std::ranges::none_of(site.downlinks_of(id), is_from_below)) site.remove(id);
    }
  }
}

void add_boxes(Worksite& site, RackId id, Count system) {
  const SystemModel& model = site.catalog.systems[site.racks[id].system];
  for (const BoxSet& set : model.boxes) {
    for (Count box = 0; box < count_of(set.units); ++box) {
      Device device = system_box(model, set, system, box, id, site.racks[id].rack.name, site.catalog);
      site.enlist_included_switch(device);
      site.add_device(std::move(device));
    }
  }
}

/// Whether no device and no panel is in the units that a rack's next server would take.
bool has_units_for_server(const Worksite& site, RackId id) {
  const WorkRack& rack = site.racks[id];
  const BoxSet& server = site.catalog.systems[rack.system].host();
  const Count lowest = server.units.front() + rack.hosts * server.height_u;
  RackUnits units = rack.rack.units;
  units.take(1, lowest - 1);
  return units.take_lowest(server.height_u, rack.rack.height_u) == lowest;
}

}  // namespace

void revise_systems(Worksite& site, const GrowthTarget& target) {
  retire_named(site);
  std::map<SystemKind, Count> lacking;  // hosts
  for (const SystemGroup& group : target.site.groups) lacking[{group.model, group.fabric}] += group.hosts;
  for (const WorkRack& rack : site.racks) {
    if (rack.holds_systems()) lacking[{rack.system, rack.fabric}] -= rack.hosts;
  }
  retire_surplus(site, target.site, lacking);
  retire_idle_switches(site);

  std::vector<SystemGroup> additions;
  Count racks = 0;
  for (SystemGroup group : target.site.groups) {
    const SystemModel& model = site.catalog.systems[group.model];
    group.systems = std::exchange(lacking[{group.model, group.fabric}], 0) / model.hosts();
    for (const RackId id : site.built.racks.ids()) {
      const WorkRack& rack = site.racks[id];
      if (model.rack || rack.is_gone || rack.system != group.model || rack.fabric != group.fabric) continue;
      for (; group.systems > 0 && rack.hosts < group.systems_per_rack && has_units_for_server(site, id);
           --group.systems)
        add_boxes(site, id, rack.hosts);
    }
    group.fill_racks(model, 0);
    racks += group.racks;
    additions.push_back(group);
  }

  std::vector<Count> dealt = deal_new_racks(site, target.hall_quotas, racks);
  Count room = 0;
  for (const SystemGroup& group : additions) {
    for (Count rack = 0; rack < group.racks; ++rack) {
      const auto next = std::find_if(dealt.begin() + room, dealt.end(), [](Count left) { return left > 0; });
      if (group.system_start(rack) == rack && next != dealt.end()) room = next - dealt.begin();
      --dealt[room];
      const RackId id = add_system_rack(site, group, room);
      for (Count system = 0; system < group.systems_in(rack); ++system) add_boxes(site, id, system);
    }
  }
}

}  // namespace fabricbom::core
