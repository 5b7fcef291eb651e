#include "scenario/keys/part_selectors.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

std::vector<std::string> kind_words() {
  std::vector<std::string> words = words_of<Category>();
  std::erase(words, name_of(Category::nvlink));
  for (const std::string& word : words_of<ServiceKind>()) words.push_back(word);
  return words;
}

/// In the plural too. Empty for `all`.
std::optional<std::string> kind_named(const std::string& word) {
  if (same_name(word, "all")) return "";
  for (const std::string& kind : kind_words()) {
    if (same_key(word, kind) || same_key(word, kind + "s") || same_key(word, kind + "es")) return kind;
  }
  return std::nullopt;
}

}  // namespace

PartSelector read_selector(const Node& word, const Catalog& catalog) {
  const std::string text = read_text(word);
  PartSelector selector{{text}, word.place};
  if (const std::optional<std::string> kind = kind_named(text)) {
    selector.kind = *kind;
    return selector;
  }
  std::vector<std::string> names = kind_words();
  for (const PartId id : catalog.parts.ids()) {
    const Part& part = catalog.parts[id];
    const std::string& family = catalog.datasheets[part.datasheet].name;
    if (same_name(text, part.maker)) {
      selector.maker = part.maker;
    } else if (part.goes_by(text)) {
      selector.part = {part.datasheet, id};
    } else if (same_name(text, family)) {
      selector.part = {part.datasheet};
    }
    if (selector.rank() > 0) return selector;
    if (names.back() != family) names.insert(names.end(), {part.maker, family});
  }
  const std::optional<std::string> near = nearest(text, names);
  reject(word.place, "unknown-name", fmt::format("'{}' is no category, maker or part of the catalog", text),
         near ? fmt::format("did you mean '{}'?", *near)
              : "the categories are " + listed(kind_words(), "and") + "; `fabricbom catalog` lists the rest");
}

void for_each_selector(const Node& node, const Catalog& catalog, Errors& errors,
                       const std::function<void(const PartSelector&, const Node&)>& use) {
  if (node.kind == Node::Kind::empty) return;
  if (!node.is_map()) return use({{"all"}, node.place}, node);
  std::vector<PartSelector> seen;
  const auto use_once = [&](const PartSelector& selector, const Node& value) {
    for (const PartSelector& other : seen) {
      if (std::tie(other.maker, other.kind, other.part) == std::tie(selector.maker, selector.kind, selector.part))
        reject(selector.place, "repeated-key",
               fmt::format("'{}' names the same parts as '{}' at {}", selector.words.back(), other.words.back(),
                           to_text(other.place)),
               "keep one of the two");
    }
    use(seen.emplace_back(selector), value);
  };
  for (const Node& child : node.children) {
    errors.attempt([&] {
      const PartSelector outer = read_selector(key_of(child), catalog);
      if (!child.is_map() || outer.maker.empty()) return use_once(outer, child);
      for (const Node& inner : child.children) {
        const std::optional<std::string> kind = kind_named(inner.key);
        if (!kind)
          reject(inner.key_place, "unknown-key",
                 fmt::format("under a maker stand categories or `all`, and '{}' is none", inner.key),
                 suggestion(inner.key, kind_words()));
        use_once({{child.key, inner.key}, inner.key_place, outer.maker, *kind}, inner);
      }
    });
  }
}

}  // namespace fabricbom::core
