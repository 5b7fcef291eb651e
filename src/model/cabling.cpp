#include "model/cabling.hpp"

#include <charconv>

namespace fabricbom::core {

std::string cable_name(CableId cable) {
  // Padded so that names sort as numbers do. This runs for every row of two files, so it avoids a format string.
  constexpr std::ptrdiff_t padded_digits = 7;
  std::array<char, 10> digits{};
  char* const end = std::to_chars(digits.begin(), digits.end(), cable.index + 1).ptr;
  std::string name = "c0000000";
  name.resize(1 + std::max<std::ptrdiff_t>(0, padded_digits - (end - digits.begin())));
  return name.append(digits.begin(), end);
}

}  // namespace fabricbom::core
