// Names that end in a number. A plan has too many of them for a format string each.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace fabricbom::core {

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
