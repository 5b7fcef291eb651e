#include "input/plan_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/version.hpp"
#include "formats/files/text_file.hpp"
#include "formats/json/json.hpp"
#include "formats/yaml/values.hpp"
#include "scenario/read/saved_plan.hpp"

namespace fabricbom::core {

std::string file_name(const Source& file) { return std::filesystem::path(file.name).filename().string(); }

std::string stored_catalog(const Catalog& catalog) {
  Json files = Json::array();
  for (const Source& file : catalog.own_files) files.push_back({{"name", file_name(file)}, {"text", file.text}});
  return json_text({{"format", file_format}, {"files", files}});
}

PlanFolder::PlanFolder(std::filesystem::path path, Source::Kind kind) : path_(std::move(path)) {
  if (std::error_code ignored; !std::filesystem::exists(path_ / "plan.json", ignored))
    reject(place_of(path_), "not-found", "this folder has no plan.json, and no devices.csv and links.csv",
           "give a scenario file, a folder that `plan -o` wrote, or one with your own tables");
  Source source = read_source(path_ / "plan.json");
  source.kind = kind;
  plan_ = parse_document(std::move(source));
  if (!SavedPlan::in(plan_))
    reject(plan_.place, "bad-value", "this is not the plan.json of a plan", "restore the one that `plan -o` wrote");
  // One that `plan --json` printed lists no files at all.
  const Node* files = plan_.find("files");
  if (files != nullptr && !files->children.empty() && !lists_file("links.csv"))
    reject(place_of(path_), "not-found",
           "this plan was written without its CSV files, so any that are here are of another",
           fmt::format("give {} in place of the folder, to plan it anew", (path_ / "plan.json").string()));
}

bool PlanFolder::lists_file(std::string_view name) const {
  const Node* files = plan_.find("files");
  return files != nullptr && std::ranges::count(files->children, name, &Node::text) > 0;
}

std::vector<Source> PlanFolder::catalog_files() const {
  const std::filesystem::path path = path_ / stored_catalog_file;
  if (std::error_code ignored; !lists_file(stored_catalog_file) || !std::filesystem::exists(path, ignored)) return {};
  std::vector<Source> files;
  try {
    const Json stored = Json::parse(decode_text(read_file(path, limits::spreadsheet_bytes)));
    for (const Json& file : stored.at("files"))
      files.push_back({(path / file.at("name").get<std::string>()).string(), file.at("text").get<std::string>()});
  } catch (const Json::exception&) {
    reject(place_of(path), "bad-value", "this file is damaged",
           "restore the one that `plan -o` wrote; or delete it, and give --catalog and --prices as they were then");
  }
  return files;
}

void PlanFolder::add_rails(Scenario& scenario) const {
  for (NetworkSpec& spec : scenario.networks) {
    const Node* node = &plan_;
    for (const std::string_view key : std::array<std::string_view, 4>{"scenario", "networks", spec.name(), "rails"})
      node = node != nullptr ? node->find(key) : nullptr;
    if (node != nullptr) spec.rails.emplace(Whole{1, limits::cages}(*node));
  }
}

void PlanFolder::warn_of_edits(const ReadDesign& read, Warnings& warnings) const {
  std::vector<std::string> differences;
  for (const auto& [key, count] :
       {std::pair("gpus", read.design.site.gpus), std::pair("racks", count_of(read.design.racks)),
        std::pair("links", count_of(read.design.fabric.links))}) {
    const Node* stored = plan_.find("totals")->find(key);
    if (stored != nullptr && scan_whole(stored->text) != count)
      differences.push_back(
          fmt::format("{} {}, not {}", grouped(count), key, grouped(scan_whole(stored->text).value_or(0))));
  }
  if (!differences.empty())
    warnings.push_back({"tables-edited", fmt::format("the tables of {} differ from its plan.json: they have {}",
                                                     printable(path_.string()), joined(differences, "; "))});
  if (read.open_links > 0)
    warnings.push_back(
        make_note("media-chosen", fmt::format("links.csv names no cable for {}, and the planner has chosen them",
                                              counted(read.open_links, "link"))));
}

}  // namespace fabricbom::core
