// Helps for loops over all rows of a long table.
#pragma once

#include <cstdint>
#include <utility>

#include "base/id.hpp"

namespace fabricbom::core {

/// Calls `visit(key, rows)` for each longest run of neighboring rows with one key.
template <class Key, class KeyOf, class Visit>
void for_each_run(IdRange<Key> rows, const KeyOf& key_of, const Visit& visit) {
  for (Key first = rows.first, last = first; first != rows.last; first = last) {
    const auto key = key_of(first);
    while (++last.index < rows.last.index && key_of(last) == key) continue;
    visit(key, IdRange<Key>{first, last});
  }
}

/// Unlike a byte, it cannot be part of anything else, so the compiler need not load all again when one is set.
enum class Seen : std::uint8_t { no, yes };

/// Marks it as seen.
inline bool seen_before(Seen& mark) { return std::exchange(mark, Seen::yes) == Seen::yes; }

}  // namespace fabricbom::core
