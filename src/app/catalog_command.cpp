#include <fmt/core.h>

#include <algorithm>

#include "app/catalog_check.hpp"
#include "app/commands.hpp"
#include "catalog/read/catalog_view.hpp"
#include "command/shared_flags.hpp"
#include "scenario/read/scenario_reader.hpp"

namespace fabricbom::core {
namespace {

struct CatalogArguments {
  std::optional<std::string> word;
  std::vector<std::string> catalogs;
  bool json = false;
  bool check = false;
};

void add_settings(std::vector<Figure>& figures, const Node& node, const std::string& path, const Figure& evidence) {
  for (const Node& child : node.children) {
    if (child.is_map()) {
      add_settings(figures, child, path + child.key + ".", evidence);
    } else {
      figures.push_back({path + child.key, flow_text(child), evidence.confidence, evidence.source});
    }
  }
}

/// A recipe's settings, shown like a part's figures.
Datasheet datasheet_of(const Node& root) {
  const Recipe recipe = read_recipe(root);
  Datasheet sheet{.name = recipe.name, .kind = "recipe", .description = recipe.description};
  for (const Node& network : root.find("networks")->children) {
    const bool ours = std::ranges::any_of(recipe.unpublished,
                                          [&](NetworkKind kind) { return same_name(name_of(kind), network.key); });
    add_settings(sheet.figures, network, network.key + ".",
                 {.confidence = Confidence::stated, .source = ours ? "fabricbom's own rules" : recipe.source});
  }
  return sheet;
}

/// The entry of that name or part number; else those of that kind; else those that mention the word.
std::vector<const Datasheet*> matching(const std::vector<const Datasheet*>& all, const Catalog& catalog,
                                       const std::string& word) {
  const auto part =
      std::find_if(catalog.parts.begin(), catalog.parts.end(), [&](const Part& known) { return known.goes_by(word); });
  if (part != catalog.parts.end()) return {&catalog.datasheets[part->datasheet]};
  const std::string wanted = lowercase(word);
  const std::array<std::function<bool(const Datasheet&)>, 3> tests{
      [&](const Datasheet& sheet) { return letters_of(sheet.name) == letters_of(word); },
      [&](const Datasheet& sheet) {
        return wanted == sheet.kind || wanted == sheet.kind + "s" || wanted == sheet.kind + "es" ||
               (sheet.kind == "recipe" && wanted.starts_with("topolog")) ||
               (sheet.kind == "module" && is_one_of(wanted, {"transceiver", "transceivers", "optic", "optics"}));
      },
      [&](const Datasheet& sheet) {
        return lowercase(sheet.name + " " + sheet.maker + " " + sheet.description).find(wanted) != std::string::npos;
      }};
  std::vector<const Datasheet*> found;
  for (const auto& test : tests) {
    if (found.empty())
      std::ranges::copy_if(all, std::back_inserter(found), [&](const Datasheet* sheet) { return test(*sheet); });
  }
  return found;
}

void run_catalog(const CatalogArguments& arguments, std::ostream& out, std::ostream& /*err*/) {
  const std::string word = arguments.word.value_or("");
  if (arguments.check) return check_catalog(word, arguments.catalogs, arguments.json, out);
  const Library library = read_library({arguments.catalogs.begin(), arguments.catalogs.end()});
  std::vector<Datasheet> recipes;
  std::ranges::transform(library.recipes, std::back_inserter(recipes), datasheet_of);
  std::vector<const Datasheet*> all;
  for (const Datasheet& sheet : library.catalog.datasheets) all.push_back(&sheet);
  for (const Datasheet& sheet : recipes) all.push_back(&sheet);
  constexpr std::array<std::string_view, 13> kinds{"system",   "recipe",   "switch", "line-card", "adapter",
                                                   "module",   "cable",    "panel",  "rate",      "gpu-model",
                                                   "gpu-link", "protocol", "model"};
  std::ranges::stable_sort(all, {}, [&](const Datasheet* sheet) {
    return std::pair(std::ranges::find(kinds, sheet->kind), sheet->maker == generic_maker);
  });

  // The rates of all switches are named `switch`, but that word is the kind.
  if (std::ranges::count(kinds, lowercase(word)) > 0)
    std::erase_if(all, [&](const Datasheet* sheet) { return sheet->kind == "rate" && same_name(sheet->name, word); });
  const std::vector<const Datasheet*> found = matching(all, library.catalog, word);
  if (found.empty()) {
    std::vector<std::string> names(kinds.begin(), kinds.end());
    for (const Datasheet* sheet : all) names.push_back(sheet->name);
    reject({}, "unknown-name", fmt::format("nothing in the catalog matches '{}'", word), suggestion(word, names));
  }
  if (arguments.json) {
    out << catalog_json(found);
  } else if (found.size() == 1 || same_name(word, "rate")) {
    for (const Datasheet* sheet : found) out << (sheet == found.front() ? "" : "\n") << datasheet_text(*sheet);
  } else {
    out << catalog_list_text(found) << "\n`fabricbom catalog NAME` shows an entry's figures and their sources.\n";
  }
}

}  // namespace

Command catalog_command() {
  const auto given = std::make_shared<CatalogArguments>();
  return {
      .name = "catalog",
      .summary = "List and show systems, switches, transceivers, cables and recipes",
      .flags = {{"word", &given->word, "WORD", "A name, a kind, or any word to look for"},
                catalog_flag(given->catalogs),
                {"--check", &given->check, "", "Plan a small site with each system, switch and recipe, or with WORD"},
                json_flag(given->json)},
      .footer = R"(Examples:
  fabricbom catalog              everything, a line each
  fabricbom catalog switch       one kind: system, recipe, switch, adapter, module or cable
  fabricbom catalog sn5610       one entry, with the source of each figure
  fabricbom catalog multimode    all that mention a word
  fabricbom catalog --check --catalog our-parts)",
      .run = run_with(given, run_catalog)};
}

}  // namespace fabricbom::core
