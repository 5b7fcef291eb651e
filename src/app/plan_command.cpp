#include <fmt/core.h>

#include <iostream>
#include "app/commands.hpp"
#include "base/platform.hpp"
#include "command/plan_files.hpp"
#include "command/saved_totals.hpp"
#include "command/shared_flags.hpp"
#include "formats/html/templates_reader.hpp"
#include "formats/terminal/progress_line.hpp"
#include "planner/planner.hpp"
#include "prices/list_review.hpp"
#include "report/html/report_page.hpp"
#include "report/tables/plan_json.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct PlanArguments {
  ScenarioArguments scenario;
  std::optional<std::string> folder;
  std::vector<std::string> only;
  std::optional<std::string> templates;
  bool cable_schedule = false;
  bool full = false;
  bool json = false;
};

struct WantedFiles {
  FileChoice choice;
  bool html = true;
};

WantedFiles choose_files(const PlanArguments& arguments) {
  if (arguments.folder == "") reject({}, "usage", "-o has no folder", "give one, or . for the current folder");
  if (arguments.cable_schedule && !arguments.folder)
    reject({}, "usage", "--cable-schedule writes a file, but there is no -o", "add -o DIR");
  if (arguments.only.empty()) return {{.cable_schedule = arguments.cable_schedule}, arguments.folder.has_value()};
  if (!arguments.folder)
    reject({}, "usage", "--only limits the files that -o writes, but there is no -o", "add -o DIR");
  WantedFiles wanted{{false, false, arguments.cable_schedule}, false};
  for (const std::string& item : arguments.only) {
    const std::string kind = lowercase(trimmed(item));
    if (kind != "xlsx" && kind != "csv" && kind != "html" && kind != "json")
      reject({}, "usage", fmt::format("--only: a plan has no '{}' files", item),
             "use xlsx, csv, html or json; plan.json is always written");
    wanted.choice.xlsx = wanted.choice.xlsx || kind == "xlsx";
    wanted.choice.csv = wanted.choice.csv || kind == "csv";
    wanted.html = wanted.html || kind == "html";
  }
  return wanted;
}

std::string next_steps(const PlanArguments& arguments, const WrittenPlan& written) {
  if (!arguments.folder)
    return fmt::format("\nNext: add `-o out` to write the report, the workbook and the cable list{}.\n",
                       arguments.full ? "" : ", or `--full` to see every table");
  const std::string& folder = *arguments.folder;
  const std::string word = printable(is_plain_name(replace_all(folder, "/", "x")) ? folder : shell_word(folder));
  const bool has_tables = std::ranges::count(written.files, "links.csv") > 0;
  return fmt::format("\nWrote {} to {}\nNext: {}`fabricbom rfq {}{} -o rfq.xlsx` asks vendors for prices.\n",
                     listed(written.files, "and"), printable(folder),
                     std::ranges::count(written.files, "report.html") > 0 ? "open report.html there. " : "", word,
                     has_tables ? "" : "/plan.json");
}

void run_plan(const PlanArguments& arguments, std::ostream& out, std::ostream& err) {
  auto [choice, with_html] = choose_files(arguments);
  if (arguments.templates && !with_html)
    reject({}, "usage", "--templates is for report.html, which is not written", "add -o DIR, and html to any --only");
  const Templates templates = read_templates(arguments.templates);
  const Progress progress = progress_on(err);
  const OpenScenario scenario = open_scenario(arguments.scenario);
  const Report report = analyze(make_plan(scenario.request(), progress), progress);
  if (with_html) choice.html = [&] { return report_html(report, templates); };
  Warnings warnings = report.plan.warnings;
  if (const Node* saved = scenario.document().saved_totals())
    check_saved_totals(*saved, report, report.plan.scenario.name, warnings);
  WrittenPlan written;
  if (arguments.folder) written = write_plan_files(report, *arguments.folder, choice, progress);
  if (!written.stale.empty()) {
    warnings.push_back({"stale-files", fmt::format("this run did not write {} in {}, which may be of another plan",
                                                   listed(written.stale, "and"), *arguments.folder)});
  }

  if (arguments.json) {
    out << (arguments.folder ? written.json : plan_json(report, {}));
  } else {
    out << summary_text(report, warnings, arguments.full) << next_steps(arguments, written);
  }
  out.flush();
  // The summary has them too, and one screen should not show them twice.
  if (arguments.json || &err != &std::cerr || !standard_streams_meet()) err << warnings_text(warnings);
}

}  // namespace

Command plan_command() {
  const auto given = std::make_shared<PlanArguments>();
  return {
      .name = "plan",
      .summary = "Say what to build and order; with -o, write the report, the workbook and the lists",
      .flags = {{"-o,--output", &given->folder, "DIR",
                 "Write bom.xlsx, report.html, five CSV files and plan.json here"},
                scenario_flags(given->scenario),
                {"--only", &given->only, "KINDS", "Write only xlsx, csv or html, beside plan.json", with_commas},
                templates_flag(given->templates),
                {"--cable-schedule", &given->cable_schedule, "", "Also write cables.xlsx, with a sheet for each hall"},
                {"--full", &given->full, "", "Print every table, not only the first screen"},
                {"--json", &given->json, "", "Print plan.json in place of the summary"}},
      .footer = R"(Examples:
  fabricbom plan --system gb300-nvl72 --gpus 100000 -o out
  fabricbom plan --system gb200-nvl72 --racks 64 --switch qm9700
  fabricbom plan --system gb300-nvl72 --racks 8 --topology nvidia-gb300-enterprise
  fabricbom plan site.yaml --set networks.compute.oversubscription=3:1 --json
  fabricbom plan site.yaml --catalog our-prices -o out --only xlsx
  fabricbom plan site.yaml --prices quote.xlsx -o out)",
      .run = run_with(given, run_plan)};
}

}  // namespace fabricbom::core
