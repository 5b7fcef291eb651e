#include "grow/grow.hpp"

#include <fmt/core.h>
#include <deque>
#include <map>
#include <set>

#include "base/text.hpp"
#include "grow/assemble.hpp"
#include "grow/floor_space.hpp"
#include "grow/interconnect.hpp"
#include "grow/management.hpp"
#include "grow/newcomers.hpp"
#include "grow/reuse.hpp"
#include "grow/systems.hpp"
#include "grow/upper_tiers.hpp"
#include "plan/cable/cable.hpp"

namespace fabricbom::core {
namespace {

/// `dci` has no links while only one copy of its networks stands.
void drop_unbuilt_networks(Scenario& scenario, const Worksite& site) {
  std::erase_if(scenario.networks, [&](const NetworkSpec& spec) {
    return std::ranges::none_of(site.links,
                                [&](const WorkLink& link) { return !link.is_gone && link.network == spec.kind; });
  });
}

/// New switches need management ports, and the switches for those need uplinks, racks and management in turn. So the
/// steps are repeated until they add nothing.
class SiteGrower {
 public:
  SiteGrower(Worksite& site, const GrowthTarget& target) : site_(site), target_(target) {}

  void add_switches_and_links() {
    reject_other_networks();
    for (const DeviceId id : target_.bridged) site_.devices[id].is_bridged = true;
    revise_systems(site_, target_);
    for (const NetworkSize& size : target_.sizing.networks) {
      WorkNetwork& network = networks_.emplace_back(site_, size);
      if (size.kind == NetworkKind::management) management_ = &network;
      if (has_adapters(size.kind)) retire_endpoints(network, target_);
    }
    for (WorkNetwork& network : networks_) {
      if (!has_adapters(network.size.kind)) continue;
      LeafGrower& leaves = leaves_.emplace_back(network);
      attach_new_hosts(network, leaves, target_);
      attach_endpoints(network, leaves);
    }
    settle();
    for (std::size_t index = 0; index < leaves_.size(); ++index)
      attach_fabric_managers(networks_[index], leaves_[index]);
    settle();
  }

  /// Returns the scenario with what it left open and the built site has settled.
  Scenario finish() {
    place_new_racks(site_);
    if (management_ != nullptr) attach_own_ports(*management_);
    Scenario scenario = site_.scenario;
    for (std::size_t index = 0; index < leaves_.size(); ++index)
      scenario.networks[index].rails.emplace(networks_[index].rails);
    drop_unbuilt_networks(scenario, site_);
    return scenario;
  }

 private:
  void reject_other_networks() const {
    for (const Network& built : site_.built.networks) {
      const NetworkSpec* spec = site_.scenario.network(built.kind);
      if (spec == nullptr)
        reject(site_.scenario.baseline.place, "baseline-conflict",
               fmt::format("the baseline has a {} network, and this scenario has none", name_of(built.kind)),
               "the scenario is the whole site afterwards: start from the baseline's, and change its size");
      const auto leaf = std::ranges::find(site_.built.fabric.devices, built.kind, &Device::network);
      if (leaf == site_.built.fabric.devices.end() || !spec->hardware(Tier::leaf).model) continue;
      const Protocol protocol = site_.built.catalog->switch_of(leaf->part)->protocol;
      if (const Setting<SwitchId> model = spec->hardware(Tier::leaf).model;
          site_.catalog.switches[*model].protocol != protocol)
        refuse(first_by_user(site_.scenario.baseline.place, model), "protocol",
               fmt::format("the built {} network speaks {}, and {} does not", spec->name(), name_of(protocol),
                           site_.catalog.part(*model).name),
               "use the baseline's `topology` and a switch of that protocol, or put the new systems on `network: "
               "compute2`");
    }
  }

  void settle() {
    for (std::size_t devices = 0; std::exchange(devices, site_.devices.size()) != site_.devices.size();) {
      const bool goes_up_elsewhere = management_ != nullptr && management_->spec.uplink_to;
      if (goes_up_elsewhere) attach_management_ports(*management_);
      for (std::size_t index = 0; index < leaves_.size(); ++index) {
        WorkNetwork& network = networks_[index];
        if (goes_up_elsewhere && management_->spec.uplink_to == network.size.kind)
          attach_management_uplinks(network, leaves_[index], *management_);
        leaves_[index].want_uplinks();
        grow_upper_tiers(network);
      }
      if (management_ != nullptr) attach_management_ports(*management_);
      if (management_ != nullptr && !goes_up_elsewhere) {
        want_management_uplinks(*management_);
        grow_upper_tiers(*management_);
      }
      for (WorkNetwork& network : networks_) {
        if (network.size.kind == NetworkKind::dci) grow_interconnect(network, networks_);
      }
    }
  }

  Worksite& site_;
  const GrowthTarget& target_;
  std::deque<WorkNetwork> networks_;  ///< as the scenario's, of which those with adapters come first
  std::deque<LeafGrower> leaves_;
  WorkNetwork* management_ = nullptr;
};

/// A system or server that is retired leaves the site, and is not there for a later revision.
std::vector<OwnedLine> without_retired(std::vector<OwnedLine> owned, const Worksite& site) {
  std::map<std::pair<PartId, std::string>, Count> boxes;
  for (const DeviceId id : site.built.fabric.devices.ids()) {
    const WorkDevice& device = site.devices[id];
    if (device.is_gone && device.part.valid() && (device.role == host_role || device.is_endpoint()))
      ++boxes[{device.part, device.role}];
  }
  for (const auto& [kind, count] : boxes) {
    const auto system = std::ranges::find(site.catalog.systems, kind.first, &SystemModel::part);
    owned.push_back({"", kind.second, site.catalog.parts[kind.first].name, false,
                     -count / (system != site.catalog.systems.end() ? system->hosts() : 1)});
  }
  return owned;
}

/// The cages of built switches that these links end in; or all their cages, as one that was half full may have put the
/// links after it out of step with the shuffles that they pass.
void add_troubled(const Worksite& site, const std::vector<LinkId>& links, bool whole_switches,
                  TroubledCages& troubled) {
  std::set<DeviceId> switches;
  for (const LinkId id : links) {
    for (const LinkEnd& end : {site.links[id].a, site.links[id].b}) {
      if (site.is_new(end.device) || !site.devices[end.device].tier || end.is_management_socket) continue;
      troubled.emplace(end.device, end.cage);
      if (whole_switches) switches.insert(end.device);
    }
  }
  for (const DeviceId device : switches) {
    for (const LinkId id : site.downlinks_of(device)) troubled.emplace(device, site.links[id].b.cage);
  }
}

}  // namespace

// Free ports beside built links are tried first. Whether a module there reaches the new device, or a breakout's free
// leg does, shows only when the media are chosen. The cages where they do not are then avoided, and all is planned
// again.
Plan grow(const BuiltPlan& baseline, const Scenario& scenario, const Catalog& catalog, const GrowthTarget& target,
          const PlanStages& stages) {
  constexpr Count most_tries = 12;
  const std::vector<OwnedLine> owned = owned_in(baseline, scenario);
  TroubledCages troubled;
  bool may_reuse = true;
  for (Count tries = 1;; ++tries) {
    Worksite site(baseline.plan, scenario, catalog, target.hall_quotas, troubled);
    SiteGrower grower(site, target);
    grower.add_switches_and_links();
    const Scenario settled = grower.finish();
    IdVector<LinkId, int> rows;
    const auto planned = [&] {
      Scenario own = settled;
      Design design = assemble(site, own);
      design.given.owned = without_retired(owned, site);
      rows = design.given.link_lines;
      return stages(std::move(design), std::move(own));
    };
    try {
      if (Plan plan = planned(); !may_reuse || !reuse_cables(site, plan, owned)) return plan;
      // If the cables that were laid again break a rule, the next try goes without them.
      if (Expected<Plan> thriftier = attempt(planned)) return std::move(*thriftier);
      may_reuse = false;
    } catch (const NoMedium& failure) {
      const std::size_t known = troubled.size();
      std::vector<LinkId> blamed;
      for (const LinkId id : failure.open_links) blamed.push_back(LinkId{0}.after(rows[id]));
      add_troubled(site, blamed, false, troubled);
      if (troubled.size() == known) add_troubled(site, blamed, true, troubled);
      if (troubled.size() == known || tries >= most_tries) throw;
    }
  }
}

bool has_ports_to_grow(const Plan& built, const Scenario& scenario, const Catalog& catalog,
                       const GrowthTarget& target) {
  return attempt([&] {
           Worksite site(built, scenario, catalog, target.hall_quotas, {});
           SiteGrower(site, target).add_switches_and_links();
         })
      .has_value();
}

Plan first_phases(const Plan& plan, Count phases, const Scenario& scenario, const PlanStages& stages) {
  Worksite site(plan, scenario, *plan.catalog, plan.site, {});
  for (const LinkId id : site.links.ids()) {
    if (plan.phasing.links(id) >= phases) site.remove(id);
  }
  for (const DeviceId id : site.devices.ids()) {
    if (plan.phasing.devices(id) >= phases) site.remove(id);
  }
  for (const RackId id : site.racks.ids()) {
    if (plan.phasing.racks(id) >= phases) site.remove(id);
  }
  for (const PanelId id : site.panels.ids()) {
    if (plan.phasing.panels(id) >= phases) site.panels[id].part = {};
  }
  Scenario own = scenario;
  drop_unbuilt_networks(own, site);
  for (NetworkSpec& spec : own.networks) {
    if (has_adapters(spec.kind)) spec.rails.emplace(plan.network(spec.kind).rails);
  }
  Design design = assemble(site, own);
  design.given.new_racks = {};
  design.given.new_devices = {};
  design.given.new_links = {};
  return stages(std::move(design), std::move(own));
}

BuiltPlan baseline_of(Plan plan) {
  std::vector<std::vector<OwnedLine>> owned(plan.site.phase_count());
  for (const std::vector<BomLine>* lines : {&plan.bom.rows, &plan.bom.surplus}) {
    for (const BomLine& line : *lines)
      owned[std::max<Count>(0, line.phase - 1)].push_back(
          {line.network, line.segment, plan.catalog->parts[line.part].name, line.included,
           line.included ? line.tally.installed : line.tally.existing + line.tally.order});
  }
  return {std::move(plan), std::move(owned)};
}

std::vector<OwnedLine> owned_in(const BuiltPlan& baseline, const Scenario& scenario) {
  std::vector<OwnedLine> lines;
  for (Count phase = 0;
       phase < std::min(count_of(baseline.owned), scenario.growth.ordered_phases.value_or(limits::phases)); ++phase)
    lines.insert(lines.end(), baseline.owned[phase].begin(), baseline.owned[phase].end());
  return lines;
}

}  // namespace fabricbom::core
