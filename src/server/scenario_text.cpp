#include "server/scenario_text.hpp"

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

/// One change, as a person would type it. It may come out wrong in unusual YAML, so the caller reads the result back.
class TextPatch {
 public:
  TextPatch(const Source& scenario, const Override& change)
      : text_(scenario.text), root_(parse_document(scenario)), keys_(split(change.key, '.')) {
    if (!text_.ends_with('\n')) text_ += '\n';
    while (found_.size() <= keys_.size()) {
      const Node* child = found_.back()->find(keys_[found_.size() - 1]);
      if (child == nullptr && found_.size() == keys_.size() && !change.removes) child = rival_size();
      if (child == nullptr) break;
      found_.push_back(child);
    }
    // Quoted where YAML would take it for something else.
    const std::string value(trimmed(document_text({.kind = Node::Kind::scalar, .text = change.value})));
    if (found_.size() <= keys_.size()) {
      if (!change.removes) insert(value);
    } else if (change.removes) {
      remove();
    } else {
      replace(value);
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  /// `racks` gives way to `gpus`.
  [[nodiscard]] const Node* rival_size() const {
    for (const std::string& unit : words_of<SizeUnit>()) {
      const Node* rival = found_.back()->find(unit);
      if (rival != nullptr && keys_[0] == "systems" && keys_.back() == name_of(SizeUnit::gpus)) return rival;
    }
    return nullptr;
  }

  [[nodiscard]] std::size_t line_start(const Place& place) const {
    std::size_t at = 0;
    for (int line = 1; line < place.line; ++line) at = text_.find('\n', at) + 1;
    return at;
  }
  [[nodiscard]] std::size_t offset_of(const Place& place) const {
    return std::min(line_start(place) + std::max(place.column, 1) - 1, text_.size() - 1);
  }

  void replace(const std::string& value) {
    const Node& node = *found_.back();
    const std::size_t start = offset_of(node.key_place);
    const std::size_t old = offset_of(node.place);
    const std::size_t quotes = text_[old] == '"' || text_[old] == '\'' ? 2 : 0;
    text_.replace(start, old - start + node.text.size() + quotes, keys_.back() + ": " + value);
  }

  void insert(const std::string& value) {
    const Node& parent = *found_.back();
    if (parent.children.empty()) return;
    const Place& first = parent.children.front().key_place;
    const bool is_flow = text_[offset_of(parent.place)] == '{';
    std::string added;
    std::size_t indent = std::max(first.column, 1) - 1;
    for (std::size_t depth = found_.size() - 1; depth < keys_.size(); ++depth, indent += 2) {
      const bool is_last = depth + 1 == keys_.size();
      added += is_flow ? fmt::format("{}: {}", keys_[depth], is_last ? value : "{")
                       : fmt::format("{:{}}{}:{}\n", "", indent, keys_[depth], is_last ? " " + value : "");
    }
    if (is_flow) {
      text_.insert(offset_of(first), added + std::string(keys_.size() - found_.size(), '}') + ", ");
    } else {
      text_.insert(&parent == &root_ && keys_.size() > 1 ? text_.size() : line_start(first), added);
    }
  }

  /// A map that is left with no keys goes too.
  void remove() {
    do {
      const std::size_t start = line_start(found_.back()->key_place);
      text_.erase(start, text_.find('\n', start) + 1 - start);
      found_.pop_back();
    } while (found_.size() > 1 && found_.back()->children.size() == 1);
  }

  std::string text_;
  Node root_;
  std::vector<std::string> keys_;
  std::vector<const Node*> found_{&root_};  ///< along the keys, as far as they exist
};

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

const Node* node_at(const Node& root, const std::string& key) {
  const Node* node = &root;
  for (const std::string& step : split(key, '.')) node = node != nullptr ? node->find(step) : nullptr;
  return node;
}

std::string changed_text(const Source& scenario, const Overrides& changes) {
  std::string anew =
      ScenarioDocument(parse_document(scenario), {}, read_library({}), written_out_scenario).text(changes);
  // A plan that was made with the user's own files goes on asking for them.
  if (Node plan = parse_document(scenario);
      plan.find("catalog_files") != nullptr && !plan.find("catalog_files")->children.empty()) {
    std::erase_if(plan.children,
                  [](const Node& key) { return key.key != "catalog_files" && key.key != "price_lists"; });
    return document_text(plan) + "totals: {}\nscenario:\n  " + replace_all(std::string(trimmed(anew)), "\n", "\n  ") +
           "\n";
  }
  const Expected<std::string> text = attempt([&] {
    Source patched = scenario;
    for (const Override& change : changes) patched.text = TextPatch(patched, change).text();
    const bool is_right =
        same_tree(parse_document(uploaded(ScenarioDocument(patched, {}).text({}))), parse_document(uploaded(anew)));
    return is_right ? patched.text : anew;
  });
  return text.value_or(anew);
}

}  // namespace fabricbom::core
