// What a plan's folder holds beside its tables: plan.json, and the user's catalog files in catalog.json.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "catalog/read/library.hpp"
#include "design/read/design_reader.hpp"

namespace fabricbom::core {

constexpr std::string_view stored_catalog_file = "catalog.json";

/// The text of catalog.json.
std::string stored_catalog(const Catalog& catalog);

/// Without its folder.
std::string file_name(const Source& file);

class PlanFolder {
 public:
  /// It rejects a folder whose plan.json was written without the tables.
  explicit PlanFolder(std::filesystem::path path, Source::Kind kind = Source::Kind::file);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Node& plan() const { return plan_; }
  /// None if the plan was made with the built-in catalog, or by a release that did not store them.
  [[nodiscard]] std::vector<Source> catalog_files() const;
  /// Packed rails share a leaf, so the links do not show how many there are.
  void add_rails(Scenario& scenario) const;
  /// Says so if the tables have more or fewer rows than they were written with, or leave cables open.
  void warn_of_edits(const ReadDesign& read, Warnings& warnings) const;

 private:
  [[nodiscard]] bool lists_file(std::string_view name) const;

  std::filesystem::path path_;
  Node plan_;
};

}  // namespace fabricbom::core
