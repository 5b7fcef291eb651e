#include "planner/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/rule.hpp"
#include "generate/size/sizing.hpp"
#include "planner/network_review.hpp"
#include "planner/price_review.hpp"

namespace fabricbom::core {
namespace {

void review_systems(const Plan& plan, Warnings& warnings) {
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemSpec& spec = plan.scenario.systems[entry];
    const SystemGroup& group = plan.site.groups[entry];
    if (spec.unit == SizeUnit::racks && *spec.size != group.racks) {
      warnings.push_back(
          make_note("rounded-up",
                    fmt::format("{} rounded up to {}, as one {} takes {}", counted(*spec.size, "rack is", "racks are"),
                                grouped(group.racks), plan.catalog->part(group.model).name, group.racks_per_system)));
    }
    if (spec.unit != SizeUnit::gpus || *spec.size == group.gpus) continue;
    const bool racks = plan.catalog->systems[group.model].rack.has_value();
    warnings.push_back(make_note(
        "rounded-up", fmt::format("{} rounded up to {} of {}, which is {}", counted(*spec.size, "GPU is", "GPUs are"),
                                  counted(racks ? group.racks : group.systems, racks ? "rack" : "server"),
                                  plan.catalog->part(group.model).name, counted(group.gpus, "GPU"))));
  }
  const bool has_compute = plan.scenario.network(NetworkKind::compute) != nullptr;
  if (is_one_domain(plan) && has_compute) {
    warnings.push_back(
        {"one-domain", fmt::format("all {} GPUs share one NVLink domain, which needs no compute network; unless the "
                                   "site will grow, drop it with --set networks.compute=off",
                                   plan.site.gpus)});
  }
  if (!is_one_domain(plan) && !has_compute && plan.site.systems() > 1) {
    warnings.push_back(
        {"no-compute-network", "there is no compute network, so a job cannot span systems at GPU speed"});
  }
}

void review_recipe(const Plan& plan, Warnings& warnings) {
  const Recipe& recipe = plan.scenario.recipe;
  if (!recipe.published || !plan.sizing) return;
  const Recipe::Published& published = *recipe.published;
  const bool same_system =
      published.systems.empty() || std::ranges::all_of(plan.site.groups, [&](const SystemGroup& group) {
        return std::ranges::any_of(published.systems, [&](const std::string& name) {
          return same_name(plan.catalog->part(group.model).name, name);
        });
      });
  if (!same_system || plan.site.gpus < published.min_gpus || plan.site.gpus > published.max_gpus) {
    const std::string sizes = published.min_gpus == published.max_gpus ? "" : grouped(published.min_gpus) + " to ";
    warnings.push_back(
        {"beyond-published", fmt::format("{} is published for {}{} GPUs{}; this plan carries its rules further, and "
                                         "the publisher has not validated that",
                                         recipe.name, sizes, grouped(published.max_gpus),
                                         published.systems.empty() ? "" : " of " + listed(published.systems, "or"))});
  }
  if (!plan.recipe_changes.empty()) {
    warnings.push_back({"changed-recipe", fmt::format("this is no longer the published {}: it differs in {}",
                                                      recipe.name, listed(plan.recipe_changes, "and"))});
  }
  std::vector<std::string> added;
  for (const NetworkKind kind : recipe.unpublished) {
    if (plan.scenario.network(kind) != nullptr) added.emplace_back(name_of(kind));
  }
  if (!added.empty()) {
    warnings.push_back(make_note(
        "unpublished-networks",
        fmt::format("{} does not reproduce its publisher's {} network{}; the rules used there are fabricbom's own",
                    recipe.name, listed(added, "and"), added.size() > 1 ? "s" : "")));
  }
}

void review_status(const Part& part, const Plan& plan, Warnings& warnings) {
  const Catalog& catalog = *plan.catalog;
  const std::string& name = catalog.family_name(part);
  const std::string then = part.successor.empty() ? "" : "; its successor is " + part.successor;
  if (part.status == Status::announced)
    warnings.push_back({"announced", name + " is announced and not shipping; ask its maker when it can be delivered"});
  if (part.status == Status::end_of_life)
    warnings.push_back({"end-of-life", name + " is at the end of its life" + then});
  if (part.status == Status::discontinued) warnings.push_back({"discontinued", name + " is discontinued" + then});
  for (const SwitchModel& model : catalog.switches) {
    const Part& quoted = catalog.parts[model.part];
    if (quoted.status == Status::end_of_life && &quoted != &part && quoted.goes_by(part.terms.priced_as))
      warnings.push_back(
          {"end-of-life", fmt::format("{} is priced as {}, which is at the end of its life", name, quoted.name)});
  }
  const FloorSpec& floor = plan.scenario.floor;
  if (part.category != Category::network_switch || part.maker == generic_maker || !part.order_code.empty()) return;
  std::vector<std::string> wanted;
  if (floor.power_supply) wanted.push_back(uppercase(name_of(*floor.power_supply)) + " power");
  if (floor.airflow) wanted.push_back(uppercase(name_of(*floor.airflow)) + " airflow");
  if (!wanted.empty())
    warnings.push_back({"no-order-code", fmt::format("the catalog has no order code for {} with {}; ask its maker "
                                                     "whether it is sold so, or choose another switch",
                                                     name, listed(wanted, "and"))});
}

void review_parts(const Plan& plan, Warnings& warnings) {
  const Catalog& catalog = *plan.catalog;
  std::map<PartId, Length> unamplified;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = catalog.parts[line.part];
    if (!part.caution.empty())
      warnings.push_back({"part-caution", fmt::format("{}: {}", catalog.family_name(part), part.caution)});
    if (!line.included) review_status(part, plan, warnings);
    if (const ModuleModel* module = catalog.module_of(line.part); module != nullptr && module->unamplified_reach)
      unamplified[line.part] = *module->unamplified_reach;
  }
  if (unamplified.empty()) return;
  std::map<PartId, Count> beyond;
  for (const LinkId id : plan.fabric.links.ids()) {
    const auto module = unamplified.find(plan.cabling.modules[plan.fabric.links[id].a]);
    if (module != unamplified.end() && plan.floor.runs[id] > module->second) ++beyond[module->first];
  }
  for (const auto& [part, links] : beyond) {
    warnings.push_back(
        {"amplifiers-left-out",
         fmt::format(
             "{} longer than the {} that {} reaches by itself; the amplifiers that they need are not in the BOM",
             counted(links, "link is", "links are"), to_text(unamplified[part]), catalog.parts[part].name)});
  }
}

/// A switch's typical power is taken to be without modules. With them it must stay below its maximum, which has them.
void review_switch_power(const Plan& plan, Warnings& warnings) {
  const Catalog& catalog = *plan.catalog;
  for (const auto& [id, drawn] : plan.bom.fullest_switches) {
    const SwitchModel& model = *catalog.switch_of(id);
    const Part& part = catalog.parts[id];
    if (model.generic || part.power + drawn <= model.max_power) continue;
    warnings.push_back(
        {std::string(name_of(Rule::power_once)),
         fmt::format("{} is counted at {} and {} of transceivers, which is more than its maximum of {}; "
                     "either its typical figure has transceivers in it already, or it cannot power these",
                     part.name, to_text(part.power), to_text(drawn), to_text(model.max_power))});
  }
}

void review_management_ports(const Plan& plan, Warnings& warnings) {
  const NetworkSpec* spec = plan.scenario.network(NetworkKind::management);
  if (spec == nullptr) return;
  const Fabric& fabric = plan.fabric;
  IdVector<DeviceId, Count> cabled(fabric.devices.size());
  for (const Route& route : plan.floor.routes) {
    if (const Segment& segment = fabric.segments[route.segment];
        segment.network != spec->kind || segment.joins_switches())
      continue;
    for (const Link& link : fabric.links[route.links]) ++cabled[fabric.cages[link.a].device];
  }
  std::map<std::string_view, Count> bare;  // by role
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (cabled[id] < device.management_ports)
      bare[device.tier ? any_switch_role : std::string_view(device.role)] += device.management_ports - cabled[id];
  }
  std::vector<std::string> kinds;
  for (const auto& [role, ports] : bare) kinds.push_back(fmt::format("{} {}", grouped(ports), role));
  if (kinds.empty()) return;
  warnings.push_back(
      {"management-ports-left-out",
       fmt::format("{} management ports have no cable; {}", listed(kinds, "and"),
                   spec->ports_per_device.empty() ? "no other management switch stands within a cord's reach"
                                                  : "networks.management.ports_per_device leaves them out")});
}

void review_floor(const Plan& plan, Warnings& warnings) {
  const FloorSpec& floor = plan.scenario.floor;
  if (floor.panel_loss && plan.cabling.trunks.empty())
    warnings.push_back(
        {"unused-setting", "floor.panel_loss has no effect, as no link passes a panel; see floor.cabling"});
  if (floor.shuffles == ShuffleStyle::boxes && plan.cabling.box_of_cassette.empty())
    warnings.push_back({"unused-setting", "floor.shuffles has no effect, as no link passes a 2 x 2 shuffle"});
  for (const SystemGroup& group : plan.site.groups) {
    const Part& part = plan.catalog->part(group.model);
    if (floor.system_rack.max_weight && plan.catalog->systems[group.model].rack && !part.weight)
      warnings.push_back(
          {"unused-setting",
           fmt::format("floor.system_rack.max_weight is not checked for {}, whose weight is not known", part.name)});
  }
  for (const SegmentId id : plan.fabric.segments.ids()) {
    const std::optional<Margin>& margin = plan.cabling.margins[id];
    if (!margin || margin->fiber != Fiber::single_mode || margin->spare() >= plan.catalog->signal.margin) continue;
    warnings.push_back(
        {"thin-margin", fmt::format("the worst of the {} network's {} links has {} to spare, less than the {} that is "
                                    "usual for aging and repair",
                                    name_of(plan.fabric.segments[id].network), plan.fabric.segments[id].name,
                                    to_text(margin->spare()), to_text(plan.catalog->signal.margin))});
  }
}

}  // namespace

bool is_one_domain(const Plan& plan) {
  const std::optional<ScaleUp>& wiring = plan.catalog->systems[plan.site.groups[0].model].scale_up;
  return plan.site.systems() == 1 && wiring && wiring->domains == 1;
}

Warnings review(const Plan& plan) {
  Warnings all;
  review_systems(plan, all);
  review_recipe(plan, all);
  review_networks(plan, all);
  if (plan.sizing) all.insert(all.end(), plan.sizing->warnings.begin(), plan.sizing->warnings.end());
  review_management_ports(plan, all);
  for (const Warnings* stage : {&plan.fabric.warnings, &plan.floor.warnings, &plan.cabling.warnings})
    all.insert(all.end(), stage->begin(), stage->end());
  review_parts(plan, all);
  review_switch_power(plan, all);
  review_floor(plan, all);
  review_prices(plan, all);

  Warnings distinct;
  for (const Warning& warning : all) {
    if (std::ranges::count(distinct, warning.message, &Warning::message) == 0) distinct.push_back(warning);
  }
  return distinct;
}

}  // namespace fabricbom::core
