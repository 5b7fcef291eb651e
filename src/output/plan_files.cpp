#include "output/plan_files.hpp"

#include <future>

#include "output/bom_workbook.hpp"
#include "output/cable_schedule.hpp"
#include "output/cables_table.hpp"
#include "output/csv.hpp"
#include "output/file_tables.hpp"
#include "output/plan_json.hpp"

namespace fabricbom::core {

WrittenPlan write_plan_files(const Report& report, const std::filesystem::path& folder, FileChoice choice,
                             const Progress& progress) {
  const Plan& plan = report.plan;
  const std::string workbook = "bom.xlsx";
  const std::string cables = "cables.csv";
  const std::vector<std::pair<std::string, Table>> tables{{"bom.csv", bom_table(*plan.catalog, plan.bom.rows)},
                                                          {"racks.csv", racks_table(plan)},
                                                          {"devices.csv", devices_table(plan)},
                                                          {"links.csv", links_table(plan)},
                                                          {cables, cables_table(plan)}};
  const Staging staging(folder);
  WrittenPlan written;
  const auto wanted = [&](const std::string& name, bool chosen) {
    std::error_code ignored;
    if (chosen) written.files.push_back(name);
    if (!chosen && std::filesystem::exists(folder / name, ignored)) written.stale.push_back(name);
    return chosen;
  };

  // cables.csv takes as long as all the rest together, so it gets a thread of its own where there is one to be had.
  std::future<void> cables_written;
  const bool with_workbook = wanted(workbook, choice.xlsx);
  for (const auto& table : tables) {
    if (!wanted(table.first, choice.csv) || table.first != cables) continue;
    cables_written = std::async([&] { write_csv_file(staging, cables, table.second); });
  }
  for (const auto& [name, table] : tables) {
    if (choice.csv && name != cables) write_csv_file(staging, name, table);
  }
  if (with_workbook) write_bom_workbook(report, staging, workbook);
  if (const std::string schedule = "cables.xlsx"; wanted(schedule, choice.cable_schedule))
    write_cable_schedule(plan, staging, schedule, progress);
  if (const std::string page = "report.html"; wanted(page, choice.html != nullptr))
    write_file(staging, page, choice.html());
  written.files.emplace_back("plan.json");
  written.json = plan_json(report, written.files);
  write_file(staging, written.files.back(), written.json);
  if (cables_written.valid()) cables_written.get();
  staging.publish(written.files);
  return written;
}

}  // namespace fabricbom::core
