#include "planning/bundle_kinds.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include "base/parallel.hpp"

namespace fabricbom::core {
namespace {

using BundleKey = std::span<const std::uint32_t>;

/// Numbers the keys that it is shown, from 0.
class KindIndex {
 public:
  std::uint32_t count(BundleKey key, BundleKinds::Kind more) {
    // A bundle is often like the one before it.
    if (kinds.empty() || !Same{}(key, last_key_)) {
      auto known = numbers_.find(key);
      if (known == numbers_.end()) {
        known = numbers_.emplace(keys.emplace_back(key.begin(), key.end()), kinds.size()).first;
        kinds.push_back({more.first});
      }
      std::tie(last_key_, last_) = *known;
    }
    kinds[last_].bundles += more.bundles;
    return last_;
  }

  std::deque<std::vector<std::uint32_t>> keys;
  std::vector<BundleKinds::Kind> kinds;

 private:
  struct Hash {
    std::size_t operator()(BundleKey key) const {
      std::size_t hash = 0;
      for (const std::uint32_t word : key) hash = hash * 1'000'003 + word;
      return hash;
    }
  };
  struct Same {
    /// Keys are too short for a call to `memcmp` to pay.
    bool operator()(BundleKey a, BundleKey b) const {
      if (a.size() != b.size()) return false;
      std::uint32_t differs = 0;
      for (std::size_t word = 0; word < a.size(); ++word) differs |= a[word] ^ b[word];
      return differs == 0;
    }
  };
  std::unordered_map<BundleKey, std::uint32_t, Hash, Same> numbers_;
  BundleKey last_key_;
  std::uint32_t last_ = 0;
};

}  // namespace

// Each chunk numbers its own kinds. Putting those together in the chunks' order gives what one pass would.
BundleKinds sort_bundles(const Buckets<std::uint32_t>& bundles, const BundleReader& reader) {
  LongVector<std::uint32_t> of_bundle(bundles.size());
  std::vector<KindIndex> chunks(Chunk::count_for(bundles.size()));
  in_chunks(bundles.size(), [&](Chunk chunk) {
    BundleReader own = reader;
    KindIndex index;
    for (std::uint32_t bundle = chunk.first; bundle < chunk.last; ++bundle)
      of_bundle[bundle] = index.count(own.key_of(bundles[bundle]), {bundle, 1});
    chunks[chunk.number] = std::move(index);
  });
  KindIndex all;
  std::vector<std::vector<std::uint32_t>> numbers;
  for (const KindIndex& chunk : chunks) {
    std::vector<std::uint32_t>& own = numbers.emplace_back();
    for (std::size_t kind = 0; kind < chunk.kinds.size(); ++kind)
      own.push_back(all.count(chunk.keys[kind], chunk.kinds[kind]));
  }
  for (std::size_t bundle = 0; bundle < bundles.size(); ++bundle)
    of_bundle[bundle] = numbers[bundle / Chunk::rows][of_bundle[bundle]];
  return {std::move(all.kinds), std::move(of_bundle)};
}

}  // namespace fabricbom::core
