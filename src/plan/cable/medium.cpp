#include "plan/cable/medium.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "plan/cable/assemblies.hpp"
#include "plan/cable/optics.hpp"

namespace fabricbom::core {
namespace {

/// An unknown price loses to a known one. Passive copper is the exception: it has no electronics, and so costs less
/// than two modules and a fiber whatever its price.
bool beats(const Cost& assembly, Category category, const Cost& best, bool best_is_optics, Goal goal) {
  if (goal == Goal::power && assembly.power != best.power) return assembly.power < best.power;
  if (assembly.unpriced > 0 && best_is_optics) return category == Category::dac || best.unpriced > 0;
  if (assembly.unpriced > 0 || best.unpriced > 0) return assembly.unpriced < best.unpriced;
  return assembly.price < best.price;
}

bool pins_a_fiber(const Pin& pin, const Catalog& catalog) {
  return std::ranges::any_of(catalog.cables, [&](const CableFamily& family) {
    return family.category == Category::fiber && has_among(pin.cable, family, catalog);
  });
}

}  // namespace

Solution choose_medium(const Bundle& bundle, const Catalog& catalog) {
  Shortlists own;
  return choose_medium(bundle, catalog, own);
}

Solution choose_medium(const Bundle& bundle, const Catalog& catalog, Shortlists& shortlists) {
  if (bundle.cages[0]->form == catalog.management_socket) {
    AssemblyChoice cord = choose_assembly(bundle, Category::twisted_pair, catalog);
    return {.best = std::move(cord.choice),
            .breach = Breach{Breach::Stage::length, Rule::copper_reach, cord.verdict.reason}};
  }
  const MediaRule& rule = bundle.segment->rule;
  Solution solution;
  if (rule.pin.cable.empty() || pins_a_fiber(rule.pin, catalog)) {
    OpticsChoice optics = choose_optics(bundle, catalog, shortlists);
    solution.best = std::move(optics.choice);
    solution.breach = std::move(optics.breach);
  } else if (!rule.pin.lower.empty() || !rule.pin.upper.empty()) {
    const PartChoice module = rule.pin.lower.empty() ? rule.pin.upper[0] : rule.pin.lower[0];
    return {.breach = Breach{
                Breach::Stage::cage, Rule::breakout,
                fmt::format("{} brings its own ends, which leave no cage for {}",
                            catalog.datasheets[rule.pin.cable[0].entry].name, catalog.datasheets[module.entry].name)}};
  }
  const bool no_optics = !solution.best;
  bool best_is_optics = !no_optics;
  for (const Category category : assembly_categories) {
    AssemblyChoice assembly = choose_assembly(bundle, category, catalog, no_optics);
    solution.verdicts[category] = assembly.verdict;
    if (assembly.breach) keep_furthest(solution.breach, std::move(*assembly.breach));
    if (!assembly.choice ||
        (solution.best && !beats(assembly.choice->cost, category, solution.best->cost, best_is_optics, rule.goal)))
      continue;
    if (std::exchange(best_is_optics, false)) solution.optics = std::move(solution.best);
    solution.best = std::move(assembly.choice);
  }
  return solution;
}

std::string remedy_for(const Breach& breach, const Bundle& bundle, const Catalog& catalog) {
  const MediaRule& rule = bundle.segment->rule;
  std::vector<std::string> ways;
  const auto try_without = [&](bool is_set, const char* advice, const auto& relax) {
    Segment segment = *bundle.segment;
    relax(segment.rule);
    Bundle relaxed = bundle;
    relaxed.segment = &segment;
    const std::optional<MediaChoice> choice = is_set ? choose_medium(relaxed, catalog).best : std::nullopt;
    if (!choice) return;
    std::vector<std::string> names;
    const auto name = [&](PartId part) {
      if (part.valid() && std::ranges::count(names, catalog.parts[part].name) == 0)
        names.push_back(catalog.parts[part].name);
    };
    for (const PartId module : choice->modules) name(module);
    name(std::ranges::max(choice->cables, {}, [&](const Cable& cable) {
           return catalog.parts[cable.part].length;
         }).part);
    ways.push_back(fmt::format("{}, which gives {}", advice, listed(names, "and")));
  };
  try_without(rule.has_pin(), "remove `pin`", [](MediaRule& own) {
    own.pin = {};
    std::tie(own.media, own.fiber) = own.without_pin;
  });
  try_without(rule.fiber != FiberChoice::any, "set `fiber: any`", [](MediaRule& own) { own.fiber = FiberChoice::any; });
  try_without(rule.media == Media::optical, "set `media: cheapest`",
              [](MediaRule& own) { own.media = Media::cheapest; });
  try_without(!rule.makers.empty(), "remove `makers`", [](MediaRule& own) { own.makers = {}; });
  try_without(!rule.avoid.empty(), "remove `avoid`", [](MediaRule& own) { own.avoid = {}; });
  try_without(!rule.lengths.empty(), "remove `lengths`", [](MediaRule& own) { own.lengths = {}; });
  try_without(!rule.discontinued, "set `discontinued: true`", [](MediaRule& own) { own.discontinued = true; });
  if (breach.rule == Rule::loss_budget)
    ways.emplace_back("lower floor.panel_loss with low-loss connectors, or use `cabling: direct`");
  if (!ways.empty()) return joined(ways, "; or ");
  if (breach.stage >= Breach::Stage::length)
    return fmt::format("make the run shorter with `{}`, or add longer-reach parts with --catalog",
                       bundle.segment->stated_run ? "distance" : "floor");
  if (breach.rule == Rule::lane_rate) return "use a switch with the same lane rate at this speed";
  if (breach.stage == Breach::Stage::fiber)
    return "use a speed at which each link has a connector of its own, such as `uplink_speed: 400G`, or add parts with "
           "--catalog";
  return "use another speed, or add a transceiver with --catalog (another maker's needs `hosts` and `prefer_makers`)";
}

}  // namespace fabricbom::core
