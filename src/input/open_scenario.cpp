#include "input/open_scenario.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/text_file.hpp"
#include "formats/yaml/values.hpp"
#include "input/bare_folder.hpp"
#include "input/open_baseline.hpp"
#include "input/owned_lines.hpp"
#include "input/plan_folder.hpp"
#include "input/stored_prices.hpp"
#include "scenario/keys/scenario_keys.hpp"

namespace fabricbom::core {
namespace {

/// The dotted keys in which two scenarios differ.
std::vector<std::string> changed_keys(const Request& before, const Request& after) {
  std::vector<std::string> keys;
  for (const Json& step :
       Json::diff(keys::saved_form(before.scenario, *before.catalog), keys::saved_form(after.scenario, *after.catalog)))
    keys.push_back(replace_all(step["path"].get<std::string>().substr(1), "/", "."));
  return keys;
}

KeptColumns columns_kept(const std::vector<std::string>& changed) {
  KeptColumns kept;
  for (const std::string& key : changed) {
    const keys::Stage stage = keys::stage_of(key);
    if (stage == keys::Stage::names) kept.names = false;
    if (stage == keys::Stage::phases && !key.ends_with(".name") && !key.ends_with(".ready")) kept.phases = false;
  }
  return kept;
}

/// A key that could only act on what the tables already fix must not look as if it had acted.
void reject_changes(const std::vector<std::string>& changed, keys::Stage stage, std::string_view fixed,
                    const PlanFolder& folder) {
  const auto key = std::ranges::find(changed, stage, keys::stage_of);
  if (key == changed.end()) return;
  reject(
      place_of(folder.path()), "design-is-given",
      fmt::format("'{}' differs from what this plan was made with, and its tables fix {}", *key, fixed),
      fmt::format(
          "to plan it anew with the change, give {} in place of the folder{}", (folder.path() / "plan.json").string(),
          stage == keys::Stage::media ? "; or empty the transceivers and cables of the links that may change" : ""));
}

/// The stored files under the user's present ones. One that is given again counts once, and price lists replace the
/// stored lists.
Library library_over(std::vector<Source> stored, const ScenarioInput& input, bool has_price_lists) {
  std::vector<Source> present = input.catalog_files;
  for (const std::filesystem::path& folder : stored.empty() ? decltype(input.catalogs){} : input.catalogs) {
    for (const std::filesystem::path& path : yaml_files_in(folder)) present.push_back(read_source(path));
  }
  std::erase_if(stored, [&](const Source& file) {
    return (has_price_lists && file_name(file) == price_lists_file) ||
           std::ranges::any_of(
               present, [&](const Source& own) { return file_name(own) == file_name(file) && own.text == file.text; });
  });
  stored.insert(stored.end(), input.catalog_files.begin(), input.catalog_files.end());
  return read_library(input.catalogs, stored);
}

}  // namespace

OpenScenario::OpenScenario(ScenarioInput input) {
  if (std::error_code ignored; input.path && std::filesystem::is_directory(*input.path, ignored)) {
    add_baseline({}, input);
    open_folder(*input.path, {}, input);
    return;
  }
  if (input.path) input.text = read_source(*input.path);
  Node root = scenario_root(std::move(input.text));
  const std::vector<Source> built_parts = add_baseline(root, input);
  if (const Node* design = root.find("design"); design != nullptr) {
    std::filesystem::path folder = is_uploaded(root.place) ? attached_path(design->place, read_text(*design))
                                                           : input.path.value_or("").parent_path() / read_text(*design);
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored))
      reject(design->place, "not-found", fmt::format("there is no folder {}", folder.string()),
             "name one with a devices.csv and a links.csv; the path starts from this file's folder");
    root.remove("design");
    if (folder.filename() == "." && folder.has_parent_path()) folder = folder.parent_path();
    open_folder(folder, root, input);
    return;
  }
  library_ = library_over(built_parts, input, true);
  document_.emplace(std::move(root), input.overrides, library_, input.write_out);
  library_ = document_->adopt(std::move(library_), input.price_lists, input.pricing, warnings_);
}

std::vector<Source> OpenScenario::add_baseline(const Node& keys, ScenarioInput& input) {
  const std::optional<std::filesystem::path> path = input.draft ? baseline_path(keys, input) : std::nullopt;
  if (!path) return {};
  baseline_ = std::make_shared<const BuiltPlan>(open_baseline(*path, input, warnings_));
  input.pricing = [pricing = input.pricing, baseline = baseline_](Request request, Warnings& warnings) {
    request.baseline = baseline;
    return pricing(request, warnings);
  };
  std::vector<Source> files = baseline_->plan.catalog->own_files;
  std::erase_if(files, [](const Source& file) { return file.name == stored_prices_file; });
  return files;
}

void OpenScenario::open_folder(const std::filesystem::path& path, const Node& own_keys, ScenarioInput& input) {
  if (is_bare_folder(path)) return open_bare_folder(path, own_keys, input);
  const PlanFolder folder(path, input.is_upload ? Source::Kind::upload : Source::Kind::file);
  const std::vector<Source> stored = folder.catalog_files();
  library_ = library_over(stored, input, !input.price_lists.empty());
  ScenarioDocument& document = document_.emplace(folder.plan(), input.overrides, library_, input.write_out, &own_keys);
  if (!stored.empty()) document.forget_files();
  document.require_files(library_, input.price_lists);

  const Request saved = document.saved_request(library_);
  Request request = document.request(library_);
  const std::vector<std::string> changed = changed_keys(saved, request);
  reject_changes(changed, keys::Stage::graph, "every device and link", folder);
  reject_changes(changed, keys::Stage::floor, "where every rack stands", folder);
  folder.add_rails(request.scenario);
  ReadDesign read = read_design(path, request.scenario, *request.catalog, columns_kept(changed));
  read.design.given.owned = read_existing(path);
  if (read.open_links == 0) reject_changes(changed, keys::Stage::media, "every transceiver and cable", folder);
  folder.warn_of_edits(read, read.warnings);
  adopt(std::move(read), input);
  const std::optional<Catalog> before = input.catalogs.empty() && input.catalog_files.empty()
                                            ? std::nullopt
                                            : std::optional(read_library({}, stored).catalog);
  if (std::optional<Source> prices = stored_prices(folder.plan(), *document.saved_request(library_).catalog, library_,
                                                   before ? *before : library_.catalog, warnings_))
    library_ = library_with(library_.catalog, std::move(*prices));
}

void OpenScenario::open_bare_folder(const std::filesystem::path& path, const Node& own_keys, ScenarioInput& input) {
  library_ = read_library(input.catalogs, input.catalog_files);
  Node keys = own_keys;
  if (!keys.place.source) {
    keys = {.kind = Node::Kind::map, .place = argument_place(path.string())};
    keys.put({.kind = Node::Kind::scalar,
              .text = valid_utf8(std::filesystem::weakly_canonical(path).filename().string()),
              .place = keys.place,
              .key = "name"});
  }
  keys = ScenarioDocument(std::move(keys), input.overrides, library_, {}).keys();
  const Request request =
      document_
          .emplace(scenario_of_tables(path, std::move(keys), library_, warnings_), Overrides{}, library_, WriteOut{})
          .request(library_);
  ReadDesign read = read_design(path, request.scenario, *request.catalog);
  read.design.given.names = request.scenario.naming.patterns.empty();
  adopt(std::move(read), input);
}

void OpenScenario::adopt(ReadDesign read, ScenarioInput& input) {
  warnings_.insert(warnings_.end(), read.warnings.begin(), read.warnings.end());
  design_ = std::make_shared<const Design>(std::move(read.design));
  systems_ = std::move(read.systems);
  const auto pricing = [&](Request unpriced, Warnings& warnings) {
    unpriced.design = design_;
    return input.pricing(unpriced, warnings);
  };
  library_ = document_.value().adopt(std::move(library_), input.price_lists, pricing, warnings_);
}

Request OpenScenario::request(const Overrides& changes) const {
  Request request = document().request(library_, changes);
  request.warnings.insert(request.warnings.end(), warnings_.begin(), warnings_.end());
  request.baseline = baseline_;
  if (!design_) return request;
  const auto shaping = std::ranges::find_if(
      changes, [](const Override& change) { return keys::stage_of(change.key) != keys::Stage::none; });
  if (shaping == changes.end()) {
    request.design = design_;
    request.scenario.systems = systems_;
  } else {
    request.warnings.push_back(planned_anew("with another " + shaping->key));
  }
  return request;
}

void OpenScenario::drop_design() {
  if (baseline_)
    reject(request().scenario.baseline.place, "conflict",
           "a search tries other designs, and a baseline fixes the design", "leave out the baseline");
  if (std::exchange(design_, nullptr)) warnings_.push_back(planned_anew("here"));
}

}  // namespace fabricbom::core
