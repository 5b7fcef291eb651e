// YAML as a plain tree of text with places. Nothing else in the project sees yaml-cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

namespace fabricbom::core {

struct Node {
  enum class Kind { empty, scalar, list, map };
  Kind kind = Kind::empty;
  std::string text;
  Place place;
  std::vector<Node> children;
  std::string key;  ///< what it stands under; a list's items take the list's
  Place key_place;

  [[nodiscard]] bool is_map() const { return kind == Kind::map; }
  /// The child under this key, in any letter case and with '-' or ' ' for '_'; null if there is none.
  [[nodiscard]] const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  /// Adds a child, or replaces the one with the same key.
  Node& put(Node child);
  void remove(std::string_view name);
};

/// The one document of a source, with aliases and merge keys written out. Whatever YAML parsers let pass in silence
/// is rejected: a repeated key, an unclosed quote, a second document, text after a first line that is indented.
Node parse_document(Source source);

/// A value on one line, for showing it.
std::string flow_text(const Node& node);

/// As YAML that reads back as the same tree.
std::string document_text(const Node& root);
/// The same on one line, without a newline.
std::string one_line_text(const Node& node);

}  // namespace fabricbom::core
