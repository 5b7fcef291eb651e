#include "catalog/read/model_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "catalog/read/catalog_values.hpp"
#include "catalog/read/workload_values.hpp"
#include "formats/files/text_file.hpp"

namespace fabricbom::core {
namespace {

void read_shape(Fields& fields, LanguageModel& model) {
  for_shape_keys([&](const char* key, Count LanguageModel::*member, Count most, const char*) {
    fields.optional(key, model.*member, Whole{0, most});
  });
  fields.optional("gated", model.gated, read_flag);
  fields.optional("tied", model.tied, read_flag);
}

/// Llama's proportions, with the feed-forward size that makes up the count.
LanguageModel model_of_size(const Node& node, Warnings& warnings) {
  const double parameters = read_tokens(node);
  if (parameters < 5e8 || parameters > 2e13)
    reject_value(node, "from 0.5B to 20T parameters", "for another job, use --memory");
  const Count heads = std::max<Count>(8, 8 * std::llround(std::cbrt(parameters / (13.0 * 128 * 128)) / 8));
  LanguageModel model{.name = read_text(node),
                      .layers = heads,
                      .hidden = 128 * heads,
                      .heads = heads,
                      .kv_heads = 8,
                      .head_size = 128,
                      .vocabulary = 32'768};
  model.feed_forward = (std::llround(parameters) - model.parameters()) / (3 * model.layers * model.hidden);
  warnings.push_back({"model-shape", fmt::format("only the size of {} is given, so its {} layers and its KV cache are "
                                                 "a guess; its config.json would settle them",
                                                 model.name, model.layers)});
  return model;
}

}  // namespace

void complete_shape(LanguageModel& model, const Place& place) {
  const auto check = [&](bool holds, const char* message) {
    if (!holds) reject(place, "bad-value", fmt::format("this model {}", message), "correct its shape");
  };
  check(model.layers > 0 && model.hidden > 0 && model.heads > 0 && model.vocabulary > 0,
        "needs layers, a hidden size, heads and a vocabulary");
  if (model.kv_heads == 0) model.kv_heads = model.heads;
  if (model.head_size == 0) model.head_size = ceil_div(model.hidden, model.heads);
  if (model.experts > 0 && model.expert_size == 0) model.expert_size = model.feed_forward;
  check(model.feed_forward > 0 || (model.expert_size > 0 && model.dense_layers == 0), "has no feed-forward size");
  check(model.kv_heads <= model.heads, "has more KV heads than heads");
  check(model.experts == 0 || (model.experts_per_token > 0 && model.experts_per_token <= model.experts),
        "must route a token to at least one expert, and at most to all");
  check(model.dense_layers <= model.layers, "has more dense layers than layers");
}

void read_model_entry(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  read_datasheet(fields, entry, catalog);
  LanguageModel model{entry.values.key, true};
  read_shape(fields, model);
  if (!fields.errors().any()) complete_shape(model, entry.values.key_place);
  catalog.language_models.push_back(std::move(model));
}

std::optional<std::filesystem::path> config_path(const Node& node) {
  if (is_uploaded(node.place))
    return lowercase(node.text).ends_with(".json") ? std::optional(attached_path(node.place, node.text)) : std::nullopt;
  const bool in_file = node.place.source && node.place.source->kind == Source::Kind::file;
  std::filesystem::path path =
      (in_file ? std::filesystem::path(node.place.source->name).parent_path() : "") / node.text;
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) path /= "config.json";
  return !node.text.empty() &&
                 (lowercase(node.text).ends_with(".json") || std::filesystem::is_regular_file(path, ignored))
             ? std::optional(path)
             : std::nullopt;
}

LanguageModel read_model(const Node& node, const Catalog& catalog, Warnings& warnings) {
  if (node.is_map()) {
    LanguageModel model{"the model"};
    Errors errors;
    Fields::of(node, errors, [&](Fields& fields) {
      fields.optional("name", model.name, read_text);
      read_shape(fields, model);
    });
    errors.throw_if_any();
    complete_shape(model, node.place);
    return model;
  }
  const std::string text = read_text(node);
  for (const LanguageModel& model : catalog.language_models) {
    if (letters_of(model.name) == letters_of(text)) return model;
  }
  if (const std::optional<std::filesystem::path> path = config_path(node))
    return read_model_config(
        {is_uploaded(node.place) ? "/" / path->filename() : *path, read_file(*path, limits::file_bytes)}, warnings);
  if (text.size() > 1 && text.find_first_not_of("0123456789. ") == text.size() - 1)
    return model_of_size(node, warnings);
  reject(node.place, "unknown-name", fmt::format("the catalog has no model '{}'", text),
         suggestion(text, names_in(catalog.language_models)) +
             "; or give the path of a config.json, or a size such as 24B");
}

}  // namespace fabricbom::core
