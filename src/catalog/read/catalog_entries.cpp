#include "catalog/read/catalog_entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/files/embedded.hpp"
#include "formats/files/text_file.hpp"
#include "formats/yaml/fields.hpp"
#include "formats/yaml/parsed_files.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

namespace fs = std::filesystem;

/// Each section of a file, and what one of its entries is called.
constexpr std::array<std::pair<std::string_view, std::string_view>, 21> section_kinds{{
    {"makers", "maker"},
    {"vocabulary", "wording"},
    {"form_factors", "form-factor"},
    {"systems", "system"},
    {"adapters", "adapter"},
    {"switches", "switch"},
    {"line_cards", "line-card"},
    {"modules", "module"},
    {"cables", "cable"},
    {"panels", "panel"},
    {"racks", "rack"},
    {"signals", "signal"},
    {"gpu_links", "gpu-link"},
    {"gpus", "gpu-model"},
    {"protocols", "protocol"},
    {"models", "model"},
    {"failure_rates", "rate"},
    {"server_templates", "system"},
    {"switch_templates", "switch"},
    {"module_templates", "module"},
    {"cable_templates", "cable"},
}};

/// A figure's evidence holds for all that stands under it, until something nearer says otherwise.
struct Evidence {
  Confidence confidence = Confidence::stated;
  std::string source;
  std::string note;
};

bool is_evidence(const Node& node) {
  return same_name(node.key, "source") || same_name(node.key, "confidence") || same_name(node.key, "note");
}

Evidence refined(Evidence evidence, const Node& node) {
  if (const Node* confidence = node.find("confidence")) evidence.confidence = read_enum<Confidence>(*confidence);
  if (const Node* source = node.find("source")) evidence.source = read_text(*source);
  if (const Node* note = node.find("note")) evidence.note = read_text(*note);
  return evidence;
}

void record(std::vector<Figure>& figures, const std::string& path, const Node& value, Evidence evidence) {
  // These name things; they state nothing that could be right or wrong.
  for (const std::string_view label : {"description", "maker", "name", "topology", "price_basis", "currency", "caution",
                                       "pluggable", "family", "top", "known_as", "marked", "often_with", "kind"}) {
    if (same_name(value.key, label)) return;
  }
  Figure figure{path, flow_text(value), evidence.confidence, std::move(evidence.source), std::move(evidence.note)};
  const auto earlier = std::ranges::find(figures, path, &Figure::name);
  (earlier == figures.end() ? figures.emplace_back() : *earlier) = std::move(figure);
}

/// Lays the keys of `from` over those of `into`.
void overlay(Node& into, const Node& from, const std::string& path, const Evidence& outer,
             std::vector<Figure>& figures) {
  const Evidence evidence = refined(outer, from);
  into.children.reserve(into.children.size() + from.children.size() + 2);
  if (figures.empty()) figures.reserve(from.children.size());
  for (const Node& child : from.children) {
    if (is_evidence(child)) continue;
    const std::string name = path + lowercase(child.key);
    if (child.is_map() && child.find("value") == nullptr) {
      Node* inner = into.find(child.key);
      if (inner == nullptr || !inner->is_map()) {
        inner =
            &into.put({.kind = Node::Kind::map, .place = child.place, .key = child.key, .key_place = child.key_place});
      }
      overlay(*inner, child, name + ".", evidence, figures);
      continue;
    }
    Node value = child.is_map() ? *child.find("value") : child;
    value.key = child.key;
    value.key_place = child.key_place;
    for (const Node& extra : child.children) {
      if (child.is_map() && !is_evidence(extra) && !same_name(extra.key, "value")) {
        reject(extra.key_place, "unknown-key", fmt::format("unknown key '{}' beside 'value'", extra.key),
               "the keys here are value, source, confidence and note; write a number without thousands marks");
      }
    }
    record(figures, name, value, refined(evidence, child));
    into.put(std::move(value));
  }
}

class EntryCollector {
 public:
  /// `parsed` is its tree, if the build has made one.
  void add_file(Source source, const ParsedFile* parsed = nullptr) {
    const auto parse = [parsed](Source own) {
      return parsed != nullptr ? tree_of(*parsed, std::move(own)) : parse_document(std::move(own));
    };
    errors_.attempt([&] {
      const std::string stem = fs::path(source.name).stem().string();
      const std::string name = source.name;
      Node root = parse(source);
      if (root.kind == Node::Kind::empty) {
        reject(root.place, "bad-value", "this catalog file is empty", "save it again, or remove it from the folder");
      }
      if (root.find("networks") != nullptr) {
        source.kind = Source::Kind::recipe;
        add_recipe(stem, parse(std::move(source)));
      } else {
        Fields::of(root, errors_, [&](Fields& fields) { read_file(fields, root, name); });
      }
    });
  }

  CatalogEntries finish() {
    errors_.throw_if_any();
    for (auto& [section, entries] : entries_.sections) {
      for (CatalogEntry& entry : entries) {
        for (Figure& figure : entry.datasheet.figures) {
          if (const auto cited = sources_.find(figure.source); cited != sources_.end()) figure.source = cited->second;
        }
      }
    }
    return std::move(entries_);
  }

  /// Within one folder, nothing says which of two files would win.
  void start_folder() { defined_.clear(); }

 private:
  void add_recipe(const std::string& name, Node root) {
    std::erase_if(entries_.recipes, [&](const Node& recipe) { return same_name(recipe.key, name); });
    root.key = name;
    root.key_place = root.place;
    entries_.recipes.push_back(std::move(root));
  }

  void read_file(Fields& fields, const Node& root, const std::string& file_name) {
    read_format(fields);
    fields.each("sources", [&](const Node& source) { sources_[source.key] = read_text(source); });
    const Node* maker = fields.find("maker");
    currency_ = fields.find("currency");
    fields.find("source");
    fields.find("confidence");
    const Evidence evidence = refined({.source = valid_utf8(fs::path(file_name).filename().string())}, root);
    for (const auto& section : section_kinds) {
      fields.each(section.first, [&](const Node& node) { add_entry(section, node, maker, evidence); });
    }
  }

  void add_entry(std::pair<std::string_view, std::string_view> section, const Node& node, const Node* maker,
                 const Evidence& evidence) {
    const std::string name = read_plain_name(key_of(node));
    if (!node.is_map()) reject_value(node, "`key: value` lines", "to change a price, write `price: 1200` under it");
    if (const auto [first, is_new] = defined_.emplace(lowercase(name), node.key_place); !is_new) {
      reject(node.key_place, "repeated-key", fmt::format("'{}' is already given at {}", name, to_text(first->second)),
             "keep one of the two; a later --catalog folder may override an earlier one");
    }
    std::vector<CatalogEntry>& entries = entries_.sections[std::string(section.first)];
    auto entry = std::ranges::find_if(entries, [&](const CatalogEntry& e) { return same_name(e.values.key, name); });
    if (entry == entries.end()) {
      entry = entries.insert(entry,
                             {{.kind = Node::Kind::map, .place = node.place, .key = name, .key_place = node.key_place},
                              {.name = name, .kind = std::string(section.second)}});
      if (maker != nullptr) entry->values.put(*maker);
    }
    // These describe the price beside them, and no other.
    for (const char* key : {"price_basis", "currency", "price_breaks", "priced_as", "vendor", "vendor_sku"}) {
      const auto is_it = [key](const Node& child) { return same_key(child.key, key); };
      if (node.find("price") != nullptr) {
        std::erase_if(entry->values.children, is_it);
      } else if (const auto given = std::ranges::find_if(node.children, is_it); given != node.children.end()) {
        reject(given->key_place, "missing-key", fmt::format("'{}' has no 'price' beside it", key),
               "add the price that it describes");
      }
    }
    if (node.find("price") != nullptr) {
      std::erase_if(entry->datasheet.figures,
                    [](const Figure& figure) { return figure.name.starts_with("price_breaks"); });
      if (currency_ != nullptr) entry->values.put(*currency_);
    }
    overlay(entry->values, node, "", evidence, entry->datasheet.figures);
    // A price's figure must say its currency, as it is shown without the entry.
    const Node* currency = entry->values.find("currency");
    for (Figure& figure : entry->datasheet.figures) {
      if (figure.name == "price" && node.find("price") != nullptr && currency != nullptr &&
          figure.value.find_first_not_of("0123456789.,_ ") == std::string::npos)
        figure.value += " " + currency->text;
    }
  }

  CatalogEntries entries_;
  std::map<std::string, std::string> sources_;
  std::map<std::string, Place> defined_;
  Errors errors_;
  const Node* currency_ = nullptr;  ///< of the file that is being read
};

}  // namespace

std::set<fs::path> yaml_files_in(const fs::path& folder) {
  const Place place{std::make_shared<Source>(Source{.name = valid_utf8(folder.string())})};
  std::error_code error;
  if (fs::is_regular_file(folder, error)) return {folder};
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    const std::string extension = lowercase(at->path().extension().string());
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (extension == ".yaml" || extension == ".yml" || extension == ".json") {
      files.insert(at->path());
    }
  }
  if (error) reject(place, "unreadable", "cannot read this catalog folder: " + error.message(), "check the path");
  if (files.empty()) {
    reject(place, "unreadable", "this catalog folder has no .yaml, .yml or .json file",
           "docs/catalog.md describes them");
  }
  return files;
}

CatalogEntries read_catalog_entries(const std::vector<fs::path>& folders, const std::vector<Source>& files) {
  EntryCollector collector;
  std::vector<Source> own_files;
  for (const ParsedFile& file : parsed_files())
    collector.add_file({std::string(file.path), std::string(embedded_file(file.path).text)}, &file);
  for (const Source& file : files) {
    collector.start_folder();
    collector.add_file(own_files.emplace_back(file));
  }
  for (const fs::path& folder : folders) {
    collector.start_folder();
    for (const fs::path& file : yaml_files_in(folder)) collector.add_file(own_files.emplace_back(read_source(file)));
  }
  CatalogEntries entries = collector.finish();
  entries.own_files = std::move(own_files);
  return entries;
}

}  // namespace fabricbom::core
