// From a scenario's text and the command line's additions to a Request.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/read/library.hpp"
#include "scenario/override.hpp"
#include "scenario/read/saved_plan.hpp"

namespace fabricbom::core {

/// How an error points at an argument of the command line.
Place argument_place(const std::string& origin);

/// Splits "dotted.key=value".
Override parse_override(const std::string& assignment, const std::string& flag = "--set");

/// The parsed text of a scenario or a plan.json. Without a text it is empty.
Node scenario_root(std::optional<Source> source);

/// Maps are merged key by key, and any other value replaces the one below it.
void lay_over(const Node& upper, Node& lower);

/// A scenario that is parsed once, and can then be read with many different changes.
class ScenarioDocument {
 public:
  /// `source` is a scenario or a plan.json. Without it, the overrides are the whole scenario.
  ScenarioDocument(std::optional<Source> source, const Overrides& overrides);
  /// This one also checks or works out which keys of a plan.json are the user's: see SavedPlan::own_keys.
  /// `beside_design` is given for the plan.json of a folder that is opened whole. It has the keys, if any, that stand
  /// beside `design`, and these are laid over the plan's.
  ScenarioDocument(Node root, const Overrides& overrides, const Library& library, const WriteOut& write_out,
                   const Node* beside_design = nullptr);

  /// Gives the library with the prices that some lists have for a request.
  using Pricing = std::function<Library(const Request&, Warnings&)>;
  /// The library to plan with, given the paths of the price lists. A saved plan rejects one that lacks any of its
  /// catalog files or prices.
  [[nodiscard]] Library adopt(Library library, const std::vector<std::filesystem::path>& price_lists,
                              const Pricing& pricing, Warnings& warnings);

  /// The first of those checks, which needs no plan.
  void require_files(const Library& library, const std::vector<std::filesystem::path>& price_lists);
  /// After this, a saved plan requires no files.
  void forget_files() { saved_.value().forget_files(); }

  [[nodiscard]] Request request(Library library, const Overrides& changes = {}) const;
  /// Of a saved plan, without any override.
  [[nodiscard]] Request saved_request(Library library) const { return request_of(saved_keys_, std::move(library)); }
  /// With the overrides.
  [[nodiscard]] const Node& keys() const { return root_; }
  /// As a scenario file that can stand in any folder. It has none of the comments.
  [[nodiscard]] std::string text(const Overrides& changes) const;
  /// The name of the one entry of `systems`; empty if there are several.
  [[nodiscard]] std::string only_entry() const;
  /// The `totals` of a plan.json that stands alone and that no override has changed; else null.
  [[nodiscard]] const Node* saved_totals() const {
    return saved_ && !overridden_ && !in_folder_ ? &saved_->totals() : nullptr;
  }

 private:
  void open(const Overrides& overrides, const std::function<Node(const SavedPlan&)>& keys_of,
            const Node* beside_design);
  [[nodiscard]] Request request_of(const Node& root, Library library) const;
  [[nodiscard]] Node changed(const Overrides& changes) const;

  Node root_;
  std::optional<SavedPlan> saved_;
  Node saved_keys_;  ///< before the overrides
  bool overridden_ = false;
  bool in_folder_ = false;
  std::vector<std::string> price_lists_;
};

}  // namespace fabricbom::core
