// Temporary folders, the files that the program writes, and the program itself.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace fabricbom::core {

class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;
  /// Sorted, hidden ones too.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& path);

using CsvRow = std::map<std::string, std::string>;
std::vector<CsvRow> read_csv(const std::filesystem::path& path);

/// One XML part of a workbook.
std::string read_zip_entry(const std::filesystem::path& path, const std::string& name);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};
Outcome run_program(std::vector<std::string> arguments);
/// What a command that must succeed prints with --json.
nlohmann::json json_of(std::vector<std::string> arguments);

}  // namespace fabricbom::core
