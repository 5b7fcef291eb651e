#include "input/open_baseline.hpp"

#include <fmt/core.h>
#include <map>

#include "base/text.hpp"
#include "formats/files/text_file.hpp"
#include "formats/yaml/values.hpp"
#include "input/owned_lines.hpp"

namespace fabricbom::core {

std::optional<std::filesystem::path> baseline_path(const Node& keys, const ScenarioInput& input) {
  std::optional<Node> value;
  if (const Node* own = keys.find("baseline")) value = *own;
  for (const Override& change : input.overrides) {
    if (same_key(change.key, "baseline"))
      value = Node{
          .kind = Node::Kind::scalar, .text = change.value, .place = argument_place(change.origin), .key = "baseline"};
  }
  if (!value || is_off(*value)) return std::nullopt;
  if (is_uploaded(keys.place))
    return attached_path(is_uploaded(value->place) ? value->place : keys.place, read_text(*value));
  const bool is_in_file = value->place.source->kind == Source::Kind::file;
  std::filesystem::path path = (is_in_file ? input.path.value_or("").parent_path() : "") / read_text(*value);
  if (std::error_code ignored; !std::filesystem::exists(path, ignored))
    reject(value->place, "not-found", fmt::format("there is no folder {}", printable(path.string())),
           fmt::format("name one that `plan -o` or `import` wrote{}",
                       is_in_file ? "; the path starts from this file's folder" : ""));
  return path;
}

BuiltPlan open_baseline(const std::filesystem::path& path, const ScenarioInput& input, Warnings& warnings) {
  Request request;
  {
    const OpenScenario built({.path = path,
                              .catalogs = input.catalogs,
                              .catalog_files = input.catalog_files,
                              .is_upload = input.is_upload,
                              .write_out = input.write_out});
    if (!built.has_design())
      reject(place_of(path), "bad-value",
             "a baseline is a folder of tables, as a scenario alone does not say what was built",
             "write its plan with `plan -o DIR`, and give that folder");
    request = built.request();
  }
  std::vector<std::string> guessed;
  if (std::ranges::count(request.warnings, "places-chosen", &Warning::code) > 0)
    guessed.emplace_back("where all its equipment stands");
  if (std::ranges::any_of(request.design->given.media, [](const GivenMedia& media) { return media.cables.empty(); }))
    guessed.emplace_back("which transceivers and cables all its links have");
  if (!guessed.empty())
    warnings.push_back(
        {"baseline-guessed",
         fmt::format("the baseline does not say {}, so the planner's own choice counts as built and owned; plan it by "
                     "itself with `-o`, correct those tables, and give them as the baseline",
                     listed(guessed, "or"))});
  BuiltPlan baseline{input.draft(std::move(request))};
  // The plan's cabling has all that these said, and they take a third of its memory.
  Given& given = baseline.plan.given;
  given = {.names = given.names, .coolant_units = std::move(given.coolant_units)};
  if (auto bought = read_all_bought(path)) baseline.owned = std::move(*bought);
  baseline.owned.resize(std::max<std::size_t>(baseline.owned.size(), baseline.plan.site.phase_count()));
  // The tables may have been edited, or have come with no BOM.
  std::map<std::pair<std::string, bool>, Count> left;
  for (const std::vector<OwnedLine>& lines : baseline.owned) {
    for (const OwnedLine& line : lines) left[{lowercase(line.part), line.included}] += line.pieces;
  }
  for (const BomLine& row : baseline.plan.bom.rows) {
    const std::string& part = baseline.plan.catalog->parts[row.part].name;
    Count& pieces = left[{lowercase(part), row.included}] -= row.tally.installed;
    if (pieces < 0)
      baseline.owned[std::max<Count>(0, row.phase - 1)].push_back(
          {row.network, row.segment, part, row.included, -std::exchange(pieces, 0)});
  }
  return baseline;
}

}  // namespace fabricbom::core
