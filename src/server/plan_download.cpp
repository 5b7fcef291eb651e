#include "server/plan_download.hpp"

#include <cerrno>
#include "design/tables/cables_table.hpp"
#include "design/tables/file_tables.hpp"
#include "design/tables/links_table.hpp"
#include "formats/csv/csv.hpp"
#include "report/html/report_page.hpp"
#include "report/tables/plan_json.hpp"
#include "report/workbook/bom_workbook.hpp"

namespace fabricbom::core {

namespace {

void write_table(const Staging& staging, const std::string& name, const Plan& plan) {
  if (name == "bom.csv") return write_csv_file(staging, name, bom_file_table(plan));
  if (name == "racks.csv") return write_csv_file(staging, name, racks_table(plan));
  if (name == "devices.csv") return write_csv_file(staging, name, devices_table(plan));
  write_csv_file(staging, name, name == "links.csv" ? links_table(plan) : cables_table(plan));
}

}  // namespace

std::shared_ptr<std::FILE> plan_download(const Report& report, const Templates& templates, const std::string& name) {
  const Staging staging(std::filesystem::temp_directory_path());
  if (name.ends_with(".xlsx")) {
    write_bom_workbook(report, staging, name);
  } else if (name.ends_with(".csv")) {
    write_table(staging, name, report.plan);
  } else {
    write_file(staging, name, name.ends_with(".html") ? report_html(report, templates) : plan_json(report, {}));
  }
  std::FILE* file = std::fopen((staging.scratch() / name).c_str(), "rb");
  if (file == nullptr) reject_write(staging.scratch() / name, std::generic_category().message(errno));
  return {file, [](std::FILE* open) { std::fclose(open); }};
}

std::string download_name(std::string_view scenario, const std::string& file) {
  constexpr std::size_t longest = 60;
  std::string name;
  for (const char character : lowercase(scenario.substr(0, longest)) + " ") {
    if ((character >= 'a' && character <= 'z') || (character >= '0' && character <= '9')) {
      name += character;
    } else if (!name.empty() && name.back() != '-' && character != ',') {
      name += '-';
    }
  }
  return name + file;
}

}  // namespace fabricbom::core
