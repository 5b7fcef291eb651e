#include "input/model_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "input/catalog_values.hpp"
#include "input/text_file.hpp"
#include "input/workload_values.hpp"

namespace fabricbom::core {
namespace {

/// Fills in what follows from the rest.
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

void read_shape(Fields& fields, LanguageModel& model) {
  for_shape_keys([&](const char* key, Count LanguageModel::*member, Count most) {
    fields.optional(key, model.*member, Whole{0, most});
  });
  fields.optional("gated", model.gated, read_flag);
  fields.optional("tied", model.tied, read_flag);
}

bool is_among(std::string_view type, std::initializer_list<std::string_view> types) {
  return std::ranges::count(types, type) > 0;
}

LanguageModel read_config(const std::filesystem::path& path, Warnings& warnings) {
  const Node root = parse_document(read_source(path));
  // A model that also takes images keeps its language model apart.
  const Node& config = root.find("text_config") != nullptr ? *root.find("text_config") : root;
  const auto value = [&](std::initializer_list<std::string_view> keys) -> const Node* {
    for (const std::string_view key : keys) {
      if (const Node* node = config.find(key); node != nullptr && node->kind != Node::Kind::empty) return node;
    }
    return nullptr;
  };
  const auto number = [&](std::initializer_list<std::string_view> keys, bool required = false) {
    if (value(keys) == nullptr && required)
      reject(place_of(path), "missing-key",
             fmt::format("there is no '{}' here, so the model's size cannot be known", *keys.begin()),
             "give the config.json of a decoder-only language model, or add the key; for other jobs use --memory");
    return value(keys) != nullptr ? Whole{0, 10'000'000}(*value(keys)) : 0;
  };
  const auto flag = [&](std::string_view key, bool usual) {
    return value({key}) != nullptr                                      ? read_flag(*value({key}))
           : root.find(key) != nullptr && !root.find(key)->text.empty() ? read_flag(*root.find(key))
                                                                        : usual;
  };
  const std::string type = value({"model_type"}) != nullptr ? lowercase(value({"model_type"})->text) : "";
  const bool plain_blocks =
      is_among(type, {"gpt2", "gpt_bigcode", "gpt_neox", "gptj", "opt", "bloom", "phi", "starcoder2", "falcon"});
  const std::string folder = std::filesystem::absolute(path).parent_path().filename().string();
  LanguageModel model{.name = valid_utf8(path.stem() == "config" && !folder.empty() ? folder : path.stem().string()),
                      .layers = number({"num_hidden_layers", "n_layer"}, true),
                      .hidden = number({"hidden_size", "n_embd", "n_embed"}, true),
                      .feed_forward = number({"intermediate_size", "n_inner", "ffn_dim"}, !plain_blocks),
                      .heads = number({"num_attention_heads", "n_head"}, true),
                      .kv_heads = flag("multi_query", type == "falcon") && !flag("new_decoder_architecture", false)
                                      ? 1
                                      : number({"num_key_value_heads", "num_kv_heads"}),
                      .head_size = number({"qk_nope_head_dim", "head_dim"}),
                      .vocabulary = number({"vocab_size"}, true),
                      .gated = !plain_blocks,
                      .tied = flag("tie_word_embeddings",
                                   type.starts_with("gemma") ||
                                       is_among(type, {"gpt2", "gpt_bigcode", "opt", "bloom", "starcoder2", "falcon"})),
                      .experts = number({"num_local_experts", "n_routed_experts", "num_experts"}),
                      .experts_per_token = number({"num_experts_per_tok", "experts_per_token"}),
                      .expert_size = number({"moe_intermediate_size"}),
                      .dense_layers = number({"first_k_dense_replace"}),
                      .kv_rank = number({"kv_lora_rank"}),
                      .query_rank = number({"q_lora_rank"}),
                      .rope_size = number({"qk_rope_head_dim"}),
                      .longest_context = value({"max_position_embeddings"}) != nullptr
                                             ? scan_whole(value({"max_position_embeddings"})->text).value_or(0)
                                             : 0};
  if (plain_blocks && model.feed_forward == 0) model.feed_forward = 4 * model.hidden;
  model.shared_expert_size =
      number({"shared_expert_intermediate_size"}) + number({"n_shared_experts"}) * model.expert_size;
  for_shape_keys([&](const char* key, Count LanguageModel::*member, Count most) {
    if (model.*member > most)
      reject(place_of(path), "limit", fmt::format("this model's {} is past the limit of {}", key, grouped(most)),
             "check the file");
  });
  complete_shape(model, place_of(path));

  const auto doubt = [&](const std::string& message) {
    warnings.push_back({"model-shape", fmt::format("{} {}", model.name, message)});
  };
  if (!plain_blocks &&
      !is_among(type, {"llama", "mistral", "mixtral", "qwen2", "qwen2_moe", "qwen3", "qwen3_moe", "gemma", "gemma2",
                       "gemma3_text", "phi3", "deepseek_v2", "deepseek_v3", "gpt_oss", "olmo2", "granite"}))
    doubt(fmt::format(
        "is of a type that is not known ('{}'); counted like a Llama, it has {:.3g} billion parameters, so check that",
        type, static_cast<double>(model.parameters()) / 1e9));
  if (number({"sliding_window"}) > 0 && flag("use_sliding_window", true))
    doubt("has a sliding window, so its KV cache may be smaller than is counted");
  if (root.find("quantization_config") != nullptr)
    doubt("is saved in a narrow format; the size counted is that of the precision asked for");
  if (&config != &root) doubt("has further parts, such as a vision encoder, that are not counted");
  return model;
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

void read_model_entry(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  read_datasheet(fields, entry, catalog);
  LanguageModel model{entry.values.key, true};
  read_shape(fields, model);
  if (!fields.errors().any()) complete_shape(model, entry.values.key_place);
  catalog.language_models.push_back(std::move(model));
}

std::optional<std::filesystem::path> config_path(const Node& node) {
  if (node.place.source && node.place.source->kind == Source::Kind::upload) {
    if (!lowercase(node.text).ends_with(".json")) return std::nullopt;
    reject(node.place, "no-files", "a scenario in the browser cannot name a file",
           "write the model's shape out under `model`, or give a size such as 24B");
  }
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
  if (const std::optional<std::filesystem::path> path = config_path(node)) return read_config(*path, warnings);
  if (text.size() > 1 && text.find_first_not_of("0123456789. ") == text.size() - 1)
    return model_of_size(node, warnings);
  reject(node.place, "unknown-name", fmt::format("the catalog has no model '{}'", text),
         suggestion(text, names_in(catalog.language_models)) +
             "; or give the path of a config.json, or a size such as 24B");
}

}  // namespace fabricbom::core
