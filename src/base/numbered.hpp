// Names that end in a number. A plan has too many of them for a format string each.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace fabricbom::core {

/// Of a number below 100, with any leading zero. Gives the end of what it wrote.
inline char* put_two_digits(char* out, unsigned number) {
  static constexpr auto pairs = [] {
    std::array<std::array<char, 2>, 100> all{};
    for (std::size_t pair = 0; pair < all.size(); ++pair)
      all[pair] = {static_cast<char>('0' + pair / 10), static_cast<char>('0' + pair % 10)};
    return all;
  }();
  std::memcpy(out, pairs[number].data(), 2);
  return out + 2;
}

/// "tray" and 7 in 2 digits are "tray07". A longer number keeps all its digits.
inline std::string numbered(std::string_view stem, Count number, Count digits) {
  std::array<char, 20> text{};
  const Count length = std::to_chars(text.begin(), text.end(), number).ptr - text.begin();
  std::string name(stem.size() + std::max(length, digits), '0');
  std::ranges::copy(stem, name.begin());
  std::copy_backward(text.begin(), text.begin() + length, name.end());
  return name;
}

}  // namespace fabricbom::core
