#include <fmt/core.h>

#include <algorithm>

#include "choosing/compare/commands.hpp"
#include "choosing/compare/comparison_html.hpp"
#include "choosing/compare/comparison_tables.hpp"
#include "choosing/compare/comparison_view.hpp"
#include "choosing/compare/variations.hpp"
#include "choosing/search/limit_arguments.hpp"
#include "command/saved_totals.hpp"
#include "command/shared_flags.hpp"
#include "formats/csv/csv.hpp"
#include "formats/files/text_file.hpp"
#include "formats/html/templates_reader.hpp"
#include "formats/terminal/progress_line.hpp"
#include "formats/xlsx/workbook.hpp"
#include "formats/yaml/values.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct CompareArguments {
  ScenarioArguments scenario;  ///< what all the scenarios share
  std::vector<std::string> files;
  std::vector<std::string> systems;
  std::vector<std::string> variants;
  std::optional<std::string> hold;
  LimitArguments limits;
  std::vector<std::string> outputs;
  std::optional<std::string> templates;
  std::optional<std::string> moves;
  bool json = false;
};

struct Contender {
  Request request;
  std::string file;
  std::optional<Node> saved_totals;
};

std::vector<Contender> read_contenders(const CompareArguments& arguments) {
  ScenarioArguments shared = arguments.scenario;
  if (!arguments.files.empty() && (!arguments.systems.empty() || shared.racks))
    reject({}, "usage", "--system and --racks stand in place of scenario files, not beside them",
           "use --gpus N to give the files one size");
  const bool has_size = shared.gpus || shared.racks || arguments.limits.power || arguments.limits.budget;
  if (arguments.files.empty() && !has_size)
    reject({}, "usage", "there is nothing to compare",
           "give two or more scenario files, or a size: fabricbom compare --gpus 100000");
  // The size then comes from what is held.
  if (!arguments.files.empty()) shared.gpus.reset();
  if (arguments.files.empty() && !shared.gpus && !shared.racks) shared.racks = "64";

  std::vector<Contender> contenders;
  const auto add = [&](const OpenScenario& scenario, const std::string& name, const std::string& file) {
    const Node* saved = scenario.document().saved_totals();
    contenders.push_back({scenario.request(), file, saved != nullptr ? std::optional(*saved) : std::nullopt});
    std::string& own_name = contenders.back().request.scenario.name;
    if (!name.empty()) own_name = name;
    if (contenders.size() > 1) return;
    for (const std::string& variant : arguments.variants) {
      Overrides changes;
      for (const std::string& assignment : split(variant, ';')) {
        changes.push_back(parse_override(std::string(trimmed(assignment)), "--with"));
        changes.back().key = full_key(changes.back().key, scenario.document().only_entry());
        const bool resizes = arguments.hold || arguments.limits.power || arguments.limits.budget ||
                             (arguments.scenario.gpus && !file.empty());
        if (resizes && !entry_sized_by(changes.back().key).empty())
          reject(argument_place(changes.back().origin), "conflict", "this size would give way to the one that is held",
                 "leave out this change, or hold nothing");
      }
      contenders.push_back({scenario.request(changes)});
      contenders.back().request.scenario.name = valid_utf8(variant);
    }
  };
  if (count_of(arguments.files) + count_of(arguments.systems) + count_of(arguments.variants) >
      limits::compared_scenarios)
    reject({}, "limit", fmt::format("compare takes at most {} scenarios", limits::compared_scenarios),
           "use `sweep` for more");
  for (const std::string& file : arguments.files) {
    shared.file = file;
    add(open_scenario(shared), "", file);
  }
  for (const std::string& system : arguments.systems) {
    shared.system = system;
    add(open_scenario(shared), valid_utf8(system), "");
  }
  for (const Variant& variant : contenders.empty() ? usual_comparison() : std::vector<Variant>{})
    add(open_scenario(shared, variant.overrides), variant.name, "");
  if (contenders.size() < 2)
    reject({}, "usage", "there is only one scenario to compare",
           "add another, or a change to this one, such as --with planes=1");
  return contenders;
}

/// Scenarios of one name go by their files, and else by their numbers.
void make_names_distinct(std::vector<Contender>& contenders) {
  for (const bool by_file : {true, false}) {
    std::vector<std::string> names;
    names.reserve(contenders.size());
    for (const Contender& contender : contenders) names.push_back(contender.request.scenario.name);
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (std::ranges::count(names, names[index]) == 1 || (by_file && contenders[index].file.empty())) continue;
      contenders[index].request.scenario.name =
          by_file ? valid_utf8(contenders[index].file) : fmt::format("{} ({})", names[index], index + 1);
    }
  }
}

Baseline read_baseline(const CompareArguments& arguments, const Scenario& first) {
  Baseline baseline{.allowed = read_limits(arguments.limits, first)};
  if (arguments.hold) baseline.held = read_enum<Held>(argument("--hold", *arguments.hold));
  const std::optional<std::string>& gpus = arguments.scenario.gpus;
  if (baseline.allowed.power || baseline.allowed.budget) {
    if (gpus || arguments.scenario.racks || baseline.held == Held::gpus)
      reject({}, "usage", "--power and --budget give the size, so the GPUs cannot be held too",
             "keep one; `--gpus N --hold power` holds the first scenario's power");
    if (!baseline.held) baseline.held = baseline.allowed.power ? Held::power : Held::budget;
  }
  if (gpus && !arguments.files.empty()) {
    if (baseline.held.value_or(Held::gpus) != Held::gpus)
      reject({}, "usage", "with files, --gpus is the size that is held", "leave out --gpus or --hold");
    baseline.held = Held::gpus;
    baseline.gpus = Whole{1, limits::gpus}(argument("--gpus", *gpus));
  }
  if (arguments.limits.power_basis && baseline.held != Held::power && !baseline.allowed.power)
    reject({}, "usage", "--power-basis says what power is held, but none is", "add --hold power or --power 100MW");
  return baseline;
}

bool is_page(const std::string& path) { return lowercase(path).ends_with(".html"); }

/// A path with no ending is a folder, which gets both files.
std::vector<std::string> files_to_write(const CompareArguments& arguments) {
  std::vector<std::string> files;
  for (const std::filesystem::path output : arguments.outputs) {
    std::error_code ignored;
    if (output.empty() || (output.has_extension() && !std::filesystem::is_directory(output, ignored))) {
      if (!is_page(output)) check_output(output, ".xlsx", arguments.scenario.price_lists);
      files.push_back(output);
      continue;
    }
    if (std::filesystem::exists(output / "plan.json", ignored))
      reject({}, "usage", fmt::format("{} holds a plan, whose report.html this would replace", output.string()),
             "choose another folder, or name the file: -o compare.html");
    files.insert(files.end(), {output / "compare.xlsx", output / "report.html"});
  }
  if (arguments.templates && std::ranges::none_of(files, is_page))
    reject({}, "usage", "--templates is for a report, which is not written", "add -o FILE.html");
  return files;
}

void run_compare(const CompareArguments& arguments, std::ostream& out, std::ostream& err) {
  std::vector<std::string> written = files_to_write(arguments);
  const Templates templates = read_templates(arguments.templates);
  if (arguments.moves) check_output(*arguments.moves, ".csv", arguments.scenario.price_lists);
  std::vector<Contender> contenders = read_contenders(arguments);
  make_names_distinct(contenders);
  std::vector<Request> requests;
  requests.reserve(contenders.size());
  for (const Contender& contender : contenders) requests.push_back(contender.request);
  const Baseline baseline = read_baseline(arguments, requests[0].scenario);
  Comparison comparison = compare_scenarios(std::move(requests), baseline, progress_on(err));
  if (arguments.moves) require_all_built(comparison);
  std::erase_if(contenders, [&](const Contender& own) {
    return std::ranges::count(comparison.unbuilt, own.request.scenario.name, &Unbuilt::name) > 0;
  });
  for (std::size_t index = 0; index < contenders.size() && !baseline.held; ++index) {
    if (const std::optional<Node>& saved = contenders[index].saved_totals)
      check_saved_totals(*saved, comparison.reports[index], comparison.outlines[index].name, comparison.warnings);
  }
  if (arguments.moves && !comparison.change_order)
    reject({}, "usage", "--moves needs two revisions of one site",
           "give two scenarios with a system in common, and hold nothing equal");

  FileSet files;
  for (const std::string& file : written) {
    if (is_page(file)) {
      files.add(file, report_html(comparison, templates));
    } else {
      add_workbook(files, file, comparison_sheets(comparison));
    }
  }
  if (arguments.moves) add_csv(files, written.emplace_back(*arguments.moves), cable_changes_table(comparison));
  files.publish();
  out << (arguments.json ? comparison_json : comparison_text)(comparison);
  if (!arguments.json && !written.empty()) out << fmt::format("\nWrote {}\n", printable(listed(written, "and")));
  out.flush();
  err << warnings_text(comparison.warnings);
}

}  // namespace

Command compare_command() {
  const auto given = std::make_shared<CompareArguments>();
  return {.name = "compare",
          .summary = "Set scenarios side by side, or show a change order",
          .flags = {{"scenarios", &given->files, "FILE", "YAML scenarios or plan.json files"},
                    {"--system", &given->systems, "MODEL", "A GPU system, in place of a file; repeatable"},
                    {"--with", &given->variants, "KEY=VALUE",
                     "The first scenario with these changes, parted by ';'; repeatable"},
                    {"--gpus", &given->scenario.gpus, "N", "GPUs in each, rounded up to whole systems"},
                    {"--racks", &given->scenario.racks, "N", "Full racks in each, without files"},
                    {"--hold", &given->hold, "WHAT", "Resize the others to the first one's gpus, power or budget"},
                    limit_flags(given->limits),
                    {"--topology", &given->scenario.topology, "RECIPE", "The recipe of all"},
                    {"--switch", &given->scenario.network_switch, "MODEL", "The compute switch of all"},
                    catalog_flag(given->scenario.catalogs),
                    set_flag(given->scenario),
                    price_flags(given->scenario),
                    {"-o,--output", &given->outputs, "PATH", "A .xlsx or .html file, or a folder for both; repeatable"},
                    templates_flag(given->templates),
                    {"--moves", &given->moves, "FILE", "Write each cable that changes between two revisions, as CSV"},
                    json_flag(given->json)},
          .footer = R"(Examples:
  fabricbom compare --gpus 100000                     GB200, GB300, and GB300 on one plane
  fabricbom compare --power 100MW -o compare.xlsx     the same, with as many GPUs as fit
  fabricbom compare --system dgx-b300 --system gb300-nvl72 --gpus 4608 --hold budget
  fabricbom compare site.yaml --with oversubscription=2:1 --with 'planes=1; media=optical'
  fabricbom compare ordered/plan.json site.yaml --moves moves.csv)",
          .run = run_with(given, run_compare)};
}

}  // namespace fabricbom::core
