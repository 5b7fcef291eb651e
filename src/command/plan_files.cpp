#include "command/plan_files.hpp"

#include <optional>
#include "base/parallel.hpp"
#include "base/progress_meter.hpp"
#include "design/tables/cables_table.hpp"
#include "design/tables/file_tables.hpp"
#include "design/tables/links_table.hpp"
#include "formats/csv/csv.hpp"
#include "input/plan_folder.hpp"
#include "planner/planner.hpp"
#include "report/tables/plan_json.hpp"
#include "report/workbook/bom_workbook.hpp"
#include "report/workbook/cable_schedule.hpp"

namespace fabricbom::core {
namespace {

/// Opening a long table takes one core a while, and then all can write its rows.
class LongFile {
 public:
  LongFile(std::string name, LongTable table) : name_(std::move(name)), table_(std::move(table)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  void open() { rows_ = table_.open(); }
  void write(const Staging& staging, ProgressMeter& meter) const {
    RowSource metered = rows_;
    metered.make_csv = [&](Count first, Count last, CsvText& text) {
      rows_.make_csv(first, last, text);
      meter.add(last - first);
    };
    write_csv_file(staging, name_, LongTable{table_.columns, [&metered] { return metered; }});
  }

 private:
  std::string name_;
  LongTable table_;
  RowSource rows_;
};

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
  meter->add(0);
  const std::vector<std::pair<std::string, Table>> tables{
      {"bom.csv", bom_file_table(plan)}, {"racks.csv", racks_table(plan)}, {"devices.csv", devices_table(plan)}};
  std::vector<LongFile> long_files{{"links.csv", links_table(plan)}, {"cables.csv", cables_table(plan)}};

  // What only one core can do comes first, the longest steps foremost.
  std::vector<std::function<void()>> steps;
  std::vector<std::function<void()>> quick_steps;
  std::vector<std::function<void()>> shared_steps;
  if (wanted("bom.xlsx", choice.xlsx)) steps.emplace_back([&] { write_bom_workbook(report, staging, "bom.xlsx"); });
  for (const auto& table : tables) {
    if (wanted(table.first, choice.csv))
      quick_steps.emplace_back([&] { write_csv_file(staging, table.first, table.second); });
  }
  for (LongFile& file : long_files) {
    if (!wanted(file.name(), choice.csv)) continue;
    quick_steps.insert(quick_steps.begin(), [&file] { file.open(); });
    shared_steps.emplace_back([&] { file.write(staging, *meter); });
  }
  if (wanted("changes.csv", choice.csv && plan.changes))
    quick_steps.emplace_back([&] { write_csv_file(staging, "changes.csv", changes_table(plan)); });
  if (const std::string name(stored_catalog_file); wanted(name, choice.csv && !plan.catalog->own_files.empty()))
    quick_steps.emplace_back([&, name] { write_file(staging, name, stored_catalog(*plan.catalog)); });
  const bool with_schedule = wanted("cables.xlsx", choice.cable_schedule);
  if (wanted("report.html", choice.html != nullptr))
    steps.emplace_back([&] { write_file(staging, "report.html", choice.html()); });
  written.files.emplace_back("plan.json");
  quick_steps.emplace_back([&] {
    written.json = plan_json(report, written.files);
    write_file(staging, "plan.json", written.json);
  });
  steps.insert(steps.end(), quick_steps.begin(), quick_steps.end());
  side_by_side(steps);
  side_by_side(shared_steps);
  long_files.clear();
  meter.reset();
  // It takes many times as long as all the others, and shows its own progress.
  if (with_schedule) write_cable_schedule(plan, staging, "cables.xlsx", progress);
  staging.publish(written.files);
  return written;
}

}  // namespace fabricbom::core
