#include "routes/form_choices.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/parallel.hpp"
#include "planner/planner.hpp"
#include "routes/scenario_form.hpp"
#include "scenario/read/scenario_reader.hpp"

namespace fabricbom::core {
namespace {

std::string protocol_in_words(Protocol protocol) { return protocol == Protocol::ethernet ? "Ethernet" : "InfiniBand"; }

Json choice_of(std::string_view value, std::string_view label, std::string_view group = {}) {
  return {{"value", value}, {"label", label}, {"group", group}};
}

Json switch_choice(const SwitchModel& model, const Part& part) {
  const CageGroup& cages = model.cages.front();
  const Speed speed = std::ranges::max(cages.modes, {}, &Mode::total).total();
  const std::string protocol = protocol_in_words(model.protocol);
  return choice_of(part.name,
                   fmt::format("{} {}: {}, {} × {}{}", part.maker, part.name, protocol, cages.count, to_text(speed),
                               model.optics         ? ", co-packaged optics"
                               : model.card.valid() ? ", chassis"
                                                    : ""),
                   protocol);
}

/// Of a design that can be built, its compute network in words.
struct Trial {
  std::string protocol;
  std::string hardware;
};

Trial trial_of(const Plan& plan) {
  const NetworkSpec* compute = plan.scenario.network(NetworkKind::compute);
  if (compute == nullptr) return {};
  const SwitchModel& leaf = plan.catalog->switches[*compute->hardware(Tier::leaf).model];
  const Part& part = plan.catalog->parts[leaf.part];
  return {protocol_in_words(leaf.protocol), leaf.generic ? "generic switches" : part.maker + " " + part.name};
}

/// Whether there are ports enough shows in the arithmetic of the whole site, and whether any cable fits them in the
/// plan of a small one.
std::optional<Trial> try_choice(const OpenScenario& scenario, const Override& choice) {
  constexpr Count small_site_gpus = 288;
  const auto sized = [](Request request) {
    Plan plan;
    plan.catalog = std::move(request.catalog);
    plan.scenario = std::move(request.scenario);
    size_plan(plan);
    return plan;
  };
  const Expected<Plan> whole = attempt([&] { return sized(scenario.request({choice})); });
  if (!whole) return std::nullopt;
  if (whole->site.gpus <= small_site_gpus)
    return try_plan({whole->catalog, whole->scenario}) ? std::optional(trial_of(*whole)) : std::nullopt;
  const Expected<Request> small = attempt([&] {
    Overrides changes{choice};
    for (const char* key : {"floor", "phases", "growth", "networks.dci", "naming"})
      changes.push_back({.key = key, .removes = true});
    const Count systems =
        std::max(count_of(whole->site.groups), whole->site.systems() * small_site_gpus / whole->site.gpus);
    Request request = resized(scenario.request(changes), systems);
    sized(request);
    return request;
  });
  // Some settings are only for a large site.
  return !small || try_plan(*small) ? std::optional(trial_of(*whole)) : std::nullopt;
}

}  // namespace

Json catalog_choices(const Library& library) {
  const Catalog& catalog = library.catalog;
  Json choices;
  for (const SystemModel& model : catalog.systems) {
    const Part& part = catalog.parts[model.part];
    if (part.maker != generic_maker)
      choices["system"].push_back(
          choice_of(part.name, part.description.empty() ? part.name : part.description, part.maker));
  }
  for (const SwitchModel& model : catalog.switches) {
    if (!model.generic) choices["switch"].push_back(switch_choice(model, catalog.parts[model.part]));
  }
  for (const Node& node : library.recipes) {
    const Recipe recipe = read_recipe(node);
    choices["recipe"].push_back(choice_of(recipe.name, recipe.name + ": " + recipe.description,
                                          recipe.published ? "Published designs" : "For any size"));
  }
  choices["recipe"].push_back(
      choice_of(Recipe().name, "No recipe: only the networks that you describe", "For any size"));
  for (const Datasheet& sheet : catalog.datasheets) {
    if (sheet.kind == "model" || sheet.kind == "gpu-model")
      choices[sheet.kind].push_back(choice_of(sheet.name, sheet.description));
  }
  return choices;
}

Json workable_choices(const OpenScenario& scenario) {
  const Json catalog = catalog_choices(scenario.library());
  Json offered{{"recipe", catalog["recipe"]},
               {"switch", catalog["switch"]},
               {"media",
                {choice_of(name_of(Media::cheapest), "Copper where it reaches"),
                 choice_of(name_of(Media::optical), "All optical")}}};
  for (const Count planes : {1, 2, 4, 8})
    offered["planes"].push_back(choice_of(std::to_string(planes), counted(planes, "plane")));
  offered["oversubscription"].push_back(choice_of("1:1", "1:1, non-blocking"));
  for (const char* ratio : {"3:2", "2:1", "3:1", "4:1", "7:1"})
    offered["oversubscription"].push_back(choice_of(ratio, ratio));

  Json workable = Json::object();
  for (const FormField& field : fields_of(scenario.document().keys())) {
    if (!offered.contains(field.name)) continue;
    const Json& choices = offered[field.name];
    std::vector<std::optional<Trial>> trials(choices.size());
    in_parallel(count_of(trials), [&](Count index) {
      trials[index] = try_choice(scenario, {field.key, choices[index]["value"], field.name});
    });
    workable[field.name] = Json::array();
    for (std::size_t index = 0; index < trials.size(); ++index) {
      const std::optional<Trial>& trial = trials[index];
      if (!trial) continue;
      Json& choice = workable[field.name].emplace_back(choices[index]);
      if (field.name == "recipe" && !trial->protocol.empty())
        choice["label"] =
            fmt::format("{} on {}: {}", trial->protocol, trial->hardware, choice["value"].get<std::string>());
    }
  }
  return workable;
}

}  // namespace fabricbom::core
