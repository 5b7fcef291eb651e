// Changes a scenario's keys in its own text, so that its comments and layout stay.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include "formats/yaml/document.hpp"

namespace fabricbom::core {

/// Text that a page sent. It can name no file of this machine.
Source uploaded(std::string_view text, std::string name = "scenario");

/// A map's key, or a list's item from 0.
using KeyStep = std::variant<std::string, std::size_t>;
using KeyPath = std::vector<KeyStep>;
KeyPath path_of(std::string_view dotted_key);

/// Null if there is none.
const Node* node_at(const Node& root, std::span<const KeyStep> path);

struct KeyChange {
  KeyPath path;
  std::optional<Node> value;        ///< none takes the key out, and with it any map or list that is left empty
  std::vector<std::string> rivals;  ///< keys of the same map that give way to it, as `racks` does to `gpus`
};

/// Where a change cannot be made in place, as with a key that comes from an anchor, the entry around it is written
/// anew, or at worst the whole scenario.
std::string changed_text(const Source& scenario, const std::vector<KeyChange>& changes);

}  // namespace fabricbom::core
