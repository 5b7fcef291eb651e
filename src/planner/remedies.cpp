#include "planner/remedies.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "generate/size/largest_size.hpp"
#include "generate/size/subnets.hpp"
#include "generate/size/upper_tiers.hpp"
#include "plan/cable/cable.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

/// Whether parts exist for the links of a few racks in each building. Having the ports is not enough: 200G lanes face
/// no 100G ones.
bool can_cable(Scenario scenario, const Plan& plan) {
  constexpr Count few_racks = 8;
  for (std::size_t entry = 0; entry < scenario.systems.size(); ++entry) {
    SystemSpec& system = scenario.systems[entry];
    system.unit = SizeUnit::racks;
    system.size = {std::min(plan.site.groups[entry].racks, few_racks * count_of(plan.site.buildings)), {}};
  }
  // What the user says of the whole site's halls and racks does not hold for a few.
  FloorSpec& floor = scenario.floor;
  floor.halls = {numbered_halls(plan.site.halls.size() > plan.site.buildings.size() ? 2 : 1), {}};
  for (BuildingSpec& building : floor.buildings) building.halls = {};
  scenario.phases.clear();
  for (NetworkSpec& network : scenario.networks) {
    for (EndpointSpec& endpoint : network.endpoints) endpoint.hall = {};
  }
  floor.slots = {};
  floor.rack_positions = {};
  floor.measured_lengths = {};
  return try_plan({plan.catalog, std::move(scenario)}).has_value();
}

/// Ways past the addresses of an InfiniBand subnet: routers in the top tier, or networks that stay apart.
std::vector<std::string> subnet_remedies(const Plan& plan, NetworkKind kind) {
  const Catalog& catalog = *plan.catalog;
  const auto with = [&](const auto& change) {
    Scenario changed = plan.scenario;
    change(*std::ranges::find(changed.networks, kind, &NetworkSpec::kind));
    return changed;
  };
  std::vector<std::string> routers;
  for (const SwitchId id : catalog.switches.ids()) {
    if (catalog.switches[id].routed_subnets == 1) continue;
    const Scenario routed = with([id](NetworkSpec& spec) {
      spec.superspine.model = {id, {}};
      spec.tiers = {3, {}};  // which the few racks of `can_cable` would not take
    });
    if (can_size(routed, plan.site, catalog) && can_cable(routed, plan)) routers.push_back(catalog.part(id).name);
  }
  std::vector<std::string> help;
  if (!routers.empty()) {
    help.push_back(fmt::format("it fits with three tiers and networks.{}.superspine.switch set to {}", name_of(kind),
                               listed(routers, "or")));
  }
  if (plan.scenario.join(kind) != nullptr) return help;
  if (is_compute(kind) && can_size(with([](NetworkSpec& spec) { spec.rail_only = {true, {}}; }), plan.site, catalog))
    help.push_back(
        fmt::format("it fits with networks.{}.rail_only set to true, where nothing joins the rails", name_of(kind)));
  if (can_size(with([](NetworkSpec& spec) { spec.span = {Span::hall, {}}; }), plan.site, catalog))
    help.push_back(
        fmt::format("it fits with networks.{}.span set to hall, where nothing joins the halls", name_of(kind)));
  return help;
}

/// Changes to the blocking network, one at a time, with which the whole site can be sized.
std::vector<std::string> network_remedies(const Plan& plan) {
  const Scenario& scenario = plan.scenario;
  const Site& site = plan.site;
  const Catalog& catalog = *plan.catalog;
  const std::optional<NetworkKind> kind = blocking_network(scenario, site, catalog);
  if (!kind || scenario.networks.front().lends_leaves) return {};
  const auto works = [&](const auto& change) {
    Scenario changed = scenario;
    NetworkSpec& spec = *std::ranges::find(changed.networks, *kind, &NetworkSpec::kind);
    spec.leaf = {};
    change(spec);
    return can_cable(changed, plan) && can_size(changed, site, catalog);
  };
  std::vector<std::string> help;
  if (is_infiniband(*scenario.network(*kind), catalog)) help = subnet_remedies(plan, *kind);
  std::vector<std::string> models;
  for (const SwitchId id : catalog.switches.ids()) {
    if (catalog.switches[id].generic) continue;
    if (works([id](NetworkSpec& spec) { spec.model = {id, {}}; })) models.push_back(catalog.part(id).name);
  }
  if (!models.empty()) {
    const LeafSpec& leaf = scenario.network(*kind)->leaf;
    const bool has_own_leaf = leaf.model.by_user() || leaf.down.by_user() || leaf.up.by_user();
    help.push_back(fmt::format("it fits with networks.{}.switch set to {}{}", name_of(*kind), listed(models, "or"),
                               has_own_leaf ? ", and without `leaf`" : ""));
  }
  for (const Count down : {1, 2, 3, 4, 7}) {
    if (!works([down](NetworkSpec& spec) { spec.oversubscription = {Ratio{down, 1}, {}}; })) continue;
    help.push_back(fmt::format("it fits with networks.{}.oversubscription set to {}:1{}", name_of(*kind), down,
                               scenario.network(*kind)->leaf.down ? ", in place of `leaf`" : ""));
    break;
  }
  return help;
}

Diagnostic with_size_remedies(Diagnostic refusal, const Plan& plan) {
  if (!refusal.place.source) refusal.place = plan.scenario.systems.front().size.place;
  refusal.message = fmt::format("for {}, {}", counted(plan.site.gpus, "GPU"), refusal.message);
  if (const SizeLimit size_limit = largest_between(0, plan.site.systems() - 1, plan.scenario, plan.site, *plan.catalog);
      size_limit.gpus > 0)
    refusal.help.insert(refusal.help.begin(),
                        fmt::format("the largest that fits is {} in {}", counted(size_limit.gpus, "GPU"),
                                    counted(size_limit.racks, "rack")));
  for (std::string& remedy : network_remedies(plan)) refusal.help.push_back(std::move(remedy));
  return refusal;
}

/// The speeds and border switches with which the links of `dci` can be carried.
std::vector<std::string> interconnect_remedies(const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  const NetworkSpec& joined = *plan.scenario.network(plan.sizing->network(NetworkKind::dci).joins.front().network);
  const SwitchModel& top = catalog.switches[*joined.hardware(Tier::superspine).model];
  // Slower ports than a whole connector have no far-reaching modules.
  std::set<Speed, std::greater<>> speeds;
  for (const Mode& mode : top.cages.front().modes) {
    if (mode.ports <= 2) speeds.insert(mode.speed);
  }
  std::vector<std::string> help;
  for (const Speed speed : speeds) {
    const auto works = [&](Setting<SwitchId> border) {
      Scenario changed = plan.scenario;
      NetworkSpec& dci = *std::ranges::find(changed.networks, NetworkKind::dci, &NetworkSpec::kind);
      dci.link_speed = {speed, {}};
      dci.model = std::move(border);
      return can_cable(std::move(changed), plan);
    };
    std::vector<std::string> borders;
    for (const SwitchId id : catalog.switches.ids()) {
      const SwitchModel& model = catalog.switches[id];
      if (!model.generic && !model.card.valid() && model.protocol == top.protocol && works({id, {}}))
        borders.push_back(catalog.part(id).name);
    }
    if (works({})) borders.insert(borders.begin(), "none");
    if (!borders.empty())
      help.push_back(
          fmt::format("it can be carried with networks.dci.link_speed set to {}, and as its border switch {}",
                      to_text(speed), listed(borders, "or")));
  }
  return help;
}

}  // namespace

void refuse_with_remedies(const Failure& failure, const Plan& plan) {
  std::vector<Diagnostic> refusals = failure.diagnostics();
  Diagnostic& first = refusals.front();
  if (first.code == too_large) first = with_size_remedies(first, plan);
  const auto* no_medium = dynamic_cast<const NoMedium*>(&failure);
  if (no_medium != nullptr && no_medium->network == NetworkKind::dci && first.code == "no-medium") {
    for (std::string& remedy : interconnect_remedies(plan)) first.help.push_back(std::move(remedy));
  }
  throw Failure(failure.fault(), std::move(refusals));
}

}  // namespace fabricbom::core
