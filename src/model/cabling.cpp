#include "model/cabling.hpp"

#include <array>
#include <charconv>

namespace fabricbom::core {

std::string cable_name(CableId cable) {
  // Padded so that names sort as numbers do. This runs for every row of two files, so it avoids a format string.
  constexpr std::uint32_t first_unpadded = 10'000'000;
  const std::uint32_t number = cable.index + 1;
  if (number >= first_unpadded) return "c" + std::to_string(number);
  // The leading 1 brings the zeros, and gives way to the letter.
  std::array<char, 8> name{};
  std::to_chars(name.begin(), name.end(), first_unpadded + number);
  name[0] = 'c';
  return {name.data(), name.size()};
}

}  // namespace fabricbom::core
