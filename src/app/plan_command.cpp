#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/progress_line.hpp"
#include "output/plan_files.hpp"
#include "output/plan_json.hpp"
#include "output/summary.hpp"
#include "planning/planner.hpp"

namespace fabricbom::core {
namespace {

FileChoice choose_files(const PlanArguments& arguments) {
  if (arguments.folder == "") reject({}, "usage", "-o has no folder", "give one, or . for the current folder");
  if (arguments.cable_schedule && !arguments.folder)
    reject({}, "usage", "--cable-schedule writes a file, but there is no -o", "add -o DIR");
  if (arguments.only.empty()) return {.cable_schedule = arguments.cable_schedule};
  if (!arguments.folder)
    reject({}, "usage", "--only limits the files that -o writes, but there is no -o", "add -o DIR");
  FileChoice choice{false, false, arguments.cable_schedule};
  for (const std::string& item : arguments.only) {
    const std::string kind = lowercase(trimmed(item));
    choice.xlsx = choice.xlsx || kind == "xlsx";
    choice.csv = choice.csv || kind == "csv";
    if (kind == "xlsx" || kind == "csv" || kind == "json") continue;
    reject({}, "usage", fmt::format("--only: this version writes no '{}' files", item),
           "use xlsx, csv or json; plan.json is always written");
  }
  return choice;
}

}  // namespace

void run_plan(const PlanArguments& arguments, std::ostream& out, std::ostream& err) {
  const FileChoice choice = choose_files(arguments);
  const Report report = analyze(make_plan(read_request(arguments.scenario)));
  Warnings warnings = report.plan.warnings;
  WrittenPlan written;
  if (arguments.folder) written = write_plan_files(report, *arguments.folder, choice, progress_on(err));
  if (!written.stale.empty()) {
    warnings.push_back({"stale-files", fmt::format("{} in {} was not written by this run, and is not of this plan",
                                                   listed(written.stale, "and"), *arguments.folder)});
  }

  if (arguments.json) {
    out << (arguments.folder ? written.json : plan_json(report, {}));
  } else {
    out << summary_text(report);
    if (arguments.folder)
      out << fmt::format("\nWrote {} to {}\n", listed(written.files, "and"), printable(*arguments.folder));
  }
  // Last, so that on a terminal they are what stays in view.
  out.flush();
  err << warnings_text(warnings);
}

}  // namespace fabricbom::core
