#include "choosing/search/search_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/terminal/text_table.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/plan_json.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

std::vector<std::string> sets_of(const Overrides& overrides) {
  std::vector<std::string> sets;
  for (const Override& change : overrides) {
    // A key that a later change takes out again is not in the file.
    const bool is_undone = std::any_of(&change + 1, overrides.data() + overrides.size(), [&](const Override& later) {
      return later.removes && (change.key + ".").starts_with(later.key + ".");
    });
    if (!change.removes && !is_undone) sets.push_back(change.key + "=" + change.value);
  }
  return sets;
}

std::string media_text(const MediaRule& rule) {
  const char* medium = rule.media == Media::optical ? "optical" : rule.goal == Goal::power ? "least W" : "cheapest";
  return fmt::format("{}{}", medium,
                     rule.fiber == FiberChoice::any           ? ""
                     : rule.fiber == FiberChoice::single_mode ? ", SM"
                                                              : ", MM");
}

Table front_table(const Optimum& optimum, std::size_t most) {
  return {
      {{"switch", "Switch"},
       {"planes", "Planes"},
       {"tiers", "Tiers"},
       {"leaf_down", "Down"},
       {"leaf_up", "Up"},
       {"pod_leaves", "Pod"},
       {"placement", "Placement"},
       {"media", "Media"},
       {"compute_switches", "Switches"},
       {"network_price", "Network price"},
       {"network_power_kw", "Network kW"},
       {"blast_radius", "Blast (GPUs)"}},
      [&optimum, most](const RowSink& sink) {
        for (const PlannedDesign& design : std::span(optimum.front).first(std::min(most, optimum.front.size()))) {
          const NetworkTotals& compute = design.compute;
          sink({design.traits.switches, compute.planes, compute.tiers, compute.leaf_down, compute.leaf_up,
                unless_zero(design.traits.pod_leaves), name_of(design.placement), media_text(design.media),
                compute.switches(),
                at_least_if(design.networks.unpriced_lines > 0, Amount{design.networks.price, optimum.best.currency}),
                whole_kilowatts(design.networks.power), design.traits.blast_radius});
        }
      }};
}

std::string limits_text(const DesignBrief& brief) {
  std::vector<std::string> planes;
  for (const Count count : brief.planes) planes.push_back(std::to_string(count));
  std::vector<std::string> limits{
      "the same GPUs and bandwidth",
      listed(planes, "or") + (planes == std::vector<std::string>{"1"} ? " plane" : " planes"),
      fmt::format("at most {} oversubscription", to_text(brief.oversubscription.value()))};
  if (brief.blast_radius) limits.push_back("a blast radius of at most " + counted(*brief.blast_radius, "GPU"));
  if (!brief.makers.empty()) limits.push_back("parts from " + listed(brief.makers, "or"));
  if (brief.grow_to) limits.push_back("room for " + counted(*brief.grow_to, "GPU"));
  if (brief.whole_racks) limits.emplace_back("whole racks per leaf");
  for (const Choice kept : brief.kept) limits.push_back(fmt::format("its own {}", name_of(kept)));
  return listed(limits, "and");
}

std::string search_text(const Optimum& optimum) {
  const Count switches = optimum.best.compute()->switches();
  const std::string bound = fmt::format(
      "With no port left over, these switches and tiers would take {}; this design has {}, which is {:.1f}% more.",
      counted(optimum.fewest_switches, "switch", "switches"), grouped(switches),
      (quotient(switches, optimum.fewest_switches) - 1) * 100);
  const std::string rest =
      optimum.open == 0
          ? "None of the others can do better, so this is the best of them."
          : fmt::format("{} cannot do better, and {} were passed over on an estimate; --plans N plans more.",
                        grouped(optimum.designs - optimum.planned - optimum.open), grouped(optimum.open));
  const std::string unranked = optimum.not_ranked.empty()
                                   ? ""
                                   : fmt::format(" Designs that need more of {} were not ranked, for want of a price.",
                                                 names_text(optimum.not_ranked));
  return wrapped(bound, 0, 2) +
         wrapped(fmt::format("Of {} that were sized, {} were planned in full. {}{}", counted(optimum.designs, "design"),
                             grouped(optimum.planned), rest, unranked),
                 0, 2);
}

/// The answer, before its figures.
std::string optimum_sentence(const Optimum& optimum) {
  if (sets_of(optimum.front[0].overrides).empty()) return "Nothing that was planned beats the scenario as it is.";
  const auto figure = [](const Outline& outline, std::string_view key) {
    return to_text(only(outline_readings(outline), {key}).front().value);
  };
  const auto change = [&](std::string_view key, std::string_view unit) {
    return fmt::format("{}{}{}", figure(optimum.best, key), unit,
                       optimum.start ? fmt::format(" (now {}{})", figure(*optimum.start, key), unit) : "");
  };
  return fmt::format("The best compute network has {} x {}. The networks then cost {} and take {}.",
                     figure(optimum.best, "compute_switches"), optimum.best.traits.switches,
                     change("network_price", ""), change("network_power_kw", " kW"));
}

}  // namespace

std::string optimum_text(const Optimum& optimum) {
  constexpr std::size_t most_rows = 12;
  const std::vector<std::string_view> keys{
      "switch",        "planes",        "tiers",          "oversubscription", "leaf_down",        "leaf_up",
      "pod_leaves",    "leaves",        "spines",         "superspines",      "compute_switches", "modules_per_gpu",
      "compute_price", "network_price", "unpriced_lines", "network_power_kw", "cost_per_year"};
  const Aim aim = optimum.brief.aim;
  std::string text =
      wrapped(optimum_sentence(optimum), 0, 2) + "\n" +
      wrapped(fmt::format("The least {} for {}, with {}", aim == Aim::ownership ? "cost of ownership" : name_of(aim),
                          counted(optimum.best.gpus, "GPU"), limits_text(optimum.brief)),
              0, 2);
  const Readings best = only(outline_readings(optimum.best), keys);
  text += table_text(optimum.start
                         ? side_by_side("", {"Current", "Best"}, {only(outline_readings(*optimum.start), keys), best})
                         : side_by_side("", {"Best"}, {best}));
  if (!optimum.start_obstacle.empty())
    text += wrapped(fmt::format("As it is, the scenario {}: {}.",
                                optimum.start ? "is outside the limits" : "cannot be built", optimum.start_obstacle),
                    2, 4);
  const std::vector<std::string> sets = sets_of(optimum.front[0].overrides);
  if (!sets.empty())
    text += wrapped("Under networks.compute: " + replace_all(joined(sets, ", "), "networks.compute.", ""), 2, 4);
  if (!optimum.worse.empty()) text += "\nWhat got worse\n";
  for (const std::string& trade_off : optimum.worse) text += wrapped(trade_off, 2, 4);
  const Table front = without_empty_columns(front_table(optimum, most_rows));
  std::vector<std::string_view> columns;
  for (const Column& column : front.columns) {
    if (column.key != "planes" || optimum.brief.planes.size() > 1) columns.emplace_back(column.key);
  }
  text += "\nThe winner, and the Pareto-optimal designs in price, power and blast radius\n" +
          table_text(in_whole_money(with_columns(front, columns)));
  if (optimum.front.size() > most_rows)
    text += fmt::format("  and {} more, in --json\n", optimum.front.size() - most_rows);
  return text + "\n" + search_text(optimum);
}

std::string optimum_json(const Optimum& optimum, const std::string& scenario) {
  Json front = to_json(front_table(optimum, optimum.front.size()));
  for (std::size_t index = 0; index < optimum.front.size(); ++index) {
    const PlannedDesign& design = optimum.front[index];
    put_cell(front[index], "cost_per_year",
             optimum.best.ownership.systems_priced
                 ? at_least_if(!design.unpriced.empty(), whole_amount(design.cost_a_year, {}))
                 : Cell{});
    front[index]["set"] = sets_of(design.overrides);
  }
  return json_text(
      {{"goal", name_of(optimum.brief.aim)},
       {"currency", optimum.best.currency.name()},
       {"start", optimum.start ? readings_json(outline_readings(*optimum.start)) : Json()},
       {"start_obstacle", to_json(unless_empty(optimum.start_obstacle))},
       {"best", readings_json(outline_readings(optimum.best))},
       {"worse", optimum.worse},
       {"front", front},
       {"fewest_switches", optimum.fewest_switches},
       {"designs", {{"sized", optimum.designs}, {"planned", optimum.planned}, {"passed_over", optimum.open}}},
       {"scenario_yaml", scenario},
       {"warnings", to_json(warnings_table(optimum.best.warnings))}});
}

std::string largest_text(const LargestSite& largest, const Report& report) {
  const Readings readings = only(outline_readings(outline_of(report)),
                                 {"gpus", "system_racks", "network_racks", "tiers", "compute_switches", "network_price",
                                  "price", "unpriced_lines", "power_kw", "max_power_kw", "facility_power_kw"});
  std::vector<std::string> sets;
  for (const SystemSpec& system : report.plan.scenario.systems)
    sets.push_back(fmt::format("--set systems.{}.count={}", system.name, *system.size));
  return fmt::format("The most that fit: {} in {}\n", counted(report.plan.site.gpus, "GPU"),
                     counted(report.plan.site.racks, "rack")) +
         table_text(side_by_side("", {""}, {readings})) +
         wrapped(fmt::format("Limited by {}: {}.", largest.limited_by, largest.next), 0, 2) +
         wrapped("Plan it with " + joined(sets, " "), 0, 2);
}

std::string largest_json(const LargestSite& largest, const Report& report) {
  Json systems = Json::object();
  for (const SystemSpec& system : report.plan.scenario.systems) systems[system.name] = *system.size;
  return json_text({{"gpus", report.plan.site.gpus},
                    {"systems", systems},
                    {"limited_by", largest.limited_by},
                    {"next", largest.next},
                    {"totals", totals_json(report)},
                    {"figures", readings_json(outline_readings(outline_of(report)))},
                    {"warnings", to_json(warnings_table(report.plan.warnings))}});
}

}  // namespace fabricbom::core
