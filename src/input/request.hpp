// From a scenario's text and the command line's additions to a Request.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/library.hpp"
#include "model/override.hpp"

namespace fabricbom::core {

/// How an error points at an argument of the command line.
Place argument_place(const std::string& origin);

/// Splits "dotted.key=value".
Override parse_override(const std::string& assignment, const std::string& flag = "--set");

/// A scenario that is parsed once, and can then be read with many different changes.
class ScenarioDocument {
 public:
  /// `source` is a scenario or a plan.json. Without it, the overrides are the whole scenario.
  ScenarioDocument(std::optional<Source> source, const Overrides& overrides);

  [[nodiscard]] Request request(Library library, const Overrides& changes = {}) const;
  /// As a scenario file that can stand in any folder. It has none of the comments.
  [[nodiscard]] std::string text(const Overrides& changes) const;
  /// The name of the one entry of `systems`; empty if there are several.
  [[nodiscard]] std::string only_entry() const;
  /// The `totals` of a plan.json that no override has changed; else null.
  [[nodiscard]] const Node* saved_totals() const { return saved_totals_ ? &*saved_totals_ : nullptr; }

 private:
  [[nodiscard]] Node changed(const Overrides& changes) const;

  Node root_;
  std::optional<Node> saved_totals_;
  std::vector<std::string> saved_catalog_files_;
  bool saved_ = false;
};

Request read_request(std::optional<Source> source, const Overrides& overrides,
                     const std::vector<std::filesystem::path>& catalog_folders);

}  // namespace fabricbom::core
