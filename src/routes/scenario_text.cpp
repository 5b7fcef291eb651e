#include "routes/scenario_text.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/limits.hpp"
#include "formats/files/text_file.hpp"
#include "formats/yaml/values.hpp"
#include "planner/scenario_json.hpp"
#include "scenario/read/scenario_document.hpp"

namespace fabricbom::core {

namespace {

bool same_tree(const Node& a, const Node& b) {
  if (a.kind != b.kind || a.text != b.text || a.children.size() != b.children.size()) return false;
  for (std::size_t index = 0; index < a.children.size(); ++index) {
    const Node* other = a.is_map() ? b.find(a.children[index].key) : &b.children[index];
    if (other == nullptr || !same_tree(a.children[index], *other)) return false;
  }
  return true;
}

template <class Tree>
Tree* child_at(Tree& parent, const KeyStep& step) {
  if (const auto* key = std::get_if<std::string>(&step)) return parent.find(*key);
  const std::size_t index = std::get<std::size_t>(step);
  return parent.kind == Node::Kind::list && index < parent.children.size() ? &parent.children[index] : nullptr;
}

void remove_at(Node& parent, std::span<const KeyStep> path) {
  Node* child = child_at(parent, path[0]);
  if (child == nullptr) return;
  const bool had_children = !child->children.empty();
  if (path.size() > 1) remove_at(*child, path.subspan(1));
  // An item of a list stays, as those after it would get other numbers.
  if (path.size() == 1 || (had_children && child->children.empty() && parent.is_map()))
    parent.children.erase(parent.children.begin() + (child - parent.children.data()));
}

/// The value takes the place, among its siblings, of the one that it replaces.
void set_at(Node& parent, std::span<const KeyStep> path, const KeyChange& change) {
  const auto* key = std::get_if<std::string>(&path[0]);
  if (const Node::Kind kind = key != nullptr ? Node::Kind::map : Node::Kind::list; parent.kind != kind)
    parent = {.kind = kind, .key = parent.key};
  Node* child = child_at(parent, path[0]);
  for (const std::string& rival : path.size() == 1 ? change.rivals : std::vector<std::string>{}) {
    if (child == nullptr && (child = parent.find(rival)) != nullptr) child->key = *key;
  }
  if (child == nullptr) child = &parent.children.emplace_back(Node{.key = key != nullptr ? *key : ""});
  if (path.size() > 1) return set_at(*child, path.subspan(1), change);
  Node value = change.value.value();
  value.key = child->key;
  *child = std::move(value);
  for (const std::string& rival : change.rivals) parent.remove(rival);
}

/// Edits the lines of one entry of a map or list, as a person would. It may come out wrong in unusual YAML, so the
/// caller reads the result back.
class LineEditor {
 public:
  explicit LineEditor(const std::string& text) : lines_(split(text, '\n')) {
    if (lines_.back().empty()) lines_.pop_back();
  }

  [[nodiscard]] std::string text() const { return joined(lines_, "\n") + "\n"; }

  /// Whether it has an entry on each line, and no brackets around them.
  [[nodiscard]] bool is_block(const Node& node) const {
    if (node.children.empty()) return false;
    const std::string& line = lines_.at(node.place.line - 1);
    return line.find_first_of("{[", node.place.column - 1) != static_cast<std::size_t>(node.place.column - 1);
  }

  /// Makes one block into the other, if they differ in one entry.
  void turn_into(const Node& before, const Node& after) {
    const auto [was, now] = std::ranges::mismatch(before.children, after.children, [&](const Node& a, const Node& b) {
      return (!before.is_map() || a.key == b.key) && same_tree(a, b);
    });
    if (was == before.children.end()) {
      const Entry last = entry_of(before, before.children.back());
      if (now != after.children.end()) insert(last.end, last.indent, after, *now);
      return;
    }
    const Entry entry = entry_of(before, *was);
    if (after.children.size() < before.children.size()) return erase(entry.first, entry.end);
    const std::string kept = entry.end == entry.first + 1 ? comment_in(lines_[entry.first]) : "";
    lines_[entry.first] = lines_[entry.first].substr(0, entry.indent) + one_line_entry(after, *now) + kept;
    erase(entry.first + 1, entry.end);
  }

 private:
  struct Entry {
    std::size_t first = 0;
    std::size_t end = 0;     ///< one past its last line that is no comment
    std::size_t indent = 0;  ///< of its key or dash
  };

  [[nodiscard]] Entry entry_of(const Node& parent, const Node& child) const {
    const Place& start = parent.is_map() ? child.key_place : child.place;
    const std::size_t first = std::min<std::size_t>(start.line, lines_.size()) - 1;
    Entry entry{first, first + 1, static_cast<std::size_t>((parent.is_map() ? start : parent.place).column - 1)};
    for (std::size_t line = entry.end; line < lines_.size(); ++line) {
      const std::size_t indent = lines_[line].find_first_not_of(" \t");
      if (indent == std::string::npos || lines_[line][indent] == '#') continue;
      // A key's list may stand as far left as the key.
      if (indent < entry.indent || (indent == entry.indent && !(parent.is_map() && lines_[line][indent] == '-'))) break;
      entry.end = line + 1;
    }
    return entry;
  }

  /// With the spaces before it.
  static std::string comment_in(const std::string& line) {
    char quote = 0;
    for (std::size_t at = 1; at < line.size(); ++at) {
      if (quote == 0 && line[at] == '#' && line[at - 1] == ' ')
        return line.substr(line.find_last_not_of(' ', at - 1) + 1);
      const bool opens = quote == 0 && (line[at] == '"' || line[at] == '\'') && !is_letter(line[at - 1]);
      quote = opens ? line[at] : line[at] == quote ? '\0' : quote;
    }
    return "";
  }

  static std::string key_text(const Node& child) {
    return one_line_text({.kind = Node::Kind::scalar, .text = child.key}) + ":";
  }
  static std::string one_line_entry(const Node& parent, const Node& child) {
    return (parent.is_map() ? key_text(child) : "-") + " " + one_line_text(child);
  }

  void insert(std::size_t line, std::size_t indent, const Node& parent, const Node& child) {
    const bool nests = parent.is_map() && child.children.size() == 1 && child.children[0].kind != Node::Kind::empty &&
                       (child.is_map() || child.children[0].is_map());
    lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(line),
                  std::string(indent, ' ') + (nests ? key_text(child) : one_line_entry(parent, child)));
    if (nests) insert(line + 1, indent + 2, child, child.children[0]);
  }

  /// A line that has only a comment stays.
  void erase(std::size_t first, std::size_t end) {
    const auto last = lines_.begin() + static_cast<std::ptrdiff_t>(end);
    lines_.erase(std::remove_if(lines_.begin() + static_cast<std::ptrdiff_t>(first), last,
                                [](const std::string& line) { return !trimmed(line).starts_with('#'); }),
                 last);
  }

  std::vector<std::string> lines_;
};

std::string with_change(const std::string& text, const KeyChange& change) {
  const Node before = parse_document(uploaded(text));
  if (!before.is_map() && before.kind != Node::Kind::empty)
    reject(before.place, "bad-value", "this is no scenario, as it has no keys",
           "correct the YAML, or start from an example");
  Node after = before;
  change.value ? set_at(after, change.path, change) : remove_at(after, change.path);
  if (same_tree(before, after)) return text;
  // The smallest block around the change is tried first.
  for (std::size_t depth = change.path.size(); depth-- > 0;) {
    const Node* was = node_at(before, std::span(change.path).first(depth));
    const Node* now = node_at(after, std::span(change.path).first(depth));
    LineEditor editor(text);
    if (was == nullptr || now == nullptr || was->kind != now->kind || !editor.is_block(*was)) continue;
    editor.turn_into(*was, *now);
    const Expected<Node> read = attempt([&] { return parse_document(uploaded(editor.text())); });
    if (read && same_tree(*read, after)) return editor.text();
  }
  return document_text(after);
}

}  // namespace

Source uploaded(std::string_view text, std::string name) {
  Source source{std::move(name), decode_text(text), Source::Kind::upload};
  if (count_of(source.text) > limits::file_bytes)
    reject({}, "limit", fmt::format("the scenario is larger than the limit of {} bytes", grouped(limits::file_bytes)),
           "check that this is the right file");
  if (source.text.find('\0') != std::string::npos)
    reject({}, "not-text", "this is not a text file", "scenarios are YAML or JSON");
  return source;
}

KeyPath path_of(std::string_view dotted_key) {
  const std::vector<std::string> steps = split(dotted_key, '.');
  return {steps.begin(), steps.end()};
}

const Node* node_at(const Node& root, std::span<const KeyStep> path) {
  const Node* node = &root;
  for (const KeyStep& step : path) node = node != nullptr ? child_at(*node, step) : nullptr;
  return node;
}

std::string changed_text(const Source& scenario, const std::vector<KeyChange>& changes) {
  Node root = parse_document(scenario);
  const bool is_saved_plan = SavedPlan::in(root).has_value();
  std::string text =
      is_saved_plan ? ScenarioDocument(root, {}, read_library({}), written_out_scenario).text({}) : scenario.text;
  for (const KeyChange& change : changes) text = with_change(text, change);
  if (!is_saved_plan || root.find("catalog_files") == nullptr || root.find("catalog_files")->children.empty())
    return text;
  // A plan that was made with the user's own files goes on asking for them.
  std::erase_if(root.children, [](const Node& key) { return key.key != "catalog_files" && key.key != "price_lists"; });
  return document_text(root) + "totals: {}\nscenario:\n  " + replace_all(std::string(trimmed(text)), "\n", "\n  ") +
         "\n";
}

}  // namespace fabricbom::core
