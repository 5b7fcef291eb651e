#include "output/plan_files.hpp"

#include <optional>
#include "base/parallel.hpp"
#include "base/progress_meter.hpp"
#include "output/bom_workbook.hpp"
#include "output/cable_schedule.hpp"
#include "output/cables_table.hpp"
#include "output/csv.hpp"
#include "output/file_tables.hpp"
#include "output/links_table.hpp"
#include "output/plan_json.hpp"
#include "planning/planner.hpp"

namespace fabricbom::core {
namespace {

Table metered(const Table& table, ProgressMeter& meter) {
  return long_table(table.columns, [table, &meter] {
    RowSource source = table.open();
    return RowSource{source.count, [source, &meter](Count first, Count last, const RowSink& sink) {
                       source.make(first, last, sink);
                       meter.add(last - first);
                     }};
  });
}

}  // namespace

WrittenPlan write_plan_files(const Report& report, const std::filesystem::path& folder, FileChoice choice,
                             const Progress& progress) {
  const Plan& plan = report.plan;
  const Staging staging(folder);
  WrittenPlan written;
  const auto wanted = [&](const std::string& name, bool chosen) {
    std::error_code ignored;
    if (chosen) written.files.push_back(name);
    if (!chosen && std::filesystem::exists(folder / name, ignored)) written.stale.push_back(name);
    return chosen;
  };

  // Nearly all the time goes into the rows of links and cables.
  const Progress shown = choice.csv ? if_large(plan, progress) : Progress{};
  std::optional<ProgressMeter> meter(std::in_place, shown, "Writing the files",
                                     count_of(plan.fabric.links) + count_of(plan.cabling.cables));
  const auto long_one = [&](const Table& table) { return shown ? metered(table, *meter) : table; };
  const std::vector<std::pair<std::string, Table>> tables{{"bom.csv", bom_table(*plan.catalog, plan.bom.rows)},
                                                          {"racks.csv", racks_table(plan)},
                                                          {"devices.csv", devices_table(plan)},
                                                          {"links.csv", long_one(links_table(plan))},
                                                          {"cables.csv", long_one(cables_table(plan))}};

  // Whatever core is free helps with the long files, so those that only one can write start before them.
  std::vector<std::function<void()>> writers;
  if (wanted("bom.xlsx", choice.xlsx)) writers.emplace_back([&] { write_bom_workbook(report, staging, "bom.xlsx"); });
  std::vector<std::function<void()>> csv_writers;
  for (const auto& table : tables) {
    if (wanted(table.first, choice.csv))
      csv_writers.emplace_back([&] { write_csv_file(staging, table.first, table.second); });
  }
  const bool with_schedule = wanted("cables.xlsx", choice.cable_schedule);
  if (wanted("report.html", choice.html != nullptr))
    writers.emplace_back([&] { write_file(staging, "report.html", choice.html()); });
  written.files.emplace_back("plan.json");
  writers.emplace_back([&] {
    written.json = plan_json(report, written.files);
    write_file(staging, "plan.json", written.json);
  });
  writers.insert(writers.end(), csv_writers.begin(), csv_writers.end());
  side_by_side(writers);
  meter.reset();
  // It takes many times as long as all the others, and shows its own progress.
  if (with_schedule) write_cable_schedule(plan, staging, "cables.xlsx", progress);
  staging.publish(written.files);
  return written;
}

}  // namespace fabricbom::core
