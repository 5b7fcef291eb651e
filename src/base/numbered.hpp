// Names that end in a number. A plan has too many of them for a format string each.
#pragma once

#include <array>
#include <charconv>
#include <string>

#include "base/units.hpp"

namespace fabricbom::core {

/// "tray" and 7 in 2 digits are "tray07". A longer number keeps all its digits.
inline std::string numbered(std::string stem, Count number, Count digits) {
  std::array<char, 20> text{};
  const Count length = std::to_chars(text.begin(), text.end(), number).ptr - text.begin();
  for (Count digit = length; digit < digits; ++digit) stem += '0';
  for (Count digit = 0; digit < length; ++digit) stem += text[digit];
  return stem;
}

}  // namespace fabricbom::core
