#include "formats/yaml/document.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/files/text_file.hpp"

namespace fabricbom::core {
namespace {

using SourcePtr = std::shared_ptr<const Source>;

Place place_at(const SourcePtr& source, const YAML::Mark& mark) { return {source, mark.line + 1, mark.column + 1}; }

struct Extent {
  Count nodes = 1;
  Count depth = 1;
};

Extent extent_of(const Node& node) {
  Extent extent{1 + (count_of(node.text) + count_of(node.key)) / limits::yaml_node_bytes};
  for (const Node& child : node.children) {
    const Extent inner = extent_of(child);
    extent.nodes += inner.nodes;
    extent.depth = std::max(extent.depth, inner.depth + 1);
  }
  return extent;
}

void check_nesting(Count depth, const Place& place) {
  if (depth > limits::nesting)
    reject(place, "limit", fmt::format("this is nested past the limit of {} levels", limits::nesting),
           "check the brackets and the indentation");
}

void check_values(Count values, bool by_aliases, const Place& place) {
  if (values > limits::yaml_nodes)
    reject(place, "limit",
           fmt::format("{}this file has more than the limit of {} values",
                       by_aliases ? "with its aliases written out, " : "", grouped(limits::yaml_nodes)),
           by_aliases ? "use fewer aliases" : "check that this is the right file; long tables belong in CSV files");
}

void set_key(Node& node, const std::string& key, const Place& place) {
  node.key = key;
  node.key_place = place;
  // yaml-cpp puts an empty value at the next token, which may be lines later.
  if (node.kind == Node::Kind::empty) node.place = place;
  if (node.kind == Node::Kind::list) {
    for (Node& item : node.children) set_key(item, key, item.place);
  }
}

/// Builds the tree from the parser's events, which unlike YAML::Node keep every key and its place.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(SourcePtr source) : source_(std::move(source)) {}
  Node take_root() { return std::move(root_); }
  [[nodiscard]] const YAML::Mark& start() const { return start_; }

  void OnDocumentStart(const YAML::Mark& mark) override { start_ = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(begin(Node::Kind::empty, mark), anchor); }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    check_quote_is_closed(mark);
    Node node = begin(Node::Kind::scalar, mark);
    node.text = valid_utf8(value);
    if (!open_.empty() && !open_.back().pending_key) open_.back().key_follows_digit = follows_digit_and_comma(mark);
    add(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      reject(place_at(source_, mark), "yaml", "this alias stands inside what it refers to", "write the value out");
    }
    const Extent extent = extent_of(found->second);
    check_nesting(count_of(open_) + extent.depth, place_at(source_, mark));
    check_values(nodes_ += extent.nodes, true, place_at(source_, mark));
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({begin(Node::Kind::list, mark), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({begin(Node::Kind::map, mark), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> pending_key;
    std::map<std::string, int> key_lines;
    std::vector<Node> merged;
    bool key_follows_digit = false;
  };

  Node begin(Node::Kind kind, const YAML::Mark& mark) {
    Node node{.kind = kind, .place = place_at(source_, mark)};
    check_nesting(count_of(open_) + 1, node.place);
    check_values(++nodes_, false, node.place);
    return node;
  }

  [[nodiscard]] std::string_view text_at(const YAML::Mark& mark) const {
    return std::string_view(source_->text).substr(std::min<std::size_t>(mark.pos, source_->text.size()));
  }

  [[nodiscard]] bool follows_digit_and_comma(const YAML::Mark& mark) const {
    const std::string_view before = std::string_view(source_->text).substr(0, mark.pos);
    return before.size() > 1 && before.back() == ',' && is_digit(before[before.size() - 2]);
  }

  /// yaml-cpp takes the rest of the file as the text when a quote is never closed.
  void check_quote_is_closed(const YAML::Mark& mark) const {
    std::string_view text = text_at(mark);
    // An anchor, a tag or a comment after them may come first.
    while (text.starts_with('&') || text.starts_with('!') || text.starts_with('#')) {
      const std::size_t end = text.find_first_of(text.starts_with('#') ? "\n" : " \t\n,]}");
      text.remove_prefix(std::min(text.find_first_not_of(" \t\n", end), text.size()));
    }
    if (!text.starts_with('"') && !text.starts_with('\'')) return;
    for (std::size_t at = 1; at < text.size(); ++at) {
      const bool escape = text[0] == '"' ? text[at] == '\\' : text.substr(at, 2) == "''";
      if (escape) {
        ++at;
      } else if (text[at] == text[0]) {
        return;
      }
    }
    reject(place_at(source_, mark), "yaml", "this quote is never closed", "add the closing quote");
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    std::set<std::string> given;
    const auto is_new = [&given](const Node& node) {
      return given.insert(replace_all(replace_all(lowercase(node.key), "-", "_"), " ", "_")).second;
    };
    if (!done.merged.empty()) std::ranges::for_each(done.node.children, is_new);
    for (Node& inherited : done.merged) {
      if (is_new(inherited)) done.node.children.push_back(std::move(inherited));
    }
    add(std::move(done.node), done.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      check_values(anchored_ += extent_of(node).nodes, true, node.place);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
    } else if (Open& parent = open_.back(); !parent.node.is_map()) {
      parent.node.children.push_back(std::move(node));
    } else if (!parent.pending_key) {
      parent.pending_key = std::move(node);
    } else {
      add_pair(parent, *parent.pending_key, std::move(node));
      parent.pending_key.reset();
    }
  }

  static void add_pair(Open& parent, const Node& key, Node value) {
    if (key.kind != Node::Kind::scalar) reject(key.place, "yaml", "a key is missing here", "write `key: value`");
    if (count_of(key.text) > limits::yaml_key_bytes)
      reject(key.place, "limit",
             fmt::format("this key is longer than the limit of {} bytes", grouped(limits::yaml_key_bytes)),
             "check the indentation, brackets and quotes here");
    // Between { and }, YAML reads `gpus: 100,000` as 100, and a key 000 with no value.
    if (std::vector<Node>& pairs = parent.node.children;
        parent.key_follows_digit && value.kind == Node::Kind::empty && !pairs.empty() &&
        pairs.back().kind == Node::Kind::scalar &&
        std::min(key.text.find_first_not_of(decimal_digits), key.text.size()) == 3) {
      pairs.back().text += "," + key.text;
      return;
    }
    const auto [first, is_new] = parent.key_lines.emplace(lowercase(key.text), key.place.line);
    if (!is_new) {
      reject(key.place, "repeated-key", fmt::format("'{}' is already given on line {}", key.text, first->second),
             "keep one of the two");
    }
    if (key.text != "<<") {
      set_key(value, key.text, key.place);
      parent.node.children.push_back(std::move(value));
      return;
    }
    for (const Node& base : value.kind == Node::Kind::list ? value.children : std::vector{value}) {
      if (!base.is_map()) reject(key.place, "yaml", "only keys can be merged", "write `<<: *anchor`, of a map");
      parent.merged.insert(parent.merged.end(), base.children.begin(), base.children.end());
    }
  }

  SourcePtr source_;
  YAML::Mark start_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  Count nodes_ = 0;
  Count anchored_ = 0;  ///< the nodes in `anchors_`, where one may stand many times
};

/// JSON writes a character beyond U+FFFF as two escapes, which YAML has one for.
void join_surrogate_escapes(std::string& text) {
  const auto escaped = [&text](std::size_t at) {
    unsigned code = 0;
    if (at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0)
      std::from_chars(&text[at + 2], &text[at + 6], code, 16);
    return code;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (escaped(at) >> 10 == 0xD800 >> 10 && escaped(at + 6) >> 10 == 0xDC00 >> 10) {
      text.replace(at, 12,
                   fmt::format("\\U{:08X}", 0x10000 + ((escaped(at) & 0x3FF) << 10) + (escaped(at + 6) & 0x3FF)));
    }
  }
}

/// yaml-cpp misreads some of these without a word, and does not name them when it does object.
void reject_foreign_syntax(const SourcePtr& source) {
  int number = 0;
  bool is_json = false;
  bool is_first = true;
  for (const std::string& line : split(source->text, '\n')) {
    ++number;
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string::npos || line[first] == '#') continue;
    is_json = is_json || line.starts_with('{');
    // yaml-cpp takes the second of these for the end of the file.
    if (line.find_first_of(std::string_view("\0\x04", 2)) != std::string::npos)
      reject({source, number, 1}, "not-text", "this line has a control character", "remove it, or type the line again");
    if (line.starts_with("```"))
      reject({source, number, 1}, "yaml", "this is a Markdown fence", "remove the lines with ```");
    if ((std::exchange(is_first, false) || is_json) && line.substr(first).starts_with("//")) {
      reject({source, number, static_cast<int>(first) + 1}, "yaml", "a comment cannot start with //",
             "start it with #, or remove it");
    }
    if (!is_json && line.find('\t') < first) {
      reject({source, number, 1}, "yaml", "this line is indented with a tab", "YAML is indented with spaces");
    }
  }
}

/// yaml-cpp reads to the closing bracket before it says anything, at some hundred bytes of memory for each value.
void check_brackets(const SourcePtr& source) {
  Place place{source, 1, 1};
  Count depth = 0;
  Count values = 0;
  char quote = 0;  // or the # of a comment
  char before = '\n';
  for (const char c : source->text) {
    if (c == '\n') {
      ++place.line;
      quote = 0;
    } else if (quote != 0) {
      if (c == quote && c != '#' && before != '\\') quote = 0;
    } else if (c == '"' || ((c == '#' || c == '\'') && (before == ' ' || before == '\n'))) {
      quote = c;
    } else if (c == '[' || c == '{') {
      // The margin is for brackets in plain text, which need not pair up.
      if (++depth > 16 * limits::nesting) check_nesting(depth, place);
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    } else if (c == ',' && depth > 0) {
      check_values(++values, false, place);
    }
    before = c;
  }
}

void reject_further_text(const SourcePtr& source, int first_line) {
  const std::vector<std::string> lines = split(source->text, '\n');
  for (int line = first_line; line < count_of(lines); ++line) {
    const std::string_view text = trimmed(lines[line]);
    if (text.empty() || text.starts_with('#') || text == "---" || text == "...") continue;
    reject({source, line + 1, 1}, "yaml", "the document has ended before this line, which would be ignored",
           "remove any `---` above, and start the top-level keys in one column");
  }
}

void emit(const Node& node, YAML::Emitter& out) {
  if (node.kind == Node::Kind::empty) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    // Other readers take a bare 3:1 for a number in base 60.
    if (node.text.find_first_of(":\n") != std::string::npos) out << YAML::DoubleQuoted;
    out << node.text;
  } else {
    const bool flat =
        std::ranges::all_of(node.children, [](const Node& child) { return child.kind == Node::Kind::scalar; });
    if (flat && (!node.is_map() || node.children.size() <= 2)) out << YAML::Flow;
    out << (node.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& child : node.children) {
      if (node.is_map()) out << YAML::Key << child.key << YAML::Value;
      emit(child, out);
    }
    out << (node.is_map() ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string document_text(const Node& root) {
  YAML::Emitter out;
  emit(root, out);
  return std::string(out.c_str()) + "\n";
}

std::string one_line_text(const Node& node) {
  YAML::Emitter out;
  out.SetMapFormat(YAML::Flow);
  out.SetSeqFormat(YAML::Flow);
  emit(node, out);
  return out.c_str();
}

const Node* Node::find(std::string_view name) const {
  const Node* found = nullptr;
  for (const Node& child : children) {
    if (!is_map() || !same_key(child.key, name)) continue;
    if (same_name(child.key, name)) return &child;
    found = &child;
  }
  return found;
}

Node* Node::find(std::string_view name) {
  const Node* found = std::as_const(*this).find(name);
  return found == nullptr ? nullptr : &children[found - children.data()];
}

Node& Node::put(Node child) {
  set_key(child, std::string(child.key), Place(child.key_place));
  Node* existing = find(child.key);
  return existing == nullptr ? children.emplace_back(std::move(child)) : *existing = std::move(child);
}

void Node::remove(std::string_view name) {
  if (const Node* child = find(name)) children.erase(children.begin() + (child - children.data()));
}

Node parse_document(Source source) {
  if (needs_decoding(source.text)) source.text = decode_text(source.text);
  if (trimmed(source.text).starts_with('{')) join_surrogate_escapes(source.text);
  const SourcePtr shared = std::make_shared<const Source>(std::move(source));
  reject_foreign_syntax(shared);
  check_brackets(shared);
  std::istringstream stream(shared->text);
  try {
    YAML::Parser parser(stream);
    TreeBuilder first(shared);
    parser.HandleNextDocument(first);
    TreeBuilder second(shared);
    if (parser.HandleNextDocument(second)) reject_further_text(shared, second.start().line);
    Node root = first.take_root();
    if (!root.place.source) root.place = {shared};
    return root;
  } catch (const YAML::Exception& error) {
    reject(place_at(shared, error.mark), "yaml", "this is not valid YAML: " + valid_utf8(error.msg),
           "check the indentation, brackets and quotes here and above; quote text that has ': ' or '#' in it");
  }
}

std::string flow_text(const Node& node) {
  if (node.kind == Node::Kind::scalar) return node.text;
  std::vector<std::string> items;
  for (const Node& child : node.children) items.push_back((node.is_map() ? child.key + ": " : "") + flow_text(child));
  return joined(items, ", ");
}

}  // namespace fabricbom::core
