// What a command is given in place of SCENARIO, opened once: a scenario, a plan.json, or a folder of tables.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "design/plan.hpp"
#include "design/read/design_reader.hpp"
#include "scenario/read/scenario_document.hpp"

namespace fabricbom::core {

struct ScenarioInput {
  std::optional<std::filesystem::path> path;  ///< of a file or a plan's folder
  std::optional<Source> text;                 ///< in place of `path`; with neither, the overrides are the scenario
  Overrides overrides;
  std::vector<std::filesystem::path> catalogs;
  std::vector<Source> catalog_files;  ///< already read; they come before `catalogs`
  bool is_upload = false;             ///< then the plan.json of a folder may name no file
  std::vector<std::filesystem::path> price_lists;
  // These take the planner, which the readers do not know.
  ScenarioDocument::Pricing pricing;   ///< needed with price lists
  WriteOut write_out;                  ///< without it, a saved plan's own keys are taken on trust
  std::function<Plan(Request)> draft;  ///< without it, the key `baseline` is not read
};

class OpenScenario {
 public:
  explicit OpenScenario(ScenarioInput input);

  [[nodiscard]] const ScenarioDocument& document() const { return document_.value(); }
  /// With the user's files and price lists, and the prices of a plan's folder.
  [[nodiscard]] const Library& library() const { return library_; }
  [[nodiscard]] bool has_design() const { return design_ != nullptr; }
  /// Of a plan's folder, it has the design. Changes that ask for another design have it planned anew, with a warning.
  [[nodiscard]] Request request(const Overrides& changes = {}) const;
  /// It refers to this object.
  [[nodiscard]] RequestWith reader() const {
    return [this](const Overrides& changes) { return request(changes); };
  }
  /// From now on, only the scenario and the prices of a plan's folder count.
  void drop_design();

 private:
  /// If the keys or the overrides name one. Returns the catalog files that it was made with, but for its prices.
  std::vector<Source> add_baseline(const Node& keys, ScenarioInput& input);
  void open_folder(const std::filesystem::path& path, const Node& own_keys, ScenarioInput& input);
  void open_bare_folder(const std::filesystem::path& path, const Node& own_keys, ScenarioInput& input);
  /// Also takes the prices of the input's lists, as they hold for that design.
  void adopt(ReadDesign read, ScenarioInput& input);

  std::optional<ScenarioDocument> document_;
  Library library_;
  Warnings warnings_;
  std::shared_ptr<const Design> design_;
  std::shared_ptr<const BuiltPlan> baseline_;
  std::vector<SystemSpec> systems_;  ///< those that the design has
};

}  // namespace fabricbom::core
