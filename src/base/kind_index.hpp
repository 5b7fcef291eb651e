// Sorts things into kinds by keys of any length, so that work is done once for each kind.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/units.hpp"

namespace fabricbom::core {

/// Numbers the keys that it is shown, from 0.
class KindIndex {
 public:
  using Key = std::vector<std::uint32_t>;
  struct Kind {
    std::uint32_t first = 0;  ///< of its members
    Count members = 0;
  };

  /// Adds a member, or `members` that start with it, to the kind of this key, and gives the kind's number.
  std::uint32_t add(std::span<const std::uint32_t> key, std::uint32_t member, Count members = 1) {
    // Neighbors are mostly alike, and comparing two keys is quicker than hashing one.
    if (last_ == nullptr || !std::ranges::equal(last_->first, key)) {
      sought_.assign(key.begin(), key.end());
      const auto [known, is_new] = numbers_.try_emplace(sought_, kinds.size());
      if (is_new) kinds.push_back({member});
      last_ = &*known;
    }
    kinds[last_->second].members += members;
    return last_->second;
  }

  std::vector<Kind> kinds;

 private:
  struct HashOfBytes {
    std::size_t operator()(const Key& key) const {
      return std::hash<std::string_view>{}({reinterpret_cast<const char*>(key.data()), key.size() * sizeof key[0]});
    }
  };
  std::unordered_map<Key, std::uint32_t, HashOfBytes> numbers_;
  Key sought_;
  const std::pair<const Key, std::uint32_t>* last_ = nullptr;
};

}  // namespace fabricbom::core
