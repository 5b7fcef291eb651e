#include "handover/verify/neighbors.hpp"

#include <algorithm>

#include "formats/files/embedded.hpp"
#include "formats/yaml/document.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

const Node& neighbor_words(std::string_view section) {
  static const Node root = [] {
    const EmbeddedFile& file = embedded_file("vocabulary/neighbor-tables.yaml");
    return parse_document({std::string(file.path), std::string(file.text)});
  }();
  return *std::ranges::find(root.children, section, &Node::key);
}

}  // namespace

std::optional<NeighborField> neighbor_field(std::string_view section, std::string_view text) {
  static const std::unordered_map<std::string, NeighborField> fields = [] {
    std::unordered_map<std::string, NeighborField> all;
    for (const std::string name : {"headings", "keys", "members"}) {
      for (const Node& field : neighbor_words(name).children) {
        for (const Node& word : field.children)
          all[name + letters_of(word.text)] = read_enum<NeighborField>(key_of(field));
      }
    }
    return all;
  }();
  const auto found = fields.find(std::string(section) + letters_of(text));
  return found == fields.end() ? std::nullopt : std::optional(found->second);
}

bool is_line_of(std::string_view kind, std::string_view line) {
  const Node& starts = *std::ranges::find(neighbor_words("lines").children, kind, &Node::key);
  return std::ranges::any_of(starts.children, [line](const Node& start) {
    return same_name(trimmed(line).substr(0, start.text.size()), start.text);
  });
}

std::string* Neighbor::field(NeighborField which) {
  const std::array kept{&interface, &name, &port_id, &port_description, &chassis_id};
  const auto index = static_cast<std::size_t>(which);
  return index < kept.size() ? kept.at(index) : nullptr;
}

}  // namespace fabricbom::core
