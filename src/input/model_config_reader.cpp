#include <fmt/core.h>

#include "input/model_reader.hpp"
#include "input/values.hpp"

namespace fabricbom::core {

LanguageModel read_model_config(const FileBytes& file, Warnings& warnings) {
  const std::filesystem::path& path = file.path;
  const Node root = parse_document(decoded_source(file));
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
      is_one_of(type, {"gpt2", "gpt_bigcode", "gpt_neox", "gptj", "opt", "bloom", "phi", "starcoder2", "falcon"});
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
                                   type.starts_with("gemma") || is_one_of(type, {"gpt2", "gpt_bigcode", "opt", "bloom",
                                                                                 "starcoder2", "falcon"})),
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
      !is_one_of(type, {"llama", "mistral", "mixtral", "qwen2", "qwen2_moe", "qwen3", "qwen3_moe", "gemma", "gemma2",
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

}  // namespace fabricbom::core
