#include <fmt/core.h>

#include "catalog/read/catalog_values.hpp"
#include "choosing/search/commands.hpp"
#include "choosing/search/measured_step.hpp"
#include "choosing/search/search_view.hpp"
#include "command/shared_flags.hpp"
#include "formats/files/output_file.hpp"
#include "formats/terminal/progress_line.hpp"
#include "formats/yaml/values.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct OptimizeArguments {
  ScenarioArguments scenario;
  std::optional<std::string> output;
  std::optional<std::string> goal;
  std::optional<std::string> oversubscription;
  std::optional<std::string> blast_radius;
  std::optional<std::string> grow_to;
  std::optional<std::string> plans;
  std::vector<std::string> planes;
  std::vector<std::string> makers;
  std::vector<std::string> keep;
  bool whole_racks = false;
  bool json = false;
};

DesignBrief read_brief(const OptimizeArguments& arguments, const Catalog& catalog) {
  DesignBrief brief{.whole_racks = arguments.whole_racks};
  if (arguments.goal)
    brief.aim =
        same_name(*arguments.goal, "tco") ? Aim::ownership : read_enum<Aim>(argument("--goal", *arguments.goal));
  if (arguments.oversubscription)
    brief.oversubscription = read_ratio(argument("--max-oversubscription", *arguments.oversubscription));
  if (arguments.blast_radius)
    brief.blast_radius = Whole{1, limits::gpus}(argument("--max-blast-radius", *arguments.blast_radius));
  if (arguments.grow_to) brief.grow_to = Whole{1, limits::gpus}(argument("--grow-to", *arguments.grow_to));
  if (arguments.plans) brief.most_plans = Whole{1, 1'000'000}(argument("--plans", *arguments.plans));
  std::set<Count> planes;
  for (const std::string& word : arguments.planes) planes.insert(Whole{1, limits::planes}(argument("--planes", word)));
  brief.planes.assign(planes.begin(), planes.end());
  for (const std::string& word : arguments.makers)
    brief.makers.push_back(find_maker(catalog, argument("--makers", word)));
  for (const std::string& word : arguments.keep) brief.kept.insert(read_enum<Choice>(argument("--keep", word)));
  if (arguments.scenario.network_switch) brief.kept.insert(Choice::network_switch);
  return brief;
}

void run_optimize(const OptimizeArguments& arguments, std::ostream& out, std::ostream& err) {
  const std::optional<std::string>& output = arguments.output;
  if (output)
    check_output(*output, lowercase(*output).ends_with(".yml") ? ".yml" : ".yaml",
                 {arguments.scenario.file.value_or("")});
  OpenScenario scenario = open_scenario(arguments.scenario);
  scenario.drop_design();
  Optimum optimum = find_optimum(fitted_once(scenario.reader()), read_brief(arguments, *scenario.request().catalog),
                                 progress_on(err));
  optimum.best.warnings = design_warnings(optimum.best.warnings);
  const std::string file = scenario.document().text(optimum.front[0].overrides);
  if (output) publish_file(*output, file);
  out << (arguments.json ? optimum_json(optimum, file) : optimum_text(optimum));
  const bool has_own_parts = !scenario.library().catalog.own_files.empty();
  if (output && !arguments.json)
    out << fmt::format("\nWrote {}{}\n", printable(*output),
                       has_own_parts ? "; plan it with the same --catalog and --prices" : "");
  out.flush();
  err << warnings_text(optimum.best.warnings);
}

}  // namespace

Command optimize_command() {
  const auto given = std::make_shared<OptimizeArguments>();
  return {
      .name = "optimize",
      .summary = "Find the best compute network within your limits",
      .flags = {scenario_flags(given->scenario),
                {"-o,--output", &given->output, "FILE", "Write the winner as a scenario"},
                {"--goal", &given->goal, "GOAL", "price (the default), power or ownership"},
                {"--max-oversubscription", &given->oversubscription, "RATIO", "By default the scenario's"},
                {"--max-blast-radius", &given->blast_radius, "GPUS",
                 "The most that one switch's failure may cut off or degrade"},
                {"--makers", &given->makers, "NAMES", "The only makers of switches, transceivers and cables",
                 with_commas},
                {"--grow-to", &given->grow_to, "GPUS", "A size that the same leaves, pods and tiers must reach"},
                {"--whole-racks", &given->whole_racks, "", "No rack's hosts are parted between the leaves of a rail"},
                {"--planes", &given->planes, "COUNTS", "The planes to try, such as 1,2,4; by default the scenario's",
                 with_commas},
                {"--keep", &given->keep, "CHOICES", "Leave as they are: leaf, pod, tiers, switch, placement, media",
                 with_commas},
                {"--plans", &given->plans, "N", "Plan up to so many designs in full"},
                json_flag(given->json)},
      .footer = R"(--switch names the switch and keeps it. A scenario file's switch is only where the search starts.

Examples:
  fabricbom optimize site.yaml -o best.yaml
  fabricbom optimize --system gb300-nvl72 --gpus 100000 --topology cisco-gb300 --keep switch
  fabricbom optimize site.yaml --goal power --whole-racks --makers NVIDIA --grow-to 36k)",
      .run = run_with(given, run_optimize)};
}

}  // namespace fabricbom::core
