// Sorts things into kinds by keys of any length, so that work is done once for each kind.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <deque>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/units.hpp"

namespace fabricbom::core {

/// Numbers the keys that it is shown, from 0.
class KindIndex {
 public:
  using Key = std::span<const std::uint32_t>;
  struct Kind {
    std::uint32_t first = 0;  ///< of its members
    Count members = 0;
  };

  /// Adds `more` to the kind of this key, which is not empty, and gives the kind's number.
  std::uint32_t count(Key key, Kind more) {
    // A thing is often like the one before it.
    if (kinds.empty() || !Same{}(key, last_key_)) {
      auto known = numbers_.find(key);
      if (known == numbers_.end()) {
        known = numbers_.emplace(keys.emplace_back(key.begin(), key.end()), kinds.size()).first;
        kinds.push_back({more.first});
      }
      std::tie(last_key_, last_) = *known;
    }
    kinds[last_].members += more.members;
    return last_;
  }

  std::deque<std::vector<std::uint32_t>> keys;
  std::vector<Kind> kinds;

 private:
  /// Keys are short, so two words at a time are quicker than a call to `memcmp` or a general hash.
  static std::uint64_t pair_at(Key key, std::size_t word) {
    std::uint64_t pair = 0;
    std::memcpy(&pair, &key[word], sizeof pair);
    return pair;
  }

  struct Hash {
    std::size_t operator()(Key key) const {
      constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
      std::uint64_t hash = key.back();
      for (std::size_t word = 0; word + 1 < key.size(); word += 2)
        hash = std::rotl(hash, 21) + pair_at(key, word) * golden_ratio;
      return hash;
    }
  };
  struct Same {
    bool operator()(Key a, Key b) const {
      if (a.size() != b.size()) return false;
      for (std::size_t word = 0; word + 1 < a.size(); word += 2) {
        if (pair_at(a, word) != pair_at(b, word)) return false;
      }
      return a.back() == b.back();
    }
  };
  std::unordered_map<Key, std::uint32_t, Hash, Same> numbers_;
  Key last_key_;
  std::uint32_t last_ = 0;
};

}  // namespace fabricbom::core
