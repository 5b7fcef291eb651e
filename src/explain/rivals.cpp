#include "explain/rivals.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "plan/cable/assemblies.hpp"
#include "plan/cable/given_media.hpp"
#include "plan/cable/medium.hpp"
#include "plan/cable/optics.hpp"

namespace fabricbom::core {
namespace {

struct Rival {
  std::string name;
  std::optional<MediaChoice> choice;
  std::string obstacle;
};

/// As people know it: "multimode", "LPO" or "DR".
std::string kind_of(const ModuleModel& module) {
  if (module.retiming != Retiming::both) return module.retiming == Retiming::none ? "LPO" : "LRO";
  return module.fiber == Fiber::multimode ? "Multimode" : uppercase(module.optics);
}

/// From the commonly cheapest on: optics go by their shortest reach, linear ones first.
std::vector<Rival> rivals_for(const Bundle& bundle, const Catalog& catalog) {
  std::vector<Rival> rivals;
  for (const Category category : assembly_categories) {
    AssemblyChoice assembly = choose_assembly(bundle, category, catalog);
    rivals.push_back({std::string(title_of(category)), std::move(assembly.choice), assembly.verdict.reason});
  }
  std::vector<const ModuleModel*> modules;
  for (const ModuleModel& module : catalog.modules) modules.push_back(&module);
  std::ranges::stable_sort(modules, {}, [](const ModuleModel* module) {
    return std::tuple(module->fiber != Fiber::multimode, -static_cast<int>(module->retiming), module->reach);
  });
  for (const ModuleModel* module : modules) {
    const std::string kind = kind_of(*module);
    if (std::ranges::count(rivals, kind, &Rival::name) > 0) continue;
    // An LRO faces retimed modules too, but is compared as a pair.
    OpticsChoice optics = choose_optics(bundle, catalog, [&](const ModuleModel& own) { return kind_of(own) == kind; });
    rivals.push_back({kind, std::move(optics.choice), optics.breach ? optics.breach->reason : ""});
  }
  return rivals;
}

std::string cost_text(const Cost& cost, const Catalog& catalog) {
  const std::string known = to_text(catalog.amount(cost.price));
  const std::string unknown = counted(cost.unpriced, "part") + " of unknown price";
  const std::string price = cost.unpriced == 0 ? known : cost.price == Money{} ? unknown : known + " plus " + unknown;
  return fmt::format("{} and {}", price, to_text(cost.power));
}

std::vector<std::string> rival_steps(const Bundle& bundle, const MediaChoice& chosen, const Plan& plan) {
  const Catalog& catalog = *plan.stock;
  const MediaRule& rule = bundle.segment->rule;
  if (rule.has_pin()) return {"Its parts are pinned, so no other medium was tried."};
  std::vector<std::string> steps;
  bool passed = false;
  for (const Rival& rival : rivals_for(bundle, catalog)) {
    const bool is_chosen = rival.choice && rival.choice->modules == chosen.modules &&
                           rival.choice->cables[0].part == chosen.cables[0].part;
    if (is_chosen || (passed && !rival.choice)) {
      passed = true;
      continue;
    }
    if (!rival.choice) {
      steps.push_back(fmt::format("Why not {}: {}.", rival.name, rival.obstacle));
      continue;
    }
    const Cost& cost = rival.choice->cost;
    const char* why =
        cost.past_panels > chosen.cost.past_panels ? ", but no trunk has its connectors"
        : chosen.modules[0].valid() && rival.choice->modules[0].valid() && cost.maker_rank > chosen.cost.maker_rank
            ? ", with parts of a maker that is not preferred"
        : rule.goal == Goal::power ? "; the goal is power"
                                   : "";
    steps.push_back(fmt::format("{} would take {}{}.", rival.name, cost_text(cost, *plan.catalog), why));
    if (passed) break;
  }
  return steps;
}

}  // namespace

MediumRivals::MediumRivals(const Plan& plan)
    : plan_(plan), reader_(plan, plan.floor, plan.scenario.floor, *plan.stock) {}

const MediumRivals::Judged& MediumRivals::judge(std::uint32_t bundle_index) {
  const auto [known, is_new] = judged_.try_emplace(bundle_index);
  if (!is_new) return known->second;
  Bundle bundle = reader_.read(plan_.bundles.links[bundle_index]);
  Shortlists shortlists;
  const bool needs_trunks = plan_.scenario.floor.structured();
  solve_bundle(bundle, needs_trunks, *plan_.stock, shortlists);  // which settles whether it goes through panels
  const Solution usual = choose_medium(bundle, *plan_.stock, shortlists);
  const MediaChoice chosen = with_given_parts(usual, bundle, *plan_.catalog).best.value();
  if (!usual.best || usual.best->modules != chosen.modules ||
      !std::ranges::equal(usual.best->cables, chosen.cables, {}, &Cable::part, &Cable::part))
    return known->second = {"Its parts are those that the plan's tables give.", {}};
  return known->second = {fmt::format("Its bundle of {} and {}, with runs of up to {}, takes {}{}.",
                                      counted(count_of(bundle.cages), "cage"), counted(count_of(bundle.wires), "link"),
                                      to_text(bundle.longest_run()), cost_text(chosen.cost, *plan_.catalog),
                                      chosen.legs.empty() ? "" : ", without its share of trunks and panels"),
                          rival_steps(bundle, chosen, plan_)};
}

std::vector<std::string> MediumRivals::explain(LinkId link) {
  const Fabric& fabric = plan_.fabric;
  if (fabric.kind_of(fabric.links[link].a).form == plan_.stock->management_socket) return {};
  const Judged& judged = judge(plan_.bundles.of_link[link.index]);
  std::vector<std::string> steps = judged.rivals;
  steps.insert(steps.begin(), fmt::format("The longest is {} to {}. {}", fabric.full_name(fabric.links[link].a),
                                          fabric.full_name(fabric.links[link].b), judged.choice));
  return steps;
}

}  // namespace fabricbom::core
