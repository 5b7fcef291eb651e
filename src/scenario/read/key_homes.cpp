#include "scenario/read/key_homes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include <span>
#include "scenario/keys/scenario_keys.hpp"

namespace fabricbom::core {
namespace {

using Path = std::vector<std::string>;

/// Of the key that is written at this place; empty if there is none.
Path path_to(const Place& place, const Node& node) {
  for (const Node& child : node.children) {
    Path path = path_to(place, child);
    const Place& own = child.key_place;
    if (path.empty() && (own.source != place.source || own.line != place.line || own.column != place.column)) continue;
    path.insert(path.begin(), child.key);
    return path;
  }
  return {};
}

/// The key for what the trade calls otherwise; else the word itself.
std::string_view key_meant_by(const std::string& word) {
  static const std::map<std::string, std::string_view> keys{
      {"protocol", "topology"},  {"recipe", "topology"},  {"fabric", "topology"},    {"system", "model"},
      {"transceivers", "media"}, {"optics", "media"},     {"frontend", "converged"}, {"front-end", "converged"},
      {"backend", "compute"},    {"back-end", "compute"}, {"oob", "management"}};
  const auto found = keys.find(lowercase(word));
  return found == keys.end() ? std::string_view(word) : found->second;
}

/// The keys of that name that are nearest to where it was written, and then to the top.
std::vector<std::string> homes_of(const Path& written) {
  // Only a second compute fabric has a recipe of its own.
  if (key_meant_by(written.back()) == "topology" && std::ranges::count(written, "compute2") == 0 &&
      written != Path{"topology"})
    return {"`topology`"};
  std::map<Count, std::vector<std::string>> by_distance;
  for (const keys::KeyInfo& key : keys::all_keys()) {
    Path path = split(key.path, '.');
    if (!same_key(path.back(), key_meant_by(written.back()))) continue;
    // A key of one network is no use under another.
    if (written.size() > 2 && path.size() > 2 && path[0] == "networks" && same_key(written[0], path[0]) &&
        !same_key(written[1], path[1]))
      continue;
    Count shared = 0;
    for (; shared + 1 < std::min(count_of(path), count_of(written)); ++shared) {
      if (path[shared] == "*" && !written[shared].empty()) path[shared] = written[shared];
      if (!same_key(path[shared], written[shared])) break;
    }
    std::ranges::replace(path, "*", "NAME");
    if (!std::ranges::equal(path, written, same_key)) by_distance[-shared].push_back("`" + joined(path, ".") + "`");
  }
  if (by_distance.empty()) return {};
  std::vector<std::string> homes = by_distance.begin()->second;
  constexpr std::size_t most = 3;
  // A `model` or a number of `gpus` is far more often that of the systems than of a workload.
  std::ranges::stable_sort(homes, {}, [](const std::string& home) {
    return std::pair(!home.starts_with("`systems."), std::ranges::count(home, '.'));
  });
  homes.resize(std::min(homes.size(), most));
  return homes;
}

}  // namespace

Failure with_homes_of_keys(const Failure& failure, const Node& root) {
  std::vector<Diagnostic> diagnostics = failure.diagnostics();
  // Each search reads the whole document, and only the first errors are shown with their help.
  constexpr std::size_t most = 20;
  for (Diagnostic& diagnostic : std::span(diagnostics).first(std::min(most, diagnostics.size()))) {
    if (diagnostic.code != "unknown-key") continue;
    Path written = path_to(diagnostic.place, root);
    // All keys of one `--set a.b.c=1` have the same place, and the message names the one that is unknown.
    while (!written.empty() && !diagnostic.message.starts_with(fmt::format("unknown key '{}'", written.back())))
      written.pop_back();
    if (written.empty()) continue;
    if (const std::vector<std::string> homes = homes_of(written); !homes.empty())
      diagnostic.help = {"write it as " + listed(homes, "or")};
  }
  return {failure.fault(), std::move(diagnostics)};
}

}  // namespace fabricbom::core
