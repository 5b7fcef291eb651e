#include "routes/downloads.hpp"

#include <fmt/core.h>
#include <boost/crc.hpp>
#include <cerrno>
#include "command/plan_files.hpp"
#include "design/tables/cables_table.hpp"
#include "design/tables/file_tables.hpp"
#include "design/tables/links_table.hpp"
#include "formats/csv/csv.hpp"
#include "formats/files/zip_folder.hpp"
#include "report/html/report_page.hpp"
#include "report/tables/plan_json.hpp"
#include "report/workbook/bom_workbook.hpp"

namespace fabricbom::core {

namespace {

void write_table(const Staging& staging, const std::string& name, const Plan& plan) {
  if (name == "bom.csv") return write_csv_file(staging, name, bom_file_table(plan));
  if (name == "changes.csv" && !plan.changes)
    reject({}, "usage", "a plan has changes only to a baseline", "give the folder of what is built");
  if (name == "changes.csv") return write_csv_file(staging, name, changes_table(plan));
  if (name == "racks.csv") return write_csv_file(staging, name, racks_table(plan));
  if (name == "devices.csv") return write_csv_file(staging, name, devices_table(plan));
  write_csv_file(staging, name, name == "links.csv" ? links_table(plan) : cables_table(plan));
}

}  // namespace

void write_plan_download(const Staging& staging, const std::string& name, const Report& report,
                         const Templates& templates, const Progress& progress) {
  const auto html = [&] { return report_html(report, templates); };
  if (name.ends_with(".xlsx")) return write_bom_workbook(report, staging, name);
  if (name.ends_with(".csv")) return write_table(staging, name, report.plan);
  if (!name.ends_with(".zip"))
    return write_file(staging, name, name.ends_with(".html") ? html() : plan_json(report, {}));
  const std::filesystem::path folder = staging.scratch() / "plan";
  pack_zip(folder, write_plan_files(report, folder, {.html = html}, progress).files, staging.scratch() / name);
}

Reply download(const std::string& stem, const std::string& name, const std::function<void(const Staging&)>& write) {
  const Staging staging(std::filesystem::temp_directory_path());
  write(staging);
  std::FILE* file = std::fopen((staging.scratch() / name).c_str(), "rb");
  if (file == nullptr) reject_write(staging.scratch() / name, std::generic_category().message(errno));
  return {.type = "application/octet-stream", .download_name = stem + "-" + name, .file = {file, [](std::FILE* open) {
                                                                                             std::fclose(open);
                                                                                           }}};
}

std::string download_stem(std::string_view title, std::optional<Count> gpus, const Json& request) {
  constexpr std::size_t longest = 60;
  std::string name;
  for (const char character : lowercase(title.substr(0, longest)) + " ") {
    if (is_letter(character) || is_digit(character)) {
      name += character;
    } else if (!name.empty() && name.back() != '-' && character != ',') {
      name += '-';
    }
  }
  if (gpus && name.find(std::to_string(*gpus)) == std::string::npos) name += fmt::format("{}-gpus-", *gpus);
  Json given = request;
  given.erase("file");
  const std::string text = given.dump();
  boost::crc_32_type checksum;
  checksum.process_bytes(text.data(), text.size());
  return fmt::format("{}{:06x}", name, checksum.checksum() & 0xFF'FFFFU);
}

}  // namespace fabricbom::core
