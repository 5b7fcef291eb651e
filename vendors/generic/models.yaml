# Language models, by their shape.
format: 1
maker: Meta
source: llama3-paper
confidence: verified
models:
  llama3-8b: &llama
    description: Llama 3 8B
    layers: 32
    hidden: 4096
    feed_forward: 14336
    heads: 32
    kv_heads: 8
    vocabulary: {value: 128256, confidence: second-hand, note: the paper rounds it to 128000}
  llama3-70b: {<<: *llama, description: Llama 3 70B, layers: 80, hidden: 8192, feed_forward: 28672, heads: 64}
  llama3-405b: {<<: *llama, description: Llama 3 405B, layers: 126, hidden: 16384, feed_forward: 53248, heads: 128}
  qwen3-235b:
    maker: Alibaba
    description: Qwen3 235B-A22B, a mixture of experts
    source: qwen3-script
    confidence: second-hand
    layers: 94
    hidden: 4096
    feed_forward: 12288
    heads: 64
    kv_heads: 4
    head_size: 128
    vocabulary: 151936
    experts: 128
    experts_per_token: 8
    expert_size: 1536
