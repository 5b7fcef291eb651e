#include "model/cabling.hpp"

namespace fabricbom::core {

std::string cable_name(CableId cable) {
  // Padded so that names sort as numbers do. This runs for every row of two files, so it avoids a format string.
  constexpr std::uint32_t first_unpadded = 10'000'000;
  std::uint32_t number = cable.index + 1;
  if (number >= first_unpadded) return "c" + std::to_string(number);
  std::string name = "c0000000";
  for (char* digit = &name.back(); number > 0; number /= 10) *digit-- = static_cast<char>('0' + number % 10);
  return name;
}

}  // namespace fabricbom::core
