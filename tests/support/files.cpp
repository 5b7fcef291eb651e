#include "support/files.hpp"

#include <zip.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <fstream>
#include <sstream>
#include <utility>

#include "app/command_line.hpp"

namespace fabricbom::core {

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "fabricbom-test-XXXXXX";
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::vector<std::string> TempFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) found.push_back(entry.path().filename());
  std::ranges::sort(found);
  return found;
}

std::string read_bytes(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE(file);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<CsvRow> read_csv(const std::filesystem::path& path) {
  std::vector<std::vector<std::string>> lines(1, {""});
  bool quoted = false;
  char previous = 0;
  for (const char c : read_bytes(path)) {
    if (c == '"') {
      quoted = !quoted;
      if (quoted && previous == '"') lines.back().back() += c;
    } else if (!quoted && c == ',') {
      lines.back().emplace_back();
    } else if (!quoted && c == '\n') {
      lines.push_back({""});
    } else {
      lines.back().back() += c;
    }
    previous = c;
  }
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    if (lines[line].size() != lines[0].size()) FAIL(path << " has a ragged row " << line);
    CsvRow& row = rows.emplace_back();
    for (std::size_t column = 0; column < lines[0].size(); ++column) row[lines[0][column]] = lines[line][column];
  }
  return rows;
}

std::string read_zip_entry(const std::filesystem::path& path, const std::string& name) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr),
                                                               zip_discard);
  REQUIRE(archive);
  zip_stat_t entry;
  REQUIRE(zip_stat(archive.get(), name.c_str(), 0, &entry) == 0);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(archive.get(), name.c_str(), 0), zip_fclose);
  std::string bytes(entry.size, '\0');
  zip_fread(file.get(), bytes.data(), bytes.size());
  return bytes;
}

Outcome run_program(std::vector<std::string> arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run_command_line(std::move(arguments), out, err);
  return {status, out.str(), err.str()};
}

nlohmann::json json_of(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_program(std::move(arguments));
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace fabricbom::core
